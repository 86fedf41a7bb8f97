//! A photographed page with its light and shadows taken out.

use glam::{Vec2, Vec3};
use image::{Rgba, RgbaImage};
use models::ramp;

use crate::lighting::{Lighting, chroma_allowing_for_glare};
use crate::{Grid, Mask, middle, percentile};

/// How far from white a mark is: in hue, as a thin line, and as a broad patch. Creases stay under these.
const LEAST_CHROMA: f32 = 0.055;
const LINE_DARKNESS: f32 = 0.3;
const PATCH_DARKNESS: f32 = 0.16;
/// These are in cells.
const SPECK_AREA: usize = 26;
const BRIDGED_GAP: f32 = 4.0;

#[inline]
pub fn lightness(colour: Vec3) -> f32 {
    colour.element_sum() / 3.0
}

/// How far a colour is from grey.
#[inline]
pub fn chroma(colour: Vec3) -> f32 {
    colour.max_element() - colour.min_element()
}

/// A page whose cells are about half a millimetre.
pub struct Page {
    /// The colours as they would be under even, white light.
    pub colours: Grid<Vec3>,
    /// Where there is ink or crayon.
    pub marks: Mask,
    /// Where there is bare paper that can be reached from the margin, at half the page's size.
    pub is_paper: Mask,
    /// How far the light is from white, from 0 to 1.
    pub tint: f32,
    /// At half the page's size.
    white: Grid<Vec3>,
    /// From 0, where a cell is only paper and is made pure white, to 1, where it keeps its colour.
    kept: Grid<f32>,
}

/// A shape from a page, on a clear background.
pub struct CutOut {
    pub picture: RgbaImage,
    /// Where its upper left corner is on the page, in cells.
    pub corner: Vec2,
}

impl Page {
    /// `margin` must be mostly bare paper, and lie all round `subject`, where crayon is expected.
    pub fn whiten(photograph: &Grid<Vec3>, margin: &Mask, subject: &Mask) -> Self {
        let [margin, subject] = [margin, subject].map(|mask| mask.in_blocks(2, false, |a, b| a | b));
        let coarse = photograph.coarser(2);
        let Lighting { white, is_paper, without_lines, lit } = Lighting::of(&coarse, &margin, &subject);
        let colours = Grid::from_fn(photograph.size(), |x, y| {
            over_white(photograph.at(x, y), white.sample(middle(x, y) / 2.0))
        });
        let smooth = colours.blurred(1);
        let on_paper = is_paper.points().filter(|&(_, is_paper)| is_paper).step_by(5);
        let noise = percentile(on_paper.map(|(at, _)| chroma(smooth.nearest(2.0 * at))), 0.4);
        let least_chroma = LEAST_CHROMA.max(4.0 * noise);

        let patches = without_lines.zip(&white, |colour, white| 1.0 - lightness(colour / white));
        let is_dark = Grid::from_fn(photograph.size(), |x, y| {
            let darkness = 1.0 - lightness(colours.at(x, y));
            darkness > LINE_DARKNESS || darkness.min(patches.at(x / 2, y / 2)) > PATCH_DARKNESS
        });
        let chromas = smooth.zip(&colours, |around, colour| {
            chroma_allowing_for_glare(around, lit).min(2.0 * chroma(colour)) - least_chroma
        });
        let tint = chroma(lit) / lit.max_element().max(0.01);
        let marks = is_dark.or(&surely_coloured(&chromas, &coarse, tint));
        let kept = smooth.map(|colour| {
            ramp(0.5, 1.0, (chroma(colour) / least_chroma).max((1.0 - lightness(colour)) / 0.11))
        });
        // A thin line's cells may meet only at their corners, so marks are measured with a cell's border.
        let marks = marks.and(&marks.grown(1.0).regions().only(|mark| mark.area >= SPECK_AREA));
        Self { colours, marks, is_paper, tint, white, kept }
    }

