//! Where one piece meets another.

use glam::Vec3;

use super::loft::Surface;
use crate::body::{Body, BodyPart};
use crate::ramp;

/// The skin of a mass near some point.
struct Near {
    /// How far outside the mass the point is. It is negative inside.
    clearance: f32,
    normal: Vec3,
    up: f32,
}

impl Surface<'_> {
    /// A mean over this mass's points, in which the nearest count for nearly all. Unlike the one nearest point, it
    /// changes smoothly.
    fn near(&self, point: Vec3) -> Option<Near> {
        const WINDOW: f32 = 0.06;
        const BLUR: f32 = 0.006;
        let (mut total, mut sum) = (0.0, Near { clearance: 0.0, normal: Vec3::ZERO, up: 0.0 });
        for ring in self.samples.chunks(self.columns) {
            let window = 1.0 - ((ring[0].point.x - point.x) / WINDOW).powi(2);
            for sample in ring.iter().take_while(|_| window > 0.0) {
                let offset = point - sample.point;
                let weight = window / (offset.length_squared() / (BLUR * BLUR) + 1.0).powi(4);
                sum.clearance += weight * offset.dot(sample.normal);
                sum.normal += weight * sample.normal;
                sum.up += weight * sample.up;
                total += weight;
            }
        }
        let normal = sum.normal.normalize_or(Vec3::Y);
        (total > 0.0).then(|| Near { clearance: sum.clearance / total, normal, up: sum.up / total })
    }

    fn is_mass(&self, part: BodyPart) -> bool {
        self.part == part && !self.piece.is_blade()
    }
}

fn nearest(masses: &[Surface], part: BodyPart, point: Vec3) -> Option<Near> {
    let near = masses.iter().filter(|mass| mass.is_mass(part)).filter_map(|mass| mass.near(point));
    near.min_by(|a, b| a.clearance.total_cmp(&b.clearance))
}

/// From 0 behind the corner of the mouth to 1 in front of it.
fn in_front_of_hinge(body: &Body, point: Vec3) -> f32 {
    body.mouth.hinge.map_or(0.0, |[along, _]| ramp(0.95 * along, 0.78 * along, 0.5 - point.x))
}

/// Flares a piece where it leaves the masses before it, and turns its normals into theirs, so that no crease shows.
pub(super) fn grow_out_of(surface: &mut Surface, earlier: &[Surface], body: &Body) {
    let (radius, is_jaw) = (surface.piece.join, surface.part == BodyPart::Jaw);
    for sample in surface.samples.iter_mut().filter(|_| radius > 0.0) {
        let Some(host) = nearest(earlier, BodyPart::Trunk, sample.point) else { continue };
        // Lips keep their crease.
        let share = if is_jaw { 1.0 - in_front_of_hinge(body, sample.point) } else { 1.0 };
        let closeness = share * (1.0 - host.clearance / (2.0 * radius)).clamp(0.0, 1.0).powi(2);
        let thinness = (sample.quarter_girth / (6.0 * radius)).min(1.0);
        sample.point +=
            sample.normal.reject_from_normalized(host.normal) * 0.4 * radius * closeness * thinness;
        sample.normal = sample.normal.lerp(host.normal, closeness).normalize_or(host.normal);
        sample.joined = ramp(3.0 * radius, 0.0, host.clearance);
        sample.up += (host.up - sample.up) * sample.joined;
    }
}

/// Marks as the inside of the mouth all of the jaw that is in the head, and all of the head that is in the jaw.
pub(super) fn line_the_mouth(surfaces: &mut [Surface], body: &Body) {
    for (part, other) in [(BodyPart::Trunk, BodyPart::Jaw), (BodyPart::Jaw, BodyPart::Trunk)] {
        for nth in 0..surfaces.len() {
            for n in 0..if surfaces[nth].is_mass(part) { surfaces[nth].samples.len() } else { 0 } {
                let point = surfaces[nth].samples[n].point;
                if let Some(near) = nearest(surfaces, other, point) {
                    let from_lips = &mut surfaces[nth].samples[n].from_lips;
                    *from_lips = from_lips.min(near.clearance);
                }
            }
        }
    }
    // Behind the corner of the mouth, the two are one skin.
    for surface in surfaces.iter_mut().filter(|surface| surface.piece.hollow == 0.0) {
        for sample in &mut surface.samples {
            let share = in_front_of_hinge(body, sample.point);
            sample.from_lips = sample.from_lips * share + 0.012 * (1.0 - share).powi(2);
        }
    }
}
