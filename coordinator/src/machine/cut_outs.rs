//! Tells the nodes which drawings' pictures to fetch and to forget, and when to start showing each.
//!
//! They travel as the exhibit's files do, but each comes into use by itself, as soon as every member has it.

use exhibit_config::{AssetBytes, AssetHash, CutOuts};
use protocol::{Epoch, Request};

use super::Coordinator;

/// The drawings' pictures, and which of them the wall is showing.
#[derive(Default)]
pub(super) struct CutOutProgress {
    all: CutOuts,
    /// The slots whose pictures every member has, and has been told to show.
    in_use: Vec<u16>,
    /// The epoch for which `in_use` was worked out, or `None` if anything has changed since.
    pub settled_in: Option<Epoch>,
}

impl CutOutProgress {
    pub fn bytes_of(&self, hash: AssetHash) -> Option<&AssetBytes> {
        self.all.values().find(|(cut_out, _)| cut_out.hash == hash).map(|(_, bytes)| bytes)
    }

    /// What has a node fetch them.
    pub fn list(&self) -> Request {
        Request::CutOuts(self.all.iter().map(|(slot, (cut_out, _))| (*slot, *cut_out)).collect())
    }

    pub fn hashes_in_use(&self) -> impl Iterator<Item = &AssetHash> {
        self.in_use.iter().filter_map(|slot| self.all.get(slot)).map(|(cut_out, _)| &cut_out.hash)
    }
}

impl Coordinator {
    /// Has the nodes fetch these pictures and forget all others.
    pub fn set_cut_outs(&mut self, all: CutOuts) {
        let old = std::mem::replace(&mut self.assets.cut_outs.all, all);
        let progress = &mut self.assets.cut_outs;
        let is_kept = |slot: &u16| old.get(slot).map(|it| it.0) == progress.all.get(slot).map(|it| it.0);
        progress.in_use.retain(is_kept);
        if !old.keys().all(is_kept) {
            // They may show a drawing that has been erased.
            self.frames.thumbnails.clear();
        } else if old.len() == progress.all.len() {
            return;
        }
        progress.settled_in = None;
        self.request_of_all(&self.assets.cut_outs.list());
    }

    /// Whether every panel would show the picture in this slot.
    pub fn shows_cut_out(&self, slot: u16) -> bool {
        self.assets.cut_outs.in_use.binary_search(&slot).is_ok()
    }

    /// Every member gets this between the same two frames' orders, so a picture appears on all panels at once.
    pub(super) fn settle_cut_outs_in_use(&mut self) {
        let (progress, connections) = (&mut self.assets.cut_outs, &self.rack.roster.connections);
        let Some(members) = self.rack.active.as_ref().map(|epoch| epoch.members) else { return };
        let old_epoch = progress.settled_in.replace(self.rack.epoch);
        if old_epoch == Some(self.rack.epoch) || progress.all.is_empty() {
            return;
        }
        let is_held = |hash: &AssetHash| {
            members.iter().filter_map(|node| connections.get(&node)).all(|node| node.assets.holds(hash))
        };
        let held = progress.all.iter().filter(|(_, (cut_out, _))| is_held(&cut_out.hash));
        progress.in_use = held.map(|(slot, _)| *slot).collect();
        let slots = progress.in_use.clone();
        members.iter().for_each(|node| self.request(node, Request::UseCutOuts(slots.clone())));
    }
}
