//! How the world's list of pilots follows what visitors do.

use exhibit_config::MAX_STATIONS;
use glam::{Vec2, Vec3};
use models::SpeciesId;

use super::World;
use crate::{CreatureId, Pilot, PilotCommand, Tick};

/// Nothing hunts a creature for this long after a visitor gets it.
const SHELTER_S: f32 = 60.0;
const DASH_S: f32 = 0.8;

impl World {
    /// Applies one station's command. One that makes no sense, such as a dash with no claim, is ignored.
    pub(crate) fn play(&mut self, station: u8, play: &PilotCommand) {
        let found = self.pilots.iter().position(|pilot| pilot.station == station);
        match (play, found) {
            (PilotCommand::Claim { near, glass }, None)
                if usize::from(station) < MAX_STATIONS && !glass.windows.is_empty() =>
            {
                self.pilots.push(Pilot {
                    station,
                    creature: None,
                    species: None,
                    place: glass.behind(*near, 0.0),
                    jolts: 0,
                    switched_from: None,
                    glass: glass.clone(),
                    stick: Vec2::ZERO,
                    dashes_until: Tick(0),
                    sheltered_until: Tick(0),
                })
            }
            (PilotCommand::Point(stick), Some(n)) if stick.is_finite() => {
                self.pilots[n].stick = stick.clamp_length_max(1.0)
            }
            (PilotCommand::Dash, Some(n)) => self.pilots[n].dashes_until = self.after(DASH_S),
            (PilotCommand::Switch, Some(n)) => {
                if self.pilots[n].creature.is_some_and(CreatureId::is_drawing) {
                    self.stop_offering_drawings(station);
                }
                self.try_next_species(n)
            }
            (PilotCommand::Leave, Some(n)) => drop(self.pilots.remove(n)),
            _ => {}
        }
    }

    /// Lets the pilot's creature go, and has it look for one of the next steerable species.
    pub(crate) fn try_next_species(&mut self, pilot: usize) {
        let (pilot, count) = (&mut self.pilots[pilot], self.species.len());
        let first = pilot.species.map_or(0, |species| species.index() + 1);
        let next = (first..first + count).map(|n| n % count).find(|&n| self.species[n].is_steerable());
        (pilot.species, pilot.switched_from) = (next.map(|n| SpeciesId(n as u8)), pilot.creature.take());
    }

    pub(crate) fn give_creature(&mut self, pilot: usize, species: SpeciesId, id: CreatureId, place: Vec3) {
        let sheltered_until = self.after(SHELTER_S);
        let pilot = &mut self.pilots[pilot];
        (pilot.creature, pilot.species, pilot.place) = (Some(id), Some(species), place);
        (pilot.switched_from, pilot.sheltered_until) = (None, sheltered_until);
    }

    pub fn pilot_of(&self, id: CreatureId) -> Option<&Pilot> {
        self.pilots.iter().find(|pilot| pilot.creature == Some(id))
    }
}
