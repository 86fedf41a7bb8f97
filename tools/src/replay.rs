//! `replay`: a recording, run again.

use std::path::Path;

use anyhow::{Result, bail};
use coordinator::store::{self, SavedState};
use tank::SIMULATION_VERSION;

use crate::simulate::Simulation;
use crate::summary::Summary;
use crate::{BadInput, progress};

pub fn run(file: &Path, nodes: Option<usize>, threads: Option<usize>) -> Result<Summary> {
    let unusable = |cause: String| BadInput(format!("cannot replay {}: {cause}", file.display()));
    let SavedState {
        exhibit: Some(mut bundle), origin: Some(origin), recording_end, simulation_version, ..
    } = progress::during("Reading the recording", || store::read(file))
        .map_err(|error| unusable(error.to_string()))?
    else {
        bail!(unusable("the wall never opened while it was recorded".to_owned()));
    };
    if let Some(count) = nodes {
        bundle.set_node_count(count);
    }
    let end = recording_end.as_ref().map_or(origin.journal.until, |(tick, _)| *tick);
    let inputs = origin
        .journal
        .entries()
        .filter(|(tick, _)| *tick < end)
        .map(|(tick, input)| (tick, input.clone()))
        .collect();
    let mut summary =
        Simulation { bundle, opening: origin.state, inputs, end, on_nodes: nodes.is_some(), threads }
            .finish(None, None)?;
    summary.recorded_simulation_version = simulation_version;
    if let Some(recorded) = simulation_version.filter(|&recorded| recorded != SIMULATION_VERSION) {
        let which = if recorded < SIMULATION_VERSION { "an earlier" } else { "a later" };
        eprintln!(
            "{} was made by {which} simulation (version {recorded}; this is {SIMULATION_VERSION}), so the hashes cannot be compared, and the fish may have swum differently.",
            file.display()
        );
        return Ok(summary);
    }
    match recording_end {
        Some((_, hash)) if hash != summary.state_hash => {
            bail!("the replay ends with the hash {}, but the wall had {hash}", summary.state_hash)
        }
        _ => Ok(summary),
    }
}
