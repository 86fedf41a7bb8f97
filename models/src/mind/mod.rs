//! The rule language: goals, the rules that they blend, and what rules see.

mod check;

pub(crate) use check::check;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Colour;

pub const MAX_WEIGHT: f32 = 1e6;

/// A condition and a weighted blend of rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Goal {
    pub name: String,
    #[serde(default)]
    pub when: Condition,
    #[serde(default)]
    pub rules: Vec<Rule>,
}

/// Gives one direction, or nothing if it sees nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    /// Unique in its species. Staff change the weight by this name.
    pub name: String,
    /// Which creatures it attends to. Left out, any.
    pub see: Option<Predicate>,
    pub steer: Steer,
    /// Its share of the goal's blend.
    #[serde(default = "one")]
    pub weight: f32,
    /// The speed that it wants, in metres a second. Left out, cruising speed.
    pub speed: Option<f32>,
    #[serde(default)]
    pub falloff: Falloff,
    /// Whether it senses all round, as a lateral line does, whatever the shape of the view.
    #[serde(default)]
    pub all_round: bool,
}

fn one() -> f32 {
    1.0
}

/// Which of the creatures in view count.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Predicate {
    Anything,
    SameSpecies,
    Species(String),
    Tag(String),
    SameColour,
    Colour(Colour),
    /// Nearer than this many metres.
    Within(f32),
    /// At least this many metres away.
    Beyond(f32),
    All(Vec<Predicate>),
    Any(Vec<Predicate>),
    Not(Box<Predicate>),
}

/// When a goal applies.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Condition {
    #[default]
    Always,
    /// It sees at least one such creature.
    Sees(Predicate),
    /// It sees at least `count` such creatures.
    AtLeast {
        count: u32,
        see: Predicate,
    },
    /// A wall, the sand or the surface is nearer than this many metres.
    NearWall(f32),
    All(Vec<Condition>),
    Any(Vec<Condition>),
    Not(Box<Condition>),
}

/// What a rule gathers, and which way it then points.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Steer {
    /// At the mean position of those seen.
    TowardCentre,
    AwayFromCentre,
    /// Along the sum of unit vectors to those seen.
    TowardEach,
    /// Along the sum of pushes from those seen, each as strong as 1 / distance.
    AwayFromEach,
    /// Along the mean heading of those seen.
    MatchHeading,
    /// Gives no direction, and wants the mean speed of those seen.
    MatchSpeed,
    TowardNearest,
    AwayFromNearest,
    /// Along the heading of the nearest.
    MatchNearest,
    TowardFarthest,
    AwayFromFarthest,
    MatchFarthest,
    /// At the one that is farthest ahead.
    TowardFrontmost,
    AwayFromFrontmost,
    MatchFrontmost,
    /// Away from the walls, sand and surface within this many metres, from nothing at that
    /// distance to full strength at the boundary.
    AwayFromWalls(f32),
    /// Back toward the water between these two heights, given as shares of the tank's height.
    KeepHeight([f32; 2]),
    /// A smooth random course of its own, which changes about once in this many seconds.
    Wander(f32),
}

impl Steer {
    /// Whether it reads other creatures rather than the surroundings.
    pub fn uses_sight(&self) -> bool {
        !matches!(self, Self::AwayFromWalls(_) | Self::KeepHeight(_) | Self::Wander(_))
    }
}

/// How much each creature seen counts in a sum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Falloff {
    /// All count alike.
    #[default]
    None,
    /// By 1 - distance / range, with the range of its eyes.
    Linear,
}
