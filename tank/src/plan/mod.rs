//! Species compiled into flat plans for the kernel.
//!
//! Once the species in view is known, a predicate is only a set of distance bands. So a mind becomes
//! a few *looks*, each one pass over the neighbours of one species, which feed *taps*, each one
//! accumulator over one band. Rules and conditions then read the taps.

mod bands;
mod limits;
mod mind;
mod taps;

use std::ops::Range;

use glam::Vec3;
pub(crate) use limits::Limits;
use models::{Bounds, Falloff, Measure, Obstacle, Place, SpeciesId, Trait};

use crate::World;
use crate::cells::{Cells, reach_m};
use crate::creature::Kind;

/// Ranges that differ by less than this share an index.
const SIMILAR_RANGE: f32 = 1.3;

pub(crate) struct Plan {
    /// For each kind.
    pub minds: Vec<Mind>,
    pub indexes: Vec<IndexPlan>,
    pub obstacles: Vec<(Obstacle, Bounds)>,
}

/// One kind, sorted for those that look for it at about one range.
pub(crate) struct IndexPlan {
    pub kind: Kind,
    pub cells: Cells,
    /// Whether each cell must be in order of id. Counts and picks come out the same in any order.
    pub ordered: bool,
    range_m: f32,
    /// The kinds that look in it, and the longest of their looks.
    pub lookers: Vec<Kind>,
    pub farthest_m: f32,
    /// Whether its kind is stepped in its order.
    pub is_home: bool,
    /// No creature that is too near another slab to be stepped early needs a block farther in than this.
    pub rim_m: f32,
}

pub(crate) struct Mind {
    pub kind: Kind,
    pub looks: Vec<Look>,
    pub taps: Vec<Tap>,
    pub goals: Vec<Goal>,
    pub limits: Limits,
    pub eye_range_m: f32,
    /// No obstacle that is farther off than this can matter in a tick.
    pub obstacle_range_m: f32,
    /// No block that it looks in reaches farther off than this.
    pub blind_beyond_m: f32,
    /// The bounds of each trait.
    pub traits: [[f32; 2]; Trait::ALL.len()],
    /// Whether anything can happen to such a creature but moving. If not, it needs no vitals.
    pub eventful: bool,
    /// For those in the water, the index whose order puts neighbours into the same vector.
    pub home: Option<usize>,
}

pub(crate) struct Look {
    pub target: Kind,
    pub index: usize,
    pub view: View,
    pub range_m: f32,
    /// The taps that gather during the pass itself, one for each of [`FLOCKING`].
    pub flocking: [Option<usize>; FLOCKING.len()],
    /// The other taps, which go over the distances that the pass leaves.
    pub taps: Vec<usize>,
}

/// The sums that nearly every schooling mind takes. Together they just fit in the registers.
pub(crate) const FLOCKING: [Gather; 3] = [Gather::Offsets, Gather::Headings, Gather::Pulls];

