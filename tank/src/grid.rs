//! The grid in which one species is sorted for those that look for it at one range.
//!
//! It is made of cubic blocks a little wider than that range. A row of blocks runs along z, and
//! each block is cut across the row into thin cells, so that a search can stop close to its reach.
//! Its sizes come from the tank and the range alone, never from the nodes.

use std::ops::Range;

use glam::{UVec3, Vec3};
use models::Bounds;

/// Sight is exact while no block holds more than this many of the species looked for. A block has
/// under half the volume of a view, so an even crowd is exact up to about twice as many in range.
pub const CROWDING_LIMIT: u32 = 256;
/// About how many of an overfull block are seen.
pub(crate) const SAMPLE_SIZE: u32 = 128;
pub(crate) const CELLS_PER_BLOCK: u32 = 4;

const BLOCK_IN_RANGES: f32 = 1.25;
/// If a grid would have more blocks than this, or than [`MAX_BLOCKS_ALONG`] on one axis, its blocks are made
/// larger.
const MAX_BLOCKS: f32 = (1 << 21) as f32;
const MAX_BLOCKS_ALONG: f32 = 1000.0;

/// The sizes of one grid's cells and blocks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Grid {
    /// The lowest corner of the tank.
    pub origin: Vec3,
    /// Cells to a metre, along each axis.
    pub per_m: Vec3,
    /// The coordinates of the far corner's cell.
    last: Vec3,
    blocks: UVec3,
    /// The side of a block.
    pub block_m: f32,
    /// [`CROWDING_LIMIT`], raised if the blocks had to be made larger.
    pub crowding_limit: u32,
}

impl Grid {
    pub fn new(tank: &Bounds, range_m: f32) -> Self {
        Self::of_blocks(tank, BLOCK_IN_RANGES * range_m)
    }

    pub fn of_blocks(tank: &Bounds, wanted_m: f32) -> Self {
        let blocks = |block_m: f32| (tank.size() / block_m).ceil();
        let mut block_m = wanted_m;
        while blocks(block_m).element_product() > MAX_BLOCKS
            || blocks(block_m).max_element() > MAX_BLOCKS_ALONG
        {
            block_m *= 1.25;
        }
        let cut = UVec3::new(1, 1, CELLS_PER_BLOCK);
        let growth = block_m / wanted_m;
        Self {
            origin: tank.min,
            per_m: cut.as_vec3() / block_m,
            last: blocks(block_m) * cut.as_vec3() - 1.0,
            blocks: blocks(block_m).as_uvec3(),
            block_m,
            crowding_limit: (CROWDING_LIMIT as f32 * (growth * growth * growth).min(16.0)) as u32,
        }
    }

    /// The cell that holds `position`, or the nearest one. It is monotonic in each coordinate.
    #[inline(always)]
    pub fn at(&self, position: Vec3) -> UVec3 {
        // Adding 2^23 rounds to a whole number and leaves it in the low bits. Unlike a cast, this
        // becomes vector code.
        const ROUNDER: f32 = (1 << 23) as f32;
        let along = |metres: f32, per_m: f32, last: f32| {
            // `max` and `min` would cost more, for their care over NaN.
            let cells = metres * per_m - 0.5;
            let cells = if cells > 0.0 { cells } else { 0.0 };
            (if cells < last { cells } else { last } + ROUNDER).to_bits() - ROUNDER.to_bits()
        };
        let offset = position - self.origin;
        UVec3::new(
            along(offset.x, self.per_m.x, self.last.x),
            along(offset.y, self.per_m.y, self.last.y),
            along(offset.z, self.per_m.z, self.last.z),
        )
    }

    #[inline(always)]
    pub fn block_at(&self, position: Vec3) -> UVec3 {
        let cell = self.at(position);
        cell.with_z(cell.z / CELLS_PER_BLOCK)
    }

    #[inline(always)]
    pub fn block_number(&self, block: UVec3) -> u32 {
        let blocks = self.blocks();
        (block.x * blocks.y + block.y) * blocks.z + block.z
    }

    /// The first cell of the block that has this number.
    pub fn first_cell_of(&self, number: u32) -> UVec3 {
        let UVec3 { y, z, .. } = self.blocks();
        UVec3::new(number / z / y, number / z % y, number % z * CELLS_PER_BLOCK)
    }

    /// How many blocks there are along each axis.
    #[inline(always)]
    pub fn blocks(&self) -> UVec3 {
        self.blocks
    }
}

/// A box of a grid's whole blocks, whose cells are numbered row by row.
#[derive(Clone, Copy, Default)]
pub(crate) struct CellBox {
    low: UVec3,
    /// How many cells it has along each axis.
    pub span: UVec3,
}

impl CellBox {
    pub fn around(grid: &Grid, bounds: &Bounds) -> Self {
        let high = grid.at(bounds.max);
        let low = grid.at(bounds.min).min(high);
        let low = low.with_z(low.z / CELLS_PER_BLOCK * CELLS_PER_BLOCK);
        Self { low, span: high.with_z(high.z | (CELLS_PER_BLOCK - 1)) - low + 1 }
    }

    pub fn count(&self) -> usize {
        self.span.element_product() as usize
    }

    pub fn contains(&self, cell: UVec3) -> bool {
        cell.wrapping_sub(self.low).cmplt(self.span).all()
    }

    /// The number of a cell. It means nothing for one that is outside.
    #[inline(always)]
    pub fn number(&self, cell: UVec3) -> u32 {
        let UVec3 { x, y, z } = cell.wrapping_sub(self.low);
        x.wrapping_mul(self.span.y).wrapping_add(y).wrapping_mul(self.span.z).wrapping_add(z)
    }

    /// Visits, in order, the numbers of each row of its cells that are from `low` to `high`.
    #[inline(always)]
    pub fn rows(&self, low: UVec3, high: UVec3, mut visit: impl FnMut(Range<usize>)) {
        let from = low.saturating_sub(self.low);
        let to = (high + 1).saturating_sub(self.low).min(self.span);
        if from.z >= to.z {
            return;
        }
        for x in from.x..to.x {
            for y in from.y..to.y {
                let row = (x * self.span.y + y) * self.span.z;
                visit((row + from.z) as usize..(row + to.z) as usize);
            }
        }
    }
}

/// How far to search for what is within `range_m`: a little farther, to be safe from rounding.
#[inline(always)]
pub(crate) fn reach_m(range_m: f32, tank: &Bounds) -> f32 {
    range_m * 1.0001 + tank.size().element_sum() * 1e-6
}
