//! From scenes to samples, for the channels of one sound card or file.

use fastrand::Rng;

use crate::narrator::Narrator;
use crate::reverb::Reverb;
use crate::rush::Rush;
use crate::signal::{fade, glide};
use crate::voices::Voice;
use crate::water::Water;
use crate::{BLOCK, BLOCK_S, Block, Layout, MAX_SOUNDS, Narration, RATE_HZ, Scene, Sound, SoundKind};

/// With no scene for this long it falls silent, since it cannot know whether the gallery has closed.
const FORSAKEN_S: f32 = 10.0;
/// A sound this far behind the glass is half as strong.
const HALF_STRENGTH_M: f32 = 2.5;
/// A calm scene is 8 dB softer.
const CALM_GAIN: f32 = 0.4;
/// The tank is 6 dB softer under a voice.
const DUCKED_GAIN: f32 = 0.5;
const NARRATION_GAIN: f32 = 0.8;
/// No sample is larger than this, which is 1 dB below full scale.
const CEILING: f32 = 0.89;
const LIMITER_RELEASE_S: f32 = 0.25;
/// Short sounds of one kind are counted over about this long. The more there have been, the softer the next,
/// and beyond the most it is left out. That bounds the work, and a frenzy is no louder than a few bites.
const RECENT_S: f32 = 1.5;
const MOST_RECENT: f32 = 12.0;

/// What one loudspeaker plays besides its share of the short sounds.
struct Channel {
    gain: f32,
    water: Water,
    rushes: [Rush; 3],
    reverb: Reverb,
}

/// Makes the sound for the channels of a [`Layout`]. Call [`Self::hear`] with each scene as it comes, and
/// [`Self::next_block`] whenever the output needs more.
pub struct Mixer {
    layout: Layout,
    channels: Vec<Option<Channel>>,
    /// Each with every channel's share of it.
    voices: Vec<(Voice, Vec<f32>)>,
    recent: [f32; SoundKind::COUNT],
    narrator: Narrator,
    flow_m_per_s: f32,
    since_scene_s: f32,
    wanted_gain: f32,
    gain: f32,
    duck: f32,
    /// The largest sample of late, for the limiter.
    peak: f32,
    /// The channels' samples in turn.
    output: Vec<i16>,
}

impl Mixer {
    pub fn new(layout: Layout) -> Self {
        let channel = |index: usize| {
            // Noise that was the same in two loudspeakers would be heard as a point between them.
            let dice = &mut Rng::with_seed(index as u64);
            let gain = layout.loudspeakers[index].gain;
            Channel {
                gain,
                water: Water::new(dice),
                rushes: Rush::of_each_kind(dice),
                reverb: Reverb::new(dice),
            }
        };
        Self {
            channels: layout.channels.iter().map(|index| index.map(channel)).collect(),
            voices: Vec::new(),
            recent: [0.0; SoundKind::COUNT],
            narrator: Narrator::default(),
            flow_m_per_s: 0.0,
            since_scene_s: 0.0,
            wanted_gain: 0.0,
            gain: 0.0,
            duck: 1.0,
            peak: 0.0,
            output: vec![0; BLOCK * layout.channels.len()],
            layout,
        }
    }

    pub fn hear(&mut self, scene: &Scene, narration: Option<&Narration>) {
        self.wanted_gain = scene.volume.clamp(0.0, 1.0).powi(2) * if scene.calm { CALM_GAIN } else { 1.0 };
        (self.flow_m_per_s, self.since_scene_s) = (scene.flow_m_per_s, 0.0);
        self.narrator.follow(narration);
        if self.wanted_gain > 0.0 {
            let sounds = scene.sounds.iter().take(MAX_SOUNDS);
            sounds.filter(|sound| sound.kind.is_gentle() || !scene.calm).for_each(|sound| self.begin(sound));
        }
    }

    fn begin(&mut self, sound: &Sound) {
        let recent = &mut self.recent[sound.kind as usize];
        if *recent >= MOST_RECENT {
            return;
        }
        let (shares, strength) = (self.layout.shares(sound.at), 1.0 / (1.0 + sound.away_m / HALF_STRENGTH_M));
        if let Some(voice) = Voice::of(sound, strength / (1.0 + *recent / 3.0).sqrt()) {
            *recent += 1.0;
            return self.voices.push((voice, shares));
        }
        for (channel, share) in self.channels.iter_mut().zip(shares) {
            for rush in channel.iter_mut().flat_map(|channel| &mut channel.rushes) {
                rush.report(sound.kind, sound.amount * sound.length_m * (share * strength).powi(2));
            }
        }
    }

    /// The next [`BLOCK`] samples of each channel, with the channels in turn.
    pub fn next_block(&mut self) -> &[i16] {
        self.since_scene_s = (self.since_scene_s + BLOCK_S).min(FORSAKEN_S);
        let wanted_gain = if self.since_scene_s < FORSAKEN_S { self.wanted_gain } else { 0.0 };
        let gains = [self.gain, glide(&mut self.gain, wanted_gain, 0.08)];
        self.recent.iter_mut().for_each(|recent| _ = glide(recent, 0.0, RECENT_S));
        let blocks = self.mix();
        self.limit(&blocks, gains);
        &self.output
    }

    fn mix(&mut self) -> Vec<Block> {
        let speech = self.narrator.next_block();
        let ducks = [self.duck, glide(&mut self.duck, if speech.is_some() { DUCKED_GAIN } else { 1.0 }, 0.4)];
        let mut blocks = vec![[0.0; BLOCK]; self.channels.len()];
        for (index, (block, channel)) in blocks.iter_mut().zip(&mut self.channels).enumerate() {
            let Some(channel) = channel else { continue };
            self.voices.iter().for_each(|(voice, shares)| voice.add(block, shares[index]));
            channel.rushes.iter_mut().for_each(|rush| rush.add(block));
            channel.water.add(block, self.flow_m_per_s);
            channel.reverb.add_echo(block);
            for ((sample, duck), speech) in
                block.iter_mut().zip(fade(ducks[0], ducks[1])).zip(speech.unwrap_or([0.0; BLOCK]))
            {
                *sample = channel.gain * (duck * *sample + NARRATION_GAIN * speech);
            }
        }
        self.voices.retain_mut(|(voice, _)| voice.advance());
        blocks
    }

    /// Sets the volume, turning every channel down alike for as long as any would pass the ceiling.
    fn limit(&mut self, blocks: &[Block], [from, to]: [f32; 2]) {
        let kept = 1.0 - 1.0 / (LIMITER_RELEASE_S * RATE_HZ);
        for (n, (frame, gain)) in self.output.chunks_exact_mut(blocks.len()).zip(fade(from, to)).enumerate() {
            self.peak = blocks
                .iter()
                .fold((self.peak * kept).max(CEILING), |peak, block| peak.max(gain * block[n].abs()));
            let scale = gain * CEILING / self.peak * f32::from(i16::MAX);
            frame
                .iter_mut()
                .zip(blocks)
                .for_each(|(sample, block)| *sample = (block[n] * scale).round() as i16);
        }
    }
}
