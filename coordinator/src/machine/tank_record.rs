//! What the coordinator knows of the tank, which the nodes simulate.

use exhibit_config::NodeId;
use protocol::Timeline;
use tank::World;

use super::history::{History, StartingTank};
use super::recall::Recall;

/// Enough to start the tank again on any nodes.
pub(super) struct TankRecord {
    pub history: History,
    /// With every input so far applied, including those for ticks to come.
    pub world: World,
    /// Which history the ticks belong to. Before the wall opens, it is the saved state's.
    pub timeline: Timeline,
    /// Whether this coordinator has chosen its tank and begun an epoch.
    pub opened: bool,
    /// Tells this coordinator's timelines from those of any other.
    pub process: u64,
    pub recall: Option<Recall>,
}

impl TankRecord {
    pub fn new(origin: StartingTank, process: u64) -> Self {
        let history = History::new(origin.state, &origin.journal);
        Self {
            world: history.world_foreseen(),
            history,
            timeline: origin.timeline,
            opened: false,
            process,
            recall: None,
        }
    }

    /// Counts no more on what a node that has gone was holding.
    pub fn lose(&mut self, node: NodeId) {
        self.history.mirrors.lose(node);
        self.recall.take_if(|recall| recall.awaited.contains(node));
    }
}
