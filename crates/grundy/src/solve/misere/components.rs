//! The components that a search has met, each with a number and, once asked for, its list of moves.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::budget::{Budget, Metered, Reservation};
use crate::error::Result;
use crate::position::State;
use crate::theory::{Lists, Moves, Step, stopped};

const PURPOSE: &str = "the misère search";
const WORK_PER_STATE: u64 = 100;

#[derive(Clone, Debug)]
pub(super) struct Options {
    pub(super) wins_at_once: bool,
    /// Where its distinct results are, for [`Components::result`].
    pub(super) results: Range<usize>,
}

pub(super) struct Components {
    moves: Arc<dyn Moves>,
    ids: FxHashMap<State, u32>,
    states: Metered<(State, Option<Options>)>,
    memory: Option<Reservation>,
    /// Each result as a sorted list of component numbers.
    sums: Lists<u32>,
    results: Metered<u32>,
}

impl Components {
    pub(super) fn new(moves: Arc<dyn Moves>) -> Self {
        Self {
            moves,
            ids: FxHashMap::default(),
            states: Metered::new(PURPOSE),
            memory: None,
            sums: Lists::new(PURPOSE),
            results: Metered::new(PURPOSE),
        }
    }

    pub(super) fn id(&mut self, state: &State, budget: &Budget) -> Result<u32> {
        budget.spend(WORK_PER_STATE)?;
        if let Some(&id) = self.ids.get(state) {
            return Ok(id);
        }
        let memory = budget.book(&mut self.memory, 3 * state.bytes() as u64, PURPOSE)?;
        self.ids.try_reserve(1).map_err(|_| memory.refused())?;
        let id = self.states.len() as u32;
        self.states.push((state.clone(), None), budget)?;
        self.ids.insert(state.clone(), id);
        Ok(id)
    }

    pub(super) fn state(&self, id: u32) -> &State {
        &self.states[id as usize].0
    }

    pub(super) fn result(&self, place: usize) -> &[u32] {
        self.sums.get(self.results[place])
    }

    pub(super) fn options(&mut self, id: u32, budget: &Budget) -> Result<Options> {
        if let Some(options) = &self.states[id as usize].1 {
            return Ok(options.clone());
        }
        let (mut wins_at_once, mut sums, mut ids) = (false, Metered::new(PURPOSE), Vec::new());
        let state = self.state(id).clone();
        stopped(Arc::clone(&self.moves).each(&state, budget, &mut |step| {
            let Step::To(result) = step else {
                wins_at_once = true;
                return Ok(());
            };
            ids.clear();
            for state in result {
                ids.push(self.id(state, budget)?);
            }
            ids.sort_unstable();
            Ok(sums.push(self.sums.intern(&ids, budget)?, budget)?)
        }))?;
        sums.sort_unstable();
        let start = self.results.len();
        for equal in sums.chunk_by(u32::eq) {
            self.results.push(equal[0], budget)?;
        }
        let options = Options { wins_at_once, results: start..self.results.len() };
        self.states[id as usize].1 = Some(options.clone());
        Ok(options)
    }
}
