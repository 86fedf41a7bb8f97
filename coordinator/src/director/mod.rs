//! The director decides what the tank should be, from the exhibit and from what staff and visitors have
//! done, and gives the coordinator the inputs that make it so. It has no sockets, disk or clock.

mod capacity;
mod commentary;
mod creatures;
mod drawings;
mod drawings_in_tank;
mod hours;
mod lost_dials;
mod overload;
mod overview;
mod pad_session;
mod pads;
mod patch;
mod people;
mod plays;
mod presets;
mod quiet_hour;
mod school;
mod settings;
mod shows;
mod species;
mod staff;
mod stations;
mod target;
mod timed_changes;
mod undo;
mod user_data;
mod visitors;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Instant;

pub use commentary::{ReadingRequest, TankReading};
pub(crate) use creatures::CreaturesAt;
pub(crate) use drawings::{DrawingState, DrawingsOverview};
use exhibit_config::Bundle;
use jiff::ZonedDateTime;
use models::{Species, SpeciesId, Water};
pub(crate) use overview::Overview;
pub(crate) use pads::COORDINATOR;
pub(crate) use patch::{Weights, merge};
pub use people::LiningUpStage;
use schemars::JsonSchema;
use serde::Serialize;
pub(crate) use settings::Settings;
pub use shows::{ShowProgress, left_out_of_show};
pub(crate) use species::{LoadedUpload, NewSpecies};
use tank::Input;
pub use user_data::UserData;
pub(crate) use visitors::{ReleaseReply, ReleaseRequest, VisitorChoices, VisitorState};

use self::capacity::{Capacity, Demand};
use self::commentary::Commentary;
use self::creatures::RecentRelease;
use self::overload::Overload;
use self::pad_session::PadSession;
use self::pads::Pads;
use self::people::People;
use self::school::SchoolOffsets;
use self::shows::{Shows, TankOffsets};
use self::target::Target;
use self::timed_changes::TimedChanges;
use self::undo::UndoStack;
use crate::{Coordinator, Halt, HappeningCursor, RackEvent, WallState};

/// Why a request was refused. A refused request changes nothing.
#[derive(Debug, PartialEq)]
pub enum RequestError {
    /// The request is malformed, or a value is out of range.
    Bad(String),
    Forbidden(String),
    /// It names something that does not exist.
    Unknown(String),
    /// It is sound, but cannot be done with the wall as it is now.
    Conflict(String),
    /// It may succeed if it is sent again in a moment.
    Busy(String),
}

impl RequestError {
    pub(crate) fn into_cause(self) -> String {
        let (Self::Bad(cause)
        | Self::Forbidden(cause)
        | Self::Unknown(cause)
        | Self::Conflict(cause)
        | Self::Busy(cause)) = self;
        cause
    }
}

/// What a staff action did.
#[derive(Debug, Default, Serialize, JsonSchema)]
pub struct Confirmation {
    /// In words for staff. If the tank is not running, it also says when the change will show.
    pub message: String,
    /// How many creatures were let out, sent or called off.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<u32>,
    /// The species that was added or replaced.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Whether the action shows only once the tank ticks.
    #[serde(skip)]
    needs_tick: bool,
}

impl Confirmation {
    /// For an action that takes effect whether or not the tank is running.
    pub(crate) fn immediate(message: impl Into<String>) -> Self {
        Self { message: message.into(), ..Self::default() }
    }

    /// For an action that takes effect at the next tick.
    fn at_next_tick(message: impl Into<String>) -> Self {
        Self { needs_tick: true, ..Self::immediate(message) }
    }

    /// Adds to the message when the action will show, if the wall's state holds it back.
    pub(crate) fn mention_delay(&mut self, state: WallState) {
        if self.needs_tick {
            self.message += match state {
                WallState::Running => "",
                WallState::Paused => " It will show when the pause ends.",
                WallState::Resting => " It will show when the wall opens.",
                WallState::Waiting | WallState::Starting => " It will show once the wall is running.",
            };
        }
    }
}

/// The present moment, which callers pass to the director so that tests can make time jump.
#[derive(Clone)]
pub struct Clock {
    pub now: Instant,
    /// The date and time at the museum.
    pub local: ZonedDateTime,
}

impl Clock {
    pub fn read() -> Self {
        Self { now: Instant::now(), local: ZonedDateTime::now() }
    }

    fn day(&self) -> String {
        self.local.date().to_string()
    }
}

