//! Species compiled into flat plans for the kernel.
//!
//! Once the species in view is known, a predicate is only a set of distance bands. So a mind becomes
//! a few *looks*, each one pass over the neighbours of one species, which feed *taps*, each one
//! accumulator over one band. Rules and conditions then read the taps.

mod bands;
mod limits;
mod mind;

use std::ops::Range;

pub(crate) use limits::Limits;
use models::{Falloff, SpeciesId};

use crate::World;
use crate::cells::Cells;

pub(crate) struct Plan {
    /// For each species.
    pub minds: Vec<Mind>,
    pub indexes: Vec<IndexPlan>,
}

/// One species, sorted for those that look for it at about one range.
pub(crate) struct IndexPlan {
    pub species: SpeciesId,
    pub cells: Cells,
    range_m: f32,
}

pub(crate) struct Mind {
    pub looks: Vec<Look>,
    pub taps: Vec<Tap>,
    pub goals: Vec<Goal>,
    pub limits: Limits,
    pub eye_range_m: f32,
    /// The index whose order puts neighbours of this species into the same vector.
    pub home: usize,
}

pub(crate) struct Look {
    pub target: SpeciesId,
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
    pub target: SpeciesId,
    pub view: View,
    pub band_m: Range<f32>,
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
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Rank {
    Nearest,
    Farthest,
    Frontmost,
}

/// The taps that together gather for one rule or condition.
pub(crate) struct Sense {
    pub gather: Gather,
    pub taps: Vec<usize>,
}

pub(crate) struct Goal {
    /// In postfix order.
    pub when: Vec<Test>,
    pub rules: Vec<Rule>,
}

pub(crate) enum Test {
    Constant(bool),
    AtLeast(f32, Sense),
    NearWall(f32),
    And,
    Or,
    Not,
}

pub(crate) struct Rule {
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
}

impl Plan {
    pub fn compile(world: &World) -> Self {
        let mut minds: Vec<Mind> = (0..world.species.len()).map(|s| mind::compile(world, s)).collect();
        let mut indexes: Vec<IndexPlan> = Vec::new();
        // Looks at nearly the same range share an index, which is sized for the shortest.
        let mut index_for = |species: SpeciesId, range_m: f32| {
            let fits = |index: &IndexPlan| {
                index.species == species && (index.range_m..=1.3 * index.range_m).contains(&range_m)
            };
            indexes.iter().position(fits).unwrap_or_else(|| {
                indexes.push(IndexPlan { species, cells: Cells::new(&world.tank, range_m), range_m });
                indexes.len() - 1
            })
        };
        let mut looks: Vec<&mut Look> = minds.iter_mut().flat_map(|mind| &mut mind.looks).collect();
        looks.sort_by(|a, b| a.range_m.total_cmp(&b.range_m));
        for look in looks {
            look.index = index_for(look.target, look.range_m);
        }
        for (s, mind) in minds.iter_mut().enumerate() {
            let own = SpeciesId(s as u8);
            mind.home = match mind.looks.iter().find(|look| look.target == own) {
                Some(look) => look.index,
                None => index_for(own, mind.eye_range_m),
            };
        }
        Self { minds, indexes }
    }
}
