//! `backup`, `restore` and `staff-code`: the coordinator's state folder.

use std::path::Path;

use anyhow::{Context, Result, bail};
use coordinator::store::{self, StoreError};

use crate::{BadInput, progress};

/// The state folder of a coordinator that the package's units run.
pub const COORDINATOR_STATE: &str = "/var/lib/fishtank/coordinator";

pub fn backup(state: &Path, to: &Path) -> Result<()> {
    if to.symlink_metadata().is_ok() {
        bail!(BadInput(format!("{} already exists, so nothing was written", to.display())));
    }
    progress::during("Copying the state", || store::backup(state, to))
        .with_context(|| format!("cannot back {} up to {}", state.display(), to.display()))?;
    eprintln!("Wrote {}.", to.display());
    Ok(())
}

/// Restores a backup. With `same_tank`, the nodes' live tank goes on if they still have it.
pub fn restore(from: &Path, state: &Path, same_tank: bool) -> Result<()> {
    let number = (!same_tank).then(getrandom::u64).transpose()?;
    let restored = progress::during("Restoring the state", || store::restore(from, state, number));
    let aside = restored.map_err(|error| {
        if error.is::<StoreError>() { BadInput(format!("{error:#}")).into() } else { error }
    })?;
    if let Some(folder) = aside {
        eprintln!("What was there is now in {}.", folder.display());
    }
    eprintln!("Restored into {}.", state.display());
    Ok(())
}

pub fn staff_code(state: &Path, reset: bool) -> Result<String> {
    let file = state.join("staff-code");
    let code = if reset {
        coordinator::StaffCode::reset(state)
    } else {
        std::fs::read_to_string(&file).map_err(Into::into)
    };
    Ok(code.with_context(|| format!("cannot use {}", file.display()))?.trim().to_owned())
}
