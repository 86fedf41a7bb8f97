//! How words are shaped, placed and drawn.

use std::collections::BTreeSet;

use exhibit_config::{Bundle, Quality, built_in_text};
use glam::{Vec2, Vec3};
use image::{RgbImage, Rgba, RgbaImage};
use lettering::{TextBlock, Typesetter, Weight};
use protocol::{Caption, CaptionRole, Sign, Signs};
use tank::State;

use crate::harness::TestFolder;
use crate::seams::{crop, difference};
use crate::simulated::{FilmedRack, exhibit};

const WORDS: &str = "
ar: {text: {title: بحر بلا قائد, title_hint: كل سمكة تقرر بنفسها، وأنت تشاهد.}}
ja: {text: {title: リーダーのいない海, title_hint: どの魚も、いま自分で決めて泳いでいます。}}";
const SERIF: &str = "/usr/share/fonts/truetype/noto/NotoSerif-Bold.ttf";

/// An exhibit that has Arabic and Japanese words, and a red logo beside it.
fn with_words(yaml: &str) -> (TestFolder, Bundle) {
    let folder = TestFolder::with_exhibit(&format!("visitors: {{words: words.yaml}}\n{yaml}"));
    folder.write("words.yaml", WORDS);
    let logo = RgbaImage::from_fn(90, 30, |x, _| Rgba([255, 0, 0, if x % 30 < 20 { 255 } else { 0 }]));
    logo.save(folder.path("logo.png")).unwrap();
    let bundle = exhibit_config::load(Some(&folder.path("exhibit.yaml"))).unwrap();
    (folder, bundle)
}

fn caption(bundle: &Bundle, role: CaptionRole, key: &str) -> Caption {
    Caption::new(role, bundle.wordings(key, &format!("{key}_hint")))
}

fn say(filmed: &mut FilmedRack, captions: &[Caption]) {
    filmed.rack.coordinator.as_mut().unwrap().set_show_captions(captions.to_vec());
}

fn is_white(pixel: &image::Rgb<u8>) -> bool {
    pixel.0.iter().all(|&level| level > 170)
}

#[test]
fn spanish_arabic_and_japanese_are_shaped_by_their_own_rules() {
    let typesetter = with_words("lettering: {languages: [ar, ja]}").1.typesetter();
    let set = |text: &str, width: f32| {
        let block = typesetter.set(text, Weight::Regular, width);
        assert!(block.glyphs.iter().all(|glyph| glyph.id != 0), "{text} has a letter that no font has");
        block
    };
    let ids = |block: &TextBlock| block.glyphs.iter().map(|glyph| glyph.id).collect::<Vec<_>>();

    // The Japanese font has Latin letters too, but they are not used.
    assert_eq!(set("Sardina", 99.0).size, Typesetter::default().set("Sardina", Weight::Regular, 99.0).size);
    // An accent that is typed apart from its letter makes the same glyph, and pairs are kerned.
    assert_eq!(ids(&set("¿Señor Atún?", 99.0)), ids(&set("¿Sen\u{303}or Atu\u{301}n?", 99.0)));
    assert!(set("Te", 99.0).size.x < set("T", 99.0).size.x + set("e", 99.0).size.x - 0.02);

    // An Arabic letter has another form at the start, in the middle and at the end of a word, and alone.
    let forms: BTreeSet<u16> = [ids(&set("ههه", 99.0)), ids(&set("ه", 99.0))].concat().into_iter().collect();
    assert_eq!(forms.len(), 4);
    // It runs from right to left, but a number in it does not.
    let mixed = set("سمك 12", 99.0);
    let x_of = |byte: usize| mixed.glyphs.iter().find(|glyph| glyph.source == byte).unwrap().origin.x;
    assert!(x_of(0) > x_of(2) && x_of(2) > x_of(4) && x_of(4) > x_of(8) && x_of(8) > x_of(7));
    // A sentence that begins with a name in Latin letters still runs from the right.
    let named = set("Nemo سمكة صغيرة", 99.0);
    let rightmost = named.glyphs.iter().max_by(|a, b| a.origin.x.total_cmp(&b.origin.x)).unwrap();
    assert_eq!([rightmost.id], *ids(&set("o", 99.0)));

    // Japanese wraps with no spaces, and never just before a comma or a full stop.
    let text = "どの魚も、いま自分で決めて泳いでいます。";
    for width in 3..12 {
        let block = set(text, width as f32);
        assert!(block.size.x <= width as f32 && block.glyphs.len() == text.chars().count());
        for pair in block.glyphs.windows(2).filter(|pair| pair[1].origin.y < pair[0].origin.y - 0.5) {
            assert!(!text[pair[1].source..].starts_with(['、', '。']), "at a width of {width}");
        }
    }
}

