//! From a shot, as it came over the network, to what the renderer draws.

use exhibit_config::Bundle;
use glam::Vec3;
use protocol::Mark;
use render::Scene;

use crate::{Shot, xray};

/// As shares of their distance from the eye, so that marks look the same size at any depth.
const LINE_WIDTH: f32 = 0.0009;
const LETTER_SIZE: f32 = 0.011;

pub(super) fn scene(bundle: &Bundle, shot: &Shot) -> Scene {
    let lead_s = shot.frame.lead_ticks * bundle.tick_seconds();
    let mut scene = Scene {
        seconds: shot.tick.0 as f64 / f64::from(bundle.ticks_per_second) + f64::from(lead_s),
        water: shot.water,
        view: shot.frame.view,
        frame: shot.frame.number.0,
        ..Scene::default()
    };
    if scene.view.xray.is_some() {
        // The marks read best against the night.
        scene.water.light = 0.0;
    }
    for (node, margin) in &shot.margins {
        // Each pose is carried along its heading to the frame's time.
        scene.poses.extend(margin.poses.iter().filter_map(|packed| {
            let mut pose = packed.unpack(&bundle.tank);
            pose.position += pose.heading
                * (pose.effort * bundle.species.get(pose.species.index())?.swim.top_speed() * lead_s);
            Some(pose)
        }));
        if scene.view.xray.is_some() {
            scene.tints.resize(scene.poses.len(), xray::colour(node.index()));
        }
        for mark in &margin.marks {
            match *mark {
                Mark::Line { from, to, colour, weight } => {
                    let ray = (from + to) / 2.0 - bundle.wall.eye;
                    scene.overlay.line(
                        from,
                        to,
                        ray,
                        LINE_WIDTH * ray.length() * weight.max(0.8),
                        colour.extend(weight.min(0.9)),
                    );
                }
                Mark::Label { at, ref text, colour } => {
                    let size_m = LETTER_SIZE * (bundle.wall.eye.z - at.z);
                    for (row, line) in text.lines().enumerate() {
                        let start = at - Vec3::Y * 1.4 * size_m * row as f32;
                        let (right, up) = (Vec3::X * size_m, Vec3::Y * size_m);
                        let middle = start + up / 2.0;
                        scene.overlay.line(
                            middle,
                            middle + right * line.chars().count() as f32,
                            Vec3::Z,
                            1.4 * size_m,
                            Vec3::ZERO.extend(0.75),
                        );
                        scene.overlay.text(line, start, right, up, colour.extend(1.0));
                    }
                }
            }
        }
    }
    scene
}
