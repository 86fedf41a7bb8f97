//! One slab's visitors' drawings, which every node that draws is sent, since they are shown larger than their
//! species.

use models::{Pose, PoseGrid};
use protocol::DrawnPose;
use tank::{CreatureId, World};

/// `None` if the creature is not one of the world's drawings.
pub(super) fn drawn_pose(world: &World, grid: &PoseGrid, id: CreatureId, pose: &Pose) -> Option<DrawnPose> {
    let drawing = world.drawing(id)?;
    Some(DrawnPose {
        pose: grid.pack(pose, false),
        age_s: drawing.age_s(world),
        entered_at: drawing.entered_as.entrance.map(|entrance| entrance.station),
        is_steered: world.pilot_of(id).is_some(),
    })
}
