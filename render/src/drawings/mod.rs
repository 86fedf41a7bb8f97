//! Visitors' drawings, ready for the card: one atlas, one mesh and one draw, however many there are.

mod atlas;
mod thickness;

use anyhow::Result;
use exhibit_config::{Bundle, CutOuts, Quality, Sightlines};
use glam::{Vec2, Vec3};
use glium::index::PrimitiveType;
use glium::{IndexBuffer, VertexBuffer, implement_vertex};
use models::Pose;

pub(crate) use self::atlas::Atlas;
use crate::Scene;
use crate::gl::Gl;

/// For each quality, how many squares each side of the mesh has along its length. It has half as many across.
const SQUARES: [u16; 3] = [12, 24, 32];

/// One drawing in one frame.
#[derive(Clone, Copy, Debug)]
pub struct DrawnCreature {
    /// Its `drawing` is the slot of its picture.
    pub pose: Pose,
    /// The width and height of its picture.
    pub size_m: Vec2,
    /// From 0, in the water with the others, to 1, clear and in front of everything.
    pub prominence: f32,
}

/// A place in the picture, from its upper left, and which side of the body that is on: 1 or -1.
#[derive(Clone, Copy)]
pub(crate) struct Corner {
    in_picture: [f32; 2],
    side: f32,
}
implement_vertex!(Corner, in_picture, side);

/// What `passes/drawings.glsl` knows of one drawing.
#[derive(Clone, Copy)]
pub(crate) struct Instance {
    middle: [f32; 3],
    heading: [f32; 3],
    size_m: [f32; 2],
    tile_and_view: [f32; 2],
    effort_turn_prominence: [f32; 3],
}
implement_vertex!(Instance, middle, heading, size_m, tile_and_view, effort_turn_prominence);

/// All that it takes to draw this frame's drawings. A wall that has none has none of this.
pub(crate) struct Drawings {
    pub atlas: Atlas,
    /// For each quality.
    pub meshes: Vec<(VertexBuffer<Corner>, IndexBuffer<u16>)>,
    /// From far to near. `None` if none is in view.
    pub instances: Option<VertexBuffer<Instance>>,
    sightlines: Sightlines,
}

impl Drawings {
    pub fn new(gl: &Gl, bundle: &Bundle, panels: &[usize], pixels_per_m: f32) -> Result<Self> {
        Ok(Self {
            atlas: Atlas::new(gl, bundle.entrance_length_m() * pixels_per_m)?,
            meshes: SQUARES.into_iter().map(|squares| mesh(gl, squares)).collect::<Result<_>>()?,
            instances: None,
            sightlines: bundle.sightlines(panels),
        })
    }

    pub fn mesh(&self, quality: Quality) -> &(VertexBuffer<Corner>, IndexBuffer<u16>) {
        &self.meshes[quality as usize]
    }

    pub fn prepare(&mut self, gl: &Gl, bundle: &Bundle, scene: &Scene) -> Result<()> {
        let mut instances = Vec::new();
        for (drawn, copy) in
            scene.drawn.iter().flat_map(|drawn| bundle.copies().map(move |copy| (drawn, copy)))
        {
            let mut middle = drawn.pose.position + Vec3::X * copy as f32 * bundle.tank.size().x;
            // It is taller than its species, so a crab's would be half in the sand.
            middle.y = middle.y.max(0.45 * drawn.size_m.y);
            let is_in_view = self
                .sightlines
                .frustums
                .iter()
                .any(|it| it.may_show_ball(middle, 0.7 * drawn.size_m.length()));
            if is_in_view && self.atlas.has(drawn.pose.drawing) {
                instances.extend(instance(drawn, middle, &scene.cut_outs));
            }
        }
        // Their edges are blended. The sort is stable, and the scene has them in the same order on every node.
        instances.sort_by_key(|one| !Vec3::from(one.middle).distance_squared(bundle.wall.eye).to_bits());
        self.instances = (!instances.is_empty()).then(|| VertexBuffer::new(gl, &instances)).transpose()?;
        Ok(())
    }
}

fn instance(drawn: &DrawnCreature, middle: Vec3, cut_outs: &CutOuts) -> Option<Instance> {
    let (pose, (cut_out, _)) = (&drawn.pose, cut_outs.get(&drawn.pose.drawing)?);
    Some(Instance {
        middle: middle.into(),
        heading: pose.heading.into(),
        size_m: drawn.size_m.into(),
        tile_and_view: [f32::from(pose.drawing - 1), f32::from(cut_out.view as u8)],
        effort_turn_prominence: [pose.effort, pose.turn, drawn.prominence],
    })
}

/// Two flat grids, which the shader blows up into the two sides of a body.
fn mesh(gl: &Gl, along: u16) -> Result<(VertexBuffer<Corner>, IndexBuffer<u16>)> {
    let (across, mut corners, mut indices) = (along / 2, Vec::new(), Vec::new());
    for side in [1.0, -1.0] {
        for (row, column) in (0..=across).flat_map(|row| (0..=along).map(move |column| (row, column))) {
            let (here, below) = (corners.len() as u16, corners.len() as u16 + along + 1);
            let in_picture = [f32::from(column) / f32::from(along), f32::from(row) / f32::from(across)];
            corners.push(Corner { in_picture, side });
            if row < across && column < along {
                indices.extend([here, below, here + 1, here + 1, below, below + 1]);
            }
        }
    }
    Ok((VertexBuffer::new(gl, &corners)?, IndexBuffer::new(gl, PrimitiveType::TrianglesList, &indices)?))
}
