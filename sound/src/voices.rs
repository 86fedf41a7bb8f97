//! The short sounds. Each is made whole when it begins, and is then played out block by block.

use std::f32::consts::{PI, TAU};

use fastrand::Rng;
use glam::FloatExt;

use crate::signal::{NoiseBand, between, muffle};
use crate::{BLOCK, Block, RATE_HZ, Sound, SoundKind};

/// A short sound that is being played.
pub(crate) struct Voice {
    samples: Vec<f32>,
    played: usize,
}

impl Voice {
    /// `None` for a rush. `loudness` scales the usual peak of its kind.
    pub fn of(sound: &Sound, loudness: f32) -> Option<Self> {
        let dice = &mut Rng::with_seed(sound.seed);
        // 1 for a fish of 30 cm. Larger ones are deeper and louder.
        let size = (sound.length_m / 0.3).sqrt().clamp(0.4, 2.0);
        let (mut samples, peak) = match sound.kind {
            SoundKind::Tap => (tap(dice), 0.5),
            SoundKind::Dash => (dash(dice, size), 0.3),
            SoundKind::Bite => (bite(dice, size), 0.45 * size.sqrt()),
            SoundKind::Sprinkle => {
                (bubbles(dice, 4 + sound.amount.min(40.0) as usize / 4, 0.7, [600.0, 1500.0]), 0.14)
            }
            SoundKind::Nibble => (
                bubbles(dice, sound.amount.clamp(1.0, 3.0) as usize, 0.08, [450.0 / size, 750.0 / size]),
                0.07,
            ),
            SoundKind::Turn | SoundKind::Startle | SoundKind::Charge => return None,
        };
        muffle(&mut samples, 1500.0 + 4500.0 / (1.0 + sound.away_m));
        Some(Self::new(samples, peak * loudness))
    }

    /// A few bubbles that rise by themselves.
    pub fn of_rising_bubbles(dice: &mut Rng, low_hz: f32, peak: f32) -> Self {
        let count = dice.usize(1..=6);
        Self::new(bubbles(dice, count, 0.12 * count as f32, [low_hz, 1.5 * low_hz]), peak)
    }

    fn new(mut samples: Vec<f32>, peak: f32) -> Self {
        let scale = peak / samples.iter().fold(1e-6, |most: f32, sample| most.max(sample.abs()));
        samples.iter_mut().for_each(|sample| *sample *= scale);
        Self { samples, played: 0 }
    }

    /// Adds its next block to a channel.
    pub fn add(&self, block: &mut Block, gain: f32) {
        block.iter_mut().zip(&self.samples[self.played..]).for_each(|(sum, sample)| *sum += gain * sample);
    }

    /// Moves on by a block. Returns whether there is more.
    pub fn advance(&mut self) -> bool {
        self.played += BLOCK;
        self.played < self.samples.len()
    }
}

/// A tone that dies away.
struct Ring {
    start_s: f32,
    hz: f32,
    /// The factor by which its pitch has changed once it has died away.
    bend: f32,
    level: f32,
    /// Its level falls by a factor of e this many times a second.
    decay_per_s: f32,
}

impl Ring {
    /// It is ended once its level has fallen by e to this power, which is 70 dB.
    const DECAYS: f32 = 8.0;
    /// A tone that began at once would click.
    const ATTACK_S: f32 = 0.003;

    /// An air bubble. One of a given pitch is damped at a known rate, and its pitch goes up as it rises.
    fn bubble(dice: &mut Rng, start_s: f32, hz: f32, level: f32) -> Self {
        Self {
            start_s,
            hz,
            bend: between(dice, 1.4, 2.4),
            level,
            decay_per_s: 0.043 * hz + 0.0014 * hz.powf(1.5),
        }
    }

