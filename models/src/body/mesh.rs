//! A body's meshes, at each level of detail.

use std::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};
use glam::{Quat, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::outline::Outline;
use super::{Assets, Body, Fin, Limb, Motion, Picture, far_mesh, skin, solid_fin};
use crate::triangles::grid_indices;
use crate::{bezier, ramp};

/// For each level of detail: sections along the trunk, and points around each.
const DETAIL: [(usize, usize); 3] = [(32, 20), (8, 6), (3, 4)];

const SLIM_HALF_HEIGHT: f32 = 0.21;

/// Which part of the body a vertex is on, which decides how it moves and whether the skin covers it.
/// Those below zero are of a sculpted body. Like the trunk, they are solid and covered by the skin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BodyPart {
    Eye = -4,
    Jaw,
    Flipper,
    Trunk = 0,
    /// The sheet out of which the skin's transparency cuts the flat fins.
    Sheet,
    PairedFin,
    Limb,
}

/// One vertex of a body, in the body's own space.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    pub point: [f32; 3],
    pub normal: [f32; 3],
    /// Texture coordinates in the skin. On a paired fin or a limb, how far out the vertex is, and how far
    /// across the fin or which limb.
    pub place: [f32; 2],
    /// A [`BodyPart`], as a float for the shader.
    pub part: f32,
}

impl Vertex {
    pub fn new(part: BodyPart, point: Vec3, normal: Vec3, place: Vec2) -> Self {
        Self { point: point.into(), normal: normal.into(), place: place.into(), part: part as i8 as f32 }
    }
}

/// Triangles, with the solid parts before those that can be seen through.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
}

impl Mesh {
    /// Adds a grid of `rows` by `columns` squares. `vertex` gets shares from 0 to 1 of each.
    pub fn add_grid(&mut self, rows: usize, columns: usize, vertex: impl Fn(f32, f32) -> Vertex) {
        self.indices.extend(grid_indices(self.vertices.len(), rows, columns));
        for row in 0..=rows {
            self.vertices.extend(
                (0..=columns).map(|column| vertex(row as f32 / rows as f32, column as f32 / columns as f32)),
            );
        }
    }
}

/// All that it takes to draw a species.
pub struct BodyModel {
    pub skin: Picture,
    /// The finest first.
    pub meshes: Vec<Mesh>,
    /// Whether it is a slim fish, whose coarsest mesh is a spindle and a tail.
    pub is_slim: bool,
}

impl BodyModel {
    /// `skin_pixels` is the size of a painted skin.
    pub fn of(body: &Body, assets: &Assets, skin_pixels: [u32; 2]) -> Self {
        if let Some(sculpt) = body.sculpted() {
            return sculpt.model(body, skin_pixels);
        }
        let asset = body.asset_in(assets);
        let skin = asset.map_or_else(|| skin::paint(body, skin_pixels).into(), |asset| asset.skin.clone());
        match asset.and_then(|asset| asset.mesh.clone()) {
            Some(mesh) => Self { skin, meshes: vec![mesh], is_slim: false },
            None => {
                let is_slim = body.limbs.iter().all(|limb| limb.thread)
                    && body.motion == Motion::Swim
                    && body.half_height() < SLIM_HALF_HEIGHT;
                let [fine, middle, coarse] = DETAIL;
                let coarsest = if is_slim { far_mesh::build(body) } else { build(body, &skin, coarse) };
                Self {
                    meshes: vec![build(body, &skin, fine), build(body, &skin, middle), coarsest],
                    skin,
                    is_slim,
                }
            }
        }
    }
}

