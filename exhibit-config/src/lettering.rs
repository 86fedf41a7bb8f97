//! The words on the wall: their languages, and how they look.

use std::collections::BTreeSet;
use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use ::lettering::{Font, Typesetter};
use image::{ImageFormat, RgbaImage, imageops};
use models::{Faults, KeyPath, names};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::assets::picture::decode_picture;
use crate::one_or_many::OneOrMany;
use crate::text::{read_with, resolve_path};
use crate::{AssetFiles, AssetHash, Bundle, Visitors};

const MAX_LANGUAGES: usize = 2;
const MAX_FONTS: usize = 8;
const MAX_FILE_BYTES: u64 = 32 << 20;
/// A larger logo is scaled down to this many pixels along its longer side.
const LOGO_PIXELS: u32 = 1024;

/// The words on the wall.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct LetteringFile {
    /// One or two languages of the words file, which are shown together. Left out, `[en]`.
    languages: Option<OneOrMany>,
    /// TrueType or OpenType files. Each letter comes from the first that has it, and headings use a family's
    /// bold face if that is listed too. Left out, Noto Sans.
    fonts: OneOrMany,
    /// A PNG or JPEG picture, which is shown over the title.
    pub logo: Option<String>,
    /// What the wall says by itself while no show is playing. Left out, all four.
    says: Option<Vec<Topic>>,
}

/// Something that the wall says by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    /// The title and the logo, now and then.
    Title,
    /// An animal's name and a fact, which follow it.
    Labels,
    /// Invitations to play.
    Invitations,
    /// Remarks on a hunt, a wave or a mill, and on what visitors do with the sliders.
    Remarks,
}

/// The words on the wall.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Lettering {
    /// Codes of the words file.
    pub languages: Vec<String>,
    /// The museum's own: each file, and which of its faces.
    pub fonts: Vec<(AssetHash, u32)>,
    /// Those from the coordinator's PC, for letters that the museum's and the built-in ones lack.
    pub fallback_fonts: Vec<(AssetHash, u32)>,
    /// A PNG.
    pub logo: Option<AssetHash>,
    pub says: Vec<Topic>,
}

impl Default for Lettering {
    fn default() -> Self {
        let says = vec![Topic::Title, Topic::Labels, Topic::Invitations, Topic::Remarks];
        Self {
            languages: vec!["en".to_owned()],
            fonts: Vec::new(),
            fallback_fonts: Vec::new(),
            logo: None,
            says,
        }
    }
}

/// A caption's words in one language. Either part may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Wording {
    pub heading: String,
    pub body: String,
}

impl Wording {
    /// With `value` in place of `{1}`.
    pub fn filled(self, value: &str) -> Self {
        Self { heading: self.heading.replace("{1}", value), body: self.body.replace("{1}", value) }
    }
}

impl Bundle {
    /// Two texts of the words file, by their keys, in each of the wall's languages. A key that is empty or not
    /// in the file gives no text, and a language that would only repeat the first is left out.
    pub fn wordings(&self, heading_key: &str, body_key: &str) -> Vec<Wording> {
        let wording = |code: &String| {
            let text = |key| self.visitors.text(code, key).unwrap_or_default().to_owned();
            Wording { heading: text(heading_key), body: text(body_key) }
        };
        let mut wordings: Vec<Wording> = self.lettering.languages.iter().map(wording).collect();
        wordings.dedup();
        wordings.retain(|wording| *wording != Wording::default());
        wordings
    }

    /// Sets text in those of the wall's fonts whose files are here.
    pub fn typesetter(&self) -> Typesetter {
        let font = |&(file, face): &(AssetHash, u32)| Font::new(self.files.get(file)?.clone(), face).ok();
        let Lettering { fonts, fallback_fonts, .. } = &self.lettering;
        Typesetter::new(
            fonts.iter().filter_map(font).collect(),
            fallback_fonts.iter().filter_map(font).collect(),
        )
    }

    /// The logo, if there is one and its file is here.
    pub fn logo(&self) -> Option<RgbaImage> {
        decode_picture(self.files.get(self.lettering.logo?)?).ok()
    }
}

