//! Saying what a species is doing: which groups it is in, and what each of those is.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use models::SpeciesId;
use schemars::JsonSchema;
use serde::Serialize;

use super::groups::{Cluster, clusters};
use super::{centre, living_in, polarisation, spin};
use crate::{Phase, State, VisibleState, World};

/// After Tunstrøm and others (2013), polarisation and rotation are low under the first and high over the second.
const LOW: f32 = 0.35;
const HIGH: f32 = 0.65;
/// To see whether a group is a whole ring, it is cut into up to this many sectors, with at least the second
/// number of members to a sector. Each must hold the third's share of what an even ring would put there.
const MOST_SECTORS: usize = 12;
const MEMBERS_PER_SECTOR: usize = 50;
const THINNEST_SECTOR: f32 = 0.1;
/// Fewer than this many make no pattern.
const FEWEST: usize = 3;
/// The smallest school or mill, and the smallest swarm, unless that is more than half of the species. A knot
/// with no order comes about by chance more easily.
const SMALLEST_GROUP: usize = 6;
const SMALLEST_SWARM: usize = 20;
/// The least [`Cluster::closeness`] of a swarm, at which its members are about three body lengths apart.
const SWARM_CLOSENESS: f32 = 0.8;
/// The same where strays are all over the tank, and so make loose knots by chance.
const CLOSENESS_AMONG_STRAYS: f32 = 5.0;
/// Creatures with no order that cover more of the tank than this are kept together only by its walls.
const SPREAD_COVER: f32 = 0.55;
/// A creature slower than this many body lengths a second is not swimming.
const STILL_LENGTHS_PER_S: f32 = 0.05;
/// How many groups a reading lists.
const LISTED_GROUPS: usize = 16;

/// What some creatures are doing together. A `school` swims one way with its neighbours, a `mill` circles, a
/// `swarm` stays close with no order, and a `scatter` is in no group. A species is `still` if most of it is not
/// swimming, and `few` if it has under three alive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Formation {
    School,
    Mill,
    Swarm,
    Scatter,
    Still,
    Few,
}

impl Formation {
    pub const ALL: [Self; 6] = [Self::School, Self::Mill, Self::Swarm, Self::Scatter, Self::Still, Self::Few];

    pub fn name(self) -> &'static str {
        ["school", "mill", "swarm", "scatter", "still", "few"][self as usize]
    }
}

/// Which way a mill turns, seen from above.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Turning {
    Clockwise,
    Anticlockwise,
}

/// One school, mill or swarm.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Group {
    pub formation: Formation,
    pub count: usize,
    /// In metres.
    #[schemars(with = "[f32; 3]")]
    pub centre: Vec3,
    /// The root mean square of its members' distances from the centre, in metres.
    pub radius: f32,
    pub polarisation: f32,
    pub rotation: f32,
    /// Null unless it is a mill.
    pub turning: Option<Turning>,
}

impl Group {
    /// What a cluster is, if it is anything. The species has `living` creatures in all.
    fn of(cluster: &Cluster, living: usize, world: &World) -> Option<Self> {
        let members = &cluster.members;
        let has_at_least = |smallest: usize| members.len() >= smallest.min(living / 2).max(FEWEST);
        if !has_at_least(SMALLEST_GROUP) {
            return None;
        }
        let (centre, polarisation, spin) = (centre(members), polarisation(members), spin(members));
        let formation = if polarisation < LOW && spin.length() > HIGH && is_ring(members, centre, spin) {
            Formation::Mill
        } else if polarisation > HIGH || cluster.lined_up() > HIGH * HIGH {
            // A long school that bends has a low polarisation, though each part of it has a high one.
            Formation::School
        } else if has_at_least(SMALLEST_SWARM) && cluster.closeness() >= SWARM_CLOSENESS {
            Formation::Swarm
        } else {
            return None;
        };
        let turning = if spin.y > 0.0 { Turning::Anticlockwise } else { Turning::Clockwise };
        let distances2: f32 = members.iter().map(|one| one.position.distance_squared(centre)).sum();
        Some(Self {
            formation,
            count: members.len(),
            centre: world.in_tank(centre),
            radius: (distances2 / members.len() as f32).sqrt(),
            polarisation,
            rotation: spin.length(),
            turning: (formation == Formation::Mill).then_some(turning),
        })
    }
}

/// Whether the members lie all the way round the axis. A school that doubles back has the polarisation and the
/// rotation of a mill for a few seconds, but leaves a gap.
fn is_ring(members: &[VisibleState], centre: Vec3, axis: Vec3) -> bool {
    let sectors = (members.len() / MEMBERS_PER_SECTOR).clamp(1, MOST_SECTORS);
    let (across, along) = axis.normalize().any_orthonormal_pair();
    let mut counts = vec![0; sectors];
    for offset in members.iter().map(|one| one.position - centre) {
        let turns = libm::atan2f(offset.dot(across), offset.dot(along)) / TAU + 0.5;
        counts[(turns * sectors as f32) as usize % sectors] += 1;
    }
    counts.iter().all(|count| (count * sectors) as f32 >= THINNEST_SECTOR * members.len() as f32)
}

/// What one species is doing. Each group is judged by itself. Shares are of the living, and they and the
/// measures run from 0 to 1.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct SchoolOrder {
    /// What the most are doing. It is `scatter` unless half are in groups.
    pub emerging: Formation,
    pub living: usize,
    /// The share that are in a group: the sum of the next three.
    pub together: f32,
    /// The share that are in schools.
    pub schooling: f32,
    /// The share that are in groups with a polarisation under 0.35 and a rotation over 0.65.
    pub milling: f32,
    /// The share that are in swarms.
    pub swarming: f32,
    /// How well each is lined up with its nearest neighbours.
    pub alignment: f32,
    /// How much each group heads one way, weighted by its size.
    pub polarisation: f32,
    /// How much each group circles, weighted by its size.
    pub rotation: f32,
    pub group_count: usize,
    /// The 16 largest, in order.
    pub groups: Vec<Group>,
}

