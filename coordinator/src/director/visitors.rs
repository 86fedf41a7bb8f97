//! What visitors can see and do at a touchscreen.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::{Duration, Instant};

use exhibit_config::Bundle;
use models::{Colour, Faults, KeyPath, names};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::plays::{Activity, Plays};
use super::settings::count_of;
use super::target::room_for_designs;
use super::{Clock, Director, RequestError};
use crate::WallState;
use crate::designs::{self, Design, DesignLimits, ReleasedDesign, UnlockLevel};

/// How long the wall marks a design after it is released or changed.
const SPOTLIGHT_TIME: Duration = Duration::from_secs(25);
const TOKEN_CHARS: RangeInclusive<usize> = 16..=128;

/// What a visitor's page has to follow from moment to moment.
#[derive(Serialize, JsonSchema)]
pub(crate) struct VisitorState {
    /// It changes whenever the choices may have.
    revision: u64,
    /// Whether staff have locked the controls, or the tank is not running or is behind a test pattern.
    locked: bool,
    /// Whether the tank is ticking.
    running: bool,
    stations_off: Vec<String>,
    unlocked: UnlockLevel,
    /// For separation, alignment and cohesion, each from -1 to 1.
    offsets: [f32; 3],
    /// What the school is doing, or null if the tank has no school to turn, or too few of it are swimming.
    pub emerging: Option<&'static str>,
    /// The numbers of the designs that are in the tank.
    designs: Vec<u64>,
}

/// What a visitor can choose from.
#[derive(Serialize, JsonSchema)]
pub(crate) struct VisitorChoices {
    /// By language code.
    words: BTreeMap<String, Words>,
    stations: Vec<StationChoice>,
    /// The species that a rule can name.
    species: Vec<SpeciesChoice>,
    /// How many fish of a design are released.
    school_size: u32,
    shapes: Vec<&'static str>,
    fins: Vec<&'static str>,
    patterns: Vec<&'static str>,
    limits: DesignLimits,
    drawings: DrawingChoices,
}

/// What the page for drawings has to know.
#[derive(Serialize, JsonSchema)]
struct DrawingChoices {
    enabled: bool,
    /// After how many days a drawing is erased.
    keep_days: f32,
    /// The limit on a photograph.
    most_bytes: usize,
}

/// The page's texts in one language, and the lists from which a fish is named.
#[derive(Serialize, JsonSchema)]
struct Words {
    first_names: Vec<String>,
    last_names: Vec<String>,
    text: BTreeMap<String, String>,
}

/// A station at which a page can stand.
#[derive(Serialize, JsonSchema)]
struct StationChoice {
    name: String,
    colour: Colour,
}

/// A species that is in the tank. Its length is in metres.
#[derive(Serialize, JsonSchema)]
struct SpeciesChoice {
    name: String,
    tags: Vec<String>,
    length: f32,
}

impl VisitorChoices {
    pub fn of(bundle: &Bundle) -> Self {
        let words = bundle.visitors.complete_words().into_iter().map(|(code, words)| {
            (code, Words { first_names: words.first_names, last_names: words.last_names, text: words.text })
        });
        let stations = (bundle.stations.iter())
            .map(|station| StationChoice { name: station.name.clone(), colour: station.colour });
        let species = bundle.population.iter().filter(|stock| stock.count > 0).map(|stock| {
            let species = &bundle.species[stock.species.index()];
            SpeciesChoice {
                name: species.name.clone(),
                tags: species.tags.clone(),
                length: species.body.length,
            }
        });
        Self {
            words: words.collect(),
            stations: stations.collect(),
            species: species.collect(),
            school_size: bundle.visitors.school_size,
            shapes: designs::part_names("shapes"),
            fins: designs::part_names("fins"),
            patterns: designs::part_names("patterns"),
            limits: designs::LIMITS,
            drawings: DrawingChoices {
                enabled: bundle.drawings.enabled,
                keep_days: bundle.drawings.keep_days,
                most_bytes: sheets::MAX_PHOTO_BYTES,
            },
        }
    }
}

