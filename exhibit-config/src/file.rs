//! An exhibit as it is written. The doc comments here become the JSON Schema's descriptions.

use std::collections::BTreeMap;

use models::{Optics, SceneryFile, Species, Water};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::addresses::AddressesFile;
use crate::gallery::{OscFile, ProjectorFile};
use crate::hours::HoursFile;
use crate::lettering::LetteringFile;
use crate::loudspeakers::SoundFile;
use crate::one_or_many::OneOrMany;
use crate::pad_mapping::PadMappingsFile;
use crate::room::RoomFile;
use crate::sensors::SensorFile;
use crate::short_or_long::ShortOrLong;
use crate::shows::{IdleShowFile, ShowingFile};
use crate::stations::StationFile;
use crate::visitors::VisitorsFile;
use crate::{Alignment, Quality, Start, SuppliedPreset};

/// A Fishtank exhibit. Lengths are metres. The glass is the plane z = 0, with the tank behind it
/// (z < 0); x runs right from the middle of the glass and y up from the sand.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Exhibit")]
pub(crate) struct ExhibitFile {
    pub name: Option<String>,
    /// The same seed gives the same tank.
    #[serde(default)]
    pub seed: u64,
    /// Left out, 60.
    pub ticks_per_second: Option<u32>,
    #[serde(default)]
    pub tank: TankFile,
    /// The dry place where visitors stand. Left out, it is what the panels enclose.
    pub room: Option<RoomFile>,
    /// The water, the light, the floor and the scenery: `kelp-forest`, `reef`, `open-sea`, or the path of a
    /// habitat file. Left out, bare sand in coastal water.
    pub habitat: Option<String>,
    /// Besides the habitat's.
    #[serde(default)]
    pub scenery: SceneryFile,
    /// Each key that is left out is the habitat's. With no habitat, the water is still.
    #[serde(default)]
    pub water: Water,
    /// The water's colour and clearness, the sun and the waves. Each key that is left out is the habitat's.
    #[serde(default)]
    pub optics: Optics,
    /// Whether creatures hunt, are hurt and die. Left out, they do.
    pub killing: Option<bool>,
    #[serde(default)]
    pub wall: WallFile,
    #[serde(default)]
    pub coordinator: AddressesFile,
    /// The rack's PCs. Left out, there is one for each column of panels, named node-1 onward.
    pub nodes: Option<Vec<NodeFile>>,
    /// How many of each species. Left out, 10,000 sardines.
    pub population: Option<BTreeMap<String, ShortOrLong<u64, StockFile>>>,
    /// Paths of species files, or species written in place. They add to or replace the built-in ones.
    #[serde(default)]
    pub species: Vec<ShortOrLong<String, Box<Species>>>,
    /// The places at the wall for gamepads and touchscreens. Left out, eight, named by their colours.
    pub stations: Option<Vec<StationFile>>,
    /// For arcade sticks and other pads that are not known: lines in SDL's format, or paths of files of
    /// them, such as `gamecontrollerdb.txt`. They win over the built-in ones.
    pub gamepad_mappings: Option<PadMappingsFile>,
    #[serde(default)]
    pub visitors: VisitorsFile,
    /// Coloured sheets that swim. Left out, 300 swim at once, each for a week at most.
    #[serde(default)]
    pub drawings: crate::Drawings,
    /// Left out, the wall is silent.
    #[serde(default)]
    pub sound: SoundFile,
    #[serde(default)]
    pub lettering: LetteringFile,
    /// Buttons on the staff page. They add to or replace the built-in `school`, `swarm`, `mill` and `scatter`.
    #[serde(default)]
    pub presets: Vec<SuppliedPreset>,
    /// Paths of show files. They add to or replace the built-in `tour`, `day` and `lesson`.
    #[serde(default)]
    pub shows: OneOrMany,
    /// The times of day at which shows start.
    #[serde(default)]
    pub timetable: Vec<ShowingFile>,
    /// The show to play when the wall is left alone, as in `{show: tour, after: 2:00}`. Left out, none.
    pub when_idle: Option<IdleShowFile>,
    /// Such as `10am-5pm`, or by day, as in `{daily: "09:30-17:30", monday: closed}`, in the coordinator's local
    /// time. Outside them the panels sleep and the tank rests. Left out, it is always open.
    pub hours: Option<HoursFile>,
    /// Projectors that are switched on and off with the opening hours, through PJLink.
    #[serde(default)]
    pub projectors: Vec<ProjectorFile>,
    /// Who may start and stop shows and use presets through OSC. Left out, nobody.
    pub osc: Option<OscFile>,
    /// What tells the fish of the people at the glass.
    #[serde(default)]
    pub sensors: Vec<SensorFile>,
    /// For how many seconds a fault must last to raise the alert. Left out, 300.
    pub alert_after: Option<u32>,
    /// Names with a dot in them by which browsers reach the coordinator. Others are refused.
    #[serde(default)]
    pub web_names: OneOrMany,
}

