//! Lining a sensor up: the wall shows one ring after another, and staff touch or stand at each.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use exhibit_config::{Bundle, Sensor, Watched};
use gallery::tuio::Contact;
use glam::Vec2;
use models::names;
use protocol::{Caption, CaptionRole, GlassMark};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Source;
use super::sensor_map::{self, SensedRing, SensorMap};
use crate::director::settings::sensor_named;
use crate::director::undo::Action;
use crate::director::{Clock, Confirmation, Director, RequestError};

/// How long a ring waits.
const PATIENCE: Duration = Duration::from_secs(120);
/// Afterwards the wall marks whatever the sensor sees, for this long.
const TRIAL: Duration = Duration::from_secs(20);
/// In the sensor's own units: something is still while it stays this close, and a ring is at least this far
/// from every other.
const STILL: f32 = 0.02;
const APART: f32 = 0.025;
/// The ring that checks the others may be missed by this much, and by this share of the distance between them.
const ALLOWED_MISS: [f32; 2] = [0.08, 0.02];

/// How the lining up of a sensor is going.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "stage", rename_all = "snake_case")]
pub enum LiningUpStage {
    /// The wall shows this ring, counted from 1, of so many.
    Ring { ring: usize, rings: usize },
    /// It is done, and the wall marks whatever the sensor sees.
    Done,
    /// Nothing was changed.
    Failed { cause: String },
}

/// Something that the sensor has in view, and since when it has been still.
struct Held {
    contact: Contact,
    /// `None` if it was there before this ring was, as a speck of dust would be.
    since: Option<Instant>,
}

pub(super) struct LiningUp {
    pub sensor: Sensor,
    pub stage: LiningUpStage,
    rings: Vec<Vec2>,
    done: Vec<SensedRing>,
    held: BTreeMap<u64, Held>,
    /// When this ring, or the trial, ends.
    until: Instant,
}

impl LiningUp {
    fn ring(&self) -> Option<Vec2> {
        matches!(self.stage, LiningUpStage::Ring { .. }).then(|| self.rings[self.done.len()])
    }

    pub fn take_contacts(&mut self, contacts: &[Contact], now: Instant) {
        let mut earlier = std::mem::take(&mut self.held);
        for &contact in contacts {
            let unmoved = earlier.remove(&contact.id).filter(|it| it.contact.at.distance(contact.at) < STILL);
            self.held.insert(contact.id, unmoved.unwrap_or(Held { contact, since: Some(now) }));
        }
    }

    /// Where the ring is being held, and for what share of the time that it needs. With two there, neither counts.
    fn hold(&self, now: Instant) -> Option<(Vec2, f32)> {
        let is_new =
            |it: &&Held| self.done.iter().all(|done| it.contact.at.distance(done.sensed.into()) > APART);
        let mut new: Vec<_> = self.held.values().filter(is_new).filter(|it| it.since.is_some()).collect();
        // A fingertip says more than the blob of its arm.
        if new.iter().any(|it| it.contact.is_cursor) {
            new.retain(|it| it.contact.is_cursor);
        }
        let [Held { contact, since: Some(since) }] = new[..] else { return None };
        let needed_s = if self.sensor.watches == Watched::Floor { 2.0 } else { 1.0 };
        Some((contact.at, ((now - *since).as_secs_f32() / needed_s).min(1.0)))
    }

    /// Moves on to the next ring if this one has been held. After the last, it returns what is to be kept.
    fn advance(&mut self, bundle: &Bundle, now: Instant) -> Result<Option<Vec<SensedRing>>, String> {
        let Some(ring) = self.ring() else { return Ok(None) };
        let Some((sensed, _)) = self.hold(now).filter(|(_, share)| *share == 1.0) else {
            let cause = "the sensor saw nobody at the ring for two minutes";
            return if now < self.until { Ok(None) } else { Err(cause.to_owned()) };
        };
        self.done.push(SensedRing { ring: ring.into(), sensed: sensed.into() });
        self.held.values_mut().for_each(|held| held.since = None);
        if self.done.len() < self.rings.len() {
            self.stage = LiningUpStage::Ring { ring: self.done.len() + 1, rings: self.rings.len() };
            self.until = now + PATIENCE;
            return Ok(None);
        }
        (self.stage, self.until) = (LiningUpStage::Done, now + TRIAL);
        let check = self.done.pop_if(|_| self.sensor.watches == Watched::Glass);
        let map = SensorMap::lined_up(self.sensor.watches, &self.done)?;
        let allowed_m = ALLOWED_MISS[0] + ALLOWED_MISS[1] * self.rings[0].distance(self.rings[1]);
        let is_hit = |at: Vec2| at.distance(ring) < allowed_m;
        if check.is_some() && !map.on_glass(sensed, &bundle.wall.glass).is_some_and(is_hit) {
            return Err("the last touch does not agree with the other four".to_owned());
        }
        Ok(Some(self.done.clone()))
    }
}

