//! Works out how bare paper would look at each place, under the photograph's light and shadows.
//!
//! A shadow has the paper's hue and reaches in from beyond the page. Crayon has another hue, or is darker than the
//! paper all round it. So the search for paper starts in the margin, and spreads to any cell of the paper's hue that
//! is not suddenly darker. A cell is about a millimetre.

use std::collections::VecDeque;
use std::f32::consts::PI;

use glam::{Vec2, Vec3};

use crate::{Grid, LeastSquares, Mask, chroma, lightness, middle, percentile};

/// Lines up to twice this wide are wiped out before the search.
const LINE_RADIUS: usize = 2;
/// Anything darker than this share of the brightest paper is ink, not shadow.
const DEEPEST_SHADOW: f32 = 0.36;
/// These are differences of logarithms, so 0.03 is 3%.
const HUE_TOLERANCE: f32 = 0.045;
const DARKENING_PER_CELL: f32 = 0.03;
const DARKENING_IN_SUBJECT: f32 = 0.06;
const DIRECTIONS: usize = 16;

/// The light on a page.
pub(crate) struct Lighting {
    /// The colour of bare paper at each cell.
    pub white: Grid<Vec3>,
    /// The cells where paper was seen. The rest are guessed from those.
    pub is_paper: Mask,
    /// The picture with its thin lines wiped out.
    pub without_lines: Grid<Vec3>,
    /// The usual colour of the paper where it is well lit.
    pub lit: Vec3,
}

impl Lighting {
    /// `margin` is mostly bare paper, and `subject` is where crayon is expected.
    pub fn of(picture: &Grid<Vec3>, margin: &Mask, subject: &Mask) -> Self {
        let floor = Vec3::splat(0.02);
        let without_lines = picture
            .swept(LINE_RADIUS, Vec3::max)
            .swept(LINE_RADIUS, Vec3::min)
            .map(|colour| colour.max(floor));
        let in_margin =
            || without_lines.cells.iter().zip(&margin.cells).filter(|cell| *cell.1).map(|cell| *cell.0);
        let lit =
            Vec3::from([0, 1, 2].map(|channel| percentile(in_margin().map(|colour| colour[channel]), 0.85)));
        let is_paper = find_paper(&without_lines, lit, margin, subject);
        // The cells at the paper's edge are partly crayon.
        let white = fill_gaps(&without_lines, &is_paper.shrunk(1.4));
        // The darker side of a shadow's edge is used for the edge itself, which would otherwise leave a line.
        Self { white: white.swept(1, Vec3::min), is_paper, without_lines, lit }
    }
}

/// How far some channels' shares of the paper's are from grey. A channel in which the `lit` paper is too bright for
/// the camera seems stronger wherever the paper is darker, and is allowed this much.
pub(crate) fn chroma_allowing_for_glare(shares: Vec3, lit: Vec3) -> f32 {
    const ALLOWANCE: f32 = 0.14;
    let is_burnt_out = lit.cmpgt(Vec3::splat(0.98));
    let allowance = if is_burnt_out.all() {
        Vec3::ZERO
    } else {
        Vec3::select(is_burnt_out, Vec3::splat(ALLOWANCE), Vec3::ZERO)
    };
    ((shares - allowance).max_element() - shares.min_element()).max(0.0)
}

fn find_paper(picture: &Grid<Vec3>, lit: Vec3, margin: &Mask, subject: &Mask) -> Mask {
    let levels = picture.map(|colour| lightness(colour).ln());
    let in_margin = || (0..margin.cells.len()).filter(|&i| margin.cells[i]);
    let brightest = lightness(lit).ln();
    let shade = levels.map(|level| (brightest - level).max(0.0));
    let misses = hue_misses(picture, lit, &shade, margin)
        .zip(subject, |miss, is_in| if is_in { chroma(miss) } else { chroma_allowing_for_glare(miss, lit) });
    let could_be_paper =
        misses.zip(&shade, |miss, shade| miss < HUE_TOLERANCE + 0.12 * shade && shade < -DEEPEST_SHADOW.ln());

    let mut is_paper = could_be_paper.and(margin);
    let mut waiting: VecDeque<(usize, f32)> =
        in_margin().filter(|&i| is_paper.cells[i]).map(|i| (i, levels.cells[i])).collect();
    // Within the subject, small steps must not add up, or they would lead down into grey crayon.
    while let Some((from, brightest_so_far)) = waiting.pop_front() {
        for to in levels.beside(from) {
            let level = levels.cells[to];
            let is_too_dark = level < levels.cells[from] - DARKENING_PER_CELL
                || (subject.cells[to] && level < brightest_so_far - DARKENING_IN_SUBJECT);
            if !is_paper.cells[to] && could_be_paper.cells[to] && !is_too_dark {
                is_paper.cells[to] = true;
                waiting.push_back((to, if subject.cells[to] { level.max(brightest_so_far) } else { level }));
            }
        }
    }
    is_paper
}

