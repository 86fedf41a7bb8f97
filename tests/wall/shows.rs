//! Shows, from their files to the tank: on a clock that jumps, and on real processes.

mod files;
mod picture;
mod tour;

use std::time::Duration;

use coordinator::{Coordinator, RequestError};
use exhibit_config::{OscCue, OscValue};
use gamepads::Button;
use glam::Vec2;
use models::SpeciesId;
use rustix::process::Signal;
use serde_json::{Value, json};
use tank::World;

use crate::director::TimedWall;
use crate::harness::TestFolder;
use crate::live::Rack;

const SMALL: &str = "ticks_per_second: 10
wall: {frames_per_second: 1, grid: {columns: 2, panel_size: [1.8, 1.6]}}
population: {sardine: 30, tuna: 2, flake: {count: 90, start: stowed}}
";
const TALK: &str = "
lasts: 20
closing_osc: [{to: 127.0.0.1:9, address: /lights, values: [1.0]}]
cues:
  - {at: 0, caption: show_tour_question, for: 3, osc: [{to: 127.0.0.1:9, address: /lights, values: [0, dim]}]}
  - {at: 2, over: 4, light: 0.5, multiply: {cohesion: 3}, set: {eyes.range: 0.5}}
  - {at: 8, feed: true}
  - {at: 9, part: hunt, hunt: tuna}
  - {at: 10, part: hunt, heading: show_day_hunt}
";

/// A wall on a Monday, whose exhibit has one show of its own, named `talk`.
fn wall_with(show: &str, time: &str, more: &str) -> TimedWall {
    let folder = TestFolder::new();
    folder.write("talk.yaml", show);
    TimedWall::with_exhibit(
        time,
        &format!("{SMALL}shows: ['{}']\n{more}", folder.path("talk.yaml").display()),
    )
}

impl TimedWall {
    fn coordinator(&self) -> &Coordinator {
        self.rack.coordinator.as_ref().unwrap()
    }

    fn world(&self) -> &World {
        self.coordinator().world()
    }

    fn start(&mut self, show: &str) -> String {
        self.director.start_show(show, &self.clock).unwrap().message
    }

    fn patch(&mut self, settings: Value) {
        self.director.patch_settings(settings, self.clock.now).unwrap();
    }

    fn species(&self, name: &str) -> SpeciesId {
        SpeciesId::named(name, &self.world().species).unwrap()
    }

    fn dial(&self, name: &str) -> f32 {
        let dials = self.world().species[self.species("sardine").index()].dials();
        dials.iter().find(|dial| dial.name == name).unwrap().value
    }

    /// The English words that a show has up.
    fn words(&self) -> String {
        let wordings = self.coordinator().show_captions().iter().map(|caption| &caption.wordings[0]);
        wordings.map(|wording| format!("{}{}", wording.heading, wording.body)).collect()
    }

    fn hunger_of_tuna(&self) -> f32 {
        let creatures = self.coordinator().checkpoint().state.creatures.iter();
        let tuna = creatures.filter(|creature| creature.seen.species == self.species("tuna"));
        tuna.map(|creature| creature.vitals.hunger).fold(0.0, f32::max)
    }

    #[track_caller]
    fn assert_is_as_staff_set_it(&self) {
        assert_eq!(self.world().changes_to(self.director.bundle()), []);
        assert_eq!((self.words().as_str(), self.coordinator().staging()), ("", &Default::default()));
    }
}

