//! Vectors with one creature in each lane.
//!
//! Everything that uses them is `inline(always)`: only code that is inlined into a dispatched function, or into
//! [`out_of_line`], is compiled for the chosen vector level.

use std::ops::{Add, BitAnd, BitOr, Mul, Sub};

use fearless_simd::prelude::*;
use glam::Vec3;
use models::Bounds;

use crate::random::{Dice, scramble};

pub(crate) const MAX_LANES: usize = 16;

/// A float, a whole number or a truth value in each lane.
pub(crate) type Floats<S> = <S as Simd>::f32s;
pub(crate) type U32s<S> = <S as Simd>::u32s;
pub(crate) type Mask<S> = <S as Simd>::mask32s;

/// Below this squared length a vector has no direction.
const TINY: f32 = 1e-24;

/// A place from which nothing is in range, and yet no square overflows.
pub(crate) const FAR_AWAY: Vec3 = Vec3::splat(1e12);

/// A set of lanes, as bits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lanes(pub u32);

impl Lanes {
    pub const NONE: Self = Self(0);

    pub fn first(count: usize) -> Self {
        Self((1 << count) - 1)
    }

    #[inline(always)]
    pub fn of<S: Simd>(mask: Mask<S>) -> Self {
        Self(mask.to_bitmask() as u32)
    }

    #[inline(always)]
    pub fn mask<S: Simd>(self, simd: S) -> Mask<S> {
        Mask::<S>::from_bitmask(simd, self.0.into())
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline(always)]
    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let lane = (!self.is_empty()).then_some(self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(lane)
        })
    }
}

impl BitAnd for Lanes {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Lanes {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Runs `work` as a function of its own, still at this vector level. A tight loop then has all the
/// registers, instead of what its caller leaves over.
#[inline(never)]
pub(crate) fn out_of_line<S: Simd, T>(simd: S, work: impl FnOnce() -> T) -> T {
    simd.vectorize(work)
}

#[inline(always)]
pub(crate) fn splat<S: Simd>(simd: S, value: f32) -> Floats<S> {
    Floats::<S>::splat(simd, value)
}

/// `a` times `b` plus `c`, rounded once on every CPU.
#[inline(always)]
pub(crate) fn fused<S: Simd>(a: Floats<S>, b: Floats<S>, c: Floats<S>) -> Floats<S> {
    /// Without an instruction for it, this is far too long to be copied into every use.
    #[inline(never)]
    fn in_software<S: Simd>(a: Floats<S>, b: Floats<S>, c: Floats<S>) -> Floats<S> {
        a.mul_add_precise(b, c)
    }
    if can_fuse::<S>() { a.mul_add_precise(b, c) } else { in_software::<S>(a, b, c) }
}

/// Whether this level has an instruction for [`fused`].
const fn can_fuse<S: Simd>() -> bool {
    !cfg!(target_arch = "x86_64") || Floats::<S>::LEN >= 8
}

/// `value` held between `low` and `high`. Written with comparisons, because the vector minimum and
/// maximum differ between CPUs in the sign that they give to zero.
#[inline(always)]
pub(crate) fn clamp<S: Simd>(value: Floats<S>, low: Floats<S>, high: Floats<S>) -> Floats<S> {
    clamp_below::<S>(value.simd_gt(high).select(high, value), low)
}

/// `value`, raised to `low` where it is less.
#[inline(always)]
pub(crate) fn clamp_below<S: Simd>(value: Floats<S>, low: Floats<S>) -> Floats<S> {
    value.simd_lt(low).select(low, value)
}

/// The square root, or 0 of a number that rounding has made negative.
#[inline(always)]
pub(crate) fn root<S: Simd>(value: Floats<S>) -> Floats<S> {
    clamp_below::<S>(value, splat(value.token(), 0.0)).sqrt()
}

/// Close to the sine of this many whole turns.
#[inline(always)]
pub(crate) fn wave<S: Simd>(turns: Floats<S>) -> Floats<S> {
    let from_half = (turns - turns.floor()) - 0.5;
    from_half * (from_half.abs() * 16.0 - 8.0)
}

/// [`Dice::roll`] in each lane.
#[inline(always)]
pub(crate) fn roll<S: Simd>(dice: Dice, subjects: U32s<S>) -> U32s<S> {
    scramble(
        subjects ^ dice.0,
        #[inline(always)]
        |x: U32s<S>, by| x * by,
    )
}

/// `bits` bits of each word, from bit `from` up, as a number from 0 up to 1.
#[inline(always)]
pub(crate) fn fraction<S: Simd>(words: U32s<S>, from: u32, bits: u32) -> Floats<S> {
    let field: S::i32s = ((words >> from) & ((1 << bits) - 1)).bitcast();
    field.to_float::<Floats<S>>() * (1.0 / (1 << bits) as f32)
}

/// Each lane's own number, from 0.
#[inline(always)]
pub(crate) fn lane_numbers<S: Simd>(simd: S) -> U32s<S> {
    U32s::<S>::from_slice(simd, &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15][..U32s::<S>::LEN])
}

/// In each lane, the result of combining it with all the lanes before it. `nothing` must leave a value as it is.
#[inline(always)]
pub(crate) fn scan<S: Simd, V: SimdBase<S>>(
    mut values: V,
    nothing: V::Element,
    combine: impl Fn(V, V) -> V,
) -> V {
    values = combine(values, values.shift_elements_right::<1>(nothing));
    values = combine(values, values.shift_elements_right::<2>(nothing));
    if V::LEN > 4 {
        values = combine(values, values.shift_elements_right::<4>(nothing));
    }
    if V::LEN > 8 {
        values = combine(values, values.shift_elements_right::<8>(nothing));
    }
    values
}

/// Four fields of one creature, on their way into or out of the lanes.
pub(crate) type Record = [f32; 4];

/// Records are copied out this many at a time before any is loaded, since a wide load stalls on narrow stores
/// that have only just been made.
pub(crate) const STAGED: usize = 128;

/// From the first records to four vectors of one field each.
#[inline(always)]
pub(crate) fn unzip<S: Simd>(simd: S, records: &[Record]) -> [Floats<S>; 4] {
    let lanes = Floats::<S>::LEN;
    let flat = records[..lanes].as_flattened();
    let load = |n: usize| Floats::<S>::from_slice(simd, &flat[n * lanes..][..lanes]);
    let ((a, b), (c, d)) = (load(0).deinterleave(load(1)), load(2).deinterleave(load(3)));
    let ((first, third), (second, fourth)) = (a.deinterleave(c), b.deinterleave(d));
    [first, second, third, fourth]
}

#[inline(always)]
pub(crate) fn zip_into<S: Simd>([first, second, third, fourth]: [Floats<S>; 4], records: &mut [Record]) {
    let ((a, c), (b, d)) = (first.interleave(third), second.interleave(fourth));
    let ((one, two), (three, four), lanes) = (a.interleave(b), c.interleave(d), Floats::<S>::LEN);
    let parts = records[..lanes].as_flattened_mut().chunks_exact_mut(lanes);
    for (values, part) in [one, two, three, four].into_iter().zip(parts) {
        values.store_slice(part);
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
