//! `doctor`: whether this PC has what a node needs, and what to do if not.

mod drawings;
mod gallery;
mod loudspeakers;

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::path::Path;
use std::time::{Duration, Instant};

use node::NodeFolder;
use protocol::{Command, Event, Net, WaitOutcome, WallKey};

use crate::checklist::{Check, Checklist, Verdict};
use crate::install::{NODE_STATE, gallery_access, settings, units};

const ANSWER_TIMEOUT: Duration = Duration::from_secs(3);

/// A verdict, what was found, and advice.
type Finding = (Verdict, String, &'static str);

fn opengl() -> Finding {
    match render::Headless::open().map(|gl| render::is_software(&gl)) {
        Ok(false) => (Verdict::Ok, "version 3.3 or later, on a graphics card".to_owned(), ""),
        Ok(true) => (
            Verdict::Warning,
            "drawn by the CPU".to_owned(),
            "Install the graphics card's driver and firmware, and put this user in the groups `video` and `render`.",
        ),
        Err(error) => (
            Verdict::Fault,
            format!("{error:#}"),
            "Install the graphics driver: on Debian, libegl-mesa0 and libgl1-mesa-dri.",
        ),
    }
}

/// NVIDIA's driver, if it is loaded without the kernel modesetting that the display unit needs.
fn nvidia() -> Option<Finding> {
    let modeset = std::fs::read_to_string("/sys/module/nvidia_drm/parameters/modeset");
    let is_off =
        modeset.map_or_else(|error| error.kind() == io::ErrorKind::NotFound, |value| value.trim() == "N");
    (Path::new("/sys/module/nvidia").exists() && is_off).then(|| {
        let advice = "Reboot. If it is still off, add nvidia-drm.modeset=1 to the kernel's command line.";
        (Verdict::Fault, "kernel modesetting is off".to_owned(), advice)
    })
}

fn outputs() -> Finding {
    let needs_display = settings::get("node", "NAME").or(settings::get("kiosk", "PAGE")).is_some();
    let display = (needs_display && !node::DisplayMode::has_display()).then_some(units::DISPLAY);
    let outputs = match node::XServer::connect(display).and_then(|server| server.outputs()) {
        Ok(outputs) => outputs,
        Err(_) if !needs_display => {
            return (
                Verdict::Warning,
                "there is no X display".to_owned(),
                "A node or a kiosk gets one from `fishtank role`.",
            );
        }
        Err(error) => {
            let found =
                units::display_errors().map_or(error.to_string(), |errors| format!("{error}: {errors}"));
            return (
                Verdict::Fault,
                found,
                "See `systemctl status fishtank-display` and `journalctl -t fishtank-display`.",
            );
        }
    };
    let describe = |output: &node::VideoOutput| {
        let refresh = output.refresh_hz.map(|hz| format!(" at {hz:.2} Hz")).unwrap_or_default();
        format!("{} ({}x{}{refresh})", output.name, output.area.size.x, output.area.size.y)
    };
    match outputs.iter().filter(|output| output.connected).map(describe).collect::<Vec<_>>() {
        none if none.is_empty() => (
            Verdict::Fault,
            "none has a screen".to_owned(),
            "Check that each screen is on and its cable is in.",
        ),
        found => (Verdict::Ok, found.join(", "), ""),
    }
}

fn pads() -> Finding {
    let found = match gamepads::list_pads() {
        Ok(found) if found.is_empty() => {
            return (
                Verdict::Ok,
                "none".to_owned(),
                "If one is plugged in, put this user in the group `input`.",
            );
        }
        Ok(found) => found,
        Err(cause) => return (Verdict::Fault, cause, "Check that udev is running."),
    };
    let each = found.iter().map(|pad| {
        format!(
            "{} at port {} (GUID {}){}",
            pad.name,
            pad.port,
            pad.guid,
            if pad.has_stick { "" } else { ", with no stick mapped" }
        )
    });
    let list = each.collect::<Vec<_>>().join("; ");
    if found.iter().all(|pad| pad.has_stick) {
        (Verdict::Ok, list, "")
    } else {
        (Verdict::Warning, list, "Give it a line under `gamepad_mappings` in the exhibit.")
    }
}

fn way_to(coordinator: SocketAddr, key: WallKey) -> Finding {
    let dial = || {
        let mut net = Net::<()>::start(TcpListener::bind((node::route_to(coordinator)?, 0))?, key)?;
        net.execute(Command::Dial(coordinator));
        let end = Instant::now() + ANSWER_TIMEOUT;
        let up = std::iter::from_fn(|| {
            (Instant::now() < end && net.last_refusal().is_none())
                .then(|| net.wait(Instant::now() + ANSWER_TIMEOUT / 30))
        })
        .any(|woken| matches!(woken, WaitOutcome::Net(Event::Up(_))));
        std::io::Result::Ok((up, net.last_refusal()))
    };
    match dial() {
        Ok((true, _)) => (Verdict::Ok, format!("{coordinator} answers, with the same key and version"), ""),
        Ok((_, Some((_, cause)))) => (
            Verdict::Fault,
            cause,
            "Give every PC the same package, and the key that `fishtank key` prints on the coordinator.",
        ),
        Ok(_) => (
            Verdict::Fault,
            format!("nothing answers at {coordinator}"),
            "Check that the coordinator is on, the address is its own, and no firewall is in the way.",
        ),
        Err(error) => (
            Verdict::Fault,
            format!("there is no way to {coordinator}: {error}"),
            "Check this PC's network cable and its address.",
        ),
    }
}

/// Left out, the coordinator is the one that this PC's role names.
pub fn examine(coordinator: Option<SocketAddr>) -> Checklist {
    let set =
        || settings::get("node", "COORDINATOR").or(settings::get("coordinator", "LISTEN"))?.parse().ok();
    let coordinator = coordinator.or_else(set).unwrap_or(exhibit_config::Addresses::default().listen);
    let phrase = service::wall_key()
        .or_else(|| Some(std::fs::read_to_string(settings::KEY_FILE).ok()?.trim().to_owned()));
    let had = if phrase.is_some() { "present" } else { "none, which will do on loopback" };
    let mut findings = vec![("OpenGL", opengl()), ("Outputs", outputs()), ("Pads", pads())];
    findings.extend(nvidia().map(|finding| ("NVIDIA", finding)));
    match WallKey::checked(coordinator.ip(), phrase) {
        Ok(key) => findings
            .extend([("Key", (Verdict::Ok, had.to_owned(), "")), ("Coordinator", way_to(coordinator, key))]),
        Err(error) => findings.push((
            "Key",
            (Verdict::Fault, error.to_string(), "On a wall's PC, run this as root, after `fishtank role`."),
        )),
    }
    let own_exhibit =
        settings::get("coordinator", "LISTEN").and_then(|_| gallery_access::installed_exhibit().ok());
    findings.extend(own_exhibit.iter().flat_map(gallery::examine));
    findings.extend(own_exhibit.iter().flat_map(drawings::folders));
    findings.extend(drawings::camera().map(|finding| ("Camera", finding)));
    if let Some(node) = settings::get("node", "NAME") {
        let copy =
            || coordinator::store::read(&NodeFolder(NODE_STATE.into()).coordinator_copy()).ok()?.exhibit;
        let sound = own_exhibit.or_else(copy).map(|exhibit| loudspeakers::examine(&exhibit, &node));
        findings.extend(sound.into_iter().flatten().map(|finding| ("Sound", finding)));
    }
    let check = |(name, (verdict, found, advice)): (&str, Finding)| Check {
        name: name.to_owned(),
        verdict,
        found,
        advice,
        figures: Default::default(),
    };
    Checklist { checks: findings.into_iter().map(check).collect() }
}
