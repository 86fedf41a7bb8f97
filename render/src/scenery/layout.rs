//! Where each piece of scenery is drawn, and with which mesh. Pieces stand where creatures meet them, with their
//! growth. Those beyond the tank, which nothing meets, lie on the sand's slopes and gather companions.

use std::collections::BTreeMap;

use exhibit_config::{Bundle, Quality, Sightlines};
use glam::{Quat, Vec3, Vec4};
use models::habitat::{Form, Habitat, Piece, SceneryKind};
use models::noise::{branch, dice, mix};
use models::{Bounds, Colour};

use super::plants::PLANT_LENGTH_M;
use super::sand::Sand;
use crate::lighting::linear;

/// At low quality, a plant that is within this share of the tank's depth from the room is drawn in front of the fish.
const NEAR_CARD_DEPTH: f32 = 0.6;
/// For each quality, the most companions that a plant has.
const PLANT_COMPANIONS: [u32; 3] = [0, 2, 4];
/// And how stout it is. In software a card costs by its area.
const GIRTH: [f32; 3] = [0.78, 1.0, 1.0];
/// The fewest pixels across a piece at each level of detail. Smaller growth is left out.
const LEVEL_PIXELS: [f32; 5] = [4.0, 22.0, 60.0, 160.0, 420.0];
/// For each quality, the share of its pixels that a piece is taken to have. Low quality draws it only once.
const PIXEL_SHARES: [f32; 3] = [1.0, 0.6, 1.0];
/// The distance has half as many.
const FAR_PIXEL_SHARE: f32 = 0.5;
/// How far from a piece it darkens its neighbours, in texels of the sun's map.
const SHADING_TEXELS: f32 = 14.0;

/// Where one thing stands. `placing.glsl`, and each shape after it, say what these hold.
#[derive(Clone, Copy)]
pub(super) struct Placing {
    centre: [f32; 4],
    size: [f32; 4],
    colour: [f32; 3],
    turn: [f32; 4],
}
glium::implement_vertex!(Placing, centre, size, colour, turn);

impl Placing {
    fn new(centre: Vec4, size: Vec4, colour: Vec3) -> Self {
        Self { centre: centre.into(), size: size.into(), colour: colour.into(), turn: Quat::IDENTITY.into() }
    }

    pub fn moved(self, by: Vec3) -> Self {
        Self { centre: (Vec4::from(self.centre) + by.extend(0.0)).into(), ..self }
    }

    fn foot(&self) -> Vec3 {
        Vec3::from_slice(&self.centre)
    }
}

/// The places of one mesh, each with its bounding box.
pub(super) type Places = Vec<(Placing, Bounds)>;

/// What a mesh is for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Usual,
    /// A rock whose underside shows.
    Raised,
    /// At low quality, a form that is drawn in every frame.
    Swaying,
    /// A plant as its portrait.
    Card,
    /// A plant in the sun's map.
    Shadow,
}

/// The pieces that share a mesh. The finest come first, since they are nearest and hide the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Group {
    pub level: usize,
    pub is_far: bool,
    pub kind: usize,
    pub variant: u32,
    pub role: Role,
}

/// For a mesh of dressed stone that is already in place.
pub(super) fn unmoved(bundle: &Bundle) -> Places {
    vec![(Placing::new(Vec4::ZERO, Vec3::ONE.extend(0.0), linear(Habitat::STONE)), bundle.tank.grown(1e6))]
}

/// The places of every mesh, as they are gathered.
pub(super) struct SceneryLayout<'a> {
    bundle: &'a Bundle,
    sand: &'a Sand<'a>,
    quality: Quality,
    detail: Quality,
    pixel_rad: f32,
    viewing_distance_m: f32,
    shading_m: f32,
    groups: BTreeMap<Group, Places>,
}

