//! Columns, with a value for each member of a run, and how they go into and out of the lanes.

use fearless_simd::prelude::*;

use super::subset::MAX_RUN;
use crate::lanes::{Floats, Lanes, MAX_LANES, Vectors};

/// A value for each member of a run. It has room for a vector to begin at any of them.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Column<T>(pub [T; MAX_RUN + MAX_LANES]);

impl<T: Copy + Default> Default for Column<T> {
    fn default() -> Self {
        Self([T::default(); _])
    }
}

impl<T: Copy> Column<T> {
    #[inline(always)]
    pub fn load<S: Simd, V: SimdBase<S, Element = T>>(&self, simd: S, first: usize) -> V {
        V::from_slice(simd, &self.0[first % MAX_RUN..][..V::LEN])
    }

    #[inline(always)]
    pub fn store<S: Simd, V: SimdBase<S, Element = T>>(&mut self, first: usize, values: V) {
        values.store_slice(&mut self.0[first % MAX_RUN..][..V::LEN]);
    }
}

/// The members that are in a vector's lanes.
#[derive(Clone, Copy)]
pub(super) enum Members<'a> {
    /// This one and those after it.
    From(usize),
    Listed(&'a [u16; MAX_LANES]),
}

impl Members<'_> {
    #[inline(always)]
    pub fn load<S: Simd, V: SimdBase<S>>(self, simd: S, column: &Column<V::Element>) -> V {
        /// Inlined, it would turn the whole-vector load into single ones too.
        #[inline(never)]
        fn gather<T: Copy>(column: &Column<T>, members: &[u16; MAX_LANES]) -> [T; MAX_LANES] {
            members.map(|member| column.0[usize::from(member) % MAX_RUN])
        }
        match self {
            Self::From(first) => column.load(simd, first),
            Self::Listed(members) => V::from_slice(simd, &gather(column, members)[..V::LEN]),
        }
    }

    #[inline(always)]
    pub fn load_vectors<S: Simd>(self, simd: S, [x, y, z]: &[Column<f32>; 3]) -> Vectors<S> {
        Vectors { x: self.load(simd, x), y: self.load(simd, y), z: self.load(simd, z) }
    }

    /// Stores the values in `lanes`, and leaves the other members' alone.
    #[inline(always)]
    pub fn store<S: Simd>(self, column: &mut Column<f32>, values: Floats<S>, lanes: Lanes) {
        match self {
            Self::From(first) => {
                let simd = values.token();
                column.store(first, lanes.mask(simd).select(values, column.load(simd, first)));
            }
            Self::Listed(members) => {
                lanes.iter().for_each(|lane| column.0[usize::from(members[lane])] = values[lane]);
            }
        }
    }
}
