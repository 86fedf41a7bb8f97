//! Placing and strewing scenery, from the tank that a file was written for into the tank of an exhibit.

use glam::{Quat, Vec3};
use schemars::JsonSchema;
use serde::Deserialize;

use super::kind::{SIZES_M, find_kind, one};
use super::{Form, Habitat, Piece, Rock, SceneryKind};
use crate::noise::{branch, dice, mix};
use crate::{Bounds, Colour, Faults, Ground, KeyPath, SceneryTags, Shape};

const MAX_PLACED: usize = 500;
const MAX_STREWN: usize = 2000;
const MAX_STREWINGS: usize = 64;
/// A larger tank has more that is strewn, up to this many times as much.
const MOST_MULTIPLIED: f32 = 4.0;
/// A piece within this many of a rock's radii is on it or against it.
const AGAINST_RADII: f32 = 1.35;
const PLACES_M: std::ops::RangeInclusive<f32> = -100_000.0..=100_000.0;

/// One piece that is put in place.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Placed {
    pub kind: String,
    /// Its foot. With x and z alone, it stands on any rock that is listed before it, or else on the floor.
    /// With x, y and z, it is just there.
    pub at: Vec<f32>,
    /// Width, height and depth. Left out, its kind's.
    pub size: Option<[f32; 3]>,
    /// How many times that size it is. Left out, 1.
    #[serde(default = "one")]
    pub scale: f32,
    /// Degrees counter-clockwise, as seen from above. Rocks and smooth forms do not turn.
    #[serde(default)]
    pub turn: f32,
    /// Degrees by which its top leans to the left, before it is turned. Rocks, smooth forms and plants do not lean.
    #[serde(default)]
    pub lean: f32,
    /// Left out, one of its kind's.
    pub colour: Option<Colour>,
    /// Besides its kind's.
    #[serde(default)]
    pub tags: Vec<String>,
}

/// Pieces that are strewn by the exhibit's seed.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Strewn {
    pub kind: String,
    pub count: u32,
    /// From and to. Left out, the tank's width. Scenery beyond the tank is only for the view.
    pub x: Option<[f32; 2]>,
    /// From and to. Left out, each stands on any rock that is listed before it, or else on the floor.
    pub y: Option<[f32; 2]>,
    /// From and to. Left out, the tank's depth.
    pub z: Option<[f32; 2]>,
    /// How many times their kind's size they are. Left out, 1.
    #[serde(default = "one")]
    pub scale: f32,
}

/// What one file places and strews.
#[derive(Clone, Copy)]
pub struct Arrangement<'a> {
    pub place: &'a [Placed],
    pub strew: &'a [Strewn],
}

impl Arrangement<'_> {
    pub fn check(&self, kinds: &[(String, SceneryKind)], at: &KeyPath, faults: &mut Faults) {
        if !(faults.at_most(at.key("place"), self.place.len(), MAX_PLACED, "placed pieces")
            && faults.at_most(at.key("strew"), self.strew.len(), MAX_STREWINGS, "lines"))
        {
            return;
        }
        for (n, placed) in self.place.iter().enumerate() {
            let at = at.key("place").index(n);
            let kind = find_kind(&placed.kind, kinds, at.key("kind"), faults);
            if !matches!(placed.at.len(), 2 | 3) {
                faults.add(at.key("at"), "must be [x, z] or [x, y, z]");
            }
            faults.all_within(at.key("at"), &placed.at, PLACES_M);
            faults.all_within(at.key("size"), &placed.size.unwrap_or([1.0; 3]), SIZES_M);
            faults.within(at.key("scale"), placed.scale, 0.05..=20.0);
            faults.within(at.key("turn"), placed.turn, -360.0..=360.0);
            faults.within(at.key("lean"), placed.lean, -180.0..=180.0);
            let form = kind.map(|kind| kind.form);
            if placed.turn != 0.0 && matches!(form, Some(Form::Rock | Form::Smooth)) {
                faults.add(
                    at.key("turn"),
                    "rocks and smooth forms do not turn; swap the width and depth of its `size`",
                );
            }
            if placed.lean != 0.0 && matches!(form, Some(Form::Rock | Form::Smooth | Form::Plant)) {
                faults.add(at.key("lean"), "rocks, smooth forms and plants do not lean");
            }
            placed.tags.iter().for_each(|tag| faults.name(at.key("tags"), tag));
            if !placed.tags.is_empty() && kind.is_some_and(|kind| kind.material().is_none()) {
                faults.add(at.key("tags"), "creatures take no notice of it; give its kind `solidity: soft`");
            }
        }
        let mut total = 0;
        for (n, strewn) in self.strew.iter().enumerate() {
            let at = at.key("strew").index(n);
            find_kind(&strewn.kind, kinds, at.key("kind"), faults);
            faults.within(at.key("scale"), strewn.scale, 0.05..=20.0);
            for (key, ends) in [("x", strewn.x), ("y", strewn.y), ("z", strewn.z)] {
                faults.all_within(at.key(key), &ends.unwrap_or_default(), PLACES_M);
            }
            total += strewn.count as usize;
            if !faults.at_most(at.key("count"), total, MAX_STREWN, "strewn pieces") {
                break;
            }
        }
    }
}

