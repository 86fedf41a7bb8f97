//! The glass as visitors stand at it: a row of upright windows, unrolled so that one x runs along them all.

use glam::{Vec2, Vec3, Vec3Swizzles};
use models::Bounds;
use serde::{Deserialize, Serialize};

use crate::{Dome, FlatWall, Panel, Wall};

/// Windows are joined if their edges are no farther apart than this.
const WIDEST_JOINT_M: f32 = 0.5;
/// A dome is stood in for by this many windows, all round.
const DOME_WINDOWS: i32 = 12;
/// Those reach at most this far above and below the level, and are left out if they show less than the least.
const STEEPEST_DEGREES: i32 = 60;
const LEAST_DEGREES: usize = 25;

/// The windows, from left to right. A flat wall is one; each wall of a room, and each face of a column, is one.
/// A *place on the glass* is a distance along them and a height. On the front wall it is the world's x and y.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Glass {
    pub windows: Vec<GlassWindow>,
}

/// An upright rectangle that panels fill, as their camera sees it. In its *own axes*, x and y are a place on
/// the glass, and z runs out of it toward the visitors.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct GlassWindow {
    /// In its own axes.
    pub eye: Vec3,
    pub low: Vec2,
    pub high: Vec2,
    /// The origin and the x of its own axes, in the world.
    pub origin: Vec3,
    pub right: Vec3,
    /// Whether another window goes on from its left side, and from its right.
    pub joined: [bool; 2],
}

impl Glass {
    pub(crate) fn of(wall: &Wall, tank: &Bounds, wraps: bool) -> Self {
        let columns = FlatWall::of(wall).columns();
        let has_own_cameras = wall.panels.iter().any(|panel| panel.eye.is_some() || panel.dome.is_some());
        let mut windows = Vec::new();
        if has_own_cameras || tank.max.z > 0.0 {
            windows = walls(wall, &columns);
            windows.extend(wall.panels.iter().flat_map(|panel| dome_windows(panel, tank)));
            windows.retain(|window| {
                let behind = window.behind(window.low.midpoint(window.high), -0.01);
                window.eye.z > 0.01 && tank.contains(behind.with_y(0.0))
            });
        }
        if windows.is_empty() {
            let eye = if wall.eye.z > 0.0 { wall.eye } else { wall.eye.with_z(1.0) };
            windows.push(GlassWindow::new(eye, Vec3::ZERO, Vec3::Z).filled_by(wall, &columns));
        }
        unroll(&mut windows);
        for left in 0..windows.len() {
            let right = (left + 1) % windows.len();
            let joint = windows[right].edges()[0] - windows[left].edges()[1];
            let joined = models::shortest(joint, wraps.then(|| tank.size().x)).length() < WIDEST_JOINT_M
                && (wraps || left != right);
            (windows[left].joined[1], windows[right].joined[0]) = (joined, joined);
        }
        Self { windows }
    }

    /// Where it begins and ends.
    pub fn x_range(&self) -> std::ops::RangeInclusive<f32> {
        self.windows[0].low.x..=self.windows[self.windows.len() - 1].high.x
    }

    pub fn length_m(&self) -> f32 {
        self.x_range().end() - self.x_range().start()
    }

    /// The height of its shortest window, by which signs are sized.
    pub fn least_height_m(&self) -> f32 {
        self.windows.iter().map(|window| window.size().y).fold(f32::MAX, f32::min)
    }

    /// The place that is these shares of the way along the glass and up it.
    pub fn at_shares(&self, shares: Vec2) -> Vec2 {
        self.at_height(self.x_range().start() + self.length_m() * shares.x, shares.y)
    }

    /// The place that is a share of the way up the glass at `x`.
    pub fn at_height(&self, x: f32, share: f32) -> Vec2 {
        let window = self.window_at(x);
        Vec2::new(x, window.low.y + window.size().y * share)
    }

    /// The window that holds `x`, or the one at that end.
    pub fn window_at(&self, x: f32) -> &GlassWindow {
        self.windows.iter().rfind(|window| window.low.x <= x).unwrap_or(&self.windows[0])
    }

