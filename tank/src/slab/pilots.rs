//! Finds each visitor a creature, and notices when one is lost.

use glam::Vec3;
use models::SpeciesId;
use serde::{Deserialize, Serialize};

use super::Slab;
use crate::creature::Kind;
use crate::event::Effect;
use crate::{CreatureId, Event, HappeningKind, Phase};

/// A slab's best creature for the first pilot that has none. One pilot is served in each tick, so
/// that no two get the same.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct PilotCandidate {
    distance_score: f32,
    id: CreatureId,
    species: SpeciesId,
    place: Vec3,
}

pub(super) fn best(candidates: impl Iterator<Item = PilotCandidate>) -> Option<PilotCandidate> {
    candidates.min_by(|a, b| a.distance_score.total_cmp(&b.distance_score).then(a.id.cmp(&b.id)))
}

impl Slab {
    /// The first pilot that has no creature.
    fn waiting_pilot(&self) -> Option<usize> {
        self.world.pilots.iter().position(|pilot| pilot.creature.is_none())
    }

    pub(super) fn best_pilot_candidate(&self) -> Option<PilotCandidate> {
        let (world, pilot) = (&self.world, &self.world.pilots[self.waiting_pilot()?]);
        let distance_score = pilot.distance_scorer(world);
        let suited = self.species_ids().filter(|&species| {
            world.species[species.index()].is_steerable()
                && pilot.species.is_none_or(|wanted| wanted == species)
        });
        let living = suited.flat_map(|species| &self.by_kind[Kind::of(species, Phase::Alive).index()].seen);
        best(living.filter(|seen| world.pilot_of(seen.id).is_none() && !seen.id.is_drawing()).filter_map(
            |seen| {
                Some(PilotCandidate {
                    distance_score: distance_score(seen)?,
                    id: seen.id,
                    species: seen.species,
                    place: seen.position,
                })
            },
        ))
    }

    /// Updates each pilot from its creature's events, gives the waiting one its candidate, and drops the
    /// bites on sheltered creatures from `events`.
    pub(super) fn settle_pilots(&mut self, pilot_candidate: Option<PilotCandidate>, events: &mut Vec<Event>) {
        if self.world.pilots.is_empty() {
            return;
        }
        let waiting_pilot = self.waiting_pilot();
        for slot in 0..self.world.pilots.len() {
            let pilot = &mut self.world.pilots[slot];
            let (creature, jolts, mut alive) = (pilot.creature, pilot.jolts, false);
            for event in events.iter().filter(|event| Some(event.to) == creature) {
                match event.effect {
                    Effect::Steered { to, bumped } => {
                        (alive, pilot.place, pilot.jolts) = (true, to, pilot.jolts + u32::from(bumped))
                    }
                    Effect::Bite { .. } | Effect::BiteBack { .. } | Effect::Meal => pilot.jolts += 1,
                    _ => {}
                }
            }
            if !alive {
                pilot.creature = None;
            }
            if pilot.jolts > jolts && self.happenings.reports_visitors {
                let jolt = self.world.pilots[slot].happening(&self.world, HappeningKind::Jolt);
                self.happenings.record(&self.world, jolt);
            }
        }
        match (waiting_pilot.filter(|&pilot| !self.world.give_drawing(pilot)), pilot_candidate) {
            (Some(waiting_pilot), Some(PilotCandidate { id, species, place, .. })) => {
                self.world.give_creature(waiting_pilot, species, id, place)
            }
            (Some(waiting_pilot), None) => self.world.try_next_species(waiting_pilot),
            (None, _) => {}
        }
        let sheltered = |id| self.world.pilot_of(id).is_some_and(|pilot| pilot.is_sheltered(self.world.tick));
        events.retain(|event| !(matches!(event.effect, Effect::Bite { .. }) && sheltered(event.to)));
    }
}
