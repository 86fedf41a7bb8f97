//! A step: sort the creatures into indexes, then move each and let it live.
//!
//! In a rack, the *interior*, whose creatures can see into no other slab, is stepped while the sight margins
//! are on their way. The *rim*, which is the rest, is stepped when they have come.

use std::ops::Range;
use std::sync::Mutex;

use exhibit_config::NodeId;
use glam::Vec3;
use rayon::prelude::*;

use super::Slab;
use crate::creature::{CreatureArrays, Kind};
use crate::crowd::CrowdSample;
use crate::grid::reach_m;
use crate::index::{Observer, SpatialIndex};
use crate::kernel::{self, OutputRun, StepContext, TickDice};
use crate::life::{CreatureMut, LifeStep};
use crate::plan::CompiledMind;
use crate::proximity::ProximityMask;
use crate::vector_level::dispatch;
use crate::{Creature, Ownership};

/// The most creatures that a thread takes at a time.
const CHUNK: usize = 1024;
/// Stepping the interior early means indexing the rim twice. That pays if at least this share of the
/// creatures are in the interior.
const LEAST_INTERIOR: f32 = 0.4;

/// Which creatures to step. The range is that of x in which no other slab has a leaf.
#[derive(Clone)]
enum Region {
    All,
    Interior(Range<f32>),
    Rim(Range<f32>),
}

/// Working memory, kept between ticks only to save allocating it.
#[derive(Default)]
pub(super) struct StepScratch {
    /// For each kind: its next state, the order in which it is stepped, and which of those were stepped early.
    next: Vec<CreatureArrays>,
    observers: Vec<Vec<Observer>>,
    early: Vec<Range<usize>>,
    indexes: Vec<SpatialIndex>,
    proximity: ProximityMask,
    /// What is left to step in this tick, once [`Slab::step_interior`] has been called.
    remaining: Option<Region>,
    /// The creatures whose phase has changed, on their way to their new kind's list.
    changed: Vec<Creature>,
}

