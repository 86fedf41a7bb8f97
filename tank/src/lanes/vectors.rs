//! Points and directions, one in each lane.

use std::ops::{Add, Mul, Sub};

use fearless_simd::prelude::*;
use glam::Vec3;
use models::Bounds;

use super::{Floats, Lanes, MAX_LANES, Mask, can_fuse, clamp_below, fused, splat};

/// Below this squared length a vector has no direction.
const TINY: f32 = 1e-24;

/// A place from which nothing is in range, and yet no square overflows.
pub(crate) const FAR_AWAY: Vec3 = Vec3::splat(1e12);

/// A 3D vector in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Vectors<S: Simd> {
    pub x: Floats<S>,
    pub y: Floats<S>,
    pub z: Floats<S>,
}

impl<S: Simd> Vectors<S> {
    #[inline(always)]
    pub fn splat(simd: S, v: Vec3) -> Self {
        Self { x: splat(simd, v.x), y: splat(simd, v.y), z: splat(simd, v.z) }
    }

    #[inline(always)]
    pub fn load(simd: S, each: &[Vec3; MAX_LANES]) -> Self {
        Self {
            x: Floats::<S>::from_fn(simd, |lane| each[lane].x),
            y: Floats::<S>::from_fn(simd, |lane| each[lane].y),
            z: Floats::<S>::from_fn(simd, |lane| each[lane].z),
        }
    }

    /// The box around the points in `lanes`.
    #[inline(always)]
    pub fn bounds(self, lanes: Lanes) -> Bounds {
        LanesBox::of(self, lanes).bounds()
    }

    #[inline(always)]
    pub fn lane(self, lane: usize) -> Vec3 {
        Vec3::new(self.x[lane], self.y[lane], self.z[lane])
    }

    /// Axis by axis.
    #[inline(always)]
    pub fn times(self, other: Self) -> Self {
        Self { x: self.x * other.x, y: self.y * other.y, z: self.z * other.z }
    }

    /// Shortened, if need be, to a length of 1.
    #[inline(always)]
    pub fn capped(self) -> Self {
        self * clamp_below::<S>(self.length2(), splat(self.x.token(), 1.0)).sqrt().recip()
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> Floats<S> {
        fused::<S>(self.x, other.x, fused::<S>(self.y, other.y, self.z * other.z))
    }

    /// `self + other * times`, fused.
    #[inline(always)]
    pub fn plus(self, other: Self, times: Floats<S>) -> Self {
        Self {
            x: fused::<S>(other.x, times, self.x),
            y: fused::<S>(other.y, times, self.y),
            z: fused::<S>(other.z, times, self.z),
        }
    }

    /// [`Self::plus`] in the lanes of `mask`, where `other` is finite. No `times` gives the same bits as 1. Only
    /// the widest vectors can mask an addition, and for the rest it is cheaper to add zero than to select.
    #[inline(always)]
    pub fn plus_where(self, mask: Mask<S>, other: Self, times: Option<Floats<S>>) -> Self {
        let zero = Self::splat(self.x.token(), Vec3::ZERO);
        match (Floats::<S>::LEN == MAX_LANES, times) {
            (true, None) => Self::select(mask, self + other, self),
            (true, Some(times)) => Self::select(mask, self.plus(other, times), self),
            (false, None) if !can_fuse::<S>() => self + Self::select(mask, other, zero),
            (false, _) => self.plus(other, mask.select(times.unwrap_or(zero.x + 1.0), zero.x)),
        }
    }

    #[inline(always)]
    pub fn length2(self) -> Floats<S> {
        self.dot(self)
    }

    #[inline(always)]
    pub fn has_direction(self) -> Mask<S> {
        self.length2().simd_gt(TINY) & self.length2().simd_lt(f32::INFINITY)
    }

    /// The unit vector, or zero where there is no direction.
    #[inline(always)]
    pub fn unit(self) -> Self {
        self.unit_or(Self::splat(self.x.token(), Vec3::ZERO))
    }

    #[inline(always)]
    pub fn unit_or(self, otherwise: Self) -> Self {
        Self::select(self.has_direction(), self * self.length2().sqrt().recip(), otherwise)
    }

    /// With y set to 0.
    #[inline(always)]
    pub fn level(self) -> Self {
        Self { y: splat(self.x.token(), 0.0), ..self }
    }

    /// The level unit vector to the right of a heading. Straight up or down, it is +x.
    #[inline(always)]
    pub fn right(self) -> Self {
        Self { x: -self.z, y: self.y, z: self.x }.level().unit_or(Self::splat(self.x.token(), Vec3::X))
    }

    #[inline(always)]
    pub fn select(mask: Mask<S>, yes: Self, no: Self) -> Self {
        Self { x: mask.select(yes.x, no.x), y: mask.select(yes.y, no.y), z: mask.select(yes.z, no.z) }
    }
}

impl<S: Simd> Add for Vectors<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl<S: Simd> Sub for Vectors<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl<S: Simd> Mul<Floats<S>> for Vectors<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, by: Floats<S>) -> Self {
        Self { x: self.x * by, y: self.y * by, z: self.z * by }
    }
}

/// The box around the points that have passed through the lanes.
#[derive(Clone, Copy)]
pub(crate) struct LanesBox<S: Simd> {
    pub low: Vectors<S>,
    pub high: Vectors<S>,
}

impl<S: Simd> LanesBox<S> {
    #[inline(always)]
    pub fn empty(simd: S) -> Self {
        Self { low: Vectors::splat(simd, FAR_AWAY), high: Vectors::splat(simd, -FAR_AWAY) }
    }

    /// With each of `lanes` around its own point, and the rest around nothing.
    #[inline(always)]
    pub fn of(points: Vectors<S>, lanes: Lanes) -> Self {
        let (Self { low, high }, mask) = (Self::empty(points.x.token()), lanes.mask(points.x.token()));
        Self { low: Vectors::select(mask, points, low), high: Vectors::select(mask, points, high) }
    }

    #[inline(always)]
    pub fn include(&mut self, points: Vectors<S>, lanes: Lanes) {
        let (Self { low, high }, more) = (*self, Self::of(points, lanes));
        self.low = Vectors { x: low.x.min(more.low.x), y: low.y.min(more.low.y), z: low.z.min(more.low.z) };
        self.high =
            Vectors { x: high.x.max(more.high.x), y: high.y.max(more.high.y), z: high.z.max(more.high.z) };
    }

    /// The box around every lane's.
    #[inline(always)]
    pub fn bounds(self) -> Bounds {
        let Self { low, high } = self;
        Bounds {
            min: Vec3::new(low.x.reduce_min(), low.y.reduce_min(), low.z.reduce_min()),
            max: Vec3::new(high.x.reduce_max(), high.y.reduce_max(), high.z.reduce_max()),
        }
    }
}
