//! What each of a goal's rules wants, and their weighted sum.

use fearless_simd::prelude::*;
use glam::Vec3;
use models::Trait;

use super::batch::Batch;
use super::deciders::Deciders;
use super::sight::Sight;
use super::subset::Subset;
use super::{conditions, destinations, drawn, landmarks, people, piloted, scenery, surroundings};
use crate::lanes::{Floats, Mask, Vectors, splat};
use crate::plan::{CompiledGoal, CompiledRule, Steering};

/// The sums over the rules that have had a say in each lane.
#[derive(Clone, Copy)]
pub(super) struct Blend<S: Simd> {
    pub direction: Vectors<S>,
    hastes: Floats<S>,
    weights: Floats<S>,
}

impl<S: Simd> Blend<S> {
    #[inline(always)]
    pub fn empty(simd: S) -> Self {
        Self {
            direction: Vectors::splat(simd, Vec3::ZERO),
            hastes: splat(simd, 0.0),
            weights: splat(simd, 0.0),
        }
    }

    /// The weighted mean of how much faster than cruising the rules want to swim.
    #[inline(always)]
    pub fn haste(&self) -> Floats<S> {
        self.weights.simd_gt(0.0).select(self.hastes / self.weights, splat(self.weights.token(), 0.0))
    }

    #[inline(always)]
    fn add_haste(&mut self, has_say: Mask<S>, haste: Floats<S>, weight: f32) {
        let zero = splat(haste.token(), 0.0);
        self.hastes += has_say.select(haste * weight, zero);
        self.weights += has_say.select(splat(haste.token(), weight), zero);
    }
}

/// Adds a goal's rules to the blends of those that have `chosen` it. There is a blend for each vector.
pub(super) fn blend<S: Simd>(
    simd: S,
    run: &Deciders,
    goal: &CompiledGoal,
    sight: &mut Sight<S>,
    chosen: Subset,
    blends: &mut [Blend<S>],
) {
    let explained = run.explained_among(&chosen);
    for rule in &goal.rules {
        let some = conditions::holds(simd, run, &rule.when, sight, chosen);
        if !some.is_empty() {
            add_rule(simd, run, rule, sight, (some, explained), blends);
        }
    }
    run.each_batch(
        simd,
        &(run.drawn & chosen),
        #[inline(always)]
        |batch| {
            let sum = &mut blends[batch.first / Floats::<S>::LEN].direction;
            let pulled =
                sum.plus(drawn::toward_its_depth(simd, run.context, batch), splat(simd, goal.median_weight));
            *sum = Vectors::select(batch.lanes.mask(simd), pulled, *sum);
        },
    );
}

fn add_rule<S: Simd>(
    simd: S,
    run: &Deciders,
    rule: &CompiledRule,
    sight: &mut Sight<S>,
    (some, explained): (Subset, Option<usize>),
    blends: &mut [Blend<S>],
) {
    let (context, cruise) = (run.context, run.context.mind.limits.cruise);
    let leaning = rule.leaning.filter(|_| !run.drawn.is_empty());
    // Each way of steering has a loop of its own, which is short enough for several vectors to overlap.
    macro_rules! each {
        ($some:expr, |$batch:ident, $blend:ident| $work:expr) => {
            run.each_batch(
                simd,
                &$some,
                #[inline(always)]
                |$batch| {
                    let $blend = &mut blends[$batch.first / Floats::<S>::LEN];
                    $work
                },
            )
        };
    }
    macro_rules! steer {
        ($some:expr, |$batch:ident| with_speed $wanted:expr) => {
            each!($some, |$batch, blend| {
                let (mut direction, speed) = $wanted;
                if let Some(leaning) = leaning {
                    direction = direction * drawn::factors(simd, context, $batch, leaning);
                }
                let has_say = $batch.lanes.mask(simd) & direction.has_direction();
                blend.direction = Vectors::select(
                    has_say,
                    blend.direction.plus(direction, splat(simd, rule.weight)),
                    blend.direction,
                );
                blend.add_haste(has_say, speed - cruise, rule.weight);
                if let Some(member) = explained {
                    explain($batch, member, rule, has_say, direction);
                }
            })
        };
        ($some:expr, |$batch:ident| $direction:expr) => {
            steer!($some, |$batch| with_speed($direction, splat(simd, rule.speed)))
        };
    }
    match rule.steering {
        Steering::MatchSpeed(ref query) => each!(sight.look(simd, run, query, &some), |batch, blend| {
            let speeds = sight.answer(simd, batch, query).vector;
            let has_say = batch.lanes.mask(simd) & speeds.x.simd_gt(0.0);
            blend.add_haste(has_say, speeds.y / speeds.x - cruise, rule.weight)
        }),
        Steering::SetSpeed => each!(some, |batch, blend| {
            blend.add_haste(batch.lanes.mask(simd), splat(simd, rule.speed - cruise), rule.weight)
        }),
        Steering::AsSteered { look_ahead_m } => {
            steer!(some, |batch| with_speed piloted::mode(simd, context, batch, look_ahead_m, rule.speed))
        }
        Steering::Along(ref query, sign) => steer!(sight.look(simd, run, query, &some), |batch| {
            sight.answer(simd, batch, query).vector.unit() * splat(simd, sign)
        }),
        Steering::AwayFromWalls { range_m } => {
            steer!(some, |batch| surroundings::away_from_walls(simd, context, batch, range_m))
        }
        Steering::KeepHeight { low_m, high_m } => {
            steer!(some, |batch| surroundings::keep_height(simd, context, batch, low_m, high_m))
        }
        Steering::Wander { period_ticks, stream } => steer!(some, |batch| {
            surroundings::wander(simd, context, batch, period_ticks, stream)
                * batch.trait_value(Trait::Twistedness)
        }),
        Steering::Person(..) if context.world.people.is_empty() => {}
        Steering::Person(ref wanted, sign) => {
            steer!(some, |batch| people::nearest(simd, context.world, batch, wanted).1 * splat(simd, sign))
        }
        Steering::StraightOn => steer!(some, |batch| batch.heading),
        Steering::IntoCurrent => {
            steer!(some, |batch| surroundings::current(simd, context, batch.position).unit()
                * splat(simd, -1.0))
        }
        Steering::AvoidObstacles { range_m } => {
            steer!(some, |batch| scenery::look_ahead(simd, context, batch, range_m).0)
        }
        Steering::FromLandmark(ref tagged, sign) => {
            steer!(some, |batch| landmarks::nearest(simd, tagged, batch.position).0 * splat(simd, sign))
        }
        Steering::AsSent if !destinations::any_is_sent(context) => {}
        Steering::AsSent
        | Steering::AwayFromTap
        | Steering::TowardRemembered(_)
        | Steering::FollowPath(_) => {
            steer!(some, |batch| Vectors::load(
                simd,
                &destinations::directions(context, &rule.steering, batch)
            )
            .unit())
        }
    }
}

/// Logs a rule's direction for one member, if it is in this batch and the rule has a say for it.
#[inline(always)]
fn explain<S: Simd>(
    batch: &Batch<S>,
    member: usize,
    rule: &CompiledRule,
    has_say: Mask<S>,
    direction: Vectors<S>,
) {
    let lane = member.wrapping_sub(batch.first);
    if lane < Floats::<S>::LEN && has_say.test(lane) {
        batch.run.context.decision_log.record_rule(rule.slot, direction.lane(lane) * rule.weight);
    }
}