impl<'a> SceneryLayout<'a> {
    /// All that these sightlines may show. Nothing about a piece depends on them, so that every node draws it alike.
    pub fn groups(
        bundle: &'a Bundle,
        sightlines: &Sightlines,
        sand: &'a Sand<'a>,
        (quality, detail): (Quality, Quality),
        pixel_rad: f32,
    ) -> impl Iterator<Item = (Group, Places)> + use<> {
        let (habitat, period) = (&bundle.habitat, Vec3::X * bundle.period_m().unwrap_or(0.0));
        let mut layout = Self {
            bundle,
            sand,
            quality,
            detail,
            pixel_rad,
            viewing_distance_m: bundle.viewing_distance_m(),
            shading_m: SHADING_TEXELS * bundle.sun_texel_m(detail),
            groups: BTreeMap::new(),
        };
        let hosts: Vec<Piece> =
            habitat.pieces.iter().flat_map(|piece| layout.with_companions(piece)).collect();
        for host in hosts {
            let (lift, is_far) = (Vec3::Y * sand.at(host.foot).y, layout.is_far(&host));
            layout.add(&Piece { foot: host.foot + lift, ..host }, is_far, None);
            let reach = habitat.reach_of(&host).moved(lift).grown(layout.shading_m);
            if bundle.copies().any(|copy| sightlines.may_be_affected_by(&reach.moved(period * copy as f32))) {
                for piece in habitat.growth_on(&host) {
                    layout.add(&Piece { foot: piece.foot + lift, ..piece }, is_far, Some(&host));
                }
            }
        }
        for (group, places) in &mut layout.groups {
            // Solid things go from near to far, so that what they hide is not shaded. Cards go the other way.
            let sign = if group.role == Role::Card { -1.0 } else { 1.0 };
            places.sort_by(|a, b| {
                (sign * wet_m(bundle, a.0.foot())).total_cmp(&(sign * wet_m(bundle, b.0.foot())))
            });
        }
        layout.groups.into_iter().rev()
    }

    fn is_far(&self, piece: &Piece) -> bool {
        self.sand.beyond_m(piece.foot) > piece.radii().with_y(0.0).max_element()
    }

    /// A piece, and any companions, which stand farther out along the line from the middle of the room.
    fn with_companions(&self, piece: &Piece) -> Vec<Piece> {
        let (bundle, kind) = (self.bundle, self.bundle.habitat.kind_of(piece));
        let is_plant = kind.form == Form::Plant;
        let most = if is_plant { PLANT_COMPANIONS[self.quality as usize] } else { u32::MAX };
        let middle = if bundle.wraps { bundle.wall.eye.with_x(piece.foot.x) } else { bundle.wall.eye };
        let outward = (piece.foot - middle).with_y(0.0);
        let companion = |n: u32| {
            let seed = branch(piece.seed, 100 + n);
            let (dice, aside) = (dice(seed), outward.normalize_or_zero().cross(Vec3::Y));
            let (foot, larger) = if is_plant {
                (outward * (0.05 + 0.55 * dice(0)) + aside * (dice(1) - 0.5) * 0.9 * bundle.tank.max.x, 1.0)
            } else {
                let farther = outward.normalize_or_zero() * (0.4 + 0.6 * dice(0));
                ((farther + aside * (dice(1) - 0.5) * 1.6) * piece.size.x, 1.0 + 0.7 * dice(2))
            };
            Piece { foot: piece.foot + foot, size: piece.size * larger, seed, ..*piece }
        };
        let count = if self.is_far(piece) { kind.companions.min(most) } else { 0 };
        [*piece].into_iter().chain((0..count).map(companion).filter(|other| self.is_far(other))).collect()
    }

