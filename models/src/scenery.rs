//! The obstacles in the water, and the scenery that an exhibit adds to its habitat's.

use std::collections::BTreeMap;

use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::habitat::{Placed, SceneryKind, Strewn};
use crate::{Bounds, Faults, KeyPath, SceneryTags, Surround, shortest};

const MAX_OF_A_KIND: u32 = 200;

/// The scenery that an exhibit has, besides any that its habitat has.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct SceneryFile {
    /// How many rocks to strew, by the seed. As many again lie beyond the tank, for the view.
    pub rocks: u32,
    /// How many kelp plants to grow. Three times as many stands of it lie beyond the tank.
    pub kelp: u32,
    /// Things put in place one by one.
    pub obstacles: Vec<PlacedObstacle>,
    /// Kinds of scenery, as in a habitat. They add to or replace the habitat's.
    pub kinds: BTreeMap<String, SceneryKind>,
    /// As in a habitat, but in metres of this tank.
    pub place: Vec<Placed>,
    pub strew: Vec<Strewn>,
}

/// What the scenery is laid out in.
pub struct Ground {
    pub tank: Bounds,
    pub wraps: bool,
    pub surround: Option<Surround>,
}

/// One obstacle that an exhibit puts in place.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum PlacedObstacle {
    /// Standing on the sand at x and z, with a width, height and depth.
    Rock {
        at: [f32; 2],
        size: [f32; 3],
    },
    /// Left without a height, it reaches the surface.
    Kelp {
        at: [f32; 2],
        height: Option<f32>,
    },
    Pillar {
        at: [f32; 2],
        radius: f32,
        height: Option<f32>,
    },
    Sphere {
        centre: [f32; 3],
        radius: f32,
        /// By which rules find it.
        #[serde(default)]
        tags: Vec<String>,
        /// Whether creatures may enter it.
        #[serde(default)]
        soft: bool,
    },
    /// Everything behind this plane is solid. The normal points into the water.
    Plane {
        point: [f32; 3],
        normal: [f32; 3],
    },
}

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
    pub const KELP_RADIUS_M: f32 = 0.09;
    /// How far the fronds of a plant that reaches the surface spread along it.
    pub const KELP_CROWN_RADIUS_M: f32 = 0.6;

    pub fn is_solid(&self) -> bool {
        matches!(self.material, Material::Rock | Material::Stone)
    }
}

impl PlacedObstacle {
    fn obstacle(&self, tank: &Bounds, tag_names: &mut Vec<String>) -> Obstacle {
        let upright = |[x, z]: [f32; 2], radius: f32, height: Option<f32>| {
            let stretch = height.map_or(tank.max.y, |height| (height - radius).max(0.0));
            Shape::Round { centre: Vec3::new(x, 0.0, z), radii: Vec3::splat(radius), stretch }
        };
        let (material, shape) = match *self {
            Self::Rock { at: [x, z], size: [width, height, depth] } => {
                let radii = Vec3::new(width / 2.0, height, depth / 2.0);
                (Material::Rock, Shape::Round { centre: Vec3::new(x, 0.0, z), radii, stretch: 0.0 })
            }
            Self::Kelp { at, height } => (Material::Kelp, upright(at, Obstacle::KELP_RADIUS_M, height)),
            Self::Pillar { at, radius, height } => (Material::Stone, upright(at, radius, height)),
            Self::Sphere { centre, radius, soft, .. } => (
                if soft { Material::Soft } else { Material::Stone },
                Shape::Round { centre: centre.into(), radii: Vec3::splat(radius), stretch: 0.0 },
            ),
            Self::Plane { point, normal } => (
                Material::Stone,
                Shape::Plane { point: point.into(), normal: Vec3::from(normal).normalize() },
            ),
        };
        let tags = match self {
            Self::Rock { .. } => vec!["rock".to_owned()],
            Self::Kelp { .. } => vec!["kelp".to_owned()],
            Self::Sphere { tags, .. } => tags.clone(),
            _ => Vec::new(),
        };
        Obstacle { material, shape, tags: SceneryTags::adding(&tags, tag_names) }
    }

