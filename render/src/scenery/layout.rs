//! Where each thing is drawn. The exhibit's obstacles stand where creatures meet them. Those beyond the
//! tank, which nothing meets, each gather a stand of kelp or a reef around them.

use std::f32::consts::TAU;

use exhibit_config::{Bundle, Quality};
use glam::{Vec2, Vec3, Vec4};
use models::{Bounds, Material, Obstacle, Shape};

use super::plants::KELP_LENGTH_M;
use super::rocks::Rock;
use super::sand::Sand;
use crate::noise::chance;

pub(super) const ROCK_SHAPES: usize = 4;
/// At low quality, kelp that is within this share of the tank's depth from the room is drawn in front of the fish.
const NEAR_CARD_DEPTH: f32 = 0.6;
/// For each quality, how many more plants stand behind each one that is beyond the tank.
const COMPANIONS: [u32; 3] = [0, 2, 3];
/// And how stout a plant is. In software a card costs by its area.
const GIRTH: [f32; 3] = [0.78, 1.0, 1.0];

const KELP: Vec3 = Vec3::new(0.72, 0.44, 0.02);
const TUFTS: [Vec3; 4] = [
    Vec3::new(0.42, 0.05, 0.07),
    Vec3::new(0.3, 0.26, 0.04),
    Vec3::new(0.55, 0.2, 0.26),
    Vec3::new(0.25, 0.07, 0.06),
];
const HOLDFAST: Vec3 = Vec3::new(0.42, 0.25, 0.05);
const GRASS: Vec3 = Vec3::new(0.16, 0.3, 0.05);
const FANS: [Vec3; 2] = [Vec3::new(0.75, 0.12, 0.06), Vec3::new(0.7, 0.32, 0.1)];
const URCHIN: Vec3 = Vec3::new(0.5, 0.13, 0.7);

/// Where one thing stands. `rock_shape.glsl` and `plant_axis.glsl` say what these hold.
#[derive(Clone, Copy)]
pub(super) struct Placing {
    centre: [f32; 4],
    size: [f32; 4],
    colour: [f32; 3],
}
glium::implement_vertex!(Placing, centre, size, colour);

impl Placing {
    fn new(centre: Vec4, size: Vec4, colour: Vec3) -> Self {
        Self { centre: centre.into(), size: size.into(), colour: colour.into() }
    }

    pub fn moved(self, by: Vec3) -> Self {
        Self { centre: (Vec4::from(self.centre) + by.extend(0.0)).into(), ..self }
    }

    fn foot(&self) -> Vec3 {
        Vec3::from_slice(&self.centre)
    }
}

/// The places of one mesh, each with its bounding box.
pub(super) type Places = Vec<(Placing, Bounds)>;

/// The rocks and kelp in the foreground, or those in the distance.
#[derive(Default)]
pub(super) struct PartLayout {
    pub rocks: [Places; ROCK_SHAPES],
    /// In two variants.
    pub kelp: [Places; 2],
    /// From far to near.
    pub kelp_cards: Places,
}

/// Where each rock and plant stands.
#[derive(Default)]
pub(super) struct SceneryLayout {
    pub near: PartLayout,
    pub far: PartLayout,
    pub pebbles: Places,
    pub stones: Places,
    pub holdfasts: Places,
    pub tufts: Places,
    pub grass: Places,
    pub fans: Places,
    pub urchins: Places,
}

/// For a mesh of dressed stone that is already in place.
pub(super) fn unmoved(bundle: &Bundle) -> Places {
    vec![(Placing::new(Vec4::ZERO, Vec3::ONE.extend(0.0), Vec3::ZERO), bundle.tank.grown(1e6))]
}

fn round(centre: Vec3, radii: Vec3, stretch: f32, overgrown: f32) -> (Placing, Bounds) {
    let placing = Placing::new(centre.extend(stretch), radii.extend(overgrown), Vec3::ZERO);
    (placing, Shape::Round { centre, radii: radii * 1.2, stretch }.bounds())
}

