//! The rule language: goals, the rules that they blend, and what rules see.

mod check;
mod nesting;
mod person;

pub(crate) use check::check;
pub use person::PersonNear;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Colour, Trait};

pub const MAX_GOALS: usize = 32;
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
    /// What it does as well as steer. All but `release` and `remember_school` apply to the creature
    /// that the goal's first rule picks out, once that is within reach.
    pub act: Option<Act>,
    /// For this many seconds after the act has succeeded, or after a goal that `lasts` has ended, it is
    /// `resting`, and does not act.
    #[serde(default)]
    pub rest: f32,
    /// Once begun, it holds for this many seconds whatever its condition, unless an earlier goal takes over.
    /// It cannot begin while the creature is `resting`, as it is from then on until its `rest` is over.
    #[serde(default)]
    pub lasts: f32,
    /// While a goal that `lasts` steers, the body rolls onto its side by this many degrees.
    #[serde(default)]
    pub roll: f32,
}

/// Something that a goal does besides steering.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Act {
    Bite,
    /// Is bruised by touching the other, as by hitting a wall.
    Bump,
    PickUp,
    /// Puts what it carries beside the other.
    PutDown,
    /// Notes the place where it is as that of its school.
    RememberSchool,
    /// Lets out creatures of a species that starts `stowed`.
    Release {
        species: String,
        count: u32,
    },
}

impl Act {
    pub fn needs_a_target(&self) -> bool {
        !matches!(self, Self::RememberSchool | Self::Release { .. })
    }
}

/// One part of a goal. It gives a direction, or nothing if it sees nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    /// Unique in its species. Staff change the weight by this name.
    pub name: String,
    /// It has a say only while this holds.
    #[serde(default)]
    pub when: Condition,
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

