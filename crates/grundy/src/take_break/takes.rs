//! A set of amounts that a move may take. It is kept as ranges, so a long range costs no more than one amount.

use std::ops::RangeInclusive;

use crate::number::Natural;

/// Inclusive ranges in rising order, no two of which touch.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Takes(Vec<(Natural, Natural)>);

impl Takes {
    pub(super) fn union(mut ranges: Vec<(Natural, Natural)>) -> Self {
        ranges.retain(|(least, most)| least <= most);
        ranges.sort_unstable();
        ranges.dedup_by(|(least, most), (_, kept_most)| {
            let touches = *least <= &*kept_most + 1u8;
            if touches && most > kept_most {
                std::mem::swap(most, kept_most);
            }
            touches
        });
        Self(ranges)
    }

    pub(super) fn ranges(&self) -> &[(Natural, Natural)] {
        &self.0
    }

    pub(super) fn contains(&self, take: &Natural) -> bool {
        let after = self.0.partition_point(|(least, _)| least <= take);
        self.0[..after].last().is_some_and(|(_, most)| take <= most)
    }

    pub(super) fn most(&self) -> Option<&Natural> {
        self.0.last().map(|(_, most)| most)
    }

    /// The least take that is `floor` or more.
    pub(super) fn least_from(&self, floor: &Natural) -> Option<Natural> {
        let (least, _) = self.0.get(self.0.partition_point(|(_, most)| most < floor))?;
        Some(least.max(floor).clone())
    }

    /// The takes below `bound`, as machine words.
    pub(super) fn below(&self, bound: u64) -> impl Iterator<Item = RangeInclusive<u64>> {
        let word = |take| u64::try_from(take).unwrap_or(u64::MAX);
        self.0.iter().map_while(move |(least, most)| {
            (word(least) < bound).then(|| word(least)..=word(most).min(bound - 1))
        })
    }
}
