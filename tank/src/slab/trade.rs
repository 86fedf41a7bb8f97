//! What slabs send each other in a tick.
//!
//! First each hands over the creatures that are in another's leaves, and says from where it
//! has creatures watching. Then each sends what those watchers could see. So the sight margin is as
//! wide as the eyes that are really there: a shark widens it only around the shark.

use exhibit_config::{MAX_NODES, NodeId};
use glam::{UVec3, Vec3};
use models::Bounds;
use serde::{Deserialize, Serialize};

use super::Slab;
use super::news::News;
use crate::cells::reach_m;
use crate::index::STAGED;
use crate::plan::IndexPlan;
use crate::vectors::dispatch;
use crate::{Creature, Input, NodeSet, Ownership, Sighting};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Handover {
    #[serde(with = "crate::pods")]
    migrants: Vec<Creature>,
    watches: Vec<Watch>,
    news: News,
}

/// The box around some creatures of one kind that are close together. Their owner needs what they can see.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Watch {
    bounds: Bounds,
    kind: u8,
    watcher: NodeId,
}

/// Sightings, for each kind in turn.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SightMargin(Vec<Sightings>);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Sightings(#[serde(with = "crate::pods")] Vec<Sighting>);

impl SightMargin {
    pub fn creatures(&self) -> usize {
        self.0.iter().map(|kind| kind.0.len()).sum()
    }
}

#[derive(Default)]
pub(super) struct Workspace {
    /// For each neighbourhood of leaves, the place of the last watch made there for the kind in hand.
    newest: Vec<usize>,
    /// The watches of this slab's own migrants, who may look back into it.
    own_watches: Vec<Watch>,
    /// Where the creatures were that went out in the last sight margins.
    sent: Vec<Vec3>,
    /// For each index, for each block, who needs it.
    wanted: Vec<Vec<NodeSet>>,
}

/// One parcel for each member but `me`, from a list that has a place for every node.
fn addressed<T>(parcels: Vec<T>, map: &Ownership, me: NodeId) -> Vec<(NodeId, T)> {
    let others = map.members().without(me);
    (0..).map(NodeId).zip(parcels).filter(|(node, _)| others.contains(*node)).collect()
}

impl Slab {
    /// Begins a tick. The slab may hold any creatures at all, so the map can change at any tick.
    pub fn hand_over(&mut self, inputs: &[Input], map: &Ownership, me: NodeId) -> Vec<(NodeId, Handover)> {
        self.apply(inputs, map.members().iter().next() == Some(me));
        self.gather_news();
        if map.members().without(me).is_empty() {
            return Vec::new();
        }
        let mut parcels = vec![Handover::default(); map.members().span()];
        map.members().without(me).iter().for_each(|node| parcels[node.index()].news.clone_from(&self.news));
        let (leaves, alone, newest) = (map.leaves(), map.stretch_of(me), &mut self.trade.newest);
        for (shoal, mind) in self.shoals.iter_mut().zip(&self.plan.minds).filter(|(shoal, _)| shoal.len() > 0)
        {
            let mut watches: Vec<Watch> = Vec::new();
            newest.clear();
            newest.resize(leaves.neighbourhoods(), usize::MAX);
            let interior = alone.start + mind.blind_beyond_m..alone.end - mind.blind_beyond_m;
            let strays = |seen: &Sighting| {
                if interior.start < seen.position.x && seen.position.x < interior.end {
                    return false;
                }
                let (leaf, neighbourhood) = leaves.with_neighbourhood_at(seen.position);
                let (watcher, bounds) = (map.owner(leaf), Bounds { min: seen.position, max: seen.position });
                match watches.get_mut(newest[neighbourhood]).filter(|watch| watch.watcher == watcher) {
                    Some(watch) => watch.bounds = watch.bounds.union(&bounds),
                    None => {
                        newest[neighbourhood] = watches.len();
                        watches.push(Watch { bounds, kind: mind.kind.0, watcher });
                    }
                }
                watcher != me
            };
            shoal.take_out(strays, |migrant| {
                parcels[map.owner(leaves.at(migrant.seen.position)).index()].migrants.push(migrant)
            });

            if mind.looks.is_empty() {
                continue;
            }
            for watch in watches {
                map.near(&watch.bounds.grown(mind.blind_beyond_m))
                    .without(watch.watcher)
                    .iter()
                    .for_each(|node| parcels[node.index()].watches.push(watch));
            }
        }
        self.trade.own_watches = std::mem::take(&mut parcels[me.index()].watches);
        addressed(parcels, map, me)
    }

