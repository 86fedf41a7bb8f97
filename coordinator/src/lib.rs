//! The coordinator: it picks the members of each epoch, paces ticks and frames, stamps inputs, keeps
//! the tank and what people save, and serves the touchscreens. No creature passes through it in a tick.

mod designs;
mod director;
mod drawings;
mod health;
mod machine;
mod notices;
mod rate_limit;
mod shell;
mod status;
mod stitch;
pub mod store;
mod web;

pub use director::{
    Clock, Confirmation, Director, LiningUpStage, ReadingRequest, RequestError, ShowProgress, TankReading,
    UserData, left_out_of_show,
};
pub use drawings::{KeptDrawing, KeptDrawings};
pub use machine::{
    BatchResult, Checkpoint, Coordinator, Halt, HappeningCursor, Happenings, Loudness, RackEvent, RunMode,
    StaffView, StartingTank, USABLE_CPU, checkpoint_interval_s,
};
pub use shell::{
    Appointment, LiveWall, LiveWallOptions, Options, RecordingError, Server, WallHandle, bind, run,
};
pub use status::{
    CheckpointStatus, NodeState, NodeStatus, Notice, PanelStatus, SensorStatus, SpeciesStatus, StationState,
    StationStatus, Status, WallState,
};
pub use stitch::{pictures, stitch};
pub use web::{StaffCode, serve_web};
