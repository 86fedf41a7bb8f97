//! The blocks of one index that other slabs' observers can see into.

use exhibit_config::NodeId;
use glam::UVec3;
use models::Bounds;

use crate::grid::{Grid, reach_m};
use crate::{NodeSet, Ownership};

const UNWANTED: u32 = u32::MAX;

/// A block in which this slab may have creatures that another's can see.
pub(super) struct WantedBlock {
    pub number: u32,
    /// The nodes that see into it.
    pub nodes: NodeSet,
    /// The box around all that they see from near it.
    pub in_sight: Bounds,
    /// Whether other slabs may have creatures in it too.
    pub is_shared: bool,
    /// How many creatures this slab has in it.
    pub count: u32,
}

/// It keeps its memory between ticks.
#[derive(Default)]
pub(super) struct WantedBlocks {
    pub list: Vec<WantedBlock>,
    /// For each block of the grid, its slot in `list`.
    slots: Vec<u32>,
}

impl WantedBlocks {
    pub fn clear(&mut self) {
        self.list.drain(..).for_each(|block| self.slots[block.number as usize] = UNWANTED);
    }

    /// The block's slot in `list`.
    #[inline]
    pub fn slot_of(&self, number: u32) -> Option<u32> {
        Some(self.slots[number as usize]).filter(|&slot| slot != UNWANTED)
    }

    /// Notes that `observer` sees all of `sight`, as far as that is in the slab of `me`.
    pub fn mark(&mut self, cells: &Grid, (observer, sight): (NodeId, Bounds), map: &Ownership, me: NodeId) {
        let Some(own) = map.territory(me) else { return };
        self.slots.resize(cells.blocks().element_product() as usize, UNWANTED);
        let low = cells.block_at(sight.min).max(cells.block_at(own.min));
        let high = cells.block_at(sight.max).min(cells.block_at(own.max));
        for (x, y) in (low.x..=high.x).flat_map(|x| (low.y..=high.y).map(move |y| (x, y))) {
            for at in (low.z..high.z + 1).map(|z| UVec3::new(x, y, z)) {
                let number = cells.block_number(at);
                let slot = &mut self.slots[number as usize];
                if *slot == UNWANTED {
                    *slot = self.list.len() as u32;
                    let min = cells.origin + at.as_vec3() * cells.block_m;
                    let rounding_m = reach_m(0.0, map.leaves().tank());
                    self.list.push(WantedBlock {
                        number,
                        nodes: NodeSet::default(),
                        in_sight: sight,
                        is_shared: !map
                            .owns_all(me, &Bounds { min, max: min + cells.block_m }.grown(rounding_m)),
                        count: 0,
                    });
                }
                let WantedBlock { nodes, in_sight, .. } = &mut self.list[*slot as usize];
                nodes.insert(observer);
                *in_sight = in_sight.union(&sight);
            }
        }
    }
}