    /// Takes every other member's handover, and returns what each needs to see.
    pub fn share_margins(
        &mut self,
        handovers: &[Handover],
        map: &Ownership,
        me: NodeId,
    ) -> Vec<(NodeId, SightMargin)> {
        self.take_news(handovers.iter().map(|handover| &handover.news));
        if handovers.is_empty() {
            return Vec::new();
        }
        handovers.iter().for_each(|handover| self.adopt(&handover.migrants));
        self.mark_wanted_blocks(handovers, map);

        let mut parcels = vec![SightMargin::default(); map.members().span()];
        for node in map.members().iter() {
            parcels[node.index()].0.resize_with(self.shoals.len(), Sightings::default);
        }
        for (kind, shoal) in self.shoals.iter().enumerate() {
            let grids = (self.plan.indexes.iter().zip(&self.trade.wanted))
                .filter(|(index, wanted)| index.kind.index() == kind && !wanted.is_empty());
            for run in shoal.seen.chunks(STAGED).take_while(|_| grids.clone().next().is_some()) {
                let watchers = dispatch!(self.level, _simd => watchers_of(run, grids.clone()));
                for (one, watchers) in run.iter().zip(watchers) {
                    watchers.iter().for_each(|node| parcels[node.index()].0[kind].0.push(*one));
                }
            }
        }
        let sent = parcels
            .iter()
            .filter(|_| self.explaining.creature.is_some())
            .flat_map(|parcel| &parcel.0)
            .flat_map(|kind| &kind.0);
        self.trade.sent = sent.map(|one| one.position).collect();
        addressed(parcels, map, me)
    }

    /// Where the creatures were that the last tick's sight margins carried, if any creature is being explained.
    pub fn margin_sent(&self) -> &[Vec3] {
        &self.trade.sent
    }

    /// Blocks are wanted whole, so that every node counts the same crowd in them.
    fn mark_wanted_blocks(&mut self, handovers: &[Handover], map: &Ownership) {
        let Workspace { wanted, own_watches, .. } = &mut self.trade;
        wanted.resize_with(self.plan.indexes.len(), Vec::new);
        wanted.iter_mut().for_each(Vec::clear);
        let watches = handovers.iter().map(|handover| &handover.watches).chain([&*own_watches]);
        for watches in watches.flat_map(|list| list.chunk_by(|a, b| a.kind == b.kind)) {
            let Some(mind) = self.plan.minds.get(usize::from(watches[0].kind)) else { continue };
            for look in mind.looks.iter().filter(|look| self.shoals[look.target.index()].len() > 0) {
                let (cells, wanted) = (&self.plan.indexes[look.index].cells, &mut wanted[look.index]);
                let (blocks, reach_m) = (cells.blocks(), reach_m(look.range_m, &self.world.tank));
                wanted.resize(blocks.element_product() as usize, NodeSet::default());
                for &Watch { bounds, watcher, .. } in watches.iter().filter(|watch| {
                    watch.watcher.index() < MAX_NODES && map.members().contains(watch.watcher)
                }) {
                    let reach = bounds.grown(reach_m);
                    let (low, high) = (cells.block_at(reach.min), cells.block_at(reach.max));
                    for (x, y) in (low.x..=high.x).flat_map(|x| (low.y..=high.y).map(move |y| (x, y))) {
                        let [first, last] =
                            [low.z, high.z].map(|z| block_number(UVec3::new(x, y, z), blocks));
                        wanted[first..=last].iter_mut().for_each(|nodes| nodes.insert(watcher));
                    }
                }
            }
        }
    }

    /// Takes every other member's sight margin, and ends the tick.
    pub fn step_with(&mut self, margins: &[SightMargin]) {
        for margin in margins {
            for (shoal, sightings) in self.shoals.iter_mut().zip(&margin.0) {
                shoal.seen.extend_from_slice(&sightings.0);
            }
        }
        self.advance();
    }
}

/// For each of a run of creatures, the nodes that want its block in any of the grids.
#[inline(always)]
fn watchers_of<'a>(
    run: &[Sighting],
    grids: impl Iterator<Item = (&'a IndexPlan, &'a Vec<NodeSet>)>,
) -> [NodeSet; STAGED] {
    let (mut staged, mut watchers) = ([[0.0; 4]; STAGED], [NodeSet::default(); STAGED]);
    staged.iter_mut().zip(run).for_each(|(record, one)| *record = one.halves()[0]);
    for (IndexPlan { cells, .. }, wanted) in grids {
        let (blocks, mut numbers) = (cells.blocks(), [0; STAGED]);
        for (number, &[x, y, z, _]) in numbers.iter_mut().zip(&staged[..run.len()]) {
            *number = block_number(cells.block_at(Vec3::new(x, y, z)), blocks) as u32;
        }
        for (nodes, &number) in watchers.iter_mut().zip(&numbers[..run.len()]) {
            *nodes = nodes.union(wanted[number as usize]);
        }
    }
    watchers
}

#[inline(always)]
fn block_number(block: UVec3, blocks: UVec3) -> usize {
    ((block.x * blocks.y + block.y) * blocks.z + block.z) as usize
}
