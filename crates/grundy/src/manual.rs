//! The Rust examples of the README and the manual, as doc tests.
#![doc = include_str!("../../../README.md")]
#![doc = include_str!("../../../docs/games.md")]
