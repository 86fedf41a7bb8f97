//! A guess at which way an animal's model faces. glTF says +z, with +y up, so that holds unless the model shows
//! otherwise.

use glam::{Vec2, Vec3};
use models::Bounds;
use models::body::Axis;

use crate::geometry::Shape;

const HEAD_WORDS: [&str; 6] = ["head", "face", "nose", "snout", "jaw", "mouth"];
const TAIL_WORDS: [&str; 2] = ["tail", "caudal"];
/// The surface is judged from this many points, in this many slices. An odd number leaves one in the middle.
const SAMPLES: usize = 8192;
const SLICES: usize = 17;
/// A model this many times taller than it is long or wide is a fish that stands on its nose or tail.
const STANDING: f32 = 2.5;

/// The directions of the nose and of the back. Any that is given is kept. `frames` are those of its stroke, if any.
pub(crate) fn guess(
    points: &[Vec3],
    frames: &[Shape],
    indices: &[u32],
    joints: &[(String, Vec3)],
    forward: Option<Axis>,
    up: Option<Axis>,
) -> [Axis; 2] {
    let bounds = Bounds::around(points.iter().copied());
    let (size, middle) = (bounds.size(), bounds.centre());
    let stands = up.is_none() && size.y > STANDING * size.x.max(size.z);
    let up = up.unwrap_or(match forward.map_or(stands, |forward| !forward.is_across(Axis::PlusY)) {
        false => Axis::PlusY,
        true if size.x > size.z && stands => Axis::PlusX,
        true => Axis::PlusZ,
    });
    let forward = forward.unwrap_or_else(|| {
        let surface = Surface { samples: samples(points, indices, middle), size, up };
        let mut level = [Axis::PlusZ, Axis::PlusY, Axis::PlusX].into_iter().filter(|axis| axis.is_across(up));
        let level = [(); 2].map(|()| level.next().expect("two axes are across any other"));
        let toward_head = toward_head(joints, middle);
        let by_skeleton = |axis: Axis| toward_head.dot(axis.to_vec3()) / size.max_element();
        let (axis, sign) = match level.map(by_skeleton) {
            [first, second] if first.abs() > 0.1 + second.abs() => (level[0], first),
            [first, second] if second.abs() > 0.1 + first.abs() => (level[1], second),
            _ => {
                let axis = surface.long_axis(level);
                (axis, stiller_end(points, frames, axis).unwrap_or_else(|| surface.head_end(axis)))
            }
        };
        if sign < 0.0 { Axis::ALL[axis as usize + 1] } else { axis }
    });
    [forward, up]
}

/// From the joints that are named as a tail to those named as a head. The middle stands in for either.
fn toward_head(joints: &[(String, Vec3)], middle: Vec3) -> Vec3 {
    let mean_of = |words: &[&str]| {
        let is_named = |name: &str| words.iter().any(|word| name.to_lowercase().contains(word));
        let named: Vec<_> = joints.iter().filter(|(name, _)| is_named(name)).map(|(_, at)| *at).collect();
        if named.is_empty() { middle } else { named.iter().sum::<Vec3>() / named.len() as f32 }
    };
    mean_of(&HEAD_WORDS) - mean_of(&TAIL_WORDS)
}

/// 1 if an axis' positive end moves far less in a stroke than its other end does, and -1 if far more.
fn stiller_end(points: &[Vec3], frames: &[Shape], axis: Axis) -> Option<f32> {
    const END_SHARE: f32 = 0.15;
    const FAR_MORE: f32 = 2.0;
    let (bounds, along) = (Bounds::around(points.iter().copied()), axis.to_vec3());
    let mut widest = [0.0_f32; 2];
    for frame in frames {
        for (&point, &moved) in points.iter().zip(&frame.points) {
            let share = (point - bounds.min).dot(along) / bounds.size().dot(along);
            if share.min(1.0 - share) < END_SHARE {
                let end = &mut widest[usize::from(share > 0.5)];
                *end = end.max(point.distance(moved));
            }
        }
    }
    let [negative, positive] = widest;
    (negative.max(positive) > FAR_MORE * negative.min(positive)).then_some((negative - positive).signum())
}

