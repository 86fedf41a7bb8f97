//! Vectors with one creature in each lane.
//!
//! Everything that uses them is `inline(always)`: only code that is inlined into a dispatched function, or into
//! [`out_of_line`], is compiled for the chosen vector level.

mod records;
mod vectors;

use std::ops::{BitAnd, BitOr};

use fearless_simd::prelude::*;

pub(crate) use self::records::{Record, STAGED, unzip, zip_into};
pub(crate) use self::vectors::{FAR_AWAY, LanesBox, Vectors};
use crate::random::{Dice, scramble};

pub(crate) const MAX_LANES: usize = 16;

/// A float, a whole number or a truth value in each lane.
pub(crate) type Floats<S> = <S as Simd>::f32s;
pub(crate) type U32s<S> = <S as Simd>::u32s;
pub(crate) type Mask<S> = <S as Simd>::mask32s;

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
