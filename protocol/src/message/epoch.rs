//! What the coordinator and the members of an epoch say to each other.

use std::net::SocketAddr;
use std::time::Duration;

use exhibit_config::NodeId;
use serde::{Deserialize, Serialize};
use tank::{Borders, Creature, Handover, Input, Pilot, SightMargin, Spread, State, Tick, World};

use super::{Drawn, Frame, FrameNumber, RenderMargin};

/// A stretch of time with fixed members. Messages from any other epoch are dropped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Epoch(pub u64);

/// One coordinator process's account of a tank. A coordinator that starts again may have lost the last
/// few inputs, so checkpoints and journals go together only if they are of one timeline.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Timeline {
    /// The same for as long as the same fish go on.
    pub tank: u64,
    /// So that a later timeline is greater.
    pub first_epoch: Epoch,
    /// Drawn by chance.
    pub process: u64,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Begin {
    pub timeline: Timeline,
    pub epoch: Epoch,
    pub members: Vec<(NodeId, SocketAddr)>,
    pub borders: Borders,
    pub footing: Footing,
}

/// The slab with which a member begins an epoch.
#[derive(Debug, Serialize, Deserialize)]
pub enum Footing {
    /// Its part of the newest checkpoint.
    Checkpoint(State),
    /// The one that it has.
    Kept,
    /// An empty one, to be filled by migration.
    Empty(World),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Order {
    Step(Step),
    /// Send the slab as it is now, in this many parts: one at once, and one after each step.
    Checkpoint {
        parts: u32,
    },
    /// Send the world as it is now.
    Describe,
    /// Send the render margins of the tank as it is now, and draw if named.
    Frame(Frame),
    Swap(FrameNumber),
}

/// Apply the inputs, and step on from a tick.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Step {
    pub from: Tick,
    pub inputs: Vec<Input>,
    /// If they have moved.
    pub borders: Option<Borders>,
    /// Whether to report the slab's spread.
    pub survey: bool,
    /// For the x-ray, the creature whose wants are to be noted.
    pub explain: Option<u32>,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Report {
    /// It has its slab.
    Ready,
    /// It cannot go on with this epoch.
    Broken,
    Stepped(Stepped),
    /// The slab without its creatures, which follow in parts.
    CheckpointHead(Box<State>),
    CheckpointPart {
        tick: Tick,
        #[serde(with = "tank::pods")]
        creatures: Vec<Creature>,
        last: bool,
    },
    World(Box<World>),
    Drawn(Drawn),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Stepped {
    pub to: Tick,
    pub creatures: u32,
    pub gauges: Gauges,
    pub spread: Option<Spread>,
    /// Every member knows them, so only the first sends them.
    pub pilots: Option<Vec<Pilot>>,
}

/// Totals since the process started.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Gauges {
    pub sent_bytes: u64,
    /// Messages that were malformed or not authentic.
    pub dropped: u64,
    /// The CPU time of the thread that steps.
    pub stepping: Duration,
    /// The CPU time of the thread that draws, shared over the PC's cores.
    pub drawing: Duration,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Trade {
    Handover(Handover),
    Sight(SightMargin),
    Render(RenderMargin),
}
