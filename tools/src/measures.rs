//! Measures of a group of creatures.

use std::collections::HashMap;

use glam::{IVec3, Vec3};
use models::SpeciesId;
use tank::{Phase, Sighting, Slab};

pub fn living(slab: &Slab, species: SpeciesId) -> Vec<Sighting> {
    slab.creatures()
        .map(|one| one.seen)
        .filter(|seen| seen.species == species && seen.phase() == Phase::Alive)
        .collect()
}

fn mean(each: impl ExactSizeIterator<Item = Vec3>) -> Vec3 {
    let count = each.len().max(1) as f64;
    (each.map(|one| one.as_dvec3()).sum::<glam::DVec3>() / count).as_vec3()
}

pub fn centre(group: &[Sighting]) -> Vec3 {
    mean(group.iter().map(|one| one.position))
}

/// The length of the mean heading.
pub fn polarisation(group: &[Sighting]) -> f32 {
    mean(group.iter().map(|one| one.heading)).length()
}

/// The length of the mean of (unit vector from the centre) × heading.
pub fn rotation(group: &[Sighting]) -> f32 {
    let centre = centre(group);
    mean(group.iter().map(|one| (one.position - centre).normalize_or_zero().cross(one.heading))).length()
}

/// For each, how many of the others are within `range_m`.
pub fn neighbours(group: &[Sighting], range_m: f32) -> Vec<usize> {
    let cell = |at: Vec3| (at / range_m).floor().as_ivec3();
    let mut cells: HashMap<IVec3, Vec<Vec3>> = HashMap::new();
    group.iter().for_each(|one| cells.entry(cell(one.position)).or_default().push(one.position));
    let count = |at: Vec3| {
        let around = (0..27).filter_map(|n| cells.get(&(cell(at) + IVec3::new(n % 3, n / 3 % 3, n / 9) - 1)));
        around.flatten().filter(|other| other.distance_squared(at) < range_m * range_m).count() - 1
    };
    group.iter().map(|one| count(one.position)).collect()
}
