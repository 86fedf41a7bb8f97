//! One kind's goals and rules, in the form that the kernel runs.

use std::ops::Range;

use glam::Vec3;
use models::{Falloff, Measure, PersonNear, RememberedPlace, SceneryTags, Shape, SpeciesId, Trait};

use super::leaning::Leaning;
use super::limits::SwimLimits;
use crate::creature::Kind;

/// How one kind is stepped: its goals, what they need to see, and its body's limits.
pub(crate) struct CompiledMind {
    pub kind: Kind,
    pub passes: Vec<NeighbourPass>,
    /// Which of `passes` feed no accumulator, and find the solid bodies that its own may touch.
    pub contact_passes: Range<usize>,
    pub accumulators: Vec<Accumulator>,
    pub goals: Vec<CompiledGoal>,
    /// The goals that roll the body, each with its angle in radians.
    pub rolls: Vec<(u8, f32)>,
    pub limits: SwimLimits,
    pub eye_range_m: f32,
    /// A bit for each species that it hunts, which its drawings do not see.
    pub prey: u64,
    /// Whether it has a rule by which a visitor steers it.
    pub is_steerable: bool,
    /// No obstacle that is farther off than this can matter in a tick.
    pub obstacle_range_m: f32,
    /// It does not avoid soft scenery that has any of these.
    pub shelters_in: SceneryTags,
    /// No block that it searches reaches farther from it than this.
    pub sight_reach_m: f32,
    /// The bounds of each trait.
    pub traits: [[f32; 2]; Trait::ALL.len()],
    /// Whether anything but moving can happen to such a creature. If not, its vitals are not stored.
    pub needs_vitals: bool,
    /// For a kind that is in the water, the index in whose order it decides and is stored, so that neighbours
    /// share a vector.
    pub order_index: Option<usize>,
}

/// One pass over the neighbours of one kind, which measures each and feeds it to some accumulators.
pub(crate) struct NeighbourPass {
    pub target: Kind,
    /// Which of the plan's indexes it searches.
    pub index: usize,
    pub view: ViewVolume,
    pub range_m: f32,
    /// Whether few creatures are likely to make it in any one tick. Only forecasts read this.
    pub is_seldom: bool,
    /// The accumulators that are fed together in one loop, one for each of [`FLOCKING`]. The first two have the
    /// same band, which has a near end only if there is no third.
    pub flocking: [Option<usize>; FLOCKING.len()],
    /// The other accumulators, which have a loop each.
    pub accumulators: Vec<usize>,
}

impl NeighbourPass {
    /// All its accumulators.
    #[inline(always)]
    pub fn feeds(&self) -> impl Iterator<Item = usize> {
        self.accumulators.iter().chain(self.flocking.iter().flatten()).copied()
    }
}

/// The sums that nearly every schooling mind takes. Together they just fit in the registers.
pub(crate) const FLOCKING: [Reduction; 3] =
    [Reduction::Offsets, Reduction::Headings, Reduction::OffsetsOverDistance2];

/// The shape of a view. An `edge` is cos·|cos| of half the field of view, so that no root is needed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ViewVolume {
    AllRound,
    Cone { edge: f32 },
    Wedge { edge: f32 },
    Above,
}

/// One sum or pick over the neighbours that are of one kind, in one band of distances and doing certain
/// goals.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Accumulator {
    pub target: Kind,
    pub view: ViewVolume,
    /// The band as the species' file gives it. Each observer's own eyes and `fish_distance` then apply.
    pub band_m: Range<f32>,
    /// The farthest that it reaches for any observer.
    pub reach_m: f32,
    /// A bit for each goal that the creature seen may have.
    pub goals: u64,
    /// If given, it is only for observers that do, or do not, fear the target's species.
    pub feared: Option<bool>,
    /// Which of the mind's passes feeds it.
    pub pass: usize,
    pub reduction: Reduction,
    pub falloff: Falloff,
}

/// What an accumulator makes of the neighbours that it is fed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Reduction {
    Count,
    /// The sum of the offsets to those seen.
    Offsets,
    /// The sum of unit vectors to them.
    UnitOffsets,
    /// The sum of vectors to them, each as long as 1 / distance.
    OffsetsOverDistance2,
    Headings,
    Speeds,
    /// The offset to the one that ranks first or, with `heading`, its heading. With `locks`, the one that the
    /// observer is already chasing ranks first.
    Pick {
        rank: PickBy,
        heading: bool,
        /// Whether it keeps to the same quarry from tick to tick.
        locks: bool,
    },
}

