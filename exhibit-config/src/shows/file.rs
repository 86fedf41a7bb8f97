//! A show as it is written. The doc comments here become the JSON Schema's descriptions.

use std::collections::BTreeMap;

use models::{Faults, KeyPath, names};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::seconds::Seconds;
use super::{Cue, CueWords, Follow, OscCue, Show};
use crate::one_or_many::OneOrMany;
use crate::yaml::YamlSource;
use crate::{NarrationFile, SCHOOL_RULES, SuppliedPreset};

const USUAL_FADE_S: f32 = 1.0;
/// A show that does not say how long it lasts goes on for this long after its last cue.
const USUAL_TAIL_S: f32 = 6.0;
const MAX_CUES: usize = 400;
const MAX_OSC_VALUES: usize = 16;
const MAX_OSC_BYTES: usize = 256;

/// Reads the sound file at a path as it was typed.
type SoundLoader<'a> = &'a mut dyn FnMut(&str) -> Result<NarrationFile, String>;

/// A Fishtank show: cues in time.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Show")]
pub(crate) struct ShowFile {
    /// Left out, the file's name.
    name: Option<String>,
    /// A line for the staff page.
    #[serde(default)]
    about: String,
    /// Left out, until six seconds after its last cue, or until that cue is over.
    lasts: Option<Seconds>,
    /// Whether it ends as soon as a visitor moves a pad or touches a screen. Left out, it does not.
    #[serde(default)]
    yields: bool,
    /// In order of time.
    cues: Vec<CueFile>,
    /// OSC messages to send when it ends or is stopped, such as to put the room's lights back.
    #[serde(default)]
    closing_osc: Vec<OscFile>,
}

/// What happens at one moment. What it changes stays so until another cue changes it, or the show ends.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct CueFile {
    /// From the start of the show.
    at: Seconds,
    /// How long its fades take. Left out, a second.
    over: Option<Seconds>,
    /// Any name. If one cue of a part cannot be done, as a hunt under No hunting, all its cues are left out.
    part: Option<String>,
    /// Begins a step of a lesson, which waits for the guide. The text is the guide's note.
    step: Option<String>,
    /// A key of the words file, shown in larger letters.
    heading: Option<String>,
    /// A key of the words file.
    caption: Option<String>,
    #[serde(default)]
    style: CaptionStyle,
    /// How long its words stay up. Left out, until the next words.
    #[serde(rename = "for")]
    words_last: Option<Seconds>,
    /// The daylight, as a share of what staff have set: 0 is night.
    light: Option<f32>,
    /// How far to darken the picture, apart from the followed creature, from 0 to 1.
    dim: Option<f32>,
    /// One of the exhibit's presets. `school` goes back to the staff's dials.
    preset: Option<String>,
    /// The species whose dials `set` and `multiply` turn. Left out, the one that visitors turn.
    species: Option<String>,
    /// The value for each of these dials.
    #[serde(default)]
    set: BTreeMap<String, f32>,
    /// What the staff's value of each of these dials is multiplied by. 1 puts it back.
    #[serde(default)]
    multiply: BTreeMap<String, f32>,
    /// `separation`, `alignment` or `cohesion`, as the visitors' sliders: -1 is off, 0 usual and 1 the most.
    #[serde(default)]
    sliders: BTreeMap<String, f32>,
    /// False stops all hunting. True only leaves it to staff again.
    hunting: Option<bool>,
    /// Lights and follows one creature: of this species, of the `school`, or `none`.
    follow: Option<String>,
    /// Whether to show the followed creature and its neighbours in a large circle.
    close_up: Option<bool>,
    /// Which of its rules the close-up shows as arrows.
    arrows: Option<OneOrMany>,
    /// Scatters food along the wall.
    #[serde(default)]
    feed: bool,
    /// Makes this species of hunter famished.
    hunt: Option<String>,
    /// The path of a WAV file to play, from the folder of the show. It takes the place of any that is playing.
    sound: Option<String>,
    /// Messages to send, such as to the room's lights.
    #[serde(default)]
    osc: Vec<OscFile>,
}

/// How large a cue's words are, and where they go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum CaptionStyle {
    /// Low on the wall.
    #[default]
    Narration,
    /// Large, above the middle.
    Title,
    /// Smaller, at the top.
    Remark,
}

/// An OSC message.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct OscFile {
    /// An IP address and a UDP port.
    to: String,
    /// Such as /lights/house.
    address: String,
    /// A number with a point is sent as a float, and one without as an integer.
    #[serde(default)]
    values: Vec<serde_json::Value>,
}

/// One argument of an OSC message.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum OscValue {
    Int(i32),
    Float(f32),
    Text(String),
    Bool(bool),
}

impl ShowFile {
    /// `file_name` is without its folder and ending. What the cues name is not checked here.
    pub(super) fn into_show(
        mut self,
        (file_name, source): (&str, &YamlSource),
        load_sound: SoundLoader,
        faults: &mut Faults,
    ) -> Show {
        let at = KeyPath::to("cues");
        faults.at_most(at.clone(), self.cues.len(), MAX_CUES, "cues");
        self.cues.truncate(MAX_CUES);
        let cues: Vec<Cue> = self
            .cues
            .into_iter()
            .enumerate()
            .map(|(i, cue)| cue.into_cue(&at.index(i), source, load_sound, faults))
            .collect();
        let end_of = |cue: &Cue| {
            let words_s = cue.words.as_ref().and_then(|words| words.lasts_s);
            cue.at_s
                + words_s
                    .unwrap_or(USUAL_TAIL_S)
                    .max(cue.over_s)
                    .max(cue.sound.map_or(0.0, |sound| sound.seconds))
        };
        Show {
            name: self.name.unwrap_or_else(|| file_name.to_owned()),
            about: self.about,
            lasts_s: self.lasts.map_or_else(|| cues.iter().map(end_of).fold(0.0, f32::max), |lasts| lasts.0),
            yields: self.yields,
            closing_osc: osc_cues(self.closing_osc, &KeyPath::to("closing_osc"), source, faults),
            cues,
        }
    }
}

