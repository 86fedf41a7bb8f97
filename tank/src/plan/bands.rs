//! A predicate reduced, for one species seeing another, to the distances at which it holds.

use std::ops::Range;

use models::{Predicate, Species, names};

/// Sorted bands that do not touch, none beyond the observer's eyes.
pub(super) fn bands_m(predicate: &Predicate, observer: &Species, target: &Species) -> Vec<Range<f32>> {
    let mut edges = vec![0.0, observer.eyes.range];
    collect_edges(predicate, &mut edges);
    edges.retain(|&edge| edge <= observer.eyes.range);
    edges.sort_by(f32::total_cmp);
    edges.dedup();

    let mut bands: Vec<Range<f32>> = Vec::new();
    for pair in edges.windows(2).filter(|pair| holds(predicate, observer, target, pair[0])) {
        match bands.last_mut() {
            Some(last) if last.end == pair[0] => last.end = pair[1],
            _ => bands.push(pair[0]..pair[1]),
        }
    }
    bands
}

fn collect_edges(predicate: &Predicate, edges: &mut Vec<f32>) {
    match predicate {
        Predicate::Within(metres) | Predicate::Beyond(metres) => edges.push(*metres),
        Predicate::All(parts) | Predicate::Any(parts) => {
            parts.iter().for_each(|part| collect_edges(part, edges))
        }
        Predicate::Not(part) => collect_edges(part, edges),
        _ => {}
    }
}

fn holds(predicate: &Predicate, observer: &Species, target: &Species, distance_m: f32) -> bool {
    let part_holds = |part: &Predicate| holds(part, observer, target, distance_m);
    match predicate {
        Predicate::Anything => true,
        Predicate::SameSpecies => observer.name == target.name,
        Predicate::Species(name) => names::same(name, &target.name),
        Predicate::Tag(tag) => target.has_tag(tag),
        Predicate::SameColour => observer.body.colour == target.body.colour,
        Predicate::Colour(colour) => *colour == target.body.colour,
        Predicate::Within(metres) => distance_m < *metres,
        Predicate::Beyond(metres) => distance_m >= *metres,
        Predicate::All(parts) => parts.iter().all(part_holds),
        Predicate::Any(parts) => parts.iter().any(part_holds),
        Predicate::Not(part) => !part_holds(part),
    }
}
