//! Finds exactly where a sheet lies in a photograph, by matching what is printed on it.
//!
//! The markers give a first guess. The border's corners and the tick boxes then make up for a covered marker, and
//! show how a crumpled sheet is bent.

use glam::Vec2;
use paper::{Grid, lightness, middle, percentile};

use super::Refusal;
use super::identify::{Sighting, corner_matches};
use super::photo::Photo;
use crate::artwork::Artwork;
use crate::homography::{Homography, Match};
use crate::layout::{
    BORDER_REACH, BOXES, CORNERS, FRAME, MARKER_SIDE, MARKERS, MIDDLE, draw_border_and_boxes,
};
use crate::marker::draw_markers;

/// These are in millimetres.
const SEARCH_REACH: usize = 8;
const MAX_BEND: f32 = 4.0;
const MESH_SPACING: f32 = 6.0;
/// A sheet is blurred if it takes more than this to go from black to white.
const MAX_EDGE_WIDTH: f32 = 2.6;
const LEAST_CORRELATION: f32 = 0.62;

/// A square of the print, with one cell to a millimetre. Its mean is 0 and its length is 1.
pub struct Landmark {
    middle: Vec2,
    pattern: Grid<f32>,
}

/// The landmarks of a species' sheet.
pub fn landmarks(species: &str) -> Vec<Landmark> {
    let mut print = Artwork::default();
    draw_markers(&mut print, species);
    draw_border_and_boxes(&mut print);
    let border_corners = CORNERS.map(|corner| MIDDLE + corner * (BORDER_REACH - 7.0));
    let squares = [(MARKERS, 28), (border_corners, 20), (BOXES, 16)];
    let landmark = |middle: Vec2, side: usize| {
        let drawn =
            print.draw(middle - side as f32 / 2.0, [4 * side; 2], 4.0).map(f32::from).blurred(1).coarser(4);
        let mean = drawn.cells.iter().sum::<f32>() / drawn.cells.len() as f32;
        let length = drawn.cells.iter().map(|level| (level - mean).powi(2)).sum::<f32>().sqrt();
        Landmark { middle, pattern: drawn.map(|level| (level - mean) / length) }
    };
    squares.into_iter().flat_map(|(middles, side)| middles.map(|middle| landmark(middle, side))).collect()
}

impl Landmark {
    /// Where it is, if it can be seen near where `to_photo` puts it.
    fn find(&self, photo: &Photo, to_photo: &Homography) -> Option<Match> {
        let (side, size) = (self.pattern.width, photo.at_least(1.5 / to_photo.scale_at(self.middle)));
        let corner = self.middle - (side / 2 + SEARCH_REACH) as f32;
        let seen = Grid::from_fn([2 * (side + 2 * SEARCH_REACH); 2], |x, y| {
            size.colour(to_photo.apply(corner + middle(x, y) / 2.0)).max_element() - 0.5
        });
        let seen = seen.coarser(2);
        let correlations = Grid::from_fn([2 * SEARCH_REACH + 1; 2], |left, top| {
            let (mut product, mut sum, mut squares) = (0.0, 0.0, 0.0);
            for (y, row) in self.pattern.cells.chunks(side).enumerate() {
                for (expected, level) in row.iter().zip(&seen.cells[(top + y) * seen.width + left..]) {
                    (product, sum, squares) =
                        (product + expected * level, sum + level, squares + level * level);
                }
            }
            product / f32::max(squares - sum * sum / (side * side) as f32, 0.01).sqrt()
        });
        let (at, best) = correlations.points().max_by(|a, b| a.1.total_cmp(&b.1))?;
        let offset = at - 0.5 - SEARCH_REACH as f32;
        // The top of a parabola through the best cell and its neighbours.
        let within_cell = Vec2::AXES.map(|step| {
            let [before, after] = [at - step, at + step].map(|at| correlations.nearest(at));
            0.5 * (after - before) / (2.0 * best - before - after).max(1e-6)
        });
        let in_photo = to_photo.apply(self.middle + offset + Vec2::from(within_cell));
        let is_found = best > LEAST_CORRELATION && offset.abs().max_element() < SEARCH_REACH as f32;
        is_found.then_some(Match { on_sheet: self.middle, in_photo, weight: 1.0 })
    }
}

fn is_marker(found: &Match) -> bool {
    MARKERS.contains(&found.on_sheet)
}

