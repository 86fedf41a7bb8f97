//! Nodes connecting, leaving and sending updates, whether or not they are members of the epoch.

use std::sync::Arc;
use std::time::Instant;

use exhibit_config::{Bundle, NodeId};
use protocol::{Command, Hello, Link, Message, NodeUpdate, Request};
use tank::SlabCopy;

use super::mirrors::Mirrors;
use super::pace::Pacer;
use super::roster::{ConnectedNode, Roster};
use super::{Coordinator, RackEvent, RunMode};

impl Coordinator {
    pub(super) fn greet(&mut self, link: Link, hello: Hello, now: Instant) {
        if self.rack.roster.connection_on(link).is_none() {
            self.admit(ConnectedNode::new(link, hello, now), now);
            self.share_peers();
        }
    }

    fn admit(&mut self, connection: ConnectedNode, now: Instant) {
        let link = connection.link;
        match self.rack.roster.admit(&self.bundle, connection) {
            Ok(node) => {
                self.log(node, "joined");
                self.send_exhibit(node);
                self.rack.review_at = Some(now);
            }
            Err(refusal) => {
                if let Request::Refused { cause, .. } = &refusal {
                    log::warn!("refused a node: {cause}");
                    self.rack.refusal = Some((now, format!("refused a node: {cause}")));
                }
                self.commands.push_back(Command::Send(link, Message::Request(refusal)));
            }
        }
    }

    fn send_exhibit(&mut self, node: NodeId) {
        self.request(node, Request::Exhibit(Arc::clone(&self.bundle), self.skins.clone(), node));
        self.request(node, self.assets.cut_outs.list());
    }

    fn share_peers(&mut self) {
        let all: Vec<_> =
            self.rack.roster.connections.values().map(|connection| connection.hello.address).collect();
        self.request_of_all(&Request::Peers(all));
    }

    pub(super) fn lose(&mut self, link: Link, now: Instant) {
        let Some((node, successor)) = self.rack.roster.lose(link) else { return };
        self.log(node, "is lost");
        self.ticks.progress.nodes_may_be_busy = false;
        self.events.push_back(RackEvent::Lost(self.bundle.nodes[node.index()].name.clone()));
        self.frames.thumbnails.retain(|panel, _| !self.bundle.nodes[node.index()].panels.contains(panel));
        if self.rack.active.take_if(|epoch| epoch.members.contains(node)).is_some() {
            self.rack.roster.blame(node, now);
        }
        self.tank.lose(node);
        self.follow_refresh_rate(now);
        if let Some(connection) = successor {
            self.admit(ConnectedNode { since: now, ..connection }, now);
        }
        self.share_peers();
        self.rack.review_at = Some(now);
    }

    pub(super) fn heard_from(&mut self, link: Link, now: Instant) {
        if self.rack.roster.connection_on(link).is_some_and(|connection| std::mem::take(&mut connection.mute))
        {
            self.rack.review_at = Some(now);
        }
    }

    pub(super) fn take_update(&mut self, link: Link, update: NodeUpdate, now: Instant) {
        self.heard_from(link, now);
        let node = self.rack.roster.node_on(link);
        let Some(connection) = self.rack.roster.connection_on(link) else { return };
        match (update, node) {
            (NodeUpdate::Reach(peers), _) => {
                connection.reach = peers;
                // A link that went down may have lost a message, even if it is up again by the next poll.
                self.review(now);
            }
            (NodeUpdate::Screens(state), _) => {
                (connection.screens, self.rack.review_at) = (Some(state), Some(now));
                self.follow_refresh_rate(now);
            }
            (NodeUpdate::Sound { device, fault }, _) => drop(connection.sound_faults.insert(device, fault)),
            (NodeUpdate::Recalled(id, part), Some(node)) => {
                self.take_recalled(node, id, part.and_then(|copy| SlabCopy::join(&[&copy])), now)
            }
            (NodeUpdate::Pad(pad), Some(node)) => {
                let (pc, boot_id) =
                    (self.bundle.nodes[node.index()].name.clone(), connection.hello.boot_id.clone());
                self.events.push_back(RackEvent::Pad { pc, boot_id, pad });
            }
            (NodeUpdate::Fingers(fingers), Some(node)) => self
                .events
                .push_back(RackEvent::Fingers(self.bundle.nodes[node.index()].name.clone(), fingers)),
            (NodeUpdate::Portrait(number, jpeg), _) => {
                self.events.push_back(RackEvent::Portrait(number, jpeg))
            }
            (NodeUpdate::HoldsAssets(held), Some(node)) => self.take_held_assets(node, held),
            (NodeUpdate::WantsAsset(hash, offset), Some(node)) => self.take_asset_request(node, hash, offset),
            (_, None) => {}
        }
    }

    /// Gives the nodes another bundle to draw with. If its rack is another, they are admitted again for a
    /// new epoch. What is in the tank changes only by inputs.
    pub fn set_bundle(&mut self, mut bundle: Bundle, now: Instant) {
        let same_rack = bundle.has_same_rack_as(&self.bundle);
        self.skins = self.skins.pack_next(&self.bundle.files, &mut bundle);
        self.bundle = Arc::new(bundle);
        self.assets.unsettle();
        self.follow_refresh_rate(now);
        if same_rack {
            for node in self.connected_nodes().collect::<Vec<_>>() {
                self.send_exhibit(node);
            }
            return;
        }
        (self.rack.active, self.tank.recall, self.ticks.pacer) =
            (None, None, Pacer::new(self.bundle.ticks_per_second, now));
        self.tank.history.mirrors = Mirrors::default();
        self.frames.thumbnails.clear();
        self.frames.stats.panels.clear();
        let Roster { connections, waiting, .. } = std::mem::take(&mut self.rack.roster);
        connections
            .into_values()
            .chain(waiting.into_iter().map(|(_, connection)| connection))
            .for_each(|connection| self.admit(connection, now));
        self.share_peers();
    }

    pub(super) fn log(&self, node: NodeId, what: &str) {
        let level = if self.mode == RunMode::RealTime { log::Level::Info } else { log::Level::Debug };
        log::log!(level, "{} {what}", self.bundle.nodes[node.index()].name);
    }
}
