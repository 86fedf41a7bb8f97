//! `resize` makes a species swim the same course at another scale.

use models::{BUILT_IN_SPECIES, Species};

use crate::exhibit;
use crate::scene::{Scene, mean};

#[test]
fn a_hunt_at_twice_the_size_takes_the_same_course_but_not_if_only_the_bodies_grow() {
    let scene = |times: f32, [sardine, tuna]: [&str; 2]| {
        let (width, height, depth) = (4.0 * times, 2.0 * times, 3.0 * times);
        let population = format!("{{sardine: {{count: 60{sardine}}}, tuna: {{count: 3{tuna}}}}}");
        Scene::new(&format!("tank: {{size: [{width}, {height}, {depth}]}}\npopulation: {population}"))
            .each(|one| one.vitals.hunger = 0.9)
    };
    let small = scene(1.0, ["", ""]).play().after(5.0);
    let strayed_m = |large: crate::scene::RunningTank| {
        let large = large.after(5.0);
        mean((0..63).map(|id| large.at(id).distance(2.0 * small.at(id))))
    };
    let resized = strayed_m(scene(2.0, [", resize: 0.124", ", resize: 0.84"]).play());
    let grown = strayed_m(scene(2.0, ["", ""]).play_edited("sardine", |sardine| sardine.body.length *= 2.0));
    assert!(resized < 0.02 && grown > 0.5, "{resized} and {grown}");
}

#[test]
fn every_built_in_species_is_in_scale_at_any_size_and_comes_back_from_a_resize_unchanged() {
    for (name, _) in BUILT_IN_SPECIES {
        let original = exhibit(&format!("population: {{{name}: 1}}")).species.remove(0);
        let resized = |species: &Species, times: f32| {
            let mut species = Species { resize: Some(times * species.body.length), ..species.clone() };
            species.apply_resize();
            species
        };
        let large = resized(&original, 8.0);
        assert_eq!([original.out_of_scale(), large.out_of_scale()].concat(), [""; 0], "{name}");
        assert!(resized(&large, 0.125) == original, "{name}");
    }
}
