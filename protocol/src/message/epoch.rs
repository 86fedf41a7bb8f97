//! What the coordinator and the members of an epoch say to each other.

use std::net::SocketAddr;
use std::time::Duration;

use exhibit_config::NodeId;
use serde::{Deserialize, Serialize};
use tank::{
    Borders, Compressed, Creature, Handover, Happening, Input, LeafQuantiles, NodeSet, Pilot, SightMargin,
    State, Tick, TouchRay, Touched, World,
};

use super::{Drawn, Explained, Frame, FrameNumber, RenderMargin};

/// A stretch of time with fixed members. Messages from any other epoch are dropped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Epoch(pub u64);

/// Which history of a tank the ticks belong to. A coordinator that restarts may have lost the last few
/// inputs, so it begins a new timeline. Checkpoints and journals combine only within one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Timeline {
    /// Identifies the tank. It changes only for a new tank or a restored backup.
    pub tank: u64,
    /// The epoch in which it began, which makes a later timeline compare as greater.
    pub first_epoch: Epoch,
    /// A random number for the coordinator's process.
    pub process: u64,
}

/// Names a mirror: the whole tank at one tick, with each slab held by its owner and by that one's partner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MirrorId {
    pub epoch: Epoch,
    pub tick: Tick,
}

/// Part of a copy of a slab, for a checkpoint or a mirror. One goes at once, and at most one after each step.
#[derive(Debug, Serialize, Deserialize)]
pub struct SlabPart {
    pub tick: Tick,
    /// In the first part, the slab without its creatures.
    pub head: Option<Box<State>>,
    pub pieces: Vec<Compressed<Creature>>,
    pub is_last: bool,
}

/// Makes a node a member of a new epoch.
#[derive(Debug, Serialize, Deserialize)]
pub struct Begin {
    pub timeline: Timeline,
    pub epoch: Epoch,
    pub members: Vec<(NodeId, SocketAddr)>,
    pub borders: Borders,
    pub slab: StartingSlab,
}

/// The slab with which a member begins an epoch.
#[derive(Debug, Serialize, Deserialize)]
pub enum StartingSlab {
    /// Its part of the newest checkpoint.
    Checkpoint(State),
    /// The slabs that these nodes had in a mirror, which it holds.
    Mirror(MirrorId, NodeSet),
    /// The slab that it had in the last epoch.
    Kept,
    /// An empty one, to be filled by migration.
    Empty(World),
}

/// What the coordinator tells the members of an epoch to do.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Order {
    Step(Step),
    /// Send the slab as it is now, in this many parts.
    Checkpoint {
        parts: u32,
    },
    /// The same, to the node's partner, and forget every earlier mirror but the one that is `whole`.
    Mirror {
        parts: u32,
        whole: Option<MirrorId>,
    },
    /// Send the world as it is now.
    Describe,
    /// Send the render margins of the tank as it is now, and draw if named.
    Frame(Box<Frame>),
    Swap(FrameNumber),
}

/// Apply the inputs, and step on from a tick.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Step {
    pub from: Tick,
    pub inputs: Vec<Input>,
    /// The slabs' new borders, if they have moved.
    pub borders: Option<Borders>,
    /// Whether to report the slab's spread.
    pub survey: bool,
    /// For the x-ray or a show, the creature whose reasoning is to be recorded.
    pub explain: Option<u32>,
    /// A visitor's touch, to be answered with the creature under it.
    pub touch: Option<TouchRay>,
}

/// A member's answer to an [`Order`] or to [`Begin`].
#[derive(Debug, Serialize, Deserialize)]
pub enum Report {
    /// It has its slab.
    Ready,
    /// It cannot go on with this epoch.
    Broken,
    Stepped(Stepped),
    CheckpointPart(SlabPart),
    /// It holds its share of this mirror.
    Mirrored(MirrorId),
    World(Box<World>),
    Drawn(Drawn),
    /// The swap of this frame has returned.
    Swapped(FrameNumber),
}

/// A member's answer to a [`Step`].
#[derive(Debug, Serialize, Deserialize)]
pub struct Stepped {
    pub to: Tick,
    pub creatures: u32,
    pub usage: UsageTotals,
    pub spread: Option<LeafQuantiles>,
    /// The visitors' creatures. Every member knows them, so only the first sends them.
    pub pilots: Option<Vec<Pilot>>,
    pub happenings: Vec<Happening>,
    pub explained: Option<Box<Explained>>,
    pub touched: Option<Touched>,
}

/// What a process has used, as totals since it started.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct UsageTotals {
    pub sent_bytes: u64,
    pub received_bytes: u64,
    /// Messages that were malformed or not authentic.
    pub dropped: u64,
    /// The CPU time of the thread that steps.
    pub stepping: Duration,
    /// The CPU time of the thread that draws, shared over the PC's cores.
    pub drawing: Duration,
}

/// What members send to each other.
#[derive(Debug, Serialize, Deserialize)]
pub enum Trade {
    Handover(Handover),
    Sight(SightMargin),
    Render(Box<RenderMargin>),
    MirrorPart(SlabPart),
}
