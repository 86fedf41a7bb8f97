//! Shares a skin, which is twice as wide as it is high, among a body's pieces.

use glam::Vec2;

use super::loft::Surface;

/// The margin that is painted round each tile, so that a shrunken skin does not mix one piece into the next.
pub(super) const MARGIN: Vec2 = Vec2::new(1.0 / 160.0, 1.0 / 80.0);

/// One piece's rectangle, in shares of the skin.
#[derive(Clone, Copy, Default)]
pub(super) struct Tile {
    pub corner: Vec2,
    pub size: Vec2,
}

impl Tile {
    /// Where in the skin a point is that lies these shares of the way along and round the piece.
    pub fn place(&self, share: Vec2) -> Vec2 {
        self.corner + share * self.size
    }
}

/// A tile for each surface, all to one scale, which is about the largest that fits.
pub(super) fn pack(surfaces: &[Surface]) -> Vec<Tile> {
    let mut tallest_first: Vec<usize> = (0..surfaces.len()).collect();
    tallest_first.sort_by(|&a, &b| surfaces[b].size.y.total_cmp(&surfaces[a].size.y));
    let on_shelves = |scale: f32| {
        let (mut tiles, mut next, mut shelf_end) =
            (vec![Tile::default(); surfaces.len()], Vec2::ZERO, 0.0_f32);
        for &nth in &tallest_first {
            // A long piece gives up detail along it, and a thick one round it, rather than shrink all the rest.
            let size = (surfaces[nth].size * scale * Vec2::new(1.0, 2.0)).min(Vec2::new(0.98, 0.66));
            let outer = size + 2.0 * MARGIN;
            if next.x + outer.x > 1.0 {
                next = Vec2::new(0.0, shelf_end);
            }
            tiles[nth] = Tile { corner: next + MARGIN, size };
            (next.x, shelf_end) = (next.x + outer.x, shelf_end.max(next.y + outer.y));
        }
        (shelf_end <= 1.0).then_some(tiles)
    };
    let scales = std::iter::successors(Some(1.5), |scale| Some(scale * 0.96));
    scales.filter_map(on_shelves).next().expect("the margins alone always fit")
}