impl Slab {
    /// Steps the creatures that need no sight margin. It may be called between [`Self::share_margins`] and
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
            self.step_region(&Region::Interior(alone.clone()));
            self.work.remaining = Some(Region::Rim(alone));
        }
    }

    /// Steps whatever has not been stepped yet, and ends the tick.
    pub(super) fn advance(&mut self) {
        let remaining = self.work.remaining.take().unwrap_or(Region::All);
        self.step_region(&remaining);
        std::mem::swap(&mut self.by_kind, &mut self.work.next);
        self.regroup();
        self.notice_crowds();
        self.world.tick = self.world.tick.next();
        self.lead_entrances();
    }

    fn step_region(&mut self, region: &Region) {
        let (kinds, work) = (self.by_kind.len(), &mut self.work);
        work.next.resize_with(kinds, CreatureArrays::default);
        work.observers.resize_with(kinds, Vec::new);
        work.early.resize(kinds, 0..0);
        work.indexes.resize_with(self.plan.indexes.len(), SpatialIndex::default);
        if !matches!(region, Region::Rim(_)) {
            self.decision_log.clear();
        }
        self.sort(region);
        self.swim_and_live(region);
    }

    /// Builds the indexes that the region's creatures will search.
    fn sort(&mut self, region: &Region) {
        let Self { world, plan, by_kind, level, hunted, work, margin, .. } = self;
        let sample = CrowdSample::new(world, hunted);
        // An index is not needed if none of the kinds that search it are in the region.
        let stepped = |kind: Kind| match region {
            Region::All => by_kind[kind.index()].len(),
            Region::Interior(alone)
                if alone.end - alone.start < 2.0 * plan.minds[kind.index()].sight_reach_m =>
            {
                0
            }
            Region::Interior(_) => by_kind[kind.index()].len(),
            Region::Rim(_) => by_kind[kind.index()].len() - work.early[kind.index()].len(),
        };
        let mut drawings = [0; models::MAX_SPECIES];
        world.drawings.iter().for_each(|drawing| drawings[drawing.entered_as.species.index()] += 1);
        work.proximity.clear(world);
        for (slot, (planned, index)) in plan.indexes.iter().zip(&mut work.indexes).enumerate() {
            let observers: usize = planned.observer_kinds.iter().map(|&kind| stepped(kind)).sum();
            index.is_used = observers > 0;
            work.proximity.mark(
                slot,
                (&by_kind[planned.kind.index()].seen, drawings[planned.kind.species().index()]),
                reach_m(planned.farthest_m, &world.tank),
                observers,
            );
        }
        let is_rim = matches!(region, Region::Rim(_));
        let each_index = (&mut work.indexes, &plan.indexes).into_par_iter().enumerate();
        each_index.for_each(|(slot, (index, planned))| {
            let unsent = margin.left_out.iter().copied().filter(move |some| some.index as usize == slot);
            let (arrays, crowds) = (&by_kind[planned.kind.index()], (sample, unsent));
            let orders_stepping = planned.orders_stepping && !is_rim;
            let without_drawings = planned.leaves_out_drawings(world);
            match region {
                _ if !(index.is_used || orders_stepping) => {}
                Region::Rim(alone) => {
                    let unseen = alone.start + planned.rim_m..alone.end - planned.rim_m;
                    index.build_without(*level, planned, &arrays.seen, crowds, unseen, without_drawings);
                }
                _ if without_drawings => {
                    index.build_without(*level, planned, &arrays.seen, crowds, 0.0..0.0, true)
                }
                _ => index.build(
                    *level,
                    planned,
                    &arrays.seen,
                    crowds,
                    orders_stepping.then_some(arrays.len()),
                ),
            }
        });
        if is_rim {
            return;
        }
        for (mind, observers) in plan.minds.iter().zip(&mut work.observers) {
            if let Some(index) = mind.order_index {
                std::mem::swap(observers, &mut work.indexes[index].observers);
            }
        }
    }

    fn swim_and_live(&mut self, region: &Region) {
        let Self { world, plan, by_kind, level, inbox, events, decision_log, happenings, work, .. } = self;
        let StepScratch { next, observers, early, indexes, proximity, .. } = work;
        let (world, plan, by_kind, indexes, inbox) = (&*world, &*plan, &by_kind[..], &indexes[..], &*inbox);
        let (dice, level, events) = (TickDice::at(world), *level, Mutex::new(events));
        let drawn_species = world.drawn_species();
        let each_kind = (next, by_kind, &plan.minds, &*observers, early).into_par_iter();
        each_kind.for_each(|(next, arrays, mind, observers, early)| {
            next.resize(arrays.len(), mind.needs_vitals);
            let parts = match region {
                Region::All => [0..arrays.len(), 0..0],
                Region::Rim(_) => [0..early.start, early.end..arrays.len()],
                Region::Interior(alone) => {
                    *early = mind.order_index.filter(|_| !mind.passes.is_empty()).map_or(
                        0..arrays.len(),
                        |order_index| {
                            // Observers are in order of their blocks, from left to right.
                            let block = |x: f32| plan.indexes[order_index].cells.at(Vec3::X * x).x;
                            let before = |bound: u32| {
                                observers.partition_point(|one| {
                                    block(arrays.seen[one.source()].position.x) < bound
                                })
                            };
                            let [start, end] =
                                [alone.start + mind.sight_reach_m, alone.end - mind.sight_reach_m];
                            let first = if start.is_finite() { before(block(start) + 1) } else { 0 };
                            first..first.max(if end.is_finite() { before(block(end)) } else { arrays.len() })
                        },
                    );
                    [early.clone(), 0..0]
                }
            };
            let step = |first: usize, run: OutputRun| {
                let life_step = LifeStep::new(world, mind, inbox, happenings, dice.life);
                kernel::with_events(&events, |events| {
                    if mind.kind.phase().in_water() {
                        let context = StepContext {
                            world,
                            plan,
                            by_kind,
                            indexes,
                            proximity,
                            mind,
                            life_step,
                            dice,
                            drawn_species,
                            decision_log,
                        };
                        let observers = &observers[first..][..run.seen.len()];
                        return dispatch!(level, simd => kernel::step(simd, &context, observers, run, events));
                    }
                    for (slot, ((seen, gait), vitals)) in
                        run.seen.iter_mut().zip(run.gaits).zip(run.vitals).enumerate()
                    {
                        Creature { seen: *seen, gait: *gait, vitals: *vitals } = arrays.get(first + slot);
                        life_step.live(&mut CreatureMut { seen, gait, vitals, events }, None, false);
                    }
                });
            };
            for part in parts.into_iter().filter(|part| !part.is_empty()) {
                let vitals = next.vitals.get_mut(part.clone()).unwrap_or_default();
                split_among_threads(
                    part.start,
                    OutputRun { seen: &mut next.seen[part.clone()], gaits: &mut next.gaits[part], vitals },
                    &step,
                );
            }
        });
    }

    /// Moves each creature that has changed phase to the list of its new kind.
    fn regroup(&mut self) {
        let mut changed = std::mem::take(&mut self.work.changed);
        for (arrays, kind) in self
            .by_kind
            .iter_mut()
            .zip(Kind::all(self.world.species.len()))
            .filter(|(arrays, _)| arrays.needs_vitals)
        {
            arrays.take_out(|seen| seen.phase() != kind.phase(), |creature| changed.push(creature));
        }
        self.adopt(&changed);
        changed.clear();
        self.work.changed = changed;
    }
}

/// Halves a run until its parts are small enough for one thread. `first` is the slot of its first observer.
fn split_among_threads(first: usize, run: OutputRun, step: &(impl Fn(usize, OutputRun) + Sync)) {
    if run.seen.len() <= CHUNK {
        return step(first, run);
    }
    let half = run.seen.len() / 2;
    let (seen, gaits, vitals) = (
        run.seen.split_at_mut(half),
        run.gaits.split_at_mut(half),
        run.vitals.split_at_mut(half.min(run.vitals.len())),
    );
    rayon::join(
        || split_among_threads(first, OutputRun { seen: seen.0, gaits: gaits.0, vitals: vitals.0 }, step),
        || {
            split_among_threads(
                first + half,
                OutputRun { seen: seen.1, gaits: gaits.1, vitals: vitals.1 },
                step,
            )
        },
    );
}
