//! How bodies move, judged from which pixels they cover.

use std::f32::consts::FRAC_PI_2;

use exhibit_config::Quality;
use glam::Vec3;
use models::Pose;
use models::body::BodyModel;
use tank::Tick;

use crate::picture::Studio;

const WALL: &str =
    "wall: {eye: [0, 1.2, 6], grid: {columns: 1, rows: 1, panel_size: [1.4, 1.4], pixels: [200, 200]}}";
const MIDDLE: Vec3 = Vec3::new(0.0, 1.15, -0.7);
/// The roll that shows a creature's back to the wall.
const FROM_ABOVE: f32 = 0.98 * FRAC_PI_2;

/// Each of these species, this long.
fn studio(names: &[&str], length_m: f32) -> Studio {
    let cast: Vec<_> = names.iter().map(|name| format!("{name}: {{count: 1, resize: {length_m}}}")).collect();
    let mut studio = Studio::new(&format!("{WALL}\npopulation: {{{}}}", cast.join(", ")));
    studio.quality = Quality::Low;
    studio
}

/// Which pixels a creature changes, in each of some poses.
fn covered<const N: usize>(studio: &mut Studio, poses: [Pose; N]) -> [Vec<bool>; N] {
    let empty = studio.picture(&[]);
    poses.map(|pose| {
        let with = studio.picture(&[pose]);
        empty
            .pixels()
            .zip(with.pixels())
            .map(|(a, b)| a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > 2))
            .collect()
    })
}

/// The pixels that one of two outlines covers and the other does not, as a share of those that either does.
fn moved(a: &[bool], b: &[bool]) -> f32 {
    let count = |test: fn(bool, bool) -> bool| a.iter().zip(b).filter(|(a, b)| test(**a, **b)).count() as f32;
    count(|a, b| a != b) / count(|a, b| a || b)
}

/// How much its outline moves between two opposite points of its stroke, at most.
fn moved_by_a_stroke(studio: &mut Studio, name: &str, roll: f32) -> f32 {
    let pose = Pose { roll, ..studio.pose(name, MIDDLE) };
    let [a, b, c, d] = covered(studio, [0.0, 0.25, 0.5, 0.75].map(|stroke| Pose { stroke, ..pose }));
    moved(&a, &c).max(moved(&b, &d))
}

#[test]
fn wings_flippers_and_flukes_beat_up_and_down_and_a_sharks_tail_from_side_to_side_near_and_far() {
    let (upright, sideways) = (["dolphin", "manta", "turtle"], ["leopard-shark"]);
    // The shorter has the coarsest mesh.
    for length_m in [1.0, 0.27] {
        let mut studio = studio(&[&upright[..], &sideways].concat(), length_m);
        for name in upright.into_iter().chain(sideways) {
            let [side_on, from_above] =
                [0.0, FROM_ABOVE].map(|roll| moved_by_a_stroke(&mut studio, name, roll));
            let (shows, hides) =
                if upright.contains(&name) { (side_on, from_above) } else { (from_above, side_on) };
            println!("{name}, {length_m} m: {side_on} from the side, {from_above} from above");
            assert!(shows > 0.2 && shows > 1.3 * hides, "{name}, {length_m} m: {side_on} and {from_above}");
        }
    }
}

#[test]
fn an_eels_wave_runs_through_all_of_it_where_a_tunas_moves_only_its_tail() {
    let mut studio = studio(&["moray", "tuna"], 1.0);
    let [eel, tuna] = ["moray", "tuna"].map(|name| moved_by_a_stroke(&mut studio, name, FROM_ABOVE));
    assert!(eel > 0.7 && tuna < 0.4, "{eel} and {tuna}");
}

#[test]
fn a_mouth_opens_at_a_bite_and_a_morays_opens_with_each_breath() {
    let names = ["dolphin", "moray", "sardine", "sea-lion", "shark", "whale-shark"];
    let mut studio = studio(&names, 4.0);
    // Its head fills the picture.
    let head_of = |studio: &Studio, name| studio.pose(name, MIDDLE - Vec3::new(2.0, 0.0, 0.3));
    for name in names {
        let shut = head_of(&studio, name);
        let [shut, open] = covered(&mut studio, [shut, Pose { mouth: 0.97, ..shut }]);
        let opened = moved(&shut, &open);
        println!("{name}: {opened}");
        assert!(opened > 0.015, "{name}: {opened}");
    }
    let [moray, dolphin] = ["moray", "dolphin"].map(|name| {
        let [[a], [b], [c]] = [0, 48, 96].map(|tick| {
            let pose = head_of(&studio, name);
            studio.tick = Tick(tick);
            covered(&mut studio, [pose])
        });
        moved(&a, &b).max(moved(&b, &c))
    });
    assert!(moray > 0.03 && moray > 2.0 * dolphin, "{moray} and {dolphin}");
}

#[test]
fn every_built_in_body_is_within_its_reach_and_has_fewer_triangles_from_afar() {
    for species in exhibit_config::built_in_species() {
        let (body, name) = (&species.body, &species.name);
        let meshes = BodyModel::of(body, &Default::default(), [128, 64]).meshes;
        for vertex in meshes.iter().flat_map(|mesh| &mesh.vertices) {
            let (point, normal) = (Vec3::from(vertex.point), Vec3::from(vertex.normal));
            assert!(
                point.length() * body.length < body.reach_m() && normal.is_finite(),
                "{name}: {vertex:?}"
            );
        }
        let triangles: Vec<_> = meshes.iter().map(|mesh| mesh.indices.len() / 3).collect();
        assert!(
            body.sculpt.is_none() || triangles[0] < 16_000 && triangles[2] < 1200,
            "{name}: {triangles:?}"
        );
    }
}

#[test]
fn a_sculpt_that_cannot_be_built_is_refused_with_the_cause_and_an_odd_one_still_builds() {
    let load = |piece: &str| {
        let file = format!("name: a\nbody: {{sculpt: {{pieces: [{piece}]}}}}");
        exhibit_config::load_upload(file.as_bytes(), None, &[])
    };
    for (piece, cause) in [
        ("", "at least one piece"),
        ("{name: a}", "either `sections`"),
        ("{sections: [[0, 0.1, 0, 0.1]]}", "from 2 to 32 rows"),
        ("{sections: [[0, 0.1, 0, 0.1], [0.5, 0, 0.1, 0.1]]}", "sections[1]: a section is"),
        ("{sections: [[0.5, 0.1, 0, 0.1], [0.2, 0.1, 0, 0.1]]}", "farther along"),
        ("{moves_as: jaw, sections: [[0, 0.1, 0, 0.1], [0.2, 0.1, 0, 0.1]]}", "hinge"),
    ] {
        let fault = load(piece).unwrap_err().to_string();
        assert!(fault.contains(cause), "{piece}: {fault}");
    }
    let largest = ["{sections: [[-1, 1.5, -1, 1.5], [1.5, 1.5, -1, 1.5]], hollow: 0.5}"; 20].join(", ");
    for piece in
        ["{ribs: [[0, 0, 0, 0], [0, 0, 0, 0]]}", "{sections: [[0, 0, 0, 0], [1e-9, 0, 0, 0]]}", &largest]
    {
        let (species, assets) = load(piece).unwrap();
        let model = BodyModel::of(&species.body, &assets, [128, 64]);
        assert!(model.meshes[0].vertices.iter().all(|it| Vec3::from(it.point).is_finite()), "{piece}");
    }
}
