//! What a node's PC does besides stepping and drawing. None of it runs on the thread that steps.

use std::net::SocketAddr;
use std::sync::{Arc, mpsc};

use anyhow::Result;
use exhibit_config::{Bundle, NodeId};
use gamepads::PadReader;
use protocol::{BackgroundTask, NodeUpdate, Waker};

use super::events::ShellEvent;
use super::folder::NodeFolder;
use super::options::Options;
use super::portraits::PortraitRenderer;
use super::sound_cards::SoundCards;

/// Jobs beyond this many are dropped. A copy that has a piece missing is not kept, and the next day brings another.
const QUEUED: usize = 256;

enum Job {
    Task(BackgroundTask),
    Exhibit(Arc<Bundle>),
    Peers(Vec<SocketAddr>),
}

/// The pads, the sound cards, and a thread for portraits and the state folder.
pub(super) struct BackgroundTasks {
    pads: Option<PadReader>,
    sound: SoundCards,
    jobs: mpsc::SyncSender<Job>,
}

impl BackgroundTasks {
    pub fn start(options: &Options, waker: Waker<ShellEvent>) -> Result<Self> {
        let (for_pads, sound) = (waker.clone(), SoundCards::new(waker.clone()));
        let pads = (!options.tethered)
            .then(|| PadReader::start(move |pad| for_pads.wake(ShellEvent::Update(NodeUpdate::Pad(pad)))));
        let ((jobs, queue), folder) = (mpsc::sync_channel(QUEUED), options.state.clone());
        std::thread::Builder::new()
            .name("tasks".to_owned())
            .spawn(move || run_jobs(&queue, folder.as_ref(), &waker))?;
        Ok(Self { pads: pads.transpose()?, sound, jobs })
    }

    pub fn save_peers(&self, peers: Vec<SocketAddr>) {
        drop(self.jobs.try_send(Job::Peers(peers)));
    }

    pub fn set_bundle(&mut self, bundle: &Arc<Bundle>, me: NodeId) {
        self.sound.set_bundle(bundle, me);
        if let Some(pads) = &self.pads {
            pads.use_mappings(&bundle.gamepad_mappings);
        }
        drop(self.jobs.try_send(Job::Exhibit(Arc::clone(bundle))));
    }

    pub fn run(&mut self, task: BackgroundTask) {
        match task {
            BackgroundTask::Rumble(port) => {
                if let Some(pads) = &self.pads {
                    pads.rumble(port);
                }
            }
            BackgroundTask::Sound(update) => self.sound.hear(&update),
            BackgroundTask::Restart => log::error!("cannot start again: {}", service::restart(|_| true)),
            slow => drop(self.jobs.try_send(Job::Task(slow))),
        }
    }
}

fn run_jobs(jobs: &mpsc::Receiver<Job>, folder: Option<&NodeFolder>, waker: &Waker<ShellEvent>) {
    service::lower_thread_priority();
    let (mut exhibit, mut portraits) = (None, PortraitRenderer::default());
    for job in jobs {
        let written = match (job, folder, &exhibit) {
            (Job::Exhibit(bundle), ..) => {
                exhibit = Some(bundle);
                continue;
            }
            (Job::Task(BackgroundTask::Portrait(number, species)), _, Some(exhibit)) => {
                let jpeg = portraits.draw(exhibit, *species).map_err(|error| format!("{error:#}"));
                waker.wake(ShellEvent::Update(NodeUpdate::Portrait(number, jpeg)));
                continue;
            }
            (Job::Peers(peers), Some(folder), _) => folder.save_peers(&peers),
            (Job::Task(BackgroundTask::Copy { offset, piece, last }), Some(folder), _) => {
                folder.save_piece_of_copy(offset, &piece, last)
            }
            _ => continue,
        };
        written.unwrap_or_else(|error| log::warn!("cannot write in the state folder: {error}"));
    }
}
