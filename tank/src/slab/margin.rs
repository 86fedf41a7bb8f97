//! The second thing that slabs send each other in a tick: what the others' observers could see.
//!
//! So the sight margin is as wide as the eyes that are really there: a shark widens it only around the shark. Of
//! an overfull block, only the sample travels, with a count of the rest.

use exhibit_config::{MAX_NODES, NodeId};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Slab;
use super::handover::{Handover, ObserverBox, addressed};
use super::margin_record::MarginRecord;
use super::wanted_blocks::WantedBlocks;
use crate::crowd::{CrowdSample, LeftOut, highest_kept};
use crate::grid::{Grid, reach_m};
use crate::index::COPY_CHUNK;
use crate::vector_level::dispatch;
use crate::{Compressed, NodeSet, Ownership, VisibleState};

/// The sender's creatures that the receiver's could see.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SightMargin {
    /// Each kind of which there are any, with its creatures.
    by_kind: Vec<(usize, Compressed<MarginRecord>)>,
    left_out: Vec<LeftOut>,
}

impl SightMargin {
    pub fn creatures(&self) -> usize {
        self.by_kind.iter().map(|(_, creatures)| creatures.records()).sum()
    }
}

/// Working memory, kept between ticks only to save allocating it.
#[derive(Default)]
pub(super) struct MarginScratch {
    /// Where the creatures were that went out in the last sight margins.
    sent: Vec<Vec3>,
    /// For each index.
    wanted: Vec<WantedBlocks>,
    /// For one index: each exposed creature whose block is wanted, and that block, as slots in their lists.
    in_wanted: Vec<(u32, u32)>,
    /// For one kind: the nodes to which each exposed creature goes; and for each that is only counted, its index,
    /// its slot and its block's slot.
    goes_to: Vec<NodeSet>,
    counted: Vec<[u32; 3]>,
    /// For one kind and one node.
    records: Vec<MarginRecord>,
    /// What the margins that have come in this tick left out.
    pub left_out: Vec<LeftOut>,
}

impl Slab {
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
        handovers.iter().for_each(|handover| self.adopt_migrants(handover));
        self.mark_wanted_blocks(handovers, map, me);

