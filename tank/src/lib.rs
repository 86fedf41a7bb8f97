//! The simulation. The tank at a tick is a pure function of the exhibit, its seed and the inputs so far, the
//! same to the bit for any division into slabs, thread count or vector width.
//!
//! To keep that, nothing here reads a clock, iterates a hash map, calls the platform's `sin`, or uses an
//! instruction whose result differs between CPUs. Sums over neighbours run in (cell, id) order.
//!
//! Start with [`Slab`]. A module imports only from those before it here:
//!
//! 1. Basics: `tick`, `ids`, `random`, `lanes`, `prefetch`, `grid`, `leaves`, `node_set`, `ownership`,
//!    `vector_level`, `compressed`.
//! 2. Plain data: `event`, `creature`, `heredity`, `pilot`, `explain`, `shade`, `world`, `happenings`, `input`,
//!    `journal`.
//! 3. Preparing: `lifecycle`, `plan`, `populate`, `drawing`, `state`, `changes`, `workload`.
//! 4. Stepping: `crowd`, `places`, `index`, `proximity`, `life`, `turns`, `kernel`, `slab`.
//! 5. Reading the result: `measures`.
//!
//! A *slot* is an index into a list. A name that ends in `2` is a square, as in `distance2`. The other words
//! are in `docs/glossary.md`.

mod changes;
mod compressed;
mod creature;
mod crowd;
mod drawing;
mod event;
mod explain;
mod grid;
mod happenings;
mod heredity;
mod ids;
mod index;
mod input;
mod journal;
mod kernel;
mod lanes;
mod leaves;
mod life;
mod lifecycle;
pub mod measures;
mod node_set;
mod ownership;
mod pilot;
mod places;
mod plan;
mod populate;
mod prefetch;
mod proximity;
mod random;
mod shade;
mod slab;
mod state;
mod tick;
mod turns;
mod vector_level;
mod workload;
mod world;

pub use compressed::Compressed;
pub use creature::{Creature, Gait, Genes, Intent, Phase, VisibleState, Vitals};
pub use drawing::{Drawing, Entrance, NewDrawing};
pub use event::Event;
pub use explain::{ExplainedNeighbour, Explanation, PilotSight, SeenNeighbour};
pub use grid::CROWDING_LIMIT;
pub use happenings::{Happening, HappeningKind, MAX_HAPPENINGS_A_TICK};
pub use heredity::Parent;
pub use ids::CreatureId;
pub use input::Input;
pub use journal::Journal;
pub use leaves::{LeafId, Leaves};
pub use node_set::NodeSet;
pub use ownership::{Borders, LeafQuantiles, Ownership};
pub use pilot::{Pilot, PilotCommand};
pub use shade::Shade;
pub use slab::{Handover, SightMargin, Slab, SlabCopy, TouchRay, Touched};
pub use state::{State, StateAssembler, StateHash};
pub use tick::Tick;
pub use vector_level::{UnknownLevel, VectorLevel};
pub use workload::Workload;
pub use world::{Counts, Person, SpeciesRecord, World};

/// Two builds with the same version give the same state hash for the same exhibit, seed and inputs. Raise it
/// with any change to the arithmetic or to what is hashed, and pin the new hashes in `tests/wall/same_hash.rs`.
/// The handshake, checkpoints and recordings carry it.
pub const SIMULATION_VERSION: u32 = 4;