fn growth(foot: Vec3, scale: f32, colour: Vec3, seed: u32) -> (Placing, Bounds) {
    let size = Vec4::new(0.0, (chance(seed) - 0.5) * 2.0, chance(seed + 1) * 20.0, scale);
    let colour = colour * (0.7 + 0.6 * chance(seed + 2));
    (Placing::new(foot.extend(0.0), size, colour), Bounds { min: foot, max: foot }.grown(0.45 * scale))
}

/// How far a thing stands from the room.
fn wet_m(bundle: &Bundle, foot: Vec3) -> f32 {
    -bundle.room.depth_m(foot.with_y(bundle.wall.eye.y))
}

impl SceneryLayout {
    pub fn of(bundle: &Bundle, sand: &Sand, quality: Quality, rocks: &[Rock]) -> Self {
        let mut layout = Self::default();
        for (n, obstacle) in bundle.scenery.iter().enumerate() {
            let Shape::Round { centre, radii, stretch } = obstacle.shape else { continue };
            match obstacle.material {
                Material::Kelp => {
                    layout.add_stand(bundle, sand, quality, centre, stretch + radii.y, n as u32 * 4096)
                }
                Material::Rock => layout.add_reef(sand, quality, centre, radii, n, rocks),
                Material::Stone | Material::Soft => layout.stones.push(round(centre, radii, stretch, 0.0)),
            }
        }
        let near_to_far = |a: &(Placing, Bounds), b: &(Placing, Bounds)| {
            wet_m(bundle, a.0.foot()).total_cmp(&wet_m(bundle, b.0.foot()))
        };
        for part in [&mut layout.near, &mut layout.far] {
            part.kelp_cards.sort_by(|a, b| near_to_far(b, a));
            // Solid things go the other way, so that what they hide is not shaded.
            part.rocks.iter_mut().chain(&mut part.kelp).for_each(|places| places.sort_by(near_to_far));
        }
        layout
    }

    fn add_stand(
        &mut self,
        bundle: &Bundle,
        sand: &Sand,
        quality: Quality,
        at: Vec3,
        height_m: f32,
        seed: u32,
    ) {
        let (tank, surface_m, is_far) = (bundle.tank, bundle.surface_m(), sand.beyond_m(at) > 0.0);
        // Companions stand farther out along the line from the middle of the room.
        let middle = if bundle.wraps { bundle.wall.eye.with_x(at.x) } else { bundle.wall.eye };
        let outward = (at - middle).with_y(0.0);
        for n in 0..=if is_far { COMPANIONS[quality as usize] } else { 0 } {
            let dice = |k: u32| chance(seed + n * 16 + k);
            let farther = if n == 0 { 0.0 } else { 0.05 + 0.55 * dice(0) };
            let aside_m = if n == 0 { 0.0 } else { (dice(1) - 0.5) * 0.9 * tank.max.x };
            let foot = sand.at(at + outward * farther + outward.normalize_or_zero().cross(Vec3::Y) * aside_m);
            let is_far = sand.beyond_m(foot) > 0.0;
            if n > 0 && !is_far {
                continue;
            }
            // One that reaches the surface goes on along it, as its crown.
            let crown_m = Obstacle::KELP_CROWN_RADIUS_M * (1.4 + 0.5 * dice(2));
            let length_m =
                if height_m < tank.max.y { height_m } else { (surface_m - foot.y).max(0.1) + crown_m };
            let girth =
                (length_m / KELP_LENGTH_M).powf(0.6) * (0.85 + 0.3 * dice(3)) * GIRTH[quality as usize];
            let placing = Placing::new(
                foot.extend((dice(4) - 0.5) * 0.14),
                Vec4::new(length_m, (dice(5) - 0.5) * 1.4, dice(6) * 20.0, girth),
                KELP * Vec3::new(0.8 + 0.3 * dice(7), 1.0, 1.0),
            );
            let spread =
                Vec3::new(1.0, 0.0, 1.0) * (0.6 * girth + 0.33 * length_m + 0.5 * crown_m) + 0.3 * Vec3::Y;
            let place = (placing, Bounds { min: foot - spread, max: foot + spread + Vec3::Y * length_m });
            let part = if is_far { &mut self.far } else { &mut self.near };
            part.kelp[usize::from(dice(8) < 0.5)].push(place);
            if quality == Quality::Low {
                let is_in_front = !is_far && wet_m(bundle, foot) < NEAR_CARD_DEPTH * -tank.min.z;
                if is_in_front { &mut self.near } else { &mut self.far }.kelp_cards.push(place);
            }
        }
        if quality != Quality::Low && !is_far {
            // The holdfast, on its cobble.
            self.pebbles.push(round(at, Vec3::new(0.17, 0.045, 0.14), 0.0, 1.0));
            self.holdfasts.push(growth(at, 1.0, HOLDFAST, seed));
        }
    }

