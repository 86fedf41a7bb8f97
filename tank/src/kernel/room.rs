//! Keeping out of a room that is in the tank.

use fearless_simd::prelude::*;
use glam::{Vec3, Vec4Swizzles};
use models::Room;

use super::bodies::Bodies;
use super::scenery::bounce;
use crate::lanes::{Floats, Mask, Vectors, clamp_below, splat};
use crate::world::ROOM_SKIN_M;

/// Where the room is from each lane.
pub(super) struct FromRoom<S: Simd> {
    /// How far outside the face that it is farthest outside. It is negative in the room.
    past_faces_m: Floats<S>,
    /// The distance to the room. It is exact where faces meet squarely, and changes smoothly round any edge.
    pub distance_m: Floats<S>,
    /// The unit vector away from the room.
    pub out: Vectors<S>,
}

#[inline(always)]
pub(super) fn probe<S: Simd>(simd: S, room: &Room, at: Vectors<S>) -> FromRoom<S> {
    let zero = splat(simd, 0.0);
    let (mut past_faces_m, mut sum2, mut sum) =
        (splat(simd, f32::MIN), zero, Vectors::splat(simd, Vec3::ZERO));
    for face in 0..room.planes.len() + usize::from(room.ball.is_some()) {
        let (past_m, out) = if let Some(plane) = room.planes.get(face) {
            let out = Vectors::splat(simd, -plane.xyz());
            (at.dot(out) - plane.w, out)
        } else {
            let ball = room.ball.unwrap_or_default();
            let from_centre = at - Vectors::splat(simd, ball.xyz());
            (from_centre.length2().sqrt() - ball.w, from_centre.unit())
        };
        past_faces_m = clamp_below::<S>(past_faces_m, past_m);
        let weight = clamp_below::<S>(past_m + ROOM_SKIN_M, zero);
        (sum2, sum) = (sum2 + weight * weight, sum.plus(out, weight));
    }
    let per_length = clamp_below::<S>(sum.length2().sqrt(), splat(simd, 1e-9)).recip();
    FromRoom { past_faces_m, distance_m: sum2 * per_length - ROOM_SKIN_M, out: sum * per_length }
}

/// Keeps a creature that would move into the room where it was, and reflects its heading. Returns the lanes
/// in which that happened.
#[inline(always)]
pub(super) fn collide<S: Simd>(simd: S, room: &Room, bodies: &mut Bodies<S>, from: Vectors<S>) -> Mask<S> {
    let after_m = probe(simd, room, bodies.position).past_faces_m;
    let close = after_m.simd_lt(ROOM_SKIN_M);
    if !close.any_true() {
        return close;
    }
    let before = probe(simd, room, from);
    let hit = close & after_m.simd_lt(before.past_faces_m);
    bodies.heading = Vectors::select(hit, bounce(bodies.heading, before.out), bodies.heading);
    bodies.position = Vectors::select(hit, from, bodies.position);
    hit
}