#[test]
fn words_across_seams_match_one_large_panel_and_leave_the_tank_as_it_was() {
    let pictures = |grid: &str, speaks: bool| {
        let (_folder, bundle) = with_words(&format!(
            "wall: {{quality: low, grid: {grid}}}\npopulation: {{sardine: 40, shark: 1}}
lettering: {{languages: [es, ar], logo: logo.png}}"
        ));
        let mut opening = State::opening(&bundle);
        let shark = &mut opening.creatures.last_mut().unwrap().seen;
        shark.position = Vec3::new(0.05, 0.7, -0.6);
        let label = Caption::new(CaptionRole::Label(shark.id), bundle.wordings("label_shark", "fact_shark"));
        let mut filmed = FilmedRack::new(&bundle, opening);
        let walls =
            [(4, caption(&bundle, CaptionRole::Title, "title")), (5, label)].map(|(tick, caption)| {
                say(&mut filmed, speaks.then_some(caption).as_slice());
                coordinator::stitch(&bundle.wall, &filmed.panels_at(tick), [16_384; 2])
            });
        (walls, filmed.rack.coordinator.unwrap().checkpoint().hash)
    };
    let one_panel = "{columns: 1, rows: 1, panel_size: [3.6, 1.6], pixels: [720, 320]}";
    let ((one, hash), (silent, silent_hash)) = (pictures(one_panel, true), pictures(one_panel, false));
    let (stitched, stitched_hash) =
        pictures("{columns: 2, rows: 2, panel_size: [1.8, 0.8], pixels: [360, 160]}", true);
    assert!(hash == silent_hash && hash == stitched_hash);
    for (n, what) in ["title", "label"].into_iter().enumerate() {
        assert!(difference(&stitched[n], &one[n]) < 0.001, "{what}: {}", difference(&stitched[n], &one[n]));
        for seam in [[356, 100, 8, 100], [320, 156, 80, 8]] {
            let [one, silent, stitched] = [&one, &silent, &stitched].map(|walls| crop(&walls[n], seam));
            assert!(difference(&one, &silent) > 0.3, "the {what} is not on the seam at {seam:?}");
            assert!(difference(&one, &stitched) < 0.002, "the {what}: {}", difference(&one, &stitched));
        }
    }
    assert!(one[0].pixels().filter(|pixel| pixel.0 == [255, 0, 0]).count() > 1000, "the logo is not there");
}

