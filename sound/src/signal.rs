//! The parts from which the sounds are made: filters, bands of noise, and values that move smoothly.

use biquad::{Biquad, Coefficients, DirectForm1, Q_BUTTERWORTH_F32, ToHertz, Type};
use fastrand::Rng;
use glam::FloatExt;

use crate::{BLOCK, BLOCK_S, Block, RATE_HZ};

type Filter = DirectForm1<f32>;

fn coefficients(shape: Type<f32>, hz: f32) -> Coefficients<f32> {
    Coefficients::<f32>::from_params(shape, RATE_HZ.hz(), hz.hz(), Q_BUTTERWORTH_F32)
        .expect("every cut-off is far below half the sample rate")
}

/// Takes the highs off a whole sound.
pub(crate) fn muffle(samples: &mut [f32], above_hz: f32) {
    let mut filter = Filter::new(coefficients(Type::LowPass, above_hz));
    samples.iter_mut().for_each(|sample| *sample = filter.run(*sample));
}

pub(crate) fn between(dice: &mut Rng, least: f32, most: f32) -> f32 {
    least.lerp_monotonic(most, dice.f32())
}

/// Moves `value` one block's way toward `target`, which it would close on in about `seconds`.
pub(crate) fn glide(value: &mut f32, target: f32, seconds: f32) -> f32 {
    *value += (target - *value) * (BLOCK_S / seconds).min(1.0);
    // Left to decay, it would never reach silence, and would become a subnormal number, which is slow.
    if target == 0.0 && *value < 1e-5 {
        *value = 0.0;
    }
    *value
}

/// For each sample of a block, a value on the line from one to another.
pub(crate) fn fade(from: f32, to: f32) -> impl Iterator<Item = f32> {
    (1..=BLOCK).map(move |sample| from + (to - from) * (sample as f32 / BLOCK as f32))
}

/// Noise between two frequencies. They and its level may change with each block.
pub(crate) struct NoiseBand {
    dice: Rng,
    /// One high-pass and two low-pass, since any hiss above the band is what tires the ear.
    filters: [Filter; 3],
    gain: f32,
}

impl NoiseBand {
    pub fn new(dice: &mut Rng) -> Self {
        Self { dice: dice.fork(), filters: [Filter::new(coefficients(Type::LowPass, 1000.0)); 3], gain: 0.0 }
    }

    /// Adds a block of it, whose root mean square is about `level`.
    pub fn add(&mut self, block: &mut Block, [low_hz, high_hz]: [f32; 2], level: f32) {
        // Uniform noise from -0.5 to 0.5 has a power of a twelfth, spread evenly up to half the sample rate.
        let gain = level * (12.0 * (RATE_HZ / 2.0) / (0.83 * high_hz - 0.7 * low_hz)).sqrt();
        let from = std::mem::replace(&mut self.gain, gain);
        if from == 0.0 && gain == 0.0 {
            return;
        }
        let low_pass = coefficients(Type::LowPass, high_hz);
        for (filter, new) in
            self.filters.iter_mut().zip([coefficients(Type::HighPass, low_hz), low_pass, low_pass])
        {
            filter.update_coefficients(new);
        }
        for (sample, gain) in block.iter_mut().zip(fade(from, gain)) {
            let white = self.dice.f32() - 0.5;
            *sample += gain * self.filters.iter_mut().fold(white, |noise, filter| filter.run(noise));
        }
    }
}

/// A value that wanders smoothly between 0 and 1, and never in a loop.
pub(crate) struct Drift {
    dice: Rng,
    /// About how long it takes from one turning point to the next.
    usual_s: f32,
    ends: [f32; 2],
    share: f32,
    share_per_block: f32,
}

impl Drift {
    pub fn new(dice: &mut Rng, usual_s: f32) -> Self {
        Self { ends: [dice.f32(); 2], dice: dice.fork(), usual_s, share: 1.0, share_per_block: 0.0 }
    }

    /// Its value for the next block.
    pub fn advance(&mut self) -> f32 {
        self.share += self.share_per_block;
        if self.share >= 1.0 {
            (self.ends, self.share) = ([self.ends[1], self.dice.f32()], 0.0);
            self.share_per_block = BLOCK_S / (self.usual_s * between(&mut self.dice, 0.6, 1.5));
        }
        self.ends[0].lerp_monotonic(self.ends[1], self.share.smoothstep(0.0, 1.0))
    }
}
