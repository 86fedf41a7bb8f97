//! Thins the overfull blocks of an index, and those that nobody looks into.

use fearless_simd::prelude::*;
use models::Bounds;

use super::entries::{COPY_CHUNK, Entries};
use crate::VectorLevel;
use crate::crowd::{LeftOut, highest_kept};
use crate::grid::{CELLS_PER_BLOCK, CellBox, Grid, SAMPLE_SIZE};
use crate::lanes::{Lanes, U32s};
use crate::vector_level::dispatch;

/// How full each block of one index is.
#[derive(Default)]
pub(super) struct Crowds {
    counts: Vec<u32>,
    /// For each block, the highest roll that is kept.
    highest: Vec<u32>,
}

/// What [`Crowds::survey`] found.
pub(super) struct Thinning {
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
