//! Every reader, fed seeded mutations of sound input. None may panic, or ask for memory out of
//! proportion. This has a binary of its own, since it watches every allocation in it.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::{Cell, RefCell};
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use coordinator::{RunMode, StartingTank};
use exhibit_config::PadMapping;
use protocol::{Message, ZmtpFilter};
use tank::{State, VectorLevel};
use tools::simulated_rack::SimulatedRack;

#[path = "../gltf-import/tests/import/builder.rs"]
mod gltf_builder;
#[path = "wall/random.rs"]
mod random;
use random::{Dice, scale};

/// The inputs are a few kilobytes. A picture of 8,192 pixels a side takes this much.
const MAX_ALLOCATION: usize = 8192 * 8192 * 4;

struct Watching;

thread_local!(static LARGEST: Cell<usize> = const { Cell::new(0) });

// SAFETY: it passes each call on to the system's allocator.
unsafe impl GlobalAlloc for Watching {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        LARGEST.set(LARGEST.get().max(layout.size()));
        // SAFETY: the caller's promises are the same for both.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(memory, layout) }
    }
}

#[global_allocator]
static WATCHING: Watching = Watching;

fn mutate(sound: &[u8], dice: &mut Dice) -> Vec<u8> {
    const NUMBERS: [&str; 10] =
        ["0", "-1", "1", "3", "255", "1e30", "1e-30", ".nan", "4294967295", "18446744073709551615"];
    let mut bytes = sound.to_vec();
    for _ in 0..1 + dice.below(2) {
        let at = dice.below(bytes.len() as u64 + 1) as usize;
        let span = at..bytes.len().min(at + 1 + dice.below(12) as usize);
        let is_digit = |byte: &u8| byte.is_ascii_digit() || *byte == b'.';
        let number = bytes[at..].iter().position(u8::is_ascii_digit).map(|first| at + first);
        match (dice.below(10), number) {
            (0..=4, Some(first)) => {
                let end = first + bytes[first..].iter().take_while(|byte| is_digit(byte)).count();
                drop(bytes.splice(first..end, NUMBERS[dice.below(10) as usize].bytes()));
            }
            (5, _) => drop(bytes.drain(span)),
            (6, _) => drop(bytes.splice(at..at, bytes[span].repeat([1, 3000][dice.below(2) as usize]))),
            (7, _) => drop(bytes.splice(at..at, [0xff; 9][..1 + dice.below(9) as usize].to_vec())),
            _ => bytes
                .get_mut(at)
                .into_iter()
                .for_each(|byte| *byte = [dice.below(256), dice.below(20)][dice.below(2) as usize] as u8),
        }
    }
    bytes
}

/// `read` says whether it took the input.
fn fuzz(
    samples: &[Vec<u8>],
    cases: u64,
    most_bytes: usize,
    read: impl Fn(&[u8]) -> bool + std::panic::RefUnwindSafe,
) {
    assert!(samples.iter().all(|sample| read(sample)), "the samples are sound");
    let (cases, mut taken) = (cases * scale("FISHTANK_FUZZ_TIMES", 1), 0);
    for seed in 0..cases {
        let input = mutate(&samples[seed as usize % samples.len()], &mut Dice(seed));
        LARGEST.set(0);
        let outcome = std::panic::catch_unwind(|| read(&input));
        assert!(
            outcome.is_ok() && LARGEST.get() <= most_bytes,
            "seed {seed} took {} bytes: {}",
            LARGEST.get(),
            input[..input.len().min(3000)].escape_ascii()
        );
        taken += u64::from(outcome.unwrap());
    }
    println!("{taken} of {cases} were taken");
    assert!(taken > cases / 50 && taken < cases, "{taken} of {cases} were taken");
}

fn loads(yaml: &str, folder: &Path) -> bool {
    exhibit_config::load_text("fuzz", yaml, folder).is_ok()
}

