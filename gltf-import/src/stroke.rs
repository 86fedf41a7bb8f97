//! One swimming stroke out of an animation, which may hold several, and may travel or fail to loop.

use std::f32::consts::TAU;

use glam::{Affine3A, Vec2, Vec3};
use models::body::STROKE_FRAMES;

use crate::animation::Clip;
use crate::geometry::{Geometry, Shape};
use crate::scene::Pose;

/// Strokes are counted by watching this many vertices at this many times.
const WATCHED_VERTICES: usize = 64;
const WATCHED_TIMES: usize = 128;
const MAX_STROKES: usize = 40;
/// The stroke is the slowest rhythm with at least this share of the strongest one's strength. Fins flutter faster.
const STRONG_SHARE: f32 = 0.3;
/// An animation that moves no vertex by this share of the model's size holds still.
const LEAST_MOTION: f32 = 0.002;
/// An animal travels if its middle moves by this share of its size, or turns by this many radians.
const TRAVEL_SHARE: f32 = 0.3;
const TRAVEL_RADIANS: f32 = 1.0;

/// The poses of one stroke, which loops in one place. There are none if the animation holds still.
pub(crate) fn frames(geometry: &Geometry, clip: &Clip) -> Result<Vec<Shape>, String> {
    let pose_at = held_in_place(geometry, clip)?;
    let strokes = count_strokes(geometry, &pose_at);
    let at = |frame: usize| geometry.shape(&pose_at(frame as f32 / (STROKE_FRAMES * strokes) as f32));
    let (first, last, mut frames) = (at(0)?, at(STROKE_FRAMES)?, Vec::new());
    let mut motion = 0.0_f32;
    for frame in 0..STROKE_FRAMES {
        // Whatever differs between the stroke's two ends is taken out gradually.
        let (mut shape, share) = (at(frame)?, frame as f32 / STROKE_FRAMES as f32);
        for (i, (point, normal)) in shape.points.iter_mut().zip(&mut shape.normals).enumerate() {
            *point -= share * (last.points[i] - first.points[i]);
            *normal = (*normal - share * (last.normals[i] - first.normals[i])).normalize_or(*normal);
            motion = motion.max(point.distance(first.points[i]));
        }
        frames.push(shape);
    }
    Ok(if motion > LEAST_MOTION * first.bounds().size().length() { frames } else { Vec::new() })
}

/// The pose at each share of the way through. If the animal travels, on any path, its middle is held as it began.
fn held_in_place(geometry: &Geometry, clip: &Clip) -> Result<impl Fn(f32) -> Pose, String> {
    let first = clip.pose(&geometry.scene, 0.0);
    let shape = geometry.shape(&first)?;
    let (bounds, points) = (shape.bounds(), shape.points);
    let from_centre = |vertex: &usize| points[*vertex].distance(bounds.centre());
    let middle = (0..points.len()).min_by(|a, b| from_centre(a).total_cmp(&from_centre(b))).unwrap_or(0);
    let bearing = move |pose: &Pose| {
        let (_, turn, _) = geometry.carrier_of(middle, pose).to_scale_rotation_translation();
        let carried = geometry.carrier_of(middle, pose) * geometry.carrier_of(middle, &first).inverse();
        (turn.normalize(), carried.transform_point3(points[middle]))
    };
    let (first_turn, first_place) = bearing(&clip.pose(&geometry.scene, 0.0));
    let travels = (1..WATCHED_TIMES).any(|time| {
        let (turn, place) = bearing(&clip.pose(&geometry.scene, time as f32 / WATCHED_TIMES as f32));
        place.distance(first_place) > TRAVEL_SHARE * bounds.size().length()
            || turn.angle_between(first_turn) > TRAVEL_RADIANS
    });
    Ok(move |share| {
        let mut pose = clip.pose(&geometry.scene, share);
        let (turn, place) = bearing(&pose);
        let back = Affine3A::from_rotation_translation(first_turn, first_place)
            * Affine3A::from_rotation_translation(turn, place).inverse();
        if travels && back.is_finite() {
            pose.to_scene.iter_mut().for_each(|node| *node = back * *node);
        }
        pose
    })
}

/// How many times the animation's main rhythm repeats in it.
fn count_strokes(geometry: &Geometry, pose_at: impl Fn(f32) -> Pose) -> usize {
    let vertices = geometry.vertices().len();
    let watched = |time: usize| {
        let pose = pose_at(time as f32 / WATCHED_TIMES as f32);
        let each = (0..vertices).step_by(vertices.div_ceil(WATCHED_VERTICES));
        each.map(|vertex| geometry.posed(vertex, &pose).0).collect()
    };
    let points: Vec<Vec<Vec3>> = (0..=WATCHED_TIMES).map(watched).collect();
    let (first, last) = (&points[0], &points[WATCHED_TIMES]);
    // It is weighted by the rhythm, so that a slow drift to and fro is not taken for the stroke.
    let strength = |strokes: usize| {
        let mut sums = vec![[Vec3::ZERO; 2]; first.len()];
        for (time, points) in points[..WATCHED_TIMES].iter().enumerate() {
            let share = time as f32 / WATCHED_TIMES as f32;
            let phase = Vec2::from_angle(TAU * share * strokes as f32);
            for (i, [cosine, sine]) in sums.iter_mut().enumerate() {
                let offset = points[i] - first[i].lerp(last[i], share);
                (*cosine, *sine) = (*cosine + offset * phase.x, *sine + offset * phase.y);
            }
        }
        strokes as f32 * sums.as_flattened().iter().map(|sum| sum.length_squared()).sum::<f32>()
    };
    let strengths: Vec<f32> = (1..=MAX_STROKES).map(strength).collect();
    let strongest = strengths.iter().copied().fold(0.0, f32::max);
    1 + strengths.iter().position(|&strength| strength >= STRONG_SHARE * strongest).unwrap_or(0)
}
