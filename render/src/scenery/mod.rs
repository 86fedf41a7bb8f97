//! The sand, rocks and kelp, and the water behind them.

mod shadows;
mod shapes;

use anyhow::Result;
use exhibit_config::{Bundle, Panel, Quality};
use glam::{Quat, Vec3};
use glium::index::{NoIndices, PrimitiveType};
use glium::vertex::EmptyVertexAttributes;
use glium::{DrawParameters, Program, Surface, VertexBuffer};
use models::body::Mesh;
use models::{Material, Shape};

pub(crate) use self::shadows::{PLAN_AREA, Shadows};
use crate::stage::{Gl, GpuMesh, Stage, chance, each_instance, outsides, program, solid, uniforms};

const ROCK_SHAPES: usize = 4;
/// How far a kelp plant's blades can stream from its axis.
const KELP_SPREAD_M: f32 = 1.3;

/// `ground.vert.glsl` and `kelp.vert.glsl` say what these hold.
#[derive(Clone, Copy)]
struct Placing {
    centre: [f32; 4],
    size: [f32; 4],
}
glium::implement_vertex!(Placing, centre, size);

const AS_IT_IS: Placing = Placing { centre: [0.0; 4], size: [1.0, 1.0, 1.0, 0.0] };

/// One mesh, and each place where it stands, with the box that holds it there.
struct Props {
    mesh: GpuMesh,
    places: Vec<(Placing, models::Bounds)>,
}

pub(crate) struct Scenery {
    backdrop: Program,
    sand: (Program, Vec<Props>),
    rock: (Program, Vec<Props>),
    /// The plants beyond the tank, those in it, and the weed.
    kelp: (Program, Vec<Props>),
    /// For the rocks' depth alone.
    blank: Program,
}

impl Scenery {
    pub fn new(gl: &Gl, bundle: &Bundle, quality: Quality) -> Result<Self> {
        let everywhere = bundle.tank.grown(1e6);
        let props = |mesh: Mesh, places| anyhow::Ok(Props { mesh: GpuMesh::new(gl, &mesh)?, places });
        let (mut rocks, mut stones, mut plants) =
            (vec![Vec::new(); ROCK_SHAPES], Vec::new(), [Vec::new(), Vec::new()]);
        let mut solids = Vec::new();
        // Near things first, so that what they hide is not shaded.
        let mut scenery: Vec<_> = bundle.scenery.iter().enumerate().collect();
        scenery.sort_by(|a, b| b.1.shape.bounds().max.z.total_cmp(&a.1.shape.bounds().max.z));
        for (n, obstacle) in scenery {
            let bounds = obstacle.shape.bounds();
            match (obstacle.shape, obstacle.material) {
                (Shape::Round { centre, radii, stretch }, Material::Kelp) => {
                    let height_m = (stretch + radii.y).min(bundle.tank.max.y)
                        * if stretch >= bundle.tank.max.y { 1.17 } else { 1.0 };
                    let size = [
                        height_m,
                        chance(n as u32) * std::f32::consts::TAU,
                        chance(n as u32 + 500) * 20.0,
                        0.0,
                    ];
                    let far = usize::from(centre.z < bundle.tank.min.z);
                    plants[far].push((
                        Placing { centre: centre.extend(0.0).into(), size },
                        bounds.grown(KELP_SPREAD_M),
                    ));
                }
                (Shape::Round { centre, radii, stretch }, material) => {
                    let overgrown = f32::from(material == Material::Rock);
                    let list =
                        if material == Material::Rock { &mut rocks[n % ROCK_SHAPES] } else { &mut stones };
                    list.push((
                        Placing {
                            centre: centre.extend(stretch).into(),
                            size: radii.extend(overgrown).into(),
                        },
                        bounds,
                    ));
                }
                (Shape::Plane { point, normal }, _) => {
                    solids.push(props(
                        shapes::plane(point, Quat::from_rotation_arc(Vec3::Y, normal)),
                        vec![(AS_IT_IS, everywhere)],
                    )?);
                }
            }
        }
        let weed = if quality == Quality::Low { Vec::new() } else { weed(bundle) };
        solids.push(props(shapes::ball(quality, None), stones)?);
        for (n, places) in rocks.into_iter().enumerate().filter(|(_, places)| !places.is_empty()) {
            solids.push(props(shapes::ball(quality, Some(n as u32)), places)?);
        }
        let [near, far] = plants;
        let forest = vec![
            props(shapes::kelp(quality, true), far)?,
            props(shapes::kelp(quality, false), near)?,
            props(shapes::weed(), weed)?,
        ];
        Ok(Self {
            backdrop: program!(gl, quality, ["backdrop.vert"], ["backdrop.frag"])?,
            sand: (
                program!(gl, quality, ["ground.vert"], ["ground", "sand.frag"])?,
                vec![props(shapes::sand(bundle, quality), vec![(AS_IT_IS, everywhere)])?],
            ),
            rock: (program!(gl, quality, ["ground.vert"], ["ground", "rock.frag"])?, solids),
            blank: program!(gl, quality, ["ground.vert"], ["blank.frag"])?,
            kelp: (program!(gl, quality, ["kelp.vert"], ["kelp.frag"])?, forest),
        })
    }

