//! Plays moves as they are read, in constant time each, up to the first illegal one.

use super::Context;
use super::report::IllegalMove;
use super::token::{Name, Spot, Written};
use crate::error::{Error, Result};
use crate::hanoi::peg::{MAX_PEGS, Peg};

/// No legal run of moves takes ever larger discs for this long, so such labels number the moves.
const LONGEST_RISE: usize = MAX_PEGS + 1;

/// A digest of some moves, to tell whether a text repeats its solution or gives another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Fingerprint {
    count: u64,
    /// Pegs are taken relative to this one, so that it does not matter how they are counted.
    first_peg: u32,
    pegs: u64,
    discs: u64,
}

impl Fingerprint {
    pub(super) fn add(&mut self, written: Written) {
        let mix = |digest: u64, value: u32| {
            (digest.rotate_left(23) ^ u64::from(value)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        };
        if self.count == 0 {
            self.first_peg = written.to.value();
        }
        self.count += 1;
        self.pegs = mix(self.pegs, written.to.value().wrapping_sub(self.first_peg));
        self.discs = mix(mix(self.discs, written.disc.unwrap_or(0)), written.from.map_or(0, Name::value));
    }

    /// Whether the moves go to the same pegs, in whatever form they are written.
    pub(super) fn is_like(self, other: Self) -> bool {
        (self.count, self.pegs) == (other.count, other.pegs)
    }
}

/// A move whose pegs are known.
#[derive(Clone, Copy, Debug)]
struct Attempt {
    disc: Option<u32>,
    label: Option<u32>,
    from: Option<Peg>,
    to: Peg,
    line: u64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Replay {
    fingerprint: Fingerprint,
    first_spot: Spot,
    /// Whether the 1 of `1: A -> B` is the disc, once that is clear; until then such moves wait.
    labels_are_discs: Option<bool>,
    waiting: Vec<Attempt>,
    board: Option<Board>,
    played: u64,
    pub(super) first_illegal: Option<IllegalMove>,
    pub(super) unknown_peg: Option<Error>,
    /// The number of the first peg, if pegs were written as numbers.
    pub(super) first_peg: Option<u32>,
}

impl Replay {
    pub(super) fn count(&self) -> u64 {
        self.fingerprint.count
    }

    pub(super) fn fingerprint(&self) -> Fingerprint {
        self.fingerprint
    }

    pub(super) fn first_spot(&self) -> Spot {
        self.first_spot
    }

    /// The position after the last legal move.
    pub(super) fn position<'a>(&'a self, context: &'a Context) -> &'a [Peg] {
        self.board.as_ref().map_or(context.from.pegs(), |board| &board.pegs)
    }

    /// Whether the moves played so far are legal and end at the goal.
    pub(super) fn is_solved(&self, context: &Context) -> bool {
        let at_goal =
            self.board.as_ref().map_or_else(|| context.from == context.to, |board| board.misplaced == 0);
        self.first_illegal.is_none() && at_goal
    }

    /// Whether the puzzle would be solved if the moves ended here.
    pub(super) fn would_solve(&self, context: &Context) -> bool {
        if self.waiting.is_empty() {
            return self.is_solved(context);
        }
        let mut ended = self.clone();
        ended.finish(context);
        ended.is_solved(context)
    }

    #[inline]
    pub(super) fn push(&mut self, written: Written, spot: Spot, context: &Context) {
        if self.count() == 0 {
            self.first_spot = spot;
        }
        self.fingerprint.add(written);
        if self.unknown_peg.is_some() {
            return;
        }
        let attempt = match self.resolve(written, spot, context) {
            Ok(attempt) => attempt,
            Err(error) => return self.unknown_peg = Some(error),
        };
        if self.labels_are_discs.is_some() || attempt.label.is_none() && self.waiting.is_empty() {
            return self.play(attempt, context);
        }
        let last_label = self.waiting.iter().rev().find_map(|earlier| earlier.label);
        self.waiting.push(attempt);
        if attempt.label.is_some() && attempt.label <= last_label {
            self.settle_labels(true, context);
        } else if self.waiting.len() > LONGEST_RISE {
            self.settle_labels(false, context);
        }
    }

    pub(super) fn finish(&mut self, context: &Context) {
        // Moves are numbered from 0 or 1.
        let are_discs = self.played == 0 && self.waiting.first().is_some_and(|first| first.label > Some(1));
        self.settle_labels(are_discs, context);
    }

    fn settle_labels(&mut self, are_discs: bool, context: &Context) {
        self.labels_are_discs = Some(are_discs);
        std::mem::take(&mut self.waiting).into_iter().for_each(|attempt| self.play(attempt, context));
    }