/// Holds all that staff and visitors have done, and steers a [`Coordinator`] to match.
///
/// Its owner must:
/// 1. pass it every item of [`Coordinator::poll_event`], with [`Self::handle_event`];
/// 2. call an action, such as [`Self::patch_settings`], for each request. An action is done whole or
///    refused whole;
/// 3. call [`Self::update`] after every action and several times a second;
/// 4. save [`Self::user_data`] whenever that has changed.
pub struct Director {
    /// The exhibit as its file has it.
    exhibit: Arc<Bundle>,
    user_data: UserData,
    timed_changes: TimedChanges,
    /// The tank that the exhibit and `user_data` describe.
    target: Target,
    capacity: Capacity,
    /// What the exhibit itself asks of the rack.
    usual_demand: Demand,
    overload: Overload,
    /// Whether the tank may differ from `target`.
    tank_stale: bool,
    /// Whether the nodes' bundle may differ from `target`.
    bundle_stale: bool,
    revision: u64,
    /// The hour of the day at the last call of `update`.
    hour: i8,
    undo: UndoStack,
    /// Species that have lately left the tank. A visitor's unfinished design may still name them.
    former_species: VecDeque<Species>,
    recent_releases: Vec<RecentRelease>,
    offsets: SchoolOffsets,
    /// The school's offsets that the tank was last given.
    offsets_in_tank: [f32; 3],
    shows: Shows,
    /// What a show had done to the tank that was last given, and the light before the show dimmed it.
    show_in_tank: (TankOffsets, f32),
    commentary: Commentary,
    people: People,
    pads: Pads,
    /// One for each station.
    pad_sessions: Vec<PadSession>,
    rumbled_to: HappeningCursor,
    /// The numbers of designs that have just been released or changed, and until when the wall marks them.
    spotlights: Vec<(u64, Instant)>,
    drawings: drawings::Drawings,
    stopping: bool,
}

impl Director {
    /// `previous` is the exhibit with which `user_data` was saved.
    pub fn new(exhibit: Bundle, previous: Option<&Bundle>, mut user_data: UserData) -> Self {
        if let Some(previous) = previous {
            user_data.settings.forget_edited(previous, &exhibit);
        }
        species::load_stored_uploads(&mut user_data);
        Self {
            target: Target::new(&exhibit, &user_data),
            usual_demand: Demand::of(&exhibit),
            exhibit: Arc::new(exhibit),
            user_data,
            timed_changes: TimedChanges::default(),
            capacity: Capacity::new(u64::MAX),
            overload: Overload::default(),
            tank_stale: true,
            bundle_stale: true,
            revision: 0,
            hour: 0,
            undo: UndoStack::default(),
            former_species: VecDeque::new(),
            recent_releases: Vec::new(),
            offsets: SchoolOffsets::default(),
            offsets_in_tank: [0.0; 3],
            shows: Shows::default(),
            show_in_tank: Default::default(),
            commentary: Commentary::default(),
            people: People::default(),
            pads: Pads::default(),
            pad_sessions: Vec::new(),
            rumbled_to: HappeningCursor::default(),
            spotlights: Vec::new(),
            drawings: drawings::Drawings::default(),
            stopping: false,
        }
    }

    /// Starts the revision from a random number, so that a page notices that the coordinator has restarted.
    pub fn with_first_revision(self, revision: u64) -> Self {
        Self { revision, undo: UndoStack::numbered_from(revision), ..self }
    }

    /// Tells it how much memory the coordinator's own PC has. Otherwise only the nodes' memory limits the tank.
    pub fn with_memory(self, bytes: u64) -> Self {
        Self { capacity: Capacity::new(bytes), ..self }
    }

    /// The bundle that a new tank opens with, and that the nodes draw with.
    pub fn bundle(&self) -> &Arc<Bundle> {
        &self.target.wanted
    }

    /// What has to survive a restart.
    pub fn user_data(&self) -> &UserData {
        &self.user_data
    }

    /// A number that changes whenever the staff's overview does, so that pages know when to read it again.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// For a change to the overview that is made outside the director.
    pub fn bump_revision(&mut self) {
        self.revision += 1;
    }

    /// Halts the tank for good, so that the coordinator takes a last checkpoint.
    pub fn begin_stopping(&mut self) {
        self.stopping = true;
    }

    /// Takes an edited exhibit, unless it is too much for the rack or would push out a species that staff
    /// have added.
    pub fn reload(&mut self, exhibit: Bundle) -> Result<(), String> {
        let mut user_data = self.user_data.clone();
        user_data.settings.forget_edited(&self.exhibit, &exhibit);
        let target = Target::new(&exhibit, &user_data);
        self.check_target(&target)?;
        self.usual_demand = Demand::of(&exhibit);
        (self.exhibit, self.user_data) = (Arc::new(exhibit), user_data);
        self.undo.clear();
        self.end_show();
        self.pad_sessions.clear();
        self.set_target(target);
        Ok(())
    }

