//! Which indexes have anything near each part of the tank.
//!
//! Most neighbour passes are for something rare: a shark, a flake, a jellyfish. Asking here first costs one
//! load for each creature, where a search that finds nothing costs many for each pass.

use glam::{UVec3, Vec3};

use crate::grid::Grid;
use crate::{VisibleState, World};

/// A coarse grid over the tank, with a bit in each cell for each sparse index.
#[derive(Default)]
pub(crate) struct ProximityMask {
    grid: Grid,
    /// The tank's width, if it wraps.
    period_m: Option<f32>,
    /// For each cell, a bit for each of the `marked` indexes that has an entry within reach of it.
    bits: Vec<u64>,
    /// A bit for each index that has been marked. Nothing is known of the others.
    marked: u64,
}

impl ProximityMask {
    /// The more deciders there are, the finer a grid is worth marking.
    pub fn clear(&mut self, world: &World, deciders: usize) {
        let tank = &world.tank;
        self.period_m = world.period_m();
        let side_m =
            libm::cbrtf(tank.size().element_product() / (deciders / 2).clamp(1 << 11, 1 << 16) as f32);
        self.grid = Grid::of_blocks(tank, side_m);
        self.marked = 0;
        self.bits.clear();
    }

    /// Marks the cells within reach of each target, if that is cheaper than so many observers' searches. The
    /// targets that are drawings, of which there are `drawings` at most, are left out.
    pub fn mark(
        &mut self,
        index: usize,
        (targets, drawings): (&[VisibleState], usize),
        reach_m: f32,
        observers: usize,
    ) {
        let counts = self.grid.blocks();
        let each =
            (Vec3::splat(2.0 * reach_m / self.grid.block_m) + 1.0).min(counts.as_vec3()).element_product();
        if index >= u64::BITS as usize
            || targets.len().saturating_sub(drawings) as f32 * each + counts.element_product() as f32 / 64.0
                > 4.0 * observers as f32
        {
            return;
        }
        self.marked |= 1 << index;
        self.bits.resize(counts.element_product() as usize, 0);
        for target in targets.iter().filter(|target| !target.id.is_drawing()) {
            let at = target.position;
            self.mark_around(index, at, reach_m);
            // The tank's middle is at x = 0, and nothing is seen more than half way round.
            if let Some(period_m) = self.period_m.filter(|period_m| at.x.abs() + reach_m > period_m / 2.0) {
                self.mark_around(index, at.with_x(at.x - period_m.copysign(at.x)), reach_m);
            }
        }
    }

    #[inline]
    fn mark_around(&mut self, index: usize, at: Vec3, reach_m: f32) {
        let (low, high) = (self.grid.block_at(at - reach_m), self.grid.block_at(at + reach_m));
        for (x, y) in (low.x..=high.x).flat_map(|x| (low.y..=high.y).map(move |y| (x, y))) {
            let row = self.grid.block_number(UVec3::new(x, y, 0)) as usize;
            self.bits[row + low.z as usize..=row + high.z as usize]
                .iter_mut()
                .for_each(|cell| *cell |= 1 << index);
        }
    }

    /// Whether the mask says where an index's entries are.
    pub fn knows(&self, index: usize) -> bool {
        self.marked.unbounded_shr(index as u32) & 1 != 0
    }

    /// Writes the low and the high half of the bits of each point's cell, and returns all their bits together.
    #[inline(always)]
    pub fn look_up(&self, [xs, ys, zs]: [&[f32]; 3], [lows, highs]: [&mut [u32]; 2]) -> u64 {
        if self.marked == 0 {
            return 0;
        }
        for (((number, &x), &y), &z) in lows.iter_mut().zip(xs).zip(ys).zip(zs) {
            *number = self.grid.block_number(self.grid.block_at(Vec3::new(x, y, z)));
        }
        let mut any = 0;
        for (low, high) in lows[..xs.len()].iter_mut().zip(highs) {
            let bits = self.bits[*low as usize];
            (*low, *high, any) = (bits as u32, (bits >> 32) as u32, any | bits);
        }
        any
    }
}
