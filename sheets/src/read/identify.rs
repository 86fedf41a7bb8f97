//! Finds which sheet is in a photograph, from its markers.

use glam::Vec2;

use super::Refusal;
use super::photo::Photo;
use super::squares::{Darkness, GreyPhoto, Square};
use crate::homography::{Homography, Match, square_matches};
use crate::layout::{MARKER_SIDE, MARKERS};
use crate::marker::{Code, MAX_WRONG_BITS};

/// These are tried in turn: for most pictures, for a shadow's edge across a marker, and for faint or blurred print.
const DARKNESSES: [Darkness; 3] = [
    Darkness { share: 0.52, tiles: 1 },
    Darkness { share: 0.33, tiles: 1 },
    Darkness { share: 0.75, tiles: 3 },
];
/// The sizes of the photograph that are searched, the smaller first, by their longer sides in pixels.
const SEARCHED_SIDES: std::ops::RangeInclusive<usize> = 701..=2800;
const MAX_SIGHTINGS: usize = 24;
/// A marker's corners may be this far, in millimetres, from where the others put them.
const MAX_DISAGREEMENT: f32 = 4.0;

/// One marker in the photograph.
#[derive(Clone, Copy)]
pub struct Sighting {
    /// An index into the codes that were looked for.
    pub sheet: usize,
    /// An index into [`MARKERS`].
    marker: usize,
    corners: [Vec2; 4],
}

/// Where the corners of these markers are.
pub fn corner_matches(sightings: &[Sighting], weight: f32) -> Vec<Match> {
    sightings
        .iter()
        .flat_map(|one| square_matches(MARKERS[one.marker], MARKER_SIDE, one.corners, weight))
        .collect()
}

/// Two or more markers that belong to one of the sheets whose codes are given, and lie as they do on it.
pub fn identify(photo: &Photo, sheets: &[[Code; 4]]) -> Result<Vec<Sighting>, Refusal> {
    let searched = photo.sizes().filter(|size| {
        let side = size.pixels.width.max(size.pixels.height);
        SEARCHED_SIDES.contains(&side) || (size.scale == 1.0 && side < *SEARCHED_SIDES.start())
    });
    let (mut sightings, mut best, mut refusal) = (Vec::<Sighting>::new(), Vec::new(), Refusal::NoSheet);
    for grey in searched.collect::<Vec<_>>().into_iter().rev().map(GreyPhoto::new) {
        for darkness in DARKNESSES {
            let squares = grey.squares(darkness);
            for new in squares.iter().filter_map(|square| recognise(square, sheets)) {
                let is_same = |old: &Sighting| {
                    old.corners[0].distance(new.corners[0]) < old.corners[0].distance(old.corners[1])
                };
                if sightings.len() < MAX_SIGHTINGS && !sightings.iter().any(is_same) {
                    sightings.push(new);
                }
            }
            best = largest_group(&sightings);
            if best.len() >= 3 {
                return Ok(best);
            }
            let is_marker = |square: &&Square| square.readings().any(|(code, _)| code.passes_check());
            if sightings.is_empty() && squares.iter().filter(is_marker).count() >= 3 {
                return Err(Refusal::UnknownAnimal);
            } else if lie_like_markers(&squares) {
                refusal = Refusal::Blurred;
            }
        }
    }
    if best.len() >= 2 { Ok(best) } else { Err(refusal) }
}

fn recognise(square: &Square, sheets: &[[Code; 4]]) -> Option<Sighting> {
    let candidates = square.readings().flat_map(|(read, corners)| {
        let codes = sheets.as_flattened().iter().enumerate();
        codes
            .map(move |(n, &code)| (read.wrong_bits(code), Sighting { sheet: n / 4, marker: n % 4, corners }))
    });
    let (wrong_bits, nearest) = candidates.min_by_key(|&(wrong_bits, _)| wrong_bits)?;
    (wrong_bits <= MAX_WRONG_BITS).then_some(nearest)
}

/// The most markers that can be on one sheet. In a pile of sheets, that is the top one.
fn largest_group(sightings: &[Sighting]) -> Vec<Sighting> {
    let agree = |group: &[Sighting]| {
        let matches = corner_matches(group, 1.0);
        Homography::fit(&matches).map(|to_photo| to_photo.inverse()).is_some_and(|to_sheet| {
            matches.iter().all(|one| to_sheet.apply(one.in_photo).distance(one.on_sheet) < MAX_DISAGREEMENT)
        })
    };
    let group_from = |first: &Sighting| {
        let mut group = vec![*first];
        for &other in sightings.iter().filter(|other| other.sheet == first.sheet) {
            if group.iter().all(|one| one.marker != other.marker) && agree(&[&group[..], &[other]].concat()) {
                group.push(other);
            }
        }
        group
    };
    sightings.iter().map(group_from).max_by_key(Vec::len).unwrap_or_default()
}

/// Whether four of the shapes are sized and spaced like a sheet's markers.
fn lie_like_markers(squares: &[Square]) -> bool {
    let shapes: Vec<(Vec2, f32)> =
        squares.iter().take(40).map(|square| (square.middle(), square.side())).collect();
    let (width, height) = (MARKERS[0].distance(MARKERS[1]), MARKERS[0].distance(MARKERS[3]));
    shapes.iter().any(|&(first, side)| {
        let alike = || {
            shapes.iter().filter(|other| (0.7..1.4).contains(&(other.1 / side))).map(|other| other.0 - first)
        };
        alike().filter(|across| (0.65..1.4).contains(&(across.length() / side * MARKER_SIDE / width))).any(
            |across| {
                let expected = across.perp() * height / width;
                let is_near = |a: Vec2, b: Vec2| a.distance(b) < 1.6 * side;
                alike()
                    .filter(|&down| is_near(down, expected))
                    .any(|down| alike().any(|last| is_near(last, across + down)))
            },
        )
    })
}
