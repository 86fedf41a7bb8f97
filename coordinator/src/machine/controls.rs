//! What the coordinator's caller can ask of it, and what it hears back.

use std::time::Duration;

use exhibit_config::{Quality, TestPattern};
use gamepads::PadReport;
use protocol::{Capture, Finger};
use tank::{Tick, Touched};

/// Whether the coordinator runs a live wall or a batch of ticks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RunMode {
    /// In real time, for ever, with frames.
    RealTime,
    /// With every node, flat out and without frames, up to a tick. Then perhaps one picture.
    Until { tick: Tick, capture: bool },
}

/// Why a live wall is not ticking.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Halt {
    Paused,
    /// Outside opening hours, with the panels asleep.
    Resting,
}

/// The results of a batch of ticks.
#[derive(Default)]
pub struct BatchResult {
    pub tick_times: Vec<Duration>,
    /// Sent by the nodes, from the end of the first tick to the end of the last.
    pub sent_bytes: u64,
    pub captures: Vec<Capture>,
}

/// How staff have asked for the tank to be shown.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema,
)]
#[serde(deny_unknown_fields, default)]
pub struct StaffView {
    pub pattern: Option<TestPattern>,
    /// The id of the creature whose mind the x-ray shows.
    pub xray: Option<u32>,
    /// Left out, the exhibit's, or else the highest that the slowest node keeps up with.
    pub quality: Option<Quality>,
}

/// Something that has happened on the rack, for the director and the shell.
#[derive(Debug)]
pub enum RackEvent {
    /// A timeline has begun, from the newest checkpoint and its journal.
    Opened,
    /// A pad has come, gone or changed. `pc` is its node's name, and `boot_id` that PC's boot id.
    Pad { pc: String, boot_id: String, pad: PadReport },
    /// All the fingers that are on the panels of the node of this name.
    Fingers(String, Vec<Finger>),
    /// A creature shows under a visitor's touch.
    Touched(Touched),
    /// The node of this name has gone, and its pads with it.
    Lost(String),
    /// The answer to a request for a portrait: its number, and a JPEG or why there is none.
    Portrait(u64, Result<Vec<u8>, String>),
}
