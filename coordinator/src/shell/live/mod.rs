//! A wall in real time: the coordinator and the director, with the disk, the pads and the clock.

mod portraits;
mod reload;
mod status;

use std::net::{SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use exhibit_config::Bundle;
use gamepads::PadReader;
use models::Species;
use protocol::{BackgroundTask, Timeline, Waker, WallKey};
use tank::State;

use self::portraits::{PortraitReply, Portraits};
use self::reload::ExhibitFault;
use super::backup_sender::BackupSender;
use super::gallery::GalleryControl;
use super::server::Server;
use crate::director::COORDINATOR;
use crate::drawings::{Intake, ScanFolders};
use crate::health::HealthMonitor;
use crate::store::{Row, SavedState, StateFolder, StateSaver};
use crate::{Clock, Coordinator, Director, RackEvent, RequestError, RunMode, StartingTank};

/// How often the director is updated when nothing has happened.
const UPDATE_INTERVAL: Duration = Duration::from_millis(25);
/// How long a wall that is stopping waits for its last checkpoint.
const STOP_TIMEOUT: Duration = Duration::from_secs(3);

/// Work that another thread has sent to the main loop.
type Call = Box<dyn FnOnce(&mut LiveWall) + Send>;

/// What a live wall starts from, and where it saves.
pub struct LiveWallOptions {
    /// The state folder, and what it held. Without one, nothing is kept.
    pub folder: Option<StateFolder>,
    pub saved: SavedState,
    /// What staff are to be told of how the folder was found.
    pub damage: Option<String>,
    pub recording: Option<PathBuf>,
    /// Whether it is all on this PC. The nodes then get no copy of the state, and the gallery is left alone.
    pub is_rehearsal: bool,
}

/// A running wall. Its owner calls [`Self::turn`] in a loop and [`Self::stop_or_restart`] at the end. Other
/// threads reach it through a [`WallHandle`], whose calls run between turns.
pub struct LiveWall {
    pub(super) server: Server<Call>,
    director: Director,
    saver: StateSaver,
    health: HealthMonitor,
    damage: Option<String>,
    /// Why the exhibit's file was refused, if the wall is running on an earlier one.
    exhibit_fault: Option<ExhibitFault>,
    /// Staff have asked for every process to start again.
    restart_requested: bool,
    backups: Option<BackupSender>,
    gallery: GalleryControl,
    pads: PadReader,
    intake: Arc<Intake>,
    scan_folders: ScanFolders,
    portraits: Portraits,
    next_update: Instant,
}

/// Reaches a running wall from another thread.
#[derive(Clone)]
pub struct WallHandle(Waker<Call>);

impl WallHandle {
    /// Runs `call` on the main loop, without waiting for it.
    pub fn send(&self, call: impl FnOnce(&mut LiveWall) + Send + 'static) {
        self.0.wake(Box::new(call));
    }
}

/// Starts this process again without `--record`, so that a finished recording is not written over.
pub(super) fn restart_without_recording() -> std::io::Error {
    let mut after_record = false;
    let keep = |argument: &std::ffi::OsString| {
        let is_its_value = std::mem::replace(&mut after_record, argument == "--record");
        !(is_its_value || argument.to_string_lossy().starts_with("--record"))
    };
    service::restart(keep)
}

impl LiveWall {
    pub fn start(
        exhibit: Bundle,
        options: LiveWallOptions,
        listener: TcpListener,
        key: WallKey,
    ) -> Result<Self> {
        let LiveWallOptions { folder, saved, damage, recording, is_rehearsal } = options;
        let described = Row::json("wall", "exhibit", &exhibit);
        let tank = match saved.tank_number {
            Some(number) => number,
            None if folder.is_some() => getrandom::u64()?,
            // With nowhere to keep a number, the same exhibit is taken to be the same tank.
            None => u64::from_le_bytes(
                *blake3::hash(described.value.as_deref().unwrap_or_default())
                    .as_bytes()
                    .first_chunk()
                    .expect("a hash is longer"),
            ),
        };
        let mut previous = saved.exhibit;
        if saved.simulation_version.is_some_and(|version| version != tank::SIMULATION_VERSION) {
            // An upgrade may retune the built-in species. Nobody edited them, so staff keep their sliders.
            for old in previous.iter_mut().flat_map(|previous| &mut previous.species) {
                if let Some(new) = exhibit.species.iter().find(|new| new.name == old.name) {
                    old.clone_from(new);
                }
            }
        }
        let director = Director::new(exhibit, previous.as_ref(), saved.user_data)
            .with_memory(service::memory_bytes())
            .with_drawings(saved.drawings)
            .with_first_revision(getrandom::u64()? >> 32);
        let origin = match saved.origin {
            Some(origin) => StartingTank { timeline: Timeline { tank, ..origin.timeline }, ..origin },
            None => StartingTank::new(tank, State::opening(director.bundle())),
        };
        let coordinator = Coordinator::new(
            Bundle::clone(director.bundle()),
            origin,
            getrandom::u64()?,
            RunMode::RealTime,
            Instant::now(),
        );
        let server: Server<Call> = Server::start(coordinator, listener, key)?;

        let handle = WallHandle(server.net.waker());
        let gallery =
            GalleryControl::new(server.net.address().ip(), is_rehearsal, handle.clone(), Instant::now());
        let pads = PadReader::start(move |pad| {
            handle.send(|live| {
                live.director.handle_event(RackEvent::Pad {
                    pc: COORDINATOR.to_owned(),
                    boot_id: service::boot_id(),
                    pad,
                });
                live.update();
            });
        })?;
        pads.use_mappings(&director.bundle().gamepad_mappings);
        let (intake, mut scan_folders) =
            (Arc::new(Intake::new(WallHandle(server.net.waker()))), ScanFolders::default());
        scan_folders.follow(&director.bundle().drawings.folders, &intake);
        let first = vec![Row::json("wall", "tank", &tank), described];
        let saver = StateSaver::start(folder, recording, first, director.bundle().files.clone())?;
        Ok(Self {
            server,
            director,
            saver,
            health: HealthMonitor::new(Instant::now()),
            damage,
            exhibit_fault: None,
            restart_requested: false,
            backups: (!is_rehearsal).then(BackupSender::default),
            gallery,
            pads,
            intake,
            scan_folders,
            portraits: Portraits::default(),
            next_update: Instant::now(),
        })
    }

    pub fn address(&self) -> SocketAddr {
        self.server.net.address()
    }

    pub fn handle(&self) -> WallHandle {
        WallHandle(self.server.net.waker())
    }

    pub fn coordinator(&self) -> &Coordinator {
        &self.server.coordinator
    }

    /// Does what is due, then waits a moment for one thing to happen.
    pub fn turn(&mut self) {
        if let Some(call) = self.server.turn(self.next_update.saturating_duration_since(Instant::now())) {
            call(self);
        }
        let mut due = Instant::now() >= self.next_update;
        while let Some(event) = self.server.coordinator.poll_event() {
            due = true;
            match &event {
                RackEvent::Opened => self.saver.opened(&mut self.server.coordinator),
                RackEvent::Lost(node) => {
                    if let Some(sender) = &mut self.backups {
                        sender.forget(node);
                    }
                }
                RackEvent::Portrait(number, jpeg) => self.portraits.deliver(*number, jpeg.clone()),
                RackEvent::Pad { .. } | RackEvent::Fingers(..) | RackEvent::Touched(_) => {}
            }
            self.director.handle_event(event);
        }
        if due {
            self.update();
        }
    }

    /// Has the director bring the coordinator up to date, and saves what has changed.
    pub(crate) fn update(&mut self) {
        let (clock, coordinator) = (Clock::read(), &mut self.server.coordinator);
        self.gallery.take_commands(&mut self.director, &clock);
        self.director.update(coordinator, &clock);
        self.gallery.update(&mut self.director, coordinator, &clock);
        self.director.rumble(coordinator, &clock).into_iter().for_each(|port| self.pads.rumble(port));
        self.saver.save_changes(&self.director, coordinator, clock.now);
        self.health.observe(coordinator, clock.now);
        if clock.now >= self.next_update {
            self.next_update = clock.now + UPDATE_INTERVAL;
            coordinator.probe_input_delay(clock.now);
            if let Some((sender, (copy, exhibit))) = self.backups.as_mut().zip(self.saver.last_good_copy()) {
                sender
                    .send_next_piece(&copy, exhibit, coordinator, clock.now)
                    .unwrap_or_else(|error| log::debug!("cannot send the copy: {error}"));
            }
            self.read_tank_for_words(clock.now);
        }
    }

    /// Passes on what the sensors have in view, in time for the next tick.
    pub(super) fn take_sensor_reports(&mut self) {
        self.gallery.take_sensor_reports(&mut self.director);
        self.director.place_people(&mut self.server.coordinator, Instant::now());
    }

    /// Reads the newest checkpoint on another thread, if the director's words need that.
    fn read_tank_for_words(&mut self, now: Instant) {
        if let Some(request) = self.director.reading_wanted(&self.server.coordinator, now) {
            let handle = self.handle();
            let read = move || {
                service::lower_thread_priority();
                let reading = request.read();
                handle.send(|live| live.director.take_reading(reading, Instant::now()));
            };
            if let Err(error) = std::thread::Builder::new().name("reading".to_owned()).spawn(read) {
                log::warn!("the wall will label no more animals, because a thread cannot start: {error}");
            }
        }
    }

    pub(crate) fn note_touchscreen(&mut self, now: Instant) {
        self.director.note_touchscreen(now);
    }

    pub(crate) fn intake(&self) -> Arc<Intake> {
        self.intake.clone()
    }

    pub(crate) fn director(&self) -> &Director {
        &self.director
    }

    /// Carries out one of the director's actions, and passes its effects to the coordinator and the disk.
    pub(crate) fn apply<T>(
        &mut self,
        action: impl FnOnce(&mut Director, &mut Coordinator, &Clock) -> Result<T, RequestError>,
    ) -> Result<T, RequestError> {
        let reply = action(&mut self.director, &mut self.server.coordinator, &Clock::read())?;
        self.update();
        Ok(reply)
    }

    /// Whether the wall has a state folder.
    pub(crate) fn is_saving(&self) -> bool {
        self.saver.has_state_folder()
    }

    /// Calls `tell` once every change so far is on the disk, or with the reason why it is not.
    pub(crate) fn when_saved(&self, tell: impl FnOnce(Result<(), String>) + Send + 'static) {
        self.saver.confirm(tell);
    }

    pub(crate) fn dismiss_damage_notice(&mut self) {
        self.damage = None;
    }

    pub(crate) fn request_thumbnails(&mut self) {
        self.server.coordinator.request_thumbnails();
    }

    pub(crate) fn ask_for_portrait(&mut self, species: Species, asker: PortraitReply) {
        self.portraits.ask(species, asker, &mut self.server.coordinator);
    }

    /// Has the coordinator and every node start again, once the main loop next looks.
    pub(crate) fn request_restart(&mut self) {
        self.restart_requested = true;
    }

    pub fn restart_requested(&self) -> bool {
        self.restart_requested
    }

    /// Saves the tank and runs `clean_up`. If staff have asked for a restart, the process then starts again.
    pub fn stop_or_restart(self, clean_up: impl FnOnce()) -> Result<()> {
        let restart = self.restart_requested;
        self.stop();
        clean_up();
        if restart { Err(restart_without_recording().into()) } else { Ok(()) }
    }

    /// Takes a last checkpoint if it can, and returns once everything is on the disk.
    pub(super) fn stop(mut self) {
        self.director.begin_stopping();
        self.next_update = Instant::now();
        let give_up = Instant::now() + STOP_TIMEOUT;
        self.update();
        while self.coordinator().checkpoint().state.world.tick < self.coordinator().present()
            && self.coordinator().connected_nodes().next().is_some()
            && Instant::now() < give_up
        {
            self.turn();
        }
        if self.restart_requested {
            for node in self.coordinator().connected_nodes().collect::<Vec<_>>() {
                self.server.coordinator.send_task(node, BackgroundTask::Restart);
            }
            self.server.turn(Duration::ZERO);
        }
        let checkpoint = self.server.coordinator.checkpoint();
        log::info!(
            "stopping at tick {}, with the state hash {}",
            checkpoint.state.world.tick.0,
            checkpoint.hash
        );
        self.saver.finish(&mut self.server.coordinator);
        // The links' thread may still be sending.
        std::thread::sleep(Duration::from_millis(if self.restart_requested { 200 } else { 0 }));
    }
}
