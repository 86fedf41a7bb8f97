//! The creatures that are to go into an index, each with its cell.

use std::ops::Range;

use fearless_simd::prelude::*;
use glam::Vec3;

use crate::drawing::DRAWING_IDS;
use crate::grid::{CellBox, Grid};
use crate::lanes::{MAX_LANES, U32s, lane_numbers};
use crate::places::Places;

/// Creatures are taken this many at a time, so that their cells can be worked out in vectors.
pub(crate) const COPY_CHUNK: usize = 256;

/// Which of a kind an index has no need of.
pub(crate) struct Unwanted {
    /// Those in the blocks that lie wholly within this range of x.
    pub within: Range<f32>,
    pub drawings: bool,
}

/// Some creatures' slots, and the numbers of their cells.
#[derive(Default)]
pub(super) struct Entries {
    pub count: usize,
    pub slots: Vec<u32>,
    pub cells: Vec<u32>,
}

impl Entries {
    /// Lists those of `places` that are wanted, which must all be in `cells`.
    #[inline(always)]
    pub fn list<S: Simd>(
        &mut self,
        simd: S,
        (&grid, &cells): (&Grid, &CellBox),
        places: &Places,
        unwanted: &Unwanted,
    ) {
        const UNWANTED: u32 = u32::MAX;
        let (block, Range { start, end }) = (|x: f32| grid.at(Vec3::X * x).x, unwanted.within.clone());
        let first_unwanted = if start.is_finite() { block(start) + 1 } else { 0 };
        let wanted_again = if end.is_finite() { block(end) } else { u32::MAX };
        let highest_id = if unwanted.drawings { DRAWING_IDS } else { u32::MAX };
        let (lanes, mut numbers) = (U32s::<S>::LEN, [UNWANTED; COPY_CHUNK + MAX_LANES]);
        self.count = 0;
        grow(&mut self.slots, places.count + MAX_LANES);
        grow(&mut self.cells, places.count + MAX_LANES);
        for first in (0..places.count).step_by(COPY_CHUNK) {
            let (count, [xs, ys, zs]) = (COPY_CHUNK.min(places.count - first), &places.positions);
            let each = xs[first..].iter().zip(&ys[first..]).zip(&zs[first..]).zip(&places.ids[first..]);
            for (number, (((&x, &y), &z), &id)) in numbers[..count].iter_mut().zip(each) {
                let cell = grid.at(Vec3::new(x, y, z));
                let is_wanted = ((cell.x < first_unwanted) | (cell.x >= wanted_again)) & (id <= highest_id);
                *number = if is_wanted { cells.number(cell) } else { UNWANTED };
            }
            numbers[count..count + MAX_LANES].fill(UNWANTED);
            for at in (0..count).step_by(lanes) {
                let cells = U32s::<S>::from_slice(simd, &numbers[at..at + lanes]);
                self.push::<S>(lane_numbers(simd) + (first + at) as u32, cells, cells.simd_ne(UNWANTED));
            }
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, usize)> {
        self.slots[..self.count].iter().zip(&self.cells).map(|(&slot, &cell)| (slot as usize, cell as usize))
    }

    /// Adds the lanes of `mask`. There must be room for a whole vector.
    #[inline(always)]
    pub fn push<S: Simd>(&mut self, slots: U32s<S>, cells: U32s<S>, mask: S::mask32s) {
        let to = self.count..self.count + U32s::<S>::LEN;
        slots.compress(mask).store_slice(&mut self.slots[to.clone()]);
        cells.compress(mask).store_slice(&mut self.cells[to]);
        self.count += mask.to_bitmask().count_ones() as usize;
    }
}

/// Makes a list at least this long. What it holds is to be overwritten.
pub(super) fn grow<T: Copy + Default>(list: &mut Vec<T>, length: usize) {
    list.resize(list.len().max(length), T::default());
}
