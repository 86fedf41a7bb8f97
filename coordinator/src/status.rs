//! The health of the wall, as `GET /api/status` gives it.

use std::collections::BTreeMap;

use gallery::osc::{OscStatus, PortStatus};
use gallery::projector::ProjectorStatus;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The health of the whole wall.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Status {
    pub exhibit: String,
    pub state: WallState,
    pub epoch: u64,
    pub tick: u64,
    pub population: usize,
    /// As measured over the last two seconds.
    pub ticks_per_second: f64,
    pub frames_per_second: f64,
    /// The exhibit's tick rate, and the frame rate that suits its limit and the screens' refresh.
    pub goal_ticks_per_second: u32,
    pub goal_frames_per_second: f64,
    /// From the order for a step to the last answer, over the last thousand.
    pub tick_p50_ms: Option<f64>,
    pub tick_p99_ms: Option<f64>,
    /// The sum of those times, since this coordinator started.
    pub seconds_in_ticks: f64,
    /// The 99th percentile, over the last thousand inputs, of the time from reaching the coordinator to
    /// the end of the tick that applied it, and to the order to swap the first frame that showed it.
    pub input_to_tank_ms: Option<f64>,
    pub input_to_screen_ms: Option<f64>,
    /// The same as `input_to_screen_ms`, for probes that are timed all the while, even if nobody plays.
    pub input_delay_ms: Option<f64>,
    /// From the first node's swap to the last's, as the coordinator hears of them, over the last thousand.
    pub skew_p99_ms: Option<f64>,
    /// On the coordinator's links to the nodes, since it started.
    pub sent_bytes: u64,
    pub received_bytes: u64,
    /// Messages that were malformed or not authentic, at the coordinator and the nodes together.
    pub dropped_messages: u64,
    pub quality: exhibit_config::Quality,
    pub checkpoint: CheckpointStatus,
    pub species: Vec<SpeciesStatus>,
    pub nodes: Vec<NodeStatus>,
    pub panels: Vec<PanelStatus>,
    pub stations: Vec<StationStatus>,
    /// How many of visitors' drawings are swimming.
    #[serde(default)]
    pub drawings: u32,
    /// The name of the show that is on.
    pub show: Option<String>,
    pub show_progress: Option<crate::ShowProgress>,
    pub projectors: Vec<ProjectorStatus>,
    /// Null while OSC is off.
    pub osc: Option<OscStatus>,
    /// How many people, hands and fingers are at the glass. Where they are is never given.
    #[serde(default)]
    pub people: usize,
    #[serde(default)]
    pub sensors: Vec<SensorStatus>,
    /// None, if all is well.
    pub notices: Vec<Notice>,
    /// Changes whenever anything in `GET /api/staff` does.
    pub revision: u64,
}

/// Something that is wrong, in plain words.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Notice {
    pub what: String,
    pub advice: String,
    /// Whether it raises the alert if it lasts.
    pub serious: bool,
}

/// One sensor, and what has come to its port since its entry in the exhibit last changed.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct SensorStatus {
    pub name: String,
    pub watches: exhibit_config::Watched,
    #[serde(flatten)]
    pub port: PortStatus,
    /// Whether it has sent nothing for its `silent_after`, while the wall was open.
    pub silent: bool,
    /// Packets: those that were used, those that are not TUIO, and those that came too fast.
    pub accepted: u64,
    pub malformed: u64,
    pub flooding: u64,
    /// How many of the people at the glass it reports.
    pub people: usize,
    /// Null unless staff are lining it up, or have just tried to.
    pub lining_up: Option<crate::LiningUpStage>,
}

/// One station, and whoever is playing there.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct StationStatus {
    pub name: String,
    pub colour: models::Colour,
    pub state: StationState,
    /// Where its pad is, or was.
    pub pad: Option<exhibit_config::PadSocket>,
    /// The visitor's creature.
    pub species: Option<String>,
    pub at: Option<[f32; 3]>,
}

/// Whether a station can be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum StationState {
    NoPad,
    Unplugged,
    Off,
    Ready,
    Playing,
}

/// Whether the tank is ticking, and if not, why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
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

/// The newest whole checkpoint.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct CheckpointStatus {
    pub tick: u64,
    pub state_hash: String,
}

/// One rack PC.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct NodeStatus {
    pub name: String,
    pub state: NodeState,
    pub creatures: u32,
    /// Its CPU time for a tick, made more by what it spends on drawing. Balancing makes these equal.
    pub work_ms: f64,
    pub panels: Vec<String>,
    /// Those that have no screen, each with the cause.
    pub dark_panels: BTreeMap<String, String>,
    /// Why it cannot draw at all. It goes on simulating its slab.
    pub display_fault: Option<String>,
    /// Its sound devices that will not play, each with the cause.
    #[serde(default)]
    pub silent_devices: BTreeMap<String, String>,
    /// Whether its CPU does its drawing.
    pub software_opengl: bool,
    /// Whether it has a screen besides its panels', and so cannot swap at the refresh.
    pub may_tear: bool,
    /// Whether it draws too slowly to be in the frame barrier.
    pub behind: bool,
    /// On all its links, since it started.
    pub sent_bytes: u64,
    pub received_bytes: u64,
}

/// One panel's screen, and how its frames have gone.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct PanelStatus {
    pub name: String,
    pub node: String,
    /// The video output that it is on, while that has a screen.
    pub output: Option<String>,
    pub refresh_hz: Option<f64>,
    /// How many frames it has drawn since the coordinator started.
    pub frames: u64,
    /// The time to draw it, without any wait for its screen, over the last thousand frames.
    pub frame_p50_ms: Option<f64>,
    pub frame_p99_ms: Option<f64>,
}

/// Whether a node is a member of the epoch, and if not, why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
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
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct SpeciesStatus {
    pub name: String,
    #[serde(flatten)]
    pub counts: tank::Counts,
}
