//! Buffer views that are compressed with meshopt.

use gltf::json::buffer::View;
use gltf::json::{Buffer, Index};
use meshopt::ffi;
use serde::Deserialize;

use crate::file::GltfFile;

/// The extension's entry for one view.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Compressed {
    buffer: Index<Buffer>,
    #[serde(default)]
    byte_offset: u64,
    byte_length: u64,
    byte_stride: usize,
    count: usize,
    mode: Mode,
    #[serde(default)]
    filter: Filter,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Mode {
    Attributes,
    Triangles,
    Indices,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Filter {
    #[default]
    None,
    Octahedral,
    Quaternion,
    Exponential,
    Color,
}

impl Compressed {
    pub fn of_view(file: &GltfFile, view: Index<View>) -> Result<Option<Self>, String> {
        let by =
            |maker| file.at(&format!("/bufferViews/{}/extensions/{maker}_meshopt_compression", view.value()));
        Ok(by("EXT")?.or(by("KHR")?))
    }

    /// Whether the decoder takes this layout. It does not check that itself.
    fn is_allowed(&self) -> bool {
        let stride = self.byte_stride;
        match (self.mode, self.filter) {
            (Mode::Attributes, Filter::None | Filter::Exponential) => {
                (4..=256).contains(&stride) && stride.is_multiple_of(4)
            }
            (Mode::Attributes, Filter::Octahedral | Filter::Color) => matches!(stride, 4 | 8),
            (Mode::Attributes, Filter::Quaternion) => stride == 8,
            (Mode::Triangles, Filter::None) => matches!(stride, 2 | 4) && self.count.is_multiple_of(3),
            (Mode::Indices, Filter::None) => matches!(stride, 2 | 4),
            (Mode::Triangles | Mode::Indices, _) => false,
        }
    }

    pub fn decompress(&self, file: &GltfFile) -> Result<Vec<u8>, String> {
        let Self { count, byte_stride: stride, .. } = *self;
        if !self.is_allowed() || count == 0 {
            return Err("its meshopt compression has a layout that the extension does not allow".to_owned());
        }
        file.spend(count.saturating_mul(stride) as u64)?;
        let packed = file.bytes(self.buffer, self.byte_offset, self.byte_length)?;
        let decode = match self.mode {
            Mode::Attributes => ffi::meshopt_decodeVertexBuffer,
            Mode::Triangles => ffi::meshopt_decodeIndexBuffer,
            Mode::Indices => ffi::meshopt_decodeIndexSequence,
        };
        let mut words = vec![0_u32; (count * stride).div_ceil(4)];
        let output = words.as_mut_ptr().cast();
        // SAFETY: the crate's safe decoders need the stride at compile time. `output` is aligned and has room for
        // `count` records, the layout is one that these functions take, and the decoders check `packed` as they go.
        let failure = unsafe {
            let failure = decode(output, count, stride, packed.as_ptr(), packed.len());
            match self.filter {
                Filter::None => {}
                Filter::Octahedral => ffi::meshopt_decodeFilterOct(output, count, stride),
                Filter::Quaternion => ffi::meshopt_decodeFilterQuat(output, count, stride),
                Filter::Exponential => ffi::meshopt_decodeFilterExp(output, count, stride),
                Filter::Color => ffi::meshopt_decodeFilterColor(output, count, stride),
            }
            failure
        };
        if failure != 0 {
            return Err("its meshopt compression is broken".to_owned());
        }
        Ok(bytemuck::cast_slice(&words)[..count * stride].to_vec())
    }
}
