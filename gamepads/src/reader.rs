//! Reads the pads through gilrs.
//!
//! When two devices come or go between polls, gilrs takes in one and leaves the other until the next
//! change. So its list is compared with the system's, and it is opened anew if they differ.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, TryRecvError};
use std::time::{Duration, Instant};

use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Ticks};
use gilrs::{Axis, Gamepad, GamepadId, Gilrs, GilrsBuilder, LinuxGamepadExt};
use glam::Vec2;

use crate::{Button, Controls, PadReport, ports};

const POLL: Duration = Duration::from_millis(20);
const COMPARE: Duration = Duration::from_millis(500);
/// Each opening leaks a thread or two. After this many, a missed pad has to be plugged in again.
const MAX_OPENINGS: u32 = 200;
const RUMBLE_MS: u32 = 150;

pub(crate) enum Request {
    Mappings(String),
    Rumble(String),
}

struct Known {
    id: GamepadId,
    report: PadReport,
    /// It plays only for as long as it is held.
    rumble: Option<Effect>,
}

pub(crate) fn open(mappings: &str) -> Result<Gilrs, String> {
    GilrsBuilder::new()
        .add_mappings(mappings)
        .build()
        .map_err(|error| format!("cannot read gamepads: {error}"))
}

fn controls(pad: &Gamepad) -> Controls {
    use gilrs::Button::*;
    let along = |less, more| f32::from(pad.is_pressed(more)) - f32::from(pad.is_pressed(less));
    let sticks = [
        Vec2::new(pad.value(Axis::LeftStickX), pad.value(Axis::LeftStickY)),
        Vec2::new(pad.value(Axis::RightStickX), pad.value(Axis::RightStickY)),
        Vec2::new(along(DPadLeft, DPadRight), along(DPadDown, DPadUp)),
    ];
    let pushed = sticks.into_iter().max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default();
    Controls::new(pushed, |button| {
        let own: &[gilrs::Button] = match button {
            Button::Dash => &[South, LeftTrigger, RightTrigger],
            Button::Feed => &[West],
            Button::Tap => &[East],
            Button::Switch => &[North, Start, Select],
        };
        own.iter().any(|&own| pad.is_pressed(own))
    })
}

struct Reader<F> {
    gilrs: Gilrs,
    /// By device.
    known: BTreeMap<PathBuf, Known>,
    report: F,
}

impl<F: Fn(PadReport)> Reader<F> {
    /// Reports whatever differs from what was last reported.
    fn look(&mut self) {
        let Self { gilrs, known, report } = self;
        let present = |device: &PathBuf| gilrs.gamepads().any(|(_, pad)| pad.devpath() == device);
        known
            .extract_if(.., |device, _| !present(device))
            .for_each(|(_, gone)| report(PadReport { controls: None, ..gone.report }));
        for (id, pad) in gilrs.gamepads() {
            if !known.contains_key(pad.devpath()) {
                let port = ports::port_of(&pad, known.values().map(|other| &other.report.port));
                let report = PadReport { port, name: pad.name().to_owned(), controls: None };
                known.insert(pad.devpath().to_owned(), Known { id, report, rumble: None });
            }
            let (known, controls) =
                (known.get_mut(pad.devpath()).expect("it was just put in"), Some(controls(&pad)));
            known.id = id;
            if std::mem::replace(&mut known.report.controls, controls) != controls {
                report(known.report.clone());
            }
        }
    }

    fn rumble(&mut self, port: &str) {
        let Some(known) = self.known.values_mut().find(|known| known.report.port == port) else { return };
        let jolt = BaseEffect { kind: BaseEffectType::Strong { magnitude: 45_000 }, ..BaseEffect::default() };
        // This fails for a pad that has no motor.
        let effect = EffectBuilder::new()
            .add_effect(jolt)
            .repeat(Repeat::For(Ticks::from_ms(RUMBLE_MS)))
            .gamepads(&[known.id])
            .finish(&mut self.gilrs);
        known.rumble = effect.ok().filter(|effect| effect.play().is_ok());
    }

    /// Whether gilrs has taken in every change from one list of devices to the next.
    fn has_followed(&self, before: &BTreeSet<(PathBuf, u64)>, now: &BTreeSet<(PathBuf, u64)>) -> bool {
        now.difference(before).all(|(new, _)| self.known.contains_key(new))
            && self.known.keys().all(|known| now.iter().any(|(device, _)| device == known))
    }
}

pub(crate) fn run(requests: &Receiver<Request>, report: impl Fn(PadReport)) {
    let first = requests
        .iter()
        .find_map(|request| if let Request::Mappings(lines) = request { Some(lines) } else { None });
    let Some(mut mappings) = first else { return };
    // The list that gilrs is known to agree with, and the newest. A change must last to be compared.
    let (mut agreed, mut newest) = (ports::devices(), ports::devices());
    let Ok(gilrs) = open(&mappings).inspect_err(|cause| log::error!("{cause}")) else { return };
    let mut reader = Reader { gilrs, known: BTreeMap::new(), report };
    let (mut compared, mut openings) = (Instant::now(), 1);
    loop {
        reader.look();
        reader.gilrs.next_event_blocking(Some(POLL));
        let mut stale = false;
        match requests.try_recv() {
            Ok(Request::Rumble(port)) => reader.rumble(&port),
            Ok(Request::Mappings(lines)) => stale = std::mem::replace(&mut mappings, lines) != mappings,
            Err(TryRecvError::Empty) => {}
            Err(TryRecvError::Disconnected) => return,
        }
        if compared.elapsed() > COMPARE {
            compared = Instant::now();
            if std::mem::replace(&mut newest, ports::devices()) == newest && newest != agreed {
                stale |= !reader.has_followed(&std::mem::replace(&mut agreed, newest.clone()), &newest);
            }
        }
        if stale && openings < MAX_OPENINGS {
            openings += 1;
            open(&mappings).map_or_else(|cause| log::error!("{cause}"), |gilrs| reader.gilrs = gilrs);
        }
    }
}