/// Which neighbour a pick prefers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PickBy {
    Nearest,
    Farthest,
    Frontmost,
    Weakest,
    Random,
}

/// The accumulators that together answer one rule's or condition's `see`.
pub(crate) struct SightQuery {
    pub accumulators: Vec<usize>,
}

/// A [`models::Goal`], with its predicates turned into queries.
pub(crate) struct CompiledGoal {
    pub when: CompiledCondition,
    pub rules: Vec<CompiledRule>,
    /// The middle one of its rules' weights, which is that of the rule that a drawing's nature adds.
    pub median_weight: f32,
    /// Picks out the creature to chase or act on.
    pub quarry: Option<SightQuery>,
    /// Counts the prey close to a hunter, which confuse it.
    pub crowd: Option<SightQuery>,
    pub locks: bool,
    /// The remembered places that its rules make for.
    pub seeks: Vec<RememberedPlace>,
    pub act: Option<CompiledAct>,
    pub rest_ticks: u32,
    /// 0 for a goal that holds only as long as its condition does.
    pub lasts_ticks: u32,
}

/// A [`models::Act`], with its species found.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum CompiledAct {
    Bite,
    Bump,
    PickUp,
    PutDown,
    RememberSchool,
    Release(SpeciesId, u32),
}

/// A [`models::Condition`], with its predicates turned into queries.
pub(crate) enum CompiledCondition {
    All(Vec<CompiledCondition>),
    Any(Vec<CompiledCondition>),
    Not(Box<CompiledCondition>),
    AtLeast(f32, SightQuery),
    NearWall(f32),
    ObstacleAhead(f32),
    NearScenery(Landmarks),
    Above(Measure, f32),
    Below(Measure, f32),
    Tired,
    Resting,
    Carrying,
    Steered,
    Sent,
    Startled,
    Person(PersonNear),
    /// With the goal's index.
    Was(usize),
    /// It holds at this share of decisions. Each has a `stream` of random numbers of its own.
    Chance {
        share: f32,
        stream: u32,
    },
}

/// The scenery that has some tag, and how far off it is noticed.
pub(crate) struct Landmarks {
    pub shapes: Vec<Shape>,
    pub range_m: f32,
}

/// A [`models::Rule`] whose weight is above 0.
pub(crate) struct CompiledRule {
    /// Its index among its goal's rules in the species' file.
    pub slot: usize,
    pub when: CompiledCondition,
    pub steering: Steering,
    pub leaning: Option<Leaning>,
    /// Scaled so that the goal's heaviest rule weighs 1. No sum can then overflow or vanish.
    pub weight: f32,
    pub speed: f32,
}

/// Where a rule's direction comes from: a [`models::Steer`], in metres and ticks.
pub(crate) enum Steering {
    /// Along the query's result, times 1 or -1.
    Along(SightQuery, f32),
    MatchSpeed(SightQuery),
    SetSpeed,
    AwayFromWalls {
        range_m: f32,
    },
    KeepHeight {
        low_m: f32,
        high_m: f32,
    },
    Wander {
        period_ticks: u64,
        stream: u32,
    },
    AvoidObstacles {
        range_m: f32,
    },
    /// Out from the nearest landmark, times 1 or -1.
    FromLandmark(Landmarks, f32),
    FollowPath(Vec<Vec3>),
    TowardRemembered(RememberedPlace),
    StraightOn,
    IntoCurrent,
    AwayFromTap,
    /// Toward the nearest, times 1 or -1.
    Person(PersonNear, f32),
    AsSteered {
        look_ahead_m: f32,
    },
    AsSent,
}

impl CompiledMind {
    #[inline(always)]
    pub fn hunts(&self, kind: Kind) -> bool {
        self.prey >> kind.species().0 & 1 != 0
    }

    /// The kinds that it may bite or pick up.
    pub(super) fn acts_on(&self) -> impl Iterator<Item = Kind> {
        let acting = self
            .goals
            .iter()
            .filter(|goal| matches!(goal.act, Some(CompiledAct::Bite | CompiledAct::PickUp)));
        acting
            .flat_map(|goal| &goal.quarry)
            .flat_map(|query| &query.accumulators)
            .map(|&accumulator| self.accumulators[accumulator].target)
    }
}
