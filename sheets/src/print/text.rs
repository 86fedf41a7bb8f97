//! Words as filled outlines, so that a PDF needs no fonts and prints the same everywhere.

use glam::Vec2;
use lettering::{Atlas, Typesetter, Weight};
use paper::Grid;

use crate::artwork::Line;
use crate::trace::{contours, simplified};

/// The outlines of some lines of text, centred on `middle`. The letters are `em` tall, or as much smaller as it
/// takes to fit `room`. Only a line that would become tiny is wrapped.
pub fn outlines(
    typesetter: &Typesetter,
    text: &str,
    weight: Weight,
    em: f32,
    middle: Vec2,
    room: Vec2,
) -> Vec<Line> {
    let block = typesetter.set(text, weight, room.x / (0.6 * em));
    let em = em.min((room / block.size).min_element());
    let corner = middle - block.size * em / 2.0;
    let (atlas, mut lines) = (typesetter.atlas(), Vec::new());
    for glyph in &block.glyphs {
        let [low, high] = glyph.cell.in_atlas.map(|share| share * Atlas::SIDE as f32);
        let Some((origin, texels)) = atlas.cells().find(|(origin, _)| *origin == low.as_uvec2()) else {
            continue;
        };
        let side = Atlas::CELL as usize;
        let field = Grid::from_fn([side; 2], |x, y| f32::from(texels[y * side + x]));
        let on_sheet = |texel: Vec2| {
            let [from, to] = glyph.cell.corners;
            let in_ems = glyph.origin + from + (to - from) * (origin.as_vec2() + texel - low) / (high - low);
            corner + in_ems * Vec2::new(em, -em)
        };
        let traced = contours(&field, 127.5);
        lines.extend(traced.iter().map(|line| simplified(line, 0.1).into_iter().map(on_sheet).collect()));
    }
    lines
}
