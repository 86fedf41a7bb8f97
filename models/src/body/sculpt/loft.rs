//! From a piece's few sections or ribs to a smooth, fine grid.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Quat, Vec2, Vec3, Vec4};

use super::{Joint, Piece};
use crate::body::{BodyPart, Eye};
use crate::{noise, ramp};

/// The usual distance between a grid's rows and between its columns, and the most that it has of each.
const SPACING: Vec2 = Vec2::new(0.0155, 0.017);
const MOST: Vec2 = Vec2::new(80.0, 32.0);
/// Rows crowd where the outline curves: a radian counts as this much of its length.
const LENGTH_PER_RADIAN: f32 = 0.035;

/// One point of a [`Surface`], with all that it takes to paint it.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub point: Vec3,
    pub normal: Vec3,
    /// From -1, on the belly, to 1, on the back. On a mass it goes evenly with the angle round it.
    pub up: f32,
    /// The distance that one unit of `up` covers here.
    pub quarter_girth: f32,
    /// From 1, where it leaves the body, to 0.
    pub joined: f32,
    /// How far outside the lips it is. It is negative inside the mouth.
    pub from_lips: f32,
}

impl Sample {
    const FAR_FROM_LIPS: f32 = 0.05;

    fn new(point: Vec3, up: f32, quarter_girth: f32) -> Self {
        Self { point, normal: Vec3::X, up, quarter_girth, joined: 0.0, from_lips: Self::FAR_FROM_LIPS }
    }

    fn lerp(&self, other: &Self, share: f32) -> Self {
        let mix = |from, to| noise::mix(from, to, share);
        Self {
            point: self.point.lerp(other.point, share),
            normal: self.normal.lerp(other.normal, share),
            up: mix(self.up, other.up),
            quarter_girth: mix(self.quarter_girth, other.quarter_girth),
            joined: mix(self.joined, other.joined),
            from_lips: mix(self.from_lips, other.from_lips),
        }
    }
}

/// A piece as rings of points: of a pair, the right one. A mass's rings go from front to back and start at the top.
/// A blade's go from root to tip and start at the leading edge.
pub(super) struct Surface<'a> {
    pub piece: &'a Piece,
    pub part: BodyPart,
    /// There is one more ring than `rows`.
    pub rows: usize,
    pub columns: usize,
    /// About how far it is along it, and round its thickest ring.
    pub size: Vec2,
    pub samples: Vec<Sample>,
}

impl<'a> Surface<'a> {
    pub fn of(piece: &'a Piece) -> Self {
        if piece.is_blade() { Self::blade(piece) } else { Self::mass(piece) }
    }

    /// The point that is these shares of the way along it and round it.
    pub fn at(&self, share: Vec2) -> Sample {
        let place = Vec2::new(share.x.clamp(0.0, 1.0), share.y.rem_euclid(1.0))
            * Vec2::new(self.rows as f32, self.columns as f32);
        let (row, column) = ((place.x as usize).min(self.rows - 1), place.y as usize);
        let on_ring = |row: usize| self.get(row, column).lerp(self.get(row, column + 1), place.y.fract());
        let sample = on_ring(row).lerp(&on_ring(row + 1), place.x - row as f32);
        Sample { normal: sample.normal.normalize_or(Vec3::X), ..sample }
    }

    fn get(&self, row: usize, column: usize) -> &Sample {
        &self.samples[row * self.columns + column % self.columns]
    }

    /// `sample` gets a share of the way along it, and an angle round it.
    fn grid(
        piece: &'a Piece,
        size: Vec2,
        [rows, columns]: [usize; 2],
        sample: impl Fn(f32, f32) -> Sample,
    ) -> Self {
        let part = match piece.moves_as {
            Some(Joint::Jaw) => BodyPart::Jaw,
            Some(Joint::Flipper) => BodyPart::Flipper,
            None => BodyPart::Trunk,
        };
        let samples = (0..(rows + 1) * columns)
            .map(|n| sample((n / columns) as f32 / rows as f32, TAU * (n % columns) as f32 / columns as f32));
        let mut surface = Self { piece, part, rows, columns, size, samples: samples.collect() };
        for n in 0..surface.samples.len() {
            let (row, column) = (n / columns, n % columns);
            let point = |row: usize, column: usize| surface.get(row.min(rows), column).point;
            let along = point(row + 1, column) - point(row.saturating_sub(1), column);
            // The ring at an end may be a single point, so the one next to it gives the way round.
            let ring = row.clamp(1, rows - 1);
            let round = point(ring, column + 1) - point(ring, column + columns - 1);
            surface.samples[n].normal = along.cross(round).normalize_or(Vec3::Y);
        }
        surface
    }

