//! Decodes a picture, and makes a side-on one into a body's skin.

use std::io::Cursor;

use glam::Vec2;
use image::error::{LimitError, LimitErrorKind};
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, Limits, RgbaImage};
use models::Body;
use models::body::{Asset, PictureFile, fit_picture};
use paper::{Figure, has_clear_parts, nose_and_tail};

const MAX_PICTURE_SIDE: u32 = 16_384;
/// Enough for a phone's 108-megapixel photograph. Decoding takes up to 7 bytes for each pixel.
const MAX_MEGAPIXELS: u64 = 120;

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
pub(crate) fn skin_from_picture(body: &Body, marks: &PictureFile, bytes: &[u8]) -> Result<Asset, String> {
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
