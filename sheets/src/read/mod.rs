//! From a photograph of a sheet to its cut-out.

mod crayon;
mod identify;
mod photo;
mod placement;
mod refusal;
mod squares;

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use crayon::{Print, read_ticks};
use exhibit_config::Bundle;
use glam::Vec2;
use image::{RgbImage, RgbaImage};
use models::Body;
use models::body::Assets;
use paper::Grid;
pub use photo::MAX_PHOTO_BYTES;
use photo::Photo;
use placement::{Landmark, Placement};
pub use refusal::Refusal;

use crate::animal::Animal;
use crate::layout::{CELLS_PER_MM, over_frame};
use crate::marker::Code;
use crate::{Fingerprint, Nature, View, has_sheet};

const CUT_OUT_PIXELS_PER_MM: f32 = 4.0;

/// What a sheet gives. Nothing else of the photograph is kept.
#[derive(Clone, Debug)]
pub struct Scan {
    pub species: String,
    pub nature: Nature,
    /// As it lies on the sheet, on a clear background. Clear pixels have the colour of the nearest edge.
    pub cut_out: RgbaImage,
    /// Where the two ends of the body are, in the cut-out's pixels. Limbs and added fins may reach beyond them.
    pub nose: Vec2,
    pub tail: Vec2,
    pub view: View,
    pub fingerprint: Fingerprint,
}

/// Reads the sheets of an exhibit's species.
pub struct SheetReader {
    /// These two lists are in the same order.
    sheets: Vec<KnownSheet>,
    codes: Vec<[Code; 4]>,
    assets: Arc<Assets>,
}

struct KnownSheet {
    species: String,
    body: Body,
    /// Made when the sheet is first seen.
    expected: OnceLock<(Animal, Print, Vec<Landmark>)>,
}

impl SheetReader {
    pub fn new(bundle: &Bundle) -> Self {
        let sheets: Vec<_> = (bundle.species.iter().filter(|species| has_sheet(species)))
            .map(|species| KnownSheet {
                species: species.name.clone(),
                body: species.body.clone(),
                expected: OnceLock::new(),
            })
            .collect();
        let codes = sheets.iter().map(|sheet| Code::of_species(&sheet.species)).collect();
        Self { sheets, codes, assets: Arc::clone(&bundle.assets) }
    }

    /// Reads a JPEG or PNG file's bytes.
    pub fn read(&self, photo: &[u8]) -> Result<Scan, Refusal> {
        self.scan(&Photo::decode(photo)?)
    }

    /// A file that cannot be opened is [`Refusal::Broken`]. One that is too large is not read.
    pub fn read_file(&self, path: &Path) -> Result<Scan, Refusal> {
        let (limit, mut bytes) = (MAX_PHOTO_BYTES as u64, Vec::new());
        if path.metadata().is_ok_and(|file| file.len() > limit) {
            return Err(Refusal::TooLarge);
        }
        File::open(path)
            .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
            .map_err(|_| Refusal::Broken)?;
        self.read(&bytes)
    }

    /// Reads a picture that is already decoded.
    pub fn read_picture(&self, picture: &RgbImage) -> Result<Scan, Refusal> {
        let (width, height) = (picture.width() as usize, picture.height() as usize);
        self.scan(&Photo::new(Grid { width, height, cells: picture.as_chunks().0.to_vec() }))
    }

    fn scan(&self, photo: &Photo) -> Result<Scan, Refusal> {
        let sightings = identify::identify(photo, &self.codes)?;
        let sheet = &self.sheets[sightings[0].sheet];
        let (animal, print, landmarks) = sheet.expected.get_or_init(|| {
            let animal = Animal::of(&sheet.body, &self.assets);
            let print = Print::of(&animal);
            (animal, print, placement::landmarks(&sheet.species))
        });
        let placement = Placement::find(photo, &sightings, landmarks)?;
        let [coarse, fine] = [CELLS_PER_MM, CUT_OUT_PIXELS_PER_MM]
            .map(|per_mm| photo.at_least(0.8 * per_mm / placement.pixels_per_mm));

        let page = print.whiten(&over_frame(|at| coarse.colour(placement.in_photo(at))));
        let cut = print.cut(&page)?;
        let scale = CUT_OUT_PIXELS_PER_MM / CELLS_PER_MM;
        let cut_out = page.cut_out(&cut, scale, |cell| fine.colour(placement.in_photo(cell / CELLS_PER_MM)));
        let cut_out = cut_out.ok_or(Refusal::Blank)?;
        let [nose, tail] = [animal.nose, animal.tail].map(|at| (at * CELLS_PER_MM - cut_out.corner) * scale);
        let nature = read_ticks(&page);
        Ok(Scan {
            species: sheet.species.clone(),
            nature,
            cut_out: cut_out.picture,
            nose,
            tail,
            view: animal.view,
            fingerprint: Fingerprint::of(&sheet.species, nature, &page, &cut),
        })
    }
}
