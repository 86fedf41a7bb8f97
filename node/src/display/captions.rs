//! Where each caption goes: clear of bezels, of the stations' signs and of the other captions.
//!
//! A place depends only on the frame and the exhibit, so every node chooses the same.

use std::rc::Rc;

use exhibit_config::{Bundle, CloseUpPlace, GlassWindow, TextArea, Wording};
use glam::{Vec2, Vec3, Vec4};
use models::Pose;
use models::body::Picture;
use protocol::{Caption, CaptionRole};
use render::Overlay;
use tank::CreatureId;

use super::card::{Backing, Card, CardStyle};
use super::pen::{INK, Pen};
use super::type_case::TypeCase;

const fn style(heading: f32, body: f32, largest: [f32; 2], in_columns: bool, backing: Backing) -> CardStyle {
    CardStyle { heading, body, largest: Vec2::from_array(largest), in_columns, backing }
}

const TITLE: CardStyle = style(0.105, 0.037, [1.9, 0.62], false, Backing::Shade);
const NARRATION: CardStyle = style(0.052, 0.035, [2.0, 0.27], true, Backing::Shade);
const REMARK: CardStyle = style(0.042, 0.029, [1.8, 0.24], true, Backing::Shade);
const LABEL: CardStyle = style(0.028, 0.02, [0.4, 0.22], false, Backing::Plate);
const STATION: CardStyle = style(0.025, 0.019, [0.4, 0.2], false, Backing::Plate);
/// These are shares of a window's height: the space left at an area's edge, and the distance over which a label
/// fades as it nears that edge or other words.
const EDGE: f32 = 0.015;
const LABEL_FADE: f32 = 0.04;
/// How many of the nearest areas a caption tries.
const TRIED_AREAS: usize = 4;

/// A rectangle on the glass.
#[derive(Clone, Copy)]
struct Spot {
    middle: Vec2,
    half: Vec2,
}

impl Spot {
    /// How far apart the two are. It is negative if they overlap.
    fn gap_m(&self, other: &Self) -> f32 {
        ((self.middle - other.middle).abs() - self.half - other.half).max_element()
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.gap_m(other) <= -1e-4
    }

    /// The nearest spot of this size that is within an area's edges.
    fn kept_in(self, area: &TextArea) -> Self {
        let inset = self.half + EDGE * area.window.size().y;
        Self { middle: self.middle.min(area.high - inset).max(area.low + inset), ..self }
    }
}

/// The wall's words in one frame. The signs say what they take up, and then [`Self::write`] draws the words.
pub(super) struct Page<'a> {
    bundle: &'a Bundle,
    type_case: &'a TypeCase,
    taken: Vec<Spot>,
    /// The close-up and its legend, which words cover only if there is no other room.
    avoided: Vec<Spot>,
    /// Each station that has a sign, and the middle of that sign's top.
    stations: Vec<(u8, Vec2)>,
    /// Where visitors' creatures show.
    steered: Vec<Spot>,
    /// The names of visitors' schools, their middles and their colours.
    schools: Vec<(String, Vec3, Vec3)>,
}

impl<'a> Page<'a> {
    pub fn new(bundle: &'a Bundle, type_case: &'a TypeCase) -> Self {
        Self {
            bundle,
            type_case,
            taken: Vec::new(),
            avoided: Vec::new(),
            stations: Vec::new(),
            steered: Vec::new(),
            schools: Vec::new(),
        }
    }

    /// Keeps words off a station's sign, which stands on `foot`.
    pub fn reserve_for_station(&mut self, station: u8, foot: Vec2, size: Vec2) {
        self.taken.push(Spot { middle: foot + Vec2::Y * size.y / 2.0, half: size / 2.0 });
        self.stations.push((station, foot + Vec2::Y * size.y));
    }

    pub fn reserve_for_close_up(&mut self, place: &CloseUpPlace) {
        // The corners of the square round it are free.
        self.avoided.push(Spot { middle: place.centre, half: Vec2::splat(0.9 * place.radius_m) });
    }

    /// Finds room in a window for a block that would like its upper left corner here. Returns where that goes, and
    /// by how much the block must shrink.
    pub fn fit_block(&mut self, window: &GlassWindow, corner: Vec2, size: Vec2) -> Option<(Vec2, f32)> {
        let (height_m, to_middle) = (window.size().y, Vec2::new(1.0, -1.0));
        let choices = self.type_case.areas.iter().filter(|area| area.window == *window).map(|area| {
            let scale = ((area.size() - 2.0 * EDGE * height_m) / size).min_element().min(1.0);
            let half = size * scale / 2.0;
            let wanted = corner + half * to_middle;
            let spot = Spot { middle: wanted, half }.kept_in(area);
            (self.cost(&spot, wanted, height_m, scale), spot, scale)
        });
        let (_, spot, scale) = choices.filter(|choice| choice.2 > 0.0).min_by(|a, b| a.0.total_cmp(&b.0))?;
        self.avoided.push(spot);
        Some((spot.middle - spot.half * to_middle, scale))
    }

