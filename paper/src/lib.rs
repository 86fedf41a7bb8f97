//! Whitens the paper in a photograph, and cuts out what is drawn on it.
//!
//! Colours are sRGB from 0 to 1. A cell's middle is at its index plus a half, and y runs down.

mod ends;
mod figure;
mod grid;
mod least_squares;
mod lighting;
mod mask;
mod page;

pub use ends::nose_and_tail;
pub use figure::{Figure, has_clear_parts};
pub use grid::{Grid, middle, percentile};
pub use least_squares::LeastSquares;
pub use mask::{Mask, Region, Regions};
pub use page::{CutOut, Page, chroma, lightness};
