//! The second half of a tick: every creature of a run follows its intent, and then lives.

use std::cell::Cell;

use fearless_simd::prelude::*;
use glam::Vec3;
use models::Bounds;

use super::bodies::{Bodies, Gaits};
use super::body::{self, InTheWay};
use super::near_obstacles::NearObstacles;
use super::{StepContext, piloted};
use crate::lanes::{Floats, Lanes, MAX_LANES, STAGED, U32s, Vectors, out_of_line};
use crate::life::{CreatureMut, Decision, LifeStep};
use crate::prefetch::prefetch;
use crate::turns::{NO_TURN, Turns};
use crate::{Event, Gait, Phase, VisibleState, Vitals};

/// Each step of swimming is done for this many vectors before the next, so that their long chains of roots and
/// divisions overlap.
const IN_FLIGHT: usize = 8;

/// A run of creatures that are next to each other in their kind's arrays.
pub(crate) struct SwimRun<'a> {
    pub seen: &'a mut [VisibleState],
    pub gaits: &'a mut [Gait],
    /// Empty unless the kind needs vitals.
    pub vitals: &'a mut [Vitals],
    /// Each one's turn.
    pub turns: &'a [u32],
    /// Empty unless the kind is solid.
    pub shoves: &'a [Vec3],
}

impl SwimRun<'_> {
    /// Its first `count` creatures, and the rest.
    #[inline(always)]
    pub fn split_at(self, count: usize) -> (Self, Self) {
        let (seen, gaits, turns) = (
            self.seen.split_at_mut(count),
            self.gaits.split_at_mut(count),
            self.turns.split_at(count.min(self.turns.len())),
        );
        let vitals = self.vitals.split_at_mut(count.min(self.vitals.len()));
        let shoves = self.shoves.split_at(count.min(self.shoves.len()));
        (
            Self { seen: seen.0, gaits: gaits.0, vitals: vitals.0, turns: turns.0, shoves: shoves.0 },
            Self { seen: seen.1, gaits: gaits.1, vitals: vitals.1, turns: turns.1, shoves: shoves.1 },
        )
    }
}

thread_local! {
    /// Working memory, kept only to save allocating it.
    static OBSTACLES: Cell<NearObstacles> = Cell::default();
}

/// Steps a run in place, and adds what its creatures do to `events`. Returns whether any has changed phase.
#[inline(always)]
pub(crate) fn swim_and_live<S: Simd>(
    simd: S,
    context: &StepContext,
    life: &LifeStep,
    decided: &Turns,
    mut run: SwimRun,
    events: &mut Vec<Event>,
) -> bool {
    let (mut obstacles, mut has_changes) = (OBSTACLES.take(), false);
    obstacles.find(
        context,
        &if context.plan.obstacles.is_empty() { context.world.tank } else { bounds(simd, run.seen) },
    );
    let nobody = Bodies::load(simd, [&[[0.0; 4]; MAX_LANES]; 2], U32s::<S>::splat(simd, 0), Lanes::NONE);
    let mut flight = [(nobody, Gaits::load(simd, &[])); IN_FLIGHT];
    while !run.seen.is_empty() {
        let count = STAGED.min(run.seen.len());
        let (mut some, rest) = run.split_at(count);
        let deciders = take_up_decisions(simd, decided, &mut some);
        context.decision_log.follow(some.seen);
        let (bumped, piloted) = out_of_line(
            simd,
            #[inline(always)]
            || swim(simd, context, &obstacles, &mut some, &rest, &mut flight),
        );
        if context.mind.kind.phase() == Phase::Alive {
            let bits = [deciders, bumped & !piloted];
            has_changes |= out_of_line(
                simd,
                #[inline(always)]
                || live(life, decided, &mut some, bits, events),
            );
        } else {
            for ((seen, gait), vitals) in some.seen.iter_mut().zip(&mut *some.gaits).zip(&mut *some.vitals) {
                has_changes |= life.wait(&mut CreatureMut { seen, gait, vitals, events });
            }
        }
        for slot in (0..count).take_while(|_| piloted != 0).filter(|slot| piloted >> slot & 1 != 0) {
            piloted::report_position(context, &mut some.seen[slot], bumped >> slot & 1 != 0, events);
        }
        run = rest;
    }
    OBSTACLES.set(obstacles);
    has_changes
}

#[inline(always)]
fn bounds<S: Simd>(simd: S, seen: &[VisibleState]) -> Bounds {
    let corner = |one: &VisibleState| fearless_simd::f32x4::<S>::load_array_ref(simd, &one.halves()[0]);
    let (mut low, mut high) = (corner(&seen[0]), corner(&seen[0]));
    for one in seen {
        (low, high) = (low.min(corner(one)), high.max(corner(one)));
    }
    Bounds { min: Vec3::from_slice(low.as_slice()), max: Vec3::from_slice(high.as_slice()) }
}

