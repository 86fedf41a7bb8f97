//! The simulation. The tank at a tick is a pure function of the exhibit, its seed and the inputs
//! so far, the same to the bit for any division into slabs, thread count or vector width.
//!
//! To keep that, nothing here reads a clock, iterates a hash map, calls the platform's `sin`, or
//! uses an instruction whose result differs between CPUs. Sums over neighbours run in (cell, id) order.

mod cells;
mod creature;
mod explain;
mod index;
mod input;
mod kernel;
mod leaves;
mod life;
mod ownership;
mod plan;
pub mod pods;
mod populate;
mod random;
mod slab;
mod state;
mod vectors;
mod world;

pub use cells::CROWDING_LIMIT;
pub use creature::{Creature, CreatureId, Gait, Phase, Sighting};
pub use explain::Explanation;
pub use input::Input;
pub use leaves::{LeafId, Leaves};
pub use life::{Event, Genes, Parent, Vitals};
pub use ownership::{NodeSet, Ownership};
pub use slab::{Handover, SightMargin, Slab};
pub use state::{Assembly, State, StateHash};
pub use vectors::{UnknownLevel, VectorLevel};
pub use world::{Counts, Lineage, Tick, World};
