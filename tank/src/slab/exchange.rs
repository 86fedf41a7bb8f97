//! What slabs send each other in a tick.
//!
//! First each hands over the creatures that are in another's leaves, and says where its own observers are.
//! Then each sends what the others' observers could see. So the sight margin is as wide as the eyes that are
//! really there: a shark widens it only around the shark.

use exhibit_config::{MAX_NODES, NodeId};
use glam::{UVec3, Vec3};
use models::Bounds;
use serde::{Deserialize, Serialize};

use super::Slab;
use super::report::SlabReport;
use crate::grid::reach_m;
use crate::index::COPY_CHUNK;
use crate::plan::IndexPlan;
use crate::vector_level::dispatch;
use crate::{Creature, Input, NodeSet, Ownership, VisibleState};

/// The first message of a tick from one slab to another: the creatures that have crossed, where the sender's
/// observers are, and its report.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Handover {
    #[serde(with = "models::pods")]
    migrants: Vec<Creature>,
    boxes: Vec<ObserverBox>,
    report: SlabReport,
}

/// The box around some creatures of one kind that are close together. Their owner needs what they can see.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct ObserverBox {
    bounds: Bounds,
    kind: u8,
    owner: NodeId,
    /// If they are all drawings, they do not need to see their prey.
    only_drawings: bool,
}

/// The second message of a tick: the sender's creatures that the receiver's could see, for each kind in turn.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SightMargin(Vec<VisibleStates>);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct VisibleStates(#[serde(with = "models::pods")] Vec<VisibleState>);

impl SightMargin {
    pub fn creatures(&self) -> usize {
        self.0.iter().map(|kind| kind.0.len()).sum()
    }
}

/// Working memory, kept between ticks only to save allocating it.
#[derive(Default)]
pub(super) struct ExchangeScratch {
    /// For each neighbourhood of leaves, the slot of the last box made there for the kind in hand.
    newest: Vec<usize>,
    /// The boxes of creatures that this slab has just handed over, which may look back into it.
    own_boxes: Vec<ObserverBox>,
    /// Where the creatures were that went out in the last sight margins.
    sent: Vec<Vec3>,
    /// For each index, for each of its blocks, the nodes that need it.
    wanted: Vec<Vec<NodeSet>>,
}

