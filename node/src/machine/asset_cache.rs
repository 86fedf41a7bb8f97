//! The exhibit's files on a node: fetching those that it lacks, and keeping a few that it no longer needs. Drawings'
//! pictures are fetched in the same way, but one that is no longer needed is never kept.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use exhibit_config::{AssetBytes, AssetFiles, AssetHash, CutOut, CutOuts, MAX_ASSET_BYTES, MAX_ASSET_FILES};
use models::DRAWING_SLOTS;
use protocol::{AssetPiece, NodeUpdate};

/// How much is kept of earlier exhibits' files, in case an edit is undone.
const MAX_SPARE_BYTES: usize = 64 << 20;

/// A file that has partly arrived.
struct Fetch {
    hash: AssetHash,
    size: u64,
    bytes: Vec<u8>,
    /// Fed piece by piece, so that no tick waits for a whole file to be hashed.
    hasher: blake3::Hasher,
}

/// Each method that takes news from the coordinator returns what to tell it in reply.
#[derive(Default)]
pub(super) struct AssetCache {
    /// The exhibit's files, each with its size.
    needed: Vec<(AssetHash, u64)>,
    held: BTreeMap<AssetHash, AssetBytes>,
    /// Files of earlier exhibits, oldest first.
    spare: VecDeque<(AssetHash, AssetBytes)>,
    fetch: Option<Fetch>,
    /// The files that the coordinator has said to use, since every member has them.
    in_use: Vec<AssetHash>,
    /// The drawings' pictures, by slot, and those of them that it has whole.
    needed_cut_outs: BTreeMap<u16, CutOut>,
    held_cut_outs: BTreeMap<AssetHash, AssetBytes>,
    /// Those that the coordinator has said to show. Each frame shares this with the display.
    cut_outs_in_use: Arc<CutOuts>,
}

impl AssetCache {
    pub fn set_needed(&mut self, files: &AssetFiles) -> Vec<NodeUpdate> {
        let within_limits =
            files.listed().iter().take(MAX_ASSET_FILES).scan(0_u64, |total, &(hash, size)| {
                *total = total.saturating_add(size);
                (*total <= MAX_ASSET_BYTES).then_some((hash, size))
            });
        self.needed = within_limits.collect();
        let is_needed = |hash: &AssetHash| self.needed.iter().any(|(needed, _)| needed == hash);
        let all = std::mem::take(&mut self.spare).into_iter().chain(std::mem::take(&mut self.held));
        for (hash, bytes) in all {
            if is_needed(&hash) {
                self.held.insert(hash, bytes);
            } else {
                self.spare.push_back((hash, bytes));
            }
        }
        while self.spare.len() > MAX_ASSET_FILES
            || self.spare.iter().map(|(_, bytes)| bytes.len()).sum::<usize>() > MAX_SPARE_BYTES
        {
            self.spare.pop_front();
        }
        self.report_new_needs()
    }

    /// Any picture that is not listed is dropped, and is not in the next frame.
    pub fn set_needed_cut_outs(&mut self, listed: Vec<(u16, CutOut)>) -> Vec<NodeUpdate> {
        let listed = listed.into_iter().filter(|(_, cut_out)| cut_out.bytes <= CutOut::MAX_BYTES);
        self.needed_cut_outs = listed.take(DRAWING_SLOTS.into()).collect();
        let hashes: BTreeSet<AssetHash> = self.needed_cut_outs.values().map(|cut_out| cut_out.hash).collect();
        self.held_cut_outs.retain(|hash, _| hashes.contains(hash));
        Arc::make_mut(&mut self.cut_outs_in_use)
            .retain(|slot, (old, _)| self.needed_cut_outs.get(slot) == Some(old));
        // A piece that is already on its way must not be asked for twice.
        let is_on_its_way = self.fetch.as_ref().is_some_and(|fetch| self.needs(fetch.hash));
        let mut updates = self.report_new_needs();
        updates.retain(|update| !(is_on_its_way && matches!(update, NodeUpdate::WantsAsset(..))));
        updates
    }

