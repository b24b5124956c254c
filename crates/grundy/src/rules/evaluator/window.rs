//! The set of values on a stretch of a line through the table, kept from one state to the next.
//!
//! A run of options is such a stretch, and the next state's run mostly overlaps it. Each cell is
//! added once, for a logarithm, and the least value that a run lacks is found in a logarithm.

use super::store::{Cell, UNKNOWN, WIN};

const FAN_OUT: usize = 16;

pub(super) struct Window {
    /// The places along the line whose cells have been added.
    held: std::ops::Range<usize>,
    /// The first place of the run that is being asked about.
    first: usize,
    values: Values,
}

enum Values {
    /// A bit for each value. It is small, and serves a run that never loses a place.
    Bits(Vec<u64>),
    /// At level 0, one more than the last place of each value; above, the least of each group below.
    Latest(Vec<Vec<u32>>),
}

impl Window {
    pub(super) fn new(only_grows: bool) -> Self {
        let values = if only_grows { Values::Bits(Vec::new()) } else { Values::Latest(vec![vec![0; 64]]) };
        Self { held: 0..0, first: 0, values }
    }

    pub(super) fn only_grows(&self) -> bool {
        matches!(self.values, Values::Bits(_))
    }

    pub(super) fn bytes(&self) -> usize {
        match &self.values {
            Values::Bits(words) => 8 * words.capacity(),
            Values::Latest(levels) => levels.iter().map(|level| 4 * level.capacity()).sum(),
        }
    }

    /// The most bytes that it takes while values stay below `ceiling`.
    pub(super) fn bytes_for(&self, ceiling: usize) -> usize {
        if self.only_grows() { 32 + ceiling / 4 } else { 512 + ceiling * 9 / 2 }
    }

    /// How many cells must be added to serve `run`, if adding is enough.
    pub(super) fn distance_to(&self, run: &std::ops::Range<usize>) -> Option<usize> {
        if self.held.is_empty() {
            return Some(run.len());
        }
        let serves = run.end >= self.held.end && (run.start <= self.held.start || !self.only_grows());
        serves.then(|| run.end - self.held.end + self.held.start.saturating_sub(run.start))
    }

    /// Whether `run` has lost places at its start and none at its end.
    pub(super) fn slides_to(&self, run: &std::ops::Range<usize>) -> bool {
        run.start > self.held.start && run.end >= self.held.end
    }

    /// Adds what `run` needs. False if it met a cell with no value yet.
    pub(super) fn move_to(&mut self, run: std::ops::Range<usize>, cell: impl Fn(usize) -> Cell) -> bool {
        if self.held.is_empty() {
            self.held = run.start..run.start;
        }
        self.first = run.start;
        while self.held.end < run.end && self.add(self.held.end, cell(self.held.end)) {
            self.held.end += 1;
        }
        while self.held.start > run.start && self.add(self.held.start - 1, cell(self.held.start - 1)) {
            self.held.start -= 1;
        }
        self.held.end == run.end && self.held.start <= run.start
    }

    fn add(&mut self, place: usize, cell: Cell) -> bool {
        if cell >= WIN {
            return cell < UNKNOWN;
        }
        let value = cell as usize;
        match &mut self.values {
            Values::Bits(words) => {
                if value / 64 >= words.len() {
                    words.resize(value / 64 + 1, 0);
                }
                words[value / 64] |= 1 << (value % 64);
            }
            Values::Latest(levels) => {
                if value >= levels[0].len() {
                    widen(levels, value);
                }
                let (mut index, mut latest) = (value, levels[0][value].max(place as u32 + 1));
                for level in levels {
                    if std::mem::replace(&mut level[index], latest) == latest {
                        break;
                    }
                    index /= FAN_OUT;
                    latest = least(&level[index * FAN_OUT..][..FAN_OUT]);
                }
            }
        }
        true
    }

    /// A value from `from` on, such that the run has every value between the two.
    pub(super) fn skip(&self, from: usize) -> usize {
        let Values::Latest(levels) = &self.values else { return from };
        let is_lacking = |&latest: &u32| latest as usize <= self.first;
        let (mut height, mut index) = (0, from);
        loop {
            let level = &levels[height];
            let end = if height + 1 == levels.len() { level.len() } else { (index / FAN_OUT + 1) * FAN_OUT };
            let Some(group) = level.get(index..end) else { return from.max(levels[0].len()) };
            match group.iter().position(is_lacking) {
                Some(offset) if height == 0 => return index + offset,
                Some(offset) => (height, index) = (height - 1, (index + offset) * FAN_OUT),
                None if end == level.len() => return from.max(levels[0].len()),
                None => (height, index) = (height + 1, end / FAN_OUT),
            }
        }
    }

    /// A bit for each of the 64 values from `64 * word` on, set if the run has it.
    pub(super) fn word(&self, word: usize) -> u64 {
        match &self.values {
            Values::Bits(words) => words.get(word).copied().unwrap_or(0),
            Values::Latest(levels) => levels[0].get(64 * word..64 * word + 64).map_or(0, |group| {
                let bits = group
                    .iter()
                    .enumerate()
                    .map(|(bit, &latest)| u64::from(latest > self.first as u32) << bit);
                bits.fold(0, |word, bit| word | bit)
            }),
        }
    }
}

fn least(group: &[u32]) -> u32 {
    group.iter().copied().fold(u32::MAX, u32::min)
}

/// Makes room for `value`, and rebuilds the upper levels.
fn widen(levels: &mut Vec<Vec<u32>>, value: usize) {
    levels.truncate(1);
    let added = (value + 1).next_power_of_two() - levels[0].len();
    levels[0].reserve_exact(added);
    levels[0].extend(std::iter::repeat_n(0, added));
    while let Some(top) = levels.last().filter(|top| top.len() > FAN_OUT) {
        let mut above: Vec<u32> = top.chunks(FAN_OUT).map(least).collect();
        above.resize(above.len().next_multiple_of(FAN_OUT), 0);
        levels.push(above);
    }
}
