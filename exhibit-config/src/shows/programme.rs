//! An exhibit's shows, its timetable, and what it plays when it is left alone.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use models::{Faults, KeyPath, names};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::seconds::Seconds;
use super::{Show, ShowFile};
use crate::file::ExhibitFile;
use crate::one_or_many::OneOrMany;
use crate::text::resolve_path;
use crate::yaml::{YamlSource, read_yaml};
use crate::{Bundle, LoadError, NarrationFile, hours};

const MAX_SHOWS: usize = 32;
const MAX_SHOWINGS: usize = 200;
const MINUTES_A_DAY: u16 = 24 * 60;
const USUAL_IDLE_S: f32 = 120.0;

/// The shows built into the binary, by name.
pub const BUILT_IN_SHOWS: [(&str, &str); 3] = [
    ("tour", include_str!("../../shows/tour.yaml")),
    ("day", include_str!("../../shows/day.yaml")),
    ("lesson", include_str!("../../shows/lesson.yaml")),
];

static BUILT_IN: LazyLock<[Arc<Show>; 3]> = LazyLock::new(|| {
    BUILT_IN_SHOWS.map(|(name, text)| {
        let (file, source) = YamlSource::parse::<ShowFile>(name, text).expect("the built-in shows are sound");
        Arc::new(file.into_show(
            (name, &source),
            &mut |_| Err("a built-in show has no files".to_owned()),
            &mut Faults::default(),
        ))
    })
});

/// When a show starts by itself.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ShowingFile {
    show: String,
    /// Times of day, such as `[11am, "14:30"]`.
    at: OneOrMany,
    /// Such as `weekends` or `tue-fri`. Left out, every day.
    days: Option<String>,
}

/// The show that the wall plays when it is left alone.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct IdleShowFile {
    /// Left out, `tour`.
    show: Option<String>,
    /// How long nobody must have played, and no show have run. Left out, two minutes.
    after: Option<Seconds>,
}

/// An exhibit's own shows, and when shows start by themselves.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Programme {
    own: Vec<Arc<Show>>,
    pub timetable: Vec<Showing>,
    pub when_idle: Option<IdleShow>,
}

/// One time of day at which a show starts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Showing {
    pub show: String,
    /// Since midnight.
    pub minute: u16,
    /// For each day, from Monday.
    pub days: [bool; 7],
}

/// The show that the wall plays when it has been left alone for a while.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct IdleShow {
    pub show: String,
    pub after_s: f32,
}

impl Bundle {
    /// The built-in shows, which are about the school and so need one, and the exhibit's own, which replace any
    /// of the same name.
    pub fn shows(&self) -> impl Iterator<Item = &Arc<Show>> + Clone {
        let own = &self.programme.own;
        let is_offered = move |show: &&Arc<Show>| {
            self.visitors.school.is_some() && !own.iter().any(|other| names::same(&other.name, &show.name))
        };
        BUILT_IN.iter().filter(is_offered).chain(own)
    }

    pub fn show(&self, name: &str) -> Result<&Arc<Show>, String> {
        let found = self.shows().find(|show| names::same(&show.name, name));
        found.ok_or_else(|| names::unknown("show", name, self.shows().map(|show| show.name.as_str())))
    }
}

