//! The first thing that slabs send each other in a tick: the creatures that are in another's leaves, and where
//! their own observers are.

use exhibit_config::NodeId;
use models::Bounds;
use serde::{Deserialize, Serialize};

use super::Slab;
use super::report::SlabReport;
use crate::{Creature, Input, NodeSet, Ownership, VisibleState};

/// The first message of a tick from one slab to another: the creatures that have crossed, where the sender's
/// observers are, and its report.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Handover {
    #[serde(with = "models::pods")]
    pub(super) migrants: Vec<Creature>,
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
    /// For each neighbourhood of leaves, the slot of the last box made there for the kind in hand.
    newest: Vec<usize>,
    /// The boxes of creatures that this slab has just handed over, which may look back into it.
    pub own_boxes: Vec<ObserverBox>,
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
        let (leaves, alone) = (map.leaves(), map.exclusive_x_range(me, &self.world));
        let newest = &mut self.handover.newest;
        for (arrays, mind) in
            self.by_kind.iter_mut().zip(&self.plan.minds).filter(|(arrays, _)| arrays.len() > 0)
        {
            let mut boxes: Vec<ObserverBox> = Vec::new();
            newest.clear();
            newest.resize(leaves.neighbourhoods(), usize::MAX);
            let interior = alone.start + mind.sight_reach_m..alone.end - mind.sight_reach_m;
            let has_left = |seen: &VisibleState| {
                if interior.start < seen.position.x && seen.position.x < interior.end {
                    return false;
                }
                let (leaf, neighbourhood) = leaves.with_neighbourhood_at(seen.position);
                let (owner, bounds) = (map.owner(leaf), Bounds { min: seen.position, max: seen.position });
                match boxes.get_mut(newest[neighbourhood]).filter(|observer_box| observer_box.owner == owner)
                {
                    Some(observer_box) => {
                        observer_box.bounds = observer_box.bounds.union(&bounds);
                        observer_box.only_drawings &= seen.id.is_drawing();
                    }
                    None => {
                        newest[neighbourhood] = boxes.len();
                        boxes.push(ObserverBox {
                            bounds,
                            kind: mind.kind.0,
                            owner,
                            only_drawings: seen.id.is_drawing(),
                        });
                    }
                }
                owner != me
            };
            arrays.take_out(has_left, |migrant| {
                messages[map.owner(leaves.at(migrant.seen.position)).index()].migrants.push(migrant)
            });

            if mind.passes.is_empty() {
                continue;
            }
            for observer_box in boxes {
                (self.world.copies_of(observer_box.bounds.grown(mind.sight_reach_m)))
                    .fold(NodeSet::default(), |nodes, reach| nodes.union(map.near(&reach)))
                    .without(observer_box.owner)
                    .iter()
                    .for_each(|node| messages[node.index()].boxes.push(observer_box));
            }
        }
        self.handover.own_boxes = std::mem::take(&mut messages[me.index()].boxes);
        addressed(messages, map, me)
    }
}
