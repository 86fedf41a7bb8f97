//! The state folder: the wall's file, the last good copy of it, and whatever has been set aside.

use std::fs::{self, File, TryLockError};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::format::{Database, Row};
use super::{Saved, StoreError, read};

const LIVE: &str = "wall.sqlite";
const COPY: &str = "last-good.sqlite";

/// No other process can have the folder while this lasts.
pub struct Folder {
    path: PathBuf,
    _lock: File,
}

impl Folder {
    pub fn take(path: &Path) -> Result<Self> {
        let lock = fs::create_dir_all(path)
            .and_then(|()| File::open(path))
            .with_context(|| format!("cannot use {}", path.display()))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => {
                bail!("a wall is running with its state in {}; stop it first", path.display())
            }
            locked => locked?,
        }
        Ok(Self { path: path.to_owned(), _lock: lock })
    }

    pub(crate) fn live(&self) -> PathBuf {
        self.path.join(LIVE)
    }

    pub(crate) fn copy(&self) -> PathBuf {
        self.path.join(COPY)
    }

    /// What the folder holds, and what to tell staff if that had to come from the copy or was lost.
    pub fn open(&self) -> Result<(Saved, Option<String>)> {
        let cannot = |file: PathBuf, error| {
            anyhow::Error::new(error).context(format!("cannot open {}", file.display()))
        };
        // A file that is empty was cut short as it was being made, unless it has been copied since.
        let cause = match read(&self.live()) {
            Ok(saved) => return Ok((saved, None)),
            Err(_)
                if self.live().metadata().map_or(true, |file| file.len() == 0) && !self.copy().exists() =>
            {
                return Ok((Saved::default(), None));
            }
            Err(StoreError::Damaged(cause)) => cause,
            Err(_) if !self.live().exists() => "it is missing".to_owned(),
            Err(other) => return Err(cannot(self.live(), other)),
        };
        let aside = self.set_aside("damaged", &[LIVE])?;
        let (saved, outcome) = match read(&self.copy()) {
            Ok(saved) => {
                // On a full disk the wall still opens from what has been read, and writes it all when it can.
                let _ = Database::existing(&self.copy()).and_then(|copy| copy.copy_to(&self.live()));
                (saved, "The wall has opened from its last good copy, so the latest changes may be missing")
            }
            Err(_) => {
                let _ = fs::rename(self.copy(), aside.join(COPY));
                (
                    Saved::default(),
                    "There was no good copy, so the wall has opened with a new tank and no settings",
                )
            }
        };
        log::error!(
            "{} is damaged ({cause}), and is set aside in {}. {outcome}",
            self.live().display(),
            aside.display()
        );
        let name = aside.file_name().unwrap_or_default().display();
        Ok((
            saved,
            Some(format!("The saved state was damaged, and is set aside in the folder {name}. {outcome}.")),
        ))
    }

    /// Moves files, with their rollback journals, into a new folder within this one.
    fn set_aside(&self, why: &str, names: &[&str]) -> Result<PathBuf> {
        let stamp = jiff::Zoned::now().strftime("%Y-%m-%d-%H%M%S");
        let mut folders = (1..).map(|n| self.path.join(format!("{why}-{stamp}-{n}")));
        let aside = folders.find(|folder| !folder.exists()).expect("the numbers do not run out");
        fs::create_dir(&aside).with_context(|| format!("cannot make {}", aside.display()))?;
        for name in names.iter().flat_map(|name| [name.to_string(), format!("{name}-journal")]) {
            if self.path.join(&name).exists() {
                fs::rename(self.path.join(&name), aside.join(&name))?;
            }
        }
        Ok(aside)
    }
}

/// The wall may be running.
pub fn backup(folder: &Path, to: &Path) -> Result<(), StoreError> {
    Database::existing(&folder.join(LIVE))?.copy_to(to)
}

/// Puts a backup or a node's copy in place, and returns where the state that was there has gone. With a
/// `new_tank` number, the nodes' live tank is not taken in place of the backup's.
pub fn restore(from: &Path, folder: &Path, new_tank: Option<u64>) -> Result<Option<PathBuf>> {
    read(from).with_context(|| format!("cannot use {}", from.display()))?;
    let folder = Folder::take(folder)?;
    let incoming = folder.path.join("incoming.sqlite");
    Database::existing(from)?.copy_to(&incoming)?;
    let renumbered = new_tank.map(|number| Row::json("wall", "tank", &number));
    Database::existing(&incoming)?.write(renumbered.iter(), None, None)?;
    let aside = (folder.live().exists() || folder.copy().exists())
        .then(|| folder.set_aside("replaced", &[LIVE, COPY]))
        .transpose()?;
    // Root may be doing this for the wall's own user.
    let owner = folder.path.metadata()?;
    std::os::unix::fs::chown(&incoming, Some(owner.uid()), Some(owner.gid())).ok();
    fs::rename(incoming, folder.live())?;
    Ok(aside)
}