    fn add_reef(&mut self, sand: &Sand, quality: Quality, at: Vec3, radii: Vec3, n: usize, rocks: &[Rock]) {
        let (area, seed, shape) = (sand.foreground, n as u32 * 4096, n % ROCK_SHAPES);
        let centre = sand.at(at);
        if sand.beyond_m(at) > radii.x.max(radii.z) {
            let outward = (at - at.clamp(area.min, area.max)).with_y(0.0).normalize_or(Vec3::NEG_Z);
            self.far.rocks[shape].push(round(centre, radii, 0.0, 1.0));
            for k in 1..=if quality == Quality::Low { 1 } else { 2 } {
                let dice = |i: u32| chance(seed + k * 8 + i);
                // They are highest toward the sides, and leave the middle of the view open.
                let aside = (at.x.abs() / area.max.x).min(1.3);
                let radii = radii * Vec3::new(1.3, 1.2 + 1.8 * aside * dice(0), 1.3);
                let foot = at
                    + outward.cross(Vec3::Y) * (dice(1) - 0.5) * 3.0 * radii.x
                    + outward * radii.z * (0.5 + dice(2));
                let sunk = sand.at(foot) - Vec3::Y * 0.1 * radii.x;
                self.far.rocks[(shape + k as usize) % ROCK_SHAPES].push(round(sunk, radii, 0.0, 1.0));
            }
            return;
        }
        self.near.rocks[shape].push(round(centre, radii, 0.0, 1.0));
        if quality == Quality::Low {
            return;
        }
        let count = (radii.x * (radii.y + radii.z) * 130.0).clamp(8.0, 120.0) as u32;
        for k in 0..count {
            let seed = seed + 32 * k;
            let dice = |i: u32| chance(seed + 8 + i);
            let (up, way) = (dice(0).powf(1.4), Vec2::from_angle(dice(1) * TAU));
            let flat = Vec3::new(way.x, 0.0, way.y);
            let foot =
                centre + rocks[shape].surface(flat * (1.0 - up * up).sqrt() + Vec3::Y * up).0 * radii * 0.98;
            let (scale, pick) = (0.55 + 0.6 * dice(2), (dice(3) * 4.0) as usize);
            match dice(4) {
                ..0.1 if up > 0.3 => self.fans.push(growth(foot, scale, FANS[pick % 2], seed)),
                ..0.2 => self.urchins.push(growth(foot, scale, URCHIN, seed)),
                ..0.5 if up < 0.2 => self.grass.push(growth(foot, scale, GRASS, seed)),
                _ => self.tufts.push(growth(foot, scale, TUFTS[pick], seed)),
            }
            // Rubble lies about its foot, too low for anything to swim into.
            let size_m = 0.012 + 0.05 * dice(5).powi(3);
            let lies = centre + flat * (radii * 0.9 + 0.4 * dice(6) * dice(6));
            self.pebbles.push(round(sand.at(lies), Vec3::new(1.0 + dice(7), 0.75, 1.0) * size_m, 0.0, 0.6));
        }
    }
}
