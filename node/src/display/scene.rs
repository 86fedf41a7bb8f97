//! From a frame's contents, as they came over the network, to what the renderer draws.

use exhibit_config::Bundle;
use glam::{Vec2, Vec3};
use models::{PackedPose, PoseParcel};
use protocol::XrayMark;
use render::Scene;

use super::captions::Page;
use super::pen::Pen;
use super::signs;
use super::type_case::TypeCase;
use crate::frame_contents::FrameContents;
use crate::xray_palette::xray_colour;

/// As shares of their distance from the eye, so that marks look the same size at any depth.
const LINE_WIDTH: f32 = 0.0009;
const LETTER_SIZE: f32 = 0.012;
const GLIDE_S: f32 = 0.3;

pub(super) fn scene<'a>(bundle: &Bundle, type_case: &TypeCase, contents: &'a FrameContents) -> Scene<'a> {
    let (lead_s, grid) = (contents.frame.lead_ticks * bundle.tick_seconds(), bundle.pose_grid());
    // With no new frame, creatures glide to a halt and tread water.
    let glide_s = GLIDE_S * (1.0 - (-contents.waited_s as f32 / GLIDE_S).exp());
    let carry = |packed: &PackedPose| {
        let mut pose = grid.unpack(packed);
        let top_speed = bundle.species.get(pose.species.index())?.swim.top_speed();
        pose.position += pose.heading * (pose.effort * top_speed * glide_s);
        Some(pose)
    };
    let mut scene = Scene {
        seconds: contents.tick.0 as f64 / f64::from(bundle.ticks_per_second)
            + f64::from(lead_s)
            + contents.waited_s,
        water: contents.water,
        view: contents.frame.view,
        frame: contents.frame.number.0,
        glide_s,
        cut_outs: contents.cut_outs.clone(),
        extra_stroke: contents.waited_s.fract() as f32,
        overlay: type_case.blank_overlay(),
        ..Scene::default()
    };
    if scene.view.xray.is_some() {
        // The marks read best against the night.
        scene.water.light = 0.0;
    }
    for (node, margin) in &contents.margins {
        scene.poses.push((&margin.poses, scene.view.xray.map(|_| xray_colour(node.index()))));
        for mark in &margin.marks {
            match *mark {
                XrayMark::Line { from, to, colour, weight } => {
                    let ray = bundle.wall.facing(from.midpoint(to)).ray;
                    scene.overlay.line(
                        from,
                        to,
                        ray,
                        LINE_WIDTH * ray.length() * weight.max(0.8),
                        colour.extend(weight.min(0.9)),
                    );
                }
                XrayMark::Label { at, ref text, colour } => {
                    let facing = bundle.wall.facing(at);
                    let [right, up] = [facing.right, facing.up].map(Vec3::normalize_or_zero);
                    let size_m = LETTER_SIZE * facing.ray.dot(up.cross(right));
                    let mut pen =
                        Pen { overlay: &mut scene.overlay, origin: at, axes: [right, up], unit_m: size_m };
                    for (row, line) in text.lines().enumerate().filter(|(_, line)| !line.is_empty()) {
                        pen.at(Vec2::Y * -1.7 * row as f32, 1.0).label_from_left(line, colour.extend(1.0));
                    }
                }
            }
        }
    }
    let staged = contents.margins.iter().flat_map(|(_, margin)| &margin.staged);
    let mut staged: Vec<_> = staged.filter_map(|(id, pose)| Some((*id, carry(pose)?))).collect();
    staged.sort_unstable_by_key(|(id, _)| *id);
    let mut page = Page::new(bundle, type_case);
    super::staging::draw(
        bundle,
        &type_case.close_up,
        &contents.frame.staging,
        &staged,
        &mut page,
        &mut scene,
    );
    let steered = contents.margins.iter().flat_map(|(_, margin)| &margin.steered);
    let mut steered: Vec<_> = steered.filter_map(|one| Some((one, carry(&one.pose)?))).collect();
    steered.sort_by_key(|(one, _)| one.station);
    let neighbours = contents.margins.iter().flat_map(|(_, margin)| &margin.neighbours);
    let neighbours: Vec<_> = neighbours.filter_map(|one| Some((one, carry(&one.pose)?))).collect();
    let signs = &contents.frame.signs;
    let parcels = contents.margins.iter().flat_map(|(_, margin)| margin.poses.parcels());
    let spotlit =
        parcels.filter(|parcel| signs.spotlights.iter().any(|light| light.species == parcel.species));
    let spotlit: Vec<_> = spotlit.flat_map(PoseParcel::poses).filter_map(|pose| carry(&pose)).collect();
    let drawn = contents.margins.iter().flat_map(|(_, margin)| &margin.drawn);
    let mut drawn: Vec<_> = drawn.filter_map(|one| Some((one, carry(&one.pose)?))).collect();
    drawn.sort_unstable_by_key(|(_, pose)| pose.drawing);
    super::drawings::draw(bundle, &drawn, &mut page, &mut scene);
    signs::draw(bundle, signs, &spotlit, &steered, &neighbours, &mut page, &mut scene);
    super::glass_marks::draw(&bundle.wall.glass, &signs.marks, &mut scene.overlay);
    page.write(&contents.frame.captions, &staged, &mut scene.overlay);
    if let Some(period_m) = bundle.period_m() {
        scene.overlay.repeat(period_m);
    }
    scene
}
