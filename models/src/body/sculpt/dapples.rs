//! Patterns that are scattered through space, so that they lie evenly on a body of any shape.

use glam::{IVec3, Vec2, Vec3};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::loft::Sample;
use crate::body::noise::{lattice_point, smooth_noise, solid_noise};
use crate::{Colour, Faults, KeyPath, ramp};

/// One pattern that is scattered over a sculpted body. Sizes are shares of its length.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Dapples {
    pub pattern: DapplePattern,
    pub colour: Colour,
    /// Of the middle of each spot, or of each plate. On plates with `centres` it is laid on in streaks.
    pub inner: Option<Colour>,
    /// The distance from one to the next.
    pub size: f32,
    /// The share of that which a spot, a cloud or the seam between plates fills.
    pub width: f32,
    pub opacity: f32,
    /// The stretch that they cover, from the nose.
    pub along: [f32; 2],
    /// The band that they cover, from the belly, -1, to the back, 1.
    pub up: [f32; 2],
    /// The names of the pieces that they cover. Left out, all.
    pub pieces: Vec<String>,
    /// The middle of each plate as seen from above, along and to the side. Left out, they are scattered.
    pub centres: Vec<[f32; 2]>,
}

impl Default for Dapples {
    fn default() -> Self {
        Self {
            pattern: DapplePattern::Spots,
            colour: Colour([0xff; 3]),
            inner: None,
            size: 0.03,
            width: 0.4,
            opacity: 1.0,
            along: [-1.0, 2.0],
            up: [-2.0, 2.0],
            pieces: Vec::new(),
            centres: Vec::new(),
        }
    }
}

/// The shape of a set of dapples.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum DapplePattern {
    Spots,
    /// Ragged patches.
    Clouds,
    /// The seams between scales or the plates of a shell.
    Plates,
}

impl Dapples {
    /// `skin` with these painted over it. `mottle` runs from -1 to 1.
    pub(super) fn over(&self, skin: Vec3, at: &Sample, mottle: f32, pixel: f32) -> Vec3 {
        let inside = |at: f32, [from, to]: [f32; 2], blur: f32| ramp(-blur, blur, (at - from).min(to - at));
        let strength =
            inside(0.5 - at.point.x, self.along, 0.02) * inside(at.up, self.up, 0.1) * self.opacity;
        if strength == 0.0 {
            return skin;
        }
        let (point, blur, colour) =
            (at.point / self.size, (pixel / self.size).max(0.02), self.colour.to_vec3());
        let painted = match self.pattern {
            DapplePattern::Clouds => {
                let noise = solid_noise(point) + 0.5 * solid_noise(point * 2.3) + 0.25 * mottle;
                skin.lerp(colour, ramp(-0.25, 0.25, noise + 2.0 * self.width - 1.0))
            }
            DapplePattern::Spots => {
                // Measured along the skin, a spot is as large whether its centre lies in the skin or near it.
                let [offset, _] = two_nearest(scattered(point, 0.55));
                let radii = offset.reject_from_normalized(at.normal).length() / (0.5 * self.width).max(1e-3);
                let radii = radii * (1.0 + 0.2 * mottle + 0.25 * solid_noise(point * 0.9));
                let edge = 2.0 * blur / self.width.max(1e-3) + 0.08;
                let spot =
                    self.inner.map_or(colour, |inner| colour.lerp(inner.to_vec3(), ramp(0.7, 0.2, radii)));
                skin.lerp(spot, ramp(1.0 + edge, 1.0 - edge, radii))
            }
            DapplePattern::Plates => {
                let from_above = |&[along, side]: &[f32; 2]| {
                    Vec3::new(0.5 - along - at.point.x, 0.0, side - at.point.z.abs()) / self.size
                };
                let [own, next] = if self.centres.is_empty() {
                    two_nearest(scattered(point, 0.7))
                } else {
                    two_nearest(self.centres.iter().map(from_above))
                };
                let from_seam = (own + next).dot((next - own).normalize_or_zero()) / 2.0;
                let streaked = self.inner.map_or(skin, |inner| {
                    // The streaks spread from near the back of the plate, where it began to grow.
                    let ray = Vec2::new(own.x - 0.2, own.z).normalize_or_zero() + (point + own).x * 3.0;
                    let streak = smooth_noise(ray * 2.6) + 0.6 * smooth_noise(ray * 8.0) + 0.4 * mottle;
                    let cover =
                        if self.centres.is_empty() { 0.9 + 0.1 * streak } else { ramp(-0.3, 0.9, streak) };
                    skin.lerp(inner.to_vec3(), cover * ramp(0.0, 0.12, from_seam))
                });
                let half = 0.5 * self.width;
                (streaked * (0.8 + 0.2 * ramp(0.0, 0.2, from_seam)))
                    .lerp(colour, ramp(half + blur, half - blur, from_seam))
            }
        };
        skin.lerp(painted, strength)
    }

    pub(super) fn check(&self, at: &KeyPath, faults: &mut Faults) {
        faults.within(at.key("size"), self.size, 0.002..=1.0);
        faults.within(at.key("width"), self.width, 0.0..=1.0);
        faults.within(at.key("opacity"), self.opacity, 0.0..=1.0);
        faults.all_within(at.key("along"), &self.along, -1.0..=2.0);
        faults.all_within(at.key("up"), &self.up, -2.0..=2.0);
        faults.at_most(at.key("centres"), self.centres.len(), 48, "centres");
        faults.all_within(at.key("centres"), self.centres.as_flattened(), -1.0..=2.0);
    }
}

/// The ways from a point to the eight points round it, of a lattice that is shaken by up to `jitter` of its spacing.
fn scattered(point: Vec3, jitter: f32) -> impl Iterator<Item = Vec3> {
    let corner = point.floor().as_ivec3();
    (0..8).map(move |n| {
        let cell = corner + IVec3::new(n & 1, n >> 1 & 1, n >> 2);
        cell.as_vec3() + 0.5 * jitter * lattice_point(cell) - point
    })
}

fn two_nearest(offsets: impl Iterator<Item = Vec3>) -> [Vec3; 2] {
    offsets.fold([Vec3::splat(1e3); 2], |[first, second], offset| match offset.length_squared() {
        nearer if nearer < first.length_squared() => [offset, first],
        nearer if nearer < second.length_squared() => [first, offset],
        _ => [first, second],
    })
}
