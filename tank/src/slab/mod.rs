//! The creatures that one process holds, and how they take a step.

mod advance;
mod copy;
mod drawings;
mod handover;
mod look;
mod lookout;
mod margin;
mod margin_record;
mod pilots;
mod poses;
mod report;
mod touch;
mod wanted_blocks;

pub use copy::SlabCopy;
pub use handover::Handover;
pub use margin::SightMargin;
pub use touch::{TouchRay, Touched};

use models::SpeciesId;

use crate::creature::{CreatureArrays, Kind};
use crate::event::Inbox;
use crate::explain::DecisionLog;
use crate::happenings::HappeningLog;
use crate::ids::IdFilter;
use crate::plan::StepPlan;
use crate::{
    Creature, CreatureId, Event, Explanation, Input, LeafQuantiles, Leaves, Phase, PilotSight, State,
    StateHash, VectorLevel, VisibleState, World, populate,
};

/// One process's share of the tank: a copy of the [`World`], and the creatures in the leaves that it owns. It
/// has no sockets, clock or threads of its own; it runs on the rayon pool from which it is called.
///
/// # Driving a whole tank
///
/// Call [`Self::step`] once for each tick, with that tick's inputs.
///
/// # Driving one slab of a rack
///
/// In each tick, every member does this, with the same inputs and the same [`crate::Ownership`]:
///
/// 1. Call [`Self::hand_over`], and send each [`Handover`] to its node.
/// 2. When every other member's has come, call [`Self::share_margins`], and send each [`SightMargin`].
/// 3. While the margins travel, call [`Self::step_interior`] if there is time.
/// 4. When every other member's margin has come, call [`Self::step_with`]. The tick is now over.
///
/// Messages may be passed in any order, and the map may change between ticks. Read the state, hash and poses
/// only between ticks.
pub struct Slab {
    world: World,
    /// The creatures, indexed by [`crate::creature::Kind`].
    by_kind: Vec<CreatureArrays>,
    /// What this slab's creatures did in the last tick.
    events: Vec<Event>,
    plan: StepPlan,
    level: VectorLevel,
    decision_log: DecisionLog,
    happenings: HappeningLog,
    // The rest is working memory, kept between ticks only to save allocating it.
    inbox: Inbox,
    /// The creatures that hunters anywhere in the tank have locked on to.
    hunted: IdFilter,
    report: report::SlabReport,
    work: advance::StepScratch,
    handover: handover::HandoverScratch,
    margin: margin::MarginScratch,
}

impl Slab {
    /// A slab that holds all of `state`. Any creatures that are not its own leave in its first handover.
    pub fn new(state: State, level: VectorLevel) -> Self {
        let mut slab = Self {
            plan: StepPlan::compile(&state.world),
            world: state.world,
            by_kind: Vec::new(),
            events: state.events,
            level,
            decision_log: DecisionLog::default(),
            happenings: HappeningLog::default(),
            inbox: Inbox::default(),
            hunted: IdFilter::default(),
            report: report::SlabReport::default(),
            work: advance::StepScratch::default(),
            handover: handover::HandoverScratch::default(),
            margin: margin::MarginScratch::default(),
        };
        slab.fit_to_plan();
        let mut counts = vec![0; slab.by_kind.len()];
        for creature in &state.creatures {
            if let Some(count) = counts.get_mut(creature.seen.kind().index()) {
                *count += 1;
            }
        }
        slab.by_kind.iter_mut().zip(counts).for_each(|(arrays, count)| arrays.reserve(count));
        slab.adopt_and_free(state.creatures);
        slab
    }

    /// Frees the list as it goes, so that the tank is never in memory twice.
    fn adopt_and_free(&mut self, mut creatures: Vec<Creature>) {
        const AT_ONCE: usize = 4096;
        creatures.reverse();
        while !creatures.is_empty() {
            let rest = creatures.len().saturating_sub(AT_ONCE);
            creatures[rest..].reverse();
            self.adopt(&creatures[rest..]);
            creatures.truncate(rest);
            creatures.shrink_to_fit();
        }
    }

