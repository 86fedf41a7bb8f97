//! Adding, replacing, removing and putting back species on the running wall.

use std::sync::Arc;
use std::time::Instant;

use exhibit_config::{Bundle, check_room_for, load_stored_upload, load_upload};
use models::body::Assets;
use models::{MAX_SPECIES, Species, SpeciesId, names};

use super::settings::count_of;
use super::undo::Action;
use super::user_data::Upload;
use super::{Confirmation, Director, RequestError, UserData};
use crate::Notice;
use crate::designs::SPECIES_PREFIX;

/// How many creatures a new species has if staff do not say.
const DEFAULT_COUNT: u32 = 30;

/// The species, and the picture or model, that an upload's files describe.
#[derive(Debug)]
pub(crate) struct LoadedUpload {
    pub(super) species: Species,
    pub assets: Assets,
}

impl LoadedUpload {
    /// Reads and checks the files. The species may name only those of `tank` and the built-in ones.
    pub fn read(file: &[u8], picture: Option<&[u8]>, tank: &Bundle) -> Result<Self, String> {
        let (species, assets) =
            load_upload(file, picture, &tank.species).map_err(|error| error.to_string())?;
        let new = assets.iter().filter(|(hash, _)| !tank.assets.contains_key(*hash));
        check_room_for(tank.assets.iter().chain(new).map(|(_, asset)| &**asset))?;
        if species.name.to_lowercase().starts_with(SPECIES_PREFIX) {
            return Err(format!("names that start with `{SPECIES_PREFIX}` are for visitors' designs"));
        }
        Ok(Self { species, assets })
    }
}

/// A request to add or replace a species.
pub(crate) struct NewSpecies {
    pub file: Arc<[u8]>,
    /// Or its model.
    pub picture: Option<Arc<[u8]>>,
    /// If it is left out, a species that is replaced keeps its count.
    pub count: Option<u32>,
    /// If it is given, the only species that may be replaced. An empty name allows none.
    pub replaces: Option<String>,
}

/// Reads the uploads that come from the store. The names in each were checked when it was sent, and are not
/// checked again: a species stays in the tank even if what it names has left.
pub(super) fn load_stored_uploads(user_data: &mut UserData) {
    for (name, upload) in &mut user_data.uploads {
        match load_stored_upload(&upload.file, upload.picture.as_deref()) {
            Ok((species, assets)) => upload.loaded = Some(Arc::new(LoadedUpload { species, assets })),
            Err(cause) => log::warn!("cannot read the added species {name}: {cause}"),
        }
    }
}

impl Director {
    /// The exhibit with the staff's species, and without their settings or any design.
    pub(crate) fn normal_bundle(&self) -> &Arc<Bundle> {
        &self.target.normal
    }

    /// The added species whose stored files cannot be read.
    pub(super) fn unreadable_uploads(&self) -> impl Iterator<Item = &String> {
        self.user_data.uploads.iter().filter(|(_, upload)| upload.loaded.is_none()).map(|(name, _)| name)
    }

    /// The notices about added species that are not in the tank, too many creatures, and dials that have gone.
    pub fn notices(&self) -> Vec<Notice> {
        let unreadable = self.unreadable_uploads().map(|name| {
            Notice::minor(
                format!("The file of the added species {name} cannot be read."),
                "Send a mended file for it, or remove it.",
            )
        });
        let without_room = self.target.species_without_room.iter().map(|name| {
            Notice::minor(
                format!(
                    "The added species {name} is out of the tank, which holds {MAX_SPECIES} species at most."
                ),
                "Remove another species to let it back in, or remove this one.",
            )
        });
        unreadable.chain(without_room).chain(self.overload_notice()).chain(self.lost_dial_notices()).collect()
    }

    /// Adds a species, or replaces the one of its name. One that is replaced keeps its sliders.
    pub(crate) fn add_species(
        &mut self,
        request: NewSpecies,
        loaded: LoadedUpload,
        now: Instant,
    ) -> Result<Confirmation, RequestError> {
        let name = loaded.species.name.to_lowercase();
        let replacing = SpeciesId::named(&name, &self.target.normal.species).is_ok();
        if replacing && request.replaces.is_some_and(|allowed| !names::same(&allowed, &name)) {
            let count = count_of(&self.target.wanted, &name).unwrap_or(0);
            return Err(RequestError::Conflict(format!(
                "there is already a species named {name}, with a count of {count}"
            )));
        }
        let misfits = self.target.normal.misfits_of(&loaded.species);
        let upload = Upload {
            file: request.file,
            picture: request.picture,
            count: request.count.or(count_of(&self.target.normal, &name)).unwrap_or(DEFAULT_COUNT),
            loaded: Some(Arc::new(loaded)),
        };
        let (verb, done) = if replacing { ("Replace", "Replaced") } else { ("Add", "Added") };
        self.perform(Action::named(format!("{verb} {name}")), now, |user_data, _| {
            if request.count.is_some() {
                user_data.settings.population.remove(&name);
            }
            user_data.uploads.insert(name.clone(), upload);
        })?;
        let count = count_of(&self.target.wanted, &name).unwrap_or(0);
        let doubts = String::from_iter(misfits.first().map(|misfit| format!(" But {misfit}")));
        let message = format!("{done} {name}, with a count of {count}.{doubts}");
        Ok(Confirmation { name: Some(name), ..Confirmation::at_next_tick(message) })
    }

    /// Deletes an added species, which brings back any of the exhibit's that it replaced. One of the
    /// exhibit's own is only marked as removed, so that it can be put back.
    pub(crate) fn remove_species(&mut self, name: &str, now: Instant) -> Result<Confirmation, RequestError> {
        let name = name.to_lowercase();
        if !self.user_data.uploads.contains_key(&name) {
            SpeciesId::named(&name, &self.target.normal.species).map_err(RequestError::Unknown)?;
        }
        self.perform(Action::named(format!("Remove {name}")), now, |user_data, _| {
            if user_data.uploads.remove(&name).is_none() {
                user_data.settings.removed.insert(name.clone());
            }
        })?;
        Ok(Confirmation::at_next_tick(match SpeciesId::named(&name, &self.target.normal.species) {
            Ok(_) => format!("Removed the added {name}, so the exhibit's own is back."),
            Err(_) => format!("Removed {name}."),
        }))
    }

    /// Brings back one of the exhibit's species that staff have removed.
    pub(crate) fn put_back_species(
        &mut self,
        name: &str,
        now: Instant,
    ) -> Result<Confirmation, RequestError> {
        let name = name.to_lowercase();
        let removed = self.user_data.settings.removed.iter().map(String::as_str);
        names::find("removed species", &name, removed).map_err(RequestError::Unknown)?;
        self.perform(Action::named(format!("Put back {name}")), now, |user_data, _| {
            user_data.settings.removed.remove(&name);
        })?;
        Ok(Confirmation::at_next_tick(format!("Put back {name}.")))
    }
}
