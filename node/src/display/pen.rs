//! The shapes that signs are made of.

use std::rc::Rc;

use exhibit_config::{Facing, GlassWindow, Wall};
use glam::{Vec2, Vec3, Vec4};
use lettering::{TextBlock, Weight};
use render::{Overlay, RoundedBox};

pub(super) const INK: Vec4 = Vec4::new(0.01, 0.07, 0.13, 0.78);
const LABEL_MARGIN: Vec2 = Vec2::new(0.55, 0.12);

fn line_of(overlay: &Overlay, text: &str) -> Rc<TextBlock> {
    overlay.typesetter().set(text, Weight::Bold, f32::MAX)
}

/// Draws in a plane that faces the visitors, about an origin and in units of a size.
pub(super) struct Pen<'a> {
    pub overlay: &'a mut Overlay,
    pub origin: Vec3,
    /// Right and up. Each looks a metre long on the glass.
    pub axes: [Vec3; 2],
    pub unit_m: f32,
}

impl<'a> Pen<'a> {
    /// A pen at a point in the water. What it draws stays on that point from any panel's eye.
    pub fn facing(overlay: &'a mut Overlay, wall: &Wall, origin: Vec3, unit_m: f32) -> Self {
        let Facing { right, up, .. } = wall.facing(origin);
        Self { overlay, origin, axes: [right, up], unit_m }
    }

    /// A pen at a place on the glass.
    pub fn on_glass(overlay: &'a mut Overlay, window: &GlassWindow, at: Vec2, unit_m: f32) -> Self {
        Self { overlay, origin: window.behind(at, 0.0), axes: [window.right, Vec3::Y], unit_m }
    }

    /// How many of its units long something looks that is this long, and as far away as it is.
    pub fn units(&self, length_m: f32) -> f32 {
        length_m / (self.unit_m * self.axes[0].length()).max(1e-6)
    }

    /// One line of letters a unit high, on a dark plate, centred on the origin.
    pub fn label(&mut self, text: &str, colour: Vec4) {
        let text = line_of(self.overlay, text);
        self.plate(text.size / 2.0 + LABEL_MARGIN, 0.6, 0.0, INK.with_w(INK.w * colour.w));
        let corner = self.point(text.size * Vec2::new(-0.5, 0.5));
        self.overlay.text(&text, corner, self.axes.map(|axis| axis * self.unit_m), colour, false);
    }

    /// The same, beginning at the origin.
    pub fn label_from_left(&mut self, text: &str, colour: Vec4) {
        let width = line_of(self.overlay, text).size.x;
        self.at(Vec2::X * width / 2.0, 1.0).label(text, colour);
    }

    /// The size of a label's plate.
    pub fn label_size(overlay: &Overlay, text: &str) -> Vec2 {
        line_of(overlay, text).size + 2.0 * LABEL_MARGIN
    }

    /// Text with a shadow, whose em is a unit and whose upper left corner is at the origin.
    pub fn text(&mut self, text: &Rc<TextBlock>, colour: Vec4) {
        self.overlay.text(text, self.origin, self.axes.map(|axis| axis * self.unit_m), colour, true);
    }

    /// A rectangle with round corners, whose edge fades over `feather`.
    pub fn plate(&mut self, half_size: Vec2, radius: f32, feather: f32, colour: Vec4) {
        let [radius_m, feather_m] = [radius, feather].map(|units| units * self.unit_m);
        let shape = RoundedBox { half_size: half_size * self.unit_m, radius_m, feather_m, hole_m: 0.0 };
        self.overlay.rounded_box(self.origin, self.axes, shape, colour);
    }

    /// A line with round ends.
    pub fn stroke(&mut self, from: Vec2, to: Vec2, width: f32, colour: Vec4) {
        let (mut pen, way) = (self.at(from.midpoint(to), 1.0), (to - from).normalize_or(Vec2::X));
        pen.axes = [way, way.perp()].map(|way| pen.axes[0] * way.x + pen.axes[1] * way.y);
        pen.plate(Vec2::new(from.distance(to) + width, width) / 2.0, width, 0.0, colour);
    }

    pub fn at(&mut self, origin: Vec2, scale: f32) -> Pen<'_> {
        Pen {
            origin: self.point(origin),
            axes: self.axes,
            unit_m: self.unit_m * scale,
            overlay: self.overlay,
        }
    }

    pub fn point(&self, at: Vec2) -> Vec3 {
        self.origin + (self.axes[0] * at.x + self.axes[1] * at.y) * self.unit_m
    }

    /// From one radius to another. An inner one of 0 makes a disc.
    pub fn ring(&mut self, inner: f32, outer: f32, colour: Vec4) {
        self.overlay.ring(self.origin, self.axes, inner * self.unit_m, outer * self.unit_m, colour);
    }

    pub fn shape(&mut self, corners: [[f32; 2]; 4], facing: Vec2, colour: Vec4) {
        self.overlay.patch(corners.map(|corner| self.point(facing.rotate(corner.into()))), [colour; 4]);
    }

    pub fn arrowhead(&mut self, from: f32, to: f32, facing: Vec2, colour: Vec4) {
        let half = 0.75 * (to - from);
        self.shape(
            [[to, 0.0], [from, half], [from + 0.25 * (to - from), 0.0], [from, -half]],
            facing,
            colour,
        );
    }

    pub fn fish(&mut self, facing: Vec2, colour: Vec4) {
        self.shape([[1.0, 0.0], [0.6, 0.3], [0.1, 0.38], [-0.6, 0.0]], facing, colour);
        self.shape([[1.0, 0.0], [0.6, -0.3], [0.1, -0.38], [-0.6, 0.0]], facing, colour);
        self.shape([[-0.45, 0.0], [-1.0, 0.38], [-0.85, 0.0], [-1.0, -0.38]], facing, colour);
    }

    pub fn stick(&mut self, lean: Vec2, colour: Vec4) {
        self.at(lean * 0.16, 0.3).ring(0.0, 1.0, colour);
        [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y]
            .into_iter()
            .for_each(|way| self.arrowhead(0.56, 0.84, way, colour));
    }

    pub fn badge(&mut self, colour: Vec4) {
        self.ring(0.0, 1.0, INK.with_w(INK.w * colour.w));
        self.ring(0.93, 1.0, colour);
    }
}
