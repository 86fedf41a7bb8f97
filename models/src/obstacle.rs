//! Scenery as the simulation meets it.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{Bounds, SceneryTags};

/// A piece of scenery, or a part of one, as the simulation meets it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Obstacle {
    pub material: Material,
    pub shape: Shape,
    #[serde(default)]
    pub tags: SceneryTags,
}

/// What an obstacle is made of, which decides whether it is solid and what shade it casts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Material {
    Rock,
    /// Smooth, like a pillar.
    Stone,
    /// Avoided like the rest, but it gives way to whatever swims into it.
    Kelp,
    /// Gives way as kelp does, but has no crown and casts no shade that creatures feel.
    Soft,
}

/// The space that an obstacle fills.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    /// An ellipsoid, cut at its equator and lengthened by `stretch` both upward and downward.
    Round {
        centre: Vec3,
        radii: Vec3,
        stretch: f32,
    },
    Plane {
        point: Vec3,
        normal: Vec3,
    },
}

impl Shape {
    pub fn bounds(&self) -> Bounds {
        match *self {
            Self::Round { centre, radii, stretch } => {
                let half = radii + Vec3::Y * stretch;
                Bounds { min: centre - half, max: centre + half }
            }
            Self::Plane { .. } => Bounds { min: Vec3::splat(-1e9), max: Vec3::splat(1e9) },
        }
    }

    #[inline]
    pub fn contains(&self, at: Vec3) -> bool {
        match *self {
            // Each new creature is tried against every obstacle, and this spares nearly all the divisions.
            Self::Round { centre, radii, .. } if (at.x - centre.x).abs() >= radii.x => false,
            Self::Round { centre, radii, stretch } => {
                let offset = at - centre;
                (offset.with_y(offset.y - offset.y.clamp(-stretch, stretch)) / radii).length_squared() < 1.0
            }
            Self::Plane { point, normal } => (at - point).dot(normal) < 0.0,
        }
    }
}

impl Obstacle {
    /// How far the fronds of a plant that reaches the surface spread along it.
    pub const KELP_CROWN_RADIUS_M: f32 = 0.6;

    pub fn is_solid(&self) -> bool {
        matches!(self.material, Material::Rock | Material::Stone)
    }
}
