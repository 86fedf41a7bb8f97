//! Mirrors: the whole tank at one tick, held by the nodes, with each slab on its owner and on that one's partner.
//!
//! A large tank's checkpoints are many seconds apart, since they all come down the coordinator's one link. Mirrors
//! use every node's link at once, so they can be frequent, and what is replayed after a node's death is short.

use std::collections::BTreeMap;

use exhibit_config::NodeId;
use protocol::{MirrorId, Order};
use tank::{NodeSet, Tick};

/// The share of each tick that a wall is meant to use at most. The rest is for hitches and the PCs' other work.
pub const USABLE_CPU: f64 = 0.8;
/// How long a replay may take on such a wall. With the time to notice a silent node and to unpack its slab, ticks
/// then resume within two seconds.
const LONGEST_REPLAY_S: f64 = 1.2;

struct Mirror {
    id: MirrorId,
    /// Whose slabs it is made of.
    owners: NodeSet,
    /// Those of them that are known to hold theirs and their partners'.
    holders: NodeSet,
}

/// The newest mirror that is whole, and the one after it.
#[derive(Default)]
pub(super) struct Mirrors {
    whole: Option<Mirror>,
    under_way: Option<Mirror>,
}

/// The ticks between mirrors, which is also how many each takes to send. So a replay is of twice as many at most,
/// and is made by one node fewer.
fn interval_ticks(members: usize, ticks_per_second: u32) -> u32 {
    let replay_s_per_s = USABLE_CPU * members as f64 / (members - 1) as f64;
    ((LONGEST_REPLAY_S / replay_s_per_s / 2.0 * f64::from(ticks_per_second)) as u32).max(1)
}

impl Mirrors {
    /// The order for a new mirror, if one is due. The members must be between ticks.
    pub fn begin_if_due(&mut self, id: MirrorId, members: NodeSet, ticks_per_second: u32) -> Option<Order> {
        if members.len() < 2 || self.under_way.as_ref().is_some_and(|mirror| mirror.id.epoch == id.epoch) {
            return None;
        }
        let (whole, parts) =
            (self.whole.as_ref().map(|mirror| mirror.id), interval_ticks(members.len(), ticks_per_second));
        if whole.is_some_and(|last| last.epoch == id.epoch && id.tick.0 < last.tick.0 + u64::from(parts)) {
            return None;
        }
        self.under_way = Some(Mirror { id, owners: members, holders: NodeSet::default() });
        Some(Order::Mirror { parts, whole })
    }

    pub fn note_holder(&mut self, id: MirrorId, node: NodeId) {
        if let Some(mirror) = self.under_way.as_mut().filter(|mirror| mirror.id == id) {
            mirror.holders.insert(node);
            if mirror.holders == mirror.owners {
                self.whole = self.under_way.take();
            }
        }
    }

    /// A node whose link has gone down may come back as a new process, with nothing.
    pub fn lose(&mut self, node: NodeId) {
        self.whole.iter_mut().for_each(|mirror| mirror.holders = mirror.holders.without(node));
    }

    /// If some of `team` hold all of a mirror from `oldest` or later: that mirror, and whose slabs each of those
    /// is to start with.
    pub fn held_by(&self, team: NodeSet, oldest: Tick) -> Option<(MirrorId, BTreeMap<NodeId, NodeSet>)> {
        let mirror = self.whole.as_ref().filter(|mirror| mirror.id.tick >= oldest)?;
        let mut slabs = BTreeMap::<NodeId, NodeSet>::new();
        for owner in mirror.owners.iter() {
            let mut holders = [owner, mirror.owners.partner_of(owner)].into_iter();
            let holder = holders.find(|&node| team.contains(node) && mirror.holders.contains(node))?;
            slabs.entry(holder).or_default().insert(owner);
        }
        Some((mirror.id, slabs))
    }
}