    /// The window in which a point shows, or which it is nearest to showing in, whatever its height.
    pub fn window_showing(&self, point: Vec3) -> &GlassWindow {
        let cos_of_miss = |window: &&GlassWindow| {
            let x = window.on_glass(point).x.max(window.low.x).min(window.high.x);
            let [to_point, to_glass] = [window.to_own(point), Vec3::X * x].map(|at| (at - window.eye).xz());
            to_point.normalize_or_zero().dot(to_glass.normalize_or_zero())
        };
        self.windows.iter().max_by(|a, b| cos_of_miss(a).total_cmp(&cos_of_miss(b))).expect("it has a window")
    }

    /// Where on the glass a point shows.
    pub fn on_glass(&self, point: Vec3) -> Vec2 {
        self.window_showing(point).on_glass(point)
    }

    /// As [`GlassWindow::behind`].
    pub fn behind(&self, on_glass: Vec2, z: f32) -> Vec3 {
        self.window_at(on_glass.x).behind(on_glass, z)
    }
}

/// A window for each run of columns that share a plane and an eye.
fn walls(wall: &Wall, columns: &[Vec<usize>]) -> Vec<GlassWindow> {
    let mut runs: Vec<(GlassWindow, Vec<Vec<usize>>)> = Vec::new();
    for column in columns {
        let Some(&first) = column.iter().find(|&&panel| wall.panels[panel].is_upright()) else { continue };
        let (panel, eye) = (&wall.panels[first], wall.camera(first).eye);
        let goes_on = |window: &GlassWindow| {
            let corners = [panel.upper_left, panel.upper_right].map(|corner| corner - panel.up() / 2.0);
            window.to_world(window.eye).distance(eye) < 1e-3
                && corners.iter().all(|&corner| window.to_own(corner).z.abs() < 0.05)
        };
        match runs.last_mut().filter(|(window, _)| goes_on(window)) {
            Some((_, run)) => run.push(column.clone()),
            None => runs.push((GlassWindow::new(eye, panel.centre(), panel.normal()), vec![column.clone()])),
        }
    }
    runs.into_iter().map(|(window, run)| window.filled_by(wall, &run)).collect()
}

/// Windows that touch a dome's sphere round its middle, each as high as the dome shows water in it.
fn dome_windows(panel: &Panel, tank: &Bounds) -> Vec<GlassWindow> {
    let Some(Dome { centre, radius_m, field_of_view_rad }) = panel.dome else { return Vec::new() };
    let half_m = radius_m * libm::tanf(std::f32::consts::PI / DOME_WINDOWS as f32);
    let mut windows = Vec::new();
    for n in 1 - DOME_WINDOWS / 2..=DOME_WINDOWS / 2 {
        let turn = Vec2::from_angle(n as f32 / DOME_WINDOWS as f32 * std::f32::consts::TAU);
        let ahead = Vec3::new(turn.y, 0.0, -turn.x);
        let window = GlassWindow::new(centre, centre + ahead * radius_m, -ahead);
        let sides = [-half_m, half_m].map(|aside_m| window.eye.x + aside_m);
        let shows = |&y: &f32| {
            let rays = sides.map(|x| window.behind(Vec2::new(x, y), 0.0) - centre);
            (tank.min.y..tank.max.y).contains(&y)
                && rays.iter().all(|ray| ray.angle_between(-panel.normal()) < field_of_view_rad / 2.0)
        };
        let height = |degrees: i32| centre.y + radius_m * libm::tanf((degrees as f32).to_radians());
        let heights: Vec<f32> = (-STEEPEST_DEGREES..=STEEPEST_DEGREES).map(height).filter(shows).collect();
        if heights.len() >= LEAST_DEGREES {
            let (low, high) =
                (Vec2::new(sides[0], heights[0]), Vec2::new(sides[1], heights[heights.len() - 1]));
            windows.push(GlassWindow { low, high, ..window });
        }
    }
    windows
}

