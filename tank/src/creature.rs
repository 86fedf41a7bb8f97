//! One creature, split into what others can see and what only its owner needs.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use models::{Pose, Species, SpeciesId};

use crate::random::{Dice, Purpose};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub struct CreatureId(pub u32);

/// What a neighbour can observe. The sight margin carries these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Sighting {
    pub position: Vec3,
    pub speed: f32,
    /// A unit vector.
    pub heading: Vec3,
    pub id: CreatureId,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Inner {
    /// See [`Pose::stroke`].
    pub stroke: f32,
    /// See [`Pose::turn`].
    pub turn: f32,
}

/// The whole of a creature, as it migrates and as a checkpoint holds it.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Creature {
    pub seen: Sighting,
    pub inner: Inner,
    pub species: SpeciesId,
    padding: [u8; 3],
}

impl Creature {
    /// A creature new to the tank.
    pub fn new(species: SpeciesId, seen: Sighting) -> Self {
        let stroke = Dice::new(0, Purpose::Stroke, 0).share(seen.id.0);
        Self::join(species, seen, Inner { stroke, turn: 0.0 })
    }

    pub(crate) fn join(species: SpeciesId, seen: Sighting, inner: Inner) -> Self {
        Self { seen, inner, species, padding: [0; 3] }
    }

    #[inline]
    pub(crate) fn pose(&self, species: &Species) -> Pose {
        Pose {
            species: self.species,
            position: self.seen.position,
            heading: self.seen.heading,
            effort: self.seen.speed / species.swim.top_speed().max(f32::MIN_POSITIVE),
            stroke: self.inner.stroke,
            turn: self.inner.turn,
            variety: Dice(Purpose::Variety as u32).roll(self.seen.id.0) as u8,
        }
    }
}
