//! Species' pictures and meshes as asset files, so that nodes fetch them apart from the bundle.

use std::collections::BTreeMap;
use std::sync::Arc;

use exhibit_config::{AssetFiles, AssetHash, Bundle};
use serde::{Deserialize, Serialize};

/// For each picture or mesh that has been taken out of a bundle's `assets`, the file that holds it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Skins(BTreeMap<String, AssetHash>);

impl Skins {
    /// Moves the bundle's pictures and meshes into its files. Any that would pass the limit on files stay.
    pub fn pack(bundle: &mut Bundle) -> Self {
        Self::default().pack_next(&AssetFiles::default(), bundle)
    }

    /// As [`Self::pack`], for the bundle that follows the one that has these skins in `packed`. An asset is named by
    /// its content, so one that both have keeps its file, and is neither copied nor hashed again.
    pub fn pack_next(&self, packed: &AssetFiles, bundle: &mut Bundle) -> Self {
        let mut skins = Self::default();
        for (name, asset) in std::mem::take(&mut bundle.assets).iter() {
            let added = match self.0.get(name).and_then(|&hash| Some((hash, packed.get(hash)?))) {
                Some((hash, bytes)) => bundle.files.add_hashed(hash, Arc::clone(bytes)),
                None => bundle.files.add(postcard::to_stdvec(asset).expect("it has only plain fields")),
            };
            match added {
                Ok(hash) => drop(skins.0.insert(name.clone(), hash)),
                Err(_) => drop(Arc::make_mut(&mut bundle.assets).insert(name.clone(), Arc::clone(asset))),
            }
        }
        skins
    }

    /// Gives the bundle those pictures and meshes whose files it has the bytes of, and takes away the others.
    pub fn unpack(&self, bundle: &mut Bundle) {
        for (name, &hash) in &self.0 {
            match (bundle.files.get(hash), bundle.assets.contains_key(name)) {
                (Some(bytes), false) => {
                    if let Ok(asset) = postcard::from_bytes(bytes) {
                        Arc::make_mut(&mut bundle.assets).insert(name.clone(), asset);
                    }
                }
                (None, true) => drop(Arc::make_mut(&mut bundle.assets).remove(name)),
                _ => {}
            }
        }
    }
}
