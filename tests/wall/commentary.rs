//! What the wall says by itself, with the real director and tank on a clock that jumps.

use coordinator::{Coordinator, StaffView};
use gamepads::Button;
use glam::Vec2;
use models::SpeciesId;
use protocol::{Caption, CaptionRole, CoachingPicture};
use serde_json::json;
use tank::Input;
use tank::measures::SchoolOrder;

use crate::director::TimedWall;

fn wall(population: &str, more: &str) -> TimedWall {
    let yaml =
        format!("ticks_per_second: 20\nwall: {{frames_per_second: 1}}\npopulation: {population}\n{more}");
    TimedWall::with_exhibit("12:00", &yaml)
}

fn coordinator(wall: &TimedWall) -> &Coordinator {
    wall.rack.coordinator.as_ref().unwrap()
}

fn heading(caption: &Caption) -> &str {
    &caption.wordings[0].heading
}

/// Waits, and gives each caption as it becomes readable to `check`. Returns those captions.
fn listen(wall: &mut TimedWall, seconds: u32, mut check: impl FnMut(&TimedWall, &Caption)) -> Vec<Caption> {
    let (mut said, mut up) = (Vec::new(), Vec::new());
    for _ in 0..5 * seconds {
        wall.wait(0.2);
        let captions = coordinator(wall).captions().into_iter().filter(|caption| caption.opacity == 1.0);
        let before = std::mem::replace(&mut up, captions.collect::<Vec<_>>());
        for caption in up.iter().filter(|caption| !before.contains(caption)) {
            check(wall, caption);
            said.push(caption.clone());
        }
    }
    said
}

fn headings(wall: &mut TimedWall, seconds: u32) -> Vec<String> {
    listen(wall, seconds, |_, _| {}).iter().map(|caption| heading(caption).to_owned()).collect()
}

#[test]
fn left_alone_the_wall_gives_its_title_labels_real_animals_and_invites_only_to_what_is_there() {
    let mut wall = wall("{sardine: 60, garibaldi: {count: 20, start: scattered}}", "");
    let said = listen(&mut wall, 100, |wall, caption| {
        if let Some(id) = caption.creature() {
            let state = &coordinator(wall).checkpoint().state;
            let animal = state.creatures.iter().find(|one| one.seen.id == id).unwrap().seen;
            assert_eq!(state.world.species[animal.species.index()].name, heading(caption).to_lowercase());
            assert!(wall.director.bundle().wall.text_areas()[0].showing(animal.position).is_some());
        }
    });
    let said: Vec<&str> = said.iter().map(heading).collect();
    assert!(said[0] == "A Sea with No Leader" && said.contains(&"Garibaldi"), "{said:?}");
    assert!(said.contains(&"Can you find the leader?") && said.len() <= 5, "{said:?}");
    assert!(!said.contains(&"Be a fish") && !said.contains(&"Change the rules"), "{said:?}");

    wall.pad(1, Vec2::ZERO, None);
    let mut said = Vec::new();
    for _ in 0..6 {
        wall.director.note_touchscreen(wall.clock.now);
        said.extend(
            listen(&mut wall, 20, |_, _| {}).into_iter().filter(|it| it.role == CaptionRole::Narration),
        );
    }
    assert!(
        ["Be a fish", "Change the rules"].iter().all(|words| said.iter().any(|it| heading(it) == *words))
    );

    // A show has the wall to itself.
    wall.director.start_show("tour", &wall.clock).unwrap();
    let words = wall.director.bundle().visitors.words["en"].text.clone();
    let said = headings(&mut wall, 40);
    let is_own =
        |key: &String| ["invite_", "label_", "pad_", "remark_"].iter().any(|own| key.starts_with(own));
    assert!(
        said.len() > 2 && !words.iter().any(|(key, text)| is_own(key) && said.contains(text)),
        "{said:?}"
    );
    wall.director.stop_show(None).unwrap();

    let xray = StaffView { xray: Some(1), ..StaffView::default() };
    wall.director.set_staff_view(xray, wall.clock.now).unwrap();
    wall.wait(1.0);
    assert_eq!(headings(&mut wall, 30), [""; 0]);
}

#[test]
fn the_wall_says_what_a_visitor_changed_and_then_what_was_measured() {
    let mut wall = wall("{sardine: 300}", "lettering: {says: [remarks]}");
    wall.wait(5.0);
    let mut results = Vec::new();
    for (offsets, change) in
        [([1.0, -0.9, -0.9], "keeps more room"), ([0.0, 0.5, 0.0], "copies its neighbours more")]
    {
        wall.director.turn_school(None, offsets.map(Some), &wall.clock).unwrap();
        let said = listen(&mut wall, 45, |wall, caption| {
            let (state, bundle) = (&coordinator(wall).checkpoint().state, wall.director.bundle());
            let school = SpeciesId::named("sardine", &state.world.species).unwrap();
            let truth = format!("emerged_{}", SchoolOrder::in_state(state, school).emerging.name());
            let allowed = ["changed", &truth].map(|key| bundle.visitors.text("en", key).unwrap());
            assert!(allowed.contains(&heading(caption)), "{caption:?}, but {truth}");
        });
        assert!(said[0].wordings[0].body.contains(change), "{said:?}");
        results.push(heading(said.last().unwrap()).to_owned());
    }
    assert!(results[0] != results[1] && results[1] == "They are making a school", "{results:?}");
}

