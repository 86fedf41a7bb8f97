//! The newest whole checkpoint and the journal of inputs since. Together they are the tank.

use std::collections::BTreeMap;

use exhibit_config::NodeId;
use tank::{Assembly, Creature, Input, NodeSet, State, StateHash, Tick};

/// A tenth of a gigabit link.
const CHECKPOINT_BYTES_PER_S: usize = 12_500_000;

pub struct Checkpoint {
    pub state: State,
    pub hash: StateHash,
}

struct Collection {
    tick: Tick,
    awaited: NodeSet,
    assembly: Option<Assembly>,
}

pub(crate) struct History {
    pub checkpoint: Checkpoint,
    /// The inputs that apply on stepping from each tick.
    journal: BTreeMap<Tick, Vec<Input>>,
    collection: Option<Collection>,
}

impl History {
    pub fn new(state: State) -> Self {
        Self {
            checkpoint: Checkpoint { hash: state.hash(), state },
            journal: BTreeMap::new(),
            collection: None,
        }
    }

    pub fn checkpoint_tick(&self) -> Tick {
        self.checkpoint.state.world.tick
    }

    pub fn record(&mut self, tick: Tick, input: Input) {
        self.journal.entry(tick).or_default().push(input);
    }

    pub fn inputs_at(&self, tick: Tick) -> &[Input] {
        self.journal.get(&tick).map_or(&[], Vec::as_slice)
    }

    /// Ticks between checkpoints: a whole number of seconds, and more than one if the tank is large.
    pub fn interval(&self) -> u64 {
        let state = &self.checkpoint.state;
        let seconds = (state.creatures.len() * size_of::<Creature>()).div_ceil(CHECKPOINT_BYTES_PER_S).max(1);
        seconds as u64 * u64::from(state.world.ticks_per_second)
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

    pub fn add_part(&mut self, from: NodeId, part: State, last: bool) {
        let Some(collection) = self.collection.as_mut().filter(|c| c.tick == part.world.tick) else { return };
        match &mut collection.assembly {
            Some(assembly) => assembly.add(&part),
            None => collection.assembly = Some(Assembly::new(part)),
        }
        if last {
            collection.awaited = collection.awaited.without(from);
        }
        if let Some(assembly) = self.collection.take_if(|c| c.awaited.is_empty()).and_then(|c| c.assembly) {
            let (state, hash) = assembly.finish();
            self.journal = self.journal.split_off(&state.world.tick);
            self.checkpoint = Checkpoint { state, hash };
        }
    }
}
