//! Misère play, where nim-values do not add up: a memoised search over whole positions.
//!
//! A position is the sorted list of its components that can still move. The search keeps its own
//! stack, and stops at the first move that wins. Its cost grows with the count of reachable positions.

mod components;

use std::sync::Arc;

use crate::budget::{Budget, Metered};
use crate::error::{Error, ErrorKind, Result};
use crate::position::{Move, Parts, State};
use crate::table::{Table, fields_at};
use crate::theory::{self, Analysis, Basis, Flow, Lists, Moves, Verdict, Winner};
use components::Components;

const PURPOSE: &str = "the misère search";
const WORK_PER_LOOKUP: u64 = 110;
const WORK_PER_COMPONENT: u64 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Outcome {
    Unknown,
    /// On the search's stack.
    Open,
    Won,
    Lost,
}

/// A position on the stack, and the next move to try in it.
#[derive(Clone, Copy)]
struct Frame {
    position: u32,
    component: usize,
    result: usize,
}

pub(super) struct Search {
    components: Components,
    positions: Lists<u32>,
    outcomes: Metered<Outcome>,
    scratch: Vec<u32>,
}

impl Search {
    pub(super) fn new(moves: Arc<dyn Moves>) -> Self {
        let (positions, outcomes) = (Lists::new(PURPOSE), Metered::new(PURPOSE));
        Self { components: Components::new(moves), positions, outcomes, scratch: Vec::new() }
    }

    pub(super) fn analyse(&mut self, position: &dyn Parts, budget: &Budget) -> Result<Searched<'_>> {
        let states = theory::components(position, budget)?;
        let ids = states.iter().map(|state| self.components.id(state, budget)).collect::<Result<Vec<_>>>()?;
        let won = self.wins(&ids, budget)?;
        Ok(Searched { search: self, ids, won })
    }

    /// Whether each lone state up to `last` is won.
    pub(super) fn table(&mut self, last: &[u64], budget: &Budget) -> Result<Table<'_>> {
        if last.is_empty() {
            return Err(Error::invalid("a graph has no misère table; ask about each vertex instead"));
        }
        let mut won = Metered::<bool>::zeroed(Table::states_up_to(last)?, "the table", budget)?;
        for index in 0..won.len() {
            budget.advance("states", index as u64, won.len() as u64);
            let id = self.components.id(&State::tuple(fields_at(last, index)), budget)?;
            won[index] = self.wins(&[id], budget)?;
        }
        Table::from_fn(last, move |index| won[index].into())
    }

    fn wins(&mut self, components: &[u32], budget: &Budget) -> Result<bool> {
        let mut stack = Metered::new(PURPOSE);
        self.scratch = components.to_vec();
        let searched = self.number_scratch(budget).and_then(|root| self.settle(root, &mut stack, budget));
        for frame in stack.iter() {
            self.outcomes[frame.position as usize] = Outcome::Unknown;
        }
        searched.map_err(|error| match error.kind() {
            ErrorKind::Invalid => error,
            _ => error
                .with_note(format!("misère play needs a search; it met {} positions", self.positions.len())),
        })
    }

    /// The number of the position in `scratch`. One that needs no search gets its outcome here.
    fn number_scratch(&mut self, budget: &Budget) -> Result<u32> {
        budget.spend(WORK_PER_LOOKUP + WORK_PER_COMPONENT * self.scratch.len() as u64)?;
        let (mut live, mut wins_at_once) = (0, false);
        for place in 0..self.scratch.len() {
            let options = self.components.options(self.scratch[place], budget)?;
            wins_at_once |= options.wins_at_once;
            self.scratch[live] = self.scratch[place];
            live += usize::from(!options.results.is_empty());
        }
        // With no move left the player to move has won, so the empty list stands for both wins.
        self.scratch.truncate(if wins_at_once { 0 } else { live });
        self.scratch.sort_unstable();
        if self.outcomes.len() == self.positions.len() {
            self.outcomes.push(Outcome::Unknown, budget)?;
        }
        let position = self.positions.intern(&self.scratch, budget)?;
        if self.scratch.is_empty() {
            self.outcomes[position as usize] = Outcome::Won;
        }
        Ok(position)
    }

    fn settle(&mut self, root: u32, stack: &mut Metered<Frame>, budget: &Budget) -> Result<bool> {
        let mut next = Some(root);
        loop {
            // `next` is a move from the top of the stack, or `None` once that has no more.
            let settled = match next.map(|position| (position, self.outcomes[position as usize])) {
                Some((position, Outcome::Unknown)) => {
                    stack.push(Frame { position, component: 0, result: 0 }, budget)?;
                    self.outcomes[position as usize] = Outcome::Open;
                    None
                }
                Some((position, Outcome::Open)) => return Err(self.cycle(position, stack)),
                Some((_, Outcome::Won)) => None,
                Some((_, Outcome::Lost)) => Some(Outcome::Won),
                None => Some(Outcome::Lost),
            };
            if let Some(outcome) = settled
                && let Some(frame) = stack.pop()
            {
                self.outcomes[frame.position as usize] = outcome;
                next = Some(frame.position);
                continue;
            }
            match stack.last_mut() {
                Some(frame) => next = self.next_move(frame, budget)?,
                None => return Ok(self.outcomes[root as usize] == Outcome::Won),
            }
        }
    }

    /// Steps a frame on, and gives the position that its move leaves.
    fn next_move(&mut self, frame: &mut Frame, budget: &Budget) -> Result<Option<u32>> {
        let position = self.positions.get(frame.position);
        while let Some(&component) = position.get(frame.component) {
            let results = self.components.options(component, budget)?.results;
            let repeats = position.get(frame.component + 1) == Some(&component);
            if repeats || frame.result == results.len() {
                (frame.component, frame.result) = (frame.component + 1, 0);
                continue;
            }
            self.scratch.clear();
            self.scratch.extend_from_slice(position);
            self.scratch.swap_remove(frame.component);
            self.scratch.extend_from_slice(self.components.result(results.start + frame.result));
            frame.result += 1;
            return self.number_scratch(budget).map(Some);
        }
        Ok(None)
    }

    fn cycle(&self, position: u32, stack: &[Frame]) -> Error {
        const MOST_SHOWN: usize = 12;
        let show = |position: u32| {
            let states = self.positions.get(position).iter().map(|&id| self.components.state(id).brief());
            states.collect::<Vec<_>>().join(" ")
        };
        let path = stack.iter().map(|frame| frame.position).skip_while(|&open| open != position);
        let mut steps: Vec<String> = path.take(MOST_SHOWN + 1).map(show).collect();
        if let Some(cut) = steps.get_mut(MOST_SHOWN) {
            *cut = "...".into();
        }
        Error::invalid(format!("the moves have a cycle: {} -> {}", steps.join(" -> "), show(position)))
    }
}