/// An exhibit's tank, and the tank for which a file's lengths were written.
pub struct Site<'a> {
    pub ground: &'a Ground,
    /// Its width, height and depth. `None` for the exhibit's own scenery, whose lengths are as they stand.
    pub made_for: Option<Vec3>,
    pub seed: u64,
}

impl Site<'_> {
    /// The tank's width, its height, and its depth behind the glass.
    fn size(&self) -> Vec3 {
        self.ground.tank.size().with_z(-self.ground.tank.min.z)
    }

    /// How many times as large as written each piece is.
    pub fn scale(&self) -> f32 {
        self.made_for.map_or(1.0, |made_for| (self.size() / made_for).min_element())
    }

    /// How many times as many as written are strewn.
    fn multiplier(&self) -> f32 {
        self.made_for.map_or(1.0, |made_for| {
            let stretch = self.ground.tank.size() / made_for / self.scale();
            (stretch.x * stretch.z).min(MOST_MULTIPLIED)
        })
    }

    /// Where a written place is. Round a room, or in a tank that wraps, there is nowhere past the tank's ends.
    fn place(&self, written: Vec3) -> Option<Vec3> {
        let Some(made_for) = self.made_for else { return Some(written) };
        let (Ground { wraps, surround, .. }, shares) = (self.ground, written / made_for);
        if (*wraps || surround.is_some()) && shares.x.abs() > 0.5 {
            return None;
        }
        let flat = shares * self.size();
        Some(match surround {
            Some(surround) if !wraps => {
                let level = surround.place(shares.x + 0.5, -shares.z);
                Vec3::new(level.x, flat.y, level.y)
            }
            _ => flat,
        })
    }
}

