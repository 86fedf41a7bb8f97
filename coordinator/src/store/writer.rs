//! The thread that writes, so that no tick waits for the disk. What cannot be written is tried again.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError, TrySendError};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use exhibit_config::AssetFiles;
use protocol::Timeline;
use tank::Journal;

use super::database::Database;
use super::folder::Replacement;
use super::people::PeopleAtCheckpoint;
use super::{Row, StoreError, drawings};
use crate::{Checkpoint, KeptDrawings};

const MAX_QUEUED_JOBS: usize = 1024;
const RETRY: Duration = Duration::from_secs(2);
/// The last good copy is made anew with each new exhibit, with the first checkpoint after people have changed
/// something, and otherwise this often.
const COPY_EVERY: Duration = Duration::from_secs(3600);

/// Something for a [`Writer`] to do. Jobs are done in order.
pub(crate) enum Job {
    Rows(Vec<Row>),
    /// The rows that describe an exhibit, and its files, which are written together.
    Exhibit(Vec<Row>, AssetFiles),
    /// A checkpoint, and the journal from there.
    Checkpoint(Timeline, Arc<Checkpoint>, Journal),
    /// The next stretch of the journal.
    Journal(Journal),
    /// All the drawings that the folder of the file is to hold.
    Drawings(Arc<KeptDrawings>),
    /// Called once everything before it is on the disk, or with the reason that it is not.
    Confirm(Box<dyn FnOnce(Result<(), String>) + Send>),
}

/// What the thread reports to its handle.
#[derive(Default)]
struct WriterStatus {
    trouble: Option<String>,
    exhibit_in_copy: Option<u64>,
}

/// A handle on the thread that writes one file.
pub(crate) struct Writer {
    jobs: mpsc::SyncSender<Job>,
    status: Arc<Mutex<WriterStatus>>,
    thread: JoinHandle<()>,
}

impl Writer {
    /// `copy` is where to keep a checked copy of the file.
    pub fn start(
        file: PathBuf,
        copy: Option<PathBuf>,
        postponed: Option<Replacement>,
    ) -> std::io::Result<Self> {
        let ((jobs, queue), status) = (mpsc::sync_channel(MAX_QUEUED_JOBS), Arc::default());
        let thread_state =
            WriterThread { file, copy, postponed, status: Arc::clone(&status), ..WriterThread::default() };
        Ok(Self {
            jobs,
            status,
            thread: std::thread::Builder::new()
                .name("store-writer".to_owned())
                .spawn(move || thread_state.run(&queue))?,
        })
    }

    /// Queues a job without waiting. Returns false if the queue was full and the job was dropped.
    pub fn submit(&self, job: Job) -> bool {
        let Err(TrySendError::Full(job) | TrySendError::Disconnected(job)) = self.jobs.try_send(job) else {
            return true;
        };
        let cause = "the disk does not keep up".to_owned();
        self.status().trouble = Some(cause.clone());
        if let Job::Confirm(on_written) = job {
            on_written(Err(cause));
        }
        false
    }

    fn status(&self) -> std::sync::MutexGuard<'_, WriterStatus> {
        self.status.lock().expect("nothing panics with the lock held")
    }

    /// Why the last write failed, if it did.
    pub fn trouble(&self) -> Option<String> {
        self.status().trouble.clone()
    }

    /// Once it has made the last good copy, how many exhibits it had been given by then.
    pub fn exhibit_in_copy(&self) -> Option<u64> {
        self.status().exhibit_in_copy
    }

    /// Waits for it to write what it has been given.
    pub fn finish(self) {
        drop(self.jobs);
        let _ = self.thread.join();
    }
}

