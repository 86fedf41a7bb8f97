//! What staff and visitors have saved, and its rows in the store.

use std::collections::BTreeMap;
use std::sync::Arc;

use exhibit_config::PadSocket;

use super::plays::Plays;
use super::presets::Preset;
use super::settings::Settings;
use super::species::LoadedUpload;
use crate::designs::ReleasedDesign;
use crate::store::{Row, StoreError, Values};

/// A species that staff have added: its files as they were sent, and how many creatures it has.
#[derive(Clone, Debug)]
pub struct Upload {
    pub file: Arc<[u8]>,
    /// Or its model.
    pub picture: Option<Arc<[u8]>>,
    pub count: u32,
    /// What the files describe. It is not saved, and is `None` if they cannot be read.
    pub(crate) loaded: Option<Arc<LoadedUpload>>,
}

/// All that staff and visitors have made which survives a restart.
#[derive(Clone, Debug, Default)]
pub struct UserData {
    pub settings: Settings,
    pub presets: BTreeMap<String, Preset>,
    /// By the species' name, in lower case.
    pub uploads: BTreeMap<String, Upload>,
    /// By number, and so the oldest first.
    pub designs: BTreeMap<u64, ReleasedDesign>,
    /// The highest number that a design has had. Numbers are never given twice.
    pub last_design_number: u64,
    /// By station, the socket whose pad it was given.
    pub pads: BTreeMap<String, PadSocket>,
    /// Shared between copies, since it is long and seldom changes.
    pub plays: Arc<Plays>,
}

impl UserData {
    pub(crate) fn from_values(values: &Values) -> Result<Self, StoreError> {
        let (mut pictures, counts) = (values.bytes("picture"), values.all::<u32>("count")?);
        let upload = |(name, file): (String, Vec<u8>)| {
            let (picture, count) =
                (pictures.remove(&name).map(Arc::from), counts.get(&name).copied().unwrap_or(0));
            (name, Upload { file: file.into(), picture, count, loaded: None })
        };
        let designs: BTreeMap<u64, ReleasedDesign> = (values.all("design")?.into_iter())
            .filter_map(|(number, design)| Some((number.parse().ok()?, design)))
            .collect();
        let newest_design = designs.keys().max().copied().unwrap_or(0);
        Ok(Self {
            settings: values.one("wall", "settings")?.unwrap_or_default(),
            presets: values.all("preset")?,
            uploads: values.bytes("species").into_iter().map(upload).collect(),
            designs,
            last_design_number: values.one("wall", "last_design_number")?.unwrap_or(newest_design),
            pads: values.one("wall", "pads")?.unwrap_or_default(),
            plays: Plays(values.all("plays")?).into(),
        })
    }

    /// The rows that take a file from holding `old` to holding this.
    pub(crate) fn changes_from(&self, old: &Self) -> Vec<Row> {
        let mut rows = Vec::new();
        if self.settings != old.settings {
            rows.push(Row::json("wall", "settings", &self.settings));
        }
        if self.pads != old.pads {
            rows.push(Row::json("wall", "pads", &self.pads));
        }
        if self.last_design_number != old.last_design_number {
            rows.push(Row::json("wall", "last_design_number", &self.last_design_number));
        }
        rows.extend(
            changed(&old.presets, &self.presets).map(|(name, preset)| json_or_none("preset", name, preset)),
        );
        rows.extend(
            changed(&old.designs, &self.designs).map(|(number, one)| json_or_none("design", number, one)),
        );
        if !Arc::ptr_eq(&self.plays, &old.plays) {
            rows.extend(
                changed(&old.plays.0, &self.plays.0).map(|(day, counts)| json_or_none("plays", day, counts)),
            );
        }
        for (name, upload) in changed(&old.uploads, &self.uploads) {
            rows.extend([
                Row::bytes("species", name, upload.map(|upload| upload.file.to_vec())),
                Row::bytes(
                    "picture",
                    name,
                    upload.and_then(|upload| upload.picture.as_deref()).map(<[u8]>::to_vec),
                ),
                json_or_none("count", name, upload.map(|upload| &upload.count)),
            ]);
        }
        rows
    }
}

impl PartialEq for Upload {
    /// Every upload has its own allocation, so comparing the addresses spares comparing the bytes.
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.file, &other.file)
    }
}

fn json_or_none(kind: &'static str, name: impl ToString, value: Option<&impl serde::Serialize>) -> Row {
    match value {
        Some(value) => Row::json(kind, name, value),
        None => Row::bytes(kind, name, None),
    }
}

/// The entries that differ between two maps, each with its new value or, if it is gone, `None`.
fn changed<'a, K: Ord, V: PartialEq>(
    old: &'a BTreeMap<K, V>,
    new: &'a BTreeMap<K, V>,
) -> impl Iterator<Item = (&'a K, Option<&'a V>)> {
    let gone = old.keys().filter(|key| !new.contains_key(key)).map(|key| (key, None));
    gone.chain(
        new.iter().filter(|(key, value)| old.get(key) != Some(value)).map(|(key, value)| (key, Some(value))),
    )
}
