//! Boxes in the tank, and offsets in a tank that wraps.

use glam::{BVec3, UVec3, Vec3};
use serde::{Deserialize, Serialize};

/// The shortest of an offset's copies, in a tank that wraps in x with this period.
#[inline]
pub fn shortest(offset: Vec3, period_m: Option<f32>) -> Vec3 {
    period_m.map_or(offset, |period_m| offset.with_x(offset.x - period_m * (offset.x / period_m).round()))
}

/// A box whose faces are square to the axes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    /// The water of a tank of this width, height and depth: behind the glass and above the sand.
    pub fn of_tank(size: Vec3) -> Self {
        Self { min: Vec3::new(-size.x / 2.0, 0.0, -size.z), max: Vec3::new(size.x / 2.0, size.y, 0.0) }
    }

    /// The smallest box that holds these points.
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        let nothing = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };
        points.into_iter().fold(nothing, |all, at| all.union(&Self { min: at, max: at }))
    }

    pub fn size(&self) -> Vec3 {
        self.max - self.min
    }

    pub fn centre(&self) -> Vec3 {
        (self.min + self.max) / 2.0
    }

    pub fn contains(&self, point: Vec3) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }

    /// Each of a corner's three lowest bits says whether it is at the high end of that axis.
    pub fn corners(&self) -> [Vec3; 8] {
        std::array::from_fn(|n| {
            Vec3::select(BVec3::new(n & 1 != 0, n & 2 != 0, n & 4 != 0), self.max, self.min)
        })
    }

    /// Points spread evenly through the box.
    pub fn samples(self) -> impl ExactSizeIterator<Item = Vec3> {
        const SIDE: u32 = 24;
        let cells = (0..SIDE.pow(3)).map(|n| UVec3::new(n % SIDE, n / SIDE % SIDE, n / SIDE / SIDE));
        cells.map(move |cell| self.min + (cell.as_vec3() + 0.5) / SIDE as f32 * self.size())
    }

    pub fn grown(&self, by: f32) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    pub fn moved(&self, by: Vec3) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    pub fn union(&self, other: &Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The part that both boxes hold, if it has any volume.
    pub fn overlap(&self, other: &Self) -> Option<Self> {
        let shared = Self { min: self.min.max(other.min), max: self.max.min(other.max) };
        shared.min.cmplt(shared.max).all().then_some(shared)
    }
}
