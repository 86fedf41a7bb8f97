//! The lines that a mesh does not have: the eye, mouth, gills, scales and the rays of fins.

use glam::Vec2;
use models::Body;
use models::body::{BodyPart, Build, Eye};
use paper::Grid;

use super::projection::{PIXELS_PER_MM, Projection};
use super::{FINE_LINE, INNER_LINE, View};
use crate::artwork::{Artwork, Line, arc, circle, curve};
use crate::trace::{clipped, contours, simplified, smoothed};

/// An eye is drawn larger than life, and at least this large, in millimetres.
const LEAST_EYE_RADIUS: f32 = 3.4;
const SCALE_RADIUS: f32 = 5.0;
const RAY_SPACING: f32 = 6.5;

/// A body on its sheet, with how far each pixel is inside its outline.
struct Canvas<'a> {
    body: &'a Body,
    projection: &'a Projection,
    depths: &'a Grid<f32>,
}

pub fn draw(artwork: &mut Artwork, body: &Body, projection: &Projection, depths: &Grid<f32>) {
    if projection.view == View::Above {
        return;
    }
    let canvas = Canvas { body, projection, depths };
    artwork.stroke(FINE_LINE, canvas.rays_of_flat_fins().into_iter().chain(canvas.rays_of_paired_fins()));
    let Some(eye) = body.eye else { return };
    artwork.stroke(INNER_LINE, canvas.mouth_and_gills(&eye));
    if body.scales() > 0.0 {
        artwork.stroke(FINE_LINE, canvas.scales(&eye));
    }
    let radius = (1.25 * eye.radius * canvas.length()).max(LEAST_EYE_RADIUS);
    draw_eye(artwork, projection.place(eye.at[0], eye.at[1]), radius);
}

fn draw_eye(artwork: &mut Artwork, middle: Vec2, radius: f32) {
    let pupil = middle - Vec2::X * 0.12 * radius;
    artwork.outline(INNER_LINE, circle(middle, radius));
    artwork.fill([circle(pupil, 0.58 * radius)]);
    artwork.erase([circle(pupil - 0.2 * radius, 0.19 * radius)]);
}

