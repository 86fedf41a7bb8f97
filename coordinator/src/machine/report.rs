//! The coordinator's account of the wall.

use std::time::Instant;

use exhibit_config::NodeId;
use models::Bounds;
use tank::Ownership;

use super::{Asked, Coordinator, Halt};
use crate::latency::Stage;
use crate::{CheckpointStatus, NodeState, NodeStatus, SpeciesStatus, Status, WallState};

impl Coordinator {
    /// With no notices, and without the coordinator's own dropped messages.
    pub fn status(&self, now: Instant) -> Status {
        let running = self.run.as_ref().filter(|run| {
            let stepping = matches!(run.asked, Asked::Step { .. }) && !run.awaited.is_empty();
            (run.asked != Asked::Begin || run.awaited.is_empty())
                && run.tick.0 + u64::from(stepping) == self.present().0
        });
        let node_status = |node: NodeId| {
            let (seat, run) =
                (self.roster.seats.get(&node), running.filter(|run| run.members.contains(node)));
            let alone = [node].into_iter().collect();
            NodeStatus {
                name: self.bundle.nodes[node.index()].name.clone(),
                state: match seat {
                    _ if run.is_some() => NodeState::Up,
                    None => NodeState::Down,
                    Some(seat) if seat.mute => NodeState::Down,
                    Some(_) if self.roster.sits_out(node, now) => NodeState::SittingOut,
                    Some(seat)
                        if seat.display_is(|_| false, now)
                            && running.is_some_and(|run| !self.roster.can_work(run.members.union(alone))) =>
                    {
                        NodeState::CutOff
                    }
                    Some(_) => NodeState::Joining,
                },
                creatures: seat.map_or(0, |seat| seat.creatures),
                work_ms: run.map_or(0.0, |run| run.balance.work(node).as_micros() as f64 / 1e3),
                panels: self.bundle.panels_of(node).map(|panel| panel.name.clone()).collect(),
                dark_panels: seat
                    .and_then(|seat| seat.screens.as_ref())
                    .map(|screens| screens.dark.iter().cloned().collect())
                    .unwrap_or_default(),
                behind: run.is_some_and(|run| run.barrier.is_behind(node)),
                sent_bytes: seat.map_or(0, |seat| seat.gauges.sent_bytes),
            }
        };
        let checkpoint = self.checkpoint();
        let world = &checkpoint.state.world;
        Status {
            exhibit: self.bundle.name.clone(),
            state: match (&self.run, running, self.halt) {
                (None, ..) => WallState::Waiting,
                (_, None, _) => WallState::Starting,
                (.., Some(Halt::Paused)) => WallState::Paused,
                (.., Some(Halt::Resting)) => WallState::Resting,
                (.., None) => WallState::Running,
            },
            epoch: self.epoch.0,
            tick: self.present().0,
            population: checkpoint.state.creatures.len(),
            ticks_per_second: self.tick_rate.per_second(now),
            frames_per_second: self.frame_rate.per_second(now),
            tick_p50_ms: self.latency.ticks.percentile_ms(50),
            tick_p99_ms: self.latency.ticks.percentile_ms(99),
            seconds_in_ticks: self.latency.all_ticks.as_secs_f64(),
            input_to_tank_ms: self.latency.p99_ms(Stage::Stepped),
            input_to_screen_ms: self.latency.p99_ms(Stage::Shown),
            dropped_messages: self.roster.seats.values().map(|seat| seat.gauges.dropped).sum(),
            quality: self.view().quality,
            species: (world.species.iter().zip(&world.lineages).filter(|(species, _)| !species.is_vacant()))
                .map(|(species, lineage)| SpeciesStatus {
                    name: species.name.clone(),
                    counts: lineage.counts,
                })
                .collect(),
            checkpoint: CheckpointStatus { tick: world.tick.0, state_hash: checkpoint.hash.to_string() },
            nodes: self.bundle.node_ids().map(node_status).collect(),
            stations: Vec::new(),
            notices: Vec::new(),
            revision: 0,
        }
    }

    /// The box around each member's leaves.
    pub fn slabs(&self) -> Vec<(NodeId, Bounds)> {
        let Some(run) = &self.run else { return Vec::new() };
        let owned =
            |node: NodeId| self.bundle.nodes[node.index()].owns.iter().map(move |bounds| (node, *bounds));
        if Ownership::is_fixed(&self.bundle, run.members) {
            return run.members.iter().flat_map(owned).collect();
        }
        let map = Ownership::of(&self.bundle, run.members, &run.balance.borders);
        run.members.iter().filter_map(|node| Some((node, map.territory(node)?))).collect()
    }

    /// When it last refused a node, and why.
    pub fn last_refusal(&self) -> Option<(Instant, String)> {
        self.refusal.clone()
    }
}
