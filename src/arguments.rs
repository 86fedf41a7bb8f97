//! The command line. These doc comments are its help.

use std::net::{SocketAddr, ToSocketAddrs};
use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use clap::{Args, Parser, Subcommand, ValueEnum};
use exhibit_config::{Bundle, LoadError, MAX_NODES, Quality, TestPattern};
use glam::UVec2;
use node::DisplayMode;
use tools::BadInput;
use tools::colouring::PaperSize;

use crate::admin::AdminCommand;

const MAX_THREADS: u64 = 1024;

/// A wall of screens that is one window into a tank of schooling fish.
#[derive(Parser)]
#[command(name = "fishtank", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run the whole wall on this PC, with a window for each panel
    Rehearse {
        #[command(flatten)]
        wall: Wall,
        #[command(flatten)]
        rack: Rack,
        /// windows, fullscreen, offscreen or none [default: windows]
        #[arg(long, value_name = "MODE")]
        display: Option<DisplayMode>,
        /// Fit the wall into this many pixels instead of the screen
        #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = pixels)]
        fit: Option<UVec2>,
        /// Play the sound in stereo on this ALSA device, in place of the exhibit's speakers
        #[arg(long, value_name = "DEVICE", num_args = 0..=1, require_equals = true, default_missing_value = "default")]
        #[arg(value_parser = exhibit_config::check_sound_device)]
        sound: Option<String>,
    },
    /// Run the coordinator of a real wall
    Coordinator(Wall),
    /// Run one rack PC
    Node(Node),
    /// Write an exhibit and its species, commented, to start from
    Init { dir: PathBuf },
    /// Report the faults in an exhibit, or describe its wall
    Check {
        #[command(flatten)]
        exhibit: Exhibit,
        #[command(flatten)]
        output: Output,
    },
    /// Run the tank flat out, without drawing
    Simulate(Simulate),
    /// Draw the wall into PNG files, with no display
    Snapshot(Snapshot),
    /// Make, look at or try out a species
    #[command(subcommand)]
    Species(Species),
    /// Write a colouring sheet for each of the exhibit's animals, as SPECIES.pdf and SPECIES.png
    Sheets {
        #[command(flatten)]
        exhibit: Exhibit,
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
        /// a4 or letter [default: a page of each]
        #[arg(long, value_name = "SIZE", value_parser = word::<PaperSize>)]
        paper: Option<PaperSize>,
        #[command(flatten)]
        output: Output,
    },
    /// Write the cut-out that a station would make from a photograph of a colouring sheet
    Scan {
        /// A JPEG or PNG file
        photo: PathBuf,
        #[arg(long, value_name = "FILE.png")]
        out: PathBuf,
        /// The exhibit whose sheet it is [default: any built-in species]
        #[arg(long, value_name = "EXHIBIT")]
        exhibit: Option<PathBuf>,
        #[command(flatten)]
        output: Output,
    },
    /// Repeat a published experiment, and write its table and plot
    Experiment {
        which: Experiment,
        /// The folder for the CSV and SVG files
        #[arg(long, value_name = "DIR", default_value = ".")]
        out: PathBuf,
        /// Runs for each point [default: 8, or 2 for phases]
        #[arg(long, value_name = "N", value_parser = one_to(1000))]
        seeds: Option<usize>,
        /// For phases: the exhibit whose school is turned [default: default]
        #[arg(long, value_name = "EXHIBIT")]
        exhibit: Option<PathBuf>,
        /// For phases: how many values each slider takes [default: 5]
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=21))]
        steps: Option<u8>,
    },
    /// Time each pass of a frame on this PC's OpenGL, with the whole wall as one panel
    FrameTimes {
        #[command(flatten)]
        exhibit: Exhibit,
        #[arg(long, value_name = "WIDTHxHEIGHT", default_value = "3840x2160", value_parser = pixels)]
        pixels: UVec2,
        /// Cut the wall into this many panels side by side, each with those pixels
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = one_to(16))]
        panels: usize,
        /// Scale the exhibit's population to this many creatures
        #[arg(long, value_name = "N", value_parser = one_to(exhibit_config::MAX_CREATURES as u64))]
        creatures: Option<usize>,
        /// low, medium or high
        #[arg(long, default_value = "high", value_parser = word::<Quality>)]
        quality: Quality,
        #[arg(long, value_name = "N", default_value_t = 30, value_parser = one_to(100_000))]
        frames: usize,
        /// Time a frame of this show
        #[arg(long, value_name = "NAME")]
        show: Option<String>,
        /// How far into the show that frame is
        #[arg(long, value_name = "SECONDS", default_value_t = 0, requires = "show")]
        at: u16,
        #[command(flatten)]
        output: Output,
    },
    /// Run again what --record saved, and report as `simulate` does
    Replay {
        file: PathBuf,
        #[command(flatten)]
        rack: Rack,
        #[command(flatten)]
        threads: Threads,
        #[command(flatten)]
        output: Output,
    },
    /// Measure this PC, and forecast the cores and PCs that an exhibit needs, and the creatures that a rack will hold
    Plan {
        #[command(flatten)]
        exhibit: Exhibit,
        #[command(flatten)]
        rack: Rack,
        #[command(flatten)]
        threads: Threads,
        #[command(flatten)]
        link: Link,
        /// Measure only the exhibit as it stands
        #[arg(long)]
        as_it_stands: bool,
        #[command(flatten)]
        output: Output,
    },
    /// Report the health of a running wall
    Status {
        #[command(flatten)]
        exhibit: Exhibit,
        #[command(flatten)]
        web: Web,
        #[command(flatten)]
        output: Output,
    },
    /// Watch a running wall for a minute, and judge its screens, ticks, links and input delay
    Selftest {
        #[command(flatten)]
        web: Web,
        #[arg(long, default_value_t = 60, value_parser = one_to(3600))]
        seconds: usize,
        #[command(flatten)]
        link: Link,
        #[command(flatten)]
        output: Output,
    },
    /// Move one of the staff's sliders on a running wall
    Set {
        /// Such as sardine.cohesion, sardine.cohesion.within, sardine.eyes.range or sardine.population
        name: String,
        /// A number, or `normal` for the exhibit's own
        #[arg(allow_negative_numbers = true)]
        value: String,
        #[command(flatten)]
        web: Web,
        #[command(flatten)]
        state: State,
    },
    #[command(flatten)]
    Admin(AdminCommand),
    /// Print the JSON Schema from which an editor completes a file
    Schema {
        #[arg(default_value = "exhibit")]
        of: FileKind,
    },
}

