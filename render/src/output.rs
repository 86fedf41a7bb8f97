//! From a panel's picture to its screen: the last pass, which warps, blends and matches colour. It is skipped
//! where it would do nothing.

use anyhow::Result;
use exhibit_config::{Alignment, WarpMesh};
use glam::{UVec2, Vec3, Vec4};
use glium::backend::Facade;
use glium::{Program, Surface};

use crate::fisheye::FisheyeFaces;
use crate::gl::Gl;
use crate::mesh::GpuMesh;
use crate::uniforms::{UniformLists, smooth, uniforms};
use crate::{Canvas, Renderer, Scene};

#[derive(Clone, Copy)]
struct WarpVertex {
    screen: [f32; 4],
    source: [f32; 3],
}
glium::implement_vertex!(WarpVertex, screen, source);

/// Draws one panel through its alignment.
pub struct PanelOutput {
    gl: Gl,
    panel: usize,
    alignment: Alignment,
    /// Compiled when first needed.
    program: Option<Program>,
    mesh: GpuMesh,
    /// The picture before it is aligned.
    picture: Option<Canvas>,
    faces: FisheyeFaces,
}

impl PanelOutput {
    pub fn new(gl: &impl Facade, panel: usize, alignment: Alignment) -> Result<Self> {
        let (gl, (knots, indices)) = (gl.get_context().clone(), mesh(&alignment));
        let mesh = GpuMesh::new(&gl, &knots, &indices)?;
        let is_stretched = alignment.warp_mesh.is_some() || alignment.corners.is_some();
        Ok(Self {
            gl,
            panel,
            alignment,
            program: None,
            mesh,
            picture: None,
            faces: FisheyeFaces { canvases: Vec::new(), is_stretched },
        })
    }

    /// Returns when the picture is finished.
    pub fn draw(&mut self, renderer: &Renderer, screen: &Canvas, scene: &Scene) -> Result<()> {
        if self.alignment == Alignment::default() {
            renderer.draw_panel(self.panel, screen, &mut self.faces, scene)?;
        } else {
            self.draw_aligned(renderer, screen, scene)?;
        }
        self.gl.finish();
        Ok(())
    }

    fn draw_aligned(&mut self, renderer: &Renderer, screen: &Canvas, scene: &Scene) -> Result<()> {
        let (gl, size) = (&self.gl, screen.size());
        let upright =
            if self.alignment.rotate.is_multiple_of(180) { size } else { UVec2::new(size.y, size.x) };
        let picture = Canvas::kept_in(&mut self.picture, gl, upright)?;
        renderer.draw_panel(self.panel, picture, &mut self.faces, scene)?;

        let program = match &mut self.program {
            Some(program) => program,
            none => none.insert(Program::from_source(
                gl,
                include_str!("../shaders/output.vert.glsl"),
                include_str!("../shaders/output.frag.glsl"),
                None,
            )?),
        };
        let Alignment { blend, gain, white, gamma, black_lift, .. } = self.alignment;
        let uniforms = uniforms![
            picture: smooth(picture.texture()),
            blend: Vec4::new(blend.left, blend.bottom, blend.right, blend.top),
            gain: Vec3::from(white) * gain,
            gamma: gamma,
            black_lift: black_lift,
        ];
        let (mut screen, GpuMesh { vertices, indices }) = (screen.surface()?, &self.mesh);
        screen.clear_color(0.0, 0.0, 0.0, 1.0);
        Ok(screen.draw(vertices, indices, program, &UniformLists(&[&uniforms]), &Default::default())?)
    }
}

/// The warp mesh, or else one square, pinned and then rotated.
fn mesh(alignment: &Alignment) -> (Vec<WarpVertex>, Vec<u32>) {
    let whole = WarpMesh {
        columns: 2,
        knots: [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]].map(|[x, y]| [x, y, x, y, 1.0]).into(),
    };
    let mesh = alignment.warp_mesh.as_ref().unwrap_or(&whole);
    let to_screen = alignment.to_screen();
    let place = |&[x, y, u, v, brightness]: &[f32; 5]| {
        let at = to_screen * Vec3::new(x, y, 1.0);
        WarpVertex { screen: [at.x, at.y, 0.0, at.z], source: [u, v, brightness] }
    };
    (mesh.knots.iter().map(place).collect(), mesh.triangles().flatten().collect())
}
