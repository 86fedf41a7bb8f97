//! The coordinator: it picks the members of each epoch, paces ticks and frames, stamps inputs, keeps
//! the tank and what people save, and serves the touchscreens. No creature passes through it in a tick.

mod balance;
mod barrier;
mod courier;
mod designs;
mod director;
mod governor;
mod history;
mod latency;
mod live;
mod machine;
mod notices;
mod pace;
mod roster;
mod server;
mod status;
mod stitch;
pub mod store;
mod web;

pub use director::{Clock, Denial, Director, Kept};
pub use history::{Checkpoint, Origin, checkpoint_interval_s};
pub use live::{Live, LiveOptions, Remote};
pub use machine::{Coordinator, Course, Halt, News, Outcome, Showing};
pub use server::{Server, bind};
pub use status::{
    CheckpointStatus, NodeState, NodeStatus, Notice, SpeciesStatus, StationState, StationStatus, Status,
    WallState,
};
pub use stitch::{pictures, stitch};
pub use web::{StaffCode, serve_web};