/// The box of water.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct TankFile {
    /// Width, height, and depth behind the glass.
    pub size: [f32; 3],
    /// How far it reaches in front of the glass, to go round, over and under the room. Left out, 0.
    pub around: f32,
    /// Whether its right end is joined to its left, as round a column.
    pub wraps: bool,
}

impl Default for TankFile {
    fn default() -> Self {
        Self { size: [7.0, 2.3, 3.4], around: 0.0, wraps: false }
    }
}

/// The screens, as a `grid` or as measured `panels`. With neither, four portrait panels.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct WallFile {
    /// Where the visitor's eye is taken to be. Left out, centred and about one wall's width away.
    pub eye: Option<[f32; 3]>,
    /// The most frames to draw in a second. Left out, 60.
    pub frames_per_second: Option<u32>,
    /// Left out, the highest that the slowest node keeps up with.
    pub quality: Option<Quality>,
    /// By panel name: its video output, and any warp, blend or colour correction.
    pub screens: BTreeMap<String, Alignment>,
    pub grid: Option<GridFile>,
    pub panels: Option<Vec<PanelFile>>,
}

/// Equal panels, centred on the glass and named r1c1 onward from the top left.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct GridFile {
    pub columns: u32,
    pub rows: u32,
    /// Width and height of one lit picture.
    pub panel_size: [f32; 2],
    /// The dark gap between two pictures.
    pub bezel: f32,
    /// For projectors, how far two pictures overlap. Their edges are blended.
    pub overlap: f32,
    /// Width and height of one panel, as the visitor sees it.
    pub pixels: [u32; 2],
}

impl Default for GridFile {
    fn default() -> Self {
        Self { columns: 4, rows: 1, panel_size: [0.9, 1.6], bezel: 0.0, overlap: 0.0, pixels: [1080, 1920] }
    }
}

/// A panel of any size and angle, given by three corners of its picture as the visitor sees them,
/// or a `fisheye` for a dome.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct PanelFile {
    pub name: String,
    pub lower_left: Option<[f32; 3]>,
    pub upper_left: Option<[f32; 3]>,
    pub upper_right: Option<[f32; 3]>,
    /// Where this panel's visitor stands. Left out, at the wall's eye.
    pub eye: Option<[f32; 3]>,
    pub fisheye: Option<FisheyeFile>,
    /// Width and height. Left out, 1920 along the longer side.
    pub pixels: Option<[u32; 2]>,
}

/// A dome, drawn as a circle in a square picture. The bottom of the circle is the front, toward -z.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct FisheyeFile {
    /// The centre of the dome's sphere, which is also its eye.
    pub centre: [f32; 3],
    pub radius: f32,
    /// How many degrees the dome leans forward: 0 is overhead, and 90 is straight ahead. Left out, 0.
    #[serde(default)]
    pub tilt: f32,
    /// The degrees across the circle. Left out, 180.
    pub field_of_view: Option<f32>,
}

/// One rack PC.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct NodeFile {
    /// The PC's host name, or what it is given as --name.
    pub name: String,
    /// The panels that it draws. With none, it only simulates.
    #[serde(default)]
    pub panels: OneOrMany,
    /// The boxes of water that it simulates. Together the nodes' boxes fill the tank. Left out on
    /// every node, each gets a vertical slab.
    #[serde(default)]
    pub owns: Vec<RegionFile>,
    /// The MAC address of its network card. With one, it is woken over the network before opening.
    pub mac: Option<String>,
}

/// A box, as the two ends of each side. A side that is left out spans the tank.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct RegionFile {
    pub x: Option<[f32; 2]>,
    pub y: Option<[f32; 2]>,
    pub z: Option<[f32; 2]>,
}

/// How many of a species there are, and how they start.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct StockFile {
    pub count: u64,
    #[serde(default)]
    pub start: Start,
    /// Makes the species this many metres long, with every distance and speed in proportion.
    pub resize: Option<f32>,
}
