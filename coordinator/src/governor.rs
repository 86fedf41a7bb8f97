//! Picks the wall's one quality level to suit its slowest node.

use std::time::Duration;

use exhibit_config::{NodeId, Quality};
use protocol::Drawn;
use tank::NodeSet;

/// The level drops if a node overruns the frame's time in most of this many frames.
const TRIAL_FRAMES: u32 = 120;
/// It rises again after this many frames in a row in which no node needed a quarter of the time.
const EASY_FRAMES: u32 = 36_000;

pub(crate) struct Governor {
    budget: Duration,
    ceiling: Quality,
    /// Nodes known to have a graphics card. Until a node has drawn, it is taken not to.
    accelerated: NodeSet,
    /// For each node, its overruns less its frames in time.
    overruns: [u32; exhibit_config::MAX_NODES],
    easy: u32,
}

impl Governor {
    pub fn new(budget: Duration) -> Self {
        Self { budget, ceiling: Quality::High, accelerated: NodeSet::default(), overruns: [0; _], easy: 0 }
    }

    pub fn quality(&self, drawers: NodeSet) -> Quality {
        if drawers.iter().all(|node| self.accelerated.contains(node)) { self.ceiling } else { Quality::Low }
    }

    pub fn note(&mut self, node: NodeId, drawn: &Drawn) {
        self.accelerated = self.accelerated.without(node);
        if drawn.software {
            return;
        }
        self.accelerated.insert(node);
        let overruns = &mut self.overruns[node.index()];
        *overruns = if drawn.took > self.budget { *overruns + 1 } else { overruns.saturating_sub(1) };
        self.easy = if drawn.took < self.budget / 4 { self.easy.saturating_add(1) } else { 0 };
        let ceiling = match self.ceiling {
            Quality::High if *overruns > TRIAL_FRAMES => Quality::Medium,
            _ if *overruns > TRIAL_FRAMES => Quality::Low,
            Quality::Low if self.easy / self.accelerated.len() as u32 > EASY_FRAMES => Quality::Medium,
            _ if self.easy / self.accelerated.len() as u32 > EASY_FRAMES => Quality::High,
            _ => return,
        };
        *self = Self { ceiling, accelerated: self.accelerated, ..Self::new(self.budget) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_level_suits_the_slowest_node() {
        let (both, mut governor) =
            (NodeSet::from_iter([NodeId(0), NodeId(1)]), Governor::new(Duration::from_millis(16)));
        let mut after = |frames: u32, slowest_ms: u64, software: bool| {
            for (node, ms) in (0..frames).flat_map(|_| [(0, 1), (1, slowest_ms)]) {
                let drawn = Drawn {
                    frame: Default::default(),
                    took: Duration::from_millis(ms),
                    software: software && node == 1,
                    captures: Vec::new(),
                };
                governor.note(NodeId(node), &drawn);
            }
            governor.quality(both)
        };
        assert_eq!(after(10, 1, true), Quality::Low);
        assert_eq!(after(100, 30, false), Quality::High, "a short hitch changes nothing");
        assert_eq!(after(30, 30, false), Quality::Medium);
        assert_eq!(after(2 * EASY_FRAMES, 10, false), Quality::Medium);
        assert_eq!(after(EASY_FRAMES + 2, 2, false), Quality::High);
    }
}
