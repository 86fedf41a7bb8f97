//! `key`, `role`, `allow-gallery` and `promote`: what makes a PC that has the package part of a wall.

pub(crate) mod gallery_access;
mod promote;
mod role;
mod scan_access;
pub(crate) mod settings;
pub(crate) mod units;

pub use gallery_access::allow_gallery;
pub(crate) use promote::NODE_STATE;
pub use promote::promote;
pub use role::{Role, RoleOptions, role};
pub use settings::key;