/// A position whose search has finished.
pub(super) struct Searched<'a> {
    search: &'a mut Search,
    ids: Vec<u32>,
    won: bool,
}

impl Analysis for Searched<'_> {
    fn verdict(&self) -> Verdict {
        Verdict { winner: Winner::first_if(self.won), value: None, basis: Basis::Computed }
    }

    fn best_move(&mut self, budget: &Budget) -> Result<Option<Move>> {
        for (index, &id) in (1u64..).zip(&self.ids) {
            if self.search.components.options(id, budget)?.wins_at_once {
                return Ok(Some(Move::win(index, self.search.components.state(id).clone())));
            }
        }
        // The search's own order, which reaches the move that it found with no new work.
        let mut places: Vec<usize> = (0..self.ids.len()).collect();
        places.sort_by_key(|&place| self.ids[place]);
        theory::first(|visit| places.iter().try_for_each(|&place| self.moves_at(place, budget, visit)))
    }

    fn winning_moves(&mut self, budget: &Budget, visit: &mut dyn FnMut(Move) -> Flow) -> Flow {
        (0..self.ids.len()).try_for_each(|place| self.moves_at(place, budget, visit))
    }

    fn explain(&mut self, best: Option<&Move>, _: &Budget) -> Result<Vec<String>> {
        let method = format!(
            "In misère play nim-values do not add up, so whole positions were searched: {} of them. A position \
            with no move is won, and any other is won just when one of its moves leaves a lost position.",
            self.search.positions.len()
        );
        let conclusion = match best {
            Some(best) if best.wins_at_once() => "The move ends the whole game at once.",
            Some(_) => "The move leaves a position in which every reply loses.",
            None if self.won => "This position is won.",
            None => "Every move from this position leaves one that the opponent wins.",
        };
        Ok(vec![method, conclusion.into()])
    }
}

impl Searched<'_> {
    fn moves_at(&mut self, place: usize, budget: &Budget, visit: &mut dyn FnMut(Move) -> Flow) -> Flow {
        let from = self.search.components.state(self.ids[place]).clone();
        let options = self.search.components.options(self.ids[place], budget)?;
        if options.wins_at_once {
            visit(Move::win(place + 1, from.clone()))?;
        }
        for result in options.results {
            let result = self.search.components.result(result).to_vec();
            let after = [&self.ids[..place], &result, &self.ids[place + 1..]].concat();
            if !self.search.wins(&after, budget)? {
                let states = result.iter().map(|&id| self.search.components.state(id).clone());
                visit(Move::new(place + 1, from.clone(), theory::sorted(&states.collect::<Vec<_>>())))?;
            }
        }
        Ok(())
    }
}
