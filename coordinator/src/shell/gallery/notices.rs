//! What is wrong with the gallery's equipment, in words for staff.

use std::net::SocketAddr;

use gallery::projector::{FaultKind, ProjectorStatus};

use crate::{Notice, SensorStatus};

const ASK_DOCTOR: &str = "Ask a technician to run `fishtank doctor` on the main computer.";

pub(super) fn of_projector(status: &ProjectorStatus) -> Vec<Notice> {
    let (projector, mut notices) = (format!("The projector {}", status.name), Vec::new());
    if let Some(fault) = &status.fault {
        let advice = if status.fault_kind == Some(FaultKind::NotAnswering) {
            format!(
                "Check its power and its network cable. If that does not help, use its remote control. {ASK_DOCTOR}"
            )
        } else {
            format!("Use its remote control for now. {ASK_DOCTOR}")
        };
        // A museum may well cut a projector's power at night.
        let notice = if status.wanted_on { Notice::serious } else { Notice::minor };
        notices.push(notice(format!("{projector} {fault}."), &advice));
    }
    if !status.errors.is_empty() {
        let what = format!("{projector} reports an error: {}.", status.errors.join(", "));
        notices.push(Notice::serious(what, "Tell a technician now. It may switch itself off."));
    }
    if !status.warnings.is_empty() {
        let what = format!("{projector} reports a warning: {}.", status.warnings.join(", "));
        notices.push(Notice::minor(what, "Ask a technician to service it soon."));
    }
    notices
}

pub(super) fn of_osc_port(fault: &str) -> Notice {
    Notice::minor(format!("The show controller is not heard: the wall {fault}."), ASK_DOCTOR)
}

pub(super) fn of_sensor(status: &SensorStatus) -> Option<Notice> {
    let sensor = format!("The sensor {}", status.name);
    if let Some(fault) = &status.port.fault {
        return Some(Notice::minor(format!("{sensor} is not heard: the wall {fault}."), ASK_DOCTOR));
    }
    if status.silent && status.accepted == 0 && status.malformed > 0 {
        return Some(Notice::minor(format!("{sensor} sends something that is not TUIO 1.1."), ASK_DOCTOR));
    }
    let advice = "Check its power and its cable, and that its program is running. If it is only silent while nobody is there, ask a technician to raise its `silent_after`.";
    status
        .silent
        .then(|| Notice::minor(format!("{sensor} is silent, so the fish cannot see people there."), advice))
}

pub(super) fn of_cue(to: SocketAddr, cause: &str) -> Notice {
    Notice::minor(format!("A show could not send its cue to {to}: {cause}."), ASK_DOCTOR)
}

pub(super) fn of_waking(fault: &str) -> Notice {
    Notice::minor(
        format!("The other computers cannot be woken: {fault}."),
        "Switch them on by hand, and tell a technician.",
    )
}
