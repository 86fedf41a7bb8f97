//! The first thing that slabs send each other in a tick: the creatures that are in another's leaves, and where
//! their own observers are.

use exhibit_config::NodeId;
use models::Bounds;
use serde::{Deserialize, Serialize};

use super::Slab;
use super::report::SlabReport;
use crate::{Compressed, Creature, Input, NodeSet, Ownership, VisibleState};

/// The first message of a tick from one slab to another: the creatures that have crossed, where the sender's
/// observers are, and its report.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Handover {
    migrants: Compressed<Creature>,
    pub(super) boxes: Vec<ObserverBox>,
    pub(super) report: SlabReport,
}

/// The box around some creatures of one kind that are close together. Their owner needs what they can see.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct ObserverBox {
    pub bounds: Bounds,
    pub kind: u8,
    pub owner: NodeId,
    /// If they are all drawings, they do not need to see their prey.
    pub only_drawings: bool,
}

/// Working memory, kept between ticks only to save allocating it.
#[derive(Default)]
pub(super) struct HandoverScratch {
    boxes: ObserverBoxes,
    /// For each kind, the creatures that are near enough to another slab for it to want their blocks.
    pub exposed: Vec<Vec<VisibleState>>,
    /// The boxes of creatures that this slab has just handed over, which may look back into it.
    pub own_boxes: Vec<ObserverBox>,
}

/// The boxes around one kind's observers.
#[derive(Default)]
struct ObserverBoxes {
    list: Vec<ObserverBox>,
    /// For each group of observers, the slot of the last box that was made for it.
    newest: Vec<usize>,
}

impl ObserverBoxes {
    fn clear(&mut self, groups: usize) {
        self.list.clear();
        self.newest.clear();
        self.newest.resize(groups, usize::MAX);
    }

    #[inline]
    fn add(&mut self, group: usize, observer: &VisibleState, owner: NodeId) {
        let bounds = Bounds { min: observer.position, max: observer.position };
        let only_drawings = observer.id.is_drawing();
        match self.list.get_mut(self.newest[group]).filter(|newest| newest.owner == owner) {
            Some(newest) => {
                newest.bounds = newest.bounds.union(&bounds);
                newest.only_drawings &= only_drawings;
            }
            None => {
                self.newest[group] = self.list.len();
                self.list.push(ObserverBox { bounds, kind: observer.kind().0, owner, only_drawings });
            }
        }
    }
}

/// Pairs each member but `me` with its message, from a list that is indexed by node.
pub(super) fn addressed<T>(messages: Vec<T>, map: &Ownership, me: NodeId) -> Vec<(NodeId, T)> {
    let others = map.members().without(me);
    (0..).map(NodeId).zip(messages).filter(|(node, _)| others.contains(*node)).collect()
}

impl Slab {
    /// Begins a tick: applies its inputs, and returns a handover for each other member. The slab may hold any
    /// creatures at all, so the map can change at any tick.
    pub fn hand_over(&mut self, inputs: &[Input], map: &Ownership, me: NodeId) -> Vec<(NodeId, Handover)> {
        self.apply(inputs, map.members().iter().next() == Some(me));
        self.prepare_report();
        if map.members().without(me).is_empty() {
            return Vec::new();
        }
        let mut messages = vec![Handover::default(); map.members().span()];
        map.members()
            .without(me)
            .iter()
            .for_each(|node| messages[node.index()].report.clone_from(&self.report));
        let mut migrants = vec![Vec::new(); messages.len()];
        self.handover.exposed.resize_with(self.by_kind.len(), Vec::new);
        for kind in 0..self.by_kind.len() {
            self.sort_out_borderers(kind, map, me, &mut migrants);
            let mind = &self.plan.minds[kind];
            for &observer_box in self.handover.boxes.list.iter().filter(|_| !mind.passes.is_empty()) {
                (self.world.copies_of(observer_box.bounds.grown(mind.sight_reach_m)))
                    .fold(NodeSet::default(), |nodes, reach| nodes.union(map.near(&reach)))
                    .without(observer_box.owner)
                    .iter()
                    .for_each(|node| messages[node.index()].boxes.push(observer_box));
            }
        }
        messages.iter_mut().zip(migrants).for_each(|(message, own)| message.migrants = Compressed::of(&own));
        self.handover.own_boxes = std::mem::take(&mut messages[me.index()].boxes);
        addressed(messages, map, me)
    }

    /// The one pass over a kind that a rack adds to a tick. It takes out the migrants, boxes the observers that can
    /// see out of the slab, and lists the creatures that can be seen from outside it.
    fn sort_out_borderers(
        &mut self,
        kind: usize,
        map: &Ownership,
        me: NodeId,
        migrants: &mut [Vec<Creature>],
    ) {
        let (boxes, exposed) = (&mut self.handover.boxes, &mut self.handover.exposed[kind]);
        let (arrays, minds, leaves) = (&mut self.by_kind[kind], &self.plan.minds, map.leaves());
        exposed.clear();
        if arrays.len() == 0 {
            return boxes.clear(0);
        }
        boxes.clear(2 * leaves.neighbourhoods());
        let watchers = minds.iter().filter(|mind| mind.passes.iter().any(|pass| pass.target.index() == kind));
        let watched_from_m = watchers.map(|mind| mind.sight_reach_m).fold(0.0, f32::max);
        let alone = map.exclusive_x_range(me, &self.world);
        let is_inside_by = |by_m: f32, x: f32| (alone.start + by_m < x) & (x < alone.end - by_m);
        let sight_m = minds[kind].sight_reach_m;
        let either_m = sight_m.max(watched_from_m);
        let has_left = |seen: &VisibleState| {
            let x = seen.position.x;
            if is_inside_by(either_m, x) {
                return false;
            }
            let (leaf, neighbourhood) = leaves.with_neighbourhood_at(seen.position);
            let owner = map.owner(leaf);
            if !is_inside_by(sight_m, x) {
                // A border may step from one column of leaves to the next, and a box across the step would be loose.
                boxes.add(2 * neighbourhood + usize::from(is_inside_by(0.0, x)), seen, owner);
            }
            if owner == me && !is_inside_by(watched_from_m, x) {
                exposed.push(*seen);
            }
            owner != me
        };
        arrays.take_out(has_left, |one| migrants[map.owner(leaves.at(one.seen.position)).index()].push(one));
        // They were found from last to first, and the receiver sorts them sooner in the slab's own order.
        exposed.reverse();
    }

    pub(super) fn adopt_migrants(&mut self, handover: &Handover) {
        let migrants = handover.migrants.to_vec();
        self.adopt(&migrants);
        for Creature { seen, .. } in migrants {
            self.handover.exposed.get_mut(seen.kind().index()).into_iter().for_each(|list| list.push(seen));
        }
    }
}
