//! Rules that see scenery by its tag.

use fearless_simd::prelude::*;
use glam::Vec3;

use super::scenery::probe;
use crate::lanes::{Mask, Vectors, splat};
use crate::plan::Landmarks;

/// The way out from the nearest of the landmarks, or nothing in a lane that has none in range; and the lanes
/// that have one. Inside a landmark, the way out leads from its middle.
#[inline(always)]
pub(super) fn nearest<S: Simd>(simd: S, landmarks: &Landmarks, at: Vectors<S>) -> (Vectors<S>, Mask<S>) {
    let (mut way_out, mut least_m) = (Vectors::splat(simd, Vec3::ZERO), splat(simd, landmarks.range_m));
    for shape in &landmarks.shapes {
        let (gap_m, out) = probe(simd, shape, 0.0, at);
        let is_nearer = gap_m.simd_lt(least_m);
        (way_out, least_m) = (Vectors::select(is_nearer, out, way_out), is_nearer.select(gap_m, least_m));
    }
    (way_out, least_m.simd_lt(landmarks.range_m))
}