    pub fn use_cut_outs(&mut self, slots: &[u16]) {
        let held = slots.iter().filter_map(|slot| {
            let cut_out = *self.needed_cut_outs.get(slot)?;
            Some((*slot, (cut_out, self.held_cut_outs.get(&cut_out.hash)?.clone())))
        });
        self.cut_outs_in_use = Arc::new(held.collect());
    }

    pub fn cut_outs_in_use(&self) -> &Arc<CutOuts> {
        &self.cut_outs_in_use
    }

    /// Every file that it should have, with its size. The exhibit's come first.
    fn all_needed(&self) -> impl Iterator<Item = (AssetHash, u64)> {
        self.needed.iter().copied().chain(self.needed_cut_outs.values().map(|it| (it.hash, it.bytes)))
    }

    fn needs(&self, hash: AssetHash) -> bool {
        self.all_needed().any(|(needed, _)| needed == hash)
    }

    fn report_new_needs(&mut self) -> Vec<NodeUpdate> {
        self.fetch = self.fetch.take().filter(|fetch| self.needs(fetch.hash));
        if self.all_needed().next().is_none() { Vec::new() } else { self.report() }
    }

    /// A piece that was not the one asked for is ignored.
    pub fn take_piece(&mut self, AssetPiece { hash, offset, bytes }: AssetPiece) -> Vec<NodeUpdate> {
        let is_next = |fetch: &&mut Fetch| fetch.hash == hash && fetch.bytes.len() as u64 == offset;
        let Some(fetch) = self.fetch.as_mut().filter(is_next) else { return Vec::new() };
        fetch.hasher.update(&bytes);
        fetch.bytes.extend(bytes);
        let Some(whole) = self.fetch.take_if(|fetch| fetch.bytes.len() as u64 >= fetch.size) else {
            return self.ask().into_iter().collect();
        };
        if AssetHash(whole.hasher.finalize().into()) == hash {
            let is_of_exhibit = self.needed.iter().any(|(needed, _)| *needed == hash);
            let held = if is_of_exhibit { &mut self.held } else { &mut self.held_cut_outs };
            held.insert(hash, Arc::new(whole.bytes));
        } else {
            log::error!("the asset {hash} does not match its hash, so it is left out");
            self.needed.retain(|(needed, _)| *needed != hash);
            self.needed_cut_outs.retain(|_, needed| needed.hash != hash);
        }
        self.report()
    }

    /// Returns whether the list has changed.
    pub fn set_in_use(&mut self, hashes: Vec<AssetHash>) -> bool {
        std::mem::replace(&mut self.in_use, hashes) != self.in_use
    }

    /// Gives a bundle's files the bytes that are in use.
    pub fn attach_to(&self, files: &mut AssetFiles) {
        files.attach(|hash| self.held.get(&hash).filter(|_| self.in_use.contains(&hash)).cloned());
    }

    fn report(&mut self) -> Vec<NodeUpdate> {
        let held =
            NodeUpdate::HoldsAssets(self.held.keys().chain(self.held_cut_outs.keys()).copied().collect());
        [held].into_iter().chain(self.ask()).collect()
    }

    /// The request for the next piece, if any file is lacking.
    fn ask(&mut self) -> Option<NodeUpdate> {
        if self.fetch.is_none() {
            let is_held =
                |hash: &AssetHash| self.held.contains_key(hash) || self.held_cut_outs.contains_key(hash);
            let (hash, size) = self.all_needed().find(|(hash, _)| !is_held(hash))?;
            let bytes = Vec::with_capacity(size as usize);
            self.fetch = Some(Fetch { hash, size, bytes, hasher: blake3::Hasher::new() });
        }
        self.fetch.as_ref().map(|fetch| NodeUpdate::WantsAsset(fetch.hash, fetch.bytes.len() as u64))
    }
}
