//! How a flat sheet appears to a camera.

use glam::{Mat3, Vec2};
use paper::LeastSquares;

/// A point on the sheet, where it is in the photograph, and how much that is trusted.
#[derive(Clone, Copy, Debug)]
pub struct Match {
    pub on_sheet: Vec2,
    pub in_photo: Vec2,
    pub weight: f32,
}

/// Takes points on a plane to their places in a view of it.
#[derive(Clone, Copy, Debug)]
pub struct Homography(Mat3);

impl Homography {
    /// From the sheet to the photograph. Where the matches leave the perspective in doubt, it has little.
    pub fn fit(matches: &[Match]) -> Option<Self> {
        const UNIT_MM: f32 = 100.0;
        let middle_and_spread = |point: fn(&Match) -> Vec2| {
            let middle = matches.iter().map(point).sum::<Vec2>() / matches.len() as f32;
            (middle, matches.iter().map(|one| point(one).distance(middle)).sum::<f32>())
        };
        let (from, spread_mm) = middle_and_spread(|one| one.on_sheet);
        let (to, spread_pixels) = middle_and_spread(|one| one.in_photo);
        let unit_pixels = UNIT_MM * spread_pixels / spread_mm;
        let mut equations = LeastSquares::default();
        for one in matches {
            let (Vec2 { x, y }, seen) = ((one.on_sheet - from) / UNIT_MM, (one.in_photo - to) / unit_pixels);
            equations.add([x, y, 1.0, 0.0, 0.0, 0.0, -x * seen.x, -y * seen.x], seen.x, one.weight);
            equations.add([0.0, 0.0, 0.0, x, y, 1.0, -x * seen.y, -y * seen.y], seen.y, one.weight);
        }
        for perspective in [6, 7] {
            equations.add(std::array::from_fn(|term| f32::from(term == perspective)), 0.0, 1e-4);
        }
        let [a, b, c, d, e, f, g, h] = equations.solve()?;
        let placed =
            |unit: f32, middle: Vec2| Mat3::from_scale_angle_translation(Vec2::splat(unit), 0.0, middle);
        let between_units = Mat3::from_cols_array(&[a, d, g, b, e, h, c, f, 1.0]);
        let matrix = placed(unit_pixels, to) * between_units * placed(UNIT_MM, from).inverse();
        (matrix.is_finite() && between_units.determinant().abs() > 0.05).then_some(Self(matrix))
    }

    #[inline]
    pub fn apply(&self, point: Vec2) -> Vec2 {
        let seen = self.0 * point.extend(1.0);
        seen.truncate() / seen.z
    }

    pub fn inverse(&self) -> Self {
        Self(self.0.inverse())
    }

    /// How many times longer things are near this point once it has been applied.
    pub fn scale_at(&self, point: Vec2) -> f32 {
        let [across, down] = Vec2::AXES.map(|step| self.apply(point + step) - self.apply(point));
        across.perp_dot(down).abs().sqrt()
    }
}

/// The matches for the corners of a square, given clockwise from its upper left.
pub fn square_matches(middle: Vec2, side: f32, in_photo: [Vec2; 4], weight: f32) -> [Match; 4] {
    let on_sheet = crate::layout::CORNERS.map(|corner| middle + corner * side / 2.0);
    [0, 1, 2, 3].map(|n| Match { on_sheet: on_sheet[n], in_photo: in_photo[n], weight })
}