fn build(body: &Body, skin: &Picture, (sections, around): (usize, usize)) -> Mesh {
    let (profile, half_height) = (&body.profile, body.half_height());
    // A bell is seen end on, where its outline is the ring.
    let ring = if body.motion == Motion::Pulse { around * 3 / 2 } else { around };
    let on_skin = |point: Vec3| Vec2::new(0.5 - point.x, 0.5 - point.y / half_height / 2.0);
    let trunk = |share: f32, turn: f32| {
        // The sections crowd toward the nose, where the curve is tightest. The ends are closed.
        let along = profile.trunk * share.clamp(0.0, 1.0).powf(1.35);
        let (section, open) = (profile.at(along), if (0.0..=1.0).contains(&share) { 1.0 } else { 0.0 });
        let (sin, cos) = (turn * TAU).sin_cos();
        Vec3::new(
            0.5 - along,
            section.rise + open * cos * section.half_height,
            open * sin * section.half_width,
        )
    };

    let mut mesh = Mesh::default();
    mesh.add_grid(sections + 2, ring, |share, turn| {
        let share = ((share * (sections + 2) as f32).round() - 1.0) / sections as f32;
        let turn = if sections == DETAIL[0].0 {
            hugging_the_lips(body, 0.5 - trunk(share, turn).x, turn, ring)
        } else {
            turn
        };
        let (point, near) = (trunk(share, turn), share.clamp(0.01, 0.99));
        let normal = (trunk(near, turn + 0.01) - trunk(near, turn - 0.01))
            .cross(trunk(near + 0.01, turn) - trunk(near - 0.01, turn));
        Vertex::new(BodyPart::Trunk, point, -normal.normalize_or(-Vec3::X), on_skin(point))
    });
    let finest = sections == DETAIL[0].0;
    for (nth, limb) in body.limbs.iter().enumerate().filter(|(_, limb)| finest || !limb.thread) {
        add_limbs(&mut mesh, limb, nth, (sections * 2 / 5).max(2), (around / 2).max(3));
    }
    let solid = (DETAIL[0].0 / sections, (around * 3 / 10 * 2).max(4));
    if body.is_shark() {
        for fin in Outline::of(body).fins {
            let ribs: Vec<_> =
                fin.ribs.iter().map(|rib| rib.map(|at| Vec3::new(0.5 - at.x, at.y, 0.0))).collect();
            solid_fin::add(&mut mesh, profile, &ribs, solid, |point, _| on_skin(point));
        }
    } else if body.picture.is_some() || body.fins != Default::default() {
        // It starts at the first fin, or its edge would show as a seam along the head.
        let flat = [body.fins.dorsal, body.fins.adipose, body.fins.anal].into_iter().flatten();
        let first = flat.map(|fin| fin.at + fin.sweep.min(0.0)).fold(0.9 * profile.trunk, f32::min);
        let first = if body.picture.is_some() { 0.0 } else { first.max(0.0) };
        mesh.add_grid(sections, 1, |share, up| {
            let along = first + share * (1.0 - first);
            let (top, bottom) = painted_rows(skin, along, 1.0 / sections as f32);
            let point = Vec3::new(0.5 - along, (1.0 - 2.0 * (top + up * (bottom - top))) * half_height, 0.0);
            Vertex::new(BodyPart::Sheet, point, Vec3::Z, on_skin(point))
        });
    }
    // How high on the trunk each pair is rooted, and which way it stands out.
    let pectoral = if body.is_shark() {
        (-0.42, Vec3::new(0.0, -0.6, 0.8))
    } else {
        (-0.15, Vec3::new(0.0, -0.15, 0.7))
    };
    for (fin, (height, out)) in
        [(body.fins.pelvic, (-0.93, Vec3::new(0.0, -0.93, 0.36))), (body.fins.pectoral, pectoral)]
    {
        let Some(fin) = fin else { continue };
        let section = profile.at(fin.at + fin.base / 2.0);
        for side in [-1.0, 1.0] {
            let aside = side * section.half_width * (1.0_f32 - height * height).sqrt();
            let root = Vec3::new(0.5 - fin.at, section.rise + height * section.half_height, aside);
            let out = out * Vec3::new(1.0, 1.0, side);
            if body.is_shark() {
                solid_fin::add_paired(
                    &mut mesh,
                    profile,
                    &fin,
                    [root.with_z(0.85 * aside), out],
                    solid,
                    on_skin,
                );
            } else {
                add_paired_fin(&mut mesh, &fin, root, out, if finest { 12 } else { 4 });
            }
        }
    }
    mesh
}

/// How far round the trunk a point should be. On each side of a bony fish's head, two rows close in on the painted
/// line between the lips, so that an opening jaw stretches only that dark line.
fn hugging_the_lips(body: &Body, along: f32, turn: f32, ring: usize) -> f32 {
    const HALF_GAP: f32 = 0.03;
    let from_top = turn.min(1.0 - turn);
    let under_waist = ((from_top - 0.25) * ring as f32).round();
    let Some(lips) = body.lips().filter(|lips| lips.are_painted && (0.0..=1.0).contains(&under_waist)) else {
        return turn;
    };
    let up = lips.up(along, body.profile.at(along)).clamp(-0.5, 0.25) + HALF_GAP * (1.0 - 2.0 * under_waist);
    let moved = from_top + (up.acos() / TAU - from_top) * ramp(1.5, 1.0, along / lips.hinge.x.max(1e-3));
    if turn < 0.5 { moved } else { 1.0 - moved }
}

