//! The large round close-up of the creature that a show follows: the neighbours that it sees, and its rules as
//! arrows. It is seen from its own side, heading right, so that it holds still however the creature turns.

use std::f32::consts::TAU;

use exhibit_config::{Bundle, CloseUpPlace};
use glam::{Quat, Vec2, Vec3, Vec4};
use models::{Pose, PoseGrid, Species, shortest};
use protocol::{Followed, RuleArrow, RuleReading, ShownNeighbour};
use render::{LitCreature, Overlay, Porthole, Scene};

use super::pen::{INK, Pen};

/// In radii: how far from the middle the farthest neighbour is, and the creature's own length.
const REACH: f32 = 0.82;
const OWN_LENGTH: f32 = 0.5;
/// Neighbours are drawn about as long as life while there are few, and shorter in a crowd, so that they do not
/// hide each other.
const NEIGHBOUR_LENGTH: f32 = 0.33;
const FEW: f32 = 16.0;
const NEIGHBOUR_COLOUR: Vec3 = Vec3::new(0.5, 0.76, 0.95);
const LINE_COLOUR: Vec3 = Vec3::new(0.72, 0.9, 0.97);

/// What stays the same from frame to frame.
pub(super) struct CloseUp {
    pub place: CloseUpPlace,
    pub grid: PoseGrid,
    /// For each species, the length that its whole body takes up.
    spans_m: Vec<f32>,
}

/// A neighbour, in the close-up's own axes.
struct Placed<'a> {
    shown: &'a ShownNeighbour,
    pose: Pose,
}

impl CloseUp {
    pub fn of(bundle: &Bundle) -> Self {
        let span_m = |species: &Species| (1.25 * species.body.reach_m()).max(species.body.length);
        Self {
            place: CloseUpPlace::on(&bundle.wall),
            grid: bundle.pose_grid(),
            spans_m: bundle.species.iter().map(span_m).collect(),
        }
    }

    fn pen<'o>(&self, overlay: &'o mut Overlay) -> Pen<'o> {
        Pen::on_glass(overlay, &self.place.window, self.place.centre, self.place.radius_m)
    }

    /// The two lines that join it to a ring round the creature itself, as a magnifying glass is drawn.
    pub fn draw_beam(&self, to: Vec2, ring_m: f32, opacity: f32, overlay: &mut Overlay) {
        let ring = ring_m / self.place.radius_m;
        let Some(way) = to.try_normalize().filter(|_| to.length() > 1.0 + ring) else { return };
        let lean = (1.0 - ring) / to.length();
        let [left, right] =
            [1.0, -1.0].map(|side| way.rotate(Vec2::new(lean, side * (1.0 - lean * lean).sqrt())));
        let mut pen = self.pen(overlay);
        for out in [left, right] {
            pen.stroke(out, to + out * ring, 0.006, LINE_COLOUR.extend(0.55 * opacity));
        }
    }

    pub fn draw(
        &self,
        bundle: &Bundle,
        followed: &Followed,
        (me, neighbours): (&Pose, &[(&ShownNeighbour, Pose)]),
        scene: &mut Scene,
    ) {
        let opacity = followed.close_up;
        let axes = [self.place.window.right, Vec3::Y].map(|axis| axis * self.place.radius_m);
        scene.veil.porthole =
            Porthole { centre: self.place.window.behind(self.place.centre, 0.0), axes, opacity };

        let turn = Quat::from_rotation_y(me.heading.z.atan2(me.heading.x));
        let place = |pose: &Pose| Pose {
            position: turn * shortest(pose.position - me.position, bundle.period_m()) * REACH
                / followed.reach_m,
            heading: turn * pose.heading,
            ..*pose
        };
        let mut placed: Vec<_> =
            neighbours.iter().map(|(shown, pose)| Placed { shown, pose: place(pose) }).collect();
        placed.sort_by(|a, b| a.pose.position.z.total_cmp(&b.pose.position.z));
        let emphasised = followed.arrows.iter().max_by(|a, b| a.emphasis.total_cmp(&b.emphasis));
        let (rule_colour, emphasis) =
            emphasised.map_or((NEIGHBOUR_COLOUR, 0.0), |arrow| (arrow.colour.to_vec3(), arrow.emphasis));

        let crowd = placed.iter().map(Placed::opacity).sum::<f32>().max(FEW) / FEW;
        let middling_length = NEIGHBOUR_LENGTH * crowd.powf(-0.36);
        for one in &placed {
            // The nearer are larger and brighter.
            let nearness = (0.5 + 0.5 * one.pose.position.z / REACH).clamp(0.0, 1.0);
            let colour = NEIGHBOUR_COLOUR.lerp(rule_colour, one.shown.counted * emphasis);
            // Those that a rule does not count stand back, since some are far off but in line with the creature.
            let brightness = 0.35 + 0.6 * nearness;
            let for_rule = brightness * 0.55 + 0.7 * one.shown.counted;
            let shown = one.opacity() * (brightness + (for_rule - brightness) * emphasis).min(1.0);
            let length = middling_length * (0.75 + 0.4 * nearness);
            scene.lit.extend(self.lit(&one.pose, length, colour.extend(opacity * shown)));
        }
        scene.lit.extend(self.lit(&place(me), OWN_LENGTH, Vec3::ONE.extend(opacity)));

        let mut pen = self.pen(&mut scene.overlay);
        let any_arrow = followed.arrows.iter().map(|arrow| arrow.opacity).fold(0.0, f32::max);
        draw_sight_lines(&mut pen, &placed, opacity * (1.0 - any_arrow));
        if let Some(arrow) = emphasised.filter(|arrow| arrow.emphasis > 0.0) {
            draw_reading(&mut pen, arrow, &placed, followed.reach_m, opacity * emphasis);
        }
        for (arrow, nth) in followed.arrows.iter().zip(0_u8..) {
            // Each is shorter than the one under it, so that two which agree both show.
            let length = 0.6 * 0.8_f32.powf(f32::from(nth) * (1.0 - emphasis));
            draw_rule(&mut pen, arrow, (turn * arrow.toward).truncate(), length, opacity);
        }
    }

    /// A pose in the close-up's own axes, flattened into the glass and drawn this many radii long.
    fn lit(&self, own: &Pose, length: f32, colour: Vec4) -> Option<LitCreature> {
        let span_m = self.spans_m.get(own.species.index())?;
        let position = self
            .place
            .window
            .behind(self.place.centre + own.position.truncate() * self.place.radius_m, -0.002);
        let pose = Pose { position, heading: self.place.window.direction_to_world(own.heading), ..*own };
        let enlarged = length * self.place.radius_m / span_m;
        Some(LitCreature {
            pose: self.grid.pack(&pose, false),
            enlarged,
            colour,
            in_crowd: length < OWN_LENGTH,
        })
    }
}

