//! Habitat files: what they give the tank, what is drawn of them, and how a faulty one is refused.

use exhibit_config::Bundle;
use glam::{Vec2, Vec3};
use image::RgbImage;
use models::{Obstacle, SceneryTags, Shape};
use serde_json::json;
use tank::State;

use crate::harness::TestFolder;
use crate::simulated::{exhibit, photographs};

/// A folder whose exhibit has its own habitat, and more keys.
fn with_habitat(habitat: &str, more: &str) -> TestFolder {
    let folder = TestFolder::with_exhibit(&format!("habitat: own.yaml\n{more}"));
    folder.write("own.yaml", habitat);
    folder
}

fn load(folder: &TestFolder) -> Bundle {
    exhibit_config::load(Some(&folder.path("exhibit.yaml"))).unwrap()
}

fn tagged<'a>(bundle: &'a Bundle, name: &str) -> Vec<&'a Obstacle> {
    let tag = SceneryTags::named([name], &bundle.scenery_tags);
    let is_in_tank = |obstacle: &&Obstacle| obstacle.shape.bounds().overlap(&bundle.tank).is_some();
    bundle.scenery.iter().filter(|obstacle| obstacle.tags.intersects(tag)).filter(is_in_tank).collect()
}

/// Writes `arch.gltf`: two posts and a lintel, 3 wide and 3 high.
fn write_arch(folder: &TestFolder) {
    const CUBE: [usize; 36] = [
        0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4, 2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3,
        7, 5,
    ];
    let blocks = [([0.0, 0.0], [0.6, 2.4]), ([2.4, 0.0], [3.0, 2.4]), ([0.0, 2.4], [3.0, 3.0])];
    let corners = blocks.into_iter().flat_map(|(low, high)| {
        let block = models::Bounds { min: Vec2::from(low).extend(0.0), max: Vec2::from(high).extend(0.6) };
        CUBE.map(|corner| block.corners()[corner].to_array())
    });
    let bytes: Vec<u8> = corners.flatten().flat_map(f32::to_le_bytes).collect();
    let gltf = json!({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 108, "type": "VEC3", "min": [0, 0, 0], "max": [3, 3, 0.6]}],
        "bufferViews": [{"buffer": 0, "byteLength": bytes.len()}],
        "buffers": [{"uri": "arch.bin", "byteLength": bytes.len()}],
    });
    folder.write("arch.bin", bytes);
    folder.write("arch.gltf", gltf.to_string());
}

/// Whether a ray passes through an obstacle that is made this many times as large.
fn meets(obstacle: &Obstacle, scale: f32, eye: Vec3, ray: Vec3) -> bool {
    let Shape::Round { centre, radii, stretch } = obstacle.shape else { return false };
    let (shape, nearest_m) =
        (Shape::Round { centre, radii: radii * scale, stretch }, (centre - eye).dot(ray));
    let reach_m = shape.bounds().size().length() / 2.0;
    (eye + ray * nearest_m).distance(centre) < reach_m
        && (-20..=20).any(|step| shape.contains(eye + ray * (nearest_m + reach_m * step as f32 / 20.0)))
}

