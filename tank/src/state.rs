//! Everything that the next tick depends on, and its hash.

use std::collections::BTreeSet;
use std::fmt;

use exhibit_config::{Bundle, NodeId};
use models::{Species, SpeciesId};

use serde::{Deserialize, Serialize};

use crate::{Creature, Event, Ownership, Phase, World, populate};

/// A whole tank at one tick, or one node's part of it. The order of the creatures means nothing.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct State {
    pub world: World,
    #[serde(with = "models::pods")]
    pub creatures: Vec<Creature>,
    /// The events of the last tick, which the next one settles.
    pub events: Vec<Event>,
}

impl State {
    /// The tank of an exhibit at tick 0.
    pub fn opening(bundle: &Bundle) -> Self {
        let world = World::opening(bundle);
        let creatures = populate::creatures(&world, &bundle.population);
        Self::new(world, creatures)
    }

    /// A tank that opens with these creatures, whose ids must differ.
    pub fn new(mut world: World, creatures: Vec<Creature>) -> Self {
        for Creature { seen, .. } in &creatures {
            world.lineages[seen.species.index()].ids.widen_to(seen.id);
        }
        Self { world, creatures, events: Vec::new() }
    }

    /// How many creatures a release of `count` would bring out, if `earlier` are released before it. Releases
    /// call a species' creatures in turn, and one that is still in the tank stays where it is.
    pub fn releasable(&self, species: SpeciesId, earlier: u32, count: u32) -> u32 {
        let lineage = &self.world.lineages[species.index()];
        let (ids, pool) = (&lineage.ids, lineage.ids.count());
        let first = (lineage.released + u64::from(earlier)) % u64::from(pool.max(1));
        let in_turn = ids.iter_from(first as u32).chain(ids.iter_from(0));
        let called: BTreeSet<_> = in_turn.take(count.min(pool.saturating_sub(earlier)) as usize).collect();
        let stowed = self.creatures.iter().filter(|creature| creature.seen.phase() == Phase::Gone);
        stowed.filter(|creature| called.contains(&creature.seen.id)).count() as u32
    }

    pub fn hash(&self) -> StateHash {
        self.hash_with(sum_of_hashes(self.creatures.iter().copied()))
    }

    /// The hash, given [`sum_of_hashes`] of the creatures.
    pub(crate) fn hash_with(&self, creature_sum: u128) -> StateHash {
        let mut events = self.events.clone();
        crate::event::sort(&mut events);
        // Every field is named, so that a new one cannot be left out of the hash by accident.
        let World {
            tick,
            seed,
            ticks_per_second,
            tank,
            wraps,
            surround,
            obstacles,
            scenery_tags,
            shade,
            water,
            killing,
            species,
            lineages,
            taps,
            pilots,
            people,
            drawings,
            releases,
        } = &self.world;
        let species: Vec<_> = species.iter().map(simulated_part).collect();
        let world = (
            tick,
            seed,
            ticks_per_second,
            (tank, wraps, surround),
            (obstacles, scenery_tags, shade),
            water,
            killing,
            species,
            lineages,
            taps,
            (pilots, people, drawings),
            releases,
        );
        let bytes =
            postcard::to_stdvec(&(world, creature_sum, events)).expect("a world has only plain fields");
        StateHash(blake3::hash(&bytes))
    }

    /// The part that `node` owns. The first member gets all the events, and passes them on in its next
    /// report.
    pub fn part_for(&self, map: &Ownership, node: NodeId) -> Self {
        let own = self.creatures.iter().filter(|one| map.owner(map.leaves().at(one.seen.position)) == node);
        let events = if map.members().iter().next() == Some(node) { self.events.clone() } else { Vec::new() };
        Self { world: self.world.clone(), creatures: own.copied().collect(), events }
    }

    /// Takes up to `count` creatures, and all the events, out into a part of their own.
    pub fn split_off(&mut self, count: usize) -> Self {
        let creatures = self.creatures.split_off(self.creatures.len().saturating_sub(count));
        Self { world: self.world.clone(), creatures, events: std::mem::take(&mut self.events) }
    }
}

/// A species less how it is drawn. The simulation reads only a body's length and colour.
fn simulated_part(species: &Species) -> impl Serialize {
    // Loading has already carried out any `resize` and `behaves_like`.
    let Species {
        name,
        tags,
        resize: _,
        behaves_like: _,
        body,
        swim,
        eyes,
        reaction_time,
        life,
        diet,
        passes_for,
        shelters_in,
        traits,
        goals,
    } = species;
    let mind = (eyes, reaction_time, shelters_in, traits, goals);
    (name, tags, body.length, body.colour, swim, life, diet, passes_for, mind)
}

/// A sum of hashes, so that the creatures need no sorting and parts can be hashed as they come.
pub(crate) fn sum_of_hashes(creatures: impl Iterator<Item = Creature>) -> u128 {
    creatures.map(|one| xxhash_rust::xxh3::xxh3_128(bytemuck::bytes_of(&one))).fold(0, u128::wrapping_add)
}

/// Puts a state together from its parts, which may come in any order, and hashes it as they come.
pub struct StateAssembler {
    state: State,
    creature_sum: u128,
}

impl StateAssembler {
    pub fn new(first: State) -> Self {
        Self { creature_sum: sum_of_hashes(first.creatures.iter().copied()), state: first }
    }

    pub fn add(&mut self, part: &State) {
        self.add_creatures(&part.creatures);
        self.state.events.extend(&part.events);
    }

    pub fn add_creatures(&mut self, creatures: &[Creature]) {
        self.creature_sum = self.creature_sum.wrapping_add(sum_of_hashes(creatures.iter().copied()));
        self.state.creatures.extend_from_slice(creatures);
    }

    pub fn finish(self) -> (State, StateHash) {
        let hash = self.state.hash_with(self.creature_sum);
        (self.state, hash)
    }
}

/// Identifies a [`State`]. It covers all that the next tick depends on, and not how anything is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StateHash(blake3::Hash);

impl fmt::Display for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.to_hex()[..32])
    }
}
