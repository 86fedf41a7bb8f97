//! One creature, split into what others can see and what only its owner needs.

mod arrays;
mod vitals;

use std::ops::Range;

pub(crate) use arrays::CreatureArrays;
use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use models::SpeciesId;
pub use vitals::{Genes, Vitals};

use crate::ids::CreatureId;

/// Where a creature is in its cycle of life, death and rebirth. It keeps its id throughout, so the population
/// holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Alive,
    Dead,
    /// Held by another creature. It is drawn, but nothing sees it.
    Carried,
    /// Out of the tank, until it is reborn or released.
    Gone,
}

impl Phase {
    pub const ALL: [Self; 4] = [Self::Alive, Self::Dead, Self::Carried, Self::Gone];

    pub fn name(self) -> &'static str {
        ["alive", "dead", "carried", "gone"][self as usize]
    }

    /// Whether the kernel moves it, and others can see it.
    pub(crate) fn in_water(self) -> bool {
        matches!(self, Self::Alive | Self::Dead)
    }
}

/// One species in one phase. Each kind is stored, sorted and stepped by itself, so that what a
/// rule costs follows what it looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Kind(pub u8);

impl Kind {
    pub fn of(species: SpeciesId, phase: Phase) -> Self {
        Self(species.0 << 2 | phase as u8)
    }

    pub fn all(species: usize) -> impl Iterator<Item = Self> + Clone {
        (0..species * Phase::ALL.len()).map(|index| Self(index as u8))
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn species(self) -> SpeciesId {
        SpeciesId(self.0 >> 2)
    }

    pub fn phase(self) -> Phase {
        Phase::ALL[self.index() & 3]
    }
}

/// The part of a creature that its neighbours can observe. The sight margin carries these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct VisibleState {
    pub position: Vec3,
    pub speed: f32,
    /// A unit vector.
    pub heading: Vec3,
    pub id: CreatureId,
    /// The index of the goal that steered it last, or [`Self::NO_GOAL`].
    pub goal: u8,
    /// Its health, from 0 to 255.
    pub(crate) visible_health: u8,
    pub(crate) phase: u8,
    pub species: SpeciesId,
}

impl VisibleState {
    /// The `goal` of a creature that is dead, or for which no goal held.
    pub const NO_GOAL: u8 = models::MAX_GOALS as u8;
    /// The `goal` of a visitor's creature while nothing may hunt it.
    pub const SHELTERED: u8 = Self::NO_GOAL + 1;

    pub fn phase(&self) -> Phase {
        Phase::ALL[usize::from(self.phase & 3)]
    }

    /// Its position and speed, and its heading and id, each as 16 bytes to copy. The compiler would turn a
    /// loop over the single fields of a 36-byte record into slow gathers and scatters.
    #[inline(always)]
    pub(crate) fn halves(&self) -> &[[f32; 4]; 2] {
        bytemuck::from_bytes(&bytemuck::bytes_of(self)[..32])
    }

    #[inline(always)]
    pub(crate) fn halves_mut(&mut self) -> &mut [[f32; 4]; 2] {
        bytemuck::from_bytes_mut(&mut bytemuck::bytes_of_mut(self)[..32])
    }

    #[inline(always)]
    pub(crate) fn position_and_id(&self) -> [f32; 4] {
        let mut record = self.halves()[0];
        record[3] = f32::from_bits(self.id.0);
        record
    }

    pub(crate) fn kind(&self) -> Kind {
        Kind::of(self.species, self.phase())
    }
}

/// How a body is moving, and what it is trying to do. [`models::Pose`] explains `stroke`, `turn` and `roll`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Gait {
    pub stroke: f32,
    pub turn: f32,
    pub roll: f32,
    /// It falls from 1 to 0 while the mouth opens and shuts.
    pub gape: f32,
    pub intent: Intent,
}

/// What a creature last decided, which its body follows until it decides again. The default is to cruise
/// straight on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Intent {
    /// A unit vector, or zero to hold its course.
    pub aim: Vec3,
    /// How much faster than its cruising speed it wants to swim.
    pub haste: f32,
}

/// The whole of a creature, as it migrates and as a checkpoint holds it.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Creature {
    pub seen: VisibleState,
    pub gait: Gait,
    pub vitals: Vitals,
}

/// Where a field lies in a creature's bytes.
macro_rules! bytes_of_field {
    ($part:ident.$field:ident) => {{
        let start = std::mem::offset_of!(Creature, $part.$field);
        start..start + size_of_val(&Creature::BLANK.$part.$field)
    }};
}

impl Creature {
    /// Each field in order, by the name under which it is stored. Saved creatures are read by these names,
    /// so a field keeps its name here even when it is renamed or moved.
    pub const FIELDS: &[(&str, Range<usize>)] = &[
        ("position", bytes_of_field!(seen.position)),
        ("speed", bytes_of_field!(seen.speed)),
        ("heading", bytes_of_field!(seen.heading)),
        ("id", bytes_of_field!(seen.id)),
        ("goal", bytes_of_field!(seen.goal)),
        ("visible_health", bytes_of_field!(seen.visible_health)),
        ("phase", bytes_of_field!(seen.phase)),
        ("species", bytes_of_field!(seen.species)),
        ("stroke", bytes_of_field!(gait.stroke)),
        ("turn", bytes_of_field!(gait.turn)),
        ("roll", bytes_of_field!(gait.roll)),
        ("gape", bytes_of_field!(gait.gape)),
        ("intent", bytes_of_field!(gait.intent)),
        ("health", bytes_of_field!(vitals.health)),
        ("hunger", bytes_of_field!(vitals.hunger)),
        ("stamina", bytes_of_field!(vitals.stamina)),
        ("age_ticks", bytes_of_field!(vitals.age_ticks)),
        ("meals", bytes_of_field!(vitals.meals)),
        ("rest_ticks", bytes_of_field!(vitals.rest_ticks)),
        ("timer", bytes_of_field!(vitals.timer)),
        ("lock", bytes_of_field!(vitals.lock)),
        ("carrying", bytes_of_field!(vitals.carrying)),
        ("places", bytes_of_field!(vitals.places)),
        ("fears", bytes_of_field!(vitals.fears)),
        ("genes", bytes_of_field!(vitals.genes)),
        ("tired", bytes_of_field!(vitals.tired)),
    ];

    /// What a saved creature has in any field that was added after it was saved.
    pub const BLANK: Self = Self {
        seen: VisibleState {
            position: Vec3::ZERO,
            speed: 0.0,
            heading: Vec3::X,
            id: CreatureId(0),
            goal: VisibleState::NO_GOAL,
            visible_health: u8::MAX,
            phase: Phase::Alive as u8,
            species: SpeciesId(0),
        },
        gait: Gait {
            stroke: 0.0,
            turn: 0.0,
            roll: 0.0,
            gape: 0.0,
            intent: Intent { aim: Vec3::ZERO, haste: 0.0 },
        },
        vitals: Vitals::FRESH,
    };

    /// The same creature, out of the tank until something releases it.
    pub(crate) fn stowed(mut self) -> Self {
        self.seen.phase = Phase::Gone as u8;
        self
    }
}
