//! Species compiled into a flat plan for the kernel.
//!
//! Once the kind in view is known, a predicate is only a set of distance bands. So a mind becomes a few
//! [`NeighbourPass`]es, each over the neighbours of one kind. A pass feeds [`Accumulator`]s, each over one
//! band, and rules and conditions read those.

mod accumulators;
mod bands;
mod compile;
mod leaning;
mod limits;
mod mind;

pub(crate) use leaning::Leaning;
pub(crate) use limits::SwimLimits;
pub(crate) use mind::{
    Accumulator, CompiledAct, CompiledCondition, CompiledGoal, CompiledMind, CompiledRule, FLOCKING,
    Landmarks, NeighbourPass, PickBy, Reduction, SightQuery, Steering, ViewVolume,
};
use models::{Bounds, Obstacle};

use crate::World;
use crate::creature::Kind;
use crate::grid::{Grid, reach_m};

/// Passes whose ranges are within this factor share an index.
const SIMILAR_RANGE: f32 = 1.3;

/// Everything that the kernel needs of the species and the scenery. It is compiled again whenever they
/// change.
pub(crate) struct StepPlan {
    /// For each kind.
    pub minds: Vec<CompiledMind>,
    pub indexes: Vec<IndexPlan>,
    pub obstacles: Vec<(Obstacle, Bounds)>,
}

/// How to build one spatial index: of one kind, for those that look for it at about one range.
pub(crate) struct IndexPlan {
    pub kind: Kind,
    pub cells: Grid,
    /// Whether each cell must be in order of id. Counts and picks come out the same in any order.
    pub ordered: bool,
    range_m: f32,
    /// The kinds that search it.
    pub observer_kinds: Vec<Kind>,
    /// The longest range at which it is searched.
    pub farthest_m: f32,
    /// Whether solid bodies search it for those that they touch.
    pub is_for_contact: bool,
    /// Whether its kind decides in its order.
    pub orders_deciders: bool,
    /// How far into the slab the index must reach to serve the creatures of the rim.
    pub rim_m: f32,
}

impl IndexPlan {
    /// Other species do not see drawings, which would spread a few creatures' index over the whole tank. Where
    /// they are only a small part of the species, leaving them out would cost more than it saves.
    pub fn leaves_out_drawings(&self, world: &World) -> bool {
        let species = self.kind.species();
        let drawings = world.drawings.iter().filter(|drawing| drawing.entered_as.species == species);
        !(self.orders_deciders || self.observer_kinds.contains(&self.kind))
            && 8 * drawings.count() > world.lineages[species.index()].population() as usize
    }
}

impl StepPlan {
    pub fn compile(world: &World) -> Self {
        let mut minds: Vec<CompiledMind> =
            Kind::all(world.species.len()).map(|kind| compile::compile(world, kind)).collect();
        let acted_on: Vec<Kind> = minds.iter().flat_map(CompiledMind::acts_on).collect();
        minds.iter_mut().for_each(|mind| mind.needs_vitals |= acted_on.contains(&mind.kind));

        let mut indexes: Vec<IndexPlan> = Vec::new();
        // An index that is shared is sized for the shortest range.
        let mut index_for = |kind: Kind, range_m: f32| {
            let fits = |index: &IndexPlan| {
                index.kind == kind && (index.range_m..=SIMILAR_RANGE * index.range_m).contains(&range_m)
            };
            indexes.iter().position(fits).unwrap_or_else(|| {
                indexes.push(IndexPlan {
                    kind,
                    cells: Grid::new(&world.tank, range_m),
                    ordered: false,
                    range_m,
                    observer_kinds: Vec::new(),
                    farthest_m: 0.0,
                    is_for_contact: false,
                    orders_deciders: false,
                    rim_m: 0.0,
                });
                indexes.len() - 1
            })
        };
        let mut passes: Vec<&mut NeighbourPass> =
            minds.iter_mut().flat_map(|mind| &mut mind.passes).collect();
        passes.sort_by(|a, b| a.range_m.total_cmp(&b.range_m));
        for pass in passes {
            pass.index = index_for(pass.target, pass.range_m);
        }
        for mind in minds.iter_mut().filter(|mind| mind.kind.phase().in_water()) {
            let own = mind
                .passes
                .iter()
                .filter(|pass| pass.target == mind.kind)
                .max_by_key(|pass| pass.feeds().count());
            let loose_m =
                if mind.passes.is_empty() { world.tank.size().max_element() / 8.0 } else { mind.eye_range_m };
            mind.order_index = Some(own.map_or_else(|| index_for(mind.kind, loose_m), |pass| pass.index));
        }
        for mind in &mut minds {
            let reaches = mind
                .passes
                .iter()
                .map(|pass| reach_m(pass.range_m + indexes[pass.index].cells.block_m, &world.tank));
            mind.sight_reach_m = reaches.fold(0.0, f32::max);
            let Some(order_index) = mind.order_index else { continue };
            indexes[order_index].orders_deciders = true;
            let late_within_m = mind.sight_reach_m + indexes[order_index].cells.block_m;
            for (slot, pass) in mind.passes.iter().enumerate() {
                let index = &mut indexes[pass.index];
                index.is_for_contact |= mind.contact_passes.contains(&slot);
                if !index.observer_kinds.contains(&mind.kind) {
                    index.observer_kinds.push(mind.kind);
                }
                index.farthest_m = index.farthest_m.max(pass.range_m);
                index.rim_m = index.rim_m.max(reach_m(late_within_m + pass.range_m, &world.tank));
            }
            let sums = mind.accumulators.iter().filter(|accumulator| {
                !matches!(accumulator.reduction, Reduction::Count | Reduction::Pick { .. })
            });
            sums.for_each(|accumulator| indexes[mind.passes[accumulator.pass].index].ordered = true);
        }
        Self {
            minds,
            indexes,
            obstacles: world
                .obstacles_and_copies()
                .map(|obstacle| (obstacle, obstacle.shape.bounds()))
                .collect(),
        }
    }
}
