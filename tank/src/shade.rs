//! The shade that scenery casts, as creatures feel it.

use exhibit_config::Bundle;
use glam::Vec3;
use models::{Bounds, Material, Obstacle, Shape};
use serde::{Deserialize, Serialize};

/// The share of the sun that a kelp plant's crown keeps off. The rest gets between its fronds.
const CROWN_OPACITY: f32 = 0.75;
const CROWN_THICKNESS_M: f32 = 0.02;
/// A shadow fades out between this share of its caster's radius inside its edge and as much outside.
const SOFT_EDGE: f32 = 0.2;

/// All that keeps the sun off some part of a tank.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Shade {
    /// The unit vector toward the sun from under water.
    to_sun: Vec3,
    casters: Vec<Caster>,
}

/// A [`Shape::Round`] that casts a shadow.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Caster {
    centre: Vec3,
    radii: Vec3,
    stretch: f32,
    opacity: f32,
    /// A box round its shadow, down to the sand.
    shadow: Bounds,
}

impl Caster {
    /// Rocks and stone cast their own shape, and kelp that is as tall as the tank casts its crown.
    fn of(obstacle: &Obstacle, shift: Vec3, to_sun: Vec3, surface_m: f32, tank: &Bounds) -> Option<Self> {
        let Shape::Round { centre, radii, stretch } = obstacle.shape else { return None };
        let (centre, radii, stretch, opacity) = if obstacle.is_solid() {
            (centre + shift, radii, stretch, 1.0)
        } else if obstacle.material == Material::Kelp && obstacle.shape.bounds().max.y >= tank.max.y {
            let radii = Vec3::splat(Obstacle::KELP_CROWN_RADIUS_M).with_y(CROWN_THICKNESS_M);
            (centre.with_y(surface_m) + shift, radii, 0.0, CROWN_OPACITY)
        } else {
            return None;
        };
        let own = Shape::Round { centre, radii: radii * (1.0 + SOFT_EDGE), stretch }.bounds();
        let fall = to_sun * (own.max.y / to_sun.y);
        let shadow = own.union(&Bounds { min: own.min - fall, max: own.max - fall });
        shadow.overlap(tank).map(|_| Self { centre, radii, stretch, opacity, shadow })
    }

    /// How near the ray from a place toward the sun comes to its upright axis, in radii.
    fn miss(&self, place: Vec3, to_sun: Vec3) -> f32 {
        let (from, along) = ((place - self.centre) / self.radii, to_sun / self.radii);
        let stretch = self.stretch / self.radii.y;
        let on_axis = |steps: f32| Vec3::Y * (from.y + steps.max(0.0) * along.y).clamp(-stretch, stretch);
        let level = along.with_y(0.0);
        let passing = on_axis(-from.dot(level) / level.length_squared().max(1e-12));
        let steps = ((passing - from).dot(along) / along.length_squared()).max(0.0);
        (from + along * steps).distance(on_axis(steps))
    }
}

impl Shade {
    /// Scenery beyond the tank may shade it too. In a tank that wraps, so may the scenery at the other end.
    pub(crate) fn of(bundle: &Bundle) -> Self {
        let (to_sun, surface_m) = (bundle.optics.to_sun(), bundle.surface_m());
        let shifts_m = bundle.period_m().map_or(vec![0.0], |period_m| vec![0.0, -period_m, period_m]);
        let mut casters = Vec::new();
        for shift in shifts_m.into_iter().map(|shift_m| Vec3::X * shift_m) {
            let caster = |obstacle| Caster::of(obstacle, shift, to_sun, surface_m, &bundle.tank);
            casters.extend(bundle.scenery.iter().filter_map(caster));
        }
        Self { to_sun, casters }
    }

    /// The share of the direct sun that is kept off a place: from 0 in the open to 1 behind a rock.
    pub fn at(&self, place: Vec3) -> f32 {
        let mut sunlit = 1.0;
        for caster in self.casters.iter().filter(|caster| caster.shadow.contains(place)) {
            let inside = (1.0 + SOFT_EDGE - caster.miss(place, self.to_sun)) / (2.0 * SOFT_EDGE);
            sunlit *= 1.0 - caster.opacity * inside.clamp(0.0, 1.0);
        }
        1.0 - sunlit
    }
}
