//! A strategy behind a pointer is a strategy.

use std::sync::Arc;

use super::{Basis, Position, Strategy};
use crate::game::{Code, Rules};
use crate::support::Result;

macro_rules! forward_strategy {
    ($($pointer:ty),+) => {$(
        impl<S: Strategy + ?Sized> Strategy for $pointer {
            fn guess(&self, position: &Position) -> Result<Code> {
                (**self).guess(position)
            }

            fn is_random(&self) -> bool {
                (**self).is_random()
            }

            fn check(&self, rules: &Rules) -> Result<()> {
                (**self).check(rules)
            }

            fn prepare(&self, start: &Position) -> Result<Option<Box<dyn Strategy + '_>>> {
                (**self).prepare(start)
            }

            fn basis(&self) -> Basis {
                (**self).basis()
            }
        }
    )+};
}

forward_strategy!(&S, Box<S>, Arc<S>);
