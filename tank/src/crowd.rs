//! Which creatures of an overfull block are seen. Who is kept depends only on the block's count, the creature's id
//! and the dice.

use fearless_simd::prelude::*;
use models::Bounds;
use serde::{Deserialize, Serialize};

use crate::grid::{CELLS_PER_BLOCK, CellBox, Grid, SAMPLE_SIZE};
use crate::ids::IdFilter;
use crate::index::{COPY_CHUNK, Entries};
use crate::lanes::{Lanes, U32s};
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
    exempt: Option<&'a IdFilter>,
}

impl<'a> CrowdSample<'a> {
    pub fn new(world: &World, exempt: &'a IdFilter) -> Self {
        let dice = Dice::new(world.seed, Purpose::CrowdSample, world.tick.0 / SAMPLE_TICKS);
        Self { dice, exempt: Some(exempt).filter(|exempt| !exempt.is_empty()) }
    }

    /// `roll` is that of its dice for the id.
    #[inline(always)]
    pub fn keeps(&self, id: CreatureId, roll: u32, highest_kept: u32) -> bool {
        (roll <= highest_kept) | self.exempt.is_some_and(|exempt| exempt.may_contain(id))
    }

    /// Rolls for each id. Those that are always seen roll 0, which every sample keeps.
    #[inline(always)]
    pub fn roll_each(&self, ids: &[u32], rolls: &mut [u32]) {
        let dice = self.dice;
        rolls.iter_mut().zip(ids).for_each(|(roll, &id)| *roll = dice.roll(id));
        if let Some(exempt) = self.exempt {
            for (roll, _) in rolls.iter_mut().zip(ids).filter(|(_, id)| exempt.may_contain(CreatureId(**id)))
            {
                *roll = 0;
            }
        }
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

/// How full each block of one index is.
#[derive(Default)]
pub(crate) struct Crowds {
    counts: Vec<u32>,
    /// For each block, the highest roll that is kept.
    highest: Vec<u32>,
}

/// What [`Crowds::survey`] found.
pub(crate) struct Thinning {
    /// Whether any block is overfull.
    pub has_crowds: bool,
    pub leaves_any_out: bool,
}

impl Crowds {
    /// Works out what to keep of each block. `counts` is for each cell, and `unsent` adds to them. If there are
    /// `views`, next to nothing is kept of the blocks that are in none.
    pub fn survey(
        &mut self,
        level: VectorLevel,
        (grid, cells): (&Grid, &CellBox),
        counts: &[u32],
        unsent: impl Iterator<Item = LeftOut>,
        views: Option<impl Iterator<Item = Bounds>>,
    ) -> Thinning {
        const PER_BLOCK: usize = CELLS_PER_BLOCK as usize;
        self.counts.resize(counts.len() / PER_BLOCK, 0);
        let mut most = dispatch!(level, _simd => {
            let mut most = 0;
            for (count, cells) in self.counts.iter_mut().zip(counts.as_chunks::<PER_BLOCK>().0) {
                *count = cells.iter().sum();
                most = most.max(*count);
            }
            most
        });
        for (cell, more) in unsent.map(|some| (grid.first_cell_of(some.block), some.count)) {
            if cells.contains(cell) {
                let count = &mut self.counts[cells.number(cell) as usize / PER_BLOCK];
                *count = count.saturating_add(more);
                most = most.max(*count);
            }
        }
        let limit = grid.crowding_limit;
        let thinning = Thinning { has_crowds: most > limit, leaves_any_out: most > limit || views.is_some() };
        if thinning.leaves_any_out {
            self.highest.clear();
            self.highest.resize(self.counts.len(), if views.is_some() { 0 } else { u32::MAX });
            for view in views.into_iter().flatten() {
                cells.rows(grid.at(view.min), grid.at(view.max), |row| {
                    self.highest[row.start / PER_BLOCK..row.end.div_ceil(PER_BLOCK)].fill(u32::MAX)
                });
            }
            for (highest, &count) in
                self.highest.iter_mut().zip(&self.counts).filter(|(_, count)| **count > limit)
            {
                *highest &= highest_kept(count, limit);
            }
        }
        thinning
    }

    /// Drops the entries that are not in their block's sample. `rolls` is for each slot.
    #[inline(always)]
    pub fn thin<S: Simd>(&self, simd: S, entries: &mut Entries, rolls: &[u32]) {
        let (lanes, count, highest) = (U32s::<S>::LEN, std::mem::take(&mut entries.count), &self.highest[..]);
        let mut kept = [0; COPY_CHUNK];
        for first in (0..count).step_by(COPY_CHUNK) {
            let end = count.min(first + COPY_CHUNK);
            for ((kept, &slot), &cell) in
                kept.iter_mut().zip(&entries.slots[first..end]).zip(&entries.cells[first..end])
            {
                *kept = u32::from(rolls[slot as usize] <= highest[(cell / CELLS_PER_BLOCK) as usize]);
            }
            for at in (first..end).step_by(lanes) {
                let load = |list: &[u32], at: usize| U32s::<S>::from_slice(simd, &list[at..at + lanes]);
                let mask = load(&kept, at - first).simd_ne(0) & Lanes::first(lanes.min(end - at)).mask(simd);
                entries.push::<S>(load(&entries.slots, at), load(&entries.cells, at), mask);
            }
        }
    }

    /// Writes how many each of the entries stands for.
    pub fn weigh(&self, limit: u32, entries: &Entries, weights: &mut [f32]) {
        for (slot, cell) in entries.iter() {
            let count = self.counts[cell / CELLS_PER_BLOCK as usize];
            weights[slot] = if count > limit { count as f32 / SAMPLE_SIZE as f32 } else { 1.0 };
        }
    }
}
