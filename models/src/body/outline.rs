//! A body seen from the side. Points here are (along from the nose, up).

use glam::{Vec2, Vec3};

use super::brushwork::depth_in;
use super::{Body, Fin, Profile, Tail};
use crate::curves::{bezier, catmull_rom};

const CURVE_POINTS: usize = 12;

/// The trunk at one place along it.
#[derive(Clone, Copy)]
pub(super) struct Section {
    pub rise: f32,
    pub half_height: f32,
    pub half_width: f32,
}

impl Profile {
    pub(super) fn at(&self, along: f32) -> Section {
        let share = (along / self.trunk).clamp(0.0, 1.0);
        // Straight to the second point would make a cone. This rounds the nose.
        let span = share * (self.height.len().max(2) - 1) as f32;
        let blunt = if span < 1.0 {
            share * (span.powf(0.62) - 0.38 * span * span * (1.0 - span)) / span.max(1e-6)
        } else {
            share
        };
        Section {
            rise: spline(&self.rise, share),
            half_height: spline(&self.height, blunt).max(0.0) / 2.0,
            half_width: spline(&self.width, blunt).max(0.0) / 2.0,
        }
    }

    /// Roughly how far a point in the body's space is outside the trunk.
    pub(super) fn clearance(&self, point: Vec3) -> f32 {
        let section = self.at(0.5 - point.x);
        let offset = Vec2::new(point.y - section.rise, point.z);
        let radii = Vec2::new(section.half_height, section.half_width).max(Vec2::splat(0.008));
        let aside = offset.length() * (1.0 - (offset / radii).length().max(1e-3).recip());
        let behind = 0.5 - point.x - self.trunk;
        if behind > 0.0 { aside.max(0.0) + behind } else { aside }
    }
}

/// A Catmull-Rom curve through evenly spaced values.
pub(super) fn spline(values: &[f32], share: f32) -> f32 {
    let place = share * (values.len() - 1) as f32;
    let (i, t) = (place as usize, place.fract());
    let [a, b, c, d] = [i.saturating_sub(1), i, i + 1, i + 2].map(|i| values[i.min(values.len() - 1)]);
    let a = if i == 0 { 2.0 * b - c } else { a };
    catmull_rom([a, b, c, d], t)
}

fn curve(points: [Vec2; 3]) -> impl Iterator<Item = Vec2> {
    (0..CURVE_POINTS).map(move |i| bezier(points, i as f32 / CURVE_POINTS as f32))
}

/// Blunts the corners of an edge, more with each pass. Its ends stay where they are.
fn blunted(mut edge: Vec<Vec2>, passes: f32) -> Vec<Vec2> {
    for _ in 0..passes as usize {
        let between: Vec<_> =
            edge.windows(3).map(|three| three[1].midpoint(three[0].midpoint(three[2]))).collect();
        edge.splice(1..=between.len(), between);
    }
    edge
}

/// A fin's edge from the front of its root, by its tip, to the back of its root.
pub(super) fn fin_edge(front: Vec2, tip: Vec2, back: Vec2, fullness: f32) -> Vec<Vec2> {
    let leading = Vec2::new(front.x + 0.38 * (tip.x - front.x), front.y + 0.7 * (tip.y - front.y));
    let middle = (tip + back) / 2.0;
    let trailing = middle + (middle - front) * 0.55 * fullness;
    let edge = curve([front, leading, tip]).chain(curve([tip, trailing, back])).chain([back]);
    blunted(edge.collect(), 2.0 + 10.0 * fullness.max(0.0))
}

/// Lines from a fin's leading edge to its trailing edge, from root to tip.
pub(super) fn ribs(edge: &[Vec2]) -> impl DoubleEndedIterator<Item = [Vec2; 2]> {
    (0..=CURVE_POINTS).map(|i| [edge[i], edge[2 * CURVE_POINTS - i]])
}

/// One of the fins that lie in the body's middle plane.
pub(super) struct FlatFin {
    pub edge: Vec<Vec2>,
    pub ribs: Vec<[Vec2; 2]>,
    /// Where its rays would meet.
    pub hub: Vec2,
}