#[test]
fn the_message_decoder() {
    let bundle =
        exhibit_config::load_text("test", "population: {sardine: 9, shark: 1}", "".as_ref()).unwrap();
    let mut rack = SimulatedRack::new(
        &bundle,
        StartingTank::new(0, State::opening(&bundle)),
        RunMode::RealTime,
        true,
        VectorLevel::best(),
    );
    let samples = Rc::new(RefCell::new(Vec::new()));
    let heard = Rc::clone(&samples);
    rack.tamper = Box::new(move |message| heard.borrow_mut().push(message.encode()));
    rack.run_for(Duration::from_millis(1100));
    rack.start_coordinator(StartingTank::new(0, State::opening(&bundle)), RunMode::RealTime);
    rack.run_for(Duration::from_millis(300));
    let mut samples = samples.take();
    samples.sort_by_key(|bytes| (bytes[0], bytes.len() / 16));
    samples.dedup_by_key(|bytes| (bytes[0], bytes.len() / 16));
    fuzz(&samples, 30_000, 8 << 20, |bytes| Message::decode(bytes).is_some());
}

#[test]
fn photographs_of_sheets_and_pictures_on_paper() {
    use sheets::synthetic::{Colouring, coloured_sheet, jpeg, photograph};
    let bundle = exhibit_config::load_text("test", "population: {sardine: 1}", "".as_ref()).unwrap();
    let colouring = Colouring { front: [200, 0, 0], back: [0, 0, 200], nature: Default::default(), seed: 0 };
    let photo = photograph(&coloured_sheet(&bundle, "sardine", &colouring), [480, 360], 3);
    let mut png = std::io::Cursor::new(Vec::new());
    photo.write_to(&mut png, image::ImageFormat::Png).unwrap();
    let (reader, samples) = (sheets::SheetReader::new(&bundle), [jpeg(&photo), png.into_inner()]);
    fuzz(&samples, 24, MAX_ALLOCATION, |bytes| reader.read(bytes).is_ok());

    // In a file this small, most mutations fall in the header.
    let blob = |x: u32, y: u32| image::Rgb([if x.abs_diff(20) + y.abs_diff(16) < 9 { 40 } else { 250 }; 3]);
    let (small, species) =
        (jpeg(&image::RgbImage::from_fn(40, 32, blob)), b"{name: a, body: {picture: {file: a.jpg}}}");
    fuzz(std::slice::from_ref(&small), 300, MAX_ALLOCATION, |bytes| {
        matches!(reader.read(bytes), Err(sheets::Refusal::NoSheet))
    });
    fuzz(&[small], 8, MAX_ALLOCATION, |bytes| {
        exhibit_config::load_stored_upload(species, Some(bytes)).is_ok()
    });
}

#[test]
fn a_predicate_nested_past_any_stack_is_refused() {
    let nested = |depth| {
        let mut species = exhibit_config::load(None).unwrap().species.remove(0);
        species.goals[0].when =
            (0..depth).fold(models::Condition::Tired, |inner, _| models::Condition::Not(inner.into()));
        Message::Request(protocol::Request::Task(protocol::BackgroundTask::Portrait(0, species.into())))
            .encode()
    };
    let (none, one) = (nested(0), nested(1));
    let at = none.iter().zip(&one).position(|(a, b)| a != b).unwrap();
    let with_nots = |count: usize| [&one[..at], &vec![one[at]; count], &none[at..]].concat();
    assert!(Message::decode(&with_nots(20)).is_some() && Message::decode(&with_nots(1_000_000)).is_none());
}

#[test]
fn the_exhibit_reader() {
    let more = "hours: {daily: '9:00-17:30'}\nstations: [{name: a, x: 0.5}]\nvisitors: {designs: 3}\nwall: {grid: {columns: 2, overlap: 0.1}, screens: {r1c1: {gain: 0.9}}}";
    let samples: Vec<Vec<u8>> = exhibit_config::BUILT_IN_EXHIBITS
        .iter()
        .map(|(_, text)| *text)
        .chain([
            more,
            "drawings: {most: 20, keep_days: 0.5, approve: true, folders: [{path: scans, station: red}]}",
            "sound: {volume: 0.5, speakers: [{node: node-1, channel: 3, at: [1, 1, 0], gain: 0.5}]}",
        ])
        .map(|text| text.into())
        .collect();
    fuzz(&samples, 400, 8 << 20, |bytes| loads(&String::from_utf8_lossy(bytes), "".as_ref()));
}

