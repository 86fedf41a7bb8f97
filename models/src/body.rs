//! How a species looks.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Colour, Faults, Path};

/// How the creature looks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Body {
    /// From nose to tail, in metres.
    pub length: f32,
    /// The colour of its back, which is also the colour that others see.
    pub colour: Colour,
}

impl Default for Body {
    fn default() -> Self {
        Self { length: 0.1, colour: Colour([0x2c, 0x5a, 0x78]) }
    }
}

impl Body {
    /// No part of any individual is ever drawn farther than this from its position.
    pub fn reach_m(&self) -> f32 {
        self.length
    }

    pub(crate) fn check(&self, at: &Path, faults: &mut Faults) {
        faults.within(at.key("length"), self.length, 0.001..=100.0);
    }
}
