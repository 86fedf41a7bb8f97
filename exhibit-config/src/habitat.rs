//! From a habitat's file, and what the exhibit adds to it, to the water and the scenery of one tank.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use glam::Vec3;
use models::body::{Assets, Axis};
use models::habitat::{
    Arrangement, BUILT_IN_HABITATS, Crust, Floor, Habitat, Light, Placed, SceneryKind, Site, Specks, Strewn,
    check_kinds, unit_box,
};
use models::{Faults, Ground, KeyPath, Material, Obstacle, Optics, SceneryTags, Water, names};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::file::{ExhibitFile, TankFile};
use crate::short_or_long::ShortOrLong;
use crate::text::resolve_path;
use crate::yaml::{YamlSource, read_yaml};
use crate::{Bundle, LoadError, assets};

/// Each creature is tested against the obstacles that are near it.
const MAX_OBSTACLES_IN_TANK: usize = 1000;
const MAX_MODELS: usize = 8;
/// Fitting a model's obstacles takes some milliseconds.
const MAX_MODEL_PIECES: usize = 40;
/// Where an exhibit names no habitat, the surface is this many tanks high over its kelp.
const SURFACE_OVER_KELP: f32 = 1.34;

/// A Fishtank habitat: the water, the light, the floor and the scenery. Lengths are metres. The glass is the
/// plane z = 0, with the tank behind it (z < 0); x runs right from the middle of the glass and y up from the floor.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
#[schemars(title = "Habitat")]
pub(crate) struct HabitatFile {
    /// Left out, the file's.
    name: Option<String>,
    /// The width, height and depth of the tank for which the lengths here are written. In another tank, the
    /// scenery is scaled to fit. Left out, [7, 2.3, 3.4].
    made_for: Option<[f32; 3]>,
    /// The height at which the surface is drawn, in heights of the tank. Left out, 1.
    surface: Option<f32>,
    water: Water,
    optics: Optics,
    light: Light,
    /// Left out, sand. `none` is open water.
    floor: Option<ShortOrLong<NoFloor, Floor>>,
    crust: Crust,
    specks: Specks,
    /// The kinds of scenery, by name.
    kinds: BTreeMap<String, SceneryKind>,
    place: Vec<Placed>,
    strew: Vec<Strewn>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum NoFloor {
    None,
}

/// A habitat's file, with where to report its faults and to find its models.
struct HabitatDefinition {
    file: HabitatFile,
    source: YamlSource,
    name: String,
    folder: PathBuf,
}

impl HabitatDefinition {
    fn parse(path: &Path, text: &str) -> Result<Self, LoadError> {
        let (file, source) = YamlSource::parse::<HabitatFile>(&path.display().to_string(), text)?;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self { name: file.name.clone().unwrap_or(stem), file, source, folder: path.with_file_name("") })
    }

    fn built_in(place: usize) -> Self {
        let (name, text) = BUILT_IN_HABITATS[place];
        Self::parse(name.as_ref(), text).expect("the built-in habitats are sound")
    }

    /// The file at a path, or else the built-in habitat of that name.
    fn find(typed: &str, folder: &Path, faults: &mut Faults) -> Result<Option<Self>, LoadError> {
        let path = resolve_path(folder, typed);
        let known = names::find("built-in habitat", typed, BUILT_IN_HABITATS.iter().map(|(name, _)| *name));
        let cause = match (known, read_yaml(&path)) {
            (_, Ok(text)) => return Self::parse(&path, &text).map(Some),
            (Ok(place), _) => return Ok(Some(Self::built_in(place))),
            (Err(unknown), Err(error)) if error.kind() == std::io::ErrorKind::NotFound => {
                format!("{}: no such file, and {unknown}", path.display())
            }
            (_, Err(error)) => error.to_string(),
        };
        faults.add(KeyPath::to("habitat"), cause);
        Ok(None)
    }

    fn made_for(&self) -> Vec3 {
        self.file.made_for.unwrap_or(TankFile::default().size).into()
    }

