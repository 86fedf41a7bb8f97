//! Puts a sheet together, and writes it as a PDF or a picture.

mod icons;
mod text;

use exhibit_config::Bundle;
use glam::Vec2;
use image::RgbImage;
use lettering::Weight;
use models::Species;
use pdf_writer::{Content, Pdf, Rect, Ref, TextStr};

use crate::Nature;
use crate::animal::Animal;
use crate::artwork::Artwork;
use crate::layout::{BOXES, FRAME, MIDDLE, draw_border_and_boxes};
use crate::marker::draw_markers;

const MM_PER_INCH: f32 = 25.4;
pub(crate) const PICTURE_PIXELS_PER_MM: f32 = 150.0 / MM_PER_INCH;

/// The paper on which a sheet is printed, long side across.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PaperSize {
    A4,
    Letter,
}

impl PaperSize {
    pub(crate) fn size_mm(self) -> Vec2 {
        match self {
            Self::A4 => Vec2::new(297.0, 210.0),
            Self::Letter => Vec2::new(279.4, 215.9),
        }
    }

    /// From the paper's corner to the frame's.
    pub(crate) fn margin_mm(self) -> Vec2 {
        (self.size_mm() - FRAME) / 2.0
    }
}

/// One species' colouring sheet, in the exhibit's languages and fonts.
pub struct Sheet {
    title: String,
    artwork: Artwork,
    pub(crate) animal: Animal,
}

impl Sheet {
    pub fn new(bundle: &Bundle, species: &Species) -> Self {
        let (animal, mut artwork) = (Animal::of(&species.body, &bundle.assets), Artwork::default());
        draw_markers(&mut artwork, &species.name);
        draw_border_and_boxes(&mut artwork);
        artwork.append(&animal.artwork);

        let words = |key: &str| -> Vec<String> {
            bundle.wordings(key, "").into_iter().map(|wording| wording.heading).collect()
        };
        let labels = words(&format!("label_{}", species.name.to_lowercase()));
        let title = if labels.is_empty() { as_title(&species.name) } else { labels.join(" · ") };
        let typesetter = bundle.typesetter();
        let mut write = |lines: &[String], weight: Weight, em: f32, middle: Vec2, room: Vec2| {
            artwork.fill(text::outlines(&typesetter, &lines.join("\n"), weight, em, middle, room));
        };
        write(std::slice::from_ref(&title), Weight::Bold, 10.0, MIDDLE.with_y(6.0), Vec2::new(200.0, 13.0));
        write(&words("sheet_hint"), Weight::Regular, 3.9, MIDDLE.with_y(18.0), Vec2::new(204.0, 10.5));
        for (name, middle) in Nature::BOXES.into_iter().zip(BOXES) {
            let label = words(&format!("sheet_{name}")).join(" · ");
            write(&[label], Weight::Bold, 3.8, middle + Vec2::new(-9.5, 13.0), Vec2::new(42.0, 5.0));
        }
        icons::draw(&mut artwork);
        Self { title, artwork, animal }
    }

    /// A PDF with one page for each of these sizes.
    pub fn pdf(&self, sizes: &[PaperSize]) -> Vec<u8> {
        let (mut pdf, mut last_id) = (Pdf::new(), Ref::new(1));
        let [catalog, info, tree] = [(); 3].map(|()| last_id.bump());
        let pages: Vec<Ref> = sizes.iter().map(|_| last_id.bump()).collect();
        pdf.catalog(catalog).pages(tree);
        pdf.document_info(info).title(TextStr(&self.title));
        pdf.pages(tree).kids(pages.iter().copied()).count(pages.len() as i32);
        let points_per_mm = 72.0 / MM_PER_INCH;
        for (page, paper) in pages.into_iter().zip(sizes) {
            let (size, margin) = (paper.size_mm() * points_per_mm, paper.margin_mm() * points_per_mm);
            let (mut content, stream) = (Content::new(), last_id.bump());
            content.transform([points_per_mm, 0.0, 0.0, -points_per_mm, margin.x, size.y - margin.y]);
            self.artwork.write(&mut content);
            pdf.stream(stream, &content.finish());
            pdf.page(page)
                .parent(tree)
                .media_box(Rect::new(0.0, 0.0, size.x, size.y))
                .contents(stream)
                .resources();
        }
        pdf.finish()
    }

    /// The whole page, at 150 pixels to an inch. It is RGB, so that a paint program offers colours for it.
    pub fn picture(&self, paper: PaperSize) -> RgbImage {
        let size = (paper.size_mm() * PICTURE_PIXELS_PER_MM).round().as_uvec2();
        let drawn = self.artwork.draw(-paper.margin_mm(), size.as_usizevec2().into(), PICTURE_PIXELS_PER_MM);
        RgbImage::from_raw(size.x, size.y, drawn.map(|level| [level; 3]).cells.into_flattened())
            .expect("the grid is of this size")
    }
}

/// `bat-ray` becomes `Bat ray`.
fn as_title(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if "-_".contains(letter) { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
