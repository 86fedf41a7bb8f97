//! What one slab sends each node that draws, for one frame.

use std::sync::Arc;

use exhibit_config::{Bundle, NodeId};
use models::{PoseBatch, PosePacker, Species};
use protocol::{Frame, RenderMargin, XrayMark};
use tank::{Slab, World};

use super::drawn_poses::drawn_pose;
use super::output::{DisplayCommand, Outbox};
use super::recipients::Recipients;
use super::staged_poses::StagedPoses;
use super::visitor_sight::VisitorSight;

/// Sorts a slab's poses into a render margin for each node that draws.
pub(super) struct RenderMargins {
    pub me: NodeId,
    /// The exhibit, with the tank's present species once there is a tank.
    bundle: Arc<Bundle>,
    packer: PosePacker,
    recipients: Recipients,
}

impl RenderMargins {
    pub fn new(bundle: Arc<Bundle>, me: NodeId, outbox: &mut Outbox) -> Self {
        outbox.display(DisplayCommand::Open(Arc::clone(&bundle), me));
        Self { me, packer: PosePacker::new(bundle.pose_grid()), recipients: Recipients::new(&bundle), bundle }
    }

    pub fn bundle(&self) -> &Bundle {
        &self.bundle
    }

    /// Takes another bundle with the same rack.
    pub fn set_bundle(&mut self, bundle: &Bundle, world: Option<&World>, outbox: &mut Outbox) {
        let species = world.map_or(&bundle.species, |world| &world.species).clone();
        *self = Self::new(Arc::new(Bundle { species, ..bundle.clone() }), self.me, outbox);
    }

    /// Has the display draw the world's species, if they look or move otherwise than the bundle's.
    pub fn follow_species(&mut self, world: &World, outbox: &mut Outbox) {
        fn appearances(
            all: &[Species],
        ) -> impl Iterator<Item = (&models::Body, &models::Swim, &models::Life)> {
            all.iter().map(|species| (&species.body, &species.swim, &species.life))
        }
        if !appearances(&world.species).eq(appearances(&self.bundle.species)) {
            self.set_bundle(&Arc::clone(&self.bundle), Some(world), outbox);
        }
    }

    /// For each of the frame's drawers, this slab's creatures that it may need, carried on to the frame's time.
    pub fn margins(&mut self, slab: &Slab, frame: &Frame, marks: &[XrayMark]) -> Vec<(NodeId, RenderMargin)> {
        let Self { bundle, packer, recipients, .. } = self;
        recipients.set_quality(bundle, frame.view.quality);
        // A spotlit school's name goes over its middle, so every node needs all of it.
        let spotlit =
            frame.signs.spotlights.iter().fold(0_u64, |bits, light| bits | 1 << (light.species.0 % 64));
        let lead_s = frame.lead_ticks * bundle.tick_seconds();
        let leads_m: Vec<f32> =
            bundle.species.iter().map(|species| species.swim.top_speed() * lead_s).collect();
        let (mut batches, mut sight) =
            (vec![PoseBatch::default(); bundle.nodes.len()], VisitorSight::new(slab, bundle.pose_grid()));
        let mut staged = StagedPoses::new(frame, bundle.pose_grid());
        let (grid, mut drawings) = (bundle.pose_grid(), Vec::new());
        let poses = slab.poses().take_while(|_| !frame.view.asleep).filter_map(|(id, mut pose)| {
            pose.position += pose.heading * (pose.effort * leads_m[pose.species.index()]);
            if pose.drawing != 0 {
                drawings.extend(drawn_pose(slab.world(), &grid, id, &pose));
            }
            staged.consider(id, &pose);
            (!sight.consider(id, &pose) && pose.drawing == 0).then_some(pose)
        });
        packer.pack(&bundle.species, poses, |parcel| {
            if spotlit >> parcel.species.0 & 1 != 0 {
                frame.drawers.iter().for_each(|node| batches[node.index()].add(parcel));
            } else {
                recipients.deal(parcel, &mut batches);
            }
        });
        let rest =
            RenderMargin { marks: marks.to_vec(), staged: staged.poses, drawn: drawings, ..sight.finish() };
        let drawn = bundle.node_ids().zip(batches).filter(|(node, _)| frame.drawers.contains(*node));
        drawn.map(|(node, poses)| (node, RenderMargin { poses, ..rest.clone() })).collect()
    }
}
