//! Sorts a frame's poses into lists: one for each viewer, species and level of detail. It decides for a cell of
//! poses at a time, and leaves the poses themselves packed.

use exhibit_config::{Bundle, Quality, Sightlines, casts_shadow};
use glam::{UVec3, Vec3};
use models::{BriefPose, PoseField, PoseGrid, PoseParcel};

use super::body::{GpuBody, LEVELS};
use crate::Scene;
use crate::stage::Viewer;

/// Added to a cell's x, so that its copy to the left of a tank that wraps is not negative.
pub(crate) const CELL_X_BIAS: u32 = PoseGrid::MAX_CELLS_ACROSS;
const CELL_BITS: u32 = 10;
const VARIETIES: usize = PoseField::VARIETY.steps() as usize;

/// A creature, or the details that it refers to. `shared/creature.glsl` says what they hold.
pub(super) type Texel = [u32; 4];

/// The lists, which keep their memory from frame to frame.
pub(super) struct Lists {
    grid: PoseGrid,
    copies: std::ops::RangeInclusive<i32>,
    /// For each view.
    eyes: Vec<Vec3>,
    sightlines: Sightlines,
    quality: Quality,
    species_count: usize,
    pub details: Vec<Texel>,
    /// By viewer, then species, then level.
    pub entries: Vec<Vec<Texel>>,
}

impl Lists {
    pub fn new(bundle: &Bundle, (eyes, sightlines): (Vec<Vec3>, Sightlines), quality: Quality) -> Self {
        let (grid, copies) = (bundle.pose_grid(), bundle.copies());
        Self {
            grid,
            copies,
            eyes,
            sightlines,
            quality,
            species_count: 0,
            details: Vec::new(),
            entries: Vec::new(),
        }
    }

    /// The place in `entries` of the list for a species' finest level. The other levels follow it.
    pub fn first_level(&self, viewer: Viewer, species: usize) -> usize {
        (viewer.index() * self.species_count + species) * LEVELS
    }

    pub fn fill(&mut self, bodies: &[GpuBody], scene: &Scene) {
        self.species_count = bodies.len();
        self.details.clear();
        self.entries.iter_mut().for_each(Vec::clear);
        self.entries.resize_with(self.first_level(Viewer::View(self.eyes.len()), 0), Vec::new);

        let mut parcels = Vec::new();
        for (batch, mark) in &scene.poses {
            let mark =
                mark.map_or(0, |colour| u32::from_le_bytes((colour * 255.0).as_u8vec3().extend(1).into()));
            let plain = self.add_details([0; 2], mark, 1.0);
            for parcel in batch.parcels() {
                let details = parcel.fine.map_or(plain, |fine| self.add_details(fine, mark, 1.0));
                let distance_m2 = self.grid.bounds(parcel.cell).centre().distance_squared(self.eyes[0]);
                parcels.push((distance_m2.to_bits(), parcel, details));
            }
        }
        // Nearer cells go first, so that the card need not shade the fish that they hide.
        parcels.sort_unstable_by_key(|(distance, ..)| *distance);
        for (_, parcel, details) in parcels {
            if let Some(body) = bodies.get(parcel.species.index()) {
                self.add_parcel(body, parcel, details);
            }
        }
        let featured = scene.featured.iter().map(|(pose, times)| ((Viewer::Featured, 0), pose, 0, *times));
        let lit = scene.lit.iter().map(|it| {
            let mark = u32::from_le_bytes((it.colour * 255.0).as_u8vec4().into());
            ((Viewer::Lit, usize::from(it.in_crowd)), &it.pose, mark, it.enlarged)
        });
        for ((viewer, level), pose, mark, times) in
            featured.chain(lit).filter(|(_, pose, ..)| pose.species.index() < bodies.len())
        {
            let (details, list) = (
                self.add_details(pose.fine, mark, times),
                self.first_level(viewer, pose.species.index()) + level,
            );
            for copy in self.copies.clone() {
                let place = self.copied(self.grid.place(pose.cell), copy);
                self.entries[list].push([pose.coarse[0], pose.coarse[1], pack_place(place), details]);
            }
        }
        self.sort_blended(bodies);
    }

