//! Between records, with one creature's fields together, and vectors, with one field of each.

use fearless_simd::prelude::*;

use super::Floats;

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
