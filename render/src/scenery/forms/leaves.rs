//! The forms that are mostly flat strips: bushes, grass, roots and spines.

use std::f32::consts::{PI, TAU};

use glam::Vec3;
use models::noise::mix;

use super::{FormMesh, Marks, around, spread_out};

const SHARES: [f32; 5] = [0.25, 0.6, 1.0, 1.0, 1.0];
/// The ball from which spines stand out, as a share of the egg.
const URCHIN_BODY: f32 = 0.55;

impl FormMesh<'_> {
    /// Adds a leaf. `spine` gives its middle line in the unit box, and `side` half its width.
    fn add_leaf(
        &mut self,
        segments: usize,
        spine: impl Fn(f32) -> Vec3,
        side: impl Fn(f32) -> Vec3,
        part: f32,
    ) {
        let radii = self.radii;
        self.add_surface(segments, 1, |along, across| {
            let (unit, length_m) = (spine(along), ((spine(along) - spine(0.0)) * radii).length());
            let open = mix(0.2, 1.0, (unit.length() * 1.3).min(1.0));
            let marks = Marks { open, tip: 0.7 * along.powi(3), loose_m: length_m * along, part };
            (unit * radii + side(along) * (2.0 * across - 1.0), marks)
        });
    }

    pub(super) fn add_bush(&mut self) {
        let (count, stouter) = self.parts_shown(SHARES);
        let half_m = 0.034 * self.width_m() * self.kind.thickness * stouter;
        for n in 0..count {
            let dice = self.dice(n);
            let stray = |first: u32| Vec3::new(dice(first), dice(first + 1), dice(first + 2)) - 0.5;
            let way = spread_out(n, count, mix(0.2, -0.8, self.kind.spread)) + 0.5 * stray(6);
            let end = self.on_egg(way.normalize()) / self.radii * (0.7 + 0.3 * dice(0));
            // Each frond has a root of its own, curls its own way, and is broadest near its blunt end.
            let (from, curl) =
                ((end * (0.25 + 0.35 * dice(2)) + 0.5 * stray(9)).with_y(0.0), 1.6 * stray(12));
            let spine = |along: f32| from.lerp(end, along) + curl * along * (1.0 - along);
            let side = |along: f32| {
                let turned = (end - from).cross(stray(15) + along * stray(18)).normalize_or(Vec3::X);
                turned * half_m * (0.25 + along - 0.75 * along.powi(8))
            };
            self.add_leaf([2, 2, 4, 6, 8][self.level], spine, side, dice(4));
        }
    }

    pub(super) fn add_grass(&mut self) {
        let (count, stouter) = self.parts_shown(SHARES);
        let half_m = 0.018 * self.radii.y * self.kind.thickness * stouter;
        for n in 0..count {
            let (dice, out) = (self.dice(n), around(n as f32 * 0.382));
            let bend = (out * 0.6 + Vec3::X * 0.4) * self.kind.spread * (0.4 + dice(1));
            let spine = |along: f32| {
                out * 0.55 * dice(2).sqrt()
                    + (bend * along + Vec3::Y * (1.5 - 0.5 * along)) * along * (0.45 + 0.55 * dice(0))
            };
            let side = around(dice(3)) * half_m;
            self.add_leaf(
                [2, 3, 4, 6, 8][self.level],
                spine,
                |along| side * (1.0 - 0.7 * along.powi(6)),
                dice(4),
            );
        }
    }

    pub(super) fn add_roots(&mut self) {
        let (count, stouter) = self.parts_shown(SHARES);
        let half_m = 0.011 * self.width_m() * self.kind.thickness * stouter;
        for n in 0..count {
            let dice = self.dice(n);
            let spine = |along: f32| {
                let way = around(n as f32 * 0.382 + 0.08 * (along * 9.0 + dice(0) * TAU).sin() * dice(3));
                way * (0.08 + (0.42 + 0.5 * dice(1)) * along)
                    + Vec3::Y * (0.5 + 0.5 * dice(2)) * (1.0 - along * along)
            };
            let side = (spine(1.0).cross(Vec3::Y).normalize() + 0.6 * Vec3::Y) * half_m;
            self.add_leaf([2, 3, 5, 7, 9][self.level], spine, |_| side, dice(4));
        }
    }

    pub(super) fn add_spines(&mut self) {
        let (count, stouter) = self.parts_shown(SHARES);
        let (radii, middle) = (self.radii, Vec3::Y * 0.35);
        let on_egg = |way: Vec3, share: f32| way.with_y(0.65 * way.y) * share + middle;
        let rings = [2, 3, 4, 6, 8][self.level];
        self.add_surface(rings, 2 * rings, |down, turns| {
            let way = around(turns) * (down * PI).sin() + Vec3::Y * (down * PI).cos();
            (on_egg(way, URCHIN_BODY) * radii, Marks { open: 0.3, ..Marks::default() })
        });
        let half_m = 0.016 * self.width_m() * self.kind.thickness * stouter;
        for n in 0..count {
            let dice = self.dice(n);
            let way =
                (spread_out(n, count, -0.5) + 0.3 * (Vec3::new(dice(1), dice(2), dice(3)) - 0.5)).normalize();
            let spine = |along: f32| on_egg(way, mix(0.9 * URCHIN_BODY, 0.85 + 0.15 * dice(4), along));
            let side = way.cross(Vec3::Z).normalize_or(Vec3::X) * half_m;
            self.add_leaf(1, spine, |along| side * (1.0 - 0.7 * along), dice(0));
        }
    }
}
