//! Knows a sheet again when it is photographed again.

use glam::Vec3;
use paper::{Grid, Mask, Page};
use serde::{Deserialize, Serialize};

use crate::Nature;

/// A page's cells are averaged in squares of this many, which is 3 mm.
const BLOCK_CELLS: usize = 6;
/// Two photographs of one sheet differ by this much at a flat patch, and by this share of the step at an edge.
const NOISE: f32 = 0.05;
const SHARE_OF_EDGE: f32 = 0.2;
/// Light may change a patch's brightness by this factor, and leave it the same sheet.
const MAX_GAIN: f32 = 1.2;
/// They are one sheet if no more than this share of the drawing differs.
const MAX_DIFFERENCE: f32 = 0.03;
/// A mark that only one has, such as a name, makes them two sheets however small a share it is. It is this many
/// blocks that are darker by this much, in some colour, than anything near them in the other.
const LEAST_NEW_BLOCKS: usize = 3;
const NEW_MARK: f32 = 0.25;

/// A thumbnail of a drawing, lined up by the sheet's markers. It shows the drawing, so erase it with that.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint {
    species: String,
    #[serde(default)]
    nature: Nature,
    width: usize,
    blocks: Vec<[u8; 3]>,
}

impl Fingerprint {
    pub(crate) fn of(species: &str, nature: Nature, page: &Page, cut: &Mask) -> Self {
        let drawing = page.colours.zip(cut, |colour, is_in| if is_in { colour } else { Vec3::ONE });
        let blocks = drawing.coarser(BLOCK_CELLS).map(|colour| (colour * 255.0 + 0.5).as_u8vec3().to_array());
        Self { species: species.to_owned(), nature, width: blocks.width, blocks: blocks.cells }
    }

    /// Whether both are of one sheet, which may have been moved or differently lit in between.
    pub fn is_same_sheet(&self, other: &Self) -> bool {
        self.difference(other) <= MAX_DIFFERENCE
    }

    /// The share of the drawing in which the two differ by more than photographs do, from 0 to 1.
    pub fn difference(&self, other: &Self) -> f32 {
        let is_comparable = (&self.species, self.nature, self.width, self.blocks.len())
            == (&other.species, other.nature, other.width, other.blocks.len());
        if !is_comparable || self.blocks.is_empty() || !self.blocks.len().is_multiple_of(self.width) {
            return 1.0;
        }
        let [a, b] = [self, other].map(|print| {
            let cells = print.blocks.iter().map(|block| Vec3::from(block.map(f32::from)) / 255.0).collect();
            Grid { width: print.width, height: print.blocks.len() / print.width, cells }
        });
        let mean = a.zip(&b, Vec3::midpoint);
        let steps = mean.swept(1, Vec3::max).zip(&mean.swept(1, Vec3::min), |high, low| high - low);
        let (mut drawn, mut different) = (0_u32, 0_u32);
        for ((&a, &b), &step) in a.cells.iter().zip(&b.cells).zip(&steps.cells) {
            let gain = (a.element_sum() / b.element_sum().max(0.01)).clamp(1.0 / MAX_GAIN, MAX_GAIN).sqrt();
            drawn += u32::from(a.min(b).min_element() < 1.0 - NOISE);
            different += u32::from((a / gain - b * gain).abs().cmpgt(NOISE + SHARE_OF_EDGE * step).any());
        }
        if new_marks(&a, &b).max(new_marks(&b, &a)) >= LEAST_NEW_BLOCKS {
            return 1.0;
        }
        different as f32 / drawn.max(1) as f32
    }
}

/// How many blocks of `a` hold a mark that `b` lacks.
fn new_marks(a: &Grid<Vec3>, b: &Grid<Vec3>) -> usize {
    let darkest_near = b.swept(1, Vec3::min);
    a.cells.iter().zip(&darkest_near.cells).filter(|&(&a, &b)| (b - a).max_element() > NEW_MARK).count()
}
