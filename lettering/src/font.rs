//! One face of a font file, and what can be wrong with it.

use std::sync::Arc;

use cosmic_text::fontdb::{Database, FaceInfo, Source};
use cosmic_text::skrifa::outline::pen::NullPen;
use cosmic_text::skrifa::prelude::{FontRef, LocationRef, MetadataProvider, Size};

use crate::system_fonts::han_region;

/// How many of a font's glyphs are drawn to see whether it is sound.
const TRIED_GLYPHS: usize = 200;

/// How heavy the letters are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Weight {
    Regular = 400,
    Bold = 700,
}

/// One face of a TrueType or OpenType file.
#[derive(Clone)]
pub struct Font {
    bytes: Arc<dyn AsRef<[u8]> + Send + Sync>,
    pub(crate) info: FaceInfo,
}

impl Font {
    /// `face` picks among the faces of a collection, and is otherwise 0. The error says what is wrong with the file.
    pub fn new(bytes: Arc<dyn AsRef<[u8]> + Send + Sync>, face: u32) -> Result<Self, String> {
        check((*bytes).as_ref(), face)?;
        Self::unchecked(bytes, face).ok_or_else(|| "the font is damaged: it has no name".to_owned())
    }

    fn unchecked(bytes: Arc<dyn AsRef<[u8]> + Send + Sync>, face: u32) -> Option<Self> {
        let mut faces = Database::new();
        faces.load_font_source(Source::Binary(Arc::clone(&bytes)));
        let info = faces.faces().find(|info| info.index == face)?.clone();
        Some(Self { bytes, info })
    }

    /// Noto Sans, regular and bold, which has the Latin, Greek and Cyrillic scripts.
    pub fn built_in() -> [Self; 2] {
        [notosans::REGULAR_TTF, notosans::BOLD_TTF]
            .map(|bytes| Self::unchecked(Arc::new(bytes), 0).expect("the built-in font is sound"))
    }

    /// Its place in its file.
    pub fn face(&self) -> u32 {
        self.info.index
    }

    /// Takes out of `letters` those that this font has.
    pub fn strike_off(&self, letters: &mut Vec<char>) {
        if let Ok(font) = FontRef::from_index((*self.bytes).as_ref(), self.info.index) {
            let map = font.charmap();
            letters.retain(|&letter| map.map(letter).is_none());
        }
    }
}

/// The face of a collection whose Chinese characters suit one of these languages, or else its first.
pub fn face_for(bytes: &[u8], languages: &[String]) -> u32 {
    let mut faces = Database::new();
    faces.load_font_data(bytes.to_vec());
    let suiting = |language: &String| faces.faces().find(|info| family(info).ends_with(han_region(language)));
    languages.iter().find_map(suiting).map_or(0, |info| info.index)
}

/// Whether a font needs a glyph for it, as it does not for spaces, joiners, and marks of direction.
pub fn leaves_a_mark(letter: char) -> bool {
    let is_unseen = matches!(
        letter,
        '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}'
    );
    !(is_unseen || letter.is_whitespace() || letter.is_control())
}

pub(crate) fn family(info: &FaceInfo) -> &str {
    info.families.first().map_or("", |(name, _)| name)
}

fn check(bytes: &[u8], face: u32) -> Result<(), String> {
    if bytes.starts_with(b"wOF") {
        return Err("it is a web font (WOFF); use the same font as a .ttf or .otf file".to_owned());
    }
    let font = FontRef::from_index(bytes, face).map_err(|_| "it is not a TrueType or OpenType font")?;
    let is_whole = |offset: u32, length: u32| u64::from(offset) + u64::from(length) <= bytes.len() as u64;
    if !font.table_directory.table_records().iter().all(|table| is_whole(table.offset(), table.length())) {
        return Err("the font is cut short; copy it again".to_owned());
    }
    if font.metrics(Size::unscaled(), LocationRef::default()).units_per_em < 16 {
        return Err("the font is damaged: it has no size".to_owned());
    }
    let (outlines, map) = (font.outline_glyphs(), font.charmap());
    if outlines.format().is_none() {
        return Err("the font has no outlines; one made of bitmaps cannot be used".to_owned());
    }
    if map.mappings().next().is_none() {
        return Err("the font has no Unicode letters".to_owned());
    }
    for (code, glyph) in map.mappings().take(TRIED_GLYPHS) {
        if outlines.get(glyph).is_none_or(|outline| outline.draw(Size::unscaled(), &mut NullPen).is_err()) {
            return Err(format!("the font is damaged: its letter U+{code:04X} cannot be drawn"));
        }
    }
    Ok(())
}