/// Points spread evenly over the triangles, measured from `middle`.
fn samples(points: &[Vec3], indices: &[u32], middle: Vec3) -> Vec<Vec3> {
    // Multiples of these fill a square evenly.
    const STEPS: Vec2 = Vec2::new(0.754_877_7, 0.569_840_3);
    let triangles =
        || indices.as_chunks::<3>().0.iter().map(|corners| corners.map(|i| points[i as usize] - middle));
    let area = |[a, b, c]: [Vec3; 3]| (b - a).as_dvec3().cross((c - a).as_dvec3()).length();
    let (total, mut so_far, mut samples) = (triangles().map(area).sum::<f64>(), 0.0, Vec::new());
    for [a, b, c] in triangles() {
        so_far += area([a, b, c]);
        while (samples.len() as f64) < so_far / total * SAMPLES as f64 {
            let share = (STEPS * samples.len() as f32).fract();
            let share = if share.element_sum() > 1.0 { 1.0 - share } else { share };
            samples.push(a + share.x * (b - a) + share.y * (c - a));
        }
    }
    samples
}

struct Surface {
    samples: Vec<Vec3>,
    size: Vec3,
    up: Axis,
}

impl Surface {
    fn extent(&self, axis: Axis) -> f32 {
        self.size.dot(axis.to_vec3())
    }

    /// Of two axes, the one from tail to nose. A ray is wider than it is long, but like any animal it is the same
    /// on the left as on the right, and not in front as behind.
    fn long_axis(&self, [usual, other]: [Axis; 2]) -> Axis {
        let (longer, unlike) =
            (self.extent(other) / self.extent(usual), [usual, other].map(|axis| self.asymmetry(axis)));
        let is_plainly_other = longer > 0.4 && unlike[1] > 2.0 * unlike[0] + 0.1;
        if is_plainly_other || (longer > 1.5 && unlike[0] < unlike[1] + 0.1) { other } else { usual }
    }

    /// The share of the surface that its mirror image along an axis does not cover.
    fn asymmetry(&self, axis: Axis) -> f32 {
        let cell = |point: Vec3| {
            let place = ((point / self.size.max_element() + 0.5) * SLICES as f32).as_usizevec3();
            place.to_array().iter().fold(0, |cell, &place| cell * SLICES + place.min(SLICES - 1))
        };
        let mut excess = vec![0_i32; SLICES.pow(3)];
        for &sample in &self.samples {
            excess[cell(sample)] += 1;
            excess[cell(sample.reflect(axis.to_vec3()))] -= 1;
        }
        excess.iter().map(|count| count.abs()).sum::<i32>() as f32 / (2 * SAMPLES) as f32
    }

    /// Positive if the head is toward the axis' positive end. It is the end without a tail fin, or else the
    /// bulkier one.
    fn head_end(&self, axis: Axis) -> f32 {
        let (along, up) = (axis.to_vec3(), self.up.to_vec3());
        let mut boxes = [(Vec2::MAX, Vec2::MIN); SLICES];
        for sample in &self.samples {
            let slice = ((sample.dot(along) / self.extent(axis) + 0.5) * SLICES as f32) as usize;
            let (low, high) = &mut boxes[slice.min(SLICES - 1)];
            let across = Vec2::new(sample.dot(up), sample.dot(along.cross(up)));
            (*low, *high) = (low.min(across), high.max(across));
        }
        let mut sections = boxes.map(|(low, high)| (high - low).max(Vec2::ZERO));
        let starts_with_fin = is_tail_fin(&sections);
        sections.reverse();
        match (starts_with_fin, is_tail_fin(&sections)) {
            (true, false) => 1.0,
            (false, true) => -1.0,
            _ if axis == Axis::PlusZ => 1.0,
            _ => {
                let from_middle = (0..SLICES).map(|slice| (SLICES / 2) as f32 - slice as f32);
                from_middle.zip(sections).map(|(ahead, section)| ahead * section.min_element().powi(2)).sum()
            }
        }
    }
}

/// Whether the first of these cross-sections make a thin blade, on a narrower stalk. One that is small beside the
/// body, like a manta's horns, does not count.
fn is_tail_fin(sections: &[Vec2; SLICES]) -> bool {
    let body = sections.iter().copied().fold(Vec2::ZERO, Vec2::max);
    (0..3).any(|slice| {
        let (blade, behind) = (sections[slice], &sections[slice + 1..slice + 6]);
        let stalk = behind.iter().map(|section| section.max_element()).fold(f32::MAX, f32::min);
        let is_large = blade.max_element() > 0.35 * body[blade.max_position()];
        is_large && blade.max_element() > 3.0 * blade.min_element() && blade.max_element() > 1.3 * stalk
    })
}
