//! One rack PC: it simulates its slab and draws its panels.

mod display;
mod machine;
mod member;
mod render_margin;
mod shell;
mod xray;

pub use display::{DisplayMode, Offscreen, Screens};
pub use machine::{Node, Output, Shot, Show};
pub use shell::{Options, Refused, run};
