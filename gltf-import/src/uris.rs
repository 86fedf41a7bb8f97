//! The data that a model names: in the URI itself, or in a file in the model's own folder, and nowhere else.

use std::fs;
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::DecodePaddingMode;
use base64::engine::general_purpose::{GeneralPurpose, PAD};
use percent_encoding::percent_decode_str;
use unicode_normalization::UnicodeNormalization;

use crate::MAX_FILE_BYTES;
use crate::file::printable;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    PAD.with_decode_padding_mode(DecodePaddingMode::Indifferent),
);
const MAX_NAME_BYTES: usize = 4096;
const OUTSIDE: &str = "it is outside the model's folder; move it in, or export one GLB file";

pub(crate) fn fetch(uri: &str, folder: Option<&Path>) -> Result<Vec<u8>, String> {
    if let Some((kind, data)) = uri.strip_prefix("data:").and_then(|rest| rest.split_once(',')) {
        if !kind.ends_with(";base64") {
            return Ok(percent_decode_str(data).collect());
        }
        return BASE64.decode(data).map_err(|error| format!("a data URI in it is broken: {error}"));
    }
    let read = match folder {
        _ if uri.len() > MAX_NAME_BYTES => Err("the name is too long for a file's".to_owned()),
        Some(folder) => read(uri, folder),
        None => Err("only one file can be sent, so export the model as one GLB file".to_owned()),
    };
    read.map_err(|cause| format!("it names `{}`: {cause}", printable(uri)))
}

fn read(uri: &str, folder: &Path) -> Result<Vec<u8>, String> {
    let folder = Path::new(".").join(folder).canonicalize().map_err(|error| error.to_string())?;
    // Some exporters write a name that has a per cent sign as it is.
    let path = find(&percent_decode_str(uri).decode_utf8_lossy(), &folder)
        .or_else(|cause| find(uri, &folder).map_err(|_| cause))?;
    // A link may lead anywhere.
    let path = path.canonicalize().map_err(|error| error.to_string())?;
    if !path.starts_with(&folder) {
        return Err(OUTSIDE.to_owned());
    }
    let about = path.metadata().map_err(|error| error.to_string())?;
    if !about.is_file() {
        return Err("it is not a plain file".to_owned());
    } else if about.len() > MAX_FILE_BYTES {
        return Err(format!("the file is over the limit of {} MiB", MAX_FILE_BYTES >> 20));
    }
    fs::read(path).map_err(|error| error.to_string())
}

/// Follows a relative path. Models come from computers that ignore letter case, and that spell accents in two ways.
fn find(relative: &str, folder: &Path) -> Result<PathBuf, String> {
    let mut steps = relative.split(['/', '\\']).peekable();
    if steps.peek().is_some_and(|first| first.is_empty() || first.contains(':')) {
        return Err(OUTSIDE.to_owned());
    }
    let folded = |name: &str| name.to_lowercase().nfc().collect::<String>();
    let mut path = folder.to_owned();
    for step in steps {
        match step {
            "" | "." => {}
            ".." if path == folder => return Err(OUTSIDE.to_owned()),
            ".." => drop(path.pop()),
            _ if path.join(step).exists() => path.push(step),
            _ => {
                let names = path.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name());
                let wanted = folded(step);
                let found = names.filter(|name| folded(&name.to_string_lossy()) == wanted).min();
                path.push(found.ok_or("there is no such file in the model's folder")?);
            }
        }
    }
    Ok(path)
}