    /// How poor a spot is for words that were wanted elsewhere, and have shrunk to `scale`.
    fn cost(&self, spot: &Spot, wanted: Vec2, height_m: f32, scale: f32) -> f32 {
        let covered = self.avoided.iter().filter(|other| spot.overlaps(other)).count();
        spot.middle.distance(wanted) / height_m + 1.0 - scale + 2.0 * covered as f32
    }

    /// Has the plates of the stations' words thin while a visitor's creature is behind them.
    pub fn keep_in_sight(&mut self, creature: Vec3) {
        self.steered.push(Spot { middle: self.bundle.wall.glass.on_glass(creature), half: Vec2::ZERO });
    }

    pub fn name_school(&mut self, name: &str, middle: Vec3, colour: Vec4) {
        self.schools.push((name.to_owned(), middle, colour.truncate()));
    }

    /// Those that must stay by something come first, and those that move come last.
    pub fn write(mut self, captions: &[Caption], labelled: &[(CreatureId, Pose)], overlay: &mut Overlay) {
        for caption in captions {
            if let CaptionRole::Station(station) = caption.role {
                self.over_station(station, caption, overlay);
            }
        }
        // Narration is stacked upward, so the last is placed first.
        for caption in captions.iter().rev() {
            // The height in its window, and which part of the card stands there: -1 is its foot and 1 its top.
            let (style, height, part) = match caption.role {
                CaptionRole::Title => (TITLE, 0.62, 0.0),
                CaptionRole::Narration => (NARRATION, 0.06, -1.0),
                CaptionRole::Remark => (REMARK, 0.94, 1.0),
                CaptionRole::Label(_) | CaptionRole::Station(_) => continue,
            };
            for window in self.main_windows() {
                let areas = self.type_case.areas.iter().filter(|area| area.window == window).copied();
                let anchor = window.low + window.size() * Vec2::new(0.5, height);
                self.place(caption, style, areas.collect(), (anchor, part), overlay);
            }
        }
        for (name, middle, colour) in std::mem::take(&mut self.schools) {
            if self.has_dome() {
                let unit_m = LABEL.heading * self.type_case.areas[0].window.size().y;
                let mut pen = Pen::facing(overlay, &self.bundle.wall, middle, unit_m);
                pen.at(Vec2::Y * 5.0, 1.0).label(&name, colour.extend(1.0));
            } else {
                let name = [Wording { heading: name, body: String::new() }];
                self.label((&name, Some(colour), 1.0), middle, None, overlay);
            }
        }
        for caption in captions {
            let Some((_, pose)) =
                labelled.iter().find(|(id, pose)| caption.creature() == Some(*id) && pose.decay == 0.0)
            else {
                continue;
            };
            let length_m = self.bundle.species[pose.species.index()].body.length;
            let words =
                (&caption.wordings[..], caption.accent.map(|accent| accent.to_vec3()), caption.opacity);
            self.label(words, pose.position, Some(length_m), overlay);
        }
    }

    fn has_dome(&self) -> bool {
        self.bundle.wall.panels.iter().any(|panel| panel.dome.is_some())
    }

    /// The window at the front, or round a column every other one, since nobody sees more than half of those.
    fn main_windows(&self) -> Vec<GlassWindow> {
        let mut windows: Vec<GlassWindow> = self.type_case.areas.iter().map(|area| area.window).collect();
        windows.sort_by(|a, b| a.low.x.total_cmp(&b.low.x));
        windows.dedup();
        if self.bundle.wraps {
            return windows.into_iter().step_by(2).collect();
        }
        let from_front_m = |window: &GlassWindow| window.low.x.max(-window.high.x);
        windows.into_iter().min_by(|a, b| from_front_m(a).total_cmp(&from_front_m(b))).into_iter().collect()
    }

    fn over_station(&mut self, station: u8, caption: &Caption, overlay: &mut Overlay) {
        let Some(&(_, top)) = self.stations.iter().find(|(other, _)| *other == station) else { return };
        let mut window = *self.bundle.wall.glass.window_at(top.x);
        let areas = if self.has_dome() {
            window.high.y = window.low.y + self.type_case.areas[0].window.size().y;
            vec![TextArea::filling(window)]
        } else {
            self.type_case.areas.iter().filter(|area| area.window == window).copied().collect()
        };
        // It is no wider than the way to the next station's sign.
        let others = self.stations.iter().filter(|(other, _)| *other != station);
        let room =
            others.map(|(_, other)| (other.x - top.x).abs() / window.size().y - EDGE).fold(1.0, f32::min);
        let largest = STATION.largest.with_x(room.clamp(0.15, STATION.largest.x));
        self.place(caption, CardStyle { largest, ..STATION }, areas, (top, -1.0), overlay);
    }

