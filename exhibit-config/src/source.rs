//! One YAML file: reading it, parsing it, and turning a fault's path into its line.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use models::{Faults, Step, names};
use serde::de::DeserializeOwned;
use serde_saphyr::budget::BudgetBreach;
use serde_saphyr::path_map::{PathKey, PathMap};
use serde_saphyr::{Error, Location, MessageFormatter, UserMessageFormatter};
use unicode_normalization::UnicodeNormalization;

pub(crate) const MAX_YAML_BYTES: u64 = 1 << 20;
const MAX_NESTING: usize = 32;
const MAX_FAULTS_SHOWN: usize = 20;

/// Why an exhibit was refused: for each fault, its file, line and cause.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct LoadError(pub(crate) String);

pub(crate) fn read_bytes(path: &Path, limit_bytes: u64) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let mut bytes = Vec::new();
    if file.metadata()?.len() > limit_bytes
        || file.take(limit_bytes + 1).read_to_end(&mut bytes)? as u64 > limit_bytes
    {
        return Err(io::Error::other(format!("the file is over the limit of {} MiB", limit_bytes >> 20)));
    }
    Ok(bytes)
}

/// Reads a text file of at most `limit_bytes`, in UTF-8 or as its byte-order mark says.
pub fn read_text(path: &Path, limit_bytes: u64) -> io::Result<String> {
    Ok(decode(&read_bytes(path, limit_bytes)?))
}

pub(crate) fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

/// A path as typed in a file in `folder`, with either kind of slash.
pub(crate) fn beside(folder: &Path, typed: &str) -> PathBuf {
    folder.join(typed.replace('\\', "/"))
}

pub(crate) fn read_yaml(path: &Path) -> io::Result<String> {
    read_text(path, MAX_YAML_BYTES)
}

pub(crate) struct Source {
    name: String,
    text: String,
    places: PathMap,
}

impl Source {
    pub fn parse<T: DeserializeOwned>(name: &str, text: &str) -> Result<(T, Self), LoadError> {
        // Some editors save ñ as an n and a tilde.
        let text = &text.nfc().collect::<String>();
        if text.trim().is_empty() {
            return Err(LoadError(format!("{name}:1:1: the file is empty")));
        }
        let options = serde_saphyr::options! {
            strict_booleans: true,
            with_snippet: false,
            budget: serde_saphyr::budget! { max_depth: MAX_NESTING },
        };
        let parsed = serde_saphyr::with_deserializer_from_str_with_options(text, options, |yaml| {
            yaml.deserialize_with_path_map::<T>()
        });
        match parsed {
            Ok((value, places)) => Ok((value, Self { name: name.to_owned(), text: text.to_owned(), places })),
            Err(error) => Err(LoadError(report(name, text, error.location(), &cause(&error)))),
        }
    }

    /// Refuses the file if there are any faults.
    pub fn judge(&self, faults: Faults) -> Result<(), LoadError> {
        let mut reports: Vec<String> = (faults.0.iter().take(MAX_FAULTS_SHOWN))
            .map(|fault| {
                let key = fault.path.0.iter().fold(PathKey::new(), |key, step| match step {
                    Step::Key(name) => key.join_key(name),
                    Step::Index(index) => key.join_index(*index),
                });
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
        Error::Budget { breach: BudgetBreach::Depth { .. }, .. } => {
            format!("nested deeper than the limit of {MAX_NESTING}")
        }
        other => UserMessageFormatter.format_message(other).into_owned(),
    }
}

/// `file:line:column: cause`, as editors expect, with the line itself below.
fn report(name: &str, text: &str, place: Option<Location>, cause: &str) -> String {
    let (line, column) = place.map_or((1, 1), |at| (at.line().max(1), at.column().max(1)));
    let typed = text.lines().nth(line as usize - 1).unwrap_or_default();
    let shown: String = typed.chars().filter(|c| !c.is_control()).take(120).collect();
    format!("{name}:{line}:{column}: {cause}\n  line {line} | {shown}")
}
