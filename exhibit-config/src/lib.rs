//! Reads and checks an exhibit into a self-contained [`Bundle`], and knows the wall's geometry.

mod bundle;
mod file;
mod layout;
mod load;
mod panel;
mod rack;
mod source;
mod wall;

pub use bundle::{Bundle, MAX_CREATURES, MAX_NODES, Node, NodeId, Start, Stock, Wall};
pub use file::Addresses;
pub use layout::{Layout, Rect};
pub use load::{load, load_text};
pub use panel::{Frustum, Panel};
pub use source::{LoadError, read_text};

/// The exhibits built into the binary, by name. The first is the default.
pub const BUILT_IN_EXHIBITS: &[(&str, &str)] = &[
    ("default", include_str!("../exhibits/default.yaml")),
    ("half-slabs", include_str!("../exhibits/half-slabs.yaml")),
    ("grid-wall", include_str!("../exhibits/grid-wall.yaml")),
    ("measured-wall", include_str!("../exhibits/measured-wall.yaml")),
    ("benchmark", include_str!("../exhibits/benchmark.yaml")),
];

/// The JSON Schema of an exhibit file.
pub fn exhibit_schema() -> serde_json::Value {
    schemars::schema_for!(file::ExhibitFile).into()
}

/// The JSON Schema of a species file.
pub fn species_schema() -> serde_json::Value {
    schemars::schema_for!(models::Species).into()
}
