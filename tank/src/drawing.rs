//! A visitor's drawing, as the simulation knows it: a creature of its animal's species, with a nature.
//!
//! It follows its species' rules, and its own species sees it as one of them. It cannot be hurt and does not age.
//! Other species do not see it, and it does not see what its species hunts, so that fifty drawn sharks leave
//! the tank as it was.

use glam::Vec3;
use models::{DRAWING_SLOTS, Nature, SpeciesId};
use serde::{Deserialize, Serialize};

use crate::{CreatureId, Tick, World, populate};

/// Drawings' ids follow this one, far above any that a species is given.
pub(crate) const DRAWING_IDS: u32 = 1 << 30;
/// For how long after it has entered a pad at its station is given it.
const OFFERED_S: f32 = 180.0;

/// A drawing that is to enter the tank.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NewDrawing {
    /// Never given twice.
    pub number: u64,
    /// From 1 to [`DRAWING_SLOTS`]. It takes the place of any other drawing with this slot.
    pub slot: u16,
    pub species: SpeciesId,
    pub nature: Nature,
    /// Left out, it is put anywhere in the tank.
    pub entrance: Option<Entrance>,
}

/// How a drawing swims in beside its station, and waits there to be seen.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entrance {
    pub station: u8,
    pub from: Vec3,
    pub to: Vec3,
}

impl Entrance {
    /// In seconds from its start: when the drawing has got there, when its pause ends, and when its own rules
    /// take over.
    pub const ARRIVED_S: f32 = 1.6;
    pub const SEEN_S: f32 = 7.0;
    pub const OVER_S: f32 = 8.5;
}

/// A drawing that is in the tank.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Drawing {
    pub entered_as: NewDrawing,
    pub entered_at: Tick,
    /// Whether it is still making its entrance. A pad cuts that short.
    pub(crate) is_entering: bool,
    /// Until when a pad at its station is given it.
    pub(crate) offered_until: Tick,
}

impl CreatureId {
    pub fn of_drawing(slot: u16) -> Self {
        Self(DRAWING_IDS + u32::from(slot))
    }

    /// Its slot, if it is a drawing.
    #[inline(always)]
    pub fn drawing_slot(self) -> Option<u16> {
        let slot = self.0.wrapping_sub(DRAWING_IDS);
        (1..=u32::from(DRAWING_SLOTS)).contains(&slot).then_some(slot as u16)
    }

    #[inline(always)]
    pub fn is_drawing(self) -> bool {
        self.drawing_slot().is_some()
    }
}

impl Drawing {
    pub fn id(&self) -> CreatureId {
        CreatureId::of_drawing(self.entered_as.slot)
    }

    /// The seconds since it entered.
    pub fn age_s(&self, world: &World) -> f32 {
        world.tick.0.saturating_sub(self.entered_at.0) as f32 * world.tick_seconds()
    }

    /// Where its entrance has it at an age, and which way it faces.
    pub(crate) fn entering(&self, world: &World, age_s: f32) -> Option<(Vec3, Vec3)> {
        let Entrance { from, to, .. } = self.entered_as.entrance?;
        let still_to_go = 1.0 - (age_s / Entrance::ARRIVED_S).min(1.0);
        let mut place = to + (from - to) * (still_to_go * still_to_go);
        if age_s > Entrance::SEEN_S {
            // A crab has to get down to the sand, and anything has to get out of a rock.
            let species = &world.species[self.entered_as.species.index()];
            let home = populate::clear_place(world, species, |attempt| to + Vec3::Y * 0.05 * attempt as f32);
            let share = ((age_s - Entrance::SEEN_S) / (Entrance::OVER_S - Entrance::SEEN_S)).min(1.0);
            place += world.offset(to, home) * (share * share * (3.0 - 2.0 * share));
        }
        Some((world.in_water(place), (to - from).with_y(0.0).normalize_or(Vec3::X)))
    }
}

impl World {
    /// The drawing that a creature is, if it is one.
    pub fn drawing(&self, id: CreatureId) -> Option<&Drawing> {
        Some(&self.drawings[self.find_drawing(id.drawing_slot()?).ok()?])
    }

    fn find_drawing(&self, slot: u16) -> Result<usize, usize> {
        self.drawings.binary_search_by_key(&slot, |drawing| drawing.entered_as.slot)
    }

    /// A bit for each species that has drawings.
    pub(crate) fn drawn_species(&self) -> u64 {
        self.drawings.iter().fold(0, |bits, drawing| bits | 1 << drawing.entered_as.species.0)
    }

    pub(crate) fn add_drawing(&mut self, new: &NewDrawing) {
        self.remove_drawing(new.slot);
        let has_species = self.species.get(new.species.index()).is_some_and(|species| !species.is_vacant());
        let is_finite = new.entrance.is_none_or(|entrance| (entrance.from + entrance.to).is_finite());
        if let Err(place) = self.find_drawing(new.slot)
            && CreatureId::of_drawing(new.slot).is_drawing()
            && has_species
            && is_finite
        {
            let (is_entering, offered_until) = (new.entrance.is_some(), self.after(OFFERED_S));
            let drawing =
                Drawing { entered_as: new.clone(), entered_at: self.tick, is_entering, offered_until };
            self.drawings.insert(place, drawing);
        }
    }

    pub(crate) fn remove_drawing(&mut self, slot: u16) {
        self.drawings.retain(|drawing| drawing.entered_as.slot != slot);
        let id = Some(CreatureId::of_drawing(slot));
        self.pilots.iter_mut().filter(|pilot| pilot.creature == id).for_each(|pilot| pilot.creature = None);
    }

    /// Gives a pilot the newest drawing that has lately entered at its station. Returns whether there was one.
    pub(crate) fn give_drawing(&mut self, pilot: usize) -> bool {
        let (station, now) = (self.pilots[pilot].station, self.tick);
        let offered = self.drawings.iter_mut().filter_map(|drawing| {
            let entrance = drawing.entered_as.entrance?;
            (entrance.station == station && now < drawing.offered_until).then_some((drawing, entrance.to))
        });
        let Some((drawing, place)) = offered.max_by_key(|(drawing, _)| drawing.entered_as.number) else {
            return false;
        };
        drawing.is_entering = false;
        let (species, id) = (drawing.entered_as.species, drawing.id());
        self.give_creature(pilot, species, id, place);
        true
    }

    /// For a pilot that has asked for another creature than the drawing that it has. It is offered no earlier one.
    pub(crate) fn stop_offering_drawings(&mut self, station: u8) {
        for drawing in &mut self.drawings {
            if drawing.entered_as.entrance.is_some_and(|entrance| entrance.station == station) {
                drawing.offered_until = self.tick;
            }
        }
    }
}
