//! From what is seen to an intent: the first goal that holds blends its rules.

use fearless_simd::prelude::*;
use glam::Vec3;
use models::Trait;

use super::batch::{Batch, Intents};
use super::lanes::{Floats, Lanes, MAX_LANES, Mask, Vectors, fraction, out_of_line, roll, splat};
use super::sight::BatchSight;
use super::{
    StepContext, conditions, destinations, drawn, landmarks, people, piloted, scenery, surroundings,
};
use crate::creature::Kind;
use crate::life::Quarry;
use crate::plan::{CompiledGoal, Steering};
use crate::random::Dice;
use crate::{CreatureId, VisibleState};

/// For each lane, its goal and the creature that the goal picked out.
pub(super) struct Decisions {
    pub goals: [u8; MAX_LANES],
    pub quarries: [Option<Quarry>; MAX_LANES],
}

#[inline(always)]
pub(super) fn decide<S: Simd>(
    simd: S,
    context: &StepContext,
    batch: &Batch<S>,
    sight: &mut BatchSight<S>,
) -> (Intents<S>, Decisions) {
    let (mut direction, mut haste) = (Vectors::splat(simd, Vec3::ZERO), splat(simd, 0.0));
    let mut decisions = Decisions { goals: [VisibleState::NO_GOAL; _], quarries: [None; _] };
    let mut undecided = batch.lanes;
    for (g, goal) in context.mind.goals.iter().enumerate() {
        let (mut going_on, mut free) = (Lanes::NONE, undecided);
        if goal.lasts_ticks > 0 {
            let rest_ticks = |lane| batch.vitals_of(lane).rest_ticks;
            free = undecided.filter(|lane| rest_ticks(lane) == 0);
            going_on = (undecided.without(free))
                .filter(|lane| usize::from(batch.seen[lane].goal) == g && rest_ticks(lane) > goal.rest_ticks);
        }
        let chosen = going_on | conditions::holds(simd, context, &goal.when, batch, sight, free);
        if chosen.is_empty() {
            continue;
        }
        let explained = context
            .decision_log
            .creature
            .and_then(|id| chosen.iter().find(|&lane| batch.seen[lane].id == id));
        if let Some(lane) = explained {
            context.decision_log.record_goal(batch.seen[lane], g);
        }
        let (blended, mask) =
            (blend(simd, context, goal, batch, sight, chosen, explained), chosen.mask(simd));
        direction = Vectors::select(mask, blended.0, direction);
        haste = mask.select(blended.1, haste);
        for (lane, choice) in decisions.goals.iter_mut().enumerate() {
            *choice = if chosen.has(lane) { g as u8 } else { *choice };
        }
        if let Some(query) = &goal.quarry {
            let picked = sight.gather(simd, context, batch, query, chosen);
            let crowd =
                goal.crowd.as_ref().map(|query| sight.gather(simd, context, batch, query, chosen).vector.x);
            let distance2 = picked.vector.length2();
            for lane in (chosen & Lanes::of::<S>(picked.vector.has_direction())).iter() {
                let (id, kind) = (CreatureId(picked.id[lane]), Kind(picked.kind[lane] as u8));
                decisions.quarries[lane] = Some(Quarry {
                    id,
                    kind,
                    distance2: distance2[lane],
                    crowd: crowd.map_or(0.0, |crowd| crowd[lane]),
                });
            }
        }
        undecided = undecided.without(chosen);
    }
    if !(context.mind.is_steerable || batch.piloted.is_empty()) {
        // A pad can steer a drawing of any species.
        let (limits, mask) = (&context.mind.limits, batch.piloted.mask(simd));
        let (way, speed) = out_of_line(
            simd,
            #[inline(always)]
            || piloted::mode(simd, context, batch, 0.0, limits.cruise.midpoint(limits.max_speed)),
        );
        (direction, haste) =
            (Vectors::select(mask, way, direction), mask.select(speed - limits.cruise, haste));
    }
    let (mut aim, noise) = (direction.unit_or(batch.heading), context.mind.limits.noise);
    if noise > 0.0 {
        aim = (aim + gaussian(context.dice.noise, batch) * splat(simd, noise)).unit_or(batch.heading);
    }
    (Intents { aim, haste }, decisions)
}

/// Close to normally distributed, with a standard deviation of 1 on each axis.
#[inline(always)]
fn gaussian<S: Simd>(dice: Dice, batch: &Batch<S>) -> Vectors<S> {
    #[inline(always)]
    fn axis<S: Simd>(dice: Dice, batch: &Batch<S>) -> Floats<S> {
        let bits = roll::<S>(dice, batch.id);
        (fraction::<S>(bits, 0, 10) + fraction::<S>(bits, 10, 10) + fraction::<S>(bits, 20, 10)
            - 1.5 * 1023.0 / 1024.0)
            * 2.0
    }
    Vectors { x: axis(dice.nth(0), batch), y: axis(dice.nth(1), batch), z: axis(dice.nth(2), batch) }
}

