//! The people at the glass: from what sensors and touchscreens report, to the tank's inputs.

mod lining_up;
mod sensor_map;
mod track;

use std::collections::BTreeMap;
use std::time::Instant;

use exhibit_config::{Sensor, Watched};
use gallery::tuio::{Contact, UNHEARD_LIMIT};
use models::{Rule, Species, Steer};
use protocol::Finger;
use tank::{Person, TouchRay, Touched};

use self::lining_up::LiningUp;
pub use self::lining_up::LiningUpStage;
pub use self::sensor_map::SensedRing;
pub(super) use self::sensor_map::SensorMap;
use self::track::{Sightline, Track};
use super::Director;
use crate::Coordinator;

/// Any more are not sensed until others have gone.
const MAX_PEOPLE: u8 = 128;
const MAX_NEW_TOUCHES: usize = 8;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    Sensor(String),
    /// The panels of the node of this name.
    Panels(String),
}

/// What one source has said.
struct Reports {
    heard_at: Instant,
    /// A sensor's last list, with whatever is not at the glass.
    contacts: Vec<Contact>,
    tracks: BTreeMap<u64, Track>,
}

#[derive(Default)]
pub(super) struct People {
    sources: BTreeMap<Source, Reports>,
    /// What has come since the last update: each node's lists of fingers, the touches that have begun, and the
    /// creatures that were under earlier ones.
    fingers: Vec<(String, Vec<Finger>)>,
    new_touches: Vec<Sightline>,
    touched: Vec<Touched>,
    sensor_heard_at: Option<Instant>,
    lining_up: Option<LiningUp>,
}

impl People {
    pub fn note_fingers(&mut self, node: String, fingers: Vec<Finger>) {
        self.fingers.push((node, fingers));
    }

    pub fn note_touched(&mut self, touched: Touched) {
        self.touched.push(touched);
    }

    fn tracks(&self) -> impl Iterator<Item = &Track> {
        self.sources.values().flat_map(|reports| reports.tracks.values())
    }

    /// Takes all that a source has in view: each one's id, its place, and whether it is touching.
    fn take(
        &mut self,
        source: Source,
        in_view: Vec<(u64, Sightline, bool)>,
        period_m: Option<f32>,
        now: Instant,
    ) -> &mut Reports {
        let used = self.tracks().fold(0_u128, |bits, track| bits | 1 << track.number);
        let mut free = (0..MAX_PEOPLE).filter(|number| used >> number & 1 == 0);
        let blank = Reports { heard_at: now, contacts: Vec::new(), tracks: BTreeMap::new() };
        let reports = self.sources.entry(source).or_insert(blank);
        reports.heard_at = now;
        for track in reports.tracks.values_mut() {
            track.gone_at.get_or_insert(now);
        }
        for (id, place, is_pressed) in in_view {
            if !reports.tracks.contains_key(&id) {
                reports.tracks.extend(free.next().map(|number| (id, Track::new(number, place, now))));
            }
            let Some(track) = reports.tracks.get_mut(&id) else { continue };
            track.move_to(place, period_m, now);
            if !std::mem::replace(&mut track.is_pressed, is_pressed)
                && is_pressed
                && self.new_touches.len() < MAX_NEW_TOUCHES
            {
                self.new_touches.push(place);
            }
        }
        reports.tracks.values_mut().for_each(|track| track.is_pressed &= track.gone_at.is_none());
        reports
    }

    /// Fades those of whom nothing has been heard, and forgets those who have faded.
    fn expire(&mut self, now: Instant) {
        self.sources.retain(|source, reports| {
            let given_up_at = reports.heard_at + UNHEARD_LIMIT;
            if now > given_up_at && !reports.contacts.is_empty() {
                reports.contacts.clear();
                let is_its = |it: &&mut LiningUp| *source == Source::Sensor(it.sensor.name.clone());
                self.lining_up.iter_mut().filter(is_its).for_each(|it| it.take_contacts(&[], now));
            }
            reports.tracks.retain(|_, track| {
                track.gone_at = track.gone_at.or((now > given_up_at).then_some(given_up_at));
                track.person(now).is_some()
            });
            !(reports.tracks.is_empty() && reports.contacts.is_empty())
        });
    }
}

impl Director {
    /// How many people are at the glass, with those who are fading away.
    pub fn people(&self) -> usize {
        self.people.tracks().count()
    }

