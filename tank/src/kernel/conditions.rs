//! Which lanes a condition holds in. Each part is asked only about the lanes that are still in doubt,
//! so nobody looks for what could not matter.

use fearless_simd::prelude::*;
use models::{Measure, Water};

use super::batch::Batch;
use super::lanes::{Floats, Lanes, apart, splat};
use super::sight::Sight;
use super::{Context, errands, scenery, surroundings};
use crate::plan::Test;

pub(super) fn holds<S: Simd>(
    simd: S,
    context: &Context,
    test: &Test,
    batch: &Batch<S>,
    sight: &mut Sight<S>,
    lanes: Lanes,
) -> Lanes {
    let world = context.world;
    let mut part_holds = |part: &Test, lanes: Lanes| holds(simd, context, part, batch, sight, lanes);
    match test {
        _ if lanes.is_empty() => lanes,
        Test::All(parts) => parts.iter().fold(lanes, |left, part| part_holds(part, left)),
        Test::Any(parts) => {
            lanes.without(parts.iter().fold(lanes, |left, part| left.without(part_holds(part, left))))
        }
        Test::Not(part) => lanes.without(part_holds(part, lanes)),
        Test::Tired => lanes.filter(|lane| batch.vitals_of(lane).tired != 0),
        Test::Resting => lanes.filter(|lane| batch.vitals_of(lane).rest_ticks > 0),
        Test::Carrying => lanes.filter(|lane| batch.vitals_of(lane).carrying().is_some()),
        Test::Steered => lanes & batch.piloted,
        Test::Sent => lanes.filter(|lane| errands::destination(world, &batch.seen[lane]).is_some()),
        Test::Startled if world.taps.is_empty() => Lanes::NONE,
        Test::Startled => lanes.filter(|lane| errands::startling_tap(world, &batch.seen[lane]).is_some()),
        _ => apart(
            simd,
            #[inline(always)]
            || {
                let mask = match *test {
                    Test::AtLeast(count, ref sense) => {
                        sight.gather(simd, context, batch, sense, lanes).vector.x.simd_ge(count)
                    }
                    Test::NearWall(metres) => surroundings::near_wall(simd, context, batch, metres),
                    Test::ObstacleAhead(metres) => scenery::look_ahead(simd, context, batch, metres).1,
                    Test::Above(what, level) => measure(simd, context, batch, what).simd_gt(level),
                    Test::Below(what, level) => measure(simd, context, batch, what).simd_lt(level),
                    _ => unreachable!("the other tests need no vectors"),
                };
                lanes & Lanes::of::<S>(mask)
            },
        ),
    }
}

#[inline(always)]
fn measure<S: Simd>(simd: S, context: &Context, batch: &Batch<S>, what: Measure) -> Floats<S> {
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
        Measure::Temperature => {
            height * (water.temperature[1] - water.temperature[0]) + splat(simd, water.temperature[0])
        }
    }
}