/// The weighted sum of the rules' directions, and the weighted mean haste of those that have a say.
#[inline(always)]
fn blend<S: Simd>(
    simd: S,
    context: &StepContext,
    goal: &CompiledGoal,
    batch: &Batch<S>,
    sight: &mut BatchSight<S>,
    lanes: Lanes,
    explained: Option<usize>,
) -> (Vectors<S>, Floats<S>) {
    let (zero, cruise) = (splat(simd, 0.0), context.mind.limits.cruise);
    let (mut sum, mut speed_offsets, mut weights) = (Vectors::splat(simd, Vec3::ZERO), zero, zero);
    for rule in &goal.rules {
        let lanes = conditions::holds(simd, context, &rule.when, batch, sight, lanes);
        if lanes.is_empty() {
            continue;
        }
        let (has_say, speed): (Mask<S>, _) = if let Steering::MatchSpeed(query) = &rule.steering {
            let speeds = sight.gather(simd, context, batch, query, lanes).vector;
            (lanes.mask(simd) & speeds.x.simd_gt(0.0), speeds.y / speeds.x)
        } else if let Steering::SetSpeed = rule.steering {
            (lanes.mask(simd), splat(simd, rule.speed))
        } else {
            let (direction, speed) = if let Steering::AsSteered { look_ahead_m } = rule.steering {
                out_of_line(
                    simd,
                    #[inline(always)]
                    || piloted::mode(simd, context, batch, look_ahead_m, rule.speed),
                )
            } else {
                let Some(direction) = direction(simd, context, &rule.steering, batch, sight, lanes) else {
                    continue;
                };
                (direction, splat(simd, rule.speed))
            };
            let direction = match rule.leaning.filter(|_| !batch.drawn.is_empty()) {
                Some(leaning) => direction * drawn::factors(simd, context, batch, leaning),
                None => direction,
            };
            let has_say = lanes.mask(simd) & direction.has_direction();
            sum = Vectors::select(has_say, sum.plus(direction, splat(simd, rule.weight)), sum);
            if let Some(lane) = explained.filter(|&lane| has_say.test(lane)) {
                context.decision_log.record_rule(
                    rule.slot,
                    Vec3::new(direction.x[lane], direction.y[lane], direction.z[lane]) * rule.weight,
                );
            }
            (has_say, speed)
        };
        speed_offsets += has_say.select((speed - cruise) * rule.weight, zero);
        weights += has_say.select(splat(simd, rule.weight), zero);
    }
    if !(batch.drawn & lanes).is_empty() {
        let pulled = sum.plus(drawn::toward_its_depth(simd, context, batch), splat(simd, goal.median_weight));
        sum = Vectors::select(batch.drawn.mask(simd), pulled, sum);
    }
    (sum, weights.simd_gt(0.0).select(speed_offsets / weights, zero))
}

/// One rule's direction in each lane, or `None` if no lane can have one.
#[inline(always)]
fn direction<S: Simd>(
    simd: S,
    context: &StepContext,
    steering: &Steering,
    batch: &Batch<S>,
    sight: &mut BatchSight<S>,
    lanes: Lanes,
) -> Option<Vectors<S>> {
    Some(match *steering {
        Steering::Along(ref query, sign) => {
            sight.gather(simd, context, batch, query, lanes).vector.unit() * splat(simd, sign)
        }
        Steering::AwayFromWalls { range_m } => surroundings::away_from_walls(simd, context, batch, range_m),
        Steering::KeepHeight { low_m, high_m } => {
            surroundings::keep_height(simd, context, batch, low_m, high_m)
        }
        Steering::Wander { period_ticks, stream } => {
            surroundings::wander(simd, context, batch, period_ticks, stream)
                * batch.trait_value(context, Trait::Twistedness)
        }
        Steering::Person(ref wanted, sign) => {
            people::nearest(simd, context.world, batch, wanted)?.1 * splat(simd, sign)
        }
        Steering::StraightOn => batch.heading,
        Steering::IntoCurrent => {
            surroundings::current(simd, context, batch.position).unit() * splat(simd, -1.0)
        }
        Steering::AvoidObstacles { range_m } => scenery::look_ahead(simd, context, batch, range_m).0,
        Steering::FromLandmark(ref tagged, sign) => {
            landmarks::nearest(simd, tagged, batch.position).0 * splat(simd, sign)
        }
        _ => Vectors::load(
            simd,
            &destinations::directions(context, steering, batch.seen, batch.vitals, lanes)?,
        )
        .unit(),
    })
}
