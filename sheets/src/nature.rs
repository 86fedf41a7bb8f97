//! What the tick boxes say.

use serde::{Deserialize, Serialize};

/// The nature that a child chose. A side is `None` if neither of its boxes is ticked, or both are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Nature {
    pub boldness: Option<Boldness>,
    pub company: Option<Company>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Boldness {
    Shy,
    Bold,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Company {
    Sociable,
    Loner,
}

impl Nature {
    /// The boxes, from left to right.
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
