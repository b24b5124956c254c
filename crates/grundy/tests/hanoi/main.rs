//! The Tower of Hanoi, held against a plain search and plain recursions.

mod letters;