    fn mass(piece: &'a Piece) -> Self {
        let sections: Vec<Vec4> = piece.sections.iter().map(|&section| section.into()).collect();
        let (first, last) = (sections[0], sections[sections.len() - 1]);
        let shrunk = |section: Vec4, aft: f32, share: f32| {
            let (middle, half) = (section.y.midpoint(section.z), (section.y - section.z) / 2.0);
            // A lip is as thick at the corners of the mouth as above and below it.
            let width = section.w - (1.0 - share) * section.w.min(2.0 * half);
            Vec4::new(
                section.x + aft,
                middle + share * half,
                middle - share * half,
                width * (2.0 * share).min(1.0),
            )
        };
        let rounding = |section: Vec4| 0.2 * (section.y - section.z).min(section.w) + 1e-4;
        let front = if piece.hollow > 0.0 {
            let depth = piece.hollow;
            let lip = -0.3 * rounding(first);
            vec![
                shrunk(first, depth, 0.0),
                shrunk(first, 0.7 * depth, 0.45),
                shrunk(first, 0.1 * depth, 0.7),
                shrunk(first, lip, 0.8),
            ]
        } else {
            vec![shrunk(first, -rounding(first), 0.0)]
        };
        let curve = Curve::through(&[front, sections, vec![shrunk(last, rounding(last), 0.0)]].concat());
        let lips =
            (0..=256).map(|n| n as f32 / 256.0).min_by(|&a, &b| curve.at(a).x.total_cmp(&curve.at(b).x));
        let lips = lips.filter(|_| piece.hollow > 0.0);

        let quarter_girth = |section: Vec4| Vec2::new(section.y - section.z, section.w).length() * 0.55;
        let girth = 4.0 * piece.sections.iter().map(|&it| quarter_girth(it.into())).fold(1e-3, f32::max);
        let size = Vec2::new(curve.length, girth);
        Self::grid(piece, size, counts(size, curve.measure), |share, angle| {
            let (section, (sin, cos)) = (curve.at(share), angle.sin_cos());
            let half = (section.y - section.z).max(0.0) / 2.0;
            let height = piece.waist + squared_off(cos, piece.boxy) * (1.0 - piece.waist * cos.signum());
            let back = ((section.x - first.x) / (last.x - first.x)).clamp(0.0, 1.0);
            let aside =
                piece.side[0] + (piece.side[1] - piece.side[0]) * back + sin * section.w.max(0.0) / 2.0;
            let point = Vec3::new(0.5 - section.x, section.y.midpoint(section.z) + height * half, aside);
            let sample = Sample::new(point, (angle - PI).abs() / FRAC_PI_2 - 1.0, quarter_girth(section));
            let from_lips = lips.map_or(sample.from_lips, |lips| (share - lips) * curve.length + 0.004);
            Sample { from_lips: from_lips.min(sample.from_lips), ..sample }
        })
    }

    fn blade(piece: &'a Piece) -> Self {
        let mut ribs: Vec<Vec4> = piece.ribs.iter().map(|&rib| rib.into()).collect();
        let outward = |from: Vec4, to: Vec4| Vec3::new(0.0, to.y - from.y, to.z - from.z);
        let (root, tip) = (ribs[0], ribs[ribs.len() - 1]);
        let overall = outward(root, tip).normalize_or(Vec3::Y);
        let beyond = overall * (0.15 * tip.w + 1e-4);
        ribs.push(Vec4::new(tip.x + 0.7 * tip.w, tip.y + beyond.y, tip.z + beyond.z, 0.0));
        let curve = Curve::through(&ribs);

        let size = Vec2::new(0.8 * curve.length, 2.0 * ribs.iter().map(|rib| rib.w).fold(1e-3, f32::max));
        let mut surface = Self::grid(piece, size, counts(size, 0.9 * curve.measure), |share, angle| {
            let (rib, (sin, cos)) = (curve.at(share), angle.sin_cos());
            let here = outward(curve.at(share - 0.05), curve.at(share + 0.05)).normalize_or(overall);
            let face = Vec3::X.cross(here + 0.3 * overall).normalize_or(Vec3::Z);
            let (breadth, swell) = (rib.w.max(0.0), squared_off(sin, piece.boxy) * (0.45 + 0.25 * cos));
            let middle = Vec3::new(0.5 - rib.x - breadth * (0.5 - 0.5 * cos), rib.y, rib.z);
            Sample::new(middle + face * swell * piece.thickness * breadth, 1.0, breadth)
        });
        if piece.is_paired() {
            surface.samples.iter_mut().for_each(|it| it.up = 1.8 * ramp(-0.35, 0.15, it.normal.y) - 0.9);
        }
        surface
    }
}

