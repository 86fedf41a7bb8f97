//! The coordinator's account of the wall.

use std::time::Instant;

use exhibit_config::NodeId;
use protocol::Traffic;

use super::Coordinator;
use crate::{CheckpointStatus, NodeState, NodeStatus, SpeciesStatus, Status, WallState};

impl Coordinator {
    /// `traffic` is the coordinator's own.
    pub fn status(&self, traffic: Traffic, now: Instant) -> Status {
        let running = self.run.as_ref().filter(|run| {
            (run.stepping || run.awaited.is_empty()) && run.tick.0 + u64::from(run.stepping) == self.present.0
        });
        let node_status = |node: NodeId| {
            let seat = self.roster.seats.get(&node);
            NodeStatus {
                name: self.bundle.nodes[node.index()].name.clone(),
                state: seat
                    .map_or(NodeState::Down, |_| running.map_or(NodeState::Joining, |_| NodeState::Up)),
                creatures: seat.map_or(0, |seat| seat.creatures),
                panels: self.bundle.panels_of(node).map(|panel| panel.name.clone()).collect(),
                behind: running.is_some_and(|run| run.barrier.is_behind(node)),
                sent_bytes: seat.map_or(0, |seat| seat.traffic.sent_bytes),
            }
        };
        let checkpoint = self.checkpoint();
        Status {
            exhibit: self.bundle.name.clone(),
            state: match (&self.run, running) {
                (None, _) => WallState::Waiting,
                (_, None) => WallState::Starting,
                _ => WallState::Running,
            },
            epoch: self.epoch.0,
            tick: self.present.0,
            population: checkpoint.state.creatures.len(),
            ticks_per_second: self.tick_rate.per_second(now),
            frames_per_second: self.frame_rate.per_second(now),
            dropped_messages: traffic.dropped
                + self.roster.seats.values().map(|seat| seat.traffic.dropped).sum::<u64>(),
            quality: self.view().quality,
            species: (checkpoint.state.world.species.iter().zip(&checkpoint.state.world.lineages))
                .map(|(species, lineage)| SpeciesStatus {
                    name: species.name.clone(),
                    counts: lineage.counts,
                })
                .collect(),
            checkpoint: CheckpointStatus {
                tick: checkpoint.state.world.tick.0,
                state_hash: checkpoint.hash.to_string(),
            },
            nodes: self.bundle.node_ids().map(node_status).collect(),
        }
    }
}
