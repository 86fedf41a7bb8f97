//! Where a show's round close-up goes on the wall.

use glam::{Vec2, Vec3};

use crate::{GlassWindow, Wall};

/// A disc on the glass. Its *own* places are in radii from its middle.
#[derive(Clone, Copy, Debug)]
pub struct CloseUpPlace {
    pub window: GlassWindow,
    pub centre: Vec2,
    pub radius_m: f32,
}

impl CloseUpPlace {
    /// High at the left of the front wall. It moves aside if it must, so that no bezel crosses its middle.
    pub fn on(wall: &Wall) -> Self {
        let (window, areas) = (*wall.glass.window_at(0.0), wall.text_areas());
        let radius_m = (0.3 * window.size().y).min(0.24 * wall.glass.length_m());
        let x = (window.low.x + 1.1 * radius_m).min(window.low.x.midpoint(window.high.x));
        let (corner, half) = (Vec2::new(x, window.high.y - 1.1 * radius_m), 0.25 * radius_m);
        let is_clear = |centre: &Vec2| {
            areas
                .iter()
                .any(|area| (area.low + half).cmple(*centre).all() && (area.high - half).cmpge(*centre).all())
        };
        let mut tries = [[0.0, 0.0], [0.5, 0.0], [0.0, -0.3], [0.5, -0.3]]
            .into_iter()
            .map(|by| corner + Vec2::from(by) * radius_m);
        Self { window, centre: tries.find(is_clear).unwrap_or(corner), radius_m }
    }

    /// Where a point in the water shows, in its own units, if it shows in the same window.
    pub fn own_place_of(&self, wall: &Wall, point: Vec3) -> Option<Vec2> {
        let is_in_window = *wall.glass.window_showing(point) == self.window;
        is_in_window.then(|| (self.window.on_glass(point) - self.centre) / self.radius_m)
    }

    pub fn hides(&self, wall: &Wall, point: Vec3) -> bool {
        self.own_place_of(wall, point).is_some_and(|at| at.length() < 1.0)
    }
}
