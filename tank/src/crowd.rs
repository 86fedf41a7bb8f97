//! Which creatures of an overfull block are seen. Who is kept depends only on the block's count, the creature's id
//! and the dice.

use crate::grid::{CELLS_PER_BLOCK, SAMPLE_SIZE};
use crate::ids::IdFilter;
use crate::index::COPY_CHUNK;
use crate::random::Dice;
use crate::vector_level::dispatch;
use crate::{CreatureId, VectorLevel};

/// What chooses the sample in one tick.
#[derive(Clone, Copy)]
pub(crate) struct CrowdSample<'a> {
    pub dice: Dice,
    /// Those that are always seen: the ones that hunters have locked on to.
    pub exempt: &'a IdFilter,
}

/// The creatures that one index keeps.
#[derive(Default)]
pub(crate) struct Sampled {
    /// Their slots, in order.
    pub sources: Vec<u32>,
    /// For each block: the highest roll that is kept, and how many each of those stands for.
    blocks: Vec<(u32, f32)>,
}

impl Sampled {
    /// `counts` is for each block. `keys` has the number of each creature's cell.
    pub fn choose(
        &mut self,
        level: VectorLevel,
        (counts, limit): (impl Iterator<Item = u32>, u32),
        (keys, ids): (&[u32], &[CreatureId]),
        sample: CrowdSample,
    ) {
        self.blocks.clear();
        self.blocks.extend(counts.map(|count| {
            if count > limit {
                (u32::MAX / count * SAMPLE_SIZE, count as f32 / SAMPLE_SIZE as f32)
            } else {
                (u32::MAX, 1.0)
            }
        }));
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
                let highest_kept = blocks[(key / CELLS_PER_BLOCK) as usize].0;
                count += usize::from((roll <= highest_kept) | sample.exempt.may_contain(id));
            }
            self.sources.extend_from_slice(&kept[..count]);
        }
    }

    /// Writes how many each of those that are kept stands for.
    pub fn weigh(&self, keys: &[u32], weights: &mut [f32]) {
        for source in self.sources.iter().map(|&source| source as usize) {
            weights[source] = self.blocks[(keys[source] / CELLS_PER_BLOCK) as usize].1;
        }
    }
}