impl Placed<'_> {
    fn at(&self) -> Vec2 {
        self.pose.position.truncate()
    }

    /// One that has swum out of sight is gone before it reaches the rim.
    fn opacity(&self) -> f32 {
        self.shown.opacity * ((0.9 - self.at().length()) / 0.08).clamp(0.0, 1.0)
    }
}

/// It has square ends, and takes a quarter of the corners of a [`Pen::stroke`].
fn line(pen: &mut Pen, from: Vec2, to: Vec2, width: f32, colour: Vec4) {
    let (half, length) = (width / 2.0, from.distance(to));
    let corners = [[0.0, -half], [length, -half], [length, half], [0.0, half]];
    pen.at(from, 1.0).shape(corners, (to - from).normalize_or(Vec2::X), colour);
}

fn arrow(pen: &mut Pen, from: Vec2, to: Vec2, width: f32, colour: Vec4) {
    let (way, head) = ((to - from).normalize_or(Vec2::X), 3.0 * width);
    line(pen, from, to - way * 0.75 * head, width, colour);
    pen.at(to, 1.0).arrowhead(-head, 0.0, way, colour);
}

/// A fine line from the creature's eye to each neighbour.
fn draw_sight_lines(pen: &mut Pen, neighbours: &[Placed], opacity: f32) {
    const EYE: Vec2 = Vec2::new(0.36 * OWN_LENGTH, 0.0);
    for one in neighbours.iter().filter(|_| opacity > 0.0) {
        line(
            pen,
            EYE.move_towards(one.at(), 0.06),
            one.at(),
            0.004,
            LINE_COLOUR.extend(0.35 * opacity * one.opacity()),
        );
    }
}

/// Marks what a rule takes from the neighbours that count for it.
fn draw_reading(pen: &mut Pen, rule: &RuleArrow, neighbours: &[Placed], reach_m: f32, opacity: f32) {
    const DASHES: u8 = 28;
    let colour = |share: f32| rule.colour.to_vec3().extend(share * opacity);
    let counted = || {
        neighbours
            .iter()
            .map(|one| (one, one.shown.counted * one.opacity()))
            .filter(|(_, share)| *share > 0.0)
    };
    match rule.reads {
        RuleReading::Nearness(within_m) if within_m < reach_m => {
            let point =
                |dashes: f32| Vec2::from_angle(dashes * TAU / f32::from(DASHES)) * REACH * within_m / reach_m;
            for dash in (0..DASHES).map(f32::from) {
                pen.stroke(point(dash), point(dash + 0.55), 0.01, colour(0.85));
            }
        }
        RuleReading::Headings => {
            for (one, share) in counted() {
                let way = one.pose.heading.truncate();
                let tip = (one.at() + way * 0.2).clamp_length_max(0.97);
                arrow(pen, tip - way * 0.09, tip, 0.011, colour(0.9 * share * way.length_squared()));
            }
        }
        RuleReading::Centre => {
            let total: f32 = counted().map(|(_, share)| share).sum();
            let centre = counted().map(|(one, share)| one.at() * share).sum::<Vec2>() / total.max(1e-3);
            counted().for_each(|(one, share)| line(pen, one.at(), centre, 0.004, colour(0.4 * share)));
            pen.at(centre, 0.028).ring(0.0, 1.0, colour(total.min(1.0)));
        }
        RuleReading::Nearness(_) | RuleReading::Other => {}
    }
}

/// A rule's arrow, from the creature's outline. One that points mostly at or away from the viewer is shorter.
fn draw_rule(pen: &mut Pen, rule: &RuleArrow, toward: Vec2, length: f32, opacity: f32) {
    const OUTLINE: Vec2 = Vec2::new(0.54 * OWN_LENGTH, 0.09);
    let (way, strength) = (toward.normalize_or(Vec2::X), toward.length());
    let opacity = opacity * rule.opacity * (5.0 * strength - 0.9).clamp(0.0, 1.0);
    let from = way / (way / OUTLINE).length();
    let to = from + way * length * (0.55 + 0.45 * strength);
    arrow(pen, from - way * 0.008, to + way * 0.022, 0.066, INK.with_w(0.7 * opacity));
    arrow(pen, from, to, 0.052, rule.colour.to_vec3().extend(opacity));
}
