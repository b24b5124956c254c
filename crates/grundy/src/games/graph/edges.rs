//! Edges between numbered vertices, grouped by one end so that a vertex's neighbours are a slice.

use crate::budget::{Budget, Metered};
use crate::error::Result;

pub(super) const PURPOSE: &str = "the graph";

pub(super) struct Adjacency {
    starts: Metered<u32>,
    neighbours: Metered<u32>,
}

impl Adjacency {
    /// A counting sort of fewer than 2^32 edges by their first end, which keeps their order.
    fn new(
        vertices: usize,
        edges: impl DoubleEndedIterator<Item = (u32, u32)> + Clone,
        budget: &Budget,
    ) -> Result<Self> {
        let mut starts = Metered::<u32>::zeroed(vertices + 1, PURPOSE, budget)?;
        edges.clone().for_each(|(from, _)| starts[from as usize] += 1);
        let mut total = 0;
        for start in starts.iter_mut() {
            total += *start;
            *start = total;
        }
        let mut neighbours = Metered::zeroed(total as usize, PURPOSE, budget)?;
        for (from, to) in edges.rev() {
            starts[from as usize] -= 1;
            neighbours[starts[from as usize] as usize] = to;
        }
        Ok(Self { starts, neighbours })
    }

    pub(super) fn of(&self, vertex: u32) -> &[u32] {
        let vertex = vertex as usize;
        &self.neighbours[self.starts[vertex] as usize..self.starts[vertex + 1] as usize]
    }
}

/// A graph's edges in both directions. An edge may repeat.
pub(super) struct Edges {
    pub(super) vertices: u32,
    pub(super) count: usize,
    pub(super) followers: Adjacency,
    pub(super) leaders: Adjacency,
}

impl Edges {
    pub(super) fn new(vertices: usize, edges: &[(u32, u32)], budget: &Budget) -> Result<Self> {
        Ok(Self {
            vertices: vertices as u32,
            count: edges.len(),
            followers: Adjacency::new(vertices, edges.iter().copied(), budget)?,
            leaders: Adjacency::new(vertices, edges.iter().map(|&(from, to)| (to, from)), budget)?,
        })
    }
}
