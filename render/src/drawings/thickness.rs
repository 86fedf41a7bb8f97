//! Gives a flat cut-out a body, as if it had been sewn round its outline and stuffed. Broad parts swell, and
//! fins and legs stay thin.

use models::body::Picture;

/// The cells, across and down, on which the thickness is worked out.
pub(super) const GRID: [usize; 2] = [64, 32];
const SWEEPS: usize = 60;
/// Each sweep goes this many times as far as the mean of a cell's neighbours asks, which settles it sooner.
const OVERSHOOT: f32 = 1.75;

/// Halves the picture's alpha, and inside the outline adds the thickness, of which 1 is the picture's height.
pub(super) fn add_thickness(mut picture: Picture, aspect: f32) -> Picture {
    let ([width, height], [columns, rows]) = (picture.size.map(|side| side as usize), GRID);
    let (cell, pixels) = (width / columns, picture.pixels.as_chunks_mut::<4>().0);
    let inner = (1..rows - 1).flat_map(|y| (1..columns - 1).map(move |x| (x, y)));
    let middle = |&(x, y): &(usize, usize)| (y * cell + cell / 2) * width + x * cell + cell / 2;
    let inside: Vec<usize> =
        inner.filter(|at| pixels[middle(at)][3] > 127).map(|(x, y)| y * columns + x).collect();

    // The root of the solution of Poisson's equation is round in section wherever the outline is a strip.
    let (across, down) = ((columns as f32 / aspect).powi(2), (rows as f32).powi(2));
    let mut swell = vec![0.0_f32; columns * rows];
    for &at in inside.iter().cycle().take(SWEEPS * inside.len()) {
        let pull =
            across * (swell[at - 1] + swell[at + 1]) + down * (swell[at - columns] + swell[at + columns]);
        swell[at] += OVERSHOOT * ((pull + 2.0) / (2.0 * (across + down)) - swell[at]);
    }
    let added: Vec<u16> = swell
        .iter()
        .map(|swell| (2.0 * swell.max(0.0).sqrt()).min(1.0))
        .map(|it| (it * 127.0) as u16)
        .collect();

    for (y, x) in (0..height).flat_map(|y| (0..width).map(move |x| (y, x))) {
        let alpha = &mut pixels[y * width + x][3];
        *alpha = (u16::from(*alpha) * (128 + added[y / cell * columns + x / cell]) / 255) as u8;
    }
    picture
}
