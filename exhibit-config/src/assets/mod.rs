//! Reads the picture or mesh that a body names into the bundle.

pub(crate) mod files;
pub(crate) mod narration;

use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use glam::Vec2;
use gltf_import::{MAX_FILE_BYTES, Source};
use image::error::{LimitError, LimitErrorKind};
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, Limits, RgbaImage};
use models::body::{Asset, Assets, PictureFile, fit_picture};
use models::{Body, Faults, KeyPath};
use paper::{Figure, has_clear_parts, nose_and_tail};

use self::files::MAX_ASSET_BYTES;
use crate::text::{read_bytes, resolve_path};

const MAX_PICTURE_SIDE: u32 = 16_384;
/// Enough for a phone's 108-megapixel photograph. Decoding takes up to 7 bytes for each pixel.
const MAX_MEGAPIXELS: u64 = 120;

/// Reads the body's picture or mesh, if it names one, into `assets`.
pub(crate) fn resolve(
    body: &mut Body,
    folder: &Path,
    at: &KeyPath,
    assets: &mut Assets,
    faults: &mut Faults,
) {
    let (key, typed) = match (&body.picture, &body.mesh) {
        (Some(picture), _) => ("picture", &picture.file),
        (_, Some(mesh)) => ("mesh", mesh),
        _ => return,
    };
    let file = resolve_path(folder, typed);
    let asset = read(&file, assets, |source| match &body.picture {
        Some(marks) => picture(body, marks, source.bytes),
        None => gltf_import::read_animal(source, body),
    });
    if let Some(asset) = faults.ok_or_add(at.key(key), asset) {
        insert_by_hash(body, asset, assets);
    }
}

/// Reads a glTF file that is scenery into `assets`, and returns its key there.
pub(crate) fn read_still_model(
    file: &Path,
    assets: &mut Assets,
    faults: &mut Faults,
    at: KeyPath,
) -> Option<String> {
    let asset = read(file, assets, gltf_import::read_still);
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
    let made = read_bytes(file, MAX_FILE_BYTES).map_err(|error| error.to_string()).and_then(|bytes| {
        let asset = make(Source { name: &name, bytes: &bytes, folder: Some(&folder) })?;
        check_room_for(others.values().map(Arc::as_ref).chain([&asset]))?;
        Ok(asset)
    });
    made.map_err(|cause| format!("cannot use {}: {cause}", file.display()))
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

/// Decodes a PNG or JPEG, and turns it the right way up as its EXIF data says.
pub(crate) fn decode_picture(bytes: &[u8]) -> Result<RgbaImage, String> {
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(MAX_PICTURE_SIDE), Some(MAX_PICTURE_SIDE));
    let decoded = || {
        let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
        reader.limits(limits);
        let mut decoder = reader.into_decoder()?;
        let (width, height) = decoder.dimensions();
        if u64::from(width) * u64::from(height) > MAX_MEGAPIXELS * 1_000_000 {
            return Err(ImageError::Limits(LimitError::from_kind(LimitErrorKind::DimensionError)));
        }
        let orientation = decoder.orientation()?;
        let mut image = DynamicImage::from_decoder(decoder)?;
        image.apply_orientation(orientation);
        Ok(image.into_rgba8())
    };
    decoded().map_err(|error| match error {
        ImageError::Limits(_) => {
            format!("the picture is over the limit of {MAX_PICTURE_SIDE} pixels a side, or of {MAX_MEGAPIXELS} megapixels")
        }
        ImageError::Unsupported(_) => "it is not a PNG or JPEG picture".to_owned(),
        other => format!("the picture is broken: {other}"),
    })
}

/// Makes a skin from a side-on picture, which is first cut out if it is on paper.
pub(crate) fn picture(body: &Body, marks: &PictureFile, bytes: &[u8]) -> Result<Asset, String> {
    let whole = decode_picture(bytes)?;
    let size = Vec2::new(whole.width() as f32, whole.height() as f32);
    let marks = [marks.nose, marks.tail].map(|mark| mark.map(Vec2::from));
    if let Some(outside) =
        marks.iter().flatten().find(|mark| !(mark.cmpge(Vec2::ZERO) & mark.cmple(size)).all())
    {
        return Err(format!(
            "the mark {outside} is outside the picture, which is {} by {} pixels",
            size.x, size.y
        ));
    }
    let figure = Figure::cut_from(&whole);
    let is_cut_out = figure.is_some();
    let (image, marks) = match figure {
        Some(figure) => {
            let marks = marks.map(|mark| mark.map(|mark| figure.place(mark)));
            (figure.picture, marks)
        }
        None => (whole, marks),
    };
    let [nose, tail] = ends(&image, marks, is_cut_out);
    if nose.distance(tail) < 4.0 {
        return Err("the nose and the tail are marked in the same place".to_owned());
    }
    Ok(Asset { skin: fit_picture(body, &image, nose, tail).into(), mesh: None, model: None })
}

/// The nose and the tail: where they are marked, or else where they are found.
fn ends(image: &RgbaImage, marks: [Option<Vec2>; 2], is_cut_out: bool) -> [Vec2; 2] {
    let size = Vec2::new(image.width() as f32, image.height() as f32);
    let edges = [0.0, 1.0].map(|side| size * Vec2::new(side, 0.5));
    let has_outline = has_clear_parts(image);
    let [nose, tail] = match has_outline.then(|| nose_and_tail(image)).flatten() {
        // A picture that its artist has cropped to fit, facing left, keeps the middles of its edges.
        Some([nose, tail]) if nose.x > 0.01 * size.x || tail.x < 0.99 * size.x || is_cut_out => [nose, tail],
        _ => edges,
    };
    let far_from = |mark: Vec2| if mark.distance(nose) > mark.distance(tail) { nose } else { tail };
    match marks {
        [Some(nose), Some(tail)] => [nose, tail],
        [Some(nose), None] => [nose, far_from(nose)],
        [None, Some(tail)] => [far_from(tail), tail],
        [None, None] => [nose, tail],
    }
}
