//! Turns grids into lines.

use std::collections::BTreeMap;

use glam::{IVec2, Vec2};
use paper::Grid;

use crate::artwork::Line;

/// The closed lines round the cells that are above `level`, in cells. Holes wind the other way.
pub fn contours(grid: &Grid<f32>, level: f32) -> Vec<Line> {
    const AROUND: [IVec2; 4] = [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y];
    let size = IVec2::new(grid.width as i32, grid.height as i32);
    let height = |at: IVec2| {
        let is_within = at.min_element() >= 0 && at.cmplt(size).all();
        if is_within { grid.at(at.x as usize, at.y as usize) - level } else { -1.0 }
    };
    // A line crosses between an inner cell and an outer one. Each crossing leads to the next.
    let mut next = BTreeMap::new();
    for square in (-1..size.y).flat_map(|y| (-1..size.x).map(move |x| IVec2::new(x, y))) {
        let is_in = AROUND.map(|step| height(square + step) > 0.0);
        let corner = |n: usize| (square + AROUND[n % 4]).to_array();
        for entry in (0..4).filter(|&n| !is_in[n] && is_in[(n + 1) % 4]) {
            let exit = (entry + 1..).find(|n| !is_in[(n + 1) % 4]).expect("one corner is outside");
            next.insert([corner(entry + 1), corner(entry)], [corner(exit), corner(exit + 1)]);
        }
    }
    let place = |crossing: [[i32; 2]; 2]| {
        let [inner, outer] = crossing.map(IVec2::from);
        inner.as_vec2().lerp(outer.as_vec2(), height(inner) / (height(inner) - height(outer))) + 0.5
    };
    let mut lines = Vec::new();
    while let Some((first, second)) = next.pop_first() {
        let rest = std::iter::successors(Some(second), |crossing| next.remove(crossing));
        lines.push([first].into_iter().chain(rest).map(place).collect());
    }
    lines
}

/// A closed line with its wobbles ironed out, more with each pass.
pub fn smoothed(mut line: Line, passes: usize) -> Line {
    line.pop();
    let count = line.len();
    for _ in 0..passes {
        let neighbours = |n: usize| line[(n + count - 1) % count].midpoint(line[(n + 1) % count]);
        line = (0..count).map(|n| line[n].midpoint(neighbours(n))).collect();
    }
    line.extend(line.first().copied());
    line
}

/// An open line with its corners cut off, again and again, until it is a curve.
pub fn rounded(mut line: Line) -> Line {
    for _ in 0..4 {
        let between = line.windows(2).flat_map(|pair| [0.25, 0.75].map(|share| pair[0].lerp(pair[1], share)));
        line = line.first().copied().into_iter().chain(between).chain(line.last().copied()).collect();
    }
    line
}

/// The line with only those points that keep it within about `tolerance` of where it was.
pub fn simplified(line: &[Vec2], tolerance: f32) -> Line {
    let (mut kept, mut from) = (line[..1].to_vec(), 0);
    for to in 2..line.len() {
        let way = (line[to] - line[from]).normalize_or_zero();
        if line[from..to].iter().any(|point| way.perp_dot(*point - line[from]).abs() > tolerance) {
            from = to - 1;
            kept.push(line[from]);
        }
    }
    kept.extend(line.last());
    kept
}

/// The stretches of a line whose points `keep` accepts, apart from those shorter than `least_length`.
pub fn clipped(line: &[Vec2], least_length: f32, keep: impl Fn(Vec2) -> bool) -> Vec<Line> {
    // A closed line starts again at a gap, so that no stretch is cut in two at its ends.
    let gap = line.iter().position(|&point| !keep(point)).filter(|_| line.first() == line.last());
    let (before, after) = line.split_at(gap.unwrap_or(0));
    let length = |stretch: &[Vec2]| stretch.windows(2).map(|pair| pair[0].distance(pair[1])).sum::<f32>();
    let line = [after, before].concat();
    line.split(|&point| !keep(point))
        .filter(|stretch| length(stretch) > least_length)
        .map(Vec::from)
        .collect()
}
