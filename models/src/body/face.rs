//! Paints an eye, a mouth and gills on a skin. `at` is (along, up) in body lengths, and `up` runs from
//! the belly, -1, to the back, 1.

use glam::{Vec2, Vec3};

use super::Eye;
use crate::ramp;

pub(super) fn of_bony_fish(skin: Vec3, at: Vec2, up: f32, lips_up: f32, eye: &Eye) -> Vec3 {
    let behind_gill = at.x - (eye.at[0] + 0.11 - 0.045 * up * up);
    let gill = ramp(-0.004, 0.0, behind_gill) * ramp(0.02, 0.0, behind_gill) * ramp(0.9, 0.5, up.abs());
    let mouth = ramp(0.14, 0.05, (up - lips_up).abs()) * ramp(0.62, 0.5, at.x / eye.at[0]);
    let skin = skin * (1.0 - 0.22 * gill - 0.65 * mouth);

    let offset = (at - Vec2::from(eye.at)) / eye.radius;
    let (distance, glint) = (offset.length(), ramp(0.22, 0.1, offset.distance(Vec2::new(-0.2, 0.25))));
    let eyed = (skin * 0.55)
        .lerp(eye.colour.to_vec3() * 0.72, ramp(0.98, 0.85, distance))
        .lerp(Vec3::splat(0.02), ramp(0.72, 0.62, distance));
    skin.lerp(eyed.lerp(Vec3::ONE, glint * 0.8), ramp(1.2, 1.05, distance))
}

pub(super) fn of_shark(skin: Vec3, at: Vec2, up: f32, eye: &Eye) -> Vec3 {
    // Five slits lean and shorten toward the fin. Each is a lit fold, with its shadow behind it.
    let slits = (at.x - eye.at[0] - 0.108 + 0.014 * up + 0.016 * (up + 0.05) * (up + 0.05)) / 0.0145;
    let long =
        ramp(0.55, 0.25, (up + 0.08).abs() + 0.035 * slits.floor()) * f32::from((0.0..5.0).contains(&slits));
    let fold = slits.rem_euclid(1.0);
    let gills = 0.16 * ramp(0.0, 0.3, fold) * ramp(0.42, 0.3, fold)
        - 0.5 * ramp(0.32, 0.44, fold) * ramp(1.0, 0.44, fold).powi(2);

    // The mouth hangs a little open under the snout, and closes toward its corner.
    let back = (at.x / eye.at[0] - 0.62) / 1.3;
    let below_lip = -0.74 + 0.72 * back - 0.56 * back * back - up;
    let (gape, within) =
        (0.2 * (1.0 - back * back).max(0.0) + 0.03, ramp(-0.1, 0.1, back) * ramp(1.05, 0.75, back));
    let mouth = ramp(-0.04, 0.02, below_lip) * ramp(gape, 0.2 * gape, below_lip) * within;
    let jaw = ramp(-0.25, 0.0, below_lip) * ramp(-0.3, 0.1, back) * ramp(1.5, 0.7, back);
    let nostril = ramp(
        1.0,
        0.2,
        (Vec2::new(at.x / eye.at[0] - 0.42, up + 0.42 + at.x) / Vec2::new(0.13, 0.1)).length(),
    );

    // The eye lies deep, under a brow.
    let offset = (at - Vec2::from(eye.at)) / eye.radius * Vec2::new(0.85, 1.1);
    let socket = 0.3 * ramp(3.2, 0.8, offset.length())
        - 0.16 * ramp(2.6, 0.0, (offset * Vec2::new(0.6, 1.4) - Vec2::Y * 3.0).length());
    (skin * (1.0 + gills * long - 0.2 * jaw - 0.4 * nostril - socket))
        .lerp(Vec3::new(0.13, 0.1, 0.11), 0.85 * mouth)
        .lerp(eye.colour.to_vec3(), ramp(1.1, 0.7, offset.length()))
}
