//! The species that are built into the binary.

use std::sync::LazyLock;

use models::{BUILT_IN_SPECIES, KeyPath, Species};

use crate::likeness::apply_likeness;
use crate::yaml::YamlSource;

/// In the order of [`BUILT_IN_SPECIES`]. Their files are parsed once.
pub fn built_in_species() -> &'static [Species] {
    static PARSED: LazyLock<Vec<Species>> = LazyLock::new(|| {
        let parse = |(name, text): &(&str, &str)| match YamlSource::parse::<Species>(name, text) {
            Ok(parsed) => parsed,
            Err(error) => panic!("a built-in species is faulty: {error}"),
        };
        let (written, sources): (Vec<_>, Vec<_>) = BUILT_IN_SPECIES.iter().map(parse).unzip();
        let mut all = written.clone();
        for (species, source) in all.iter_mut().zip(sources) {
            apply_likeness(species, &written, &KeyPath::default(), |key| source.has(key))
                .expect("a built-in species behaves like another");
        }
        all
    });
    &PARSED
}
