//! `replay`: a recording, run again.

use std::path::Path;

use anyhow::{Result, bail};
use coordinator::store::{self, Saved};

use crate::BadInput;
use crate::simulate::{Run, Summary};

pub fn run(file: &Path, nodes: Option<usize>, threads: Option<usize>) -> Result<Summary> {
    let unusable = |cause: String| BadInput(format!("cannot replay {}: {cause}", file.display()));
    let Saved { exhibit: Some(mut bundle), origin: Some(origin), mark, .. } =
        store::read(file).map_err(|error| unusable(error.to_string()))?
    else {
        bail!(unusable("the wall never opened while it was recorded".to_owned()));
    };
    nodes.into_iter().for_each(|count| bundle.set_node_count(count));
    let end = mark.as_ref().map_or(origin.journal.until, |(tick, _)| *tick);
    let inputs = origin
        .journal
        .entries()
        .filter(|(tick, _)| *tick < end)
        .map(|(tick, input)| (tick, input.clone()))
        .collect();
    let summary = Run { bundle, opening: origin.state, inputs, end, on_nodes: nodes.is_some(), threads }
        .finish(None)?;
    match mark {
        Some((_, hash)) if hash != summary.state_hash => {
            bail!("the replay ends with the hash {}, but the wall had {hash}", summary.state_hash)
        }
        _ => Ok(summary),
    }
}