#[test]
fn cues_are_laid_over_the_staffs_settings_and_end_with_the_show() {
    let mut wall = wall_with(TALK, "12:00", "");
    wall.patch(json!({"dials": {"sardine": {"cohesion": 2.0}}, "water": {"light": 0.8}}));
    assert_eq!(wall.start("Talk"), "Started talk.");
    wall.wait(1.6);
    assert_eq!((wall.words().as_str(), wall.dial("cohesion")), ("Who is leading all these fish?", 2.0));
    let lights = |values| [OscCue { to: "127.0.0.1:9".parse().unwrap(), address: "/lights".into(), values }];
    assert_eq!(wall.director.take_osc(), lights(vec![OscValue::Int(0), OscValue::Text("dim".into())]));

    wall.wait(2.6);
    assert!((3.0..5.0).contains(&wall.dial("cohesion")) && (0.5..0.7).contains(&wall.world().water.light));
    assert_eq!(wall.words(), "");
    wall.wait(3.0);
    assert_eq!([wall.dial("cohesion"), wall.dial("eyes.range"), wall.world().water.light], [6.0, 0.5, 0.4]);

    // Staff move a slider while it is on, and the show goes on from their new value.
    wall.patch(json!({"dials": {"sardine": {"cohesion": 1.0}}}));
    let (settings, hunger) = (wall.director.user_data().settings.clone(), wall.hunger_of_tuna());
    let status = wall.wait(4.0);
    assert_eq!((wall.dial("cohesion"), wall.words().as_str()), (3.0, "The tuna are hungry"));
    assert!(hunger < 0.8 && wall.hunger_of_tuna() >= 0.9, "{hunger} became {}", wall.hunger_of_tuna());
    assert_eq!(status.species[wall.species("flake").index()].counts.born, 90);

    wall.wait(10.0);
    assert!(wall.director.show().is_none() && wall.director.user_data().settings == settings);
    assert_eq!(wall.director.take_osc(), lights(vec![OscValue::Float(1.0)]));
    wall.assert_is_as_staff_set_it();
}

#[test]
fn under_no_hunting_a_hunt_is_left_out_with_its_words_and_no_cue_turns_hunting_on() {
    let mut wall = wall_with(&format!("{TALK}  - {{at: 11, hunting: true}}"), "12:00", "");
    wall.patch(json!({"hunting": false}));
    assert_eq!(wall.start("talk"), "Started talk. Part of it is left out, because hunting is off.");
    wall.wait(13.0);
    assert!(wall.words().is_empty() && wall.hunger_of_tuna() < 0.8 && !wall.world().killing);

    wall.patch(json!({"hunting": true}));
    wall.start("talk");
    wall.wait(12.0);
    assert_eq!(wall.words(), "The tuna are hungry");
    wall.patch(json!({"hunting": false}));
    wall.wait(0.2);
    assert!(wall.words().is_empty() && !wall.world().killing);
}

#[test]
fn however_a_show_is_cut_short_it_leaves_nothing_behind() {
    let endings: [fn(&mut TimedWall); 4] = [
        |wall| drop(wall.director.stop_show(None).unwrap()),
        |wall| drop(wall.director.back_to_normal(wall.clock.now).unwrap()),
        |wall| wall.director.reload(crate::simulated::exhibit(SMALL)).unwrap(),
        |wall| {
            wall.wait(5.0);
            let refusal = wall.director.start_show("talk", &wall.clock);
            assert!(matches!(refusal, Err(RequestError::Conflict(cause)) if cause.contains("closed")));
            wall.director.stay_open(Some("18:00"), &wall.clock).unwrap();
        },
    ];
    for end in endings {
        let mut wall = wall_with(TALK, "16:59:49", "hours: 9am-5pm");
        wall.start("talk");
        wall.wait(7.0);
        assert_eq!((wall.director.take_osc().len(), wall.world().water.light), (1, 0.5));
        end(&mut wall);
        wall.wait(1.0);
        assert_eq!((wall.director.take_osc().len(), wall.director.show()), (1, None));
        wall.assert_is_as_staff_set_it();
    }
}

#[test]
fn a_show_waits_through_a_pause_and_a_lesson_waits_for_its_guide() {
    let mut wall = wall_with(TALK, "12:00", "");
    let seconds = |wall: &TimedWall| wall.director.show_progress().unwrap().seconds;
    wall.start("talk");
    wall.wait(1.0);
    wall.director.pause(true, wall.clock.now).unwrap();
    wall.wait(30.0);
    assert!(seconds(&wall) < 1.5);
    wall.director.pause(false, wall.clock.now).unwrap();

    assert!(matches!(wall.director.go_to_step("lesson", 2), Err(RequestError::Conflict(_))));
    wall.start("lesson");
    wall.wait(30.0);
    assert_eq!(wall.words(), "Who is leading all these fish?");
    let usual = wall.dial("alignment");
    for (step, heading, alignment) in
        [(7, "Now we switch", 0.0), (8, "Rule 2 is back", usual), (4, "Rule 2:", usual)]
    {
        wall.director.go_to_step("lesson", step).unwrap();
        wall.wait(25.0);
        assert!(wall.words().starts_with(heading) && wall.dial("alignment") == alignment, "{}", wall.words());
    }
    for (show, step) in [("lesson", 0), ("lesson", 11), ("talk", 1)] {
        assert!(matches!(wall.director.go_to_step(show, step), Err(RequestError::Bad(_))));
    }
    wall.pad(1, Vec2::X, Some(Button::Tap));
    assert_eq!(wall.director.show(), Some("lesson"));
}

