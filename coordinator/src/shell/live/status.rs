//! The wall's status, gathered from the coordinator, the director, the disk and the gallery.

use std::time::{Duration, Instant};

use super::LiveWall;
use super::reload::ExhibitFault;
use crate::{Notice, Status, notices};

/// How long a refusal stays on the staff page. Whoever is refused tries again sooner than that.
const REFUSAL_SHOWN: Duration = Duration::from_secs(10);

impl LiveWall {
    pub fn status(&self) -> Status {
        let (coordinator, now) = (self.coordinator(), Instant::now());
        let mut status = Status {
            stations: self.director.stations(coordinator),
            projectors: self.gallery.projectors(),
            osc: self.gallery.osc(),
            people: self.director.people(),
            sensors: self.gallery.sensors(&self.director, now),
            revision: self.director.revision(),
            show: self.director.show().map(str::to_owned),
            show_progress: self.director.show_progress(),
            ..coordinator.status(now)
        };
        let links = self.server.net.usage();
        (status.sent_bytes, status.received_bytes) = (links.sent_bytes, links.received_bytes);
        status.dropped_messages += links.dropped;
        let mut notices = notices::of(&status, &self.health);
        notices.extend(self.saver.trouble().map(|cause| {
            Notice::serious(format!("Changes are not being saved: {cause}."), "The show goes on. Ask a technician to look at the coordinator's disk before the power goes off.")
        }));
        notices.extend(self.damage.iter().map(|what| {
            Notice::serious(
                what,
                "Check the settings, tell a technician, and press Back to normal to clear this.",
            )
        }));
        notices.extend(self.exhibit_fault.as_ref().map(ExhibitFault::notice));
        notices.extend(self.director.notices());
        notices
            .extend(self.director.waiting_drawings_notice().into_iter().chain(self.scan_folders.notices()));
        notices.extend(self.gallery.notices(&status.sensors));
        let refusals = [coordinator.last_refusal(), self.server.net.last_refusal()].into_iter().flatten();
        notices.extend(refusals.filter(|(at, _)| now < *at + REFUSAL_SHOWN).map(|(_, cause)| {
            Notice::minor(
                format!("The wall {cause}."),
                "Ask a technician to run `fishtank doctor` on that computer.",
            )
        }));
        Status { notices, ..status }
    }
}
