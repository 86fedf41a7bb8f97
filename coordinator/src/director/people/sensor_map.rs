//! From a place in a sensor's view to a place on the glass.

use exhibit_config::{Glass, Sensor, Wall, Watched, projective};
use glam::{Mat3, Vec2};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Someone who is this far past the end or the edge of the glass is taken to be at it. Others do not count.
const BEYOND_M: f32 = 0.5;
/// Someone on the floor counts within this distance of where staff stood.
const FLOOR_REACH_M: f32 = 2.0;
/// They are taken to be this share of the way up the glass.
const FACE_HEIGHT: f32 = 0.45;
/// Rings to touch are this share of the way in from each edge.
const INSET: f32 = 0.15;
/// No ring is farther above the lowest than this, so that staff can reach them all.
const REACH_M: f32 = 1.2;
/// A ring moves this far at most, to be this far clear of a bezel.
const CLEAR_M: f32 = 0.12;
const MAX_MATCHES: usize = 32;

/// A ring that was shown on the wall, and where the sensor saw it touched.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SensedRing {
    /// A place on the glass, in metres.
    pub ring: [f32; 2],
    /// As TUIO gives it.
    pub sensed: [f32; 2],
}

pub(in crate::director) enum SensorMap {
    /// It has not been lined up, so its view is stretched over this much of the glass.
    Stretched { from_x: f32, to_x: f32, watches: Watched },
    /// Two perspective maps: from its view to the square between four rings, and from there to the glass.
    Glass([Mat3; 2]),
    /// The line along which staff stood, from left to right.
    Floor(Vec<SensedRing>),
}

fn x_range(sensor: &Sensor, glass: &Glass) -> [f32; 2] {
    sensor.x.unwrap_or(glass.x_range().into_inner().into())
}

/// The perspective map from the unit square to these corners, if they go round a convex shape.
fn from_square(corners: [[f32; 2]; 4]) -> Option<Mat3> {
    let map = projective(corners.map(Vec2::from));
    let is_in_front = |corner: Vec2| (map * corner.extend(1.0)).z > 0.0;
    let is_convex = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].into_iter().all(is_in_front);
    (is_convex && map.is_finite() && map.determinant().abs() > 1e-6).then_some(map)
}

/// `None` past the map's horizon.
fn project(map: Mat3, at: Vec2) -> Option<Vec2> {
    let mapped = map * at.extend(1.0);
    (mapped.z > 0.0).then(|| mapped.truncate() / mapped.z)
}

impl SensorMap {
    pub fn stretched(sensor: &Sensor, glass: &Glass) -> Self {
        let [from_x, to_x] = x_range(sensor, glass);
        Self::Stretched { from_x, to_x, watches: sensor.watches }
    }

    /// On the glass, the rings are four corners, clockwise from the upper left.
    pub fn lined_up(watches: Watched, rings: &[SensedRing]) -> Result<Self, String> {
        let is_sound = |it: &SensedRing| it.ring.iter().chain(&it.sensed).all(|number| number.abs() < 1e4);
        let goes_on = |[a, b]: &[SensedRing; 2]| a.ring[0] < b.ring[0] && a.sensed != b.sensed;
        let map = match (watches, <[SensedRing; 4]>::try_from(rings)) {
            _ if !rings.iter().all(is_sound) => None,
            (Watched::Glass, Ok(corners)) => from_square(corners.map(|it| it.sensed))
                .zip(from_square(corners.map(|it| it.ring)))
                .map(|(to_view, to_glass)| Self::Glass([to_view.inverse(), to_glass])),
            (Watched::Floor, _) if (2..=MAX_MATCHES).contains(&rings.len()) => {
                rings.array_windows().all(goes_on).then(|| Self::Floor(rings.to_vec()))
            }
            _ => None,
        };
        map.ok_or_else(|| "the places that the sensor saw do not match the rings".to_owned())
    }

