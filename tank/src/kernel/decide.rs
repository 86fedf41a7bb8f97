//! From what was seen to what is wanted: the first goal that holds blends its rules.

use fearless_simd::prelude::*;
use glam::Vec3;

use super::batch::Batch;
use super::lanes::{Floats, Mask, Vectors, splat};
use super::tally::Tally;
use super::{Context, surroundings};
use crate::plan::{Goal, Test, Urge};

#[derive(Clone, Copy)]
pub(super) struct Want<S: Simd> {
    /// Of any length. Where it is zero, the creature holds its course.
    pub direction: Vectors<S>,
    pub speed: Floats<S>,
}

#[inline(always)]
pub(super) fn decide<S: Simd>(
    simd: S,
    context: &Context,
    batch: &Batch<S>,
    tallies: &[Tally<S>],
    stack: &mut Vec<Mask<S>>,
) -> Want<S> {
    let cruise = splat(simd, context.mind.limits.cruise);
    let mut want = Want { direction: Vectors::splat(simd, Vec3::ZERO), speed: cruise };
    let mut undecided = Mask::<S>::splat(simd, true);
    for goal in &context.mind.goals {
        let chosen = undecided & holds(simd, context, &goal.when, batch, tallies, stack);
        if chosen.any_true() {
            let blended = blend(simd, context, goal, batch, tallies);
            want.direction = Vectors::select(chosen, blended.direction, want.direction);
            want.speed = chosen.select(blended.speed, want.speed);
            undecided &= !chosen;
        }
    }
    want
}

#[inline(always)]
fn holds<S: Simd>(
    simd: S,
    context: &Context,
    tests: &[Test],
    batch: &Batch<S>,
    tallies: &[Tally<S>],
    stack: &mut Vec<Mask<S>>,
) -> Mask<S> {
    const BALANCED: &str = "a compiled condition has an operand for each operator";
    for test in tests {
        let result = match test {
            Test::Constant(value) => Mask::<S>::splat(simd, *value),
            Test::AtLeast(count, sense) => Tally::of(simd, sense, tallies).vector.x.simd_ge(*count),
            Test::NearWall(metres) => surroundings::wall_distance(simd, context, batch).simd_lt(*metres),
            Test::And => stack.pop().expect(BALANCED) & stack.pop().expect(BALANCED),
            Test::Or => stack.pop().expect(BALANCED) | stack.pop().expect(BALANCED),
            Test::Not => !stack.pop().expect(BALANCED),
        };
        stack.push(result);
    }
    stack.pop().expect(BALANCED)
}

/// The weighted sum of the rules' directions, and the weighted mean speed of those that have a say.
#[inline(always)]
fn blend<S: Simd>(
    simd: S,
    context: &Context,
    goal: &Goal,
    batch: &Batch<S>,
    tallies: &[Tally<S>],
) -> Want<S> {
    let (zero, cruise) = (splat(simd, 0.0), context.mind.limits.cruise);
    let (mut sum, mut haste, mut weights) = (Vectors::splat(simd, Vec3::ZERO), zero, zero);
    for rule in &goal.rules {
        let (says, speed) = if let Urge::MatchSpeed(sense) = &rule.urge {
            let speeds = Tally::of(simd, sense, tallies).vector;
            (speeds.x.simd_gt(0.0), speeds.y / speeds.x)
        } else {
            let direction = direction(simd, context, &rule.urge, batch, tallies);
            sum = sum + direction * splat(simd, rule.weight);
            (direction.has_direction(), splat(simd, rule.speed))
        };
        haste += says.select((speed - cruise) * rule.weight, zero);
        weights += says.select(splat(simd, rule.weight), zero);
    }
    Want { direction: sum, speed: weights.simd_gt(0.0).select(haste / weights, zero) + cruise }
}

#[inline(always)]
fn direction<S: Simd>(
    simd: S,
    context: &Context,
    urge: &Urge,
    batch: &Batch<S>,
    tallies: &[Tally<S>],
) -> Vectors<S> {
    match *urge {
        Urge::Along(ref sense, sign) => Tally::of(simd, sense, tallies).vector.unit() * splat(simd, sign),
        Urge::MatchSpeed(_) => Vectors::splat(simd, Vec3::ZERO),
        Urge::AwayFromWalls { range_m } => surroundings::away_from_walls(simd, context, batch, range_m),
        Urge::KeepHeight { low_m, high_m } => surroundings::keep_height(simd, context, batch, low_m, high_m),
        Urge::Wander { period_ticks, stream } => {
            surroundings::wander(simd, context, batch, period_ticks, stream)
        }
    }
}