/// One piece of each form hangs in black water, so that whatever is lit is scenery.
#[test]
fn what_is_drawn_of_each_form_is_what_is_avoided() {
    const FORMS: [&str; 12] = [
        "rock",
        "smooth",
        "branching",
        "table",
        "dome",
        "fan",
        "tentacles",
        "tubes",
        "bush",
        "grass",
        "spines",
        "model",
    ];
    const CELL: u32 = 64;
    let (mut kinds, mut place) = (String::new(), String::new());
    for (n, form) in FORMS.iter().enumerate() {
        let (x, y) = (0.6 * (n % 6) as f32 - 1.5, if n < 6 { 1.3 } else { 0.7 });
        let (model, depth) = (
            if *form == "model" { ", model: arch.gltf" } else { "" },
            if *form == "fan" { 0.05 } else { 0.4 },
        );
        let size = format!("[0.4, {}, {depth}]", if *form == "rock" { 0.14 } else { 0.3 });
        kinds += &format!(
            "  {form}: {{form: {form}{model}, size: {size}, colours: ['#fff'], overgrown: 0, solidity: solid, tags: [{form}]}}\n"
        );
        place += &format!("  - {{kind: {form}, at: [{x}, {y}, -0.25]}}\n");
    }
    let dark = "floor: none\nspecks: {motes: 0}\nlight: {sun: 0, sky: 0, room: 2}";
    let wall = "wall: {eye: [0, 1.15, 30], grid: {columns: 1, panel_size: [3.6, 1.2], pixels: [384, 128]}}\npopulation: {}";
    let folder = with_habitat(&format!("{dark}\nkinds:\n{kinds}place:\n{place}"), wall);
    write_arch(&folder);
    let bundle = load(&folder);
    let camera = bundle.wall.camera(0);
    for quality in ["high", "low"] {
        let picture = folder.snapshot(&format!("--ticks 0 --quality {quality}"));
        let is_lit = |x: u32, y: u32| picture.get_pixel_checked(x, y).is_some_and(|pixel| pixel[1] > 25);
        for (n, form) in (0..).zip(FORMS) {
            let obstacles = tagged(&bundle, form);
            let is_avoided = |&(x, y): &(u32, u32), scale: f32| {
                let ray =
                    camera.ray(Vec2::new((x as f32 + 0.5) / 384.0, 1.0 - (y as f32 + 0.5) / 128.0)).unwrap();
                obstacles.iter().any(|obstacle| meets(obstacle, scale, camera.eye, ray.normalize()))
            };
            let cell = (0..CELL * CELL).map(|at| (n % 6 * CELL + at % CELL, n / 6 * CELL + at / CELL));
            let drawn: Vec<_> = cell.clone().filter(|&(x, y)| is_lit(x, y)).collect();
            // Below its foot, an obstacle is meant to be in the ground.
            let foot = if n < 6 { 48 } else { 111 };
            let avoided: Vec<_> = cell.filter(|at| at.1 < foot && is_avoided(at, 1.0)).collect();
            // Five pixels are an eighth of a piece's width.
            let is_near_drawn = |&&(x, y): &&(u32, u32)| {
                (0..121).any(|step| is_lit((x + step % 11).wrapping_sub(5), (y + step / 11).wrapping_sub(5)))
            };
            let shares = [
                drawn.iter().filter(|at| is_avoided(at, 1.15)).count() as f32 / drawn.len() as f32,
                avoided.iter().filter(is_near_drawn).count() as f32 / avoided.len() as f32,
            ];
            println!(
                "{quality}, {form}: of {} pixels drawn and {} avoided, {shares:.2?} agree",
                drawn.len(),
                avoided.len()
            );
            assert!(
                drawn.len() > 150 && shares[0] > 0.95 && shares[1] > 0.8,
                "{quality}, {form}: {shares:?}"
            );
        }
    }
}

#[test]
fn fish_swim_through_a_models_arch_but_never_into_its_stone() {
    let arch = "{form: model, model: arch.gltf, size: [1.5, 9, 9]}";
    let folder = TestFolder::with_exhibit(&format!(
        "tank: {{size: [2, 1.8, 2]}}\npopulation: {{sardine: {{count: 400, start: scattered}}}}
scenery: {{kinds: {{arch: {arch}}}, place: [{{kind: arch, at: [0, -1]}}]}}"
    ));
    write_arch(&folder);
    let bundle = load(&folder);
    let mut slab = tank::Slab::new(State::opening(&bundle), tank::VectorLevel::best());
    let (mut in_stone, mut in_opening) = (0, 0);
    for _ in 0..900 {
        slab.step(&[]);
        let in_plane = slab.creatures().map(|one| one.seen.position).filter(|at| (at.z + 1.0).abs() < 0.14);
        for at in in_plane.filter(|at| at.x.abs() < 0.74 && at.y < 1.49) {
            *if at.x.abs() < 0.46 && at.y < 1.21 { &mut in_opening } else { &mut in_stone } += 1;
        }
    }
    println!("{in_opening} in the opening");
    assert!(in_opening > 200 && in_stone == 0, "{in_opening} in the opening, and {in_stone} in the stone");
}

/// At low quality the rock is a picture that was drawn once, at noon.
#[test]
fn the_backdrop_hides_only_the_fish_behind_it_and_darkens_at_night() {
    let picture = |fish_z: Option<f32>, light: f32| -> RgbImage {
        let bundle = exhibit(&format!(
            "scenery: {{obstacles: [{{rock: {{at: [0, -1.5], size: [2, 2, 1]}}}}]}}\nwater: {{light: {light}}}
wall: {{quality: low, grid: {{columns: 1, panel_size: [0.4, 0.3], pixels: [64, 48]}}}}\npopulation: {{garibaldi: 1}}"
        ));
        let mut opening = State::opening(&bundle);
        let fish = &mut opening.creatures[0].seen;
        (fish.position, fish.heading) =
            (fish_z.map_or(Vec3::new(3.0, 0.2, -3.0), |z| Vec3::new(0.0, 1.15, z)), Vec3::X);
        photographs(&bundle, opening, &[0], |_| {}).remove(0)
    };
    let [alone, in_front, behind] = [None, Some(-0.2), Some(-2.3)].map(|z| picture(z, 1.0));
    assert!(crate::seams::difference(&alone, &in_front) > 0.02 && alone == behind);
    let brightness = |picture: &RgbImage| picture.iter().map(|&level| f32::from(level)).sum::<f32>();
    let dimming = brightness(&picture(None, 0.0)) / brightness(&alone);
    assert!((0.15..0.6).contains(&dimming), "{dimming}");
}

