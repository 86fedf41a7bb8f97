//! What a display keeps from frame to frame in order to write on the wall.

use std::rc::Rc;

use exhibit_config::{AssetHash, Bundle, TextArea};
use lettering::Typesetter;
use models::body::Picture;
use render::Overlay;

use super::close_up::CloseUp;

/// The exhibit's fonts and logo, and the places for words and for the close-up.
pub(super) struct TypeCase {
    /// The files that `typesetter` and `logo` were made from. A node may get them after the bundle.
    files: (Vec<(AssetHash, u32)>, Option<AssetHash>),
    typesetter: Rc<Typesetter>,
    /// With its colours multiplied by its alpha.
    pub logo: Option<Rc<Picture>>,
    pub areas: Vec<TextArea>,
    pub close_up: CloseUp,
}

impl TypeCase {
    pub fn new(bundle: &Bundle) -> Self {
        let mut case = Self {
            files: Default::default(),
            typesetter: Rc::default(),
            logo: None,
            areas: bundle.wall.text_areas(),
            close_up: CloseUp::of(bundle),
        };
        case.load_files(bundle);
        case
    }

    /// Takes another bundle. The text that has been set is kept unless the fonts or the logo have changed.
    pub fn restock(&mut self, bundle: &Bundle) {
        (self.areas, self.close_up) = (bundle.wall.text_areas(), CloseUp::of(bundle));
        self.load_files(bundle);
    }

    fn load_files(&mut self, bundle: &Bundle) {
        let is_here = |file: &AssetHash| bundle.files.get(*file).is_some();
        let fonts = bundle
            .lettering
            .fonts
            .iter()
            .chain(&bundle.lettering.fallback_fonts)
            .copied()
            .filter(|(file, _)| is_here(file));
        let files = (fonts.collect(), bundle.lettering.logo.filter(is_here));
        if files != self.files {
            self.files = files;
            self.typesetter = bundle.typesetter().into();
            self.logo = bundle.logo().map(|mut logo| {
                for image::Rgba([colour @ .., alpha]) in logo.pixels_mut() {
                    *colour = colour.map(|level| (u16::from(level) * u16::from(*alpha) / 255) as u8);
                }
                Rc::new(Picture::from(logo))
            });
        }
    }

    /// The overlay of a new frame.
    pub fn blank_overlay(&self) -> Overlay {
        self.typesetter.begin_frame();
        Overlay::new(Rc::clone(&self.typesetter))
    }
}
