//! Exact answers for impartial games and the Tower of Hanoi, at sizes that no search can reach.
#![allow(dead_code, unused_imports)]

mod budget;
mod error;
mod number;
mod position;
mod table;

pub mod hanoi;

mod law;

mod theory;

mod take_break;

mod rules;

pub use budget::{Budget, Progress, Vectors};
pub use error::{Error, ErrorKind, Result};
pub use number::{MAX_NUMBER_BITS, Natural, parse_number};
pub use position::{Part, Parts, Shape, State};
pub use table::{Summary, Table};
pub use theory::Basis;
