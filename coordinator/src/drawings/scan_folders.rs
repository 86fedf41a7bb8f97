//! Scanners' folders. Each is polled, since a folder on a network may send no events, and has a thread of its
//! own, since one may hang.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant, SystemTime};

use exhibit_config::ScanFolder;
use sheets::Refusal;

use super::{Intake, NotTaken};
use crate::Notice;

const POLL_EVERY: Duration = Duration::from_millis(250);
/// A file that cannot be decoded may still be being written, until it has not changed for this long.
const WRITING_PATIENCE: Duration = Duration::from_secs(10);
/// What scanners write. Any other file is left alone.
const ENDINGS: [&str; 9] = ["jpg", "jpeg", "jfif", "png", "pdf", "tif", "tiff", "bmp", "heic"];
const MAX_FILES_A_POLL: usize = 1000;
/// The folder, within the scanner's, for files that gave no drawing. They may be photographs of anything, so only
/// the newest few are kept, and not for long.
const SET_ASIDE: &str = "set-aside";
const MAX_SET_ASIDE: usize = 20;
const SET_ASIDE_FOR: Duration = Duration::from_secs(3600);

/// After this many files in a row have given no drawing, the scanner is more likely at fault than the sheets.
const MAX_REFUSED_IN_A_ROW: usize = 3;
/// This much of the end of a file's name is kept when it is set aside.
const MAX_NAME_CHARS: usize = 50;

/// Why a folder cannot be used, if it cannot. Its thread ends when this is dropped.
type Trouble = Mutex<Option<String>>;

/// The threads that watch the exhibit's folders.
#[derive(Default)]
pub(crate) struct ScanFolders(Vec<(ScanFolder, Arc<Trouble>)>);

impl ScanFolders {
    /// Watches these folders, and no others.
    pub fn follow(&mut self, folders: &[ScanFolder], intake: &Arc<Intake>) {
        self.0.retain(|(old, _)| folders.contains(old));
        for folder in folders {
            if self.0.iter().all(|(old, _)| old != folder) {
                let trouble = Arc::default();
                let watcher = Watcher {
                    folder: folder.clone(),
                    intake: intake.clone(),
                    files: BTreeMap::new(),
                    refused: Vec::new(),
                };
                let owner = Arc::downgrade(&trouble);
                if let Err(error) =
                    std::thread::Builder::new().name("scans".to_owned()).spawn(move || watcher.run(&owner))
                {
                    set(&trouble, Some(error.to_string()));
                }
                self.0.push((folder.clone(), trouble));
            }
        }
    }

    pub fn notices(&self) -> impl Iterator<Item = Notice> {
        self.0.iter().filter_map(|(folder, trouble)| {
            let cause = trouble.lock().expect("nothing panics with the lock held").clone()?;
            Some(Notice::minor(
                format!("The scanner's folder {} cannot be used: {cause}.", folder.path.display()),
                "Scanned drawings will not swim. Ask a technician to run `fishtank doctor` on the coordinator.",
            ))
        })
    }
}

fn set(trouble: &Trouble, cause: Option<String>) {
    *trouble.lock().expect("nothing panics with the lock held") = cause;
}

/// A file as it was at the last poll.
struct Seen {
    size_and_time: (u64, SystemTime),
    since: Instant,
    /// What came of reading it, once it has been read as it now is.
    outcome: Option<Result<(), Refusal>>,
}

struct Watcher {
    folder: ScanFolder,
    intake: Arc<Intake>,
    files: BTreeMap<PathBuf, Seen>,
    /// Why each of the last few files was set aside, and when, since one last gave a drawing.
    refused: Vec<(Refusal, Instant)>,
}

impl Watcher {
    fn run(mut self, owner: &Weak<Trouble>) {
        service::lower_thread_priority();
        while owner.strong_count() > 0 {
            let cause = self.poll().err().map(|error| error.to_string()).or_else(|| self.run_of_refusals());
            owner.upgrade().inspect(|trouble| set(trouble, cause));
            std::thread::sleep(POLL_EVERY);
        }
    }

    fn run_of_refusals(&mut self) -> Option<String> {
        self.refused.drain(..self.refused.len().saturating_sub(MAX_REFUSED_IN_A_ROW));
        self.refused.retain(|(_, at)| at.elapsed() < SET_ASIDE_FOR);
        let (last, _) = self.refused.get(MAX_REFUSED_IN_A_ROW - 1)?;
        Some(format!("its last {MAX_REFUSED_IN_A_ROW} files gave no drawing ({last})"))
    }

