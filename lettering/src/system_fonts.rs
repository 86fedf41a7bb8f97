//! Finds, among this PC's fonts, some that have letters which the wall's fonts lack.

use std::cmp::Reverse;
use std::path::PathBuf;

use cosmic_text::fontdb::{Database, FaceInfo, Source, Stretch, Style};
use cosmic_text::skrifa::prelude::{FontRef, MetadataProvider};

use crate::Weight;
use crate::font::family;

/// A bold face is left out if its file is larger than this, since every node has to fetch it.
const MAX_BOLD_BYTES: u64 = 4 << 20;

/// One face of a font file on this PC.
#[derive(Debug, PartialEq)]
pub struct SystemFont {
    pub path: PathBuf,
    pub face: u32,
}

/// Fonts that have as many as possible of `letters`. `language` is a code such
/// as `ja` or `zh-tw`, which decides the forms of Chinese characters.
pub fn system_fonts_for(mut letters: Vec<char>, language: &str) -> Vec<SystemFont> {
    if letters.is_empty() {
        return Vec::new();
    }
    let mut all = Database::new();
    all.load_system_fonts();
    let lacking = |info: &FaceInfo, letters: &[char]| -> Option<Vec<char>> {
        all.with_face_data(info.id, |bytes, face| {
            let font = FontRef::from_index(bytes, face).ok()?;
            font.outline_glyphs().format()?;
            let map = font.charmap();
            Some(letters.iter().copied().filter(|&letter| map.map(letter).is_none()).collect())
        })?
    };
    let plain = || all.faces().filter(|info| info.style == Style::Normal && info.stretch == Stretch::Normal);
    let mut found = Vec::new();
    loop {
        let each = plain().filter_map(|info| Some((info, lacking(info, &letters)?)));
        let best = each.filter(|(_, left)| left.len() < letters.len()).min_by_key(|(info, left)| {
            let name = family(info);
            let suits =
                (name.starts_with("Noto Sans"), !info.monospaced, name.ends_with(han_region(language)));
            (Reverse(suits), info.weight.0.abs_diff(Weight::Regular as u16), left.len(), name)
        });
        let Some((regular, left)) = best else { return found };
        letters = left;
        let is_small =
            |font: &SystemFont| font.path.metadata().is_ok_and(|file| file.len() <= MAX_BOLD_BYTES);
        let bold =
            plain().find(|info| family(info) == family(regular) && info.weight.0 == Weight::Bold as u16);
        found.extend(on_disk(regular));
        found.extend(bold.and_then(on_disk).filter(is_small));
    }
}

fn on_disk(info: &FaceInfo) -> Option<SystemFont> {
    let Source::File(path) = &info.source else { return None };
    Some(SystemFont { path: path.clone(), face: info.index })
}

/// How the name ends of the Noto face that suits a language. No name ends as other languages' does, so that they
/// do not take a large Chinese font for the sake of one sign.
pub(crate) fn han_region(language: &str) -> &'static str {
    match language.replace('_', "-").split('-').collect::<Vec<_>>()[..] {
        ["ja", ..] => "CJK JP",
        ["ko", ..] => "CJK KR",
        ["zh", .., "hk" | "mo"] | ["yue", ..] => "CJK HK",
        ["zh", "tw" | "hant", ..] => "CJK TC",
        ["zh", ..] => "CJK SC",
        _ => "\n",
    }
}
