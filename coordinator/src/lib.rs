//! The coordinator: it picks the members of each epoch, paces ticks and frames, stamps inputs,
//! keeps checkpoints and answers the web routes. No creature passes through it in a tick.

mod barrier;
mod governor;
mod history;
mod machine;
mod pace;
mod roster;
mod shell;
mod status;
mod web;

pub use history::Checkpoint;
pub use machine::{Coordinator, Course, Outcome, Showing};
pub use shell::{Remote, Server, bind};
pub use status::{CheckpointStatus, NodeState, NodeStatus, SpeciesStatus, Status, WallState};
pub use web::{StaffCode, serve_web};
