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
