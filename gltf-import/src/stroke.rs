//! One swimming stroke out of an animation, which may hold several, and may travel or fail to loop.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use models::body::STROKE_FRAMES;

use crate::animation::Clip;
use crate::geometry::{Geometry, Shape};

/// Strokes are counted by watching this many vertices at this many times.
const WATCHED_VERTICES: usize = 64;
const WATCHED_TIMES: usize = 128;
const MAX_STROKES: usize = 40;
/// The stroke is the slowest rhythm with at least this share of the strongest one's strength. Fins flutter faster.
const STRONG_SHARE: f32 = 0.3;
/// An animation that moves no vertex by this share of the model's size holds still.
const LEAST_MOTION: f32 = 0.002;

/// The poses of one stroke, which loops in one place. There are none if the animation holds still.
pub(crate) fn frames(geometry: &Geometry, clip: &Clip) -> Result<Vec<Shape>, String> {
    let strokes = count_strokes(geometry, clip);
    let at = |frame: usize| {
        geometry.shape(&clip.pose(&geometry.scene, frame as f32 / (STROKE_FRAMES * strokes) as f32))
    };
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

/// How many times the animation's main rhythm repeats in it.
fn count_strokes(geometry: &Geometry, clip: &Clip) -> usize {
    let vertices = geometry.vertices().len();
    let watched = |time: usize| {
        let pose = clip.pose(&geometry.scene, time as f32 / WATCHED_TIMES as f32);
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
