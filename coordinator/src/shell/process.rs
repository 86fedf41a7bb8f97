//! `fishtank coordinator`: the main loop, from the command's options to the end of the process.

use std::net::SocketAddr;
use std::path::PathBuf;

use anyhow::{Result, bail};
use exhibit_config::{Bundle, LoadError};
use protocol::{Claim, WallKey};
use service::{OnHangUp, ServiceStatus, Signals, Watchdog};

use super::alert::Alert;
use super::appointment::Appointment;
use super::live::{LiveWall, LiveWallOptions, restart_without_recording};
use super::replaced;
use super::server::bind;
use crate::store::StateFolder;
use crate::web::{StaffCode, serve_web};

/// The options that `fishtank coordinator` and `fishtank rehearse` share.
#[derive(Clone)]
pub struct Options {
    pub exhibit: Option<PathBuf>,
    pub state: Option<PathBuf>,
    pub record: Option<PathBuf>,
    // These two take the place of the exhibit's addresses.
    pub listen: Option<SocketAddr>,
    pub web: Option<SocketAddr>,
}

/// The file for `--record` cannot be made.
#[derive(Debug, thiserror::Error)]
#[error("cannot record to {}: {}", .0.display(), .1)]
pub struct RecordingError(PathBuf, std::io::Error);

impl Options {
    pub fn load_exhibit(&self) -> Result<Bundle, LoadError> {
        exhibit_config::load(self.exhibit.as_deref())
    }

    /// The address for the nodes, and the one for the pages.
    pub fn addresses(&self, bundle: &Bundle) -> [SocketAddr; 2] {
        [self.listen.unwrap_or(bundle.addresses.listen), self.web.unwrap_or(bundle.addresses.web)]
    }

    /// Makes the recording's file, and takes and reads the state folder.
    pub fn open_state(&self, is_rehearsal: bool) -> Result<LiveWallOptions> {
        if let Some(file) = &self.record {
            std::fs::File::create_new(file).map_err(|error| RecordingError(file.clone(), error))?;
        }
        let folder = self.state.as_deref().map(StateFolder::lock).transpose()?;
        let (saved, damage) = folder.as_ref().map(StateFolder::open).transpose()?.unwrap_or_default();
        Ok(LiveWallOptions { folder, saved, damage, recording: self.record.clone(), is_rehearsal })
    }
}

/// Runs the coordinator of a real wall until it is told to stop. SIGHUP reloads the exhibit.
pub fn run(options: &Options) -> Result<()> {
    let signals = Signals::catch(OnHangUp::Reload)?;
    let mut state = options.open_state(false)?;
    let (appointment, damage) =
        options.state.as_deref().map(Appointment::read_or_set_aside).unwrap_or_default();
    state.damage =
        state.damage.take().into_iter().chain(damage).reduce(|first, second| format!("{first} {second}"));
    let (bundle, exhibit_fault) = match options.load_exhibit() {
        Ok(bundle) => (bundle, None),
        Err(fault) => {
            let Some(saved) = state.saved.exhibit.take() else { return Err(fault.into()) };
            // A PC that has been promoted has no exhibit files, and nothing is wrong with that.
            let was_promoted =
                appointment.appointed_at > 0 && !options.exhibit.as_ref().is_some_and(|path| path.exists());
            (saved, (!was_promoted).then_some(fault))
        }
    };
    let [listen, web] = options.addresses(&bundle);
    let key = WallKey::checked(listen.ip(), service::wall_key())?;
    let staff = StaffCode::obtain(options.state.as_deref())?;

    let mut watchdog = Watchdog::ready();
    let mut keep_waiting = || {
        watchdog.feed(
            true,
            ServiceStatus::NotWorking(format!("this PC does not have the address {}", listen.ip())),
        );
        !signals.stop_requested()
    };
    if let Some(successor) = appointment.replaced_by {
        return replaced::redirect(bind(web, "web", keep_waiting)?, successor, &signals, watchdog);
    }
    let (listener, web) = (bind(listen, "listen", &mut keep_waiting)?, bind(web, "web", &mut keep_waiting)?);
    let claim = Claim {
        appointed_at: appointment.appointed_at,
        listen: listener.local_addr()?,
        web: web.local_addr()?,
    };
    log::info!("{}: waiting for nodes on {}", bundle.name, listener.local_addr()?);
    log::info!("staff address: http://{}/", web.local_addr()?);
    if !staff.is_kept() {
        log::info!("staff code, for this run only: {}", staff.reveal());
    }

    let (mut alert, mut live) = (Alert::new(), LiveWall::start(bundle, state, listener, key)?);
    if let Some(fault) = exhibit_fault {
        live.reload(Err(fault));
    }
    live.server.claim(claim, &appointment.others);
    serve_web(web, live.handle(), staff)?;
    while !(signals.stop_requested() || live.restart_requested()) {
        live.turn();
        if watchdog.is_due() {
            watchdog.feed(true, ServiceStatus::Working);
        }
        if let Some(successor) = live.server.successor() {
            return stand_down(live, Appointment { replaced_by: Some(successor), ..appointment }, options);
        }
        alert.watch(&live);
        if signals.take_reload() {
            reload_in_background(options, &live);
        }
    }
    live.stop_or_restart(|| {})
}

/// Saves the tank and starts the process again, which then only sends pages on to the successor.
fn stand_down(live: LiveWall, appointment: Appointment, options: &Options) -> Result<()> {
    live.stop();
    let Some(folder) = &options.state else { bail!("another coordinator has replaced this one") };
    appointment.write(folder)?;
    Err(restart_without_recording().into())
}

/// Reading an exhibit can take longer than a tick, so it is done on a thread of its own.
fn reload_in_background(options: &Options, live: &LiveWall) {
    let (options, handle) = (options.clone(), live.handle());
    std::thread::spawn(move || {
        let loaded = options.load_exhibit();
        handle.send(|live| live.reload(loaded));
    });
}