#[test]
fn the_reef_has_homes_in_view_and_coral_stands_on_its_rock() {
    let reef = exhibit_config::load(Some("reef".as_ref())).unwrap();
    let shows = |obstacle: &&&Obstacle| {
        (0..4).any(|panel| reef.wall.camera(panel).off_centre(obstacle.shape.bounds().centre()) < 1.0)
    };
    let rocks = tagged(&reef, "rock");
    let is_in_rock = |at: Vec3| rocks.iter().any(|rock| rock.shape.contains(at));
    for (tag, least, is_solid) in [("anemone", 3, false), ("coral", 4, false), ("cleaning_station", 1, true)]
    {
        let homes = tagged(&reef, tag);
        let open = homes.iter().filter(shows).filter(|home| !is_in_rock(home.shape.bounds().centre()));
        assert!(open.count() >= least, "{tag}");
        for home in homes {
            let (bounds, near_rock) = (home.shape.bounds(), home.shape.bounds().samples().any(is_in_rock));
            assert!(home.is_solid() == is_solid && (near_rock || bounds.min.y < 0.0), "{tag} in {bounds:?}");
        }
    }
}

#[test]
fn a_piece_stands_on_a_rock_that_is_on_the_floor_and_not_on_one_that_floats() {
    let kinds =
        "kinds: {boulder: {form: rock, size: [1, 0.3, 1]}, pot: {form: smooth, size: [0.1, 0.1, 0.1]}}";
    let foot_over = |rock_at: &str| {
        let place = format!("place: [{{kind: boulder, at: {rock_at}}}, {{kind: pot, at: [0, -1]}}]");
        load(&with_habitat(&format!("{kinds}\n{place}"), "")).habitat.pieces[1].foot.y
    };
    assert!(foot_over("[0, -1]") > 0.15 && foot_over("[0, 1.8, -1]") < 0.01);
}

#[test]
fn scenery_and_water_scale_with_the_tank() {
    let [usual, doubled, wider] = ["[7, 2.3, 3.4]", "[14, 4.6, 6.8]", "[21, 2.3, 3.4]"]
        .map(|size| exhibit(&format!("habitat: reef\ntank: {{size: {size}}}")));
    assert_eq!(usual.scenery.len(), doubled.scenery.len());
    for (small, large) in usual.scenery.iter().zip(&doubled.scenery) {
        let [small, large] = [small, large].map(|obstacle| obstacle.shape.bounds());
        assert!(large.min.distance(2.0 * small.min) + large.max.distance(2.0 * small.max) < 1e-3);
    }
    let over_rock = |bundle: &Bundle| {
        let station = tagged(bundle, "cleaning_station")[0].shape.bounds().centre();
        tagged(bundle, "rock")
            .iter()
            .map(|rock| rock.shape.bounds().centre().distance(station))
            .fold(9.0, f32::min)
    };
    assert!(
        (over_rock(&exhibit("habitat: reef\ntank: {size: [21, 9, 3.4]}")) - over_rock(&usual)).abs() < 1e-3
    );
    let visibility_m = |bundle: &Bundle| bundle.optics.visibility_m(&bundle.tank);
    assert!((visibility_m(&doubled) / visibility_m(&usual) - 2.0).abs() < 1e-4);
    assert!(wider.habitat.scale == 1.0 && wider.habitat.pieces.len() > usual.habitat.pieces.len() + 10);
}

