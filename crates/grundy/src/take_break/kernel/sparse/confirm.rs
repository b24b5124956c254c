//! Confirms predictions: a heap has its predicted value only if every smaller rare value is an option.
//!
//! For each such value, witnesses strike heaps off a row by the thousand. The few that are left have
//! their splits searched one by one, and a split that was hard to find becomes a witness.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*, u16x32};

use crate::budget::{Budget, Reservation};
use crate::error::Result;

use super::super::super::rules::Rules;
use super::planes::{self, Planes, ROW, RowBits, busy_bytes};
use super::space::{Mask, Space};
use super::witnesses::{Batch, Candidates, MOST_BATCHES, Witnesses};

const LONGEST_WITNESS: usize = (1 << 16) - ROW;
/// After this many batches, it is quicker to search the last `FEW` heaps of a row one by one.
const PATIENCE: usize = 16;
const FEW: u32 = 5;
/// A split whose smaller part is this large was hard to find.
const LONG_SEARCH: usize = 512;
/// Splits that are compared at once.
const STRETCH: usize = 64;

const WORK_PER_BATCH: u64 = 35;

pub(super) struct Confirmer {
    mask: Mask,
    planes: Planes,
    /// Their reach is a third of the table at most, so the parts of their splits are unequal and not empty.
    candidates: Candidates,
    /// For each value, the most promising first. A list is made when it is first needed.
    witnesses: Vec<Option<Box<Witnesses>>>,
    _memory: Reservation,
}

/// What a stretch of heaps turned out to be.
#[derive(Default)]
pub(super) struct Verdict {
    /// The first heap whose prediction is wrong, and its true value, which is rare.
    pub(super) rare: Option<(usize, usize)>,
    pub(super) work: u64,
}

impl Confirmer {
    /// `sample` shows which values are frequent.
    pub(super) fn new(cells: &[u16], space: &Space, sample: &[u16], budget: &Budget) -> Result<Self> {
        let (bound, reach) = (space.bound, (cells.len() / 3).min(LONGEST_WITNESS));
        budget.spend(10 * (reach + sample.len()) as u64)?;
        let _memory =
            budget.reserve((bound * MOST_BATCHES * size_of::<Batch>()) as u64 / 2, "the witnesses")?;
        let mut planes = Planes::new(bound, reach, budget)?;
        for row in (cells.len() - reach).saturating_sub(ROW) / ROW..cells.len() / ROW {
            planes.write(cells, row * ROW);
        }
        let candidates = Candidates::new(cells, sample, bound, reach);
        Ok(Self { mask: space.mask, planes, candidates, witnesses: vec![None; bound], _memory })
    }

    /// Confirms the heaps from `first` to the end of the table.
    pub(super) fn confirm(&mut self, level: Level, rules: &Rules, cells: &[u16], first: usize) -> Verdict {
        let (mut verdict, mut heaps) = (Verdict::default(), first..first);
        while heaps.end < cells.len() && verdict.rare.is_none() {
            heaps = heaps.end..cells.len().min((heaps.end + 1).next_multiple_of(ROW));
            dispatch!(level, simd => self.confirm_row(simd, rules, cells, heaps.clone(), &mut verdict));
        }
        verdict
    }

    #[inline(always)]
    fn confirm_row<S: Simd>(
        &mut self,
        simd: S,
        rules: &Rules,
        cells: &[u16],
        heaps: Range<usize>,
        verdict: &mut Verdict,
    ) {
        const EVEN_HEAPS: u8 = 0b0101_0101;
        let first = heaps.start / ROW * ROW;
        let top = self.planes.write(cells, first);
        // The heaps whose prediction is larger than the value at hand.
        let mut above = planes::span(simd, &heaps, first);
        for value in 0..top {
            strike(&mut above, self.planes.row(simd, value, first));
            let rare_at = |parity| if self.mask.is_common(value, parity) { 0 } else { EVEN_HEAPS << parity };
            let rare_at = rare_at(0) | rare_at(1);
            if rare_at == 0 {
                continue;
            }
            let mut waiting = [above[0] & rare_at, above[1] & rare_at];
            let witnesses = self.witnesses[value].as_ref().map_or(&[][..], |witnesses| &witnesses.batches);
            let tried = serve(simd, &self.planes, first, witnesses, &mut waiting, &mut verdict.work);
            if busy_bytes(&waiting) != 0 {
                simd.vectorize(
                    #[inline(always)]
                    || self.settle(simd, rules, cells, (first, value, tried), waiting, verdict),
                );
            }
        }
        verdict.work += 2 * ROW as u64 + 20 * top as u64;
    }

