//! The obstacles near a run of creatures, laid out so that a vector of them is tried at once.

use fearless_simd::prelude::*;
use models::Bounds;

use super::StepContext;
use crate::lanes::{Floats, Lanes, MAX_LANES, Vectors};

/// Reaches are grown by this factor, to be safe from rounding.
const SPARE: f32 = 1.01;

/// At least the obstacles that any creature of a run could notice, in the plan's order.
#[derive(Default)]
pub(super) struct NearObstacles {
    slots: Vec<u16>,
    /// The three least and the three greatest coordinates of each. The spare places are around nothing.
    corners: [Vec<f32>; 6],
}

impl NearObstacles {
    /// Lists those that matter to creatures within `bounds`.
    pub fn find(&mut self, context: &StepContext, bounds: &Bounds) {
        let (mind, reach) = (context.mind, bounds.grown(SPARE * context.mind.obstacle_range_m));
        self.slots.clear();
        self.corners.iter_mut().for_each(Vec::clear);
        for (slot, (obstacle, Bounds { min, max })) in (0..).zip(&context.plan.obstacles) {
            if min.x < reach.max.x
                && max.x > reach.min.x
                && (min.cmplt(reach.max) & max.cmpgt(reach.min)).all()
                && (obstacle.is_solid() || !obstacle.tags.intersects(mind.shelters_in))
            {
                self.slots.push(slot);
                let values = min.to_array().into_iter().chain(max.to_array());
                self.corners.iter_mut().zip(values).for_each(|(list, value)| list.push(value));
            }
        }
        let padded = self.slots.len().next_multiple_of(MAX_LANES);
        self.corners.iter_mut().for_each(|list| list.resize(padded, f32::INFINITY));
    }

    /// The plan's slots of at least those that are within `range_m` of the points in `lanes`.
    #[inline(always)]
    pub fn around<S: Simd>(&self, at: Vectors<S>, lanes: Lanes, range_m: f32) -> impl Iterator<Item = usize> {
        let (simd, width) = (at.x.token(), Floats::<S>::LEN);
        let reach =
            if self.slots.is_empty() { None } else { Some(at.bounds(lanes).grown(SPARE * range_m + 1e-4)) };
        let (mut next, mut near) = (0, Lanes::NONE);
        std::iter::from_fn(
            #[inline(always)]
            move || {
                while near.is_empty() {
                    let Bounds { min, max } = reach.filter(|_| next < self.slots.len())?;
                    near = Lanes::first(width);
                    for axis in 0..3 {
                        let low = Floats::<S>::from_slice(simd, &self.corners[axis][next..next + width]);
                        let high = Floats::<S>::from_slice(simd, &self.corners[3 + axis][next..next + width]);
                        near = near & Lanes::of::<S>(low.simd_lt(max[axis]) & high.simd_gt(min[axis]));
                    }
                    next += width;
                }
                let lane = near.0.trailing_zeros() as usize;
                near.0 &= near.0 - 1;
                Some(self.slots[next - width + lane].into())
            },
        )
    }
}
