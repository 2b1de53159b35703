use super::Clues;
use super::clue::{Clue, PartialReply};
use crate::game::{Feedback, Mark, Move, Reply, Rules};

/// One clue as a board shows it. Joined by spaces, its cells are a clue that [`Clues::add`] reads back.
///
/// ```
/// use mastermind_lab::{Clues, Rules};
///
/// let mut clues = Clues::new(&Rules::default())?;
/// clues.add("12*4 1A1B")?;
/// let cells = &clues.cells()[0];
/// assert_eq!((cells.pegs.join(" "), cells.reply.join(" ")), ("1 2 ? 4".into(), "1 1".into()));
/// # Ok::<(), mastermind_lab::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ClueCells {
    /// A symbol for each peg, `?` for one that is unknown, or `_` for a hole.
    pub pegs: Vec<String>,
    /// The counts that the feedback has, or `win`, or `G`, `Y` or `B` for each peg. What is unknown is `?`.
    pub reply: Vec<String>,
}

impl ClueCells {
    /// The cells of a move. They mean nothing for a move of another board.
    pub fn of(rules: &Rules, played: Move) -> Self {
        Clue::of_move(rules, played).cells(rules)
    }
}

impl Clues {
    /// Each clue, cell by cell.
    pub fn cells(&self) -> Vec<ClueCells> {
        self.clues.iter().map(|clue| clue.cells(&self.rules)).collect()
    }
}

impl Clue {
    fn cells(&self, rules: &Rules) -> ClueCells {
        let count = |count: &Option<usize>| count.map_or("?".to_owned(), |count| count.to_string());
        let reply = match (&self.told, rules.feedback()) {
            (PartialReply::Marks(marks), _) => marks.iter().map(|mark| mark.map_or('?', Mark::letter).into()).collect(),
            (PartialReply::Counts { exact, .. }, Feedback::BlackOnly) => vec![count(exact)],
            (PartialReply::Counts { exact: Some(1..), .. }, Feedback::TotalOnly) => vec![Reply::WIN.to_owned()],
            (PartialReply::Counts { misplaced, .. }, Feedback::TotalOnly) => vec![count(misplaced)],
            (PartialReply::Counts { exact, misplaced }, _) => vec![count(exact), count(misplaced)],
        };
        let pegs = match rules.has_letter_symbols() {
            true => self.guess_text.chars().map(String::from).collect(),
            false => self.guess_text.split('+').map(String::from).collect(),
        };
        ClueCells { pegs, reply }
    }
}
