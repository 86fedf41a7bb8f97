//! What is odd about a species that loads: a body that does not suit its rules or the tank, or a misspelt home.

use models::{Condition, Species, Steer, names};

use crate::Bundle;

impl Bundle {
    /// Each thing about a species that does not suit this exhibit, with what to change.
    pub fn misfits_of(&self, species: &Species) -> Vec<String> {
        let (tank_m, mut warnings) = (self.tank.size(), Vec::new());
        let (name, length_m, clauses) = (&species.name, species.body.length, species.out_of_scale());
        if !clauses.is_empty() {
            warnings.push(format!(
                "the {name} is {length_m} m long, but {}. To change a species' size, leave `body.length` as it was \
                 and add `resize: METRES`",
                clauses.join("; and ")
            ));
        }
        if species.swims() && length_m > tank_m.x.min(tank_m.z) {
            warnings.push(format!(
                "the {name} is {length_m} m long, and has no room to turn in the tank. Make it smaller with \
                 `resize: METRES`"
            ));
        }
        // A tag that is only absent is no mistake, since one species may live in several habitats.
        let known = || self.scenery_tags.iter().map(String::as_str);
        for tag in scenery_tags(species) {
            if let Some(meant) = names::nearest(tag, known()).filter(|meant| !names::same(meant, tag)) {
                warnings.push(format!(
                    "the {name} looks for scenery tagged `{tag}`, and none is; did you mean `{meant}`?"
                ));
            }
        }
        warnings
    }
}

fn scenery_tags(species: &Species) -> Vec<&String> {
    let mut tags = Vec::from_iter(&species.shelters_in);
    let mut conditions = Vec::from_iter(species.goals.iter().map(|goal| &goal.when));
    for rule in species.rules() {
        conditions.push(&rule.when);
        if let Steer::TowardScenery(near) | Steer::AwayFromScenery(near) = &rule.steer {
            tags.push(&near.tag);
        }
    }
    while let Some(condition) = conditions.pop() {
        match condition {
            Condition::NearScenery(near) => tags.push(&near.tag),
            Condition::All(parts) | Condition::Any(parts) => conditions.extend(parts),
            Condition::Not(part) => conditions.push(part),
            _ => {}
        }
    }
    tags.sort();
    tags.dedup();
    tags
}
