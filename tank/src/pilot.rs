//! A visitor at a station, and the creature that they steer.

use exhibit_config::{MAX_STATIONS, Window};
use glam::{Vec2, Vec3};
use models::{Species, SpeciesId};
use serde::{Deserialize, Serialize};

use crate::{CreatureId, Sighting, Tick, World};

/// Nothing hunts a creature for this long after a visitor gets it.
const SHELTER_S: f32 = 60.0;
const DASH_S: f32 = 0.8;
/// It turns back this share of the window's height from its edge.
const EDGE: f32 = 0.1;
/// With the stick at rest it idles along at this share of its rule's speed.
const IDLING: f32 = 0.35;
/// And it turns about at this share, to turn tightly.
const TURNING: f32 = 0.6;

/// What the visitor at a station does.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Play {
    /// Takes the creature that shows nearest to a place on the glass. It will keep within the window.
    Claim {
        near: Vec2,
        window: Window,
    },
    /// Right and up on the screen, each from -1 to 1.
    Point(Vec2),
    Dash,
    /// To a creature of the next species.
    Switch,
    Leave,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pilot {
    pub station: u8,
    /// `None` until the census has found one.
    pub creature: Option<CreatureId>,
    /// Of its creature, or of the one that it is looking for. At first, any will do.
    pub species: Option<SpeciesId>,
    /// Where its creature last was.
    pub place: Vec3,
    /// How many times it has bumped, bitten or been bitten.
    pub jolts: u32,
    /// The one that it has switched from.
    passed: Option<CreatureId>,
    window: Window,
    stick: Vec2,
    dashes_until: Tick,
    sheltered_until: Tick,
}

impl World {
    pub(crate) fn play(&mut self, station: u8, play: Play) {
        let found = self.pilots.iter().position(|pilot| pilot.station == station);
        match (play, found) {
            (Play::Claim { near, window }, None) if usize::from(station) < MAX_STATIONS => {
                self.pilots.push(Pilot {
                    station,
                    creature: None,
                    species: None,
                    place: near.extend(0.0),
                    jolts: 0,
                    passed: None,
                    window,
                    stick: Vec2::ZERO,
                    dashes_until: Tick(0),
                    sheltered_until: Tick(0),
                })
            }
            (Play::Point(stick), Some(n)) if stick.is_finite() => {
                self.pilots[n].stick = stick.clamp_length_max(1.0)
            }
            (Play::Dash, Some(n)) => self.pilots[n].dashes_until = self.after(DASH_S),
            (Play::Switch, Some(n)) => self.try_next_species(n),
            (Play::Leave, Some(n)) => drop(self.pilots.remove(n)),
            _ => {}
        }
    }

    pub(crate) fn try_next_species(&mut self, pilot: usize) {
        let (pilot, count) = (&mut self.pilots[pilot], self.species.len());
        let first = pilot.species.map_or(0, |species| species.index() + 1);
        let next = (first..first + count).map(|n| n % count).find(|&n| self.species[n].is_steerable());
        (pilot.species, pilot.passed) = (next.map(|n| SpeciesId(n as u8)), pilot.creature.take());
    }

    pub(crate) fn give_creature(&mut self, pilot: usize, species: SpeciesId, id: CreatureId, place: Vec3) {
        let sheltered_until = self.after(SHELTER_S);
        let pilot = &mut self.pilots[pilot];
        *pilot = Pilot {
            creature: Some(id),
            species: Some(species),
            place,
            passed: None,
            sheltered_until,
            ..*pilot
        };
    }

    pub fn pilot_of(&self, id: CreatureId) -> Option<&Pilot> {
        self.pilots.iter().find(|pilot| pilot.creature == Some(id))
    }
}

impl Pilot {
    pub(crate) fn is_sheltered(&self, now: Tick) -> bool {
        now < self.sheltered_until
    }

    /// How ill a creature suits it: how far off that shows, and a little for how far back it is.
    pub(crate) fn remoteness(&self, seen: &Sighting) -> Option<f32> {
        let aside_m = self.window.on_glass(seen.position).distance(self.window.on_glass(self.place));
        (self.passed != Some(seen.id)).then_some(aside_m - 0.3 * seen.position.z)
    }

    /// The way that its creature should swim, and how fast. `usual` is the speed with the stick hard over.
    /// The way is weighed against a swerve of up to 1, which it outweighs only at the edge of the view.
    pub(crate) fn course(&self, world: &World, species: &Species, me: &Sighting, usual: f32) -> (Vec3, f32) {
        let (length_m, radians_per_s) = (species.body.length, species.swim.turn_rate.to_radians().max(0.1));
        let turning_m = me.speed.midpoint(TURNING * usual).max(TURNING * usual) / radians_per_s;
        let mut way = self.stick.try_normalize().unwrap_or(Vec2::new(1.0_f32.copysign(me.heading.x), 0.0));

        let edge_m = Vec2::splat(EDGE * self.window.size().min_element());
        // Facing away, it is taken to be facing the nearer side, or it would follow that side to the back.
        let side = self.window.on_glass(me.position).x - self.window.low.midpoint(self.window.high).x;
        let facing =
            if me.heading.z < -0.2 { Vec3::new(side.signum(), me.heading.y, 0.0) } else { me.heading };
        let ahead = self.window.on_glass(me.position + facing * (1.4 * turning_m + 0.5 * length_m));
        let beyond = ahead - ahead.max(self.window.low + edge_m).min(self.window.high - edge_m);
        way = Vec2::select(beyond.cmpne(Vec2::ZERO), -beyond.signum() * Vec2::new(1.0, 0.6), way);

        // It keeps to a lane near the glass, and turns about on whichever side has room.
        let clear_m = 0.2 + 0.5 * length_m;
        let lane_z = -(clear_m + 1.4 * TURNING * usual / radians_per_s).min(world.tank.size().z / 2.0);
        let inward = match me.heading.z {
            toward if -me.position.z < clear_m + turning_m * toward * toward.abs() => -1.0,
            _ if way.x * me.heading.x >= 0.0 => (1.5 * (lane_z - me.position.z)).clamp(-0.6, 1.0),
            begun if begun.abs() > 0.04 => begun.signum(),
            _ => (-me.position.z - clear_m - 2.0 * turning_m).signum(),
        };
        // From further back it comes forward over the rocks, not between them.
        if me.position.y - world.tank.min.y < (lane_z - me.position.z - 0.3).min(0.8) {
            way.y = way.y.max(0.6);
        }

        let dashing = world.tick < self.dashes_until && beyond == Vec2::ZERO;
        let speed = if dashing {
            species.swim.top_speed()
        } else {
            let most = if way.x * me.heading.x < 0.0 { TURNING } else { 1.0 };
            usual * (IDLING + (1.0 - IDLING) * self.stick.length()).min(most)
        };
        (way.extend(inward).normalize() * if beyond == Vec2::ZERO { 0.5 } else { 1.5 }, speed)
    }
}