    /// What can be seen of each creature. The working memory is freed first, to make room for it.
    pub fn into_visible(mut self) -> Vec<VisibleState> {
        self.work = advance::StepScratch::default();
        let mut visible = Vec::with_capacity(self.population());
        visible.extend(self.creatures().map(|creature| creature.seen));
        visible
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// How many creatures it holds, in every phase.
    pub fn population(&self) -> usize {
        self.by_kind.iter().map(CreatureArrays::len).sum()
    }

    pub fn creatures(&self) -> impl Iterator<Item = Creature> {
        self.by_kind.iter().flat_map(|arrays| (0..arrays.len()).map(|slot| arrays.get(slot)))
    }

    pub fn state(&self) -> State {
        let mut state = self.head();
        state.creatures.reserve(self.population());
        self.creatures().for_each(|creature| state.creatures.push(creature));
        state
    }

    /// [`Self::state`] without the creatures.
    fn head(&self) -> State {
        State { world: self.world.clone(), creatures: Vec::new(), events: self.events.clone() }
    }

    /// The hash of [`Self::state`], without copying every creature.
    pub fn hash(&self) -> StateHash {
        self.head().hash_with(crate::state::sum_of_hashes(self.creatures()))
    }

    /// From the next step on, notes what this creature wants and why. It changes nothing in the tank.
    pub fn explain(&mut self, creature: Option<CreatureId>) {
        self.decision_log.creature = creature;
    }

    /// Why the creature given to [`Self::explain`] steered as it did, if this slab stepped it in the last
    /// tick.
    pub fn explanation(&self) -> Option<Explanation> {
        self.decision_log.latest()
    }

    /// What each visitor's creature that this slab stepped in the last tick saw.
    pub fn pilot_sights(&self) -> Vec<PilotSight> {
        self.decision_log.pilot_sights().clone()
    }

    /// Where its creatures are, from a sample of them.
    pub fn spread(&self) -> LeafQuantiles {
        let stride = self.population() / LeafQuantiles::SAMPLE + 1;
        let sample = self.by_kind.iter().flat_map(|arrays| &arrays.seen[..arrays.len()]).step_by(stride);
        LeafQuantiles::of(&Leaves::of(&self.world.tank), sample.map(|seen| seen.position), self.population())
    }

    /// One tick of a tank that is all in this slab.
    pub fn step(&mut self, inputs: &[Input]) {
        self.apply(inputs, true);
        self.prepare_report();
        self.merge_reports(std::iter::empty());
        self.advance();
    }

    /// Adds creatures to their kinds' lists. Those of a species that the world lacks are dropped.
    fn adopt(&mut self, creatures: &[Creature]) {
        for creature in
            creatures.iter().filter(|creature| creature.seen.species.index() < self.world.species.len())
        {
            self.by_kind[creature.seen.kind().index()].push(creature);
        }
    }

    /// Applies a tick's inputs. Exactly one of a tank's slabs `adds_newcomers`: new creatures start there,
    /// and migrate like any others.
    fn apply(&mut self, inputs: &[Input], adds_newcomers: bool) {
        self.happenings.begin_tick(adds_newcomers);
        let mut new = Vec::new();
        for input in inputs {
            if let Input::Famish(species) = *input {
                self.famish(species);
            }
            let Input::Stock(stock) = input else {
                self.world.apply(input);
                self.notice_input(input);
                self.follow_drawings(input, &mut new, adds_newcomers);
                continue;
            };
            let Some(lineage) = self.world.lineages.get(stock.species.index()) else { continue };
            let before = lineage.ids.count();
            self.world.apply(input);
            let ids = &self.world.lineages[stock.species.index()].ids;
            if stock.count < before {
                let surplus = |seen: &VisibleState| {
                    seen.species == stock.species && !ids.contains(seen.id) && !seen.id.is_drawing()
                };
                new.retain(|one: &Creature| !surplus(&one.seen));
                self.by_kind.iter_mut().for_each(|arrays| arrays.take_out(surplus, drop));
            } else if adds_newcomers {
                new.extend(ids.iter_from(before).map(populate::newcomer(&self.world, stock)));
            }
        }
        if inputs.iter().any(Input::needs_new_plan) {
            self.plan = StepPlan::compile(&self.world);
            self.fit_to_plan();
        }
        self.adopt(&new);
    }

    fn famish(&mut self, species: SpeciesId) {
        // At 1 a creature would begin to starve.
        const FAMISHED: f32 = 0.9;
        let arrays = self.by_kind.get_mut(Kind::of(species, Phase::Alive).index());
        for vitals in arrays.into_iter().flat_map(|arrays| &mut arrays.vitals) {
            vitals.hunger = vitals.hunger.max(FAMISHED);
        }
    }

    fn fit_to_plan(&mut self) {
        let kinds = self.plan.minds.len();
        self.by_kind.resize_with(kinds, CreatureArrays::default);
        self.by_kind
            .iter_mut()
            .zip(&self.plan.minds)
            .for_each(|(arrays, mind)| arrays.keep_vitals(mind.needs_vitals));
    }
}