/// The thread's own state. A newer value replaces an older one that is still unwritten, so the backlog stays
/// small while the disk is full.
#[derive(Default)]
struct WriterThread {
    file: PathBuf,
    copy: Option<PathBuf>,
    /// Until this is carried out, the file is damaged or in an earlier format, and must not be written.
    postponed: Option<Replacement>,
    status: Arc<Mutex<WriterStatus>>,
    database: Option<Database>,
    rows: BTreeMap<(&'static str, String), Row>,
    files: Option<AssetFiles>,
    exhibits_given: u64,
    checkpoint: Option<(Timeline, Arc<Checkpoint>)>,
    /// The unwritten part of the journal, which starts where the file's ends.
    journal: Option<Journal>,
    /// The drawings that are still to be written, and those that last were.
    drawings: Option<Arc<KeptDrawings>>,
    written_drawings: Arc<KeptDrawings>,
    /// Given if the file is a state folder's, whose checkpoint must not say where people stood.
    people: Option<PeopleAtCheckpoint>,
    copy_due: Option<Instant>,
}

impl WriterThread {
    fn run(mut self, jobs: &mpsc::Receiver<Job>) {
        loop {
            let first = jobs.recv_timeout(RETRY);
            let ending = matches!(first, Err(RecvTimeoutError::Disconnected));
            let mut waiting = Vec::new();
            for job in first.into_iter().chain(jobs.try_iter().take(MAX_QUEUED_JOBS)) {
                match job {
                    Job::Rows(rows) => self.add_rows(rows),
                    Job::Exhibit(rows, files) => {
                        self.add_rows(rows);
                        (self.files, self.exhibits_given) = (Some(files), self.exhibits_given + 1);
                    }
                    Job::Checkpoint(timeline, checkpoint, journal) => {
                        self.people =
                            self.copy.is_some().then(|| PeopleAtCheckpoint::of(&checkpoint.state.world));
                        (self.checkpoint, self.journal) = (Some((timeline, checkpoint)), Some(journal))
                    }
                    Job::Journal(more) => {
                        if let Some(journal) = &mut self.journal {
                            journal.extend(&more);
                        }
                    }
                    Job::Drawings(drawings) => self.drawings = Some(drawings),
                    Job::Confirm(on_written) => waiting.push(on_written),
                }
            }
            let wrote_checkpoint = self.checkpoint.is_some();
            let written = self.write_drawings().and(self.write()).map_err(|error| error.to_string());
            waiting.into_iter().for_each(|on_written| on_written(written.clone()));
            let outcome =
                written.and_then(|()| self.copy_if_due(wrote_checkpoint).map_err(|error| error.to_string()));
            let mut status = self.status.lock().expect("nothing panics with the lock held");
            if let (Err(cause), None) = (&outcome, &status.trouble) {
                log::error!("cannot write {}: {cause}", self.file.display());
            }
            status.trouble = outcome.err();
            if ending {
                return;
            }
        }
    }

    fn add_rows(&mut self, rows: Vec<Row>) {
        if rows.iter().any(|row| row.kind != "plays") {
            self.copy_due = None;
        }
        self.rows.extend(rows.into_iter().map(|row| ((row.kind, row.name.clone()), row)));
    }

    fn write_drawings(&mut self) -> Result<(), StoreError> {
        if let Some(wanted) = &self.drawings {
            drawings::write(&self.file.with_file_name(""), wanted, &self.written_drawings)?;
            self.written_drawings = self.drawings.take().unwrap_or_default();
        }
        Ok(())
    }

    fn write(&mut self) -> Result<(), StoreError> {
        if let Some(replacement) = &self.postponed {
            replacement.carry_out()?;
            self.postponed = None;
        }
        if let (Some(people), Some(journal)) = (&mut self.people, &mut self.journal) {
            people.move_into(journal);
        }
        let journal =
            self.journal.as_ref().filter(|journal| journal.from < journal.until || self.checkpoint.is_some());
        if self.rows.is_empty() && journal.is_none() {
            return Ok(());
        }
        // If the write fails, the connection is dropped, and the next try opens the file afresh.
        let mut database = match self.database.take() {
            Some(database) => database,
            None => Database::for_writing(&self.file)?,
        };
        let world = self.checkpoint.as_ref().map(|(_, checkpoint)| {
            let mut world = checkpoint.state.world.clone();
            world.people.retain(|_| self.people.is_none());
            world
        });
        let checkpoint = self.checkpoint.as_ref().zip(world.as_ref());
        let checkpoint =
            checkpoint.map(|((timeline, checkpoint), world)| (*timeline, world, &checkpoint.state));
        database.write(self.rows.values(), self.files.as_ref(), checkpoint, journal)?;
        self.rows.clear();
        (self.database, self.files, self.checkpoint) = (Some(database), None, None);
        if let Some(journal) = &mut self.journal {
            *journal = Journal::starting(journal.until);
        }
        Ok(())
    }

    fn copy_if_due(&mut self, wrote_checkpoint: bool) -> Result<(), StoreError> {
        let copied = self.status.lock().expect("nothing panics with the lock held").exhibit_in_copy;
        let due = wrote_checkpoint && self.copy_due.is_none_or(|due| due <= Instant::now())
            || copied.is_some_and(|copied| copied != self.exhibits_given);
        if let (true, Some(database), Some(copy)) = (due, &self.database, &self.copy) {
            database.copy_to(copy, &[])?;
            self.copy_due = Some(Instant::now() + COPY_EVERY);
            self.status.lock().expect("nothing panics with the lock held").exhibit_in_copy =
                Some(self.exhibits_given);
        }
        Ok(())
    }
}
