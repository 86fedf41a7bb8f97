//! A picture whose cells may be anything.

use std::ops::{Add, Mul};

use glam::Vec2;

/// Cells in rows, from the top left. It is never empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid<T> {
    pub width: usize,
    pub height: usize,
    pub cells: Vec<T>,
}

/// The middle of a cell.
#[inline]
pub fn middle(x: usize, y: usize) -> Vec2 {
    Vec2::new(x as f32 + 0.5, y as f32 + 0.5)
}

/// The value below which this share of the values lie, or 0 if there are none.
pub fn percentile(values: impl IntoIterator<Item = f32>, share: f32) -> f32 {
    let mut values: Vec<f32> = values.into_iter().collect();
    let Some(last) = values.len().checked_sub(1) else { return 0.0 };
    *values.select_nth_unstable_by((share * last as f32) as usize, f32::total_cmp).1
}

impl<T: Copy> Grid<T> {
    pub fn filled([width, height]: [usize; 2], value: T) -> Self {
        Self { width, height, cells: vec![value; width * height] }
    }

    pub fn from_fn([width, height]: [usize; 2], mut cell: impl FnMut(usize, usize) -> T) -> Self {
        let mut cells = Vec::with_capacity(width * height);
        for y in 0..height {
            cells.extend((0..width).map(|x| cell(x, y)));
        }
        Self { width, height, cells }
    }

    pub fn size(&self) -> [usize; 2] {
        [self.width, self.height]
    }

    pub fn map<U>(&self, change: impl FnMut(T) -> U) -> Grid<U> {
        Grid {
            width: self.width,
            height: self.height,
            cells: self.cells.iter().copied().map(change).collect(),
        }
    }

    /// Combines each cell with the same one of a grid of the same size.
    pub fn zip<U: Copy, V>(&self, other: &Grid<U>, combine: impl Fn(T, U) -> V) -> Grid<V> {
        let cells = self.cells.iter().zip(&other.cells).map(|(&a, &b)| combine(a, b)).collect();
        Grid { width: self.width, height: self.height, cells }
    }

    #[inline]
    pub fn at(&self, x: usize, y: usize) -> T {
        self.cells[y * self.width + x]
    }

    /// The cell that holds a point, or the nearest one to it.
    #[inline]
    pub fn nearest(&self, point: Vec2) -> T {
        self.at((point.x as usize).min(self.width - 1), (point.y as usize).min(self.height - 1))
    }

    /// Each cell's middle and value.
    pub fn points(&self) -> impl Iterator<Item = (Vec2, T)> {
        let rows = self.cells.chunks(self.width).enumerate();
        rows.flat_map(|(y, row)| row.iter().enumerate().map(move |(x, &cell)| (middle(x, y), cell)))
    }

    /// The indices of the four cells beside one. At an edge, the cell stands in for the one that is missing.
    #[inline]
    pub fn beside(&self, index: usize) -> [usize; 4] {
        let x = index % self.width;
        [
            index - usize::from(x > 0),
            index + usize::from(x + 1 < self.width),
            index.checked_sub(self.width).unwrap_or(index),
            if index + self.width < self.cells.len() { index + self.width } else { index },
        ]
    }

    /// Combines the square of cells that reaches `radius` from each. The edges are repeated outward.
    pub fn swept(&self, radius: usize, combine: impl Fn(T, T) -> T) -> Self {
        let (width, mut across) = (self.width, self.clone());
        for (out, row) in across.cells.chunks_mut(width).zip(self.cells.chunks(width)) {
            for step in 1..=radius {
                for (x, cell) in out.iter_mut().enumerate() {
                    *cell =
                        combine(combine(*cell, row[x.saturating_sub(step)]), row[(x + step).min(width - 1)]);
                }
            }
        }
        let mut square = across.clone();
        for (y, out) in square.cells.chunks_mut(width).enumerate() {
            for other in
                (1..=radius).flat_map(|step| [y.saturating_sub(step), (y + step).min(self.height - 1)])
            {
                for (cell, &more) in out.iter_mut().zip(&across.cells[other * width..]) {
                    *cell = combine(*cell, more);
                }
            }
        }
        square
    }

    /// Combines each block of `side` by `side` cells into one. The edges are repeated outward.
    pub fn in_blocks(&self, side: usize, start: T, combine: impl Fn(T, T) -> T) -> Self {
        let mut blocks = Self::filled(self.size().map(|cells| cells.div_ceil(side)), start);
        for (y, out) in blocks.cells.chunks_mut(blocks.width).enumerate() {
            for y in y * side..(y + 1) * side {
                let row = &self.cells[y.min(self.height - 1) * self.width..][..self.width];
                for (block, cells) in out.iter_mut().zip(row.chunks(side)) {
                    let repeated = std::iter::repeat_n(row[self.width - 1], side - cells.len());
                    *block = cells.iter().copied().chain(repeated).fold(*block, &combine);
                }
            }
        }
        blocks
    }

    /// The value at a point, blended from the four nearest cells once each has been through `value`.
    #[inline(always)]
    pub fn sample_as<V: Add<Output = V> + Mul<f32, Output = V>>(
        &self,
        point: Vec2,
        value: impl Fn(T) -> V,
    ) -> V {
        let between = |at: f32, cells: usize| {
            let at = (at - 0.5).max(0.0).min((cells - 1) as f32);
            let first = at as u32;
            (first as usize, (first as usize + 1).min(cells - 1), at - first as f32)
        };
        let ((left, right, across), (top, bottom, down)) =
            (between(point.x, self.width), between(point.y, self.height));
        let row = |y| value(self.at(left, y)) * (1.0 - across) + value(self.at(right, y)) * across;
        row(top) * (1.0 - down) + row(bottom) * down
    }
}

impl<T: Copy + Default + Add<Output = T> + Mul<f32, Output = T>> Grid<T> {
    /// The value at a point, blended from the four nearest cells.
    #[inline(always)]
    pub fn sample(&self, point: Vec2) -> T {
        self.sample_as(point, |cell| cell)
    }

    /// The mean of the square of cells that reaches `radius` from each.
    pub fn blurred(&self, radius: usize) -> Self {
        let share = 1.0 / (2 * radius + 1).pow(2) as f32;
        self.swept(radius, T::add).map(|sum| sum * share)
    }

    /// The mean of each block of `side` by `side` cells.
    pub fn coarser(&self, side: usize) -> Self {
        self.in_blocks(side, T::default(), T::add).map(|sum| sum * (1.0 / (side * side) as f32))
    }
}
