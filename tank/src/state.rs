//! Everything that the next tick depends on, and its hash.

use std::fmt;

use exhibit_config::{Bundle, NodeId};
use models::{Bounds, Species};
use serde::{Deserialize, Serialize};

use crate::{Creature, Ownership, populate};

/// How many steps the tank has taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Tick(pub u64);

impl Tick {
    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

/// The part of the state that every node holds whole.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct World {
    pub tick: Tick,
    pub seed: u64,
    pub ticks_per_second: u32,
    pub tank: Bounds,
    pub species: Vec<Species>,
}

impl World {
    pub fn opening(bundle: &Bundle) -> Self {
        Self {
            tick: Tick(0),
            seed: bundle.seed,
            ticks_per_second: bundle.ticks_per_second,
            tank: bundle.tank,
            species: bundle.species.clone(),
        }
    }

    pub fn tick_seconds(&self) -> f32 {
        1.0 / self.ticks_per_second as f32
    }
}

/// A whole tank, or one node's part of it. The order of the creatures means nothing.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct State {
    pub world: World,
    #[serde(with = "crate::pods")]
    pub creatures: Vec<Creature>,
}

impl State {
    pub fn opening(bundle: &Bundle) -> Self {
        Self { world: World::opening(bundle), creatures: populate::creatures(bundle) }
    }

    pub fn hash(&self) -> StateHash {
        self.hash_with(self.creature_sum())
    }

    /// A sum of hashes, so that the creatures need no sorting and parts can be hashed as they come.
    fn creature_sum(&self) -> u128 {
        let each = self.creatures.iter().map(|one| xxhash_rust::xxh3::xxh3_128(bytemuck::bytes_of(one)));
        each.fold(0, u128::wrapping_add)
    }

    fn hash_with(&self, creature_sum: u128) -> StateHash {
        let bytes = postcard::to_stdvec(&(&self.world, creature_sum)).expect("a world has only plain fields");
        StateHash(blake3::hash(&bytes))
    }

    /// The part that falls to `node`.
    pub fn share(&self, map: &Ownership, node: NodeId) -> Self {
        let own = self.creatures.iter().filter(|one| map.owner(map.leaves().at(one.seen.position)) == node);
        Self { world: self.world.clone(), creatures: own.copied().collect() }
    }

    /// Takes up to `count` creatures out into a part of their own.
    pub fn split_off(&mut self, count: usize) -> Self {
        let creatures = self.creatures.split_off(self.creatures.len().saturating_sub(count));
        Self { world: self.world.clone(), creatures }
    }
}

/// A state being put together from its parts, in any order.
pub struct Assembly {
    state: State,
    creature_sum: u128,
}

impl Assembly {
    pub fn new(first: State) -> Self {
        Self { creature_sum: first.creature_sum(), state: first }
    }

    pub fn add(&mut self, part: &State) {
        self.creature_sum = self.creature_sum.wrapping_add(part.creature_sum());
        self.state.creatures.extend_from_slice(&part.creatures);
    }

    pub fn finish(self) -> (State, StateHash) {
        let hash = self.state.hash_with(self.creature_sum);
        (self.state, hash)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StateHash(blake3::Hash);

impl fmt::Display for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.to_hex()[..32])
    }
}
