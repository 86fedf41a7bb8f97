//! Photographs a page badly. The seed chooses the table, the angle, the light and the damage.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Vec2, Vec3};
use image::RgbImage;
use models::ramp;
use paper::{Grid, middle};

use super::{Chance, from_bytes, to_pixel};
use crate::PaperSize;
use crate::homography::{Homography, Match};
use crate::layout::{CORNERS, MARKERS, MIDDLE};

/// The light and the paper's bends are worked out at this spacing, and blended in between.
const MESH_MM: f32 = 0.75;

/// A photograph of a flat A4 page. It is upside down, on its side or askew, and in perspective. Each other
/// trouble comes in about half of them: warm light, a shadow, crumpling, a photocopy, and a covered marker.
pub fn photograph(page: &RgbImage, [width, height]: [u32; 2], seed: u64) -> RgbImage {
    let mut chance = Chance::new(seed ^ 0x5eed_cafe);
    let (paper, size) = (PaperSize::A4.size_mm(), Vec2::new(width as f32, height as f32));
    let to_photo = pose(&mut chance, paper, size);
    let (to_paper, pixels_per_mm) = (to_photo.inverse(), to_photo.scale_at(paper / 2.0));
    let (table, light) = (Table::new(&mut chance), Light::new(&mut chance));
    let (damage, grain) = (Damage::new(&mut chance), chance.between(0.005, 0.035));

    let page_pixels_per_mm = page.width() as f32 / paper.x;
    let shrink = ((page_pixels_per_mm / pixels_per_mm).round() as usize).max(1);
    let page = Grid {
        width: page.width() as usize,
        height: page.height() as usize,
        cells: page.as_chunks().0.to_vec(),
    };
    let page = page.map(from_bytes).coarser(shrink);
    let bends = Grid::from_fn((paper / MESH_MM).as_usizevec2().into(), |x, y| {
        damage.bend(&chance, middle(x, y) * MESH_MM)
    });
    RgbImage::from_fn(width, height, |x, y| {
        let at = to_paper.apply(middle(x as usize, y as usize));
        let bend = bends.sample(at / MESH_MM);
        let on_paper = at + bend.truncate();
        let colour = if (on_paper.cmpge(Vec2::ZERO) & on_paper.cmplt(paper)).all() {
            let on_print = (on_paper - paper / 2.0) / damage.copy_scale + paper / 2.0;
            let printed = page.sample(on_print * page_pixels_per_mm / shrink as f32);
            damage.on_paper(&chance, on_print - PaperSize::A4.margin_mm(), printed) * bend.z
        } else {
            table.colour(&chance, at)
        };
        let colour = damage.thumb(at - PaperSize::A4.margin_mm()).unwrap_or(colour);
        let [noise @ .., _] = chance.numbers.u32(..).to_le_bytes();
        to_pixel(0.03 + colour * light.at(at - paper / 2.0) + (2.0 * from_bytes(noise) - 1.0) * grain)
    })
}

/// From millimetres on the paper to pixels.
fn pose(chance: &mut Chance, paper: Vec2, size: Vec2) -> Homography {
    let quarter = if chance.one_in(5) { FRAC_PI_2 } else { 0.0 };
    let turn = Vec2::from_angle(quarter + PI * f32::from(chance.one_in(2)) + chance.between(-0.35, 0.35));
    let corners = CORNERS
        .map(|corner| turn.rotate(corner * paper / 2.0 + chance.direction() * chance.between(0.0, 20.0)));
    let reach = corners.iter().fold(Vec2::ZERO, |most, corner| most.max(corner.abs()));
    let scale = (size / 2.0 / reach).min_element() * chance.between(0.8, 1.0);
    let centre = size / 2.0 + (size / 2.0 - reach * scale) * chance.direction();
    let matches = [0, 1, 2, 3].map(|n| Match {
        on_sheet: (CORNERS[n] + 1.0) * paper / 2.0,
        in_photo: centre + corners[n] * scale,
        weight: 1.0,
    });
    Homography::fit(&matches).expect("the corners make a four-sided shape")
}

/// A table with a grain, and perhaps with things strewn on it.
struct Table {
    colour: Vec3,
    is_cluttered: bool,
}

impl Table {
    fn new(chance: &mut Chance) -> Self {
        let colours = [[150, 100, 60], [25, 25, 28], [250, 250, 250], [60, 110, 160], [140, 140, 135]];
        Self {
            colour: from_bytes(colours[chance.numbers.usize(..colours.len())]),
            is_cluttered: chance.one_in(3),
        }
    }

    fn colour(&self, chance: &Chance, at: Vec2) -> Vec3 {
        let tile = (at / 21.0 + 100.0).as_uvec2().as_vec2();
        if self.is_cluttered && chance.noise(tile) > 0.2 {
            return Vec3::from([9.0, 30.0, 70.0].map(|shift| f32::from(chance.noise(tile + shift) > 0.2)));
        }
        self.colour * (1.0 + 0.08 * chance.noise(at * Vec2::new(0.02, 0.4)))
    }
}

