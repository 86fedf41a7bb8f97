//! What a child chooses for a drawing besides its colours, and how its picture lies on a body.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The most drawings that can swim at once.
pub const MAX_DRAWINGS: usize = 300;
/// Each drawing has a slot from 1 to this, by which a pose names it. There are more slots than drawings, so that
/// one need not be used again while the last drawing in it is still leaving.
pub const DRAWING_SLOTS: u16 = 320;

/// The boxes that were ticked on a colouring sheet. `None` is neither of a pair, or both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Nature {
    pub boldness: Option<Boldness>,
    pub company: Option<Company>,
}

impl Nature {
    /// The boxes on a sheet, from left to right.
    pub const BOXES: [&str; 4] = ["shy", "bold", "sociable", "loner"];

    pub fn from_ticks([shy, bold, sociable, loner]: [bool; 4]) -> Self {
        Self {
            boldness: (shy != bold).then_some(if shy { Boldness::Shy } else { Boldness::Bold }),
            company: (sociable != loner).then_some(if loner { Company::Loner } else { Company::Sociable }),
        }
    }

    /// Which of [`Self::BOXES`] are ticked.
    pub fn ticks(self) -> [bool; 4] {
        [
            self.boldness == Some(Boldness::Shy),
            self.boldness == Some(Boldness::Bold),
            self.company == Some(Company::Sociable),
            self.company == Some(Company::Loner),
        ]
    }
}

/// How a drawing takes to danger and to the glass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Boldness {
    Shy,
    Bold,
}

/// How a drawing takes to its own species.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Company {
    Sociable,
    Loner,
}