#[test]
fn in_every_room_words_keep_clear_of_bezels_of_signs_and_of_each_other() {
    let bezels = "wall: {grid: {columns: 3, rows: 2, panel_size: [1.2, 0.7], bezel: 0.02}}";
    for (name, yaml) in [("bezels", bezels)]
        .into_iter()
        .chain(["cave", "column", "dome"].map(|name| (name, built_in_text(name).unwrap())))
    {
        let mut bundle = exhibit(yaml);
        bundle.set_node_count(1);
        bundle.habitat = Default::default();
        (bundle.scenery, bundle.population, bundle.water.light) = (Vec::new(), Vec::new(), 0.0);
        (bundle.wall.quality, bundle.lettering.languages) =
            (Some(Quality::Low), vec!["en".into(), "es".into()]);
        for panel in &mut bundle.wall.panels {
            panel.pixels = (panel.size() * if name == "cave" { 100.0 } else { 150.0 })
                .min(Vec2::splat(600.0))
                .as_uvec2()
                .into();
        }
        let mut filmed = FilmedRack::new(&bundle, State::opening(&bundle));
        let mut letters = |captions: &[Caption], stations: &[(u8, Sign)]| {
            say(&mut filmed, captions);
            let signs = Signs { stations: stations.to_vec(), ..Signs::default() };
            filmed.rack.coordinator.as_mut().unwrap().set_signs(signs);
            let tick = filmed.rack.coordinator.as_ref().unwrap().present().0 + 1;
            filmed.panels_at(tick).into_iter().map(|(_, picture)| picture).collect::<Vec<RgbImage>>()
        };
        // Each has a colour of its own, and two want the same place, which is also where a station's sign is.
        let colours = [[255, 0, 0], [0, 255, 0], [255, 0, 255]];
        let roles = [CaptionRole::Narration, CaptionRole::Narration, CaptionRole::Remark];
        let captions: Vec<Caption> = (colours.into_iter().zip(roles))
            .map(|(colour, role)| Caption {
                accent: Some(models::Colour(colour)),
                ..Caption::new(role, bundle.wordings("remark_wave", ""))
            })
            .collect();
        let middle =
            bundle.stations.iter().enumerate().min_by_key(|(_, station)| (100.0 * station.at.x.abs()) as u32);
        let station = middle.unwrap().0 as u8;
        let playing = [(station, Sign::Playing { seconds: 0.0, food: true, tap: true })];
        let (sign, all) = (letters(&[], &playing), letters(&captions, &playing));
        let bare = letters(&[], &[]);

        let mut found = [0; 3];
        for ((picture, sign), bare) in all.iter().zip(&sign).zip(&bare) {
            let size = Vec2::new(picture.width() as f32, picture.height() as f32);
            let places = |is_it: &dyn Fn(u32, u32) -> bool| -> Vec<Vec2> {
                let pixels = picture.enumerate_pixels().filter(|(x, y, _)| is_it(*x, *y));
                pixels.map(|(x, y, _)| Vec2::new(x as f32, y as f32)).collect()
            };
            let inks = colours.map(|colour| {
                places(&|x, y| picture[(x, y)].0.iter().zip(colour).all(|(a, b)| a.abs_diff(b) < 60))
            });
            let of_sign =
                places(&|x, y| sign[(x, y)].0.iter().zip(bare[(x, y)].0).any(|(a, b)| a.abs_diff(b) > 100));
            for (n, ink) in inks.iter().enumerate().filter(|(_, ink)| !ink.is_empty()) {
                found[n] += ink.len();
                let (low, high) =
                    ink.iter().fold((Vec2::MAX, Vec2::MIN), |(low, high), &at| (low.min(at), high.max(at)));
                assert!(
                    low.min(size - high).min_element() > 3.0,
                    "{name}: {n} touches an edge, {low} to {high}"
                );
                let in_circle = |at: &Vec2| at.distance(size / 2.0) < 0.49 * size.x;
                assert!(name != "dome" || ink.iter().all(in_circle), "{n} touches the dome's rim");
                let others =
                    inks.iter().enumerate().filter(|(other, _)| *other != n).flat_map(|(_, ink)| ink);
                let is_near = |at: &&Vec2| ink.iter().any(|own| own.distance_squared(**at) < 9.0);
                assert_eq!(others.chain(&of_sign).find(is_near), None, "{name}: {n} touches something");
            }
        }
        assert!(found.iter().all(|&pixels| pixels > 40), "{name}: {found:?}");
    }
}