/// A ball, sunk into the outermost mass where the eye is, with its first ring at the pupil. `None` if no mass is there.
pub(super) fn eyeball<'a>(eye: &Eye, surfaces: &[Surface], piece: &'a Piece) -> Option<Surface<'a>> {
    /// How far its centre is under the skin, in its own radii.
    const SUNK: f32 = 0.55;
    let (target, radius) = (Vec2::new(0.5 - eye.at[0], eye.at[1]), eye.ball_radius());
    let on_surface = |surface: &Surface| {
        let miss = |share: Vec2| surface.at(share).point.truncate().distance(target);
        let lattice = || (0..33 * 33).map(|n| Vec2::new((n / 33) as f32, (n % 33) as f32) / 32.0 - 0.5);
        let outside = |share: &Vec2| (0.0..=0.5).contains(&share.y) && surface.at(*share).from_lips > 0.0;
        // The right half is searched, and then more finely round the best place so far.
        let share = [1.0, 0.15, 0.02].into_iter().try_fold(Vec2::new(0.5, 0.25), |best, reach| {
            lattice()
                .map(|step| best + step * reach)
                .filter(outside)
                .min_by(|&a, &b| miss(a).total_cmp(&miss(b)))
        })?;
        (miss(share) < radius).then(|| surface.at(share))
    };
    let masses =
        surfaces.iter().filter(|surface| !surface.piece.is_blade() && surface.part == BodyPart::Trunk);
    let skin = masses.filter_map(on_surface).max_by(|a, b| a.point.z.total_cmp(&b.point.z))?;
    let (centre, turn) =
        (skin.point - skin.normal * SUNK * radius, Quat::from_rotation_arc(Vec3::X, skin.normal));
    let mut ball = Surface::grid(piece, Vec2::splat(0.07), [8, 12], |share, angle| {
        let ((across, out), (sin, cos)) = ((share * FRAC_PI_2).sin_cos(), angle.sin_cos());
        Sample::new(centre + turn * Vec3::new(out, across * cos, across * sin) * radius, 0.0, radius)
    });
    ball.part = BodyPart::Eye;
    ball.samples.iter_mut().for_each(|sample| sample.normal = (sample.point - centre) / radius);
    Some(ball)
}

/// A sine or cosine, made fuller or sharper.
fn squared_off(value: f32, boxy: f32) -> f32 {
    value.abs().powf(1.0 - boxy * if boxy > 0.0 { 0.5 } else { 1.0 }).copysign(value)
}

/// Rows and columns, in multiples of four so that each level of detail can take every other one.
fn counts(size: Vec2, measure: f32) -> [usize; 2] {
    let fours = (size.with_x(measure) / SPACING).min(MOST) / 4.0;
    [(fours.x.ceil() as usize).max(2) * 4, (fours.y.ceil() as usize).max(2) * 4]
}

/// A smooth curve through unevenly spaced points, as many short pieces.
struct Curve {
    /// Each point, and how much of the `measure` comes before it.
    points: Vec<(Vec4, f32)>,
    length: f32,
    /// Its length, and more for each bend.
    measure: f32,
}

impl Curve {
    fn through(knots: &[Vec4]) -> Self {
        const STEPS: usize = 12;
        // A height and a width each move two edges by half as much.
        let distance = |a: Vec4, b: Vec4| ((b - a) * Vec4::new(1.0, 0.6, 0.6, 0.5)).length().max(1e-6);
        let spans: Vec<f32> = knots.windows(2).map(|pair| distance(pair[0], pair[1])).collect();
        let chord = |i: usize| (knots[i + 1] - knots[i]) / spans[i];
        // At each knot, the slope of the parabola through it and its neighbours, made less steep where it
        // would overshoot.
        let slope = |i: usize| {
            let (before, after) = (i.saturating_sub(1), i.min(spans.len() - 1));
            let steepest = 2.5 * chord(before).abs().min(chord(after).abs());
            let slope = chord(before).lerp(chord(after), spans[before] / (spans[before] + spans[after]));
            slope.max(-steepest).min(steepest)
        };
        let mut curve = Self { points: vec![(knots[0], 0.0)], length: 0.0, measure: 0.0 };
        let mut heading = chord(0).normalize_or_zero();
        for (i, step) in (0..spans.len()).flat_map(|i| (1..=STEPS).map(move |step| (i, step))) {
            let (t, previous) = (step as f32 / STEPS as f32, curve.points[curve.points.len() - 1].0);
            let bulge = (slope(i) - chord(i)) * (1.0 - t) - (slope(i + 1) - chord(i)) * t;
            let point = knots[i].lerp(knots[i + 1], t) + bulge * spans[i] * t * (1.0 - t);
            let turned = std::mem::replace(&mut heading, (point - previous).normalize_or_zero());
            curve.length += distance(previous, point);
            curve.measure += distance(previous, point) + LENGTH_PER_RADIAN * turned.distance(heading);
            curve.points.push((point, curve.measure));
        }
        curve
    }

    /// The point at a share of its `measure`.
    fn at(&self, share: f32) -> Vec4 {
        let wanted = share.clamp(0.0, 1.0) * self.measure;
        let after =
            self.points.partition_point(|(_, before)| *before < wanted).clamp(1, self.points.len() - 1);
        let [(from, start), (to, end)] = [self.points[after - 1], self.points[after]];
        from.lerp(to, (wanted - start) / (end - start).max(1e-9))
    }
}
