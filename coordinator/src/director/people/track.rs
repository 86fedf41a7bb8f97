//! One person, from the first report of them until they have faded away.

use std::time::{Duration, Instant};

use exhibit_config::{Glass, Wall};
use glam::{Vec2, Vec3};
use protocol::Finger;
use tank::Person;

/// Creatures sense a person this far inside the water, so that one which comes to them stops short of the glass.
const INSIDE_M: f32 = 0.25;
const FADE_S: f32 = 1.0;
/// A newcomer is neither quick nor still.
const ARRIVING_SPEED: f32 = 0.5;
/// Velocity is averaged over two times. The short one catches a wave of the hand, but also a sensor's jitter, so
/// it counts only above [`JITTER_SPEED`].
const SMOOTHING_S: [f32; 2] = [0.06, 0.5];
const JITTER_SPEED: f32 = 0.9;
/// Speed rises at once and falls over this time, so that a hand is not still at the turn of its wave.
const SETTLING_S: f32 = 0.4;
/// Some sensors report only what moves. Someone who has not moved for this long has stopped.
const BETWEEN_REPORTS: Duration = Duration::from_millis(150);
/// A step after a long stillness took no longer than this.
const LONGEST_STEP_S: f32 = 0.25;

/// Where someone is, as the line along which the wall's eye sees the water there.
#[derive(Clone, Copy)]
pub(super) struct Sightline {
    pub eye: Vec3,
    /// On the glass.
    pub through: Vec3,
}

impl Sightline {
    pub fn at(on_glass: Vec2, glass: &Glass) -> Self {
        let window = glass.window_at(on_glass.x);
        Self { eye: window.to_world(window.eye), through: window.behind(on_glass, 0.0) }
    }

    pub fn of_finger(finger: &Finger, wall: &Wall) -> Option<Self> {
        let (panel, at) = (wall.panels.get(finger.panel)?, finger.in_picture);
        let camera = wall.camera(finger.panel);
        let through = match panel.dome {
            Some(dome) => dome.centre + camera.ray(at)? * dome.radius_m,
            None => panel.lower_left + panel.across() * at.x + panel.up() * at.y,
        };
        through.is_finite().then_some(Self { eye: camera.eye, through })
    }
}

pub(super) struct Track {
    /// Its number in the tank.
    pub number: u8,
    pub place: Sightline,
    pub is_pressed: bool,
    moved_at: Instant,
    /// One for each of [`SMOOTHING_S`].
    velocities: [Vec3; 2],
    /// As it was at `moved_at`.
    speed: f32,
    /// When it stopped being reported.
    pub gone_at: Option<Instant>,
}

impl Track {
    pub fn new(number: u8, place: Sightline, now: Instant) -> Self {
        let (velocities, speed) = ([Vec3::ZERO; 2], ARRIVING_SPEED);
        Self { number, place, is_pressed: false, moved_at: now, velocities, speed, gone_at: None }
    }

    /// `period_m` is the tank's width, if it wraps.
    pub fn move_to(&mut self, place: Sightline, period_m: Option<f32>, now: Instant) {
        self.gone_at = None;
        let step = models::shortest(place.through - self.place.through, period_m);
        if step == Vec3::ZERO {
            return;
        }
        let since_s = (now - self.moved_at).as_secs_f32().max(1e-4);
        for (velocity, smoothing_s) in self.velocities.iter_mut().zip(SMOOTHING_S) {
            *velocity = velocity.lerp(step / since_s.min(LONGEST_STEP_S), -(-since_s / smoothing_s).exp_m1());
        }
        let [quick, steady] = self.velocities.map(Vec3::length);
        let measured = if quick > JITTER_SPEED { quick.max(steady) } else { steady };
        self.speed = measured.max(self.speed * (-since_s / SETTLING_S).exp());
        (self.place, self.moved_at) = (place, now);
    }

    /// `None` once it has faded away. The numbers are coarse, so that little has to be journalled.
    pub fn person(&self, now: Instant) -> Option<Person> {
        let Sightline { eye, through } = self.place;
        let still_s = (now - self.moved_at).saturating_sub(BETWEEN_REPORTS).as_secs_f32();
        let presence = 1.0 - self.gone_at.map_or(0.0, |at| (now - at).as_secs_f32() / FADE_S);
        (presence > 0.0).then(|| Person {
            at: ((through + (through - eye).normalize_or_zero() * INSIDE_M) * 100.0).round() / 100.0,
            speed: (self.speed.min(10.0) * (-still_s / SETTLING_S).exp() * 20.0).round() / 20.0,
            presence: (presence * 10.0).ceil() / 10.0,
        })
    }
}