    /// Draws a caption in the free spot that is nearest to its anchor and shrinks it least, if there is any.
    fn place(
        &mut self,
        caption: &Caption,
        style: CardStyle,
        mut areas: Vec<TextArea>,
        (anchor, part): (Vec2, f32),
        overlay: &mut Overlay,
    ) {
        let away_m = |area: &TextArea| anchor.distance(anchor.clamp(area.low, area.high));
        areas.sort_by(|a, b| away_m(a).total_cmp(&away_m(b)));
        let logo = self.type_case.logo.as_ref().filter(|_| caption.role == CaptionRole::Title);
        let choices = areas.iter().take(TRIED_AREAS).filter_map(|area| {
            let (card, height_m) =
                (card_in(area, (&caption.wordings, logo), style, overlay)?, area.window.size().y);
            let half = card.size() / 2.0;
            let wanted = anchor - Vec2::Y * part * half.y;
            let clear_of = |other: &Spot| {
                [1.0, -1.0].map(|way| other.middle.y + way * (other.half.y + half.y + EDGE * height_m))
            };
            let spots =
                [wanted.y].into_iter().chain(self.taken.iter().chain(&self.avoided).flat_map(clear_of));
            let spots = spots.map(|y| Spot { middle: wanted.with_y(y), half }.kept_in(area));
            let free = spots.filter(|spot| !self.taken.iter().any(|other| spot.overlaps(other)));
            let cost = |spot: &Spot| self.cost(spot, wanted, height_m, card.scale);
            let spot = free.min_by(|a, b| cost(a).total_cmp(&cost(b)))?;
            Some((cost(&spot), spot, area, card))
        });
        if let Some((_, spot, area, mut card)) = choices.min_by(|a, b| a.0.total_cmp(&b.0)) {
            let mut pen = Pen::on_glass(overlay, &area.window, spot.middle, 1.0);
            let hidden = self.steered.iter().filter(|_| matches!(caption.role, CaptionRole::Station(_)));
            let clear =
                hidden.map(|it| spot.gap_m(it) / (LABEL_FADE * area.window.size().y)).fold(0.0, f32::min);
            card.plate_opacity = 1.0 + 0.55 * clear.max(-1.0);
            card.draw(&mut pen, caption.accent.map(|accent| accent.to_vec3()), caption.opacity);
            self.taken.push(spot);
        }
    }

    /// Draws words over a point in the water, in each area in which it shows, with a line to it if it is an animal
    /// of some length. Rather than jump, they fade as it nears a bezel or they near other words.
    fn label(
        &mut self,
        (wordings, accent, opacity): (&[Wording], Option<Vec3>, f32),
        point: Vec3,
        length_m: Option<f32>,
        overlay: &mut Overlay,
    ) {
        for area in &self.type_case.areas {
            let Some((at, inside_m)) = area.showing(point) else { continue };
            let Some(card) = card_in(area, (wordings, None), LABEL, overlay) else { continue };
            let (height_m, half) = (area.window.size().y, card.size() / 2.0);
            let top = area.window.on_glass(point + Vec3::Y * 0.13 * length_m.unwrap_or(0.0));
            let lift_m = 0.08 * height_m + half.y;
            // With no room above, it slides to the side that has more, so as not to hide what it names.
            let squeezed = ((top.y + lift_m + half.y - area.high.y) / (0.06 * height_m)).clamp(0.0, 1.0);
            let side = ((area.low.midpoint(area.high).x - at.x) / half.x).clamp(-1.0, 1.0);
            let offset =
                Vec2::new(side * (0.4 * half.x + squeezed * (0.6 * half.x + 0.1 * height_m)), lift_m);
            let spot = Spot { middle: top + offset, half }.kept_in(area);
            let subject = Spot { middle: at, half: Vec2::ZERO };
            let gaps =
                self.taken.iter().chain(&self.avoided).chain([&subject]).map(|other| spot.gap_m(other));
            let opacity = opacity * (gaps.fold(inside_m, f32::min) / (LABEL_FADE * height_m)).min(1.0);
            if opacity <= 0.0 {
                continue;
            }
            let mut pen = Pen::on_glass(overlay, &area.window, spot.middle, 1.0);
            if length_m.is_some() {
                let (tip, width_m) = (top - spot.middle, 0.0016 * height_m);
                let along = (0.7 * tip.x).clamp(-0.8 * half.x, 0.8 * half.x);
                let root = if -tip.y > half.y { Vec2::new(along, -half.y) } else { tip.clamp(-half, half) };
                for (times, colour) in [(2.6, INK.with_w(0.35)), (1.0, Vec4::ONE)] {
                    let colour = colour.with_w(colour.w * opacity);
                    pen.stroke(root, tip, times * width_m, colour);
                    pen.at(tip, (1.7 + 0.5 * times) * width_m).ring(0.0, 1.0, colour);
                }
            }
            card.draw(&mut pen, accent, opacity);
            self.taken.push(spot);
        }
    }
}

fn card_in(
    area: &TextArea,
    contents: (&[Wording], Option<&Rc<Picture>>),
    style: CardStyle,
    overlay: &Overlay,
) -> Option<Card> {
    let height_m = area.window.size().y;
    Card::fitted(overlay.typesetter(), contents, style, height_m, area.size() - 2.0 * EDGE * height_m)
}
