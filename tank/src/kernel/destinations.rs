//! Steering toward or away from a point: where a creature was sent, a tap, a remembered place or a path. Few
//! creatures need these at any time, so they are worked out one creature at a time.

use fearless_simd::Simd;
use glam::Vec3;

use super::StepContext;
use super::batch::Batch;
use crate::lanes::MAX_LANES;
use crate::plan::Steering;
use crate::{VisibleState, World};

/// A path is followed by aiming at the point this many seconds' swim along it.
const PATH_LEAD_S: f32 = 2.0;

/// Whether staff have sent any of the kind being stepped somewhere.
pub(super) fn any_is_sent(context: &StepContext) -> bool {
    context.world.lineages[context.mind.kind.species().index()].sending.is_some()
}

/// Where staff have sent this creature, if they have.
pub(super) fn destination(world: &World, seen: &VisibleState) -> Option<Vec3> {
    world.lineages[seen.species.index()]
        .sending
        .filter(|sending| Some(seen.id) <= sending.last)
        .map(|sending| sending.place)
}

/// The newest tap on the glass that is near enough to startle this creature.
pub(super) fn startling_tap(world: &World, seen: &VisibleState) -> Option<Vec3> {
    world
        .taps
        .iter()
        .rev()
        .map(|(place, _)| *place)
        .find(|place| world.offset(seen.position, *place).length() < world.tap_reach_m())
}

/// A direction of any length for each lane.
pub(super) fn directions<S: Simd>(
    context: &StepContext,
    steering: &Steering,
    batch: &Batch<S>,
) -> [Vec3; MAX_LANES] {
    let (world, mut directions) = (context.world, [Vec3::ZERO; MAX_LANES]);
    for lane in batch.lanes.iter() {
        let me = batch.seen(lane);
        let toward = |place: Vec3| world.offset(me.position, place);
        let direction = match steering {
            Steering::AsSent => destination(world, me).map(toward),
            Steering::AwayFromTap => startling_tap(world, me).map(|tap| -toward(tap)),
            Steering::TowardRemembered(place) => batch.vitals(lane).remembered(*place).map(toward),
            Steering::FollowPath(points) => {
                Some(toward(along_path(points, me.position, PATH_LEAD_S * context.mind.limits.cruise)))
            }
            _ => None,
        };
        directions[lane] = direction.unwrap_or_default();
    }
    directions
}

/// The point `lead_m` on from the nearest point of a closed path.
fn along_path(points: &[Vec3], from: Vec3, lead_m: f32) -> Vec3 {
    let corner = |i: usize| points[i % points.len()];
    let nearest_on = |i: usize| {
        let side = corner(i + 1) - corner(i);
        (
            i,
            corner(i)
                + side * ((from - corner(i)).dot(side) / side.length_squared().max(1e-12)).clamp(0.0, 1.0),
        )
    };
    let nearest = (0..points.len())
        .map(nearest_on)
        .min_by(|a, b| a.1.distance_squared(from).total_cmp(&b.1.distance_squared(from)));
    let ((side, mut at), mut left_m) = (nearest.unwrap_or((0, from)), lead_m);
    for next in (side + 1..=side + points.len()).map(corner) {
        let step_m = at.distance(next);
        if step_m > left_m {
            return at + (next - at) * (left_m / step_m);
        }
        (at, left_m) = (next, left_m - step_m);
    }
    at
}
