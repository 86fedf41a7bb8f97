//! Reads the picture or mesh that a body names into the bundle.

pub(crate) mod files;
pub(crate) mod narration;
pub(crate) mod picture;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gltf_import::{MAX_FILE_BYTES, Source};
use models::body::{Asset, Assets, Axis};
use models::{Body, Faults, KeyPath};

use self::files::MAX_ASSET_BYTES;
use crate::text::{read_with, resolve_path};

/// Reads the body's picture or mesh, if it names one, into `assets`. Returns its file.
pub(crate) fn resolve(
    body: &mut Body,
    folder: &Path,
    at: &KeyPath,
    assets: &mut Assets,
    faults: &mut Faults,
) -> Option<PathBuf> {
    let (key, typed) = match (&body.picture, &body.mesh) {
        (Some(picture), _) => ("picture", &picture.file),
        (_, Some(mesh)) => ("mesh", mesh),
        _ => return None,
    };
    let file = resolve_path(folder, typed);
    let asset = read(&file, assets, |source| match &body.picture {
        Some(marks) => picture::skin_from_picture(body, marks, source.bytes),
        None => gltf_import::read_animal(source, body),
    });
    if let Some(asset) = faults.ok_or_add(at.key(key), asset) {
        insert_by_hash(body, asset, assets);
    }
    Some(file)
}

/// Reads a glTF file that is scenery into `assets`, and returns its key there.
pub(crate) fn read_still_model(
    (file, up): (&Path, Axis),
    assets: &mut Assets,
    faults: &mut Faults,
    at: KeyPath,
) -> Option<String> {
    let asset = read(file, assets, |source| gltf_import::read_still(source, up));
    Some(insert(faults.ok_or_add(at, asset)?, assets))
}

/// Adds the asset under its hash, and replaces the file's name in the body with that hash.
pub(crate) fn insert_by_hash(body: &mut Body, asset: Asset, assets: &mut Assets) {
    let hash = insert(asset, assets);
    if let Some(name) = body.picture.as_mut().map(|picture| &mut picture.file).or(body.mesh.as_mut()) {
        *name = hash;
    }
}

fn insert(asset: Asset, assets: &mut Assets) -> String {
    let mut hasher = blake3::Hasher::new();
    hasher.update(&asset.skin.pixels);
    if let Some(mesh) = &asset.mesh {
        hasher.update(bytemuck::cast_slice(&mesh.vertices)).update(bytemuck::cast_slice(&mesh.indices));
    }
    if let Some(model) = &asset.model {
        postcard::to_io(model, &mut hasher).expect("it has only plain fields");
    }
    let hash = hasher.finalize().to_hex().to_string();
    assets.insert(hash.clone(), asset.into());
    hash
}

/// Reads a file and makes an asset of it, if there is room for that beside `others`. The error names the file.
fn read(
    file: &Path,
    others: &Assets,
    make: impl FnOnce(Source) -> Result<Asset, String>,
) -> Result<Asset, String> {
    let (name, folder) = (file.file_name().unwrap_or_default().to_string_lossy(), file.with_file_name(""));
    read_with(file, MAX_FILE_BYTES, |bytes| {
        let asset = make(Source { name: &name, bytes: &bytes, folder: Some(&folder) })?;
        check_room_for(others.values().map(Arc::as_ref).chain([&asset]))?;
        Ok(asset)
    })
}

/// Refuses pictures and models that together are more than a node keeps.
pub fn check_room_for<'a>(assets: impl Iterator<Item = &'a Asset>) -> Result<(), String> {
    let size = |asset| {
        postcard::serialize_with_flavor(asset, postcard::ser_flavors::Size::default())
            .expect("it has only plain fields") as u64
    };
    if assets.map(size).sum::<u64>() > MAX_ASSET_BYTES {
        return Err(format!(
            "with it, the exhibit's models and pictures are over the limit of {} MiB once unpacked",
            MAX_ASSET_BYTES >> 20
        ));
    }
    Ok(())
}
