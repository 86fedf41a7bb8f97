//! The creatures that one process holds, and how they take a step.
//!
//! Alone, a slab is the whole tank and [`Slab::step`] is a tick. In a rack a tick has two trades:
//! [`Slab::hand_over`], then [`Slab::share_margins`], then [`Slab::step_with`].

mod news;
mod pilots;
mod shoal;
mod trade;

use fearless_simd::dispatch;
use models::Pose;
use rayon::prelude::*;
pub(crate) use shoal::Shoal;
pub use trade::{Handover, SightMargin};

use crate::creature::Kind;
use crate::explain::Explaining;
use crate::index::{Index, Observer, Sample};
use crate::kernel::{self, Context, Rolls, Run};
use crate::life::{Biology, Mail, Sieve, Turn};
use crate::plan::Plan;
use crate::random::{Dice, Purpose};
use crate::{
    Creature, CreatureId, Event, Explanation, Input, Leaves, Outlook, Phase, Sighting, Spread, State,
    StateHash, VectorLevel, World, populate,
};

/// How many creatures a thread takes at a time.
const CHUNK: usize = 1024;
/// A crowd's sample is kept for this many ticks, so that attention does not flicker.
const SAMPLE_TICKS: u64 = 8;

pub struct Slab {
    world: World,
    /// For each kind.
    shoals: Vec<Shoal>,
    /// What this slab's creatures did in the last tick.
    events: Vec<Event>,
    plan: Plan,
    level: VectorLevel,
    explaining: Explaining,
    // The rest is working memory, kept between ticks only to save allocating it.
    mail: Mail,
    hunted: Sieve,
    next: Vec<Shoal>,
    observers: Vec<Vec<Observer>>,
    indexes: Vec<Index>,
    trade: trade::Workspace,
}

