//! What grows on a piece of scenery and round its foot. It follows from the piece alone and its neighbours, so
//! the loader and every renderer find the same.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec2, Vec3};

use super::{Form, Growth, Habitat, Piece, Rock, Zone};
use crate::Bounds;
use crate::noise::{branch, dice, mix};

/// How many pieces may try to grow in a habitat, and how many of one kind on one piece.
const MOST_IN_ALL: f32 = 100_000.0;
const MOST_ON_A_PIECE: f32 = 300.0;
/// A piece with more parts than this counts for more.
const USUAL_PARTS: f32 = 150.0;
/// How far growth lies from its host's foot, in metres of the habitat's file.
const FOOT_M: f32 = 0.4;
/// Two pieces stand at least this share of the sum of their radii apart, so they may interlock.
const SPACING: f32 = 0.55;
/// How much of a slope's tilt a piece takes.
const LEANING: f32 = 0.55;

fn level_radius(piece: &Piece) -> f32 {
    (piece.size.x + piece.size.z) / 4.0
}

impl Habitat {
    pub(super) fn rock_of(&self, piece: &Piece) -> Rock {
        Rock::new(piece.variant(), self.kind_of(piece).parts())
    }

    /// How many of a growth would try for a place on a host, if the habitat's growth were not thinned.
    fn tries(&self, host: &Piece, growth: &Growth) -> f32 {
        let (radius, height) = (level_radius(host) / self.scale, host.size.y / self.scale);
        let dome_m2 = PI * radius * (radius + height.min(100.0));
        let area_m2 = match growth.on {
            Zone::All => dome_m2,
            Zone::Top => 0.45 * dome_m2,
            Zone::Sides => 0.6 * dome_m2,
            Zone::Foot => PI * FOOT_M * (2.0 * radius + FOOT_M),
            Zone::Base => return 1.0,
        };
        (area_m2 * growth.density).min(MOST_ON_A_PIECE)
    }

    /// Sets [`Self::growth_share`], once all the pieces are in place.
    pub fn limit_growth(&mut self) {
        let on = |host: &Piece| {
            let weighed = |growth: &Growth| {
                let parts = self.kind_named(&growth.kind).map_or(0, |kind| self.kinds[kind].1.parts());
                self.tries(host, growth) * (parts as f32 / USUAL_PARTS).max(1.0)
            };
            let kind = self.kind_of(host);
            kind.grows.iter().map(weighed).sum::<f32>() * (1 + kind.companions) as f32
        };
        self.growth_share = (MOST_IN_ALL / self.pieces.iter().map(on).sum::<f32>().max(1.0)).min(1.0);
    }

    /// A box that holds a piece and all its growth.
    pub fn reach_of(&self, host: &Piece) -> Bounds {
        let largest_m = |growth: &Growth| {
            let kind = &self.kinds[self.kind_named(&growth.kind)?].1;
            Some(FOOT_M + 1.5 * Vec3::from(kind.size).max_element() * growth.scale * (1.0 + kind.variety))
        };
        let grows = self.kind_of(host).grows.iter();
        host.bounds().grown(self.scale * grows.filter_map(largest_m).fold(0.0, f32::max))
    }

    /// All that grows on a piece. Nothing grows on that in turn.
    pub fn growth_on(&self, host: &Piece) -> Vec<Piece> {
        let grows = &self.kind_of(host).grows;
        if grows.is_empty() {
            return Vec::new();
        }
        let (rock, reach) = (self.rock_of(host), host.bounds().grown(FOOT_M * self.scale));
        let is_neighbour = |other: &&Piece| *other != host && other.bounds().overlap(&reach).is_some();
        let (rocks, others): (Vec<&Piece>, Vec<&Piece>) =
            self.pieces.iter().filter(is_neighbour).partition(|other| self.kind_of(other).form == Form::Rock);

        let mut grown: Vec<Piece> = Vec::new();
        for (n, growth) in (0..).zip(grows) {
            let Some(index) = self.kind_named(&growth.kind) else { continue };
            let (kind, seed) = (&self.kinds[index].1, branch(host.seed, n));
            let least = if kind.material().is_some() { Rock::SHALLOWEST_FOOT } else { 0.0 };
            let tries = (self.tries(host, growth) * self.growth_share + dice(seed)(u32::MAX)) as u32;
            for seed in (0..tries).map(|attempt| branch(seed, attempt)) {
                let (foot, normal) = self.root(host, &rock, growth.on, least, seed);
                let mut piece = Piece::by_chance((index, kind), foot, self.scale * growth.scale, seed);
                if !kind.form.stays_upright() {
                    let up = Vec3::Y.lerp(normal, LEANING).normalize();
                    piece.turn = Quat::from_rotation_arc(Vec3::Y, up) * piece.turn;
                }
                let is_buried = |rock: &&Piece| ((foot - rock.foot) / rock.radii()).length() < 0.85;
                let is_crowded = |other: &Piece| {
                    foot.distance(other.foot) < SPACING * (level_radius(&piece) + level_radius(other))
                };
                // Small things may grow under the edge of what has been put in place, but large ones would hide it.
                let hides = |other: &&Piece| {
                    foot.distance(other.foot) < 1.6 * level_radius(&piece) + 0.3 * level_radius(other)
                };
                if growth.on == Zone::Base
                    || !(rocks.iter().any(is_buried)
                        || others.iter().any(hides)
                        || grown.iter().any(is_crowded))
                {
                    grown.push(piece);
                }
            }
        }
        grown
    }

    /// A place in one zone of a host, and the way that the ground faces there. On a rock it is at `least` this many
    /// radii out.
    fn root(&self, host: &Piece, rock: &Rock, zone: Zone, least: f32, seed: u32) -> (Vec3, Vec3) {
        let (share, round) = (dice(seed)(10), Vec2::from_angle(TAU * dice(seed)(11)));
        let (flat, radii) = (Vec3::new(round.x, 0.0, round.y), host.radii());
        let up = match zone {
            Zone::All => mix(0.03, 1.0, share),
            Zone::Top => mix(0.55, 1.0, share),
            Zone::Sides => mix(0.1, 0.7, share),
            Zone::Foot => {
                let out = flat * (radii * 0.9 + FOOT_M * self.scale * share * share);
                return ((host.foot + host.turn * out).with_y(0.0), Vec3::Y);
            }
            Zone::Base => return (host.foot, Vec3::Y),
        };
        let way = flat * (1.0 - up * up).sqrt() + Vec3::Y * up;
        (host.point((rock.surface(way).0 * 0.98).clamp_length_min(least)), (way / radii).normalize())
    }
}
