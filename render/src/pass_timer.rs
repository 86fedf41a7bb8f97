//! Adds up the time that each pass takes.

use std::time::{Duration, Instant};

/// How long each pass took.
pub type PassTimes = Vec<(&'static str, Duration)>;

/// A stopwatch with a total for each pass, in the order in which they first ran.
pub(crate) struct PassTimer {
    pub times: PassTimes,
    last_lap: Instant,
}

impl PassTimer {
    pub fn start() -> Self {
        Self { times: Vec::new(), last_lap: Instant::now() }
    }

    /// Gives a pass all the time since the last lap.
    pub fn lap(&mut self, pass: &'static str) {
        let took = std::mem::replace(&mut self.last_lap, Instant::now()).elapsed();
        match self.times.iter_mut().find(|(name, _)| *name == pass) {
            Some((_, total)) => *total += took,
            None => self.times.push((pass, took)),
        }
    }
}
