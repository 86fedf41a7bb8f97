//! The health of the wall, as `GET /api/status` gives it.

use std::collections::BTreeMap;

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
    /// From the order for a step to the last answer, over the last thousand.
    pub tick_p50_ms: Option<f64>,
    pub tick_p99_ms: Option<f64>,
    /// The sum of those times, since this coordinator started.
    pub seconds_in_ticks: f64,
    /// The 99th percentile, over the last thousand inputs, of the time from reaching the coordinator to
    /// the end of the tick that applied it, and to the order to swap the first frame that showed it.
    pub input_to_tank_ms: Option<f64>,
    pub input_to_screen_ms: Option<f64>,
    /// Messages that were malformed or not authentic, at the coordinator and the nodes together.
    pub dropped_messages: u64,
    pub quality: exhibit_config::Quality,
    pub checkpoint: CheckpointStatus,
    pub species: Vec<SpeciesStatus>,
    pub nodes: Vec<NodeStatus>,
    pub stations: Vec<StationStatus>,
    /// None, if all is well.
    pub notices: Vec<Notice>,
    /// Changes whenever anything in `GET /api/staff` does.
    pub revision: u64,
}

/// Something that is wrong, in plain words.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Notice {
    pub what: String,
    pub advice: String,
    /// Whether it raises the alert if it lasts.
    pub serious: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StationStatus {
    pub name: String,
    pub colour: models::Colour,
    pub state: StationState,
    /// Where its pad is, or was.
    pub pad: Option<exhibit_config::Socket>,
    /// The visitor's creature.
    pub species: Option<String>,
    pub at: Option<[f32; 3]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StationState {
    NoPad,
    Unplugged,
    Off,
    Ready,
    Playing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WallState {
    /// For nodes.
    Waiting,
    /// An epoch is beginning, or catching up with the present.
    Starting,
    Running,
    Paused,
    /// Outside opening hours.
    Resting,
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
    /// Its CPU time for a tick, made more by what it spends on drawing. Balancing makes these equal.
    pub work_ms: f64,
    pub panels: Vec<String>,
    /// Those that have no screen, each with the cause.
    pub dark_panels: BTreeMap<String, String>,
    /// Whether it draws too slowly to be in the frame barrier.
    pub behind: bool,
    pub sent_bytes: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NodeState {
    Down,
    /// It reaches the coordinator, but not every other node.
    CutOff,
    /// It has failed too often of late.
    SittingOut,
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
