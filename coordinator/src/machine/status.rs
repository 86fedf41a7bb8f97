//! The coordinator's account of the wall.

use std::collections::BTreeMap;
use std::time::Instant;

use exhibit_config::NodeId;
use models::Bounds;
use protocol::ScreensState;
use tank::{NodeSet, Ownership};

use super::latency::InputStage;
use super::{Coordinator, Halt};
use crate::status::{CheckpointStatus, NodeState, NodeStatus, PanelStatus, SpeciesStatus, Status, WallState};

impl Coordinator {
    /// The status as far as the state machine knows it. The shell adds the stations and notices.
    pub fn status(&self, now: Instant) -> Status {
        let running = self.rack.active.as_ref().filter(|_| self.is_at_present());
        let node_status = |node: NodeId| {
            let (connection, epoch) = (
                self.rack.roster.connections.get(&node),
                running.filter(|epoch| epoch.members.contains(node)),
            );
            let screens = self.screens_of(node);
            NodeStatus {
                name: self.bundle.nodes[node.index()].name.clone(),
                state: match connection {
                    _ if epoch.is_some() => NodeState::Up,
                    None => NodeState::Down,
                    Some(connection) if connection.mute => NodeState::Down,
                    Some(_) if self.rack.roster.sits_out(node, now) => NodeState::SittingOut,
                    Some(connection)
                        if connection.display_is(|_| false, now)
                            && running.is_some_and(|epoch| {
                                !self.rack.roster.can_work(epoch.members.union(NodeSet::only(node)))
                            }) =>
                    {
                        NodeState::CutOff
                    }
                    Some(_) => NodeState::Joining,
                },
                creatures: connection.map_or(0, |connection| connection.creatures),
                work_ms: epoch
                    .map_or(0.0, |epoch| epoch.balance.work_per_tick(node).as_micros() as f64 / 1e3),
                panels: self.bundle.panels_of(node).map(|panel| panel.name.clone()).collect(),
                dark_panels: self.dark_panels(node),
                display_fault: screens.and_then(|screens| screens.fault.clone()),
                silent_devices: self.silent_devices(node),
                software_opengl: screens.is_some_and(|screens| screens.software),
                may_tear: screens.is_some_and(|screens| screens.may_tear),
                behind: epoch.is_some_and(|epoch| epoch.barrier.is_behind(node, now)),
                received_bytes: connection.map_or(0, |connection| connection.usage.received_bytes),
                sent_bytes: connection.map_or(0, |connection| connection.usage.sent_bytes),
            }
        };
        let checkpoint = self.checkpoint();
        let world = &checkpoint.state.world;
        Status {
            exhibit: self.bundle.name.clone(),
            state: match (&self.rack.active, running, self.halt) {
                (None, ..) => WallState::Waiting,
                (_, None, _) => WallState::Starting,
                (.., Some(Halt::Paused)) => WallState::Paused,
                (.., Some(Halt::Resting)) => WallState::Resting,
                (.., None) => WallState::Running,
            },
            show: None,
            show_progress: None,
            epoch: self.rack.epoch.0,
            tick: self.present().0,
            population: checkpoint.state.creatures.len(),
            ticks_per_second: self.ticks.rate.per_second(now),
            frames_per_second: self.frames.rate.per_second(now),
            tick_p50_ms: self.ticks.times.percentile_ms(50),
            tick_p99_ms: self.ticks.times.percentile_ms(99),
            seconds_in_ticks: self.ticks.total_time.as_secs_f64(),
            input_to_tank_ms: self.latency.inputs.p99_ms(InputStage::Stepped),
            input_to_screen_ms: self.latency.inputs.p99_ms(InputStage::Shown),
            dropped_messages: self
                .rack
                .roster
                .connections
                .values()
                .map(|connection| connection.usage.dropped)
                .sum(),
            quality: self.view().quality,
            species: (world.species.iter().zip(&world.lineages).filter(|(species, _)| !species.is_vacant()))
                .map(|(species, lineage)| SpeciesStatus {
                    name: species.name.clone(),
                    counts: lineage.counts,
                })
                .collect(),
            checkpoint: CheckpointStatus { tick: world.tick.0, state_hash: checkpoint.hash.to_string() },
            input_delay_ms: self.latency.probes.p99_ms(InputStage::Shown),
            goal_ticks_per_second: self.bundle.ticks_per_second,
            goal_frames_per_second: self.frames.pacer.rate(),
            skew_p99_ms: self.frames.stats.skew.percentile_ms(99),
            drawings: self.world().drawings.len() as u32,
            sent_bytes: 0,
            received_bytes: 0,
            panels: self.bundle.node_ids().flat_map(|node| self.panel_statuses(node)).collect(),
            nodes: self.bundle.node_ids().map(node_status).collect(),
            stations: Vec::new(),
            projectors: Vec::new(),
            osc: None,
            people: 0,
            sensors: Vec::new(),
            notices: Vec::new(),
            revision: 0,
        }
    }

    fn screens_of(&self, node: NodeId) -> Option<&ScreensState> {
        self.rack.roster.connections.get(&node)?.screens.as_ref()
    }

    fn dark_panels(&self, node: NodeId) -> BTreeMap<String, String> {
        match self.screens_of(node) {
            Some(ScreensState { fault: Some(cause), .. }) => {
                self.bundle.panels_of(node).map(|panel| (panel.name.clone(), cause.clone())).collect()
            }
            Some(screens) => screens.dark.iter().cloned().collect(),
            None => BTreeMap::new(),
        }
    }

    /// A device that has left the exhibit is no fault, whatever was last heard of it.
    fn silent_devices(&self, node: NodeId) -> BTreeMap<String, String> {
        let fault = |device: &str| self.rack.roster.connections.get(&node)?.sound_faults.get(device)?.clone();
        let devices = self.bundle.sound_devices(node).into_iter();
        devices.filter_map(|device| fault(&device.name).map(|cause| (device.name, cause))).collect()
    }

    fn panel_statuses(&self, node: NodeId) -> impl Iterator<Item = PanelStatus> {
        self.bundle.nodes[node.index()].panels.iter().map(move |&panel| {
            let lit =
                self.screens_of(node).and_then(|screens| screens.lit.iter().find(|lit| lit.panel == panel));
            let stats = self.frames.stats.panels.get(&panel);
            PanelStatus {
                name: self.bundle.wall.panels[panel].name.clone(),
                node: self.bundle.nodes[node.index()].name.clone(),
                output: lit.map(|lit| lit.output.clone()),
                refresh_hz: lit.and_then(|lit| lit.refresh_hz),
                frames: stats.map_or(0, |stats| stats.frames),
                frame_p50_ms: stats.and_then(|stats| stats.draw_times.percentile_ms(50)),
                frame_p99_ms: stats.and_then(|stats| stats.draw_times.percentile_ms(99)),
            }
        })
    }

    /// The box around each member's leaves.
    pub fn slabs(&self) -> Vec<(NodeId, Bounds)> {
        let Some(epoch) = &self.rack.active else { return Vec::new() };
        let owned =
            |node: NodeId| self.bundle.nodes[node.index()].owns.iter().map(move |bounds| (node, *bounds));
        if Ownership::is_fixed(&self.bundle, epoch.members) {
            return epoch.members.iter().flat_map(owned).collect();
        }
        let map = Ownership::of(&self.bundle, epoch.members, &epoch.balance.borders);
        epoch.members.iter().filter_map(|node| Some((node, map.territory(node)?))).collect()
    }

    /// When it last refused a node, and why.
    pub fn last_refusal(&self) -> Option<(Instant, String)> {
        self.rack.refusal.clone()
    }
}
