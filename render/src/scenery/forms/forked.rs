//! The forms that fork: branching corals and sea fans.

use glam::{Vec2, Vec3};
use models::noise::{mix, noise};
use models::ramp;

use super::{FormMesh, GOLDEN_ANGLE_RAD, Marks, spread_out};

/// The neighbours of a knot in a fan's net are within this many places of it in their spiral.
const NET_REACH: usize = 150;

/// One stretch between two forks.
struct Twig {
    from: Vec3,
    to: Vec3,
    /// How many tips it leads to.
    tips: usize,
}

/// Joins the tips to a point. Each twig goes a share of the way to the middle of its tips, and parts them in two.
fn fork(from: Vec3, tips: &mut [Vec3], share: f32, twigs: &mut Vec<Twig>) {
    let middle = tips.iter().sum::<Vec3>() / tips.len() as f32;
    if tips.len() == 1 {
        return twigs.push(Twig { from, to: middle, tips: 1 });
    }
    let nearest_m = tips.iter().map(|tip| tip.distance(from)).fold(f32::INFINITY, f32::min);
    let to = from + (middle - from).clamp_length_max(nearest_m.max(0.4 * middle.distance(from))) * share;
    twigs.push(Twig { from, to, tips: tips.len() });
    let ahead = (middle - from).normalize_or(Vec3::Y);
    let aside = |tip: &Vec3| (tip - middle) - 0.6 * ahead * (tip - middle).dot(ahead);
    let widest = tips.iter().map(aside).max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
    let widest = widest.unwrap_or(Vec3::X);
    tips.sort_by(|a, b| a.dot(widest).total_cmp(&b.dot(widest)));
    let (some, others) = tips.split_at_mut((tips.len() * 3 / 7).max(1));
    fork(to, some, share, twigs);
    fork(to, others, share, twigs);
}

