//! The second half of a tick: every creature swims and lives, in place.

use std::cell::Cell;
use std::ops::Range;
use std::sync::Mutex;

use glam::Vec3;
use rayon::prelude::*;

use super::Slab;
use super::look::Region;
use crate::creature::Kind;
use crate::index::SpatialIndex;
use crate::kernel::{self, MAX_RUN, StepContext, SwimRun};
use crate::life::{CreatureMut, LifeStep};
use crate::places::Places;
use crate::proximity::ProximityMask;
use crate::turns::Turns;
use crate::vector_level::dispatch;
use crate::{Creature, Event};

/// A kind's arrays are put into the order of its index this often, so that neighbours in the water are near each
/// other in memory.
const REORDER_TICKS: u32 = 32;

/// Working memory, kept between ticks only to save allocating it.
#[derive(Default)]
pub(super) struct StepScratch {
    pub kinds: Vec<KindScratch>,
    pub indexes: Vec<SpatialIndex>,
    pub proximity: ProximityMask,
    /// What is left to decide in this tick, once [`Slab::step_interior`] has been called.
    pub remaining: Option<Region>,
    /// The creatures whose phase has changed, on their way to their new kind's list.
    changed: Vec<Creature>,
}

/// Working memory for one kind.
#[derive(Default)]
pub(super) struct KindScratch {
    pub places: Places,
    pub turns: Turns,
    /// The turns that were taken before the sight margins came.
    pub early: Range<usize>,
    /// If the kind is solid, how far each is moved by the bodies that it touches.
    pub shoves: Vec<Vec3>,
    /// Whether any has changed phase in this tick.
    has_changes: bool,
    ticks_to_reorder: u32,
}

thread_local! {
    /// Each thread's events, kept only to save allocating the list.
    static EVENTS: Cell<Vec<Event>> = const { Cell::new(Vec::new()) };
}

impl Slab {
    /// Lets whoever has not decided yet do so, moves everything, and ends the tick.
    pub(super) fn advance(&mut self) {
        let remaining = self.work.remaining.take().unwrap_or(Region::All);
        self.look(&remaining);
        self.swim_and_live();
        self.reorder();
        self.regroup();
        self.notice_crowds();
        self.world.tick = self.world.tick.next();
        self.lead_entrances();
    }

    fn swim_and_live(&mut self) {
        let Self { world, plan, by_kind, level, inbox, events, decision_log, happenings, work, .. } = self;
        let all_events = Mutex::new(events);
        (&mut work.kinds, by_kind, &plan.minds).into_par_iter().for_each(|(kind, arrays, mind)| {
            arrays.seen.truncate(arrays.len());
            if arrays.len() == 0 {
                return;
            }
            let context = &StepContext::new(world, plan, mind.kind, decision_log);
            let life = &LifeStep::new(world, mind, inbox, happenings, context.dice.life);
            let step = |run: SwimRun| {
                let (mut events, mut has_changes) = (EVENTS.take(), false);
                if mind.kind.phase().in_water() {
                    let events = &mut events;
                    has_changes = dispatch!(*level, simd => kernel::swim_and_live(simd, context, life, &kind.turns, run, events));
                } else {
                    for ((seen, gait), vitals) in run.seen.iter_mut().zip(run.gaits).zip(run.vitals) {
                        has_changes |= life.wait(&mut CreatureMut { seen, gait, vitals, events: &mut events });
                    }
                }
                all_events.lock().expect("nothing panics with the lock held").append(&mut events);
                EVENTS.set(events);
                has_changes
            };
            let run = SwimRun {
                seen: &mut arrays.seen,
                gaits: &mut arrays.gaits,
                vitals: &mut arrays.vitals,
                turns: &kind.turns.of_slot,
                shoves: if mind.contact_passes.is_empty() { &[] } else { &kind.shoves },
            };
            kind.has_changes = share_out(run, &step);
        });
    }

    fn reorder(&mut self) {
        let StepScratch { kinds, indexes, .. } = &mut self.work;
        for ((kind, arrays), mind) in kinds.iter_mut().zip(&mut self.by_kind).zip(&self.plan.minds) {
            let Some(order_index) = mind.order_index.filter(|_| arrays.len() > 0) else { continue };
            if kind.ticks_to_reorder == 0 {
                arrays.reorder(&mut indexes[order_index].order);
                kind.ticks_to_reorder = REORDER_TICKS;
            }
            kind.ticks_to_reorder -= 1;
        }
    }

    /// Moves each creature that has changed phase to the list of its new kind.
    fn regroup(&mut self) {
        let mut changed = std::mem::take(&mut self.work.changed);
        let each = self.by_kind.iter_mut().zip(&mut self.work.kinds).zip(Kind::all(self.world.species.len()));
        for ((arrays, scratch), kind) in each {
            if std::mem::take(&mut scratch.has_changes) {
                arrays.take_out(|seen| seen.phase() != kind.phase(), |creature| changed.push(creature));
            }
        }
        self.adopt(&changed);
        changed.clear();
        self.work.changed = changed;
    }
}

/// Halves a run until its parts are small enough for one thread. Returns whether `step` was true of any.
fn share_out(run: SwimRun, step: &(impl Fn(SwimRun) -> bool + Sync)) -> bool {
    if run.seen.len() <= MAX_RUN {
        return step(run);
    }
    let half = (run.seen.len() / 2).next_multiple_of(crate::lanes::STAGED);
    let (left, right) = run.split_at(half);
    let (left, right) = rayon::join(|| share_out(left, step), || share_out(right, step));
    left || right
}
