//! Panels drawn by separate nodes, stitched, against one large panel.

use std::sync::Arc;
use std::time::Duration;

use coordinator::RunMode;
use exhibit_config::{Bundle, NodeId, Quality, casts_shadow};
use glam::Vec3;
use image::RgbImage;
use models::PoseParcel;
use node::{DisplayCommand, FrameContents, Offscreen, Screens};
use protocol::{Message, Trade};
use tank::{Slab, State, Tick, VectorLevel};

use crate::harness::TestFolder;
use crate::simulated::{FilmedRack, exhibit, photographs};

const FOREST: &str = "
scenery: {rocks: 6, kelp: 5}
water: {surge: 0.05}
population: {sardine: 2500, shark: 1, angelfish: {count: 6, start: scattered}, jellyfish: {count: 4, start: scattered}, crab: {count: 5, start: scattered}}";
const GRID: &str = "grid: {columns: 4, rows: 2, panel_size: [0.9, 0.8], pixels: [180, 160]}";
/// Each node pays to start a renderer, so a test of the middle seams has no more than it needs.
const QUARTERS: &str = "grid: {columns: 2, rows: 2, panel_size: [1.8, 0.8], pixels: [360, 160]}";
const ONE: &str = "grid: {columns: 1, rows: 1, panel_size: [3.6, 1.6], pixels: [720, 320]}";
/// The upright seam is behind a vent's bubbles.
const UNEQUAL: &str = "panels: [
  {name: a, lower_left: [-1.8, 0.35, 0], upper_left: [-1.8, 1.95, 0], upper_right: [-0.24, 1.95, 0], pixels: [312, 320]},
  {name: b, lower_left: [-0.24, 1.35, 0], upper_left: [-0.24, 1.95, 0], upper_right: [1.8, 1.95, 0], pixels: [408, 120]},
  {name: c, lower_left: [-0.24, 0.35, 0], upper_left: [-0.24, 1.35, 0], upper_right: [1.8, 1.35, 0], pixels: [408, 200]}]";
const MIDDLE_SEAMS: [Seam; 2] = [Seam::Upright(360), Seam::Level(160)];
const LIMIT: f64 = 0.005;

/// The share of pixels that differ by more than 8 in 255.
pub fn difference(a: &RgbImage, b: &RgbImage) -> f64 {
    assert_eq!(a.dimensions(), b.dimensions());
    let differing =
        a.pixels().zip(b.pixels()).filter(|(a, b)| a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > 8));
    differing.count() as f64 / a.pixels().len() as f64
}

fn forest(panels: &str) -> String {
    format!("wall: {{eye: [0.3, 1.3, 2.8], {panels}}}{FOREST}")
}

fn bundle(panels: &str) -> Bundle {
    exhibit(&forest(panels))
}

/// The same share, among the pixels within 16 of one seam: upright at an x, or level at a y.
fn difference_along(a: &RgbImage, b: &RgbImage, seam: Seam) -> f64 {
    let strip = |picture: &RgbImage| match seam {
        Seam::Upright(x) => crop(picture, [x - 16, 0, 32, picture.height()]),
        Seam::Level(y) => crop(picture, [0, y - 16, picture.width(), 32]),
    };
    difference(&strip(a), &strip(b))
}

#[derive(Clone, Copy, Debug)]
enum Seam {
    Upright(u32),
    Level(u32),
}

/// Its left, top, width and height.
pub fn crop(picture: &RgbImage, [x, y, width, height]: [u32; 4]) -> RgbImage {
    image::imageops::crop_imm(picture, x, y, width, height).to_image()
}

#[track_caller]
fn assert_seamless(what: &str, stitched: &RgbImage, one: &RgbImage, seams: &[Seam]) {
    let whole = difference(stitched, one);
    let along: Vec<f64> = seams.iter().map(|&seam| difference_along(stitched, one, seam)).collect();
    let worst = along.iter().copied().fold(0.0, f64::max);
    println!(
        "{what}: {:.3}% of pixels differ, and {:.3}% along the worst seam",
        whole * 100.0,
        worst * 100.0
    );
    assert!(whole < LIMIT && worst < LIMIT, "{what}: {whole}, and {along:?} along {seams:?}");
}

