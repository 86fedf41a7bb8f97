//! `sheets` and `scan`. The PDFs are printed by poppler.

use std::process::Command;

use image::{Rgb, RgbImage, imageops};
use serde_json::json;
use sheets::synthetic::{Colouring, coloured_sheet, jpeg, photograph};
use sheets::{Boldness, Nature};

use crate::curator::write_mesh;
use crate::harness::{TestFolder, succeed};

/// One page of a PDF, at 100 dots to an inch.
fn print(folder: &TestFolder, pdf: &str, page: &str) -> RgbImage {
    let options = ["-r", "100", "-png", "-singlefile", "-f", page, "-l", page];
    succeed(Command::new("pdftoppm").args(options).args([folder.path(pdf), folder.path("printed")]));
    image::open(folder.path("printed.png")).unwrap().into_rgb8()
}

/// Saves the page upside down as `photo.png`, with a red patch left of its middle and a blue one to the right.
fn colour(folder: &TestFolder, mut page: RgbImage) {
    let [x, y] = [page.width(), page.height()].map(|side| i64::from(side / 2));
    imageops::replace(&mut page, &RgbImage::from_pixel(60, 40, Rgb([255, 0, 0])), x - 60, y - 20);
    imageops::replace(&mut page, &RgbImage::from_pixel(60, 40, Rgb([0, 0, 255])), x, y - 20);
    imageops::rotate180(&page).save(folder.path("photo.png")).unwrap();
}

#[test]
fn each_animal_has_a_sheet_whose_picture_and_pages_scan_as_that_animal() {
    let folder = TestFolder::new();
    let written = folder.json("sheets --out sheets")["species"].as_array().unwrap().clone();
    assert!(written.len() >= 6 && written.contains(&json!("crab")) && !written.contains(&json!("flake")));

    let picture = image::open(folder.path("sheets/shark.png")).unwrap().into_rgb8();
    let pages = [picture, print(&folder, "sheets/tuna.pdf", "1"), print(&folder, "sheets/sardine.pdf", "2")];
    assert_eq!(pages.each_ref().map(RgbImage::dimensions), [(1754, 1240), (1170, 827), (1100, 850)]);
    for (page, species) in pages.into_iter().zip(["shark", "tuna", "sardine"]) {
        colour(&folder, page);
        let scan = folder.json("scan photo.png --out cut.png");
        assert_eq!((&scan["species"], &scan["view"]), (&json!(species), &json!("side")));
        let cut = image::open(folder.path("cut.png")).unwrap().into_rgba8();
        let column = |colour: [u8; 4]| cut.enumerate_pixels().find(|pixel| pixel.2.0 == colour).unwrap().0;
        assert!(column([255, 0, 0, 255]) < column([0, 0, 255, 255]) && cut[(0, 0)][3] == 0);
    }
}

#[test]
fn a_museums_own_model_has_a_sheet_with_the_museums_words() {
    let exhibit =
        "species: [{name: Sea Dart, body: {mesh: mesh.gltf}}]\npopulation: {}\nvisitors: {words: words.yaml}";
    let folder = TestFolder::with_exhibit(exhibit);
    write_mesh(&folder, 3);
    let page_with = |texts: &str| {
        folder.write("words.yaml", format!("en: {{text: {{{texts}}}}}"));
        folder.run("sheets exhibit.yaml --out sheets --paper Letter");
        print(&folder, "sheets/Sea Dart.pdf", "1")
    };
    let (wordless, page) = (page_with("sheet_hint: ''"), page_with("sheet_hint: Colour the dart"));
    assert!(page.dimensions() == (1100, 850) && page != wordless);

    colour(&folder, page);
    folder.fails("scan photo.png --out cut.png", 2, "name its exhibit with --exhibit");
    assert_eq!(folder.run("scan photo.png --out cut.png --exhibit exhibit.yaml").trim(), "Sea Dart");
    // The model is a triangle with its point at the nose.
    let cut = image::open(folder.path("cut.png")).unwrap().into_rgba8();
    let height_at =
        |tenths: u32| (0..cut.height()).filter(|&y| cut[(cut.width() * tenths / 10, y)][3] > 0).count();
    assert!(height_at(9) > 5 * height_at(1), "{} and {}", height_at(1), height_at(9));
}

#[test]
fn scan_reads_the_ticks_of_a_phones_photograph_or_says_why_it_cannot() {
    let (folder, bundle) = (TestFolder::new(), exhibit_config::load(None).unwrap());
    let nature = Nature { boldness: Some(Boldness::Bold), company: None };
    let page = coloured_sheet(
        &bundle,
        "crab",
        &Colouring { front: [255, 0, 0], back: [0, 0, 255], nature, seed: 1 },
    );
    let photo = jpeg(&photograph(&page, [800, 600], 1));
    // Its EXIF data says to turn it a quarter.
    let exif = b"\xff\xe1\x00\x22Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    folder.write("photo.JPG", [&photo[..2], exif, &photo[2..]].concat());
    assert_eq!(folder.run("scan photo.JPG --out cut.png").trim(), "crab, bold");
    std::fs::remove_file(folder.path("cut.png")).unwrap();

    folder.write("half.jpg", &photo[..photo.len() / 2]);
    RgbImage::new(64, 48).save(folder.path("dark.png")).unwrap();
    std::fs::File::create(folder.path("huge.jpg")).unwrap().set_len(1 << 33).unwrap();
    for (file, cause) in [
        ("dark.png", "dark.png: there is no colouring sheet"),
        ("half.jpg", "cut short"),
        ("huge.jpg", "over the limit of 40 MiB"),
        ("lost.jpg", "cannot read lost.jpg"),
    ] {
        folder.fails(&format!("scan {file} --out cut.png"), 2, cause);
    }
    folder.fails("scan photo.JPG --out ./photo.JPG", 2, "it is the photograph itself");
    assert!(!folder.path("cut.png").exists());
}
