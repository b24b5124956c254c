//! Finds the least period and preperiod of a table, and proves that they hold for ever.
//!
//! The time is linear in the table. No memory is needed, except for the differences of a
//! hexadecimal game's values.

use memchr::memmem;

use crate::budget::{Budget, Metered};
use crate::error::Result;
use crate::law::Proof;
use crate::number::Natural;

use super::options::work_per_operation;
use super::rules::Rules;
use super::values::{Cell, Values, with_cells};

/// g(n + `length`) = g(n) + `saltus` for every n from `start` on. The saltus is 0 or a power of two.
#[derive(Clone, Debug)]
pub(super) struct Period {
    pub(super) start: u64,
    pub(super) length: u64,
    pub(super) saltus: u64,
    /// The last heap that the proof looked at.
    pub(super) checked_to: u64,
    /// The most that a move takes, of the moves that the table holds.
    pub(super) largest_take: u64,
    /// The larger takes that never lead to a heap's own value, and so change nothing.
    pub(super) idle_takes: Vec<Natural>,
    /// The least take that is neither: from this heap on the period may fail.
    pub(super) end: Option<Natural>,
    pub(super) theorem: Theorem,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Theorem {
    Subtraction,
    GuySmith,
    Austin,
}

impl Theorem {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Subtraction => "the periodicity theorem for subtraction games",
            Self::GuySmith => "the Guy-Smith periodicity theorem",
            Self::Austin => "Austin's theorem on hexadecimal games",
        }
    }
}

impl Period {
    fn new(
        (start, length): (u64, u64),
        saltus: u64,
        heaps: usize,
        largest_take: u64,
        theorem: Theorem,
    ) -> Self {
        let checked_to = heaps as u64 - 1;
        Self { start, length, saltus, checked_to, largest_take, idle_takes: Vec::new(), end: None, theorem }
    }

    pub(super) fn holds_at(&self, heap: &Natural) -> bool {
        self.end.as_ref().is_none_or(|end| heap < end)
    }

    /// The period as a law of the whole game, if it is one.
    pub(super) fn proof(&self) -> Option<Proof> {
        let &Self { start, length, saltus, checked_to, theorem, .. } = self;
        let theorem = theorem.name();
        let proof = Proof::Period { preperiod: start, period: length, saltus, checked_to, theorem };
        self.end.is_none().then_some(proof)
    }
}

/// The period that these values prove, if any.
pub(super) fn prove(rules: &Rules, values: &Values, budget: &Budget) -> Result<Option<Period>> {
    if rules.unequal || values.len() < 2 {
        return Ok(None);
    }
    budget.spend(values.len() as u64)?;
    with_cells!(values, |cells| {
        if rules.is_subtraction() {
            return by_window(rules, cells, budget);
        }
        let Ok(largest_take) = u64::try_from(rules.largest_take()) else { return Ok(None) };
        match by_guy_smith(rules, cells, largest_take) {
            None if rules.most_heaps() == 3 => by_austin(rules, cells, largest_take, budget),
            period => Ok(period),
        }
    })
}

/// In a subtraction game the last t values fix the next, so once they repeat, everything does.
///
/// A take past the table keeps the period if it never joins two heaps of equal value, since such a move
/// changes no mex. The period holds up to the least take that fails this test.
fn by_window<C: Cell>(rules: &Rules, cells: &[C], budget: &Budget) -> Result<Option<Period>> {
    let takes = &rules.leaving_one;
    let largest_take = takes.below(cells.len() as u64).last().map_or(0, |range| *range.end());
    let Some(found) = repetition(cells, largest_take.max(1) as usize) else { return Ok(None) };
    let mut period = Period::new(found, 0, cells.len(), largest_take, Theorem::Subtraction);
    let (start, length) = found;
    let (early, cycle) =
        (&cells[..(start + length) as usize], &cells[start as usize..(start + length) as usize]);
    period.end = takes.least_from(&cells.len().into());
    while let Some(take) = period.end.clone() {
        let later = cycle.iter().cycle().skip(((&take - start) % length) as usize);
        let differing = early.iter().zip(later).take_while(|(a, b)| a != b).count();
        budget.spend(differing as u64 + 5 * work_per_operation(&take))?;
        if differing < early.len() {
            break;
        }
        period.end = takes.least_from(&(&take + 1u8));
        period.idle_takes.push(take);
    }
    Ok(Some(period))
}

/// Once a move from n + p must leave a heap of i + p or more, shrinking that heap by p gives a move
/// from n of the same value. With h heaps that is so from n = hi + (h - 1)p + t on.
fn by_guy_smith<C: Cell>(rules: &Rules, cells: &[C], largest_take: u64) -> Option<Period> {
    let (start, length) = repetition(cells, cells.len() / 2)?;
    let needed = rules.most_heaps().max(2) * (start.max(1) + length) + largest_take;
    let period = Period::new((start, length), 0, cells.len(), largest_take, Theorem::GuySmith);
    (needed <= cells.len() as u64).then_some(period)
}

