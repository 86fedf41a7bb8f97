//! Made-up crayon and made-up photographs of it, from a seed, for tests and benchmarks.

mod colouring;
mod photograph;

pub use colouring::{BlankSheet, Colouring, Places};
use exhibit_config::Bundle;
use glam::{Vec2, Vec3};
use image::codecs::jpeg::JpegEncoder;
use image::{Rgb, RgbImage};
use paper::Grid;
pub use photograph::photograph;

/// The flat A4 page of one of the bundle's species, coloured in.
pub fn coloured_sheet(bundle: &Bundle, species: &str, colouring: &Colouring) -> RgbImage {
    BlankSheet::new(bundle, species).coloured(colouring)
}

/// A JPEG file of a phone's usual quality.
pub fn jpeg(picture: &RgbImage) -> Vec<u8> {
    let mut bytes = Vec::new();
    JpegEncoder::new_with_quality(&mut bytes, 85).encode_image(picture).expect("a JPEG can be this size");
    bytes
}

/// Random numbers, and smooth noise over the plane.
struct Chance {
    numbers: fastrand::Rng,
    noise: Grid<f32>,
}

impl Chance {
    const NOISE_CELLS: usize = 256;

    fn new(seed: u64) -> Self {
        let mut numbers = fastrand::Rng::with_seed(seed);
        Self { noise: Grid::from_fn([Self::NOISE_CELLS; 2], |_, _| 2.0 * numbers.f32() - 1.0), numbers }
    }

    fn between(&mut self, least: f32, most: f32) -> f32 {
        least + (most - least) * self.numbers.f32()
    }

    fn one_in(&mut self, count: u32) -> bool {
        self.numbers.u32(..count) == 0
    }

    fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.between(0.0, std::f32::consts::TAU))
    }

    /// From -1 to 1, with features one unit across.
    #[inline]
    fn noise(&self, at: Vec2) -> f32 {
        let at = at + 4200.0;
        let whole = at.as_uvec2();
        self.noise.sample((whole % (Self::NOISE_CELLS as u32 - 1)).as_vec2() + (at - whole.as_vec2()) + 0.5)
    }
}

#[inline]
fn from_bytes(colour: [u8; 3]) -> Vec3 {
    Vec3::from(colour.map(f32::from)) / 255.0
}

#[inline]
fn to_pixel(colour: Vec3) -> Rgb<u8> {
    Rgb(colour.to_array().map(|share| (share * 255.0 + 0.5) as u8))
}
