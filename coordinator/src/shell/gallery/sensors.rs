//! What sensors have in view, on its way from their ports' threads to the director.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use exhibit_config::Sensor;
use gallery::osc::OscPort;
use gallery::tuio::{Contact, Tracker};

use crate::rate_limit::Allowance;
use crate::{Director, SensorStatus, WallHandle};

/// A packet counts once for each [`BYTES_A_PACKET`], or part of that.
const PACKETS: Allowance = Allowance { burst: 200, interval: Duration::from_millis(2) };
const BYTES_A_PACKET: usize = 4096;

/// What the port's thread shares with the main loop.
#[derive(Default)]
struct Heard {
    /// The newest list, until the main loop takes it. The loop is woken only when this has been empty.
    contacts: Option<Vec<Contact>>,
    at: Option<Instant>,
    accepted: u64,
    malformed: u64,
    flooding: u64,
}

fn lock(heard: &Mutex<Heard>) -> MutexGuard<'_, Heard> {
    heard.lock().expect("nothing panics with the lock held")
}

/// One sensor's open port.
pub(super) struct SensorPort {
    pub sensor: Sensor,
    port: OscPort,
    heard: Arc<Mutex<Heard>>,
    /// Since when the wall has been open and listening.
    expected_since: Instant,
}

impl SensorPort {
    pub fn open(sensor: Sensor, wall: WallHandle, now: Instant) -> io::Result<Self> {
        let heard = Arc::<Mutex<Heard>>::default();
        let (shared, mut tracker, mut paid_at) = (Arc::clone(&heard), Tracker::default(), None);
        let port = OscPort::open(sensor.input.clone(), move |sender, packet| {
            let now = Instant::now();
            if PACKETS.is_used_up(paid_at, now) {
                return lock(&shared).flooding += 1;
            }
            for _ in 0..=packet.len() / BYTES_A_PACKET {
                paid_at = Some(PACKETS.after_one_more(paid_at, now));
            }
            if tracker.take(sender, packet, now).is_err() {
                return lock(&shared).malformed += 1;
            }
            let contacts = tracker.contacts();
            let mut heard = lock(&shared);
            (heard.at, heard.accepted) = (Some(now), heard.accepted + 1);
            if heard.contacts.replace(contacts).is_none() {
                wall.send(|live| live.take_sensor_reports());
            }
        })?;
        Ok(Self { sensor, port, heard, expected_since: now })
    }

    pub fn report_to(&self, director: &mut Director) {
        let mut heard = lock(&self.heard);
        if let Some((contacts, at)) = heard.contacts.take().zip(heard.at) {
            drop(heard);
            director.take_contacts(&self.sensor.name, contacts, at);
        }
    }

    /// A sensor may be switched off while the museum is closed.
    pub fn excuse_silence(&mut self, now: Instant) {
        self.expected_since = now;
    }

    pub fn status(&self, director: &Director, now: Instant) -> SensorStatus {
        let (people, lining_up) = director.sensor_overview(&self.sensor.name);
        let Heard { at, accepted, malformed, flooding, .. } = *lock(&self.heard);
        let since = at.map_or(self.expected_since, |at| at.max(self.expected_since));
        SensorStatus {
            name: self.sensor.name.clone(),
            watches: self.sensor.watches,
            port: self.port.status(),
            silent: now > since + Duration::from_secs(self.sensor.silent_after_s.into()),
            accepted,
            malformed,
            flooding,
            people,
            lining_up,
        }
    }
}