#[test]
fn a_slider_that_is_waggled_cannot_make_the_words_flash() {
    let mut wall = wall("{sardine: 12}", "");
    let mut opacities = Vec::new();
    for step in 0..600 {
        let offset = if step / (2 + step / 40) % 2 == 0 { 1.0 } else { -1.0 };
        wall.director.turn_school(None, [Some(offset), None, None], &wall.clock).unwrap();
        wall.clock.now += std::time::Duration::from_millis(25);
        let coordinator = wall.rack.coordinator.as_mut().unwrap();
        wall.director.update(coordinator, &wall.clock);
        opacities.push(coordinator.captions().first().map_or(0.0, |caption| caption.opacity));
    }
    // Even at its steepest, a fade takes over 0.45 s.
    assert!(opacities.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.025 / 0.45));
    assert!(opacities.iter().any(|&opacity| opacity > 0.1));
}

#[test]
fn a_hunt_or_a_wave_is_remarked_on_only_when_there_is_one_and_seldom() {
    let says = "lettering: {says: [remarks]}\ntank: {size: [3.6, 1.8, 1.2]}";
    let mut calm = wall("{sardine: 500}", says);
    calm.wait(10.0);
    assert_eq!(headings(&mut calm, 20), [""; 0]);
    let mut said = Vec::new();
    for _ in 0..6 {
        let state = &coordinator(&calm).checkpoint().state;
        let nearest = state.creatures.iter().map(|one| one.seen.position).max_by(|a, b| a.z.total_cmp(&b.z));
        let tap = Input::Tap(nearest.unwrap().with_z(0.0));
        calm.rack.coordinator.as_mut().unwrap().submit(vec![tap], calm.clock.now);
        said.extend(headings(&mut calm, 10));
    }
    assert_eq!(said, ["A wave of fright"]);

    for (hunting, remarks) in [(true, &["A hunt!"][..]), (false, &[])] {
        let mut wall = wall("{sardine: 150, tuna: 4}", says);
        wall.director.patch_settings(json!({"hunting": hunting}), wall.clock.now).unwrap();
        let tuna = SpeciesId::named("tuna", &coordinator(&wall).world().species).unwrap();
        wall.rack.coordinator.as_mut().unwrap().submit(vec![Input::Famish(tuna)], wall.clock.now);
        assert_eq!(headings(&mut wall, 50), remarks);
    }
}

#[test]
fn a_mill_that_staff_have_set_going_is_remarked_on_once_it_has_formed() {
    let mut wall = wall("{sardine: 600}", "lettering: {says: [remarks]}\ntank: {size: [3.6, 1.8, 2.4]}");
    wall.director.use_preset("mill", wall.clock.now).unwrap();
    let said = listen(&mut wall, 70, |wall, _| {
        let state = &coordinator(wall).checkpoint().state;
        let sardine = models::SpeciesId::named("sardine", &state.world.species).unwrap();
        assert!(SchoolOrder::in_state(state, sardine).milling >= 0.25);
    });
    assert_eq!(said.iter().map(heading).collect::<Vec<_>>(), ["A whirlpool of fish"]);
}

#[test]
fn a_child_is_taught_each_control_and_praised_only_for_really_passing_the_hoop() {
    let mut wall = wall("{sardine: 200, flake: {count: 30, start: stowed}}", "lettering: {says: []}");
    let (mut taught, mut pictures) = (Vec::<String>::new(), Vec::new());
    let mut play = |wall: &mut TimedWall, stick: Vec2, held| {
        wall.pad(1, stick, held);
        let captions = coordinator(wall).captions();
        taught.extend(captions.iter().map(|caption| heading(caption).to_owned()));
        pictures.extend(coordinator(wall).signs().coaching.iter().map(|coaching| coaching.picture));
        taught.dedup();
        pictures.dedup();
        taught.last().is_some_and(|last| last == "You did it!")
    };
    let fish =
        |wall: &TimedWall| wall.director.bundle().wall.glass.on_glass(coordinator(wall).pilots()[0].place);
    let hoop = |wall: &TimedWall| match coordinator(wall).signs().coaching.first()?.picture {
        CoachingPicture::Hoop { on_glass, .. } => Some(on_glass),
        _ => None,
    };
    // For a minute it swims to and fro, well under the hoop.
    let mut passed_under = 0;
    for step in 0..300 {
        let way =
            hoop(&wall).map_or(1.0 - (step / 10 % 2 * 2) as f32, |hoop| (hoop.x - fish(&wall).x).signum());
        let down = if step > 2 && fish(&wall).y < 0.7 { 0.0 } else { -0.7 };
        assert!(!play(&mut wall, Vec2::new(way * 0.7, down), None));
        passed_under += u32::from(hoop(&wall).is_some_and(|hoop| (hoop.x - fish(&wall).x).signum() != way));
    }
    assert!(passed_under > 0);
    let has_passed = (0..300).any(|_| {
        let stick = hoop(&wall).map_or(Vec2::X, |hoop| (hoop - fish(&wall)).normalize());
        play(&mut wall, stick, None)
    });
    assert!(has_passed);
    let lessons = ["stick", "dash", "feed", "tap", "switch", "inset", "hoop", "passed"];
    let words = &wall.director.bundle().visitors;
    assert_eq!(taught, lessons.map(|key| words.text("en", &format!("pad_{key}")).unwrap()));
    let controls = [CoachingPicture::Stick].into_iter().chain(Button::ALL.map(CoachingPicture::Button));
    assert_eq!(pictures[..5], controls.collect::<Vec<_>>());
}
