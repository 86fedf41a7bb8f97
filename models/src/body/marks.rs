//! The patterns on a skin: stripes, bars, spots and the like.

use glam::{Vec2, Vec3};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::noise::lattice_noise;
use crate::{Colour, Faults, KeyPath, ramp};

/// One set of marks, all of one pattern and colour.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Marks {
    pub pattern: MarkPattern,
    pub colour: Colour,
    /// How many stripes or bars, or spots or blotches in a row.
    #[serde(default = "just_one")]
    pub count: u8,
    /// The share of the space between them that each fills.
    #[serde(default = "nearly_all")]
    pub width: f32,
    /// The stretch that they cover, from the nose.
    #[serde(default = "whole_length")]
    pub along: [f32; 2],
    /// The band that they cover, from the belly, -1, to the back, 1. Go past those to mark the fins too.
    #[serde(default = "whole_height")]
    pub up: [f32; 2],
    /// Degrees by which the top of a bar leans back, or the tail end of a stripe rises.
    #[serde(default)]
    pub slant: f32,
    /// How far the middle of a bar bulges toward the nose, as a share of the body's length.
    #[serde(default)]
    pub bow: f32,
    /// How blurred their outlines are, on the scale of `width`.
    #[serde(default = "slightly")]
    pub soft: f32,
    /// From 0, unseen, to 1, which hides the skin under them.
    #[serde(default = "fully")]
    pub opacity: f32,
    /// A border round each.
    #[serde(default)]
    pub edge: Option<MarkEdge>,
}

fn just_one() -> u8 {
    1
}

fn nearly_all() -> f32 {
    0.8
}

pub(super) fn fully() -> f32 {
    1.0
}

fn slightly() -> f32 {
    0.1
}

fn whole_length() -> [f32; 2] {
    [0.0, 1.0]
}

fn whole_height() -> [f32; 2] {
    [-1.0, 1.0]
}

/// The shape of a set of marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum MarkPattern {
    /// Lengthwise.
    Stripes,
    /// Upright.
    Bars,
    Spots,
    /// Like spots, but uneven in size, place and outline.
    Blotches,
    /// One rounded area, which fills `along` and `up`.
    Patch,
    /// One true circle, as wide as `along`, at the middle of `up`. With an `edge` it is a false eye.
    Dot,
    /// The rims of the fins on the back, belly and tail, wherever `along` holds. A `width` of 1 is a twentieth of
    /// the body's length.
    FinEdges,
}

/// A border round a mark.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MarkEdge {
    pub colour: Colour,
    /// What it adds to the mark's `width`.
    pub width: f32,
}

/// A point on the skin. Sizes are shares of the body's length.
#[derive(Clone, Copy)]
pub(super) struct SkinPoint {
    pub along: f32,
    /// From the belly, -1, to the back, 1.
    pub up: f32,
    /// Of the trunk here.
    pub half_height: f32,
    /// How far it is from the rim of the fin that it is on. On the trunk it is infinite.
    pub from_fin_edge: f32,
    /// The skin's own unevenness, from -1 to 1.
    pub mottle: f32,
}

impl Marks {
    /// `skin` with these marks painted over it.
    pub(super) fn over(&self, skin: Vec3, at: &SkinPoint) -> Vec3 {
        let Some(distance) = self.distance(at) else { return skin };
        let soft = self.soft.max(0.01);
        let cover = |width: f32| ramp(width + soft, width - soft, distance);
        let edged =
            self.edge.map_or(skin, |edge| skin.lerp(edge.colour.to_vec3(), cover(self.width + edge.width)));
        skin.lerp(edged.lerp(self.colour.to_vec3(), cover(self.width)), self.opacity)
    }

