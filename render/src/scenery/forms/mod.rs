//! The meshes of the general forms. Each fills the shapes that stand for it in the simulation.

mod forked;
mod leaves;
mod rounded;
mod tentacles;

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use models::habitat::{Form, SceneryKind};
use models::noise::{branch, dice};
use models::triangles::grid_indices;

const GOLDEN_ANGLE_RAD: f32 = 2.399_963;

/// `form_shape.glsl` says what these hold.
#[derive(Clone, Copy)]
pub(super) struct FormVertex {
    pub point: [f32; 3],
    normal: [f32; 3],
    place: [f32; 4],
}
glium::implement_vertex!(FormVertex, point, normal, place);

/// How a point of a surface is lit, coloured and moved.
#[derive(Clone, Copy, Default)]
struct Marks {
    /// How open to the light it is.
    open: f32,
    /// How much of the tips' colour it has.
    tip: f32,
    /// How far it is from what holds it still, in metres.
    loose_m: f32,
    /// From 0 to 1, and the same over one branch, leaf or tentacle.
    part: f32,
}

/// One mesh of one kind. It is built in metres of the kind's size, and kept in its unit box.
pub(super) struct FormMesh<'a> {
    kind: &'a SceneryKind,
    /// Half its width, its height, and half its depth.
    radii: Vec3,
    seed: u32,
    /// From 0, the coarsest, to 4.
    level: usize,
    pub vertices: Vec<FormVertex>,
    pub indices: Vec<u32>,
}

/// Whether a form has sheets that are seen from both sides.
pub(super) fn is_thin(form: Form) -> bool {
    use Form::{Bush, Fan, Grass, Model, Plant, Roots, Spines};
    matches!(form, Bush | Fan | Grass | Model | Plant | Roots | Spines)
}

pub(super) fn mesh(kind: &SceneryKind, variant: u32, level: usize) -> FormMesh<'_> {
    let radii = Vec3::from(kind.size) * Vec3::new(0.5, 1.0, 0.5);
    let seed = branch(variant, kind.parts());
    let mut mesh = FormMesh { kind, radii, seed, level, vertices: Vec::new(), indices: Vec::new() };
    match kind.form {
        Form::Branching => mesh.add_branches(),
        Form::Fan => mesh.add_fan(),
        Form::Table => mesh.add_table(),
        Form::Dome => mesh.add_mounds(),
        Form::Tubes => mesh.add_hollow_tubes(),
        Form::Tentacles => mesh.add_tentacles(),
        Form::Bush => mesh.add_bush(),
        Form::Grass => mesh.add_grass(),
        Form::Roots => mesh.add_roots(),
        Form::Spines => mesh.add_spines(),
        Form::Rock | Form::Smooth | Form::Plant | Form::Model => {}
    }
    mesh
}

/// A level unit vector, at a share of a turn.
fn around(turns: f32) -> Vec3 {
    let way = Vec2::from_angle(turns * TAU);
    Vec3::new(way.x, 0.0, way.y)
}

/// The `n`th of `count` directions that are spread evenly from straight up down to a height on the unit ball.
fn spread_out(n: u32, count: u32, lowest: f32) -> Vec3 {
    let up = 1.0 - (1.0 - lowest) * (n as f32 + 0.5) / count as f32;
    around(n as f32 * GOLDEN_ANGLE_RAD / TAU) * (1.0 - up * up).sqrt() + Vec3::Y * up
}

impl FormMesh<'_> {
    /// The chances of its `n`th part.
    fn dice(&self, n: u32) -> impl Fn(u32) -> f32 + Copy + use<> {
        dice(branch(self.seed, n))
    }

    fn width_m(&self) -> f32 {
        self.radii.x + self.radii.z
    }

    /// How many of its parts this level of detail has, given each level's share; and how much stouter each must
    /// then be to cover as much.
    fn parts_shown(&self, shares: [f32; 5]) -> (u32, f32) {
        let all = self.kind.parts() as f32;
        let shown = (all * shares[self.level]).ceil().max(all.min(8.0));
        (shown as u32, (all / shown).sqrt())
    }

    /// A point of the egg that most forms fill, in a direction from its middle.
    fn on_egg(&self, way: Vec3) -> Vec3 {
        way.with_y(0.35 + 0.65 * way.y) * self.radii
    }

    /// Adds a grid of squares. `at` gets shares from 0 to 1 of its rows and its columns. Seen from the front, with
    /// the rows going up, the columns go to the right.
    fn add_surface(&mut self, rows: usize, columns: usize, at: impl Fn(f32, f32) -> (Vec3, Marks)) {
        self.indices.extend(grid_indices(self.vertices.len(), rows, columns));
        let stride = columns + 1;
        let share = |n: usize| at((n / stride) as f32 / rows as f32, (n % stride) as f32 / columns as f32);
        let grid: Vec<(Vec3, Marks)> = (0..(rows + 1) * stride).map(share).collect();
        let point = |row: usize, column: usize| grid[row * stride + column].0;
        let is_ring =
            columns > 2 && point(rows / 2, 0).distance(point(rows / 2, columns)) < 1e-4 * self.width_m();
        let across = |row: usize, column: usize| match is_ring {
            true => point(row, column % columns + 1) - point(row, (column + columns - 1) % columns),
            false => point(row, (column + 1).min(columns)) - point(row, column.saturating_sub(1)),
        };
        for (n, &(at, Marks { open, tip, loose_m, part })) in grid.iter().enumerate() {
            let (row, column) = (n / stride, n % stride);
            let (below, above) = (row.saturating_sub(1), (row + 1).min(rows));
            // With its neighbours' too, since a row may be a single point.
            let sideways = across(below, column) + across(row, column) + across(above, column);
            let normal = sideways.cross(point(above, column) - point(below, column));
            self.vertices.push(FormVertex {
                point: (at / self.radii).into(),
                normal: (normal.normalize_or(Vec3::Y) * self.radii).normalize_or(Vec3::Y).into(),
                place: [open, tip, loose_m / self.radii.y, part],
            });
        }
    }

    /// Adds a tube. `at` gets a share of its length, and gives its middle, its radius and its marks there.
    fn add_tube(
        &mut self,
        [segments, sides]: [usize; 2],
        is_capped: bool,
        at: impl Fn(f32) -> (Vec3, f32, Marks),
    ) {
        let cap_rows = if is_capped { 1 + usize::from(sides > 4) } else { 0 };
        let beside = (at(1.0).0 - at(0.0).0).normalize_or(Vec3::Y).any_orthonormal_vector();
        let ring = |row: usize| {
            let along = (row as f32 / segments as f32).min(1.0);
            let ahead = (at((along + 0.05).min(1.0)).0 - at((along - 0.05).max(0.0)).0).normalize_or(Vec3::Y);
            let (middle, radius_m, marks) = at(along);
            let cap =
                Vec2::from_angle(TAU / 4.0 * row.saturating_sub(segments) as f32 / cap_rows.max(1) as f32);
            let out = beside.reject_from_normalized(ahead).normalize_or(Vec3::X) * radius_m * cap.x.max(0.0);
            (middle + ahead * radius_m * cap.y, out, ahead.cross(out), marks)
        };
        let rings: Vec<_> = (0..=segments + cap_rows).map(ring).collect();
        self.add_surface(segments + cap_rows, sides, |along, round| {
            let (middle, out, aside, marks) = rings[(along * (rings.len() - 1) as f32).round() as usize];
            let way = around(round);
            (middle + out * way.x + aside * way.z, marks)
        });
    }
}