    fn arrangement(&self) -> Arrangement<'_> {
        Arrangement { place: &self.file.place, strew: &self.file.strew }
    }

    /// The habitat with its kinds, but no pieces yet.
    fn empty_habitat(&self) -> Habitat {
        let HabitatFile { surface, light, floor, crust, specks, kinds, .. } = &self.file;
        Habitat {
            name: self.name.clone(),
            surface: surface.unwrap_or(1.0),
            light: *light,
            floor: match floor {
                Some(ShortOrLong::Short(NoFloor::None)) => None,
                Some(ShortOrLong::Long(floor)) => Some(*floor),
                None => Some(Floor::default()),
            },
            crust: crust.clone(),
            specks: *specks,
            kinds: kinds.clone().into_iter().collect(),
            ..Habitat::default()
        }
    }

    fn check(&self, habitat: &Habitat, faults: &mut Faults) {
        faults.all_within(KeyPath::to("made_for"), &self.made_for().to_array(), 0.01..=10_000.0);
        faults.within(KeyPath::to("surface"), habitat.surface, 1.0..=4.0);
        self.file.water.check(&KeyPath::to("water"), faults);
        self.file.optics.check(&KeyPath::to("optics"), faults);
        habitat.light.check(&KeyPath::to("light"), faults);
        habitat.floor.inspect(|floor| floor.check(&KeyPath::to("floor"), faults));
        habitat.crust.check(&KeyPath::to("crust"), faults);
        habitat.specks.check(&KeyPath::to("specks"), faults);
        check_kinds(&self.file.kinds, &habitat.kinds, &KeyPath::to("kinds"), faults);
        if faults.0.is_empty() {
            self.arrangement().check(&habitat.kinds, &KeyPath::default(), faults);
        }
    }
}

/// All of a bundle that comes from its habitat.
pub(crate) struct Surroundings {
    pub habitat: Habitat,
    pub water: Water,
    pub optics: Optics,
    pub scenery: Vec<Obstacle>,
    pub scenery_tags: Vec<String>,
}

/// `source` is the exhibit's, and `faults` gets the exhibit's faults. Those in a habitat's file are the error.
pub(crate) fn build(
    (exhibit, source): (&ExhibitFile, &YamlSource),
    folder: &Path,
    ground: &Ground,
    assets: &mut Assets,
    faults: &mut Faults,
) -> Result<Surroundings, LoadError> {
    let named = exhibit.habitat.as_ref().map(|typed| HabitatDefinition::find(typed, folder, faults));
    let named = named.transpose()?.flatten();
    let (own, at, mut scenery_tags) = (&exhibit.scenery, KeyPath::to("scenery"), Vec::new());
    let mut scenery = own.build(ground, exhibit.seed, &mut scenery_tags, &at, faults);
    exhibit.optics.check(&KeyPath::to("optics"), faults);
    exhibit.water.check(&KeyPath::to("water"), faults);

    let (mut habitat, mut water, mut optics) = (Habitat::default(), exhibit.water, exhibit.optics);
    if let Some(named) = &named {
        let mut found = Faults::default();
        habitat = named.empty_habitat();
        named.check(&habitat, &mut found);
        read_models(
            &mut habitat,
            &named.file.kinds,
            (&named.folder, KeyPath::to("kinds")),
            assets,
            &mut found,
        );
        named.source.refuse_if_faulty(found)?;
        let is_given = |keys: &str| source.has(&KeyPath::to(keys));
        water = water_under(&exhibit.water, &named.file.water, is_given);
        optics = optics_under(
            &exhibit.optics,
            &named.file.optics.fitted(named.made_for(), &ground.tank),
            is_given,
        );
    } else if !(scenery.is_empty() && own.kinds.is_empty() && own.place.is_empty() && own.strew.is_empty()) {
        habitat = unnamed(&scenery);
    }

    habitat.kinds.retain(|(name, _)| !own.kinds.keys().any(|other| names::same(name, other)));
    habitat.kinds.extend(own.kinds.clone());
    let arrangement = Arrangement { place: &own.place, strew: &own.strew };
    check_kinds(&own.kinds, &habitat.kinds, &at.key("kinds"), faults);
    if faults.0.is_empty() {
        arrangement.check(&habitat.kinds, &at, faults);
        read_models(&mut habitat, &own.kinds, (folder, at.key("kinds")), assets, faults);
    }
    if faults.0.is_empty() {
        habitat.add_pieces_for(&scenery);
        let drawn_already = habitat.pieces.len();
        for (_, kind) in &habitat.kinds {
            SceneryTags::adding(&kind.tags, &mut scenery_tags);
        }
        let site = Site { ground, made_for: None, seed: exhibit.seed };
        if let Some(named) = &named {
            let site = Site { made_for: Some(named.made_for()), ..site };
            habitat.scale = site.scale();
            habitat.arrange(named.arrangement(), &site, &mut scenery_tags);
        }
        habitat.arrange(arrangement, &Site { seed: !exhibit.seed, ..site }, &mut scenery_tags);
        habitat.limit_growth();

        // The habitat and the exhibit pass these limits together, and only in this tank.
        let at = if named.is_some() { KeyPath::to("habitat") } else { at };
        let models = habitat.pieces.iter().filter(|piece| habitat.kind_of(piece).model.is_some());
        if faults.at_most(at.clone(), scenery_tags.len(), SceneryTags::MAX_NAMES, "tags of scenery")
            && faults.at_most(
                at.clone(),
                models.count(),
                MAX_MODEL_PIECES,
                "pieces that are models in a tank of this size",
            )
        {
            let in_tank = |obstacles: &[Obstacle]| {
                obstacles.iter().filter(|one| one.shape.bounds().overlap(&ground.tank).is_some()).count()
            };
            let mut count = in_tank(&scenery);
            for (n, piece) in habitat.pieces.iter().enumerate() {
                let mut more = habitat.growing_obstacles(piece, &ground.tank, &scenery_tags);
                if n >= drawn_already {
                    more.extend(habitat.obstacles_of(piece, assets, &scenery_tags));
                }
                count += in_tank(&more);
                scenery.extend(more);
                if count > MAX_OBSTACLES_IN_TANK {
                    let fix = "strew or grow fewer, or give the small kinds `solidity: none`";
                    faults.add(
                        at,
                        format!("the tank is over the limit of {MAX_OBSTACLES_IN_TANK} obstacles; {fix}"),
                    );
                    break;
                }
            }
        }
    }
    Ok(Surroundings { habitat, water, optics, scenery, scenery_tags })
}

