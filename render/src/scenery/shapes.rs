//! The scenery's meshes. The vertex shaders say how each uses a vertex's fields.

use std::f32::consts::{PI, TAU};

use exhibit_config::{Bundle, Quality};
use glam::{Quat, Vec2, Vec3};
use models::body::{Mesh, Part, Vertex};

use crate::patterns::noise;
use crate::renderer::haze_per_m;
use crate::stage::chance;

/// Nothing shows through this much haze.
const HORIZON_HAZE: f32 = 13.0;

fn vertex(point: Vec3, normal: Vec3, place: Vec2) -> Vertex {
    Vertex::new(Part::Trunk, point, normal, place)
}

/// Rings around the eye. It is all but flat where creatures walk, and rises into dunes beyond.
pub(super) fn sand(bundle: &Bundle, quality: Quality) -> Mesh {
    let (tank, eye) = (bundle.tank, bundle.wall.eye);
    let point = |at: Vec2| {
        let level = Vec3::new(at.x, 0.0, at.y);
        let beyond = (level.distance(level.clamp(tank.min, tank.max)) / 2.5).min(1.0);
        level.with_y(beyond * beyond * (3.0 - 2.0 * beyond) * (noise(level * 0.42, 64) - 0.1) * 0.4)
    };
    let (rings, spokes) = [(20, 28), (48, 96), (96, 192)][quality as usize];
    let farthest_m = eye.z + HORIZON_HAZE / haze_per_m(&tank);
    let mut mesh = Mesh::default();
    mesh.add_grid(rings, spokes, |out, round| {
        // The spokes crowd toward the tank, and thin out behind the visitors.
        let turn = round * 2.0 - 1.0;
        let at = Vec2::new(eye.x, eye.z)
            + Vec2::from_angle(PI * turn * (0.4 + 0.6 * turn.powi(4))).rotate(Vec2::NEG_Y)
                * farthest_m
                * out
                * (0.45 + 0.55 * out * out);
        let slope = |along: Vec2| point(at + along * 0.1) - point(at - along * 0.1);
        vertex(point(at), slope(Vec2::Y).cross(slope(Vec2::X)).normalize(), Vec2::ONE)
    });
    mesh
}

pub(super) fn plane(through: Vec3, turn: Quat) -> Mesh {
    let mut mesh = Mesh::default();
    mesh.add_grid(8, 8, |u, v| {
        vertex(through + turn * Vec3::new(u - 0.5, 0.0, v - 0.5) * 120.0, turn * Vec3::Y, Vec2::ONE)
    });
    mesh
}

/// A unit ball, or with a seed a rock that is chipped out of one.
pub(super) fn ball(quality: Quality, seed: Option<u32>) -> Mesh {
    let radius = |way: Vec3| {
        let Some(seed) = seed else { return 1.0 };
        let cut = |n: u32| {
            let normal = (Vec3::from([0, 1, 2].map(|axis| chance(seed * 977 + n * 3 + axis)))
                - Vec3::new(0.5, 0.3, 0.5))
            .normalize();
            (0.72 + 0.2 * chance(seed * 31 + n)) / way.dot(normal).max(0.01)
        };
        let at = way + seed as f32 * 3.1;
        (0..26).map(cut).fold(1.0, f32::min)
            * (1.0 - 0.13 * noise(at * 2.6, 64) - 0.075 * noise(at * 6.0, 64) - 0.03 * noise(at * 14.0, 64))
            * 1.17
    };
    let (rings, spokes) = [(8, 16), (31, 48), (63, 96)][quality as usize];
    // A rock stands on the sand, so its underside is left out.
    let lowest = if seed.is_some() { 0.51 } else { 1.0 };
    let point = |down: f32, round: f32| {
        let (level, around) = (Vec2::from_angle(down * lowest * PI), Vec2::from_angle(round * TAU));
        let way = Vec3::new(level.y * around.x, level.x, level.y * around.y);
        way * radius(way)
    };
    let mut mesh = Mesh::default();
    mesh.add_grid(rings, spokes, |down, round| {
        let (at, near, step) = (point(down, round), down.clamp(0.02, 0.98), 0.4 / rings as f32);
        let normal = (point(near, round + step / 2.0) - point(near, round - step / 2.0))
            .cross(point(near + step, round) - point(near - step, round));
        vertex(at, normal.normalize_or(at), Vec2::splat((at.length() * 3.0 - 1.75).clamp(0.3, 1.0)))
    });
    mesh
}