#[derive(Args)]
pub struct State {
    /// The coordinator's state folder
    #[arg(long, value_name = "DIR", default_value = tools::state_commands::COORDINATOR_STATE)]
    pub state: PathBuf,
}

#[derive(Args)]
pub struct Web {
    /// The wall's web address [default: the exhibit's, or the one that this PC's role names]
    #[arg(long, value_name = "HOST:PORT", value_parser = address)]
    pub web: Option<SocketAddr>,
}

#[derive(Args)]
pub struct Link {
    /// The speed of each PC's link
    #[arg(long, value_name = "MBIT/S", default_value_t = 1000, value_parser = one_to(1_000_000))]
    pub link: usize,
}

#[derive(Args)]
pub struct Threads {
    /// Threads in each process [default: the cores, shared out]
    #[arg(long, value_name = "T", value_parser = one_to(MAX_THREADS))]
    pub threads: Option<usize>,
}

#[derive(Subcommand)]
pub enum Species {
    /// Write a commented species file to start from
    New {
        name: String,
        /// The built-in species to copy
        #[arg(long, value_name = "SPECIES", default_value = "sardine")]
        like: String,
        /// [default: NAME.yaml]
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
    },
    /// Show one animal turning, and show it anew whenever its file is saved
    Preview {
        /// A species file, a glTF or GLB model, or the name of a built-in species
        species: PathBuf,
        /// Write a picture instead of opening a window
        #[arg(long, value_name = "PNG")]
        out: Option<PathBuf>,
    },
    /// Run some of it in an exhibit, and say how they fared
    Try {
        /// A species file, a glTF or GLB model, or the name of a built-in species
        species: PathBuf,
        #[command(flatten)]
        exhibit: Exhibit,
        #[arg(long, value_name = "N", default_value_t = 200, value_parser = one_to(1_000_000))]
        count: usize,
        /// Of the tank's time
        #[arg(long, default_value_t = 120, value_parser = one_to(1_000_000))]
        seconds: usize,
        #[command(flatten)]
        output: Output,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Experiment {
    /// How large a share of a school must know the way for the rest to follow
    Leaders,
    /// How a group's state depends on the state that it was in before
    Memory,
    /// How far and how fast a fright runs through a school
    Startle,
    /// How a school parts round a shark, at each angle of flight
    Fountain,
    /// How a school finds shade that none of its fish looks for
    Shade,
    /// Which formation each setting of the visitors' sliders gives
    Phases,
}

#[derive(Args)]
pub struct Snapshot {
    #[command(flatten)]
    pub exhibit: Exhibit,
    #[command(flatten)]
    pub rack: Rack,
    /// How many ticks to run first
    #[arg(long, value_name = "N", required_unless_present = "show")]
    pub ticks: Option<u64>,
    /// Play this show, such as tour, from the first frame
    #[arg(long, value_name = "NAME")]
    pub show: Option<String>,
    /// The folder for wall.png and a picture of each panel
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// Also write this many frames of the wall, for a film
    #[arg(long, value_name = "N", value_parser = one_to(100_000))]
    pub frames: Option<usize>,
    /// Ticks from one frame of the film to the next
    #[arg(long, value_name = "TICKS", default_value_t = 1, requires = "frames", value_parser = one_to(1_000_000))]
    pub every: usize,
    /// low, medium or high [default: the exhibit's, or high]
    #[arg(long, value_parser = word::<Quality>)]
    pub quality: Option<Quality>,
    /// A test pattern: names, grid, ramps, grey or sweep
    #[arg(long, value_parser = word::<TestPattern>)]
    pub pattern: Option<TestPattern>,
    /// Show the x-ray, with the mind of the creature that has this id
    #[arg(long, value_name = "ID", num_args = 0..=1, default_missing_value = "0")]
    pub xray: Option<u32>,
    #[command(flatten)]
    pub preset: Preset,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum FileKind {
    Exhibit,
    Species,
    Habitat,
    Show,
}

#[derive(Args)]
pub struct Exhibit {
    /// An exhibit's file or folder, or the name of a built-in one [default: default]
    exhibit: Option<PathBuf>,
}

impl Exhibit {
    pub fn path(&self) -> Option<&std::path::Path> {
        self.exhibit.as_deref()
    }

    pub fn load(&self) -> Result<Bundle, LoadError> {
        tools::progress::during("Reading the exhibit", || exhibit_config::load(self.path()))
    }
}

#[derive(Args)]
pub struct Rack {
    /// Run on this many node processes, in place of the exhibit's list
    #[arg(long, value_name = "N", value_parser = one_to(MAX_NODES as u64))]
    pub nodes: Option<usize>,
}

impl Rack {
    pub fn applied_to(&self, mut bundle: Bundle) -> Bundle {
        if let Some(count) = self.nodes {
            bundle.set_node_count(count);
        }
        bundle
    }
}

#[derive(Args)]
pub struct Preset {
    /// Run with a supplied preset, such as mill, from the first tick
    #[arg(long, value_name = "NAME")]
    preset: Option<String>,
}

impl Preset {
    pub fn applied_to(&self, mut bundle: Bundle) -> Result<Bundle, BadInput> {
        if let Some(name) = &self.preset {
            let missing =
                bundle.apply_preset(name).map_err(|cause| BadInput(format!("--preset: {cause}")))?;
            if !missing.is_empty() {
                eprintln!("The preset also names what this tank lacks: {}.", missing.join(", "));
            }
        }
        Ok(bundle)
    }
}

#[derive(Args)]
pub struct Output {
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Wall {
    #[command(flatten)]
    exhibit: Exhibit,
    /// The folder in which the wall keeps its fish, settings and staff code [default: nothing is kept]
    #[arg(long, value_name = "DIR")]
    state: Option<PathBuf>,
    /// Save the tank and every input in a new file, for `replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Where to listen for nodes [default: the exhibit's]
    #[arg(long, value_name = "HOST:PORT", value_parser = address)]
    listen: Option<SocketAddr>,
    /// Where to listen for staff [default: the exhibit's]
    #[arg(long, value_name = "HOST:PORT", value_parser = address)]
    web: Option<SocketAddr>,
}

impl From<Wall> for coordinator::Options {
    fn from(Wall { exhibit, state, record, listen, web }: Wall) -> Self {
        Self { exhibit: exhibit.exhibit, state, record, listen, web }
    }
}

#[derive(Args)]
pub struct Node {
    /// Its name in the exhibit [default: the host name]
    #[arg(long)]
    pub name: Option<String>,
    #[arg(long, value_name = "HOST:PORT", default_value = "127.0.0.1:7400", value_parser = address)]
    pub coordinator: SocketAddr,
    /// fullscreen, windows, offscreen or none [default: fullscreen]
    #[arg(long, value_name = "MODE")]
    pub display: Option<DisplayMode>,
    /// Fit the wall into this many pixels, in windows or offscreen
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = pixels)]
    pub fit: Option<UVec2>,
    /// The port on which other nodes call this one [default: any free one]
    #[arg(long)]
    pub port: Option<u16>,
    /// Threads for the simulation [default: one for each core]
    #[arg(long, value_name = "T", value_parser = one_to(MAX_THREADS))]
    pub threads: Option<usize>,
    /// The folder in which it keeps a daily copy of the coordinator's state
    #[arg(long, value_name = "DIR")]
    pub state: Option<PathBuf>,
    /// A video output to leave to the kiosk
    #[arg(long, value_name = "NAME")]
    pub kiosk_output: Option<String>,
    /// End when standard input closes
    #[arg(long, hide = true)]
    pub tethered: bool,
}

#[derive(Args)]
pub struct Simulate {
    #[command(flatten)]
    pub exhibit: Exhibit,
    #[arg(long, value_name = "N")]
    pub ticks: u64,
    #[command(flatten)]
    pub rack: Rack,
    #[command(flatten)]
    pub threads: Threads,
    /// In place of the exhibit's seed
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// Start with these creatures, in place of the exhibit's population
    #[arg(long, value_name = "CSV")]
    pub from: Option<PathBuf>,
    /// Write the creatures as they are at the last tick
    #[arg(long, value_name = "CSV")]
    pub to: Option<PathBuf>,
    /// Change a weight on the way, as in sardine.cohesion=2@300
    #[arg(long = "set", value_name = "SPECIES.RULE=WEIGHT[@TICK]")]
    pub changes: Vec<String>,
    #[command(flatten)]
    pub preset: Preset,
    /// Let every creature decide at every tick, whatever its reaction time
    #[arg(long)]
    pub every_tick: bool,
    /// Count the sights on the panels that a passer-by would stop for
    #[arg(long, conflicts_with = "nodes")]
    pub sights: bool,
    #[command(flatten)]
    pub output: Output,
}

fn word<T: serde::de::DeserializeOwned>(text: &str) -> serde_json::Result<T> {
    serde_json::from_value(text.to_lowercase().into())
}

fn one_to(most: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=most)
}

/// Of a name's addresses, IPv4 is taken first, as the exhibit's defaults are.
pub fn address(text: &str) -> Result<SocketAddr, String> {
    let found = text.to_socket_addrs().map_err(|error| format!("{error}; expected HOST:PORT"))?;
    found.min_by_key(SocketAddr::is_ipv6).ok_or_else(|| "the name has no address".to_owned())
}

fn pixels(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| text.trim().parse().ok().filter(|pixels| (16..=16_384).contains(pixels));
    let size = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    size.ok_or_else(|| "expected a size such as 1280x720, from 16 to 16384 each way".to_owned())
}
