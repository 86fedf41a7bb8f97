//! The first half of a tick: sort the creatures into indexes, and let those whose turn it is decide. Nothing moves.
//!
//! In a rack, the *interior*, whose creatures can see into no other slab, decides while the sight margins are on
//! their way. The *rim*, which is the rest, decides when they have come.

use std::ops::Range;

use exhibit_config::NodeId;
use glam::Vec3;
use models::Bounds;
use rayon::prelude::*;

use super::Slab;
use super::advance::KindScratch;
use crate::Ownership;
use crate::creature::{CreatureArrays, Kind};
use crate::crowd::CrowdSample;
use crate::grid::reach_m;
use crate::index::{SpatialIndex, Unwanted};
use crate::kernel::{self, MAX_RUN, Scene, StepContext};
use crate::plan::CompiledMind;
use crate::turns::DecisionRun;
use crate::vector_level::dispatch;

/// Letting the interior decide early means indexing the rim twice. That pays if at least this share of the
/// creatures are in the interior.
const LEAST_INTERIOR: f32 = 0.4;
/// An index has only what is near its observers if it is of more than this many times as many.
const FEW_OBSERVERS: usize = 32;
/// A run of deciders is not split among threads below this length.
const LEAST_RUN: usize = 128;

/// Which creatures are to decide. The range is that of x in which no other slab has a leaf.
#[derive(Clone)]
pub(super) enum Region {
    All,
    Interior(Range<f32>),
    Rim(Range<f32>),
}

impl Slab {
    /// Begins on the creatures that need no sight margin. It may be called between [`Self::share_margins`] and
    /// [`Self::step_with`], to use the wait, and changes no result.
    pub fn step_interior(&mut self, map: &Ownership, me: NodeId) {
        if self.work.remaining.is_some() {
            return;
        }
        let alone = map.exclusive_x_range(me, &self.world);
        // A sample of each kind shows how many are far enough from both ends.
        let inside = |(arrays, mind): (&CreatureArrays, &CompiledMind)| {
            let inner = alone.start + mind.sight_reach_m..alone.end - mind.sight_reach_m;
            arrays.seen.iter().step_by(64).filter(|one| inner.contains(&one.position.x)).count() * 64
        };
        let interior: usize = self.by_kind.iter().zip(&self.plan.minds).map(inside).sum();
        self.work.remaining = Some(Region::All);
        if interior as f32 > LEAST_INTERIOR * self.population() as f32 {
            self.look(&Region::Interior(alone.clone()));
            self.work.remaining = Some(Region::Rim(alone));
        }
    }

    pub(super) fn look(&mut self, region: &Region) {
        self.work.kinds.resize_with(self.by_kind.len(), KindScratch::default);
        self.work.indexes.resize_with(self.plan.indexes.len(), SpatialIndex::default);
        if !matches!(region, Region::Rim(_)) {
            self.decision_log.clear();
        }
        self.choose_deciders(region);
        self.sort(region);
        self.decide(region);
    }

    /// Copies the places of every kind that is in the water, and finds whose turn it is.
    fn choose_deciders(&mut self, region: &Region) {
        let Self { world, plan, by_kind, level, hunted, work, .. } = self;
        let sample = CrowdSample::new(world, hunted);
        (&mut work.kinds, &*by_kind, &plan.minds).into_par_iter().for_each(|(kind, arrays, mind)| {
            if arrays.seen.is_empty() || !mind.kind.phase().in_water() {
                (kind.places.count, kind.turns.count, kind.early) = (0, 0, 0..0);
            } else if let Region::Rim(_) = region {
                kind.places.copy(*level, &arrays.seen, arrays.len(), sample);
            } else {
                kind.places.copy(*level, &arrays.seen, 0, sample);
                kind.turns.choose(*level, world, mind, &kind.places.ids[..arrays.len()]);
                kind.early = 0..0;
            }
        });
    }