    fn add_details(&mut self, fine: [u32; 2], mark: u32, enlarged: f32) -> u32 {
        self.details.push([fine[0], fine[1], mark, enlarged.to_bits()]);
        self.details.len() as u32 - 1
    }

    /// A cell's place in one copy of the tank, with the bias.
    fn copied(&self, place: UVec3, copy: i32) -> UVec3 {
        place.with_x((place.x + CELL_X_BIAS).wrapping_add_signed(copy * self.grid.counts.x as i32))
    }

    fn add_parcel(&mut self, body: &GpuBody, parcel: PoseParcel, details: u32) {
        for copy in self.copies.clone() {
            let place = self.copied(self.grid.place(parcel.cell), copy);
            let min = position(&self.grid, place, Vec3::ZERO);
            let (cell, place) = (models::Bounds { min, max: min + self.grid.cell_m }, pack_place(place));
            let entry = |pose: &BriefPose| [pose[0], pose[1], place, details];
            let variety = |pose: &BriefPose| PoseField::VARIETY.coarse_part(*pose);
            if !self.sightlines.may_be_affected_by(&cell.grown(body.effect_reach_m)) {
                continue;
            }
            let casters = self.first_level(Viewer::Sun, parcel.species.index());
            let casts = |pose: &&BriefPose| casts_shadow(pose, body.shadow_stride);
            self.entries[casters].extend(parcel.coarse.iter().filter(casts).map(entry));

            for (nth, frustum) in self.sightlines.frustums.iter().enumerate() {
                if !frustum.may_show_box(&cell.grown(body.reach_m)) {
                    continue;
                }
                // Each variety changes level at a distance of its own, so that no line of change sweeps through a school.
                let distance_m = cell.centre().distance(self.eyes[nth]);
                let level_of = |variety: u32| {
                    let own_m = distance_m * (0.85 + 0.3 * variety as f32 / VARIETIES as f32);
                    body.coarser_beyond_m.iter().filter(|&&beyond_m| own_m > beyond_m).count()
                };
                let first = self.first_level(Viewer::View(nth), parcel.species.index());
                if level_of(0) == level_of(VARIETIES as u32 - 1) {
                    self.entries[first + level_of(0)].extend(parcel.coarse.iter().map(entry));
                } else {
                    for pose in parcel.coarse {
                        self.entries[first + level_of(variety(pose))].push(entry(pose));
                    }
                }
            }
        }
    }

    /// Puts what is blended in order from far to near. That is every creature at low quality, where each one out
    /// of view is also worth dropping; and otherwise the large ones, whose fins are large enough to matter.
    fn sort_blended(&mut self, bodies: &[GpuBody]) {
        for (nth, (eye, frustum)) in self.eyes.iter().zip(&self.sightlines.frustums).enumerate() {
            for (species, body) in bodies.iter().enumerate() {
                if self.quality != Quality::Low && self.grid.is_small(&body.species.body) {
                    continue;
                }
                let at = |&[first, second, place, _]: &Texel| {
                    position(&self.grid, unpack_place(place), PoseGrid::within_cell([first, second]))
                };
                let first = self.first_level(Viewer::View(nth), species);
                for list in &mut self.entries[first..first + LEVELS] {
                    list.retain(|entry| frustum.may_show_ball(at(entry), body.reach_m));
                    // Nodes get the same poses in different orders, so even ties must not depend on that.
                    list.sort_by_cached_key(|entry| {
                        (!at(entry).distance_squared(*eye).to_bits(), entry[0], entry[1])
                    });
                }
            }
        }
    }
}

fn pack_place(place: UVec3) -> u32 {
    place.x | place.y << CELL_BITS | place.z << (2 * CELL_BITS)
}

fn unpack_place(packed: u32) -> UVec3 {
    UVec3::new(packed, packed >> CELL_BITS, packed >> (2 * CELL_BITS)) & ((1 << CELL_BITS) - 1)
}

/// The point that is a share of the way across the cell at a place with the bias.
fn position(grid: &PoseGrid, place: UVec3, within: Vec3) -> Vec3 {
    grid.origin + (place.as_vec3() - Vec3::X * CELL_X_BIAS as f32 + within) * grid.cell_m
}