/// Slides each window's own x so that it goes on from its neighbour's, outward from the front one.
fn unroll(windows: &mut [GlassWindow]) {
    let gap_m =
        |left: &GlassWindow, right: &GlassWindow| (right.edges()[0] - left.edges()[1]).dot(right.right);
    let front = (0..windows.len()).min_by(|&a, &b| windows[b].right.x.total_cmp(&windows[a].right.x));
    let front = front.expect("there is a window");
    for n in front + 1..windows.len() {
        windows[n]
            .slide(windows[n - 1].high.x + gap_m(&windows[n - 1], &windows[n]).max(0.0) - windows[n].low.x);
    }
    for n in (0..front).rev() {
        windows[n]
            .slide(windows[n + 1].low.x - gap_m(&windows[n], &windows[n + 1]).max(0.0) - windows[n].high.x);
    }
}

impl GlassWindow {
    /// An empty window in the upright plane through a point, facing as nearly as it can along `normal`.
    fn new(eye: Vec3, through: Vec3, normal: Vec3) -> Self {
        let normal = normal.with_y(0.0).normalize();
        let (origin, right) = (normal * normal.dot(through), Vec3::Y.cross(normal));
        let window = Self { eye, low: Vec2::ZERO, high: Vec2::ZERO, origin, right, joined: [false; 2] };
        Self { eye: window.to_own(eye), ..window }
    }

    /// As wide as some columns of panels, and as tall as the shortest. Floors and ceilings count only if there
    /// is nothing else.
    fn filled_by(self, wall: &Wall, columns: &[Vec<usize>]) -> Self {
        let has_upright = wall.panels.iter().any(Panel::is_upright);
        let (mut low, mut high) = (Vec2::new(f32::MAX, f32::MIN), Vec2::new(f32::MIN, f32::MAX));
        for column in columns {
            let panels = column.iter().map(|&panel| &wall.panels[panel]);
            let corners = panels.filter(|panel| panel.is_upright() || !has_upright).flat_map(Panel::corners);
            let (least, most) = (corners.map(|corner| self.on_glass(corner)))
                .fold((Vec2::MAX, Vec2::MIN), |(least, most), at| (least.min(at), most.max(at)));
            if least.x <= most.x {
                low = Vec2::new(low.x.min(least.x), low.y.max(least.y));
                high = Vec2::new(high.x.max(most.x), high.y.min(most.y));
            }
        }
        // Columns that share no height leave the gap between them.
        Self { low: low.min(high), high: low.max(high), ..self }
    }

    fn slide(&mut self, by_m: f32) {
        (self.eye.x, self.low.x, self.high.x) = (self.eye.x + by_m, self.low.x + by_m, self.high.x + by_m);
        self.origin -= self.right * by_m;
    }

    /// Where its left and right sides stand on the sand.
    fn edges(&self) -> [Vec3; 2] {
        [self.low.x, self.high.x].map(|x| self.to_world(Vec3::X * x))
    }

    pub fn size(&self) -> Vec2 {
        self.high - self.low
    }

    pub fn to_own(&self, point: Vec3) -> Vec3 {
        self.direction_to_own(point - self.origin)
    }

    pub fn to_world(&self, own: Vec3) -> Vec3 {
        self.origin + self.direction_to_world(own)
    }

    pub fn direction_to_own(&self, direction: Vec3) -> Vec3 {
        Vec3::new(direction.dot(self.right), direction.y, direction.dot(self.right.cross(Vec3::Y)))
    }

    pub fn direction_to_world(&self, own: Vec3) -> Vec3 {
        self.right * own.x + Vec3::Y * own.y + self.right.cross(Vec3::Y) * own.z
    }

    /// Where on the glass a point shows. A point beside or behind the eye is taken as far off to that side.
    pub fn on_glass(&self, point: Vec3) -> Vec2 {
        let from_eye = self.to_own(point) - self.eye;
        self.eye.truncate() + from_eye.truncate() * self.eye.z / (-from_eye.z).max(0.2 * self.eye.z)
    }

    /// The point that shows at a place on the glass, and whose own z is `z`.
    pub fn behind(&self, on_glass: Vec2, z: f32) -> Vec3 {
        let in_glass = on_glass.extend(0.0);
        self.to_world(in_glass + (self.eye - in_glass) * z / self.eye.z)
    }
}
