//! Decides which runs of options get a window, and takes the mex over windows and marks together.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::marks::{Marks, Track};
use super::store::Store;
use super::window::Window;
use crate::budget::{Budget, Reservation};
use crate::error::Result;
use crate::theory::Line;

/// A shorter run is quicker to read than to look up.
const SHORTEST_RUN: usize = 48;
/// Adding a cell to a window costs about as much as reading this many.
const READS_PER_ADD: usize = 12;
/// In a box with a longer side, scanning a bit a value could cost more than the tree does.
const LONGEST_SIDE_FOR_BITS: usize = 1 << 14;
const BYTES_PER_ENTRY: usize = 256;

/// Which run of its state this is, and the first cell and the stride of its line through the box.
type Key = (usize, usize, usize);

struct Entry {
    window: Window,
    /// Cells read one by one since the window last served.
    rent: usize,
}

#[derive(Default)]
pub(super) struct Runs {
    numbers: FxHashMap<Key, usize>,
    entries: Vec<Entry>,
    bytes: usize,
    memory: Option<Reservation>,
    booked: usize,
    /// How many long runs the current state has shown.
    offered: usize,
    /// The entries that hold options of the current state.
    active: Vec<usize>,
    is_full: bool,
}

impl Runs {
    #[inline]
    pub(super) fn start_state(&mut self) {
        if self.is_full {
            *self = Self::default();
        }
        self.offered = 0;
        self.active.clear();
    }

    /// Takes over a line of single states that lies in the box, if a window is the cheaper way to it.
    pub(super) fn take(
        &mut self,
        line: &Line,
        track: Track,
        store: &Store,
        marks: &Marks,
        budget: &Budget,
    ) -> Result<bool> {
        if line.count < SHORTEST_RUN as u128 {
            return Ok(false);
        }
        budget.spend(30)?;
        let (origin, run) = locate(line, track, store.sides());
        let stride = track.stride.unsigned_abs();
        self.offered += 1;
        let number = *self.numbers.entry((self.offered, origin, stride)).or_insert_with(|| {
            let only_grows = store.sides().iter().all(|&side| side <= LONGEST_SIDE_FOR_BITS);
            self.entries.push(Entry { window: Window::new(only_grows), rent: 0 });
            self.bytes += BYTES_PER_ENTRY + self.entries[self.entries.len() - 1].window.bytes();
            self.entries.len() - 1
        });
        // With the cells and the marks, this keeps a table within 16 bytes a state.
        let allowance = 8 * store.len() + (32 << 20);
        let entry = &self.entries[number];
        let distance = entry.window.distance_to(&run);
        let fresh = distance
            .is_none()
            .then(|| Window::new(entry.window.only_grows() && !entry.window.slides_to(&run)));
        let (distance, old_bytes) = (distance.unwrap_or(run.len()), entry.window.bytes());
        let most_bytes =
            self.bytes - old_bytes + fresh.as_ref().unwrap_or(&entry.window).bytes_for(marks.ceiling());
        if most_bytes > allowance || !self.book(most_bytes, budget) {
            self.is_full = true;
            return Ok(false);
        }
        let entry = &mut self.entries[number];
        entry.rent += run.len();
        let setup = if fresh.is_some() || old_bytes == 0 { marks.ceiling() / 8 } else { 0 };
        if entry.rent < distance * READS_PER_ADD + setup {
            return Ok(false);
        }
        budget.spend((distance * READS_PER_ADD + setup) as u64)?;
        entry.rent = 0;
        if let Some(fresh) = fresh {
            entry.window = fresh;
        }
        let is_known = entry.window.move_to(run, |place| store.cells()[origin + place * stride]);
        self.bytes = self.bytes - old_bytes + entry.window.bytes();
        if is_known {
            self.active.push(number);
        }
        Ok(is_known)
    }

    /// Windows only save time, so they take no more than half of the memory that is left.
    fn book(&mut self, bytes: usize, budget: &Budget) -> bool {
        if bytes > self.booked {
            let wanted = bytes + bytes / 8;
            self.memory = None;
            self.memory = budget
                .reserve(wanted as u64, "the table")
                .ok()
                .filter(|_| budget.memory_left() >= wanted as u64);
            self.booked = if self.memory.is_some() { wanted } else { 0 };
        }
        bytes <= self.booked
    }

    /// The least value that is neither marked nor in a run.
    #[inline]
    pub(super) fn mex(&self, marks: &Marks, budget: &Budget) -> Result<usize> {
        if self.active.is_empty() {
            return Ok(marks.mex());
        }
        let windows = || self.active.iter().map(|&number| &self.entries[number].window);
        let work: u64 = windows().map(|window| if window.only_grows() { 2 } else { 50 }).sum();
        let mut from = 0;
        loop {
            budget.spend(work)?;
            from = windows().fold(from, |from, window| window.skip(from));
            let word = from / 64;
            let mut lacking =
                !windows().fold(0, |bits, window| bits | window.word(word)) & (!0 << (from % 64));
            while lacking != 0 {
                let value = 64 * word + lacking.trailing_zeros() as usize;
                if !marks.has(value) {
                    return Ok(value);
                }
                lacking &= lacking - 1;
            }
            from = 64 * (word + 1);
        }
    }
}

/// The cell at which a run's line enters the box, and the places of the run along that line.
fn locate(line: &Line, track: Track, sides: &[usize]) -> (usize, Range<usize>) {
    let count = line.count as usize;
    let (lowest_step, direction) = if track.stride > 0 { (0, 1) } else { (count - 1, -1) };
    let room = line.start.iter().zip(&line.stride).zip(sides).filter_map(|((&start, &stride), &side)| {
        let field = (start + stride * lowest_step as i128) as usize;
        let behind = if stride * direction > 0 { field } else { side - 1 - field };
        behind.checked_div(stride.unsigned_abs() as usize)
    });
    let first = room.min().unwrap_or(0);
    (track.at(lowest_step) - first * track.stride.unsigned_abs(), first..first + count)
}
