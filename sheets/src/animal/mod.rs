//! The animal on a sheet: line art that is made from its body's mesh.

mod features;
mod pose;
mod projection;

use std::collections::BTreeMap;

use glam::Vec2;
use models::body::{Assets, BodyPart, Motion};
use models::{Body, Species};
use paper::{Grid, Mask, middle};
use projection::{PIXELS_PER_MM, Projection, Surface};
use serde::{Deserialize, Serialize};

use crate::artwork::{Artwork, Line, circle};
use crate::layout::over_frame;
use crate::trace::{clipped, contours, simplified, smoothed};

/// The widths of lines, in millimetres.
const OUTLINE: f32 = 1.5;
const INNER_LINE: f32 = 0.8;
const FINE_LINE: f32 = 0.45;
/// A piece of the mesh that shows less than this many square millimetres gets no line of its own.
const LEAST_PIECE_AREA: f32 = 6.0;
/// Only this many pieces, the largest, get one.
const MAX_PIECES: usize = 60;

/// The side from which an animal is printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum View {
    /// With its nose to the left, its back is at the top.
    Side,
    /// With its nose to the left, its right side is at the top.
    Above,
}

/// Whether a species is an animal to colour, as opposed to a prop such as a shell or a flake of food.
pub fn has_sheet(species: &Species) -> bool {
    let body = &species.body;
    body.motion != Motion::Rigid || body.eye.is_some() || body.picture.is_some() || body.mesh.is_some()
}

/// An animal as it is printed.
pub struct Animal {
    pub view: View,
    pub nose: Vec2,
    pub tail: Vec2,
    /// What its outline encloses, as a grid from [`over_frame`].
    pub shape: Mask,
    pub artwork: Artwork,
}

impl Animal {
    pub fn of(body: &Body, assets: &Assets) -> Self {
        let projection = Projection::of(body, assets);
        // The line lies just outside the body, so that the thinnest limb has room for colour.
        let seen = projection.surfaces.map(|surface| surface.is_some());
        let shape = seen.grown(1.5 * PIXELS_PER_MM).without_holes().shrunk(0.7 * PIXELS_PER_MM);
        let depths = shape.inverted().distances().map(|pixels| pixels / PIXELS_PER_MM);

        let mut artwork = Artwork::default();
        if body.picture.is_none() {
            artwork.stroke(INNER_LINE, lines_between_pieces(body, &projection, &depths));
        }
        if body.picture.is_none() && body.mesh.is_none() {
            features::draw(&mut artwork, body, &projection, &depths);
        }
        artwork.stroke(OUTLINE, edges(&shape, Vec2::ZERO).iter().map(|line| simplified(line, 0.02)));
        let Projection { view, nose, tail, .. } = projection;
        Self { view, nose, tail, shape: over_frame(|at| shape.nearest(at * PIXELS_PER_MM)), artwork }
    }
}

/// Smooth lines round a shape whose upper left corner is at `corner` in the projection's pixels.
fn edges(shape: &Mask, corner: Vec2) -> Vec<Line> {
    let on_sheet = |line: Line| smoothed(line, 50).iter().map(|&at| (corner + at) / PIXELS_PER_MM).collect();
    contours(&shape.map(f32::from).blurred(1), 0.5).into_iter().map(on_sheet).collect()
}

/// The lines where a fin or a limb meets the trunk or passes in front of something. `depths` says how far each
/// pixel is inside the outline.
fn lines_between_pieces(body: &Body, projection: &Projection, depths: &Grid<f32>) -> Vec<Line> {
    let mut pieces: BTreeMap<u32, (f32, [Vec2; 2])> = BTreeMap::new();
    for (at, surface) in projection.surfaces.points().filter_map(|(at, surface)| Some((at, surface?))) {
        let (area, [low, high]) = pieces.entry(surface.piece).or_insert((0.0, [at; 2]));
        (*area, *low, *high) = (*area + PIXELS_PER_MM.powi(-2), low.min(at), high.max(at));
    }
    let mut pieces: Vec<_> = pieces.into_iter().filter(|(_, (area, _))| *area > LEAST_PIECE_AREA).collect();
    pieces.sort_by(|a, b| b.1.0.total_cmp(&a.1.0));
    pieces.truncate(MAX_PIECES);

    let lips_end = projection.place(body.mouth.hinge.map_or(0.0, |[along, _]| 0.9 * along), 0.0).x;
    let mut lines = Vec::new();
    for (rank, &(piece, (_, [low, high]))) in pieces.iter().enumerate() {
        let corner = low - 3.5;
        let shape = Grid::from_fn((high - corner + 4.0).as_usizevec2().into(), |x, y| {
            projection.surfaces.nearest(corner + middle(x, y)).is_some_and(|surface| surface.piece == piece)
        });
        // Each line is drawn once, by the larger of the two pieces.
        let meets_smaller_piece = |point: Vec2| {
            let around = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|way| point + 0.7 * way);
            let mut others = around.into_iter().filter_map(|at| projection.surface_at(at));
            // A jaw has a line only at its lips, and an eye is drawn larger than it is.
            let is_unlined =
                |other: Surface| other.is(BodyPart::Eye) || (other.is(BodyPart::Jaw) && point.x > lips_end);
            depths.nearest(point * PIXELS_PER_MM) > 0.7
                && !others.clone().any(is_unlined)
                && others.any(|other| pieces[rank + 1..].iter().any(|&(smaller, _)| smaller == other.piece))
        };
        for line in edges(&shape, corner).iter().flat_map(|line| clipped(line, 3.0, meets_smaller_piece)) {
            lines.push(simplified(&joined_to_outline(line, depths), 0.02));
        }
    }
    lines
}

/// Carries on any end of a line that stops just short of the outline.
fn joined_to_outline(mut line: Line, depths: &Grid<f32>) -> Line {
    for _ in 0..2 {
        let end = line[line.len() - 1];
        let around = circle(end, 1.7).into_iter().filter(|&at| depths.nearest(at * PIXELS_PER_MM) < 0.4);
        let ahead = end + 1.7 * (end - line[line.len().saturating_sub(6)]).normalize_or_zero();
        line.extend(
            around.min_by_key(|at| at.distance(ahead).to_bits()).filter(|at| at.distance(ahead) < 2.0),
        );
        line.reverse();
    }
    line
}
