//! Which creature a visitor has touched. Asking changes nothing in the tank.

use std::cmp::Ordering;

use glam::Vec3;
use models::SpeciesId;
use serde::{Deserialize, Serialize};

use super::Slab;
use crate::creature::Kind;
use crate::{CreatureId, Phase};

/// A finger may miss an animal by this much, measured on the glass.
const SLACK_M: f32 = 0.06;
/// A body is taken to be a rod, with a radius of this share of its length.
const RADIUS_LENGTHS: f32 = 0.15;

/// A touch, as the line of sight through it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TouchRay {
    pub eye: Vec3,
    /// The point of the glass that was touched.
    pub through: Vec3,
    /// Only these can be touched.
    pub species: Vec<SpeciesId>,
}

/// A creature that shows under a touch.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Touched {
    pub creature: CreatureId,
    pub species: SpeciesId,
    /// Lower for one that is more likely to be meant: better hit, larger and nearer.
    doubt: f32,
}

impl Touched {
    /// The one that was most likely meant. It is the same however they were shared among slabs.
    pub fn likeliest(all: impl IntoIterator<Item = Self>) -> Option<Self> {
        all.into_iter().min_by(Self::compare)
    }

    fn compare(&self, other: &Self) -> Ordering {
        self.doubt.total_cmp(&other.doubt).then(self.creature.cmp(&other.creature))
    }
}

impl Slab {
    /// The living creature of this slab's that a touch most likely means.
    pub fn touched(&self, ray: &TouchRay) -> Option<Touched> {
        let (way, glass_m) = (ray.through - ray.eye).normalize_and_length();
        let known = ray.species.iter().filter(|species| species.index() < self.world.species.len());
        Touched::likeliest(known.flat_map(|&species| {
            let length_m = self.world.species[species.index()].body.length;
            let arrays = &self.by_kind[Kind::of(species, Phase::Alive).index()];
            arrays.seen[..arrays.len()].iter().filter_map(move |seen| {
                let offset = self.world.offset(ray.through, seen.position);
                let depth_m = offset.dot(way);
                let (aside, scale) = (offset - way * depth_m, glass_m / (glass_m + depth_m));
                if depth_m < 0.0 || aside.length() > length_m + SLACK_M / scale {
                    return None;
                }
                let half = seen.heading.reject_from_normalized(way) * (0.5 - RADIUS_LENGTHS) * length_m;
                let along = (-aside.dot(half) / half.length_squared().max(1e-12)).clamp(-1.0, 1.0);
                let miss_m = ((aside + half * along).length() - RADIUS_LENGTHS * length_m).max(0.0) * scale;
                let doubt = miss_m / SLACK_M + 0.2 * depth_m - 6.0 * (length_m * scale).min(0.25);
                (miss_m < SLACK_M).then_some(Touched { creature: seen.id, species, doubt })
            })
        }))
    }
}
