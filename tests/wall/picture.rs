//! What the light does, judged from the pixels of scenes that are posed by hand.

mod artists_models;
mod close_up;

use std::sync::Arc;

use exhibit_config::{Bundle, NodeId, Quality, View};
use glam::Vec3;
use image::RgbImage;
use models::{Pose, PoseBatch, SpeciesId};
use node::{FrameContents, Offscreen, Screens};
use protocol::{CaptureSize, Epoch, Frame, RenderMargin};
use tank::{Tick, World};

use crate::seams::{crop, difference};
use crate::simulated::exhibit;

const WALL: &str =
    "wall: {eye: [0, 1.3, 2.8], grid: {columns: 1, rows: 1, panel_size: [3.6, 1.6], pixels: [720, 320]}}
population: {sardine: 1, shark: 1, crab: 1}\n";

/// One node's panels, with whatever creatures a test puts in front of them.
pub struct Studio {
    bundle: Arc<Bundle>,
    screens: Offscreen,
    pub quality: Quality,
    light: f32,
    pub tick: Tick,
}

impl Studio {
    pub fn new(yaml: &str) -> Self {
        let mut bundle = exhibit(yaml);
        bundle.set_node_count(1);
        let bundle = Arc::new(bundle);
        let screens = Offscreen::open(Arc::clone(&bundle), NodeId(0), None).unwrap();
        Self { bundle, screens, quality: Quality::High, light: 1.0, tick: Tick(0) }
    }

    /// A creature that is swimming to the right.
    pub fn pose(&self, species: &str, position: Vec3) -> Pose {
        let species =
            SpeciesId(self.bundle.species.iter().position(|one| one.name == species).unwrap() as u8);
        let [stroke, turn, roll, mouth, decay] = [0.0; 5];
        Pose {
            species,
            position,
            heading: Vec3::X,
            effort: 0.5,
            stroke,
            turn,
            roll,
            mouth,
            drawing: 0,
            decay,
            variety: 128,
        }
    }

    fn panels(&mut self, poses: &[Pose]) -> Vec<RgbImage> {
        let view = View { quality: self.quality, ..View::default() };
        let frame = Frame { view, capture: Some(CaptureSize::Whole), ..Frame::default() };
        let poses = PoseBatch::of(self.bundle.pose_grid(), &self.bundle.species, poses.iter().copied());
        let mut world = World::opening(&self.bundle);
        world.tick = self.tick;
        let mut contents = FrameContents::empty(Epoch(0), frame, &world);
        contents.margins.push((NodeId(0), RenderMargin { poses, ..RenderMargin::default() }));
        contents.water.light = self.light;
        let mut pictures = coordinator::pictures(self.screens.draw(&contents).unwrap()).unwrap();
        pictures.sort_by_key(|(panel, _)| *panel);
        pictures.into_iter().map(|(_, picture)| picture).collect()
    }

    pub fn picture(&mut self, poses: &[Pose]) -> RgbImage {
        self.panels(poses).remove(0)
    }

    /// The mean colour of the pixels within `radius` of where a point shows in the first panel.
    fn colour_at(&self, picture: &RgbImage, point: Vec3, radius: u32) -> Vec3 {
        let view = self.bundle.planar_views(0)[0];
        let at = view.rays().inverse() * (point - view.eye);
        let (x, y) = (at.x / at.z * picture.width() as f32, (1.0 - at.y / at.z) * picture.height() as f32);
        mean(&crop(picture, [x as u32 - radius, y as u32 - radius, 2 * radius + 1, 2 * radius + 1]))
    }

    /// How much of its brightness a point keeps from one picture to another.
    fn kept(&self, before: &RgbImage, after: &RgbImage, point: Vec3, radius: u32) -> f32 {
        self.colour_at(after, point, radius).y / self.colour_at(before, point, radius).y
    }

    /// Where the sunray through a point is at a height.
    fn down_the_sunray(&self, point: Vec3, height_m: f32) -> Vec3 {
        let to_sun = self.bundle.optics.to_sun();
        point - to_sun * (point.y - height_m) / to_sun.y
    }
}

fn mean(picture: &RgbImage) -> Vec3 {
    picture.pixels().map(|pixel| Vec3::from(pixel.0.map(f32::from))).sum::<Vec3>()
        / picture.pixels().len() as f32
}

