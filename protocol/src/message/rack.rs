//! What the coordinator and a node say to each other whether or not it is a member of an epoch.

use std::net::SocketAddr;
use std::sync::Arc;

use exhibit_config::{AssetHash, Bundle, CutOut, NodeId};
use gamepads::PadReport;
use glam::Vec2;
use models::Species;
use serde::{Deserialize, Serialize};
use tank::{Journal, SlabCopy, Tick};

use super::{Epoch, SoundUpdate, Timeline};
use crate::Skins;

/// Who a node is, and what it has left of the tank.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hello {
    pub name: String,
    /// The boot id of its PC. Processes on one PC see the same pads, which must count only once.
    pub boot_id: String,
    /// Where other nodes can call it.
    pub address: SocketAddr,
    /// False if it was started with no display.
    pub draws: bool,
    /// How many threads it steps with, and how much memory its PC has.
    pub threads: usize,
    pub memory_bytes: u64,
    /// The newest epoch that it has been a member of, so that the next one gets a higher number.
    pub last_epoch: Epoch,
    pub cache: Option<CacheSummary>,
}

impl Hello {
    /// For a node with one thread and no limit to its memory.
    pub fn new(name: String, boot_id: String, address: SocketAddr, draws: bool) -> Self {
        Self {
            name,
            boot_id,
            address,
            draws,
            threads: 1,
            memory_bytes: u64::MAX,
            last_epoch: Epoch::default(),
            cache: None,
        }
    }
}

/// The checkpoints and inputs that a node has cached, from which a restarted coordinator can carry on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CacheSummary {
    pub timeline: Timeline,
    pub parts: Vec<CheckpointId>,
    pub journal: Journal,
}

/// Names a checkpoint. It is whole once `holders` nodes have each given their part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct CheckpointId {
    pub tick: Tick,
    pub epoch: Epoch,
    pub holders: u8,
}

/// What the coordinator asks of a connected node, member or not.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Request {
    /// The coordinator will not have this node. If the cause is `lasting`, asking again is no use.
    Refused {
        cause: String,
        lasting: bool,
    },
    /// Be this node of this exhibit, whose species' pictures and meshes are among its files.
    Exhibit(Arc<Bundle>, Skins, NodeId),
    /// Keep links to these nodes.
    Peers(Vec<SocketAddr>),
    /// Send this part of a checkpoint.
    Recall(CheckpointId),
    Task(BackgroundTask),
    /// The answer to [`NodeUpdate::WantsAsset`].
    AssetPiece(AssetPiece),
    /// Use these of the exhibit's files, and no others, from the next frame on.
    UseAssets(Vec<AssetHash>),
    /// Fetch these drawings' pictures, each for its slot, and forget all others at once.
    CutOuts(Vec<(u16, CutOut)>),
    /// Show the pictures of these slots, and no others, in every frame that is ordered from now on.
    UseCutOuts(Vec<u16>),
}

/// Part of one of the exhibit's files.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AssetPiece {
    pub hash: AssetHash,
    pub offset: u64,
    #[serde(with = "models::pods")]
    pub bytes: Vec<u8>,
}

/// Work for a node that has nothing to do with the tank, and never holds up a tick.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum BackgroundTask {
    /// Rumble the pad on this port.
    Rumble(String),
    /// Draw one of this species, and answer with the same number.
    Portrait(u64, Box<Species>),
    /// Keep a copy of the coordinator's state. It comes piece by piece.
    Copy {
        offset: u64,
        #[serde(with = "models::pods")]
        piece: Vec<u8>,
        last: bool,
    },
    /// Start the node's process again.
    Restart,
    Sound(SoundUpdate),
}

/// What a connected node tells the coordinator, member or not.
#[derive(Debug, Serialize, Deserialize)]
pub enum NodeUpdate {
    /// The peers to which it has links now.
    Reach(Vec<SocketAddr>),
    Screens(ScreensState),
    /// The answer to [`Request::Recall`]: `None` if it no longer has that part.
    Recalled(CheckpointId, Option<Arc<SlabCopy>>),
    Pad(PadReport),
    /// All the fingers that are on its panels now.
    Fingers(Vec<Finger>),
    /// Why one of its sound devices is silent, or `None` once it plays.
    Sound {
        device: String,
        fault: Option<String>,
    },
    /// The answer to [`BackgroundTask::Portrait`]: a JPEG, or why there is none.
    Portrait(u64, Result<Vec<u8>, String>),
    /// Those of the exhibit's files that it has whole.
    HoldsAssets(Vec<AssetHash>),
    /// Asks for the piece of a file that starts at this offset.
    WantsAsset(AssetHash, u64),
}

/// A finger on a panel that is a touchscreen, or the mouse in a rehearsal.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finger {
    pub id: u64,
    /// The panel's place in the wall's list.
    pub panel: usize,
    /// From 0 at the picture's lower left to 1 at its upper right.
    pub in_picture: Vec2,
    /// False for a mouse whose button is up.
    pub is_pressed: bool,
}

/// The state of a node's display.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ScreensState {
    /// Whether the node's CPU does its drawing.
    pub software: bool,
    /// Whether it has drawn once, and so has its shaders compiled.
    pub warm: bool,
    /// Panels that have no screen, each with the cause.
    pub dark: Vec<(String, String)>,
    pub lit: Vec<LitPanel>,
    /// Whether it shares its X screen with another screen, and so cannot swap at the refresh.
    pub may_tear: bool,
    /// Why it cannot draw at all.
    pub fault: Option<String>,
}

/// A panel that has a screen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LitPanel {
    /// Its place in the wall's list.
    pub panel: usize,
    pub output: String,
    pub refresh_hz: Option<f64>,
}

/// A coordinator's claim to the wall. Of two, the greater has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Claim {
    /// When it was promoted, in seconds since 1970, or 0 for a wall's first coordinator.
    pub appointed_at: i64,
    pub listen: SocketAddr,
    pub web: SocketAddr,
}
