//! The off-axis view from an eye through a rectangle, which is what a graphics card can draw.

use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};
use models::Bounds;

use crate::{Camera, Projection};

/// An eye, and a rectangle given by one corner and its two sides.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlanarView {
    pub eye: Vec3,
    pub lower_left: Vec3,
    pub across: Vec3,
    pub up: Vec3,
}

impl Camera {
    /// Whether a ball may show in its picture, as [`Frustum`] judges that.
    pub fn may_show_ball(&self, centre: Vec3, radius_m: f32) -> bool {
        self.planar_views(1.0).iter().any(|view| view.frustum().may_show_ball(centre, radius_m))
    }

    /// The views that make up its picture. A fisheye's are the parts that it needs of the faces of a cube
    /// around the eye, `face_distance_m` away.
    pub fn planar_views(&self, face_distance_m: f32) -> Vec<PlanarView> {
        let eye = self.eye;
        let (axes, half_rad) = match self.projection {
            Projection::Planar { lower_left, across, up } => {
                return vec![PlanarView { eye, lower_left, across, up }];
            }
            Projection::Fisheye { axes, field_of_view_rad } => {
                (axes * face_distance_m, field_of_view_rad / 2.0)
            }
        };
        let (right, up, ahead) = (axes.x_axis, axes.y_axis, axes.z_axis);
        // Each face's own axes run from -1 to 1. A side face has `ahead` as its up.
        let face = |middle: Vec3, up: Vec3, low: Vec2, high: Vec2| {
            let whole = PlanarView {
                eye,
                lower_left: eye + middle - middle.cross(up) / face_distance_m - up,
                across: 2.0 * middle.cross(up) / face_distance_m,
                up: 2.0 * up,
            };
            whole.part((low + 1.0) / 2.0, (high + 1.0) / 2.0)
        };
        let reach = Vec2::splat(half_rad.min(std::f32::consts::FRAC_PI_4).tan());
        let mut views = vec![face(ahead, up, -reach, reach)];
        let rim = half_rad.cos() / half_rad.sin().abs();
        // Past a right angle, the rim dips lowest at a side face's edges.
        let lowest = rim.min(rim * std::f32::consts::SQRT_2);
        if lowest < 1.0 {
            let low = Vec2::new(-1.0, lowest.max(-1.0));
            views.extend([right, up, -right, -up].map(|side| face(side, ahead, low, Vec2::ONE)));
        }
        if lowest < -1.0 {
            views.push(face(-ahead, up, -Vec2::ONE, Vec2::ONE));
        }
        views
    }
}

impl PlanarView {
    /// Width and height, in metres.
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.across.length(), self.up.length())
    }

    /// How far the eye is from the rectangle's plane.
    pub fn distance_m(&self) -> f32 {
        (self.eye - self.lower_left).dot(self.across.cross(self.up).normalize())
    }

    /// From a place in the rectangle, with 1 as its third coordinate, to the way from the eye.
    pub fn rays(&self) -> Mat3 {
        Mat3::from_cols(self.across, self.up, self.lower_left - self.eye)
    }

    /// The view between two places, which run from 0 at the lower left to 1 at the upper right, or beyond.
    pub fn part(&self, low: Vec2, high: Vec2) -> Self {
        let lower_left = self.lower_left + self.across * low.x + self.up * low.y;
        Self {
            eye: self.eye,
            lower_left,
            across: self.across * (high.x - low.x),
            up: self.up * (high.y - low.y),
        }
    }

    /// The view through a rectangle that is this much larger on every side.
    pub fn grown(&self, by_m: f32) -> Self {
        let share = by_m / self.size();
        self.part(-share, 1.0 + share)
    }

    /// From the world to clip space. The corners of the picture land on the corners of the screen,
    /// even if they were measured a little out of square. There is no far plane.
    pub fn projection(&self, near_m: f32) -> Mat4 {
        let (half_across, half_up) = (self.across / 2.0, self.up / 2.0);
        let to_centre = self.lower_left + half_across + half_up - self.eye;
        let axes = Mat4::from_cols(
            half_across.extend(0.0),
            half_up.extend(0.0),
            to_centre.extend(0.0),
            self.eye.extend(1.0),
        );
        // In those axes the rectangle is the square from (-1, -1, 1) to (1, 1, 1).
        let near = near_m / self.distance_m();
        Mat4::from_cols(Vec4::X, Vec4::Y, Vec4::new(0.0, 0.0, 1.0, 1.0), Vec4::Z * -2.0 * near)
            * axes.inverse()
    }

    pub fn frustum(&self) -> Frustum {
        let first = self.lower_left - self.eye;
        let rays = [first, first + self.up, first + self.up + self.across, first + self.across];
        Frustum {
            eye: self.eye,
            inward: std::array::from_fn(|i| rays[i].cross(rays[(i + 1) % 4]).normalize()),
        }
    }
}

/// The pyramid of water that shows in a view. Its tests are never false for what shows, and are sometimes true
/// for what is just outside an edge.
#[derive(Clone, Copy, Debug)]
pub struct Frustum {
    eye: Vec3,
    inward: [Vec3; 4],
}

impl Frustum {
    #[inline]
    pub fn may_show_ball(&self, centre: Vec3, radius_m: f32) -> bool {
        self.inward.iter().all(|normal| normal.dot(centre - self.eye) >= -radius_m)
    }

    #[inline]
    pub fn may_show_box(&self, bounds: &Bounds) -> bool {
        self.may_show_swept_box(bounds, Vec3::ZERO)
    }

    /// Whether a box may show anywhere on its way as it moves by `sweep`.
    #[inline]
    pub(crate) fn may_show_swept_box(&self, bounds: &Bounds, sweep: Vec3) -> bool {
        let (centre, half) = (bounds.centre() - self.eye, bounds.size() / 2.0);
        self.inward
            .iter()
            .all(|normal| normal.dot(centre) + normal.dot(sweep).max(0.0) >= -normal.abs().dot(half))
    }
}
