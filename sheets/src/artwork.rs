//! Black-and-white line art, which can be written as a PDF page or drawn into pixels.

use std::f32::consts::TAU;
use std::ops::Range;

use glam::Vec2;
use models::bezier;
use paper::Grid;
use pdf_writer::Content;
use pdf_writer::types::{LineCapStyle, LineJoinStyle};

/// Points joined by straight pieces. A closed line ends where it began.
pub type Line = Vec<Vec2>;

#[derive(Clone, Copy)]
enum Paint {
    Fill,
    Erase,
    Stroke { width: f32 },
}

/// Shapes, in the order in which they are painted.
#[derive(Clone, Default)]
pub struct Artwork {
    shapes: Vec<(Paint, Vec<Line>)>,
}

/// Part of an ellipse. `turns` run clockwise from the right.
pub fn arc(middle: Vec2, radii: Vec2, turns: Range<f32>) -> Line {
    let pieces = ((turns.end - turns.start).abs() * 48.0).ceil();
    let turn = |n: usize| turns.start + (turns.end - turns.start) * n as f32 / pieces;
    (0..=pieces as usize).map(|n| middle + radii * Vec2::from_angle(TAU * turn(n))).collect()
}

pub fn circle(middle: Vec2, radius: f32) -> Line {
    arc(middle, Vec2::splat(radius), 0.0..1.0)
}

/// `reach` is from its middle to a corner.
pub fn rounded_box(middle: Vec2, reach: Vec2, radius: f32) -> Line {
    let bend = |quarter: usize| {
        let turn = quarter as f32 / 4.0;
        let corner = Vec2::from_angle(TAU * (turn + 0.125)).signum();
        arc(middle + corner * (reach - radius), Vec2::splat(radius), turn..turn + 0.25)
    };
    (0..4).flat_map(bend).chain([bend(0)[0]]).collect()
}

/// A curve that leaves the first point toward the second, and ends at the third.
pub fn curve(points: [Vec2; 3]) -> Line {
    (0..=16).map(|n| bezier(points, n as f32 / 16.0)).collect()
}

impl Artwork {
    pub fn fill(&mut self, lines: impl IntoIterator<Item = Line>) {
        self.add(Paint::Fill, lines);
    }

    /// Fills with white.
    pub fn erase(&mut self, lines: impl IntoIterator<Item = Line>) {
        self.add(Paint::Erase, lines);
    }

    pub fn stroke(&mut self, width: f32, lines: impl IntoIterator<Item = Line>) {
        self.add(Paint::Stroke { width }, lines);
    }

    /// A white shape with a black edge, which hides whatever is behind it.
    pub fn outline(&mut self, width: f32, line: Line) {
        self.erase([line.clone()]);
        self.stroke(width, [line]);
    }

    pub fn append(&mut self, other: &Self) {
        self.shapes.extend_from_slice(&other.shapes);
    }

    fn add(&mut self, paint: Paint, lines: impl IntoIterator<Item = Line>) {
        let lines: Vec<Line> = lines.into_iter().filter(|line| line.len() > 1).collect();
        if !lines.is_empty() {
            self.shapes.push((paint, lines));
        }
    }

    /// From 0, black, to 255, white. `corner` is the place of the picture's upper left corner.
    pub fn draw(&self, corner: Vec2, size: [usize; 2], pixels_per_mm: f32) -> Grid<u8> {
        let mut picture = Grid::filled(size, 255_u8);
        for (paint, lines) in &self.shapes {
            let (style, width): (zeno::Style, f32) = match *paint {
                Paint::Stroke { width } => {
                    let mut stroke = zeno::Stroke::new(width * pixels_per_mm);
                    ((*stroke.cap(zeno::Cap::Round).join(zeno::Join::Round)).into(), stroke.width)
                }
                Paint::Fill | Paint::Erase => (zeno::Fill::NonZero.into(), 0.0),
            };
            let in_pixels = |point: &Vec2| (*point - corner) * pixels_per_mm;
            let points = || lines.iter().flatten().map(in_pixels);
            let low = (points().fold(Vec2::MAX, Vec2::min) - width).as_usizevec2();
            let high = (points().fold(Vec2::MIN, Vec2::max) + width + 1.0).as_usizevec2().min(size.into());
            if !low.cmplt(high).all() {
                continue;
            }
            let command = |(n, point): (usize, &Vec2)| {
                let point = (in_pixels(point) - low.as_vec2()).to_array().into();
                if n == 0 { zeno::Command::MoveTo(point) } else { zeno::Command::LineTo(point) }
            };
            let path: Vec<_> = lines.iter().flat_map(|line| line.iter().enumerate().map(command)).collect();
            let span = high - low;
            let (cover, _) =
                zeno::Mask::new(&path[..]).style(style).size(span.x as u32, span.y as u32).render();
            let ink = if matches!(paint, Paint::Erase) { 255 } else { 0 };
            for (y, row) in cover.chunks(span.x).enumerate() {
                for (pixel, &cover) in picture.cells[(low.y + y) * size[0] + low.x..].iter_mut().zip(row) {
                    *pixel =
                        ((u32::from(*pixel) * u32::from(255 - cover) + ink * u32::from(cover)) / 255) as u8;
                }
            }
        }
        picture
    }

    /// Adds the shapes to a PDF page whose units are already the artwork's.
    pub fn write(&self, page: &mut Content) {
        page.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
        for (paint, lines) in &self.shapes {
            match *paint {
                Paint::Stroke { width } => page.set_line_width(width),
                Paint::Fill => page.set_fill_gray(0.0),
                Paint::Erase => page.set_fill_gray(1.0),
            };
            for (n, point) in lines.iter().flat_map(|line| line.iter().enumerate()) {
                let Vec2 { x, y } = (*point * 100.0).round() / 100.0;
                if n == 0 {
                    page.move_to(x, y)
                } else {
                    page.line_to(x, y)
                };
            }
            if matches!(paint, Paint::Stroke { .. }) {
                page.stroke()
            } else {
                page.fill_nonzero()
            };
        }
    }
}