#[test]
fn an_exhibit_changes_its_habitats_water_key_by_key_and_adds_to_its_scenery() {
    let habitat = "water: {surge: 0.2, temperature: [1, 2]}\noptics: {sun: {bearing: 90, elevation: 20}}
kinds: {ice: {form: smooth, size: [1, 1, 1], tags: [ice]}}\nplace: [{kind: ice, at: [0, -1]}]";
    let more = "Water: {Surge: 0}\noptics: {sun: {elevation: 40}}
scenery: {rocks: 2, place: [{kind: ICE, at: [2, 1, -1], tags: [den]}]}";
    let bundle = load(&with_habitat(habitat, more));
    assert_eq!((bundle.water.surge, bundle.water.temperature), (0.0, [1.0, 2.0]));
    assert_eq!((bundle.optics.sun.bearing, bundle.optics.sun.elevation), (90.0, 40.0));
    assert_eq!(["ice", "den", "rock"].map(|tag| tagged(&bundle, tag).len()), [2, 1, 2]);
}

#[test]
fn the_manuals_habitat_loads_and_init_writes_the_built_in_ones_with_their_schema() {
    let (_, manual) = include_str!("../../docs/habitats.md").split_once("```yaml\n").unwrap();
    let said = with_habitat(manual.split_once("```").unwrap().0, "").run("check exhibit.yaml");
    assert!(said.contains("Habitat    seagrass meadow\nScenery    obstacles in the tank: "), "{said}");

    let folder = TestFolder::new();
    folder.run("init .");
    assert_eq!(folder.read("schema/habitat.json"), folder.run("schema habitat"));
    folder.write("habitats/kelp-forest.yaml", folder.read("habitats/open-sea.yaml"));
    let said = folder.run("check exhibit.yaml");
    assert!(said.contains("Habitat    open-sea") && said.contains("the crab lives on the floor"), "{said}");
}

#[test]
fn a_broken_or_oversized_habitat_is_refused_with_its_file_line_and_cause() {
    let rock = "kinds:\n  a: {form: rock, size: [1, 1, 1]}\n";
    let tags: Vec<String> = (0..33).map(|n| format!("t{n}")).collect();
    for (habitat, place, cause) in [
        ("kinds:\n  a: {form: branchy, size: [1, 1, 1]}", "own.yaml:2:", "did you mean `branching`?"),
        (
            "kinds:\n  a: {form: rock, size: [1, .nan, 1]}",
            "own.yaml:2:",
            "kinds.a.size: must be a number from",
        ),
        ("kinds:\n  a: {form: fan, size: [1, 1, 1], parts: 9999999}", "own.yaml:2:", "from 1 to 2000"),
        (
            "kinds:\n  a: {form: model, size: [1, 1, 1], model: own.yaml}",
            "own.yaml:2:",
            "cannot use own.yaml",
        ),
        ("kinds:\n  a: {form: grass, size: [1, 1, 1], tags: [b]}", "own.yaml:2:", "give it `solidity: soft`"),
        ("crust: {patches: [#ffffff]}", "own.yaml:1:", "put the colour in quotes"),
        ("crust: {patches: ['#000000', #ffffff]}", "own.yaml:1:", "put the colour in quotes"),
        ("kinds:\n  a: {form: rock, size: [1, 1, 1], up: +z}", "own.yaml:2:", "only for the form `model`"),
        (&format!("{rock}place: [{{kind: a, at: [0, 0], turn: 30}}]"), "own.yaml:3:", "do not turn"),
        (&format!("{rock}place: [{{kind: a, at: [0, 0], lean: 30}}]"), "own.yaml:3:", "do not lean"),
        ("floor: {colour: #ffffff}", "own.yaml:1:", "put the colour in quotes"),
        (&format!("{rock}place: [{{kind: b, at: [0, 0]}}]"), "own.yaml:3:", "unknown kind of scenery `b`"),
        (&format!("{rock}place: [{{kind: a, at: [0]}}]"), "own.yaml:3:", "must be [x, z] or [x, y, z]"),
        (&format!("{rock}strew: [{{kind: a, count: 4000000000}}]"), "own.yaml:3:", "over the limit of 2000"),
        (&format!("{rock}strew: [{{kind: a, count: 2000}}]"), "exhibit.yaml:1:", "limit of 1000 obstacles"),
        (
            &format!("{rock}place: [{{kind: a, at: [0, 0], tags: [{}]}}]", tags.join(", ")),
            "exhibit.yaml:1:",
            "limit of 32",
        ),
        (&"#".repeat(2 << 20), "exhibit.yaml:1:", "own.yaml: the file is over the limit of 1 MiB"),
    ] {
        let output = with_habitat(habitat, "").command("check exhibit.yaml").output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && said.contains(place) && said.contains(cause), "{said}");
    }
    TestFolder::with_exhibit("habitat: reeff").fails("check exhibit.yaml", 2, "did you mean `reef`?");
}
