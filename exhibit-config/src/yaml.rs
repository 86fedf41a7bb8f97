//! One YAML file: parsing it, and turning a fault's path into its line.

use std::io;
use std::path::Path;

use models::{Colour, Faults, KeyPath, KeyStep, names};
use serde::de::DeserializeOwned;
use serde_saphyr::budget::BudgetBreach;
use serde_saphyr::path_map::{PathKey, PathMap};
use serde_saphyr::{Error, Location, MessageFormatter, UserMessageFormatter};
use unicode_normalization::UnicodeNormalization;

use crate::read_text;

pub(crate) const MAX_YAML_BYTES: u64 = 1 << 20;
const MAX_NESTING: usize = 32;
/// Each keyword that is not in lower case costs another parse of its file, up to this much in all.
const MAX_BYTES_REPARSED: usize = 2 << 20;
const MAX_FAULTS_SHOWN: usize = 20;
const COLOUR_KEYS: [&str; 11] =
    ["colour", "flank", "belly", "fins", "tips", "under", "rim", "inner", "colours", "base", "patches"];

/// Why an exhibit was refused: for each fault, its file, line and cause.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct LoadError(pub(crate) String);

pub(crate) fn read_yaml(path: &Path) -> io::Result<String> {
    read_text(path, MAX_YAML_BYTES)
}

/// A parsed file's name, text and key positions, kept so that a fault found later can be given its line.
pub(crate) struct YamlSource {
    name: String,
    text: String,
    places: PathMap,
}

impl YamlSource {
    pub fn parse<T: DeserializeOwned>(name: &str, text: &str) -> Result<(T, Self), LoadError> {
        // Some editors save ñ as an n and a tilde.
        let mut text = with_plain_spaces(&text.nfc().collect::<String>());
        if text.trim().is_empty() {
            return Err(LoadError(format!("{name}:1:1: the file is empty")));
        }
        if let Some((line, column, colour)) = unquoted_colour(&text) {
            let cause =
                format!("put the colour in quotes, as \"{colour}\": in YAML a bare # starts a comment");
            return Err(LoadError(report_at(name, &text, (line, column), &cause)));
        }
        let mut tries_left = MAX_BYTES_REPARSED / text.len();
        loop {
            let error = match deserialize::<T>(&text) {
                Ok((value, places)) => return Ok((value, Self { name: name.to_owned(), text, places })),
                Err(error) => error,
            };
            match with_keyword_in_lower_case(&text, &error) {
                Some(mended) if tries_left > 0 => (text, tries_left) = (mended, tries_left - 1),
                _ => return Err(LoadError(report(name, &text, error.location(), &cause(&error)))),
            }
        }
    }

    /// Whether the file gives a value at this path.
    pub fn has(&self, path: &KeyPath) -> bool {
        self.places.contains_exact(&path_key(path))
    }

    /// The letters and digits with which the value at this path begins, as they were typed.
    pub fn word_at(&self, path: &KeyPath) -> String {
        let place = self.places.locations_exact_or_ancestor(&path_key(path));
        let offset = place.map_or(usize::MAX, |at| at.defined_location.span().offset() as usize);
        self.text
            .chars()
            .skip(offset)
            .take_while(|&letter| letter.is_alphanumeric() || letter == '.')
            .collect()
    }

    /// Refuses the file if there are any faults.
    pub fn refuse_if_faulty(&self, faults: Faults) -> Result<(), LoadError> {
        let mut reports: Vec<String> = (faults.0.iter().take(MAX_FAULTS_SHOWN))
            .map(|fault| {
                let key = path_key(&fault.path);
                let place = self.places.locations_exact_or_ancestor(&key).map(|at| at.reference_location);
                report(&self.name, &self.text, place, &format!("{}: {}", fault.path, fault.cause))
            })
            .collect();
        if faults.0.len() > MAX_FAULTS_SHOWN {
            reports.push(format!("and {} more faults", faults.0.len() - MAX_FAULTS_SHOWN));
        }
        if reports.is_empty() { Ok(()) } else { Err(LoadError(reports.join("\n"))) }
    }
}

fn path_key(path: &KeyPath) -> PathKey {
    path.0.iter().fold(PathKey::new(), |key, step| match step {
        KeyStep::Key(name) => key.join_key(name),
        KeyStep::Index(index) => key.join_index(*index),
    })
}

