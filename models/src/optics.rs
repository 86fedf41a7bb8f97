//! How light crosses the water: what the water does to it, where the sun stands, and the waves that bend it.

use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Bounds, Faults, KeyPath};

/// Coastal water, in a tank whose height and depth are at most `USUAL_TANK_M`.
const USUAL_ABSORPTION_PER_M: Vec3 = Vec3::new(0.25, 0.1, 0.07);
const USUAL_SCATTERING_PER_M: Vec3 = Vec3::new(0.02, 0.068, 0.095);
const USUAL_TANK_M: f32 = 3.4;

/// The water's colour and clearness, the sun and the waves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Optics {
    /// How much red, green and blue light a metre of water absorbs. Left out, that of coastal water, made
    /// clearer in a large tank so that its back still shows.
    pub absorption: Option<[f32; 3]>,
    /// How much red, green and blue light a metre of water scatters. More makes it brighter and hazier.
    pub scattering: Option<[f32; 3]>,
    pub sun: Sun,
    pub waves: Waves,
}

/// Where the sun stands in the sky, in degrees.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Sun {
    /// From 0, beyond the back of the tank, through 90, to the right, to 180, behind the visitors.
    pub bearing: f32,
    /// Above the horizon.
    pub elevation: f32,
}

impl Default for Sun {
    fn default() -> Self {
        Self { bearing: -10.0, elevation: 40.0 }
    }
}

/// The ripples on the surface, which focus the sun into caustics and shafts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Waves {
    /// From crest to crest of a typical one, in metres.
    pub length: f32,
    /// From 0, a flat calm, through 1, which brings the sun to a focus at the sand, to 3.
    pub strength: f32,
}

impl Default for Waves {
    fn default() -> Self {
        Self { length: 0.28, strength: 1.0 }
    }
}

impl Optics {
    pub const REFRACTIVE_INDEX: f32 = 1.333;

    /// The unit vector toward the sun from under water, where refraction has raised it.
    pub fn to_sun(&self) -> Vec3 {
        let (bearing, elevation) = (self.sun.bearing.to_radians(), self.sun.elevation.to_radians());
        let level = libm::cosf(elevation) / Self::REFRACTIVE_INDEX;
        Vec3::new(level * libm::sinf(bearing), (1.0 - level * level).sqrt(), -level * libm::cosf(bearing))
    }

    pub fn absorption_per_m(&self, tank: &Bounds) -> Vec3 {
        self.absorption.map_or(USUAL_ABSORPTION_PER_M * thinning(tank), Vec3::from)
    }

    pub fn scattering_per_m(&self, tank: &Bounds) -> Vec3 {
        self.scattering.map_or(USUAL_SCATTERING_PER_M * thinning(tank), Vec3::from)
    }

    /// How much of each colour a metre of water takes out of a ray, in both ways.
    pub fn extinction_per_m(&self, tank: &Bounds) -> Vec3 {
        self.absorption_per_m(tank) + self.scattering_per_m(tank)
    }

    /// The distance over which the colour that carries farthest falls to 37%.
    pub fn visibility_m(&self, tank: &Bounds) -> f32 {
        self.extinction_per_m(tank).min_element().recip()
    }

    /// The same look in a tank of another size than the width, height and depth that these were written for.
    pub fn fitted(&self, made_for: Vec3, tank: &Bounds) -> Self {
        let larger = tank.max.y.max(-tank.min.z) / made_for.y.max(made_for.z);
        let thinned = |per_m: [f32; 3]| per_m.map(|each| (each / larger).clamp(0.001, 10.0));
        let length = (self.waves.length * tank.max.y / made_for.y).clamp(0.02, 20.0);
        Self {
            absorption: self.absorption.map(thinned),
            scattering: self.scattering.map(thinned),
            waves: Waves { length, ..self.waves },
            ..*self
        }
    }

    pub fn check(&self, at: &KeyPath, faults: &mut Faults) {
        for (key, each_colour) in [("absorption", self.absorption), ("scattering", self.scattering)] {
            if let Some(each_colour) = each_colour {
                faults.all_within(at.key(key), &each_colour, 0.001..=10.0);
            }
        }
        faults.within(at.key("sun").key("bearing"), self.sun.bearing, -360.0..=360.0);
        faults.within(at.key("sun").key("elevation"), self.sun.elevation, 0.0..=90.0);
        faults.within(at.key("waves").key("length"), self.waves.length, 0.02..=20.0);
        faults.within(at.key("waves").key("strength"), self.waves.strength, 0.0..=3.0);
    }
}

/// How much clearer than usual a tank's water is when the exhibit does not say.
fn thinning(tank: &Bounds) -> f32 {
    (USUAL_TANK_M / tank.max.y.max(-tank.min.z)).min(1.0)
}
