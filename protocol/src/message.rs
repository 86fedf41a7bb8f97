//! The messages.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use exhibit_config::{Bundle, NodeId, View};
use glam::Vec3;
use models::PackedPose;
use serde::{Deserialize, Serialize};
use tank::{Handover, Input, NodeSet, SightMargin, State, Tick};

/// A stretch of time with fixed members. Messages from any other epoch are dropped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Epoch(pub u64);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct FrameNumber(pub u64);

#[derive(Debug, Serialize, Deserialize)]
pub enum Message {
    /// A node's first words to the coordinator.
    Hello(Hello),
    /// The coordinator will not have this node. If the cause is `lasting`, asking again is no use.
    Refused {
        cause: String,
        lasting: bool,
    },
    Begin(Box<Begin>),
    /// From the coordinator to a node.
    Order(Epoch, Order),
    /// From a node to the coordinator.
    Report(Epoch, Report),
    /// From one node to another.
    Trade(Epoch, NodeId, Trade),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hello {
    pub name: String,
    /// Where other nodes can call it.
    pub address: SocketAddr,
    pub last_epoch: Epoch,
    /// False if it was started with no display.
    pub draws: bool,
}

/// Everything that a node needs to take part in an epoch.
#[derive(Debug, Serialize, Deserialize)]
pub struct Begin {
    pub epoch: Epoch,
    pub you: NodeId,
    pub members: Vec<(NodeId, SocketAddr)>,
    pub bundle: Arc<Bundle>,
    /// This node's part of the newest checkpoint.
    pub state: State,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Order {
    /// Apply the inputs, and step on from this tick, noting for the x-ray what one creature wants.
    Step {
        from: Tick,
        inputs: Vec<Input>,
        explain: Option<u32>,
    },
    /// Send the slab as it is now, in this many parts: one at once, and one after each step.
    Checkpoint {
        parts: u32,
    },
    /// Send the render margins of the tank as it is now, and draw if named.
    Frame(Frame),
    Swap(FrameNumber),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    pub number: FrameNumber,
    /// How many ticks past the completed one to show. Poses are carried that far along their headings.
    pub lead_ticks: f32,
    pub drawers: NodeSet,
    pub view: View,
    /// Whether to send the pictures back.
    pub capture: bool,
}

impl Frame {
    pub const MAX_LEAD_TICKS: f32 = 2.0;
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Report {
    /// It has its slab, and links to all the other members.
    Ready,
    /// It lost a link to another member, and with it perhaps a message.
    Broken,
    Stepped {
        to: Tick,
        creatures: u32,
        traffic: Traffic,
    },
    CheckpointPart {
        part: Box<State>,
        last: bool,
    },
    Drawn(Drawn),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Drawn {
    pub frame: FrameNumber,
    pub took: Duration,
    /// Whether the node's CPU does its drawing.
    pub software: bool,
    pub captures: Vec<Capture>,
}

/// Totals since the process started.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Traffic {
    pub sent_bytes: u64,
    /// Messages that were malformed or not authentic.
    pub dropped: u64,
}

/// One panel's picture.
#[derive(Debug, Serialize, Deserialize)]
pub struct Capture {
    pub panel: usize,
    pub size: [u32; 2],
    /// Red, green and blue, from the top left.
    #[serde(with = "tank::pods")]
    pub pixels: Vec<u8>,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Trade {
    Handover(Handover),
    Sight(SightMargin),
    Render(RenderMargin),
}

/// What one slab has that may show in another node's panels.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct RenderMargin {
    #[serde(with = "tank::pods")]
    pub poses: Vec<PackedPose>,
    pub marks: Vec<Mark>,
}

/// Part of the x-ray.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Mark {
    Line { from: Vec3, to: Vec3, colour: Vec3, weight: f32 },
    Label { at: Vec3, text: String, colour: Vec3 },
}

impl Message {
    pub fn encode(&self) -> Vec<u8> {
        postcard::to_stdvec(self).expect("a message has only plain fields")
    }

    pub fn decode(bytes: &[u8]) -> Option<Self> {
        postcard::take_from_bytes(bytes).ok().and_then(|(message, rest)| rest.is_empty().then_some(message))
    }
}
