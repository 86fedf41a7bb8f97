//! The lines of `check` for the gallery's equipment.

use std::fmt;

use exhibit_config::{Gallery, OscInput, Projector, Sensor, Watched};

pub(super) fn describe(gallery: &Gallery, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    for Projector { name, pjlink, warm_up_s, .. } in &gallery.projectors {
        writeln!(f, "Projector  {name} at {pjlink}, switched on {warm_up_s} s before opening")?;
    }
    for (name, mac) in &gallery.wake {
        writeln!(f, "Wake       {name} at {}", mac.map(|byte| format!("{byte:02x}")).join(":"))?;
    }
    for Sensor { name, input, watches, .. } in &gallery.sensors {
        let watched = if *watches == Watched::Floor { "floor" } else { "glass" };
        writeln!(f, "Sensor     {name} watches the {watched}, {}", port(input))?;
    }
    let Some(osc) = &gallery.osc else { return Ok(()) };
    if osc.from.is_empty() {
        return writeln!(f, "OSC        off, until `osc.from` names who may send it");
    }
    writeln!(f, "OSC        {}", port(osc))
}

fn port(input: &OscInput) -> String {
    let senders: Vec<_> = input.from.iter().map(ToString::to_string).collect();
    format!("on UDP {}, from {}", input.listen, senders.join(", "))
}