#[test]
fn stitched_panels_match_one_large_panel() {
    let grid = (GRID, &[Seam::Upright(180), Seam::Upright(360), Seam::Upright(540), Seam::Level(160)][..]);
    let unequal = (UNEQUAL, &[Seam::Upright(312), Seam::Level(120)][..]);
    for (quality, walls) in [
        ("high", [(grid, "--nodes 2"), (unequal, "--nodes 3")]),
        ("low", [(grid, "--nodes 7"), (unequal, "")]),
    ] {
        let picture = |panels: &str, rack: &str| {
            TestFolder::with_exhibit(&forest(panels))
                .snapshot(&format!("--ticks 90 --quality {quality} {rack}"))
        };
        let one = picture(ONE, "");
        for ((panels, seams), rack) in walls {
            assert_seamless(
                &format!("{quality}, {} {rack}", &panels[..4]),
                &picture(panels, rack),
                &one,
                seams,
            );
        }
    }
}

/// The two halves of a wall, which meet at this x, and the whole of it as one panel.
fn halves_and_whole(more: &str, [x, y]: [f32; 2], width_m: f32, quality: &str) -> [RgbImage; 2] {
    let panel = |name: &str, [left, right]: [f32; 2], across: u32| {
        let ([left, right], [low, high]) =
            ([left, right].map(|end| x + end * width_m), [-0.25, 0.25].map(|end| y + end * width_m));
        format!(
            "{{name: {name}, lower_left: [{left}, {low}, 0], upper_left: [{left}, {high}, 0], upper_right: [{right}, {high}, 0], pixels: [{across}, 160]}}"
        )
    };
    [
        format!("{}, {}", panel("a", [-0.5, 0.0], 160), panel("b", [0.0, 0.5], 160)),
        panel("one", [-0.5, 0.5], 320),
    ]
    .map(|panels| {
        let wall = format!(
            "wall: {{eye: [{x}, {}, {width_m}], quality: {quality}, panels: [{panels}]}}",
            y + 0.15 * width_m
        );
        let bundle = exhibit(&format!("{more}\n{wall}\npopulation: {{sardine: 60}}"));
        photographs(&bundle, State::opening(&bundle), &[40], |_| {}).remove(0)
    })
}

#[test]
fn seams_hold_in_each_habitat_in_a_room_and_across_the_wrap() {
    let room = "tank: {size: [7, 2.3, 3], around: 3}\nroom: {x: [-2, 2], z: [0, null]}";
    for (more, middle, width_m, quality) in [
        ("habitat: reef", [-1.25, 0.8], 1.6, "high"),
        (&format!("habitat: reef\n{room}"), [0.6, 0.8], 1.6, "low"),
        ("habitat: reef\ntank: {wraps: true}", [3.5, 0.8], 2.4, "low"),
        ("habitat: kelp-forest", [0.9, 1.4], 2.4, "low"),
        ("habitat: open-sea\ntank: {size: [26, 12, 18]}", [0.0, 6.0], 12.0, "low"),
    ] {
        let [stitched, one] = halves_and_whole(more, middle, width_m, quality);
        assert_seamless(&format!("{more:?}, {quality}"), &stitched, &one, &[Seam::Upright(160)]);
    }
}

#[test]
fn at_dusk_with_the_plankton_glowing_nodes_that_have_just_started_match_one_that_has_been_drawing() {
    let pictures = |panels: &str, ticks: &[u64]| {
        let mut bundle = bundle(panels);
        bundle.water.light = 0.12;
        photographs(&bundle, State::opening(&bundle), ticks, |_| {}).pop().unwrap()
    };
    assert_seamless("dusk", &pictures(QUARTERS, &[60]), &pictures(ONE, &[1, 30, 60]), &MIDDLE_SEAMS);
}

