//! A file's animations: which is its swim, and how that places the nodes at any time.

use glam::Vec3;
use gltf::json::animation::{Interpolation, Property};
use models::{names, ramp};

use crate::file::{GltfFile, known};
use crate::scene::{self, MAX_MORPH_TARGETS, Pose, Scene};

/// The value of `mesh_animation` that plays none.
const NONE: &str = "none";
/// Words in the name of an animation in which an animal travels, from the likeliest.
const TRAVELLING: [&str; 10] =
    ["swim", "schwimm", "nage", "nadar", "cruise", "walk", "move", "fly", "flap", "idle"];
/// Words in the name of the ordinary one of several.
const ORDINARY: [&str; 4] = ["normal", "loop", "cycle", "forward"];
/// Words in the name of one that must not be played over and over.
const OCCASIONAL: [&str; 11] =
    ["attack", "bite", "dead", "death", "die", "hit", "jump", "turn", "left", "right", "impulse"];

/// Each animation's name. One that has none is called by its number, from 1.
pub(crate) fn names(file: &GltfFile) -> Vec<String> {
    let name =
        |nth: usize| file.name_of("animations", nth).unwrap_or_else(|| format!("animation {}", nth + 1));
    (0..file.root.animations.len()).map(name).collect()
}

/// The animation that is asked for, or else the one whose name is most like a steady swim's, or else the only one.
pub(crate) fn choose(all: &[String], asked: Option<&str>) -> Result<Option<usize>, String> {
    // Blender puts the skeleton's name and a bar in front.
    let own_part = |name: &str| name.rsplit('|').next().unwrap_or_default().to_lowercase();
    if let Some(asked) = asked {
        let whole = names::find("animation", asked, all.iter().map(String::as_str));
        let found = whole
            .or_else(|cause| all.iter().position(|name| own_part(name) == asked.to_lowercase()).ok_or(cause));
        return if names::same(asked, NONE) { Ok(None) } else { found.map(Some) };
    }
    let rank = |(nth, name): (usize, &String)| {
        let (words, name) = (words_in(name.rsplit('|').next().unwrap_or_default()), own_part(name));
        let is_there = |start: &&str| words.iter().any(|word| word.starts_with(start));
        let place_in = |starts: &[&str]| starts.iter().position(is_there);
        let is_occasional = place_in(&OCCASIONAL).is_some();
        let kind = name
            .contains("swim")
            .then_some(0)
            .or(place_in(&TRAVELLING))
            .or((all.len() == 1 && !is_occasional).then_some(0))?;
        Some((is_occasional, kind, place_in(&ORDINARY).is_none(), name.len(), nth))
    };
    Ok(all.iter().enumerate().filter_map(rank).min().map(|(.., nth)| nth))
}

/// In lower case. A capital after a small letter begins a word, as in `GreatWhiteSwim`.
fn words_in(name: &str) -> Vec<String> {
    let letters: Vec<char> = name.chars().collect();
    let words = letters.chunk_by(|a, b| a.is_alphabetic() && !(a.is_lowercase() && b.is_uppercase()));
    words.map(|word| String::from_iter(word).to_lowercase()).collect()
}

/// One property of one node, over time.
struct Channel {
    node: usize,
    property: Property,
    interpolation: Interpolation,
    times_s: Vec<f32>,
    /// For each time, a value of `width` numbers. In a spline, each is between its two tangents.
    values: Vec<f32>,
    width: usize,
}

/// One animation.
pub(crate) struct Clip {
    channels: Vec<Channel>,
    start_s: f32,
    end_s: f32,
}

impl Clip {
    pub fn read(file: &GltfFile, index: usize) -> Result<Self, String> {
        let (animation, mut channels) = (&file.root.animations[index], Vec::new());
        for channel in &animation.channels {
            file.get(channel.target.node)?;
            let sampler = animation.samplers.get(channel.sampler.value());
            let sampler = sampler.ok_or("an animation refers to a sampler that is not there")?;
            let property = known(&channel.target.path, "path")?;
            let interpolation = known(&sampler.interpolation, "interpolation")?;
            let record = match property {
                Property::Translation | Property::Scale => 3,
                Property::Rotation => 4,
                Property::MorphTargetWeights => 1,
            };
            let (times_s, values) = (file.numbers(sampler.input, 1)?, file.numbers(sampler.output, record)?);
            let count = times_s.len() * if interpolation == Interpolation::CubicSpline { 3 } else { 1 };
            let width = if record == 1 { values.len() / count.max(1) } else { record };
            if values.is_empty() || values.len() != count * width {
                return Err("an animation does not have a value for each of its times".to_owned());
            } else if !times_s.is_sorted() || !times_s.iter().all(|time| time.is_finite()) {
                return Err("an animation's times are not in order".to_owned());
            }
            let node = channel.target.node.value();
            channels.push(Channel { node, property, interpolation, times_s, values, width });
        }
        let times_s = || channels.iter().flat_map(|channel| &channel.times_s).copied();
        let [start_s, end_s] = [f32::min, f32::max].map(|pick| times_s().reduce(pick).unwrap_or(0.0));
        Ok(Self { channels, start_s, end_s })
    }

    /// The pose at a share of the way through.
    pub fn pose(&self, scene: &Scene, share: f32) -> Pose {
        let mut placings = scene.placings.clone();
        for channel in &self.channels {
            let value = channel.at(self.start_s + share * (self.end_s - self.start_s));
            let placing = &mut placings[channel.node];
            match channel.property {
                Property::Translation => placing.translation = Vec3::from_slice(&value),
                Property::Rotation => placing.rotation = rotation(&value),
                Property::Scale => placing.scale = Vec3::from_slice(&value),
                Property::MorphTargetWeights => placing.weights = value,
            }
        }
        scene.pose(placings)
    }
}

fn rotation(numbers: &[f32]) -> glam::Quat {
    scene::rotation(glam::Vec4::from_slice(numbers).into())
}

impl Channel {
    fn at(&self, time_s: f32) -> Vec<f32> {
        let before = self.times_s.partition_point(|&key| key <= time_s).saturating_sub(1);
        let after = (before + 1).min(self.times_s.len() - 1);
        let span_s = self.times_s[after] - self.times_s[before];
        let t = if span_s > 0.0 { ((time_s - self.times_s[before]) / span_s).clamp(0.0, 1.0) } else { 0.0 };
        let value = |nth: usize| &self.values[nth * self.width..][..self.width.min(MAX_MORPH_TARGETS)];
        let blend = |terms: &[(usize, f32)]| {
            let sum = |i: usize| terms.iter().map(|&(nth, weight)| weight * value(nth)[i]).sum();
            (0..value(0).len()).map(sum).collect()
        };
        match self.interpolation {
            Interpolation::Step => value(before).to_vec(),
            Interpolation::Linear if self.property == Property::Rotation => {
                rotation(value(before)).slerp(rotation(value(after)), t).to_array().into()
            }
            Interpolation::Linear => blend(&[(before, 1.0 - t), (after, t)]),
            Interpolation::CubicSpline => {
                let eased = ramp(0.0, 1.0, t);
                blend(&[
                    (3 * before + 1, 1.0 - eased),
                    (3 * before + 2, span_s * t * (1.0 - t) * (1.0 - t)),
                    (3 * after, span_s * t * t * (t - 1.0)),
                    (3 * after + 1, eased),
                ])
            }
        }
    }
}
