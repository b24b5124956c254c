//! The Tower of Hanoi.

mod peg;
mod position;
mod three;

pub use peg::{MAX_PEGS, Move, Peg, Rule};
pub use position::{MAX_DISCS, Position};
pub use three::distance_to_tower;