#[test]
fn a_shark_its_shadow_and_a_flash_cross_the_seams_whole_but_not_without_the_render_margin() {
    let picture = |panels: &str, x: f32, margin: bool| {
        let bundle = bundle(panels);
        let mut opening = State::opening(&bundle);
        let shark = opening.creatures.last_mut().unwrap();
        (shark.seen.position, shark.seen.heading) = (Vec3::new(x - 0.2, 1.5, -2.3), Vec3::X);
        // A square of sardines near the glass, all rolled so that their flanks mirror the sky.
        let sardine =
            models::SpeciesId(bundle.species.iter().position(|one| one.name == "sardine").unwrap() as u8);
        let flashing = opening.creatures.iter_mut().filter(|one| one.seen.species == sardine).take(196);
        for (n, one) in flashing.enumerate() {
            let offset = Vec3::new((n % 14) as f32 * 0.04, (n / 14) as f32 * 0.012, 0.0);
            (one.seen.position, one.seen.heading) = (Vec3::new(x - 0.3, 1.05, -0.3) + offset, Vec3::X);
            one.gait.roll = -0.6;
        }
        let lose_margin = move |message: &mut Message| {
            if let (Message::Trade(_, _, Trade::Render(sent)), false) = (message, margin) {
                sent.poses = Default::default();
            }
        };
        photographs(&bundle, opening, &[0], lose_margin).remove(0)
    };
    let (one, elsewhere, stitched) =
        (picture(ONE, 0.0, true), picture(ONE, 3.2, true), picture(QUARTERS, 0.0, true));
    let cut = picture(QUARTERS, 0.0, false);
    let white =
        |part| crop(&one, part).pixels().filter(|pixel| pixel.0.iter().all(|&level| level > 225)).count();
    for flash in [[320, 140], [360, 140], [320, 160], [360, 160]] {
        assert!(white([flash[0], flash[1], 40, 20]) > 20, "no flash at {flash:?}");
    }
    // The shark is in the upper panels and its shadow in the lower, each on both sides of the middle seam.
    let mut most_lost = 0.0_f64;
    for part in [[300, 60, 60, 70], [360, 60, 60, 70], [300, 240, 60, 80], [360, 240, 60, 80]] {
        let [one, elsewhere, stitched, cut] =
            [&one, &elsewhere, &stitched, &cut].map(|wall| crop(wall, part));
        assert!(difference(&one, &elsewhere) > 0.02, "nothing of it in {part:?}");
        assert!(difference(&one, &stitched) < LIMIT, "in {part:?}");
        most_lost = most_lost.max(difference(&one, &cut));
    }
    assert_seamless("shark", &stitched, &one, &MIDDLE_SEAMS);
    assert!(difference(&cut, &one) > LIMIT && most_lost > 0.02, "{most_lost}");
}

#[test]
fn of_a_crowd_a_node_is_sent_only_those_in_view_or_with_shadows_and_draws_what_it_would_with_all() {
    let bundle = exhibit(&format!(
        "wall: {{eye: [0.3, 1.3, 2.8], quality: low, {QUARTERS}}}\npopulation: {{sardine: {{count: 8000, start: scattered}}}}"
    ));
    let (opening, node) = (State::opening(&bundle), NodeId(0));
    let mut rack = FilmedRack::new(&bundle, opening.clone()).rack;
    rack.coordinator.as_mut().unwrap().set_mode(RunMode::Until { tick: Tick(0), capture: true });
    rack.run_for(Duration::from_millis(1));
    let own_frame = |command| match command {
        (0, DisplayCommand::Draw(contents)) => Some(contents),
        _ => None,
    };
    let contents = rack.display_commands.drain(..).find_map(own_frame).unwrap();

    let (grid, sightlines) = (bundle.pose_grid(), bundle.sightlines(&bundle.nodes[0].panels));
    let parcels = contents.margins.iter().flat_map(|(_, margin)| margin.poses.parcels());
    let mut out_of_view = 0;
    for pose in parcels.flat_map(PoseParcel::poses) {
        let (at, species) = (grid.unpack(&pose).position, pose.species.index());
        let reach_m = bundle.species[species].body.reach_m() + 0.001;
        if !sightlines.frustums.iter().any(|frustum| frustum.may_show_ball(at, reach_m)) {
            assert!(casts_shadow(&pose.coarse, bundle.shadow_stride(species, Quality::Low)), "{at}");
            out_of_view += 1;
        }
    }
    assert!(out_of_view > 30, "{out_of_view}");

    let mut screens = Offscreen::open(Arc::new(bundle.clone()), node, None).unwrap();
    let mut pictures =
        |contents: &FrameContents| coordinator::pictures(screens.draw(contents).unwrap()).unwrap();
    let with_those_sent = pictures(&contents);
    let whole = Slab::new(opening, VectorLevel::best());
    let poses = whole.poses().map(|(_, pose)| pose);
    let with_all = pictures(&FrameContents::of_poses(&bundle, contents.frame, whole.world(), poses));
    for ((_, sent), (_, all)) in with_those_sent.iter().zip(with_all) {
        assert_eq!(difference(sent, &all), 0.0);
    }
}