#[test]
fn a_sharks_shadow_falls_along_the_suns_rays_and_has_its_length_and_width() {
    let mut studio = Studio::new(&format!("{WALL}optics: {{sun: {{bearing: -90, elevation: 20}}}}"));
    let at = Vec3::new(-0.6, 1.3, -1.6);
    for quality in [Quality::Low, Quality::High] {
        studio.quality = quality;
        let (empty, with) = (studio.picture(&[]), studio.picture(&[studio.pose("shark", at)]));
        let (shadow, kept) = (studio.down_the_sunray(at, 0.0), |point| studio.kept(&empty, &with, point, 1));
        let length_m = studio.bundle.species[studio.pose("shark", at).species.index()].body.length;
        assert!(shadow.x - at.x > 1.2 && kept(at.with_y(0.0)) > 0.98, "{quality:?}: it falls straight down");
        for (aside, is_dark) in
            [(Vec3::ZERO, true), (0.22 * Vec3::X, true), (0.8 * Vec3::X, false), (0.4 * Vec3::Z, false)]
        {
            let kept = kept(shadow + aside * length_m);
            assert!(if is_dark { kept < 0.8 } else { kept > 0.97 }, "{quality:?}, at {aside}: {kept}");
        }
    }
}

#[test]
fn a_school_overhead_cuts_a_dark_ray_through_the_water_and_shades_a_fish_below_it() {
    let mut studio = Studio::new(WALL);
    let top = Vec3::new(-0.6, 2.2, -3.0);
    let in_school = |n: i32| {
        top + Vec3::new(
            (n % 20 - 10) as f32 * 0.04,
            (n / 1200) as f32 * -0.02,
            (n / 20 % 60) as f32 * 0.025 - 0.35,
        )
    };
    let mut poses: Vec<Pose> = (0..3600).map(|n| studio.pose("sardine", in_school(n))).collect();
    let (empty, with) = (studio.picture(&[]), studio.picture(&poses));
    // Both lie in front of open water, well below the school itself.
    let (shaded, beside) =
        (studio.down_the_sunray(top, 1.6), studio.down_the_sunray(top + 1.4 * Vec3::X, 1.6));
    let [shaded_kept, beside_kept] = [shaded, beside].map(|point| studio.kept(&empty, &with, point, 12));
    assert!(shaded_kept < 0.96 && beside_kept > 0.995, "{shaded_kept}, {beside_kept}");

    let below = studio.pose("shark", studio.down_the_sunray(top + 0.5 * Vec3::Z, 1.0));
    poses.push(below);
    let (sunlit, in_shade) = (studio.picture(&[below]), studio.picture(&poses));
    assert!(studio.kept(&sunlit, &in_shade, below.position, 4) < 0.9);
}

#[test]
fn a_fish_flashes_when_it_rolls_toward_the_sky_and_the_flash_blooms() {
    let mut studio = Studio::new(WALL);
    let middle = Vec3::new(0.0, 1.3, -0.3);
    let mut picture = |roll: f32| {
        let in_school =
            |n: i32| middle + Vec3::new((n % 10 - 5) as f32 * 0.03, (n / 10 - 10) as f32 * 0.006, 0.0);
        let poses: Vec<Pose> =
            (0..200).map(|n| Pose { roll, ..studio.pose("sardine", in_school(n)) }).collect();
        studio.picture(&poses)
    };
    let (level, toward, away) = (picture(0.0), picture(-0.55), picture(0.55));
    assert!(studio.kept(&level, &toward, middle, 6) > 1.15 && studio.kept(&level, &away, middle, 6) < 0.9);
    let just_above = middle + 0.08 * Vec3::Y;
    assert!(studio.kept(&away, &toward, just_above, 1) > 1.02);
}

#[test]
fn plankton_glows_behind_a_swimming_creature_at_night_and_not_by_day_or_ahead_of_it_or_when_it_rests() {
    let mut studio = Studio::new(WALL);
    let shark = studio.pose("shark", Vec3::new(0.2, 1.2, -0.6));
    let length_m = studio.bundle.species[shark.species.index()].body.length;
    let mut glow = |light: f32, effort: f32, lengths_ahead: f32| {
        studio.light = light;
        let (empty, with) = (studio.picture(&[]), studio.picture(&[Pose { effort, ..shark }]));
        let point = shark.position + Vec3::X * lengths_ahead * length_m;
        studio.colour_at(&with, point, 14).y - studio.colour_at(&empty, point, 14).y
    };
    assert!(glow(0.0, 0.5, -0.8) > 5.0);
    for (light, effort, lengths_ahead) in [(1.0, 0.5, -0.8), (0.0, 0.5, 0.8), (0.0, 0.0, -0.8)] {
        assert!(glow(light, effort, lengths_ahead) < 0.3, "{light}, {effort}, {lengths_ahead}");
    }
}

