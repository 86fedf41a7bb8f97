//! The mesh of a tall plant, such as giant kelp.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec2, Vec3};
use models::habitat::SceneryKind;
use models::noise::{chance, mix};
use models::ramp;
use models::triangles::grid_indices;

/// The length of the plant that `mesh` grows. Others are scaled from it.
pub(super) const PLANT_LENGTH_M: f32 = 4.8;
/// The share of a plant's fronds that are full grown.
const GROWN_SHARE: f32 = 0.72;
const BLADE_SPACING_M: f32 = 0.06;

/// `plant_shape.glsl` says what these hold.
#[derive(Clone, Copy)]
pub(super) struct PlantVertex {
    pub root: [f32; 3],
    pub reach: [f32; 3],
    pub normal: [f32; 3],
    pub place: [f32; 4],
}
glium::implement_vertex!(PlantVertex, root, reach, normal, place);

/// One plant's mesh, as it is being built.
#[derive(Default)]
pub(super) struct Plant {
    pub vertices: Vec<PlantVertex>,
    pub indices: Vec<u32>,
}

impl Plant {
    /// Adds a strip. `vertex` gets how far along it is, from 0 to 1, and across, from -1 to 1.
    fn add_strip(&mut self, segments: u32, ribs: u32, vertex: impl Fn(f32, f32) -> PlantVertex) {
        self.indices.extend(grid_indices(self.vertices.len(), segments as usize, ribs as usize));
        for (segment, rib) in (0..=segments).flat_map(|segment| (0..=ribs).map(move |rib| (segment, rib))) {
            self.vertices
                .push(vertex(segment as f32 / segments as f32, 2.0 * rib as f32 / ribs as f32 - 1.0));
        }
    }

    /// Adds the pear of gas that buoys up the root of a blade.
    fn add_bladder(&mut self, root: Vec3, from: Vec3, to: Vec3, tone: f32) {
        let axis = (to - from).normalize();
        self.add_strip(4, 5, |along, around| {
            let out = Quat::from_axis_angle(axis, around * PI) * axis.any_orthonormal_vector();
            let radius_m = 0.24 * from.distance(to) * (along.powf(1.4) * PI).sin().max(0.0).sqrt();
            PlantVertex {
                root: root.into(),
                reach: (from.lerp(to, along) + out * radius_m).into(),
                normal: (out + axis * (2.0 * along - 1.1)).normalize().into(),
                place: [0.07, 0.0, 0.6 + 0.4 * tone, 1.0],
            }
        });
    }
}

/// Fronds twine up from one holdfast and fan out. Their long, ruffled blades trail down the current,
/// which is toward +x.
pub(super) fn mesh(kind: &SceneryKind, seed: u32, segments: u32) -> Plant {
    let mut plant = Plant::default();
    for n in 0..kind.parts() {
        let (frond, age) = (seed * 16 + n, n as f32 / kind.parts() as f32);
        let young = (age - GROWN_SHARE) / (1.0 - GROWN_SHARE);
        let tall = if young < 0.0 { 1.0 - 0.14 * age } else { mix(0.6, 0.2, young) };
        let lean = Vec2::from_angle(frond as f32 * 2.4) * (0.05 + 0.09 * chance(frond)) * 2.0 * kind.spread;
        let on_stalk = |share: f32| {
            let (height_m, tip) = (share * tall * PLANT_LENGTH_M, share.powi(7));
            let twine = Vec2::from_angle(height_m * 2.6 + frond as f32 * 1.7) * 0.024;
            let spread = lean * (0.12 + 0.88 * ramp(0.1, 0.9, share) + tip) + twine;
            Vec3::new(spread.x, share * tall, spread.y)
        };
        for side in [Vec3::X, Vec3::Z] {
            plant.add_strip((tall * 5.0 * segments.min(9) as f32).ceil() as u32, 1, |up, across| {
                PlantVertex {
                    root: on_stalk(up).into(),
                    reach: (side * across * 0.0052).into(),
                    normal: side.cross(Vec3::Y).into(),
                    place: [0.0, across, 0.3, 0.6],
                }
            });
        }
        let blades = (tall * PLANT_LENGTH_M / BLADE_SPACING_M) as u32;
        for blade in 0..blades {
            let dice = |n: u32| chance(frond * 4096 + blade * 16 + n);
            // Blades crowd toward the growing tip, which makes the canopy.
            let share = 1.0 - (1.0 - (blade as f32 + dice(0)) / blades as f32).powf(1.4);
            // Old blades are shed, which leaves the stalks all but bare near the sand.
            if dice(6) > 0.12 + ramp(0.15, 1.1, share * tall * PLANT_LENGTH_M) {
                continue;
            }
            let (root, way) = (on_stalk(share), Vec2::from_angle(blade as f32 * 2.4 + 2.0 * dice(1)));
            let out = Vec3::new(way.x, 0.0, way.y);
            let length_m = (0.21 + 0.18 * dice(2)) * (1.0 - 0.3 * share.powi(12)) * kind.thickness;
            // Its bladder lifts it, and the current carries it out level. Neighbours sag together.
            let sag = 0.3 * (share * tall * 19.0 + frond as f32).sin() + 0.5 * (dice(5) - 0.5);
            let start = (out + Vec3::new(0.25, 0.9, 0.0)).normalize();
            let end = (out * 0.62 + Vec3::new(0.42, 0.1 - 1.3 * sag, 0.0)).normalize();
            let spine = |along: f32| {
                let wave = Vec3::new(0.04, 0.09, 0.04) * along * (along * 8.0 + dice(7) * TAU).sin();
                (start * 0.3 * (1.0 - (1.0 - along).powi(3)) + end * 0.85 * along.powf(1.5) + wave) * length_m
            };
            if segments > 8 {
                plant.add_bladder(root, spine(0.02), spine(0.14), dice(8));
            }
            plant.add_strip(segments, if segments > 8 { 2 } else { 1 }, |along, across| {
                let ahead = (spine(along + 0.02) - spine(along)).normalize();
                let twist =
                    Quat::from_axis_angle(ahead, (dice(3) - 0.5) * 2.2 + (dice(4) - 0.5) * 3.0 * along);
                let side = twist * ahead.cross(Vec3::Z).normalize_or(Vec3::X);
                let leaf = ((along - 0.13).max(0.0) / 0.87).powf(0.72);
                let half_width = length_m * (0.003 + 0.095 * (leaf * PI).sin().max(0.0).powf(0.6));
                let ripple = along * 29.0 + across * 1.3 + dice(4) * 9.0;
                let ruffle = if segments > 8 { across.abs() } else { 0.0 };
                let flat = side.cross(ahead);
                let reach = spine(along)
                    + (side * across * (1.0 + 0.1 * ruffle * ripple.cos())
                        + flat * ruffle * 0.3 * ripple.sin())
                        * half_width;
                let from_axis_m = (root + reach).with_y(0.0).length();
                PlantVertex {
                    root: root.into(),
                    reach: reach.into(),
                    normal: (flat + ahead * 0.4 * ruffle * ripple.cos() + side * 0.3 * across)
                        .normalize()
                        .into(),
                    place: [along, across, dice(8), ramp(-0.04, 0.27, from_axis_m)],
                }
            });
        }
    }
    plant
}
