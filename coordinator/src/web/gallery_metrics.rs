//! The projectors', the sensors' and the show controller's part of `/metrics`.

use gallery::projector::{Power, ProjectorStatus};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::registry::Registry;

use super::metrics::Labelled;
use crate::Status;

/// Reads one metric from a projector's status.
type Reading = fn(&ProjectorStatus) -> usize;

pub(super) fn register(registry: &mut Registry, status: &Status) {
    let readings: [(&str, &str, Reading); 5] = [
        ("projector_up", "1 while it answers and obeys", |it| {
            (it.power.is_some() && it.fault.is_none()).into()
        }),
        ("projector_on", "1 while it says that it is on", |it| (it.power == Some(Power::On)).into()),
        ("projector_wanted_on", "1 while the hours call for it", |it| it.wanted_on.into()),
        ("projector_errors", "How many of its parts have an error", |it| it.errors.len()),
        ("projector_warnings", "How many of its parts have a warning", |it| it.warnings.len()),
    ];
    for (name, help, reading) in readings {
        let family = Labelled::<Gauge>::default();
        for projector in &status.projectors {
            family.get_or_create(&vec![("projector", projector.name.clone())]).set(reading(projector) as i64);
        }
        registry.register(name, help, family);
    }
    let lamps = Labelled::<Gauge>::default();
    for projector in &status.projectors {
        for (lamp, &hours) in (1_u8..).zip(&projector.lamp_hours) {
            let labels = vec![("projector", projector.name.clone()), ("lamp", lamp.to_string())];
            lamps.get_or_create(&labels).set(hours.into());
        }
    }
    registry.register("projector_lamp_hours", "As it last reported them", lamps);

    let (up, packets) = (Labelled::<Gauge>::default(), Labelled::<Counter>::default());
    for sensor in &status.sensors {
        let name = ("sensor", sensor.name.clone());
        up.get_or_create(&vec![name.clone()]).set((sensor.port.listening.is_some() && !sensor.silent).into());
        for (outcome, count) in [
            ("accepted", sensor.accepted),
            ("from_strangers", sensor.port.from_strangers),
            ("malformed", sensor.malformed),
            ("flooding", sensor.flooding),
        ] {
            packets.get_or_create(&vec![name.clone(), ("outcome", outcome.to_owned())]).inc_by(count);
        }
    }
    registry.register("sensor_up", "1 while its port is open and it is not silent", up);
    registry.register("sensor_packets", "By what became of them", packets);

    let Some(osc) = &status.osc else { return };
    let messages = Labelled::<Counter>::default();
    for (outcome, count) in [
        ("accepted", osc.accepted),
        ("refused", osc.refused),
        ("from_strangers", osc.port.from_strangers),
        ("malformed", osc.malformed),
        ("flooding", osc.flooding),
    ] {
        messages.get_or_create(&vec![("outcome", outcome.to_owned())]).inc_by(count);
    }
    registry.register("osc_messages", "By what became of them", messages);
}
