//! Seeded photographs with every trouble that a station must put up with.

use glam::{Vec2, Vec3};
use image::{Rgba, RgbaImage, imageops};
use sheets::synthetic::{BlankSheet, Colouring, Places, jpeg, photograph};
use sheets::{Nature, Scan, has_sheet};

use crate::{BLUE, BUNDLE, READER, RED, colour_at};

/// The last five are pale yellow, pink, sky blue, brown and black.
const CRAYONS: [[u8; 3]; 10] = [
    RED,
    BLUE,
    [40, 160, 70],
    [250, 150, 30],
    [130, 50, 170],
    [255, 245, 175],
    [255, 205, 220],
    [195, 228, 255],
    [110, 70, 40],
    [30, 30, 35],
];
const SIZES: [[u32; 2]; 4] = [[1280, 720], [1024, 768], [1600, 1200], [800, 600]];
const THUMBNAIL: [u32; 2] = [200, 150];

/// What is wrong with the cut-out's shape or colours, if anything.
fn fault_in(scan: &Scan, places: &Places, colouring: &Colouring) -> Option<String> {
    let is_right = |place: Vec2| {
        let crayon = if place.x < 0.5 { colouring.front } else { colouring.back };
        // The paper shows through a seventh of the crayon.
        let expected = Vec3::ONE.lerp(Vec3::from(crayon.map(f32::from)) / 255.0, 0.86);
        let seen = colour_at(scan, place);
        let hue = |colour: Vec3| colour - colour.element_sum() / 3.0;
        let hue_error = hue(seen.truncate()).distance(hue(expected));
        seen.w > 0.95
            && (seen.truncate() - expected).abs().max_element() < 0.22
            && hue_error < (0.45 * hue(expected).length()).max(0.05)
    };
    let inside: Vec<Vec2> =
        places.inside.iter().copied().filter(|place| (place.x - 0.5).abs() > 0.04).collect();
    let right = inside.iter().filter(|&&place| is_right(place)).count();
    let kept = places.outside.iter().filter(|&&place| colour_at(scan, place).w > 0.5).count();
    if right * 10 < inside.len() * 9 || inside.is_empty() {
        Some(format!("{right} of {} places have their colour", inside.len()))
    } else if colour_at(scan, places.fin).w < 0.9 {
        Some("the added fin is cut off".to_owned())
    } else if kept > 0 {
        Some(format!("{kept} places outside the outline are kept"))
    } else {
        (scan.nature != colouring.nature).then(|| format!("the ticks read as {:?}", scan.nature))
    }
}

/// `FISHTANK_PHOTOGRAPHS` says how many. `FISHTANK_CONTACT_SHEET` names a PNG in which to show each photograph
/// above its cut-out, on red if it failed.
#[test]
fn at_least_98_in_100_give_the_right_animal_and_colours_and_none_a_wrong_animal() {
    let count: usize = std::env::var("FISHTANK_PHOTOGRAPHS").map_or(8, |count| count.parse().unwrap());
    let contact_sheet = std::env::var_os("FISHTANK_CONTACT_SHEET");
    let animals: Vec<_> = BUNDLE.species.iter().filter(|species| has_sheet(species)).take(count).collect();
    let ([width, height], columns) = (THUMBNAIL, (2.0 * count as f32).sqrt() as u32);
    let mut contacts = RgbaImage::new(columns * width, (count as u32).div_ceil(columns) * 2 * height);
    let mut failed = 0;
    for (first_seed, species) in animals.iter().enumerate() {
        let blank = BlankSheet::new(&BUNDLE, &species.name);
        let places = blank.places();
        for seed in (first_seed as u64..count as u64).step_by(animals.len()) {
            let mut dice = fastrand::Rng::with_seed(seed);
            let [front, back] = [(); 2].map(|()| CRAYONS[dice.usize(..CRAYONS.len())]);
            let colouring =
                Colouring { front, back, nature: Nature::from_ticks([(); 4].map(|()| dice.bool())), seed };
            let photo = photograph(&blank.coloured(&colouring), SIZES[dice.usize(..SIZES.len())], seed);
            let scan = READER.read(&jpeg(&photo));
            assert!(scan.iter().all(|scan| scan.species == species.name), "seed {seed} gave a wrong animal");
            let fault = scan
                .as_ref()
                .map_or_else(|refusal| Some(refusal.to_string()), |scan| fault_in(scan, &places, &colouring));
            if let Some(fault) = &fault {
                println!("seed {seed}, {}, {:?}: {fault}", species.name, photo.dimensions());
                failed += 1;
            }
            if contact_sheet.is_some() {
                let water = Rgba(if fault.is_some() { [160, 0, 0, 255] } else { [20, 70, 110, 255] });
                let mut tile = RgbaImage::from_pixel(width, 2 * height, water);
                let photo = image::DynamicImage::from(imageops::thumbnail(&photo, width, height));
                imageops::overlay(&mut tile, &photo, 0, 0);
                if let Ok(Scan { cut_out, .. }) = &scan {
                    let small =
                        imageops::thumbnail(cut_out, cut_out.width() * 3 / 16, cut_out.height() * 3 / 16);
                    imageops::overlay(&mut tile, &small, 4, i64::from(height) + 20);
                }
                let (x, y) = (seed as u32 % columns * width, seed as u32 / columns * 2 * height);
                imageops::replace(&mut contacts, &tile, x.into(), y.into());
            }
        }
    }
    if let Some(file) = contact_sheet {
        contacts.save(file).unwrap();
    }
    println!(
        "{} of {count} photographs, of {} animals, were right in every way",
        count - failed,
        animals.len()
    );
    assert!(failed * 50 <= count, "{failed} of {count} failed");
}