        let mut messages = vec![SightMargin::default(); map.members().span()];
        self.margin.sent.clear();
        for kind in 0..self.by_kind.len() {
            self.choose_for_margins(kind);
            self.add_to_margins(kind, &mut messages);
        }
        for SightMargin { left_out, .. } in &mut messages {
            left_out.sort_unstable_by_key(|some| (some.index, some.block));
            left_out.dedup_by(|some, earlier| earlier.absorb(some));
        }
        addressed(messages, map, me)
    }

    fn mark_wanted_blocks(&mut self, handovers: &[Handover], map: &Ownership, me: NodeId) {
        let (wanted, own) = (&mut self.margin.wanted, &self.handover);
        wanted.iter_mut().for_each(WantedBlocks::clear);
        wanted.resize_with(self.plan.indexes.len(), WantedBlocks::default);
        let boxes = handovers.iter().map(|handover| &handover.boxes).chain([&own.own_boxes]);
        for boxes in boxes.flat_map(|list| list.chunk_by(|a, b| a.kind == b.kind)) {
            let Some(mind) = self.plan.minds.get(usize::from(boxes[0].kind)) else { continue };
            for pass in mind.passes.iter().filter(|pass| !own.exposed[pass.target.index()].is_empty()) {
                let (cells, wanted) = (&self.plan.indexes[pass.index].cells, &mut wanted[pass.index]);
                let reach_m = reach_m(pass.range_m, &self.world.tank);
                for &ObserverBox { bounds, owner, .. } in boxes.iter().filter(|observer_box| {
                    observer_box.owner.index() < MAX_NODES
                        && map.members().contains(observer_box.owner)
                        && !(observer_box.only_drawings && mind.hunts(pass.target))
                }) {
                    for sight in self.world.copies_of(bounds.grown(reach_m)) {
                        wanted.mark(cells, (owner, sight), map, me);
                    }
                }
            }
        }
    }

    /// Decides which of a kind's exposed creatures are sent, and which are only counted.
    ///
    /// Every node must find the same blocks overfull, by the same count. So a creature that is out of sight is left
    /// out uncounted only if its block is known not to be overfull, which takes a block that is all in this slab.
    ///
    /// A block's whole count is at least this slab's, so the sample that this slab's count gives has all that the
    /// receiver's will.
    fn choose_for_margins(&mut self, kind: usize) {
        let MarginScratch { wanted, in_wanted, goes_to, counted, .. } = &mut self.margin;
        let (exposed, sample) = (&self.handover.exposed[kind], CrowdSample::new(&self.world, &self.hunted));
        goes_to.clear();
        counted.clear();
        for (index, (planned, wanted)) in (0..).zip(self.plan.indexes.iter().zip(wanted)) {
            if planned.kind.index() != kind || wanted.list.is_empty() {
                continue;
            }
            goes_to.resize(exposed.len(), NodeSet::default());
            in_wanted.clear();
            for (first, run) in (0..).step_by(COPY_CHUNK).zip(exposed.chunks(COPY_CHUNK)) {
                let blocks = dispatch!(self.level, _simd => block_numbers(run, &planned.cells));
                let each = (first..).zip(&blocks[..run.len()]);
                in_wanted.extend(each.filter_map(|(slot, &block)| Some((slot, wanted.slot_of(block)?))));
            }
            if planned.leaves_out_drawings(&self.world) {
                in_wanted.retain(|&(slot, _)| !exposed[slot as usize].id.is_drawing());
            }
            in_wanted.iter().for_each(|&(_, block)| wanted.list[block as usize].count += 1);
            let limit = planned.cells.crowding_limit;
            for &(slot, block_slot) in &*in_wanted {
                let (one, block) = (&exposed[slot as usize], &wanted.list[block_slot as usize]);
                let is_in_sight = block.in_sight.contains(one.position);
                let is_sent = if block.count > limit {
                    is_in_sight
                        && sample.keeps(one.id, sample.dice.roll(one.id.0), highest_kept(block.count, limit))
                } else {
                    is_in_sight | block.is_shared
                };
                let nodes = if is_sent { block.nodes } else { NodeSet::default() };
                goes_to[slot as usize] = goes_to[slot as usize].union(nodes);
                if block.count > limit && !is_sent {
                    counted.push([index, slot, block_slot]);
                }
            }
        }
    }

    /// Adds to each node's message what [`Self::choose_for_margins`] chose for it.
    fn add_to_margins(&mut self, kind: usize, messages: &mut [SightMargin]) {
        let MarginScratch { wanted, goes_to, counted, records, sent, .. } = &mut self.margin;
        for node in goes_to.iter().copied().fold(NodeSet::default(), NodeSet::union).iter() {
            let each = self.handover.exposed[kind].iter().zip(&*goes_to);
            records.clear();
            records
                .extend(each.filter(|(_, nodes)| nodes.contains(node)).map(|(one, _)| MarginRecord::of(one)));
            messages[node.index()].by_kind.push((kind, Compressed::of(records)));
            if self.decision_log.creature.is_some() {
                sent.extend(records.iter().map(|one| one.state().position));
            }
        }
        // One that goes for the sake of another index is counted by the receiver itself.
        for &[index, slot, block_slot] in &*counted {
            let block = &wanted[index as usize].list[block_slot as usize];
            for node in block.nodes.iter().filter(|&node| !goes_to[slot as usize].contains(node)) {
                let list = &mut messages[node.index()].left_out;
                let one = LeftOut { index, block: block.number, count: 1 };
                if !list.last_mut().is_some_and(|last| last.absorb(&one)) {
                    list.push(one);
                }
            }
        }
    }

    /// Where the creatures were that the last tick's sight margins carried, if any creature is being explained.
    pub fn margin_sent(&self) -> &[Vec3] {
        &self.margin.sent
    }

    /// Takes every other member's sight margin, and ends the tick.
    pub fn step_with(&mut self, margins: &[SightMargin]) {
        for margin in margins {
            for (kind, creatures) in &margin.by_kind {
                if let Some(arrays) = self.by_kind.get_mut(*kind) {
                    self.margin.records.clear();
                    creatures.append_to(&mut self.margin.records);
                    arrays.seen.extend(self.margin.records.iter().map(MarginRecord::state));
                }
            }
            self.margin.left_out.extend(&margin.left_out);
        }
        self.advance();
        self.margin.left_out.clear();
    }
}

/// The number of the block that each of a run of creatures is in.
#[inline(always)]
fn block_numbers(run: &[VisibleState], cells: &Grid) -> [u32; COPY_CHUNK] {
    let (mut staged, mut numbers) = ([[0.0; 4]; COPY_CHUNK], [0; COPY_CHUNK]);
    staged.iter_mut().zip(run).for_each(|(record, one)| *record = one.halves()[0]);
    for (number, &[x, y, z, _]) in numbers.iter_mut().zip(&staged[..run.len()]) {
        *number = cells.block_number(cells.block_at(Vec3::new(x, y, z)));
    }
    numbers
}
