//! Colours a sheet as a child might: with grain, over the lines, with an added fin and a doodle.

use exhibit_config::Bundle;
use glam::{Vec2, Vec3};
use image::RgbImage;
use models::{SpeciesId, ramp};
use paper::{Grid, middle};

use super::{Chance, from_bytes, to_pixel};
use crate::layout::{BOXES, CELLS_PER_MM, beyond_border};
use crate::print::PICTURE_PIXELS_PER_MM;
use crate::{Nature, PaperSize, Sheet};

const FIN_RADIUS_MM: f32 = 10.0;
const DOODLE_RADIUS_MM: f32 = 6.0;

/// How a sheet is coloured.
#[derive(Clone, Copy, Debug)]
pub struct Colouring {
    /// The crayons for the half with the nose, and for the other.
    pub front: [u8; 3],
    pub back: [u8; 3],
    pub nature: Nature,
    /// Chooses the strokes.
    pub seed: u64,
}

/// Where to look in a cut-out. Each place is along from the nose and down from the axis, in body lengths.
pub struct Places {
    /// Well inside the outline, and clear of printed lines.
    pub inside: Vec<Vec2>,
    /// In the added fin, which is joined to the outline.
    pub fin: Vec2,
    /// On bare paper, and in the doodle, which is not joined to it.
    pub outside: Vec<Vec2>,
}

/// A printed A4 sheet, which can be coloured many times.
pub struct BlankSheet {
    pub page: RgbImage,
    nose: Vec2,
    tail: Vec2,
    /// How many millimetres each cell is outside the outline; negative inside.
    beyond_outline: Grid<f32>,
    fin: Vec2,
    doodle: Vec2,
}

impl BlankSheet {
    /// It panics if the bundle has no such species.
    pub fn new(bundle: &Bundle, species: &str) -> Self {
        let id = SpeciesId::named(species, &bundle.species).expect("the exhibit has the species");
        let sheet = Sheet::new(bundle, &bundle.species[id.index()]);
        let (shape, nose, tail) = (&sheet.animal.shape, sheet.animal.nose, sheet.animal.tail);
        let beyond_outline =
            shape.distances().zip(&shape.inverted().distances(), |out, within| (out - within) / CELLS_PER_MM);
        // The place nearest to a point that is about this far from the outline, and clear of the border.
        let clear_place = |near: Vec2, beyond: f32| {
            let places = beyond_outline.points().map(|(at, there)| (at / CELLS_PER_MM, there));
            let fitting =
                places.filter(|&(at, there)| (there - beyond).abs() < 0.5 && beyond_border(at) < -12.0);
            fitting.map(|(at, _)| at).min_by_key(|at| at.distance(near) as u32).unwrap_or(near)
        };
        let fin = clear_place(nose.lerp(tail, 0.27) - Vec2::Y * 200.0, 0.6 * FIN_RADIUS_MM);
        let doodle = clear_place(nose + Vec2::new(-100.0, 100.0), 22.0);
        Self { page: sheet.picture(PaperSize::A4), nose, tail, beyond_outline, fin, doodle }
    }

    /// Its place on the body, as in [`Places`].
    #[inline]
    fn on_body(&self, at: Vec2) -> Vec2 {
        let along = self.tail - self.nose;
        Vec2::new(along.dot(at - self.nose), along.perp_dot(at - self.nose)) / along.length_squared()
    }

    pub fn places(&self) -> Places {
        let ink = Grid::from_fn(self.beyond_outline.size(), |x, y| {
            let at = (middle(x, y) / CELLS_PER_MM + PaperSize::A4.margin_mm()) * PICTURE_PIXELS_PER_MM;
            self.page.get_pixel(at.x as u32, at.y as u32)[0] < 200
        });
        let (near_ink, (mut inside, mut outside)) =
            (ink.grown(3.5 * CELLS_PER_MM), (Vec::new(), vec![self.doodle]));
        for (cell, beyond) in self.beyond_outline.points().step_by(61) {
            let at = cell / CELLS_PER_MM;
            if beyond < 0.0 && !near_ink.nearest(cell) {
                inside.push(at);
            } else if beyond > 12.0 && at.distance(self.fin) > 2.5 * FIN_RADIUS_MM {
                outside.push(at);
            }
        }
        let [inside, outside] =
            [inside, outside].map(|list| list.into_iter().map(|at| self.on_body(at)).collect());
        Places { inside, fin: self.on_body(self.fin), outside }
    }

    pub fn coloured(&self, colouring: &Colouring) -> RgbImage {
        let mut chance = Chance::new(colouring.seed);
        let (stroke, overshoot_mm, wax) =
            (chance.direction(), chance.between(0.5, 4.0), chance.between(0.0, 0.6));
        let pencil = [Vec3::splat(0.35), from_bytes([200, 40, 40]), from_bytes([40, 70, 190])]
            [chance.numbers.usize(..3)];
        let ticks = BOXES.into_iter().zip(colouring.nature.ticks()).filter(|&(_, is_ticked)| is_ticked);
        let ticks: Vec<Vec2> =
            ticks.map(|(at, _)| at + chance.direction() * chance.between(0.0, 1.5)).collect();
        let [front, back] = [colouring.front, colouring.back].map(from_bytes);
        RgbImage::from_fn(self.page.width(), self.page.height(), |x, y| {
            let at = middle(x as usize, y as usize) / PICTURE_PIXELS_PER_MM - PaperSize::A4.margin_mm();
            let printed = Vec3::splat(0.1 + 0.9 * f32::from(self.page.get_pixel(x, y)[0]) / 255.0);
            if ticks.iter().any(|&tick| is_on_tick(at - tick)) {
                return to_pixel(printed * pencil);
            }
            let beyond = (self.beyond_outline.nearest(at * CELLS_PER_MM))
                .min(at.distance(self.fin) - FIN_RADIUS_MM)
                .min(at.distance(self.doodle) - DOODLE_RADIUS_MM);
            if beyond > overshoot_mm {
                return to_pixel(printed);
            }
            let along_stroke = stroke.rotate(at);
            let streak = chance.noise(along_stroke * Vec2::new(0.04, 0.45));
            let reach = overshoot_mm * chance.noise(along_stroke * Vec2::new(0.1, 0.3) + 50.0) - 0.5;
            let cover = ramp(0.3, -0.3, beyond - reach)
                * (0.86 + 0.22 * streak + 0.2 * chance.noise(at * 2.5)).min(1.0);
            let crayon = if self.on_body(at).x < 0.5 { front } else { back };
            // Wax partly hides the ink under it.
            to_pixel(printed.lerp(crayon * printed.lerp(Vec3::ONE, wax), cover))
        })
    }
}

#[inline]
fn is_on_tick(offset: Vec2) -> bool {
    let foot = Vec2::new(-1.0, 3.0);
    offset.abs().max_element() < 9.0
        && [Vec2::new(-4.0, -0.5), Vec2::new(6.5, -7.0)].into_iter().any(|end| {
            let along = ((offset - foot).dot(end - foot) / foot.distance_squared(end)).clamp(0.0, 1.0);
            offset.distance(foot.lerp(end, along)) < 0.45
        })
}