/// Which of the creatures in view count. The dead count only where `dead` or `food` is named.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Predicate {
    Anything,
    SameSpecies,
    Species(String),
    Tag(String),
    SameColour,
    Colour(Colour),
    /// Something that swims and that it eats.
    Prey,
    /// Something that does not swim and that it eats; or, to a scavenger, the dead.
    Food,
    /// Something that would eat it, or of a species that has bitten it.
    Threat,
    Dead,
    /// Its goal is the one of this name.
    Doing(String),
    /// Its goal is named `flee`.
    Fleeing,
    /// More than twice its own length.
    Larger,
    /// Nearer than this many metres.
    Within(f32),
    /// At least this many metres away.
    Beyond(f32),
    All(#[serde(deserialize_with = "nesting::deserialize_nested")] Vec<Predicate>),
    Any(#[serde(deserialize_with = "nesting::deserialize_nested")] Vec<Predicate>),
    Not(#[serde(deserialize_with = "nesting::deserialize_nested")] Box<Predicate>),
}

impl Predicate {
    /// Whether `test` holds of it or of any part of it.
    pub fn mentions(&self, test: &mut impl FnMut(&Self) -> bool) -> bool {
        test(self)
            || match self {
                Self::All(parts) | Self::Any(parts) => parts.iter().any(|part| part.mentions(test)),
                Self::Not(part) => part.mentions(test),
                _ => false,
            }
    }

    pub fn mentions_own_species(&self) -> bool {
        self.mentions(&mut |part| *part == Self::SameSpecies)
    }
}

/// When a goal or a rule applies.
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
    /// As `sees`, but all round, whatever the shape of its view.
    Senses(Predicate),
    /// Some scenery lies within this many metres ahead.
    ObstacleAhead(f32),
    /// It is inside, or near, some scenery that has this tag.
    NearScenery(SceneryNear),
    /// The measure is more than the number.
    Above(Measure, f32),
    Below(Measure, f32),
    /// Its stamina ran out, and has not yet come back in full.
    Tired,
    /// An act has succeeded within the goal's `rest` seconds.
    Resting,
    Carrying,
    /// A visitor is steering it.
    Steered,
    /// It is among those that were sent somewhere.
    Sent,
    /// The glass has just been tapped nearby.
    Startled,
    /// The goal of this name was steering it until now.
    Was(String),
    /// By chance, about this many times a second.
    Chance(f32),
    All(#[serde(deserialize_with = "nesting::deserialize_nested")] Vec<Condition>),
    Any(#[serde(deserialize_with = "nesting::deserialize_nested")] Vec<Condition>),
    Not(#[serde(deserialize_with = "nesting::deserialize_nested")] Box<Condition>),
    /// There are such people at the glass.
    Person(PersonNear),
}

/// Something about a creature or the water that it is in.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    Health,
    Hunger,
    Stamina,
    Light,
    /// The share of the direct sun that scenery keeps off it: from 0 in the open to 1 behind a rock.
    Shade,
    Temperature,
    /// From 0 at the sand to 1 at the surface.
    Height,
    Trait(Trait),
}

/// The pieces of scenery that have a tag and are near a creature.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SceneryNear {
    pub tag: String,
    /// How far off a piece's surface may be, in metres.
    pub within: f32,
}

/// A place that a creature remembers: where it last ate, or where it last was in a school.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RememberedPlace {
    Food,
    School,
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
    /// The same, with every push as strong as any other.
    AwayFromEachEqually,
    /// Along the mean heading of those seen.
    MatchHeading,
    /// Gives no direction, and wants the mean speed of those seen.
    MatchSpeed,
    /// Gives no direction, and wants the rule's own `speed`.
    SetSpeed,
    TowardNearest,
    AwayFromNearest,
    /// Along the heading of the nearest.
    MatchNearest,
    /// Opposite to the heading of the nearest.
    AgainstNearest,
    TowardFarthest,
    AwayFromFarthest,
    MatchFarthest,
    /// At the one that is farthest ahead.
    TowardFrontmost,
    AwayFromFrontmost,
    MatchFrontmost,
    /// At the one with the least health.
    TowardWeakest,
    /// At one picked by chance, which it keeps to for a few seconds.
    TowardRandom,
    MatchRandom,
    /// Locks on to the nearest, and keeps to it until it is caught, missed or out of sight.
    ChaseNearest,
    ChaseWeakest,
    /// Away from the walls, sand and surface within this many metres, from nothing at that
    /// distance to full strength at the boundary.
    AwayFromWalls(f32),
    /// Back toward the water between these two heights, given as shares of the tank's height.
    KeepHeight([f32; 2]),
    /// A smooth random course of its own, which changes about once in this many seconds.
    Wander(f32),
    /// Looks this many metres ahead for scenery, and turns along the reflection of its heading.
    AvoidObstacles(f32),
    /// At the nearest piece of scenery that has this tag or, from inside a soft one, at its middle.
    TowardScenery(SceneryNear),
    AwayFromScenery(SceneryNear),
    /// Round a closed path. Each point is a share of the tank's width, height and depth, from the
    /// left, the sand and the glass.
    FollowPath(Vec<[f32; 3]>),
    /// To where it last ate, or last was in a school. On arriving, it forgets the place.
    TowardRemembered(RememberedPlace),
    /// Along its own heading. The more this weighs, the wider and smoother its turns.
    StraightOn,
    IntoCurrent,
    AwayFromTap,
    /// The way that a visitor points.
    AsSteered,
    /// To the place to which it was sent.
    AsSent,
    /// At the nearest such person at the glass.
    TowardPerson(PersonNear),
    AwayFromPerson(PersonNear),
}

impl Steer {
    /// Whether it reads other creatures rather than the surroundings.
    pub fn uses_sight(&self) -> bool {
        use Steer::*;
        self.picks_one()
            || matches!(
                self,
                TowardCentre
                    | AwayFromCentre
                    | TowardEach
                    | AwayFromEach
                    | AwayFromEachEqually
                    | MatchHeading
                    | MatchSpeed
            )
            || matches!(self, MatchNearest | AgainstNearest | MatchFarthest | MatchFrontmost | MatchRandom)
    }

    /// Whether it singles out a creature to go to or from.
    pub fn picks_one(&self) -> bool {
        use Steer::*;
        matches!(
            self,
            TowardNearest
                | TowardFarthest
                | TowardFrontmost
                | TowardWeakest
                | TowardRandom
                | ChaseNearest
                | ChaseWeakest
        ) || matches!(self, AwayFromNearest | AwayFromFarthest | AwayFromFrontmost)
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
