//! The creatures with which a tank opens.

use exhibit_config::{Bundle, Start, Stock};
use glam::Vec3;
use models::Bounds;

use crate::random::{Dice, Purpose};
use crate::{Creature, CreatureId, Sighting};

/// How many of its own kind a creature has within range when it starts in a school.
const MATES_IN_RANGE: f32 = 45.0;
/// A school's half-length, half-height and half-width, relative to a ball of the same volume.
const SCHOOL_SHAPE: Vec3 = Vec3::new(1.8, 0.65, 0.85);

pub(crate) fn creatures(bundle: &Bundle) -> Vec<Creature> {
    let mut creatures = Vec::with_capacity(bundle.population.iter().map(|stock| stock.count as usize).sum());
    for stock in &bundle.population {
        let swim = &bundle.species[stock.species.index()].swim;
        let max_rise = libm::sinf(swim.max_pitch.to_radians());
        let [place, facing] =
            [Purpose::Place, Purpose::Heading].map(|purpose| Dice::new(bundle.seed, purpose, 0));
        let schools = schools(bundle, stock);
        for id in (creatures.len() as u32..).take(stock.count as usize) {
            let any_way = facing.direction(id, max_rise);
            let (position, heading) = match stock.start {
                Start::Scattered => (bundle.tank.min + place.point(id) * bundle.tank.size(), any_way),
                Start::Schools => {
                    let school = &schools[id as usize % schools.len()];
                    let in_ball = place.direction(id, 1.0) * libm::cbrtf(place.nth(2).share(id));
                    (school.place(in_ball), (school.heading + 0.2 * any_way).normalize())
                }
            };
            let position = position.clamp(bundle.tank.min, bundle.tank.max);
            let seen = Sighting { position, heading, speed: swim.speed, id: CreatureId(id) };
            creatures.push(Creature::new(stock.species, seen));
        }
    }
    creatures
}

struct School {
    centre: Vec3,
    heading: Vec3,
    half_size: Vec3,
}

impl School {
    fn place(&self, in_ball: Vec3) -> Vec3 {
        let at = in_ball * self.half_size;
        self.centre + self.heading * at.x + Vec3::Y * at.y + self.heading.cross(Vec3::Y) * at.z
    }
}

/// Schools spread along the tank, each wholly inside it.
fn schools(bundle: &Bundle, stock: &Stock) -> Vec<School> {
    let (tank, range_m) = (&bundle.tank, bundle.species[stock.species.index()].eyes.range);
    let count = stock.count.div_ceil(2000).max(1);
    let radius_m = range_m * libm::cbrtf(stock.count as f32 / count as f32 / MATES_IN_RANGE);
    let room = tank.size() * 0.45;
    let half_size = (SCHOOL_SHAPE * radius_m).min(Vec3::new(room.x.min(room.z), room.y, room.x.min(room.z)));
    let reach = Vec3::new(half_size.x, half_size.y, half_size.x);
    let centres = Bounds { min: tank.min + reach, max: tank.max - reach };

    let time = stock.species.0.into();
    let [place, facing] = [Purpose::School, Purpose::SchoolHeading].map(|p| Dice::new(bundle.seed, p, time));
    (0..count)
        .map(|school| {
            let share = place.point(school);
            let share = share.with_x((school as f32 + share.x) / count as f32);
            School {
                centre: centres.min + share * centres.size(),
                heading: facing.direction(school, 0.0),
                half_size,
            }
        })
        .collect()
}
