//! Random numbers as a hash of the seed, a purpose, a time and a creature. Nothing here has state,
//! so it does not matter which node asks, or in what order.

use std::ops::{BitXor, Shr};

use glam::Vec3;

/// What a random number is for, so that two uses never share numbers. Its position in this list is hashed, so
/// add new ones at the end.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Purpose {
    Position,
    Heading,
    School,
    SchoolHeading,
    Stroke,
    Variety,
    /// Which creatures of a crowd are seen.
    CrowdSample,
    Noise,
    /// A creature's own rhythm, the same in every tick.
    PerCreature,
    /// Whom `toward_random` and `match_random` choose.
    RandomPick,
    /// The age, hunger and genes of a creature that was not born in the tank.
    Opening,
    Life,
    /// Whether a `chance` holds.
    Chance,
}

/// A stateless source of random numbers, made from the seed, a purpose and a time. It gives one number for
/// each subject, which is usually a creature's id.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dice(pub u32);

impl Dice {
    pub fn new(seed: u64, purpose: Purpose, time: u64) -> Self {
        Self(xxhash_rust::xxh3::xxh3_64(bytemuck::bytes_of(&[seed, purpose as u64, time])) as u32)
    }

    /// For a creature's own rhythm, the same in every tick.
    pub fn per_creature(seed: u64) -> Self {
        Self::new(seed, Purpose::PerCreature, 0)
    }

    /// The `n`th of a family of independent dice for the same purpose and time.
    pub fn nth(self, n: u32) -> Self {
        Self(self.roll(n))
    }

    #[inline]
    pub fn roll(self, subject: u32) -> u32 {
        scramble(subject ^ self.0, u32::wrapping_mul)
    }

    /// A number from 0 up to 1.
    pub fn fraction(self, subject: u32) -> f32 {
        (self.roll(subject) >> 8) as f32 / (1 << 24) as f32
    }

    /// A point in the unit cube.
    pub fn point(self, subject: u32) -> Vec3 {
        Vec3::from([0, 1, 2].map(|axis| self.nth(axis).fraction(subject)))
    }

    /// A unit vector, uniform among those whose upward part is at most `max_rise` either way.
    pub fn direction(self, subject: u32, max_rise: f32) -> Vec3 {
        let rise = (self.nth(0).fraction(subject) * 2.0 - 1.0) * max_rise;
        let (sin, cos) = libm::sincosf(self.nth(1).fraction(subject) * std::f32::consts::TAU);
        let level = (1.0 - rise * rise).sqrt();
        Vec3::new(cos * level, rise, sin * level)
    }
}

/// Mixes every bit into every other, for one number or for a vector of them.
#[inline(always)]
pub(crate) fn scramble<T>(x: T, times: impl Fn(T, u32) -> T) -> T
where
    T: Copy + BitXor<Output = T> + Shr<u32, Output = T>,
{
    let x = times(x ^ (x >> 16), 0x85eb_ca6b);
    let x = times(x ^ (x >> 13), 0xc2b2_ae35);
    x ^ (x >> 16)
}
