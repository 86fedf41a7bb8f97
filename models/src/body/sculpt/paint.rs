//! Paints a sculpted body's skin.

use glam::{Vec2, Vec3};
use image::{Rgba, RgbaImage};

use super::atlas::{MARGIN, Tile};
use super::loft::{Sample, Surface};
use super::{Dapples, Sculpt};
use crate::body::brushwork::Stencil;
use crate::body::marks::SkinPoint;
use crate::body::noise::solid_noise;
use crate::body::outline::spline;
use crate::body::{Body, BodyPart, Viewpoint};
use crate::{names, ramp};

pub(super) fn skin(
    body: &Body,
    sculpt: &Sculpt,
    surfaces: &[Surface],
    tiles: &[Tile],
    pixels: [u32; 2],
) -> RgbaImage {
    let opaque = |colour: Vec3| Rgba(colour.extend(1.0).to_array().map(|share| (share * 255.0 + 0.5) as u8));
    let mut skin = RgbaImage::from_pixel(pixels[0], pixels[1], opaque(body.colour.to_vec3()));
    let whole = Vec2::new(pixels[0] as f32, pixels[1] as f32);
    let eye = surfaces.iter().find(|surface| surface.part == BodyPart::Eye).map(|ball| ball.samples[0].point);
    for (surface, tile) in surfaces.iter().zip(tiles) {
        let pixel = (surface.size / (tile.size * whole)).max_element();
        let is_on_it = |dapples: &&Dapples| {
            dapples.pieces.is_empty()
                || dapples.pieces.iter().any(|name| names::same(name, &surface.piece.name))
        };
        let painter = Painter {
            body,
            sculpt,
            surface,
            pixel,
            eye,
            dapples: sculpt.dapples.iter().filter(is_on_it).collect(),
            stencils: body.skin.brushwork.iter().flat_map(|work| work.stencils(pixel)).collect(),
        };
        let [from, to] = [tile.corner - MARGIN, tile.corner + tile.size + MARGIN]
            .map(|corner| (corner * whole).round().min(whole).as_uvec2());
        for (x, y) in (from.y..to.y).flat_map(|y| (from.x..to.x).map(move |x| (x, y))) {
            let share = ((Vec2::new(x as f32, y as f32) + 0.5) / whole - tile.corner) / tile.size;
            let colour =
                if surface.part == BodyPart::Eye { eyeball(body, share.x) } else { painter.colour(share) };
            skin.put_pixel(x, y, opaque(colour));
        }
    }
    skin
}

/// `outward` runs from the middle of the pupil to the ball's equator.
fn eyeball(body: &Body, outward: f32) -> Vec3 {
    let iris = body.eye.unwrap_or_default().colour.to_vec3() * ramp(0.8, 0.35, outward);
    Vec3::splat(0.015).lerp(iris, ramp(0.33, 0.39, outward))
}

/// Paints one piece.
struct Painter<'a> {
    body: &'a Body,
    sculpt: &'a Sculpt,
    surface: &'a Surface<'a>,
    /// The size of one of its pixels on the body.
    pixel: f32,
    /// Where the right pupil is.
    eye: Option<Vec3>,
    dapples: Vec<&'a Dapples>,
    stencils: Vec<Stencil<'a>>,
}

