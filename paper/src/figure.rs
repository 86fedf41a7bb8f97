//! Cuts an animal out of any picture of it on plain paper or a white background.

use glam::{USizeVec2, Vec2, Vec3};
use image::RgbaImage;

use crate::{CutOut, Grid, Mask, Page, Region, lightness, middle, percentile};

/// A picture is examined at no more than this many cells along its longer side, and cut at twice as many.
const MAX_CELLS: usize = 560;
const LEAST_CELLS: usize = 16;
/// Where paper is looked for, as shares of the picture from its edge. A table may show round the paper.
const RING_INSETS: [f32; 7] = [0.0, 0.04, 0.08, 0.12, 0.17, 0.21, 0.25];
const RING_CELLS: f32 = 4.0;
/// On a background that is lighter than the first, whatever is darker than the second is part of the animal.
const PURE_WHITE: f32 = 0.985;
const PALEST_PAINT: f32 = 0.94;

/// The few clear pixels at a screenshot's round corners do not count.
pub fn has_clear_parts(picture: &RgbaImage) -> bool {
    let pixels: &[[u8; 4]] = picture.as_chunks().0;
    pixels.iter().filter(|&&[.., alpha]| alpha < 128).count() > pixels.len() / 1000
}

/// An animal on a clear background.
pub struct Figure {
    pub picture: RgbaImage,
    /// Where its upper left corner was in the whole picture, and how many pixels of that make one of this.
    corner: Vec2,
    step: f32,
}

impl Figure {
    /// `None` if the picture has clear parts already, or its background is not plain and pale, or is all it has.
    pub fn cut_from(whole: &RgbaImage) -> Option<Self> {
        let (width, height) = (whole.width() as usize, whole.height() as usize);
        let step = width.max(height).div_ceil(2 * MAX_CELLS);
        let scale = if width.max(height) > MAX_CELLS { 2 } else { 1 };
        let pixels: &[[u8; 4]] = whole.as_chunks().0;
        if width.min(height) < LEAST_CELLS * step * scale || has_clear_parts(whole) {
            return None;
        }
        let fine = Grid::from_fn([width / step, height / step], |x, y| {
            let block = (y * step..(y + 1) * step).flat_map(|row| &pixels[row * width + x * step..][..step]);
            let sum: Vec3 =
                block.map(|&[red, green, blue, _]| Vec3::from([red, green, blue].map(f32::from))).sum();
            sum / (255 * step * step) as f32
        });
        let photograph = fine.coarser(scale);
        let (inset, margin) = ring_of_paper(&photograph)?;
        let mut page = Page::whiten(&photograph, &margin, &margin.grown(2.0).inverted());
        if page.marks.and(&margin).area() > margin.area() / 4 {
            return None;
        }
        let in_margin = photograph.cells.iter().zip(&margin.cells).filter(|cell| *cell.1);
        if percentile(in_margin.map(|cell| cell.0.min_element()), 0.1) > PURE_WHITE {
            let is_painted = photograph.map(|colour| lightness(colour) < PALEST_PAINT);
            page.marks = page.marks.or(&is_painted.shrunk(1.0).grown(1.0));
        }
        page.marks = without_frames(&page.marks);
        let paper = page.is_paper.without_holes().shrunk(2.0);
        let limit = Grid::from_fn(photograph.size(), |x, y| inset == 0.0 || paper.at(x / 2, y / 2));
        let shape = main_shapes(&page.shapes(&limit));
        if !(0.005..0.95).contains(&(shape.area() as f32 / shape.cells.len() as f32)) {
            return None;
        }
        let CutOut { picture, corner } =
            page.cut_out(&shape, scale as f32, |at| fine.sample(at * scale as f32))?;
        Some(Self { picture, corner: corner * (scale * step) as f32, step: step as f32 })
    }

    /// Where a point of the whole picture is in this one.
    pub fn place(&self, point: Vec2) -> Vec2 {
        (point - self.corner) / self.step
    }
}

/// The outermost ring of cells that is about as white as any, and how far in it is, if it looks like paper.
fn ring_of_paper(photograph: &Grid<Vec3>) -> Option<(f32, Mask)> {
    let size = USizeVec2::from(photograph.size()).as_vec2();
    let rings = RING_INSETS.map(|inset| {
        let ring = Grid::from_fn(photograph.size(), |x, y| {
            let from_edge = middle(x, y).min(size - middle(x, y)) - inset * size;
            (0.0..RING_CELLS).contains(&from_edge.min_element())
        });
        let colours: Vec<Vec3> =
            photograph.cells.iter().zip(&ring.cells).filter(|cell| *cell.1).map(|cell| *cell.0).collect();
        // A lamp can make paper very yellow, but daylight makes it only a little blue.
        let is_pale = |colour: &&Vec3| {
            colour.min_element()
                > colour.max_element() * if colour.x > colour.y.max(colour.z) { 0.55 } else { 0.78 }
                && lightness(**colour) > 0.3
        };
        let is_paper = colours.iter().filter(is_pale).count() > colours.len() * 3 / 4;
        let whiteness = percentile(colours.iter().map(|colour| colour.min_element()), 0.25);
        (inset, ring, if is_paper { whiteness } else { 0.0 })
    });
    let whitest = rings.iter().fold(0.3_f32, |most, ring| most.max(ring.2));
    let (inset, ring, whiteness) = rings.into_iter().find(|ring| ring.2 > 0.85 * whitest)?;
    // A pure white background has no shadows, so anything grey at its edge is the animal.
    Some((
        inset,
        ring.zip(photograph, |is_in, colour| is_in && (whiteness < 0.96 || lightness(colour) > 0.92)),
    ))
}

/// Without any thin border that goes round most of the picture, which would be taken for an outline.
fn without_frames(marks: &Mask) -> Mask {
    const FRAME_SHARE: f32 = 0.03;
    let (regions, size) = (marks.regions(), USizeVec2::from(marks.size()).as_vec2());
    let mut is_frame =
        Vec::from_iter(regions.list.iter().map(|it| (it.last - it.first).as_vec2().cmpgt(0.7 * size).all()));
    for (at, label) in regions.labels.points().filter(|&(_, label)| label > 0) {
        let Region { first, last, .. } = regions.list[label as usize - 1];
        let inside = (at - first.as_vec2()).min(last.as_vec2() + 1.0 - at).min_element();
        is_frame[label as usize - 1] &= inside < FRAME_SHARE * size.max_element();
    }
    regions.only(|region| !is_frame[region.label as usize - 1])
}

/// The largest shape, and any that is large enough to be a part of it. What runs along the picture's edge is
/// more likely the table.
fn main_shapes(shapes: &Mask) -> Mask {
    let regions = shapes.regions();
    let mut on_edge = vec![0; regions.list.len() + 1];
    let size = USizeVec2::from(shapes.size()).as_vec2();
    for (_, label) in regions.labels.points().filter(|&(at, _)| at.min(size - at).min_element() < 1.0) {
        on_edge[label as usize] += 1;
    }
    let worth =
        |region: &Region| region.area as f32 / (1.0 + (on_edge[region.label as usize] as f32 / 60.0).powi(2));
    let most = regions.list.iter().map(worth).fold(0.0, f32::max);
    regions.only(|region| worth(region) > 0.2 * most)
}
