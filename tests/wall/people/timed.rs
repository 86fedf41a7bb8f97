//! Lining up, speeds and labels, with the real director and tank on a clock that jumps.

use std::time::Duration;

use coordinator::{Coordinator, LiningUpStage, RackEvent};
use exhibit_config::{Glass, built_in_text};
use gallery::tuio::Contact;
use glam::Vec2;
use protocol::{Finger, GlassMark};
use serde_json::json;
use tank::Person;

use crate::director::TimedWall;

/// A built-in room with one sensor and no fish. `keys` are the sensor's own.
fn room(name: &str, keys: &str) -> TimedWall {
    let text = built_in_text(name).unwrap();
    let shape = text[..text.find("\nwhen_idle").unwrap()].replace("ticks_per_second: 60", "");
    let sensor = format!("sensors: [{{name: a, listen: 127.0.0.1:3333, from: [localhost], {keys}}}]");
    TimedWall::with_exhibit("12:00", &format!("{shape}\nticks_per_second: 10\npopulation: {{}}\n{sensor}"))
}

fn coordinator(wall: &TimedWall) -> &Coordinator {
    wall.rack.coordinator.as_ref().unwrap()
}

fn glass(wall: &TimedWall) -> Glass {
    wall.director.bundle().wall.glass.clone()
}

/// The sensor sees these for a while, and always a speck of dust far from the wall.
fn hold(wall: &mut TimedWall, things: &[(u64, Vec2)], seconds: f32) {
    for _ in 0..(seconds * 5.0) as u32 {
        let all = things.iter().copied().chain([(0, Vec2::splat(9.0))]);
        let contacts = all.map(|(id, at)| Contact { id, at, is_cursor: true }).collect();
        wall.director.take_contacts("a", contacts, wall.clock.now);
        wall.wait(0.2);
    }
}

/// Holds each ring where `sensed` says that the sensor would see it, and returns how that ended.
fn line_up(wall: &mut TimedWall, mut sensed: impl FnMut(Vec2) -> Vec2) -> LiningUpStage {
    hold(wall, &[], 0.2);
    wall.director.begin_lining_up("A", &wall.clock).unwrap();
    hold(wall, &[], 0.2);
    for id in 1..40 {
        let [GlassMark::Target { at, .. }] = coordinator(wall).signs().marks[..] else { break };
        hold(wall, &[(id, sensed(at))], 2.4);
    }
    wall.director.sensor_overview("a").1.unwrap()
}

/// How far from a place on the glass the tank has someone whom the sensor sees at `sensed`.
fn miss_m(wall: &mut TimedWall, sensed: Vec2, place: Vec2) -> f32 {
    hold(wall, &[], 1.4);
    hold(wall, &[(99, sensed)], 0.2);
    let [(_, person)] = coordinator(wall).world().people[..] else { return f32::MAX };
    glass(wall).window_at(place.x).on_glass(person.at).distance(place)
}

#[test]
fn a_sensor_that_hangs_askew_and_mirrored_is_lined_up_in_any_room_until_that_is_undone() {
    for name in ["default", "corner", "column", "dome"] {
        let mut wall = room(name, "");
        let (glass, length_m) = (glass(&wall), glass(&wall).length_m());
        let askew = |at: Vec2| {
            let shares = at / Vec2::new(length_m, 3.0);
            Vec2::from_angle(1.4).rotate(shares * Vec2::new(-0.8, 0.7)) / (1.0 + 0.2 * shares.x) + 0.5
        };
        let places = [[0.05, 0.8], [0.45, 0.2], [0.93, 0.5]].map(|shares| glass.at_shares(shares.into()));
        assert!(miss_m(&mut wall, askew(places[0]), places[0]) > 0.5, "{name}");
        assert_eq!(line_up(&mut wall, askew), LiningUpStage::Done, "{name}");
        for place in places {
            let miss_m = miss_m(&mut wall, askew(place), place);
            assert!(miss_m < 0.03, "{name}: {place} is missed by {miss_m}");
        }
        wall.director.back_to_normal(wall.clock.now).unwrap();
        assert!(miss_m(&mut wall, askew(places[0]), places[0]) < 0.03, "{name}");
        wall.director.undo(None, &wall.clock).unwrap();
        assert!(miss_m(&mut wall, askew(places[0]), places[0]) > 0.5, "{name}");
    }
}

#[test]
fn a_sensor_on_the_floor_follows_people_round_a_corner_and_leaves_out_those_far_off() {
    let mut wall = room("corner", "watches: floor");
    let glass = glass(&wall);
    let standing = |x: f32, out_m: f32| {
        let feet = glass.window_at(x).to_world(glam::Vec3::new(x, 0.0, out_m));
        Vec2::new(feet.z, feet.x) / 12.0 + 0.5
    };
    assert_eq!(line_up(&mut wall, |ring| standing(ring.x, 0.4)), LiningUpStage::Done);
    for window in &glass.windows {
        let face = glass.at_height(window.low.x.midpoint(window.high.x) + 0.2, 0.45);
        assert!(miss_m(&mut wall, standing(face.x, 0.7), face) < 0.05, "{face}");
    }
    assert_eq!(miss_m(&mut wall, standing(0.0, 8.0), Vec2::ZERO), f32::MAX);
}

