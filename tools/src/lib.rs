//! The commands that run, inspect or prepare a wall.

pub mod check;
mod checklist;
pub mod client;
pub mod colouring;
mod creature_csv;
pub mod doctor;
pub mod experiment;
mod film_sound;
pub mod flashes;
pub mod frame_times;
pub mod init;
pub mod install;
mod local_rack;
pub mod plan;
pub mod progress;
pub mod rehearse;
pub mod replay;
pub mod selftest;
mod show_film;
mod show_frame;
pub mod simulate;
pub mod simulated_rack;
pub mod snapshot;
pub mod species;
pub mod state_commands;
mod summary;

use anyhow::Result;
pub use checklist::Checklist;
use tank::VectorLevel;

/// A fault in what the user gave, as opposed to one in the machine.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadInput(pub String);

pub fn is_bad_input(error: &anyhow::Error) -> bool {
    error.is::<BadInput>()
        || error.is::<exhibit_config::LoadError>()
        || error.is::<protocol::KeyError>()
        || error.is::<coordinator::RecordingError>()
        || error.is::<node::Refused>()
}

/// The widest vectors that this CPU has and `FISHTANK_SIMD` allows.
pub fn vector_level() -> Result<VectorLevel> {
    let cap = std::env::var("FISHTANK_SIMD").unwrap_or_default();
    Ok(VectorLevel::capped(&cap).map_err(|error| BadInput(format!("FISHTANK_SIMD: {error}")))?)
}

fn make_folder(folder: &std::path::Path) -> Result<(), BadInput> {
    std::fs::create_dir_all(folder)
        .map_err(|error| BadInput(format!("cannot make {}: {error}", folder.display())))
}