#[test]
fn wings_flippers_and_flukes_cross_the_seams_whole() {
    let picture = |panels: &str| {
        let cast =
            "population: {manta: 1, moray: 1, sea-lion: 1, turtle: 1, dolphin: {count: 1, resize: 1.2}}";
        let bundle = exhibit(&format!("wall: {{eye: [0.3, 1.3, 2.8], {panels}}}\n{cast}"));
        let mut opening = State::opening(&bundle);
        let places = [[-1.1, 1.15], [0.25, 1.5], [0.1, 0.65], [1.2, 1.15], [-0.25, 1.1]];
        for (one, [x, y]) in opening.creatures.iter_mut().zip(places) {
            (one.seen.position, one.seen.heading) = (Vec3::new(x, y, -0.7), Vec3::new(0.8, 0.0, 0.6));
        }
        photographs(&bundle, opening, &[20], |_| {}).remove(0)
    };
    assert_seamless("great animals", &picture(QUARTERS), &picture(ONE), &MIDDLE_SEAMS);
}

/// Two panels cannot have the pixels of one, so both pictures are averaged over the same bundles of rays.
#[test]
fn two_panels_round_a_corner_match_the_same_view_drawn_flat() {
    const RAYS: u32 = 8;
    let front = "{name: front, lower_left: [0.2, 0.4, 0], upper_left: [0.2, 1.6, 0], upper_right: [1, 1.6, 0], pixels: [320, 480]}";
    let side = "{name: side, lower_left: [1, 0.4, 0], upper_left: [1, 1.6, 0], upper_right: [1, 1.6, 0.8], pixels: [320, 480]}";
    let flat = "{name: flat, lower_left: [0.2, 0.4, 0], upper_left: [0.2, 1.6, 0], upper_right: [1.8, 1.6, 0], pixels: [640, 480]}";
    let seen = |panels: &str| {
        let room = "tank: {size: [7, 2.3, 3], around: 3}\nroom: {x: [null, 1], z: [0, null]}";
        let bundle = exhibit(&format!("{room}\nwall: {{eye: [-0.5, 1, 2], panels: [{panels}]}}{FOREST}"));
        let pictures = FilmedRack::new(&bundle, State::opening(&bundle)).panels_at(30);
        let colour_toward = |point: Vec3| {
            let in_panel = |(panel, picture): &(usize, RgbImage)| {
                let view = bundle.planar_views(*panel)[0];
                let at = view.rays().inverse() * (point - view.eye);
                image::imageops::sample_bilinear(picture, at.x / at.z, 1.0 - at.y / at.z)
            };
            Vec3::from(pictures.iter().find_map(in_panel).expect("some panel shows it").0.map(f32::from))
        };
        // From x = 0.2 to 1.8 on the front's plane, with the corner at the 40th of 80 columns.
        RgbImage::from_fn(80, 36, |x, y| {
            let share = |cell: u32, ray: u32| 0.02 * (cell as f32 + (ray as f32 + 0.5) / RAYS as f32);
            let rays = (0..RAYS * RAYS)
                .map(|ray| Vec3::new(0.2 + share(x, ray % RAYS), 1.36 - share(y, ray / RAYS), 0.0));
            image::Rgb(
                (rays.map(colour_toward).sum::<Vec3>() / (RAYS * RAYS) as f32).round().as_u8vec3().into(),
            )
        })
    };
    let (round, flat) = (seen(&format!("{front}, {side}")), seen(flat));
    assert_seamless("corner", &round, &flat, &[Seam::Upright(40)]);
}

#[test]
fn motion_on_day_100_is_as_smooth_as_on_day_0_even_as_the_clock_wraps() {
    let mut bundle = bundle(ONE);
    bundle.population.clear();
    let steps = |first: u64| {
        let mut opening = State::opening(&bundle);
        opening.world.tick = Tick(first);
        let frames = photographs(&bundle, opening, &[0, 1, 2, 3, 4].map(|n| first + n), |_| {});
        let change = |pair: &[RgbImage]| {
            pair[0].iter().zip(pair[1].iter()).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>()
                / pair[0].len() as f64
        };
        frames.windows(2).map(change).collect::<Vec<_>>()
    };
    // The shaders' clock wraps at the very start of day 100.
    let (usual, late) = (steps(0)[0], steps(100 * 86_400 * 60 - 2));
    assert!(
        usual > 0.05 && late.iter().all(|step| (0.85..1.15).contains(&(step / usual))),
        "{usual}: {late:?}"
    );
}