    /// How many of them one sensor reports, and how its lining up is going.
    pub fn sensor_overview(&self, name: &str) -> (usize, Option<LiningUpStage>) {
        let reports = self.people.sources.get(&Source::Sensor(name.to_owned()));
        let lining_up = self.people.lining_up.as_ref().filter(|it| it.sensor.name == name);
        (reports.map_or(0, |reports| reports.tracks.len()), lining_up.map(|it| it.stage.clone()))
    }

    /// Whether the wall can truly say that the fish see people.
    pub(super) fn is_hearing_a_sensor(&self, now: Instant) -> bool {
        let attends = |rule: &Rule| matches!(rule.steer, Steer::TowardPerson(_) | Steer::AwayFromPerson(_));
        self.people.sensor_heard_at.is_some_and(|at| now < at + UNHEARD_LIMIT)
            && self.target.wanted.species.iter().flat_map(Species::rules).any(attends)
    }

    fn map_of(&self, sensor: &Sensor) -> SensorMap {
        let rings = self.user_data.settings.sensors.get(&sensor.name.to_lowercase());
        let lined_up = rings.and_then(|rings| SensorMap::lined_up(sensor.watches, rings).ok());
        lined_up.unwrap_or_else(|| SensorMap::stretched(sensor, &self.target.wanted.wall.glass))
    }

    /// Takes all that a sensor has in view. Call [`Self::place_people`] or [`Self::update`] next.
    pub fn take_contacts(&mut self, name: &str, contacts: Vec<Contact>, now: Instant) {
        let bundle = &self.target.wanted;
        let Some(sensor) = bundle.gallery.sensors.iter().find(|sensor| sensor.name == name) else { return };
        let (map, glass) = (self.map_of(sensor), &bundle.wall.glass);
        self.people.sensor_heard_at = Some(now);
        let mut can_touch = sensor.watches == Watched::Glass;
        if let Some(lining_up) = self.people.lining_up.as_mut().filter(|it| it.sensor.name == name) {
            lining_up.take_contacts(&contacts, now);
            can_touch &= !matches!(lining_up.stage, LiningUpStage::Ring { .. });
        }
        let at_glass = contacts.iter().filter_map(|contact| {
            let place = Sightline::at(map.on_glass(contact.at, glass)?, glass);
            Some((contact.id, place, contact.is_cursor && can_touch))
        });
        let (source, at_glass) = (Source::Sensor(name.to_owned()), at_glass.collect());
        self.people.take(source, at_glass, bundle.period_m(), now).contacts = contacts;
    }

    /// Takes all the fingers on one node's panels.
    fn take_fingers(&mut self, node: String, fingers: &[Finger], now: Instant) {
        let bundle = &self.target.wanted;
        let on_panels = fingers.iter().filter_map(|finger| {
            Some((finger.id, Sightline::of_finger(finger, &bundle.wall)?, finger.is_pressed))
        });
        self.people.take(Source::Panels(node), on_panels.collect(), bundle.period_m(), now);
    }

    /// Submits the inputs that give the tank these people. It is quick enough to follow every report.
    pub fn place_people(&mut self, coordinator: &mut Coordinator, now: Instant) {
        self.people.expire(now);
        let world = coordinator.world();
        if coordinator.halt().is_some() || self.people.sources.is_empty() && world.people.is_empty() {
            return;
        }
        let mut wanted: BTreeMap<u8, _> = world.people.iter().map(|(number, _)| (*number, None)).collect();
        wanted.extend(self.people.tracks().map(|track| (track.number, track.person(now))));
        wanted.retain(|&number, person| {
            let in_water = person.map(|person| Person { at: world.in_water(person.at), ..person });
            in_water.as_ref() != world.person(number)
        });
        wanted.into_iter().for_each(|(number, person)| coordinator.place_person(number, person, now));
    }

    /// Takes in the fingers, places the people, and has the nodes say what each new touch is on.
    pub(super) fn run_people(&mut self, coordinator: &mut Coordinator, ticking: bool, now: Instant) {
        for (node, fingers) in std::mem::take(&mut self.people.fingers) {
            self.take_fingers(node, &fingers, now);
        }
        for touched in std::mem::take(&mut self.people.touched) {
            self.label_touched(touched, coordinator.world(), now);
        }
        self.place_people(coordinator, now);
        self.run_lining_up(now);
        let touches = std::mem::take(&mut self.people.new_touches);
        if ticking && !touches.is_empty() && !self.user_data.settings.visitors_locked {
            self.note_visitor(now);
            let species = self.species_with_labels(coordinator.world());
            for Sightline { eye, through } in touches.into_iter().filter(|_| !species.is_empty()) {
                coordinator.ask_what_was_touched(TouchRay { eye, through, species: species.clone() });
            }
        }
    }
}
