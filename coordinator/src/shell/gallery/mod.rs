//! Joins the gallery's equipment to the director: the opening hours go out to projectors and sleeping PCs,
//! OSC commands and sensors' reports come in, and cues go out.

mod notices;
mod osc_input;
mod osc_output;
mod sensors;
mod waking;

use std::net::IpAddr;
use std::time::{Duration, Instant};

use exhibit_config::{Gallery, OscInput, Projector, Sensor};
use gallery::osc::OscStatus;
use gallery::projector::{ProjectorControl, ProjectorStatus, password_for};

use self::osc_input::OscCommands;
use self::osc_output::CueSender;
use self::sensors::SensorPort;
use self::waking::NodeWaker;
use crate::{Clock, Coordinator, Director, Halt, Notice, SensorStatus, WallHandle};

/// How often the opening hours are looked at.
const HOURS_CHECK: Duration = Duration::from_millis(250);

/// Its owner calls [`Self::take_commands`] before each update of the director, and [`Self::update`] after.
/// Neither waits for the network.
pub(super) struct GalleryControl {
    /// A rehearsal leaves alone whatever is not on its own PC.
    is_rehearsal: bool,
    projectors: Vec<(Projector, ProjectorControl)>,
    osc: Option<OscCommands>,
    sensors: Vec<SensorPort>,
    /// By which a sensor wakes the main loop.
    wall: WallHandle,
    cues: CueSender,
    waker: NodeWaker,
    next_check: Instant,
}

impl GalleryControl {
    /// `rack_address` is the coordinator's own on the rack's network.
    pub fn new(rack_address: IpAddr, is_rehearsal: bool, wall: WallHandle, now: Instant) -> Self {
        Self {
            is_rehearsal,
            projectors: Vec::new(),
            osc: None,
            sensors: Vec::new(),
            wall,
            cues: CueSender::default(),
            waker: NodeWaker::new(rack_address),
            next_check: now,
        }
    }

    fn may_reach(&self, address: IpAddr) -> bool {
        !self.is_rehearsal || address.is_loopback()
    }

    /// A rehearsal listens only on loopback.
    fn as_opened(&self, mut input: OscInput) -> OscInput {
        if !self.may_reach(input.listen.ip()) {
            input.listen.set_ip([127, 0, 0, 1].into());
        }
        input
    }

    pub fn take_sensor_reports(&self, director: &mut Director) {
        self.sensors.iter().for_each(|port| port.report_to(director));
    }

    pub fn take_commands(&mut self, director: &mut Director, clock: &Clock) {
        if let Some(osc) = &self.osc {
            osc.carry_out_next(director, clock);
        }
    }

    pub fn update(&mut self, director: &mut Director, coordinator: &Coordinator, clock: &Clock) {
        for cue in director.take_osc() {
            if self.may_reach(cue.to.ip()) {
                self.cues.send(cue, clock.now);
            }
        }
        if clock.now < self.next_check {
            return;
        }
        self.next_check = clock.now + HOURS_CHECK;
        self.cues.forget_old_faults(clock.now);
        let gallery = &director.bundle().gallery;
        self.follow_projectors(&gallery.projectors, |projector| {
            director.opens_within(projector.warm_up_s, &clock.local)
        });
        self.follow_osc_input(gallery);
        self.follow_sensors(&gallery.sensors, clock.now);
        if coordinator.halt() == Some(Halt::Resting) {
            self.sensors.iter_mut().for_each(|port| port.excuse_silence(clock.now));
        }
        if !self.is_rehearsal {
            self.waker.wake_absent_nodes(director, coordinator, clock);
        }
    }

    /// A projector whose entry in the exhibit has not changed keeps its thread, and what is known of it.
    fn follow_projectors(&mut self, wanted: &[Projector], should_be_on: impl Fn(&Projector) -> bool) {
        let mut running = std::mem::take(&mut self.projectors);
        let start = |projector: &Projector| {
            let passwords = service::secret("projector-passwords", "FISHTANK_PROJECTOR_PASSWORDS");
            let password = passwords.and_then(|text| password_for(&projector.name, &text));
            let started = ProjectorControl::start(projector.clone(), password, should_be_on(projector));
            let control =
                started.inspect_err(|error| log::error!("cannot control {}: {error}", projector.name));
            Some((projector.clone(), control.ok()?))
        };
        let reachable = wanted.iter().filter(|projector| self.may_reach(projector.pjlink.ip()));
        self.projectors = reachable
            .filter_map(|projector| match running.iter().position(|(old, _)| old == projector) {
                Some(found) => Some(running.swap_remove(found)),
                None => start(projector),
            })
            .collect();
        for (projector, control) in &self.projectors {
            control.set_wanted_on(should_be_on(projector));
        }
    }

    fn follow_osc_input(&mut self, gallery: &Gallery) {
        let wanted =
            gallery.osc.clone().filter(|input| !input.from.is_empty()).map(|input| self.as_opened(input));
        if wanted.as_ref() != self.osc.as_ref().map(OscCommands::input) {
            let started = wanted.map(OscCommands::start).transpose();
            self.osc = started.inspect_err(|error| log::error!("cannot take OSC: {error}")).ok().flatten();
        }
    }

    /// A sensor whose entry in the exhibit has not changed keeps its port, and its counts.
    fn follow_sensors(&mut self, wanted: &[Sensor], now: Instant) {
        let mut open = std::mem::take(&mut self.sensors);
        let wanted = wanted.iter().map(|it| Sensor { input: self.as_opened(it.input.clone()), ..it.clone() });
        self.sensors = wanted
            .filter_map(|sensor| match open.iter().position(|port| port.sensor == sensor) {
                Some(found) => Some(open.swap_remove(found)),
                None => SensorPort::open(sensor, self.wall.clone(), now)
                    .inspect_err(|error| log::error!("cannot listen to a sensor: {error}"))
                    .ok(),
            })
            .collect();
    }

    pub fn sensors(&self, director: &Director, now: Instant) -> Vec<SensorStatus> {
        self.sensors.iter().map(|port| port.status(director, now)).collect()
    }

    pub fn projectors(&self) -> Vec<ProjectorStatus> {
        self.projectors.iter().map(|(_, control)| control.status()).collect()
    }

    pub fn osc(&self) -> Option<OscStatus> {
        self.osc.as_ref().map(OscCommands::status)
    }

    pub fn notices(&self, sensors: &[SensorStatus]) -> Vec<Notice> {
        let mut all: Vec<_> = self.projectors().iter().flat_map(notices::of_projector).collect();
        all.extend(self.osc().and_then(|osc| osc.port.fault).map(|fault| notices::of_osc_port(&fault)));
        all.extend(sensors.iter().filter_map(notices::of_sensor));
        all.extend(self.cues.faults().map(|(to, cause)| notices::of_cue(to, cause)));
        all.extend(self.waker.fault().map(notices::of_waking));
        all
    }
}
