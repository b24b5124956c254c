//! Numbers for lists, such as whole positions or names, in the order first seen.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::budget::{Budget, Metered, Reservation};
use crate::error::{Error, ErrorKind, Result};

/// A set of lists stored end to end, with about 20 bytes a list on top.
pub(crate) struct Lists<T> {
    items: Metered<T>,
    ends: Metered<usize>,
    index: HashTable<u32>,
    index_memory: Option<Reservation>,
    purpose: &'static str,
}

impl<T: Copy + Eq + std::hash::Hash> Lists<T> {
    pub(crate) fn new(purpose: &'static str) -> Self {
        let (items, ends) = (Metered::new(purpose), Metered::new(purpose));
        Self { items, ends, index: HashTable::new(), index_memory: None, purpose }
    }

    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(crate) fn get(&self, id: u32) -> &[T] {
        slice(&self.items, &self.ends, id)
    }

    pub(crate) fn find(&self, list: &[T]) -> Option<u32> {
        self.index.find(FxBuildHasher.hash_one(list), |&id| self.get(id) == list).copied()
    }

    /// The number of a list, which is `len()` if it is new.
    pub(crate) fn intern(&mut self, list: &[T], budget: &Budget) -> Result<u32> {
        if let Some(id) = self.find(list) {
            return Ok(id);
        }
        let Self { items, ends, index, index_memory, purpose } = self;
        let id = u32::try_from(ends.len()).ok().filter(|&id| id < u32::MAX);
        let id =
            id.ok_or_else(|| Error::new(ErrorKind::Unsolved, format!("{purpose} has over 2^32 entries")))?;
        if index.len() == index.capacity() {
            // The old and the new table exist together: 5 bytes a slot, and 8 slots for 7 entries.
            *index_memory = None;
            let memory = index_memory.insert(budget.reserve(18 * index.len() as u64, purpose)?);
            let rehash = |&id: &u32| FxBuildHasher.hash_one(slice(items, ends, id));
            index.try_reserve(1, rehash).map_err(|_| memory.refused())?;
        }
        items.truncate(ends.last().copied().unwrap_or(0));
        items.extend_from_slice(list, budget)?;
        ends.push(items.len(), budget)?;
        index.insert_unique(FxBuildHasher.hash_one(list), id, |&id| {
            FxBuildHasher.hash_one(slice(items, ends, id))
        });
        Ok(id)
    }
}

fn slice<'a, T>(items: &'a [T], ends: &[usize], id: u32) -> &'a [T] {
    let id = id as usize;
    &items[id.checked_sub(1).map_or(0, |before| ends[before])..ends[id]]
}
