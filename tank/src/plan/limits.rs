//! A body's limits, for one tick.

use models::Species;

/// An angle from 0 to 180 degrees, in the forms that the kernel uses.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Angle {
    pub sin: f32,
    pub cos: f32,
    /// The squared distance between two unit vectors this far apart. Unlike the cosine, it keeps
    /// its precision for small angles.
    pub chord2: f32,
}

impl Angle {
    fn degrees(degrees: f32) -> Self {
        let radians = f64::from(degrees.min(180.0)).to_radians();
        let chord = 2.0 * libm::sin(radians / 2.0);
        Self {
            sin: libm::sin(radians) as f32,
            cos: libm::cos(radians) as f32,
            chord2: (chord * chord) as f32,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub tick_s: f32,
    pub cruise: f32,
    pub min_speed: f32,
    pub max_speed: f32,
    pub speed_change: f32,
    pub turn: Angle,
    /// The most that the pitch changes, and the sine of the steepest pitch. `None` where the limit
    /// on the whole turn is the only one.
    pub pitch: Option<(Angle, f32)>,
    /// The standard deviation, in radians, along each axis.
    pub noise: f32,
    pub length_m: f32,
}

impl Limits {
    pub fn of(species: &Species, tick_s: f32) -> Self {
        let swim = &species.swim;
        let pitch_rate = swim.pitch_rate.map_or(swim.turn_rate, |rate| rate.min(swim.turn_rate));
        Self {
            tick_s,
            cruise: swim.speed,
            min_speed: swim.min_speed,
            max_speed: swim.top_speed(),
            speed_change: swim.acceleration.unwrap_or(swim.top_speed()) * tick_s,
            turn: Angle::degrees(swim.turn_rate * tick_s),
            pitch: (pitch_rate < swim.turn_rate || swim.max_pitch < 90.0)
                .then(|| (Angle::degrees(pitch_rate * tick_s), Angle::degrees(swim.max_pitch).sin)),
            noise: swim.noise.to_radians() * std::f32::consts::FRAC_1_SQRT_2,
            length_m: species.body.length,
        }
    }
}
