//! A species that is sent to a running wall, as the bytes of its file and of its picture or model. Nothing that it
//! names is read from the disk.

use gltf_import::Source;
use models::body::Assets;
use models::{Faults, KeyPath, Species};

use crate::built_in_species::built_in_species;
use crate::likeness::apply_likeness;
use crate::text::decode;
use crate::yaml::{MAX_YAML_BYTES, YamlSource};
use crate::{LoadError, assets};

/// What faults call an uploaded file.
const FILE_NAME: &str = "the species file";

/// Parses a file that a wall once accepted, without checking it again. Bytes that are not UTF-8 pass.
pub fn parse_stored_upload(file: &[u8]) -> Result<Species, LoadError> {
    let (mut species, source) = YamlSource::parse::<Species>(FILE_NAME, &encoding_rs::UTF_8.decode(file).0)?;
    take_likeness(&mut species, &source).map_err(LoadError)?;
    Ok(species)
}

fn take_likeness(species: &mut Species, source: &YamlSource) -> Result<(), String> {
    apply_likeness(species, built_in_species(), &KeyPath::default(), |key| source.has(key))
}

/// Reads and checks an uploaded species. Its rules may name any of `known`, or any built-in species.
pub fn load_upload(
    file: &[u8],
    picture: Option<&[u8]>,
    known: &[Species],
) -> Result<(Species, Assets), LoadError> {
    if file.len() as u64 > MAX_YAML_BYTES {
        return Err(LoadError(format!("the species file is over the limit of {} MiB", MAX_YAML_BYTES >> 20)));
    }
    let (mut species, source) =
        YamlSource::parse::<Species>(FILE_NAME, &decode(FILE_NAME, file).map_err(LoadError)?)?;
    let mut faults = Faults::default();
    faults.ok_or_add(KeyPath::to("behaves_like"), take_likeness(&mut species, &source));
    species.check(
        &KeyPath::default(),
        &known.iter().chain(built_in_species()).chain([&species]).collect::<Vec<_>>(),
        &mut faults,
    );
    let loaded = attach_picture(species, picture, &mut faults);
    source.refuse_if_faulty(faults)?;
    Ok(loaded)
}

/// Loads files that a wall once accepted. The species may name others that have since left the tank.
pub fn load_stored_upload(file: &[u8], picture: Option<&[u8]>) -> Result<(Species, Assets), LoadError> {
    let mut faults = Faults::default();
    let loaded = attach_picture(parse_stored_upload(file)?, picture, &mut faults);
    faults.first_as_error().map_err(LoadError)?;
    Ok(loaded)
}

/// Resizes the species, and gives its body the picture or model that it names, unless there are faults already.
fn attach_picture(mut species: Species, picture: Option<&[u8]>, faults: &mut Faults) -> (Species, Assets) {
    species.apply_resize();
    let (body, mut assets) = (&mut species.body, Assets::new());
    match (&body.picture, picture) {
        _ if !faults.0.is_empty() => {}
        (_, None) if body.mesh.is_some() => faults.add(KeyPath::to("body.mesh"), "send its model with it"),
        (_, Some(bytes)) if let Some(name) = &body.mesh => {
            let model = gltf_import::read_animal(Source { name, bytes, folder: None }, body);
            let model = model.map_err(|cause| format!("cannot use {}: {cause}", name.escape_debug()));
            if let Some(asset) = faults.ok_or_add(KeyPath::to("body.mesh"), model) {
                assets::insert_by_hash(body, asset, &mut assets);
            }
        }
        (Some(marks), Some(bytes)) => {
            if let Some(asset) = faults.ok_or_add(
                KeyPath::to("body.picture"),
                assets::picture::skin_from_picture(body, marks, bytes),
            ) {
                assets::insert_by_hash(body, asset, &mut assets);
            }
        }
        (Some(marks), None) => {
            faults.add(KeyPath::to("body.picture"), format!("send `{}` with it", marks.file.escape_debug()))
        }
        (None, Some(_)) => faults.add(
            KeyPath::to("body"),
            "a file was sent with it, but the body has no `picture: {file: …}` or `mesh`",
        ),
        (None, None) => {}
    }
    (species, assets)
}