#[test]
fn a_lesson_whose_guide_has_gone_ends_by_itself() {
    let slow = "ticks_per_second: 1\nwall: {frames_per_second: 1}\npopulation: {sardine: 2}";
    let mut wall = TimedWall::with_exhibit("12:00", slow);
    wall.start("lesson");
    wall.wait(0.2);
    for (seconds, show) in [(850, Some("lesson")), (100, None)] {
        wall.rack.run_for(Duration::from_secs(seconds));
        wall.wait(0.4);
        assert_eq!(wall.director.show(), show);
    }
}

#[test]
fn the_timetable_starts_a_show_once_on_its_days_and_never_interrupts_staff() {
    let timetable = "timetable: [{show: talk, at: [2pm, '14:02'], days: mon-fri}, {show: talk, at: [2:01pm], days: weekends}]";
    let mut wall = wall_with(TALK, "13:59:55", timetable);
    let mut shows_after = |seconds| {
        wall.wait(seconds);
        wall.director.show().map(str::to_owned)
    };
    assert_eq!([3.0, 3.0, 25.0, 40.0].map(&mut shows_after), [None, Some("talk".to_owned()), None, None]);
    wall.start("lesson");
    wall.wait(60.0);
    assert_eq!(wall.director.show(), Some("lesson"));
}

#[test]
fn a_showing_that_was_missed_does_not_start_late() {
    let timetable = "timetable: [{show: talk, at: [2pm]}]";
    let mut busy = wall_with(TALK, "13:59:55", timetable);
    busy.start("lesson");
    busy.wait(8.0);
    busy.director.stop_show(None).unwrap();
    for mut wall in [busy, wall_with(TALK, "14:00:30", timetable)] {
        wall.wait(3.0);
        assert_eq!(wall.director.show(), None);
    }
}

#[test]
fn a_show_that_is_started_over_http_survives_a_nodes_loss_and_replays_to_the_same_hash() {
    let rack = Rack::new(&format!("{SMALL}shows: [talk.yaml]"));
    let talk = "lasts: 1:00:00\ncues: [{at: 0, over: 2, follow: school, light: 0.5, preset: swarm, feed: true, hunt: tuna}]";
    rack.folder.write("talk.yaml", talk);
    let (mut coordinator, web) = rack.start_coordinator(&mut rack.coordinator_command("--record run.sqlite"));
    let (first, _second) = (rack.node("node-1"), rack.node("node-2"));
    assert_eq!(web.settled_on(2)["show"], Value::Null);
    assert_eq!(web.request("POST", "api/shows/talk", None, "").status(), 401);
    let (code, refusal) = web.staff("POST", "api/shows/talc", Value::Null);
    assert!(code == 404 && refusal["error"].as_str().unwrap().contains("did you mean `talk`"), "{refusal}");

    assert_eq!(web.staff("POST", "api/shows/talk", Value::Null).0, 200);
    let seconds = |status: &Value| status["show_progress"]["seconds"].as_f64().unwrap();
    let before = web.status_when("the fade to be under way", |status| seconds(status) > 0.5);
    drop(first);
    let after = web.settled_on(1);
    assert!(after["show"] == "talk" && seconds(&after) > seconds(&before), "{after}");
    assert_eq!(web.staff("DELETE", "api/shows/tour", Value::Null).1["message"], "That show was not on.");
    assert_eq!(web.staff("DELETE", "api/shows/talk", Value::Null).1["message"], "Stopped talk.");
    assert_eq!(web.settled_on(1)["show"], Value::Null);

    coordinator.signal(Signal::TERM);
    assert_eq!(coordinator.exit_code(), Some(0));
    rack.assert_replays("run.sqlite");
}
