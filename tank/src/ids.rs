//! Creatures' ids, and sets of them.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

/// A creature's number, unique in the tank. It keeps it through death and rebirth.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable, Serialize, Deserialize,
)]
#[repr(transparent)]
pub struct CreatureId(pub u32);

/// The ids of one species' creatures, as ranges in the order in which they were given out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct IdRanges(Vec<Range<u32>>);

impl IdRanges {
    pub fn count(&self) -> u32 {
        self.0.iter().map(|run| run.end - run.start).sum()
    }

    pub fn contains(&self, CreatureId(id): CreatureId) -> bool {
        self.0.iter().any(|run| run.contains(&id))
    }

    /// The ids in order, skipping the first `count`.
    pub fn iter_from(&self, count: u32) -> impl Iterator<Item = CreatureId> {
        self.0.iter().cloned().flatten().skip(count as usize).map(CreatureId)
    }

    /// Widens the first range to include an id.
    pub fn widen_to(&mut self, CreatureId(id): CreatureId) {
        match self.0.first_mut() {
            Some(run) => *run = run.start.min(id)..run.end.max(id.saturating_add(1)),
            None => self.0.push(id..id.saturating_add(1)),
        }
    }

    /// A set of exactly `count` ids. Shrinking drops the newest; growing adds the lowest that are in none of
    /// `all`.
    pub fn resized<'a>(&self, count: u32, all: impl Iterator<Item = &'a Self>) -> Self {
        let mut taken: Vec<Range<u32>> = all.flat_map(|ids| ids.0.iter().cloned()).collect();
        taken.sort_by_key(|run| run.start);
        taken.push(u32::MAX..u32::MAX);
        let gaps =
            taken.into_iter().scan(0, |end, run| Some(std::mem::replace(end, run.end.max(*end))..run.start));

        let (mut runs, mut left) = (Vec::<Range<u32>>::new(), count);
        for offer in self.0.iter().cloned().chain(gaps) {
            let run = offer.start..offer.start + left.min(offer.end.saturating_sub(offer.start));
            left -= run.end - run.start;
            match runs.last_mut() {
                _ if run.is_empty() => {}
                Some(last) if last.end == run.start => last.end = run.end,
                _ => runs.push(run),
            }
        }
        Self(runs)
    }
}

/// A Bloom filter of ids with one hash: it may claim a few that were never put in. Which those are depends
/// only on which were put in, so it is the same on every node.
pub(crate) struct IdFilter([u64; 1024]);

impl Default for IdFilter {
    fn default() -> Self {
        Self([0; _])
    }
}

impl IdFilter {
    pub fn of(ids: impl Iterator<Item = CreatureId>) -> Self {
        let mut filter = Self::default();
        ids.for_each(|CreatureId(id)| filter.0[id as usize / 64 % 1024] |= 1 << (id % 64));
        filter
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn may_contain(&self, CreatureId(id): CreatureId) -> bool {
        self.0[id as usize / 64 % 1024] >> (id % 64) & 1 != 0
    }
}