/// The highest and lowest shares of the skin that are painted within `reach` of `along`.
fn painted_rows(skin: &Picture, along: f32, reach: f32) -> (f32, f32) {
    let [width, height] = skin.size.map(|side| side as usize);
    let [from, to] = [along - reach, along + reach].map(|share| ((share * width as f32) as usize).min(width));
    let painted = |row: &usize| (from..to).any(|x| skin.pixels[(row * width + x) * 4 + 3] > 8);
    let share = |row: usize| row as f32 / height as f32;
    (
        (0..height).find(painted).map_or(0.5, share),
        (0..height).rfind(painted).map_or(0.5, |row| share(row + 1)),
    )
}

/// A fan of rays, of which the first is the longest.
fn add_paired_fin(mesh: &mut Mesh, fin: &Fin, root: Vec3, out: Vec3, rays: usize) {
    let first = out * fin.reach - Vec3::X * fin.sweep;
    // One on the flank opens downward, and one under the belly opens back.
    let opens = if out.y > -0.5 { -Vec3::Y } else { -Vec3::X };
    mesh.add_grid(1, rays, |outward, across| {
        let way = (first.normalize_or(out) + opens * across * (0.45 + 0.45 * fin.fullness.max(-0.7)))
            .normalize_or(out);
        let length =
            (1.0 - (0.55 - 0.25 * fin.fullness) * across) * (1.0 - 0.2 * (2.0 * across - 1.0).powi(4));
        let point = root + opens * 0.6 * fin.base * across + way * first.length() * length * outward;
        Vertex::new(
            BodyPart::PairedFin,
            point,
            first.cross(opens).normalize_or(Vec3::Z),
            Vec2::new(outward, across),
        )
    });
}

fn add_limbs(mesh: &mut Mesh, limb: &Limb, nth: usize, sections: usize, around: usize) {
    for copy in 0..limb.count {
        let points = limb.points.map(|[along, up, side]| match limb.count {
            2 => Vec3::new(0.5 - along, up, if copy == 0 { side } else { -side }),
            ring => {
                Quat::from_rotation_x(TAU * f32::from(copy) / f32::from(ring))
                    * Vec3::new(0.5 - along, up, side)
            }
        });
        // The control points that make each curve pass through its middle value.
        let path = [points[0], 2.0 * points[1] - (points[0] + points[2]) / 2.0, points[2]];
        let [root, middle, tip] = limb.radius;
        let radii = [root, 2.0 * middle - (root + tip) / 2.0, tip];
        let across = (points[1] - points[0])
            .cross(points[2] - points[1])
            .normalize_or((points[2] - points[0]).normalize_or(Vec3::X).any_orthonormal_vector());
        let beat = (nth + usize::from(copy)) as f32 * if limb.count == 2 { 0.5 } else { 0.381 };
        let spoke = |outward: f32, angle: f32| {
            let ahead = (bezier(path, outward + 0.01) - bezier(path, outward - 0.01)).normalize_or(Vec3::X);
            across * angle.cos() - ahead.cross(across) * angle.sin()
        };
        let vertex = |outward: f32, way: Vec3, normal: Vec3| {
            let point = bezier(path, outward) + way * bezier(radii, outward).max(0.0);
            Vertex::new(BodyPart::Limb, point, normal, Vec2::new(outward, beat))
        };
        if limb.frilled {
            mesh.add_grid(sections * if sections > 3 { 9 } else { 5 }, around / 5 + 1, |outward, edge| {
                let (edge, ruffle) = (edge * 2.0 - 1.0, outward * sections as f32 * 4.5 + beat * 7.0);
                let angle = outward * 11.0 + beat * 5.0 + 0.9 * edge.abs() * (ruffle + edge).sin();
                let breadth = edge * (0.8 + 0.3 * (ruffle * 0.61 + 2.0 * edge).sin());
                vertex(outward, spoke(outward, angle) * breadth, spoke(outward, angle + TAU / 4.0))
            });
        } else {
            // A thread needs its length to curve, and next to no girth.
            let (sections, around) = if limb.thread { (sections * 2, 3) } else { (sections, around) };
            mesh.add_grid(sections, around, |outward, turn| {
                let normal = spoke(outward, turn * TAU);
                vertex(outward, normal, normal)
            });
        }
    }
}
