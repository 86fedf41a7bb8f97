//! A column with a crown of tentacles.

use glam::{Vec3, Vec3Swizzles};
use models::noise::{mix, noise};
use models::ramp;

use super::{FormMesh, Marks, around, spread_out};

/// The disc from which the tentacles grow, as a share of the egg.
const DISC: f32 = 0.56;
/// No tentacle reaches this far, in the same measure.
const FARTHEST: f32 = 1.25;

impl FormMesh<'_> {
    pub(super) fn add_tentacles(&mut self) {
        let (radii, level, shift) = (self.radii, self.level, 30.0 * self.dice(0)(9));
        let on_disc = move |way: Vec3| {
            let folds = 0.5 * (noise(way.with_y(0.0) * 2.0 + shift) - 0.5) * (1.0 - way.y);
            (way * DISC * 1.15).with_y(0.1 + 0.42 * way.y + folds) * radii
        };
        self.add_surface([3, 4, 6, 9, 12][level], [5, 7, 12, 20, 28][level], |down, turns| {
            let up = 1.0 - (down * 1.6).min(1.15);
            let rim = on_disc(around(turns) * (1.0 - up * up).sqrt() + Vec3::Y * up);
            let column = ramp(0.7, 1.0, down);
            let at = rim.lerp(around(turns) * 0.3 * radii - Vec3::Y * 0.25 * radii.y, column);
            (at, Marks { open: mix(0.25, 0.12, column), ..Marks::default() })
        });

        let (count, stouter) = self.parts_shown([0.1, 0.28, 0.6, 1.0, 1.0]);
        let radius_m = 0.0095 * self.width_m() * self.kind.thickness * stouter;
        let middle = self.on_egg(Vec3::ZERO);
        let egg = self.on_egg(Vec3::ONE) - middle;
        for n in 0..count {
            let (dice, way) = (self.dice(n), spread_out(n, count, -0.45));
            let (root, end) = (on_disc(way), self.on_egg(way));
            let length_m = root.distance(end) * (0.95 + 0.4 * dice(0));
            // Neighbours curl the same way.
            let curl = Vec3::new(noise(way * 2.3 + shift), 0.5, noise(way * 2.3 + shift + 17.0)) - 0.5;
            let stray = Vec3::new(dice(1), dice(2), dice(3)) - 0.5;
            let bend = 2.6 * curl + stray + Vec3::Y * mix(0.2, -0.85, self.kind.spread) * (1.0 - way.y);
            let start = ((end - root).normalize() + 0.3 * Vec3::Y * way.y - 0.3 * bend).normalize();
            self.add_tube([[1, 2, 3, 5, 7][level], [3, 3, 4, 5, 7][level]], true, |along| {
                let wriggle = stray.zxy() * 0.28 * (along * 6.0).sin();
                let at = root + (start * along + bend * 0.7 * along * along + wriggle) * length_m;
                // One that would leave the egg, and so its obstacle, curls along it.
                let outward = ((at - middle) / egg).length() / FARTHEST;
                let at = middle + (at - middle) / (1.0 + outward.powi(6)).powf(1.0 / 6.0);
                let marks = Marks {
                    open: mix(0.45, 1.0, along) * mix(0.85, 1.0, way.y.max(0.0)),
                    tip: ramp(0.7, 1.1, along),
                    loose_m: length_m * along * along,
                    part: dice(4),
                };
                (at, radius_m * (1.1 - 0.3 * along + 0.2 * ramp(0.8, 1.0, along)), marks)
            });
        }
    }
}
