//! The surface of a rock, on which other scenery stands.

use glam::{Vec2, Vec3};

use crate::noise::{chance, noise};

/// A heap of chipped boulders, which about fills a unit ball.
pub struct Rock {
    seed: f32,
    /// The middle of each, and how far it juts.
    boulders: Vec<(Vec3, f32)>,
}

impl Rock {
    /// An obstacle stands at least this far out from the middle of a rock, in the rock's radii.
    pub(super) const SHALLOWEST_FOOT: f32 = 0.92;

    pub fn new(variant: u32, boulders: u32) -> Self {
        let boulder = |n: u32| {
            let dice = |k: u32| chance(variant * 977 + n * 3 + k);
            let up = (n as f32 + dice(0)) / boulders as f32;
            let round = Vec2::from_angle(n as f32 * 2.4 + 1.3 * dice(1)) * (1.0 - up * up).sqrt();
            (Vec3::new(round.x, up, round.y), 0.84 + 0.2 * dice(2))
        };
        Self { seed: variant as f32 * 3.1, boulders: (0..boulders).map(boulder).collect() }
    }

    /// Its surface in this direction, and how open to the light that is.
    pub fn surface(&self, way: Vec3) -> (Vec3, f32) {
        let at = way + self.seed;
        let (broad, middling) = (noise(at * 2.9), noise(at * Vec3::new(6.0, 9.0, 6.0)));
        let bent = (way + Vec3::new(broad - 0.5, middling * 0.5 - 0.25, 0.5 - broad) * 0.25).normalize();
        let (mut nearest, mut next) = ((-1.0, 1.0), -1.0_f32);
        for &(middle, juts) in &self.boulders {
            let near = bent.with_y(bent.y.abs()).dot(middle);
            next = next.max(near.min(nearest.0));
            nearest = if near > nearest.0 { (near, juts) } else { nearest };
        }
        let out_of_crack = ((nearest.0 - next) * 9.0).min(1.0);
        let bulge = out_of_crack * (2.0 - out_of_crack);
        let rough = 0.16 * (middling - 0.5).abs() + 0.045 * noise(at * 17.0) + 0.06 * broad;
        let radius = 0.83 + (nearest.1 - 0.72) * bulge - rough;
        (way * radius, (0.2 + 0.8 * bulge) * (1.25 - 3.0 * rough))
    }

    /// The height of its top over a point of the unit circle, if it is there.
    pub(super) fn height_over(&self, at: Vec2) -> Option<f32> {
        let is_inside = |height: &f32| {
            let point = Vec3::new(at.x, *height, at.y);
            point.length() < self.surface(point.normalize()).0.length()
        };
        (1..=60).rev().map(|step| step as f32 / 50.0).find(is_inside)
    }
}
