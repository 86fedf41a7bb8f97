//! Whether this PC can take drawings: a kiosk's camera, and the coordinator's scanners' folders.

use std::path::Path;

use exhibit_config::Bundle;

use super::Finding;
use crate::checklist::Verdict;
use crate::install::{settings, units};

/// The coordinator's unit has an empty folder in place of each of these.
const HIDDEN_FROM_THE_UNIT: [&str; 5] = ["/home", "/root", "/run/user", "/tmp", "/var/tmp"];

/// On a kiosk whose page uses a camera.
pub(super) fn camera() -> Option<Finding> {
    let page = settings::get("kiosk", "PAGE")?;
    page.split_once("/draw?").filter(|(_, query)| query.contains("camera"))?;
    let devices = std::fs::read_dir("/sys/class/video4linux").into_iter().flatten().flatten();
    let names = devices.filter_map(|device| std::fs::read_to_string(device.path().join("name")).ok());
    let names = std::collections::BTreeSet::from_iter(names.map(|name| name.trim().to_owned()));
    let found = Vec::from_iter(names.iter().map(String::as_str)).join(", ");
    Some(match names.len() {
        0 => (Verdict::Fault, "none".to_owned(), "Plug in a USB document camera that needs no driver (UVC)."),
        1 => (Verdict::Ok, found, ""),
        _ => (Verdict::Warning, found, "The page uses the first camera. Unplug or turn off the others."),
    })
}

pub(super) fn folders(exhibit: &Bundle) -> Vec<(&'static str, Finding)> {
    exhibit.drawings.folders.iter().map(|it| ("Scans", folder(&it.path))).collect()
}

fn folder(path: &Path) -> Finding {
    let fault = |what: &str, advice| (Verdict::Fault, format!("{} {what}", path.display()), advice);
    let is_allowed = |list: String| list.replace("%%", "%").contains(&*path.to_string_lossy());
    // Only the kernel can say what the wall's user may do on a folder from the network.
    let is_writable = || {
        let mut test = std::process::Command::new("runuser");
        test.args(["--user", "fishtank", "--", "test", "-w"])
            .arg(path)
            .output()
            .is_ok_and(|it| it.status.success())
    };
    if HIDDEN_FROM_THE_UNIT.iter().any(|hidden| path.starts_with(hidden)) {
        fault(
            "is hidden from the coordinator's unit",
            "Use a folder under /srv, and run `fishtank allow-gallery`.",
        )
    } else if !path.is_dir() {
        fault("is not there", "Run `fishtank allow-gallery`, or mount it.")
    } else if !units::property("coordinator", "ReadWritePaths").is_ok_and(is_allowed) {
        fault("is read-only to the coordinator's unit", "Run `fishtank allow-gallery`.")
    } else if !is_writable() {
        fault(
            "cannot be written by the user fishtank",
            "Run this as root. If you did, give the folder to that user.",
        )
    } else {
        (Verdict::Ok, format!("{} can be read and emptied", path.display()), "")
    }
}
