//! The shape of the sand. `sand.glsl` says what a vertex's `place` holds.

use exhibit_config::{Bundle, Quality};
use glam::{Vec2, Vec3, Vec3Swizzles};
use models::body::{BodyPart, Mesh, Vertex};
use models::noise::noise;
use models::{Bounds, Material, Shape, ramp};

use crate::lighting::HORIZON_VISIBILITIES;

/// For each level of detail, about how many squares the foreground has, and how many lie between it and the horizon.
const SQUARES: [(f32, usize); 3] = [(150.0, 5), (2500.0, 14), (9000.0, 20)];

/// Over this distance, the sand at the edge of the foreground becomes as soft as that beyond it.
const SOFTENING_M: f32 = 0.9;

/// The part of the world that is drawn sharply: the tank and the panels, with a little round them. What is beyond
/// it is behind every creature.
pub(crate) fn foreground(bundle: &Bundle) -> Bounds {
    let corners =
        bundle.wall.panels.iter().filter(|panel| panel.dome.is_none()).flat_map(|panel| panel.corners());
    let all = bundle.tank.union(&Bounds::around(corners));
    // The end panels of a tank that wraps see past its ends.
    let beyond =
        Vec3::X * if bundle.wraps { all.size().z } else { 0.0 } + 0.08 * bundle.tank.size().min_element();
    Bounds { min: all.min - beyond, max: all.max + beyond }
}

/// The sea floor. It is flat in the foreground and in the room. Beyond, it falls away into a gully, so that far
/// kelp rises out of the deep, between two banks.
pub(super) struct Sand<'a> {
    bundle: &'a Bundle,
    pub foreground: Bounds,
}

impl<'a> Sand<'a> {
    pub fn of(bundle: &'a Bundle) -> Self {
        Self { bundle, foreground: foreground(bundle) }
    }

    /// How far a point is outside the foreground, on the level.
    pub fn beyond_m(&self, at: Vec3) -> f32 {
        at.xz().distance(at.clamp(self.foreground.min, self.foreground.max).xz())
    }

    /// The point of the sand that is under or over this one.
    pub fn at(&self, at: Vec3) -> Vec3 {
        const GULLY_SLOPE: f32 = -0.11;
        const BANK_SLOPE: f32 = 0.13;
        const DUNE_HEIGHT_M: f32 = 0.3;
        // A tank that wraps is the same all along.
        let level = Vec3::new(if self.bundle.wraps { 0.0 } else { at.x }, 0.0, at.z);
        let wet = ramp(0.0, -1.0, self.bundle.room.depth_m(level.with_y(self.bundle.wall.eye.y)));
        let beyond_m = self.beyond_m(level) * wet;
        let aside = level.x.abs() / (self.foreground.max.x + 0.5 * beyond_m);
        let slope = GULLY_SLOPE + (BANK_SLOPE - GULLY_SLOPE) * ramp(0.35, 1.1, aside);
        let dunes = (noise(level * 0.6) - 0.4) * DUNE_HEIGHT_M;
        let height_m =
            ramp(0.0, 2.0, beyond_m) * dunes + slope * beyond_m.min(12.0) * beyond_m / (beyond_m + 2.0);
        at.with_y(height_m * self.bundle.habitat.floor.map_or(0.0, |floor| floor.relief))
    }

    /// How much of the sky the rocks and kelp leave to a point of the sand.
    fn open(&self, at: Vec3) -> f32 {
        const LEAST_OPEN: f32 = 0.15;
        let left_by = |obstacle: &models::Obstacle| {
            let Shape::Round { centre, radii, .. } = obstacle.shape else { return 1.0 };
            let (radii, hidden) =
                if obstacle.material == Material::Kelp { (Vec2::splat(0.2), 0.4) } else { (radii.xz(), 0.8) };
            let away = (models::shortest(at - centre, self.bundle.period_m()).xz() / radii).length();
            1.0 - hidden * ramp(1.9, 0.8, away).powi(2) * ramp(2.0 * radii.x, radii.x, centre.y)
        };
        self.bundle.scenery.iter().map(left_by).product::<f32>().max(LEAST_OPEN)
    }

    /// Even squares over the foreground and, `to_horizon`, ever larger ones beyond it.
    pub fn mesh(&self, detail: Quality, to_horizon: bool) -> Mesh {
        let (squares, skirt) = SQUARES[detail as usize];
        let (low, size) = (self.foreground.min.xz(), self.foreground.size().xz());
        let inner = (size * (squares / size.element_product()).sqrt()).ceil().min(Vec2::splat(400.0));
        let skirt = Vec2::splat(if to_horizon { skirt as f32 } else { 0.0 });
        let horizon_m = HORIZON_VISIBILITIES * self.bundle.optics.visibility_m(&self.bundle.tank);
        let (whole, point) = (inner + 2.0 * skirt, |at: Vec2| self.at(Vec3::new(at.x, 0.0, at.y)));
        // The edge beside the room is out of sight, so the sand there stays sharp.
        let wet = |at: Vec2| {
            ramp(
                0.0,
                -SOFTENING_M,
                self.bundle.room.depth_m(Vec3::new(at.x, self.bundle.wall.eye.y, at.y)) + SOFTENING_M,
            )
        };
        let mut mesh = Mesh::default();
        mesh.add_grid(whole.x as usize, whole.y as usize, |x, z| {
            let square = (Vec2::new(x, z) * whole).round() - skirt;
            let within = square.clamp(Vec2::ZERO, inner);
            let out = (square - within) / skirt.max(Vec2::ONE);
            let at = low + size * within / inner + horizon_m * out * (0.2 + 0.8 * out * out);
            let slope = |along: Vec2| point(at + along * 0.1) - point(at - along * 0.1);
            let from_edge_m = (at - low).min(low + size - at).min_element();
            let softness = if to_horizon { 0.0 } else { ramp(SOFTENING_M, 0.0, from_edge_m) * wet(at) };
            let (normal, place) =
                (slope(Vec2::Y).cross(slope(Vec2::X)).normalize(), Vec2::new(self.open(point(at)), softness));
            Vertex::new(BodyPart::Trunk, point(at), normal, place)
        });
        mesh
    }
}