#[test]
fn the_sound_file_reader() {
    let wav = |(channels, bits_per_sample, sample_format)| {
        let mut bytes = std::io::Cursor::new(Vec::new());
        let spec = hound::WavSpec { channels, sample_rate: 44_100, bits_per_sample, sample_format };
        let mut writer = hound::WavWriter::new(&mut bytes, spec).unwrap();
        for n in 0..6 * channels {
            match sample_format {
                hound::SampleFormat::Float => writer.write_sample(f32::from(n) / 50.0).unwrap(),
                hound::SampleFormat::Int => writer.write_sample(i32::from(n)).unwrap(),
            }
        }
        writer.finalize().unwrap();
        bytes.into_inner()
    };
    let kinds = [
        (1, 16, hound::SampleFormat::Int),
        (3, 24, hound::SampleFormat::Int),
        (2, 32, hound::SampleFormat::Float),
    ];
    fuzz(&kinds.map(wav), 20_000, 1 << 20, |bytes| {
        exhibit_config::NarrationFile::decode(bytes, &mut Default::default()).is_ok()
    });
}

#[test]
fn rooms_and_the_tanks_that_are_built_round_them() {
    let samples = [
        "tank: {size: [8, 5, 3], around: 4}\nroom: {x: [-1, null], y: [2, 4], planes: [{point: [0, 0, 0], normal: [0, 0, -1]}]}
wall: {eye: [0, 3, 2]}\nscenery: {rocks: 3, kelp: 2}",
        "tank: {size: [8, 5, 3], around: 6}\nroom: {sphere: {centre: [0, 1, 2], radius: 2}}
wall: {panels: [{name: d, fisheye: {centre: [0, 1, 2], radius: 2, tilt: 20, field_of_view: 210}}]}",
        "tank: {size: [2, 2, 1], wraps: true}\nscenery: {obstacles: [{pillar: {at: [1, -0.5], radius: 0.2}}]}
wall: {panels: [{name: a, eye: [0, 1, 2], lower_left: [-1, 0, 0], upper_left: [-1, 2, 0], upper_right: [1, 2, 0]}]}",
    ];
    fuzz(&samples.map(Vec::from), 150, 32 << 20, |bytes| {
        let yaml =
            format!("population: {{sardine: 8, shark: 1, crab: 1}}\n{}", String::from_utf8_lossy(bytes));
        let Ok(bundle) = exhibit_config::load_text("fuzz", &yaml, "".as_ref()) else { return false };
        let mut slab = tank::Slab::new(State::opening(&bundle), VectorLevel::best());
        let (near, glass) = (bundle.stations[0].at, bundle.wall.glass);
        slab.step(&[tank::Input::Play(0, tank::PilotCommand::Claim { near, glass })]);
        (0..3).for_each(|_| slab.step(&[]));
        assert!(
            slab.creatures().all(|one| bundle.tank.contains(one.seen.position)),
            "a creature left the tank"
        );
        true
    });
}

#[test]
fn the_habitat_reader_and_the_tanks_that_are_built_in_them() {
    let folder = tempfile::tempdir().unwrap();
    let own = "made_for: [3, 1, 2]\nfloor: none\nkinds:
  a: {form: rock, size: [1, 0.5, 1], parts: 5, grows: [{kind: b, density: 3, scale: 0.5}]}
  b: {form: table, size: [0.4, 0.2, 0.4], variety: 0.2, tags: [c]}
place: [{kind: a, at: [0, -1], scale: 1.5}, {kind: b, at: [0, 0.5, -1], turn: 30, lean: 10}]
strew: [{kind: b, count: 4, x: [-1, 1], y: [0, 1], scale: 2}]";
    let samples = models::habitat::BUILT_IN_HABITATS.iter().map(|(_, text)| *text).chain([own; 3]);
    fuzz(&samples.map(Vec::from).collect::<Vec<_>>(), 150, 32 << 20, |bytes| {
        std::fs::write(folder.path().join("own.yaml"), bytes).unwrap();
        let yaml = "habitat: own.yaml\npopulation: {sardine: 8}";
        let Ok(bundle) = exhibit_config::load_text("fuzz", yaml, folder.path()) else { return false };
        let mut slab = tank::Slab::new(State::opening(&bundle), VectorLevel::best());
        (0..3).for_each(|_| slab.step(&[]));
        assert!(
            slab.creatures().all(|one| bundle.tank.contains(one.seen.position)),
            "a creature left the tank"
        );
        true
    });
}

