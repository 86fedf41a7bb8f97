//! What `shared/body_shape.glsl` needs to know of how a species moves.

use glam::{Vec2, Vec3, Vec4};
use models::Body;
use models::body::Motion;

use crate::uniforms::{Uniform, uniforms};

/// A face that is too far off to make out is left still, since in software that is much of a vertex's cost.
pub(super) fn uniforms<'a>(body: &Body, shows_face: bool) -> impl Iterator<Item = Uniform<'a>> {
    let (stroke, mouth) = (body.stroke(), &body.mouth);
    let has_wings = matches!(body.motion, Motion::Flap | Motion::Row);
    let (hinge, gills) = (body.jaw_hinge(), body.gills());
    let eye_radius = body.eye.map_or(0.0, |eye| eye.ball_radius());
    uniforms![
        motion: if body.motion.swims() { Motion::Swim } else { body.motion } as i32,
        body_wave: Vec4::new(stroke.sway, stroke.head_sway, stroke.waves, stroke.stiff),
        beats_upright: has_wings || body.motion == Motion::Fluke,
        bend_and_flex: Vec2::new(stroke.bend, stroke.flex),
        wings: Vec2::from(stroke.shoulder)
            .extend(stroke.span)
            .extend(if has_wings { stroke.lift_degrees / 360.0 } else { 0.0 }),
        rows: body.motion == Motion::Row,
        is_jointed: body.sculpted().is_some(),
        shows_face: shows_face,
        jaw: Vec2::from(hinge.unwrap_or_default())
            .extend(hinge.map_or(0.0, |_| mouth.gape.to_radians().tan()))
            .extend(f32::from(body.sculpted().is_some_and(|sculpt| sculpt.has_jaw()))),
        breathing: Vec3::new(mouth.ajar, mouth.pant, mouth.breath),
        gills_and_eyeball: Vec2::new(gills.unwrap_or(-10.0), eye_radius),
    ]
    .into_iter()
}
