//! Finds a show's faults: in its times and numbers, and in what it names of the exhibit.

use models::{Faults, KeyPath, Species, SpeciesId, names};

use super::{Cue, Follow, Show, minutes_and_seconds};
use crate::Bundle;

const MAX_DIAL_CUES: usize = 60;
const MAX_ARROWS: usize = 6;
const MAX_NOTE_CHARS: usize = 600;
/// Changes of brightness are at least this far apart, so that no show can flash.
const LEAST_LIGHT_GAP_S: f32 = 0.5;
/// Times that differ by less than this are the same, but for rounding.
const ROUNDING_S: f32 = 0.004;
const LEAST_STEP_S: f32 = 2.0 * Show::WAITS_BEFORE_STEP_S;

impl Show {
    pub(super) fn check(&self, bundle: &Bundle, faults: &mut Faults) {
        let at = KeyPath::to("cues");
        faults.name(KeyPath::to("name"), &self.name);
        faults.at_most(KeyPath::to("about"), self.about.chars().count(), MAX_NOTE_CHARS, "letters");
        let dial_cues = self.cues.iter().filter(|cue| cue.turns_dials()).count();
        if !faults.at_most(at.clone(), dial_cues, MAX_DIAL_CUES, "cues that turn dials") {
            return;
        }
        if self.cues.is_empty() {
            faults.add(at.clone(), "a show needs at least one cue");
        }
        self.check_times(&at, faults);
        let mut followed = None;
        for (i, cue) in self.cues.iter().enumerate() {
            cue.check(&at.index(i), bundle, faults);
            if let Some(follow) = &cue.follow {
                followed = faults.ok_or_add(at.index(i).key("follow"), follow.species_in(bundle)).flatten();
            }
            cue.check_close_up(&at.index(i), followed, faults);
        }
    }

    fn check_times(&self, at: &KeyPath, faults: &mut Faults) {
        let (mut last_s, mut last_light_s, mut last_step_s) = (0.0, f32::MIN, None);
        for (i, cue) in self.cues.iter().enumerate() {
            let at = at.index(i).key("at");
            if cue.at_s < last_s {
                let before = minutes_and_seconds(last_s);
                faults.add(at, format!("cues go in order of time, and the one before this is at {before}"));
                continue;
            }
            last_s = cue.at_s;
            if cue.at_s >= self.lasts_s {
                faults.add(
                    at.clone(),
                    format!("the show has ended by then: it lasts {}", minutes_and_seconds(self.lasts_s)),
                );
            } else if self.steps().next().is_some() && cue.at_s > self.lasts_s - Show::WAITS_BEFORE_STEP_S {
                faults.add(at.clone(), "a lesson stops a second before its end, so make `lasts` longer");
            }
            if cue.light.or(cue.dim).is_some() {
                let gap_s = cue.at_s - std::mem::replace(&mut last_light_s, cue.at_s);
                if gap_s > 0.0 && gap_s < LEAST_LIGHT_GAP_S - ROUNDING_S {
                    let cause = "changes of `light` and `dim` must be half a second apart, so that the wall cannot flash";
                    faults.add(at.clone(), cause);
                }
            }
            if cue.step.is_some() {
                match last_step_s.replace(cue.at_s) {
                    None if cue.at_s > 0.0 => faults.add(at, "a lesson's first `step` must be at 0"),
                    Some(last_s) if cue.at_s - last_s < LEAST_STEP_S - ROUNDING_S => {
                        faults.add(at, format!("steps must be at least {LEAST_STEP_S} seconds apart"));
                    }
                    _ => {}
                }
            }
        }
    }
}

impl Follow {
    /// The species to follow one of, if any, or why the tank has no such species.
    pub fn species_in<'a>(&self, bundle: &'a Bundle) -> Result<Option<&'a Species>, String> {
        let name = match self {
            Self::Nobody => return Ok(None),
            Self::School => bundle.visitors.school.as_ref().ok_or(NO_SCHOOL)?,
            Self::Species(name) => name,
        };
        Ok(Some(&bundle.species[SpeciesId::named(name, &bundle.species)?.index()]))
    }
}

const NO_SCHOOL: &str = "the exhibit has no species with rules named separation, alignment and cohesion";

impl Cue {
    fn check(&self, at: &KeyPath, bundle: &Bundle, faults: &mut Faults) {
        faults.within(at.key("light"), self.light.unwrap_or(0.0), 0.0..=1.0);
        faults.within(at.key("dim"), self.dim.unwrap_or(0.0), 0.0..=1.0);
        let note_chars = self.step.as_ref().map_or(0, |note| note.chars().count());
        faults.at_most(at.key("step"), note_chars, MAX_NOTE_CHARS, "letters");
        for (field, key) in
            self.words.iter().flat_map(|it| [("heading", &it.heading), ("caption", &it.caption)])
        {
            let has_text = |code: &String| bundle.visitors.text(code, key).is_some();
            if !key.is_empty() && !bundle.lettering.languages.iter().all(has_text) {
                let key: String = key.escape_debug().take(64).collect();
                let cause = format!(
                    "the words file has no text `{key}`, in English or in each of the wall's languages; a show's own go there under keys that start with `show_`"
                );
                faults.add(at.key(field), cause);
            }
        }
        if let Some(name) = &self.preset {
            let found = names::find("preset", name, bundle.presets.iter().map(|it| it.name.as_str()));
            if faults
                .ok_or_add(at.key("preset"), found)
                .is_some_and(|n| bundle.presets[n].dials(bundle).is_none())
            {
                faults.add(at.key("preset"), NO_SCHOOL);
            }
        }
        if let Some(dials) = &self.dials {
            dials.check(at, &bundle.species, bundle.visitors.school.as_ref(), faults);
        }
        if self.sliders.iter().any(Option::is_some) && bundle.visitors.school.is_none() {
            faults.add(at.key("sliders"), NO_SCHOOL);
        }
        if self.feed && bundle.food().is_none() {
            faults.add(at.key("feed"), "the exhibit has no stowed species tagged `food`");
        }
        if let Some(name) = &self.hunt
            && let Some(id) = faults.ok_or_add(at.key("hunt"), SpeciesId::named(name, &bundle.species))
            && !bundle.species.iter().any(|prey| prey.swims() && bundle.species[id.index()].eats(prey))
        {
            faults.add(at.key("hunt"), format!("nothing that swims in this tank is the prey of the {name}"));
        }
    }

    fn check_close_up(&self, at: &KeyPath, followed: Option<&Species>, faults: &mut Faults) {
        let arrows = self.arrows.as_deref().unwrap_or_default();
        faults.at_most(at.key("arrows"), arrows.len(), MAX_ARROWS, "arrows");
        let Some(species) = followed else {
            if self.follow.is_none() && (self.close_up == Some(true) || !arrows.is_empty()) {
                faults.add(at.clone(), "a close-up and its arrows need a creature: `follow` one first");
            }
            return;
        };
        for (i, name) in arrows.iter().enumerate().take(MAX_ARROWS) {
            let rules = species.rules().map(|rule| rule.name.as_str());
            faults.ok_or_add(at.key("arrows").index(i), names::find("rule", name, rules));
        }
    }
}
