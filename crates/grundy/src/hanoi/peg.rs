//! Pegs, moves, and the rules that say which peg a disc may go to.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result, quoted};

/// The most pegs in a puzzle: one for each letter.
pub const MAX_PEGS: usize = 26;

/// A peg, named by a letter from `A` to `Z`.
///
/// ```
/// use grundy::hanoi::Peg;
///
/// assert_eq!("c".parse::<Peg>()?, Peg::C);
/// assert_eq!(Peg::new(4).map(Peg::letter), Some('E'));
/// assert_eq!(Peg::B.index(), 1);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Peg(pub(super) u8);

impl Peg {
    /// The first peg.
    pub const A: Self = Self(0);
    /// The second peg.
    pub const B: Self = Self(1);
    /// The third peg.
    pub const C: Self = Self(2);
    /// The fourth peg.
    pub const D: Self = Self(3);

    /// The peg with this index, counted from 0, if it is below [`MAX_PEGS`].
    pub fn new(index: usize) -> Option<Self> {
        (index < MAX_PEGS).then_some(Self(index as u8))
    }

    /// Its place in the row, counted from 0.
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Its name, in upper case.
    pub fn letter(self) -> char {
        (b'A' + self.0).into()
    }

    /// The peg that a letter of either case names.
    pub(super) fn from_letter(letter: u8) -> Option<Self> {
        Self::new((letter | 0x20).wrapping_sub(b'a').into())
    }

    /// Of three pegs, the one that is neither of these two different ones.
    pub(super) fn third(self, other: Self) -> Self {
        Self(3 - self.0 - other.0)
    }
}

impl FromStr for Peg {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let peg = match *text.as_bytes() {
            [letter] => Self::from_letter(letter),
            _ => None,
        };
        peg.ok_or_else(|| Error::invalid(format!("{} is not a peg: expected one letter", quoted(text))))
    }
}

impl fmt::Display for Peg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

impl fmt::Debug for Peg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// One disc going from one peg to another. It is displayed as `1 A B`.
///
/// ```
/// use grundy::Budget;
/// use grundy::hanoi::{Peg, Puzzle};
///
/// let solution = Puzzle::CLASSIC.solve(&"AA".parse()?, &"CC".parse()?, &Budget::new())?;
/// let first = solution.moves().next().unwrap();
/// assert_eq!((first.disc, first.from, first.to), (1, Peg::A, Peg::B));
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move {
    /// The disc; the smallest is 1.
    pub disc: usize,
    /// The peg that it leaves.
    pub from: Peg,
    /// The peg that it lands on.
    pub to: Peg,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.disc, self.from, self.to)
    }
}

/// Where a disc may go. Under every rule it must be on top, and may not land on a smaller disc.
///
/// ```
/// use grundy::hanoi::{Peg, Puzzle, Rule};
///
/// let linear = Puzzle::new(3, Rule::Linear)?;
/// assert_eq!(linear.tower_distance(&2u8.into(), Peg::A, Peg::C)?.to_string(), "8");
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// From any peg to any other.
    #[default]
    Classic,
    /// Between neighbours only: A and B, or B and C.
    Linear,
    /// From A to B, from B to C and from C to A only.
    Cyclic,
}

impl Rule {
    /// Where a lone disc lands first on its way to a different peg.
    #[inline]
    pub(super) fn hop(self, from: Peg, goal: Peg) -> Peg {
        match self {
            Self::Linear if from != Peg::B => Peg::B,
            Self::Classic | Self::Linear => goal,
            Self::Cyclic => Peg((from.0 + 1) % 3),
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Classic => "classic",
            Self::Linear => "linear",
            Self::Cyclic => "cyclic",
        })
    }
}
