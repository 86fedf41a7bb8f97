//! The kernel: it steps a run of creatures of one kind, a vector at a time. [`step`] is the whole of it. Those
//! whose turn it is are gathered into vectors, and look and decide. Then all swim, and each lives.

mod batch;
mod body;
mod conditions;
mod contact;
mod context;
mod decide;
mod destinations;
mod drawn;
mod landmarks;
mod lanes;
mod neighbour_pass;
mod people;
mod piloted;
mod posture;
mod room;
mod scenery;
mod search;
mod sight;
mod surroundings;
mod tally;
mod whom_it_sees;

use std::any::Any;
use std::cell::Cell;
use std::sync::Mutex;

use fearless_simd::prelude::*;

use self::batch::{Batch, Gaits};
pub(crate) use self::context::{StepContext, TickDice};
use self::lanes::{Floats, Lanes, MAX_LANES};
use self::sight::BatchSight;
use crate::index::Observer;
use crate::life::{CreatureMut, Decision, Quarry};
use crate::{Creature, Event, Gait, VisibleState, Vitals};

/// Where the next state of a run of creatures goes.
pub(crate) struct OutputRun<'a> {
    pub seen: &'a mut [VisibleState],
    pub gaits: &'a mut [Gait],
    /// Empty unless the kind needs vitals.
    pub vitals: &'a mut [Vitals],
}

/// Working memory for a run. A *slot* here is a place in the run.
struct Scratch<S: Simd> {
    sight: BatchSight<S>,
    /// The obstacles near the run, and near a batch.
    in_reach: Vec<u16>,
    obstacles: Vec<u16>,
    /// The creatures that decide in this tick, by slot.
    deciders: Vec<Observer>,
    /// For each of those, the creature that its goal picked out.
    quarries: Vec<Option<Quarry>>,
}

// Each thread's working memory, kept only to save allocating it.
thread_local! {
    static EVENTS: Cell<Vec<Event>> = const { Cell::new(Vec::new()) };
    /// A [`Scratch`] at the vector level that was last used.
    static SCRATCH: Cell<Option<Box<dyn Any>>> = const { Cell::new(None) };
}

/// Runs `work` with this thread's own list of events, and then appends that to `all`.
pub(crate) fn with_events(all: &Mutex<&mut Vec<Event>>, work: impl FnOnce(&mut Vec<Event>)) {
    let mut own = EVENTS.take();
    work(&mut own);
    all.lock().expect("nothing panics with the lock held").append(&mut own);
    EVENTS.set(own);
}

/// Steps `observers` from the state in `context`, writing their next state to `run` and their events to
/// `events`.
#[inline(always)]
pub(crate) fn step<S: Simd>(
    simd: S,
    context: &StepContext,
    observers: &[Observer],
    mut run: OutputRun,
    events: &mut Vec<Event>,
) {
    let mut scratch = match SCRATCH.take().and_then(|any| any.downcast::<Scratch<S>>().ok()) {
        Some(kept) => kept,
        None => Box::new(Scratch {
            sight: BatchSight::new(simd),
            in_reach: Vec::new(),
            obstacles: Vec::new(),
            deciders: Vec::new(),
            quarries: Vec::new(),
        }),
    };
    let arrays = &context.by_kind[context.mind.kind.index()];
    for ((observer, seen), gait) in observers.iter().zip(&mut *run.seen).zip(&mut *run.gaits) {
        (*seen, *gait) = (arrays.seen[observer.source()], arrays.gaits[observer.source()]);
    }
    for (observer, vitals) in observers.iter().zip(&mut *run.vitals) {
        *vitals = arrays.vitals[observer.source()];
    }
    scenery::near_run(context, observers, &mut scratch.in_reach);
    list_deciders(context, observers, run.seen, &mut scratch.deciders);
    look_and_decide(simd, context, &mut run, &mut scratch);
    swim_and_live(simd, context, run, &mut scratch, events);
    SCRATCH.set(Some(scratch));
}

/// Lists those whose turn it is to decide. Each creature has its own tick in its species' reaction time, so
/// every tick has as much work. One that a visitor steers decides at every tick.
#[inline(always)]
fn list_deciders(
    context: &StepContext,
    observers: &[Observer],
    seen: &[VisibleState],
    list: &mut Vec<Observer>,
) {
    let (world, period) = (context.world, u64::from(context.mind.limits.reaction_ticks));
    let (now, mut count, mut apart) = (world.tick.0 % period, 0, false);
    list.resize(observers.len(), Observer::new(0, false));
    for (slot, (observer, seen)) in (0..).zip(observers.iter().zip(seen)) {
        let own_tick = || (u64::from(context.dice.per_creature.roll(seen.id.0)) * period) >> 32;
        let decides = period == 1 || (own_tick() == now) | world.pilot_of(seen.id).is_some();
        apart |= observer.begins_group();
        list[count] = Observer::new(slot, apart);
        count += usize::from(decides);
        apart &= !decides;
    }
    list.truncate(count);
}

