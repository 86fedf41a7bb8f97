//! The second thing that slabs send each other in a tick: what the others' observers could see.
//!
//! So the sight margin is as wide as the eyes that are really there: a shark widens it only around the shark. Of
//! an overfull block, only the sample travels, with a count of the rest.

use exhibit_config::{MAX_NODES, NodeId};
use glam::{UVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::Slab;
use super::handover::{Handover, ObserverBox, addressed};
use crate::crowd::{CrowdSample, LeftOut, highest_kept};
use crate::grid::{Grid, reach_m};
use crate::index::COPY_CHUNK;
use crate::vector_level::dispatch;
use crate::{NodeSet, Ownership, VisibleState};

/// The sender's creatures that the receiver's could see.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SightMargin {
    by_kind: Vec<VisibleStates>,
    left_out: Vec<LeftOut>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct VisibleStates(#[serde(with = "models::pods")] Vec<VisibleState>);

impl SightMargin {
    pub fn creatures(&self) -> usize {
        self.by_kind.iter().map(|kind| kind.0.len()).sum()
    }
}

/// Working memory, kept between ticks only to save allocating it.
#[derive(Default)]
pub(super) struct MarginScratch {
    /// Where the creatures were that went out in the last sight margins.
    sent: Vec<Vec3>,
    /// For each index, for each of its blocks, the nodes that need it.
    wanted: Vec<Vec<NodeSet>>,
    /// For one index: the slot and the block of each creature whose block is needed, and each block's count.
    in_wanted: Vec<(u32, u32)>,
    counts: Vec<u32>,
    /// For one kind: the nodes to which each creature goes; and the index, slot and block of each that is not in
    /// its block's sample.
    goes_to: Vec<NodeSet>,
    unsampled: Vec<[u32; 3]>,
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
        handovers.iter().for_each(|handover| self.adopt(&handover.migrants));
        self.mark_wanted_blocks(handovers, map);

        let mut messages = vec![SightMargin::default(); map.members().span()];
        for node in map.members().iter() {
            messages[node.index()].by_kind.resize_with(self.by_kind.len(), VisibleStates::default);
        }
        (0..self.by_kind.len()).for_each(|kind| self.add_to_margins(kind, &mut messages));
        for SightMargin { left_out, .. } in &mut messages {
            left_out.sort_unstable_by_key(|some| (some.index, some.block));
            left_out.dedup_by(|some, earlier| earlier.absorb(some));
        }
        self.margin.sent.clear();
        if self.decision_log.creature.is_some() {
            let sent = messages.iter().flat_map(|message| &message.by_kind).flat_map(|kind| &kind.0);
            self.margin.sent.extend(sent.map(|one| one.position));
        }
        addressed(messages, map, me)
    }

    /// A block's whole count is at least this slab's, so the sample that this slab's count gives has all that the
    /// receiver's will.
    fn add_to_margins(&mut self, kind: usize, messages: &mut [SightMargin]) {
        let MarginScratch { wanted, in_wanted, counts, goes_to, unsampled, .. } = &mut self.margin;
        let (seen, sample) = (&self.by_kind[kind].seen, CrowdSample::new(&self.world, &self.hunted));
        goes_to.clear();
        unsampled.clear();
        for (index, (planned, wanted)) in (0..).zip(self.plan.indexes.iter().zip(&*wanted)) {
            if planned.kind.index() != kind || wanted.is_empty() {
                continue;
            }
            goes_to.resize(seen.len(), NodeSet::default());
            counts.resize(counts.len().max(wanted.len()), 0);
            in_wanted.clear();
            for (first, run) in (0..).step_by(COPY_CHUNK).zip(seen.chunks(COPY_CHUNK)) {
                let blocks = dispatch!(self.level, _simd => block_numbers(run, &planned.cells));
                let each = (first..).zip(blocks[..run.len()].iter().copied());
                in_wanted.extend(each.filter(|&(_, block)| !wanted[block as usize].is_empty()));
            }
            if planned.leaves_out_drawings(&self.world) {
                in_wanted.retain(|&(slot, _)| !seen[slot as usize].id.is_drawing());
            }
            in_wanted.iter().for_each(|&(_, block)| counts[block as usize] += 1);
            for &(slot, block) in &*in_wanted {
                let (id, count) = (seen[slot as usize].id, counts[block as usize]);
                let limit = planned.cells.crowding_limit;
                if count <= limit || sample.keeps(id, sample.dice.roll(id.0), highest_kept(count, limit)) {
                    goes_to[slot as usize] = goes_to[slot as usize].union(wanted[block as usize]);
                } else {
                    unsampled.push([index, slot, block]);
                }
            }
            in_wanted.iter().for_each(|&(_, block)| counts[block as usize] = 0);
        }
        for (one, nodes) in seen.iter().zip(&*goes_to) {
            nodes.iter().for_each(|node| messages[node.index()].by_kind[kind].0.push(*one));
        }
        // One that goes for the sake of another index is counted by the receiver itself.
        for &[index, slot, block] in &*unsampled {
            let nodes = wanted[index as usize][block as usize].iter();
            for node in nodes.filter(|&node| !goes_to[slot as usize].contains(node)) {
                let (list, one) = (&mut messages[node.index()].left_out, LeftOut { index, block, count: 1 });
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

    /// Blocks are wanted whole, so that every node counts the same crowd in them.
    fn mark_wanted_blocks(&mut self, handovers: &[Handover], map: &Ownership) {
        let (wanted, own_boxes) = (&mut self.margin.wanted, &self.handover.own_boxes);
        wanted.resize_with(self.plan.indexes.len(), Vec::new);
        wanted.iter_mut().for_each(Vec::clear);
        let boxes = handovers.iter().map(|handover| &handover.boxes).chain([own_boxes]);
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
                                [low.z, high.z].map(|z| cells.block_number(UVec3::new(x, y, z)) as usize);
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
            for (arrays, states) in self.by_kind.iter_mut().zip(&margin.by_kind) {
                arrays.seen.extend_from_slice(&states.0);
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
