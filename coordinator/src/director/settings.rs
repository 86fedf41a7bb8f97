//! What staff have changed from the exhibit. Names are kept in lower case.

use std::collections::{BTreeMap, BTreeSet};

use exhibit_config::{Alignment, Bundle, MAX_CREATURES, Sensor, Start, Stock};
use models::{Faults, KeyPath, SpeciesId, Water, names};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::lost_dials::LostDials;
use super::people::{SensedRing, SensorMap};
use crate::designs::UnlockLevel;

/// The values that staff have laid over the exhibit's. A setting outlives what it names, so that a species
/// which is replaced or put back has its sliders again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Settings {
    /// By species, and then by the name of the dial.
    pub dials: BTreeMap<String, BTreeMap<String, f32>>,
    /// By species.
    pub population: BTreeMap<String, u32>,
    /// Any keys of the exhibit's `water`.
    pub water: Map<String, Value>,
    /// Whether hunters catch fish. If it is null, the exhibit decides.
    pub hunting: Option<bool>,
    pub visitors_locked: bool,
    /// By station. Only those that are off are listed.
    pub stations_off: BTreeMap<String, bool>,
    pub unlocked: UnlockLevel,
    /// Whether each new drawing waits for staff. If it is null, the exhibit decides.
    pub approve_drawings: Option<bool>,
    /// By panel.
    pub screens: BTreeMap<String, PanelAdjustment>,
    /// By sensor, the rings by which it was lined up.
    pub sensors: BTreeMap<String, Vec<SensedRing>>,
    /// The exhibit's species that staff have taken out of the tank.
    pub removed: BTreeSet<String>,
    /// In seconds since 1970.
    pub stay_open_until: Option<i64>,
    /// From 0 to 1. If it is null, the exhibit decides.
    pub volume: Option<f32>,
    pub muted: bool,
    /// When the quiet hour ends, in seconds since 1970.
    pub quiet_until: Option<i64>,
}

/// The part of a panel's alignment that can be set by touch. Where a value is null, the exhibit's holds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct PanelAdjustment {
    corners: Option<[[f32; 2]; 4]>,
    gain: Option<f32>,
    white: Option<[f32; 3]>,
}

/// A setting that could not be applied to a bundle.
pub(super) struct Unapplied {
    /// The keys that lead to it in the settings' JSON.
    pub keys: Vec<String>,
    pub cause: String,
}

/// The count of a species, if the bundle has a stock of it.
pub(super) fn count_of(bundle: &Bundle, species: &str) -> Option<u32> {
    let id = SpeciesId::named(species, &bundle.species).ok()?;
    bundle.population.iter().find(|stock| stock.species == id).map(|stock| stock.count)
}

pub(super) fn set_count(bundle: &mut Bundle, species: SpeciesId, count: u32) {
    match bundle.population.iter_mut().find(|stock| stock.species == species) {
        Some(stock) => stock.count = count,
        None => bundle.population.push(Stock { species, count, start: Start::Schools, at: None }),
    }
}

fn apply_dial(bundle: &mut Bundle, species: &str, dial: &str, value: f32) -> Result<(), String> {
    let id = SpeciesId::named(species, &bundle.species)?;
    bundle.species[id.index()].set_dial(dial, value).map(drop)
}

fn apply_count(bundle: &mut Bundle, species: &str, count: u32) -> Result<(), String> {
    let id = SpeciesId::named(species, &bundle.species)?;
    let others = bundle.population.iter().filter(|stock| stock.species != id);
    if others.map(|stock| stock.count as usize).sum::<usize>() + count as usize > MAX_CREATURES {
        return Err(format!("{count} {species} would pass the limit of {MAX_CREATURES} creatures"));
    }
    set_count(bundle, id, count);
    Ok(())
}

fn apply_water(bundle: &mut Bundle, key: &str, value: &Value) -> Result<(), String> {
    let mut water = serde_json::json!(bundle.water);
    water[key] = value.clone();
    let water: Water = serde_json::from_value(water).map_err(|error| format!("water: {error}"))?;
    let mut faults = Faults::default();
    water.check(&KeyPath::to("water"), &mut faults);
    faults.first_as_error()?;
    bundle.water = water;
    Ok(())
}

fn apply_volume(bundle: &mut Bundle, volume: f32) -> Result<(), String> {
    let mut faults = Faults::default();
    faults.within(KeyPath::to("volume"), volume, 0.0..=1.0);
    faults.first_as_error().map(|()| bundle.sound.volume = volume)
}

fn panel_index(bundle: &Bundle, name: &str) -> Result<usize, String> {
    names::find("panel", name, bundle.wall.panels.iter().map(|panel| panel.name.as_str()))
}

fn apply_adjustment(bundle: &mut Bundle, panel: &str, adjustment: &PanelAdjustment) -> Result<(), String> {
    let index = panel_index(bundle, panel)?;
    let alignment = &mut bundle.wall.panels[index].alignment;
    let adjusted = Alignment {
        corners: adjustment.corners.or(alignment.corners),
        gain: adjustment.gain.unwrap_or(alignment.gain),
        white: adjustment.white.unwrap_or(alignment.white),
        ..alignment.clone()
    };
    let mut faults = Faults::default();
    adjusted.check(&KeyPath::to("screens").key(panel), &mut faults);
    faults.first_as_error()?;
    *alignment = adjusted;
    Ok(())
}

