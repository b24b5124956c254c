//! The Tower of Hanoi: distances, solutions, and the checking of other people's solutions.
//!
//! A [`Puzzle`] is a number of pegs and a [`Rule`], and answers questions about [`Position`]s.
//!
//! ```
//! use grundy::Budget;
//! use grundy::hanoi::{Position, Puzzle};
//!
//! let (from, to): (Position, Position) = ("CCA".parse()?, "AAC".parse()?);
//! let solution = Puzzle::CLASSIC.solve(&from, &to, &Budget::new())?;
//! let moves: Vec<String> = solution.moves().map(|step| step.to_string()).collect();
//! assert_eq!(moves, ["3 A B", "1 C B", "2 C A", "1 B A", "3 B C"]);
//! # Ok::<(), grundy::Error>(())
//! ```

mod check;
mod many;
mod peg;
mod position;
mod puzzle;
mod solution;
mod three;

pub use check::{Checker, IllegalMove, Report};
pub use peg::{MAX_PEGS, Move, Peg, Rule};
pub use position::{MAX_DISCS, Position};
pub use puzzle::Puzzle;
pub use solution::{Distance, Solution};
pub use three::distance_to_tower;
