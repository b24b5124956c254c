//! The kernels that fill the table, one for each number of heaps that a move can leave.

mod general;
mod subtraction;

use std::sync::Arc;

use crate::budget::Budget;
use crate::error::Result;

use super::rules::Rules;
use super::values::Values;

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

pub(super) fn for_rules(rules: &Arc<Rules>) -> Box<dyn Kernel> {
    match rules.most_heaps() {
        1 => Box::new(subtraction::Subtraction::new(rules.clone())),
        _ => Box::new(general::General::new(rules.clone())),
    }
}
