//! Nim-values on a graph that may have cycles (Smith 1966; Fraenkel and Yesha 1986).
//!
//! Round i gives value i to each vertex that cannot move to an i, once each of its moves to a vertex
//! with no value yet can be answered by a move to an i. A vertex left with neither value i nor a move
//! to it is infinite. A round takes linear time, and round 0 alone decides a lone token. A vertex
//! that reaches no cycle needs no rounds: one pass of mex, from the sinks up, values all of those.

use super::edges::{Edges, PURPOSE};
use crate::budget::{Budget, Metered};
use crate::error::Result;

const UNDECIDED: u32 = u32::MAX;
const INFINITE: u32 = u32::MAX - 1;
const WORK_PER_EDGE: u64 = 8;

pub(super) struct Labels {
    values: Metered<u32>,
    /// When each vertex got its value. A win that always moves to the earliest makes progress.
    order: Metered<u32>,
    valued: u32,
    undecided: Metered<u32>,
    /// The vertices that reach no cycle, by rising value. Each joins the round of its value.
    acyclic: Metered<u32>,
    round: u32,
    /// One more than the last round in which a vertex could move to that round's value.
    answered: Metered<u32>,
    /// How many moves of a vertex still lack an answer.
    waiting: Metered<u32>,
}

impl Labels {
    /// Values the vertices that reach no cycle, and runs round 0 for the rest, in linear time.
    pub(super) fn new(edges: &Edges, budget: &Budget) -> Result<Self> {
        let zeroed = || Metered::<u32>::zeroed(edges.vertices as usize, PURPOSE, budget);
        let (values, order, answered, waiting) = (zeroed()?, zeroed()?, zeroed()?, zeroed()?);
        let (undecided, acyclic) = (Metered::new(PURPOSE), Metered::new(PURPOSE));
        let mut labels = Self { values, order, valued: 0, undecided, acyclic, round: 0, answered, waiting };
        labels.values.fill(UNDECIDED);
        labels.acyclic = labels.value_from_sinks(edges, budget)?;
        for vertex in (0..edges.vertices).filter(|&vertex| labels.values[vertex as usize] == UNDECIDED) {
            labels.undecided.push(vertex, budget)?;
        }
        if !labels.undecided.is_empty() {
            labels.acyclic.sort_by_key(|&vertex| labels.values[vertex as usize]);
            labels.next_round(edges, budget)?;
        }
        Ok(labels)
    }

    /// The value, if it is finite and has been found.
    pub(super) fn value(&self, vertex: u32) -> Option<u32> {
        Some(self.values[vertex as usize]).filter(|&value| value < INFINITE)
    }

    /// The place of a vertex with a value in the order of valuing, and 0 for any other.
    pub(super) fn order(&self, vertex: u32) -> u32 {
        self.value(vertex).map_or(0, |_| self.order[vertex as usize])
    }

    /// Runs rounds until each of `vertices` is finite or infinite.
    pub(super) fn decide(
        &mut self,
        mut vertices: impl Iterator<Item = u32>,
        edges: &Edges,
        budget: &Budget,
    ) -> Result<()> {
        vertices.try_for_each(|vertex| {
            while self.values[vertex as usize] == UNDECIDED {
                let degree =
                    |&vertex: &u32| 1 + edges.followers.of(vertex).len() + edges.leaders.of(vertex).len();
                budget.advance(
                    "vertices",
                    u64::from(edges.vertices) - self.undecided.len() as u64,
                    edges.vertices.into(),
                );
                budget.spend(WORK_PER_EDGE * self.undecided.iter().map(degree).sum::<usize>() as u64)?;
                let revisited = self.next_round(edges, budget)?;
                budget.spend(WORK_PER_EDGE * revisited)?;
            }
            Ok(())
        })
    }

    fn set(&mut self, vertex: u32, value: u32) {
        self.valued += 1;
        (self.values[vertex as usize], self.order[vertex as usize]) = (value, self.valued);
    }

    /// Values the vertices that reach no cycle, and gives them.
    fn value_from_sinks(&mut self, edges: &Edges, budget: &Budget) -> Result<Metered<u32>> {
        let mut ready = Metered::new(PURPOSE);
        for vertex in 0..edges.vertices {
            self.waiting[vertex as usize] = edges.followers.of(vertex).len() as u32;
            if self.waiting[vertex as usize] == 0 {
                ready.push(vertex, budget)?;
            }
        }
        let mut seen_by = Metered::<u32>::zeroed(edges.vertices as usize + 1, PURPOSE, budget)?;
        while let Some(&vertex) = ready.get(self.valued as usize) {
            for &follower in edges.followers.of(vertex) {
                seen_by[self.values[follower as usize] as usize] = vertex + 1;
            }
            self.set(vertex, seen_by.iter().take_while(|&&seen| seen == vertex + 1).count() as u32);
            for &leader in edges.leaders.of(vertex) {
                self.waiting[leader as usize] -= 1;
                if self.waiting[leader as usize] == 0 {
                    ready.push(leader, budget)?;
                }
            }
        }
        Ok(ready)
    }

    /// Runs one round, whole or not at all, and says how many edges it followed backwards.
    fn next_round(&mut self, edges: &Edges, budget: &Budget) -> Result<u64> {
        let mut ready = Metered::new(PURPOSE);
        let up_to = |end: u32| self.acyclic.partition_point(|&vertex| self.values[vertex as usize] < end);
        ready.extend_from_slice(&self.acyclic[up_to(self.round)..up_to(self.round + 1)], budget)?;
        ready.make_room(ready.len() + self.undecided.len(), budget)?;
        for &vertex in self.undecided.iter() {
            let open = edges
                .followers
                .of(vertex)
                .iter()
                .filter(|&&follower| self.value(follower).is_none_or(|value| value == self.round));
            self.waiting[vertex as usize] = open.count() as u32;
            if self.waiting[vertex as usize] == 0 {
                ready.push(vertex, budget)?;
            }
        }
        let (mark, mut next, mut followed) = (self.round + 1, 0, 0);
        while let Some(&vertex) = ready.get(next) {
            next += 1;
            if self.value(vertex).is_none() {
                self.set(vertex, self.round);
            }
            for &leader in edges.leaders.of(vertex) {
                if self.value(leader).is_some()
                    || std::mem::replace(&mut self.answered[leader as usize], mark) == mark
                {
                    continue;
                }
                followed += edges.leaders.of(leader).len() as u64;
                for &earlier in edges.leaders.of(leader) {
                    // A vertex that can move to this round's value waits for that move for ever.
                    if self.values[earlier as usize] == UNDECIDED {
                        self.waiting[earlier as usize] -= 1;
                        if self.waiting[earlier as usize] == 0 {
                            ready.push(earlier, budget)?;
                        }
                    }
                }
            }
        }
        let mut kept = 0;
        for place in 0..self.undecided.len() {
            let vertex = self.undecided[place];
            if self.answered[vertex as usize] == mark {
                self.undecided[kept] = vertex;
                kept += 1;
            } else if self.value(vertex).is_none() {
                self.values[vertex as usize] = INFINITE;
            }
        }
        self.undecided.truncate(kept);
        self.round = mark;
        Ok(followed)
    }
}
