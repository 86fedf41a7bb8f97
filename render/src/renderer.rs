//! One frame, from the packed poses to each panel's picture.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use anyhow::{Context as _, Result};
use exhibit_config::{Bundle, CutOuts, PlanarView, Projection, Quality};
use glium::Surface;
use glium::backend::Facade;
use glium::uniforms::MagnifySamplerFilter;

use crate::creatures::Creatures;
use crate::drawings::Drawings;
use crate::fisheye::{Fisheye, FisheyeFaces};
use crate::gl::Gl;
use crate::layers::{Extent, Layer, Layers};
use crate::overlay_cache::OverlayCache;
use crate::pass_timer::{PassTimer, PassTimes};
use crate::passes::Pass;
use crate::scenery::Scenery;
use crate::shader::Programs;
use crate::stage::{Stage, Viewer};
use crate::sunlight::{SunMap, Waves};
use crate::test_card::test_card;
use crate::uniforms::{IntoUniform, smooth, uniforms};
use crate::{Canvas, Scene, is_software, lighting, passes};

const NEAR_M: f32 = 0.2;

/// What depends on the quality.
struct Resources {
    quality: Quality,
    programs: Programs,
    scenery: Scenery,
    creatures: Creatures,
    waves: Waves,
    sun_map: SunMap,
    layers: RefCell<Layers>,
}

/// Draws some of an exhibit's panels, in one OpenGL context.
///
/// For each frame, call [`Self::prepare`], then [`Self::draw_sunlight`], which both serve all its panels, and
/// then [`PanelOutput::draw`](crate::PanelOutput::draw) for each panel.
pub struct Renderer {
    gl: Gl,
    bundle: Arc<Bundle>,
    /// Their places in the wall's list.
    panels: Vec<usize>,
    /// Each planar view, with its panel's place in the wall's list.
    views: Vec<(usize, PlanarView)>,
    pixels_per_m: f32,
    /// The angle that a pixel spans.
    pixel_rad: f32,
    software: bool,
    resources: Option<Resources>,
    /// `None` while no drawing has a picture.
    drawings: Option<Drawings>,
    overlay_cache: RefCell<OverlayCache>,
    draw_calls: Cell<usize>,
    /// `None` unless passes are being timed.
    timer: RefCell<Option<PassTimer>>,
}

impl Renderer {
    /// `pixels_per_m` picks the levels of detail, so it must be the same for every panel of the wall.
    pub fn new(gl: &impl Facade, bundle: Arc<Bundle>, panels: Vec<usize>, pixels_per_m: f32) -> Self {
        let views_of = |&panel: &usize| bundle.planar_views(panel).into_iter().map(move |view| (panel, view));
        Self {
            gl: gl.get_context().clone(),
            views: panels.iter().flat_map(views_of).collect(),
            pixel_rad: (pixels_per_m * bundle.viewing_distance_m()).recip(),
            software: is_software(gl),
            resources: None,
            drawings: None,
            overlay_cache: RefCell::default(),
            draw_calls: Cell::new(0),
            timer: RefCell::new(None),
            bundle,
            panels,
            pixels_per_m,
        }
    }

    /// Draws from now on with another bundle, which has the same rack.
    pub fn restock(&mut self, bundle: Arc<Bundle>) -> Result<()> {
        let same_setting = Scenery::is_alike(&bundle, &self.bundle);
        match &mut self.resources {
            Some(resources) if same_setting => resources.creatures.restock(&bundle)?,
            other => *other = None,
        }
        self.bundle = bundle;
        Ok(())
    }

    /// All the CPU's work for a frame: it sorts the poses into lists for the card, and sends them to it.
    pub fn prepare(&mut self, scene: &Scene) -> Result<()> {
        let quality = scene.view.quality;
        let resources = match self.resources.take() {
            Some(resources) if resources.quality == quality => resources,
            _ => self.load(quality)?,
        };
        let resources = self.resources.insert(resources);
        resources.layers.get_mut().free_unused();
        self.draw_calls.set(0);
        resources.creatures.prepare(scene)?;
        self.follow_cut_outs(&scene.cut_outs)?;
        if let Some(drawings) = &mut self.drawings {
            drawings.prepare(&self.gl, &self.bundle, scene)?;
        }
        self.lap("prepare");
        Ok(())
    }