    fn check(&self, wraps: bool, at: KeyPath, faults: &mut Faults) {
        let (place, sizes): (&[f32], Vec<f32>) = match self {
            Self::Rock { at, size } => (at, size.to_vec()),
            Self::Kelp { at, height } => (at, height.iter().copied().collect()),
            Self::Pillar { at, radius, height } => (at, height.iter().chain([radius]).copied().collect()),
            Self::Sphere { centre, radius, .. } => (centre, vec![*radius]),
            Self::Plane { point, normal } => {
                if Vec3::from(*normal).try_normalize().is_none() {
                    faults.add(at.clone(), "the plane's normal has no direction");
                } else if wraps && normal[0] != 0.0 {
                    faults.add(at.clone(), "in a tank that wraps, a plane cannot slope to the left or right");
                }
                (point, Vec::new())
            }
        };
        faults.all_within(at.clone(), place, -100_000.0..=100_000.0);
        faults.all_within(at, &sizes, 0.01..=10_000.0);
    }
}

impl SceneryFile {
    /// The obstacles of `rocks`, `kelp` and `obstacles`, in and around the tank.
    pub fn build(
        &self,
        ground: &Ground,
        seed: u64,
        tag_names: &mut Vec<String>,
        at: &KeyPath,
        faults: &mut Faults,
    ) -> Vec<Obstacle> {
        let Ground { tank, wraps, surround } = ground;
        faults.within(at.key("rocks"), self.rocks, 0..=MAX_OF_A_KIND);
        faults.within(at.key("kelp"), self.kelp, 0..=MAX_OF_A_KIND);
        faults.at_most(at.key("obstacles"), self.obstacles.len(), MAX_OF_A_KIND as usize, "obstacles");
        self.obstacles
            .iter()
            .enumerate()
            .for_each(|(i, placed)| placed.check(*wraps, at.key("obstacles").index(i), faults));

        let mut state = seed;
        let mut share = move || {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            (state >> 40) as f32 / (1 << 24) as f32
        };
        let (size, mut strewn) = (tank.size(), Vec::new());
        for (count, beyond, kelp) in [(self.rocks, 1, false), (self.kelp, 3, true)] {
            let count = count.min(MAX_OF_A_KIND);
            for i in 0..count * (1 + beyond) {
                // Within the tank they keep to the back, and leave the front as open water for the schools.
                let (across, back) = if i < count {
                    (
                        (i as f32 + share()) / count as f32 - 0.5,
                        if kelp { 0.72 + 0.28 * share() } else { 0.4 + 0.55 * share() },
                    )
                } else {
                    let back = 1.15 + 1.6 * share();
                    // Behind a flat wall the view spreads, so the scenery must too.
                    let spread = if *wraps || surround.is_some() { 1.0 } else { 0.6 + 0.5 * back };
                    ((((i - count) as f32 + share()) / (count * beyond) as f32 - 0.5) * spread, back)
                };
                let at = match surround {
                    Some(surround) if !wraps => surround.place(across + 0.5, back).into(),
                    _ => [across * size.x, back * tank.min.z],
                };
                let girth = size.y.min(3.0) * (0.1 + 0.22 * share() * back);
                let rock =
                    [girth * (1.2 + share()), girth * (0.35 + 0.4 * share()), girth * (1.0 + 0.5 * share())];
                strewn.push(if kelp {
                    PlacedObstacle::Kelp { at, height: None }
                } else {
                    PlacedObstacle::Rock { at, size: rock }
                });
            }
        }
        let is_wet = |obstacle: &Obstacle| {
            surround.as_ref().is_none_or(|surround| surround.room.is_clear_of(&obstacle.shape.bounds()))
        };
        let strewn =
            strewn.iter().map(|placed| placed.obstacle(tank, tag_names)).filter(is_wet).collect::<Vec<_>>();
        let mut all: Vec<_> =
            self.obstacles.iter().map(|placed| placed.obstacle(tank, tag_names)).chain(strewn).collect();
        for obstacle in all.iter_mut().filter(|_| *wraps) {
            if let Shape::Round { centre, .. } = &mut obstacle.shape {
                *centre = shortest(*centre, Some(size.x));
            }
        }
        all
    }
}
