//! What staff, visitors and curators do, in a room that is not one flat wall.

use exhibit_config::built_in_text;
use gamepads::Button;
use glam::{Vec2, Vec3};
use protocol::{Sign, Signs};
use serde_json::{Value, json};
use tank::{Input, Phase, PilotCommand, State};

use crate::director::TimedWall;
use crate::harness::{TestFolder, eventually};
use crate::live::Rack;
use crate::seams::difference;
use crate::simulated::{FilmedRack, exhibit};

/// A built-in exhibit with few creatures.
fn small(name: &str) -> String {
    let (room, _) = built_in_text(name).unwrap().split_once("population:").unwrap();
    format!("{room}ticks_per_second: 10\npopulation: {{sardine: 12, flake: {{count: 400, start: stowed}}}}")
}

#[test]
fn a_pad_taps_the_nearest_glass_and_food_falls_in_view_in_each_room() {
    for name in ["corner", "cave", "column", "dome"] {
        let mut wall = TimedWall::with_exhibit("12:00", &small(name));
        let bundle = wall.director.bundle().clone();
        wall.pad(0, Vec2::X, None);
        wall.wait(16.0);
        wall.rack.coordinator.as_mut().unwrap().take_journal();
        let status = wall.pad(0, Vec2::X, Some(Button::Tap));
        let fish = Vec3::from(status.stations.iter().find_map(|station| station.at).unwrap());
        wall.wait(0.4);
        let coordinator = wall.rack.coordinator.as_mut().unwrap();
        let journal = coordinator.take_journal();
        let tap = journal
            .entries()
            .find_map(|(_, input)| if let Input::Tap(at) = input { Some(*at) } else { None });
        let tap = tap.unwrap();
        let detour_m = coordinator.world().offset(tap, fish).length() + bundle.room.depth_m(fish);
        assert!(
            bundle.room.depth_m(tap).abs() < 1e-3 && detour_m < 0.15,
            "{name}: {tap} for a fish at {fish}"
        );

        let count = wall.director.feed(coordinator, wall.clock.now).unwrap().count.unwrap();
        wall.wait(3.0);
        let state = &wall.rack.coordinator.as_ref().unwrap().checkpoint().state;
        let flakes = state.creatures.iter().map(|one| one.seen).filter(|one| {
            state.world.species[one.species.index()].name == "flake" && one.phase() == Phase::Alive
        });
        let shows =
            |at| (0..bundle.wall.panels.len()).any(|panel| bundle.wall.camera(panel).off_centre(at) < 1.0);
        let shown =
            flakes.filter(|flake| shows(flake.position) && bundle.room.depth_m(flake.position) < 0.0).count();
        assert!(shown as u32 > count * 3 / 4, "{name}: {shown} of {count}");
    }
}

#[test]
fn staff_tap_along_the_walls_send_fish_only_to_water_and_see_the_room_on_their_map() {
    let rack = Rack::new(&format!(
        "{}\nnodes: [{{name: node-1, panels: [left, front, right, floor]}}]",
        small("cave")
    ));
    let (_coordinator, web) = rack.coordinator();
    let _node = rack.node("node-1");
    web.settled_on(1);
    let taps = [-4.0, 9.0].map(|x| web.staff("POST", "api/tap", json!({"at": [x, 3]})).0);
    assert_eq!(taps, [200, 400], "the left wall is tapped, though the tank is not 8 m wide");

    web.staff("POST", "api/send", json!({"species": "sardine", "count": 5, "at": [1.3, 3.5, 2]}));
    let point = |value: &Value| serde_json::from_value::<Vec3>(value.clone()).unwrap();
    eventually("the marker to move out of the room", || {
        let sent = point(&web.staff("GET", "api/staff", json!(null)).1["sent"][0]["at"]);
        (sent.distance(Vec3::new(1.5, 3.5, 2.0)) < 0.01).then_some(())
    });

    let map = web.staff("GET", "api/map", json!(null)).1;
    let outline = map["room"]["from_above"].as_array().unwrap().iter().map(point);
    let (low, high) = outline.fold((Vec3::MAX, Vec3::MIN), |(low, high), at| (low.min(at), high.max(at)));
    assert!(
        (high - low).distance(Vec3::new(3.0, 0.0, 3.8)) < 0.01
            && map["screens"].as_array().unwrap().len() == 4
    );
}

#[test]
fn check_warns_of_panels_that_no_fish_can_reach_until_its_advice_is_taken() {
    let cave = small("cave");
    let warnings = |yaml: &str| TestFolder::with_exhibit(yaml).json("check exhibit.yaml")["warnings"].clone();
    let advice = |panel| {
        format!("no fish can reach panel `{panel}`: set `tank.around: 4` to bring the tank round the room")
    };
    assert_eq!(warnings(&cave.replace("around: 3.8", "")), json!(["left", "right", "floor"].map(advice)));
    assert_eq!(warnings(&cave.replace("around: 3.8", "around: 4")), json!([]));

    let on_the_sand = TestFolder::with_exhibit(&cave.replace(" 2.4, ", " 0, ")).run("check exhibit.yaml");
    assert!(on_the_sand.contains("Warning    no fish can reach panel `floor`: raise"), "{on_the_sand}");
    for sound in ["default", "measured-wall", "corner", "column", "dome"] {
        assert_eq!(warnings(built_in_text(sound).unwrap()), json!([]), "{sound}");
    }
}

