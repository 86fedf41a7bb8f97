//! The kernel: it steps a run of creatures of one kind, a vector at a time. A tick has two halves. First those
//! whose turn it is look and [`decide()`], while nothing moves. Then all [`swim_and_live`], in place.

mod batch;
mod bodies;
mod body;
mod columns;
mod conditions;
mod contact;
mod context;
mod decide;
mod deciders;
mod destinations;
mod drawn;
mod groups;
mod landmarks;
mod near_obstacles;
mod neighbour_pass;
mod people;
mod piloted;
mod posture;
mod room;
mod rules;
mod scenery;
mod search;
mod sight;
mod subset;
mod surroundings;
mod swim;
mod tally;
mod whom_it_sees;

pub(crate) use self::contact::find_shoves;
pub(crate) use self::context::{Scene, StepContext};
pub(crate) use self::decide::decide;
pub(crate) use self::subset::MAX_RUN;
pub(crate) use self::swim::{SwimRun, swim_and_live};
