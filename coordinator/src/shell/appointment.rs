//! The file in the state folder that says when this PC was promoted, or which PC has replaced it.

use std::io;
use std::net::SocketAddr;
use std::path::Path;

use anyhow::{Context, Result};
use protocol::Claim;
use serde::{Deserialize, Serialize};

use crate::store::files::{Readers, write_atomically};

const FILE: &str = "appointment";

/// A coordinator's standing among any others of the same wall. It belongs to the PC, so it is in no backup.
#[derive(Default, Serialize, Deserialize)]
pub struct Appointment {
    /// In seconds since 1970, or 0 for a wall's first coordinator.
    pub appointed_at: i64,
    /// Where earlier coordinators may come back.
    pub others: Vec<SocketAddr>,
    pub replaced_by: Option<Claim>,
}

impl Appointment {
    /// Taking over now from whichever of `others` had the wall.
    pub fn now(others: Vec<SocketAddr>) -> Self {
        Self { appointed_at: jiff::Timestamp::now().as_second().max(1), others, replaced_by: None }
    }

    pub fn read(folder: &Path) -> Result<Self> {
        let file = folder.join(FILE);
        let read = match std::fs::read(&file) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Self::default()),
            other => other.and_then(|json| Ok(serde_json::from_slice(&json)?)),
        };
        read.with_context(|| format!("cannot read {}", file.display()))
    }

    /// As [`Self::read`], but a file that cannot be read is set aside, and what to tell staff comes back too. The PC
    /// then has the lowest standing, so it gives way to any coordinator that was promoted.
    pub fn read_or_set_aside(folder: &Path) -> (Self, Option<String>) {
        let error = match Self::read(folder) {
            Ok(appointment) => return (appointment, None),
            Err(error) => error,
        };
        log::error!("{error:#}; this PC goes on as a wall's first coordinator");
        // On a disk that cannot be written, the file stays, and is found again at the next start.
        let _ = std::fs::rename(folder.join(FILE), folder.join(format!("damaged-{FILE}")));
        let notice = "The record of which computer is the main one was damaged. This one has taken the wall, so make sure that no other has.";
        (Self::default(), Some(notice.to_owned()))
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        let (path, json) = (folder.join(FILE), serde_json::to_vec(self)?);
        write_atomically(&path, Readers::Anyone, |file| std::fs::write(file, json))
            .with_context(|| format!("cannot write {}", path.display()))
    }
}
