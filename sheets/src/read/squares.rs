//! Finds the dark, four-cornered shapes in a photograph, and reads those that have a marker's ring.

use glam::{IVec2, Vec2};
use paper::{Grid, Region, middle, percentile};

use super::photo::PhotoSize;
use crate::homography::{Homography, square_matches};
use crate::layout::{CORNERS, MARKER_SIDE};
use crate::marker::{CELLS, Code};

const TILE_PIXELS: usize = 8;
const LEAST_SIDE_PIXELS: f32 = 12.0;
/// Only this many shapes, the largest, are examined.
const MAX_SQUARES: usize = 300;

/// What counts as dark: this share of the brightest pixel within this many tiles.
#[derive(Clone, Copy)]
pub struct Darkness {
    pub share: f32,
    pub tiles: usize,
}

/// A dark shape with four corners.
pub struct Square {
    /// In order round it.
    pub corners: [Vec2; 4],
    /// Which cells are black, if it has a black ring on white.
    cells: Option<Grid<bool>>,
}

impl Square {
    pub fn middle(&self) -> Vec2 {
        self.corners.iter().sum::<Vec2>() / 4.0
    }

    pub fn side(&self) -> f32 {
        (0..4).map(|n| self.corners[n].distance(self.corners[(n + 1) % 4])).sum::<f32>() / 4.0
    }

    /// Its code and its corners, for each way up that it may be. Some cameras give a mirror image.
    pub fn readings(&self) -> impl Iterator<Item = (Code, [Vec2; 4])> {
        let orders = (0..4).flat_map(|first| [1, 3].map(|step| [0, 1, 2, 3].map(|n| (first + n * step) % 4)));
        orders.filter_map(|order| {
            let cells = self.cells.as_ref()?;
            let [first, right, _, down] = order.map(|n| CORNERS[n].as_ivec2().max(IVec2::ZERO));
            let code = Code::from_cells(|[x, y]| {
                let cell =
                    first * (CELLS as i32 - 1) + (right - first) * x as i32 + (down - first) * y as i32;
                cells.at(cell.x as usize, cell.y as usize)
            });
            Some((code, order.map(|n| self.corners[n])))
        })
    }
}

/// A photograph in grey. Each pixel has its brightest channel, in which coloured crayon is nearly clear.
pub struct GreyPhoto {
    pixels: Grid<u8>,
    brightest_in_tiles: Grid<u8>,
    scale: f32,
}

impl GreyPhoto {
    pub fn new(size: PhotoSize) -> Self {
        let pixels = size.pixels.map(|[red, green, blue]| red.max(green).max(blue));
        Self { brightest_in_tiles: pixels.in_blocks(TILE_PIXELS, 0, u8::max), pixels, scale: size.scale }
    }

    pub fn squares(&self, darkness: Darkness) -> Vec<Square> {
        let limits = self.brightest_in_tiles.swept(darkness.tiles, u8::max);
        let limits = limits
            .map(|brightest| if brightest < 30 { 0 } else { (darkness.share * f32::from(brightest)) as u8 });
        let is_dark = |x, y| self.pixels.at(x, y) < limits.at(x / TILE_PIXELS, y / TILE_PIXELS);
        let mut regions = Grid::from_fn(self.pixels.size(), is_dark).regions();
        let longest = self.pixels.width.max(self.pixels.height) as f32;
        regions.list.retain(|region| {
            let size = (region.last - region.first + 1).as_vec2();
            let (short, long) = (size.min_element(), size.max_element());
            short >= LEAST_SIDE_PIXELS
                && long < (2.5 * short).min(0.25 * longest)
                && region.area as f32 > 0.1 * short * long
        });
        regions.list.sort_by_key(|region| std::cmp::Reverse(region.area));
        let quads =
            regions.list.iter().take(MAX_SQUARES).filter_map(|region| corners(&regions.labels, region));
        quads
            .map(|quad| Square { corners: quad.map(|corner| corner / self.scale), cells: self.cells(quad) })
            .collect()
    }

    fn cells(&self, corners: [Vec2; 4]) -> Option<Grid<bool>> {
        let to_photo =
            Homography::fit(&square_matches(Vec2::splat(MARKER_SIDE / 2.0), MARKER_SIDE, corners, 1.0))?;
        // These reach one cell beyond the marker, where the paper is bare.
        let levels = Grid::from_fn([CELLS + 2; 2], |x, y| {
            let place = |corner: Vec2| (middle(x, y) - 1.0 + 0.15 * corner) * MARKER_SIDE / CELLS as f32;
            CORNERS
                .map(|corner| self.pixels.sample_as(to_photo.apply(place(corner)), f32::from))
                .iter()
                .sum::<f32>()
        });
        let ring = |from_edge: usize| {
            let reach = (CELLS + 1) as f32 / 2.0 - from_edge as f32;
            let is_on_ring = move |at: Vec2| (at - (CELLS + 2) as f32 / 2.0).abs().max_element() == reach;
            levels.points().filter(move |&(at, _)| is_on_ring(at)).map(|(_, level)| level)
        };
        let (white, black) = (percentile(ring(0), 0.35), percentile(ring(1), 0.5));
        let limit = black + 0.45 * (white - black);
        let has_ring = white > 1.25 * black && ring(1).filter(|&level| level > limit).count() <= 4;
        has_ring.then(|| Grid::from_fn([CELLS; 2], |x, y| levels.at(x + 1, y + 1) < limit))
    }
}

/// The corners of the largest four-sided shape in a region's hull, if it is roughly a square.
fn corners(labels: &Grid<u32>, region: &Region) -> Option<[Vec2; 4]> {
    let row_ends = |y: usize| {
        let mut columns = (region.first.x..=region.last.x).filter(|&x| labels.at(x, y) == region.label);
        [columns.next(), columns.next_back()].into_iter().flatten().map(move |x| middle(x, y))
    };
    let edge: Vec<Vec2> = (region.first.y..=region.last.y).flat_map(row_ends).collect();
    let most = |measure: &dyn Fn(Vec2) -> f32| {
        edge.iter().copied().max_by(|&a, &b| measure(a).total_cmp(&measure(b)))
    };
    let centre = (region.first + region.last + 1).as_vec2() / 2.0;
    let first = most(&|point| point.distance_squared(centre))?;
    let mut quad = [first, first, most(&|point| point.distance_squared(first))?, first];
    // Each corner in turn goes as far as it can from the line between its neighbours.
    for n in [1, 3, 0, 2, 1, 3] {
        let diagonal = quad[(n + 3) % 4] - quad[(n + 1) % 4];
        quad[n] = most(&|point| diagonal.perp_dot(point))?;
    }
    let sides = [0, 1, 2, 3].map(|n| quad[n].distance(quad[(n + 1) % 4]));
    let [short, long] = [f32::min, f32::max].map(|pick| sides.into_iter().fold(sides[0], pick));
    // A corner pixel's middle is inside the true corner.
    (long < 2.2 * short).then(|| quad.map(|corner| corner + 0.7 * (corner - centre).normalize_or_zero()))
}
