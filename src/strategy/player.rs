use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering::Relaxed;

use super::{Basis, Position, Setting, Strategy};
use crate::game::Code;
use crate::support::text::{printable, quoted};
use crate::support::{Error, Result};

/// A strategy that is prepared for one board, held to its opener and to the rules.
pub(crate) struct Player<'a> {
    original: &'a dyn Strategy,
    prepared: Option<Box<dyn Strategy + 'a>>,
    opener: Option<Code>,
}

impl<'a> Player<'a> {
    pub fn new(original: &'a dyn Strategy, start: &Position, opener: Option<Code>) -> Result<Self> {
        let prepared = without_panic(|| original.prepare(&Position { opener, ..*start }))?;
        Ok(Self { original, prepared, opener })
    }

    fn strategy(&self) -> &dyn Strategy {
        self.prepared.as_deref().unwrap_or(self.original)
    }

    /// Whether it says that it uses chance, or has been seen to.
    pub fn is_random(&self, setting: &Setting) -> bool {
        self.original.is_random() || self.strategy().is_random() || setting.used_chance.load(Relaxed)
    }

    pub fn basis(&self) -> Basis {
        match self.original.basis() {
            Basis::Exact => self.strategy().basis(),
            basis => basis,
        }
    }

    /// A legal guess, or the cause and place of a failure.
    #[inline]
    pub fn guess(&self, position: &Position) -> Result<Code> {
        if let Some(opener) = self.opener.filter(|_| position.turn() == 1) {
            return Ok(opener);
        }
        let rules = position.rules();
        let cause = match without_panic(|| self.strategy().guess(position)) {
            Ok(guess) if rules.guess_space().contains(guess) => return Ok(guess),
            Ok(guess) => format!("played {}, which is not a legal guess under {rules}", quoted(&rules.format(guess))),
            Err(error) => error.to_string(),
        };
        Err(Error::failed(cause).at(rules.place(position.history())))
    }
}

#[inline]
fn without_panic<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<&str>().copied().or(panic.downcast_ref::<String>().map(String::as_str));
        Err(Error::failed(format!("panicked: {}", printable(message.unwrap_or("no message")))))
    })
}