#[test]
fn a_crab_darkens_the_sand_beside_it_on_the_sunny_side_too() {
    let near = "wall: {eye: [0, 1.2, 0.3], panels: [{name: a, lower_left: [-0.05, 0.8, 0], upper_left: [-0.05, 0.9, 0], upper_right: [0.05, 0.9, 0], pixels: [200, 200]}]}";
    let mut studio = Studio::new(&format!("{near}\npopulation: {{crab: 1}}"));
    let crab = studio.pose("crab", Vec3::new(0.0, 0.02, -0.73));
    let (empty, with) = (studio.picture(&[]), studio.picture(&[crab]));
    let kept = |aside_m: f32| studio.kept(&empty, &with, Vec3::new(aside_m, 0.0, -0.73), 2);
    assert!(kept(-0.045) < 0.92 && kept(-0.13) > 0.99, "{}, {}", kept(-0.045), kept(-0.13));
}

#[test]
fn the_sky_shows_only_inside_snells_window_whose_edge_the_waves_break_up() {
    let dome = "tank: {size: [9, 3, 3], around: 6}\npopulation: {sardine: 1}
wall: {panels: [{name: dome, fisheye: {centre: [0, 1, 2], radius: 1.5, tilt: 0, field_of_view: 300}, pixels: [300, 300]}]}";
    let picture = |strength: f32| {
        Studio::new(&format!("{dome}\noptics: {{waves: {{strength: {strength}}}}}")).picture(&[])
    };
    let (calm, rippled) = (picture(0.0), picture(1.0));
    // A pixel is a degree, and the window's edge is 48.6 degrees from the zenith.
    let green = |degrees: u32| f32::from(calm.get_pixel(150 + degrees, 150)[1]);
    assert!(green(45) > 1.25 * green(52) && green(52) < 1.15 * green(56), "{:?}", [45, 52, 56].map(green));
    assert!(difference(&crop(&calm, [190, 140, 16, 20]), &crop(&rippled, [190, 140, 16, 20])) > 0.2);
}

#[test]
fn the_waves_that_are_drawn_make_the_caustics_and_a_flat_calm_has_none() {
    let [calm, rippled] = [0, 1].map(|strength| {
        let mut studio = Studio::new(&format!("{WALL}optics: {{waves: {{strength: {strength}}}}}"));
        studio.quality = Quality::Medium;
        crop(&studio.picture(&[]), [200, 290, 320, 30]).pixels().map(|pixel| pixel[1]).max().unwrap()
    });
    assert!(rippled > calm + 20, "{rippled} and {calm}");
}

#[test]
fn a_room_with_no_tank_round_it_shows_blue_water_and_wet_sand_on_every_panel() {
    let panel = |name: &str, [a, b, c]: [[f32; 3]; 3]| {
        format!(
            "{{name: {name}, lower_left: {a:?}, upper_left: {b:?}, upper_right: {c:?}, pixels: [100, 80]}}"
        )
    };
    let panels = [
        panel("left", [[-1.5, 0.0, 3.0], [-1.5, 2.4, 3.0], [-1.5, 2.4, 0.0]]),
        panel("front", [[-1.5, 0.0, 0.0], [-1.5, 2.4, 0.0], [1.5, 2.4, 0.0]]),
        panel("right", [[1.5, 0.0, 0.0], [1.5, 2.4, 0.0], [1.5, 2.4, 3.0]]),
        panel("floor", [[-1.5, 0.0, 3.0], [-1.5, 0.0, 0.0], [1.5, 0.0, 0.0]]),
    ];
    let mut studio = Studio::new(&format!(
        "tank: {{size: [9, 3, 6]}}\nwall: {{eye: [0, 1.5, 2], panels: [{}]}}",
        panels.join(", ")
    ));
    for quality in [Quality::Low, Quality::High] {
        studio.quality = quality;
        for (n, picture) in studio.panels(&[]).iter().enumerate() {
            // Dry sand is redder than it is green. The water is judged below the surface, which glitters.
            let (sand, water) =
                (mean(&crop(picture, [0, 65, 100, 15])), mean(&crop(picture, [0, 20, 100, 14])));
            assert!(sand.y > sand.x + 5.0, "{quality:?}, panel {n}: the sand is {sand}");
            assert!(n == 3 || water.z > 1.5 * water.x, "{quality:?}, panel {n}: the water is {water}");
            let is_blotch =
                |&image::Rgb([red, green, _]): &image::Rgb<u8>| green < 25 || red > green.saturating_add(10);
            assert!(!picture.pixels().any(is_blotch), "{quality:?}, panel {n}");
        }
    }
}

#[test]
fn the_waters_colour_follows_what_it_absorbs_and_scatters() {
    let water = |optics: &str| {
        let mut studio = Studio::new(&format!("{WALL}optics: {{{optics}}}"));
        studio.quality = Quality::Low;
        mean(&crop(&studio.picture(&[]), [0, 80, 720, 60]))
    };
    let (usual, green) = (water(""), water("absorption: [0.3, 0.06, 0.3], scattering: [0.05, 0.09, 0.05]"));
    assert!(usual.z > usual.y && usual.y > 2.0 * usual.x && green.y > 1.5 * green.z, "{usual}, {green}");
}
