//! One piece of scenery in its place, and the simple shapes that stand for it.

use glam::{Quat, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::{Form, SceneryKind};
use crate::noise::dice;
use crate::{Bounds, Colour, SceneryTags, Shape};

/// How far a fan may turn from facing the glass.
const FAN_TURN_RAD: f32 = 0.5;

/// One piece of scenery. Its mesh fills a unit box: from -1 to 1 in x and z, and from 0 to 1 in y.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    /// Its place in the habitat's list of kinds.
    pub kind: usize,
    pub foot: Vec3,
    /// Width, height and depth.
    pub size: Vec3,
    pub turn: Quat,
    /// Picks its mesh, its colour and its growth.
    pub seed: u32,
    /// In place of one of its kind's.
    pub colour: Option<Colour>,
    /// Besides its kind's.
    pub tags: SceneryTags,
}

impl Piece {
    /// How many different meshes each kind has.
    const VARIANTS: u32 = 3;

    /// A piece of its kind's size times `scale`, varied and turned by the seed.
    pub fn by_chance((index, kind): (usize, &SceneryKind), foot: Vec3, scale: f32, seed: u32) -> Self {
        let vary = |n: u32| kind.variety * (2.0 * dice(seed)(n) - 1.0);
        let own = match kind.form {
            Form::Model => Vec3::ONE,
            Form::Rock => 1.0 + 0.5 * Vec3::new(vary(1), vary(2), vary(3)),
            _ => Vec3::ONE.with_y(1.0 + 0.5 * vary(2)),
        };
        let most_rad = match kind.form {
            Form::Rock | Form::Smooth => 0.0,
            Form::Fan => FAN_TURN_RAD,
            _ => std::f32::consts::PI,
        };
        Self {
            kind: index,
            foot,
            size: Vec3::from(kind.size) * own * scale * (1.0 + vary(0)),
            turn: Quat::from_rotation_y(most_rad * (2.0 * dice(seed)(4) - 1.0)),
            seed,
            colour: None,
            tags: SceneryTags::default(),
        }
    }

    pub fn variant(&self) -> u32 {
        self.seed % Self::VARIANTS
    }

    /// From its unit box to metres.
    pub fn radii(&self) -> Vec3 {
        self.size * Vec3::new(0.5, 1.0, 0.5)
    }

    /// Where a point of its unit box is.
    pub fn point(&self, unit: Vec3) -> Vec3 {
        self.foot + self.turn * (unit * self.radii())
    }

    /// A box that holds it however it is turned.
    pub fn bounds(&self) -> Bounds {
        Bounds { min: self.foot, max: self.foot }.grown(1.2 * self.radii().max_element())
    }

    /// The upright shape that is most like an ellipsoid in its unit box, which is between two heights and has
    /// this share of its width.
    fn round(&self, [low, high]: [f32; 2], width: f32) -> Shape {
        let own = self.radii() * Vec3::new(width, (high - low) / 2.0, width);
        let squares = Vec3::AXES.map(|axis| self.turn * (axis * own)).map(|half| half * half);
        let half = squares.into_iter().sum::<Vec3>().map(f32::sqrt);
        let cap = half.y.min(half.x.max(half.z));
        let centre = self.point(Vec3::Y * (low + high) / 2.0);
        Shape::Round { centre, radii: half.with_y(cap), stretch: half.y - cap }
    }

    /// The shapes that stand for it, if its form is not a model.
    pub(super) fn shapes(&self, form: Form) -> Vec<Shape> {
        let radii = self.radii();
        match form {
            Form::Rock => vec![Shape::Round { centre: self.foot, radii, stretch: 0.0 }],
            Form::Plant => {
                let stretch = (radii.y - radii.x).max(0.0);
                vec![Shape::Round { centre: self.foot, radii: Vec3::splat(radii.x), stretch }]
            }
            Form::Smooth | Form::Fan | Form::Model => vec![self.round([0.0, 1.0], 1.0)],
            Form::Table => vec![self.round([0.35, 1.1], 1.0), self.round([-0.3, 0.8], 0.35)],
            Form::Tubes => vec![self.round([-0.1, 1.15], 1.0)],
            _ => vec![self.round([-0.3, 1.0], 1.0)],
        }
    }

    /// A point in x and z, in units of its radii from its foot.
    pub(super) fn level_place(&self, at: Vec3) -> Vec2 {
        let unit = (at - self.foot) / self.radii();
        Vec2::new(unit.x, unit.z)
    }
}
