//! What visitors can do at a touchscreen, and the words that they read there.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::LazyLock;

use models::{Faults, KeyPath, Species, SpeciesId, names};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::text::resolve_path;
use crate::yaml::{YamlSource, read_yaml};
use crate::{LoadError, Stock};

pub const BUILT_IN_WORDS: &str = include_str!("../words.yaml");
/// The rules that a species needs if visitors are to turn it.
pub const SCHOOL_RULES: [&str; 3] = ["separation", "alignment", "cohesion"];
const MAX_NAME_CHARS: usize = 20;
/// A museum may add keys that begin so, for its own species, tags and shows.
const OWN_KEY_PREFIXES: [&str; 5] = ["species_", "tag_", "label_", "fact_", "show_"];

static BUILT_IN_LANGUAGES: LazyLock<BTreeMap<String, Language>> = LazyLock::new(|| {
    YamlSource::parse("words.yaml", BUILT_IN_WORDS).expect("the built-in words are sound").0
});

/// What visitors can do at a touchscreen.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct VisitorsFile {
    /// The species whose school they turn. Left out, the most numerous of those with rules named
    /// `separation`, `alignment` and `cohesion`.
    school: Option<String>,
    /// How many of their designs swim at once. One more retires the oldest.
    designs: u32,
    /// How many fish of each design are released.
    school_size: u32,
    /// A file of words, which take the place of the built-in ones.
    words: Option<String>,
}

impl Default for VisitorsFile {
    fn default() -> Self {
        Self { school: None, designs: 12, school_size: 12, words: None }
    }
}

/// What visitors can do at a touchscreen, and the words that they read there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Visitors {
    pub school: Option<String>,
    pub designs: u32,
    pub school_size: u32,
    /// By language code.
    pub words: BTreeMap<String, Language>,
}

impl Visitors {
    /// One text of the words file in one language, or else the built-in one, or else the English.
    pub fn text(&self, code: &str, key: &str) -> Option<&str> {
        let languages = [code, "en"].map(|code| [self.words.get(code), BUILT_IN_LANGUAGES.get(code)]);
        languages.into_iter().flatten().find_map(|language| language?.text.get(key)).map(String::as_str)
    }

    /// The words, with built-in texts for any that they lack, as when an earlier version stored them.
    pub fn complete_words(&self) -> BTreeMap<String, Language> {
        let mut words = self.words.clone();
        for (code, language) in &mut words {
            for (key, text) in &BUILT_IN_LANGUAGES.get(code).unwrap_or(&BUILT_IN_LANGUAGES["en"]).text {
                language.text.entry(key.clone()).or_insert_with(|| text.clone());
            }
        }
        words
    }

    /// A warning for each of a museum's labels and facts whose key nearly names a species, and so is never shown.
    /// One that is like no species is no mistake, since one words file may serve several exhibits.
    pub fn misspelt_labels(&self, species: &[Species]) -> Vec<String> {
        let keys: BTreeSet<_> = self.words.values().flat_map(|language| language.text.keys()).collect();
        let warning = |key: &String| {
            let (kind, name) = key.split_once('_').filter(|(kind, _)| ["label", "fact"].contains(kind))?;
            let meant = names::nearest(name, species.iter().map(|species| species.name.as_str()))?;
            (!names::same(meant, name) && !BUILT_IN_LANGUAGES["en"].text.contains_key(key)).then(|| {
                format!("the words have `{key}`, which names no species; did you mean `{kind}_{meant}`?")
            })
        };
        keys.into_iter().filter_map(warning).collect()
    }
}

/// The touchscreens' words in one language.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Language<Text = String> {
    /// A visitor's fish is given one first name and one last name.
    pub first_names: Vec<String>,
    pub last_names: Vec<String>,
    pub text: BTreeMap<String, Text>,
}

/// Whether the species has all of [`SCHOOL_RULES`].
pub fn has_school_rules(species: &Species) -> bool {
    SCHOOL_RULES.iter().all(|name| species.rules().any(|rule| names::same(&rule.name, name)))
}

pub(crate) fn build(
    file: &VisitorsFile,
    (species, population): (&[Species], &[Stock]),
    folder: &Path,
    faults: &mut Faults,
) -> Result<Visitors, LoadError> {
    let at = KeyPath::to("visitors");
    faults.within(at.key("designs"), file.designs, 1..=24);
    faults.within(at.key("school_size"), file.school_size, 1..=50);
    let school = match &file.school {
        Some(name) => {
            let found = SpeciesId::named(name, species).and_then(|id| {
                if has_school_rules(&species[id.index()]) {
                    Ok(id)
                } else {
                    Err(format!("`{name}` needs rules named {}", SCHOOL_RULES.join(", ")))
                }
            });
            faults.ok_or_add(at.key("school"), found)
        }
        None => (population.iter().filter(|stock| has_school_rules(&species[stock.species.index()])))
            .max_by_key(|stock| stock.count)
            .map(|stock| stock.species),
    };

    let mut words = BUILT_IN_LANGUAGES.clone();
    if let Some(path) = file.words.as_ref().map(|typed| resolve_path(folder, typed)) {
        let text = read_yaml(&path).map_err(|error| error.to_string());
        if let Some(text) = faults.ok_or_add(at.key("words"), text) {
            overlay(&mut words, &path.display().to_string(), &text)?;
        }
    }
    Ok(Visitors {
        school: school.map(|id| species[id.index()].name.clone()),
        designs: file.designs,
        school_size: file.school_size,
        words,
    })
}

/// Lays a museum's file of words over the built-in ones. What it leaves out stays as it was, or in a new
/// language is English.
fn overlay(words: &mut BTreeMap<String, Language>, name: &str, text: &str) -> Result<(), LoadError> {
    let (own, source) = YamlSource::parse::<BTreeMap<String, Language<Option<String>>>>(name, text)?;
    let (mut own, mut faults) = (Vec::from_iter(own), Faults::default());
    // A new language starts as the museum's own English.
    own.sort_by_key(|(code, _)| !names::same(code, "en"));
    for (code, own) in own {
        let english = words["en"].clone();
        let at = KeyPath::default().key(&code);
        faults.name(at.clone(), &code);
        let language = words.entry(code.to_lowercase()).or_insert_with(|| english.clone());
        for (key, list, own) in [
            ("first_names", &mut language.first_names, own.first_names),
            ("last_names", &mut language.last_names, own.last_names),
        ] {
            for (i, word) in own.iter().enumerate() {
                faults.at_most(at.key(key).index(i), word.chars().count(), MAX_NAME_CHARS, "letters");
            }
            if !own.is_empty() {
                *list = own;
            }
        }
        for (key, text) in own.text {
            let (path, key) = (at.key("text").key(&key), key.to_lowercase());
            let Some(text) = text else {
                faults.add(path, "there is no text; put it in quotes if it starts with #");
                continue;
            };
            if !OWN_KEY_PREFIXES.iter().any(|prefix| key.starts_with(prefix)) {
                faults.ok_or_add(
                    path,
                    names::find("text", &key, BUILT_IN_LANGUAGES["en"].text.keys().map(String::as_str)),
                );
            }
            language.text.insert(key, text);
        }
    }
    source.refuse_if_faulty(faults)
}
