//! Lines and areas that are painted on a body freehand, as if sprayed through a stencil from one side.

use glam::{Vec2, Vec3};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::marks::fully;
use crate::curves::catmull_rom;
use crate::{Colour, Faults, KeyPath, ramp};

/// How many straight pieces stand for the curve from one point to the next.
const PIECES: usize = 4;

/// A smooth line, or the area inside one. Sizes are shares of the body's length.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Brushwork {
    pub colour: Colour,
    /// The curve passes through these. Each is along from the nose, and then up from the axis, or out to the side
    /// if it is seen `from` above or below. Left and right are painted alike.
    pub points: Vec<[f32; 2]>,
    #[serde(default)]
    pub from: Viewpoint,
    /// Of the line, which tapers to its ends. Left out, the curve is closed and filled.
    pub width: Option<f32>,
    /// How far its outline is blurred.
    #[serde(default)]
    pub soft: f32,
    /// How far its outline wanders.
    #[serde(default)]
    pub ragged: f32,
    #[serde(default = "fully")]
    pub opacity: f32,
    /// How many there are, and the step from each to the next: `[5, 0.012, 0]` makes a row of gill slits.
    pub repeat: Option<(u8, f32, f32)>,
}

/// The side of a body on which something is painted. Only a sculpted body can be painted from above or below.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Viewpoint {
    #[default]
    Side,
    Above,
    Below,
}

/// One copy of some [`Brushwork`], ready to paint with.
pub(super) struct Stencil<'a> {
    pub work: &'a Brushwork,
    curve: Vec<Vec2>,
    soft: f32,
    /// The corners of a box outside which it leaves no paint.
    bounds: [Vec2; 2],
}

impl Brushwork {
    /// A stencil for each copy, blurred by at least a `pixel`.
    pub(super) fn stencils(&self, pixel: f32) -> impl Iterator<Item = Stencil<'_>> {
        let (count, along, across) = self.repeat.unwrap_or((1, 0.0, 0.0));
        (0..count).map(move |copy| {
            let curve: Vec<_> =
                self.curve().map(|point| point + Vec2::new(along, across) * f32::from(copy)).collect();
            let soft = self.soft.max(0.6 * pixel);
            let reach = soft + self.ragged + self.width.unwrap_or(0.0);
            let bounds = curve
                .iter()
                .fold([Vec2::MAX, Vec2::MIN], |[low, high], at| [low.min(at - reach), high.max(at + reach)]);
            Stencil { work: self, curve, soft, bounds }
        })
    }

    /// A Catmull-Rom curve through its points.
    fn curve(&self) -> impl Iterator<Item = Vec2> {
        let count = self.points.len() as isize;
        let point = move |i: isize| {
            let i = if self.width.is_some() { i.clamp(0, count - 1) } else { i.rem_euclid(count) };
            Vec2::from(self.points[i as usize])
        };
        let spans = self.points.len() - usize::from(self.width.is_some());
        (0..=spans * PIECES).map(move |step| {
            let (i, t) = ((step / PIECES) as isize, (step % PIECES) as f32 / PIECES as f32);
            catmull_rom([i - 1, i, i + 1, i + 2].map(point), t)
        })
    }

    pub(super) fn check(&self, at: &KeyPath, faults: &mut Faults) {
        if !(2..=32).contains(&self.points.len()) {
            faults.add(at.key("points"), "needs from 2 to 32 points");
        }
        faults.all_within(at.key("points"), self.points.as_flattened(), -2.0..=3.0);
        let shares = [
            ("width", self.width.unwrap_or(0.0)),
            ("soft", self.soft),
            ("ragged", self.ragged),
            ("opacity", self.opacity),
        ];
        shares.into_iter().for_each(|(key, share)| faults.within(at.key(key), share, 0.0..=1.0));
        if let Some((count, along, across)) = self.repeat {
            faults.within(at.key("repeat"), count, 1..=16);
            faults.all_within(at.key("repeat"), &[along, across], -1.0..=1.0);
        }
    }
}

impl Stencil<'_> {
    /// `skin` with this painted over it, to the share `strength`. `mottle` runs from -1 to 1.
    pub fn over(&self, skin: Vec3, at: Vec2, mottle: f32, strength: f32) -> Vec3 {
        if strength <= 0.0 || at.cmplt(self.bounds[0]).any() || at.cmpgt(self.bounds[1]).any() {
            return skin;
        }
        let (depth, share) = depth_in(self.curve.windows(2).map(|pair| [pair[0], pair[1]]), at);
        let depth = self.work.width.map_or(depth, |width| {
            let from_middle = 2.0 * share / (self.curve.len() - 1) as f32 - 1.0;
            0.5 * width * (1.0 - 0.7 * from_middle.powi(4)) - depth.abs()
        });
        let cover = ramp(-self.soft, self.soft, depth + self.work.ragged * mottle);
        skin.lerp(self.work.colour.to_vec3(), cover * self.work.opacity * strength)
    }
}

/// How far inside a polygon a point is, or negative outside; and how many sides along the outline is nearest.
pub(super) fn depth_in(sides: impl Iterator<Item = [Vec2; 2]>, point: Vec2) -> (f32, f32) {
    let (mut nearest2, mut place, mut inside) = (f32::INFINITY, 0.0, false);
    for (nth, [a, b]) in sides.enumerate() {
        let (side, offset) = (b - a, point - a);
        let along = (offset.dot(side) / side.length_squared().max(1e-12)).clamp(0.0, 1.0);
        let distance2 = (offset - side * along).length_squared();
        if distance2 < nearest2 {
            (nearest2, place) = (distance2, nth as f32 + along);
        }
        inside ^= (a.y > point.y) != (b.y > point.y) && offset.x < side.x * offset.y / side.y;
    }
    (if inside { nearest2.sqrt() } else { -nearest2.sqrt() }, place)
}
