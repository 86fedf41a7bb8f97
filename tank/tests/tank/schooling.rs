//! What the built-in sardine does.

use glam::Vec3;
use tank::{Creature, State};

use crate::{by_id, exhibit, slab};

/// The share of the creatures that are in the largest group joined by sight.
fn largest_school(creatures: &[Creature], range_m: f32) -> f32 {
    let mut rest: Vec<Vec3> = creatures.iter().map(|one| one.seen.position).collect();
    let mut largest = 0;
    while let Some(first) = rest.pop() {
        let (mut school, mut done) = (vec![first], 0);
        while let Some(&at) = school.get(done) {
            school.extend(rest.extract_if(.., |other| other.distance(at) < range_m));
            done += 1;
        }
        largest = largest.max(school.len());
    }
    largest as f32 / creatures.len() as f32
}

#[test]
fn a_school_turns_from_the_walls_without_touching_them_and_stays_whole() {
    for seed in 0..6 {
        let bundle =
            exhibit(&format!("seed: {seed}\ntank: {{size: [5, 2.6, 3.2]}}\npopulation: {{sardine: 400}}"));
        let mut slab = slab(State::opening(&bundle));
        for tick in 0..3600 {
            slab.step(&[]);
            if tick > 300 {
                assert!(
                    slab.creatures().all(|one| bundle.tank.grown(-0.01).contains(one.seen.position)),
                    "seed {seed}"
                );
            }
        }
        assert!(largest_school(&by_id(&slab), bundle.species[0].eyes.range) > 0.95, "seed {seed}");
    }
}

#[test]
fn scattered_sardines_come_to_swim_the_same_way_as_their_neighbours() {
    let mut slab = slab(State::opening(&exhibit(
        "tank: {size: [3, 2, 2]}\npopulation: {sardine: {count: 1500, start: scattered}}",
    )));
    let agreement = |creatures: Vec<Creature>| {
        let pairs = creatures
            .iter()
            .enumerate()
            .flat_map(|(i, a)| creatures[..i].iter().map(move |b| (a.seen, b.seen)));
        let near: Vec<f32> = pairs
            .filter(|(a, b)| a.position.distance(b.position) < 0.2)
            .map(|(a, b)| a.heading.dot(b.heading))
            .collect();
        near.iter().sum::<f32>() / near.len() as f32
    };
    assert!(agreement(by_id(&slab)) < 0.1);
    (0..900).for_each(|_| slab.step(&[]));
    assert!(agreement(by_id(&slab)) > 0.85);
}
