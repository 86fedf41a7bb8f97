//! One rack PC: it simulates its slab and draws its panels.

mod display;
mod machine;
mod member;
mod render_margin;
mod shell;

pub use display::{DisplayMode, Offscreen};
pub use machine::{Node, Output, Shot, Show};
pub use shell::{Options, Refused, run};
