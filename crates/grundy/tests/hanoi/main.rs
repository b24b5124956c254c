//! The Tower of Hanoi, held against a plain search and plain recursions.

mod every_pair;
mod large;
mod letters;
mod many_pegs;
mod notation;
mod plain;
mod reading;
mod surroundings;
mod verdicts;
