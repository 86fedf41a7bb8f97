//! Reading files, within a limit, and turning their bytes into text.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

fn read_bytes(path: &Path, limit_bytes: u64) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let mut bytes = Vec::new();
    if file.metadata()?.len() > limit_bytes
        || file.take(limit_bytes + 1).read_to_end(&mut bytes)? as u64 > limit_bytes
    {
        return Err(io::Error::other(format!("the file is over the limit of {} MiB", limit_bytes >> 20)));
    }
    Ok(bytes)
}

/// Reads a file of at most `limit_bytes`, and gives its bytes to `make`. The error names the file.
pub(crate) fn read_with<T>(
    path: &Path,
    limit_bytes: u64,
    make: impl FnOnce(Vec<u8>) -> Result<T, String>,
) -> Result<T, String> {
    let made = read_bytes(path, limit_bytes).map_err(|error| error.to_string()).and_then(make);
    made.map_err(|cause| format!("cannot use {}: {cause}", path.display()))
}

/// Reads a text file of at most `limit_bytes`. The error names the file.
pub fn read_text(path: &Path, limit_bytes: u64) -> io::Result<String> {
    let name = path.display().to_string();
    let mut bytes = read_bytes(path, limit_bytes)
        .map_err(|error| io::Error::new(error.kind(), format!("cannot read {name}: {error}")))?;
    bytes.shrink_to_fit();
    // Plain UTF-8 is not copied, since a table of creatures can be very large.
    match String::from_utf8(bytes) {
        Ok(text) if !text.starts_with('\u{feff}') => Ok(text),
        Ok(text) => decode(&name, text.as_bytes()),
        Err(error) => decode(&name, error.as_bytes()),
    }
    .map_err(io::Error::other)
}

/// Decodes UTF-8, or the UTF-16 that a byte-order mark announces. The error gives `name` and the line.
pub(crate) fn decode(name: &str, bytes: &[u8]) -> Result<String, String> {
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(bytes);
    if !malformed {
        return Ok(text.into_owned());
    }
    let before = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
    let line = 1 + before.matches('\n').count().max(before.matches('\r').count());
    Err(format!(
        "{name}:{line}: a character on this line is not in {}; the file may be in Windows-1252 (ANSI), so save it again as UTF-8",
        encoding.name()
    ))
}

/// A path as typed in a file in `folder`, with either kind of slash.
pub(crate) fn resolve_path(folder: &Path, typed: &str) -> PathBuf {
    folder.join(typed.replace('\\', "/"))
}
