//! The values of one state's options, marked in a table so that the mex can be read off.

use super::store::{Cell, UNKNOWN, WIN, add};
use crate::budget::{Budget, Metered};
use crate::error::{Error, ErrorKind, Result};

pub(in crate::rules) struct Marks {
    /// Holds `stamp` at each value that is marked. Its length is a power of two above every value,
    /// and so above every XOR, plus one place for whatever is not a value.
    seen: Metered<u16>,
    stamp: u16,
    /// The OR of the cells that were marked.
    flags: Cell,
}

/// The cells `start`, `start + stride`, and so on.
#[derive(Clone, Copy)]
pub(super) struct Track {
    pub(super) start: usize,
    pub(super) stride: isize,
}

impl Track {
    #[inline(always)]
    pub(super) fn at(self, step: usize) -> usize {
        self.start.wrapping_add_signed(self.stride.wrapping_mul(step as isize))
    }
}

impl Marks {
    pub(super) const fn new() -> Self {
        Self { seen: Metered::new("the table"), stamp: 0, flags: 0 }
    }

    /// Makes room for `value` and its XOR with any smaller one.
    #[inline]
    pub(super) fn admit(&mut self, value: Cell, budget: &Budget) -> Result<()> {
        if (value as usize + 1) < self.seen.len() {
            return Ok(());
        }
        if value >= WIN / 2 {
            return Err(Error::new(ErrorKind::Unsolved, "a nim-value of this rule passes 2^29"));
        }
        self.seen.resize((value as usize + 1).next_power_of_two() + 1, 0, budget)
    }

    /// A power of two above every value so far.
    pub(in crate::rules) fn ceiling(&self) -> usize {
        self.seen.len() - 1
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.flags = 0;
        self.stamp = self.stamp.wrapping_add(1);
        if self.stamp == 0 {
            self.seen.fill(0);
            self.stamp = 1;
        }
    }

    #[inline(always)]
    pub(in crate::rules) fn mark_all(&mut self, cells: impl Iterator<Item = Cell>) {
        let (seen, stamp, mut flags) = (&mut self.seen[..], self.stamp, 0);
        let Some(ceiling) = seen.len().checked_sub(1) else { return };
        cells.for_each(|cell| {
            flags |= cell;
            seen[ceiling.min(cell as usize)] = stamp;
        });
        self.flags |= flags;
    }

    #[inline(always)]
    pub(in crate::rules) fn mark(&mut self, cell: Cell) {
        self.mark_all(std::iter::once(cell));
    }

    /// Marks the sum of the tracks at each of the first `count` steps.
    pub(super) fn mark_tracks(&mut self, cells: &[Cell], tracks: &[Track], count: usize) {
        let rising = |track: Track| cells[track.start..][..count].iter().copied();
        let falling = |track: Track| cells[..=track.start][track.start + 1 - count..].iter().rev().copied();
        match *tracks {
            [only] if only.stride == 1 => self.mark_all(rising(only)),
            [only] if only.stride == -1 => self.mark_all(falling(only)),
            [only] => self.mark_all((0..count).map(|step| cells[only.at(step)])),
            [a, b] if (a.stride, b.stride) == (1, -1) => {
                self.mark_all(rising(a).zip(falling(b)).map(|(a, b)| add(a, b)))
            }
            [a, b] => self.mark_all((0..count).map(|step| add(cells[a.at(step)], cells[b.at(step)]))),
            _ => self.mark_all(
                (0..count).map(|step| tracks.iter().fold(0, |sum, track| add(sum, cells[track.at(step)]))),
            ),
        }
    }

    /// Whether an option had no value yet.
    pub(super) fn met_unknown(&self) -> bool {
        self.flags & UNKNOWN != 0
    }

    #[inline]
    pub(super) fn has(&self, value: usize) -> bool {
        value < self.ceiling() && self.seen[value] == self.stamp
    }

    #[inline]
    pub(super) fn mex(&self) -> usize {
        self.seen[..self.ceiling()].iter().take_while(|&&stamp| stamp == self.stamp).count()
    }
}
