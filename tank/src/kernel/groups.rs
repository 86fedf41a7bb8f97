//! Which observers share a vector in a neighbour pass. It changes only the speed.

use fearless_simd::prelude::*;
use models::Bounds;

use super::subset::Column;
use crate::lanes::{FAR_AWAY, Floats, Lanes, LanesBox, MAX_LANES, Vectors, scan, splat};

/// A group is not worth cutting if its water is no more than this many times that of one observer.
const COMPACT: f32 = 5.0;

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
        match self {
            Self::From(first) => column.load(simd, first),
            Self::Listed(members) => V::from_fn(simd, |lane| column.0[usize::from(members[lane])]),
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

/// The first few of `waiting`, which has lane 0, and the box around them. A group tries everything within
/// `range_m` of its box, so it ends where that water has the most observers for its volume.
#[inline(always)]
pub(super) fn next_group<S: Simd>(
    position: Vectors<S>,
    waiting: Lanes,
    range_m: f32,
    has_few_targets: bool,
) -> (Lanes, Bounds) {
    #[inline(always)]
    fn so_far<S: Simd>(low: Floats<S>, high: Floats<S>) -> (Floats<S>, Floats<S>) {
        (
            scan(
                low,
                FAR_AWAY.x,
                #[inline(always)]
                |a, b| a.min(b),
            ),
            scan(
                high,
                -FAR_AWAY.x,
                #[inline(always)]
                |a, b| a.max(b),
            ),
        )
    }
    let all = position.bounds(waiting);
    if (all.size() * (0.5 / range_m) + 1.0).element_product() <= COMPACT || has_few_targets {
        return (waiting, all);
    }
    let (simd, LanesBox { low, high }) = (position.x.token(), LanesBox::of(position, waiting));
    let (x, y, z) = (so_far::<S>(low.x, high.x), so_far::<S>(low.y, high.y), so_far::<S>(low.z, high.z));
    let (low, high) = (Vectors::<S> { x: x.0, y: y.0, z: z.0 }, Vectors::<S> { x: x.1, y: y.1, z: z.1 });
    let ones = waiting.mask(simd).select(splat(simd, 1.0), splat(simd, 0.0));
    let sides = (high - low) * splat(simd, 0.5 / range_m);
    let density = scan(
        ones,
        0.0,
        #[inline(always)]
        |a, b| a + b,
    ) / ((sides.x + 1.0) * (sides.y + 1.0) * (sides.z + 1.0));
    let last = (Lanes::of::<S>(density.simd_eq(density.reduce_max())).0 | 1).ilog2() as usize;
    (waiting & Lanes::first(last + 1), Bounds { min: low.lane(last), max: high.lane(last) })
}
