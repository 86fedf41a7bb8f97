//! Projectors, through PJLink. Each has a thread, so that one which hangs holds up nothing else.

mod connection;
mod follower;
mod passwords;
mod pjlink;

use std::io;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use exhibit_config::Projector;

use self::connection::Connection;
use self::follower::Follower;
pub use self::follower::{FaultKind, ProjectorStatus};
pub use self::passwords::password_for;
pub use self::pjlink::{Pjlink, PjlinkError, Power};
use crate::lock;

/// A handle on one projector's thread. Once this is dropped, the thread ends and leaves the projector as it is.
pub struct ProjectorControl {
    /// The handle writes `wanted_on`, and the thread the rest.
    status: Arc<Mutex<ProjectorStatus>>,
    /// Ends the thread's wait for its next call.
    nudge: mpsc::SyncSender<()>,
}

impl ProjectorControl {
    pub fn start(projector: Projector, password: Option<String>, wanted_on: bool) -> io::Result<Self> {
        let (address, mut follower) = (projector.pjlink, Follower::new(projector, password));
        let status = Arc::new(Mutex::new(ProjectorStatus { wanted_on, ..follower.status.clone() }));
        let ((nudge, nudges), shared) = (mpsc::sync_channel(1), Arc::clone(&status));
        std::thread::Builder::new().name("projector".to_owned()).spawn(move || {
            loop {
                let (before, stream) = (follower.status.clone(), Connection::open(address));
                let wanted_on = lock(&shared).wanted_on;
                let wait = follower.call(stream, wanted_on, Instant::now());
                log_change(&before, &follower.status);
                let mut status = lock(&shared);
                *status = ProjectorStatus { wanted_on: status.wanted_on, ..follower.status.clone() };
                drop(status);
                if nudges.recv_timeout(wait) == Err(RecvTimeoutError::Disconnected) {
                    return;
                }
            }
        })?;
        Ok(Self { status, nudge })
    }

    pub fn set_wanted_on(&self, wanted_on: bool) {
        if std::mem::replace(&mut lock(&self.status).wanted_on, wanted_on) != wanted_on {
            let _ = self.nudge.try_send(());
        }
    }

    pub fn status(&self) -> ProjectorStatus {
        lock(&self.status).clone()
    }
}

fn log_change(before: &ProjectorStatus, after: &ProjectorStatus) {
    let name = &after.name;
    if let Some(fault) = after.fault.as_ref().filter(|_| before.fault.is_none()) {
        log::warn!("the projector {name} {fault}");
    }
    if let Some(power) = after.power.filter(|_| after.power != before.power) {
        log::info!("the projector {name} is {}", power.word());
    }
}