/// Pairs each member but `me` with its message, from a list that is indexed by node.
fn addressed<T>(messages: Vec<T>, map: &Ownership, me: NodeId) -> Vec<(NodeId, T)> {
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
        let newest = &mut self.exchange.newest;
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
        self.exchange.own_boxes = std::mem::take(&mut messages[me.index()].boxes);
        addressed(messages, map, me)
    }

    /// Takes every other member's handover, and returns what each needs to see.
    pub fn share_margins(
        &mut self,
        handovers: &[Handover],
        map: &Ownership,
        me: NodeId,
    ) -> Vec<(NodeId, SightMargin)> {
        self.merge_reports(handovers.iter().map(|handover| &handover.report));
        if handovers.is_empty() {
            return Vec::new();
        }
        handovers.iter().for_each(|handover| self.adopt(&handover.migrants));
        self.mark_wanted_blocks(handovers, map);

        let mut messages = vec![SightMargin::default(); map.members().span()];
        for node in map.members().iter() {
            messages[node.index()].0.resize_with(self.by_kind.len(), VisibleStates::default);
        }
        for (kind, arrays) in self.by_kind.iter().enumerate() {
            let grids = (self.plan.indexes.iter().zip(&self.exchange.wanted))
                .filter(|(index, wanted)| index.kind.index() == kind && !wanted.is_empty());
            if grids.clone().next().is_none() {
                continue;
            }
            for run in arrays.seen.chunks(COPY_CHUNK) {
                let wanted_by = dispatch!(self.level, _simd => nodes_that_want(run, grids.clone()));
                for (one, wanted_by) in run.iter().zip(wanted_by) {
                    wanted_by.iter().for_each(|node| messages[node.index()].0[kind].0.push(*one));
                }
            }
        }
        self.exchange.sent.clear();
        if self.decision_log.creature.is_some() {
            let sent = messages.iter().flat_map(|message| &message.0).flat_map(|kind| &kind.0);
            self.exchange.sent.extend(sent.map(|one| one.position));
        }
        addressed(messages, map, me)
    }

    /// Where the creatures were that the last tick's sight margins carried, if any creature is being explained.
    pub fn margin_sent(&self) -> &[Vec3] {
        &self.exchange.sent
    }

    /// Blocks are wanted whole, so that every node counts the same crowd in them.
    fn mark_wanted_blocks(&mut self, handovers: &[Handover], map: &Ownership) {
        let ExchangeScratch { wanted, own_boxes, .. } = &mut self.exchange;
        wanted.resize_with(self.plan.indexes.len(), Vec::new);
        wanted.iter_mut().for_each(Vec::clear);
        let boxes = handovers.iter().map(|handover| &handover.boxes).chain([&*own_boxes]);
        for boxes in boxes.flat_map(|list| list.chunk_by(|a, b| a.kind == b.kind)) {
            let Some(mind) = self.plan.minds.get(usize::from(boxes[0].kind)) else { continue };
            for pass in mind.passes.iter().filter(|pass| self.by_kind[pass.target.index()].len() > 0) {
                let (cells, wanted) = (&self.plan.indexes[pass.index].cells, &mut wanted[pass.index]);
                let (blocks, reach_m) = (cells.blocks(), reach_m(pass.range_m, &self.world.tank));
                wanted.resize(blocks.element_product() as usize, NodeSet::default());
                for &ObserverBox { bounds, owner, .. } in boxes.iter().filter(|observer_box| {
                    observer_box.owner.index() < MAX_NODES
                        && map.members().contains(observer_box.owner)
                        && !(observer_box.only_drawings && mind.hunts(pass.target))
                }) {
                    for reach in self.world.copies_of(bounds.grown(reach_m)) {
                        let (low, high) = (cells.block_at(reach.min), cells.block_at(reach.max));
                        for (x, y) in (low.x..=high.x).flat_map(|x| (low.y..=high.y).map(move |y| (x, y))) {
                            let [first, last] =
                                [low.z, high.z].map(|z| block_number(UVec3::new(x, y, z), blocks));
                            wanted[first..=last].iter_mut().for_each(|nodes| nodes.insert(owner));
                        }
                    }
                }
            }
        }
    }

    /// Takes every other member's sight margin, and ends the tick.
    pub fn step_with(&mut self, margins: &[SightMargin]) {
        for margin in margins {
            for (arrays, states) in self.by_kind.iter_mut().zip(&margin.0) {
                arrays.seen.extend_from_slice(&states.0);
            }
        }
        self.advance();
    }
}

/// For each of a run of creatures, the nodes that want its block in any of the grids.
#[inline(always)]
fn nodes_that_want<'a>(
    run: &[VisibleState],
    grids: impl Iterator<Item = (&'a IndexPlan, &'a Vec<NodeSet>)>,
) -> [NodeSet; COPY_CHUNK] {
    let (mut staged, mut wanted_by) = ([[0.0; 4]; COPY_CHUNK], [NodeSet::default(); COPY_CHUNK]);
    staged.iter_mut().zip(run).for_each(|(record, one)| *record = one.halves()[0]);
    for (IndexPlan { cells, .. }, wanted) in grids {
        let (blocks, mut numbers) = (cells.blocks(), [0; COPY_CHUNK]);
        for (number, &[x, y, z, _]) in numbers.iter_mut().zip(&staged[..run.len()]) {
            *number = block_number(cells.block_at(Vec3::new(x, y, z)), blocks) as u32;
        }
        for (nodes, &number) in wanted_by.iter_mut().zip(&numbers[..run.len()]) {
            *nodes = nodes.union(wanted[number as usize]);
        }
    }
    wanted_by
}

#[inline(always)]
fn block_number(block: UVec3, blocks: UVec3) -> usize {
    ((block.x * blocks.y + block.y) * blocks.z + block.z) as usize
}