pub(super) fn sensor_named<'a>(bundle: &'a Bundle, name: &str) -> Result<&'a Sensor, String> {
    let sensors = &bundle.gallery.sensors;
    Ok(&sensors[names::find("sensor", name, sensors.iter().map(|sensor| sensor.name.as_str()))?])
}

impl Settings {
    /// Applies every setting that it can to the bundle's tank and screens, and returns the others.
    pub(super) fn apply(&self, bundle: &mut Bundle) -> Vec<Unapplied> {
        let mut unapplied = Vec::new();
        let mut note = |keys: &[&str], result: Result<(), String>| {
            if let Err(cause) = result {
                unapplied.push(Unapplied { keys: keys.iter().map(|key| key.to_string()).collect(), cause });
            }
        };
        for (species, dials) in &self.dials {
            if dials.is_empty() {
                note(&["dials", species], SpeciesId::named(species, &bundle.species).map(drop));
            }
            for (dial, &value) in dials {
                note(&["dials", species, dial], apply_dial(bundle, species, dial, value));
            }
        }
        for (species, &count) in &self.population {
            note(&["population", species], apply_count(bundle, species, count));
        }
        for (key, value) in &self.water {
            note(&["water", key], apply_water(bundle, key, value));
        }
        for name in self.stations_off.keys() {
            let stations = bundle.stations.iter().map(|station| station.name.as_str());
            note(&["stations_off", name], names::find("station", name, stations).map(drop));
        }
        for (panel, adjustment) in &self.screens {
            note(&["screens", panel], apply_adjustment(bundle, panel, adjustment));
        }
        for (name, rings) in &self.sensors {
            let map =
                sensor_named(bundle, name).and_then(|sensor| SensorMap::lined_up(sensor.watches, rings));
            note(&["sensors", name], map.map(drop));
        }
        if let Some(volume) = self.volume {
            note(&["volume"], apply_volume(bundle, volume));
        }
        bundle.killing = self.hunting.unwrap_or(bundle.killing);
        unapplied
    }

    /// Drops the entries that set nothing, so that settings with the same effect are equal.
    pub(super) fn drop_empty_entries(&mut self) {
        self.dials.retain(|_, dials| !dials.is_empty());
        self.stations_off.retain(|_, off| *off);
        self.screens.retain(|_, adjustment| *adjustment != PanelAdjustment::default());
    }

    /// Forgets each value that an edit of the exhibit has changed too, since the newer change holds.
    pub(super) fn forget_edited(&mut self, old: &Bundle, new: &Bundle) {
        let dial = |bundle: &Bundle, species: &str, name: &str| {
            let species = &bundle.species[SpeciesId::named(species, &bundle.species).ok()?.index()];
            species.dials().into_iter().find(|dial| names::same(&dial.name, name)).map(|dial| dial.value)
        };
        let mut lost = LostDials::new(new);
        for (species, dials) in &mut self.dials {
            // One whose dial has gone is kept, so that staff are told of it.
            dials.retain(|name, _| {
                dial(old, species, name) == dial(new, species, name) || lost.is_lost(species, name)
            });
        }
        self.population.retain(|species, _| count_of(old, species) == count_of(new, species));
        self.removed.retain(|species| count_of(old, species) == count_of(new, species));
        let [old_water, new_water] = [old, new].map(|bundle| serde_json::json!(bundle.water));
        self.water.retain(|key, _| old_water[key] == new_water[key]);
        self.hunting.take_if(|_| old.killing != new.killing);
        self.approve_drawings.take_if(|_| old.drawings.approve != new.drawings.approve);
        self.volume.take_if(|_| old.sound.volume != new.sound.volume);
        self.stations_off
            .retain(|name, _| new.stations.iter().any(|station| names::same(&station.name, name)));
        self.sensors.retain(|name, _| match [old, new].map(|bundle| sensor_named(bundle, name)) {
            [Ok(was), Ok(is)] => was.watches == is.watches,
            _ => true,
        });
        for (name, adjustment) in &mut self.screens {
            // A panel that leaves the exhibit keeps its adjustment, in case it comes back.
            let (Ok(was), Ok(is)) = (panel_index(old, name), panel_index(new, name)) else { continue };
            let (old, new) = (&old.wall.panels[was].alignment, &new.wall.panels[is].alignment);
            adjustment.corners.take_if(|_| old.corners != new.corners);
            adjustment.gain.take_if(|_| old.gain != new.gain);
            adjustment.white.take_if(|_| old.white != new.white);
        }
        self.drop_empty_entries();
    }

    /// The settings after Back to normal. How the wall is set up, which species live in it, and a quiet
    /// hour all stay.
    pub(super) fn back_to_normal(&self) -> Self {
        let Self {
            unlocked, approve_drawings, screens, sensors, removed, stay_open_until, quiet_until, ..
        } = self.clone();
        Self {
            unlocked,
            approve_drawings,
            screens,
            sensors,
            removed,
            stay_open_until,
            quiet_until,
            ..Self::default()
        }
    }
}
