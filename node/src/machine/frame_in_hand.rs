//! A frame on its way through a node: its poses come in, the display draws it, and it is swapped.

use std::collections::BTreeMap;

use exhibit_config::NodeId;
use protocol::{FrameNumber, RenderMargin};

use super::output::{DisplayCommand, Outbox};
use crate::frame_contents::FrameContents;

/// A node is sent no frame until it has drawn the last, so it has only one.
#[derive(Default)]
pub(super) struct FrameInHand {
    /// The frame that has been ordered, until all its poses have come. They may come before the order does.
    ordered: Option<FrameContents>,
    margins: BTreeMap<NodeId, RenderMargin>,
    /// The frame that the display has, until it is swapped.
    drawing: Option<FrameNumber>,
}

impl FrameInHand {
    pub fn begin(&mut self, empty: FrameContents) {
        self.ordered = Some(empty);
    }

    /// Has the frame drawn, once there is a margin from each of so many members.
    pub fn add_margin(&mut self, from: NodeId, margin: RenderMargin, members: usize, outbox: &mut Outbox) {
        self.margins.insert(from, margin);
        if let Some(mut contents) = self.ordered.take_if(|_| self.margins.len() == members) {
            contents.margins.extend(std::mem::take(&mut self.margins));
            self.drawing = Some(contents.frame.number);
            outbox.display(DisplayCommand::Draw(contents.into()));
        }
    }

    pub fn swap(&mut self, frame: FrameNumber, outbox: &mut Outbox) {
        if self.drawing == Some(frame) {
            self.swap_without_order(outbox);
        }
    }

    /// Shows the frame that the display has, when no order to swap it can come any more.
    pub fn swap_without_order(&mut self, outbox: &mut Outbox) {
        if self.drawing.take().is_some() {
            outbox.display(DisplayCommand::Swap);
        }
    }
}