#[test]
fn each_station_has_its_sign_at_its_foot_and_a_steered_fish_its_ring() {
    for name in ["cave", "column", "dome"] {
        let mut bundle =
            exhibit(&format!("{}\nstations: [{{name: red}}, {{name: pink}}, {{name: purple}}]", small(name)));
        bundle.set_node_count(1);
        bundle.habitat = Default::default();
        (bundle.scenery, bundle.wall.quality) = (Vec::new(), Some(exhibit_config::Quality::Low));
        for panel in &mut bundle.wall.panels {
            panel.pixels = (panel.size() * if name == "column" { 220.0 } else { 110.0 }).as_uvec2().into();
        }
        let (wall, glass) = (&bundle.wall, &bundle.wall.glass);
        let mut filmed = FilmedRack::new(&bundle, State::opening(&bundle));
        filmed.panels_at(0);
        let (now, coordinator) = (filmed.rack.now, filmed.rack.coordinator.as_mut().unwrap());
        let claim = PilotCommand::Claim { near: bundle.stations[0].at, glass: glass.clone() };
        coordinator.submit(vec![Input::Play(0, claim)], now);
        let playing = Sign::Playing { seconds: 0.0, food: true, tap: true };
        coordinator.set_signs(Signs { stations: vec![(1, playing), (2, playing)], ..Signs::default() });
        let pictures = filmed.panels_at(200);

        let fish = filmed.rack.coordinator.as_ref().unwrap().checkpoint().state.world.pilots[0].place;
        let foot = |station: usize| glass.behind(glass.at_height(bundle.stations[station].at.x, 0.1), 0.0);
        for (station, place) in [(0, fish), (1, foot(1)), (2, foot(2))] {
            let (colour, mut misses_rad) = (bundle.stations[station].colour.0, Vec::new());
            for (panel, picture) in &pictures {
                let (camera, size) =
                    (wall.camera(*panel), Vec2::new(picture.width() as f32, picture.height() as f32));
                let toward = models::shortest(place - camera.eye, bundle.period_m());
                let has_colour =
                    |pixel: &image::Rgb<u8>| pixel.0.iter().zip(colour).all(|(a, b)| a.abs_diff(b) < 6);
                for (x, y, _) in picture.enumerate_pixels().filter(|(.., pixel)| has_colour(pixel)) {
                    let ray = camera.ray(Vec2::new(x as f32 + 0.5, size.y - y as f32 - 0.5) / size);
                    misses_rad.extend(ray.map(|ray| ray.angle_between(toward)));
                }
            }
            let worst_rad = misses_rad.iter().copied().fold(0.0, f32::max);
            assert!(
                misses_rad.len() > 20 && worst_rad < 0.3,
                "{name}, {station}: {}, {worst_rad}",
                misses_rad.len()
            );
        }
    }
}

#[test]
fn a_dome_has_a_polar_grid_and_an_even_grey() {
    let folder = TestFolder::with_exhibit(&small("dome").replace("2048", "360"));
    let [grid, grey] =
        ["grid", "grey"].map(|name| folder.snapshot(&format!("--ticks 0 --quality low --pattern {name}")));
    // There are two pixels to a degree, and the front is at the bottom.
    let at = |picture: &image::RgbImage, from_pole: f32, round: f32| {
        let place = 180.0 + Vec2::from_angle(round.to_radians()).perp() * 2.0 * from_pole;
        picture[(place.x as u32, place.y as u32)].0
    };
    let [red, _, blue] = at(&grid, 45.0, 0.0);
    assert!(red > 200 && blue < 80, "the spoke to the front is yellow");
    for round in (0..24).map(|spoke| 15.0 * spoke as f32 + 7.5) {
        assert!(at(&grid, 60.0, round)[2] > 150 && at(&grid, 65.0, round)[2] < 30, "at {round}");
        assert!(
            [5.0, 50.0, 88.0].iter().all(|&out| at(&grey, out, round)[1].abs_diff(153) <= 2),
            "at {round}"
        );
    }
}

#[test]
fn a_dome_is_shown_through_its_warp_mesh() {
    let plain = small("dome").replace("2048", "160");
    let warped = plain.replace("wall:\n", "wall:\n  screens: {dome: {warp: mirror.data}}\n");
    let [plain, warped] = [plain, warped].map(|yaml| {
        let folder = TestFolder::with_exhibit(&yaml);
        // This mesh turns the picture upside down.
        folder.write("mirror.data", "2\n2 2\n-1 -1 0 1 1\n1 -1 1 1 1\n-1 1 0 0 1\n1 1 1 0 1\n");
        folder.snapshot("--ticks 0 --quality low")
    });
    assert!(
        difference(&image::imageops::flip_vertical(&warped), &plain) < 0.01
            && difference(&warped, &plain) > 0.3
    );
}
