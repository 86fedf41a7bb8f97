//! A little picture beside each tick box, for those who cannot read.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};

use crate::artwork::{Artwork, Line, circle, curve};
use crate::layout::{BOX_SIDE, BOXES, MIDDLE};

const LINE: f32 = 0.5;

pub fn draw(artwork: &mut Artwork) {
    let [shy, bold, sociable, loner] = BOXES.map(|middle| middle - Vec2::X * (BOX_SIDE / 2.0 + 11.5));

    // The shy fish peeps out from behind a rock.
    draw_fish(artwork, shy + vec2(-1.5, 2.0), 14.0);
    let rock = [
        curve([vec2(-2.5, 7.0), vec2(-2.8, -6.5), vec2(3.0, -6.0)]),
        curve([vec2(3.0, -6.0), vec2(8.0, -5.0), vec2(8.0, 7.0)]),
        vec![vec2(-2.5, 7.0)],
    ];
    artwork.outline(LINE, rock.concat().into_iter().map(|point| shy + point).collect());
    let specks = [vec2(1.5, -2.5), vec2(4.6, 0.3), vec2(1.0, 2.0), vec2(5.2, 4.4), vec2(2.4, 5.0)];
    artwork.fill(specks.map(|speck| circle(shy + speck, 0.4)));

    // The bold one wears a star, and dashes ahead.
    draw_fish(artwork, bold + vec2(-0.5, 2.5), 15.0);
    let point = |n: u8| {
        Vec2::from_angle(TAU * (f32::from(n) / 10.0 - 0.25)) * if n.is_multiple_of(2) { 3.4 } else { 1.5 }
    };
    artwork.fill([(0..10).map(|n| bold + vec2(-3.0, -6.0) + point(n)).collect()]);
    artwork
        .stroke(LINE, [(2.0, -5.5), (3.5, -3.5)].map(|(x, y)| vec![bold + vec2(x, y), bold + vec2(7.5, y)]));

    for offset in [vec2(2.5, -6.0), vec2(-4.2, -2.0), vec2(4.0, 1.2), vec2(-1.8, 5.8)] {
        draw_fish(artwork, sociable + offset, 8.0);
    }

    draw_fish(artwork, loner + vec2(1.0, 1.5), 9.0);
    artwork.stroke(0.35, [circle(loner + vec2(-4.6, -1.8), 0.7), circle(loner + vec2(-3.6, -4.8), 1.1)]);

    // A line parts the two questions.
    let between = MIDDLE.with_y(BOXES[0].y);
    artwork.stroke(0.35, [vec![between - Vec2::Y * 7.5, between + Vec2::Y * 14.5]]);
}

/// A smiling fish that faces left.
fn draw_fish(artwork: &mut Artwork, middle: Vec2, length: f32) {
    let place = |point: Vec2| middle + point * length;
    let back = [
        curve([vec2(-0.5, 0.0), vec2(-0.2, -0.52), vec2(0.27, -0.05)]),
        curve([vec2(0.27, -0.05), vec2(0.36, -0.18), vec2(0.5, -0.22)]),
        vec![vec2(0.43, 0.0)],
    ]
    .concat();
    let belly = back.iter().rev().map(|point| vec2(point.x, -point.y));
    let outline: Line = back.iter().copied().chain(belly).map(place).collect();
    artwork.outline(LINE, outline);
    artwork.fill([circle(place(vec2(-0.27, -0.06)), 0.2 + 0.035 * length)]);
    artwork.stroke(0.35, [curve([vec2(-0.4, 0.07), vec2(-0.3, 0.14), vec2(-0.21, 0.07)].map(place))]);
}
