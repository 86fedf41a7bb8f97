//! From a file's values to the types that the coordinator uses.

use std::path::Path;
use std::sync::Arc;

use exhibit_config::Bundle;
use protocol::Timeline;
use tank::{Event, Journal, State, Tick, World};

use super::creatures::{self, CreatureLayout};
use super::database::Database;
use super::{StoreError, Values};
use crate::{StartingTank, UserData};

/// The kinds of value that together are the tank.
const TANK_KINDS: [&str; 3] = ["tank", "creatures", "journal"];

/// Everything in a state file, a backup or a recording.
#[derive(Default)]
pub struct SavedState {
    pub tank_number: Option<u64>,
    /// The last exhibit that loaded without a fault.
    pub exhibit: Option<Bundle>,
    pub user_data: UserData,
    /// Given only by [`super::StateFolder::open`].
    pub drawings: crate::KeptDrawings,
    /// The checkpoint and the journal since. `None` if the wall never opened.
    pub origin: Option<StartingTank>,
    /// The [`tank::SIMULATION_VERSION`] that made the checkpoint.
    pub simulation_version: Option<u32>,
    pub is_recording: bool,
    /// The last tick of a recording, and the state hash there.
    pub recording_end: Option<(Tick, String)>,
}

/// Reads a file of this format or an earlier one, and leaves it as it is.
pub fn read(path: &Path) -> Result<SavedState, StoreError> {
    SavedState::from_values(&Database::existing(path)?.values()?)
}

impl SavedState {
    pub(super) fn from_values(values: &Values) -> Result<Self, StoreError> {
        Ok(Self {
            tank_number: values.one("wall", "tank")?,
            exhibit: exhibit(values)?,
            user_data: UserData::from_values(values)?,
            drawings: crate::KeptDrawings::new(),
            origin: origin(values)?,
            simulation_version: values.one("tank", "simulation")?,
            is_recording: values.one("wall", "recording")?.unwrap_or(false),
            recording_end: values.one("tank", "mark")?,
        })
    }

    /// Reads all that it can. Each value whose layout is unknown is taken out of `values`, and is named
    /// in the list that this returns.
    pub(super) fn from_known_values(values: &mut Values) -> Result<(Self, Vec<String>), StoreError> {
        let mut left_out = Vec::new();
        loop {
            match Self::from_values(values) {
                Ok(saved) => return Ok((saved, left_out)),
                Err(StoreError::UnknownLayout { kind, name, cause }) => {
                    log::error!("the saved `{kind}/{name}` has a layout that is not known: {cause}");
                    if TANK_KINDS.contains(&kind.as_str()) {
                        values.0.retain(|kind, _| !TANK_KINDS.contains(&kind.as_str()));
                        left_out.push("the fish".to_owned());
                    } else {
                        values.remove(&kind, &name);
                        left_out.push(if kind == "wall" { name } else { format!("{kind} {name}") });
                    }
                }
                Err(other) => return Err(other),
            }
        }
    }
}

fn exhibit(values: &Values) -> Result<Option<Bundle>, StoreError> {
    let mut exhibit: Option<Bundle> = values.one("wall", "exhibit")?;
    if let Some(bundle) = &mut exhibit {
        bundle.add_missing_habitat();
        let files = &mut bundle.files;
        files.attach(|hash| values.get("asset", &hash.to_string()).cloned().map(Arc::new));
        files.forget_missing();
    }
    Ok(exhibit)
}

fn origin(values: &Values) -> Result<Option<StartingTank>, StoreError> {
    let Some((timeline, world, events, count)) =
        values.one::<(Timeline, World, Vec<Event>, usize)>("tank", "head")?
    else {
        return Ok(None);
    };
    let layout: CreatureLayout = values.one("tank", "layout")?.unwrap_or_default();
    let mut creatures = Vec::new();
    for (name, bytes) in values.of_kind("creatures") {
        let part = creatures::decode(bytes, &layout);
        creatures.extend(part.map_err(|cause| StoreError::unknown_layout("creatures", name, cause))?);
    }
    if creatures.len() != count {
        return Err(StoreError::Damaged(format!("it has {} of its {count} creatures", creatures.len())));
    }
    let mut journal = Journal::starting(world.tick);
    for stretch in values.all::<Journal>("journal")?.values() {
        journal.pass_to(stretch.from);
        journal.extend(stretch);
    }
    journal.pass_to(values.one("tank", "until")?.unwrap_or_default());
    Ok(Some(StartingTank { timeline, state: State { world, creatures, events }, journal }))
}