/// A request to release a design, or to change one that is in the tank.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ReleaseRequest {
    /// If it is left out, the middle station.
    station: Option<String>,
    /// A secret of 16 to 128 characters that the page makes up. Only its holder can change the design.
    token: String,
    /// The design to change.
    number: Option<u64>,
    /// If true, a design with this token is changed even without its `number`. A release can then be sent
    /// again, with or without edits, when its answer was lost.
    #[serde(default)]
    one_per_token: bool,
    design: Design,
}

/// The design that was released or changed.
#[derive(Serialize, JsonSchema)]
pub(crate) struct ReleaseReply {
    number: u64,
    name: String,
}

impl Director {
    /// The name of the station that a request means, if a visitor may play there. `None` means the middle one.
    pub(super) fn playable_station(&self, name: Option<&str>) -> Result<String, RequestError> {
        let (stations, settings) = (&self.exhibit.stations, &self.user_data.settings);
        let index = match name {
            Some(name) => names::find("station", name, stations.iter().map(|station| station.name.as_str()))
                .map_err(RequestError::Unknown)?,
            None => stations.len() / 2,
        };
        let name = stations.get(index).map_or("screen", |station| &station.name);
        if settings.visitors_locked || settings.stations_off.contains_key(&name.to_lowercase()) {
            return Err(RequestError::Forbidden("staff have locked the controls".to_owned()));
        }
        Ok(name.to_owned())
    }

    pub(crate) fn plays(&self) -> &Arc<Plays> {
        &self.user_data.plays
    }

    pub(super) fn count_play(&mut self, station: &str, activity: Activity, clock: &Clock) {
        Arc::make_mut(&mut self.user_data.plays).count(&clock.day(), station, activity);
    }

    /// The state for visitors' pages, with `emerging` left for the caller to measure.
    pub(crate) fn visitor_state(&self, wall: WallState, clock: &Clock) -> VisitorState {
        let settings = &self.user_data.settings;
        VisitorState {
            revision: self.revision,
            locked: settings.visitors_locked
                || self.halt(clock).is_some()
                || wall == WallState::Waiting
                || self.staff_view().pattern.is_some(),
            running: wall == WallState::Running,
            stations_off: settings.stations_off.keys().cloned().collect(),
            unlocked: settings.unlocked,
            offsets: self.offsets.at(clock.now),
            emerging: None,
            designs: self.target.swimming_designs.clone(),
        }
    }

    /// The species that visitors turn, unless the tank has none of it.
    pub(crate) fn school(&self) -> Option<String> {
        let bundle = &self.target.wanted;
        bundle.visitors.school.clone().filter(|name| count_of(bundle, name).is_some_and(|count| count > 0))
    }

    /// A visitor has touched a screen, wherever on it. At one that is locked or unknown, that does nothing.
    pub fn touch(&mut self, station: Option<&str>, now: Instant) {
        if self.playable_station(station).is_ok() {
            self.note_visitor(now);
        }
    }

    /// Sets the visitors' three sliders. One that is `None` stays where it is.
    pub fn turn_school(
        &mut self,
        station: Option<&str>,
        changes: [Option<f32>; 3],
        clock: &Clock,
    ) -> Result<(), RequestError> {
        let (station, mut faults) = (self.playable_station(station)?, Faults::default());
        let current = self.offsets.at(clock.now);
        let offsets = std::array::from_fn(|slider| changes[slider].unwrap_or(current[slider]));
        faults.all_within(KeyPath::to("offsets"), &offsets, -1.0..=1.0);
        faults.first_as_error().map_err(RequestError::Bad)?;
        self.note_visitor(clock.now);
        self.commentary.note_sliders(current, offsets, clock.now);
        if self.offsets.set(offsets, clock.now) {
            self.count_play(&station, Activity::Turned, clock);
        }
        Ok(())
    }

    pub(crate) fn design(&self, number: u64) -> Result<&ReleasedDesign, RequestError> {
        self.user_data
            .designs
            .get(&number)
            .ok_or(RequestError::Unknown(format!("there is no design {number}")))
    }