pub(crate) fn build(
    file: &LetteringFile,
    visitors: &Visitors,
    folder: &Path,
    files: &mut AssetFiles,
    faults: &mut Faults,
) -> Lettering {
    let (mut built, at) = (Lettering::default(), KeyPath::to("lettering"));
    if let Some(typed) = &file.languages {
        built.languages = languages(typed, visitors, &at.key("languages"), faults);
    }
    if let Some(says) = &file.says {
        built.says.clone_from(says);
    }
    if let Some(typed) = &file.logo {
        let logo = read_with(&resolve_path(folder, typed), MAX_FILE_BYTES, |bytes| logo_png(&bytes));
        built.logo = faults.ok_or_add(at.key("logo"), logo.and_then(|png| files.add(png)));
    }

    let mut fonts = FontList { files, listed: Vec::new(), fonts: Font::built_in().into() };
    faults.at_most(at.key("fonts"), file.fonts.len(), MAX_FONTS, "fonts");
    let face = |bytes: &[u8]| ::lettering::face_for(bytes, &built.languages);
    for (i, typed) in file.fonts.iter().enumerate().take(MAX_FONTS) {
        faults.ok_or_add(at.key("fonts").index(i), fonts.add(&resolve_path(folder, typed), face));
    }
    built.fonts = std::mem::take(&mut fonts.listed);
    for (i, code) in built.languages.iter().enumerate() {
        let own = &visitors.words[code].text;
        let in_english = visitors.words["en"].text.iter().filter(|(key, _)| !own.contains_key(*key));
        let lacking = fonts.cover(own.values().chain(in_english.map(|(_, text)| text)), code);
        // An exhibit that names no language was written for the touchscreens alone, and must still load.
        if let (Some(letter), Some(_)) = (lacking.first(), &file.languages) {
            let cause = format!(
                "no font on this computer has `{letter}` (U+{:04X}); name one in `lettering.fonts`, or install fonts-noto-core and fonts-noto-cjk",
                u32::from(*letter)
            );
            faults.add(at.key("languages").index(i), cause);
        }
    }
    // A visitor's fish is named on the wall in the language in which it was built.
    for (code, language) in &visitors.words {
        fonts.cover(language.first_names.iter().chain(&language.last_names), code);
    }
    Lettering { fallback_fonts: fonts.listed, ..built }
}

fn languages(typed: &[String], visitors: &Visitors, at: &KeyPath, faults: &mut Faults) -> Vec<String> {
    faults.at_most(at.clone(), typed.len(), MAX_LANGUAGES, "languages");
    if typed.is_empty() {
        faults.add(at.clone(), "name at least one language, such as `en`");
    }
    let codes: Vec<&str> = visitors.words.keys().map(String::as_str).collect();
    let known = typed.iter().enumerate().take(MAX_LANGUAGES).filter_map(|(i, code)| {
        faults.ok_or_add(at.index(i), names::find("language", code, codes.iter().copied()))
    });
    known.map(|found| codes[found].to_owned()).collect()
}

/// The picture as a PNG that is no larger than the wall needs.
fn logo_png(bytes: &[u8]) -> Result<Vec<u8>, String> {
    let mut logo = decode_picture(bytes)?;
    let longer = logo.width().max(logo.height());
    if longer > LOGO_PIXELS {
        let [width, height] = [logo.width(), logo.height()].map(|side| (side * LOGO_PIXELS / longer).max(1));
        logo = imageops::thumbnail(&logo, width, height);
    }
    let mut png = Cursor::new(Vec::new());
    logo.write_to(&mut png, ImageFormat::Png).map_err(|error| error.to_string())?;
    Ok(png.into_inner())
}

/// The wall's fonts, as they are gathered.
struct FontList<'a> {
    files: &'a mut AssetFiles,
    listed: Vec<(AssetHash, u32)>,
    /// The built-in ones too.
    fonts: Vec<Font>,
}

impl FontList<'_> {
    /// `face` chooses among the faces of the file's bytes.
    fn add(&mut self, path: &Path, face: impl Fn(&[u8]) -> u32) -> Result<(), String> {
        let check = |bytes: &[u8]| Font::new(Arc::new(bytes.to_vec()), face(bytes));
        let (file, font) = self.files.add_file(path, MAX_FILE_BYTES, check)?;
        self.listed.push((file, font.face()));
        self.fonts.push(font);
        Ok(())
    }

    /// Adds fonts of this PC's for any letters that the list lacks. Returns the letters that it still lacks.
    fn cover<'t>(&mut self, texts: impl Iterator<Item = &'t String>, language: &str) -> Vec<char> {
        let letters = texts.filter(|text| !text.is_ascii()).flat_map(|text| text.chars());
        let letters: BTreeSet<char> = letters.filter(|&letter| ::lettering::leaves_a_mark(letter)).collect();
        let mut lacking: Vec<char> = letters.into_iter().collect();
        self.fonts.iter().for_each(|font| font.strike_off(&mut lacking));
        for found in ::lettering::system_fonts_for(lacking.clone(), language) {
            if self.add(&found.path, |_| found.face).is_ok() {
                self.fonts[self.fonts.len() - 1].strike_off(&mut lacking);
            }
        }
        lacking
    }
}