/// The shape of a view. An `edge` is cos·|cos| of half the field of view, so that no root is needed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum View {
    AllRound,
    Cone { edge: f32 },
    Wedge { edge: f32 },
    Above,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tap {
    pub target: Kind,
    pub view: View,
    /// As written. Each observer's own eyes and `fish_distance` then apply.
    pub band_m: Range<f32>,
    /// The farthest that it reaches for any observer.
    pub reach_m: f32,
    /// A bit for each goal that the creature seen may have.
    pub goals: u64,
    /// If given, it is only for observers that do, or do not, fear the target's species.
    pub feared: Option<bool>,
    pub look: usize,
    pub gather: Gather,
    pub falloff: Falloff,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Gather {
    Count,
    /// The sum of the offsets to those seen.
    Offsets,
    /// The sum of unit vectors to them.
    Bearings,
    /// The sum of vectors to them, each as long as 1 / distance.
    Pulls,
    Headings,
    Speeds,
    /// The offset to, or else the heading of, the one that ranks first.
    Pick {
        rank: Rank,
        heading: bool,
        locks: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Rank {
    Nearest,
    Farthest,
    Frontmost,
    Weakest,
    Random,
}

/// The taps that together gather for one rule or condition.
pub(crate) struct Sense {
    pub taps: Vec<usize>,
}

pub(crate) struct Goal {
    pub when: Test,
    pub rules: Vec<Rule>,
    /// What picks out the creature to chase or act on, and what counts the crowd around it.
    pub quarry: Option<Sense>,
    pub crowd: Option<Sense>,
    pub locks: bool,
    /// The remembered places that its rules make for.
    pub seeks: Vec<Place>,
    pub act: Option<Act>,
    pub rest_ticks: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Act {
    Bite,
    Bump,
    PickUp,
    PutDown,
    RememberSchool,
    Release(SpeciesId, u32),
}

pub(crate) enum Test {
    All(Vec<Test>),
    Any(Vec<Test>),
    Not(Box<Test>),
    AtLeast(f32, Sense),
    NearWall(f32),
    ObstacleAhead(f32),
    Above(Measure, f32),
    Below(Measure, f32),
    Tired,
    Resting,
    Carrying,
    Steered,
    Sent,
    Startled,
}

pub(crate) struct Rule {
    /// In its goal's list.
    pub place: usize,
    pub when: Test,
    pub urge: Urge,
    /// Scaled so that the goal's heaviest rule weighs 1. No sum can then overflow or vanish.
    pub weight: f32,
    pub speed: f32,
}

pub(crate) enum Urge {
    /// Along what was gathered, times a sign.
    Along(Sense, f32),
    MatchSpeed(Sense),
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
    FollowPath(Vec<Vec3>),
    TowardRemembered(Place),
    IntoCurrent,
    AwayFromTap,
    AsSteered {
        look_ahead_m: f32,
    },
    AsSent,
}

impl Plan {
    pub fn compile(world: &World) -> Self {
        let mut minds: Vec<Mind> =
            Kind::all(world.species.len()).map(|kind| mind::compile(world, kind)).collect();
        let acted_on: Vec<Kind> = minds.iter().flat_map(Mind::acts_on).collect();
        minds.iter_mut().for_each(|mind| mind.eventful |= acted_on.contains(&mind.kind));

        let mut indexes: Vec<IndexPlan> = Vec::new();
        // An index that is shared is sized for the shortest range.
        let mut index_for = |kind: Kind, range_m: f32| {
            let fits = |index: &IndexPlan| {
                index.kind == kind && (index.range_m..=SIMILAR_RANGE * index.range_m).contains(&range_m)
            };
            indexes.iter().position(fits).unwrap_or_else(|| {
                indexes.push(IndexPlan {
                    kind,
                    cells: Cells::new(&world.tank, range_m),
                    ordered: false,
                    range_m,
                    lookers: Vec::new(),
                    farthest_m: 0.0,
                    is_home: false,
                    rim_m: 0.0,
                });
                indexes.len() - 1
            })
        };
        let mut looks: Vec<&mut Look> = minds.iter_mut().flat_map(|mind| &mut mind.looks).collect();
        looks.sort_by(|a, b| a.range_m.total_cmp(&b.range_m));
        for look in looks {
            look.index = index_for(look.target, look.range_m);
        }
        for mind in minds.iter_mut().filter(|mind| mind.kind.phase().in_water()) {
            let own = mind
                .looks
                .iter()
                .filter(|look| look.target == mind.kind)
                .max_by_key(|look| look.taps.len() + look.flocking.iter().flatten().count());
            let loose_m =
                if mind.looks.is_empty() { world.tank.size().max_element() / 8.0 } else { mind.eye_range_m };
            mind.home = Some(own.map_or_else(|| index_for(mind.kind, loose_m), |look| look.index));
        }
        for mind in &mut minds {
            let reaches = mind
                .looks
                .iter()
                .map(|look| reach_m(look.range_m + indexes[look.index].cells.block_m, &world.tank));
            mind.blind_beyond_m = reaches.fold(0.0, f32::max);
            let Some(home) = mind.home else { continue };
            indexes[home].is_home = true;
            let late_within_m = mind.blind_beyond_m + indexes[home].cells.block_m;
            for look in &mind.looks {
                let index = &mut indexes[look.index];
                index.lookers.extend((!index.lookers.contains(&mind.kind)).then_some(mind.kind));
                index.farthest_m = index.farthest_m.max(look.range_m);
                index.rim_m = index.rim_m.max(reach_m(late_within_m + look.range_m, &world.tank));
            }
            let sums =
                mind.taps.iter().filter(|tap| !matches!(tap.gather, Gather::Count | Gather::Pick { .. }));
            sums.for_each(|tap| indexes[mind.looks[tap.look].index].ordered = true);
        }
        Self {
            minds,
            indexes,
            obstacles: world.obstacles.iter().map(|obstacle| (*obstacle, obstacle.shape.bounds())).collect(),
        }
    }
}

impl Mind {
    /// The kinds that it may bite or pick up.
    fn acts_on(&self) -> impl Iterator<Item = Kind> {
        let acting = self.goals.iter().filter(|goal| matches!(goal.act, Some(Act::Bite | Act::PickUp)));
        acting.flat_map(|goal| &goal.quarry).flat_map(|sense| &sense.taps).map(|&tap| self.taps[tap].target)
    }
}
