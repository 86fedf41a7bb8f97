//! Which node simulates each leaf.

use exhibit_config::{Bundle, NodeId};
use models::Bounds;
use serde::{Deserialize, Serialize};

use crate::{LeafId, Leaves};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct NodeSet(u64);

impl NodeSet {
    pub fn insert(&mut self, node: NodeId) {
        self.0 |= 1 << node.0;
    }

    pub fn without(self, node: NodeId) -> Self {
        Self(self.0 & !(1 << node.0))
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn contains(self, node: NodeId) -> bool {
        self.without(node) != self
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// In order of id.
    pub fn iter(mut self) -> impl Iterator<Item = NodeId> {
        std::iter::from_fn(move || {
            let first = (!self.is_empty()).then(|| NodeId(self.0.trailing_zeros() as u8))?;
            self = self.without(first);
            Some(first)
        })
    }
}

impl FromIterator<NodeId> for NodeSet {
    fn from_iter<I: IntoIterator<Item = NodeId>>(nodes: I) -> Self {
        Self(nodes.into_iter().fold(0, |set, node| set | 1 << node.0))
    }
}

#[derive(Clone, Debug)]
pub struct Ownership {
    leaves: Leaves,
    members: NodeSet,
    owners: Vec<NodeId>,
    /// For each node that owns any leaves, the box around them.
    territories: Vec<(NodeId, Bounds)>,
}

impl Ownership {
    /// The exhibit's own map if it has one and every node in it is a member; otherwise equal slabs.
    pub fn of(bundle: &Bundle, members: NodeSet) -> Self {
        let leaves = Leaves::of(&bundle.tank);
        let boxes: Vec<(NodeId, &Bounds)> = bundle
            .node_ids()
            .flat_map(|id| bundle.nodes[id.index()].owns.iter().map(move |b| (id, b)))
            .collect();
        if boxes.is_empty() || boxes.iter().any(|(node, _)| !members.contains(*node)) {
            let order: Vec<NodeId> = members.iter().collect();
            return Self::from_fn(leaves, members, |leaf| order[leaf.index() * order.len() / leaves.count()]);
        }
        Self::from_fn(leaves, members, |leaf| {
            let centre = leaves.bounds(leaf).centre();
            let gap = |bounds: &Bounds| centre.clamp(bounds.min, bounds.max).distance_squared(centre);
            boxes.iter().min_by(|a, b| gap(a.1).total_cmp(&gap(b.1))).expect("there are boxes").0
        })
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

    /// The box around a node's leaves, if it has any.
    pub fn territory(&self, node: NodeId) -> Option<Bounds> {
        self.territories.iter().find(|(owner, _)| *owner == node).map(|(_, bounds)| *bounds)
    }

    /// At least the nodes that own a leaf in `bounds`.
    pub(crate) fn near(&self, bounds: &Bounds) -> NodeSet {
        let touched = self.territories.iter().filter(|(_, territory)| territory.overlap(bounds).is_some());
        touched.map(|(node, _)| *node).collect()
    }
}
