//! What a batch has seen so far. A neighbour pass is made when a goal first needs it, for the lanes that do.

use std::ops::Range;

use fearless_simd::prelude::*;
use models::Trait;

use super::StepContext;
use super::batch::Batch;
use super::lanes::{Lanes, MAX_LANES, U32s, roll, splat};
use super::neighbour_pass::{self, Scratch};
use super::tally::{Observers, Tally};
use crate::VisibleState;
use crate::grid::reach_m;
use crate::plan::{Accumulator, CompiledMind, SightQuery};

/// Answers a batch's queries, making each pass at most once for each lane. Call [`Self::fit`] for each kind,
/// and [`Self::begin`] for each batch.
pub(super) struct BatchSight<S: Simd> {
    /// For each of the mind's accumulators.
    tallies: Vec<Tally<S>>,
    /// For each pass, the lanes for which it has been made.
    made: Vec<Lanes>,
    /// A bit for each index that is known to have nothing near the batch.
    empty: u64,
    /// The last lane of each group of creatures that are close together.
    group_ends: Lanes,
    observers: Observers<S>,
    scratch: Scratch<S>,
}

impl<S: Simd> BatchSight<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self {
            tallies: Vec::new(),
            made: Vec::new(),
            empty: 0,
            group_ends: Lanes::NONE,
            observers: Observers::nobody(simd),
            scratch: Scratch::new(simd),
        }
    }

    #[inline(always)]
    pub fn fit(&mut self, simd: S, mind: &CompiledMind) {
        self.tallies.resize(mind.accumulators.len(), Tally::empty(simd));
        self.made.resize(mind.passes.len(), Lanes::NONE);
    }

    #[inline(always)]
    pub fn begin(&mut self, simd: S, context: &StepContext, batch: &Batch<S>, group_ends: Lanes) {
        self.made.fill(Lanes::NONE);
        (self.group_ends, self.empty) = (group_ends, context.proximity.empty_around(batch.seen));
        let eye_m = batch.trait_value(context, Trait::Sight) * splat(simd, context.mind.eye_range_m);
        let room = batch.trait_value(context, Trait::FishDistance);
        let mut locks = [u32::MAX; MAX_LANES];
        locks
            .iter_mut()
            .zip(batch.vitals)
            .for_each(|(lock, vitals)| *lock = vitals.lock().map_or(u32::MAX, |id| id.0));
        self.observers = Observers {
            position: batch.position,
            heading: batch.heading,
            sight_range2: eye_m * eye_m,
            fish_distance2: room * room,
            lock: U32s::<S>::from_slice(simd, &locks[..U32s::<S>::LEN]),
            random_pick: roll::<S>(context.dice.random_pick, batch.id),
        };
    }

    /// The merged tallies of a query's accumulators. The result means nothing outside `lanes`.
    #[inline(always)]
    pub fn gather(
        &mut self,
        simd: S,
        context: &StepContext,
        batch: &Batch<S>,
        query: &SightQuery,
        lanes: Lanes,
    ) -> Tally<S> {
        let mut whole = Tally::empty(simd);
        for &t in &query.accumulators {
            let accumulator = &context.mind.accumulators[t];
            let nothing_near =
                self.empty.unbounded_shr(context.mind.passes[accumulator.pass].index as u32) & 1 != 0;
            // The mask leaves out drawings, which their own species does see.
            let nothing_near = nothing_near
                && !(accumulator.target == context.mind.kind && context.has_drawings(accumulator.target));
            if nothing_near || context.by_kind[accumulator.target.index()].seen.is_empty() {
                continue;
            }
            let lanes = match accumulator.feared {
                Some(feared) => {
                    lanes.filter(|lane| batch.vitals_of(lane).fears(accumulator.target.species()) == feared)
                }
                None => lanes,
            };
            let lanes =
                if context.mind.hunts(accumulator.target) { lanes.without(batch.drawn) } else { lanes };
            let wanting = lanes.without(self.made[accumulator.pass]);
            if !wanting.is_empty() {
                self.make(simd, context, accumulator.pass, wanting);
            }
            whole.merge(accumulator, &self.tallies[t], lanes.mask(simd));
        }
        whole
    }

    /// Everything that one lane sees in one pass, with its squared distance. It overwrites the tallies.
    pub fn survey(
        &mut self,
        simd: S,
        context: &StepContext,
        pass: usize,
        lane: usize,
    ) -> Vec<(VisibleState, f32)> {
        self.scratch.surveyed = Some((lane, Vec::new()));
        self.make(simd, context, pass, Lanes(1 << lane));
        let range2 = self.observers.sight_range2[lane].min(context.mind.passes[pass].range_m.powi(2));
        let mut seen = self.scratch.surveyed.take().unwrap_or_default().1;
        seen.retain(|(_, distance2)| *distance2 < range2);
        seen
    }

    pub fn band2(&self, accumulator: &Accumulator, lane: usize) -> Range<f32> {
        let (near2, far2) = self.observers.band2(accumulator);
        near2[lane]..far2[lane]
    }

    /// Makes one pass for some lanes. It is not inlined, so that its long body is compiled only once.
    #[inline(never)]
    fn make(&mut self, simd: S, context: &StepContext, slot: usize, lanes: Lanes) {
        simd.vectorize(
            #[inline(always)]
            || self.make_by_groups(simd, context, slot, lanes),
        );
    }

    #[inline(always)]
    fn make_by_groups(&mut self, simd: S, context: &StepContext, slot: usize, lanes: Lanes) {
        let pass = &context.mind.passes[slot];
        if self.made[slot].is_empty() {
            for &accumulator in pass.accumulators.iter().chain(pass.flocking.iter().flatten()) {
                self.tallies[accumulator] = Tally::empty(simd);
            }
        }
        self.made[slot] = self.made[slot] | lanes;
        // In a tank that wraps, those near an end look again from just past the other end. Each lane's sums
        // still run in one order, whoever shares its vector.
        let (world, x) = (context.world, self.observers.position.x);
        for shift_m in world.shifts_m() {
            let mut left = lanes;
            if shift_m != 0.0 {
                let (shifted, reach) = (x + shift_m, world.tank.grown(reach_m(pass.range_m, &world.tank)));
                left = left & Lanes::of::<S>(shifted.simd_gt(reach.min.x) & shifted.simd_lt(reach.max.x));
                self.observers.position.x = shifted;
            }
            for end in self.group_ends.iter() {
                let group = left & Lanes::first(end + 1);
                if !group.is_empty() {
                    let Self { observers, scratch, tallies, .. } = self;
                    neighbour_pass::run(simd, context, pass, observers, group, scratch, tallies);
                }
                left = left.without(group);
            }
        }
        self.observers.position.x = x;
    }
}
