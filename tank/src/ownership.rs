//! Which node simulates each leaf.

use exhibit_config::{Bundle, NodeId};
use glam::Vec3;
use models::Bounds;
use serde::{Deserialize, Serialize};

use crate::{LeafId, Leaves, NodeSet, World};

/// The ownership map: which member node simulates each leaf.
#[derive(Clone, Debug)]
pub struct Ownership {
    leaves: Leaves,
    members: NodeSet,
    owners: Vec<NodeId>,
    /// For each node that owns any leaves, the box around them.
    territories: Vec<(NodeId, Bounds)>,
}

/// Where the vertical slabs meet: for each member but the first, in order, the first leaf of its slab.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Borders(pub Vec<u32>);

impl Borders {
    /// The leaf after the slab of the member at `slot`. Where a border is left out, the slabs are equal.
    pub fn end_of(&self, slot: usize, members: usize, leaves: &Leaves) -> u32 {
        self.0.get(slot).copied().unwrap_or(((slot + 1) * leaves.count() / members) as u32)
    }
}

/// Where a slab's creatures are along the order of the leaves, as quantiles. Balancing moves borders by it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct LeafQuantiles {
    pub count: u32,
    /// The leaf at each quantile, in order.
    pub leaves: Vec<u32>,
}

impl LeafQuantiles {
    /// About how many creatures to sample.
    pub const SAMPLE: usize = 1024;
    /// How many quantiles to keep.
    const KEPT: usize = 128;

    pub fn of(leaves: &Leaves, sample: impl Iterator<Item = Vec3>, count: usize) -> Self {
        let mut found: Vec<u32> = sample.map(|position| leaves.at(position).0).collect();
        found.sort_unstable();
        let kept = found.len().min(Self::KEPT);
        Self {
            count: count as u32,
            leaves: (0..kept).map(|n| found[(2 * n + 1) * found.len() / (2 * kept)]).collect(),
        }
    }
}

impl Ownership {
    /// The exhibit's own map if it has one and every node in it is a member; otherwise slabs.
    pub fn of(bundle: &Bundle, members: NodeSet, borders: &Borders) -> Self {
        let leaves = Leaves::of(&bundle.tank);
        if !Self::is_fixed(bundle, members) {
            return Self::slabs(leaves, members, borders);
        }
        let boxes: Vec<(NodeId, &Bounds)> = members
            .iter()
            .flat_map(|id| bundle.nodes[id.index()].owns.iter().map(move |b| (id, b)))
            .collect();
        Self::from_fn(leaves, members, |leaf| {
            let centre = leaves.bounds(leaf).centre();
            let gap = |bounds: &Bounds| centre.clamp(bounds.min, bounds.max).distance_squared(centre);
            boxes.iter().min_by(|a, b| gap(a.1).total_cmp(&gap(b.1))).expect("there are boxes").0
        })
    }

    /// Whether the exhibit's own map holds, so that borders mean nothing.
    pub fn is_fixed(bundle: &Bundle, members: NodeSet) -> bool {
        let owners: NodeSet =
            bundle.node_ids().filter(|id| !bundle.nodes[id.index()].owns.is_empty()).collect();
        !owners.is_empty() && owners.union(members) == members
    }

    /// Vertical slabs, one for each member, parted at `borders`.
    pub fn slabs(leaves: Leaves, members: NodeSet, borders: &Borders) -> Self {
        let (mut owners, mut territories) = (Vec::with_capacity(leaves.count()), Vec::new());
        for (n, node) in members.iter().enumerate() {
            let end = borders.end_of(n, members.len(), &leaves) as usize;
            let run = owners.len()..end.clamp(owners.len(), leaves.count());
            owners.resize(run.end, node);
            if !run.is_empty() {
                territories.push((node, leaves.columns_around(run)));
            }
        }
        Self { leaves, members, owners, territories }
    }

    /// Any assignment of leaves to members.
    pub fn from_fn(leaves: Leaves, members: NodeSet, owner: impl FnMut(LeafId) -> NodeId) -> Self {
        let owners: Vec<NodeId> = leaves.ids().map(owner).collect();
        let territory = |node: NodeId| {
            let own = leaves.ids().filter(|leaf| owners[leaf.index()] == node);
            own.map(|leaf| leaves.bounds(leaf)).reduce(|a, b| a.union(&b)).map(|bounds| (node, bounds))
        };
        let territories = members.iter().filter_map(territory).collect();
        Self { leaves, members, owners, territories }
    }

    pub fn leaves(&self) -> &Leaves {
        &self.leaves
    }

    pub fn members(&self) -> NodeSet {
        self.members
    }

    #[inline]
    pub fn owner(&self, leaf: LeafId) -> NodeId {
        self.owners[leaf.index()]
    }

    /// Whether every position in a box is this node's.
    pub(crate) fn owns_all(&self, node: NodeId, bounds: &Bounds) -> bool {
        self.leaves.touching(bounds).all(|leaf| self.owner(leaf) == node)
    }

    /// The box around a node's leaves, if it has any.
    pub fn territory(&self, node: NodeId) -> Option<Bounds> {
        self.territories.iter().find(|(owner, _)| *owner == node).map(|(_, bounds)| *bounds)
    }

    /// The range of x in which no other node has a leaf. It is infinite on a side with no neighbour, unless
    /// the tank wraps, and may be empty.
    pub(crate) fn exclusive_x_range(&self, node: NodeId, world: &World) -> std::ops::Range<f32> {
        let Some(own) = self.territory(node) else { return 0.0..0.0 };
        let others = self.territories.iter().filter(|(other, _)| *other != node);
        let all =
            if world.wraps { world.tank.min.x..world.tank.max.x } else { f32::NEG_INFINITY..f32::INFINITY };
        others.fold(all, |free, (_, other)| {
            if other.centre().x < own.centre().x {
                free.start.max(other.max.x)..free.end
            } else {
                free.start..free.end.min(other.min.x)
            }
        })
    }

    /// Every node that owns a leaf in `bounds`, and perhaps some that only come close.
    pub(crate) fn near(&self, bounds: &Bounds) -> NodeSet {
        let touched = self.territories.iter().filter(|(_, territory)| territory.overlap(bounds).is_some());
        touched.map(|(node, _)| *node).collect()
    }
}