/// Giant kelp: a few stalks from one holdfast, each hung with long, ruffled blades.
pub(super) fn kelp(quality: Quality, far: bool) -> Mesh {
    let (stalks, blades, segments, ribs) = match (quality, far) {
        (Quality::Low, true) => (2, 14, 2, 1),
        (Quality::Low, false) => (3, 18, 3, 1),
        (Quality::Medium, _) | (Quality::High, true) => (4, 34, 8, 1),
        (Quality::High, false) => (4, 40, 22, 2),
    };
    // Fewer blades are each made broader, so that the plant is as dense.
    let breadth = (136.0 / (stalks * blades) as f32).sqrt();
    let mut mesh = Mesh::default();
    for stalk in 0..stalks {
        let (lean, tall) = (Vec2::from_angle(stalk as f32 * 2.4), 1.0 - 0.13 * stalk as f32);
        let on_stalk = |share: f32| {
            let spread =
                lean * 0.075 * share.sqrt() + Vec2::from_angle(share * 7.0 + stalk as f32 * 2.0) * 0.022;
            Vec3::new(spread.x, share * tall, spread.y)
        };
        for turn in [Vec3::X, Vec3::Z] {
            mesh.add_grid(2 * segments + 2, 1, |up, across| {
                vertex(on_stalk(up), turn * (across - 0.5) * 0.009 * breadth, Vec2::ZERO)
            });
        }
        for blade in 0..blades {
            let dice = |n: u32| chance(stalk * 1000 + blade * 10 + n);
            let share = 0.03 + 0.97 * ((blade as f32 + dice(0)) / blades as f32).powf(0.9);
            let way = Vec2::from_angle(blade as f32 * 2.4 + stalk as f32 + dice(1));
            let (out, length_m) =
                (Vec3::new(way.x, 0.0, way.y), (0.27 + 0.24 * dice(2)) * (0.75 + 0.35 * share));
            let side = Quat::from_axis_angle(out, 0.6 + 1.9 * dice(3)) * out.cross(Vec3::Y);
            mesh.add_grid(segments, ribs, |along, across| {
                let (across, along) = (
                    across * 2.0 - 1.0,
                    if segments == 2 { along * along * 0.4 + along * 0.6 } else { along },
                );
                let half_width = (0.003 + 0.021 * (along.powf(0.75) * PI).sin().max(0.0).powf(0.9))
                    * (1.0 - along.powi(8))
                    * breadth;
                let ruffle = if ribs > 1 {
                    (along * 26.0 + across * 2.0 + dice(4) * 9.0).sin() * across.abs() * 0.24
                } else {
                    0.0
                };
                let spine = out * along * (0.62 - 0.24 * along)
                    + Vec3::Y * along * (0.8 - (0.3 + 0.95 * dice(5)) * along);
                let reach = spine * length_m
                    + (side * across * (1.0 + 0.4 * ruffle) + side.cross(out) * ruffle) * half_width;
                vertex(on_stalk(share), reach, Vec2::new(along, across))
            });
        }
    }
    mesh
}

/// A tuft of low weed, for the kelp's shaders. It hides where rocks and stalks meet the sand.
pub(super) fn weed() -> Mesh {
    let mut mesh = Mesh::default();
    for frond in 0..46 {
        let (way, dice) = (Vec2::from_angle(frond as f32 * 2.4), |n: u32| chance(frond * 7 + n));
        let (out, length_m) = (Vec3::new(way.x, 0.0, way.y), 0.05 + 0.1 * dice(0));
        mesh.add_grid(4, 1, |along, across| {
            let spine =
                (out * along * along * (0.2 + dice(1)) + Vec3::Y * along * (1.2 - 0.4 * along)) * length_m;
            let side = out.cross(Vec3::Y) * (across - 0.5) * 0.014 * (0.3 + along) * (1.0 - along.powi(4));
            vertex(out * 0.09 * dice(2), spine + side, Vec2::new(along, across * 2.0 - 1.0))
        });
    }
    mesh
}
