//! Shapes and wraps text, and remembers the results.

use std::cell::{Ref, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use cosmic_text::fontdb::{self, Database, FaceInfo, Language};
use cosmic_text::skrifa::prelude::{FontRef, GlyphId, MetadataProvider, Size};
use cosmic_text::{Align, Attrs, Buffer, Family, FontSystem, LayoutGlyph, Metrics, Shaping};
use glam::Vec2;

use crate::distance_field::Outline;
use crate::font::family;
use crate::{Atlas, Font, GlyphCell, Weight};

/// The size at which text is laid out. It is large enough that nothing is lost to rounding.
const EM: f32 = 1000.0;
const LINE_EMS: f32 = 1.3;
/// Longer text is cut off.
const MAX_CHARS: usize = 400;
const MAX_BLOCKS: usize = 512;
/// All the fonts are given this one name, so that they are tried in their order.
const FAMILY: &str = "wall";

/// Some text, wrapped and centred. Its origin is its upper left corner.
#[derive(Debug, Default)]
pub struct TextBlock {
    pub size: Vec2,
    /// Those that leave a mark, line by line.
    pub glyphs: Vec<PlacedGlyph>,
}

/// One glyph of a [`TextBlock`].
#[derive(Clone, Copy, Debug)]
pub struct PlacedGlyph {
    pub origin: Vec2,
    pub cell: GlyphCell,
    /// Its number in its font. It is 0 if no font has the letter.
    pub id: u16,
    /// Where its letters begin in their paragraph, in bytes.
    pub source: usize,
}

/// Sets text in some fonts, then in the built-in one for any letters that they lack, and then in some fallbacks.
///
/// Text that it has set before costs one look-up. Call [`Self::begin_frame`] before each frame's text.
#[derive(Default)]
pub struct Typesetter {
    fonts: Vec<Font>,
    fallbacks: Vec<Font>,
    /// Made when first needed.
    shaper: RefCell<Option<FontSystem>>,
    glyphs: RefCell<Glyphs>,
    /// By text, weight, and width in quarters of an em.
    blocks: RefCell<HashMap<(String, Weight, u32), Rc<TextBlock>>>,
}

/// The atlas, and where each glyph of each face is in it.
#[derive(Default)]
struct Glyphs {
    atlas: Atlas,
    cells: HashMap<(fontdb::ID, fontdb::Weight, u16), Option<GlyphCell>>,
}

impl Typesetter {
    /// Each letter comes from the first family that has it, in its face that is nearest to the weight.
    pub fn new(fonts: Vec<Font>, fallbacks: Vec<Font>) -> Self {
        Self { fonts, fallbacks, ..Self::default() }
    }

    /// Forgets what it has set if that has grown large. Blocks from before are then no longer in the atlas.
    pub fn begin_frame(&self) {
        let is_filling = self.atlas().cells().len() > Atlas::CAPACITY / 2;
        if is_filling {
            self.glyphs.take();
        }
        if is_filling || self.blocks.borrow().len() > MAX_BLOCKS {
            self.blocks.take();
        }
    }

    pub fn atlas(&self) -> Ref<'_, Atlas> {
        Ref::map(self.glyphs.borrow(), |glyphs| &glyphs.atlas)
    }

    /// The text in lines of about equal length, none longer than `width`.
    pub fn set(&self, text: &str, weight: Weight, width: f32) -> Rc<TextBlock> {
        let text: String = text.trim().chars().take(MAX_CHARS).collect();
        let quarters = (4.0 * width).clamp(4.0, 4000.0) as u32;
        let mut blocks = self.blocks.borrow_mut();
        let block = blocks.entry((text, weight, quarters));
        Rc::clone(block.or_insert_with_key(|key| self.lay_out(&key.0, weight, quarters as f32 / 4.0).into()))
    }

    fn lay_out(&self, text: &str, weight: Weight, width: f32) -> TextBlock {
        if text.is_empty() {
            return TextBlock::default();
        }
        let mut shaper = self.shaper.borrow_mut();
        let shaper = shaper.get_or_insert_with(|| font_system(&self.fonts, &self.fallbacks));
        let mut buffer = Buffer::new_empty(Metrics::new(EM, LINE_EMS * EM));
        let style = Attrs::new().family(Family::Name(FAMILY)).weight(fontdb::Weight(weight as u16));
        let text = Vec::from_iter(text.split('\n').map(with_its_direction)).join("\n");
        buffer.set_text(&text, &style, Shaping::Advanced, Some(Align::Center));
        let mut lines_at = |width: f32| {
            buffer.set_size(Some(width * EM), None);
            buffer.shape_until_scroll(shaper, false);
            buffer.layout_runs().count()
        };
        // The narrowest width that needs no more lines leaves no word alone on the last.
        let lines = lines_at(width);
        let (mut narrow, mut wide) = (width / 2.0, width);
        while lines > 1 && wide - narrow > 0.25 {
            let middle = narrow.midpoint(wide);
            *(if lines_at(middle) > lines { &mut narrow } else { &mut wide }) = middle;
        }
        lines_at(wide);

        let longest = buffer.layout_runs().map(|line| line.line_w / EM).fold(0.0, f32::max);
        let mut block = TextBlock { size: Vec2::new(longest, lines as f32 * LINE_EMS), glyphs: Vec::new() };
        for line in buffer.layout_runs() {
            for glyph in line.glyphs {
                let pen = Vec2::new(glyph.x / EM - (wide - longest) / 2.0, -(line.line_y + glyph.y) / EM);
                let origin = pen + Vec2::new(glyph.x_offset, glyph.y_offset);
                let placed = |cell| PlacedGlyph { origin, cell, id: glyph.glyph_id, source: glyph.start };
                block.glyphs.extend(self.glyphs.borrow_mut().cell(shaper.db(), glyph).map(placed));
            }
        }
        block
    }
}