impl FlatFin {
    /// `side` is 1 on the back and -1 on the belly.
    fn standing(fin: &Fin, side: f32, profile: &Profile) -> Self {
        let root = |along: f32, depth: f32| {
            let section = profile.at(along);
            Vec2::new(along, section.rise + side * depth * section.half_height)
        };
        let (front, back) = (root(fin.at, 0.9), root(fin.at + fin.base, 0.9));
        let tip = Vec2::new((fin.at + fin.sweep).min(1.0), root(fin.at, 1.0).y + side * fin.reach);
        let mut edge = fin_edge(front, tip, back, fin.fullness);
        let buried = [root(fin.at, 0.5), root(fin.at + fin.base, 0.5)];
        let ribs = [buried].into_iter().chain(ribs(&edge)).collect();
        edge.push(root(fin.at + fin.base / 2.0, 0.0));
        Self { edge, ribs, hub: Vec2::new(fin.at - fin.sweep, front.y - side * (fin.reach + fin.base)) }
    }

    fn tail(tail: &Tail, profile: &Profile) -> Self {
        let span = 1.0 - profile.trunk;
        let (end, root) = (profile.at(profile.trunk), profile.at(profile.trunk - 0.25 * span));
        let point = |along: f32, up: f32| Vec2::new(profile.trunk + along * span, end.rise + up);
        let (longest, tips_at) = (tail.upper.max(tail.lower).max(1e-3), 1.0 + 0.45 * tail.fork.min(0.0));
        let notch = point(1.0 - 0.75 * tail.fork.max(0.0), 0.0);
        let lobe = |reach: f32, side: f32| {
            let tip = point(tips_at * (0.2 + 0.8 * reach / longest), side * reach);
            let start = point(-0.25, root.rise - end.rise + side * root.half_height * 0.8);
            let inner = Vec2::new(
                notch.x + 0.2 * (tip.x - notch.x),
                (notch.y + tip.y) / 2.0 - 0.3 * side * reach * tail.fork.min(0.0),
            );
            let leading = curve([start, point(0.3 * tips_at, side * reach * 0.65), tip]);
            let edge = leading.chain(curve([tip, inner, notch])).chain([notch]);
            blunted(edge.collect(), 1.0 + 90.0 * (0.6 - tail.fork).clamp(0.0, 0.2))
        };
        let (upper, lower) = (lobe(tail.upper, 1.0), lobe(tail.lower, -1.0));
        Self {
            ribs: ribs(&lower).rev().chain(ribs(&upper)).collect(),
            edge: upper.iter().chain(lower.iter().rev()).copied().collect(),
            hub: point(-0.5, 0.0),
        }
    }

    pub fn box_and_hub(&self) -> [Vec2; 3] {
        let edge = || self.edge.iter().copied();
        [edge().fold(Vec2::MAX, Vec2::min), edge().fold(Vec2::MIN, Vec2::max), self.hub]
    }

    /// How far inside its edge a point is; negative outside.
    pub fn depth(&self, point: Vec2) -> f32 {
        let sides = self.edge.iter().zip(self.edge.iter().cycle().skip(1));
        depth_in(sides.map(|(&a, &b)| [a, b]), point).0
    }
}

/// The trunk and the flat fins, seen from the side.
pub(super) struct Outline<'a> {
    pub profile: &'a Profile,
    pub fins: Vec<FlatFin>,
}

impl<'a> Outline<'a> {
    pub fn of(body: &'a Body) -> Self {
        let (profile, fins) = (&body.profile, &body.fins);
        let standing = [(fins.dorsal, 1.0), (fins.adipose, 1.0), (fins.anal, -1.0)];
        let standing =
            standing.into_iter().filter_map(|(fin, side)| Some(FlatFin::standing(&fin?, side, profile)));
        Self {
            profile,
            fins: standing.chain(fins.caudal.map(|tail| FlatFin::tail(&tail, profile))).collect(),
        }
    }

    /// How far the outline reaches above or below the axis, with a little clear space.
    pub fn half_height(&self) -> f32 {
        let trunk =
            (0..=32).map(|i| self.profile.at(i as f32 / 32.0)).map(|at| at.rise.abs() + at.half_height);
        let fins = self.fins.iter().flat_map(|fin| &fin.edge).map(|point| point.y.abs());
        trunk.chain(fins).fold(0.01, f32::max) * 1.1
    }
}
