//! What `shared/body_shape.glsl` needs to know of how a species moves.

use glam::{Vec2, Vec3, Vec4};
use models::Body;
use models::body::{Motion, Sculpt};

use crate::uniforms::{Uniform, uniforms};

/// A face that is too far off to make out is left still, since in software that is much of a vertex's cost.
pub(super) fn uniforms<'a>(body: &Body, shows_face: bool) -> impl Iterator<Item = Uniform<'a>> {
    let (stroke, mouth) = (body.stroke(), &body.mouth);
    let has_wings = matches!(body.motion, Motion::Flap | Motion::Row);
    let (lips, gills) = (body.lips(), body.gills());
    let eye_radius = body.eye.map_or(0.0, |eye| eye.ball_radius());
    uniforms![
        motion: if body.motion.swims() { Motion::Swim } else { body.motion } as i32,
        body_wave: Vec4::new(stroke.sway, stroke.head_sway, stroke.waves, stroke.stiff),
        wave_direction: Vec2::from(stroke.tilt_degrees.to_radians().sin_cos()),
        bend_and_flex: Vec2::new(stroke.bend, stroke.flex),
        wings: Vec2::from(stroke.shoulder)
            .extend(stroke.span)
            .extend(if has_wings { stroke.lift_degrees / 360.0 } else { 0.0 }),
        rows: body.motion == Motion::Row,
        is_jointed: body.sculpted().is_some(),
        shows_face: shows_face,
        jaw: lips.map_or(Vec2::ZERO, |lips| lips.hinge)
            .extend(lips.map_or(0.0, |_| mouth.gape.to_radians().tan()))
            .extend(f32::from(body.sculpted().is_some_and(Sculpt::has_jaw))),
        lips: lips.map_or(Vec2::ONE, |it| Vec2::new(it.slope, if it.are_painted { 1e-4 } else { 0.017 })),
        breathing: Vec3::new(mouth.ajar, mouth.pant, mouth.breath),
        gills_and_eyeball: Vec2::new(gills.unwrap_or(-10.0), eye_radius),
    ]
    .into_iter()
}
