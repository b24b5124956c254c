//! A breadth-first search from one position, a block of positions at a time.
//!
//! Every move can be undone, so a level borders only on the one before it and the one after. A
//! block is therefore forgotten once it has been idle for two levels, and memory follows the width
//! of the search, not the number of positions that it has seen.

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use super::block::{Bits, Layout, WORDS};
use super::key::Key;
use crate::budget::{Budget, Reservation};
use crate::error::Result;
use crate::hanoi::peg::{MAX_PEGS, Peg};

/// The work to advance one block, besides that for each pair of pegs.
const BLOCK_WORK: u64 = 100;
const GATE_WORK: u64 = 25;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Block {
    /// The positions at the present depth.
    front: Bits,
    /// Those and some nearer ones, among them all of the level before.
    seen: Bits,
}

struct Slot<K> {
    /// `None` if the slot is free.
    key: Option<K>,
    /// The last depth at which the block had a front.
    active_at: u32,
}

/// Positions that a move of a larger disc brings to a word of a block.
struct Arrival {
    slot: u32,
    word: u32,
    bits: u64,
}

pub(super) struct Frontier<'a, K> {
    layout: &'a Layout,
    key_discs: usize,
    depth: u32,
    /// How many blocks have a front.
    width: usize,
    index: HashMap<K, u32, FxBuildHasher>,
    slots: Vec<Slot<K>>,
    blocks: Vec<Block>,
    free: Vec<u32>,
    arrivals: Vec<Arrival>,
    memory: Reservation,
}

impl<'a, K: Key> Frontier<'a, K> {
    pub(super) fn new(layout: &'a Layout, start: &[Peg], budget: &Budget) -> Result<Self> {
        let mut frontier = Self {
            layout,
            key_discs: start.len() - layout.discs(),
            depth: 0,
            width: 1,
            index: HashMap::default(),
            slots: Vec::new(),
            blocks: Vec::new(),
            free: Vec::new(),
            arrivals: Vec::new(),
            memory: budget.reserve(0, "the search")?,
        };
        let slot = frontier.slot(K::new(&start[layout.discs()..]))?;
        let (word, bit) = layout.place(start);
        let block = &mut frontier.blocks[slot as usize];
        block.front[word] = 1 << bit;
        block.seen = block.front;
        Ok(frontier)
    }

    pub(super) fn depth(&self) -> u32 {
        self.depth
    }

    /// What the next [`Self::advance`] costs.
    pub(super) fn work(&self) -> u64 {
        let gate_work = GATE_WORK + K::heap_bytes(self.key_discs);
        self.width as u64 * (BLOCK_WORK + self.layout.gates().len() as u64 * gate_work)
    }

    /// Goes one move deeper.
    pub(super) fn advance(&mut self) -> Result<()> {
        let next = self.depth + 1;
        for slot in 0..self.slots.len() {
            let Slot { key: Some(key), active_at } = &self.slots[slot] else { continue };
            if *active_at != self.depth {
                continue;
            }
            self.move_larger_discs(&key.clone(), slot)?;
            let Block { front, seen } = &mut self.blocks[slot];
            let neighbours = self.layout.neighbours(front);
            *front = std::array::from_fn(|word| neighbours[word] & !seen[word]);
            *seen = std::array::from_fn(|word| neighbours[word] | seen[word]);
            if front.iter().fold(0, |any, word| any | word) != 0 {
                self.slots[slot].active_at = next;
            }
        }
        for Arrival { slot, word, bits } in self.arrivals.drain(..) {
            let (Block { front, seen }, word) = (&mut self.blocks[slot as usize], word as usize % WORDS);
            let fresh = bits & !seen[word];
            if fresh != 0 {
                front[word] |= fresh;
                seen[word] |= fresh;
                self.slots[slot as usize].active_at = next;
            }
        }
        self.forget_idle_blocks();
        self.depth = next;
        self.width = self.slots.iter().filter(|slot| slot.active_at == next).count();
        Ok(())
    }

    #[inline]
    fn move_larger_discs(&mut self, key: &K, slot: usize) -> Result<()> {
        let mut tops = [usize::MAX; MAX_PEGS];
        for disc in (0..self.key_discs).rev() {
            tops[key.peg(disc).index()] = disc;
        }
        for gate in self.layout.gates() {
            let [low, high] = gate.pegs;
            let (low_top, high_top) = (tops[low.index()], tops[high.index()]);
            let front = &self.blocks[slot].front;
            if gate.words.iter().fold(0, |any, &word| any | front[word]) & gate.mask == 0
                || low_top == high_top
            {
                continue;
            }
            let moved = if low_top < high_top { key.with(low_top, high) } else { key.with(high_top, low) };
            let target = self.slot(moved)?;
            make_room(&mut self.arrivals, WORDS, 0, &mut self.memory)?;
            let front = &self.blocks[slot].front;
            let arrival =
                |&word: &usize| Arrival { slot: target, word: word as u32, bits: front[word] & gate.mask };
            self.arrivals.extend(gate.words.iter().map(arrival));
        }
        Ok(())
    }

    fn forget_idle_blocks(&mut self) {
        for (number, slot) in (0..).zip(&mut self.slots) {
            if slot.active_at < self.depth
                && let Some(key) = slot.key.take()
            {
                self.index.remove(&key);
                self.free.push(number);
            }
        }
    }

    /// The slot of a block, which is made if need be.
    #[inline]
    fn slot(&mut self, key: K) -> Result<u32> {
        match self.index.get(&key) {
            Some(&slot) => Ok(slot),
            None => self.add_block(key),
        }
    }

    fn add_block(&mut self, key: K) -> Result<u32> {
        const EMPTY: Block = Block { front: [0; WORDS], seen: [0; WORDS] };
        let slot = Slot { key: Some(key.clone()), active_at: self.depth };
        let number = if let Some(number) = self.free.pop() {
            (self.slots[number as usize], self.blocks[number as usize]) = (slot, EMPTY);
            number
        } else {
            // At its emptiest the index has four entries for each block.
            let bookkeeping = size_of::<Slot<K>>() + size_of::<u32>() + 4 * size_of::<(K, u32)>();
            let besides = bookkeeping as u64 + K::heap_bytes(self.key_discs);
            make_room(&mut self.blocks, 1, besides, &mut self.memory)?;
            let number = u32::try_from(self.slots.len()).map_err(|_| self.memory.refused())?;
            self.slots.push(slot);
            self.blocks.push(EMPTY);
            number
        };
        self.index.insert(key, number);
        Ok(number)
    }

    /// The blocks that are remembered, in an order that is the same on every machine.
    pub(super) fn keys(&self) -> impl Iterator<Item = &K> {
        self.slots.iter().filter_map(|slot| slot.key.as_ref())
    }

    /// The front of a block, and what it has seen, if it is remembered.
    pub(super) fn block(&self, key: &K) -> Option<(&Bits, &Bits)> {
        let block = &self.blocks[*self.index.get(key)? as usize];
        Some((&block.front, &block.seen))
    }
}

/// Makes room for `more` items, each of which brings `besides` bytes with it.
#[inline]
fn make_room<T>(items: &mut Vec<T>, more: usize, besides: u64, memory: &mut Reservation) -> Result<()> {
    let (len, capacity) = (items.len(), items.capacity());
    if len + more > capacity {
        let added = more + capacity / 4;
        memory.grow(added as u64 * (size_of::<T>() as u64 + besides))?;
        items.try_reserve_exact(capacity + added - len).map_err(|_| memory.refused())?;
    }
    Ok(())
}
