//! Named sets of sliders.

use std::collections::BTreeMap;

use exhibit_config::Bundle;
use models::{SpeciesId, names};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::settings::Settings;

pub(super) const MAX_PRESETS: usize = 100;

/// For the species that visitors turn, each dial as a multiple of its value in the exhibit, or of 1 if
/// that is 0.
const SUPPLIED: [(&str, &[(&str, f32)]); 4] = [
    ("school", &[]),
    (
        "swarm",
        &[("alignment", 0.0), ("cohesion", 2.0), ("wander", 2.0), ("alarm", 0.0), ("dodge_together", 0.0)],
    ),
    // With their usual eyes, they would see the hunters coming and break the ring.
    (
        "mill",
        &[
            ("landmark", 0.6),
            ("alignment", 0.3),
            ("cohesion", 0.17),
            ("wander", 0.0),
            ("walls", 0.22),
            ("midwater", 6.0),
            ("eyes.range", 0.2),
            ("eyes.field_of_view", 0.8),
        ],
    ),
    (
        "scatter",
        &[
            ("alignment", 0.0),
            ("cohesion", 0.0),
            ("separation.within", 2.5),
            ("wander", 3.0),
            ("join", 0.0),
            ("seek_school", 0.0),
            ("midwater", 0.0),
        ],
    ),
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Preset {
    dials: BTreeMap<String, BTreeMap<String, f32>>,
    population: BTreeMap<String, u32>,
    water: Map<String, Value>,
}

impl Preset {
    pub(super) fn of(settings: &Settings) -> Self {
        Self {
            dials: settings.dials.clone(),
            population: settings.population.clone(),
            water: settings.water.clone(),
        }
    }

    pub(super) fn applied_to(&self, settings: &Settings) -> Settings {
        Settings {
            dials: self.dials.clone(),
            population: self.population.clone(),
            water: self.water.clone(),
            ..settings.clone()
        }
    }
}

pub(crate) fn supplied_names() -> [&'static str; 4] {
    SUPPLIED.map(|(name, _)| name)
}

/// The settings with that one species' dials set by a supplied preset.
pub(super) fn supplied(name: &str, exhibit: &Bundle, settings: &Settings) -> Option<Settings> {
    let (_, factors) = SUPPLIED.iter().find(|(other, _)| names::same(name, other))?;
    let species =
        &exhibit.species[SpeciesId::named(exhibit.visitors.school.as_ref()?, &exhibit.species).ok()?.index()];
    let dials = species.dials().into_iter().filter_map(|dial| {
        let (name, factor) = factors.iter().find(|(name, _)| names::same(name, &dial.name))?;
        Some((name.to_string(), factor * if dial.value == 0.0 { 1.0 } else { dial.value }))
    });
    let mut settings = settings.clone();
    settings.dials.insert(species.name.to_lowercase(), dials.collect());
    Some(settings)
}