#[test]
fn the_hours_and_presets_readers() {
    let samples = [
        "Hours:\n  Mon-Fri: 9:30 a.m. to 5:30pm\n  sat & sun: 10-5\n  daily: 2200–0200",
        "presets: [{name: a, set: {wander: 1}, multiply: {cohesion: 2, eyes.range: 0.5}}]",
    ];
    fuzz(&samples.map(Vec::from), 200, 8 << 20, |bytes| loads(&String::from_utf8_lossy(bytes), "".as_ref()));
}

/// A show that is taken is also played, since its numbers reach the tank.
#[test]
fn the_show_reader_and_its_player() {
    let folder = tempfile::tempdir().unwrap();
    let short = "lasts: 1m 30s\nclosing_osc: [{to: 127.0.0.1:9, address: /a, values: [1, 0.5, b]}]
cues: [{at: 0, over: 0.2, light: 0.5, set: {eyes.range: 2}, multiply: {cohesion: 3}, sliders: {cohesion: 1}, follow: school}]";
    let shows = exhibit_config::BUILT_IN_SHOWS.map(|(_, text)| text).into_iter().chain([short; 3]);
    let exhibit =
        "population: {sardine: 9, tuna: 1, shark: 1, flake: {count: 5, start: stowed}}\nshows: [a.yaml]";
    fuzz(&Vec::from_iter(shows.map(Vec::from)), 200, 8 << 20, |bytes| {
        std::fs::write(folder.path().join("a.yaml"), bytes).unwrap();
        let Ok(bundle) = exhibit_config::load_text("fuzz", exhibit, folder.path()) else { return false };
        let (tank, now) = (StartingTank::new(0, State::opening(&bundle)), std::time::Instant::now());
        let mut coordinator = coordinator::Coordinator::new(bundle.clone(), tank, 0, RunMode::RealTime, now);
        let mut director = coordinator::Director::new(bundle, None, Default::default());
        director.start_film("a").map(|()| director.update_film(&mut coordinator, now)).is_ok()
    });
    let timetable = "timetable: [{show: day, at: [11am, '14:30'], days: tue-fri}]\nwhen_idle: {after: 2:00}";
    fuzz(&[timetable.into()], 100, 8 << 20, |bytes| loads(&String::from_utf8_lossy(bytes), "".as_ref()));
}

/// Each mutation gets a true hash, so that it reaches the migration and the readers behind it.
#[test]
fn the_migration_of_a_stored_tank() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("wall.sqlite");
    std::fs::write(&file, include_bytes!("fixtures/format-1/wall.sqlite")).unwrap();
    let open = || rusqlite::Connection::open(&file).unwrap();
    let head = open().query_row("SELECT value FROM kept WHERE name = 'head'", [], |row| row.get(0)).unwrap();
    fuzz(&[head], 100, 8 << 20, |head| {
        let hash = blake3::hash(&[b"tank/head/", head].concat());
        open()
            .execute("UPDATE kept SET hash = ?, value = ? WHERE name = 'head'", (hash.as_bytes(), head))
            .unwrap();
        coordinator::store::read(&file).is_ok()
    });
}

#[test]
fn a_stored_drawing() {
    let (folder, png) = (tempfile::tempdir().unwrap(), b"its picture");
    let drawing = serde_json::json!({
        "species": "sardine", "nature": {"boldness": "shy"}, "station": "red", "made_at_ms": 1, "approved": true,
        "cut_out": {"hash": blake3::hash(png).as_bytes(), "bytes": png.len(), "aspect": 2.5, "view": "side"},
        "fingerprint": {"species": "sardine", "width": 2, "blocks": vec![[200, 100, 150]; 40]},
    });
    std::fs::create_dir(folder.path().join("drawings")).unwrap();
    fuzz(&[[format!("{drawing}\n").as_bytes(), png].concat()], 1000, 1 << 20, |bytes| {
        std::fs::write(folder.path().join("drawings/7.drawing"), bytes).unwrap();
        let (saved, _) = coordinator::store::StateFolder::lock(folder.path()).unwrap().open().unwrap();
        saved.drawings.values().any(|it| it.fingerprint.difference(&it.fingerprint) <= 1.0)
    });
}

