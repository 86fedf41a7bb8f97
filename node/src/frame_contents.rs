//! What passes from a node's state machine to its display for each frame.

use std::sync::Arc;

use exhibit_config::{Bundle, CutOuts, NodeId};
use models::{Pose, PoseBatch, Water};
use protocol::{Epoch, Frame, RenderMargin};
use tank::{Tick, World};

/// Everything that may show in this node's panels in one frame.
#[derive(Debug)]
pub struct FrameContents {
    pub epoch: Epoch,
    pub frame: Frame,
    pub tick: Tick,
    /// With the light as it is at that tick.
    pub water: Water,
    /// The poses and marks from each member, in order.
    pub margins: Vec<(NodeId, RenderMargin)>,
    /// The drawings' pictures that every panel has for this frame.
    pub cut_outs: Arc<CutOuts>,
    /// How long the display has waited for a newer frame. It keeps the water moving meanwhile.
    pub waited_s: f64,
}

impl FrameContents {
    /// A frame of a world as it stands, with no creatures in it yet.
    pub fn empty(epoch: Epoch, frame: Frame, world: &World) -> Self {
        let light = world.water.light_at(world.tick.0, world.ticks_per_second);
        let water = Water { light, ..world.water };
        Self {
            epoch,
            frame,
            tick: world.tick,
            water,
            margins: Vec::new(),
            cut_outs: Arc::default(),
            waited_s: 0.0,
        }
    }

    /// A frame of these creatures, for drawing without a rack.
    pub fn of_poses(bundle: &Bundle, frame: Frame, world: &World, poses: impl Iterator<Item = Pose>) -> Self {
        let poses = PoseBatch::of(bundle.pose_grid(), &bundle.species, poses);
        let margins = vec![(NodeId(0), RenderMargin { poses, ..RenderMargin::default() })];
        Self { margins, ..Self::empty(Epoch(0), frame, world) }
    }

    /// What all its poses take on a link.
    pub fn pose_bytes(&self) -> usize {
        self.margins.iter().map(|(_, margin)| margin.poses.bytes()).sum()
    }
}
