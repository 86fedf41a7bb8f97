//! How large each visitor's drawing is shown, and the marks round one that has just swum in.

use std::f32::consts::TAU;

use exhibit_config::Bundle;
use glam::{Vec2, Vec4};
use models::Pose;
use protocol::DrawnPose;
use render::{DrawnCreature, Scene};
use tank::Entrance;

use super::captions::Page;
use super::pen::{INK, Pen};

/// As shares of the wall's height: a drawing's length while it is new, and once it has swum for `NEW_S`.
const NEW_SHARE: f32 = 0.2;
const OLD_SHARE: f32 = 0.14;
const NEW_S: f32 = 600.0;
/// After its entrance, an arrow follows it until it has been in the tank for this long.
const POINTED_OUT_S: f32 = 30.0;
const SPARKS: u32 = 14;

/// From 0 to 1 as `value` goes from one number to the other, with no jolt at either end.
fn eased(value: f32, from: f32, to: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// Adds the drawings whose pictures the scene has. They must be in the same order on every node.
pub(super) fn draw(bundle: &Bundle, drawn: &[(&DrawnPose, Pose)], page: &mut Page, scene: &mut Scene) {
    let wall_m = bundle.wall.glass.least_height_m();
    for &(&DrawnPose { age_s, entered_at, is_steered, .. }, pose) in drawn {
        let Some((cut_out, _)) = scene.cut_outs.get(&pose.drawing) else { continue };
        let age_s = if entered_at.is_some() { age_s } else { f32::MAX };
        // A shark is shown a little larger than a sardine, and no more.
        let of_species = (bundle.species[pose.species.index()].body.length / 0.15).powf(0.12).clamp(0.9, 1.3);
        let usual = if is_steered {
            NEW_SHARE
        } else {
            NEW_SHARE + (OLD_SHARE - NEW_SHARE) * eased(age_s, 0.5 * NEW_S, NEW_S)
        };
        let entering = 1.0 - eased(age_s, Entrance::SEEN_S, Entrance::SEEN_S + 3.0);
        // Far back it is made larger, which undoes half of the perspective, so that it can still be found.
        let farness = bundle.wall.facing(pose.position).up.length().clamp(1.0, 2.5).sqrt();
        let usual_m = usual * of_species * farness * wall_m;
        let length_m =
            (usual_m + (bundle.entrance_length_m() - usual_m) * entering) * eased(age_s, -0.15, 0.7);
        // Every shape gets about the same area.
        let width_m = length_m * (cut_out.aspect / 2.0).sqrt().min(1.4 - 0.3 * entering);
        let size_m = Vec2::new(width_m, width_m / cut_out.aspect);
        let size_m = size_m * (length_m / size_m.y).min(1.0);
        scene.drawn.push(DrawnCreature { pose, size_m, prominence: if is_steered { 1.0 } else { entering } });

        let station = entered_at.and_then(|station| bundle.stations.get(usize::from(station)));
        if let Some(station) = station.filter(|_| age_s < POINTED_OUT_S && !is_steered) {
            page.keep_in_sight(pose.position);
            let mut pen = Pen::facing(&mut scene.overlay, &bundle.wall, pose.position, 0.1 * wall_m);
            let radius = pen.units(0.56 * size_m.max_element());
            mark(&mut pen, radius, age_s, station.colour.to_vec3().extend(1.0));
        }
    }
}

/// A ring in the station's colour, which throws off sparks as the drawing arrives; and an arrow that outlasts it.
fn mark(pen: &mut Pen, radius: f32, age_s: f32, colour: Vec4) {
    let ring = eased(age_s, 0.3, 1.2) * (1.0 - eased(age_s, Entrance::SEEN_S, Entrance::OVER_S));
    if ring > 0.0 {
        pen.ring(radius - 0.02, radius + 0.09, INK.with_w(0.3 * ring));
        pen.ring(radius, radius + 0.07, colour.with_w(ring));
    }
    let flown = (age_s - 0.7 * Entrance::ARRIVED_S) / 1.6;
    for spark in (0..SPARKS).filter(|_| (0.0..1.0).contains(&flown)) {
        let reach = (0.5 + 0.35 * (spark % 3) as f32) * (1.0 - (1.0 - flown).powi(3));
        let at = Vec2::from_angle(TAU * spark as f32 / SPARKS as f32) * (radius + reach);
        let colour = if spark % 2 == 0 { colour } else { Vec4::ONE };
        pen.at(at, 0.11 * (1.0 - flown * flown)).ring(0.0, 1.0, colour);
    }
    let arrow = eased(age_s, 0.3, 1.2) * (1.0 - eased(age_s, POINTED_OUT_S - 2.0, POINTED_OUT_S));
    let bob = 0.04 * (TAU * age_s / 1.5).sin();
    pen.at(Vec2::Y * (radius + 0.14 + bob), 1.0).arrowhead(-0.34, 0.0, -Vec2::Y, colour.with_w(arrow));
}
