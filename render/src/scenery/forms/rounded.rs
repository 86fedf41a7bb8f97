//! The forms that are turned about an axis: tables, mounds and hollow tubes.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};
use models::noise::{mix, noise};
use models::ramp;

use super::{FormMesh, Marks, around, spread_out};

impl FormMesh<'_> {
    pub(super) fn add_table(&mut self) {
        let (plates, radii, level) = (self.kind.parts(), self.radii, self.level);
        let (cupped, thick) = (1.0 - self.kind.spread, 0.035 * self.kind.thickness);
        for n in 0..plates {
            let (dice, rank) = (self.dice(n), n as f32 / (plates - 1).max(1) as f32);
            // Several plates wind down round the stalk, from the smallest.
            let (middle, reach, rim_y) = match plates {
                1 => (Vec3::ZERO, 1.0, 0.8),
                _ => (
                    around(0.382 * n as f32) * mix(0.12, 0.42, rank.sqrt()),
                    mix(0.45, 0.6, rank),
                    mix(0.95, 0.5, rank),
                ),
            };
            let top = move |out: f32, turns: f32| {
                let way = around(turns);
                let lobes = 0.32 * noise(way * 1.7 + 40.0 * dice(0))
                    + 0.14 * noise(way * 6.0 + 9.0)
                    + 0.05 * noise(way * 19.0);
                let at = middle + way * out * reach * (1.17 - lobes).min(1.02);
                let ripple = (noise(at * 3.2 + 30.0 * dice(1)) - 0.5) * (0.1 + 0.4 * cupped) * out;
                let tilt = (at - middle).dot(around(dice(2))) * 0.07;
                at.with_y(rim_y - (0.04 + 0.45 * cupped) * (1.0 - out.powf(1.3)) + ripple + tilt)
            };
            let [rings, spokes] = [[1, 7], [2, 14], [4, 32], [7, 64], [10, 110]][level];
            self.add_surface(rings, spokes, |out, turns| {
                let out = out.powf(0.6);
                let marks = Marks {
                    open: mix(0.7, 1.0, out),
                    tip: ramp(0.84, 1.05, out),
                    part: dice(3),
                    ..Marks::default()
                };
                (top(out, turns) * radii, marks)
            });
            // The underside goes from the rim in to the stalk, and down that.
            self.add_surface([2, 3, 5, 8, 8][level], spokes, |down, turns| {
                let (out, sink) = ((1.0 - down * 1.25).max(0.0), ramp(0.55, 1.0, down));
                let rib = noise(around(turns) * 13.0 + out);
                let depth = thick * (1.5 + 2.0 * rib) * down.sqrt() + 0.25 * down * down;
                let at = top(mix(0.13, 1.0, out), turns) - Vec3::Y * depth;
                let at = at.lerp((at - middle).with_y(-0.25), sink * sink);
                let open = mix(0.5, 1.0, out) * (0.55 + 0.7 * rib);
                (at * radii, Marks { open, tip: ramp(0.9, 1.0, out), part: dice(3), ..Marks::default() })
            });
            // A single plate bristles with short, upright shoots.
            let shoots = if plates == 1 { [0, 0, 350, 900, 1500][level] } else { 0 };
            let radius_m = 0.3 * self.width_m() / (shoots as f32).sqrt();
            for shoot in 0..shoots {
                let dice = self.dice(100 + shoot);
                let (out, turns) = (
                    ((shoot as f32 + dice(0)) / shoots as f32).sqrt(),
                    shoot as f32 * 0.381_966 + 0.01 * dice(1),
                );
                let (root, edge) = (top(out, turns) * radii, ramp(0.8, 1.0, out));
                let way = Vec3::Y * (1.0 - 0.7 * edge)
                    + around(turns) * (0.25 * out + 0.7 * edge)
                    + 0.25 * around(dice(2));
                self.add_tube([1, if level < 4 { 3 } else { 4 }], true, |along| {
                    let marks = Marks {
                        open: mix(0.35, 1.0, along),
                        tip: along * (0.25 + 0.75 * edge),
                        loose_m: 0.0,
                        part: dice(4),
                    };
                    (
                        root + way * along * radius_m * (1.2 + 1.4 * dice(3)),
                        radius_m * mix(0.95, 0.5, along),
                        marks,
                    )
                });
            }
        }
    }

    pub(super) fn add_mounds(&mut self) {
        let (count, radii) = (self.kind.parts(), self.radii);
        // One fills the egg. Several are set round a smaller one.
        let lobe = (1.35 * self.kind.thickness / (count as f32).sqrt()).min(0.7);
        for n in 0..count {
            let dice = self.dice(n);
            let (middle, size) = match (n, count) {
                (0, 1) => (Vec3::ZERO, 1.0),
                (0, _) => (Vec3::ZERO, 1.0 - 0.8 * lobe),
                _ => {
                    let size = lobe * (0.7 + 0.5 * dice(0));
                    let way = spread_out(n - 1, count - 1, mix(0.2, -0.5, self.kind.spread));
                    (way * (1.0 - size) * (1.08 - 0.2 * dice(1)), size)
                }
            };
            let rings = ([4.0, 7.0, 14.0, 24.0, 40.0][self.level] * size.sqrt()).max(3.0) as usize;
            self.add_surface(rings, 2 * rings, |down, turns| {
                let level = Vec2::from_angle(down * 0.8 * PI);
                let way = around(turns) * level.y + Vec3::Y * level.x;
                let (broad, fine) = (noise(way * 1.6 + 30.0 * dice(2)), noise(way * 4.2 + 30.0 * dice(3)));
                // Below its widest it hardly tucks in, so that it sits in the ground rather than on it.
                let skirted = (around(turns) * level.y.abs().powf(if level.x < 0.0 { 0.35 } else { 1.0 }))
                    .with_y(way.y);
                let at = middle + skirted * size * (0.8 + 0.26 * broad + 0.09 * fine);
                // The lobes of a clump are bent out of round together.
                let bend =
                    Vec3::new(noise(at * 2.6 + 3.0), noise(at * 2.6 + 11.0), noise(at * 2.6 + 23.0)) - 0.5;
                let at = at + bend * if count == 1 { 0.0 } else { 0.3 };
                let crease = if count == 1 { 1.0 } else { 0.2 + 0.8 * ramp(0.95 - lobe, 1.0, at.length()) };
                let open = crease * mix(0.3, 1.0, ramp(-0.55, 0.45, at.y)) * (0.8 + 0.35 * fine);
                (at.with_y(0.35 + 0.65 * at.y) * radii, Marks { open, part: dice(4), ..Marks::default() })
            });
        }
    }

    pub(super) fn add_hollow_tubes(&mut self) {
        let (count, radii) = (self.kind.parts(), self.radii);
        let girth = (0.85 / (count as f32).powf(0.7) * self.kind.thickness).min(0.9);
        for n in 0..count {
            let (dice, rank) = (self.dice(n), n as f32 / count as f32);
            let (height, girth) = (1.0 - 0.6 * rank * (0.5 + 0.5 * dice(0)), girth * (1.0 - 0.3 * rank));
            let lean = around(0.382 * n as f32 + 0.1 * dice(1))
                * rank.sqrt()
                * (1.0 - girth)
                * (0.5 + self.kind.spread).min(1.0);
            let [rows, spokes] = [[4, 4], [6, 6], [12, 10], [24, 18], [36, 30]][self.level];
            // Up the inside for a third of the rows, over the lip, and down the outside.
            self.add_surface(rows, spokes, |along, turns| {
                let (inner, outer) = ((along * 3.0).min(1.0), (along * 1.5 - 0.5).max(0.0));
                let up = (mix(0.55, 1.0, inner.sqrt()) - 1.15 * outer.powf(1.5)) * height;
                let wall = mix(0.0, 0.72, inner.powf(0.3)) + 0.28 * ramp(0.0, 0.1, outer);
                let (share, way) = ((up / height).max(0.0), around(turns));
                let middle = lean * mix(0.35, 1.0, share.powf(0.6)) + Vec3::Y * up;
                let lumpy = 0.78
                    + 0.4 * noise((middle + way * girth) * radii / (girth * radii.x) * 1.1 + 20.0 * dice(2));
                let belly = mix(0.55, 1.0, ramp(0.0, 0.6, share)) - 0.12 * ramp(0.75, 1.0, share);
                let open = if outer > 0.0 { mix(0.3, 1.0, share) } else { inner.powi(4) };
                let tip = ramp(0.86, 1.0, share) * inner * inner;
                let marks = Marks { open, tip, loose_m: up.max(0.0) * radii.y * share, part: dice(3) };
                ((middle + way * girth * wall * lumpy * belly) * radii, marks)
            });
        }
    }
}