    /// Gives the card the drawings' pictures that are new, and wipes from it those that have gone. A frame that is
    /// prepared does this by itself.
    pub fn follow_cut_outs(&mut self, cut_outs: &CutOuts) -> Result<()> {
        if self.drawings.is_none() && !cut_outs.is_empty() {
            self.drawings = Some(Drawings::new(&self.gl, &self.bundle, &self.panels, self.pixels_per_m)?);
        }
        self.drawings.iter_mut().for_each(|drawings| drawings.atlas.follow(cut_outs));
        self.drawings.take_if(|_| cut_outs.is_empty());
        Ok(())
    }

    fn load(&self, quality: Quality) -> Result<Resources> {
        let Self { gl, bundle, pixels_per_m, .. } = self;
        // Detail finer than the wall's pixels would cost time and show nothing.
        let detail = quality.min(match 1.0 / self.pixel_rad {
            ..840.0 => Quality::Low,
            ..1680.0 => Quality::Medium,
            _ => Quality::High,
        });
        let sightlines = bundle.sightlines(&self.panels);
        let eyes = self.views.iter().map(|(_, view)| view.eye).collect();
        Ok(Resources {
            quality,
            programs: Programs::new(gl, bundle, quality),
            scenery: Scenery::new(gl, bundle, &sightlines, quality, detail, self.pixel_rad)?,
            creatures: Creatures::new(gl, bundle, (eyes, sightlines), quality, self.pixel_rad)?,
            waves: Waves::new(gl, bundle, detail)?,
            sun_map: SunMap::new(gl, bundle, quality, detail)?,
            layers: Layers::new(gl, bundle, quality, *pixels_per_m).into(),
        })
    }

    /// Draws the waves, their caustics and the sun's map.
    pub fn draw_sunlight(&self, scene: &Scene) -> Result<()> {
        if scene.view.pattern.is_none() {
            let (resources, stage) = self.stage(scene)?;
            resources.waves.draw(&stage)?;
            self.lap("waves and caustics");
            resources.sun_map.draw(&stage)?;
            self.lap("the sun's map");
        }
        Ok(())
    }

