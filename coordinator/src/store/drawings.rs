//! The drawings in a state folder: one file each, in the folder `drawings`.
//!
//! They are kept out of the wall's SQLite file, so no free page, last good copy, file that was set aside or
//! node's copy ever holds one. Deleting a drawing's file leaves nothing of it. Only a backup gathers them in.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use exhibit_config::{AssetHash, CutOut};

use super::files::{Readers, give_to_folder_owner, write_atomically};
use super::values::to_json;
use super::{Row, Values};
use crate::drawings::{KeptDrawing, KeptDrawings};

const FOLDER: &str = "drawings";
/// The kind of a backup's rows, and the ending of the files' names.
const KIND: &str = "drawing";

/// A line of JSON, and then the PNG.
fn encode(drawing: &KeptDrawing) -> Vec<u8> {
    [&to_json(drawing)[..], b"\n", &drawing.png].concat()
}

fn decode(name: &str, bytes: &[u8]) -> Option<(u64, Arc<KeptDrawing>)> {
    let (line, png) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n')? + 1);
    let drawing: KeptDrawing = serde_json::from_slice(line).ok()?;
    let CutOut { hash, bytes, aspect, .. } = drawing.cut_out;
    let is_sound = (hash, bytes) == (AssetHash::of(png), png.len() as u64) && (0.01..100.0).contains(&aspect);
    is_sound.then_some((name.parse().ok()?, KeptDrawing { png: png.to_vec().into(), ..drawing }.into()))
}

fn file_of(folder: &Path, number: u64) -> PathBuf {
    folder.join(format!("{number}.{KIND}"))
}

fn files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        entries => entries?.map(|entry| Ok(entry?.path())).collect(),
    }
}

/// A state folder's drawings. One that is damaged is left out, and the wall may be erasing others meanwhile.
pub(super) fn read(state: &Path) -> io::Result<KeptDrawings> {
    let mut drawings = KeptDrawings::new();
    for path in files_in(&state.join(FOLDER))? {
        let name = path.file_name().and_then(|name| name.to_str()?.strip_suffix(KIND)?.strip_suffix('.'));
        match name.map(|name| fs::read(&path).map(|bytes| decode(name, &bytes))) {
            Some(Ok(Some((number, drawing)))) => drop(drawings.insert(number, drawing)),
            Some(Ok(None)) => log::warn!("{} is damaged, so that drawing is left out", path.display()),
            Some(Err(error)) if error.kind() != io::ErrorKind::NotFound => {
                log::warn!("cannot read {}, so that drawing is left out: {error}", path.display())
            }
            _ => {}
        }
    }
    Ok(drawings)
}

/// Makes a state folder hold exactly these drawings. Those that are in `written` too are taken to be there.
/// Erasing comes first, so that a full disk cannot prevent it.
pub(super) fn write(state: &Path, drawings: &KeptDrawings, written: &KeptDrawings) -> io::Result<()> {
    let folder = state.join(FOLDER);
    let wanted: std::collections::BTreeSet<_> =
        drawings.keys().map(|&number| file_of(&folder, number)).collect();
    // One that cannot be erased must not keep the others.
    let unwanted = files_in(&folder)?.into_iter().filter(|path| is_drawing(path) && !wanted.contains(path));
    let erased = unwanted.map(|path| erase(&path)).fold(Ok(()), Result::and);
    for (number, drawing) in drawings {
        let path = file_of(&folder, *number);
        let is_there = || fs::read(&path).is_ok_and(|bytes| bytes == encode(drawing));
        if !(written.get(number).is_some_and(|old| Arc::ptr_eq(old, drawing)) || is_there()) {
            fs::create_dir_all(&folder)?;
            give_to_folder_owner(&folder);
            write_atomically(&path, Readers::Anyone, |file| {
                give_to_folder_owner(file);
                fs::write(file, encode(drawing))
            })?;
        }
    }
    erased.and(if folder.exists() { File::open(folder)?.sync_all() } else { Ok(()) })
}

/// Whether a file is named as a drawing, whole or half written. Other programs leave things in folders too.
fn is_drawing(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.trim_end_matches(".part").ends_with(&format!(".{KIND}"))
}

/// Deletes a file, and writes over its bytes where the file system allows that.
fn erase(path: &Path) -> io::Result<()> {
    let file = File::options().write(true).open(path);
    fs::remove_file(path)?;
    let _ = file.and_then(|mut file| {
        file.write_all(&vec![0; file.metadata()?.len().min(2 * CutOut::MAX_BYTES) as usize])?;
        file.sync_data()
    });
    Ok(())
}

/// The rows that a backup has for them.
pub(super) fn rows(drawings: &KeptDrawings) -> Vec<Row> {
    drawings.iter().map(|(number, drawing)| Row::bytes(KIND, number, Some(encode(drawing)))).collect()
}

/// Takes the drawings out of a backup's values.
pub(super) fn take_from(values: &mut Values) -> KeptDrawings {
    let rows = values.0.remove(KIND).unwrap_or_default();
    rows.iter().filter_map(|(name, bytes)| decode(name, bytes)).collect()
}
