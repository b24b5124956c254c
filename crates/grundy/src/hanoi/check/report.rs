//! The verdict on a list of moves.

use std::fmt;

use crate::error::Error;
use crate::hanoi::position::Position;
use crate::hanoi::solution::Distance;

/// The first move that breaks the rules. It is displayed as the reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IllegalMove {
    pub(super) number: u64,
    pub(super) line: u64,
    pub(super) reason: String,
}

impl IllegalMove {
    /// Which move it is, counted from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The line of the text that it stands on, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason)
    }
}

/// What a [`Checker`](super::Checker) found. Legality is always known; distances may not be.
///
/// ```
/// use grundy::Budget;
/// use grundy::hanoi::{Checker, Puzzle};
///
/// let mut checker = Checker::new(Puzzle::CLASSIC, "AA".parse()?, "CC".parse()?)?;
/// checker.push(b"1 2\n1 2\n")?;
/// let report = checker.finish(&Budget::new())?;
///
/// assert!(!report.is_legal() && !report.is_solved());
/// assert_eq!((report.moves(), report.first_peg(), report.overriding_list()), (2, Some(1), None));
/// let illegal = report.first_illegal().unwrap();
/// assert_eq!((illegal.number(), illegal.line()), (2, 2));
/// assert_eq!(illegal.to_string(), "disc 2 would land on the smaller disc 1, on peg B");
/// assert_eq!(report.position().to_string(), "BA");
/// assert_eq!(report.remaining().unwrap().to_string(), "2");
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Report {
    pub(super) moves: u64,
    pub(super) first_illegal: Option<IllegalMove>,
    pub(super) position: Position,
    pub(super) remaining: Result<Distance, Error>,
    /// Present if the puzzle is solved.
    pub(super) shortest: Option<Result<Distance, Error>>,
    pub(super) first_peg: Option<u32>,
    pub(super) overriding_list: Option<u64>,
}

impl Report {
    /// How many moves the text has, legal or not.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// Whether every move obeys the rules.
    pub fn is_legal(&self) -> bool {
        self.first_illegal.is_none()
    }

    /// Whether the moves are legal and end at the goal.
    pub fn is_solved(&self) -> bool {
        self.shortest.is_some()
    }

    /// Whether they solve the puzzle in the fewest moves, or `None` if that is not known.
    pub fn is_optimal(&self) -> Option<bool> {
        match &self.shortest {
            Some(Ok(shortest)) if shortest.moves < self.moves.into() => Some(false),
            Some(Ok(shortest)) => shortest.proved.then_some(true),
            Some(Err(_)) => None,
            None => Some(false),
        }
    }

    /// By how many moves a solution exceeds the fewest, if the fewest are known for sure.
    pub fn excess(&self) -> Option<u64> {
        let shortest = self.shortest()?.ok().filter(|shortest| shortest.proved)?;
        self.moves.checked_sub(u64::try_from(&shortest.moves).ok()?)
    }

    /// If the puzzle is solved, the distance from the start to the goal or why it is not known.
    pub fn shortest(&self) -> Option<Result<&Distance, &Error>> {
        self.shortest.as_ref().map(Result::as_ref)
    }

    /// The first move that breaks the rules. Later ones are read, but not played.
    pub fn first_illegal(&self) -> Option<&IllegalMove> {
        self.first_illegal.as_ref()
    }

    /// The position after the last move that was played.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The distance from that position to the goal, or why it is not known.
    pub fn remaining(&self) -> Result<&Distance, &Error> {
        self.remaining.as_ref()
    }

    /// The number that was taken to mean peg A, if pegs were written as numbers.
    pub fn first_peg(&self) -> Option<u32> {
        self.first_peg
    }

    /// The line on which a bracketed list begins, if sentences outside it told of other moves.
    /// They were taken as commentary, and only the list was played.
    pub fn overriding_list(&self) -> Option<u64> {
        self.overriding_list
    }
}
