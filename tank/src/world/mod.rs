//! The part of the state that every node holds whole.

mod people;
mod pilots;
mod space;

use exhibit_config::Bundle;
use glam::Vec3;
use models::{Bounds, Obstacle, Species, SpeciesId, Surround, Water};
use serde::{Deserialize, Serialize};

pub use self::people::Person;
pub(crate) use self::space::ROOM_SKIN_M;
use crate::event::Release;
use crate::ids::IdRanges;
use crate::{CreatureId, Drawing, Parent, Pilot, Shade, Tick, VisibleState};

/// Everything in the tank but its creatures: the rules, the water, the scenery and the visitors. Every slab
/// has an identical copy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct World {
    pub tick: Tick,
    pub seed: u64,
    pub ticks_per_second: u32,
    /// The box of water.
    pub tank: Bounds,
    /// Whether its right end is joined to its left.
    #[serde(default)]
    pub wraps: bool,
    /// Given if it reaches round the room.
    #[serde(default)]
    pub surround: Option<Surround>,
    /// The scenery that reaches into the tank.
    pub obstacles: Vec<Obstacle>,
    /// The names of the tags that the obstacles have.
    #[serde(default)]
    pub scenery_tags: Vec<String>,
    #[serde(default)]
    pub shade: Shade,
    pub water: Water,
    /// Whether creatures that swim can be hunted, hurt and killed.
    pub killing: bool,
    pub species: Vec<Species>,
    /// For each species, in the same order.
    pub lineages: Vec<SpeciesRecord>,
    /// Where the glass was tapped, and when that stops being startling.
    pub(crate) taps: Vec<(Vec3, Tick)>,
    /// The visitors who are steering.
    pub pilots: Vec<Pilot>,
    /// The people at the glass, in the order of their numbers.
    #[serde(default)]
    pub people: Vec<(u8, Person)>,
    /// The visitors' drawings, in order of their slots.
    #[serde(default)]
    pub drawings: Vec<Drawing>,
    /// The releases that this tick's inputs have asked for.
    pub(crate) releases: Vec<Release>,
}

/// What the tank records about one species as a whole.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SpeciesRecord {
    /// The two fittest at the last census.
    pub parents: Vec<Parent>,
    pub counts: Counts,
    /// The ids of its creatures, in every phase.
    pub(crate) ids: IdRanges,
    /// How many have been released so far. Releases go through `ids` in turn.
    pub(crate) released: u64,
    #[serde(rename = "errand")]
    pub(crate) sending: Option<Sending>,
}

/// What has happened to a species since the tank opened.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Counts {
    pub born: u64,
    pub meals: u64,
    /// Deaths by a bite.
    pub killed: u64,
    /// Deaths from age, hunger or collisions.
    pub died: u64,
}

/// An order from staff: the `count` living creatures with the lowest ids are sent to a place.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sending {
    pub place: Vec3,
    pub count: u32,
    /// The highest of those ids, once the slabs have reported them.
    pub last: Option<CreatureId>,
}

impl SpeciesRecord {
    /// How many creatures the species has, in the water or not.
    pub fn population(&self) -> u32 {
        self.ids.count()
    }
}

impl World {
    /// The world of an exhibit at tick 0.
    pub fn opening(bundle: &Bundle) -> Self {
        let reaches_in = |obstacle: &&Obstacle| obstacle.shape.bounds().overlap(&bundle.tank).is_some();
        Self {
            tick: Tick(0),
            seed: bundle.seed,
            ticks_per_second: bundle.ticks_per_second,
            tank: bundle.tank,
            wraps: bundle.wraps,
            surround: Surround::of(&bundle.room, &bundle.tank),
            obstacles: bundle.scenery.iter().filter(reaches_in).copied().collect(),
            scenery_tags: bundle.scenery_tags.clone(),
            shade: Shade::of(bundle),
            water: bundle.water,
            killing: bundle.killing,
            species: bundle.species.clone(),
            lineages: vec![SpeciesRecord::default(); bundle.species.len()],
            taps: Vec::new(),
            pilots: Vec::new(),
            people: Vec::new(),
            drawings: Vec::new(),
            releases: Vec::new(),
        }
    }

    /// How many of a species have been sent to a place, and where.
    pub fn sent(&self, species: SpeciesId) -> Option<(u32, Vec3)> {
        self.lineages[species.index()].sending.map(|sending| (sending.count, sending.place))
    }

    /// How far from a tap on the glass creatures are `startled`.
    pub fn tap_reach_m(&self) -> f32 {
        0.5 * self.tank.max.y
    }

    /// Whether a creature is swimming at more than twice its cruising speed.
    pub(crate) fn is_bolting(&self, one: &VisibleState) -> bool {
        one.speed > 2.0 * self.species[one.species.index()].swim.speed
    }

    pub fn tick_seconds(&self) -> f32 {
        1.0 / self.ticks_per_second as f32
    }

    /// The tick that is this many seconds from now.
    pub(crate) fn after(&self, seconds: f32) -> Tick {
        Tick(self.tick.0 + u64::from(self.ticks(seconds)))
    }

    /// How many ticks there are in this many seconds, but at least one.
    #[inline]
    pub(crate) fn ticks(&self, seconds: f32) -> u32 {
        ((seconds * self.ticks_per_second as f32) as u32).max(1)
    }
}
