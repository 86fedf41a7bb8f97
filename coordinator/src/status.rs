//! The health of the wall, as `GET /api/status` gives it.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Status {
    pub exhibit: String,
    pub state: WallState,
    pub epoch: u64,
    pub tick: u64,
    pub population: usize,
    /// As measured over the last two seconds.
    pub ticks_per_second: f64,
    pub frames_per_second: f64,
    /// Messages that were malformed or not authentic, at the coordinator and the nodes together.
    pub dropped_messages: u64,
    pub quality: exhibit_config::Quality,
    pub checkpoint: CheckpointStatus,
    pub species: Vec<SpeciesStatus>,
    pub nodes: Vec<NodeStatus>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WallState {
    /// For nodes.
    Waiting,
    /// An epoch is beginning, or catching up with the present.
    Starting,
    Running,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CheckpointStatus {
    pub tick: u64,
    pub state_hash: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct NodeStatus {
    pub name: String,
    pub state: NodeState,
    pub creatures: u32,
    pub panels: Vec<String>,
    /// Whether it draws too slowly to be in the frame barrier.
    pub behind: bool,
    pub sent_bytes: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NodeState {
    Down,
    Joining,
    Up,
}

/// Counted since the tank opened, up to the checkpoint.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SpeciesStatus {
    pub name: String,
    #[serde(flatten)]
    pub counts: tank::Counts,
}