/// Austin's theorem, tried on the period, on twice the period, and so on.
fn by_austin<C: Cell>(
    rules: &Rules,
    cells: &[C],
    largest_take: u64,
    budget: &Budget,
) -> Result<Option<Period>> {
    let mut steps = Metered::<u32>::zeroed(cells.len() - 1, "the search for a period", budget)?;
    for (step, pair) in steps.iter_mut().zip(cells.windows(2)) {
        *step = pair[1].into().wrapping_sub(pair[0].into());
    }
    let Some((start, length)) = repetition(&steps, steps.len() / 2) else { return Ok(None) };
    let value = |heap: u64| u64::from(cells[heap as usize].into());
    let saltus = value(start + length).saturating_sub(value(start));
    if !saltus.is_power_of_two() {
        return Ok(None);
    }
    let irregular = start.saturating_sub(1);
    let all_below = |last: u64, bound: u64| (0..=last).all(|heap| value(heap) < bound);
    let proved = (0..)
        .map(|doublings| (length << doublings, saltus << doublings))
        .take_while(|(length, _)| irregular + 8 * length + largest_take <= cells.len() as u64)
        .any(|(length, saltus)| {
            length >= largest_take + 2
                && all_below(irregular, saltus)
                && all_below(irregular + length, 2 * saltus)
                && twin_heaps_reach_all_below(rules, cells, 2 * saltus as usize)
        });
    Ok(proved.then(|| Period::new((start, length), saltus, cells.len(), largest_take, Theorem::Austin)))
}

/// Whether every large heap can reach each value below `bound` by leaving two equal heaps and a third.
fn twin_heaps_reach_all_below<C: Cell>(rules: &Rules, cells: &[C], bound: usize) -> bool {
    if bound > cells.len() {
        return false;
    }
    let mut parities = vec![0u8; bound];
    for (heap, cell) in cells.iter().enumerate().skip(1) {
        if let Some(seen) = parities.get_mut(cell.index()) {
            *seen |= 1 << (heap % 2);
        }
    }
    let either_will_do = rules.leaving_three.windows(2).any(|takes| takes[0] % 2 != takes[1] % 2);
    parities.iter().all(|&seen| seen == 0b11 || (either_will_do && seen != 0))
}

/// The least shift at which the last `window` cells occur earlier, after the first cell from which
/// everything repeats at that shift.
///
/// A short tail is sought first, and a longer one only after a false match. The tail at least doubles
/// each time, and no stretch is searched twice.
fn repetition<C: Cell>(cells: &[C], window: usize) -> Option<(u64, u64)> {
    const FIRST_TAIL: usize = 1024;
    if !may_repeat(cells, window) {
        return None;
    }
    let (len, size) = (cells.len(), size_of::<C>());
    let bytes: &[u8] = bytemuck::cast_slice(cells);
    let (mut tail, mut least_shift) = (FIRST_TAIL.min(window), 1);
    while tail > 0 && window + least_shift <= len {
        let earlier = &bytes[(window - tail) * size..(len - least_shift) * size];
        let found = memmem::rfind(earlier, &bytes[(len - tail) * size..])?;
        // A match that starts inside a cell is no match, and fails the comparison below.
        let shift = len - window - found / size;
        let matched = cells.iter().rev().zip(cells[..len - shift].iter().rev()).take_while(|(a, b)| a == b);
        let matched = matched.count();
        if matched >= window {
            return Some(((len - shift - matched) as u64, shift as u64));
        }
        (tail, least_shift) = ((2 * tail.max(matched)).min(window), shift + 1);
    }
    None
}

/// A quick test that most tables without a repetition fail: the largest value of the window must recur,
/// and so must its surroundings. It gives up, and says yes, before it can become slow.
fn may_repeat<C: Cell>(cells: &[C], window: usize) -> bool {
    const CHUNK: usize = 64;
    let Some(start) = cells.len().checked_sub(window).filter(|_| window > 0) else { return false };
    let top = cells[start..].iter().copied().fold(cells[start], C::max);
    // Without an early exit, the test of a chunk becomes vector code.
    let places = |first: usize, end: usize| {
        let chunks = cells[first..end].chunks(CHUNK).zip((first..).step_by(CHUNK));
        chunks
            .filter(move |(chunk, _)| chunk.iter().fold(false, |any, &cell| any | (cell == top)))
            .flat_map(|(chunk, first)| first..first + chunk.len())
            .filter(move |&place| cells[place] == top)
    };
    let anchor = places(start, cells.len()).next().unwrap_or(start);
    let mut compared = 0;
    places(anchor - start, anchor).any(|place| {
        let agree = |&heap: &usize| cells[heap] == cells[heap - (anchor - place)];
        let agreeing = (anchor..cells.len()).chain(start..anchor).take_while(agree).count();
        compared += agreeing;
        agreeing == window || compared > window
    })
}