/// How far each cell's channels are from the paper's hue, which is fitted to the margin. It may change across the page, and with the depth of a shadow.
fn hue_misses(picture: &Grid<Vec3>, lit: Vec3, shade: &Grid<f32>, margin: &Mask) -> Grid<Vec3> {
    let size = Vec2::new(picture.width as f32, picture.height as f32);
    let terms = Grid::from_fn(picture.size(), |x, y| {
        let place = middle(x, y) / size - 0.5;
        [1.0, place.x, place.y, shade.at(x, y)]
    });
    let samples: Vec<usize> = (0..margin.cells.len()).filter(|&i| margin.cells[i]).step_by(7).collect();
    let [red, blue] = [0, 2].map(|channel| {
        let hues = picture.map(|colour| (colour[channel] / colour.y).ln());
        let miss = |fit: [f32; 4], i: usize| {
            hues.cells[i] - fit.iter().zip(terms.cells[i]).map(|(a, b)| a * b).sum::<f32>()
        };
        let mut fit = [(lit[channel] / lit.y).ln(), 0.0, 0.0, 0.0];
        for tolerance in [0.08, 0.05, 0.03, 0.03] {
            let mut equations = LeastSquares::default();
            for &i in &samples {
                let agreement = 1.0 - (miss(fit, i) / (tolerance + 0.15 * shade.cells[i])).powi(2);
                equations.add(terms.cells[i], hues.cells[i], agreement.max(0.0).powi(2));
            }
            // Without evidence, the hue is the same everywhere.
            for slope in 1..4 {
                equations.add(std::array::from_fn(|term| f32::from(term == slope)), 0.0, 1.0);
            }
            fit = equations.solve().unwrap_or(fit);
        }
        Grid::from_fn(picture.size(), |x, y| miss(fit, y * picture.width + x))
    });
    red.zip(&blue, |red, blue| Vec3::new(red, 0.0, blue))
}

/// Guesses each unknown cell from lines through it that end on known cells. A line whose two ends agree counts
/// for most, which carries the edge of a shadow straight across the gap.
fn fill_gaps(picture: &Grid<Vec3>, is_known: &Mask) -> Grid<Vec3> {
    let distances = is_known.distances();
    let size = Vec2::new(picture.width as f32, picture.height as f32);
    let directions: [Vec2; DIRECTIONS] =
        std::array::from_fn(|n| Vec2::from_angle(PI * n as f32 / DIRECTIONS as f32));
    let end_of_ray = |from: Vec2, way: Vec2| {
        let mut length = 0.0;
        loop {
            let at = from + way * length;
            if !(at.cmpge(Vec2::ZERO) & at.cmplt(size)).all() {
                return None;
            }
            match distances.nearest(at) {
                0.0 => return Some((picture.nearest(at), length)),
                distance => length += distance.max(1.5),
            }
        }
    };
    let brightest = picture.cells.iter().copied().fold(Vec3::ZERO, Vec3::max);
    let guesses = Grid::from_fn(picture.size().map(|cells| cells.div_ceil(2)), |x, y| {
        let from = middle(2 * x, 2 * y);
        if distances.nearest(from) == 0.0 {
            return picture.nearest(from);
        }
        let (mut sum, mut weights) = (brightest * 1e-12, 1e-12);
        for way in directions {
            let (colour, weight) = match (end_of_ray(from, way), end_of_ray(from, -way)) {
                (Some((a, to_a)), Some((b, to_b))) => {
                    let disagreement = (lightness(a) - lightness(b)).abs() / lightness(a + b) + 0.015;
                    (a.lerp(b, to_a / (to_a + to_b)), ((to_a + to_b) * disagreement).powi(-2))
                }
                (Some((colour, length)), None) | (None, Some((colour, length))) => (colour, length.powi(-2)),
                (None, None) => continue,
            };
            sum += colour * weight;
            weights += weight;
        }
        sum / weights
    });
    Grid::from_fn(picture.size(), |x, y| {
        if is_known.at(x, y) { picture.at(x, y) } else { guesses.sample(middle(x, y) / 2.0 + 0.25) }
    })
}