/// For an exhibit that names no habitat: the look and the kinds of the first built-in one, but not its layout.
fn unnamed(scenery: &[Obstacle]) -> Habitat {
    let has_kelp = scenery.iter().any(|obstacle| obstacle.material == Material::Kelp);
    let surface = if has_kelp { SURFACE_OVER_KELP } else { 1.0 };
    Habitat { name: String::new(), surface, ..HabitatDefinition::built_in(0).empty_habitat() }
}

impl Bundle {
    /// A bundle that was stored before there were habitats has obstacles, but no pieces to draw. This adds them.
    pub fn add_missing_habitat(&mut self) {
        if self.habitat.kinds.is_empty() && !self.scenery.is_empty() {
            let mut habitat = unnamed(&self.scenery);
            habitat.add_pieces_for(&self.scenery);
            habitat.limit_growth();
            self.habitat = habitat.into();
        }
    }
}

/// Reads the models that one file's kinds name. Each kind then has its model's hash, and its proportions.
fn read_models(
    habitat: &mut Habitat,
    kinds: &BTreeMap<String, SceneryKind>,
    (folder, at): (&Path, KeyPath),
    assets: &mut Assets,
    faults: &mut Faults,
) {
    let models: Vec<_> = kinds.iter().filter_map(|(name, kind)| Some((name, kind.model.as_ref()?))).collect();
    if !(faults.0.is_empty() && faults.at_most(at.clone(), models.len(), MAX_MODELS, "models")) {
        return;
    }
    for (name, typed) in models {
        let hash = assets::read_still_model(
            (&resolve_path(folder, typed), kinds[name].up.unwrap_or(Axis::PlusY)),
            assets,
            faults,
            at.key(name).key("model"),
        );
        if let Some((hash, index)) = hash.zip(habitat.kind_named(name))
            && let Some(mesh) = &assets[&hash].mesh
        {
            let (kind, own) = (&mut habitat.kinds[index].1, unit_box(mesh).1 * Vec3::new(2.0, 1.0, 2.0));
            kind.size = (own * (Vec3::from(kind.size) / own).min_element()).into();
            kind.model = Some(hash);
        }
    }
}

/// Each key that the exhibit gives, and the habitat's for the rest.
macro_rules! key_by_key {
    ($top:literal, $exhibit:ident, $habitat:ident, $is_given:ident: $($($key:ident).+),*) => {{
        let mut merged = *$habitat;
        $(if $is_given(concat!($top, $(".", stringify!($key)),+)) {
            merged.$($key).+ = $exhibit.$($key).+;
        })*
        merged
    }};
}

fn water_under(exhibit: &Water, habitat: &Water, is_given: impl Fn(&str) -> bool) -> Water {
    key_by_key!("water", exhibit, habitat, is_given: current, surge, light, day, temperature)
}

fn optics_under(exhibit: &Optics, habitat: &Optics, is_given: impl Fn(&str) -> bool) -> Optics {
    key_by_key!("optics", exhibit, habitat, is_given:
        absorption, scattering, sun.bearing, sun.elevation, waves.length, waves.strength)
}
