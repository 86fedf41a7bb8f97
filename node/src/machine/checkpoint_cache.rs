//! A node's parts of the last checkpoints and the inputs since, kept for a coordinator that restarts.

use std::collections::VecDeque;
use std::sync::Arc;

use protocol::{CacheSummary, CheckpointId, Epoch, Timeline};
use tank::{Input, Journal, Slab, SlabCopy, Tick};

/// Two are kept, because the coordinator may have died before every node took the newest.
const KEPT: usize = 2;

/// This node's parts of the newest checkpoints, and every input since the older.
#[derive(Default)]
pub(super) struct CheckpointCache {
    timeline: Option<Timeline>,
    /// The newest last.
    parts: VecDeque<(CheckpointId, Arc<SlabCopy>)>,
    journal: Journal,
}

impl CheckpointCache {
    /// Empties the cache if it belongs to another timeline.
    pub fn set_timeline(&mut self, timeline: Timeline) {
        if self.timeline != Some(timeline) {
            *self = Self { timeline: Some(timeline), ..Self::default() };
        }
    }

    /// Copies the slab into the cache, in place of the oldest part.
    pub fn add_checkpoint(&mut self, slab: &Slab, epoch: Epoch, holders: usize) -> Arc<SlabCopy> {
        self.parts.drain(..self.parts.len().saturating_sub(KEPT - 1));
        let id = CheckpointId { tick: slab.world().tick, epoch, holders: holders as u8 };
        let copy = Arc::new(slab.copy());
        self.parts.push_back((id, Arc::clone(&copy)));
        self.journal = self.journal.since(self.parts.iter().map(|(id, _)| id.tick).min().unwrap_or(id.tick));
        copy
    }

    pub fn add_inputs(&mut self, from: Tick, inputs: Vec<Input>) {
        if !(self.journal.from..=self.journal.until).contains(&from) {
            self.journal = Journal::starting(from);
        }
        if from == self.journal.until {
            self.journal.push(inputs);
        }
    }

    pub fn part(&self, wanted: CheckpointId) -> Option<Arc<SlabCopy>> {
        self.parts.iter().find(|(id, _)| *id == wanted).map(|(_, copy)| Arc::clone(copy))
    }

    pub fn summary(&self) -> Option<CacheSummary> {
        let parts = self.parts.iter().map(|(id, _)| *id).collect();
        Some(CacheSummary { timeline: self.timeline?, parts, journal: self.journal.clone() })
    }
}