/// Where each point of a sheet is in a photograph.
pub struct Placement {
    /// Places in the photograph, [`MESH_SPACING`] apart on the sheet, from one such step outside the frame.
    mesh: Grid<Vec2>,
    pub pixels_per_mm: f32,
}

impl Placement {
    pub fn find(photo: &Photo, sightings: &[Sighting], landmarks: &[Landmark]) -> Result<Self, Refusal> {
        let mut to_photo = Homography::fit(&corner_matches(sightings, 1.0)).ok_or(Refusal::NoSheet)?;
        let (corners, mut found) = (corner_matches(sightings, 0.05), Vec::new());
        // Each round's guess reaches further from the markers that were read.
        for _ in sightings.len()..5 {
            found = landmarks.iter().filter_map(|landmark| landmark.find(photo, &to_photo)).collect();
            to_photo = fit_without_strays(&corners, &mut found).ok_or(Refusal::NoSheet)?;
        }
        let markers: Vec<Vec2> = found.iter().filter(|one| is_marker(one)).map(|one| one.on_sheet).collect();
        if sightings.len().max(markers.len()) < 3 && found.len() < 8 {
            return Err(Refusal::NoSheet);
        }

        let to_sheet = to_photo.inverse();
        let mesh = Grid::from_fn((FRAME / MESH_SPACING + 3.0).as_usizevec2().into(), |x, y| {
            let point = (middle(x, y) - 1.5) * MESH_SPACING;
            // Each landmark bends the sheet near it, and far from all of them it is flat.
            let (mut bend, mut weights) = (Vec2::ZERO, 70.0_f32.powi(-4));
            for one in &found {
                let weight = (one.on_sheet.distance_squared(point) + 150.0).powi(-2);
                bend += (to_sheet.apply(one.in_photo) - one.on_sheet) * weight;
                weights += weight;
            }
            to_photo.apply(point + bend / weights)
        });
        let placement = Self { mesh, pixels_per_mm: to_photo.scale_at(MIDDLE) };
        let is_blurred = markers.is_empty() || placement.edge_width(photo, &markers) > MAX_EDGE_WIDTH;
        if is_blurred { Err(Refusal::Blurred) } else { Ok(placement) }
    }

    #[inline]
    pub fn in_photo(&self, point: Vec2) -> Vec2 {
        self.mesh.sample(point * (1.0 / MESH_SPACING) + 1.5)
    }

    /// How far it is from black to white at these markers' edges, in the direction in which that is furthest.
    fn edge_width(&self, photo: &Photo, markers: &[Vec2]) -> f32 {
        const STEP: f32 = 0.25;
        let size = photo.at_least(3.0 / self.pixels_per_mm);
        let width = |marker: Vec2, out: Vec2| {
            let level = |step: i8| {
                let place = |along: i8| {
                    marker
                        + out * (MARKER_SIDE / 2.0 + STEP * f32::from(step))
                        + out.perp() * f32::from(along)
                };
                (-5..=5).map(|along| lightness(size.colour(self.in_photo(place(along))))).sum::<f32>()
            };
            let levels: Vec<f32> = (-10..=12).map(level).collect();
            let steepest =
                levels.windows(3).map(|three| (three[2] - three[0]) / (2.0 * STEP)).fold(1e-6, f32::max);
            let [black, white] = [0.0, 1.0].map(|share| percentile(levels.iter().copied(), share));
            (white - black) / steepest
        };
        let usual_width = |axis: Vec2| {
            percentile(markers.iter().flat_map(|&marker| [width(marker, axis), width(marker, -axis)]), 0.5)
        };
        usual_width(Vec2::X).max(usual_width(Vec2::Y))
    }
}

/// Leaves out, one by one, the landmarks that must be something else, such as a stroke of crayon.
fn fit_without_strays(corners: &[Match], found: &mut Vec<Match>) -> Option<Homography> {
    loop {
        let to_photo = Homography::fit(&[corners, found].concat())?;
        let to_sheet = to_photo.inverse();
        let misses = found.iter().map(|one| to_sheet.apply(one.in_photo).distance(one.on_sheet));
        match misses.enumerate().filter(|&(n, _)| !is_marker(&found[n])).max_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((worst, miss)) if miss > MAX_BEND => found.remove(worst),
            _ => return Some(to_photo),
        };
    }
}