    /// The marks within `limit`, with the gaps between strokes bridged and whatever they enclose filled in.
    pub fn shapes(&self, limit: &Mask) -> Mask {
        let (marks, reach) = (self.marks.and(limit), BRIDGED_GAP / 2.0);
        // Holes are filled while the lines are wide, since shrinking would open the gaps in a thin one again.
        marks.grown(reach).without_holes().shrunk(reach).or(&marks).and(limit).without_holes()
    }

    /// Cuts out a shape with `scale` pixels to a cell. `photograph` gives the colour, as it was photographed, at
    /// a point on the page. `None` if the shape is empty.
    pub fn cut_out(&self, shape: &Mask, scale: f32, photograph: impl Fn(Vec2) -> Vec3) -> Option<CutOut> {
        let [low, high] = shape.bounds()?;
        let (corner, size) = (low - 1.0, ((high - low + 2.0) * scale).as_uvec2());
        let cover = shape.map(f32::from).blurred(1);
        // A camera's black is grey, which dulls every colour.
        let darkest =
            percentile(self.colours.cells.iter().step_by(7).map(|colour| colour.max_element()), 0.005);
        let black = 0.8 * darkest.min(0.2);
        let rim = self.rim_colours(shape);
        let picture = RgbaImage::from_fn(size.x, size.y, |x, y| {
            let at = corner + middle(x as usize, y as usize) / scale;
            let alpha = ramp(0.45, 0.75, cover.sample(at));
            let colour = if alpha < 1.0 {
                rim.nearest(at)
            } else {
                Vec3::ONE.lerp(over_white(photograph(at), self.white.sample(at / 2.0)), self.kept.sample(at))
            };
            let colour = (colour - black) / (1.0 - black);
            Rgba(colour.extend(alpha).to_array().map(|share| (share * 255.0 + 0.5) as u8))
        });
        Some(CutOut { picture, corner })
    }

    /// Each cell has the colour just inside the nearest edge of the shape, so that no filter finds a white fringe.
    fn rim_colours(&self, shape: &Mask) -> Grid<Vec3> {
        let (mut colours, core) = (self.colours.clone(), shape.shrunk(1.0));
        let mut is_done = core.cells.clone();
        let mut waiting: std::collections::VecDeque<usize> =
            (0..is_done.len()).filter(|&i| is_done[i]).collect();
        while let Some(from) = waiting.pop_front() {
            for to in core.beside(from) {
                if !std::mem::replace(&mut is_done[to], true) {
                    colours.cells[to] = colours.cells[from];
                    waiting.push_back(to);
                }
            }
        }
        // A line too thin to have a core keeps its own colour.
        let is_thin = shape.and(&core.grown(2.0).inverted());
        Grid::from_fn(
            shape.size(),
            |x, y| if is_thin.at(x, y) { self.colours.at(x, y) } else { colours.at(x, y) },
        )
    }
}

/// A colour as a share of the paper's. One that is brighter than the paper keeps its hue.
#[inline]
fn over_white(colour: Vec3, white: Vec3) -> Vec3 {
    let share = colour / white;
    share / share.max_element().max(1.0)
}

/// Where there is colour. `chromas` is above 0 wherever there seems to be. A JPEG smears the light's tint across
/// every sharp edge, so faint colour at an edge counts only if it goes on beyond it.
fn surely_coloured(chromas: &Grid<f32>, coarse: &Grid<Vec3>, tint: f32) -> Mask {
    let levels = coarse.map(lightness);
    let smears = (levels.swept(3, f32::min))
        .zip(&levels.swept(3, f32::max), |low, high| 0.6 * tint * (1.0 - low / high.max(0.01)));
    let is_sure = Grid::from_fn(chromas.size(), |x, y| chromas.at(x, y) > smears.at(x / 2, y / 2));
    let is_broad = is_sure.swept(2, |a, b| a & b).swept(10, |a, b| a | b);
    is_sure.or(&is_broad.zip(chromas, |is_near, chroma| is_near && chroma > 0.0))
}
