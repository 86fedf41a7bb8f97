//! `coordinator` and `rehearse`: a wall in real time, until it is interrupted.

use std::net::{Ipv4Addr, SocketAddr};
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, bail};
use coordinator::{Live, LiveOptions, StaffCode, bind, serve_web};
use exhibit_config::{Bundle, LoadError};
use glam::UVec2;
use node::DisplayMode;
use protocol::WallKey;
use protocol::service::{self, Watchdog};

use crate::BadInput;
use crate::alert::Alert;
use crate::rack::{Children, NodeSettings, key_phrase};

/// The pixels of a rehearsal that has no screen to fit.
const OFFSCREEN_FIT: UVec2 = UVec2::new(1280, 720);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static RELOAD: AtomicBool = AtomicBool::new(false);

#[derive(Clone)]
pub struct Options {
    pub exhibit: Option<PathBuf>,
    pub state: Option<PathBuf>,
    pub record: Option<PathBuf>,
    /// In place of the exhibit's.
    pub listen: Option<SocketAddr>,
    pub web: Option<SocketAddr>,
}

impl Options {
    fn load(&self) -> Result<Bundle, LoadError> {
        exhibit_config::load(self.exhibit.as_deref())
    }

    fn addresses(&self, bundle: &Bundle) -> [SocketAddr; 2] {
        [self.listen.unwrap_or(bundle.addresses.listen), self.web.unwrap_or(bundle.addresses.web)]
    }

    fn open(&self, copies_to_nodes: bool) -> Result<LiveOptions> {
        ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed))?;
        if let Some(file) = &self.record {
            let made = std::fs::File::create_new(file);
            made.map_err(|error| BadInput(format!("cannot record to {}: {error}", file.display())))?;
        }
        LiveOptions::open(self.state.as_deref(), self.record.clone(), copies_to_nodes)
    }
}

fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// Saves the tank, runs `meanwhile`, and then ends or, if staff have asked for it, starts again.
fn stop(live: Live, meanwhile: impl FnOnce()) -> Result<()> {
    let restarting = live.restarting;
    live.stop();
    meanwhile();
    // The recording is finished, and is not written over.
    let mut names_the_recording = false;
    let keep = |argument: &std::ffi::OsString| {
        let follows = std::mem::replace(&mut names_the_recording, argument == "--record");
        !(follows || argument.to_string_lossy().starts_with("--record"))
    };
    if restarting { Err(service::start_again(keep).into()) } else { Ok(()) }
}

pub fn coordinate(options: &Options) -> Result<()> {
    let mut opened = options.open(true)?;
    extern "C" fn on_hang_up(_: libc::c_int) {
        RELOAD.store(true, Ordering::Relaxed);
    }
    // SAFETY: the handler only stores to an atomic. It takes the place of ctrlc's, which would stop the wall.
    unsafe { libc::signal(libc::SIGHUP, on_hang_up as *const () as libc::sighandler_t) };
    let (bundle, fault) = match (options.load(), opened.saved.exhibit.take()) {
        (Ok(bundle), last_good) => {
            opened.saved.exhibit = last_good;
            (bundle, None)
        }
        (Err(fault), Some(last_good)) => (last_good, Some(fault)),
        (Err(fault), None) => return Err(fault.into()),
    };
    let [listen, web] = options.addresses(&bundle);
    let (key, staff) = (WallKey::for_address(listen.ip())?, StaffCode::obtain(options.state.as_deref())?);
    let mut watchdog = Watchdog::ready();
    let mut keep_waiting = || {
        watchdog.feed(|| true);
        !interrupted()
    };
    let (listener, web) = (bind(listen, "listen", &mut keep_waiting)?, bind(web, "web", &mut keep_waiting)?);
    log::info!("{}: waiting for nodes on {}", bundle.name, listener.local_addr()?);
    log::info!("staff address: http://{}/", web.local_addr()?);
    if !staff.is_kept() {
        log::info!("staff code, for this run only: {}", staff.reveal());
    }
    let (mut alert, mut live) = (Alert::new(), Live::start(bundle, opened, listener, key)?);
    fault.into_iter().for_each(|fault| live.reload(Err(fault)));
    serve_web(web, live.remote(), staff)?;
    while !(interrupted() || live.restarting) {
        live.turn();
        watchdog.feed(|| true);
        alert.watch(&live);
        if RELOAD.swap(false, Ordering::Relaxed) {
            let (options, remote) = (options.clone(), live.remote());
            std::thread::spawn(move || {
                let loaded = options.load();
                remote.tell(|live| live.reload(loaded));
            });
        }
    }
    stop(live, || {})
}

pub fn rehearse(
    options: &Options,
    nodes: Option<usize>,
    display: Option<DisplayMode>,
    fit: Option<UVec2>,
) -> Result<()> {
    let mut bundle = options.load()?;
    nodes.into_iter().for_each(|count| bundle.set_node_count(count));
    let [listen, web] =
        options.addresses(&bundle).map(|at| SocketAddr::from((Ipv4Addr::LOCALHOST, at.port())));
    let (listener, web) = (bind(listen, "listen", || false)?, bind(web, "web", || false)?);
    let (opened, staff) = (options.open(false)?, StaffCode::obtain(options.state.as_deref())?);
    let display = match display.unwrap_or(DisplayMode::Windows) {
        DisplayMode::Windows => DisplayMode::Windows.if_there_is_a_display(),
        other => other,
    };
    let fit = fit.or((display == DisplayMode::Offscreen).then_some(OFFSCREEN_FIT));
    let creatures: u32 = bundle.population.iter().map(|stock| stock.count).sum();
    eprintln!(
        "Rehearsing {}: {creatures} creatures, {} panels, {} nodes.",
        bundle.name,
        bundle.wall.panels.len(),
        bundle.nodes.len()
    );
    println!(
        "Staff address: http://{0}/\nStaff code: {1}\nVisitors' address: http://{0}/visit",
        web.local_addr()?,
        staff.reveal()
    );
    eprintln!(
        "Steer with a gamepad, or with the arrow keys: Space dashes, F feeds, T taps and Enter switches."
    );
    eprintln!("Press Ctrl-C or close a window to stop.");

    let phrase = key_phrase();
    let mut children = Children::start(
        &bundle,
        listener.local_addr()?,
        &phrase,
        NodeSettings { display, fit, threads: None },
    )?;
    let mut live = Live::start(bundle, opened, listener, WallKey::new(&phrase))?;
    serve_web(web, live.remote(), staff)?;
    while !(interrupted() || live.restarting) {
        live.turn();
        match children.ended()? {
            None => {}
            Some((_, status)) if status.success() => break,
            // Killing a node is how a failure is rehearsed. On a real wall, its unit would restart it.
            Some((node, status)) if status.signal() == Some(libc::SIGKILL) => {
                log::warn!("{} was killed; starting it again", children.name(node));
                children.restart(node)?;
            }
            Some((node, status)) => bail!("{} stopped ({status})", children.name(node)),
        }
    }
    stop(live, || drop(children))
}