impl SchoolOrder {
    /// Reads the living creatures of one species.
    pub fn of(creatures: &[VisibleState], species: SpeciesId, world: &World) -> Self {
        let (living, length_m) = (creatures.len(), world.species[species.index()].body.length);
        let swimming = creatures.iter().filter(|one| one.speed > STILL_LENGTHS_PER_S * length_m).count();
        let is_still = 2 * swimming < living;
        let clusters = if is_still { Vec::new() } else { clusters(creatures, length_m, world) };

        let groups = groups(&clusters, living, world);

        let count_in = |formation| -> usize {
            groups.iter().filter(|group| group.formation == formation).map(|group| group.count).sum()
        };
        let grouped: usize = groups.iter().map(|group| group.count).sum();
        let emerging = if living < FEWEST {
            Formation::Few
        } else if is_still {
            Formation::Still
        } else if 2 * grouped < living {
            Formation::Scatter
        } else {
            let kinds = [Formation::Swarm, Formation::Mill, Formation::School];
            kinds.into_iter().max_by_key(|&formation| count_in(formation)).expect("there are three")
        };
        let share = |count: usize| count as f32 / living.max(1) as f32;
        let weighted = |measure: fn(&Group) -> f32| {
            groups.iter().fold(0.0, |sum, group| sum + group.count as f32 * measure(group))
                / grouped.max(1) as f32
        };
        Self {
            emerging,
            living,
            together: share(grouped),
            schooling: share(count_in(Formation::School)),
            milling: share(count_in(Formation::Mill)),
            swarming: share(count_in(Formation::Swarm)),
            alignment: Cluster::alignment(&clusters),
            polarisation: weighted(|group| group.polarisation),
            rotation: weighted(|group| group.rotation),
            group_count: groups.len(),
            groups: groups.iter().take(LISTED_GROUPS).cloned().collect(),
        }
    }

    pub fn in_state(state: &State, species: SpeciesId) -> Self {
        Self::of(&living_in(state.creatures.iter().copied(), species), species, &state.world)
    }

    /// By name, each species that has any alive.
    pub fn of_each_species(mut creatures: Vec<VisibleState>, world: &World) -> BTreeMap<String, Self> {
        creatures.retain(|one| one.phase() == Phase::Alive);
        creatures.sort_unstable_by_key(|one| one.species);
        let read = |living: &[VisibleState]| {
            let species = living[0].species;
            (world.species[species.index()].name.clone(), Self::of(living, species, world))
        };
        creatures.chunk_by(|a, b| a.species == b.species).map(read).collect()
    }
}

/// The clusters that are groups.
fn groups(clusters: &[Cluster], living: usize, world: &World) -> Vec<Group> {
    let judged: Vec<_> =
        clusters.iter().map(|cluster| (cluster, Group::of(cluster, living, world))).collect();
    let is_spread = |counted: &[Option<Formation>]| {
        let chosen =
            judged.iter().filter(|(_, group)| counted.contains(&group.as_ref().map(|it| it.formation)));
        let places: Vec<Vec3> =
            chosen.flat_map(|(cluster, _)| &cluster.members).map(|one| world.in_tank(one.position)).collect();
        cover(&places, world) > SPREAD_COVER
    };
    let least_closeness = if is_spread(&[Some(Formation::Swarm)]) {
        f32::INFINITY
    } else if is_spread(&[Some(Formation::Swarm), None]) {
        CLOSENESS_AMONG_STRAYS
    } else {
        SWARM_CLOSENESS
    };
    let mut groups = Vec::new();
    for (cluster, group) in judged {
        groups.extend(
            group.filter(|it| it.formation != Formation::Swarm || cluster.closeness() >= least_closeness),
        );
    }
    groups
}

/// The share of the water that these places cover, seen along the tank's shortest side.
fn cover(places: &[Vec3], world: &World) -> f32 {
    /// The tank is cut into squares that would each hold at least this many, if they were spread evenly. A
    /// square is covered if it holds one in this many of its even share.
    const IN_A_SQUARE: usize = 4;
    const MOST_SQUARES: usize = 400;
    let tank = world.tank;
    let shortest = tank.size().min_position();
    let flat = |offset: Vec3| Vec2::new(offset[(shortest + 1) % 3], offset[(shortest + 2) % 3]);
    let (size, wanted) = (flat(tank.size()), (places.len() / IN_A_SQUARE).min(MOST_SQUARES));
    let squares = (size * (wanted as f32 / size.element_product()).sqrt()).round().max(Vec2::splat(3.0));
    let mut counts = vec![0; squares.element_product() as usize];
    let square = |place: Vec3| {
        let at = (flat(place - tank.min) / size * squares).min(squares - 1.0).as_usizevec2();
        at.x + at.y * squares.x as usize
    };
    places.iter().for_each(|&place| counts[square(place)] += 1);
    let covered = counts.iter().filter(|&&count| count * IN_A_SQUARE * counts.len() >= places.len().max(1));
    // Where the room is, a square has water only if some of it lies over or under the room.
    let wet_samples = tank.samples().filter(|&sample| !world.is_dry(sample));
    let mut has_water = vec![world.room().is_none(); counts.len()];
    if world.room().is_some() {
        wet_samples.for_each(|sample| has_water[square(sample)] = true);
    }
    covered.count() as f32 / has_water.iter().filter(|&&wet| wet).count().max(1) as f32
}
