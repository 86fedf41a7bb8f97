//! How long an input takes from reaching the coordinator to being in the tank, and on the screens.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

const KEPT: usize = 1000;

/// An input goes through these in order.
#[derive(Clone, Copy)]
pub(crate) enum Stage {
    Ordered = 1,
    Stepped,
    Framed,
    Shown,
}

#[derive(Default)]
pub(crate) struct Latency {
    /// When the oldest input that has got so far arrived.
    oldest: [Option<Instant>; 5],
    times: [VecDeque<Duration>; 5],
}

impl Latency {
    pub fn arrived(&mut self, now: Instant) {
        self.oldest[0].get_or_insert(now);
    }

    pub fn reached(&mut self, stage: Stage, now: Instant) {
        let Some(arrived) = self.oldest[stage as usize - 1].take() else { return };
        self.oldest[stage as usize].get_or_insert(arrived);
        let times = &mut self.times[stage as usize];
        times.drain(..times.len().saturating_sub(KEPT - 1));
        times.push_back(now - arrived);
    }

    /// Of the last thousand, in milliseconds.
    pub fn p99_ms(&self, stage: Stage) -> Option<f64> {
        let mut times = Vec::from(self.times[stage as usize].clone());
        let place = times.len().checked_sub(1)? * 99 / 100;
        Some(times.select_nth_unstable(place).1.as_micros() as f64 / 1e3)
    }
}
