//! Which lanes a condition holds in. Each part is asked only about the lanes that are still in doubt,
//! so nobody looks for what could not matter.

use fearless_simd::prelude::*;
use models::{Measure, Water};

use super::batch::Batch;
use super::lanes::{Floats, Lanes, fraction, out_of_line, roll, splat};
use super::sight::BatchSight;
use super::{StepContext, destinations, landmarks, people, scenery, surroundings};
use crate::plan::CompiledCondition;

/// Those of `lanes` in which the condition holds.
pub(super) fn holds<S: Simd>(
    simd: S,
    context: &StepContext,
    condition: &CompiledCondition,
    batch: &Batch<S>,
    sight: &mut BatchSight<S>,
    lanes: Lanes,
) -> Lanes {
    let world = context.world;
    let mut part_holds =
        |part: &CompiledCondition, lanes: Lanes| holds(simd, context, part, batch, sight, lanes);
    match condition {
        _ if lanes.is_empty() => lanes,
        CompiledCondition::All(parts) => parts.iter().fold(lanes, |left, part| part_holds(part, left)),
        CompiledCondition::Any(parts) => {
            lanes.without(parts.iter().fold(lanes, |left, part| left.without(part_holds(part, left))))
        }
        CompiledCondition::Not(part) => lanes.without(part_holds(part, lanes)),
        CompiledCondition::Tired => lanes.filter(|lane| batch.vitals_of(lane).tired != 0),
        CompiledCondition::Resting => lanes.filter(|lane| batch.vitals_of(lane).rest_ticks > 0),
        CompiledCondition::Carrying => lanes.filter(|lane| batch.vitals_of(lane).carrying().is_some()),
        CompiledCondition::Was(goal) => lanes.filter(|lane| usize::from(batch.seen[lane].goal) == *goal),
        CompiledCondition::Steered => lanes & batch.piloted,
        CompiledCondition::Sent => {
            lanes.filter(|lane| destinations::destination(world, &batch.seen[lane]).is_some())
        }
        CompiledCondition::Startled if world.taps.is_empty() => Lanes::NONE,
        CompiledCondition::Startled => {
            lanes.filter(|lane| destinations::startling_tap(world, &batch.seen[lane]).is_some())
        }
        CompiledCondition::Person(wanted) => {
            people::nearest(simd, world, batch, wanted).map_or(Lanes::NONE, |(near, _)| lanes & near)
        }
        CompiledCondition::AtLeast(..)
        | CompiledCondition::Chance { .. }
        | CompiledCondition::NearWall(_)
        | CompiledCondition::ObstacleAhead(_)
        | CompiledCondition::NearScenery(_)
        | CompiledCondition::Above(..)
        | CompiledCondition::Below(..) => out_of_line(
            simd,
            #[inline(always)]
            || {
                let mask = match *condition {
                    CompiledCondition::AtLeast(count, ref query) => {
                        sight.gather(simd, context, batch, query, lanes).vector.x.simd_ge(count)
                    }
                    CompiledCondition::Chance { share, stream } => {
                        fraction::<S>(roll::<S>(context.dice.chance.nth(stream), batch.id), 8, 24)
                            .simd_lt(share)
                    }
                    CompiledCondition::NearWall(metres) => {
                        surroundings::near_wall(simd, context, batch, metres)
                    }
                    CompiledCondition::ObstacleAhead(metres) => {
                        scenery::look_ahead(simd, context, batch, metres).1
                    }
                    CompiledCondition::NearScenery(ref tagged) => {
                        landmarks::nearest(simd, tagged, batch.position).1
                    }
                    CompiledCondition::Above(what, level) => {
                        measure(simd, context, batch, what).simd_gt(level)
                    }
                    CompiledCondition::Below(what, level) => {
                        measure(simd, context, batch, what).simd_lt(level)
                    }
                    _ => unreachable!("the other tests need no vectors"),
                };
                lanes & Lanes::of::<S>(mask)
            },
        ),
    }
}

#[inline(always)]
fn measure<S: Simd>(simd: S, context: &StepContext, batch: &Batch<S>, what: Measure) -> Floats<S> {
    let (water, height) = (&context.world.water, batch.position.y / context.world.tank.max.y);
    match what {
        Measure::Health => batch.read(|vitals| vitals.health),
        Measure::Hunger => batch.read(|vitals| vitals.hunger),
        Measure::Stamina => batch.read(|vitals| vitals.stamina),
        Measure::Trait(which) => batch.trait_value(context, which),
        Measure::Height => height,
        Measure::Light => {
            (height * (1.0 - Water::LIGHT_AT_SAND) + Water::LIGHT_AT_SAND)
                * water.light_at(context.world.tick.0, context.world.ticks_per_second)
        }
        Measure::Shade => {
            let at =
                |lane: usize| batch.seen.get(lane).map_or(0.0, |one| context.world.shade.at(one.position));
            Floats::<S>::from_fn(simd, at)
        }
        Measure::Temperature => {
            height * (water.temperature[1] - water.temperature[0]) + splat(simd, water.temperature[0])
        }
    }
}
