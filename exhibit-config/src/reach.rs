//! How far each effect in the picture reaches. The renderer draws within these figures, and the render margin
//! is cut by them, so every node has whatever can change its pixels.

use glam::Vec3;
use models::{Body, Bounds, BriefPose, PoseField, PoseGrid};

use crate::{Bundle, Frustum, PlanarView, Quality};

/// How far bloom spreads, as an angle at the eye.
const BLOOM_RAD: f32 = 0.016;
/// The overscan, in units of that, which leaves room for the filters on either side of the blur.
const OVERSCAN_BLOOMS: f32 = 1.35;
/// For each quality, the texels of the sun's map in the side of a cube with the tank's volume.
const SUN_TEXELS_ACROSS: [f32; 3] = [76.0, 170.0, 290.0];
/// How far from a creature its shadow is smeared, in texels of the coarsest map.
const SHADOW_BLUR_TEXELS: f32 = 2.5;
/// For each quality, the most of one species that cast shadows. The rest are left out, and those cast darker ones.
const MOST_SHADOWS: [u32; 3] = [1500, 20_000, 65_000];

/// How far behind its middle a creature lights up plankton, in its own lengths.
pub const WAKE_LENGTHS: f32 = 2.0;

/// Whether a creature casts a shadow and leaves a wake, given its species' [`Bundle::shadow_stride`].
#[inline]
pub fn casts_shadow(pose: &BriefPose, stride: u32) -> bool {
    PoseField::VARIETY.coarse_part(*pose) & (stride - 1) == 0
}

impl Bundle {
    pub fn pose_grid(&self) -> PoseGrid {
        PoseGrid::new(&self.tank, self.wraps)
    }

    /// How far the panels are from their eyes, as one figure for the whole wall.
    pub fn viewing_distance_m(&self) -> f32 {
        let distance_m = |(index, panel): (usize, &crate::Panel)| match panel.dome {
            Some(dome) => dome.radius_m,
            None => self.wall.camera(index).planar_views(1.0)[0].distance_m(),
        };
        self.wall.panels.iter().enumerate().map(distance_m).fold(0.0, f32::max)
    }

    pub fn planar_views(&self, panel: usize) -> Vec<PlanarView> {
        self.wall.camera(panel).planar_views(self.viewing_distance_m())
    }

    /// How far bloom spreads on a panel.
    pub fn bloom_m(&self) -> f32 {
        BLOOM_RAD * self.viewing_distance_m()
    }

    /// How far beyond its edges a panel is drawn.
    pub fn overscan_m(&self) -> f32 {
        OVERSCAN_BLOOMS * self.bloom_m()
    }

    /// The width of a texel in the sun's map.
    pub fn sun_texel_m(&self, quality: Quality) -> f32 {
        let size = self.tank.size();
        // The second term keeps the map of a long, narrow tank to a size that any card can hold.
        size.element_product().cbrt().max(size.max_element() / 3.0) / SUN_TEXELS_ACROSS[quality as usize]
    }

    /// How far from a creature's position its body, its wake or the edge of its shadow can be.
    pub fn effect_reach_m(&self, body: &Body) -> f32 {
        let shadow_m = body.reach_m() + SHADOW_BLUR_TEXELS * self.sun_texel_m(Quality::Low);
        shadow_m.max(WAKE_LENGTHS * body.length)
    }

    /// One in this many of a species casts a shadow and leaves a wake.
    pub fn shadow_stride(&self, species: usize, quality: Quality) -> u32 {
        let stocks = self.population.iter().filter(|stock| stock.species.index() == species);
        let count: u32 = stocks.map(|stock| stock.count).sum();
        count.div_ceil(MOST_SHADOWS[quality as usize]).next_power_of_two().min(PoseField::VARIETY.steps())
    }

    /// How many periods to either side each thing is drawn again, so that a tank that wraps has no ends.
    pub fn copies(&self) -> std::ops::RangeInclusive<i32> {
        if self.wraps { -1..=1 } else { 0..=0 }
    }

    /// All that these panels show, with their overscan.
    pub fn sightlines(&self, panels: &[usize]) -> Sightlines {
        let (overscan_m, to_sun) = (self.overscan_m(), self.optics.to_sun());
        let views = panels.iter().flat_map(|&panel| self.planar_views(panel));
        Sightlines {
            frustums: views.map(|view| view.grown(overscan_m).frustum()).collect(),
            fall: -to_sun / to_sun.y,
        }
    }
}

/// The water that some panels show.
#[derive(Clone, Debug)]
pub struct Sightlines {
    /// One for each of the panels' planar views, in order.
    pub frustums: Vec<Frustum>,
    /// How far sunlight travels as it drops by a metre.
    fall: Vec3,
}

impl Sightlines {
    /// Whether anything in the box, or its shadow in the water or on the sand, may show.
    #[inline]
    pub fn may_be_affected_by(&self, bounds: &Bounds) -> bool {
        let to_sand = self.fall * bounds.max.y.max(0.0);
        self.frustums.iter().any(|frustum| frustum.may_show_swept_box(bounds, to_sand))
    }
}
