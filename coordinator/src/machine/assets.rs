//! Hands the exhibit's files to the nodes that ask for them, and says when to start using them.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use exhibit_config::{AssetHash, NodeId};
use protocol::{AssetPiece, Command, Epoch, Message, Request};
use tank::Tick;

use super::cut_outs::CutOutProgress;
use super::roster::ConnectedNode;
use super::{Coordinator, RunMode};

/// A tick's orders can wait behind one piece, which takes a gigabit link half a millisecond.
const PIECE_BYTES: usize = 64 << 10;
/// One piece is on its way at a time, in the whole rack, unless its node has not answered for this long.
const PIECE_PATIENCE: Duration = Duration::from_millis(50);
/// No piece is sent this shortly before a tick is due.
const TICK_CLEARANCE: Duration = Duration::from_millis(4);
/// How long a newcomer's files are waited for.
const FETCH_PATIENCE: Duration = Duration::from_secs(60);

/// What one node has of the exhibit's files.
#[derive(Default)]
pub(super) struct NodeAssets {
    /// In order. `None` until it has said.
    held: Option<Vec<AssetHash>>,
    /// What it was last told to use.
    told: Option<Vec<AssetHash>>,
}

impl NodeAssets {
    pub fn holds(&self, hash: &AssetHash) -> bool {
        self.held.as_ref().is_some_and(|held| held.binary_search(hash).is_ok())
    }
}

/// The nodes' requests, and the files that the wall is using.
#[derive(Default)]
pub(super) struct AssetProgress {
    /// At most one for each node: the file, and the offset in it.
    requests: VecDeque<(NodeId, AssetHash, u64)>,
    /// Who was sent the last piece, and when, until that node answers.
    awaited: Option<(NodeId, Instant)>,
    /// The tick at which the last piece was sent.
    sent_in: Option<Tick>,
    /// The files that every member has, and has been told to use.
    in_use: Vec<AssetHash>,
    /// The epoch for which `in_use` was worked out, or `None` if anything has changed since.
    settled_in: Option<Epoch>,
    pub cut_outs: CutOutProgress,
}

impl AssetProgress {
    /// For when the bundle has changed.
    pub fn unsettle(&mut self) {
        (self.settled_in, self.cut_outs.settled_in) = (None, None);
    }

    /// Whether a node can join without taking any file out of use, or has had its time.
    pub fn is_ready(&self, node: &ConnectedNode, now: Instant) -> bool {
        self.in_use.iter().chain(self.cut_outs.hashes_in_use()).all(|hash| node.assets.holds(hash))
            || now >= node.since + FETCH_PATIENCE
    }
}

impl Coordinator {
    pub(super) fn take_held_assets(&mut self, node: NodeId, mut held: Vec<AssetHash>) {
        held.sort_unstable();
        if let Some(connection) = self.rack.roster.connections.get_mut(&node) {
            connection.assets.held = Some(held);
        }
        self.assets.awaited.take_if(|(awaited, _)| *awaited == node);
        self.assets.unsettle();
    }

    pub(super) fn take_asset_request(&mut self, node: NodeId, hash: AssetHash, offset: u64) {
        self.assets.awaited.take_if(|(awaited, _)| *awaited == node);
        self.assets.requests.retain(|(asker, ..)| *asker != node);
        self.assets.requests.push_back((node, hash, offset));
    }

    /// Whether the members are waiting for a tick that is not nearly due.
    fn has_spare_time(&self, now: Instant) -> bool {
        let is_paced = self.mode == RunMode::RealTime && self.halt.is_none();
        self.rack.active.as_ref().is_none_or(|epoch| {
            epoch.awaited.is_empty() && (!is_paced || now + TICK_CLEARANCE < self.ticks.pacer.due)
        })
    }

    /// Pieces go in the spare time between ticks. A wall that has none sends one in each tick.
    /// A request for a file that the bundle no longer lists is dropped, since its node has the new list coming.
    pub(super) fn send_asset_piece(&mut self, now: Instant) {
        while self.assets.awaited.is_none_or(|(_, since)| now >= since + PIECE_PATIENCE)
            && (self.has_spare_time(now) || self.assets.sent_in != Some(self.present()))
            && let Some((node, hash, offset)) = self.assets.requests.pop_front()
        {
            let file = self.bundle.files.get(hash).or_else(|| self.assets.cut_outs.bytes_of(hash));
            if let Some(rest) = file.and_then(|bytes| bytes.get(offset as usize..)) {
                let bytes = rest[..rest.len().min(PIECE_BYTES)].to_vec();
                self.request(node, Request::AssetPiece(AssetPiece { hash, offset, bytes }));
                (self.assets.awaited, self.assets.sent_in) = (Some((node, now)), Some(self.present()));
            }
        }
    }

    /// Tells the members which files to use. It does so only between frames, so that a file appears on every
    /// panel in the same one. New files all come into use together, once every member has them all.
    pub(super) fn settle_assets_in_use(&mut self) {
        let Some(epoch) = self.rack.active.as_ref().filter(|epoch| !epoch.barrier.is_open()) else { return };
        if self.assets.settled_in == Some(self.rack.epoch) {
            return;
        }
        let (members, connections) = (epoch.members, &self.rack.roster.connections);
        let assets = || members.iter().filter_map(|node| connections.get(&node)).map(|node| &node.assets);
        let listed = self.bundle.files.listed().len();
        if listed > 0 && assets().any(|assets| assets.held.is_none()) {
            return;
        }
        let mut usable: Vec<_> =
            self.bundle.files.hashes().filter(|hash| assets().all(|assets| assets.holds(hash))).collect();
        if usable.len() < listed {
            usable.retain(|hash| self.assets.in_use.contains(hash));
        }
        for node in members.iter().filter(|_| listed > 0 || !self.assets.in_use.is_empty()) {
            if let Some(connection) = self.rack.roster.connections.get_mut(&node)
                && connection.assets.told.replace(usable.clone()).as_ref() != Some(&usable)
            {
                let request = Message::Request(Request::UseAssets(usable.clone()));
                self.commands.push_back(Command::Send(connection.link, request));
            }
        }
        (self.assets.in_use, self.assets.settled_in) = (usable, Some(self.rack.epoch));
    }

    /// Whether the members have been told to use all of the exhibit's files.
    pub fn uses_all_assets(&self) -> bool {
        self.bundle.files.hashes().eq(self.assets.in_use.iter().copied())
    }
}