impl Slab {
    /// It runs on the threads of the rayon pool in which it is stepped.
    pub fn new(state: State, level: VectorLevel) -> Self {
        let mut slab = Self {
            plan: Plan::compile(&state.world),
            world: state.world,
            shoals: Vec::new(),
            events: state.events,
            level,
            explaining: Explaining::default(),
            mail: Mail::default(),
            hunted: Sieve::default(),
            next: Vec::new(),
            observers: Vec::new(),
            indexes: Vec::new(),
            trade: trade::Workspace::default(),
        };
        slab.fit_to_plan();
        slab.adopt(&state.creatures);
        slab
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// In every phase.
    pub fn population(&self) -> usize {
        self.shoals.iter().map(Shoal::len).sum()
    }

    pub fn creatures(&self) -> impl Iterator<Item = Creature> {
        self.shoals.iter().flat_map(|shoal| (0..shoal.len()).map(|place| shoal.get(place)))
    }

    /// Of every creature that is in the tank.
    pub fn poses(&self) -> impl Iterator<Item = (CreatureId, Pose)> {
        let present =
            self.shoals.iter().zip(&self.plan.minds).filter(|(_, mind)| mind.kind.phase() != Phase::Gone);
        present.flat_map(|(shoal, _)| {
            let parts = shoal.seen.iter().zip(&shoal.gaits).enumerate();
            parts.map(|(place, (seen, gait))| {
                (seen.id, Creature::pose(&self.world, seen, gait, shoal.vitals.get(place)))
            })
        })
    }

    pub fn state(&self) -> State {
        self.state_in(Vec::new())
    }

    /// The same, in the memory of a list that is no longer needed.
    pub fn state_in(&self, mut creatures: Vec<Creature>) -> State {
        creatures.clear();
        creatures.reserve(self.population());
        self.creatures().for_each(|creature| creatures.push(creature));
        State { world: self.world.clone(), creatures, events: self.events.clone() }
    }

    /// That of [`Self::state`], without a copy of every creature.
    pub fn hash(&self) -> StateHash {
        let head = State { world: self.world.clone(), creatures: Vec::new(), events: self.events.clone() };
        head.hash_with(crate::state::sum_of(self.creatures()))
    }

    /// From the next step on, notes what this creature wants and why. It changes nothing in the tank.
    pub fn explain(&mut self, creature: Option<CreatureId>) {
        self.explaining.creature = creature;
    }

    /// If this slab stepped that creature in the last tick.
    pub fn explanation(&self) -> Option<Explanation> {
        self.explaining.noted()
    }

    /// What each visitor's creature that this slab stepped in the last tick saw.
    pub fn outlooks(&self) -> Vec<Outlook> {
        self.explaining.outlooks().clone()
    }

    /// From a sample of its creatures.
    pub fn spread(&self) -> Spread {
        let stride = self.population() / Spread::SAMPLE + 1;
        let sample = self.shoals.iter().flat_map(|shoal| &shoal.seen[..shoal.len()]).step_by(stride);
        Spread::of(&Leaves::of(&self.world.tank), sample.map(|seen| seen.position), self.population())
    }

    /// One tick of a tank that is all in this slab.
    pub fn step(&mut self, inputs: &[Input]) {
        self.apply(inputs, true);
        let news = self.gather_news();
        self.take_news(news, std::iter::empty());
        self.advance();
    }

    fn adopt(&mut self, creatures: &[Creature]) {
        for creature in
            creatures.iter().filter(|creature| creature.seen.species.index() < self.world.species.len())
        {
            self.shoals[creature.seen.kind().index()].push(creature);
        }
    }

    /// Of a tank's slabs, one must be the `nursery`. New creatures start there, and migrate like any others.
    fn apply(&mut self, inputs: &[Input], nursery: bool) {
        let mut new = Vec::new();
        for input in inputs {
            let stock = if let Input::Stock(stock) = input { Some(stock) } else { None };
            let before = stock
                .and_then(|stock| Some((stock, self.world.lineages.get(stock.species.index())?.ids.count())));
            self.world.apply(input);
            let Some((stock, before)) = before else { continue };
            let ids = &self.world.lineages[stock.species.index()].ids;
            if stock.count < before {
                let surplus = |seen: &Sighting| seen.species == stock.species && !ids.holds(seen.id);
                new.retain(|one: &Creature| !surplus(&one.seen));
                self.shoals.iter_mut().for_each(|shoal| shoal.take_out(surplus, drop));
            } else if nursery {
                new.extend(ids.after(before).map(populate::newcomer(&self.world, stock)));
            }
        }
        if inputs.iter().any(Input::changes_a_mind) {
            self.plan = Plan::compile(&self.world);
            self.fit_to_plan();
        }
        self.adopt(&new);
    }

    fn fit_to_plan(&mut self) {
        let kinds = self.plan.minds.len();
        self.shoals.resize_with(kinds, Shoal::default);
        self.next.resize_with(kinds, Shoal::default);
        self.observers.resize_with(kinds, Vec::new);
        self.shoals
            .iter_mut()
            .zip(&self.plan.minds)
            .for_each(|(shoal, mind)| shoal.resize(shoal.len(), mind.eventful));
    }

    fn advance(&mut self) {
        self.sort();
        self.swim_and_live();
        std::mem::swap(&mut self.shoals, &mut self.next);
        self.regroup();
        self.world.tick = self.world.tick.next();
    }

    fn sort(&mut self) {
        let Self { world, plan, shoals, indexes, observers, level, hunted, .. } = self;
        let sample = Sample {
            dice: Dice::new(world.seed, Purpose::Sample, world.tick.0 / SAMPLE_TICKS),
            exempt: hunted,
        };
        indexes.resize_with(plan.indexes.len(), Index::default);
        let mut lists: Vec<Option<&mut Vec<Observer>>> = plan.indexes.iter().map(|_| None).collect();
        for (mind, observers) in plan.minds.iter().zip(observers) {
            if let Some(home) = mind.home {
                lists[home] = Some(observers);
            }
        }
        // An index is of no use to a slab that has none of those who look in it.
        let mut used: Vec<bool> = lists.iter().map(Option::is_some).collect();
        for (mind, _) in plan.minds.iter().zip(&*shoals).filter(|(_, shoal)| shoal.len() > 0) {
            mind.looks.iter().for_each(|look| used[look.index] = true);
        }
        (indexes, &plan.indexes, lists, used).into_par_iter().for_each(
            |(index, planned, observers, used)| {
                let shoal = &shoals[planned.kind.index()];
                let (seen, observers) =
                    (if used { &shoal.seen[..] } else { &[] }, observers.map(|list| (shoal.len(), list)));
                dispatch!(level.0, _simd => index.build(planned, seen, sample, observers));
            },
        );
    }

    fn swim_and_live(&mut self) {
        let Self { world, plan, shoals, indexes, observers, level, next, mail, events, .. } = self;
        let (world, plan, shoals, indexes, mail) = (&*world, &*plan, &shoals[..], &indexes[..], &*mail);
        let (rolls, level, explaining) = (Rolls::at(world), *level, &self.explaining);
        explaining.forget();
        let each_kind = (next, shoals, &plan.minds, observers).into_par_iter().flat_map(
            |(next, shoal, mind, observers)| {
                next.resize(shoal.len(), mind.eventful);
                let mut vitals = next.vitals.chunks_mut(CHUNK);
                let parts = next.seen.chunks_mut(CHUNK).zip(next.gaits.chunks_mut(CHUNK));
                let runs: Vec<Run> = parts
                    .map(|(seen, gaits)| Run { seen, gaits, vitals: vitals.next().unwrap_or_default() })
                    .collect();
                let observers = &observers[..];
                runs.into_par_iter().enumerate().flat_map_iter(move |(nth, run)| {
                    let (biology, mut events) = (Biology::new(world, mind, mail, rolls.life), Vec::new());
                    if mind.kind.phase().in_water() {
                        let context =
                            Context { world, plan, shoals, indexes, mind, biology, rolls, explaining };
                        let observers = &observers[nth * CHUNK..][..run.seen.len()];
                        dispatch!(level.0, simd => kernel::step(simd, &context, observers, run, &mut events));
                    } else {
                        for (place, ((seen, gait), vitals)) in
                            run.seen.iter_mut().zip(run.gaits).zip(run.vitals).enumerate()
                        {
                            Creature { seen: *seen, gait: *gait, vitals: *vitals } =
                                shoal.get(nth * CHUNK + place);
                            biology.live(&mut Turn { seen, vitals, events: &mut events }, None, false);
                        }
                    }
                    events
                })
            },
        );
        events.par_extend(each_kind);
    }

    /// Moves each creature that has died, been born or the like to the shoal of its new kind.
    fn regroup(&mut self) {
        let mut changed = Vec::new();
        for (shoal, kind) in self
            .shoals
            .iter_mut()
            .zip(Kind::all(self.world.species.len()))
            .filter(|(shoal, _)| shoal.eventful)
        {
            shoal.take_out(|seen| seen.phase() != kind.phase(), |creature| changed.push(creature));
        }
        self.adopt(&changed);
    }
}