/// Gives each of the deciders a new goal and intent, and lists their quarries.
#[inline(always)]
fn look_and_decide<S: Simd>(simd: S, context: &StepContext, run: &mut OutputRun, scratch: &mut Scratch<S>) {
    let Scratch { sight, in_reach, obstacles, deciders, quarries } = scratch;
    let (mut seen, mut vitals) = ([Creature::BLANK.seen; MAX_LANES], [Vitals::FRESH; MAX_LANES]);
    sight.fit(simd, context.mind);
    quarries.clear();
    while quarries.len() < deciders.len() {
        let (count, group_ends) = next_batch(&deciders[quarries.len()..], Floats::<S>::LEN);
        let slots = deciders[quarries.len()..][..count].iter().map(|decider| decider.source());
        let vitals = &mut vitals[..count.min(run.vitals.len())];
        slots.clone().zip(&mut seen).for_each(|(slot, seen)| *seen = run.seen[slot]);
        slots.clone().zip(&mut *vitals).for_each(|(slot, vitals)| *vitals = run.vitals[slot]);

        let batch = load(simd, context, &seen[..count], vitals, in_reach, obstacles);
        sight.begin(simd, context, &batch, group_ends);
        let (intents, decisions) = decide::decide(simd, context, &batch, sight);
        if context.decision_log.creature.is_some() {
            whom_it_sees::explain(simd, context, &batch, sight, &decisions.goals);
        }
        for lane in batch.piloted.iter() {
            piloted::record_sight(simd, context, &batch, sight, lane);
        }
        for ((slot, intent), goal) in slots.zip(intents.unload()).zip(decisions.goals) {
            (run.gaits[slot].intent, run.seen[slot].goal) = (intent, goal);
        }
        quarries.extend(&decisions.quarries[..count]);
    }
}

/// Moves every creature of the run by its intent, and then lets it live.
#[inline(always)]
fn swim_and_live<S: Simd>(
    simd: S,
    context: &StepContext,
    run: OutputRun,
    scratch: &mut Scratch<S>,
    events: &mut Vec<Event>,
) {
    let Scratch { in_reach, obstacles, deciders, quarries, .. } = scratch;
    let (lanes, mut decided) = (Floats::<S>::LEN, deciders.iter().zip(&*quarries).peekable());
    context.decision_log.follow(run.seen);
    for (first, (seen, gaits)) in
        (0..).step_by(lanes).zip(run.seen.chunks_mut(lanes).zip(run.gaits.chunks_mut(lanes)))
    {
        let vitals = run.vitals.get_mut(first..first + seen.len()).unwrap_or_default();
        let (mut batch, mut in_lanes) =
            (load(simd, context, seen, vitals, in_reach, obstacles), Gaits::load(simd, gaits));
        let (bumped, piloted) = (body::swim(simd, context, &mut batch, &mut in_lanes), batch.piloted);
        let [front, back] = batch.unload();
        seen.iter_mut()
            .zip(front)
            .zip(back)
            .for_each(|((seen, front), back)| *seen.halves_mut() = [front, back]);
        in_lanes.store(gaits);

        for (lane, ((seen, gait), vitals)) in seen.iter_mut().zip(gaits).zip(vitals).enumerate() {
            let decision = decided.next_if(|(decider, _)| decider.source() == first + lane);
            context.life_step.live(
                &mut CreatureMut { seen, gait, vitals, events },
                decision.map(|(_, &quarry)| Decision { quarry }),
                bumped.without(piloted).has(lane),
            );
        }
        piloted
            .iter()
            .for_each(|lane| piloted::report_position(context, &mut seen[lane], bumped.has(lane), events));
    }
}

/// Loads a batch, and finds which of the obstacles `in_reach` are near it, and which of it visitors steer.
#[inline(always)]
fn load<'a, S: Simd>(
    simd: S,
    context: &StepContext,
    seen: &'a [VisibleState],
    vitals: &'a [Vitals],
    in_reach: &[u16],
    obstacles: &'a mut Vec<u16>,
) -> Batch<'a, S> {
    let mut batch = Batch::load(simd, seen, vitals);
    obstacles.clear();
    if !in_reach.is_empty() {
        let reach = batch.position.bounds(batch.lanes).grown(context.mind.obstacle_range_m * 1.01);
        let is_near = |slot: &&u16| {
            let bounds = &context.plan.obstacles[usize::from(**slot)].1;
            (bounds.min.cmplt(reach.max) & bounds.max.cmpgt(reach.min)).all()
        };
        obstacles.extend(in_reach.iter().filter(is_near));
    }
    (batch.obstacles, batch.piloted) = (obstacles, piloted::lanes(context, &batch));
    batch.drawn = drawn::lanes(context, &batch);
    batch
}

/// How many observers go into the next vector, and the last lane of each group in it.
/// Each group costs a search of its own, so one is split only if it fills the vector alone.
#[inline(always)]
fn next_batch(observers: &[Observer], lanes: usize) -> (usize, Lanes) {
    let mut ends = if observers.len() <= lanes { 1 << (observers.len() - 1) } else { 0_u32 };
    for (lane, follower) in observers[1..].iter().take(lanes).enumerate() {
        ends |= u32::from(follower.begins_group()) << lane;
    }
    let ends = if ends == 0 { 1 << (lanes - 1) } else { ends };
    (ends.ilog2() as usize + 1, Lanes(ends))
}
