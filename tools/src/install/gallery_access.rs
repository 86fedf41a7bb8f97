//! `allow-gallery`: lets the coordinator's unit reach the equipment that the exhibit names, and nothing more.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;
use exhibit_config::Bundle;
use ipnet::IpNet;

use super::{scan_access, settings, units};
use crate::BadInput;
use crate::state_commands::COORDINATOR_STATE;

/// Each piece of equipment in words, and its address or network.
pub(crate) fn equipment(exhibit: &Bundle) -> Vec<(String, IpNet)> {
    let projectors = (exhibit.gallery.projectors.iter())
        .map(|projector| (format!("the projector {}", projector.name), projector.pjlink.ip().into()));
    let senders = exhibit.gallery.osc.iter().flat_map(|osc| &osc.from);
    let senders = senders.map(|network| ("an OSC sender".to_owned(), *network));
    let sensors = exhibit.gallery.sensors.iter().flat_map(|sensor| {
        sensor.input.from.iter().map(|network| (format!("the sensor {}", sensor.name), *network))
    });
    let mut receivers = BTreeSet::new();
    for show in exhibit.shows() {
        let cues = show.cues.iter().flat_map(|cue| &cue.osc).chain(&show.closing_osc);
        receivers.extend(cues.map(|cue| (format!("the cues of the show {}", show.name), cue.to.ip().into())));
    }
    projectors.chain(senders).chain(sensors).chain(receivers).collect()
}

/// The exhibit that the coordinator's unit runs: the one in its files or, on a PC that has been promoted or
/// whose files have a fault, the one that it has saved.
pub(crate) fn installed_exhibit() -> Result<Bundle> {
    exhibit_config::load(Some(&Path::new(settings::FOLDER).join("exhibit"))).or_else(|fault| {
        let saved = coordinator::store::read_state(Path::new(COORDINATOR_STATE)).ok();
        saved.and_then(|saved| saved.exhibit).ok_or(fault.into())
    })
}

/// Replaces the unit's lists of the gallery's addresses and of scanners' folders. It applies from the unit's next start.
pub(super) fn write_allowed(exhibit: &Bundle) -> Result<()> {
    // An empty value would also clear the networks that other files allow, so each has a line of its own.
    let lines: String =
        equipment(exhibit).iter().map(|(_, network)| format!("IPAddressAllow={network}\n")).collect();
    settings::set_drop_in("coordinator", "gallery", &lines)?;
    scan_access::write_allowed(exhibit)
}

pub fn allow_gallery() -> Result<()> {
    let not_here = || BadInput("this PC is not the coordinator; run this on the one that is".to_owned());
    settings::get("coordinator", "LISTEN").ok_or_else(not_here)?;
    let folder = Path::new(settings::FOLDER).join("exhibit");
    let exhibit = if folder.exists() { exhibit_config::load(Some(&folder))? } else { installed_exhibit()? };
    write_allowed(&exhibit)?;
    units::systemctl(&["daemon-reload"])?;
    units::systemctl(&["try-restart", &units::unit_name("coordinator")])?;
    let equipment = equipment(&exhibit);
    equipment.iter().for_each(|(what, network)| eprintln!("Allowed {what}, at {network}."));
    let folders = &exhibit.drawings.folders;
    folders.iter().for_each(|folder| eprintln!("Allowed the scanner's folder {}.", folder.path.display()));
    if equipment.is_empty() && folders.is_empty() {
        eprintln!("The exhibit names no projector, sensor or OSC, so nothing is allowed for the gallery.");
    }
    Ok(())
}
