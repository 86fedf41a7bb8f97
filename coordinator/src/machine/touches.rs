//! Touches on their way to the creatures under them.

use std::collections::VecDeque;

use tank::{TouchRay, Touched};

use super::{Coordinator, RackEvent};

const MAX_WAITING_TOUCHES: usize = 8;
/// To answer a touch, every creature is looked at. So one is asked in a tick for each so many creatures.
const CREATURES_A_TICK: usize = 10_000;

/// The touches that are waiting to be put to the nodes, and the answers to the one that has been.
#[derive(Default)]
pub(super) struct Touches {
    waiting: VecDeque<TouchRay>,
    ticks_to_wait: usize,
    likeliest: Option<Touched>,
}

impl Touches {
    /// The touch, if any, that goes with the step which is being ordered.
    pub fn next(&mut self, creatures: usize) -> Option<TouchRay> {
        self.ticks_to_wait = self.ticks_to_wait.saturating_sub(1);
        let ray = self.waiting.pop_front_if(|_| self.ticks_to_wait == 0)?;
        self.ticks_to_wait = creatures / CREATURES_A_TICK;
        Some(ray)
    }

    /// Takes one member's answer to a step. The last member's settles what was touched.
    pub fn answer(&mut self, touched: Option<Touched>, is_last: bool) -> Option<RackEvent> {
        self.likeliest = Touched::likeliest(self.likeliest.into_iter().chain(touched));
        self.likeliest.take_if(|_| is_last).map(RackEvent::Touched)
    }
}

impl Coordinator {
    /// Asks which creature shows under a touch. If one does, [`RackEvent::Touched`] follows.
    pub fn ask_what_was_touched(&mut self, ray: TouchRay) {
        if self.rack.active.is_some() && self.ticks.touches.waiting.len() < MAX_WAITING_TOUCHES {
            self.ticks.touches.waiting.push_back(ray);
        }
    }
}
