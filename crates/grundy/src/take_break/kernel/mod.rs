//! The kernels that fill the table, one for each number of heaps that a move can leave.

mod dense;
mod hexadecimal;
mod machine;
mod octal;
mod sparse;
mod subtraction;

use std::ops::Range;
use std::sync::Arc;

use crate::budget::Budget;
use crate::error::Result;

use super::rules::Rules;
use super::values::{Cell, Values};

pub(super) trait Kernel: Send {
    /// Extends the table to the end of the job. If it fails, the table is right as far as it goes,
    /// and it may be called again.
    fn extend(&mut self, values: &mut Values, job: Job<'_>) -> Result<()>;
}

/// One stretch of the table.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    /// The length of the table when the stretch is done.
    pub(super) end: usize,
    /// The length that progress is measured against.
    pub(super) goal: usize,
    pub(super) budget: &'a Budget,
}

impl Job<'_> {
    /// Charges work, and reports that `done` heaps are finished.
    #[inline]
    fn charge(&self, work: u64, done: usize) -> Result<()> {
        self.budget.advance("heaps", done as u64, self.goal as u64);
        self.budget.spend(work)
    }
}

impl Rules {
    /// The values that the moves of a heap reach without splitting it. `cells` holds all smaller heaps.
    fn unsplit_options<C: Cell>(&self, cells: &[C], heap: usize) -> impl Iterator<Item = usize> {
        let shrunk = self.leaving_one.below(heap as u64).flatten();
        let cleared = self.leaving_none.contains(&heap.into()).then_some(0);
        shrunk.map(move |take| cells[heap - take as usize].index()).chain(cleared)
    }

    /// For each take that may split a heap in two: what is left, and the most for the smaller part.
    #[inline]
    fn halves(&self, heap: usize) -> impl Iterator<Item = (usize, usize)> {
        let rests = self.leaving_two.iter().map_while(move |&take| heap.checked_sub(take));
        rests.map(|rest| (rest, rest.saturating_sub(self.unequal.into()) / 2))
    }
}

/// Marks the values of the splits of `rest` whose smaller part is in `smaller`. The number of marks
/// is a power of two above every value.
#[inline(never)]
fn mark_splits<C: Cell>(cells: &[C], rest: usize, smaller: Range<usize>, marks: &mut [bool]) {
    if smaller.is_empty() || marks.is_empty() {
        return;
    }
    let (larger, mask) = (&cells[rest + 1 - smaller.end..=rest - smaller.start], marks.len() - 1);
    // Fixed chunks unroll, which brings the loop down to about one store a cycle.
    let ((smaller, smaller_rest), (larger_rest, larger)) =
        (cells[smaller].as_chunks::<8>(), larger.as_rchunks::<8>());
    for (smaller, larger) in smaller.iter().zip(larger.iter().rev()) {
        for index in 0..8 {
            marks[(smaller[index] ^ larger[7 - index]).index() & mask] = true;
        }
    }
    for (&a, &b) in smaller_rest.iter().zip(larger_rest.iter().rev()) {
        marks[(a ^ b).index() & mask] = true;
    }
}

pub(super) fn for_rules(rules: &Arc<Rules>) -> Box<dyn Kernel> {
    match rules.most_heaps() {
        1 => Box::new(subtraction::Subtraction::new(rules.clone())),
        2 => Box::new(octal::Octal::new(rules.clone())),
        _ => Box::new(hexadecimal::Hexadecimal::new(rules.clone())),
    }
}
