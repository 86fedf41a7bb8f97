//! A species that takes its behaviour from another.

use models::{KeyPath, Species, names};
use serde_json::Value;

/// The keys that say what a species is, and not how it behaves.
const NEVER_TAKEN: [&str; 5] = ["name", "resize", "behaves_like", "body", "passes_for"];

/// Carries out a species' `behaves_like`, if it has one, which names one of `others`. Each key that its file does
/// not give is taken from the other, resized to its own length. `at` is its own path in that file.
pub(crate) fn apply_likeness(
    species: &mut Species,
    others: &[Species],
    at: &KeyPath,
    is_given: impl Fn(&KeyPath) -> bool,
) -> Result<(), String> {
    let Some(name) = species.behaves_like.take() else { return Ok(()) };
    let found = names::find("built-in species", &name, others.iter().map(|other| other.name.as_str()))?;
    let mut other = Species { resize: Some(species.body.length), ..others[found].clone() };
    other.apply_resize();

    let [mut own, other] =
        [&*species, &other].map(|it| serde_json::to_value(it).expect("it has only plain fields"));
    for (key, taken) in entries(&other).filter(|(key, _)| !NEVER_TAKEN.contains(&key.as_str())) {
        let at = at.key(key);
        if !is_given(&at) {
            own[key] = taken.clone();
            continue;
        }
        for (inner, taken) in entries(taken).filter(|(inner, _)| !is_given(&at.key(inner))) {
            own[key][inner] = taken.clone();
        }
    }
    *species = serde_json::from_value(own).map_err(|_| "one of its numbers is not a finite one")?;
    Ok(())
}

fn entries(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}