    fn stage<'a>(&'a self, scene: &'a Scene) -> Result<(&'a Resources, Stage<'a>)> {
        let resources = self.resources.as_ref().context("no frame has been prepared")?;
        let Resources { programs, scenery, creatures, waves, sun_map, .. } = resources;
        let mut stage = Stage {
            gl: &self.gl,
            bundle: &self.bundle,
            scene,
            overlay: &scene.overlay,
            overlay_cache: &self.overlay_cache,
            scenery,
            creatures,
            sun_map,
            viewer: Viewer::Sun,
            drawings: self.drawings.as_ref(),
            software: self.software,
            programs,
            uniforms: lighting::frame_uniforms(&self.bundle, scene).collect(),
            draw_calls: &self.draw_calls,
        };
        let textures =
            [waves.uniforms(&stage), sun_map.uniforms(), scenery.uniforms(&stage), creatures.uniforms(scene)];
        stage.uniforms.extend(textures.into_iter().flatten().chain(uniforms![pixel_rad: self.pixel_rad]));
        Ok((resources, stage))
    }

    /// Draws one panel, before any warp or blend. A fisheye is made from `faces`, which are kept for the next frame.
    pub(crate) fn draw_panel(
        &self,
        panel: usize,
        picture: &Canvas,
        faces: &mut FisheyeFaces,
        scene: &Scene,
    ) -> Result<()> {
        let pixel_m = self.pixels_per_m.recip();
        let card = scene.view.pattern.map(|pattern| test_card(&self.bundle, panel, pattern, scene, pixel_m));
        let (resources, mut stage) = self.stage(scene)?;
        stage.overlay = card.as_ref().unwrap_or(&scene.overlay);
        let passes =
            if card.is_some() { passes::TEST_PATTERN } else { passes::for_quality(resources.quality) };
        let views = self.views.iter().enumerate().filter(|(_, (of, _))| *of == panel);
        for (face, (nth, (_, view))) in views.enumerate() {
            let stage = Stage { viewer: Viewer::View(nth), ..stage.clone() };
            match self.bundle.wall.camera(panel).projection {
                Projection::Planar { .. } => self.draw_view(resources, stage, view, passes, picture)?,
                Projection::Fisheye { axes, field_of_view_rad } => {
                    let fisheye =
                        Fisheye { axes, field_of_view_rad, picture, is_stretched: faces.is_stretched };
                    faces.canvases.resize_with(faces.canvases.len().max(face + 1), || None);
                    let canvas =
                        Canvas::kept_in(&mut faces.canvases[face], &self.gl, fisheye.face_pixels(view))?;
                    self.draw_view(resources, stage.clone(), view, passes, canvas)?;
                    fisheye.add_face(&stage, view, canvas, face == 0)?;
                    self.lap("fisheye");
                }
            }
        }
        Ok(())
    }

    /// Runs the passes, one layer after another.
    fn draw_view(
        &self,
        resources: &Resources,
        stage: Stage,
        view: &PlanarView,
        passes: &[Pass],
        picture: &Canvas,
    ) -> Result<()> {
        let mut layers = resources.layers.borrow_mut();
        let mut runs = Vec::new();
        for run in passes.chunk_by(|a, b| a.layer == b.layer) {
            let extent = layers.extent(run[0].layer, view, picture.size());
            // The picture needs samples of its own only to smooth the overlay's edges.
            let is_direct = run[0].layer == Layer::Picture && stage.overlay.is_empty();
            runs.push((
                run,
                extent,
                (!is_direct).then(|| layers.buffers(run[0].layer, extent.texels)).transpose()?,
            ));
        }
        let mut stage = stage;
        stage.set(uniforms![eye: view.eye, radius_texels: layers.bloom_radius_texels()]);
        let mut finished: Vec<(&'static str, Extent)> = Vec::new();
        for (run, extent, buffers) in &runs {
            let part = view.part(extent.low, extent.high);
            stage.set(uniforms![
                projection: part.projection(NEAR_M.min(view.distance_m() / 2.0)),
                rays: part.rays(),
            ]);
            stage.set(finished.iter().map(|(name, other)| (*name, extent.frame_in(other).into_uniform())));
            let canvas = buffers.as_ref().and_then(|buffers| buffers.canvas.as_ref()).unwrap_or(picture);
            let samples = buffers.as_ref().and_then(|buffers| buffers.samples.as_ref());
            let mut target = samples.map_or_else(|| canvas.surface(), |samples| samples.surface())?;
            if target.has_depth_buffer() {
                target.clear_depth(1.0);
            }
            for pass in *run {
                (pass.draw)(&mut target, &stage)?;
                self.lap(pass.name);
            }
            if samples.is_some() {
                target.fill(&canvas.surface()?, MagnifySamplerFilter::Nearest);
                self.lap("averaging samples");
            }
            let (sampler, frame) = run[0].layer.uniform_names();
            stage.set([(sampler, smooth(canvas.texture()))]);
            finished.push((frame, *extent));
        }
        Ok(())
    }

    /// How many draws the frame has taken so far.
    pub fn draw_calls(&self) -> usize {
        self.draw_calls.get()
    }

    /// From now until [`Self::stop_timing`], each pass is waited for and timed.
    pub fn start_timing(&mut self) {
        self.timer.replace(Some(PassTimer::start()));
    }

    /// The time that each pass has taken in all, in the order in which they first ran.
    pub fn stop_timing(&mut self) -> PassTimes {
        self.timer.take().map(|timer| timer.times).unwrap_or_default()
    }

    fn lap(&self, pass: &'static str) {
        if let Some(timer) = &mut *self.timer.borrow_mut() {
            self.gl.finish();
            timer.lap(pass);
        }
    }
}
