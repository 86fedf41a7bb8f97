//! The creatures that one process holds, and how they take a step.
//!
//! Alone, a slab is the whole tank and [`Slab::step`] is a tick. In a rack a tick has two trades:
//! [`Slab::hand_over`], then [`Slab::share_margins`], then [`Slab::step_with`].

mod trade;

use fearless_simd::dispatch;
use models::{Pose, SpeciesId};
use rayon::prelude::*;
pub use trade::{Handover, SightMargin};

use crate::index::{Index, Observer};
use crate::kernel::{self, Context};
use crate::plan::Plan;
use crate::random::{Dice, Purpose};
use crate::{Creature, Inner, Input, Sighting, State, VectorLevel, World};

/// How many creatures a thread takes at a time.
const CHUNK: usize = 1024;
/// A crowd's sample is kept for this many ticks, so that attention does not flicker.
const SAMPLE_TICKS: u64 = 8;

/// The creatures of one species. During a step, the sight margin follows the slab's own in `seen`.
#[derive(Default)]
pub(crate) struct Shoal {
    pub seen: Vec<Sighting>,
    pub inner: Vec<Inner>,
}

pub struct Slab {
    world: World,
    plan: Plan,
    level: VectorLevel,
    shoals: Vec<Shoal>,
    // The rest is working memory, kept between ticks only to save allocating it.
    next: Vec<Shoal>,
    observers: Vec<Vec<Observer>>,
    indexes: Vec<Index>,
    trade: trade::Workspace,
}

impl Slab {
    /// It runs on the threads of the rayon pool in which it is stepped.
    pub fn new(state: State, level: VectorLevel) -> Self {
        let species = state.world.species.len();
        let shoals = || std::iter::repeat_with(Shoal::default).take(species).collect();
        let mut slab = Self {
            plan: Plan::compile(&state.world),
            world: state.world,
            level,
            shoals: shoals(),
            next: shoals(),
            observers: vec![Vec::new(); species],
            indexes: Vec::new(),
            trade: trade::Workspace::default(),
        };
        slab.adopt(&state.creatures);
        slab
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn population(&self) -> usize {
        self.shoals.iter().map(|shoal| shoal.inner.len()).sum()
    }

    pub fn creatures(&self) -> impl Iterator<Item = Creature> {
        self.shoals.iter().enumerate().flat_map(|(s, shoal)| {
            let both = shoal.seen.iter().zip(&shoal.inner);
            both.map(move |(&seen, &inner)| Creature::join(SpeciesId(s as u8), seen, inner))
        })
    }

    pub fn poses(&self) -> impl Iterator<Item = Pose> {
        self.creatures().map(|creature| creature.pose(&self.world.species[creature.species.index()]))
    }

    pub fn state(&self) -> State {
        let mut creatures = Vec::with_capacity(self.population());
        self.creatures().for_each(|creature| creatures.push(creature));
        State { world: self.world.clone(), creatures }
    }

    /// One tick of a tank that is all in this slab.
    pub fn step(&mut self, inputs: &[Input]) {
        self.apply(inputs);
        self.advance();
    }

    fn adopt(&mut self, creatures: &[Creature]) {
        for creature in creatures {
            if let Some(shoal) = self.shoals.get_mut(creature.species.index()) {
                shoal.seen.push(creature.seen);
                shoal.inner.push(creature.inner);
            }
        }
    }

    fn apply(&mut self, inputs: &[Input]) {
        if !inputs.is_empty() {
            inputs.iter().for_each(|input| self.world.apply(input));
            self.plan = Plan::compile(&self.world);
        }
    }

    fn advance(&mut self) {
        self.sort();
        self.swim();
        std::mem::swap(&mut self.shoals, &mut self.next);
        self.world.tick = self.world.tick.next();
    }

    fn sort(&mut self) {
        let Self { world, plan, shoals, indexes, observers, level, .. } = self;
        let sample = Dice::new(world.seed, Purpose::Sample, world.tick.0 / SAMPLE_TICKS);
        indexes.resize_with(plan.indexes.len(), Index::default);
        let mut lists: Vec<Option<&mut Vec<Observer>>> = plan.indexes.iter().map(|_| None).collect();
        for (mind, observers) in plan.minds.iter().zip(observers) {
            lists[mind.home] = Some(observers);
        }
        (indexes, &plan.indexes, lists).into_par_iter().for_each(|(index, planned, observers)| {
            let shoal = &shoals[planned.species.index()];
            let observers = observers.map(|list| (shoal.inner.len(), list));
            dispatch!(level.0, _simd => index.build(&planned.cells, &shoal.seen, sample, observers));
        });
    }

    fn swim(&mut self) {
        let Self { world, plan, shoals, indexes, observers, level, next, .. } = self;
        let (world, plan, shoals, indexes) = (&*world, &*plan, &shoals[..], &indexes[..]);
        let noise = Dice::new(world.seed, Purpose::Noise, world.tick.0);
        let wander = Dice::new(world.seed, Purpose::Wander, 0);
        (next, shoals, &plan.minds, observers).into_par_iter().for_each(|(next, shoal, mind, observers)| {
            let context = Context { world, plan, shoals, indexes, shoal, mind, noise, wander };
            next.seen.resize(observers.len(), Sighting::default());
            next.inner.resize(observers.len(), Inner::default());
            let chunks = (
                observers.par_chunks(CHUNK),
                next.seen.par_chunks_mut(CHUNK),
                next.inner.par_chunks_mut(CHUNK),
            );
            chunks.into_par_iter().for_each(|(observers, seen, inner)| {
                dispatch!(level.0, simd => kernel::step(simd, &context, observers, seen, inner));
            });
        });
    }
}
