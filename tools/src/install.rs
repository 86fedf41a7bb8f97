//! `key`, `role` and `promote`: what makes a PC that has the package part of a wall.

use std::fs::{self, File};
use std::io::{IsTerminal, Write};
use std::net::{IpAddr, SocketAddr};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use models::{Faults, Path as Place};
use protocol::WallKey;

use crate::{BadInput, upkeep};

const SETTINGS: &str = "/etc/fishtank";
pub(crate) const KEY_FILE: &str = "/etc/fishtank/wall-key";
const NODE_STATE: &str = "/var/lib/fishtank/node";
const UNITS: [&str; 3] = ["coordinator", "node", "kiosk"];

pub enum Role {
    Coordinator { listen: SocketAddr, web: SocketAddr },
    Node { name: String, coordinator: SocketAddr },
    Kiosk { page: String },
    None,
}

fn write(path: impl AsRef<Path>, text: &str, mode: u32) -> Result<()> {
    let path = path.as_ref();
    let written = fs::create_dir_all(path.with_file_name("")).and_then(|()| {
        let mut file = File::options().write(true).create(true).truncate(true).mode(mode).open(path)?;
        file.write_all(text.as_bytes())?;
        file.sync_all()
    });
    written.with_context(|| format!("cannot write {}; this command needs root", path.display()))
}

fn systemctl(arguments: &[&str]) -> Result<()> {
    let status = Command::new("systemctl").args(arguments).status().context("cannot run systemctl")?;
    ensure!(status.success(), "`systemctl {}` failed", arguments.join(" "));
    Ok(())
}

/// The wall's key, which is made if this PC has none.
pub fn key() -> Result<String> {
    if !Path::new(KEY_FILE).exists() {
        write(KEY_FILE, &format!("{}\n", WallKey::random_phrase()), 0o600)?;
    }
    Ok(fs::read_to_string(KEY_FILE)
        .with_context(|| format!("cannot read {KEY_FILE}; this command needs root"))?
        .trim()
        .to_owned())
}

/// From standard input, so that it is in no command line or history.
fn take_key(replace: bool) -> Result<()> {
    if !replace && Path::new(KEY_FILE).exists() {
        return Ok(());
    }
    if std::io::stdin().is_terminal() {
        eprint!("The wall's key, as `fishtank key` prints it on the coordinator: ");
    }
    let mut typed = String::new();
    std::io::stdin().read_line(&mut typed)?;
    WallKey::checked([0; 4].into(), Some(typed.trim().to_owned()))?;
    write(KEY_FILE, &format!("{}\n", typed.trim()), 0o600)
}

/// A value that `role` has set for one of the units.
pub(crate) fn setting(unit: &str, name: &str) -> Option<String> {
    let text = fs::read_to_string(format!("{SETTINGS}/{unit}.env")).ok()?;
    text.lines().find_map(|line| {
        Some(line.strip_prefix(name)?.strip_prefix('=')?.trim().trim_matches('"').to_owned())
    })
}

/// Only the rack's network, and those of `allow`, may reach the unit.
fn admit(unit: &str, rack: IpAddr, allow: &[String]) -> Result<()> {
    if let Some(bad) = allow.iter().find(|network| {
        let (address, bits) = network.split_once('/').unwrap_or((network, "0"));
        address.parse::<IpAddr>().is_err() || bits.parse::<u8>().is_err()
    }) {
        bail!(BadInput(format!("`{}` is not a network such as 10.0.0.0/24", bad.escape_debug())));
    }
    let text = format!(
        "[Service]\nIPAddressAllow={rack}/{} {}\n",
        if rack.is_ipv4() { 24 } else { 64 },
        allow.join(" ")
    );
    write(format!("/etc/systemd/system/fishtank-{unit}.service.d/rack.conf"), &text, 0o644)
}

/// A PC may have several roles, each given by a command of its own.
pub fn role(role: &Role, allow: &[String], new_key: bool) -> Result<()> {
    let (unit, settings) = match role {
        Role::Coordinator { listen, web } => {
            if listen.ip().is_unspecified() {
                bail!(BadInput("give this PC's own address on the rack's network".to_owned()));
            }
            admit("coordinator", listen.ip(), allow)?;
            if new_key {
                take_key(true)?
            } else {
                drop(key()?)
            }
            let exhibit = Path::new(SETTINGS).join("exhibit");
            if !exhibit.exists() && !Path::new(upkeep::COORDINATOR_STATE).exists() {
                crate::init::run(&exhibit)?;
            }
            ("coordinator", format!("LISTEN={listen}\nWEB={web}\n"))
        }
        Role::Node { name, coordinator } => {
            let mut faults = Faults::default();
            faults.name(Place::to("--name"), name);
            faults.first().map_err(BadInput)?;
            admit("node", coordinator.ip(), allow)?;
            take_key(new_key)?;
            ("node", format!("NAME=\"{name}\"\nCOORDINATOR={coordinator}\n"))
        }
        Role::Kiosk { page } => {
            if !page.starts_with("http://")
                || page.contains(|letter: char| letter.is_control() || "\"\\ $`".contains(letter))
            {
                bail!(BadInput("expected an address such as http://10.0.0.1:8080/visit?station=red, with %20 for a space".to_owned()));
            }
            ("kiosk", format!("PAGE=\"{page}\"\n"))
        }
        Role::None => {
            let units = UNITS.map(|unit| format!("fishtank-{unit}.service"));
            systemctl(&["disable", "--now", "fishtank.target", &units[0], &units[1], &units[2]])?;
            return Ok(());
        }
    };
    write(format!("{SETTINGS}/{unit}.env"), &settings, 0o644)?;
    let unit = format!("fishtank-{unit}.service");
    systemctl(&["enable", "fishtank.target", &unit])?;
    systemctl(&["restart", &unit])?;
    systemctl(&["start", "fishtank.target"])?;
    eprintln!("{unit} is running, and will start at every boot.");
    Ok(())
}

/// Makes a node's PC the coordinator too, from its copy of the state. The other nodes find it by themselves.
pub fn promote(allow: &[String]) -> Result<()> {
    let old = setting("node", "COORDINATOR").and_then(|address| address.parse::<SocketAddr>().ok());
    let old =
        old.ok_or(BadInput("this PC is not a node, so it has no copy of the wall's state".to_owned()))?;
    if std::net::TcpStream::connect_timeout(&old, std::time::Duration::from_secs(2)).is_ok() {
        bail!(BadInput(format!("the coordinator at {old} still answers; a wall can have only one")));
    }
    let (own, copy) = (node::route_to(old)?, Path::new(NODE_STATE).join(node::COPY_FILE));
    upkeep::restore(&copy, upkeep::COORDINATOR_STATE.as_ref(), true)?;
    let web = SocketAddr::new(
        own,
        coordinator::store::read(&copy)?.exhibit.map_or(8080, |exhibit| exhibit.addresses.web.port()),
    );
    role(&Role::Coordinator { listen: SocketAddr::new(own, old.port()), web }, allow, false)?;
    eprintln!("The staff page is now at http://{web}/, and `fishtank staff-code` prints its new code.");
    Ok(())
}
