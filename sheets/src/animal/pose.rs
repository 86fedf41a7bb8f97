//! Poses a body for its sheet, where its true shape would leave little to colour.

use glam::{Quat, Vec2, Vec3};
use models::body::{BodyPart, Mesh, Motion, Vertex};
use models::{Body, ramp};

/// How far the ribbons hang from a bell, as a share of the body's length.
const TRAIL_LENGTH: f32 = 0.72;
/// Each ribbon's root, from one side of the rim, -1, to the other, and its share of that length.
const THREADS: [(f32, f32); 4] = [(-0.9, 0.75), (-0.68, 0.9), (0.68, 0.9), (0.9, 0.75)];
const ARMS: [(f32, f32); 3] = [(-0.37, 0.9), (0.0, 1.0), (0.37, 0.9)];

/// Adds a few short, waving ribbons to a bell. They stand for its arms and threads, which are tangled and many times
/// its length.
pub fn add_trail(mesh: &mut Mesh, body: &Body) {
    let rim = body.profile.height.last().map_or(0.0, |height| height / 2.0);
    let mut add_ribbon = |(root, length): (f32, f32), breadth: f32, ruffle: f32| {
        mesh.add_grid(160, 1, |share, side| {
            let breadth =
                breadth * (1.0 - share.powi(4)).sqrt() * (1.0 + ruffle * (34.0 * share + 5.0 * root).sin());
            let up = rim * (root * (1.0 + 0.6 * share * share) + breadth * (side - 0.5));
            let wave = 0.05 * share.sqrt() * (9.0 * share).sin();
            let point =
                Vec3::new(0.5 - body.profile.trunk + 0.02 - share * length * TRAIL_LENGTH, up + wave, 0.0);
            Vertex::new(BodyPart::Limb, point, Vec3::Z, Vec2::ZERO)
        });
    };
    if body.limbs.iter().any(|limb| limb.thread) {
        THREADS.into_iter().for_each(|thread| add_ribbon(thread, 0.07, 0.0));
    }
    if let Some(limb) = body.limbs.iter().find(|limb| !limb.thread) {
        ARMS.into_iter().for_each(|arm| add_ribbon(arm, 0.22, if limb.frilled { 0.2 } else { 0.0 }));
    }
}

/// Where a point of the body goes. A level fluke is rolled so that it shows from the side, and an eel waves.
pub fn posed(body: &Body, point: Vec3) -> Vec3 {
    match body.motion {
        Motion::Fluke => Quat::from_rotation_x(ramp(-0.25, -0.4, point.x)) * point,
        Motion::Wriggle => point + Vec3::Y * 0.05 * ramp(0.38, 0.15, point.x) * (11.0 * point.x - 1.0).sin(),
        _ => point,
    }
}