    fn add_to(&self, samples: &mut Vec<f32>) {
        let (start, length) =
            ((self.start_s * RATE_HZ) as usize, (Self::DECAYS / self.decay_per_s * RATE_HZ) as usize);
        samples.resize(samples.len().max(start + length), 0.0);
        let (mut turns, mut level, kept) = (0.0, self.level, (-self.decay_per_s / RATE_HZ).exp());
        for (n, sample) in samples[start..][..length].iter_mut().enumerate() {
            let attack = (n as f32).smoothstep(0.0, Self::ATTACK_S * RATE_HZ);
            *sample += level * attack * (TAU * turns).sin();
            turns =
                (turns + self.hz / RATE_HZ * (1.0 + (self.bend - 1.0) * n as f32 / length as f32)).fract();
            level *= kept;
        }
    }
}

/// Noise that swells and fades. `shape` takes the share of the way through, and gives the band and the level.
fn swish(dice: &mut Rng, seconds: f32, shape: impl Fn(f32) -> ([f32; 2], f32)) -> Vec<f32> {
    let (mut noise, count) = (NoiseBand::new(dice), (seconds * RATE_HZ) as usize / BLOCK);
    let mut blocks = vec![[0.0; BLOCK]; count];
    for (n, block) in (1..).zip(&mut blocks) {
        let (band_hz, level) = shape(n as f32 / count as f32);
        noise.add(block, band_hz, level);
    }
    blocks.into_flattened()
}

fn add_bubbles(
    samples: &mut Vec<f32>,
    dice: &mut Rng,
    count: usize,
    during_s: [f32; 2],
    band_hz: [f32; 2],
    level: f32,
) {
    for _ in 0..count {
        let [start_s, hz, share] =
            [during_s, band_hz, [0.3, 1.0]].map(|[least, most]| between(dice, least, most));
        Ring::bubble(dice, start_s, hz, level * share).add_to(samples);
    }
}

fn bubbles(dice: &mut Rng, count: usize, within_s: f32, band_hz: [f32; 2]) -> Vec<f32> {
    let mut samples = Vec::new();
    add_bubbles(&mut samples, dice, count, [0.0, within_s], band_hz, 1.0);
    samples
}

/// A knuckle on thick glass with water behind it: the lowest modes of a plate, all soon damped.
fn tap(dice: &mut Rng) -> Vec<f32> {
    let (mut samples, lowest_hz) = (Vec::new(), between(dice, 172.0, 188.0));
    for (ratio, level, decay_per_s) in [
        (1.0, 1.0, 20.0),
        (2.04, 0.7, 30.0),
        (3.01, 0.5, 42.0),
        (4.66, 0.4, 60.0),
        (7.3, 0.3, 85.0),
        (11.9, 0.15, 130.0),
    ] {
        let level = level * between(dice, 0.7, 1.0);
        Ring { start_s: 0.0, hz: lowest_hz * ratio, bend: 1.0, level, decay_per_s }.add_to(&mut samples);
    }
    samples
}

/// A gulp of water, the thud of the jaws, and a few bubbles.
fn bite(dice: &mut Rng, size: f32) -> Vec<f32> {
    let mut samples = swish(dice, 0.16, |share| {
        ([250.0 / size, (1900.0 - 1200.0 * share) / size], 0.3 * (1.0 - share).powi(3))
    });
    let hz = between(dice, 190.0, 250.0) / size;
    Ring { start_s: 0.015, hz, bend: 0.35, level: 1.0, decay_per_s: 28.0 }.add_to(&mut samples);
    add_bubbles(&mut samples, dice, 5, [0.05, 0.35], [450.0, 1200.0], 0.25);
    samples
}

/// Water pushed aside, with bubbles in the wake.
fn dash(dice: &mut Rng, size: f32) -> Vec<f32> {
    let top_hz = between(dice, 1000.0, 1250.0) / size.sqrt();
    let mut samples = swish(dice, 0.8, |share| {
        let swell = (PI * share.sqrt()).sin().powi(2);
        ([0.15 * top_hz * (1.0 + swell), top_hz * (0.4 + 0.9 * swell)], swell)
    });
    add_bubbles(&mut samples, dice, 7, [0.15, 0.8], [500.0, 1400.0], 1.0);
    samples
}
