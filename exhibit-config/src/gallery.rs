//! The gallery's equipment: projectors, a show controller, sensors, and rack PCs that can be woken.

use std::net::SocketAddr;

use models::{Faults, KeyPath};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::file::ExhibitFile;
use crate::one_or_many::OneOrMany;
use crate::osc_input;
use crate::{Glass, OscInput, Sensor, addresses, sensors};

const MAX_PROJECTORS: usize = 64;
const PJLINK_PORT: u16 = 4352;
const USUAL_WARM_UP_S: u32 = 120;
const LONGEST_WAIT_S: u32 = 1800;

/// What the coordinator controls besides the wall, and what may control it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Gallery {
    pub projectors: Vec<Projector>,
    pub osc: Option<OscInput>,
    #[serde(default)]
    pub sensors: Vec<Sensor>,
    /// The nodes that are woken over the network: each one's name and MAC address.
    pub wake: Vec<(String, [u8; 6])>,
}

/// A projector that follows the opening hours.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Projector {
    pub name: String,
    pub pjlink: SocketAddr,
    /// How long before opening it is switched on.
    pub warm_up_s: u32,
    /// The least time for which it stays off, whatever it reports.
    pub cool_down_s: u32,
}

/// A projector that is switched on and off with the opening hours.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ProjectorFile {
    name: String,
    /// Its IP address, and its port unless that is 4352.
    pjlink: String,
    /// How many seconds before opening it is switched on. Left out, 120.
    warm_up: Option<u32>,
    /// For how many seconds it stays off at least. Left out, for as long as it says that it is cooling.
    #[serde(default)]
    cool_down: u32,
    /// Read only to say where a password belongs.
    #[schemars(skip)]
    password: Option<String>,
}

/// Lets a show controller start and stop shows, and use presets.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct OscFile {
    /// An IP address of the coordinator's or `localhost`, and a UDP port.
    listen: String,
    /// Who may send: IP addresses, networks such as 10.0.0.0/24, or `localhost`. Left out, OSC is off.
    #[serde(default)]
    from: OneOrMany,
}

pub(crate) fn build(file: &ExhibitFile, glass: Option<&Glass>, faults: &mut Faults) -> Gallery {
    let mut wake = Vec::new();
    for (n, node) in file.nodes.iter().flatten().enumerate() {
        let at = KeyPath::to("nodes").index(n).key("mac");
        if let Some(mac) = node.mac.as_ref().and_then(|typed| faults.ok_or_add(at, mac_address(typed))) {
            wake.push((node.name.clone(), mac));
        }
    }
    let osc = file
        .osc
        .as_ref()
        .and_then(|osc| osc_input::build(&KeyPath::to("osc"), &osc.listen, &osc.from, faults));
    let sensors = sensors::build(&file.sensors, osc.as_ref(), glass, faults);
    Gallery { projectors: projectors(&file.projectors, faults), osc, sensors, wake }
}

fn projectors(files: &[ProjectorFile], faults: &mut Faults) -> Vec<Projector> {
    let (list, mut projectors) = (KeyPath::to("projectors"), Vec::<Projector>::new());
    if !faults.at_most(list.clone(), files.len(), MAX_PROJECTORS, "projectors") {
        return projectors;
    }
    let names = files.iter().enumerate().map(|(n, file)| (list.index(n).key("name"), &*file.name));
    faults.distinct_names("projector", names);
    for (n, file) in files.iter().enumerate() {
        let (at, warm_up_s) = (list.index(n), file.warm_up.unwrap_or(USUAL_WARM_UP_S));
        faults.within(at.key("warm_up"), warm_up_s, 0..=LONGEST_WAIT_S);
        faults.within(at.key("cool_down"), file.cool_down, 0..=LONGEST_WAIT_S);
        if file.password.is_some() {
            let cause =
                "every node and backup gets the exhibit, so put this in /etc/fishtank/projector-passwords";
            faults.add(at.key("password"), cause);
        }
        let Some(pjlink) = faults.ok_or_add(at.key("pjlink"), pjlink_address(&file.pjlink)) else { continue };
        if let Some(other) = projectors.iter().find(|other| other.pjlink == pjlink) {
            faults.add(at.key("pjlink"), format!("the projector `{}` has the same address", other.name));
        }
        projectors.push(Projector {
            name: file.name.clone(),
            pjlink,
            warm_up_s,
            cool_down_s: file.cool_down,
        });
    }
    projectors
}

fn pjlink_address(typed: &str) -> Result<SocketAddr, String> {
    let typed = typed.trim();
    let address = (typed.parse().map(|ip| SocketAddr::new(ip, PJLINK_PORT)).ok()).or_else(|| {
        addresses::parse(typed).or_else(|_| addresses::parse(&format!("{typed}:{PJLINK_PORT}"))).ok()
    });
    address.filter(|address| address.port() != 0 && !address.ip().is_unspecified()).ok_or_else(|| {
        format!(
            "`{}` is not a projector's IP address, such as 10.0.0.21 or 10.0.0.21:4352",
            typed.escape_debug()
        )
    })
}

/// Twelve hexadecimal digits, grouped as Linux, Windows or a switch prints them.
fn mac_address(typed: &str) -> Result<[u8; 6], String> {
    let digits = typed.replace([':', '-', '.', ' '], "");
    let is_plain = digits.len() == 12 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    match u64::from_str_radix(&digits, 16).map(u64::to_be_bytes) {
        Ok([_, _, mac @ ..]) if is_plain => Ok(mac),
        _ => Err(format!("`{}` is not a MAC address, such as 52:54:00:12:34:56", typed.escape_debug())),
    }
}
