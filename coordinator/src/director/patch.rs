//! Changing the settings with a JSON merge patch.

use std::collections::BTreeMap;
use std::time::Instant;

use exhibit_config::Bundle;
use models::names;
use serde_json::{Map, Value, json};

use super::overview::corners_of;
use super::undo::Action;
use super::{Director, RequestError, Settings};
use crate::designs::SPECIES_PREFIX;

/// By species, and then by rule.
pub(crate) type Weights = BTreeMap<String, BTreeMap<String, f32>>;

/// Applies a JSON merge patch, in which null takes a key out. Its keys are put into lower case.
pub(crate) fn merge(target: &mut Value, patch: Value) {
    let Value::Object(changes) = patch else { return *target = patch };
    if !target.is_object() {
        *target = Map::new().into();
    }
    for (key, change) in changes.into_iter().map(|(key, change)| (key.to_lowercase(), change)) {
        match target.as_object_mut() {
            Some(keys) if change.is_null() => drop(keys.shift_remove(&key)),
            _ => merge(&mut target[key], change),
        }
    }
}

/// The present value of each list whose items can be patched one by one, laid out as the settings are.
fn patchable_lists(bundle: &Bundle) -> Value {
    let screens = bundle.wall.panels.iter().map(|panel| {
        (panel.name.to_lowercase(), json!({"corners": corners_of(panel), "white": panel.alignment.white}))
    });
    json!({"water": bundle.water, "screens": screens.collect::<Map<_, _>>()})
}

/// Turns each change to some items of a list, such as `{"2": 0.9}`, into the whole list. Two screens can
/// then change different items without one undoing the other.
fn expand_list_items(patch: &mut Value, current: &Value) -> Result<(), String> {
    let Value::Object(changes) = patch else { return Ok(()) };
    let Value::Array(items) = current else {
        return (changes.iter_mut())
            .try_for_each(|(key, inner)| expand_list_items(inner, &current[key.to_lowercase()]));
    };
    let mut items = items.clone();
    for (key, value) in changes {
        match key.parse::<usize>() {
            Ok(index) if index < items.len() => items[index] = value.take(),
            _ => return Err(format!("the items of that list are numbered from 0 to {}", items.len() - 1)),
        }
    }
    *patch = items.into();
    Ok(())
}

/// The keys that a patch changes, without their values. Patches from one control have the same.
fn changed_keys(patch: &Value) -> String {
    let keys = patch.as_object().into_iter().flatten();
    keys.map(|(key, inner)| format!("{key}({})", changed_keys(inner))).collect()
}

/// What a patch changes, in the words of the staff page.
fn describe(mut patch: &Value) -> String {
    let mut keys = Vec::new();
    while let Some(changes) = patch.as_object()
        && changes.len() == 1
        && let Some((key, inner)) = changes.iter().next()
    {
        keys.push(key.to_lowercase());
        patch = inner;
    }
    match keys.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["dials", species, dial] => format!("{species} {}", dial.replace(['_', '.'], " ")),
        ["dials", species] => format!("{species} sliders"),
        ["population", species] => format!("{species} count"),
        ["water", key, ..] => format!("water {key}"),
        ["hunting"] => "No hunting".to_owned(),
        ["visitors_locked"] => "Lock visitor controls".to_owned(),
        ["stations_off", station] => format!("{station} station"),
        ["volume"] => "volume".to_owned(),
        ["muted"] => "Mute".to_owned(),
        ["quiet_until"] => "Quiet hour".to_owned(),
        ["approve_drawings"] => "approving drawings".to_owned(),
        ["unlocked"] => "what visitors can build".to_owned(),
        ["screens" | "sensors", name, ..] => format!("lining up {name}"),
        ["removed"] => "removed species".to_owned(),
        _ => "several settings".to_owned(),
    }
}

impl Director {
    pub fn settings(&self) -> &Settings {
        &self.user_data.settings
    }

    /// Changes all that a JSON merge patch gives or, if any of it is wrong, nothing.
    pub fn patch_settings(&mut self, patch: Value, now: Instant) -> Result<(), RequestError> {
        let action = Action { name: describe(&patch), control: Some(changed_keys(&patch)) };
        let settings = self.patched_settings(patch).map_err(RequestError::Bad)?;
        self.perform(action, now, |user_data, _| user_data.settings = settings)
    }

    fn patched_settings(&self, mut patch: Value) -> Result<Settings, String> {
        expand_list_items(&mut patch, &patchable_lists(&self.target.wanted))?;
        let old = json!(self.user_data.settings);
        let mut merged = old.clone();
        merge(&mut merged, patch);
        let mut user_data = self.user_data.clone();
        user_data.settings = serde_json::from_value(merged).map_err(|error| error.to_string())?;
        user_data.settings.removed =
            user_data.settings.removed.iter().map(|name| name.to_lowercase()).collect();
        for name in user_data.settings.removed.difference(&self.user_data.settings.removed) {
            names::find("species", name, self.exhibit.species.iter().map(|species| species.name.as_str()))?;
        }
        // A setting that has no effect is a fault only if this patch has set it.
        let new = json!(user_data.settings);
        for unapplied in self.target_with(&user_data).unapplied {
            let [was, is] = [&old, &new].map(|all| unapplied.keys.iter().fold(all, |value, key| &value[key]));
            if was != is {
                return Err(unapplied.cause);
            }
        }
        user_data.settings.drop_empty_entries();
        Ok(user_data.settings)
    }

    /// The weight of every rule, as staff have set it. The visitors' offsets are not included.
    pub(crate) fn weights(&self) -> Weights {
        let of = |species: &models::Species| {
            species.rules().map(|rule| (rule.name.clone(), rule.weight)).collect()
        };
        self.target.wanted.species.iter().map(|species| (species.name.clone(), of(species))).collect()
    }

    /// Changes all the weights given or, if any is wrong, none.
    pub(crate) fn patch_weights(&mut self, mut changes: Weights, now: Instant) -> Result<(), RequestError> {
        // Staff cannot change a visitor's design, but may send back whole what `weights` gave them.
        let current = self.weights();
        changes.retain(|species, rules| {
            !species.starts_with(SPECIES_PREFIX) || current.get(species) != Some(rules)
        });
        self.patch_settings(json!({ "dials": changes }), now)
    }
}
