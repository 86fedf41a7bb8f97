//! The lines that a mesh does not have: the eye, mouth, gills, scales and the rays of fins.

use glam::Vec2;
use models::Body;
use models::body::{BodyPart, Brushwork, Build, Eye, Motion, Viewpoint};
use paper::Grid;

use super::projection::{PIXELS_PER_MM, Projection};
use super::{FINE_LINE, INNER_LINE, View};
use crate::artwork::{Artwork, Line, arc, circle, curve};
use crate::trace::{clipped, contours, rounded, simplified, smoothed};

/// An eye is drawn larger than life, within these limits. All are in millimetres.
const LEAST_EYE_RADIUS: f32 = 3.4;
const LARGEST_EYE_RADIUS: f32 = 9.0;
const SCALE_RADIUS: f32 = 5.0;
const RAY_SPACING: f32 = 6.5;

/// A body on its sheet, with how far each pixel is inside its outline.
struct Canvas<'a> {
    body: &'a Body,
    projection: &'a Projection,
    depths: &'a Grid<f32>,
}

pub fn draw(artwork: &mut Artwork, body: &Body, projection: &Projection, depths: &Grid<f32>) {
    let canvas = Canvas { body, projection, depths };
    if let Some(sculpt) = body.sculpted() {
        artwork.stroke(INNER_LINE, canvas.painted_lines());
        let has_no_lips = !sculpt.has_jaw() && projection.view == View::Side;
        artwork.stroke(INNER_LINE, body.eye.filter(|_| has_no_lips).map(|eye| canvas.smile(&eye)));
    } else if projection.view == View::Side {
        artwork.stroke(FINE_LINE, canvas.rays_of_flat_fins().into_iter().chain(canvas.rays_of_paired_fins()));
        artwork.stroke(INNER_LINE, (body.motion == Motion::Pulse).then(|| canvas.rim()));
        if let Some(eye) = &body.eye {
            artwork.stroke(INNER_LINE, canvas.mouth_and_gills(eye));
            artwork.stroke(FINE_LINE, canvas.scales(eye).into_iter().filter(|_| body.scales() > 0.0));
        }
    }
    for (middle, radius) in
        canvas.eyes().into_iter().filter(|eye| depths.nearest(eye.0 * PIXELS_PER_MM) > 0.0)
    {
        draw_eye(artwork, middle, radius.clamp(LEAST_EYE_RADIUS, LARGEST_EYE_RADIUS));
    }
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

    /// Each eye's middle and radius.
    fn eyes(&self) -> Vec<(Vec2, f32)> {
        let Self { body, projection, .. } = self;
        let eye = body.eye.map(|eye| (eye.at, 1.25 * eye.radius * self.length()));
        match (eye, projection.view) {
            (Some(([along, up], radius)), View::Side) => vec![(projection.place(along, up), radius)],
            (Some(([along, _], radius)), View::Above) => {
                [-0.6, 0.6].map(|side| (self.on_trunk(along, side), radius)).into()
            }
            (None, View::Side) => Vec::new(),
            // A limb that swells at its tip is an eye on a stalk.
            (None, View::Above) => {
                (body.limbs.iter().filter(|limb| limb.count == 2 && limb.radius[2] > limb.radius[0]))
                    .flat_map(|limb| {
                        let ([along, _, side], radius) =
                            (limb.points[2], 2.2 * limb.radius[2] * self.length());
                        [side, -side].map(|side| (projection.place(along, side), radius))
                    })
                    .collect()
            }
        }
    }

    /// The fine, strong lines that are painted on the side that shows, such as gill slits.
    fn painted_lines(&self) -> Vec<Line> {
        let shown = if self.projection.view == View::Side { Viewpoint::Side } else { Viewpoint::Above };
        let is_line = |work: &&Brushwork| {
            work.from == shown && work.opacity > 0.65 && work.width.is_some_and(|width| width < 0.0055)
        };
        let mut lines = Vec::new();
        for work in self.body.skin.brushwork.iter().filter(is_line) {
            let (count, along, across) = work.repeat.unwrap_or((1, 0.0, 0.0));
            let sides = if shown == Viewpoint::Side { &[1.0][..] } else { &[1.0, -1.0] };
            for (copy, side) in
                (0..count).flat_map(|copy| sides.iter().map(move |side| (f32::from(copy), side)))
            {
                let place =
                    |&[x, y]: &[f32; 2]| self.projection.place(x + copy * along, side * (y + copy * across));
                let line = rounded(work.points.iter().map(place).collect());
                lines.extend(clipped(&line, 2.0, |at| self.depths.nearest(at * PIXELS_PER_MM) > 1.0));
            }
        }
        lines
    }

    fn smile(&self, eye: &Eye) -> Line {
        let points = [(0.004, -0.1), (0.4 * eye.at[0], -0.75), (0.72 * eye.at[0], -0.36)];
        curve(points.map(|(along, up)| self.on_trunk(along, up)))
    }

    fn mouth_and_gills(&self, eye: &Eye) -> Vec<Line> {
        let through = |points: [(f32, f32); 3]| curve(points.map(|(along, up)| self.on_trunk(along, up)));
        let (smile, eye) = (self.smile(eye), eye.at[0]);
        let lines = match self.body.build {
            Build::Bony => {
                vec![smile, through([(eye + 0.06, 0.66), (eye + 0.135, 0.0), (eye + 0.05, -0.76)])]
            }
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
        let mut rays = Vec::new();
        for [low, high, hub] in self.body.flat_fins() {
            let outward = low.midpoint(high) - hub;
            let turn = RAY_SPACING / (outward.length() + 0.15 * (high - low).length()) / self.length();
            for way in (-20..=20)
                .map(|n| Vec2::from_angle(turn * n as f32).rotate(outward))
                .filter(|way| way.dot(outward) > 0.0)
            {
                let ray: Line = (0..400)
                    .map(|step| hub + way * step as f32 / 100.0)
                    .filter(|&at| at == at.max(low).min(high))
                    .map(|at| self.projection.place(at.x, at.y))
                    .take_while(|&at| self.projection.surface_at(at).is_some())
                    .collect();
                let on_fin = clipped(&ray, 3.0, |at| self.is_on(BodyPart::Sheet, at, 1.7));
                rays.extend(on_fin.first().map(|stretch| vec![stretch[0], stretch[stretch.len() - 1]]));
            }
        }
        rays
    }

    /// Scallops along a bell's rim.
    fn rim(&self) -> Line {
        const SCALLOPS: u8 = 7;
        let along = 0.8 * self.body.profile.trunk;
        let point = |n: f32| self.on_trunk(along, 2.0 * n / f32::from(SCALLOPS) - 1.0);
        let dip = 0.09 * (self.projection.tail - self.projection.nose);
        (0..SCALLOPS)
            .map(f32::from)
            .flat_map(|n| curve([point(n), point(n + 0.5) + dip, point(n + 1.0)]))
            .collect()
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
