//! What a child has done to a sheet: the shape to cut out, and the ticks.

use std::sync::LazyLock;

use glam::{Vec2, Vec3};
use paper::{Grid, Mask, Page, chroma, lightness, middle};

use super::Refusal;
use crate::Nature;
use crate::animal::Animal;
use crate::layout::{
    BOX_SIDE, BOXES, CELLS_PER_MM, CUT_INSET, MARKER_SIDE, MARKERS, beyond_border, over_frame,
};

/// A crumpled sheet's lines may be this many millimetres from where they were printed.
const SLIP: f32 = 3.5;
/// With fewer square millimetres of crayon than this, a sheet is blank.
const LEAST_CRAYON: f32 = 30.0;
/// A box is ticked if this share of its inside is marked.
const LEAST_TICK: f32 = 0.06;

static WITHIN_BORDER: LazyLock<Mask> = LazyLock::new(|| over_frame(|at| beyond_border(at) < -CUT_INSET));
/// Where there is mostly bare paper, even if a child has coloured all the water.
static MARGIN: LazyLock<Mask> = LazyLock::new(|| {
    let is_clear_of = |squares: [Vec2; 4], side: f32, at: Vec2| {
        squares.iter().all(|square| (at - square).abs().max_element() > side / 2.0 + 2.0)
    };
    over_frame(|at| {
        beyond_border(at) > -1.0 && is_clear_of(MARKERS, MARKER_SIDE, at) && is_clear_of(BOXES, BOX_SIDE, at)
    })
});

/// What is printed within a sheet's border, as grids from [`over_frame`].
pub struct Print {
    shape: Mask,
    /// The same, with room to slip.
    wider_shape: Mask,
    outline: Mask,
    near_a_line: Mask,
}

impl Print {
    pub fn of(animal: &Animal) -> Self {
        let lines =
            animal.artwork.draw(Vec2::ZERO, animal.shape.size(), CELLS_PER_MM).map(|level| level < 200);
        Self {
            shape: animal.shape.clone(),
            wider_shape: animal.shape.grown(SLIP * CELLS_PER_MM),
            outline: animal.shape.and(&animal.shape.shrunk(1.0).inverted()),
            near_a_line: lines.grown(SLIP * CELLS_PER_MM),
        }
    }

    /// `photograph` is the sheet as it was photographed, laid flat.
    pub fn whiten(&self, photograph: &Grid<Vec3>) -> Page {
        Page::whiten(photograph, &MARGIN, &self.wider_shape)
    }

    /// The outline as it is seen, with the crayon that is joined to it. The printed shape only says where to look,
    /// so the cut is true on a crumpled sheet, and on one that was printed before the species' body was changed.
    pub fn cut(&self, page: &Page) -> Result<Mask, Refusal> {
        let mut cut = page.shapes(&WITHIN_BORDER).touching(&self.shape);
        let share_of = |whole: &Mask, part: &Mask| whole.and(part).area() as f32 / whole.area().max(1) as f32;
        // A faint copy or a glare can break the outline, which then encloses nothing.
        if share_of(&self.shape, &cut) < 0.85
            && share_of(&self.outline, &page.marks.grown(CELLS_PER_MM * 1.5)) > 0.6
        {
            cut = cut.or(&self.shape).without_holes();
        }
        let could_be_crayon = self
            .near_a_line
            .zip(&page.colours, |is_near, colour| !is_near || chroma(colour) > 0.16 + page.tint);
        let crayon = cut.and(&page.marks).and(&could_be_crayon).area() as f32 / CELLS_PER_MM.powi(2);
        if crayon < LEAST_CRAYON { Err(Refusal::Blank) } else { Ok(cut) }
    }
}

pub fn read_ticks(page: &Page) -> Nature {
    // Faint colour beside a box's line is the JPEG's doing.
    let is_marked = |at: Vec2| {
        let (cell, colour) = (at * CELLS_PER_MM, page.colours.nearest(at * CELLS_PER_MM));
        page.marks.nearest(cell) && (lightness(colour) < 0.75 || chroma(colour) > 0.12 + 0.8 * page.tint)
    };
    Nature::from_ticks(BOXES.map(|middle_of_box| {
        // The share that is marked of a square band, which is measured outward from the box's line.
        let marked = |band: std::ops::Range<f32>| {
            let reach = BOX_SIDE / 2.0 + band.end;
            let offsets = Grid::from_fn([(2.0 * reach * CELLS_PER_MM) as usize; 2], |x, y| {
                middle(x, y) / CELLS_PER_MM - reach
            });
            let in_band =
                || offsets.cells.iter().filter(|at| at.abs().max_element() - BOX_SIDE / 2.0 > band.start);
            in_band().filter(|&&offset| is_marked(middle_of_box + offset)).count() as f32
                / in_band().count() as f32
        };
        // A thumb, or crayon all over the page, is no tick.
        marked(-BOX_SIDE..-2.0) > LEAST_TICK && marked(2.0..4.0) < 0.55
    }))
}
