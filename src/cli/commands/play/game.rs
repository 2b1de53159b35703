use mastermind_lab::{Clues, Code, Entrant, Move, Reply, Result, Rules};

/// The state of a game, whichever way it is shown.
pub struct Game<'a> {
    pub rules: &'a Rules,
    /// Against an adversary, one that fits the replies so far.
    pub secret: Code,
    pub limit: usize,
    pub moves: Vec<Move>,
    /// What an adversary has committed itself to.
    commitments: Option<Clues>,
}

impl<'a> Game<'a> {
    pub fn new(rules: &'a Rules, secret: Code) -> Self {
        Self { rules, secret, limit: rules.guesses_allowed(), moves: Vec::new(), commitments: None }
    }

    pub fn against_an_adversary(rules: &'a Rules) -> Result<Self> {
        let clues = Clues::new(rules)?;
        let secret = clues.try_candidates()?[0];
        Ok(Self { commitments: Some(clues), ..Self::new(rules, secret) })
    }

    pub fn has_an_adversary(&self) -> bool {
        self.commitments.is_some()
    }

    /// The moves of `entrant` against the same codemaker.
    pub fn as_played_by(&self, entrant: &Entrant, seed: u64) -> Result<Vec<Move>> {
        if !self.has_an_adversary() {
            return entrant.game(self.rules, self.secret, seed);
        }
        let mut game = Self::against_an_adversary(self.rules)?;
        while let Some(clues) = game.commitments.as_ref().filter(|_| !game.is_over()) {
            game.play(clues.advise(entrant, seed)?.best.guess)?;
        }
        Ok(game.moves)
    }

    /// Reads a guess that may be played now.
    pub fn parse_guess(&self, text: &str) -> Result<Code> {
        let guess = self.rules.parse_guess(text)?;
        self.rules.check_guess(&self.moves, guess).map(|()| guess)
    }

    pub fn play(&mut self, guess: Code) -> Result<Reply> {
        if let Some(clues) = &mut self.commitments {
            clues.add_move(Move::new(guess, clues.adversary_reply(guess)?))?;
            self.secret = clues.likeliest_first()[0].0;
        }
        let reply = self.rules.score(guess, self.secret);
        self.moves.push(Move::new(guess, reply));
        Ok(reply)
    }

    pub fn is_won(&self) -> bool {
        self.moves.last().is_some_and(|played| played.guess == self.secret)
    }

    pub fn is_over(&self) -> bool {
        self.is_won() || self.moves.len() >= self.limit
    }
}
