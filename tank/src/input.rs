//! The one door into the tank.

use glam::Vec3;
use models::{MAX_WEIGHT, Species, SpeciesId, Water, names};
use serde::{Deserialize, Serialize};

use crate::life::Release;
use crate::world::Errand;
use crate::{CreatureId, Tick, World};

const STARTLE_S: f32 = 0.8;
/// The most taps, steered creatures or releases at one time. One more takes the place of the oldest.
const MAX_AT_ONCE: usize = 64;

/// A change from outside. Every node applies it at the start of the same tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Input {
    /// `rule` counts through the species' rules, goal after goal.
    SetWeight {
        species: SpeciesId,
        rule: usize,
        weight: f32,
    },
    /// Gives a species' creatures a new description, which must have passed its checks.
    Redefine(SpeciesId, Box<Species>),
    SetWater(Water),
    /// On the glass, at x and y.
    Tap([f32; 2]),
    /// Lets out some of a stowed species, such as food.
    Release {
        species: SpeciesId,
        count: u32,
        place: Vec3,
    },
    /// Sends this many of a species to a place, instead of any sent before. 0 calls them off.
    Send {
        species: SpeciesId,
        count: u32,
        place: Vec3,
    },
    /// A visitor points a creature this way, or lets it go.
    Steer {
        creature: CreatureId,
        direction: Option<Vec3>,
    },
}

impl Input {
    /// The input that sets a rule's weight, or why there is none.
    pub fn set_weight(world: &World, species: &str, rule: &str, weight: f32) -> Result<Self, String> {
        let id = SpeciesId::named(species, &world.species)?;
        let rules = world.species[id.index()].rules().map(|rule| rule.name.as_str());
        let found = names::find("rule", rule, rules)?;
        if !(0.0..=MAX_WEIGHT).contains(&weight) {
            return Err(format!(
                "the weight of {species}.{rule} must be from 0 to {MAX_WEIGHT}, not {weight}"
            ));
        }
        Ok(Self::SetWeight { species: id, rule: found, weight })
    }

    /// Whether the species have to be compiled again after it.
    pub(crate) fn changes_a_mind(&self) -> bool {
        matches!(self, Self::SetWeight { .. } | Self::Redefine(..))
    }
}

fn add<T>(list: &mut Vec<T>, newest: T) {
    list.drain(..list.len().saturating_sub(MAX_AT_ONCE - 1));
    list.push(newest);
}

impl World {
    /// An input that names something which is not in the tank changes nothing, and a place outside
    /// the tank is taken as the nearest one inside.
    pub fn apply(&mut self, input: &Input) {
        let tank = self.tank;
        let inside =
            |place: Vec3| if place.is_finite() { place.clamp(tank.min, tank.max) } else { tank.centre() };
        match *input {
            Input::SetWeight { species, .. }
            | Input::Redefine(species, _)
            | Input::Release { species, .. }
            | Input::Send { species, .. }
                if species.index() >= self.species.len() => {}
            Input::SetWeight { species, rule, weight } => {
                if let Some(rule) = self.species[species.index()].rules_mut().nth(rule) {
                    rule.weight = weight;
                }
            }
            Input::Redefine(species, ref description) => {
                self.species[species.index()].clone_from(description)
            }
            Input::SetWater(water) => self.water = water,
            Input::Tap([x, y]) => {
                let until = Tick(self.tick.0 + u64::from(self.ticks(STARTLE_S)));
                add(&mut self.taps, (inside(Vec3::new(x, y, 0.0)), until));
            }
            Input::Release { species, count, place } => {
                add(&mut self.releases, Release { species, count, place: inside(place), heading: Vec3::X });
            }
            Input::Send { species, count, place } => {
                self.lineages[species.index()].errand =
                    (count > 0).then(|| Errand { place: inside(place), count, last: None });
            }
            Input::Steer { creature, direction } => {
                self.steered.retain(|(id, _)| *id != creature);
                if let Some(direction) = direction {
                    add(&mut self.steered, (creature, direction.normalize_or_zero()));
                }
            }
        }
    }
}