    pub fn draw_kelp(&self, target: &mut impl Surface, stage: &Stage, far: bool) -> Result<()> {
        draw(
            target,
            stage,
            &self.kelp.0,
            if far { &self.kelp.1[..1] } else { &self.kelp.1[1..] },
            &uniforms!(stage),
            &solid(),
        )
    }

    /// Lets rocks hide what is behind them, in a picture that already has their colour.
    pub fn draw_rock_depth(&self, target: &mut impl Surface, stage: &Stage) -> Result<()> {
        let settings = DrawParameters { color_mask: (false, false, false, false), ..outsides() };
        draw(target, stage, &self.blank, &self.rock.1, &uniforms!(stage), &settings)
    }

    pub fn draw_ground(&self, target: &mut impl Surface, stage: &Stage, shadows: &Shadows) -> Result<()> {
        let uniforms = uniforms!(stage, shadows: shadows.sampled(), shadow_frame: shadows.frame());
        draw(target, stage, &self.rock.0, &self.rock.1, &uniforms, &outsides())?;
        draw(target, stage, &self.sand.0, &self.sand.1, &uniforms, &solid())
    }

    /// Fills whatever is still empty.
    pub fn draw_water(&self, target: &mut impl Surface, stage: &Stage, panel: &Panel) -> Result<()> {
        let uniforms = uniforms!(stage, corners: panel.corners().map(|corner| corner.extend(1.0).to_array()));
        stage.draw(
            target,
            EmptyVertexAttributes { len: 4 },
            NoIndices(PrimitiveType::TriangleFan),
            &self.backdrop,
            &uniforms,
            &solid(),
        )
    }
}

/// Tufts round the foot of each rock and plant in the tank.
fn weed(bundle: &Bundle) -> Vec<(Placing, models::Bounds)> {
    let mut tufts = Vec::new();
    for (n, obstacle) in
        bundle.scenery.iter().enumerate().filter(|(_, obstacle)| obstacle.material != Material::Stone)
    {
        let Shape::Round { centre, radii, .. } = obstacle.shape else { continue };
        for tuft in 0..if obstacle.is_solid() { 2 + (radii.x * 14.0).min(30.0) as u32 } else { 2 } {
            let dice = |k: u32| chance(n as u32 * 509 + tuft * 5 + k);
            let foot = centre
                + Quat::from_rotation_y(dice(0) * std::f32::consts::TAU)
                    * Vec3::X
                    * radii
                    * (0.7 + 0.3 * dice(1));
            let size = [0.0, dice(2) * 6.0, dice(3) * 20.0, f32::from(obstacle.is_solid() && dice(4) < 0.6)];
            tufts.push((
                Placing { centre: foot.extend(0.0).into(), size },
                models::Bounds { min: foot, max: foot }.grown(0.35),
            ));
        }
    }
    tufts
}

fn draw(
    target: &mut impl Surface,
    stage: &Stage,
    program: &Program,
    all: &[Props],
    uniforms: &impl glium::uniforms::Uniforms,
    settings: &DrawParameters,
) -> Result<()> {
    for Props { mesh, places } in all {
        let shown: Vec<Placing> = places
            .iter()
            .filter(|(_, bounds)| stage.frustum.may_show_box(bounds))
            .map(|(placing, _)| *placing)
            .collect();
        if !shown.is_empty() {
            let shown = VertexBuffer::new(stage.gl, &shown)?;
            stage.draw(
                target,
                (&mesh.vertices, each_instance(&shown)?),
                &mesh.indices,
                program,
                uniforms,
                settings,
            )?;
        }
    }
    Ok(())
}
