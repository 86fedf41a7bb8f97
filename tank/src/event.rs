//! What one creature does to another. It is done in one tick, goes to every slab, and is settled in
//! the next by whoever then owns the other, in order of the sender's id.

use glam::Vec3;
use models::SpeciesId;
use serde::{Deserialize, Serialize};

use crate::ids::{CreatureId, IdFilter};

/// One creature's action on another, on its way from one tick to the next.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    pub(crate) to: CreatureId,
    pub(crate) from: CreatureId,
    #[serde(rename = "deed")]
    pub(crate) effect: Effect,
}

/// What an [`Event`] does. The variants' names are stored in checkpoints.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Effect {
    /// `of_the_dead` is whether the biter saw its target as dead.
    Bite {
        by: SpeciesId,
        of_the_dead: bool,
    },
    BiteBack {
        by: SpeciesId,
    },
    /// Tells a biter that its bite has fed it.
    Meal,
    /// Asks to pick the other up.
    Grab,
    /// Answers that it has been picked up.
    Grabbed,
    /// Moves what is being carried.
    Carry {
        to: Vec3,
    },
    /// Brings a stowed creature into the tank.
    Launch {
        from: Vec3,
        heading: Vec3,
    },
    // The rest are read by every slab rather than by a creature, and are addressed to their sender.
    /// Reports where a visitor's creature is, and whether it hit something.
    Steered {
        to: Vec3,
        bumped: bool,
    },
    /// Asks for stowed creatures to be launched.
    Release(Release),
    /// Adds one to a species' statistics.
    Count(SpeciesId, Statistic),
}

/// A request to let `count` stowed creatures of a species out at a place.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Release {
    pub species: SpeciesId,
    pub count: u32,
    pub place: Vec3,
    pub heading: Vec3,
}

/// One of the numbers in [`crate::Counts`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Statistic {
    Born,
    Ate,
    Killed,
    Died,
}

/// The whole tank's events of the last tick, sorted so that each creature can find its own.
#[derive(Default)]
pub(crate) struct Inbox {
    events: Vec<Event>,
    addressed: IdFilter,
}

/// Sorts by receiver, then sender. One sender's events come from one slab, in the order in which it made
/// them, and the sort is stable, so every node gets the same order.
pub(crate) fn sort(events: &mut [Event]) {
    events.sort_by_key(|event| (event.to, event.from));
}

impl Inbox {
    /// Takes `events` as the new contents, and leaves the old ones in that list so that its memory is reused.
    pub fn replace(&mut self, events: &mut Vec<Event>) {
        sort(events);
        std::mem::swap(&mut self.events, events);
        self.addressed = IdFilter::of(self.events.iter().map(|event| event.to));
    }

    #[inline(always)]
    pub fn may_have(&self, id: CreatureId) -> bool {
        self.addressed.may_contain(id)
    }

    /// The events addressed to one creature.
    #[inline(always)]
    pub fn to(&self, id: CreatureId) -> &[Event] {
        if !self.may_have(id) {
            return &[];
        }
        &self.events[self.events.partition_point(|event| event.to < id)
            ..self.events.partition_point(|event| event.to <= id)]
    }
}