    /// The number of the design that a request changes, or `None` if it releases a new one.
    fn design_to_change(
        &self,
        request: &ReleaseRequest,
        token_hash: &str,
    ) -> Result<Option<u64>, RequestError> {
        let mut swimming =
            self.target.swimming_designs.iter().map(|number| (*number, &self.user_data.designs[number]));
        let Some(wanted) = request.number else {
            // A release that is sent again, because its answer was lost, is the same fish.
            let is_same = |old: &ReleasedDesign| {
                old.token_hash == token_hash && (request.one_per_token || old.design == request.design)
            };
            return Ok(swimming.find(|(_, old)| is_same(old)).map(|(number, _)| number));
        };
        match swimming.find(|(number, _)| *number == wanted) {
            Some((_, old)) if old.token_hash == token_hash => Ok(Some(wanted)),
            Some(_) => Err(RequestError::Forbidden("that is someone else's fish".to_owned())),
            None => Err(RequestError::Unknown("that fish has retired".to_owned())),
        }
    }

    /// Releases a design, or changes one. Once the request is known to be sound, `limit_rate` is given the
    /// station and whether the design is a new one, and may refuse it.
    pub(crate) fn release_design(
        &mut self,
        request: ReleaseRequest,
        clock: &Clock,
        limit_rate: impl FnOnce(&str, bool) -> Result<(), RequestError>,
    ) -> Result<ReleaseReply, RequestError> {
        if !TOKEN_CHARS.contains(&request.token.len()) {
            let (least, most) = TOKEN_CHARS.into_inner();
            return Err(RequestError::Bad(format!("the token must have from {least} to {most} characters")));
        }
        let station = self.playable_station(request.station.as_deref())?;
        let nameable =
            self.target.normal.species.iter().chain(&self.exhibit.species).chain(&self.former_species);
        request.design.check(self.user_data.settings.unlocked, nameable).map_err(RequestError::Bad)?;
        let token_hash = blake3::hash(request.token.as_bytes()).to_hex().to_string();
        let changed = self.design_to_change(&request, &token_hash)?;
        let name = match changed.map(|number| &self.user_data.designs[&number]) {
            // The lists of names may have been edited since the visitor chose from them.
            Some(old) if old.design.has_same_name(&request.design) => old.name.clone(),
            _ => request.design.name(&self.exhibit.visitors).map_err(RequestError::Bad)?,
        };
        limit_rate(&station, changed.is_none())?;

        let mut user_data = self.user_data.clone();
        if changed.is_none() {
            if room_for_designs(&self.target.normal) == 0 {
                return Err(RequestError::Conflict("the tank has no room for another species".to_owned()));
            }
            while user_data.designs.len() >= self.exhibit.visitors.designs as usize {
                user_data.designs.pop_first();
            }
            user_data.last_design_number += 1;
        }
        let number = changed.unwrap_or(user_data.last_design_number);
        let released = ReleasedDesign {
            name: name.clone(),
            station: station.clone(),
            day: clock.day(),
            token_hash,
            design: request.design,
        };
        user_data.designs.insert(number, released);
        let target = self.target_with(&user_data);
        self.check_target(&target).map_err(RequestError::Conflict)?;
        self.user_data = user_data;
        self.set_target(target);

        if changed.is_none() {
            self.count_play(&station, Activity::Built, clock);
        }
        self.note_visitor(clock.now);
        self.spotlights.retain(|(other, _)| *other != number);
        self.spotlights.push((number, clock.now + SPOTLIGHT_TIME));
        Ok(ReleaseReply { number, name })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_exhibit_that_an_earlier_version_stored_gains_the_newer_texts_and_keeps_its_own() {
        let mut bundle =
            exhibit_config::load_text("test", "wall: {grid: {columns: 2}}", "".as_ref()).unwrap();
        for code in ["es", "fr"] {
            let text = [("home".to_owned(), "Own".to_owned())].into();
            bundle.visitors.words.entry(code.to_owned()).or_default().text = text;
        }
        let words = VisitorChoices::of(&bundle).words;
        let texts = ["es", "fr"].map(|code| ["home", "back"].map(|key| words[code].text[key].as_str()));
        assert_eq!(texts, [["Own", "Atrás"], ["Own", "Back"]]);
    }
}