    /// Builds the indexes that the region's deciders will search.
    fn sort(&mut self, region: &Region) {
        let Self { world, plan, by_kind, level, work, margin, .. } = self;
        let (world, kinds) = (&*world, &work.kinds);
        let deciding = |kind: &Kind| match region {
            Region::Interior(alone)
                if alone.end - alone.start < 2.0 * plan.minds[kind.index()].sight_reach_m =>
            {
                0
            }
            _ => kinds[kind.index()].turns.count - kinds[kind.index()].early.len(),
        };
        let mut drawings = [0; models::MAX_SPECIES];
        world.drawings.iter().for_each(|drawing| drawings[drawing.entered_as.species.index()] += 1);
        work.proximity.clear(world, kinds.iter().map(|kind| kind.turns.count).sum());
        for (slot, (planned, index)) in plan.indexes.iter().zip(&mut work.indexes).enumerate() {
            let observers: usize = planned.observer_kinds.iter().map(deciding).sum();
            index.is_used = observers > 0;
            work.proximity.mark(
                slot,
                (&by_kind[planned.kind.index()].seen, drawings[planned.kind.species().index()]),
                reach_m(planned.farthest_m, &world.tank),
                observers,
            );
        }
        (&mut work.indexes, &plan.indexes).into_par_iter().enumerate().for_each(
            |(slot, (index, planned))| {
                let (own, places) =
                    (by_kind[planned.kind.index()].len(), &kinds[planned.kind.index()].places);
                let orders = planned.orders_deciders && !matches!(region, Region::Rim(_));
                // Solid bodies touch at every tick, whoever decides, and are tried when the margins have come.
                let touches = planned.is_for_contact && !matches!(region, Region::Interior(_));
                if places.count == 0 || !(index.is_used || orders || touches) {
                    return;
                }
                let observers = planned
                    .observer_kinds
                    .iter()
                    .map(|kind| &kinds[kind.index()])
                    .filter(|kind| kind.turns.count > 0);
                let has_few = FEW_OBSERVERS * observers.clone().map(|kind| kind.turns.count).sum::<usize>()
                    < places.count;
                let reach_m = reach_m(planned.farthest_m, &world.tank);
                let views = observers
                    .flat_map(|kind| kind.turns.chosen().map(|slot| kind.places.position(slot)))
                    .flat_map(|at| world.copies_of(Bounds { min: at, max: at }.grown(reach_m)));
                let unwanted = Unwanted {
                    within: match region {
                        Region::Rim(alone) if !touches => {
                            alone.start + planned.rim_m..alone.end - planned.rim_m
                        }
                        _ => 0.0..0.0,
                    },
                    drawings: planned.leaves_out_drawings(world),
                };
                let views = (has_few && !orders && !touches).then_some(views);
                let unsent = margin.left_out.iter().copied().filter(|some| some.index as usize == slot);
                index.build(*level, planned, places, (unwanted, views), unsent, orders.then_some(own));
            },
        );
    }

    fn decide(&mut self, region: &Region) {
        let Self { world, plan, by_kind, level, decision_log, work, .. } = self;
        let scene = &Scene { by_kind, indexes: &work.indexes, proximity: &work.proximity };
        (&mut work.kinds, &*by_kind, &plan.minds).into_par_iter().for_each(|(kind, arrays, mind)| {
            let Some(order_index) = mind.order_index.filter(|_| arrays.len() > 0) else { return };
            let (context, turns) = (&StepContext::new(world, plan, mind.kind, decision_log), &mut kind.turns);
            if !matches!(region, Region::Rim(_)) {
                turns.arrange(mind, &scene.indexes[order_index].order);
            }
            let parts = match region {
                Region::Interior(alone) => {
                    // Deciders are in order of their blocks, from left to right.
                    let block = |x: f32| plan.indexes[order_index].cells.at(Vec3::X * x).x;
                    let before = |bound: u32| {
                        turns.slots.partition_point(|&slot| block(arrays.seen[slot as usize].position.x) < bound)
                    };
                    let [start, end] = [alone.start + mind.sight_reach_m, alone.end - mind.sight_reach_m];
                    let first = if start.is_finite() { before(block(start) + 1) } else { 0 };
                    kind.early = first..first.max(if end.is_finite() { before(block(end)) } else { turns.count });
                    [kind.early.clone(), 0..0]
                }
                _ => [0..kind.early.start, kind.early.end..turns.count],
            };
            for part in parts.into_iter().filter(|part| !part.is_empty()) {
                let longest = (part.len() / rayon::current_num_threads()).clamp(LEAST_RUN, MAX_RUN);
                share_out(turns.run(part), longest, &|run| dispatch!(*level, simd => kernel::decide(simd, context, scene, run)));
            }
            if !(mind.contact_passes.is_empty() || matches!(region, Region::Interior(_))) {
                kind.shoves.resize(arrays.len(), Vec3::ZERO);
                (kind.shoves.par_chunks_mut(LEAST_RUN), arrays.seen[..arrays.len()].par_chunks(LEAST_RUN))
                    .into_par_iter()
                    .for_each(|(shoves, seen)| dispatch!(*level, simd => kernel::find_shoves(simd, context, scene, seen, shoves)));
            }
        });
    }
}

/// Halves a run until its parts are no longer than `longest`.
fn share_out(run: DecisionRun, longest: usize, decide: &(impl Fn(DecisionRun) + Sync)) {
    if run.slots.len() <= longest {
        return decide(run);
    }
    let parts = run.slots.len().div_ceil(longest);
    let count = run.slots.len() * (parts / 2) / parts;
    let (left, right) = run.split_at(count);
    rayon::join(|| share_out(left, longest, decide), || share_out(right, longest, decide));
}
