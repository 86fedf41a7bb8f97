//! The species that are built into the binary.

use std::sync::LazyLock;

use models::{BUILT_IN_SPECIES, Faults, KeyPath, Species};

use crate::yaml::YamlSource;

/// In the order of [`BUILT_IN_SPECIES`]. Their files are parsed once.
pub fn built_in_species() -> &'static [Species] {
    static PARSED: LazyLock<Vec<Species>> = LazyLock::new(|| {
        let parse = |(name, text): &(&str, &str)| match YamlSource::parse::<Species>(name, text) {
            Ok((species, _)) => species,
            Err(error) => panic!("a built-in species is faulty: {error}"),
        };
        let written: Vec<Species> = BUILT_IN_SPECIES.iter().map(parse).collect();
        let mut all = written.clone();
        for species in &mut all {
            species.apply_likeness(&written).expect("a built-in species behaves like another");
        }
        all
    });
    &PARSED
}

/// Gives a species the behaviour of the built-in one that it `behaves_like`. `at` is the species' own path.
pub(crate) fn apply_likeness(species: &mut Species, at: &KeyPath, faults: &mut Faults) {
    faults.ok_or_add(at.key("behaves_like"), species.apply_likeness(built_in_species()));
}
