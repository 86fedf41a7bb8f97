//! The state folder: the wall's file, the last good copy of it, and whatever has been set aside.

use std::cell::Cell;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::database::Database;
use super::files::give_to_folder_owner;
use super::migrate::FORMAT;
use super::values::to_json;
use super::{SavedState, StoreError, Values, drawings};

const LIVE: &str = "wall.sqlite";
const LAST_GOOD: &str = "last-good.sqlite";
/// A whole file that is about to become the live one.
const INCOMING: &str = "incoming.sqlite";

/// A state folder, locked against other processes for as long as this lasts.
pub struct StateFolder {
    path: PathBuf,
    _lock: File,
    /// What [`Self::open`] could not do because the disk was full or read-only.
    postponed: Cell<Option<Replacement>>,
}

/// What one file held.
struct Contents {
    format: u32,
    values: Values,
    saved: SavedState,
    /// What could not be read, although it was not damaged.
    left_out: Vec<String>,
}

impl Contents {
    fn read(path: &Path) -> Result<Self, StoreError> {
        let database = Database::existing(path)?;
        let mut values = database.values()?;
        let (saved, left_out) = SavedState::from_known_values(&mut values)?;
        // Fishtank 0.1 would restore a recording as a wall's state, which it is from now on.
        values.remove("wall", "recording");
        values.remove("tank", "mark");
        Ok(Self { format: database.format, values, saved, left_out })
    }
}

impl StateFolder {
    /// Makes the folder if need be, and locks it.
    pub fn lock(path: &Path) -> Result<Self> {
        let lock = fs::create_dir_all(path)
            .and_then(|()| File::open(path))
            .with_context(|| format!("cannot use {}", path.display()))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => {
                bail!("a wall is running with its state in {}; stop it first", path.display())
            }
            locked => locked?,
        }
        Ok(Self { path: path.to_owned(), _lock: lock, postponed: Cell::new(None) })
    }

    pub(super) fn live_file(&self) -> PathBuf {
        self.path.join(LIVE)
    }

    pub(super) fn last_good_file(&self) -> PathBuf {
        self.path.join(LAST_GOOD)
    }

    /// Reads what the folder holds, and returns it with what to tell staff if any of it was lost. A live
    /// file that is damaged or in an earlier format is set aside and replaced.
    pub fn open(&self) -> Result<(SavedState, Option<String>)> {
        let (saved, notice) = self.open_live_file()?;
        let drawings = drawings::read(&self.path).unwrap_or_else(|error| {
            log::error!("the wall opens without its drawings, whose folder cannot be read: {error}");
            Default::default()
        });
        Ok((SavedState { drawings, ..saved }, notice))
    }

    fn open_live_file(&self) -> Result<(SavedState, Option<String>)> {
        let live = self.live_file();
        if !live.exists() {
            // The power may have failed between the two renames of a replacement.
            let _ = fs::rename(self.path.join(INCOMING), &live);
        }
        // An empty file was cut short as it was being made, unless it has been copied since.
        let is_empty = live.metadata().map_or(true, |file| file.len() == 0);
        match Contents::read(&live) {
            Ok(contents) => Ok(self.open_sound(contents)),
            Err(_) if is_empty && !self.last_good_file().exists() => Ok((SavedState::default(), None)),
            Err(StoreError::Damaged(cause)) => Ok(self.open_last_good(&cause)),
            Err(_) if !live.exists() => Ok(self.open_last_good("it is missing")),
            Err(other) => Err(anyhow::Error::new(other).context(format!("cannot open {}", live.display()))),
        }
    }

    fn open_sound(
        &self,
        Contents { format, values, saved, left_out }: Contents,
    ) -> (SavedState, Option<String>) {
        if !left_out.is_empty() {
            let kept = self.replace(Replacement::new(&self.path, "unreadable", &[LIVE], values));
            let left_out = left_out.join(", ");
            let notice = format!(
                "The wall has opened without what this version cannot read of its saved state: {left_out}. The whole file {kept}."
            );
            return (saved, Some(notice));
        }
        if format < FORMAT {
            let kept =
                self.replace(Replacement::new(&self.path, &format!("format-{format}"), &[LIVE], values));
            log::info!("the saved state is migrated from format {format} to {FORMAT}; the original {kept}");
        }
        (saved, None)
    }

    fn open_last_good(&self, damage: &str) -> (SavedState, Option<String>) {
        let (saved, values, bad_files, outcome): (_, _, &[&str], _) =
            match Contents::read(&self.last_good_file()) {
                Ok(Contents { saved, values, .. }) => (
                    saved,
                    values,
                    &[LIVE],
                    "The wall has opened from its last good copy, so the latest changes may be missing",
                ),
                Err(_) => (
                    SavedState::default(),
                    Values::default(),
                    &[LIVE, LAST_GOOD],
                    "There was no good copy, so the wall has opened with a new tank and no settings",
                ),
            };
        let kept = self.replace(Replacement::new(&self.path, "damaged", bad_files, values));
        log::error!("{} is damaged ({damage}), and {kept}. {outcome}", self.live_file().display());
        (saved, Some(format!("The saved state was damaged, and {kept}. {outcome}.")))
    }

    /// Carries out the replacement, or postpones it. Returns words that say what became of the old file.
    fn replace(&self, replacement: Replacement) -> String {
        let name = replacement.aside.file_name().unwrap_or_default().display().to_string();
        match replacement.carry_out() {
            Ok(()) => format!("is set aside in the folder {name}"),
            Err(error) => {
                log::error!("cannot replace {}: {error}", self.live_file().display());
                self.postponed.set(Some(replacement));
                format!("goes into the folder {name} once the disk can be written")
            }
        }
    }

    /// The replacement that must be carried out before anything is written to the live file.
    pub(super) fn take_postponed(&self) -> Option<Replacement> {
        self.postponed.take()
    }
}

