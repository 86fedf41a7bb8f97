//! The newest whole checkpoint and the journal of inputs since. Together they are the tank.

use std::collections::BTreeMap;
use std::sync::Arc;

use exhibit_config::NodeId;
use protocol::{SlabPart, Timeline};
use tank::{Creature, Input, Journal, NodeSet, State, StateAssembler, StateHash, Tick, World};

use super::mirrors::Mirrors;

/// A tenth of a gigabit link, before they are compressed.
const CHECKPOINT_BYTES_PER_S: usize = 12_500_000;
/// About how much of a checkpoint the coordinator takes in after each tick.
const PART_BYTES: usize = 300_000;

pub fn checkpoint_interval_s(creatures: usize) -> u64 {
    (creatures * size_of::<Creature>()).div_ceil(CHECKPOINT_BYTES_PER_S).max(1) as u64
}

/// The whole tank at one tick, and its hash.
pub struct Checkpoint {
    pub state: State,
    pub hash: StateHash,
}

/// The tank with which a coordinator starts, unless the nodes turn out to have a newer one.
#[derive(Clone)]
pub struct StartingTank {
    pub timeline: Timeline,
    pub state: State,
    /// The inputs from the state's tick on.
    pub journal: Journal,
}

impl StartingTank {
    /// A tank that has not run before. Nodes' parts are of the same tank only if they have this number.
    pub fn new(tank: u64, state: State) -> Self {
        Self {
            timeline: Timeline { tank, ..Timeline::default() },
            journal: Journal::starting(state.world.tick),
            state,
        }
    }
}

struct Collection {
    tick: Tick,
    awaited: NodeSet,
    assembly: Option<StateAssembler>,
}

/// The newest checkpoint, the inputs since, and any checkpoint that is being collected.
pub(crate) struct History {
    pub checkpoint: Arc<Checkpoint>,
    /// The inputs up to the present, which is the first tick from which no step has been ordered.
    pub journal: Journal,
    /// The part of the journal that has not been handed to the store.
    pub unsaved: Journal,
    /// The inputs for the present tick and later ones.
    waiting: BTreeMap<Tick, Vec<Input>>,
    collection: Option<Collection>,
    /// Later states of this history, which the nodes hold.
    pub(super) mirrors: Mirrors,
}

impl History {
    pub fn new(state: State, journal: &Journal) -> Self {
        let mut own = Journal::starting(state.world.tick);
        own.extend(journal);
        Self {
            checkpoint: Checkpoint { hash: state.hash(), state }.into(),
            unsaved: Journal::starting(own.until),
            journal: own,
            waiting: BTreeMap::new(),
            collection: None,
            mirrors: Mirrors::default(),
        }
    }

    pub fn checkpoint_tick(&self) -> Tick {
        self.checkpoint.state.world.tick
    }

    /// The checkpoint's world with every input since applied. Only what inputs set is up to date.
    pub fn world_foreseen(&self) -> World {
        let mut world = self.checkpoint.state.world.clone();
        self.journal
            .entries()
            .map(|(_, input)| input)
            .chain(self.waiting.values().flatten())
            .for_each(|input| world.apply(input));
        world
    }

    pub fn schedule(&mut self, tick: Tick, input: Input) {
        self.waiting.entry(tick).or_default().push(input);
    }

    /// Takes back some of the inputs that are waiting for the next step.
    pub fn withdraw(&mut self, is_withdrawn: impl Fn(&Input) -> bool) {
        if let Some(inputs) = self.waiting.get_mut(&self.journal.until) {
            inputs.retain(|input| !is_withdrawn(input));
        }
    }

    pub fn waiting_now(&self) -> usize {
        self.waiting.get(&self.journal.until).map_or(0, Vec::len)
    }

    /// The inputs of a step that is being ordered, for the first time or again.
    pub fn order(&mut self, tick: Tick) -> Vec<Input> {
        if tick == self.journal.until {
            let inputs = self.waiting.remove(&tick).unwrap_or_default();
            self.unsaved.push(inputs.clone());
            self.journal.push(inputs);
        }
        self.journal.at(tick).to_vec()
    }

    /// The ticks between checkpoints, a whole number of seconds, and over how many of them one is sent.
    pub fn checkpoint_schedule(&self) -> (u64, u32) {
        let state = &self.checkpoint.state;
        let bytes = size_of_val(&state.creatures[..]);
        let interval = checkpoint_interval_s(state.creatures.len()) * u64::from(state.world.ticks_per_second);
        (interval, (bytes.div_ceil(PART_BYTES) as u64).min(interval * 3 / 4).max(1) as u32)
    }

    /// Starts to collect the checkpoint of `tick`, unless that is done or under way.
    pub fn collect(&mut self, tick: Tick, from: NodeSet) -> bool {
        let new =
            tick > self.checkpoint_tick() && self.collection.as_ref().is_none_or(|other| other.tick != tick);
        if new {
            self.collection = Some(Collection { tick, awaited: from, assembly: None });
        }
        new
    }

    pub fn abandon_collection(&mut self) {
        self.collection = None;
    }

    pub fn add_part(&mut self, from: NodeId, SlabPart { tick, head, pieces, is_last }: SlabPart) {
        let Some(collection) = self.collection.as_mut().filter(|c| c.tick == tick) else { return };
        match (head, &mut collection.assembly) {
            (Some(head), Some(assembly)) => assembly.add(&head),
            (Some(mut head), none) => {
                head.creatures.reserve(self.checkpoint.state.creatures.len());
                *none = Some(StateAssembler::new(*head));
            }
            (None, _) => {}
        }
        if let Some(assembly) = &mut collection.assembly {
            pieces.iter().for_each(|piece| assembly.add_creatures(&piece.to_vec()));
        }
        if is_last {
            collection.awaited = collection.awaited.without(from);
        }
        if let Some(assembly) = self.collection.take_if(|c| c.awaited.is_empty()).and_then(|c| c.assembly) {
            let (state, hash) = assembly.finish();
            self.journal = self.journal.since(tick);
            self.checkpoint = Checkpoint { state, hash }.into();
        }
    }
}
