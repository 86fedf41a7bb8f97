//! When a live wall writes what, to its state folder and to any recording.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use exhibit_config::{AssetFiles, Bundle};

use super::writer::{Job, Writer};
use super::{Row, StateFolder};
use crate::{Coordinator, Director, KeptDrawings, UserData};

const JOURNAL_EVERY: Duration = Duration::from_secs(1);
/// The least and the most time between saved checkpoints. A large tank is saved less often, to spare the
/// disk.
const CHECKPOINT_EVERY_S: [usize; 2] = [60, 300];
const CHECKPOINT_BYTES_PER_S: usize = 200_000;

/// Decides when to save, and hands the work to a [`Writer`] for each file. Call [`Self::opened`] whenever the
/// tank opens, [`Self::save_changes`] after every change and several times a second, and [`Self::finish`] at the end.
/// Only the last waits for the disk.
pub(crate) struct StateSaver {
    state: Option<(StateFolder, Writer)>,
    recording: Option<Writer>,
    /// How many timelines have begun. A recording holds only the first.
    timelines: u32,
    /// What the writer has been given. It starts empty, so everything is written once at each start.
    user_data: UserData,
    drawings: Arc<KeptDrawings>,
    journal_due: Instant,
    checkpoint_due: Instant,
}

impl StateSaver {
    /// `first` is written to both files at once, and the exhibit's `files` to the state folder.
    pub fn start(
        folder: Option<StateFolder>,
        recording: Option<PathBuf>,
        first: Vec<Row>,
        files: AssetFiles,
    ) -> std::io::Result<Self> {
        let mut state = None;
        if let Some(folder) = folder {
            let writer =
                Writer::start(folder.live_file(), Some(folder.last_good_file()), folder.take_postponed())?;
            writer.submit(Job::Exhibit(first.clone(), files));
            state = Some((folder, writer));
        }
        let recording = recording.map(|file| Writer::start(file, None, None)).transpose()?;
        if let Some(writer) = &recording {
            writer.submit(Job::Rows([first, vec![Row::json("wall", "recording", &true)]].concat()));
        }
        Ok(Self {
            state,
            recording,
            timelines: 0,
            user_data: UserData::default(),
            drawings: Arc::default(),
            journal_due: Instant::now(),
            checkpoint_due: Instant::now(),
        })
    }

    fn writer(&self) -> Option<&Writer> {
        self.state.as_ref().map(|(_, writer)| writer)
    }

    /// Whether there is a state folder.
    pub fn has_state_folder(&self) -> bool {
        self.state.is_some()
    }

    /// Why a file cannot be written at the moment, if one cannot.
    pub fn trouble(&self) -> Option<String> {
        self.writer().into_iter().chain(&self.recording).find_map(Writer::trouble)
    }

    /// The path of the last good copy, once this process has made one, and the number of the exhibit in it.
    pub fn last_good_copy(&self) -> Option<(PathBuf, u64)> {
        let (folder, writer) = self.state.as_ref()?;
        Some((folder.last_good_file(), writer.exhibit_in_copy()?))
    }

    /// Calls `on_written` when everything so far is on the disk, or with the reason that it is not.
    pub fn confirm(&self, on_written: impl FnOnce(Result<(), String>) + Send + 'static) {
        match self.writer() {
            Some(writer) => _ = writer.submit(Job::Confirm(Box::new(on_written))),
            None => on_written(Ok(())),
        }
    }

    /// Saves the exhibit to fall back on if its file later has a fault.
    pub fn save_exhibit(&self, exhibit: &Bundle) {
        if let Some(writer) = self.writer() {
            writer.submit(Job::Exhibit(vec![Row::json("wall", "exhibit", exhibit)], exhibit.files.clone()));
        }
    }

    /// Saves the tank as it opens. A recording holds only the first opening.
    pub fn opened(&mut self, coordinator: &mut Coordinator) {
        self.timelines += 1;
        if self.timelines == 1 {
            if let Some(writer) = &self.recording {
                submit_checkpoint(writer, coordinator);
            }
        } else if let Some(writer) = self.recording.take() {
            log::warn!(
                "the recording ends here, since the tank has another size or pace, or has dropped ticks"
            );
            writer.finish();
        }
        self.save_checkpoint(coordinator, Instant::now());
    }

    fn save_checkpoint(&mut self, coordinator: &Coordinator, now: Instant) {
        let [least, most] = CHECKPOINT_EVERY_S;
        let seconds = (size_of_val(&coordinator.checkpoint().state.creatures[..]) / CHECKPOINT_BYTES_PER_S)
            .clamp(least, most);
        self.checkpoint_due = now + Duration::from_secs(seconds as u64);
        if let Some(writer) = self.writer() {
            submit_checkpoint(writer, coordinator);
        }
    }

    /// Saves the inputs since the last call. Returns whether any ticks have passed.
    fn save_journal(&mut self, coordinator: &mut Coordinator) -> bool {
        let (journal, checkpoint) = (coordinator.take_journal(), coordinator.checkpoint());
        if let Some(writer) = &self.recording
            && self.timelines > 0
        {
            writer.submit(Job::Journal(journal.clone()));
            writer.submit(Job::Rows(vec![Row::json(
                "tank",
                "mark",
                &(checkpoint.state.world.tick, checkpoint.hash.to_string()),
            )]));
        }
        let moved = journal.from < journal.until;
        if let Some(writer) = self.writer() {
            writer.submit(Job::Journal(journal));
        }
        moved
    }

    /// Submits whatever staff and visitors have changed, and the journal and a checkpoint if they are due.
    pub fn save_changes(&mut self, director: &Director, coordinator: &mut Coordinator, now: Instant) {
        let rows = director.user_data().changes_from(&self.user_data);
        if !rows.is_empty() && self.writer().is_none_or(|writer| writer.submit(Job::Rows(rows))) {
            self.user_data = director.user_data().clone();
        }
        let drawings = director.kept_drawings();
        if !Arc::ptr_eq(drawings, &self.drawings)
            && self.writer().is_none_or(|writer| writer.submit(Job::Drawings(drawings.clone())))
        {
            self.drawings = drawings.clone();
        }
        if now >= self.journal_due {
            self.journal_due = now + JOURNAL_EVERY;
            if self.save_journal(coordinator) && now >= self.checkpoint_due {
                self.save_checkpoint(coordinator, now);
            }
        }
    }

    /// Saves the tank, and waits until it is on the disk.
    pub fn finish(mut self, coordinator: &mut Coordinator) {
        self.save_journal(coordinator);
        self.save_checkpoint(coordinator, Instant::now());
        if let Some(writer) = self.recording {
            writer.finish();
        }
        // The folder stays locked until its writer has finished.
        if let Some((_folder, writer)) = self.state {
            writer.finish();
        }
    }
}

fn submit_checkpoint(writer: &Writer, coordinator: &Coordinator) {
    if let Some(timeline) = coordinator.timeline() {
        writer.submit(Job::Checkpoint(
            timeline,
            coordinator.checkpoint().clone(),
            coordinator.journal().clone(),
        ));
    }
}
