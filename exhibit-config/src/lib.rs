//! Reads and checks an exhibit into a self-contained [`Bundle`], and knows the wall's geometry.

mod addresses;
mod alignment;
mod assets;
mod built_in_species;
mod bundle;
mod camera;
mod close_up;
mod drawings;
mod file;
mod flat_wall;
mod gallery;
mod glass;
mod habitat;
mod hours;
mod lettering;
mod likeness;
mod load;
mod loudspeakers;
mod misfits;
mod one_or_many;
mod osc_input;
mod pad_mapping;
mod panel;
mod planar_view;
mod presets;
mod rack;
mod reach;
mod room;
mod sensors;
mod short_or_long;
mod shows;
mod sliders;
mod species_list;
mod stations;
mod text;
mod text_area;
mod upload;
mod view;
mod visitors;
mod wall;
mod warp_mesh;
mod yaml;

pub use self::lettering::{Lettering, Topic, Wording};
pub use addresses::Addresses;
pub use alignment::{Alignment, Blend, projective};
pub use assets::check_room_for;
pub use assets::files::{AssetBytes, AssetFiles, AssetHash, MAX_ASSET_BYTES, MAX_ASSET_FILES};
pub use assets::narration::NarrationFile;
pub use built_in_species::built_in_species;
pub use bundle::{Bundle, MAX_CREATURES, MAX_NODES, NodeConfig, NodeId, Start, Stock, Wall};
pub use camera::{Camera, Facing, Projection};
pub use close_up::CloseUpPlace;
pub use drawings::{CutOut, CutOutView, CutOuts, Drawings, ScanFolder};
pub use flat_wall::{FlatWall, Rect};
pub use gallery::{Gallery, Projector};
pub use glass::{Glass, GlassWindow};
pub use hours::{Hours, minute_of_day};
pub use load::{every_built_in_species, load, load_text, load_with_trial_species};
pub use loudspeakers::{SoundDevice, SoundSystem, Speaker, check_sound_device};
pub use osc_input::OscInput;
pub use pad_mapping::{AxisPart, PadBinding, PadMapping, PadSource};
pub use panel::{Dome, Panel};
pub use planar_view::{Frustum, PlanarView};
pub use presets::{PresetDials, SuppliedPreset};
pub use reach::{Sightlines, WAKE_LENGTHS, casts_shadow};
pub use room::room_of;
pub use sensors::{Sensor, Watched};
pub use shows::{
    BUILT_IN_SHOWS, CaptionStyle, Cue, CueWords, Follow, IdleShow, OscCue, OscValue, Programme, Show,
    Showing, minutes_and_seconds,
};
pub use sliders::{apply_slider_weights, apply_sliders};
pub use stations::{MAX_STATIONS, PadSocket, Station};
pub use text::read_text;
pub use text_area::TextArea;
pub use upload::{load_stored_upload, load_upload, parse_stored_upload};
pub use view::{Quality, TestPattern, View};
pub use visitors::{BUILT_IN_WORDS, Language, SCHOOL_RULES, Visitors, has_school_rules};
pub use warp_mesh::WarpMesh;
pub use yaml::LoadError;

macro_rules! exhibit_files {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../exhibits/", $name, ".yaml")))),*] };
}

/// The exhibits built into the binary, by name. The first is the default.
pub const BUILT_IN_EXHIBITS: &[(&str, &str)] = exhibit_files![
    "default",
    "reef",
    "open-sea",
    "gentle",
    "fishworld",
    "couzin-swarm",
    "couzin-torus",
    "couzin-dynamic",
    "couzin-parallel",
    "half-slabs",
    "grid-wall",
    "measured-wall",
    "corner",
    "cave",
    "column",
    "dome",
    "benchmark",
    "benchmark-cast"
];

pub fn built_in_text(name: &str) -> Option<&'static str> {
    BUILT_IN_EXHIBITS.iter().find(|(other, _)| *other == name).map(|(_, text)| *text)
}

/// The JSON Schema of an exhibit file.
pub fn exhibit_schema() -> serde_json::Value {
    schemars::schema_for!(file::ExhibitFile).into()
}

/// The JSON Schema of a species file.
pub fn species_schema() -> serde_json::Value {
    schemars::schema_for!(models::Species).into()
}

/// The JSON Schema of a habitat file.
pub fn habitat_schema() -> serde_json::Value {
    schemars::schema_for!(habitat::HabitatFile).into()
}

/// The JSON Schema of a show file.
pub fn show_schema() -> serde_json::Value {
    schemars::schema_for!(shows::ShowFile).into()
}
