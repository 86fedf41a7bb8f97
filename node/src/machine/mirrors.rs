//! The slabs that a node holds for the mirrors: its own, and that of the member whose partner it is.

use std::collections::BTreeMap;
use std::sync::Arc;

use exhibit_config::NodeId;
use protocol::{Epoch, MirrorId, SlabPart};
use tank::{NodeSet, SlabCopy, State};

/// The slabs of the newest whole mirror and of the one that is under way, each by its owner.
#[derive(Default)]
pub(super) struct MirroredSlabs(BTreeMap<(MirrorId, NodeId), Arc<SlabCopy>>);

impl MirroredSlabs {
    /// Adds this node's own slab to a new mirror, and forgets every other mirror but `whole`.
    pub fn add_own(&mut self, epoch: Epoch, me: NodeId, copy: Arc<SlabCopy>, whole: Option<MirrorId>) {
        let new = MirrorId { epoch, tick: copy.head.world.tick };
        self.0.retain(|&(id, _), _| id == new || Some(id) == whole);
        self.0.insert((new, me), copy);
    }

    /// Adds part of another member's slab, which may come before this node's own order does. Returns the mirror
    /// if that slab is now whole.
    pub fn add_part(&mut self, epoch: Epoch, owner: NodeId, part: SlabPart) -> Option<MirrorId> {
        let id = MirrorId { epoch, tick: part.tick };
        if let Some(head) = part.head {
            self.0.insert((id, owner), SlabCopy { head: *head, pieces: Vec::new() }.into());
        }
        Arc::get_mut(self.0.get_mut(&(id, owner))?)?.pieces.extend(part.pieces);
        part.is_last.then_some(id)
    }

    /// The slabs of these owners as one. `None` if it lacks any of them.
    pub fn restore(&self, id: MirrorId, owners: NodeSet) -> Option<State> {
        let copies = owners.iter().map(|owner| self.0.get(&(id, owner)).map(Arc::as_ref));
        SlabCopy::join(&copies.collect::<Option<Vec<_>>>()?)
    }
}