/// A paragraph runs as its first letter does. This marks one that is mostly in a right-to-left script but begins
/// with another, as with a name.
fn with_its_direction(paragraph: &str) -> String {
    let runs_leftward = |letter: char| matches!(letter, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fefc}');
    let letters = || paragraph.chars().filter(|letter| letter.is_alphabetic()).map(runs_leftward);
    let is_misled = letters().next() == Some(false)
        && 2 * letters().filter(|&leftward| leftward).count() > letters().count();
    format!("{}{paragraph}", if is_misled { "\u{200f}" } else { "" })
}

impl Glyphs {
    fn cell(&mut self, faces: &Database, glyph: &LayoutGlyph) -> Option<GlyphCell> {
        *self.cells.entry((glyph.font_id, glyph.font_weight, glyph.glyph_id)).or_insert_with(|| {
            let outline = faces.with_face_data(glyph.font_id, |bytes, face| {
                let (font, mut outline) = (FontRef::from_index(bytes, face).ok()?, Outline::default());
                let weight = font.axes().location([("wght", f32::from(glyph.font_weight.0))]);
                let shape = font.outline_glyphs().get(GlyphId::from(glyph.glyph_id))?;
                shape.draw((Size::new(EM), &weight), &mut outline).ok()?;
                Some(outline.scaled(1.0 / EM))
            })??;
            self.atlas.add(&outline)
        })
    }
}

/// A shaper that knows, for each weight, one face of each family, and none of this PC's fonts.
fn font_system(own: &[Font], fallbacks: &[Font]) -> FontSystem {
    let (built_in, mut faces) = (Font::built_in(), Database::new());
    for weight in [Weight::Regular, Weight::Bold].map(|weight| weight as u16) {
        for fonts in [own, &built_in, fallbacks] {
            for font in fonts {
                let kin = fonts.iter().filter(|other| family(&other.info) == family(&font.info));
                let nearest = kin.min_by_key(|other| other.info.weight.0.abs_diff(weight));
                if nearest.is_some_and(|nearest| std::ptr::eq(nearest, font)) {
                    faces.push_face_info(FaceInfo {
                        families: vec![(FAMILY.to_owned(), Language::English_UnitedStates)],
                        post_script_name: String::new(),
                        weight: fontdb::Weight(weight),
                        style: fontdb::Style::Normal,
                        stretch: fontdb::Stretch::Normal,
                        ..font.info.clone()
                    });
                }
            }
        }
    }
    FontSystem::new_with_locale_and_db("en".to_owned(), faces)
}