/// Light that falls off across the page, and perhaps a shadow, which is bluer.
struct Light {
    colour: Vec3,
    slope: Vec2,
    shadow: Vec3,
    toward_shadow: Vec2,
    shadow_edge_mm: [f32; 2],
}

impl Light {
    fn new(chance: &mut Chance) -> Self {
        let warmth = if chance.one_in(2) { chance.between(0.4, 1.0) } else { 0.0 };
        let depth = if chance.one_in(2) { chance.between(0.2, 0.5) } else { 0.0 };
        let (edge, softness) = (chance.between(-60.0, 80.0), chance.between(1.0, 5.0).powi(2));
        Self {
            colour: Vec3::ONE.lerp(Vec3::new(1.0, 0.84, 0.6), warmth) * chance.between(0.65, 0.92),
            slope: chance.direction() * chance.between(0.0, 0.001),
            shadow: 1.0 - depth * Vec3::new(1.04, 1.0, 0.93),
            toward_shadow: chance.direction(),
            shadow_edge_mm: [edge - softness, edge + softness],
        }
    }

    /// `at` is from the middle of the paper.
    fn at(&self, at: Vec2) -> Vec3 {
        let into_shadow = at.dot(self.toward_shadow) + at.perp_dot(self.toward_shadow).powi(2) * -0.0015;
        let shaded = ramp(self.shadow_edge_mm[0], self.shadow_edge_mm[1], into_shadow);
        self.colour * (1.0 + at.dot(self.slope)) * Vec3::ONE.lerp(self.shadow, shaded)
    }
}

/// What has happened to the paper.
struct Damage {
    /// Each crease's place, the direction across it, and how sharp it is.
    creases: Vec<(Vec2, Vec2, f32)>,
    /// Below 1 for a photocopy.
    copy_scale: f32,
    /// The middle of the marker that is under a thumb, or under a scribble of this colour.
    thumb: Option<Vec2>,
    scribble: Option<(Vec2, Vec3)>,
}

impl Damage {
    fn new(chance: &mut Chance) -> Self {
        let count = if chance.one_in(2) { 7 } else { 0 };
        let crease = |_| {
            (
                MIDDLE + chance.direction() * chance.between(0.0, 110.0),
                chance.direction(),
                chance.between(-1.0, 1.0),
            )
        };
        let creases = (0..count).map(crease).collect();
        let copy_scale = if chance.one_in(2) { chance.between(0.92, 0.99) } else { 1.0 };
        let (marker, cover) = (MARKERS[chance.numbers.usize(..4)], chance.numbers.u8(..4));
        let crayon = if chance.one_in(2) { Vec3::splat(0.12) } else { Vec3::new(0.15, 0.3, 0.75) };
        Self {
            creases,
            copy_scale,
            thumb: (cover == 0).then_some(marker),
            scribble: (cover == 1).then_some((marker, crayon)),
        }
    }

    /// How far the paper has moved at a point, in x and y, and how much light it catches there, in z.
    fn bend(&self, chance: &Chance, at: Vec2) -> Vec3 {
        if self.creases.is_empty() {
            return Vec3::Z;
        }
        let (mut moved, mut lit) = (Vec2::new(chance.noise(at / 45.0), chance.noise(at / 45.0 + 77.0)), 1.0);
        for &(place, across, sharpness) in &self.creases {
            let beyond = (at - place).dot(across) + 3.0 * chance.noise(at / 30.0 + place);
            let raised = ramp(45.0, 0.0, beyond.abs()) * sharpness;
            moved += across * raised;
            lit *= (1.0 + 0.05 * raised * beyond.signum()) * (1.0 - 0.12 * ramp(0.9, 0.0, beyond.abs()));
        }
        moved.extend(lit)
    }

    /// `at` is in the sheet's frame.
    fn on_paper(&self, chance: &Chance, at: Vec2, printed: Vec3) -> Vec3 {
        if let Some((marker, crayon)) = self.scribble
            && at.distance(marker) < 17.0
            && chance.noise(Vec2::new(0.6 * (at.x + at.y), 0.05 * (at.x - at.y))) > -0.2
        {
            return crayon;
        }
        if self.copy_scale == 1.0 {
            return printed;
        }
        // A copy has grey blacks, and specks of toner.
        let toner = chance.noise(at * 2.2);
        let is_speck = toner > 0.7 && chance.noise(at * 0.9 + 31.0) > 0.8;
        if is_speck {
            printed * 0.4
        } else {
            printed.max(Vec3::splat(0.22 + 0.1 * toner)) * (0.97 + 0.02 * toner)
        }
    }

    fn thumb(&self, at: Vec2) -> Option<Vec3> {
        let marker = self.thumb?;
        let outward = (marker - MIDDLE).signum().normalize();
        let from_bone = at.distance(marker + outward * (at - marker).dot(outward).max(-3.0));
        (from_bone < 11.0).then(|| Vec3::new(0.85, 0.62, 0.5) * (1.0 - 0.003 * from_bone * from_bone))
    }
}
