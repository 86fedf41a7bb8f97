//! The tank cut into equal boxes, which are the units of ownership.

use glam::{UVec3, Vec3};
use models::Bounds;

/// As many as the bottom level of an octree five deep, but near to cubes in a tank of any shape.
const LEAVES_WANTED: f32 = 32_768.0;

/// A leaf's number. Leaves are numbered so that x changes slowest, then y, then z. A range of numbers is
/// therefore a vertical slab, whose border may fall partway up a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LeafId(pub u32);

impl LeafId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// How a tank of one size is cut into leaves.
#[derive(Clone, Copy, Debug)]
pub struct Leaves {
    tank: Bounds,
    counts: UVec3,
    per_m: Vec3,
}

#[inline]
fn number(at: UVec3, counts: UVec3) -> u32 {
    (at.x * counts.y + at.y) * counts.z + at.z
}

impl Leaves {
    pub fn of(tank: &Bounds) -> Self {
        let side_m = libm::cbrtf(tank.size().element_product() / LEAVES_WANTED);
        // Multiples of four, so that halves and quarters of the tank fall between leaves.
        let counts = (tank.size() / side_m / 4.0).round().as_uvec3().clamp(UVec3::ONE, UVec3::splat(64)) * 4;
        Self { tank: *tank, counts, per_m: counts.as_vec3() / tank.size() }
    }

    pub(crate) fn tank(&self) -> &Bounds {
        &self.tank
    }

    pub fn count(&self) -> usize {
        self.counts.element_product() as usize
    }

    pub fn ids(&self) -> impl Iterator<Item = LeafId> + use<> {
        (0..self.count() as u32).map(LeafId)
    }

    #[inline]
    pub fn at(&self, position: Vec3) -> LeafId {
        self.with_neighbourhood_at(position).0
    }

    /// How many neighbourhoods there are. Each is a cube of four leaves each way.
    pub(crate) fn neighbourhoods(&self) -> usize {
        self.count() / 64
    }

    #[inline]
    pub(crate) fn with_neighbourhood_at(&self, position: Vec3) -> (LeafId, usize) {
        let at = self.coordinates(position);
        (LeafId(number(at, self.counts)), number(at / 4, self.counts / 4) as usize)
    }

    #[inline]
    fn coordinates(&self, position: Vec3) -> UVec3 {
        ((position - self.tank.min) * self.per_m).as_uvec3().min(self.counts - 1)
    }

    /// The leaf of every position in a box.
    pub(crate) fn touching(&self, bounds: &Bounds) -> impl Iterator<Item = LeafId> + use<> {
        let ([low, high], counts) = ([bounds.min, bounds.max].map(|at| self.coordinates(at)), self.counts);
        let rows = (low.x..=high.x).flat_map(move |x| (low.y..=high.y).map(move |y| (x, y)));
        rows.flat_map(move |(x, y)| {
            (low.z..=high.z).map(move |z| LeafId(number(UVec3::new(x, y, z), counts)))
        })
    }

    /// A box as high and as deep as the tank, which holds a run of leaves.
    pub(crate) fn columns_around(&self, run: std::ops::Range<usize>) -> Bounds {
        let (all, [first, last]) = (
            self.bounds(LeafId(0)).union(&self.bounds(LeafId(self.count() as u32 - 1))),
            [run.start, run.end - 1].map(|leaf| self.bounds(LeafId(leaf as u32))),
        );
        Bounds { min: all.min.with_x(first.min.x), max: all.max.with_x(last.max.x) }
    }

    /// A box that holds every position in the leaf, however [`Self::at`] rounds.
    pub fn bounds(&self, LeafId(leaf): LeafId) -> Bounds {
        let column = leaf / self.counts.z;
        let at = UVec3::new(column / self.counts.y, column % self.counts.y, leaf % self.counts.z).as_vec3();
        Bounds {
            min: self.tank.min + (at - 0.001) / self.per_m,
            max: self.tank.min + (at + 1.001) / self.per_m,
        }
    }
}