#[test]
fn the_species_reader_and_what_is_built_from_it() {
    let known = exhibit_config::load(None).unwrap();
    let samples: Vec<Vec<u8>> = models::BUILT_IN_SPECIES.iter().map(|(_, text)| (*text).into()).collect();
    fuzz(&samples, 400, MAX_ALLOCATION, |bytes| {
        let Ok((species, assets)) = exhibit_config::load_upload(bytes, None, &known.species) else {
            return false;
        };
        models::body::BodyModel::of(&species.body, &assets, [16, 8]);
        let stock = exhibit_config::Stock {
            species: models::SpeciesId(0),
            count: 5,
            start: Default::default(),
            at: None,
        };
        let bundle =
            exhibit_config::Bundle { species: vec![species], population: vec![stock], ..known.clone() };
        let mut slab = tank::Slab::new(State::opening(&bundle), VectorLevel::best());
        (0..3).for_each(|_| slab.step(&[]));
        slab.creatures()
            .all(|one| one.seen.position.is_finite())
            .then_some(true)
            .expect("a creature went nowhere")
    });
}

/// Its JSON and its binary data are mutated in turn, so that most mutations get past the container.
#[test]
fn the_model_reader() {
    use serde_json::json;
    let mut model = gltf_builder::skinned_fish(3, &[("Swim", glam::Vec3::Y, 1)]);
    let (bumps, target) = (model.webp_texture(&image::RgbaImage::new(3, 2)), model.floats(&[[0.1; 3]; 16]));
    let moved = json!({"KHR_texture_transform": {"offset": [1, 2], "rotation": 1, "scale": [3, 3]}});
    model.json["materials"][0]["normalTexture"] = json!({"index": bumps, "texCoord": 0, "extensions": moved});
    model.primitive()["targets"] = json!([{"POSITION": target}]);
    model.json["meshes"][0]["weights"] = json!([0.5]);
    model.compress(target, &meshopt::encode_vertex_buffer(&[[0.1_f32; 3]; 16]).unwrap(), 12, "ATTRIBUTES");
    let (places, values) = (model.view(&[2, 5]), model.view(&[0; 24]));
    model.json["accessors"][0]["sparse"] = json!({"count": 2, "indices": {"bufferView": places, "componentType": 5121}, "values": {"bufferView": values}});
    model.json["buffers"] = json!([{"byteLength": model.data.len()}]);

    let read = |bytes: &[u8]| {
        let read = gltf_import::read_animal(
            gltf_import::Source { name: "", bytes, folder: None },
            &Default::default(),
        );
        let numbers = read
            .iter()
            .flat_map(|asset| bytemuck::cast_slice::<_, f32>(&asset.mesh.as_ref().unwrap().vertices));
        assert!(numbers.into_iter().all(|number| number.is_finite()));
        read.is_ok()
    };
    let (text, data) = (model.json.to_string().into_bytes(), &model.data);
    fuzz(std::slice::from_ref(&text), 400, MAX_ALLOCATION, |text| read(&gltf_builder::glb(text, data)));
    fuzz(std::slice::from_ref(data), 150, MAX_ALLOCATION, |data| read(&gltf_builder::glb(&text, data)));
    fuzz(&[model.glb()], 100, MAX_ALLOCATION, read);
}

