//! The few creatures in a batch that visitors are steering.

use fearless_simd::prelude::*;
use glam::Vec3;

use super::batch::Batch;
use super::deciders::Deciders;
use super::sight::Sight;
use super::subset::Subset;
use super::{StepContext, conditions, scenery, whom_it_sees};
use crate::event::Effect;
use crate::explain::{PilotSight, SeenNeighbour};
use crate::lanes::{Floats, Lanes, MAX_LANES, U32s, Vectors};
use crate::plan::{CompiledGoal, Steering};
use crate::{Event, Phase, VisibleState};

/// The lanes whose creatures visitors are steering.
#[inline(always)]
pub(super) fn lanes<S: Simd>(context: &StepContext, ids: U32s<S>) -> Lanes {
    let mut lanes = Lanes::NONE;
    for id in context.world.pilots.iter().filter_map(|pilot| pilot.creature) {
        lanes = lanes | Lanes::of::<S>(ids.simd_eq(id.0));
    }
    if context.mind.kind.phase() == Phase::Alive { lanes } else { Lanes::NONE }
}

/// The way that each visitor points, bent round whatever is in the way, and the speed.
#[inline(always)]
pub(super) fn mode<S: Simd>(
    simd: S,
    context: &StepContext,
    batch: &Batch<S>,
    look_ahead_m: f32,
    usual_speed: f32,
) -> (Vectors<S>, Floats<S>) {
    let (world, mut ways, mut speeds) = (context.world, [Vec3::ZERO; MAX_LANES], [0.0; MAX_LANES]);
    for lane in batch.piloted().iter() {
        let me = batch.seen(lane);
        if let Some(pilot) = world.pilot_of(me.id) {
            (ways[lane], speeds[lane]) =
                pilot.mode(&world.tank, world.tick, &world.species[me.species.index()], me, usual_speed);
        }
    }
    let swerve = scenery::look_ahead(simd, context, batch, look_ahead_m).0;
    let way = (Vectors::load(simd, &ways) + swerve).unit();
    (
        Vectors::select(batch.piloted().mask(simd), way, Vectors::splat(simd, Vec3::ZERO)),
        Floats::<S>::from_slice(simd, &speeds[..Floats::<S>::LEN]),
    )
}

/// Logs what one member sees, and which of those count for the goal that would steer it if the visitor let go.
pub(super) fn record_sight<S: Simd>(simd: S, run: &Deciders, sight: &mut Sight<S>, member: usize) {
    let (context, mind, me) = (run.context, run.context.mind, *run.seen(member));
    let own = |goal: &&CompiledGoal| {
        !goal.rules.iter().any(|rule| matches!(rule.steering, Steering::AsSteered { .. }))
    };
    let goal = (mind.goals.iter().filter(own))
        .find(|goal| !conditions::holds(simd, run, &goal.when, sight, Subset::only(member)).is_empty());
    let mut neighbours = Vec::new();
    whom_it_sees::for_each(simd, run, sight, (member, goal), |other, _, rules| {
        neighbours.push(SeenNeighbour { other, attended: rules != 0 });
    });
    neighbours.sort_by_key(|neighbour| (neighbour.other.id, !neighbour.attended));
    neighbours.dedup_by_key(|neighbour| neighbour.other.id);
    context.decision_log.record_pilot_sight(PilotSight { creature: me, neighbours });
}

/// Tells every slab where a steered creature has got to, and hides it from hunters while it is sheltered.
pub(super) fn report_position(
    context: &StepContext,
    me: &mut VisibleState,
    bumped: bool,
    events: &mut Vec<Event>,
) {
    if let Some(pilot) = context.world.pilot_of(me.id).filter(|_| me.phase() == Phase::Alive) {
        events.push(Event { to: me.id, from: me.id, effect: Effect::Steered { to: me.position, bumped } });
        if pilot.is_sheltered(context.world.tick) {
            me.goal = VisibleState::SHELTERED;
        }
    }
}
