//! The numbers of a species that staff can turn, each by a name.

use schemars::JsonSchema;
use serde::Serialize;

use crate::{MAX_WEIGHT, Predicate, Species, names};

/// What a dial's number measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Unit {
    Weight,
    Metres,
    Degrees,
}

impl Unit {
    /// The least and the most that can be set.
    pub fn limits(self) -> [f32; 2] {
        match self {
            Self::Weight => [0.0, MAX_WEIGHT],
            Self::Metres => [0.001, 1000.0],
            Self::Degrees => [0.0, 360.0],
        }
    }
}

/// One number of a species that staff can change on the running wall.
#[derive(Clone, Debug, Serialize)]
pub struct Dial {
    /// A rule's name for its weight, with `.within` for how far it looks; or `eyes.range` or
    /// `eyes.field_of_view`.
    pub name: String,
    /// The goal that holds its rule. The eyes' dials have none.
    pub goal: Option<String>,
    pub unit: Unit,
    pub value: f32,
}

impl Predicate {
    /// The distance within which everything that it lets through lies, if it names one.
    pub(crate) fn within_mut(&mut self) -> Option<&mut f32> {
        match self {
            Self::Within(metres) => Some(metres),
            Self::All(parts) => parts.iter_mut().find_map(Self::within_mut),
            _ => None,
        }
    }
}

impl Species {
    fn dials_mut(&mut self) -> Vec<(Dial, &mut f32)> {
        let mut dials = Vec::new();
        let mut add = |name: String, goal: Option<&String>, unit, value| {
            let value: &mut f32 = value;
            dials.push((Dial { name, goal: goal.cloned(), unit, value: *value }, value));
        };
        for goal in &mut self.goals {
            for rule in &mut goal.rules {
                add(rule.name.clone(), Some(&goal.name), Unit::Weight, &mut rule.weight);
                if let Some(metres) = rule.see.as_mut().and_then(Predicate::within_mut) {
                    add(format!("{}.within", rule.name), Some(&goal.name), Unit::Metres, metres);
                }
            }
        }
        add("eyes.range".to_owned(), None, Unit::Metres, &mut self.eyes.range);
        add("eyes.field_of_view".to_owned(), None, Unit::Degrees, &mut self.eyes.field_of_view);
        dials
    }

    /// Every dial, with its present value.
    pub fn dials(&self) -> Vec<Dial> {
        self.clone().dials_mut().into_iter().map(|(dial, _)| dial).collect()
    }

    /// Sets a dial, and returns it as it was. If the name or the value will not do, says why.
    pub fn set_dial(&mut self, name: &str, value: f32) -> Result<Dial, String> {
        let species = self.name.clone();
        let mut dials = self.dials_mut();
        let found = names::find("rule", name, dials.iter().map(|(dial, _)| dial.name.as_str()))?;
        let (dial, place) = dials.swap_remove(found);
        let [least, most] = dial.unit.limits();
        if !(least..=most).contains(&value) {
            return Err(format!("{species}.{} must be from {least} to {most}, not {value}", dial.name));
        }
        *place = value;
        Ok(dial)
    }
}