impl Canvas<'_> {
    /// The body's length on the sheet.
    fn length(&self) -> f32 {
        self.projection.nose.distance(self.projection.tail)
    }

    /// Whether everything within `clearance` of a point is on this part.
    fn is_on(&self, part: BodyPart, point: Vec2, clearance: f32) -> bool {
        [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].into_iter().all(|way| {
            self.projection.surface_at(point + way * clearance).is_some_and(|surface| surface.is(part))
        }) && self.depths.nearest(point * PIXELS_PER_MM) > clearance + 0.8
    }

    /// The place on the trunk that is `along` from the nose, and `up` from its belly, -1, to its back, 1.
    fn on_trunk(&self, along: f32, up: f32) -> Vec2 {
        let mut across = (-400..=400).map(|step| self.projection.place(along, step as f32 / 500.0));
        // The trunk is the mesh's first piece.
        let is_trunk = |at: &Vec2| self.projection.surface_at(*at).is_some_and(|surface| surface.piece == 0);
        let belly = across.find(is_trunk).unwrap_or(self.projection.place(along, 0.0));
        belly.lerp(across.rfind(is_trunk).unwrap_or(belly), 0.5 + up / 2.0)
    }

    fn mouth_and_gills(&self, eye: &Eye) -> Vec<Line> {
        let through = |points: [(f32, f32); 3]| curve(points.map(|(along, up)| self.on_trunk(along, up)));
        let eye = eye.at[0];
        let lines = match self.body.build {
            Build::Bony => vec![
                through([(0.004, -0.1), (0.4 * eye, -0.75), (0.72 * eye, -0.36)]),
                through([(eye + 0.06, 0.66), (eye + 0.135, 0.0), (eye + 0.05, -0.76)]),
            ],
            Build::Shark => {
                let slit = |n: u8| {
                    let along = eye + 0.095 + 0.017 * f32::from(n);
                    through([(along, 0.35), (along + 0.012, 0.05), (along + 0.002, -0.25)])
                };
                let mouth = through([(0.6 * eye, -0.8), (1.3 * eye, -0.7), (1.9 * eye, -0.3)]);
                (0..4).map(slit).chain([mouth]).collect()
            }
        };
        lines.iter().flat_map(|line| clipped(line, 2.0, |at| self.is_on(BodyPart::Trunk, at, 0.0))).collect()
    }

    /// A few groups of three, which suggest scales and leave the flank free for the child's own pattern.
    fn scales(&self, eye: &Eye) -> Vec<Line> {
        let (from, to) = (eye.at[0] + 0.2, self.body.profile.trunk - 0.08);
        let scale = |middle: Vec2| arc(middle, Vec2::new(0.8, 0.85) * SCALE_RADIUS, -0.2..0.2);
        let group = |(share, up): (f32, f32)| {
            let middle = self.on_trunk(from + share * (to - from), up);
            [Vec2::new(0.0, -0.85), Vec2::new(0.0, 0.85), Vec2::new(1.0, 0.0)]
                .map(|offset| scale(middle + (offset - Vec2::X) * SCALE_RADIUS))
        };
        let fits = |group: &[Line; 3]| group.iter().flatten().all(|&at| self.is_on(BodyPart::Trunk, at, 1.5));
        [(0.12, 0.38), (0.48, -0.36), (0.78, 0.22)].map(group).into_iter().filter(fits).flatten().collect()
    }

    fn rays_of_flat_fins(&self) -> Vec<Line> {
        let (fins, trunk) = (&self.body.fins, self.body.profile.trunk);
        let shares = |span: f32| {
            let count = (span * self.length() / RAY_SPACING).round().max(2.0);
            (1..count as usize).map(move |n| n as f32 / count)
        };
        let way = |along: f32, up: f32| self.projection.place(along, up) - self.projection.nose;
        let mut rays = Vec::new();
        for (fin, side) in [(fins.dorsal, 1.0), (fins.adipose, 1.0), (fins.anal, -1.0)] {
            let Some(fin) = fin else { continue };
            rays.extend(shares(fin.base).map(|share| {
                let lean = (fin.sweep * (1.0 - 0.6 * share)).min(fin.reach) + 0.4 * share * fin.reach;
                (self.on_trunk(fin.at + share * fin.base, side), way(lean, side * fin.reach))
            }));
        }
        if let Some(tail) = fins.caudal {
            let (root, span) = (self.on_trunk(trunk - 0.01, 0.0), tail.upper + tail.lower);
            let hub = root - way(0.3 * (1.0 - trunk), 0.0);
            rays.extend(shares(span).map(|share| (hub, way(1.3 * (1.0 - trunk), tail.upper - share * span))));
        }
        let on_fin = |(root, way): (Vec2, Vec2)| {
            let ray: Line = (0..200).map(|step| root + way * step as f32 / 120.0).collect();
            let first = clipped(&ray, 3.0, |at| self.is_on(BodyPart::Sheet, at, 2.0)).into_iter().next()?;
            Some(vec![first[0], first[first.len() - 1]])
        };
        rays.into_iter().filter_map(on_fin).collect()
    }

    fn rays_of_paired_fins(&self) -> Vec<Line> {
        let across = self.projection.surfaces.map(|surface| {
            let on_fin = surface.filter(|surface| surface.is(BodyPart::PairedFin));
            on_fin.map_or(0.0, |surface| surface.place.y)
        });
        let lines = [0.33, 0.66].into_iter().flat_map(|level| contours(&across, level));
        let rays = lines.flat_map(|line| {
            let line: Line = smoothed(line, 4).iter().map(|&at| at / PIXELS_PER_MM).collect();
            clipped(&line, 4.0, |at| self.is_on(BodyPart::PairedFin, at, 1.6))
        });
        rays.map(|ray| simplified(&ray, 0.1)).collect()
    }
}
