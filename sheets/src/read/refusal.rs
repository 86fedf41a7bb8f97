//! Why a photograph gives no cut-out.

use super::photo::{MAX_MEGAPIXELS, MAX_PHOTO_BYTES};

/// Why a photograph gives no cut-out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("there is no colouring sheet in the picture; at least three of its black squares must show")]
    NoSheet,
    #[error("the animal has not been coloured in")]
    Blank,
    #[error("the sheet is blurred, or too small in the picture")]
    Blurred,
    #[error("the sheet is of an animal that this exhibit does not have")]
    UnknownAnimal,
    #[error("it is not a JPEG or PNG picture, or it is damaged")]
    Broken,
    /// It may still be being written.
    #[error("the file is cut short")]
    Unfinished,
    #[error("the picture is over the limit of {} MiB, or of {} megapixels", MAX_PHOTO_BYTES >> 20, MAX_MEGAPIXELS)]
    TooLarge,
}

impl Refusal {
    /// Its name in replies, and in the words file.
    pub fn key(self) -> &'static str {
        match self {
            Self::NoSheet => "no_sheet",
            Self::Blank => "blank",
            Self::Blurred => "blurred",
            Self::UnknownAnimal => "unknown_animal",
            Self::Broken => "broken",
            Self::Unfinished => "unfinished",
            Self::TooLarge => "too_large",
        }
    }
}