    pub fn handle_event(&mut self, event: RackEvent) {
        match event {
            RackEvent::Opened => {
                self.drawings.in_tank.is_stale = true;
                self.tank_stale = true;
                self.pad_sessions.clear();
            }
            RackEvent::Pad { pc, boot_id, pad } => self.pads.note(pc, boot_id, pad),
            RackEvent::Lost(pc) => self.pads.lose(&pc),
            RackEvent::Fingers(node, fingers) => self.people.note_fingers(node, fingers),
            RackEvent::Touched(touched) => self.people.note_touched(touched),
            RackEvent::Portrait(..) => {}
        }
    }

    /// Ends whatever has run out of time, and gives the coordinator what it needs to match the director.
    pub fn update(&mut self, coordinator: &mut Coordinator, clock: &Clock) {
        self.expire(clock);
        let halt = self.halt(clock);
        coordinator.set_staff_view(self.timed_changes.staff_view);
        coordinator.set_halt(halt);
        if std::mem::take(&mut self.bundle_stale) {
            coordinator.set_bundle((*self.target.wanted).clone(), clock.now);
        }
        if let Some(rack) = coordinator.rack_load() {
            self.capacity.observe(&rack, self.exhibit.nodes.len(), clock.now);
        }
        self.relieve_overload(coordinator, clock.now);
        // Inputs would only pile up while there are no ticks.
        let ticking = coordinator.timeline().is_some() && halt.is_none();
        self.run_shows(coordinator, ticking, clock);
        if ticking {
            self.update_tank(coordinator, clock.now);
            self.update_sent_creatures(coordinator, clock.now);
        }
        self.run_drawings(coordinator, ticking, clock);
        self.run_people(coordinator, ticking, clock.now);
        self.run_stations(coordinator, ticking, clock);
        coordinator.set_loudness(self.loudness());
        coordinator.send_sound(clock.now);
    }

    /// Why the tank should not be ticking, if it should not.
    fn halt(&self, clock: &Clock) -> Option<Halt> {
        if !self.is_open(&clock.local) {
            Some(Halt::Resting)
        } else if self.timed_changes.paused_until.is_some() || self.stopping {
            Some(Halt::Paused)
        } else {
            None
        }
    }

    fn expire(&mut self, clock: &Clock) {
        if timed_changes::expire(&mut self.timed_changes, &mut self.user_data.settings, clock) {
            self.undo.expire(clock);
            self.undo.drop_idle_steps(&self.user_data, &self.timed_changes);
            self.tank_stale = true;
            self.revision += 1;
        }
        // The overview has today's hours and a suggested closing time.
        if std::mem::replace(&mut self.hour, clock.local.hour()) != self.hour {
            self.revision += 1;
        }
    }

    /// Submits the inputs that take the tank to the target, as a show and then visitors have turned it.
    fn update_tank(&mut self, coordinator: &mut Coordinator, now: Instant) {
        let (offsets, show_offsets) = (self.offsets.at(now), self.shows.tank_offsets());
        if !self.tank_stale && offsets == self.offsets_in_tank && show_offsets == self.show_in_tank.0 {
            // A fade moves the light at every update, which is too often to compare the whole tank.
            let (water, light) = (coordinator.world().water, self.shows.light(self.show_in_tank.1));
            if water.light != light {
                coordinator.submit(vec![Input::SetWater(Water { light, ..water })], now);
            }
            return;
        }
        let mut wanted = self.shown_tank();
        if self.tank_stale {
            self.capacity.set_running(&self.shown_demand());
        }
        show_offsets.apply(&mut wanted);
        if let Some(name) = &wanted.visitors.school
            && let Ok(id) = SpeciesId::named(name, &wanted.species)
        {
            let mut turned = wanted.clone();
            exhibit_config::apply_sliders(&mut turned.species[id.index()], offsets);
            // Visitors must not overload the rack by making the school look farther.
            if offsets[2] <= 0.0 || self.can_carry(&turned) {
                wanted = turned;
            } else {
                exhibit_config::apply_slider_weights(&mut wanted.species[id.index()], offsets);
            }
        }
        if self.is_quiet() {
            quiet_hour::calm(&mut wanted);
        }
        self.show_in_tank = (show_offsets, wanted.water.light);
        wanted.water.light = self.shows.light(wanted.water.light);
        let inputs = coordinator.world().changes_to(&wanted);
        self.tank_stale = coordinator.submit(inputs, now).is_none();
        self.offsets_in_tank = offsets;
    }
}
