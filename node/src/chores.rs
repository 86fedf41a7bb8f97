//! What a node's PC does besides stepping and drawing. None of it runs on the thread that steps.

use std::fs::{self, File};
use std::io;
use std::net::SocketAddr;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};

use anyhow::Result;
use exhibit_config::Bundle;
use gamepads::Pads;
use protocol::{Chore, Waker, Word, service};

use crate::Options;
use crate::shell::Local;
use crate::studio::Portraitist;

/// In a node's state folder.
pub const COPY_FILE: &str = "coordinator-copy.sqlite";
const PEERS_FILE: &str = "peers";
/// Any more are dropped. A copy that has a piece missing is not kept, and the next day brings another.
const QUEUED: usize = 256;

enum Job {
    Chore(Chore),
    Exhibit(Arc<Bundle>),
    Peers(Vec<SocketAddr>),
}

pub(crate) struct Chores {
    folder: Option<PathBuf>,
    pads: Option<Pads>,
    jobs: mpsc::SyncSender<Job>,
}

impl Chores {
    pub fn start(options: &Options, waker: Waker<Local>) -> Result<Self> {
        let for_pads = waker.clone();
        let pads =
            (!options.tethered).then(|| Pads::start(move |pad| for_pads.wake(Local::Say(Word::Pad(pad)))));
        let ((jobs, queue), folder) = (mpsc::sync_channel(QUEUED), options.state.clone());
        std::thread::Builder::new()
            .name("chores".to_owned())
            .spawn(move || work(&queue, folder.as_deref(), &waker))?;
        Ok(Self { folder: options.state.clone(), pads: pads.transpose()?, jobs })
    }

    pub fn known_peers(&self) -> Vec<SocketAddr> {
        let text = self.folder.as_ref().and_then(|folder| fs::read_to_string(folder.join(PEERS_FILE)).ok());
        text.unwrap_or_default().lines().filter_map(|line| line.parse().ok()).collect()
    }

    pub fn remember(&self, peers: Vec<SocketAddr>) {
        drop(self.jobs.try_send(Job::Peers(peers)));
    }

    pub fn exhibit(&self, bundle: &Arc<Bundle>) {
        self.pads.iter().for_each(|pads| pads.use_mappings(&bundle.gamepad_mappings));
        drop(self.jobs.try_send(Job::Exhibit(Arc::clone(bundle))));
    }

    pub fn take(&mut self, chore: Chore) {
        match chore {
            Chore::Rumble(port) => self.pads.iter().for_each(|pads| pads.rumble(port.clone())),
            Chore::Restart => log::error!("cannot start again: {}", service::start_again(|_| true)),
            slow => drop(self.jobs.try_send(Job::Chore(slow))),
        }
    }
}

fn work(jobs: &mpsc::Receiver<Job>, folder: Option<&Path>, waker: &Waker<Local>) {
    crate::display::yield_to_stepping();
    let (mut exhibit, mut portraitist) = (None, Portraitist::default());
    for job in jobs {
        let written = match (job, folder, &exhibit) {
            (Job::Exhibit(bundle), ..) => {
                exhibit = Some(bundle);
                continue;
            }
            (Job::Chore(Chore::Portrait(number, species)), _, Some(exhibit)) => {
                let jpeg = portraitist.draw(exhibit, *species).map_err(|error| format!("{error:#}"));
                waker.wake(Local::Say(Word::Portrait(number, jpeg)));
                continue;
            }
            (Job::Peers(peers), Some(folder), _) => {
                let lines: String = peers.iter().map(|peer| format!("{peer}\n")).collect();
                write_piece(&folder.join(PEERS_FILE), 0, lines.as_bytes(), true)
            }
            (Job::Chore(Chore::Copy { offset, piece, last }), Some(folder), _) => {
                write_piece(&folder.join(COPY_FILE), offset, &piece, last)
            }
            _ => continue,
        };
        written.unwrap_or_else(|error| log::warn!("cannot write in the state folder: {error}"));
    }
}

/// The file is replaced only once the new one is whole and on the disk.
fn write_piece(path: &Path, offset: u64, piece: &[u8], last: bool) -> io::Result<()> {
    fs::create_dir_all(path.with_file_name(""))?;
    let unfinished = path.with_extension("part");
    let file = File::options().write(true).create(true).truncate(offset == 0).open(&unfinished)?;
    if file.metadata()?.len() == offset {
        file.write_all_at(piece, offset)?;
        if last {
            file.sync_all()?;
            fs::rename(unfinished, path)?;
        }
    }
    Ok(())
}
