//! Which indexes have anything near each part of the tank.
//!
//! Most neighbour passes are for something rare: a shark, a flake, a jellyfish. Asking here first costs one
//! load for each creature, where a search that finds nothing costs many for each pass.

use glam::{UVec3, Vec3};

use crate::{VisibleState, World};

const CELLS_WANTED: f32 = 8192.0;

/// A coarse grid over the tank, with a bit in each cell for each sparse index.
#[derive(Default)]
pub(crate) struct ProximityMask {
    origin: Vec3,
    per_m: Vec3,
    counts: UVec3,
    /// The tank's width, if it wraps.
    period_m: Option<f32>,
    /// For each cell, a bit for each of the `marked` indexes that has an entry within reach of it.
    cells: Vec<u64>,
    /// A bit for each index that has been marked. Nothing is known of the others.
    marked: u64,
}

impl ProximityMask {
    pub fn clear(&mut self, world: &World) {
        let tank = &world.tank;
        self.period_m = world.period_m();
        let side_m = libm::cbrtf(tank.size().element_product() / CELLS_WANTED);
        self.counts = (tank.size() / side_m).as_uvec3().clamp(UVec3::ONE, UVec3::splat(128));
        (self.origin, self.per_m, self.marked) = (tank.min, self.counts.as_vec3() / tank.size(), 0);
        self.cells.clear();
    }

    #[inline(always)]
    fn cell(&self, position: Vec3) -> UVec3 {
        ((position - self.origin) * self.per_m).as_uvec3().min(self.counts - 1)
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
        let each = (2.0 * reach_m * self.per_m + 1.0).min(self.counts.as_vec3()).element_product();
        if index >= u64::BITS as usize
            || targets.len().saturating_sub(drawings) as f32 * each + CELLS_WANTED / 16.0
                > 2.0 * observers as f32
        {
            return;
        }
        self.marked |= 1 << index;
        self.cells.resize(self.counts.element_product() as usize, 0);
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
        let (low, high) = (self.cell(at - reach_m), self.cell(at + reach_m));
        for (x, y) in (low.x..=high.x).flat_map(|x| (low.y..=high.y).map(move |y| (x, y))) {
            let row = ((x * self.counts.y + y) * self.counts.z) as usize;
            self.cells[row + low.z as usize..=row + high.z as usize]
                .iter_mut()
                .for_each(|cell| *cell |= 1 << index);
        }
    }

    /// A bit for each index that has nothing within reach of any of the observers.
    #[inline(always)]
    pub fn empty_around(&self, observers: &[VisibleState]) -> u64 {
        if self.marked == 0 {
            return 0;
        }
        let near = observers.iter().map(|one| self.cell(one.position));
        self.marked
            & !near.fold(0, |bits, at| {
                bits | self.cells[((at.x * self.counts.y + at.y) * self.counts.z + at.z) as usize]
            })
    }
}
