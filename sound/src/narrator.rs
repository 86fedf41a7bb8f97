//! Plays a show's recorded voice.

use std::sync::Arc;

use models::catmull_rom;

use crate::signal::fade;
use crate::{BLOCK, Block, RATE_HZ};

/// A voice that is further behind its show than this skips ahead.
const MOST_BEHIND_S: f64 = 0.3;

/// A recording that is to be heard now.
#[derive(Clone, Debug)]
pub struct Narration {
    /// Tells this playing from any other, even of the same recording.
    pub id: u64,
    /// One channel of 16-bit samples, with the low byte first.
    pub samples: Arc<Vec<u8>>,
    pub samples_per_second: u32,
    /// How far into it the show has got.
    pub at_s: f64,
}

impl Narration {
    /// It is silent before its start and after its end.
    fn sample(&self, index: usize) -> f32 {
        self.samples
            .as_chunks()
            .0
            .get(index)
            .map_or(0.0, |&bytes| f32::from(i16::from_le_bytes(bytes)) / 32_768.0)
    }

    /// Between the samples.
    fn value_at(&self, seconds: f64) -> f32 {
        let place = seconds * f64::from(self.samples_per_second);
        let around = [0, 1, 2, 3].map(|n| self.sample((place as usize + n).wrapping_sub(1)));
        catmull_rom(around, place.fract() as f32)
    }

    fn length_s(&self) -> f64 {
        (self.samples.len() / 2) as f64 / f64::from(self.samples_per_second)
    }
}

/// Keeps its own time once it has begun, and never goes back. So a show that stalls neither stutters nor
/// says anything twice.
#[derive(Default)]
pub(crate) struct Narrator {
    /// The last that was asked for, with `at_s` as far as it has been played.
    narration: Option<Narration>,
    is_wanted: bool,
    level: f32,
}

impl Narrator {
    /// `None` stops it where it is.
    pub fn follow(&mut self, wanted: Option<&Narration>) {
        self.is_wanted = wanted.is_some();
        let Some(wanted) = wanted else { return };
        let played_s = self.narration.as_ref().filter(|old| old.id == wanted.id).map_or(0.0, |old| old.at_s);
        let at_s = if wanted.at_s > played_s + MOST_BEHIND_S { wanted.at_s } else { played_s };
        self.narration = Some(Narration { at_s, ..wanted.clone() });
    }

    /// `None` if it is not speaking.
    pub fn next_block(&mut self) -> Option<Block> {
        let narration = self.narration.as_mut().filter(|narration| narration.at_s < narration.length_s())?;
        let from = std::mem::replace(&mut self.level, f32::from(self.is_wanted));
        if from == 0.0 && self.level == 0.0 {
            return None;
        }
        let mut block = [0.0; BLOCK];
        for (sample, level) in block.iter_mut().zip(fade(from, self.level)) {
            *sample = level * narration.value_at(narration.at_s);
            narration.at_s += 1.0 / f64::from(RATE_HZ);
        }
        Some(block)
    }
}
