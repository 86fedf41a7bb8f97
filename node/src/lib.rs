//! One rack PC: it simulates its slab and draws its panels.

mod chores;
mod display;
mod keepsakes;
mod links;
mod machine;
mod member;
mod outlook;
mod render_margin;
mod shell;
pub mod studio;
mod xray;

pub use chores::COPY_FILE;
pub use display::{DisplayMode, Offscreen, Screens, outputs};
pub use machine::{Node, Output, Shot, Show};
pub use shell::{Options, Refused, route_to, run};
