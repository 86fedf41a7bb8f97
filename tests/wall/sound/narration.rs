//! A show's sound files, as people's programs save them, and as a wall and a film play them.

use std::io::Cursor;

use exhibit_config::{AssetFiles, NarrationFile};
use hound::{SampleFormat, WavSpec, WavWriter};
use serde_json::Value;

use super::{Heard, SECOND, WALL, peak, staff};
use crate::harness::{TestFolder, eventually};
use crate::live::Rack;

/// A square wave at half of full scale.
fn wav(seconds: f32, channels: u16, bits_per_sample: u16, sample_format: SampleFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let spec = WavSpec { channels, sample_rate: 22_050, bits_per_sample, sample_format };
    let mut writer = WavWriter::new(&mut bytes, spec).unwrap();
    for n in 0..(seconds * 22_050.0) as u32 * u32::from(channels) {
        let sign = if n / u32::from(channels) % 50 < 25 { 1 } else { -1 };
        match sample_format {
            SampleFormat::Float => writer.write_sample(sign as f32 / 2.0).unwrap(),
            SampleFormat::Int => writer.write_sample(sign << (bits_per_sample - 2)).unwrap(),
        }
    }
    writer.finalize().unwrap();
    bytes.into_inner()
}

fn decode(wav: &[u8]) -> Result<NarrationFile, String> {
    NarrationFile::decode(wav, &mut AssetFiles::default())
}

/// With other bytes at an offset.
fn edited(wav: &[u8], at: usize, bytes: &[u8]) -> Vec<u8> {
    [&wav[..at], bytes, &wav[at + bytes.len()..]].concat()
}

#[test]
fn every_usual_kind_of_wav_reads_as_the_same_sound() {
    let plain = wav(0.2, 1, 16, SampleFormat::Int);
    let with_odd_notes = [&plain[..36], b"LIST\x03\0\0\0abc\0", &plain[36..], b"id3 \x02\0\0\0hi"].concat();
    let from_a_pipe = edited(&edited(&plain, 4, &[0xff; 4]), 40, &[0xff; 4]);
    let others = [
        (1, 8, SampleFormat::Int),
        (2, 16, SampleFormat::Int),
        (2, 24, SampleFormat::Int),
        (6, 32, SampleFormat::Float),
    ];
    // It says that only 24 of each sample's 32 bits are used.
    let padded = edited(&wav(0.2, 1, 32, SampleFormat::Int), 38, &[24]);
    let expected = decode(&plain).unwrap();
    assert_eq!((expected.seconds, expected.samples_per_second), (0.2, 22_050));
    for other in others.map(|(channels, bits, format)| wav(0.2, channels, bits, format)).iter().chain([
        &with_odd_notes,
        &from_a_pipe,
        &padded,
    ]) {
        assert_eq!(decode(other), Ok(expected));
    }
}

#[test]
fn a_faulty_sound_file_is_refused_with_its_cause() {
    let (plain, floats) = (wav(0.1, 1, 16, SampleFormat::Int), wav(0.1, 1, 32, SampleFormat::Float));
    for (bytes, cause) in [
        (Vec::new(), "not a WAV file"),
        (b"ID3\x04 an MP3 that has been renamed".to_vec(), "not a WAV file"),
        (plain[..1000].to_vec(), "cut short"),
        (wav(0.0, 1, 16, SampleFormat::Int), "holds no sound"),
        (edited(&plain, 20, &[2]), "compressed"),
        (edited(&plain, 22, &[0]), "damaged"),
        (edited(&plain, 24, &[1, 0, 0, 0, 2, 0, 0, 0]), "from 8000 to 192000"),
        (edited(&floats, floats.len() - 4, &f32::NAN.to_le_bytes()), "not numbers"),
    ] {
        let said = decode(&bytes).unwrap_err();
        assert!(said.contains(cause), "{said}");
    }
}

/// Half a second of the square wave, a quarter of a second in.
const TALK: &str = "lasts: 3\ncues:\n  - {at: 0.25, sound: voice.wav}\n";
/// Only the narration is louder than this.
const SPOKEN: u16 = 4000;

fn add_talk(folder: &TestFolder) {
    folder.write("talk.yaml", TALK);
    folder.write("voice.wav", wav(0.5, 2, 24, SampleFormat::Int));
}

/// Which hundredths of a second hold speech.
fn spoken(channel: &[i16]) -> Vec<usize> {
    let hundredths = channel.chunks(SECOND / 100).enumerate();
    hundredths.filter(|(_, samples)| peak(samples.iter().copied()) > SPOKEN).map(|(n, _)| n).collect()
}

#[test]
fn a_film_of_a_show_has_its_narration_in_step_and_the_water_throughout() {
    let folder = TestFolder::with_exhibit(
        "ticks_per_second: 20\nwall: {quality: low, grid: {columns: 1, pixels: [32, 32]}}\npopulation: {crab: 5}\nshows: [talk.yaml]",
    );
    add_talk(&folder);
    folder.run("snapshot exhibit.yaml --ticks 7 --show talk --frames 3 --every 10 --out film");
    let mut film = hound::WavReader::open(folder.path("film/wall.wav")).unwrap();
    assert_eq!((film.spec().channels, film.spec().sample_rate, film.duration()), (2, 48_000, 72_000));
    let left: Vec<i16> = film.samples().step_by(2).map(Result::unwrap).collect();
    let spoken = spoken(&left);
    assert!((25..=35).contains(&spoken[0]) && (48..=51).contains(&spoken.len()), "{spoken:?}");
    assert!(left[SECOND / 5..].chunks(SECOND / 50).all(|samples| peak(samples.iter().copied()) > 50));

    folder.write("voice.wav", "ID3");
    for cause in ["talk.yaml:3", "voice.wav: it is not a WAV file"] {
        folder.fails("check exhibit.yaml", 2, cause);
    }
}

#[test]
fn nodes_fetch_a_shows_narration_and_play_it_on_every_loudspeaker() {
    let rack = Rack::new(&format!("{WALL}population: {{crab: 5}}\nshows: [talk.yaml]"));
    add_talk(&rack.folder);
    let ((_coordinator, web), _nodes) =
        (rack.coordinator(), ["node-1", "node-2", "node-3"].map(|name| rack.node(name)));
    web.settled_on(3);
    staff(&web, "POST", "api/shows/talk", Value::Null);
    eventually("the show to end", || web.get("api/status")["show"].is_null().then_some(()));
    for file in ["left.raw", "right.raw"].map(|name| Heard(&rack.folder, name)) {
        for channel in file.channels(0..file.now()) {
            // A loaded machine may have it skip ahead, but never say anything twice.
            assert!((1..=52).contains(&spoken(&channel).len()), "{:?}", spoken(&channel));
        }
    }
}
