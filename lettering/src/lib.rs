//! Turns text in any script into placed glyphs that can be drawn at any size.
//!
//! A [`Typesetter`] shapes and wraps text with `cosmic-text`, and keeps each glyph as a distance field in an
//! [`Atlas`]. It uses only the fonts that it is given and the built-in Noto Sans, so the same text comes out the
//! same on every PC. Lengths are in ems, with y up.

mod atlas;
mod distance_field;
mod font;
mod system_fonts;
mod typesetter;

pub use atlas::{Atlas, GlyphCell};
pub use font::{Font, Weight, face_for, leaves_a_mark};
pub use system_fonts::{SystemFont, system_fonts_for};
pub use typesetter::{PlacedGlyph, TextBlock, Typesetter};
