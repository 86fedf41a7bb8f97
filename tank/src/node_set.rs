//! A set of nodes.

use exhibit_config::NodeId;
use serde::{Deserialize, Serialize};

/// One bit for each node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct NodeSet(u64);

impl NodeSet {
    pub fn only(node: NodeId) -> Self {
        Self(1 << node.0)
    }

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

    /// The one that keeps a copy of a member's slab: the next, or after the last the first.
    pub fn partner_of(self, node: NodeId) -> NodeId {
        self.iter().find(|&other| other > node).or(self.iter().next()).unwrap_or(node)
    }

    /// One more than the highest id.
    pub(crate) fn span(self) -> usize {
        (u64::BITS - self.0.leading_zeros()) as usize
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
