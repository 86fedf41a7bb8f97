//! The light of one frame, from the exhibit's optics and the time of day. `shared/water.glsl` says what each
//! uniform holds.

use exhibit_config::Bundle;
use glam::{Mat4, Vec3, Vec4};
use models::{Colour, Water, ramp};

use crate::Scene;
use crate::uniforms::{Uniform, uniforms};

/// Every motion in the shaders repeats a whole number of times in this.
pub(crate) const CLOCK_PERIOD_S: f64 = 540.0;
const _: () = assert!((CLOCK_PERIOD_S as u64).is_multiple_of(Water::SURGE_PERIOD_S));

/// Nothing shows from farther away than this many times the visibility.
pub(crate) const HORIZON_VISIBILITIES: f32 = 3.5;
/// Where each of the four stretches of a ray ends, over which shafts are summed, in units of the visibility.
pub(crate) const SHAFT_ENDS: Vec4 = Vec4::new(0.16, 0.36, 0.66, 1.35);
/// The brightest shaft that the layer of shafts can hold.
pub(crate) const SHAFT_RANGE: f32 = 4.0;
/// How much of the sun that each stretch scatters is drawn. Near shafts would veil the fish, and far ones set them off.
const SHAFT_SHARES: Vec4 = Vec4::new(0.14, 0.28, 0.56, 0.72);

/// A camera under water takes the light at this share of the depth for white.
const WHITE_DEPTH: f32 = 0.35;
const MOST_WHITE_BALANCE: f32 = 2.0;
/// The room's light, as a share of the sky's.
const ROOM_LIGHT: f32 = 0.45;
/// How far above the horizon the water glows most, as a slope.
const GLOW_SLOPE: f32 = 0.45;

/// The colours of the sun's disc and of the sky.
#[derive(Clone, Copy)]
struct Daylight {
    sun: Vec3,
    sky: Vec3,
}

/// The moon is far brighter than life, so that visitors can still see the fish.
const NIGHT: Daylight = Daylight { sun: Vec3::new(0.14, 0.3, 0.55), sky: Vec3::new(0.1, 0.23, 0.46) };
const DUSK: Daylight = Daylight { sun: Vec3::new(2.0, 0.9, 0.34), sky: Vec3::new(0.75, 0.6, 0.75) };
const DAY: Daylight = Daylight { sun: Vec3::new(2.5, 2.25, 1.75), sky: Vec3::new(1.4, 1.65, 1.65) };
/// The light at which it is fully dusk.
const DUSK_AT: f32 = 0.35;

impl Daylight {
    fn at(light: f32) -> Self {
        let (from, to, t) = if light < DUSK_AT {
            (NIGHT, DUSK, light / DUSK_AT)
        } else {
            (DUSK, DAY, (light - DUSK_AT) / (1.0 - DUSK_AT))
        };
        Self { sun: from.sun.lerp(to.sun, t), sky: from.sky.lerp(to.sky, t) }
    }
}

/// The share of each colour of light that a surface of this colour reflects.
pub(crate) fn linear(colour: Colour) -> Vec3 {
    colour.to_vec3() * colour.to_vec3()
}

/// About what share of noon's light of each colour there is.
pub(crate) fn share_of_noon(water: &Water) -> Vec3 {
    const FROM_SUN: f32 = 0.25;
    let Daylight { sun, sky } = Daylight::at(water.light);
    (sky / DAY.sky).lerp(sun / DAY.sun, FROM_SUN)
}

/// From 0 at dusk to 1 at night.
pub(crate) fn darkness(water: &Water) -> f32 {
    ramp(DUSK_AT, 0.0, water.light)
}

pub(crate) fn frame_uniforms(bundle: &Bundle, scene: &Scene) -> impl Iterator<Item = Uniform<'static>> {
    let (optics, tank, surface_m) = (&bundle.optics, &bundle.tank, bundle.surface_m());
    let (absorption, scattering) = (optics.absorption_per_m(tank), optics.scattering_per_m(tank));
    let (extinction, visibility_m, to_sun) =
        (absorption + scattering, optics.visibility_m(tank), optics.to_sun());
    let down_to = |depth: f32| (-absorption * depth * surface_m / to_sun.y).exp();

    let white = down_to(WHITE_DEPTH).max(Vec3::splat(1e-3));
    let balance = (white.y / white).min(Vec3::splat(MOST_WHITE_BALANCE));
    let Daylight { sun, sky } = Daylight::at(scene.water.light);
    let light = bundle.habitat.light;
    let (sun, sky, room) = (sun * balance * light.sun, sky * balance * light.sky, sky * balance * light.room);

    let shaft_colour = |stretch: usize| {
        let from_m = if stretch == 0 { 0.0 } else { SHAFT_ENDS[stretch - 1] * visibility_m };
        let to_m = SHAFT_ENDS[stretch] * visibility_m;
        let arriving = ((-extinction * from_m).exp() - (-extinction * to_m).exp()) / extinction;
        let share = SHAFT_SHARES[stretch] * light.shafts;
        (sun * down_to(WHITE_DEPTH) * scattering * arriving * share * SHAFT_RANGE).extend(0.0)
    };
    uniforms![
        clock: (scene.seconds / CLOCK_PERIOD_S).fract() as f32,
        period_m: bundle.period_m().unwrap_or(0.0),
        current: Vec3::from(scene.water.current),
        surge: scene.water.surge,
        to_sun: to_sun,
        surface_m: surface_m,
        absorption_per_m: absorption,
        extinction_per_m: extinction,
        log_albedo: (scattering / extinction).map(f32::ln),
        visibility_m: visibility_m,
        sunlight: sun,
        skylight: sky,
        midwater_light: sky * down_to(0.5),
        room_light: room * ROOM_LIGHT,
        glow_axis: (to_sun.with_y(0.0).normalize_or_zero() + Vec3::Y * GLOW_SLOPE).normalize(),
        shaft_colours: Mat4::from_cols(shaft_colour(0), shaft_colour(1), shaft_colour(2), shaft_colour(3)),
    ]
    .into_iter()
}
