//! Visitors' drawings: what the exhibit says of them, and the form in which their pictures reach the nodes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use models::{Faults, KeyPath, MAX_DRAWINGS, names};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::text::resolve_path;
use crate::{AssetBytes, AssetHash, Bundle, MAX_STATIONS, Station};

/// What the wall does with coloured sheets.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Drawings {
    /// Whether the wall takes drawings at all.
    pub enabled: bool,
    /// How many swim at once. One more retires the oldest.
    pub most: u32,
    /// After this many days a drawing is erased. It may be a fraction.
    pub keep_days: f32,
    /// Whether each waits for staff to approve it.
    pub approve: bool,
    /// Folders on the coordinator's PC into which scanners put sheets. Each picture there is read, and then deleted.
    pub folders: Vec<ScanFolder>,
}

impl Default for Drawings {
    fn default() -> Self {
        Self { enabled: true, most: MAX_DRAWINGS as u32, keep_days: 7.0, approve: false, folders: Vec::new() }
    }
}

/// A scanner's folder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ScanFolder {
    pub path: PathBuf,
    /// Where its drawings swim in. Left out, the middle station.
    pub station: Option<String>,
}

/// `stations` is `None` if they could not be read. `own_files` are the pictures and models that the exhibit names.
pub(crate) fn build(
    file: &Drawings,
    stations: Option<&[Station]>,
    (folder, own_files): (&Path, &[PathBuf]),
    faults: &mut Faults,
) -> Drawings {
    let (at, mut drawings) = (KeyPath::to("drawings"), file.clone());
    faults.within(at.key("most"), file.most, 1..=MAX_DRAWINGS as u32);
    faults.within(at.key("keep_days"), file.keep_days, 0.00001..=366.0);
    if !faults.at_most(at.key("folders"), file.folders.len(), MAX_STATIONS, "folders") {
        return drawings;
    }
    let whole = |path: &Path| {
        let path = resolve_path(folder, &path.to_string_lossy());
        std::path::absolute(Path::new(".").join(&path)).unwrap_or(path)
    };
    for (n, typed) in file.folders.iter().enumerate() {
        let (at, path) = (at.key("folders").index(n), whole(&typed.path));
        let holds = |own: &Path| {
            path.canonicalize().is_ok_and(|path| own.canonicalize().is_ok_and(|own| own.starts_with(path)))
        };
        if holds(&folder.join(".")) || own_files.iter().any(|own| holds(own)) {
            faults.add(
                at.key("path"),
                "the pictures in it get deleted, so it cannot hold the exhibit or any of its files",
            );
        } else if typed.path.to_string_lossy().contains(char::is_control) {
            faults.add(at.key("path"), "it has a line break or a tab in it; write it with / and not \\");
        } else if drawings.folders[..n].iter().any(|earlier| earlier.path == path) {
            faults.add(at.key("path"), "it is listed twice");
        }
        if let Some((name, stations)) = typed.station.as_ref().zip(stations) {
            let known = stations.iter().map(|station| station.name.as_str());
            faults.ok_or_add(at.key("station"), names::find("station", name, known));
        }
        drawings.folders[n].path = path;
    }
    drawings
}

impl Bundle {
    /// How long a drawing is shown while it makes its entrance, when it looks its largest.
    pub fn entrance_length_m(&self) -> f32 {
        (0.4 * self.wall.glass.least_height_m()).min(0.5 * self.wall.glass.length_m())
    }
}

/// Describes a drawing's picture: a PNG of [`Self::PIXELS`], cropped close round the animal.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CutOut {
    pub hash: AssetHash,
    pub bytes: u64,
    /// Its true width over its true height. The PNG is stretched to one shape for all.
    pub aspect: f32,
    pub view: CutOutView,
}

impl CutOut {
    pub const PIXELS: [u32; 2] = [512, 256];
    /// This many pixels along each edge are clear.
    pub const MARGIN_PIXELS: u32 = 8;
    /// More than any PNG of that size takes.
    pub const MAX_BYTES: u64 = 1 << 20;
}

/// How a cut-out shows its animal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CutOutView {
    /// Its side, with the nose at the left.
    Side,
    /// Its back, with the nose at the left.
    Back,
    /// Its side, with the nose at the top, as a jellyfish hangs.
    Hanging,
    /// As it lay on the sheet. It faces the visitors and walks sideways, as a crab does.
    Walking,
}

/// Drawings' pictures with their PNGs, by slot.
pub type CutOuts = BTreeMap<u16, (CutOut, AssetBytes)>;
