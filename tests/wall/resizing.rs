//! `resize` and `behaves_like`, and what `check` says of a species that does not suit its exhibit.

use crate::harness::TestFolder;
use crate::simulated::exhibit;

fn with_sardine(edit: impl Fn(&str) -> String, entry: &str) -> TestFolder {
    let folder =
        TestFolder::with_exhibit(&format!("species: [sardine.yaml]\npopulation: {{sardine: {entry}}}"));
    folder.write("sardine.yaml", edit(models::BUILT_IN_SPECIES[0].1));
    folder
}

#[test]
fn check_warns_of_a_body_that_has_outgrown_its_rules_or_the_tank_and_resize_mends_the_first() {
    let warnings = |folder: TestFolder| -> Vec<String> {
        folder
            .run("check exhibit.yaml")
            .lines()
            .filter(|line| line.starts_with("Warning"))
            .map(Into::into)
            .collect()
    };
    let grown = warnings(with_sardine(|file| file.replace("length: 0.062", "length: 0.25"), "9"));
    assert!(
        grown.len() == 1 && grown[0].contains("bodies overlap") && grown[0].contains("resize"),
        "{grown:?}"
    );
    assert_eq!(warnings(with_sardine(|file| format!("{file}resize: 0.25\n"), "9")), [""; 0]);
    let huge = warnings(with_sardine(str::to_owned, "{count: 9, resize: 5}"));
    assert!(huge.len() == 1 && huge[0].contains("no room to turn"), "{huge:?}");
}

#[test]
fn the_populations_resize_wins_over_the_files_and_an_impossible_one_is_refused_at_its_line() {
    let folder = with_sardine(|file| format!("{file}resize: 0.25\n"), "{count: 9, resize: 0.124}");
    let sardine = exhibit_config::load(Some(&folder.path("exhibit.yaml"))).unwrap().species.remove(0);
    assert_eq!((sardine.body.length, sardine.swim.speed, sardine.eyes.range), (0.124, 0.72, 2.0));
    for size in ["0", "-1", "90"] {
        with_sardine(str::to_owned, &format!("{{count: 9, resize: {size}}}")).fails(
            "check exhibit.yaml",
            2,
            "population.sardine.resize: at this size",
        );
        with_sardine(|file| format!("{file}resize: {size}\n"), "9").fails(
            "check exhibit.yaml",
            2,
            "resize: at this size",
        );
    }
}

#[test]
fn a_species_that_behaves_like_another_keeps_each_key_that_it_gives() {
    let own = "name: sprat, behaves_like: sardine, body: {length: 0.124}, eyes: {field_of_view: 200}";
    let folder = TestFolder::with_exhibit("species: [sprat.yaml]\npopulation: {sprat: 9}");
    folder.write("sprat.yaml", format!("{{{own}}}"));
    let in_a_file = exhibit_config::load(Some(&folder.path("exhibit.yaml"))).unwrap().species.remove(0);
    let inline = exhibit(&format!("species: [{{{own}}}]\npopulation: {{sprat: 9}}")).species.remove(0);
    assert_eq!(in_a_file, inline);
    assert_eq!((inline.eyes.field_of_view, inline.eyes.range, inline.swim.speed), (200.0, 2.0, 0.72));
    assert!(inline.rules().count() > 3);
}

#[test]
fn check_warns_of_a_misspelt_home_and_says_how_to_list_a_model() {
    let check = |tag: &str| {
        let species = format!("{{name: lodger, behaves_like: sardine, shelters_in: [{tag}]}}");
        let exhibit = format!("habitat: reef\nspecies: [{species}]\npopulation: {{lodger: 9}}");
        TestFolder::with_exhibit(&exhibit).run("check exhibit.yaml")
    };
    assert!(check("anenome").contains("did you mean `anemone`?") && !check("anemone").contains("Warning"));
    TestFolder::with_exhibit("species: [whale.glb]").fails(
        "check exhibit.yaml",
        2,
        "body: {mesh: whale.glb}",
    );
}
