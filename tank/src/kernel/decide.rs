//! From what is seen to what is wanted: the first goal that holds blends its rules.

use fearless_simd::prelude::*;
use glam::Vec3;
use models::Trait;

use super::batch::Batch;
use super::lanes::{Floats, Lanes, MAX_LANES, Mask, Vectors, apart, splat};
use super::sight::Sight;
use super::{Context, conditions, errands, piloted, scenery, surroundings};
use crate::creature::Kind;
use crate::life::Quarry;
use crate::plan::{Goal, Urge};
use crate::{CreatureId, Sighting};

#[derive(Clone, Copy)]
pub(super) struct Want<S: Simd> {
    /// Of any length. Where it is zero, the creature holds its course.
    pub direction: Vectors<S>,
    pub speed: Floats<S>,
}

/// For each lane, its goal and the creature that the goal picked out.
pub(super) struct Choices {
    pub goals: [u8; MAX_LANES],
    pub quarries: [Option<Quarry>; MAX_LANES],
}

#[inline(always)]
pub(super) fn decide<S: Simd>(
    simd: S,
    context: &Context,
    batch: &Batch<S>,
    sight: &mut Sight<S>,
) -> (Want<S>, Choices) {
    let cruise = splat(simd, context.mind.limits.cruise);
    let mut want = Want { direction: Vectors::splat(simd, Vec3::ZERO), speed: cruise };
    let mut choices = Choices { goals: [Sighting::NO_GOAL; _], quarries: [None; _] };
    let mut undecided = batch.lanes;
    for (g, goal) in context.mind.goals.iter().enumerate() {
        let chosen = conditions::holds(simd, context, &goal.when, batch, sight, undecided);
        if chosen.is_empty() {
            continue;
        }
        let explained =
            context.explaining.creature.and_then(|id| chosen.iter().find(|&lane| batch.seen[lane].id == id));
        explained.inspect(|&lane| context.explaining.chose(batch.seen[lane], g));
        let (blended, mask) =
            (blend(simd, context, goal, batch, sight, chosen, explained), chosen.mask(simd));
        want.direction = Vectors::select(mask, blended.direction, want.direction);
        want.speed = mask.select(blended.speed, want.speed);
        for (lane, choice) in choices.goals.iter_mut().enumerate() {
            *choice = if chosen.has(lane) { g as u8 } else { *choice };
        }
        if let Some(sense) = &goal.quarry {
            let picked = sight.gather(simd, context, batch, sense, chosen);
            let crowd =
                goal.crowd.as_ref().map(|sense| sight.gather(simd, context, batch, sense, chosen).vector.x);
            let distance2 = picked.vector.length2();
            for lane in (chosen & Lanes::of::<S>(picked.vector.has_direction())).iter() {
                let (id, kind) = (CreatureId(picked.id[lane]), Kind(picked.kind[lane] as u8));
                choices.quarries[lane] = Some(Quarry {
                    id,
                    kind,
                    distance2: distance2[lane],
                    crowd: crowd.map_or(0.0, |crowd| crowd[lane]),
                });
            }
        }
        undecided = undecided.without(chosen);
    }
    (want, choices)
}

/// The weighted sum of the rules' directions, and the weighted mean speed of those that have a say.
#[inline(always)]
fn blend<S: Simd>(
    simd: S,
    context: &Context,
    goal: &Goal,
    batch: &Batch<S>,
    sight: &mut Sight<S>,
    lanes: Lanes,
    explained: Option<usize>,
) -> Want<S> {
    let (zero, cruise) = (splat(simd, 0.0), context.mind.limits.cruise);
    let (mut sum, mut haste, mut weights) = (Vectors::splat(simd, Vec3::ZERO), zero, zero);
    for rule in &goal.rules {
        let lanes = conditions::holds(simd, context, &rule.when, batch, sight, lanes);
        if lanes.is_empty() {
            continue;
        }
        let (says, speed): (Mask<S>, _) = if let Urge::MatchSpeed(sense) = &rule.urge {
            let speeds = sight.gather(simd, context, batch, sense, lanes).vector;
            (lanes.mask(simd) & speeds.x.simd_gt(0.0), speeds.y / speeds.x)
        } else {
            let (direction, speed) = if let Urge::AsSteered { look_ahead_m } = rule.urge {
                apart(
                    simd,
                    #[inline(always)]
                    || piloted::course(simd, context, batch, look_ahead_m, rule.speed),
                )
            } else {
                let Some(direction) = direction(simd, context, &rule.urge, batch, sight, lanes) else {
                    continue;
                };
                (direction, splat(simd, rule.speed))
            };
            let says = lanes.mask(simd) & direction.has_direction();
            sum = Vectors::select(says, sum.plus(direction, splat(simd, rule.weight)), sum);
            if let Some(lane) = explained.filter(|&lane| says.test(lane)) {
                context.explaining.urged(
                    rule.place,
                    Vec3::new(direction.x[lane], direction.y[lane], direction.z[lane]) * rule.weight,
                );
            }
            (says, speed)
        };
        haste += says.select((speed - cruise) * rule.weight, zero);
        weights += says.select(splat(simd, rule.weight), zero);
    }
    Want { direction: sum, speed: weights.simd_gt(0.0).select(haste / weights, zero) + cruise }
}

/// `None` where it is plain that no lane has one.
#[inline(always)]
fn direction<S: Simd>(
    simd: S,
    context: &Context,
    urge: &Urge,
    batch: &Batch<S>,
    sight: &mut Sight<S>,
    lanes: Lanes,
) -> Option<Vectors<S>> {
    Some(match *urge {
        Urge::Along(ref sense, sign) => {
            sight.gather(simd, context, batch, sense, lanes).vector.unit() * splat(simd, sign)
        }
        Urge::AwayFromWalls { range_m } => surroundings::away_from_walls(simd, context, batch, range_m),
        Urge::KeepHeight { low_m, high_m } => surroundings::keep_height(simd, context, batch, low_m, high_m),
        Urge::Wander { period_ticks, stream } => {
            surroundings::wander(simd, context, batch, period_ticks, stream)
                * batch.trait_value(context, Trait::Twistedness)
        }
        Urge::IntoCurrent => surroundings::current(simd, context, batch.position).unit() * splat(simd, -1.0),
        Urge::AvoidObstacles { range_m } => scenery::look_ahead(simd, context, batch, range_m).0,
        _ => {
            Vectors::load(simd, &errands::directions(context, urge, batch.seen, batch.vitals, lanes)?).unit()
        }
    })
}
