//! The one door into the tank.

use models::{MAX_WEIGHT, SpeciesId, names};
use serde::{Deserialize, Serialize};

use crate::World;

/// A change from outside. Every node applies it at the start of the same tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Input {
    /// `rule` counts through the species' rules, goal after goal.
    SetWeight { species: SpeciesId, rule: usize, weight: f32 },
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
}

impl World {
    /// An input that names something which is not in the tank changes nothing.
    pub fn apply(&mut self, input: &Input) {
        match *input {
            Input::SetWeight { species, rule, weight } => {
                if let Some(rule) =
                    self.species.get_mut(species.index()).and_then(|s| s.rules_mut().nth(rule))
                {
                    rule.weight = weight;
                }
            }
        }
    }
}
