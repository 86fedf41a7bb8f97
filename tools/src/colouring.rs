//! `sheets` and `scan`: writes the colouring sheets, and reads a photograph of one.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::Result;
use exhibit_config::{Bundle, every_built_in_species};
use image::ImageFormat;
use rayon::prelude::*;
use serde::Serialize;
pub use sheets::PaperSize;
use sheets::{Nature, Refusal, Sheet, SheetReader, View, has_sheet};

use crate::{BadInput, make_folder, progress};

/// The sheets that were written.
#[derive(Serialize)]
pub struct WrittenSheets {
    folder: PathBuf,
    species: Vec<String>,
}

/// Writes `SPECIES.pdf`, with a page of each size unless `paper` names one, and `SPECIES.png` of the first page.
pub fn write_sheets(bundle: &Bundle, paper: Option<PaperSize>, folder: &Path) -> Result<WrittenSheets> {
    let animals: Vec<_> = bundle.species.iter().filter(|species| has_sheet(species)).collect();
    if animals.is_empty() {
        return Err(BadInput("the exhibit has no animals to colour".to_owned()).into());
    }
    make_folder(folder)?;
    let sizes = paper.map_or(vec![PaperSize::A4, PaperSize::Letter], |size| vec![size]);
    let bar = progress::sheets(animals.len() as u64);
    animals.par_iter().try_for_each(|species| {
        let sheet = Sheet::new(bundle, species);
        let [pdf, png] = ["pdf", "png"].map(|ending| folder.join(format!("{}.{ending}", species.name)));
        std::fs::write(&pdf, sheet.pdf(&sizes)).map_err(|error| cannot_write(&pdf, error))?;
        let picture = sheet.picture(sizes[0]);
        bar.inc(1);
        picture.save_with_format(&png, ImageFormat::Png).map_err(|error| cannot_write(&png, error))
    })?;
    let species = animals.iter().map(|species| species.name.clone()).collect();
    Ok(WrittenSheets { folder: folder.to_owned(), species })
}

impl fmt::Display for WrittenSheets {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Wrote a PDF and a PNG into {} for: {}", self.folder.display(), self.species.join(", "))
    }
}

/// What a photograph gave.
#[derive(Serialize)]
pub struct ScanReport {
    species: String,
    nature: Nature,
    view: View,
    /// These are in the cut-out's pixels.
    size: [u32; 2],
    nose: [i32; 2],
    tail: [i32; 2],
}

/// Writes a photograph's cut-out to `out`. With no exhibit, it knows the sheets of every built-in species.
pub fn scan(photo: &Path, exhibit: Option<&Path>, out: &Path) -> Result<ScanReport> {
    let bundle = if exhibit.is_some() { exhibit_config::load(exhibit)? } else { every_built_in_species()? };
    photo.metadata().map_err(|error| BadInput(format!("cannot read {}: {error}", photo.display())))?;
    if out.canonicalize().ok() == photo.canonicalize().ok() {
        return Err(cannot_write(out, "it is the photograph itself").into());
    }
    let scan = progress::during("Reading the sheet", || SheetReader::new(&bundle).read_file(photo));
    let scan = scan.map_err(|refusal| {
        let hint = if refusal == Refusal::UnknownAnimal { "; name its exhibit with --exhibit" } else { "" };
        BadInput(format!("{}: {refusal}{hint}", photo.display()))
    })?;
    scan.cut_out.save_with_format(out, ImageFormat::Png).map_err(|error| cannot_write(out, error))?;
    let [nose, tail] = [scan.nose, scan.tail].map(|end| end.round().as_ivec2().into());
    let size = scan.cut_out.dimensions().into();
    Ok(ScanReport { species: scan.species, nature: scan.nature, view: scan.view, size, nose, tail })
}

impl fmt::Display for ScanReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.species)?;
        let mut ticked =
            Nature::BOXES.into_iter().zip(self.nature.ticks()).filter(|&(_, is_ticked)| is_ticked);
        ticked.try_for_each(|(name, _)| write!(f, ", {name}"))
    }
}

fn cannot_write(file: &Path, cause: impl fmt::Display) -> BadInput {
    BadInput(format!("cannot write {}: {cause}", file.display()))
}
