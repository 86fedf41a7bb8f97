//! Which creatures of an overfull block are seen. Who is kept depends only on the block's count, the creature's id
//! and the dice.

use serde::{Deserialize, Serialize};

use crate::grid::{CELLS_PER_BLOCK, SAMPLE_SIZE};
use crate::ids::IdFilter;
use crate::index::COPY_CHUNK;
use crate::random::{Dice, Purpose};
use crate::vector_level::dispatch;
use crate::{CreatureId, VectorLevel, World};

/// A sample is kept for this many ticks, so that attention does not flicker.
const SAMPLE_TICKS: u64 = 8;

/// What chooses the sample in one tick.
#[derive(Clone, Copy)]
pub(crate) struct CrowdSample<'a> {
    pub dice: Dice,
    /// Those that are always seen: the ones that hunters have locked on to.
    exempt: &'a IdFilter,
}

impl<'a> CrowdSample<'a> {
    pub fn new(world: &World, exempt: &'a IdFilter) -> Self {
        Self { dice: Dice::new(world.seed, Purpose::CrowdSample, world.tick.0 / SAMPLE_TICKS), exempt }
    }

    /// `roll` is that of its dice for the id.
    #[inline(always)]
    pub fn keeps(&self, id: CreatureId, roll: u32, highest_kept: u32) -> bool {
        (roll <= highest_kept) | self.exempt.may_contain(id)
    }
}

/// The highest roll that is kept in a block of `count`. It never rises with the count.
#[inline]
pub(crate) fn highest_kept(count: u32, limit: u32) -> u32 {
    if count > limit { u32::MAX / count * SAMPLE_SIZE } else { u32::MAX }
}

/// Some creatures of one block that another slab has, and did not send because they are not in its sample.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct LeftOut {
    /// Which of the plan's indexes the block is in.
    pub index: u32,
    pub block: u32,
    pub count: u32,
}

impl LeftOut {
    /// Adds the other's count to its own, if they are of the same block.
    #[inline]
    pub fn absorb(&mut self, other: &Self) -> bool {
        let is_same = (self.index, self.block) == (other.index, other.block);
        self.count += if is_same { other.count } else { 0 };
        is_same
    }
}

/// The creatures that one index keeps.
#[derive(Default)]
pub(crate) struct Sampled {
    /// Their slots, in order.
    pub sources: Vec<u32>,
    /// For each block: how many it holds, and the highest roll that is kept.
    blocks: Vec<(u32, u32)>,
}

impl Sampled {
    /// `counts` is for each block, and `more` adds to some of them. `keys` has the number of each creature's cell.
    pub fn choose(
        &mut self,
        level: VectorLevel,
        (counts, more): (impl Iterator<Item = u32>, impl Iterator<Item = (usize, u32)>),
        limit: u32,
        (keys, ids): (&[u32], &[CreatureId]),
        sample: CrowdSample,
    ) {
        self.blocks.clear();
        self.blocks.extend(counts.map(|count| (count, 0)));
        more.for_each(|(block, count)| self.blocks[block].0 = self.blocks[block].0.saturating_add(count));
        self.blocks.iter_mut().for_each(|(count, highest)| *highest = highest_kept(*count, limit));
        self.sources.clear();
        let (blocks, mut rolls, mut kept) = (&self.blocks[..], [0; COPY_CHUNK], [0; COPY_CHUNK]);
        let runs = keys.chunks(COPY_CHUNK).zip(ids.chunks(COPY_CHUNK));
        for (first, (keys, ids)) in (0..).step_by(COPY_CHUNK).zip(runs) {
            dispatch!(level, _simd => for (roll, id) in rolls.iter_mut().zip(ids) {
                *roll = sample.dice.roll(id.0);
            });
            let mut count = 0;
            for (((source, &key), &id), &roll) in (first..).zip(keys).zip(ids).zip(&rolls) {
                kept[count % COPY_CHUNK] = source;
                count += usize::from(sample.keeps(id, roll, blocks[(key / CELLS_PER_BLOCK) as usize].1));
            }
            self.sources.extend_from_slice(&kept[..count]);
        }
    }

    /// Writes how many each of those that are kept stands for.
    pub fn weigh(&self, limit: u32, keys: &[u32], weights: &mut [f32]) {
        for source in self.sources.iter().map(|&source| source as usize) {
            let (count, _) = self.blocks[(keys[source] / CELLS_PER_BLOCK) as usize];
            weights[source] = if count > limit { count as f32 / SAMPLE_SIZE as f32 } else { 1.0 };
        }
    }
}