fn deserialize<T: DeserializeOwned>(text: &str) -> Result<(T, PathMap), Box<Error>> {
    let options = serde_saphyr::options! {
        // `yes` and `no` are read only where a key takes true or false, so a language named `no` is safe.
        strict_booleans: false,
        // A key with nothing after it is an empty list or mapping.
        null_as_string: true,
        with_snippet: false,
        budget: serde_saphyr::budget! { max_depth: MAX_NESTING },
    };
    serde_saphyr::with_deserializer_from_str_with_options(text, options, |yaml| {
        yaml.deserialize_with_path_map()
    })
    .map_err(Box::new)
}

/// Text from a web page or a word processor may have no-break spaces, which YAML takes for letters. Those in
/// an indent or after punctuation become plain; those within a sentence stay.
fn with_plain_spaces(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for letter in text.chars() {
        let separates = plain.is_empty() || plain.ends_with(['\n', ' ', ':', '-', ',']);
        plain.push(if letter == '\u{a0}' && separates { ' ' } else { letter });
    }
    plain
}

/// If the error is a key or a word that is right but for its letter case, the text with that one mended.
/// Serde matches them exactly, and only it knows which are keywords and which are names that people chose.
fn with_keyword_in_lower_case(text: &str, error: &Error) -> Option<String> {
    let (typed, expected) = match error.original_error() {
        Error::SerdeUnknownField { field, expected, .. } => (field, expected),
        Error::SerdeUnknownVariant { variant, expected, .. } => (variant, expected),
        _ => return None,
    };
    let keyword = expected.iter().find(|keyword| keyword.eq_ignore_ascii_case(typed))?;
    let (from, _) = text.char_indices().nth(error.location()?.span().offset() as usize)?;
    Some(format!("{}{}", &text[..from], text[from..].replacen(typed.as_str(), keyword, 1)))
}

/// The line, column and text of the first colour that YAML would take for a comment. The parser cannot
/// report it, because it sees only a key with no value.
fn unquoted_colour(text: &str) -> Option<(u64, u64, String)> {
    for (number, line) in (1..).zip(text.lines()) {
        let Some((before, comment)) = line.split_once("[#").or(line.split_once(" #")) else { continue };
        let digits: String = comment.chars().take_while(char::is_ascii_alphanumeric).collect();
        let before_list = before.rsplit_once('[').filter(|(_, list)| !list.contains(']')).unzip().0;
        let key = before_list.unwrap_or(before).trim_end().rsplit([' ', '{', ',']).next().unwrap_or_default();
        if key.strip_suffix(':').is_some_and(|key| COLOUR_KEYS.contains(&key))
            && !before.starts_with('#')
            && Colour::try_from(format!("#{digits}")).is_ok()
        {
            return Some((number, before.chars().count() as u64 + 2, format!("#{digits}")));
        }
    }
    None
}

fn cause(error: &Error) -> String {
    match error.original_error() {
        Error::SerdeUnknownField { field, expected, .. } => names::unknown("key", field, expected.clone()),
        Error::SerdeUnknownVariant { variant, expected, .. } => {
            names::unknown("word", variant, expected.clone())
        }
        Error::DuplicateMappingKey { key: Some(key), .. } => format!("duplicate key `{key}`"),
        Error::InvalidScalar { ty, .. } if ty.starts_with('f') => "expected a number, such as 0.5".to_owned(),
        Error::InvalidScalar { ty, .. } if ty.starts_with('u') => {
            "expected a whole number, 0 or more".to_owned()
        }
        Error::InvalidScalar { ty, .. } if ty.starts_with('b') => "expected true or false".to_owned(),
        Error::Unexpected { expected: "sequence start", .. } => {
            "expected a list; put it in [square brackets], even if it has only one thing".to_owned()
        }
        Error::Unexpected { expected: "mapping start", .. } => {
            "expected keys and their values, such as {key: value}".to_owned()
        }
        Error::Unexpected { expected: "string scalar", .. } => {
            "expected one word or line of text, with no brackets round it".to_owned()
        }
        Error::Budget { breach: BudgetBreach::Depth { .. }, .. } => {
            format!("nested deeper than the limit of {MAX_NESTING}")
        }
        other => UserMessageFormatter.format_message(other).into_owned(),
    }
}

/// `file:line:column: cause`, as editors expect, with the line itself below.
fn report(name: &str, text: &str, place: Option<Location>, cause: &str) -> String {
    report_at(name, text, place.map_or((1, 1), |at| (at.line().max(1), at.column().max(1))), cause)
}

fn report_at(name: &str, text: &str, (line, column): (u64, u64), cause: &str) -> String {
    let typed = text.lines().nth(line as usize - 1).unwrap_or_default();
    let shown: String = typed.chars().filter(|c| !c.is_control()).take(120).collect();
    format!("{name}:{line}:{column}: {cause}\n  line {line} | {shown}")
}