    /// Deals with the heaps of the row at `first` that no witness has shown to reach `value`.
    #[inline(always)]
    fn settle<S: Simd>(
        &mut self,
        simd: S,
        rules: &Rules,
        cells: &[u16],
        (first, value, tried): (usize, usize, usize),
        mut waiting: RowBits<S>,
        verdict: &mut Verdict,
    ) {
        let mut witnesses = self.witnesses[value].take().unwrap_or_else(
            #[inline(always)]
            || {
                let listed = self.candidates.witnesses(rules, &self.planes, value);
                verdict.work += 3000 + 150 * listed.batches.len() as u64;
                serve(simd, &self.planes, first, &listed.batches, &mut waiting, &mut verdict.work);
                Box::new(listed)
            },
        );
        loop {
            let busy = busy_bytes(&waiting);
            let byte = busy.trailing_zeros() as usize;
            let Some(bits) = waiting.get_mut(byte / 64).map(|half| &mut half[byte % 64]) else { break };
            let heap = first + 8 * byte + bits.trailing_zeros() as usize;
            *bits &= *bits - 1;
            if verdict.rare.is_some_and(|(rare, _)| rare <= heap) {
                break;
            }
            let Some((rest, near)) = find_split(simd, rules, cells, heap, value, &mut verdict.work) else {
                if rules.unsplit_options(cells, heap).all(|option| option != value) {
                    verdict.rare = Some((heap, value));
                }
                continue;
            };
            if (near >= LONG_SEARCH || busy.count_ones() > FEW)
                && let Some(smaller) = (near..).find(|&a| usize::from(cells[a] ^ cells[rest - a]) == value)
                && heap - rest + smaller <= self.candidates.reach
            {
                let (other, distance) = (cells[rest - smaller].into(), heap - rest + smaller);
                serve(
                    simd,
                    &self.planes,
                    first,
                    &[Batch::of_one(&self.planes, other, distance)],
                    &mut waiting,
                    &mut verdict.work,
                );
                let urgent = busy.count_ones() > busy_bytes(&waiting).count_ones() + FEW;
                witnesses.add(&self.planes, (other, distance), tried / 2, urgent);
            }
        }
        self.witnesses[value] = Some(witnesses);
    }
}

#[inline(always)]
fn strike<S: Simd>(row: &mut RowBits<S>, struck: RowBits<S>) {
    *row = [row[0] & !struck[0], row[1] & !struck[1]];
}

/// Tries witnesses on the row at `first`, until few heaps or none are waiting.
#[inline(always)]
fn serve<S: Simd>(
    simd: S,
    planes: &Planes,
    first: usize,
    batches: &[Batch],
    waiting: &mut RowBits<S>,
    work: &mut u64,
) -> usize {
    for (index, batch) in batches.iter().enumerate() {
        if busy_bytes(waiting).count_ones() <= if index < PATIENCE { 0 } else { FEW } {
            return index;
        }
        *work += WORK_PER_BATCH;
        strike(waiting, planes.union(simd, batch.planes(), batch.residue, first));
    }
    batches.len()
}

/// Searches the splits of a heap for a value, the most lopsided first. Returns the total of the two
/// parts, and a size that the smaller part reaches or passes by less than a stretch.
#[inline(always)]
fn find_split<S: Simd>(
    simd: S,
    rules: &Rules,
    cells: &[u16],
    heap: usize,
    value: usize,
    work: &mut u64,
) -> Option<(usize, usize)> {
    *work += 30;
    for least in (1..heap / 2 + 1).step_by(STRETCH) {
        for (rest, half) in rules.halves(heap) {
            *work += 4;
            let found = if least + STRETCH <= half {
                let (smaller, larger) =
                    (&cells[least..][..STRETCH], &cells[rest + 1 - least - STRETCH..][..STRETCH]);
                let low = u16x32::from_slice(simd, &smaller[..32])
                    ^ u16x32::from_slice(simd, &larger[32..]).reverse();
                let high = u16x32::from_slice(simd, &smaller[32..])
                    ^ u16x32::from_slice(simd, &larger[..32]).reverse();
                (low.simd_eq(value as u16) | high.simd_eq(value as u16)).any_true()
            } else {
                (least..=half).any(|a| usize::from(cells[a] ^ cells[rest - a]) == value)
            };
            if found {
                return Some((rest, least));
            }
        }
    }
    None
}
