//! From what is seen to an intent: the first goal that holds blends its rules.

use std::any::Any;
use std::cell::Cell;

use fearless_simd::prelude::*;

use super::batch::Batch;
use super::deciders::{DeciderColumns, Deciders};
use super::rules::{self, Blend};
use super::sight::Sight;
use super::subset::Subset;
use super::{Scene, StepContext, conditions, piloted, whom_it_sees};
use crate::creature::Kind;
use crate::lanes::{Floats, Lanes, MAX_LANES, Vectors, fraction, roll, splat, zip_into};
use crate::life::Quarry;
use crate::plan::{CompiledCondition, CompiledGoal};
use crate::random::Dice;
use crate::turns::DecisionRun;
use crate::{CreatureId, Intent, VisibleState};

struct Scratch<S: Simd> {
    columns: DeciderColumns,
    sight: Sight<S>,
    blends: Vec<Blend<S>>,
}

thread_local! {
    /// A [`Scratch`] at the vector level that was last used, kept only to save allocating it.
    static SCRATCH: Cell<Option<Box<dyn Any>>> = const { Cell::new(None) };
}

/// It is not inlined, so that its large temporary is not on every run's stack.
#[inline(never)]
fn new_scratch<S: Simd>(simd: S) -> Box<Scratch<S>> {
    Box::new(Scratch { columns: DeciderColumns::default(), sight: Sight::new(simd), blends: Vec::new() })
}

/// Gives each of a run a new goal and intent.
#[inline(always)]
pub(crate) fn decide<S: Simd>(simd: S, context: &StepContext, scene: &Scene, out: DecisionRun) {
    let mut scratch = SCRATCH.take().and_then(|any| any.downcast().ok()).unwrap_or_else(|| new_scratch(simd));
    let Scratch { columns, sight, blends } = &mut *scratch;
    let run = &Deciders::load(simd, context, scene, (out.slots, out.upcoming), columns);
    sight.begin(context.mind);
    blends.clear();
    blends.resize(out.slots.len().div_ceil(Floats::<S>::LEN), Blend::empty(simd));
    out.goals.fill(VisibleState::NO_GOAL);

    let mut undecided = run.all;
    for (slot, goal) in context.mind.goals.iter().enumerate() {
        let chosen = choosing(simd, run, (slot, goal), sight, undecided);
        if chosen.is_empty() {
            continue;
        }
        if let Some(member) = run.explained_among(&chosen) {
            context.decision_log.record_goal(*run.seen(member), slot);
        }
        rules::blend(simd, run, goal, sight, chosen, blends);
        for (first, lanes) in chosen.vectors(MAX_LANES) {
            match &mut out.goals[first..] {
                goals if lanes == Lanes::first(MAX_LANES) => goals[..MAX_LANES].fill(slot as u8),
                goals => lanes.iter().for_each(|lane| goals[lane] = slot as u8),
            }
        }
        pick_quarries(simd, run, goal, sight, &chosen, out.quarries);
        undecided = undecided.without(chosen);
    }
    write_intents(simd, run, blends, out.intents);
    sight.end(context.mind);
    whom_it_sees::explain(simd, run, sight, out.goals);
    run.piloted.iter().for_each(|member| piloted::record_sight(simd, run, sight, member));
    SCRATCH.set(Some(scratch));
}

/// Those of the `undecided` that take up a goal, or go on with it.
fn choosing<S: Simd>(
    simd: S,
    run: &Deciders,
    (slot, goal): (usize, &CompiledGoal),
    sight: &mut Sight<S>,
    undecided: Subset,
) -> Subset {
    if goal.lasts_ticks == 0 {
        return conditions::holds(simd, run, &goal.when, sight, undecided);
    }
    let resting = conditions::resting_longer_than(simd, run, 0, &undecided);
    let lasting = conditions::resting_longer_than(simd, run, goal.rest_ticks, &resting);
    conditions::holds(simd, run, &CompiledCondition::Was(slot), sight, lasting)
        | conditions::holds(simd, run, &goal.when, sight, undecided.without(resting))
}

fn pick_quarries<S: Simd>(
    simd: S,
    run: &Deciders,
    goal: &CompiledGoal,
    sight: &mut Sight<S>,
    chosen: &Subset,
    quarries: &mut [Option<Quarry>],
) {
    let Some(query) = &goal.quarry else { return };
    chosen.iter().for_each(|member| quarries[member] = None);
    let seeing = sight.look(simd, run, query, chosen);
    if let Some(crowd) = &goal.crowd {
        sight.look(simd, run, crowd, &seeing);
    }
    run.each_batch(
        simd,
        &seeing,
        #[inline(always)]
        |batch| {
            let (picked, mut crowd) = (sight.answer(simd, batch, query), splat(simd, 0.0));
            if let Some(query) = &goal.crowd {
                crowd = sight.answer(simd, batch, query).vector.x;
            }
            let distance2 = picked.vector.length2();
            for lane in (batch.lanes & Lanes::of::<S>(picked.vector.has_direction())).iter() {
                let (id, kind) = (CreatureId(picked.id[lane]), Kind(picked.kind[lane] as u8));
                quarries[batch.first + lane] =
                    Some(Quarry { id, kind, distance2: distance2[lane], crowd: crowd[lane] });
            }
        },
    );
}

fn write_intents<S: Simd>(simd: S, run: &Deciders, blends: &[Blend<S>], intents: &mut [Intent]) {
    let (context, limits, lanes) = (run.context, &run.context.mind.limits, Floats::<S>::LEN);
    // A pad can steer a drawing of any species, even one that has no rule for that.
    let overrules = !(context.mind.is_steerable || run.piloted.is_empty());
    run.each_batch(
        simd,
        &run.all,
        #[inline(always)]
        |batch| {
            let blend = &blends[batch.first / lanes];
            let (mut direction, mut haste) = (blend.direction, blend.haste());
            if overrules {
                let (way, speed) =
                    piloted::mode(simd, context, batch, 0.0, limits.cruise.midpoint(limits.max_speed));
                let mask = batch.piloted().mask(simd);
                (direction, haste) =
                    (Vectors::select(mask, way, direction), mask.select(speed - limits.cruise, haste));
            }
            let mut aim = direction.unit_or(batch.heading);
            if limits.noise > 0.0 {
                aim = (aim + gaussian(context.dice.noise, batch) * splat(simd, limits.noise))
                    .unit_or(batch.heading);
            }
            let (fields, records) =
                ([aim.x, aim.y, aim.z, haste], bytemuck::cast_slice_mut(&mut intents[batch.first..]));
            if records.len() >= lanes {
                zip_into::<S>(fields, records);
            } else {
                let mut whole = [[0.0; 4]; MAX_LANES];
                zip_into::<S>(fields, &mut whole);
                records.copy_from_slice(&whole[..records.len()]);
            }
        },
    );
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