impl Painter<'_> {
    fn colour(&self, share: Vec2) -> Vec3 {
        let (at, piece, skin) = (self.surface.at(share), self.surface.piece, &self.body.skin);
        let along = 0.5 - at.point.x;
        // No living skin is one even colour, and its shades meet along a ragged line.
        let broad = solid_noise(at.point * Vec3::new(11.0, 19.0, 19.0));
        let mottle = 0.45 * broad + 0.35 * solid_noise(at.point * 52.0) + 0.3 * solid_noise(at.point * 150.0);
        let from_trailing_edge = if piece.is_blade() {
            at.quarter_girth * (0.5 + 0.5 * (share.y * std::f32::consts::TAU).cos()) + at.joined * 0.05
        } else {
            f32::INFINITY
        };

        let mut colour = self.shaded(&at, mottle);
        colour = self.dapples.iter().fold(colour, |colour, it| it.over(colour, &at, mottle, self.pixel));
        // What is painted from the side misses the fins that stand out toward the painter.
        let on_flank = if piece.is_blade() && piece.is_paired() { at.joined.powi(4) } else { 1.0 };
        let point = SkinPoint {
            along,
            up: at.up,
            half_height: at.quarter_girth,
            from_fin_edge: from_trailing_edge,
            mottle,
        };
        let marked = skin.marks.iter().fold(colour, |colour, marks| marks.over(colour, &point));
        colour = colour.lerp(marked, if piece.is_blade() { at.joined.powi(4) } else { 1.0 });
        for stencil in &self.stencils {
            let (across, strength) = match stencil.work.from {
                Viewpoint::Side => (at.point.y, on_flank),
                Viewpoint::Above => (at.point.z.abs(), ramp(-0.1, 0.15, at.up)),
                Viewpoint::Below => (at.point.z.abs(), ramp(0.1, -0.15, at.up)),
            };
            colour = stencil.over(colour, Vec2::new(along, across), mottle, strength);
        }
        let rim = piece.rim.map_or(colour * 0.75, |rim| rim.to_vec3());
        colour = colour.lerp(rim, ramp(0.014, 0.001, from_trailing_edge + 0.004 * mottle));
        self.with_face(colour * (1.0 + self.sculpt.mottle * mottle), &at)
    }

    /// Dark above and pale below.
    fn shaded(&self, at: &Sample, mottle: f32) -> Vec3 {
        let (sculpt, piece, skin) = (self.sculpt, self.surface.piece, &self.body.skin);
        let line = spline(&sculpt.belly_line, (0.5 - at.point.x).clamp(0.0, 1.0));
        let shade = at.up + 0.6 * sculpt.mottle * mottle;
        let pale = ramp(line + sculpt.belly_blur, line - sculpt.belly_blur, shade);
        let upper = skin.flank.to_vec3().lerp(self.body.colour.to_vec3(), ramp(0.0, 0.6, shade));
        let shaded = upper.lerp(skin.belly.to_vec3(), pale);
        let Some(own) = piece.colour.or(piece.is_blade().then_some(skin.fins)) else { return shaded };
        let under = piece.under.unwrap_or(skin.belly).to_vec3();
        own.to_vec3().lerp(under, ramp(0.0, -0.4, shade)).lerp(shaded, at.joined)
    }

    /// Adds the lids round the eye, the lips, and the inside of the mouth.
    fn with_face(&self, mut colour: Vec3, at: &Sample) -> Vec3 {
        if let Some((pupil, eye)) = self.eye.zip(self.body.eye) {
            let offset = (at.point.with_z(at.point.z.abs()) - pupil) / eye.ball_radius();
            let radii = (offset * Vec3::new(0.75, 1.1, 1.0)).length();
            let lid = ramp(0.5, 0.0, (radii - 1.65).abs());
            colour *= 1.0 - 0.65 * ramp(1.45, 0.95, radii) + 0.12 * lid - 0.2 * ramp(3.6, 1.6, radii);
        }
        if self.surface.part == BodyPart::Jaw {
            // The head shades the lower lip, which would otherwise catch the sun.
            colour *= 1.0 - 0.4 * ramp(-0.4, 0.5, at.normal.y) * ramp(0.012, 0.006, at.from_lips);
        }
        let lips = self.pixel.max(0.0012);
        let hinge = self.body.mouth.hinge.map_or(1.0, |[along, _]| along);
        let daylight = ramp(-0.035, 0.0, at.from_lips) * ramp(hinge, 0.2 * hinge, 0.5 - at.point.x);
        let inside = self.body.mouth.colour.to_vec3() * (0.15 + 0.85 * daylight);
        (colour * (1.0 - 0.6 * ramp(2.0 * lips, 0.0, at.from_lips)))
            .lerp(inside, ramp(-lips, -3.0 * lips, at.from_lips))
    }
}
