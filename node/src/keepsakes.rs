//! A node's parts of the last checkpoints and the inputs since, kept for a coordinator that restarts.

use std::collections::VecDeque;

use protocol::{Epoch, Keepsake, PartId, Timeline};
use tank::{Input, Journal, Slab, State, Tick};

/// The coordinator may have died before every node took the newest.
const KEPT: usize = 2;

#[derive(Default)]
pub(crate) struct Keepsakes {
    timeline: Option<Timeline>,
    /// The newest last.
    parts: VecDeque<(PartId, State)>,
    journal: Journal,
}

impl Keepsakes {
    /// Forgets whatever is of another timeline.
    pub fn follow(&mut self, timeline: Timeline) {
        if self.timeline != Some(timeline) {
            *self = Self { timeline: Some(timeline), ..Self::default() };
        }
    }

    pub fn keep(&mut self, slab: &Slab, epoch: Epoch, holders: usize) -> &State {
        let room = (self.parts.len() == KEPT).then(|| self.parts.pop_front()).flatten();
        let id = PartId { tick: slab.world().tick, epoch, holders: holders as u8 };
        self.parts.push_back((id, slab.state_in(room.map(|(_, state)| state.creatures).unwrap_or_default())));
        self.journal = self.journal.since(self.parts.iter().map(|(id, _)| id.tick).min().unwrap_or(id.tick));
        &self.parts[self.parts.len() - 1].1
    }

    pub fn note(&mut self, from: Tick, inputs: Vec<Input>) {
        if !(self.journal.from..=self.journal.until).contains(&from) {
            self.journal = Journal::starting(from);
        }
        if from == self.journal.until {
            self.journal.push(inputs);
        }
    }

    pub fn newest(&self) -> Option<&State> {
        self.parts.back().map(|(_, state)| state)
    }

    pub fn part(&self, wanted: PartId) -> Option<&State> {
        self.parts.iter().find(|(id, _)| *id == wanted).map(|(_, state)| state)
    }

    pub fn summary(&self) -> Option<Keepsake> {
        let parts = self.parts.iter().map(|(id, _)| *id).collect();
        Some(Keepsake { timeline: self.timeline?, parts, journal: self.journal.clone() })
    }
}
