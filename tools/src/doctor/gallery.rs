//! On the coordinator's PC: whether its unit lets the gallery's equipment through, and how that answers.

use std::net::Ipv4Addr;

use coordinator::{SensorStatus, Status};
use exhibit_config::Bundle;
use gallery::projector::FaultKind;
use ipnet::IpNet;

use super::Finding;
use crate::checklist::Verdict;
use crate::client;
use crate::install::{gallery_access, settings, units};

/// systemd lets through whatever the unit allows, and whatever it does not deny.
fn is_blocked(network: &IpNet, allowed: &[IpNet], denied: &[IpNet]) -> bool {
    let overlaps = |other: &IpNet| other.contains(network) || network.contains(other);
    !allowed.iter().any(|other| other.contains(network)) && denied.iter().any(overlaps)
}

fn access(exhibit: &Bundle) -> Option<Finding> {
    let mut needed = gallery_access::equipment(exhibit);
    if !exhibit.gallery.wake.is_empty() {
        needed.push(("wake-on-LAN".to_owned(), IpNet::V4(Ipv4Addr::BROADCAST.into())));
    }
    if needed.is_empty() {
        return None;
    }
    let networks = |property| {
        let listed = units::property("coordinator", property)?;
        anyhow::Ok(listed.split_whitespace().filter_map(|network| network.parse().ok()).collect::<Vec<_>>())
    };
    let (allowed, denied) = match (networks("IPAddressAllow"), networks("IPAddressDeny")) {
        (Ok(allowed), Ok(denied)) => (allowed, denied),
        (Err(error), _) | (_, Err(error)) => {
            return Some((Verdict::Warning, format!("not known: {error}"), ""));
        }
    };
    let blocked = needed.iter().filter(|(_, network)| is_blocked(network, &allowed, &denied));
    let blocked: Vec<_> = blocked.map(|(what, network)| format!("{what}, at {network}")).collect();
    Some(if blocked.is_empty() {
        (Verdict::Ok, "the coordinator's unit lets all of the equipment through".to_owned(), "")
    } else {
        let found = format!("the coordinator's unit blocks {}", blocked.join("; "));
        (Verdict::Fault, found, "Run `fishtank allow-gallery`.")
    })
}

/// The running wall is asked, since it calls from inside its unit and some projectors take only one caller.
fn projectors(status: &Status) -> impl Iterator<Item = Finding> {
    status.projectors.iter().map(|projector| match (&projector.fault, projector.power) {
        (Some(fault), _) if projector.fault_kind == Some(FaultKind::Password) => (
            Verdict::Fault,
            format!("{} {fault}", projector.name),
            "Put it in /etc/fishtank/projector-passwords, and restart fishtank-coordinator.",
        ),
        (Some(fault), _) => (
            Verdict::Fault,
            format!("{} {fault}", projector.name),
            "Check its address and its cable. In its menu, turn on PJLink, and networking in standby.",
        ),
        (None, None) => (Verdict::Warning, format!("{} has not answered yet", projector.name), ""),
        (None, Some(power)) => {
            (Verdict::Ok, format!("{} answers, and is {}", projector.name, power.word()), "")
        }
    })
}

fn osc(exhibit: &Bundle, status: &Status) -> Option<Finding> {
    if exhibit.gallery.osc.as_ref()?.from.is_empty() {
        return Some((Verdict::Warning, "off".to_owned(), "Name who may send it, under `osc.from`."));
    }
    let osc = &status.osc.as_ref()?.port;
    if let Some(fault) = &osc.fault {
        return Some((
            Verdict::Fault,
            fault.clone(),
            "Give `osc.listen` an address of this PC, and a free port.",
        ));
    }
    let listening = format!("listening on {}", osc.listening?);
    Some(match osc.last_stranger {
        Some(stranger) => (
            Verdict::Warning,
            format!("{listening}, and ignoring {stranger}"),
            "If that is the show controller, add it to `osc.from`.",
        ),
        None => (Verdict::Ok, listening, ""),
    })
}

fn sensor(sensor: &SensorStatus) -> Finding {
    let SensorStatus { name, port, silent, accepted, malformed, .. } = sensor;
    if let Some(fault) = &port.fault {
        let advice = "Give its `listen` an address of this PC, and a free port.";
        return (Verdict::Fault, format!("{name}: {fault}"), advice);
    }
    let (found, advice) = match port.last_stranger {
        _ if *accepted > 0 && !silent => return (Verdict::Ok, format!("{name} is heard"), ""),
        Some(stranger) => (
            format!("is not heard, and {stranger} is ignored"),
            "If that is the sensor, add it to its `from`.",
        ),
        None if *malformed > 0 => (
            "sends packets that are not TUIO 1.1".to_owned(),
            "In its program, choose TUIO 1.1 over UDP, with places from 0 to 1.",
        ),
        None => (
            "is not heard".to_owned(),
            "Wave at it, and run this again. In its program, send TUIO 1.1 over UDP to its `listen`.",
        ),
    };
    (if *silent { Verdict::Fault } else { Verdict::Warning }, format!("{name} {found}"), advice)
}

pub(super) fn examine(exhibit: &Bundle) -> Vec<(&'static str, Finding)> {
    let mut findings = Vec::from_iter(access(exhibit).map(|finding| ("Gallery", finding)));
    let web = settings::get("coordinator", "WEB").and_then(|web| web.parse().ok());
    // If the wall is not running, the line for the coordinator says so.
    if let Some(status) = web.and_then(|web| client::fetch_status(web).ok()) {
        findings.extend(projectors(&status).map(|finding| ("Projector", finding)));
        findings.extend(status.sensors.iter().map(|status| ("Sensor", sensor(status))));
        findings.extend(osc(exhibit, &status).map(|finding| ("OSC", finding)));
    }
    findings
}