/// Returns a bit for each that has decided.
#[inline(always)]
fn take_up_decisions<S: Simd>(simd: S, decided: &Turns, run: &mut SwimRun) -> u128 {
    let (vectors, mut deciders) = (run.turns.chunks_exact(U32s::<S>::LEN), 0_u128);
    for &turn in vectors.remainder().iter().rev() {
        deciders = deciders << 1 | u128::from(turn != NO_TURN);
    }
    for turns in vectors.rev() {
        deciders = deciders << U32s::<S>::LEN
            | u128::from(U32s::<S>::from_slice(simd, turns).simd_ne(NO_TURN).to_bitmask());
    }
    for (first, mut bits) in [(0, deciders as u64), (64, (deciders >> 64) as u64)] {
        while bits != 0 {
            let slot = first + bits.trailing_zeros() as usize;
            let turn = run.turns[slot] as usize;
            (run.gaits[slot].intent, run.seen[slot].goal) = (decided.intents[turn], decided.goals[turn]);
            bits &= bits - 1;
        }
    }
    deciders
}

/// Moves at most [`STAGED`] creatures. Returns a bit for each that hit something, and for each that a visitor
/// steers.
#[inline(always)]
fn swim<S: Simd>(
    simd: S,
    context: &StepContext,
    obstacles: &NearObstacles,
    run: &mut SwimRun,
    next: &SwimRun,
    flight: &mut [(Bodies<S>, Gaits<S>); IN_FLIGHT],
) -> (u128, u128) {
    let (lanes, mut bumped, mut piloted) = (Floats::<S>::LEN, 0, 0);
    let ([mut fronts, mut backs], mut goals) = ([[[0.0; 4]; STAGED]; 2], [0; STAGED]);
    for (((front, back), goal), seen) in fronts.iter_mut().zip(&mut backs).zip(&mut goals).zip(&*run.seen) {
        ([*front, *back], *goal) = (*seen.halves(), u32::from(seen.goal));
    }
    for (start, gaits) in (0..).step_by(IN_FLIGHT * lanes).zip(run.gaits.chunks_mut(IN_FLIGHT * lanes)) {
        let (firsts, flight) = ((start..).step_by(lanes), &mut flight[..gaits.len().div_ceil(lanes)]);
        for ((first, gaits), loaded) in firsts.clone().zip(gaits.chunks(lanes)).zip(&mut *flight) {
            let goals = U32s::<S>::from_slice(simd, &goals[first..first + lanes]);
            let mut bodies =
                Bodies::load(simd, [&fronts[first..], &backs[first..]], goals, Lanes::first(gaits.len()));
            bodies.piloted = piloted::lanes::<S>(context, bodies.id) & bodies.lanes;
            piloted |= u128::from(bodies.piloted.0) << first;
            *loaded = (bodies, Gaits::load(simd, gaits));
        }
        for (first, (bodies, gaits)) in firsts.clone().zip(&mut *flight) {
            prefetch(run.vitals.get(first..first + lanes).unwrap_or_default());
            prefetch(next.seen.get(first..first + lanes).unwrap_or_default());
            prefetch(next.gaits.get(first..first + lanes).unwrap_or_default());
            body::steer(simd, context, bodies, gaits);
        }
        for ((first, stored), &mut (mut bodies, mut gaits)) in firsts.zip(gaits.chunks_mut(lanes)).zip(flight)
        {
            let mut in_the_way = InTheWay { obstacles, shoves: None };
            if let Some(shoves) = run.shoves.get(first..first + stored.len()) {
                let mut padded = [Vec3::ZERO; MAX_LANES];
                padded[..shoves.len()].copy_from_slice(shoves);
                in_the_way.shoves = Some(Vectors::load(simd, &padded));
            }
            let hit = body::travel(simd, context, &mut bodies, &mut gaits, in_the_way);
            bumped |= u128::from((hit & bodies.lanes).0) << first;
            gaits.store(stored);
            bodies.store([&mut fronts[first..], &mut backs[first..]]);
        }
    }
    for ((seen, front), back) in run.seen.iter_mut().zip(&fronts).zip(&backs) {
        *seen.halves_mut() = [*front, *back];
    }
    (bumped, piloted)
}

/// Lets living creatures live. It takes a bit for each that has decided, and for each that has hit something.
#[inline(always)]
fn live(
    life: &LifeStep,
    decided: &Turns,
    run: &mut SwimRun,
    bits: [u128; 2],
    events: &mut Vec<Event>,
) -> bool {
    let mut has_changes = false;
    for (first, (seen, vitals)) in
        (0..).step_by(64).zip(run.seen.chunks_mut(64).zip(run.vitals.chunks_mut(64)))
    {
        let (routine, [deciders, bumped]) =
            (life.routine(seen, vitals), bits.map(|bits| (bits >> first) as u64));
        let mut left = deciders | bumped | routine.eventful;
        while left != 0 {
            let bit = left.trailing_zeros() as usize;
            let has = |bits: u64| bits >> bit & 1 != 0;
            let decision = has(deciders).then(|| Decision {
                quarry: decided.quarries.get(run.turns[first + bit] as usize).unwrap_or(&None),
                was_resting: has(routine.rested),
            });
            let mut me = CreatureMut {
                seen: &mut seen[bit],
                gait: &mut run.gaits[first + bit],
                vitals: &mut vitals[bit],
                events,
            };
            has_changes |= life.live(&mut me, decision, has(bumped), has(routine.eventful));
            left &= left - 1;
        }
    }
    has_changes
}