#[test]
fn the_mesh_readers() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, floats) =
        (folder.path(), [0.0_f32, 0.0, 3.0, 0.0, 1.0, -3.0, 0.0, -1.0, -3.0].map(f32::to_le_bytes).concat());
    std::fs::write(folder.join("mesh.bin"), [floats, vec![0, 0, 1, 0, 2, 0]].concat()).unwrap();
    let gltf = serde_json::json!({
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"children": [1], "scale": [1, 1, 1]}, {"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 0}, "indices": 1, "material": 0, "mode": 4}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}}],
        "accessors": [
            {"bufferView": 0, "byteOffset": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, -1, -3], "max": [0, 1, 3]},
            {"bufferView": 1, "componentType": 5123, "count": 3, "type": "SCALAR"},
        ],
        "bufferViews": [{"buffer": 0, "byteLength": 36, "byteStride": 12}, {"buffer": 0, "byteOffset": 36, "byteLength": 6}],
        "buffers": [{"uri": "mesh.bin", "byteLength": 42}],
    });
    for (sample, exhibit) in [
        ("1\n3 2\n0 0 0.5 0.5 1\n0 0 0.5 0.5 1\n0 0 0.5 0.5 1\n1 0 1 0.5 1\n-0.5 0.9 0.2 0.9 1\n-0.5 -0.9 0.2 0.1 1\n".to_owned(), "wall: {screens: {r1c1: {warp: mesh}}}"),
        (gltf.to_string(), "species: [{name: a, body: {mesh: mesh}}]"),
        (
            "2\n2 2\n-2 -1 1 0 1\n2 -1 0 0 1\n-2 1 1 1 1\n2 1 0 1 1\n".to_owned(),
            "wall: {screens: {r1c1: {warp: mesh}}}",
        ),
    ] {
        fuzz(&[sample.into()], 100, MAX_ALLOCATION, |bytes| {
            std::fs::write(folder.join("mesh"), bytes).is_ok() && loads(exhibit, folder)
        });
    }
}

#[test]
fn the_font_reader_and_what_is_set_in_the_font() {
    let font = std::fs::read("/usr/share/fonts/truetype/noto/NotoSansHebrew-Regular.ttf").unwrap();
    fuzz(&[font], 150, 8 << 20, |bytes| {
        lettering::Font::new(std::sync::Arc::new(bytes.to_vec()), 0).is_ok_and(|font| {
            let text = lettering::Typesetter::new(vec![font], Vec::new()).set(
                "דָּג שׂוֹחֶה בַּיָּם",
                lettering::Weight::Bold,
                4.0,
            );
            text.size.is_finite()
        })
    });
}

#[test]
fn the_zmtp_filter() {
    let long = |length: u64| [&[2][..], &length.to_be_bytes(), &vec![0; length as usize]].concat();
    let sample = [vec![0xff; 64], b"\x04\x01r\0\x01g\0\x01h".to_vec(), long(3), long(0), long(20)].concat();
    fuzz(&[sample], 20_000, 1 << 20, |bytes| {
        let whole = ZmtpFilter::default().admit_bytes(bytes, true);
        let mut filter = ZmtpFilter::default();
        let mut passed = 0;
        let refused =
            bytes.chunks(1).find_map(|byte| filter.admit_bytes(byte, true).map(|n| passed += n).err());
        assert_eq!(whole, refused.map_or(Ok(passed), Err), "the same, however the bytes are split");
        assert!(ZmtpFilter::default().admit_bytes(bytes, false).unwrap_or(0) <= 64 + 3 * 257);

        // Whatever passed is read again as the library reads it.
        let mut rest = bytes[..passed].get(64..).unwrap_or_default();
        while let Some((&flags, after)) = rest.split_first() {
            assert_eq!(flags & 1, 0, "a message in parts");
            let Some((length, body)) = after.split_at_checked(if flags & 2 == 0 { 1 } else { 8 }) else {
                break;
            };
            let length = length.iter().fold(0, |length, &byte| length << 8 | usize::from(byte));
            assert!(length <= ZmtpFilter::MAX_FRAME_BYTES);
            rest = body.get(length..).unwrap_or_default();
        }
        whole.is_ok()
    });
}

#[test]
fn the_pad_mapping_reader() {
    let line = "03000000adde0000efbe000014010000,Stick,a:b0,leftx:a0~,+lefty:b3,dpup:-a1,dpleft:h0.8,platform:Linux,";
    fuzz(&[line.into()], 5000, 8 << 20, |bytes| {
        let Ok(Some(mapping)) = PadMapping::parse(&String::from_utf8_lossy(bytes)) else { return false };
        assert_eq!(
            PadMapping::parse(&mapping.to_string()),
            Ok(Some(mapping)),
            "the bundle's line is the same"
        );
        true
    });
}

