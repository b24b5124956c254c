//! Positions: the components of a sum of games, and their notation.

mod state;

pub use state::{Shape, State};

use crate::error::Result;
use crate::number::Natural;

/// One stretch of a position.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Part {
    /// One component.
    One(State),
    /// One heap of every size from the first to the last, both included.
    Run(Natural, Natural),
}

/// A position that can be read more than once, so that a long one need not be held in memory.
pub trait Parts {
    /// Calls `visit` on every part in order, the same parts every time, and stops at its first error.
    fn each(&self, visit: &mut dyn FnMut(&Part) -> Result<()>) -> Result<()>;
}