#[test]
fn a_wrong_touch_or_none_changes_nothing_and_staff_are_told() {
    let (mut wall, mut touches) = (room("default", ""), 0);
    let slips = |ring: Vec2| {
        touches += 1;
        ring / 5.0 + if touches == 2 { Vec2::new(0.0, 0.2) } else { Vec2::ZERO }
    };
    assert!(matches!(line_up(&mut wall, slips), LiningUpStage::Failed { cause } if cause.contains("agree")));
    wall.director.begin_lining_up("a", &wall.clock).unwrap();
    hold(&mut wall, &[(1, Vec2::ZERO), (2, Vec2::ONE)], 3.0);
    assert_eq!(wall.director.sensor_overview("a").1, Some(LiningUpStage::Ring { ring: 1, rings: 5 }));
    assert_eq!(coordinator(&wall).captions()[0].wordings[0].heading, "Hold one finger on the ring");
    wall.clock.now += Duration::from_secs(120);
    wall.director.update(wall.rack.coordinator.as_mut().unwrap(), &wall.clock);
    assert!(matches!(wall.director.sensor_overview("a").1, Some(LiningUpStage::Failed { .. })));
    assert!(wall.director.settings().sensors.is_empty() && coordinator(&wall).signs().marks.is_empty());
    let in_a_line = [0, 1, 2, 3].map(|n| json!({"ring": [n, 0], "sensed": [n, n]}));
    assert!(wall.director.patch_settings(json!({"sensors": {"a": in_a_line}}), wall.clock.now).is_err());
}

#[test]
fn a_wave_is_quick_a_stroll_is_not_and_a_jittering_sensor_still_sees_someone_stand_still() {
    // The least and the most speed, after the first second, of someone whose x is a function of time.
    let speeds = |per_second: u32, x_m: fn(f32) -> f32| {
        let mut wall = room("default", "");
        let each = (0..3 * per_second).map(|n| {
            let (time_s, jitter_m) = (n as f32 / per_second as f32, 0.015 * (n as f32 * 2.4).sin());
            let now = wall.clock.now + Duration::from_secs_f32(time_s);
            let at = Vec2::new(0.2 + (x_m(time_s) + jitter_m) / 3.6, 0.5);
            wall.director.take_contacts("a", vec![Contact { id: 1, at, is_cursor: false }], now);
            wall.director.place_people(wall.rack.coordinator.as_mut().unwrap(), now);
            let [(_, Person { speed, .. })] = coordinator(&wall).world().people[..] else { panic!() };
            speed
        });
        each.skip(per_second as usize)
            .fold((f32::MAX, 0.0_f32), |(least, most), it| (least.min(it), most.max(it)))
    };
    for per_second in [15, 60] {
        let (still, stroll) = (speeds(per_second, |_| 0.0), speeds(per_second, |time_s| 0.4 * time_s));
        let wave = speeds(per_second, |time_s| 0.2 * (9.0 * time_s).sin());
        assert!(still.1 < 0.15 && stroll.0 > 0.25 && stroll.1 < 1.0, "{still:?} {stroll:?}");
        assert!(wave.0 > 0.5 && wave.1 > 1.2, "{wave:?}");
    }
}

#[test]
fn a_touch_labels_the_animal_under_it_and_open_water_nothing() {
    let mut wall = TimedWall::with_exhibit(
        "12:00",
        "ticks_per_second: 10\nlettering: {says: [labels]}\nwall: {grid: {columns: 1, panel_size: [3, 1.6]}}
species: [{name: shark, body: {length: 1}, swim: {speed: 0}}, {name: tuna, swim: {speed: 0}}, {name: nameless, swim: {speed: 0}}]
population: {shark: {count: 1, start: scattered}, tuna: {count: 1, start: scattered}, nameless: {count: 1, start: scattered}}",
    );
    let state = coordinator(&wall).checkpoint().state.clone();
    let mut labels_after_touch = |name: &str, aside_m: f32| {
        let is_it = |one: &&tank::Creature| state.world.species[one.seen.species.index()].name == name;
        let animal = state.creatures.iter().find(is_it).unwrap().seen;
        let (panel, at) = (&wall.director.bundle().wall.panels[0], glass(&wall).on_glass(animal.position));
        let in_picture = (at + Vec2::Y * aside_m - panel.lower_left.truncate()) / panel.size();
        for fingers in [vec![Finger { id: 1, panel: 0, in_picture, is_pressed: true }], Vec::new()] {
            wall.director.handle_event(RackEvent::Fingers("node-1".to_owned(), fingers));
        }
        wall.wait(1.4);
        let captions = coordinator(&wall).captions();
        let own = captions.iter().filter(|it| it.creature() == Some(animal.id) && it.opacity == 1.0);
        (own.map(|it| it.wordings[0].heading.to_lowercase()).collect::<String>(), captions.len())
    };
    assert_eq!(labels_after_touch("tuna", 0.3), (String::new(), 0));
    assert_eq!(labels_after_touch("nameless", 0.0), (String::new(), 0));
    assert!(matches!(labels_after_touch("tuna", 0.02), (label, 1) if label.contains("tuna")));
    assert!(matches!(labels_after_touch("shark", 0.0), (label, 2) if label.contains("shark")));
    wall.wait(8.0);
    assert!(coordinator(&wall).captions().is_empty());
}
