//! Prints colouring sheets, and turns a photograph of one into a cut-out.
//!
//! [`Sheet`] prints one, and [`SheetReader`] reads one. Both follow `layout`, in which lengths are millimetres and
//! y runs down.

mod animal;
mod artwork;
mod fingerprint;
mod homography;
mod layout;
mod marker;
mod print;
mod read;
pub mod synthetic;
mod trace;

pub use animal::{View, has_sheet};
pub use fingerprint::Fingerprint;
pub use models::{Boldness, Company, Nature};
pub use print::{PaperSize, Sheet};
pub use read::{MAX_PHOTO_BYTES, Refusal, Scan, SheetReader};