impl CueFile {
    fn into_cue(
        self,
        at: &KeyPath,
        source: &YamlSource,
        load_sound: SoundLoader,
        faults: &mut Faults,
    ) -> Cue {
        let mut sliders = [None; 3];
        for (name, offset) in self.sliders {
            let at = at.key("sliders").key(&name);
            faults.within(at.clone(), offset, -1.0..=1.0);
            if let Some(slider) = faults.ok_or_add(at, names::find("slider", &name, SCHOOL_RULES)) {
                sliders[slider] = Some(offset);
            }
        }
        let (has_words, has_dials) =
            (self.heading.is_some() || self.caption.is_some(), self.set.len() + self.multiply.len() > 0);
        if self.words_last.is_some() && !has_words {
            faults.add(at.key("for"), "this is for a `heading` or a `caption`; a fade's length is `over`");
        }
        if self.species.is_some() && !has_dials {
            faults.add(at.key("species"), "this is for `set` or `multiply`, and the cue has neither");
        }
        let key = |typed: Option<String>| typed.unwrap_or_default().to_lowercase();
        Cue {
            at_s: self.at.0,
            over_s: self.over.map_or(USUAL_FADE_S, |over| over.0),
            part: self.part.map(|part| part.to_lowercase()),
            step: self.step,
            words: has_words.then(|| CueWords {
                heading: key(self.heading),
                caption: key(self.caption),
                style: self.style,
                lasts_s: self.words_last.map(|lasts| lasts.0),
            }),
            light: self.light,
            dim: self.dim,
            preset: self.preset,
            dials: has_dials.then(|| SuppliedPreset {
                name: String::new(),
                species: self.species,
                set: self.set,
                multiply: self.multiply,
            }),
            sliders,
            hunting: self.hunting,
            follow: self.follow.map(|whom| match whom.to_lowercase().as_str() {
                "none" | "nobody" => Follow::Nobody,
                "school" => Follow::School,
                _ => Follow::Species(whom),
            }),
            close_up: self.close_up,
            arrows: self.arrows.map(|rules| rules.iter().map(|rule| rule.to_lowercase()).collect()),
            feed: self.feed,
            hunt: self.hunt,
            sound: self.sound.and_then(|typed| faults.ok_or_add(at.key("sound"), load_sound(&typed))),
            osc: osc_cues(self.osc, &at.key("osc"), source, faults),
        }
    }
}

fn osc_cues(messages: Vec<OscFile>, at: &KeyPath, source: &YamlSource, faults: &mut Faults) -> Vec<OscCue> {
    faults.at_most(at.clone(), messages.len(), MAX_OSC_VALUES, "messages");
    messages
        .into_iter()
        .enumerate()
        .filter_map(|(i, osc)| osc.into_cue(&at.index(i), source, faults))
        .collect()
}

impl OscFile {
    fn into_cue(self, at: &KeyPath, source: &YamlSource, faults: &mut Faults) -> Option<OscCue> {
        let is_plain = self.address.chars().all(|letter| letter.is_ascii_graphic() && letter != '#');
        if !(is_plain && self.address.starts_with('/') && self.address.len() <= MAX_OSC_BYTES) {
            faults.add(at.key("address"), "an OSC address starts with / and has no spaces, as /lights/house");
        }
        faults.at_most(at.key("values"), self.values.len(), MAX_OSC_VALUES, "values");
        let values = (self.values.iter().enumerate().take(MAX_OSC_VALUES))
            .filter_map(|(i, value)| {
                let at = at.key("values").index(i);
                let value = osc_value(value, || source.word_at(&at));
                faults.ok_or_add(at, value)
            })
            .collect();
        let to = faults.ok_or_add(at.key("to"), crate::addresses::parse(&self.to))?;
        faults.within(at.key("to"), to.port(), 1..=u16::MAX);
        Some(OscCue { to, address: self.address, values })
    }
}

/// YAML takes `on` and `no` for truths, and `007` for a float, so those go by how they were `typed`.
fn osc_value(value: &serde_json::Value, typed: impl Fn() -> String) -> Result<OscValue, String> {
    use serde_json::Value;
    let read = match value {
        Value::Bool(truth) if names::same(&typed(), &truth.to_string()) => Some(OscValue::Bool(*truth)),
        Value::Bool(_) => Some(OscValue::Text(typed())),
        Value::Number(number)
            if number.is_f64()
                && let Ok(whole) = typed().parse() =>
        {
            Some(OscValue::Int(whole))
        }
        Value::Number(number) if number.is_f64() => {
            number.as_f64().map(|it| it as f32).filter(|it| it.is_finite()).map(OscValue::Float)
        }
        Value::Number(number) => number.as_i64().and_then(|it| it.try_into().ok()).map(OscValue::Int),
        Value::String(text) if text.len() <= MAX_OSC_BYTES && !text.contains('\0') => {
            Some(OscValue::Text(text.clone()))
        }
        _ => None,
    };
    read.ok_or_else(|| {
        format!("expected a 32-bit number, true, false, or up to {MAX_OSC_BYTES} bytes of text")
    })
}
