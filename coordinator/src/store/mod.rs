//! What is kept on the disk. A state folder, a backup and a recording are all one SQLite format.

mod archive;
mod folder;
mod format;
mod keeper;

pub(crate) use archive::Archive;
pub use folder::{Folder, backup, restore};
pub(crate) use format::Values;
pub use format::{Row, Saved, StoreError, read};