    /// `None` for someone who is not at the glass.
    pub fn on_glass(&self, sensed: Vec2, glass: &Glass) -> Option<Vec2> {
        let at = match *self {
            Self::Stretched { from_x, to_x, watches } => {
                let height = if watches == Watched::Floor { FACE_HEIGHT } else { 1.0 - sensed.y };
                glass.at_height(from_x + (to_x - from_x) * sensed.x, height)
            }
            Self::Glass([to_square, to_glass]) => project(to_glass, project(to_square, sensed)?)?,
            Self::Floor(ref line) => glass.at_height(along_floor(line, sensed)?, FACE_HEIGHT),
        };
        let window = glass.window_at(at.x);
        let nearest = at.max(window.low).min(window.high);
        (nearest.distance(at) < BEYOND_M).then_some(nearest)
    }
}

/// The x of the nearest point on the line, which goes straight on past its ends.
fn along_floor(line: &[SensedRing], sensed: Vec2) -> Option<f32> {
    let on_each = line.array_windows().enumerate().map(|(n, [from, to])| {
        let (way, offset) =
            (Vec2::from(to.sensed) - Vec2::from(from.sensed), sensed - Vec2::from(from.sensed));
        let (least, most) =
            (if n == 0 { f32::MIN } else { 0.0 }, if n + 2 == line.len() { f32::MAX } else { 1.0 });
        let share = (offset.dot(way) / way.length_squared()).clamp(least, most);
        let length_m = to.ring[0] - from.ring[0];
        // The line's ends may point at another part of it, as round a column, so going past them counts for a little.
        let past_m = 0.5 * (share - share.clamp(0.0, 1.0)).abs() * length_m;
        let away_m = offset.distance(way * share) / way.length() * length_m;
        (away_m + past_m, away_m, from.ring[0] + share * length_m)
    });
    on_each
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .filter(|(_, away_m, _)| *away_m < FLOOR_REACH_M)
        .map(|(.., x)| x)
}

/// Where to show the rings that line a sensor up. On the glass, a fifth checks the four corners.
pub(super) fn rings(sensor: &Sensor, wall: &Wall) -> Vec<Vec2> {
    let (glass, [from_x, to_x]) = (&wall.glass, x_range(sensor, &wall.glass));
    let rings: Vec<Vec2> = match sensor.watches {
        Watched::Glass => {
            let shares = [[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0], [0.35, 0.45]];
            let place = |[along, up]: [f32; 2]| {
                let x = from_x + (to_x - from_x) * (INSET + along * (1.0 - 2.0 * INSET));
                let window = glass.window_at(x);
                let inset_m = (INSET * window.size().y).min(0.3);
                Vec2::new(x, window.low.y + inset_m + up * (window.size().y - 2.0 * inset_m).min(REACH_M))
            };
            shares.map(place).into()
        }
        Watched::Floor => {
            let parts =
                glass.windows.iter().map(|window| [window.low.x.max(from_x), window.high.x.min(to_x)]);
            let parts: Vec<[f32; 2]> = parts.filter(|[from, to]| to - from > 0.1).collect();
            let shares: &[f32] = if parts.len() > 3 { &[0.5] } else { &[0.25, 0.75] };
            let each = |&[from, to]: &[f32; 2]| shares.iter().map(move |share| from + (to - from) * share);
            parts.iter().flat_map(each).take(MAX_MATCHES).map(|x| glass.at_height(x, FACE_HEIGHT)).collect()
        }
    };
    let areas = wall.text_areas();
    let clear_of_bezels = |ring: Vec2| {
        let inside = areas.iter().map(|area| ring.max(area.low + CLEAR_M).min(area.high - CLEAR_M));
        let nearest = inside.min_by(|a, b| a.distance(ring).total_cmp(&b.distance(ring)));
        nearest.filter(|moved| moved.distance(ring) < 2.0 * CLEAR_M && to_x - from_x > 1.0).unwrap_or(ring)
    };
    rings.into_iter().map(clear_of_bezels).collect()
}