    /// `host` is what it grows on, if anything.
    fn add(&mut self, piece: &Piece, is_far: bool, host: Option<&Piece>) {
        let (kind, dice) = (self.bundle.habitat.kind_of(piece), dice(piece.seed));
        let distance_m = self.viewing_distance_m + wet_m(self.bundle, piece.foot).max(0.0);
        let share = PIXEL_SHARES[self.quality as usize] * if is_far { FAR_PIXEL_SHARE } else { 1.0 };
        let pixels = share * piece.size.max_element() / (distance_m * self.pixel_rad);
        if pixels < LEVEL_PIXELS[0] && host.is_some() && (is_far || kind.material().is_none()) {
            return;
        }
        let level = LEVEL_PIXELS.iter().rposition(|&least| pixels >= least).unwrap_or(0);
        let mut group =
            Group { level, is_far, kind: piece.kind, variant: piece.variant(), role: Role::Usual };
        let (colour, radii) = (colour_of(piece, kind), piece.radii());
        let placing = match kind.form {
            Form::Plant => return self.add_plant(piece, kind, group),
            Form::Rock => {
                if host.is_none() && piece.foot.y > self.sand.at(piece.foot).y + 1e-3 {
                    group.role = Role::Raised;
                }
                Placing::new(piece.foot.extend(0.0), radii.extend(kind.overgrown()), colour)
            }
            Form::Smooth => {
                let half = piece.size / 2.0;
                let cap = half.y.min(half.x.max(half.z));
                Placing::new(
                    (piece.foot + Vec3::Y * half.y).extend(half.y - cap),
                    half.with_y(cap).extend(kind.overgrown()),
                    colour,
                )
            }
            form => {
                let is_limp = matches!(form, Form::Tentacles | Form::Grass | Form::Bush) && kind.sway > 0.0;
                if self.quality == Quality::Low && is_limp && !is_far && host.is_none() {
                    (group.role, group.level) = (Role::Swaying, level.min(1));
                }
                // What grows low on a rock has less of the sky.
                let open =
                    host.map_or(1.0, |host| mix(0.72, 1.0, (piece.foot.y / host.size.y).clamp(0.0, 1.0)));
                let placing = Placing::new(piece.foot.extend(dice(30)), radii.extend(open), colour);
                Placing { turn: piece.turn.into(), ..placing }
            }
        };
        let reach_m = kind.sway * piece.size.y + if is_far { 0.0 } else { self.shading_m };
        self.groups.entry(group).or_default().push((placing, piece.bounds().grown(reach_m)));
    }

    fn add_plant(&mut self, piece: &Piece, kind: &SceneryKind, group: Group) {
        let (bundle, foot, dice) = (self.bundle, piece.foot, dice(piece.seed));
        // One that reaches the surface goes on along it, as its crown.
        let crown_m = kind.crown * bundle.habitat.scale * (0.84 + 0.3 * dice(2));
        let length_m = match piece.size.y < bundle.tank.max.y {
            true => piece.size.y,
            false => (bundle.surface_m() - foot.y).max(0.1) + crown_m,
        };
        let girth =
            (length_m / PLANT_LENGTH_M).powf(0.6) * (0.85 + 0.3 * dice(3)) * GIRTH[self.quality as usize];
        let placing = Placing::new(
            foot.extend((dice(4) - 0.5) * 0.14),
            Vec4::new(length_m, (dice(5) - 0.5) * 1.4, dice(6) * 20.0, girth),
            colour_of(piece, kind),
        );
        let blades_m = girth * (0.3 + 0.3 * kind.thickness.max(1.0) + 0.4 * kind.spread);
        let spread =
            Vec3::new(1.0, 0.0, 1.0) * (blades_m + 0.33 * length_m + 0.75 * crown_m) + blades_m * Vec3::Y;
        let place = (placing, Bounds { min: foot - spread, max: foot + spread + Vec3::Y * length_m });

        let variant = group.variant % 2;
        let shown = if self.quality == Quality::Low {
            let is_behind = wet_m(bundle, foot) >= NEAR_CARD_DEPTH * -bundle.tank.min.z;
            Group { level: 0, variant: 0, role: Role::Card, is_far: group.is_far || is_behind, ..group }
        } else {
            Group {
                level: if group.is_far { [0, 1, 2] } else { [2, 3, 4] }[self.detail as usize],
                variant,
                ..group
            }
        };
        for group in [shown, Group { level: 0, variant, role: Role::Shadow, ..group }] {
            self.groups.entry(group).or_default().push(place);
        }
    }
}

/// How far a thing stands from the room.
fn wet_m(bundle: &Bundle, foot: Vec3) -> f32 {
    -bundle.room.depth_m(foot.with_y(bundle.wall.eye.y))
}

/// One of its kind's colours, a little lighter or darker. A model that is given none keeps its own.
fn colour_of(piece: &Piece, kind: &SceneryKind) -> Vec3 {
    let dice = dice(piece.seed);
    let chosen = piece.colour.or(kind.colours.get((dice(31) * kind.colours.len() as f32) as usize).copied());
    match kind.form {
        Form::Model => linear(chosen.unwrap_or(Colour([255; 3]))),
        _ => linear(chosen.unwrap_or(Habitat::STONE)) * (0.85 + 0.3 * dice(32)),
    }
}
