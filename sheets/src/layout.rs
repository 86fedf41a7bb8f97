//! Where things are on a sheet, in millimetres from the upper left corner of its frame.
//!
//! Sheets that are already printed depend on the markers, the border and the boxes staying where they are.

use glam::Vec2;
use paper::{Grid, middle};

use crate::artwork::{Artwork, arc, rounded_box};

/// Everything that is printed lies in this frame, which is centred on the paper and fits both A4 and Letter.
pub const FRAME: Vec2 = Vec2::new(264.0, 192.0);
pub const MIDDLE: Vec2 = Vec2::new(132.0, 96.0);

pub const MARKER_SIDE: f32 = 24.0;
/// The markers' middles, clockwise from the upper left.
pub const MARKERS: [Vec2; 4] =
    [Vec2::new(12.0, 12.0), Vec2::new(252.0, 12.0), Vec2::new(252.0, 180.0), Vec2::new(12.0, 180.0)];
/// From the middle of a square of side 2 to its corners, in the same order.
pub const CORNERS: [Vec2; 4] = [Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::ONE, Vec2::new(-1.0, 1.0)];

/// From the middle to a corner of the border, were it not rounded.
pub const BORDER_REACH: Vec2 = Vec2::new(130.0, 67.0);
const BORDER_RADIUS: f32 = 7.0;
/// The border is solid for this far from each corner, and dashed in between.
const SOLID_BORDER: f32 = 15.0;
/// The cut stops this far inside the border.
pub const CUT_INSET: f32 = 2.0;
/// The animal is fitted into this, which leaves room for added fins.
pub const ANIMAL_ROOM: Vec2 = Vec2::new(222.0, 116.0);

pub const BOX_SIDE: f32 = 12.0;
/// The tick boxes' middles.
pub const BOXES: [Vec2; 4] =
    [Vec2::new(66.0, 176.5), Vec2::new(111.0, 176.5), Vec2::new(172.0, 176.5), Vec2::new(217.0, 176.5)];

/// A photograph is examined at this many cells to a millimetre.
pub const CELLS_PER_MM: f32 = 2.0;

/// A grid over the frame, with [`CELLS_PER_MM`], whose cells are worked out from their places in millimetres.
pub fn over_frame<T: Copy>(cell: impl Fn(Vec2) -> T) -> Grid<T> {
    Grid::from_fn((FRAME * CELLS_PER_MM).as_usizevec2().into(), |x, y| cell(middle(x, y) / CELLS_PER_MM))
}

/// How far a point is outside the border; negative inside.
pub fn beyond_border(point: Vec2) -> f32 {
    let offset = (point - MIDDLE).abs() - BORDER_REACH + BORDER_RADIUS;
    if offset.min_element() > 0.0 {
        offset.length() - BORDER_RADIUS
    } else {
        offset.max_element() - BORDER_RADIUS
    }
}

/// Draws the border and the tick boxes, which are the same on every sheet.
pub fn draw_border_and_boxes(artwork: &mut Artwork) {
    for corner in CORNERS {
        let place = |offset: Vec2| MIDDLE + corner * (BORDER_REACH + offset);
        let bend = arc(Vec2::splat(-BORDER_RADIUS), Vec2::splat(BORDER_RADIUS), 0.0..0.25);
        let solid =
            [Vec2::new(0.0, -SOLID_BORDER)].into_iter().chain(bend).chain([Vec2::new(-SOLID_BORDER, 0.0)]);
        artwork.stroke(1.4, [solid.map(place).collect()]);
    }
    for (corner, next) in (0..4).map(|n| (CORNERS[n], CORNERS[(n + 1) % 4])) {
        let way = (next - corner) / 2.0;
        let from = MIDDLE + corner * BORDER_REACH + way * SOLID_BORDER;
        let to = MIDDLE + next * BORDER_REACH - way * SOLID_BORDER;
        let steps = 2 * (from.distance(to) / 6.0) as usize + 1;
        let dash = |n: usize| [n, n + 1].map(|end| from.lerp(to, end as f32 / steps as f32)).to_vec();
        artwork.stroke(0.6, (1..steps).step_by(2).map(dash));
    }
    artwork.stroke(0.9, BOXES.map(|at| rounded_box(at, Vec2::splat(BOX_SIDE / 2.0), 1.5)));
}