    fn poll(&mut self) -> io::Result<()> {
        let aside = self.folder.path.join(SET_ASIDE);
        // A sheet whose file could not be deleted would enter again at every start.
        rustix::fs::access(&self.folder.path, rustix::fs::Access::WRITE_OK)?;
        let found = scans_in(&self.folder.path)?;
        self.files.retain(|path, _| found.iter().any(|(other, _)| other == path));
        let mut outcome = Ok(());
        for (path, size_and_time) in found {
            if self.files.get(&path).is_some_and(|seen| seen.size_and_time == size_and_time) {
                match self.take(&path, &aside) {
                    Ok(ControlFlow::Continue(())) => {}
                    Ok(ControlFlow::Break(())) => break,
                    Err(error) => outcome = Err(error),
                }
            } else {
                self.files.insert(path, Seen { size_and_time, since: Instant::now(), outcome: None });
            }
        }
        outcome.and(clear_out(&aside))
    }

    /// Reads a file that has not changed since the last poll, and deletes it or sets it aside. It breaks off if the
    /// wall is closed or the station locked, and the files then wait in the folder.
    fn take(&mut self, path: &Path, aside: &Path) -> io::Result<ControlFlow<()>> {
        let seen = self.files.get_mut(path).expect("it was seen at the last poll");
        let outcome = match seen.outcome {
            Some(outcome) => outcome,
            None => {
                fs::File::open(path).map_err(|error| about(path, "read", &error))?;
                match self.intake.take(self.folder.station.clone(), |sheets| sheets.read_file(path)) {
                    Ok(_) => Ok(()),
                    Err(NotTaken::Photograph(refusal)) => Err(refusal),
                    Err(NotTaken::Wall(_)) => return Ok(ControlFlow::Break(())),
                }
            }
        };
        seen.outcome = Some(outcome);
        match outcome {
            Ok(()) => {
                self.refused.clear();
                fs::remove_file(path).map_err(|error| about(path, "delete", &error))?;
            }
            Err(Refusal::Unfinished | Refusal::Broken) if seen.since.elapsed() < WRITING_PATIENCE => {}
            Err(refusal) => {
                let (name, now) =
                    (path.file_name().unwrap_or_default().to_string_lossy(), jiff::Timestamp::now());
                let name =
                    String::from_iter(name.chars().skip(name.chars().count().saturating_sub(MAX_NAME_CHARS)));
                let to = aside.join(format!("{}-{}-{name}", now.as_second(), refusal.key()));
                fs::create_dir_all(aside)
                    .and_then(|()| fs::rename(path, to))
                    .map_err(|error| about(path, "move", &error))?;
                self.refused.push((refusal, Instant::now()));
                log::warn!("{} is set aside: {refusal}", path.display());
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}

fn about(path: &Path, verb: &str, error: &io::Error) -> io::Error {
    io::Error::other(format!("cannot {verb} {}: {error}", path.file_name().unwrap_or_default().display()))
}

/// The plain files in a folder that a scanner may have written, each with its size and time, the oldest first.
fn scans_in(folder: &Path) -> io::Result<Vec<(PathBuf, (u64, SystemTime))>> {
    let scan = |entry: fs::DirEntry| {
        let (path, is_hidden) = (entry.path(), entry.file_name().as_encoded_bytes().starts_with(b"."));
        let ending = path.extension()?.to_str()?.to_lowercase();
        let file = entry
            .metadata()
            .ok()
            .filter(|file| file.is_file() && !is_hidden && ENDINGS.contains(&&*ending))?;
        Some((path, (file.len(), file.modified().ok()?)))
    };
    let mut found: Vec<_> = fs::read_dir(folder)?.flatten().filter_map(scan).take(MAX_FILES_A_POLL).collect();
    found.sort_by_key(|(_, (_, time))| *time);
    Ok(found)
}

/// Deletes what has been set aside for long enough. Each file's name starts with when that was.
fn clear_out(aside: &Path) -> io::Result<()> {
    let set_aside_at = |path: &Path| path.file_name()?.to_str()?.split_once('-')?.0.parse::<i64>().ok();
    let files = scans_in(aside).unwrap_or_default().into_iter();
    let mut files: Vec<_> = files.filter_map(|(path, _)| Some((set_aside_at(&path)?, path))).collect();
    files.sort();
    let oldest_kept = jiff::Timestamp::now().as_second() - SET_ASIDE_FOR.as_secs() as i64;
    for (newer, (at, path)) in files.iter().rev().enumerate() {
        if newer >= MAX_SET_ASIDE || *at < oldest_kept {
            fs::remove_file(path).map_err(|error| about(path, "delete", &error))?;
        }
    }
    Ok(())
}
