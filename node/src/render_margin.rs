//! Which nodes need the pose of a creature in each leaf, because it or its shadow may show in their panels.

use std::sync::Arc;

use exhibit_config::{Bundle, Frustum, NodeId};
use models::{PackedPose, Species};
use protocol::Frame;
use tank::{Leaves, NodeSet, Slab};

pub(crate) struct Audience {
    bundle: Arc<Bundle>,
    leaves: Leaves,
    /// For a reach, the nodes for each leaf. Made when first needed, and shared by species of a size.
    tables: Vec<(f32, Vec<NodeSet>)>,
}

impl Audience {
    pub fn new(bundle: Arc<Bundle>) -> Self {
        Self { leaves: Leaves::of(&bundle.tank), bundle, tables: Vec::new() }
    }

    /// For each of `drawers`, this slab's creatures that it may show.
    pub fn poses(&mut self, slab: &Slab, drawers: NodeSet) -> Vec<(NodeId, Vec<PackedPose>)> {
        let tables: Vec<usize> = slab.world().species.iter().map(|species| self.table_for(species)).collect();
        let mut parcels = vec![Vec::new(); self.bundle.nodes.len()];
        slab.poses().for_each(|pose| {
            let nodes = self.tables[tables[pose.species.index()]].1[self.leaves.at(pose.position).index()];
            if !nodes.is_empty() {
                let packed = pose.pack(&self.bundle.tank);
                nodes.iter().for_each(|node| parcels[node.index()].push(packed));
            }
        });
        self.bundle.node_ids().zip(parcels).filter(|(node, _)| drawers.contains(*node)).collect()
    }

    fn table_for(&mut self, species: &Species) -> usize {
        let carried_m = species.swim.top_speed() * Frame::MAX_LEAD_TICKS * self.bundle.tick_seconds();
        let reach_m = (species.body.reach_m().max(0.5 * species.body.length + self.bundle.shadow_spread_m())
            + carried_m)
            .log2()
            .ceil()
            .exp2();
        self.tables.iter().position(|(reach, _)| *reach == reach_m).unwrap_or_else(|| {
            let bundle = &self.bundle;
            let views: Vec<(NodeId, Frustum)> = (bundle.node_ids())
                .flat_map(|node| {
                    bundle.panels_of(node).map(move |panel| (node, panel.frustum(bundle.wall.eye)))
                })
                .collect();
            let table = self.leaves.ids().map(|leaf| {
                let mut bounds = self.leaves.bounds(leaf).grown(reach_m);
                // Shadows fall straight down.
                bounds.min.y = bounds.min.y.min(0.0);
                views.iter().filter(|(_, view)| view.may_show_box(&bounds)).map(|(node, _)| *node).collect()
            });
            self.tables.push((reach_m, table.collect()));
            self.tables.len() - 1
        })
    }
}
