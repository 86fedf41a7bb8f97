//! What is kept on the disk. A state folder, a backup and a recording are all one SQLite format: a table
//! of values, each under a kind and a name, and each with a hash of itself.
//!
//! | Kind | Names | Value |
//! |---|---|---|
//! | `wall` | `tank`, `exhibit`, `settings`, `pads` | JSON: the tank's number, the last good bundle, and so on |
//! | `wall` | `recording` | Present only in a recording |
//! | `asset` | Its hash | The bytes of a font, picture or sound that the exhibit names. A recording has none |
//! | `drawing` | Its number | Only in a backup. A state folder has a file for each; see `drawings.rs` |
//! | `preset`, `design`, `plays` | Each one's | JSON |
//! | `species`, `picture`, `count` | The species' | The uploaded files, and how many creatures there are |
//! | `tank` | `head`, `until`, `mark` | JSON: the checkpoint less its creatures; where the journal ends; a recording's last tick and hash |
//! | `tank` | `simulation`, `layout` | JSON: the simulation version that made the checkpoint; where each field lies in a creature's bytes |
//! | `creatures` | A number | The checkpoint's creatures, as they lay in memory |
//! | `journal` | The first tick | JSON: a stretch that has inputs |
//!
//! A new field of a stored type needs a serde default. Any other change to the JSON needs a step in
//! `migrate.rs`, which makes a new format.

mod creatures;
mod database;
mod drawings;
mod error;
pub(crate) mod files;
mod folder;
mod migrate;
mod people;
mod saved;
mod saver;
mod values;
mod writer;

pub use error::StoreError;
pub use folder::{StateFolder, backup, read_state, restore};
pub use saved::{SavedState, read};
pub(crate) use saver::StateSaver;
pub use values::Row;
pub(crate) use values::Values;
