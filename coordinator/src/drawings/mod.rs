//! Visitors' drawings on their way in: from a photograph to the cut-out that is kept.

mod intake;
mod scan_folders;

use std::collections::BTreeMap;
use std::io::Cursor;
use std::sync::Arc;

use exhibit_config::{AssetBytes, AssetHash, CutOut, CutOutView};
use image::{ImageFormat, Rgba, RgbaImage, imageops};
use models::Nature;
use models::body::Motion;
use serde::{Deserialize, Serialize};
use sheets::{Fingerprint, Scan, View};

pub(crate) use self::intake::{Intake, NotTaken};
pub(crate) use self::scan_folders::ScanFolders;

/// All the drawings that the wall keeps, by number, and so the oldest first.
pub type KeptDrawings = BTreeMap<u64, Arc<KeptDrawing>>;

/// All that is kept of a coloured sheet. The photograph is no part of it.
#[derive(Clone, Serialize, Deserialize)]
pub struct KeptDrawing {
    pub species: String,
    pub nature: Nature,
    pub station: String,
    /// In milliseconds since 1970.
    pub made_at_ms: i64,
    /// False while it waits for staff.
    pub approved: bool,
    pub cut_out: CutOut,
    /// By which the same sheet is known again.
    pub fingerprint: Arc<Fingerprint>,
    #[serde(skip)]
    pub png: AssetBytes,
}

impl KeptDrawing {
    /// The director gives it its station, its time and any approval.
    fn of(mut scan: Scan, motion: Option<Motion>) -> Self {
        let nose_to_tail = (scan.tail - scan.nose).abs();
        let is_nose_up = nose_to_tail.y > nose_to_tail.x;
        let view = match (motion, scan.view) {
            (Some(Motion::Pulse), _) => CutOutView::Hanging,
            (Some(Motion::Walk), _) => CutOutView::Walking,
            (_, View::Side) => CutOutView::Side,
            (_, View::Above) => CutOutView::Back,
        };
        if is_nose_up && matches!(view, CutOutView::Side | CutOutView::Back) {
            scan.cut_out = imageops::rotate270(&scan.cut_out);
        }
        let ([width, height], margin) = (CutOut::PIXELS, CutOut::MARGIN_PIXELS);
        let inner = imageops::thumbnail(&scan.cut_out, width - 2 * margin, height - 2 * margin);
        // The margin has the colours beside it, so that shrinking the picture does not darken its edge.
        let picture = RgbaImage::from_fn(width, height, |x, y| {
            let (near_x, near_y) =
                (x.clamp(margin, width - margin - 1), y.clamp(margin, height - margin - 1));
            let [red, green, blue, alpha] = inner.get_pixel(near_x - margin, near_y - margin).0;
            Rgba([red, green, blue, if (near_x, near_y) == (x, y) { alpha } else { 0 }])
        });
        let mut png = Vec::new();
        picture.write_to(&mut Cursor::new(&mut png), ImageFormat::Png).expect("memory can be written");

        let stretch = |image: &RgbaImage| image.width() as f32 / image.height() as f32;
        let aspect = stretch(&scan.cut_out) * stretch(&picture) / stretch(&inner);
        Self {
            species: scan.species,
            nature: scan.nature,
            station: String::new(),
            made_at_ms: 0,
            approved: false,
            cut_out: CutOut { hash: AssetHash::of(&png), bytes: png.len() as u64, aspect, view },
            fingerprint: scan.fingerprint.into(),
            png: png.into(),
        }
    }
}