    fn resolve(&mut self, written: Written, spot: Spot, context: &Context) -> Result<Attempt> {
        let first = written.first_peg(context.first_peg);
        let mut peg = |name| match name {
            Name::Letter(peg) => {
                context
                    .puzzle
                    .admit_peg(peg)
                    .map_err(|error| context.lexer.error(spot, error.to_string()))?;
                Ok(peg)
            }
            Name::Number(number) => {
                self.first_peg = Some(first);
                let index = number.checked_sub(first).filter(|&index| (index as usize) < context.pegs());
                index.map(|index| Peg(index as u8)).ok_or_else(|| {
                    let last = first as usize + context.pegs() - 1;
                    let message =
                        format!("there is no peg {number}: the pegs are counted from {first} to {last}");
                    context.lexer.error(spot, message)
                })
            }
        };
        let (from, to) = (written.from.map(&mut peg).transpose()?, peg(written.to)?);
        Ok(Attempt { disc: written.disc, label: written.label, from, to, line: spot.line })
    }

    fn play(&mut self, attempt: Attempt, context: &Context) {
        if self.first_illegal.is_some() {
            return;
        }
        self.played += 1;
        let disc = attempt.disc.or(attempt.label.filter(|_| self.labels_are_discs == Some(true)));
        let board = self.board.get_or_insert_with(|| Board::new(context));
        if let Err(reason) = board.play(context, disc, attempt.from, attempt.to) {
            self.first_illegal = Some(IllegalMove { number: self.played, line: attempt.line, reason });
        }
    }
}

/// The stacks as linked lists. The smallest disc is 1.
#[derive(Clone, Debug)]
struct Board {
    pegs: Vec<Peg>,
    tops: [u32; MAX_PEGS],
    beneath: Vec<u32>,
    /// How many discs are not where the goal has them.
    misplaced: usize,
}

impl Board {
    /// What lies under a stack: larger than any disc.
    const FLOOR: u32 = u32::MAX;

    fn new(context: &Context) -> Self {
        let pegs = context.from.pegs();
        let misplaced = pegs.iter().zip(context.to.pegs()).filter(|(peg, goal)| peg != goal).count();
        let mut board = Self {
            pegs: pegs.to_vec(),
            tops: [Self::FLOOR; MAX_PEGS],
            beneath: vec![0; pegs.len()],
            misplaced,
        };
        for (index, &peg) in pegs.iter().enumerate().rev() {
            board.put(index as u32 + 1, peg);
        }
        board
    }

    fn put(&mut self, disc: u32, peg: Peg) {
        self.beneath[disc as usize - 1] = std::mem::replace(&mut self.tops[peg.index()], disc);
        self.pegs[disc as usize - 1] = peg;
    }

    /// Makes a move given by its disc, the peg that it leaves, or both; or says why it is illegal.
    fn play(
        &mut self,
        context: &Context,
        disc: Option<u32>,
        from: Option<Peg>,
        to: Peg,
    ) -> Result<(), String> {
        let rule = context.puzzle.rule();
        let from = match disc {
            Some(disc) => self.peg_to_lift(disc, from)?,
            None => from.unwrap_or(to),
        };
        let (disc, below) = (self.tops[from.index()], self.tops[to.index()]);
        if disc == Self::FLOOR {
            Err(format!("peg {from} is empty"))
        } else if from == to {
            Err(format!("disc {disc} is on peg {to} already"))
        } else if rule.hop(from, to) != to {
            Err(format!("the {rule} rule allows no move from {from} to {to}"))
        } else if below < disc {
            Err(format!("disc {disc} would land on the smaller disc {below}, on peg {to}"))
        } else {
            self.tops[from.index()] = self.beneath[disc as usize - 1];
            self.put(disc, to);
            let goal = context.to.pegs()[disc as usize - 1];
            self.misplaced = self.misplaced + usize::from(from == goal) - usize::from(to == goal);
            Ok(())
        }
    }

    fn peg_to_lift(&self, disc: u32, claimed: Option<Peg>) -> Result<Peg, String> {
        let Some(&peg) = self.pegs.get((disc as usize).wrapping_sub(1)) else {
            return Err(format!("there is no disc {disc}: the discs are 1 to {}", self.pegs.len()));
        };
        match (claimed, self.tops[peg.index()]) {
            (Some(claimed), _) if claimed != peg => {
                Err(format!("disc {disc} is on peg {peg}, not {claimed}"))
            }
            (_, top) if top != disc => Err(format!("disc {disc} is under disc {top}, on peg {peg}")),
            _ => Ok(peg),
        }
    }
}
