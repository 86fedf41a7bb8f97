//! TUIO 1.1, in which sensors report cursors, objects and blobs. It has no sockets or clock.

mod message;
mod tracker;

pub use tracker::{Contact, NotTuio, Tracker, UNHEARD_LIMIT};
