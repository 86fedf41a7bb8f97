//! `role`: gives this PC a part in the wall.

use std::net::{SocketAddr, TcpStream};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use coordinator::Appointment;
use models::Faults;
use node::XServer;

use super::{gallery_access, settings, units};
use crate::BadInput;
use crate::state_commands::COORDINATOR_STATE;

/// A PC may have several of these, each given by a command of its own.
pub enum Role {
    Coordinator { listen: SocketAddr, web: SocketAddr },
    Node { name: String, coordinator: SocketAddr },
    Kiosk { page: String, output: Option<String> },
    None,
}

/// The options that every role takes.
#[derive(Default)]
pub struct RoleOptions {
    /// Networks that may reach it besides the rack's.
    pub allow: Vec<String>,
    /// Whether to ask for the key even though this PC has one.
    pub new_key: bool,
    /// Whether to return without finding out if it works.
    pub no_wait: bool,
}

pub fn role(role: &Role, options: &RoleOptions) -> Result<()> {
    let name = match role {
        Role::Coordinator { listen, web } => {
            start_coordinator(*listen, *web, options).map(|()| "coordinator")?
        }
        Role::Node { name, coordinator } => start_node(name, *coordinator, options).map(|()| "node")?,
        Role::Kiosk { page, output } => start_kiosk(page, output.as_deref(), options).map(|()| "kiosk")?,
        Role::None => return stop_all(),
    };
    let unit = units::unit_name(name);
    if options.no_wait {
        eprintln!(
            "{unit} is started, and will start at every boot. `systemctl status {unit}` says if it works."
        );
    } else {
        units::wait_until_working(name)?;
        eprintln!("{unit} is working, and will start at every boot.");
    }
    Ok(())
}

/// Fails if a coordinator is listening there.
pub(super) fn ensure_absent(coordinator: SocketAddr) -> Result<()> {
    if TcpStream::connect_timeout(&coordinator, Duration::from_secs(2)).is_ok() {
        bail!(BadInput(format!("the coordinator at {coordinator} still answers; a wall can have only one")));
    }
    Ok(())
}

fn start_coordinator(listen: SocketAddr, web: SocketAddr, options: &RoleOptions) -> Result<()> {
    if listen.ip().is_unspecified() {
        bail!(BadInput("give this PC's own address on the rack's network".to_owned()));
    }
    let state = Path::new(COORDINATOR_STATE);
    settings::allow_networks("coordinator", listen.ip(), &options.allow)?;
    if let Some(successor) = Appointment::read_or_set_aside(state).0.replaced_by {
        ensure_absent(successor.listen)?;
        Appointment::now(vec![successor.listen]).write(state)?;
    }
    if options.new_key {
        settings::ask_for_key()?;
    }
    settings::key()?;
    let exhibit = Path::new(settings::FOLDER).join("exhibit");
    if !exhibit.exists() && !state.exists() {
        crate::init::run(&exhibit)?;
    }
    // If there is no sound exhibit, the unit itself says why.
    if let Ok(exhibit) = gallery_access::installed_exhibit() {
        gallery_access::write_allowed(&exhibit)?;
    }
    settings::set("coordinator", &[("LISTEN", &listen.to_string()), ("WEB", &web.to_string())])?;
    units::start("coordinator")
}

fn start_node(name: &str, coordinator: SocketAddr, options: &RoleOptions) -> Result<()> {
    let mut faults = Faults::default();
    faults.name(models::KeyPath::to("--name"), name);
    faults.first_as_error().map_err(BadInput)?;
    settings::allow_networks("node", coordinator.ip(), &options.allow)?;
    if options.new_key || !Path::new(settings::KEY_FILE).exists() {
        settings::ask_for_key()?;
    }
    settings::set("node", &[("NAME", name), ("COORDINATOR", &coordinator.to_string())])?;
    units::start("node")
}

fn start_kiosk(page: &str, output: Option<&str>, options: &RoleOptions) -> Result<()> {
    let is_plain =
        |text: &str| !text.contains(|letter: char| letter.is_control() || "\"\\ $`".contains(letter));
    if !page.starts_with("http://") || !is_plain(page) {
        let example = "http://10.0.0.1:8080/visit?station=red";
        bail!(BadInput(format!("expected an address such as {example}, with %20 for a space")));
    }
    if !output.is_none_or(is_plain) {
        bail!(BadInput("expected an output as `xrandr` names it, such as HDMI-2".to_owned()));
    }
    let before = settings::get("kiosk", "OUTPUT").unwrap_or_default();
    let start = |output: &str| {
        settings::set("kiosk", &[("PAGE", page), ("OUTPUT", output)])?;
        units::start("kiosk")?;
        if output != before {
            units::systemctl(&["try-restart", &units::unit_name("node")])?;
        }
        anyhow::Ok(())
    };
    let output = output.unwrap_or(&before);
    start(output)?;
    // With several screens, it is tied to one, so that it never covers a panel while its own is unplugged.
    if output.is_empty()
        && !options.no_wait
        && let [_, .., rightmost] = &connected_outputs()?[..]
    {
        eprintln!("The kiosk takes the rightmost screen, on {rightmost}. --output chooses another.");
        start(rightmost)?;
    }
    Ok(())
}

/// From left to right, once the X server is up. There are none if it does not come up.
fn connected_outputs() -> Result<Vec<String>> {
    let began = Instant::now();
    while began.elapsed() < units::START_TIMEOUT / 3 {
        if let Ok(server) = XServer::connect(Some(units::DISPLAY)) {
            return Ok(server
                .outputs()?
                .into_iter()
                .filter(|output| output.connected)
                .map(|output| output.name)
                .collect());
        }
        std::thread::sleep(units::POLL);
    }
    Ok(Vec::new())
}

fn stop_all() -> Result<()> {
    let [coordinator, node, kiosk] = ["coordinator", "node", "kiosk"].map(units::unit_name);
    units::systemctl(&["disable", "--now", "fishtank.target", &coordinator, &node, &kiosk])?;
    // A node that is given its role again can then have the kiosk's screen.
    if let Some(page) = settings::get("kiosk", "PAGE") {
        settings::set("kiosk", &[("PAGE", &page)])?;
    }
    rustix::fs::sync();
    Ok(())
}
