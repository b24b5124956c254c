//! Laws that a game can prove of itself.

use crate::number::Natural;

/// A proved law.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Proof {
    /// g(n + period) = g(n) + saltus for every n >= preperiod, with both the least.
    /// The game's table up to `preperiod + period` holds the values.
    Period { preperiod: u64, period: u64, saltus: u64, checked_to: u64, theorem: &'static str },
    /// Taking from `least` to `most`: g(n) = (n mod (least + most)) div least.
    TakeRange { least: Natural, most: Natural },
    /// A positive multiple of a divisor wins at once; any other n is worth the count of the numbers
    /// in 1..n that no divisor divides. No divisor divides another.
    NonMultiples { divisors: Vec<Natural> },
    /// A theorem on tuples, in words.
    Stated { kind: &'static str, formula: String },
}