#[test]
fn every_node_draws_with_the_museums_own_font() {
    let picture = |fonts: &str, rack: &str| {
        let folder = TestFolder::with_exhibit(&format!(
            "wall: {{grid: {{columns: 2, pixels: [135, 240]}}}}\npopulation: {{sardine: 1}}\nlettering: {{fonts: [{fonts}]}}"
        ));
        folder.write("Own Font.TTF", std::fs::read(SERIF).unwrap());
        folder.snapshot(&format!("--ticks 0 --quality low --pattern names {rack}"))
    };
    let (own, usual) = (picture("Own Font.TTF", "--nodes 2"), picture("", "--nodes 2"));
    for left in [0, 135] {
        let [own, usual] = [&own, &usual].map(|picture| crop(picture, [left + 5, 5, 125, 230]));
        assert!(
            own.pixels().filter(|pixel| is_white(pixel)).count() > 300 && difference(&own, &usual) > 0.01
        );
    }
}

#[test]
fn a_faulty_font_logo_or_language_is_refused_with_its_file_line_and_cause() {
    let (folder, font) = (TestFolder::new(), std::fs::read(SERIF).unwrap());
    folder.write("half.ttf", &font[..font.len() / 2]);
    folder.write("empty.ttf", "");
    folder.write("web.woff2", "wOF2 and the rest");
    folder.write("logo.svg", "<svg/>");
    folder.write("words.yaml", "tlh: {text: {title: \"\u{10fffd}\"}}");
    std::fs::File::create(folder.path("huge.ttf")).unwrap().set_len(33 << 20).unwrap();
    for (typed, cause) in [
        ("fonts: [half.ttf]", "half.ttf: the font is cut short"),
        ("fonts: [empty.ttf]", "empty.ttf: it is not a TrueType or OpenType font"),
        ("fonts: [web.woff2]", "web.woff2: it is a web font"),
        ("fonts: [huge.ttf]", "over the limit of 32 MiB"),
        ("fonts: [gone.ttf]", "gone.ttf: No such file"),
        ("logo: logo.svg", "logo.svg: it is not a PNG or JPEG"),
        ("languages: [EN, fr]", "unknown language `fr`"),
        ("languages: [en, es, tlh]", "3 languages is over the limit of 2"),
        ("languages: [tlh]", "(U+10FFFD)"),
    ] {
        folder.write("exhibit.yaml", format!("visitors: {{words: words.yaml}}\nlettering:\n  {typed}\n"));
        let fault = exhibit_config::load(Some(&folder.path("exhibit.yaml"))).unwrap_err().to_string();
        assert!(fault.contains("exhibit.yaml:3") && fault.contains(cause), "{typed}: {fault}");
    }
    folder.fails("check exhibit.yaml", 2, "no font on this computer has");
}

#[test]
fn check_names_a_label_whose_species_is_misspelt() {
    let folder = TestFolder::with_exhibit("population: {sardine: 5}\nvisitors: {words: words.yaml}");
    folder.write(
        "words.yaml",
        "es: {text: {label_sardina: Sardina, Fact_Sardine: Nada, label_octopus: Pulpo}}",
    );
    assert_eq!(
        folder.json("check exhibit.yaml")["warnings"],
        serde_json::json!([
            "the words have `label_sardina`, which names no species; did you mean `label_sardine`?"
        ])
    );
}

#[test]
fn a_new_language_falls_back_on_the_museums_english_and_a_collection_gives_the_face_that_suits_it() {
    let collection = "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc";
    let face_for = |language: &str| {
        let folder = TestFolder::with_exhibit(&format!(
            "visitors: {{words: words.yaml}}\nlettering: {{languages: [{language}], fonts: [{collection}]}}"
        ));
        folder.write(
            "words.yaml",
            format!("{language}: {{text: {{title_hint: 海}}}}\nEN: {{text: {{title: Our Bay}}}}"),
        );
        let bundle = exhibit_config::load(Some(&folder.path("exhibit.yaml"))).unwrap();
        assert_eq!(bundle.visitors.text(language, "title"), Some("Our Bay"));
        bundle.lettering.fonts[0].1
    };
    assert_eq!(["ja", "ko", "zh", "de"].map(face_for), [0, 1, 2, 0]);
}

#[test]
fn the_built_in_words_need_no_font_file() {
    assert!(exhibit("lettering: {languages: [en, es]}").files.listed().is_empty());
}
