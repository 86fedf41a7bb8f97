//! A slab's creatures as the renderer needs them.

use models::Pose;

use super::Slab;
use crate::random::{Dice, Purpose};
use crate::{CreatureId, Gait, Phase, VisibleState, Vitals, World};

impl Slab {
    /// The pose of every creature that is not gone.
    pub fn poses(&self) -> impl Iterator<Item = (CreatureId, Pose)> {
        let present =
            self.by_kind.iter().zip(&self.plan.minds).filter(|(_, mind)| mind.kind.phase() != Phase::Gone);
        present.flat_map(|(arrays, _)| {
            let parts = arrays.seen.iter().zip(&arrays.gaits).enumerate();
            parts
                .map(|(slot, (seen, gait))| (seen.id, pose(&self.world, seen, gait, arrays.vitals.get(slot))))
        })
    }
}

#[inline]
fn pose(world: &World, seen: &VisibleState, gait: &Gait, vitals: Option<&Vitals>) -> Pose {
    let species = &world.species[seen.species.index()];
    let dead_ticks = vitals.filter(|_| seen.phase() == Phase::Dead).map(|vitals| vitals.timer as f32);
    Pose {
        species: seen.species,
        position: seen.position,
        heading: seen.heading,
        effort: seen.speed / species.swim.top_speed().max(f32::MIN_POSITIVE),
        stroke: gait.stroke,
        turn: gait.turn,
        roll: gait.roll,
        mouth: 4.0 * gait.gape * (1.0 - gait.gape),
        drawing: seen.id.drawing_slot().unwrap_or(0),
        decay: dead_ticks
            .map_or(0.0, |ticks| (ticks / world.ticks(species.life.decays_in) as f32).max(0.001)),
        variety: Dice(Purpose::Variety as u32).roll(seen.id.0) as u8,
    }
}
