//! The inputs of a stretch of ticks. With a checkpoint from that stretch, they are the tank.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Input, Tick};

/// It holds every input of each step from `from` up to, but not including, `until`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Journal {
    pub from: Tick,
    pub until: Tick,
    inputs: BTreeMap<Tick, Vec<Input>>,
}

impl Journal {
    pub fn starting(at: Tick) -> Self {
        Self { from: at, until: at, inputs: BTreeMap::new() }
    }

    pub fn at(&self, tick: Tick) -> &[Input] {
        self.inputs.get(&tick).map_or(&[], Vec::as_slice)
    }

    /// In order.
    pub fn entries(&self) -> impl Iterator<Item = (Tick, &Input)> {
        self.inputs.iter().flat_map(|(tick, inputs)| inputs.iter().map(|input| (*tick, input)))
    }

    /// Adds the step from `until`.
    pub fn push(&mut self, inputs: Vec<Input>) {
        if !inputs.is_empty() {
            self.inputs.insert(self.until, inputs);
        }
        self.until = self.until.next();
    }

    /// Adds steps that had no inputs.
    pub fn pass_to(&mut self, tick: Tick) {
        self.until = self.until.max(tick);
    }

    /// The part from `tick` on, or as much of that as it has.
    pub fn since(&self, tick: Tick) -> Self {
        let from = tick.max(self.from).min(self.until);
        let inputs = self.inputs.range(from..).map(|(tick, inputs)| (*tick, inputs.clone())).collect();
        Self { from, until: self.until, inputs }
    }

    /// Goes on with another account of the same tank, if that leaves no gap.
    pub fn extend(&mut self, other: &Self) {
        if (other.from..other.until).contains(&self.until) {
            self.inputs.extend(other.since(self.until).inputs);
            self.until = other.until;
        }
    }
}
