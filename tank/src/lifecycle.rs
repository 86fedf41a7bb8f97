//! A creature's first state, and how long its life and its absence last.

use glam::Vec3;
use models::{Species, SpeciesId};

use crate::random::{Dice, Purpose};
use crate::{Creature, CreatureId, Gait, Phase, VisibleState, Vitals, World, heredity};

impl Creature {
    /// A creature that was not born in the tank: it is cruising, of a random age, and has random traits.
    pub fn new(world: &World, species: SpeciesId, id: CreatureId, position: Vec3, heading: Vec3) -> Self {
        let speed = world.species[species.index()].swim.speed;
        Self {
            seen: VisibleState { position, speed, heading, id, species, ..Self::BLANK.seen },
            gait: Gait { stroke: Dice::new(0, Purpose::Stroke, 0).fraction(id.0), ..Self::BLANK.gait },
            vitals: Vitals::at_opening(world, species, id),
        }
    }

    /// The same creature, as if it had just entered `phase`.
    pub fn into_phase(mut self, phase: Phase, world: &World) -> Self {
        if phase == Phase::Gone {
            self.vitals.timer = ticks_until_reborn(world, &world.species[self.seen.species.index()]);
        }
        self.seen.phase = phase as u8;
        self
    }
}

impl Vitals {
    /// Ages and appetites are spread out, so that the first generation does nothing all at once.
    fn at_opening(world: &World, species: SpeciesId, id: CreatureId) -> Self {
        let (species, dice) = (&world.species[species.index()], Dice::new(world.seed, Purpose::Opening, 0));
        Self {
            hunger: species.life.hungry_in.map_or(0.0, |_| 0.5 * dice.nth(0).fraction(id.0)),
            age_ticks: lifespan_ticks(world, species, id)
                .map_or(0, |ticks| (ticks as f32 * dice.nth(1).fraction(id.0)) as u32),
            genes: heredity::random_genes(species, dice.nth(2), id),
            ..Self::FRESH
        }
    }
}

/// The age at which one creature dies: from three quarters to five quarters of its species' lifespan.
#[inline]
pub(crate) fn lifespan_ticks(world: &World, species: &Species, id: CreatureId) -> Option<u32> {
    Some(world.ticks(lifespan_s(species.life.lifespan?, id)))
}

#[inline(always)]
pub(crate) fn lifespan_s(usual_s: f32, id: CreatureId) -> f32 {
    usual_s * (0.75 + 0.5 * Dice(Purpose::Opening as u32).fraction(id.0))
}

/// How long a creature of the species stays gone, or 0 if it waits to be released.
pub(crate) fn ticks_until_reborn(world: &World, species: &Species) -> u32 {
    species.life.reborn_in.map_or(0, |seconds| world.ticks(seconds))
}
