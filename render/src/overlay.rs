//! Flat shapes, lines and letters in the world, drawn over everything else.

use anyhow::Result;
use font8x8::legacy::BASIC_LEGACY;
use glam::{Vec3, Vec4};
use glium::index::{NoIndices, PrimitiveType};
use glium::{DrawParameters, Program, Surface, VertexBuffer};

use crate::stage::{Stage, blended, uniforms};

#[derive(Clone, Copy)]
struct Corner {
    point: [f32; 3],
    colour: [f32; 4],
}
glium::implement_vertex!(Corner, point, colour);

/// Colours here are as the screen shows them, with an alpha.
#[derive(Default)]
pub struct Overlay(Vec<Corner>);

impl Overlay {
    /// The corners go round the edge.
    pub fn patch(&mut self, corners: [Vec3; 4], colours: [Vec4; 4]) {
        self.0.extend(
            [0, 1, 2, 0, 2, 3].map(|i| Corner { point: corners[i].into(), colour: colours[i].into() }),
        );
    }

    /// A flat line, which faces along `facing`.
    pub fn line(&mut self, from: Vec3, to: Vec3, facing: Vec3, width_m: f32, colour: Vec4) {
        let side = (to - from).cross(facing).normalize_or_zero() * width_m / 2.0;
        self.patch([from - side, from + side, to + side, to - side], [colour; 4]);
    }

    /// `right` and `up` are the sides of one letter, and `start` is the first one's lower left corner.
    pub fn text(&mut self, text: &str, start: Vec3, right: Vec3, up: Vec3, colour: Vec4) {
        for (place, letter) in text.chars().enumerate() {
            let rows = BASIC_LEGACY.get(letter as usize).unwrap_or(&BASIC_LEGACY[usize::from(b'?')]);
            for (row, column) in (0..8)
                .flat_map(|row| (0..8).map(move |column| (row, column)))
                .filter(|&(row, column)| rows[row] >> column & 1 != 0)
            {
                let corner =
                    start + right * (place as f32 + column as f32 / 8.0) + up * (7 - row) as f32 / 8.0;
                self.patch(
                    [corner, corner + up / 8.0, corner + (up + right) / 8.0, corner + right / 8.0],
                    [colour; 4],
                );
            }
        }
    }

    pub(crate) fn draw(&self, target: &mut impl Surface, stage: &Stage, program: &Program) -> Result<()> {
        if !self.0.is_empty() {
            let over_everything = DrawParameters { depth: Default::default(), ..blended(false) };
            let corners = VertexBuffer::new(stage.gl, &self.0)?;
            stage.draw(
                target,
                &corners,
                NoIndices(PrimitiveType::TrianglesList),
                program,
                &uniforms!(stage),
                &over_everything,
            )?;
        }
        Ok(())
    }
}
