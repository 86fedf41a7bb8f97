//! Which nodes need a creature's pose, because it, its shadow or its wake may show in their panels.

use exhibit_config::{Bundle, NodeId, Quality, Sightlines, casts_shadow};
use glam::Vec3;
use models::{BriefPose, PoseBatch, PoseCell, PoseGrid, PoseParcel};
use tank::NodeSet;

/// Deals parcels of poses out to the nodes.
pub(super) struct Recipients {
    grid: PoseGrid,
    /// How far each copy of a tank that wraps is moved.
    shifts: Vec<Vec3>,
    /// For each node.
    sightlines: Vec<Sightlines>,
    species: Vec<SpeciesReach>,
    /// Species of about the same reach share one.
    tables: Vec<AffectedNodes>,
    /// The poses of one parcel that one node needs.
    needed: Vec<BriefPose>,
}

/// What decides who needs the poses of one species.
struct SpeciesReach {
    /// Its slot among the tables.
    table: usize,
    body_m: f32,
    shadow_stride: u32,
}

/// For each cell, the nodes whose panels may be changed from it. Each is worked out when it is first needed.
struct AffectedNodes {
    reach_m: f32,
    by_cell: Vec<Option<NodeSet>>,
}

impl Recipients {
    pub fn new(bundle: &Bundle) -> Self {
        let mut tables = Vec::<AffectedNodes>::new();
        let species = bundle.species.iter().map(|species| {
            // Rounded up to the next step of a fifth or so.
            let reach_m = ((4.0 * bundle.effect_reach_m(&species.body).log2()).ceil() / 4.0).exp2();
            let table = tables.iter().position(|table| table.reach_m == reach_m).unwrap_or_else(|| {
                tables.push(AffectedNodes { reach_m, by_cell: Vec::new() });
                tables.len() - 1
            });
            SpeciesReach { table, body_m: species.body.reach_m(), shadow_stride: 1 }
        });
        Self {
            species: species.collect(),
            tables,
            grid: bundle.pose_grid(),
            shifts: bundle.copies().map(|copy| Vec3::X * copy as f32 * bundle.tank.size().x).collect(),
            sightlines: bundle.nodes.iter().map(|node| bundle.sightlines(&node.panels)).collect(),
            needed: Vec::new(),
        }
    }

    /// For the frame whose parcels follow.
    pub fn set_quality(&mut self, bundle: &Bundle, quality: Quality) {
        for (index, species) in self.species.iter_mut().enumerate() {
            species.shadow_stride = bundle.shadow_stride(index, quality);
        }
    }

    /// Adds to each node's batch the poses of a parcel that it needs: those that may be in view, and those that cast
    /// shadows which may be.
    pub fn deal(&mut self, parcel: PoseParcel, batches: &mut [PoseBatch]) {
        let SpeciesReach { table, body_m, shadow_stride } = self.species[parcel.species.index()];
        let affected = self.affected_from(table, parcel.cell);
        if shadow_stride == 1 {
            return affected.iter().for_each(|node| batches[node.index()].add(parcel));
        }
        let (cell, cell_radius_m) = (self.grid.bounds(parcel.cell), self.grid.cell_m.length() / 2.0);
        for node in affected.iter() {
            let frustums = &self.sightlines[node.index()].frustums;
            let may_show = |at: Vec3, radius_m: f32| {
                let mut copies = self.shifts.iter().map(|&shift| at + shift);
                copies.any(|at| frustums.iter().any(|frustum| frustum.may_show_ball(at, radius_m)))
            };
            if may_show(cell.centre(), body_m - cell_radius_m) {
                // The whole cell is in view.
                batches[node.index()].add(parcel);
                continue;
            }
            let is_at_edge = may_show(cell.centre(), body_m + cell_radius_m);
            let position = |pose: &BriefPose| cell.min + PoseGrid::within_cell(*pose) * self.grid.cell_m;
            let is_needed = |pose: &&BriefPose| {
                casts_shadow(pose, shadow_stride) || is_at_edge && may_show(position(pose), body_m)
            };
            self.needed.clear();
            self.needed.extend(parcel.coarse.iter().filter(is_needed));
            batches[node.index()].add(PoseParcel { coarse: &self.needed, ..parcel });
        }
    }

    fn affected_from(&mut self, table: usize, cell: PoseCell) -> NodeSet {
        let AffectedNodes { reach_m, by_cell } = &mut self.tables[table];
        by_cell.resize(by_cell.len().max(usize::from(cell.0) + 1), None);
        *by_cell[usize::from(cell.0)].get_or_insert_with(|| {
            let bounds = self.grid.bounds(cell).grown(*reach_m);
            let affected = (0..).map(NodeId).zip(&self.sightlines).filter(|(_, sightlines)| {
                self.shifts.iter().any(|&shift| sightlines.may_be_affected_by(&bounds.moved(shift)))
            });
            affected.map(|(node, _)| node).collect()
        })
    }
}
