//! Which of glTF's extensions are read, and what to tell the user about the others.

use crate::file::{GltfFile, printable};

const READ: [&str; 5] = [
    "KHR_mesh_quantization",
    "KHR_texture_transform",
    "EXT_meshopt_compression",
    "KHR_meshopt_compression",
    "EXT_texture_webp",
];
/// Without an extension whose name starts so, a model still has its shape.
const ONLY_OF_LOOKS: [&str; 5] = ["KHR_materials_", "KHR_lights_", "KHR_texture_", "EXT_texture_", "KHR_xmp"];

pub(crate) const DRACO: &str = "KHR_draco_mesh_compression";
pub(crate) const DRACO_ADVICE: &str = "its meshes are compressed with Draco (KHR_draco_mesh_compression), which \
    cannot be read; open it in Blender, and export it again with Compression off";

/// Refuses a file that cannot be read without an extension that is not read, and notes the other such extensions.
pub(crate) fn check(file: &GltfFile) -> Result<(), String> {
    let unread = |name: &&String| !READ.contains(&name.as_str());
    for name in file.root.extensions_required.iter().filter(unread) {
        if name == DRACO {
            return Err(DRACO_ADVICE.to_owned());
        } else if !ONLY_OF_LOOKS.iter().any(|start| name.starts_with(start)) {
            return Err(format!("it needs the extension {}; export it again without that", printable(name)));
        }
    }
    for name in file.root.extensions_used.iter().chain(&file.root.extensions_required).filter(unread) {
        let effect = match name.as_str() {
            DRACO => ", since the file also has its meshes uncompressed",
            "KHR_materials_pbrSpecularGlossiness" => ", apart from its diffuse colours",
            "KHR_texture_basisu" => "; export its pictures as PNG, JPEG or WebP",
            "EXT_mesh_gpu_instancing" => ", so each such mesh is drawn once; export its copies as nodes",
            _ => "",
        };
        file.leave_out(format!("the extension {}{effect}", printable(name)));
    }
    Ok(())
}
