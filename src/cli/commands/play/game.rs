use mastermind_lab::{Code, Move, Reply, Result, Rules};

/// The state of a game, whichever way it is shown.
pub struct Game<'a> {
    pub rules: &'a Rules,
    pub secret: Code,
    pub limit: usize,
    pub moves: Vec<Move>,
}

impl<'a> Game<'a> {
    pub fn new(rules: &'a Rules, secret: Code) -> Self {
        Self { rules, secret, limit: rules.guesses_allowed(), moves: Vec::new() }
    }

    /// Reads a guess that may be played now.
    pub fn parse_guess(&self, text: &str) -> Result<Code> {
        let guess = self.rules.parse_guess(text)?;
        self.rules.check_guess(&self.moves, guess).map(|()| guess)
    }

    pub fn play(&mut self, guess: Code) -> Reply {
        let reply = self.rules.score(guess, self.secret);
        self.moves.push(Move::new(guess, reply));
        reply
    }

    pub fn is_won(&self) -> bool {
        self.moves.last().is_some_and(|played| played.guess == self.secret)
    }

    pub fn is_over(&self) -> bool {
        self.is_won() || self.moves.len() >= self.limit
    }
}
