//! The passes of a frame: the water and sand, then each species in one instanced draw.

use std::rc::Rc;

use anyhow::{Result, anyhow};
use exhibit_config::{Bundle, Panel};
use glam::Vec3;
use glium::backend::{Context, Facade};
use glium::index::{NoIndices, PrimitiveType};
use glium::{
    Depth, DepthTest, DrawParameters, IndexBuffer, Program, Surface, VertexBuffer, implement_vertex, uniform,
};
use models::Body;

use crate::Scene;

macro_rules! program {
    ($gl:expr, $name:literal) => {
        Program::from_source(
            $gl,
            concat!(
                include_str!("../shaders/water.glsl"),
                include_str!(concat!("../shaders/", $name, ".vert.glsl"))
            ),
            concat!(
                include_str!("../shaders/water.glsl"),
                include_str!(concat!("../shaders/", $name, ".frag.glsl"))
            ),
            None,
        )
    };
}

#[derive(Clone, Copy)]
struct Corner {
    screen: [f32; 2],
    corner: [f32; 3],
}
implement_vertex!(Corner, screen, corner);

#[derive(Clone, Copy)]
struct Vertex {
    point: [f32; 3],
    normal: [f32; 3],
}
implement_vertex!(Vertex, point, normal);

#[derive(Clone, Copy)]
struct Instance {
    position: [f32; 3],
    heading: [f32; 3],
    motion: [f32; 2],
}
implement_vertex!(Instance, position, heading, motion);

pub struct Renderer {
    gl: Rc<Context>,
    eye: Vec3,
    bodies: Vec<Body>,
    backdrop: Program,
    fish: Program,
    mesh: (VertexBuffer<Vertex>, IndexBuffer<u16>),
}

impl Renderer {
    pub fn new(gl: &impl Facade, bundle: &Bundle, _pixels_per_m: f32) -> Result<Self> {
        let points = [
            [0.5, 0.0, 0.0],
            [0.15, 0.1, 0.0],
            [0.15, 0.0, 0.05],
            [0.15, -0.1, 0.0],
            [0.15, 0.0, -0.05],
            [-0.35, 0.0, 0.0],
            [-0.3, 0.0, 0.0],
            [-0.5, 0.1, 0.0],
            [-0.5, -0.1, 0.0],
        ];
        let vertices = points.map(|point| Vertex {
            point,
            normal: Vec3::from(point).with_x(0.0).normalize_or(Vec3::Z).into(),
        });
        let triangles = [0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1, 5, 2, 1, 5, 3, 2, 5, 4, 3, 5, 1, 4, 6, 7, 8];
        Ok(Self {
            gl: Rc::clone(gl.get_context()),
            eye: bundle.wall.eye,
            bodies: bundle.species.iter().map(|species| species.body.clone()).collect(),
            backdrop: program!(gl, "backdrop")?,
            fish: program!(gl, "fish")?,
            mesh: (
                VertexBuffer::new(gl, &vertices)?,
                IndexBuffer::new(gl, PrimitiveType::TrianglesList, &triangles)?,
            ),
        })
    }

    /// Returns when the picture is finished.
    pub fn draw(&mut self, target: &mut impl Surface, panel: &Panel, scene: &Scene) -> Result<()> {
        let (eye, projection) = (self.eye.to_array(), panel.projection(self.eye, 0.1).to_cols_array_2d());
        target.clear_depth(1.0);
        let screen = [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]];
        let corners: Vec<_> = screen
            .into_iter()
            .zip(panel.corners())
            .map(|(screen, at)| Corner { screen, corner: at.into() })
            .collect();
        let fan = NoIndices(PrimitiveType::TriangleFan);
        target.draw(
            &VertexBuffer::new(&self.gl, &corners)?,
            fan,
            &self.backdrop,
            &uniform! { eye: eye },
            &Default::default(),
        )?;

        let view = panel.frustum(self.eye);
        let depth = Depth { test: DepthTest::IfLess, write: true, ..Default::default() };
        for (s, body) in self.bodies.iter().enumerate() {
            let instances: Vec<Instance> = (scene.poses.iter())
                .filter(|pose| pose.species.index() == s && view.may_show_ball(pose.position, body.reach_m()))
                .map(|pose| Instance {
                    position: pose.position.into(),
                    heading: pose.heading.into(),
                    motion: [pose.stroke, pose.turn],
                })
                .collect();
            let instances = VertexBuffer::new(&self.gl, &instances)?;
            let each = instances.per_instance().map_err(|_| anyhow!("this OpenGL has no instancing"))?;
            let uniforms = uniform! { eye: eye, projection: projection, length_m: body.length, back: body.colour.linear().to_array() };
            target.draw(
                (&self.mesh.0, each),
                &self.mesh.1,
                &self.fish,
                &uniforms,
                &DrawParameters { depth, ..Default::default() },
            )?;
        }
        self.gl.finish();
        Ok(())
    }
}
