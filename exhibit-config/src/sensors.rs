//! Sensors: lidars, depth cameras and touch frames, which report people as TUIO.

use models::{Faults, KeyPath};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::one_or_many::OneOrMany;
use crate::osc_input;
use crate::{Glass, OscInput};

const MAX_SENSORS: usize = 16;
const USUAL_SILENCE_S: u32 = 10;
const LEAST_WIDTH_M: f32 = 0.3;

/// Something that reports people or touches.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sensor {
    pub name: String,
    pub input: OscInput,
    pub watches: Watched,
    /// The stretch of the glass that it covers. With none, all of it.
    pub x: Option<[f32; 2]>,
    /// After this long with no packet, staff are told.
    pub silent_after_s: u32,
}

/// The plane in which a sensor reports places.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Watched {
    /// Along the wall and up it: hands, fingers, or people seen from in front.
    #[default]
    Glass,
    /// Along the wall and out from it: where people stand.
    Floor,
}

/// A lidar, depth camera or touch frame whose software sends TUIO 1.1 over UDP.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct SensorFile {
    name: String,
    /// An IP address of the coordinator's or `localhost`, and a UDP port of its own. TUIO's usual one is 3333.
    listen: String,
    /// Who may send: IP addresses, networks such as 10.0.0.0/24, or `localhost`.
    #[serde(default)]
    from: OneOrMany,
    /// Left out, the glass.
    #[serde(default)]
    watches: Watched,
    /// Where it begins and ends, measured as a station's `x` is. Left out, it covers the whole wall.
    x: Option<[f32; 2]>,
    /// For how many seconds it may send nothing before staff are told. Left out, 10. Raise it for a sensor that
    /// is silent while nobody is there.
    silent_after: Option<u32>,
}

/// `osc` is the show controller's port, which no sensor may share.
pub(crate) fn build(
    files: &[SensorFile],
    osc: Option<&OscInput>,
    glass: Option<&Glass>,
    faults: &mut Faults,
) -> Vec<Sensor> {
    let (list, mut sensors) = (KeyPath::to("sensors"), Vec::<Sensor>::new());
    if !faults.at_most(list.clone(), files.len(), MAX_SENSORS, "sensors") {
        return sensors;
    }
    let names = files.iter().enumerate().map(|(n, file)| (list.index(n).key("name"), &*file.name));
    faults.distinct_names("sensor", names);
    for (n, file) in files.iter().enumerate() {
        let (at, silent_after_s) = (list.index(n), file.silent_after.unwrap_or(USUAL_SILENCE_S));
        faults.within(at.key("silent_after"), silent_after_s, 2..=604_800);
        if let Some(([from, to], glass)) = file.x.zip(glass) {
            let (start, end) = glass.x_range().into_inner();
            // The ends may have been typed to the nearest centimetre.
            if !(start - 0.01 <= from && from + LEAST_WIDTH_M <= to && to <= end + 0.01) {
                let cause = format!(
                    "give its left end and then its right, at least {LEAST_WIDTH_M} apart, from {start:.2} to {end:.2}"
                );
                faults.add(at.key("x"), cause);
            }
        }
        let earlier_faults = faults.0.len();
        let Some(input) = osc_input::build(&at, &file.listen, &file.from, faults) else { continue };
        if input.from.is_empty() && faults.0.len() == earlier_faults {
            let cause = "a sensor is heard only from the addresses under `from`, such as [10.0.0.60]";
            faults.add(at.key("from"), cause);
        }
        if let Some(other) = sensors.iter().find(|other| other.input.has_same_port_as(&input)) {
            faults.add(at.key("listen"), format!("the sensor `{}` has the same port", other.name));
        } else if osc.is_some_and(|osc| osc.has_same_port_as(&input)) {
            faults.add(at.key("listen"), "`osc` has the same port");
        }
        let (name, watches) = (file.name.clone(), file.watches);
        sensors.push(Sensor { name, input, watches, x: file.x, silent_after_s });
    }
    sensors
}