impl FormMesh<'_> {
    pub(super) fn add_branches(&mut self) {
        let (count, stouter) = self.parts_shown([0.2, 0.55, 1.0, 1.0, 1.0]);
        let radius_m = 0.016 * self.width_m() * self.kind.thickness * stouter;
        // Slender branches differ in length, and stout ones make an even head.
        let uneven = (0.38 / self.kind.thickness).min(0.45);
        let tip = |n: u32| {
            let dice = self.dice(n);
            let jitter = (Vec3::new(dice(0), dice(1), dice(2)) - 0.5) * 2.0 / (count as f32).sqrt();
            let way = (spread_out(n, count, mix(0.45, -0.6, self.kind.spread)) + jitter).normalize();
            let end = self.on_egg(way) * (1.0 - uneven * dice(3) * dice(3));
            end - end.normalize() * radius_m
        };
        let (mut tips, mut twigs): (Vec<Vec3>, _) = ((0..count).map(tip).collect(), Vec::new());
        fork(Vec3::NEG_Y * 0.26 * self.radii.y, &mut tips, 0.27, &mut twigs);

        let (radii, level) = (self.radii, self.level);
        let open = move |at: Vec3| {
            0.1 + 0.9 * ramp(0.15, 1.0, (at / radii).length()) * mix(0.6, 1.0, ramp(0.0, 0.6, at.y / radii.y))
        };
        for (n, Twig { from, to, tips }) in (1000..).zip(twigs) {
            let (dice, is_tip, length_m) = (self.dice(n), tips == 1, from.distance(to));
            let girth_m = radius_m * (tips as f32).powf(0.13);
            // Each bows outward and then turns up to the light.
            let bow = (Vec3::new(dice(0), dice(1) - 0.9, dice(2)) - 0.5) * 0.5 * length_m;
            let spine = move |along: f32| from.lerp(to, along) + bow * along * (1.0 - along);
            let segments = if is_tip { [1, 1, 2, 4, 6][level] } else { [1, 1, 1, 2, 2][level] };
            self.add_tube([segments, [3, 3, 4, 6, 8][level]], is_tip, |along| {
                let at = spine(along);
                let knobbly = 0.8 + 0.4 * noise(at / radius_m * 0.45);
                let taper = if is_tip { mix(1.1, 1.0 - uneven, along) } else { mix(1.1, 1.0, along) };
                let tip = if is_tip { ramp(if level < 2 { 0.0 } else { 0.55 }, 1.25, along) } else { 0.0 };
                (
                    at,
                    girth_m * taper * knobbly,
                    Marks { open: open(at), tip, loose_m: at.y.max(0.0), part: dice(3) },
                )
            });
            // Side shoots, where there is room for them.
            let shoots =
                if level >= 2 && tips <= 2 { ((length_m / radius_m / 4.5) as u32).min(3) } else { 0 };
            for shoot in 0..shoots {
                let dice = self.dice(n * 8 + shoot + 50_000);
                let root = spine(0.25 + 0.55 * dice(0));
                let way = (Vec3::new(dice(1), dice(2) + 0.2, dice(3)) - 0.5).normalize_or(Vec3::Y)
                    + (to - from) / length_m;
                self.add_tube([1, [3, 3, 3, 5, 6][level]], true, |along| {
                    let at = root + way * along * radius_m * (1.5 + 2.0 * dice(4));
                    let marks =
                        Marks { open: open(at), tip: 0.7 * along, loose_m: at.y.max(0.0), part: dice(5) };
                    (at, radius_m * mix(0.85, 0.55, along), marks)
                });
            }
        }
    }

    pub(super) fn add_fan(&mut self) {
        let (count, stouter) = self.parts_shown([0.08, 0.25, 0.6, 1.0, 1.0]);
        let (radii, lobes) = (self.radii, self.dice(0)(0) * 40.0);
        let tip = |n: u32| {
            let (dice, way) = (self.dice(n), Vec2::from_angle(n as f32 * GOLDEN_ANGLE_RAD));
            let outline = 0.72 + 0.4 * noise((way * 2.2 + lobes).extend(0.0));
            let at = way * outline.min(1.0) * ((n as f32 + 0.5) / count as f32).sqrt()
                + (Vec2::new(dice(0), dice(1)) - 0.5) * 1.6 / (count as f32).sqrt();
            let wave =
                (2.0 * noise((at * 1.3 + lobes).extend(5.0)) - 1.0) * (1.0 - 0.6 * at.length_squared());
            Vec3::new(at.x * mix(0.75, 1.05, ramp(-1.0, 0.2, at.y)), 0.55 + 0.45 * at.y, wave) * radii
        };
        let (mut tips, mut twigs): (Vec<Vec3>, _) = ((0..count).map(tip).collect(), Vec::new());
        // Each knot of the net is joined to its nearest neighbours.
        for (n, &from) in tips.iter().enumerate() {
            let mut later: Vec<Vec3> = tips[n + 1..].iter().take(NET_REACH).copied().collect();
            later.retain(|to| to.distance(from) < 1.3 * (radii.x + radii.y) / (count as f32).sqrt());
            later.sort_by(|a, b| a.distance(from).total_cmp(&b.distance(from)));
            twigs.extend(later.into_iter().take(2).map(|to| Twig { from, to, tips: 1 }));
        }
        // The veins go to only some of the knots.
        tips = tips.into_iter().step_by(7).collect();
        fork(Vec3::NEG_Y * 0.1 * radii.y, &mut tips, 0.46, &mut twigs);
        let half_m = 0.0026 * 2.0 * radii.x * self.kind.thickness * stouter;
        for (n, Twig { from, to, tips }) in (0..).zip(twigs) {
            let (side, part) = ((to - from).cross(Vec3::Z).normalize_or(Vec3::X), self.dice(n)(5));
            let half_m = half_m * (0.75 + 0.3 * (tips as f32).sqrt());
            self.add_surface(1, 1, |along, across| {
                let at = from.lerp(to, along * 1.1) + side * (2.0 * across - 1.0) * half_m;
                let (up, tip) = (
                    (at.y / radii.y).max(0.0),
                    ramp(0.6, 1.3, ((at / radii - 0.4 * Vec3::Y) * Vec3::new(1.0, 1.7, 0.0)).length()),
                );
                (
                    at,
                    Marks {
                        open: (0.5 + 0.5 * up) / (tips as f32).powf(0.2),
                        tip,
                        loose_m: up * at.y,
                        part: 0.4 + 0.1 * part,
                    },
                )
            });
        }
    }
}
