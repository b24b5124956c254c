//! Exact answers for impartial games and the Tower of Hanoi, at sizes that no search can reach.
#![allow(dead_code, unused_imports)]

mod budget;
mod error;
mod nimber;
mod number;
mod position;
mod table;

pub mod hanoi;

mod law;

mod theory;

mod take_break;

mod rules;

mod games;
mod solve;

pub use budget::{Budget, Progress, Vectors};
pub use error::{Error, ErrorKind, Result};
pub use games::{Game, Graph, NamedGame};
pub use law::{Language, Law, Period};
pub use nimber::{Nimber, xor_of_run};
pub use number::{MAX_NUMBER_BITS, Natural, parse_number};
pub use position::{Move, Part, Parts, Position, PositionReader, Shape, State};
pub use rules::MAX_RULE_BYTES;
pub use solve::{Answer, Query, Solver};
pub use table::{Summary, Table};
pub use theory::{Basis, Winner};