impl Director {
    /// Shows the first ring, in place of any other sensor's.
    pub fn begin_lining_up(&mut self, name: &str, clock: &Clock) -> Result<Confirmation, RequestError> {
        let (bundle, now) = (&self.target.wanted, clock.now);
        let sensor = sensor_named(bundle, name).map_err(RequestError::Unknown)?.clone();
        if !self.is_open(&clock.local) {
            return Err(RequestError::Conflict("the wall is asleep, so first press Stay open".to_owned()));
        }
        let rings = sensor_map::rings(&sensor, &bundle.wall);
        if rings.len() < 2 {
            return Err(RequestError::Conflict("the sensor's `x` covers too little of the glass".to_owned()));
        }
        let in_view = self.people.sources.get(&Source::Sensor(sensor.name.clone()));
        let held = in_view.iter().flat_map(|reports| &reports.contacts);
        self.people.lining_up = Some(LiningUp {
            held: held.map(|&contact| (contact.id, Held { contact, since: None })).collect(),
            stage: LiningUpStage::Ring { ring: 1, rings: rings.len() },
            sensor,
            rings,
            done: Vec::new(),
            until: now + PATIENCE,
        });
        self.end_show();
        Ok(Confirmation::immediate("Go to the yellow ring on the wall."))
    }

    pub fn stop_lining_up(&mut self, name: &str) -> Result<Confirmation, RequestError> {
        let stopped = self.people.lining_up.take_if(|it| names::same(&it.sensor.name, name));
        match stopped.map(|it| it.stage) {
            Some(LiningUpStage::Ring { .. }) => Ok(Confirmation::immediate("Stopped. Nothing was changed.")),
            Some(_) => Ok(Confirmation::immediate("The wall shows no more rings.")),
            None => Err(RequestError::Conflict("that sensor is not being lined up".to_owned())),
        }
    }

    pub(super) fn run_lining_up(&mut self, now: Instant) {
        let bundle = &self.target.wanted;
        self.people.lining_up.take_if(|it| {
            it.stage == LiningUpStage::Done && now > it.until || !bundle.gallery.sensors.contains(&it.sensor)
        });
        let Some(lining_up) = self.people.lining_up.as_mut().filter(|it| it.ring().is_some()) else { return };
        let name = lining_up.sensor.name.clone();
        let outcome = lining_up.advance(bundle, now).and_then(|rings| {
            let Some(rings) = rings else { return Ok(()) };
            let saved = self.perform(Action::named(format!("lining up {name}")), now, |user_data, _| {
                user_data.settings.sensors.insert(name.to_lowercase(), rings);
            });
            saved.map_err(RequestError::into_cause)
        });
        if let (Err(cause), Some(lining_up)) = (outcome, &mut self.people.lining_up) {
            lining_up.stage = LiningUpStage::Failed { cause };
        }
        self.note_activity(now);
    }

    /// The ring that is to be touched or, afterwards, a mark on everyone whom that sensor sees.
    pub(in crate::director) fn glass_marks(&self, now: Instant) -> Vec<GlassMark> {
        let Some(lining_up) = &self.people.lining_up else { return Vec::new() };
        if let Some(at) = lining_up.ring() {
            return vec![GlassMark::Target { at, held: lining_up.hold(now).map_or(0.0, |(_, share)| share) }];
        }
        let (map, glass) = (self.map_of(&lining_up.sensor), &self.target.wanted.wall.glass);
        let seen = self.people.sources.get(&Source::Sensor(lining_up.sensor.name.clone()));
        let seen =
            seen.filter(|_| lining_up.stage == LiningUpStage::Done).into_iter().flat_map(|it| &it.contacts);
        seen.filter_map(|contact| map.on_glass(contact.at, glass)).map(GlassMark::Sensed).collect()
    }

    /// What to do with the ring, in the half of the wall that it is not in.
    pub(in crate::director) fn lining_up_caption(&self) -> Option<Caption> {
        let (lining_up, bundle) = (self.people.lining_up.as_ref()?, &self.target.wanted);
        let ring = lining_up.ring()?;
        let is_high = ring.y > bundle.wall.glass.at_height(ring.x, 0.5).y;
        let key = if lining_up.sensor.watches == Watched::Floor { "line_up_floor" } else { "line_up_glass" };
        let role = if is_high { CaptionRole::Narration } else { CaptionRole::Remark };
        Some(Caption::new(role, bundle.wordings(key, &format!("{key}_hint"))))
    }
}