/// Gives a bundle, which is otherwise complete, its programme. A fault in a show's own file is the error.
pub(crate) fn build(
    file: &ExhibitFile,
    folder: &Path,
    bundle: &mut Bundle,
    faults: &mut Faults,
) -> Result<(), LoadError> {
    let at = KeyPath::to("shows");
    if !faults.at_most(at.clone(), file.shows.len(), MAX_SHOWS, "shows") {
        return Ok(());
    }
    let mut sounds = Sounds::new();
    for (i, path) in file.shows.iter().map(|typed| resolve_path(folder, typed)).enumerate() {
        let Some(text) = faults.ok_or_add(at.index(i), read_yaml(&path).map_err(|error| error.to_string()))
        else {
            continue;
        };
        let show = read_show(&path, &text, bundle, &mut sounds)?;
        if bundle.programme.own.iter().any(|other| names::same(&other.name, &show.name)) {
            faults.add(at.index(i), format!("there is already a show named `{}`", show.name));
        }
        bundle.programme.own.push(Arc::new(show));
    }
    bundle.programme.timetable = timetable(&file.timetable, bundle, faults);
    bundle.programme.when_idle = file.when_idle.as_ref().and_then(|idle| {
        let (at, after_s) = (KeyPath::to("when_idle"), idle.after.map_or(USUAL_IDLE_S, |after| after.0));
        faults.within(at.key("after"), after_s, 1.0..=21_600.0);
        let show = unattended(idle.show.as_deref().unwrap_or("tour"), bundle);
        Some(IdleShow { show: faults.ok_or_add(at.key("show"), show)?, after_s })
    });
    Ok(())
}

/// Each sound file that has been read, so that one which many cues name is read once.
type Sounds = BTreeMap<PathBuf, Result<NarrationFile, String>>;

fn read_show(path: &Path, text: &str, bundle: &mut Bundle, sounds: &mut Sounds) -> Result<Show, LoadError> {
    let (file, source) = YamlSource::parse::<ShowFile>(&path.display().to_string(), text)?;
    let mut faults = Faults::default();
    let folder = path.with_file_name("");
    let mut load_sound = |typed: &str| {
        let sound = sounds.entry(resolve_path(&folder, typed));
        sound.or_insert_with_key(|path| NarrationFile::load(path, &mut bundle.files)).clone()
    };
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let show = file.into_show((&name, &source), &mut load_sound, &mut faults);
    show.check(bundle, &mut faults);
    source.refuse_if_faulty(faults).map(|()| show)
}

/// The name of a show that can run with nobody there.
fn unattended(name: &str, bundle: &Bundle) -> Result<String, String> {
    let show = bundle.show(name)?;
    match show.steps().next() {
        Some(_) => Err(format!("`{name}` has steps that wait for a guide, so it cannot start by itself")),
        None => Ok(show.name.clone()),
    }
}

fn timetable(entries: &[ShowingFile], bundle: &Bundle, faults: &mut Faults) -> Vec<Showing> {
    let (at, mut showings) = (KeyPath::to("timetable"), Vec::<Showing>::new());
    if !faults.at_most(at.clone(), entries.iter().map(|entry| entry.at.len()).sum(), MAX_SHOWINGS, "times") {
        return showings;
    }
    for (i, entry) in entries.iter().enumerate() {
        let at = at.index(i);
        let show = faults.ok_or_add(at.key("show"), unattended(&entry.show, bundle));
        let days =
            faults.ok_or_add(at.key("days"), hours::weekdays(entry.days.as_deref().unwrap_or("daily")));
        let (Some(show), Some(days)) = (show, days) else { continue };
        for (n, typed) in entry.at.iter().enumerate() {
            let at = at.key("at").index(n);
            let Some(minute) = faults.ok_or_add(at.clone(), hours::time_of_day(typed)) else { continue };
            let showing = Showing { show: show.clone(), minute, days };
            let cuts_into = |first: &Showing, second: &Showing| {
                let lasts_s = bundle.show(&first.show).map_or(0.0, |show| show.lasts_s);
                let days_on = usize::from(second.minute < first.minute);
                let gap_minutes = (second.minute + MINUTES_A_DAY - first.minute) % MINUTES_A_DAY;
                (0..7).any(|day| first.days[day] && second.days[(day + days_on) % 7])
                    && 60.0 * f32::from(gap_minutes) < lasts_s
            };
            if let Some(other) = showings.iter().find(|it| cuts_into(it, &showing) || cuts_into(&showing, it))
            {
                faults.add(at, format!("this overlaps `{}` at {}", other.show, other.time()));
            }
            showings.push(showing);
        }
    }
    showings.sort_by_key(|showing| showing.minute);
    showings
}

impl Showing {
    /// Such as 14:30.
    pub fn time(&self) -> String {
        hours::on_24_hour_clock(self.minute)
    }
}
