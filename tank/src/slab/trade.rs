//! What slabs send each other in a tick.
//!
//! First each hands over the creatures that are in another's leaves, and says from which leaves it
//! has creatures watching. Then each sends what those watchers could see. So the sight margin is as
//! wide as the eyes that are really there: a shark widens it only around the shark.

use bytemuck::{Pod, Zeroable};
use exhibit_config::{MAX_NODES, NodeId};
use glam::UVec3;
use models::SpeciesId;
use serde::{Deserialize, Serialize};

use super::Slab;
use crate::cells::reach_m;
use crate::{Creature, Input, LeafId, NodeSet, Ownership, Sighting};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Handover {
    #[serde(with = "crate::pods")]
    migrants: Vec<Creature>,
    #[serde(with = "crate::pods")]
    watches: Vec<Watch>,
}

/// A leaf that holds creatures of a species. Its owner needs what they can see.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct Watch {
    leaf: LeafId,
    species: u32,
}

/// Sightings, for each species in turn.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SightMargin(Vec<Sightings>);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Sightings(#[serde(with = "crate::pods")] Vec<Sighting>);

impl SightMargin {
    pub fn creatures(&self) -> usize {
        self.0.iter().map(|species| species.0.len()).sum()
    }
}

#[derive(Default)]
pub(super) struct Workspace {
    /// For each leaf, whether the species in hand has been found there.
    occupied: Vec<bool>,
    /// The watches of this slab's own migrants, who may look back into it.
    own_watches: Vec<Watch>,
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
        self.apply(inputs);
        if map.members().without(me).is_empty() {
            return Vec::new();
        }
        let mut parcels = vec![Handover::default(); MAX_NODES];
        let (leaves, occupied) = (map.leaves(), &mut self.trade.occupied);
        for (s, (shoal, mind)) in self.shoals.iter_mut().zip(&self.plan.minds).enumerate() {
            occupied.clear();
            occupied.resize(leaves.count(), false);
            for place in (0..shoal.seen.len()).rev() {
                let leaf = leaves.at(shoal.seen[place].position);
                occupied[leaf.index()] = true;
                if map.owner(leaf) != me {
                    let (seen, inner) = (shoal.seen.swap_remove(place), shoal.inner.swap_remove(place));
                    parcels[map.owner(leaf).index()].migrants.push(Creature::join(
                        SpeciesId(s as u8),
                        seen,
                        inner,
                    ));
                }
            }

            let reaches = (mind.looks.iter()).map(|look| {
                reach_m(look.range_m + self.plan.indexes[look.index].cells.block_m, &self.world.tank)
            });
            let Some(farthest_m) = reaches.reduce(f32::max) else { continue };
            for leaf in leaves.ids().filter(|leaf| occupied[leaf.index()]) {
                for node in map.near(&leaves.bounds(leaf).grown(farthest_m)).without(map.owner(leaf)).iter() {
                    parcels[node.index()].watches.push(Watch { leaf, species: s as u32 });
                }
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
        if handovers.is_empty() {
            return Vec::new();
        }
        handovers.iter().for_each(|handover| self.adopt(&handover.migrants));
        self.mark_wanted_blocks(handovers, map);

        let mut parcels = vec![SightMargin::default(); MAX_NODES];
        for node in map.members().iter() {
            parcels[node.index()].0.resize_with(self.shoals.len(), Sightings::default);
        }
        for (s, shoal) in self.shoals.iter().enumerate() {
            let grids: Vec<_> = (self.plan.indexes.iter().zip(&self.trade.wanted))
                .filter(|(index, wanted)| index.species.index() == s && !wanted.is_empty())
                .map(|(index, wanted)| (index.cells, index.cells.blocks(), wanted))
                .collect();
            for one in shoal.seen.iter().filter(|_| !grids.is_empty()) {
                let watchers = grids.iter().fold(NodeSet::default(), |nodes, (cells, blocks, wanted)| {
                    nodes.union(wanted[block_number(cells.block_at(one.position), *blocks)])
                });
                watchers.iter().for_each(|node| parcels[node.index()].0[s].0.push(*one));
            }
        }
        addressed(parcels, map, me)
    }

    /// Blocks are wanted whole, so that every node counts the same crowd in them.
    fn mark_wanted_blocks(&mut self, handovers: &[Handover], map: &Ownership) {
        let Workspace { wanted, own_watches, .. } = &mut self.trade;
        wanted.resize_with(self.plan.indexes.len(), Vec::new);
        wanted.iter_mut().for_each(Vec::clear);
        let watches = handovers.iter().flat_map(|handover| &handover.watches).chain(&*own_watches);
        for watch in watches.filter(|watch| watch.leaf.index() < map.leaves().count()) {
            let Some(mind) = self.plan.minds.get(watch.species as usize) else { continue };
            let (leaf, watcher) = (map.leaves().bounds(watch.leaf), map.owner(watch.leaf));
            for look in &mind.looks {
                let (cells, wanted) = (&self.plan.indexes[look.index].cells, &mut wanted[look.index]);
                let blocks = cells.blocks();
                wanted.resize(blocks.element_product() as usize, NodeSet::default());
                let reach = leaf.grown(reach_m(look.range_m, &self.world.tank));
                let (low, high) = (cells.block_at(reach.min), cells.block_at(reach.max));
                for x in low.x..=high.x {
                    for y in low.y..=high.y {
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

fn block_number(block: UVec3, blocks: UVec3) -> usize {
    ((block.x * blocks.y + block.y) * blocks.z + block.z) as usize
}
