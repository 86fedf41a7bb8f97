//! Which of the people at the glass a rule attends to.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Faults, KeyPath};

/// People at the glass who are near enough, and moving at the right speed. They are felt all round, whatever
/// the creature's eyes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PersonNear {
    /// In metres.
    pub within: f32,
    /// In metres a second. A wave of the hand is over 1.
    pub faster_than: Option<f32>,
    /// In metres a second. Someone who has stood still for a second or so is under 0.15.
    pub slower_than: Option<f32>,
    /// How many such people there must be. Left out, 1.
    #[serde(default = "one")]
    pub at_least: u32,
}

fn one() -> u32 {
    1
}

impl PersonNear {
    /// Whether someone at this speed counts.
    #[inline]
    pub fn allows(&self, speed: f32) -> bool {
        self.faster_than.is_none_or(|least| speed > least) && self.slower_than.is_none_or(|most| speed < most)
    }

    pub(super) fn check(&self, at: &KeyPath, faults: &mut Faults) {
        faults.within(at.key("within"), self.within, 0.001..=1000.0);
        faults.within(at.key("at_least"), self.at_least, 1..=100);
        for (key, speed) in [("faster_than", self.faster_than), ("slower_than", self.slower_than)] {
            faults.within(at.key(key), speed.unwrap_or(0.0), 0.0..=10.0);
        }
        if self.slower_than.is_some_and(|most| most <= self.faster_than.unwrap_or(0.0)) {
            faults.add(at.key("slower_than"), "nobody can count, unless this is above 0 and `faster_than`");
        }
    }
}
