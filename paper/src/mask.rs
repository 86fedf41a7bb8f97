//! Shapes, as grids of yes and no.

use glam::{USizeVec2, Vec2};

use crate::Grid;

pub type Mask = Grid<bool>;

/// The joined-up parts of a mask.
pub struct Regions {
    /// For each cell, 0 if it is in none, and otherwise its region's [`Region::label`].
    pub labels: Grid<u32>,
    /// In order of label.
    pub list: Vec<Region>,
}

/// One joined-up part of a mask.
#[derive(Clone, Copy, Debug)]
pub struct Region {
    /// From 1.
    pub label: u32,
    pub area: usize,
    /// The first and last column and row that it reaches.
    pub first: USizeVec2,
    pub last: USizeVec2,
}

impl Regions {
    /// The cells of the regions that `keep` accepts.
    pub fn only(&self, keep: impl Fn(&Region) -> bool) -> Mask {
        let kept: Vec<bool> = [false].into_iter().chain(self.list.iter().map(keep)).collect();
        self.labels.map(|label| kept[label as usize])
    }
}

impl Mask {
    pub fn area(&self) -> usize {
        self.cells.iter().filter(|&&cell| cell).count()
    }

    pub fn inverted(&self) -> Self {
        self.map(|cell| !cell)
    }

    pub fn and(&self, other: &Self) -> Self {
        self.zip(other, |a, b| a & b)
    }

    pub fn or(&self, other: &Self) -> Self {
        self.zip(other, |a, b| a | b)
    }

    /// The upper left and lower right corners of the box round the shape.
    pub fn bounds(&self) -> Option<[Vec2; 2]> {
        let cells = self.points().filter(|&(_, cell)| cell).map(|(at, _)| [at - 0.5, at + 0.5]);
        cells.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
    }

    /// How many cells away the shape is, to within 6%.
    pub fn distances(&self) -> Grid<f32> {
        // A step is 3 along a row or column, and 4 along a diagonal. The second sweep is the first, turned round.
        let mut thirds = self.map(|cell| if cell { 0 } else { 1_u32 << 20 });
        for _ in 0..2 {
            let mut above = vec![1 << 20; self.width + 2];
            for row in thirds.cells.chunks_mut(self.width) {
                let mut left = 1 << 20;
                for (cell, above) in row.iter_mut().zip(above.windows(3)) {
                    *cell = (*cell).min(above[0].min(above[2]) + 4).min(above[1].min(left) + 3);
                    left = *cell;
                }
                above[1..=self.width].copy_from_slice(row);
            }
            thirds.cells.reverse();
        }
        thirds.map(|thirds| thirds as f32 / 3.0)
    }

    pub fn grown(&self, cells: f32) -> Self {
        self.distances().map(|distance| distance <= cells)
    }

    pub fn shrunk(&self, cells: f32) -> Self {
        self.inverted().distances().map(|distance| distance > cells)
    }

    /// With everything that the shape encloses.
    pub fn without_holes(&self) -> Self {
        let corner = USizeVec2::from(self.size()) - 1;
        let is_outside = |gap: &Region| gap.first.min_element() == 0 || gap.last.cmpeq(corner).any();
        self.inverted().regions().only(is_outside).inverted()
    }

    /// The parts of this shape that overlap another.
    pub fn touching(&self, other: &Self) -> Self {
        let regions = self.regions();
        let mut touches = vec![false; regions.list.len() + 1];
        for (&label, &overlaps) in regions.labels.cells.iter().zip(&other.cells) {
            touches[label as usize] |= overlaps;
        }
        regions.only(|region| touches[region.label as usize])
    }

    /// Cells are joined by their sides, not by their corners.
    pub fn regions(&self) -> Regions {
        let (mut labels, mut list) = (Grid::filled(self.size(), 0), Vec::<Region>::new());
        let (mut unlabelled, mut waiting, width) = (self.cells.clone(), Vec::new(), self.width);
        for start in 0..unlabelled.len() {
            if !unlabelled[start] {
                continue;
            }
            let label = list.len() as u32 + 1;
            let mut region = Region { label, area: 0, first: USizeVec2::MAX, last: USizeVec2::ZERO };
            waiting.push((start % width, start / width));
            // Each turn takes a whole run of a row, and queues the runs above and below it.
            while let Some((x, y)) = waiting.pop() {
                let row = &mut unlabelled[y * width..][..width];
                if !row[x] {
                    continue;
                }
                let from = row[..x].iter().rposition(|&cell| !cell).map_or(0, |gap| gap + 1);
                let to = row[x..].iter().position(|&cell| !cell).map_or(width, |gap| x + gap);
                row[from..to].fill(false);
                labels.cells[y * width..][from..to].fill(label);
                region.area += to - from;
                region.first = region.first.min(USizeVec2::new(from, y));
                region.last = region.last.max(USizeVec2::new(to - 1, y));
                for y in [y.wrapping_sub(1), y + 1].into_iter().filter(|&y| y < self.height) {
                    let row = &unlabelled[y * width..][..width];
                    waiting
                        .extend((from..to).filter(|&x| row[x] && (x == from || !row[x - 1])).map(|x| (x, y)));
                }
            }
            list.push(region);
        }
        Regions { labels, list }
    }
}
