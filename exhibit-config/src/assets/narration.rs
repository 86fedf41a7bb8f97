//! Reads a WAV file, for a show to play.

use std::io::Read;
use std::path::Path;

use hound::{SampleFormat, WavReader};
use serde::{Deserialize, Serialize};

use crate::text::read_with;
use crate::{AssetFiles, AssetHash};

const MAX_BYTES: u64 = 200 << 20;
const SAVE_AGAIN: &str = "export it as WAV, in 16-bit PCM";
/// A program that writes to a pipe cannot know the length, and gives one at least this large.
const UNKNOWN_LENGTH: usize = 0x7fff_0000;
const PLAIN_FORMAT_BYTES: usize = 16;
/// The places of some of a format's 16-bit fields.
const ENCODING: usize = 0;
const CHANNELS: usize = 1;
const FRAME_BYTES: usize = 6;
const SAMPLE_BITS: usize = 7;
const EXTENDED_ENCODING: usize = 12;

/// A sound file, as the exhibit's files hold it: one channel of 16-bit samples, with the low byte first.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct NarrationFile {
    pub hash: AssetHash,
    pub samples_per_second: u32,
    pub seconds: f32,
}

impl NarrationFile {
    /// Reads a WAV file, and adds its sound to `files`. The error names the file.
    pub fn load(path: &Path, files: &mut AssetFiles) -> Result<Self, String> {
        read_with(path, MAX_BYTES, |bytes| Self::decode(&bytes, files))
    }

    /// As [`Self::load`], from the file's bytes. Its channels are mixed into one.
    pub fn decode(wav: &[u8], files: &mut AssetFiles) -> Result<Self, String> {
        let unreadable = |error| match error {
            hound::Error::Unsupported | hound::Error::TooWide => {
                format!("its samples are compressed or unusual; {SAVE_AGAIN}")
            }
            error => format!("it is damaged, or of an unusual kind ({error}); {SAVE_AGAIN}"),
        };
        let mut reader = WavReader::new(format_and_samples(wav)?).map_err(unreadable)?;
        let spec = reader.spec();
        if !(8_000..=192_000).contains(&spec.sample_rate) {
            return Err(format!(
                "it has {} samples a second, and must have from 8000 to 192000",
                spec.sample_rate
            ));
        }
        let full_scale = 2.0_f32.powi(i32::from(spec.bits_per_sample) - 1);
        let samples: Box<dyn Iterator<Item = hound::Result<f32>>> = match spec.sample_format {
            SampleFormat::Float => Box::new(reader.samples::<f32>()),
            SampleFormat::Int => {
                Box::new(reader.samples::<i32>().map(|sample| Ok(sample? as f32 / full_scale)))
            }
        };
        let (mut mixed, mut sum) = (Vec::new(), 0.0);
        for (sample, channel) in samples.zip((1..=spec.channels).cycle()) {
            sum += sample.map_err(unreadable)?;
            if !sum.is_finite() {
                return Err(format!("some of its samples are not numbers; {SAVE_AGAIN}"));
            }
            if channel == spec.channels {
                let mean = std::mem::take(&mut sum) / f32::from(spec.channels);
                mixed.extend(((mean * 32_768.0).round() as i16).to_le_bytes());
            }
        }
        if mixed.is_empty() {
            return Err("it holds no sound".to_owned());
        }
        let seconds = (mixed.len() / 2) as f32 / spec.sample_rate as f32;
        Ok(Self { hash: files.add(mixed)?, samples_per_second: spec.sample_rate, seconds })
    }
}

/// The file without the notes that editors add. `hound` loses its place after one of an odd length, and
/// refuses a file whose length was not known when it was written.
fn format_and_samples(wav: &[u8]) -> Result<impl Read, String> {
    if !wav.starts_with(b"RIFF") || wav.get(8..12) != Some(b"WAVE") {
        return Err(format!("it is not a WAV file, and no other kind can be played; {SAVE_AGAIN}"));
    }
    let (mut head, mut rest, mut frame_bytes) = (wav[..12].to_vec(), &wav[12..], 1);
    while let Some((&[a, b, c, d, length @ ..], body)) = rest.split_first_chunk::<8>() {
        let (name, mut length) = ([a, b, c, d], u32::from_le_bytes(length) as usize);
        if &name == b"data" && length >= UNKNOWN_LENGTH {
            length = body.len() - body.len() % frame_bytes;
        }
        let Some(chunk) = body.get(..length) else { break };
        match (&name, chunk) {
            (b"fmt ", _) if length >= PLAIN_FORMAT_BYTES => {
                let format = plain_format(chunk);
                frame_bytes = usize::from(format[FRAME_BYTES]).max(1);
                head.extend([name, (PLAIN_FORMAT_BYTES as u32).to_le_bytes()].as_flattened());
                head.extend(format.map(u16::to_le_bytes).as_flattened());
            }
            (b"data", _) => {
                head.extend([name, (length as u32).to_le_bytes()].as_flattened());
                return Ok(std::io::Cursor::new(head).chain(chunk));
            }
            _ => {}
        }
        rest = body.get(length.next_multiple_of(2)..).unwrap_or_default();
    }
    Err("it is cut short; copy or export it again".to_owned())
}

/// A format in its oldest and shortest form. Whole numbers are said to fill their bytes: their bits are the high
/// ones, where `hound` would read the low.
fn plain_format(chunk: &[u8]) -> [u16; PLAIN_FORMAT_BYTES / 2] {
    const WHOLE_NUMBERS: u16 = 1;
    const EXTENDED: u16 = 0xfffe;
    let field = |nth: usize| chunk.as_chunks().0.get(nth).map_or(0, |&bytes| u16::from_le_bytes(bytes));
    let mut format = std::array::from_fn(field);
    if format[ENCODING] == EXTENDED {
        format[ENCODING] = field(EXTENDED_ENCODING);
    }
    if format[ENCODING] == WHOLE_NUMBERS {
        format[SAMPLE_BITS] = (format[FRAME_BYTES] / format[CHANNELS].max(1)).saturating_mul(8);
    }
    format
}
