//! For which deciders a condition holds. Each part is asked only about those that are still in doubt, so nobody
//! looks for what could not matter.

use fearless_simd::prelude::*;
use models::{Measure, Water};

use super::batch::Batch;
use super::deciders::Deciders;
use super::sight::Sight;
use super::subset::Subset;
use super::{destinations, landmarks, people, scenery, surroundings};
use crate::lanes::{Floats, Lanes, U32s, fraction, roll, splat};
use crate::plan::CompiledCondition;

/// Those of `some` for which the condition holds.
pub(super) fn holds<S: Simd>(
    simd: S,
    run: &Deciders,
    condition: &CompiledCondition,
    sight: &mut Sight<S>,
    some: Subset,
) -> Subset {
    let (context, world) = (run.context, run.context.world);
    let mut part_holds = |part: &CompiledCondition, some: Subset| holds(simd, run, part, sight, some);
    macro_rules! each {
        ($some:expr, |$batch:ident| $mask:expr) => {
            run.select(
                simd,
                &$some,
                #[inline(always)]
                |$batch| Lanes::of::<S>($mask),
            )
        };
    }
    match *condition {
        _ if some.is_empty() => some,
        CompiledCondition::All(ref parts) => parts.iter().fold(some, |left, part| part_holds(part, left)),
        CompiledCondition::Any(ref parts) => {
            some.without(parts.iter().fold(some, |left, part| left.without(part_holds(part, left))))
        }
        CompiledCondition::Not(ref part) => some.without(part_holds(part, some)),
        CompiledCondition::Tired => some.filter(|member| run.vitals(member).tired != 0),
        CompiledCondition::Resting => resting_longer_than(simd, run, 0, &some),
        CompiledCondition::Carrying => some.filter(|member| run.vitals(member).carrying().is_some()),
        CompiledCondition::Was(goal) => {
            each!(some, |batch| run.columns.goal.load::<S, U32s<S>>(simd, batch.first).simd_eq(goal as u32))
        }
        CompiledCondition::Steered => some & run.piloted,
        CompiledCondition::Sent if !destinations::any_is_sent(context) => Subset::NONE,
        CompiledCondition::Sent => {
            some.filter(|member| destinations::destination(world, run.seen(member)).is_some())
        }
        CompiledCondition::Startled if world.taps.is_empty() => Subset::NONE,
        CompiledCondition::Startled => {
            some.filter(|member| destinations::startling_tap(world, run.seen(member)).is_some())
        }
        CompiledCondition::Person(_) if world.people.is_empty() => Subset::NONE,
        CompiledCondition::Person(ref wanted) => {
            each!(some, |batch| people::nearest(simd, world, batch, wanted).0)
        }
        CompiledCondition::AtLeast(count, _) if count <= 0.0 => some,
        CompiledCondition::AtLeast(count, ref query) => {
            let seeing = sight.look(simd, run, query, &some);
            each!(seeing, |batch| sight.answer(simd, batch, query).vector.x.simd_ge(count))
        }
        CompiledCondition::Chance { share, stream } => {
            let dice = context.dice.chance.nth(stream);
            each!(some, |batch| fraction::<S>(roll::<S>(dice, batch.id), 8, 24).simd_lt(share))
        }
        CompiledCondition::NearWall(metres) => {
            each!(some, |batch| surroundings::near_wall(simd, context, batch, metres))
        }
        CompiledCondition::ObstacleAhead(metres) => {
            each!(some, |batch| scenery::look_ahead(simd, context, batch, metres).1)
        }
        CompiledCondition::NearScenery(ref tagged) => {
            each!(some, |batch| landmarks::nearest(simd, tagged, batch.position).1)
        }
        CompiledCondition::Above(what, level) => {
            each!(some, |batch| measure(simd, batch, what).simd_gt(level))
        }
        CompiledCondition::Below(what, level) => {
            each!(some, |batch| measure(simd, batch, what).simd_lt(level))
        }
    }
}

/// Those of `some` that have more than this many ticks of rest left.
pub(super) fn resting_longer_than<S: Simd>(simd: S, run: &Deciders, ticks: u32, some: &Subset) -> Subset {
    run.select(
        simd,
        some,
        #[inline(always)]
        |batch| Lanes::of::<S>(run.columns.rest_ticks.load::<S, U32s<S>>(simd, batch.first).simd_gt(ticks)),
    )
}

#[inline(always)]
fn measure<S: Simd>(simd: S, batch: &Batch<S>, what: Measure) -> Floats<S> {
    let world = batch.run.context.world;
    let (water, height) = (&world.water, batch.position.y / world.tank.max.y);
    match what {
        Measure::Health => batch.read(|lane| batch.vitals(lane).health),
        Measure::Hunger => batch.read(|lane| batch.vitals(lane).hunger),
        Measure::Stamina => batch.read(|lane| batch.vitals(lane).stamina),
        Measure::Trait(which) => batch.trait_value(which),
        Measure::Height => height,
        Measure::Light => {
            (height * (1.0 - Water::LIGHT_AT_SAND) + Water::LIGHT_AT_SAND)
                * water.light_at(world.tick.0, world.ticks_per_second)
        }
        Measure::Shade => batch.read(|lane| world.shade.at(batch.seen(lane).position)),
        Measure::Temperature => {
            height * (water.temperature[1] - water.temperature[0]) + splat(simd, water.temperature[0])
        }
    }
}
