//! What passes between the threads of a node.

use protocol::{Drawn, Epoch, FrameNumber, NodeUpdate};

/// The coordinator will never accept this node.
#[derive(Debug, thiserror::Error)]
#[error("the coordinator refused this node: {0}")]
pub struct Refused(pub(super) String);

/// From the node's other threads to its logic.
pub(super) enum ShellEvent {
    Drawn(Epoch, Drawn),
    Swapped(Epoch, FrameNumber),
    Update(NodeUpdate),
}