/// New contents for the live file, and a place for the files that they replace.
pub(super) struct Replacement {
    folder: PathBuf,
    /// A new folder within the state folder.
    aside: PathBuf,
    old_files: &'static [&'static str],
    values: Values,
}

impl Replacement {
    fn new(folder: &Path, why: &str, old_files: &'static [&'static str], values: Values) -> Self {
        let stamp = jiff::ZonedDateTime::now().strftime("%Y-%m-%d-%H%M%S");
        let mut names = (1..).map(|n| folder.join(format!("{why}-{stamp}-{n}")));
        let aside = names.find(|name| !name.exists()).expect("the numbers do not run out");
        Self { folder: folder.to_owned(), aside, old_files, values }
    }

    /// Nothing is moved until the new file is whole, so this can be tried again after any failure.
    pub fn carry_out(&self) -> Result<(), StoreError> {
        let incoming = self.folder.join(INCOMING);
        Database::create(&incoming, &self.values)?;
        give_to_folder_owner(&incoming);
        for name in self.old_files.iter().flat_map(|name| [format!("{name}-journal"), name.to_string()]) {
            if self.folder.join(&name).exists() {
                fs::create_dir_all(&self.aside)?;
                fs::rename(self.folder.join(&name), self.aside.join(&name))?;
            }
        }
        Ok(fs::rename(incoming, self.folder.join(LIVE))?)
    }
}

/// Reads a state folder's live file. The wall may be running.
pub fn read_state(folder: &Path) -> Result<SavedState, StoreError> {
    super::read(&folder.join(LIVE))
}

/// Copies a state folder's live file and its drawings to `to`. The wall may be running.
pub fn backup(folder: &Path, to: &Path) -> Result<(), StoreError> {
    Database::existing(&folder.join(LIVE))?.copy_to(to, &drawings::rows(&drawings::read(folder)?))
}

/// Puts a backup or a node's copy in place, and returns where the state that was there has gone. Given a
/// `new_tank` number, the nodes' live tank no longer matches, so it is not taken in place of the backup's.
pub fn restore(from: &Path, folder: &Path, new_tank: Option<u64>) -> Result<Option<PathBuf>> {
    let read_backup = || {
        let values = Database::existing(from)?.values()?;
        if SavedState::from_values(&values)?.is_recording { Err(StoreError::IsRecording) } else { Ok(values) }
    };
    let mut values = read_backup().with_context(|| format!("cannot use {}", from.display()))?;
    if let Some(number) = new_tank {
        values.insert("wall", "tank", to_json(&number));
    }
    let (folder, restored_drawings) = (StateFolder::lock(folder)?, drawings::take_from(&mut values));
    let replacement = Replacement::new(&folder.path, "replaced", &[LIVE, LAST_GOOD], values);
    // The drawings that were there are erased, since nothing would ever erase them from a folder set aside.
    let replace_drawings = |()| Ok(drawings::write(&folder.path, &restored_drawings, &Default::default())?);
    if let Err(error) = replacement.carry_out().and_then(replace_drawings) {
        bail!("cannot write in {}: {error}", folder.path.display());
    }
    Ok(replacement.aside.exists().then_some(replacement.aside))
}