    /// How far a point is from the middle of the nearest mark, on the scale of `width`. `None` where there are none.
    fn distance(&self, at: &SkinPoint) -> Option<f32> {
        const FIN_EDGE: f32 = 0.05;
        let SkinPoint { along, up, half_height, from_fin_edge, mottle } = *at;
        let share = |at: f32, [from, to]: [f32; 2]| (at - from) / (to - from);
        let (count, length) = (f32::from(self.count), (self.along[1] - self.along[0]).abs());
        let slope = if self.slant == 0.0 { 0.0 } else { self.slant.to_radians().tan() };
        let bowed = along + self.bow * (1.0 - (up * up).min(2.0));
        let (x, y) = (share(along, self.along), share(up, self.up));
        // A single bar or patch leans as a whole. Several lean inside their area, which stays upright.
        let leaning_x = share(bowed - slope * up * half_height, self.along);
        let x = if self.count == 1 && self.pattern != MarkPattern::Stripes { leaning_x } else { x };
        let centred = Vec2::new(x, y) * 2.0 - 1.0;
        let is_round = matches!(self.pattern, MarkPattern::Dot | MarkPattern::Patch);
        let in_band = (0.0..1.0).contains(&y) || self.pattern == MarkPattern::FinEdges;
        if !(is_round || (0.0..1.0).contains(&x) && in_band) {
            return None;
        }
        let from_middle = |cells: f32| (cells.rem_euclid(1.0) - 0.5).abs() * 2.0;
        // A slight waver keeps them from looking printed.
        let distance = match self.pattern {
            MarkPattern::Stripes => {
                let risen = slope * (x - 0.5) * length / half_height.max(0.02);
                from_middle(share(up - risen, self.up) * count + 0.13 * mottle) + centred.x.powi(8)
            }
            MarkPattern::Bars => {
                from_middle(leaning_x * count + 0.07 * (up * 2.2).cos() - 0.04) + centred.y.powi(8)
            }
            MarkPattern::Spots => {
                let (cell, height) = (length / count, (self.up[1] - self.up[0]).abs() * half_height);
                let rows = (height / cell).round().max(1.0);
                let column = x * count + 0.5 * (y * rows).floor();
                let size = 0.8 + 0.2 * (column.floor() * 12.9 + (y * rows).floor() * 7.3).sin();
                Vec2::new(from_middle(column), from_middle(y * rows) * height / rows / cell).length() / size
            }
            MarkPattern::Blotches => {
                let rows = ((self.up[1] - self.up[0]).abs() * count * 0.1).round().max(1.0);
                let at = Vec2::new(x * count + 0.5 * (y * rows).floor(), y * rows);
                let lattice_noise = |n: i32| lattice_noise(at.x as i32 + 64 * n, at.y as i32);
                let off_centre = at.fract() * 2.0 - 1.0
                    + Vec2::new(lattice_noise(1), lattice_noise(2)) * (1.0 - self.width) * 0.6;
                off_centre.length() * (1.25 + 0.4 * lattice_noise(3)) + 0.22 * mottle
            }
            MarkPattern::Patch => (centred * centred).length().sqrt() + 0.05 * mottle,
            MarkPattern::Dot => {
                let above = (up - self.up[0].midpoint(self.up[1])) * half_height;
                centred.with_y(2.0 * above / length).length()
            }
            MarkPattern::FinEdges => from_fin_edge / FIN_EDGE + centred.x.powi(16),
        };
        Some(distance).filter(|distance| distance.is_finite())
    }

    pub(super) fn check(&self, at: &KeyPath, faults: &mut Faults) {
        for (key, share) in [("width", self.width), ("soft", self.soft), ("opacity", self.opacity)] {
            faults.within(at.key(key), share, 0.0..=1.0);
        }
        faults.all_within(at.key("along"), &self.along, 0.0..=1.0);
        faults.all_within(at.key("up"), &self.up, -20.0..=20.0);
        faults.within(at.key("slant"), self.slant, -80.0..=80.0);
        faults.within(at.key("bow"), self.bow, -1.0..=1.0);
        faults.within(at.key("edge").key("width"), self.edge.map_or(0.0, |edge| edge.width), 0.0..=1.0);
    }
}