impl Habitat {
    /// Adds the pieces of an arrangement that has passed its checks.
    pub fn arrange(&mut self, arrangement: Arrangement, site: &Site, tag_names: &mut Vec<String>) {
        // For each rock so far: its foot and its radii as written, and its foot in this tank if it is there.
        let mut rocks: Vec<(Vec3, Vec3, Option<Vec3>)> = Vec::new();
        for placed in arrangement.place {
            let (written, stands) = match placed.at[..] {
                [x, z] => (Vec3::new(x, 0.0, z), true),
                _ => (Vec3::from_slice(&placed.at), false),
            };
            let Some(kind) = self.kind_named(&placed.kind) else { continue };
            let SceneryKind { form, size, .. } = self.kinds[kind].1;
            let (usual, size) = (Vec3::from(size), Vec3::from(placed.size.unwrap_or(size)));
            let size = if form == Form::Model { usual * (size / usual).min_element() } else { size };
            // What stands on a rock or against it goes with it, however the tank is stretched or bent.
            let host =
                rocks.iter().find(|(at, radii, _)| ((written - *at) / *radii).length() < AGAINST_RADII);
            let foot = match host {
                Some(&(at, _, foot)) => foot.map(|foot| foot + (written - at) * site.scale()),
                None => site.place(written),
            };
            let piece = Piece {
                kind,
                foot: foot.unwrap_or_default(),
                size: size * placed.scale * site.scale(),
                turn: Quat::from_rotation_y(placed.turn.to_radians())
                    * Quat::from_rotation_z(placed.lean.to_radians()),
                // From its place, so that it keeps its look when other lines are added.
                seed: branch(written.x.to_bits(), written.z.to_bits()),
                colour: placed.colour,
                tags: SceneryTags::adding(&placed.tags, tag_names),
            };
            let is_added = foot.is_some() && self.add(piece, stands, site);
            if form == Form::Rock {
                rocks.push((written, piece.radii() / site.scale(), foot.filter(|_| is_added)));
            }
        }

        let whole = site.made_for.unwrap_or(site.size());
        for (line, strewn) in (0..).zip(arrangement.strew) {
            let Some(kind) = self.kind_named(&strewn.kind) else { continue };
            let count = (strewn.count as f32 * site.multiplier()).round() as u32;
            let [x, y, z] = [
                (strewn.x, [-0.5 * whole.x, 0.5 * whole.x]),
                (strewn.y, [0.0; 2]),
                (strewn.z, [0.0, -whole.z]),
            ]
            .map(|(given, usual)| given.unwrap_or(usual));
            for n in 0..count {
                let seed = branch(branch((site.seed ^ site.seed >> 32) as u32, line), n);
                let (across, dice) = ((n as f32 + dice(seed)(20)) / count as f32, dice(seed));
                let written =
                    Vec3::new(mix(x[0], x[1], across), mix(y[0], y[1], dice(21)), mix(z[0], z[1], dice(22)));
                if let Some(foot) = site.place(written) {
                    let piece = Piece::by_chance(
                        (kind, &self.kinds[kind].1),
                        foot,
                        strewn.scale * site.scale(),
                        seed,
                    );
                    self.add(piece, strewn.y.is_none(), site);
                }
            }
        }
    }

    /// Adds a piece, unless it is the habitat's and would reach into the room. One that `stands` is lifted onto
    /// the rock under it. Returns whether it was added.
    fn add(&mut self, mut piece: Piece, stands: bool, site: &Site) -> bool {
        let (form, Ground { tank, wraps, surround }) = (self.kind_of(&piece).form, site.ground);
        piece.foot = crate::shortest(piece.foot, wraps.then(|| tank.size().x));
        if stands && form != Form::Rock {
            piece.foot.y = self.height_at(piece.foot);
        }
        if form == Form::Plant {
            piece.size.y = piece.size.y.min(tank.max.y + piece.size.x / 2.0);
        }
        let boxes: Vec<Bounds> = piece.shapes(form).iter().map(Shape::bounds).collect();
        let room = surround.as_ref().map(|surround| &surround.room).filter(|_| site.made_for.is_some());
        let is_wet = room.is_none_or(|room| boxes.iter().all(|bounds| room.is_clear_of(bounds)));
        self.pieces.extend(is_wet.then_some(piece));
        is_wet
    }

    /// The top of the rocks at a place, or else the floor. A rock that floats does not count.
    fn height_at(&self, at: Vec3) -> f32 {
        let is_under =
            |piece: &&Piece| self.kind_of(piece).form == Form::Rock && piece.level_place(at).length() < 1.2;
        let bottom_and_top = |rock: &Piece| {
            // It bridges a deep crack, where it would be inside the rock's obstacle and out of every fish's reach.
            let least = Rock::SHALLOWEST_FOOT * (1.0 - rock.level_place(at).length_squared()).max(0.0).sqrt();
            let height = 0.97 * self.rock_of(rock).height_over(rock.level_place(at))?;
            Some((rock.foot.y - rock.size.y, rock.foot.y + rock.size.y * height.max(least)))
        };
        // Only the last few, so that a heap of rocks in one place stays quick.
        let mut rocks =
            Vec::from_iter(self.pieces.iter().rev().filter(is_under).take(6).filter_map(bottom_and_top));
        rocks.sort_by(|a, b| a.0.total_cmp(&b.0));
        rocks
            .into_iter()
            .fold(0.0, |height, (bottom, top)| if bottom <= height { top.max(height) } else { height })
    }
}