#[test]
fn the_osc_reader() {
    let message = b"/fishtank/show\0\0,sfb\0\0\0\0tour\0\0\0\0\x3f\x80\0\0\0\0\0\x02ab\0\0".to_vec();
    let in_bundle = |inner: &[u8]| {
        [b"#bundle\0\0\0\0\0\0\0\0\x01", &(inner.len() as u32).to_be_bytes()[..], inner].concat()
    };
    let nested = (0..200).fold(message.clone(), |inner, _| in_bundle(&inner));
    let samples =
        [in_bundle(&message), message, nested, b"/fishtank/stop\0\0,[i]\0\0\0\0\0\0\0\x01".to_vec()];
    fuzz(&samples, 4000, 1 << 20, |bytes| matches!(gallery::osc::decode(bytes)[..], [Some(_)]));
}

#[test]
fn the_tuio_reader() {
    let in_bundle = |messages: &[&[u8]]| {
        let parts = messages.iter().flat_map(|it| [&(it.len() as u32).to_be_bytes()[..], it].concat());
        b"#bundle\0\0\0\0\0\0\0\0\x01".iter().copied().chain(parts).collect::<Vec<u8>>()
    };
    let cursor: &[u8] = b"/tuio/2Dcur\0,siff\0\0\0set\0\0\0\0\x07\x3f\0\0\0\x3e\x80\0\0";
    let object: &[u8] =
        b"/tuio/2Dobj\0,siidd\0\0set\0\0\0\0\x07\0\0\0\x01\x3f\xe0\0\0\0\0\0\0\x3f\xe0\0\0\0\0\0\0";
    let source: &[u8] = b"/tuio/2Dcur\0,ss\0source\0\0a@b\0";
    let alive: &[u8] = b"/tuio/2Dcur\0,sii\0\0\0\0alive\0\0\0\0\0\0\x07\0\0\0\x08";
    let frame: &[u8] = b"/tuio/2Dcur\0,si\0fseq\0\0\0\0\0\0\x01\0";
    let samples = [in_bundle(&[source, alive, cursor, frame]), cursor.to_vec(), object.to_vec()];
    // One tracker takes them all, so that each packet meets whatever the earlier ones have left.
    let tracker = std::sync::Mutex::new(gallery::tuio::Tracker::default());
    fuzz(&samples, 6000, 4 << 20, |bytes| {
        let mut tracker = tracker.lock().unwrap();
        let taken = tracker.take([10, 0, 0, 1].into(), bytes, std::time::Instant::now());
        assert!(tracker.contacts().iter().all(|contact| contact.at.is_finite()));
        taken.is_ok()
    });
}

#[test]
fn a_projectors_answers() {
    struct Answers<'a>(&'a [u8]);
    impl std::io::Read for Answers<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            self.0.read(buffer)
        }
    }
    impl std::io::Write for Answers<'_> {
        fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
            Ok(bytes.len())
        }
        fn flush(&mut self) -> std::io::Result<()> {
            Ok(())
        }
    }
    let sample =
        b"PJLINK 1 498e4a67\r%1POWR=0\r%1POWR=OK\r%2POWR=1\r%1ERST=002010\r%1LAMP=1200 1 75 0\r".to_vec();
    fuzz(&[sample], 10_000, 4096, |bytes| {
        let converse = || {
            let mut link = gallery::projector::Pjlink::open(Answers(bytes), Some("word"))?;
            link.power()?;
            link.switch(true)?;
            link.troubles()?;
            link.lamp_hours()
        };
        converse().is_ok()
    });
}

#[test]
fn the_gallerys_keys_and_passwords() {
    let keys = "wall: {grid: {columns: 1}}
nodes: [{name: pc, panels: [r1c1], mac: 52:54:00:12:34:56}]
projectors: [{name: left, pjlink: 10.0.0.21:4352, warm_up: 60, cool_down: 90}]
osc: {listen: 10.0.0.1:9000, from: [10.0.0.50, 10.0.1.0/24, localhost]}
sensors: [{name: a, listen: 10.0.0.1:3333, from: 10.0.0.60, watches: floor, x: [-0.4, 0.4], silent_after: 60}]";
    fuzz(&[keys.into()], 150, MAX_ALLOCATION, |bytes| loads(&String::from_utf8_lossy(bytes), "".as_ref()));
    fuzz(&[b"# two\nleft: abc123\nright = d4".to_vec()], 2000, 1 << 20, |bytes| {
        gallery::projector::password_for("left", &String::from_utf8_lossy(bytes)).is_some()
    });
}
