//! The stations together: their pads' inputs, their rumbles, and the signs that the wall shows for them.

use std::time::Instant;

use exhibit_config::{PadSocket, Station};
use models::{SpeciesId, names};
use protocol::{BackgroundTask, Signs, Spotlight};
use tank::{HappeningKind, Input, PilotCommand, World};

use super::pad_session::{PadSession, StationSite};
use super::pads::socket_of;
use super::plays::Activity;
use super::{Clock, Director};
use crate::Coordinator;
use crate::designs::SPECIES_PREFIX;
use crate::status::{StationState, StationStatus};

impl Director {
    /// Where a station's pad is plugged in, or last was.
    fn socket<'a>(&'a self, station: &'a Station) -> Option<&'a PadSocket> {
        socket_of(station, &self.target.wanted, &self.user_data.pads)
    }

    fn is_playing(&self, station: usize) -> bool {
        self.pad_sessions.get(station).is_some_and(PadSession::is_playing)
    }

    /// Has nodes rumble the pads whose creatures were jolted. Returns the ports of any such pads on the
    /// coordinator's own PC, for the caller to rumble.
    pub(crate) fn rumble(&mut self, coordinator: &mut Coordinator, clock: &Clock) -> Vec<String> {
        let (bundle, mut own_ports) = (self.target.wanted.clone(), Vec::new());
        let jolts =
            coordinator.happenings().read(&mut self.rumbled_to).filter(|it| it.kind == HappeningKind::Jolt);
        for index in jolts.filter_map(|jolt| jolt.station).map(usize::from).collect::<Vec<_>>() {
            let Some(session) = self.pad_sessions.get_mut(index) else { continue };
            if session.should_rumble(clock.now)
                && let Some(PadSocket { pc, port }) = self.socket(&bundle.stations[index]).cloned()
            {
                match bundle.node_ids().find(|node| names::same(&bundle.nodes[node.index()].name, &pc)) {
                    Some(node) => coordinator.send_task(node, BackgroundTask::Rumble(port)),
                    None => own_ports.push(port),
                }
            }
        }
        own_ports
    }

    /// Turns what each pad is doing into inputs, and sets the wall's signs. Pads do nothing unless `ticking`.
    pub(super) fn run_stations(&mut self, coordinator: &mut Coordinator, ticking: bool, clock: &Clock) {
        let (bundle, now) = (self.target.wanted.clone(), clock.now);
        self.pads.assign(&bundle, &mut self.user_data.pads);
        self.pad_sessions.resize_with(bundle.stations.len(), PadSession::default);
        let world = coordinator.world();
        let food = bundle.food().and_then(|name| SpeciesId::named(name, &world.species).ok());

        // A creature that was being steered before a restart or a reload is let go first.
        let mut inputs = Vec::new();
        for pilot in &world.pilots {
            if ticking && !self.is_playing(pilot.station.into()) {
                inputs.push(Input::Play(pilot.station, PilotCommand::Leave));
            }
        }
        let mut signs = Signs::default();
        for (index, station) in bundle.stations.iter().enumerate() {
            let site = StationSite { number: index as u8, at: station.at, bundle: &bundle, food };
            let playable = ticking && self.playable_station(Some(&station.name)).is_ok();
            let controls = self.socket(station).and_then(|socket| self.pads.at(socket)).filter(|_| playable);
            let pilot = coordinator.pilots().iter().find(|pilot| pilot.station == site.number);
            if self.pad_sessions[index].handle_controls(controls, &site, pilot, now, &mut inputs) {
                self.count_play(&station.name, Activity::Steered, clock);
            }
            if controls.is_some() {
                signs.stations.push((site.number, self.pad_sessions[index].sign(&site, now)));
            }
        }
        signs.spotlights = self.current_spotlights(world, now);
        signs.marks = self.glass_marks(now);
        self.comment(coordinator, &mut signs, ticking, now);
        coordinator.set_signs(signs);
        if inputs.iter().any(|input| !matches!(input, Input::Play(_, PilotCommand::Leave))) {
            self.note_visitor(now);
        }
        if self.submit(coordinator, inputs, now).is_err() {
            // The tank never got these inputs, so every session starts afresh.
            self.pad_sessions.clear();
        }
    }

    /// The marks for designs that have just been released or changed.
    fn current_spotlights(&mut self, world: &World, now: Instant) -> Vec<Spotlight> {
        self.spotlights.retain(|(_, until)| now < *until);
        let stations = &self.target.wanted.stations;
        let spotlights = self.spotlights.iter().filter_map(|(number, _)| {
            let released = self.user_data.designs.get(number)?;
            Some(Spotlight {
                species: SpeciesId::named(&format!("{SPECIES_PREFIX}{number}"), &world.species).ok()?,
                station: stations.iter().position(|station| station.name == released.station)? as u8,
                name: released.name.clone(),
            })
        });
        spotlights.collect()
    }

    fn station_state(&self, index: usize, station: &Station) -> StationState {
        if self.user_data.settings.stations_off.contains_key(&station.name.to_lowercase()) {
            return StationState::Off;
        }
        if self.is_playing(index) {
            return StationState::Playing;
        }
        match self.socket(station) {
            Some(socket) if self.pads.at(socket).is_some() => StationState::Ready,
            Some(socket) if socket.port != gamepads::KEYBOARD => StationState::Unplugged,
            _ => StationState::NoPad,
        }
    }

    /// The status of each station.
    pub fn stations(&self, coordinator: &Coordinator) -> Vec<StationStatus> {
        let statuses = self.target.wanted.stations.iter().enumerate().map(|(index, station)| {
            let pilot = (coordinator.pilots().iter())
                .find(|pilot| usize::from(pilot.station) == index && pilot.creature.is_some());
            let species = pilot.and_then(|pilot| coordinator.world().species.get(pilot.species?.index()));
            StationStatus {
                name: station.name.clone(),
                colour: station.colour,
                state: self.station_state(index, station),
                pad: self.socket(station).cloned(),
                species: species.map(|species| species.name.clone()),
                at: pilot.map(|pilot| pilot.place.into()),
            }
        });
        statuses.collect()
    }
}
