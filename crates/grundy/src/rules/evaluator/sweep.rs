//! Values every state of a box in lexicographic order, which in most games puts options first.
//! A state with an option that has no value yet is left to the search.

use super::Evaluator;
use super::store::{UNKNOWN, state_at};
use crate::budget::Budget;
use crate::error::Result;
use crate::rules::source::Source;

/// The box that is being swept, and how many of its states are known to have a value.
#[derive(Default)]
pub(super) struct Sweep {
    sides: Vec<usize>,
    done: usize,
}

impl Sweep {
    pub(super) fn states(&self) -> usize {
        self.sides.iter().product()
    }

    pub(super) fn sides(&self) -> &[usize] {
        &self.sides
    }

    /// How many states of a box are known to have a value. A box that differs in its first side
    /// alone has the same order.
    pub(super) fn done_in(&self, sides: &[usize]) -> usize {
        if self.sides.get(1..) == sides.get(1..) { self.done } else { 0 }
    }
}

impl<S: Source> Evaluator<S> {
    pub(super) fn sweep(&mut self, sides: &[usize], budget: &Budget) -> Result<()> {
        self.cover(sides, budget)?;
        self.space.marks.admit(1, budget)?;
        self.sweep = Sweep { done: self.sweep.done_in(sides), sides: sides.to_vec() };
        let states = self.sweep.states();
        let unit = if sides.len() == 1 { "heaps" } else { "states" };
        let mut state = vec![0; sides.len()];
        while self.sweep.done < states {
            budget.advance(unit, self.sweep.done as u64, states as u64);
            budget.spend(1)?;
            state_at(sides, self.sweep.done, &mut state);
            if self.space.store.get(&state) >= UNKNOWN {
                self.search(&state, budget)?;
            }
            self.sweep.done += 1;
        }
        Ok(())
    }

    /// Makes the box hold one with these sides. A side that must grow gets room to spare if that is
    /// cheap, so that rising questions do not each move the table.
    fn cover(&mut self, wanted: &[usize], budget: &Budget) -> Result<()> {
        let pairs = || self.space.store.sides().iter().zip(wanted);
        if pairs().all(|(side, wanted)| side >= wanted) {
            return Ok(());
        }
        let roomy =
            pairs().map(|(&side, &wanted)| if wanted <= side { side } else { wanted.max(side + side / 4) });
        let (roomy, exact) = (roomy.collect(), pairs().map(|(&side, &wanted)| side.max(wanted)).collect());
        self.space.grow(roomy, budget).or_else(|_| self.space.grow(exact, budget))
    }
}
