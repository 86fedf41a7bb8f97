//! A glTF file's JSON and buffers, and the memory that reading it may still take.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeSet;
use std::path::Path;

use gltf::json::buffer::View;
use gltf::json::root::Get;
use gltf::json::validation::Checked;
use gltf::json::{Buffer, Index, Root};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::compression::Compressed;
use crate::{Source, extensions, uris};

/// All of a file's buffers, and the numbers that are unpacked from them.
const MAX_UNPACKED_BYTES: u64 = 512 << 20;
/// Each takes far more memory than it does text.
const MAX_JSON_VALUES: usize = 1_000_000;
const MAX_JSON_OBJECTS: usize = 200_000;
const MAX_REMARKS: usize = 32;
const GLB_HEADER_BYTES: usize = 12;

pub(crate) struct GltfFile<'a> {
    pub root: Root,
    /// The same, with the names and extensions that `root` drops.
    json: Value,
    binary_chunk: Option<Cow<'a, [u8]>>,
    folder: Option<&'a Path>,
    /// Each is read when it is first needed.
    buffers: Vec<OnceCell<Vec<u8>>>,
    decompressed_views: Vec<OnceCell<Vec<u8>>>,
    unpacked_bytes: Cell<u64>,
    left_out: RefCell<BTreeSet<String>>,
}

impl<'a> GltfFile<'a> {
    pub fn parse(Source { bytes, folder, .. }: Source<'a>) -> Result<Self, String> {
        let (text, binary_chunk) =
            if bytes.starts_with(b"glTF") { split_glb(bytes)? } else { (Cow::Borrowed(bytes), None) };
        let mut json = parse_json(&text)?;
        let version = json.pointer("/asset/version").and_then(Value::as_str);
        if !version.is_some_and(|version| version.starts_with('2')) {
            return Err("it is not a glTF 2.0 file; export it as one".to_owned());
        }
        fill_in_optional_keys(&mut json);
        drop_zero_fractions(&mut json);
        let root: Root = typed(&json)?;
        let file = Self {
            buffers: vec![OnceCell::new(); root.buffers.len()],
            decompressed_views: vec![OnceCell::new(); root.buffer_views.len()],
            root,
            json,
            binary_chunk,
            folder,
            unpacked_bytes: Cell::new(0),
            left_out: RefCell::default(),
        };
        extensions::check(&file)?;
        Ok(file)
    }

    pub fn get<T>(&self, index: Index<T>) -> Result<&T, String>
    where
        Root: Get<T>,
    {
        self.root.get(index).ok_or_else(|| {
            let kind = std::any::type_name::<T>().rsplit("::").next().unwrap_or_default().to_lowercase();
            format!("it refers to {kind} {}, which is not there", index.value())
        })
    }

    /// The value at a JSON pointer, if there is one.
    pub fn at<T: DeserializeOwned>(&self, pointer: &str) -> Result<Option<T>, String> {
        self.json.pointer(pointer).map(typed).transpose()
    }

    /// The name of an entry in one of the file's lists, made fit to print.
    pub fn name_of(&self, list: &str, index: usize) -> Option<String> {
        Some(printable(self.json[list][index]["name"].as_str()?)).filter(|name| !name.is_empty())
    }

    /// To be called before this much memory is taken.
    pub fn spend(&self, bytes: u64) -> Result<(), String> {
        self.unpacked_bytes.update(|so_far| so_far.saturating_add(bytes));
        if self.unpacked_bytes.get() > MAX_UNPACKED_BYTES {
            return Err(format!("unpacked, its data is over the limit of {} MiB", MAX_UNPACKED_BYTES >> 20));
        }
        Ok(())
    }

    /// Notes something that is not drawn as the file says.
    pub fn leave_out(&self, what: impl Into<String>) {
        let mut left_out = self.left_out.borrow_mut();
        if left_out.len() < MAX_REMARKS {
            left_out.insert(what.into());
        }
    }

    pub fn left_out(&self) -> Vec<String> {
        self.left_out.borrow().iter().cloned().collect()
    }

    pub fn fetch(&self, uri: &str) -> Result<Vec<u8>, String> {
        let bytes = uris::fetch(uri, self.folder)?;
        self.spend(bytes.len() as u64)?;
        Ok(bytes)
    }

    /// A stretch of a buffer.
    pub fn bytes(&self, buffer: Index<Buffer>, offset: u64, length: u64) -> Result<&[u8], String> {
        let all = match &self.get(buffer)?.uri {
            Some(uri) => cached(&self.buffers[buffer.value()], || self.fetch(uri))?,
            None => self.binary_chunk.as_deref().ok_or("its binary part is missing")?,
        };
        (all.get(offset as usize..).and_then(|rest| rest.get(..length as usize)))
            .ok_or_else(|| format!("buffer {} is shorter than it says; it may be cut short", buffer.value()))
    }

    /// A view's bytes, decompressed.
    pub fn view(&self, index: Index<View>) -> Result<&[u8], String> {
        let view = self.get(index)?;
        match Compressed::of_view(self, index)? {
            Some(packed) => cached(&self.decompressed_views[index.value()], || packed.decompress(self)),
            None => {
                self.bytes(view.buffer, view.byte_offset.map_or(0, |offset| offset.0), view.byte_length.0)
            }
        }
    }
}

/// The value of a key that takes one of a few.
pub(crate) fn known<T: Copy>(value: &Checked<T>, key: &str) -> Result<T, String> {
    match value {
        Checked::Valid(value) => Ok(*value),
        Checked::Invalid => Err(format!("a `{key}` in it has a value that glTF does not define")),
    }
}

/// Text from a file, short and plain enough for a message.
pub(crate) fn printable(text: &str) -> String {
    text.chars().filter(|letter| !letter.is_control()).take(100).collect()
}

fn cached(cell: &OnceCell<Vec<u8>>, make: impl FnOnce() -> Result<Vec<u8>, String>) -> Result<&[u8], String> {
    match cell.get() {
        Some(bytes) => Ok(bytes),
        None => make().map(|bytes| cell.get_or_init(|| bytes).as_slice()),
    }
}

type Chunk<'a> = Cow<'a, [u8]>;

fn split_glb(bytes: &[u8]) -> Result<(Chunk<'_>, Option<Chunk<'_>>), String> {
    // The library subtracts the header from the stated length without a check.
    let stated = bytes.get(8..GLB_HEADER_BYTES).map_or(0, bytemuck::pod_read_unaligned::<u32>) as usize;
    if !(GLB_HEADER_BYTES..=bytes.len()).contains(&stated) {
        return Err("it is cut short; copy or download it again".to_owned());
    }
    let glb = gltf::Glb::from_slice(&bytes[..stated]).map_err(|error| unsound(&error))?;
    Ok((glb.json, glb.bin))
}

fn parse_json(text: &[u8]) -> Result<Value, String> {
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    if !text.trim_ascii_start().starts_with(b"{") {
        return Err("it is not a glTF or GLB file; export it as one".to_owned());
    }
    let count = |marks: [u8; 2]| text.iter().filter(|&&byte| byte == marks[0] || byte == marks[1]).count();
    if count(*b",,") > MAX_JSON_VALUES || count(*b"{[") > MAX_JSON_OBJECTS {
        return Err(format!(
            "its JSON is over the limit of {MAX_JSON_VALUES} values, or of {MAX_JSON_OBJECTS} objects and lists"
        ));
    }
    // Some exporters pad it with zeros.
    let end = text.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    serde_json::from_slice(&text[..end]).map_err(|error| unsound(&error))
}

/// The library insists on two keys that the specification lets a file leave out.
fn fill_in_optional_keys(json: &mut Value) {
    fn entries<'a>(parent: &'a mut Value, key: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
        parent.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten()
    }
    for scene in entries(json, "scenes").filter_map(Value::as_object_mut) {
        scene.entry("nodes").or_insert(Value::Array(Vec::new()));
    }
    for animation in entries(json, "animations") {
        if let Some(Value::Array(channels)) = animation.get_mut("channels") {
            channels.retain(|channel| channel.pointer("/target/node").is_some());
        }
    }
}

/// The specification lets a file write a count or an index as `3.0`, and the library does not.
fn drop_zero_fractions(json: &mut Value) {
    match json {
        Value::Array(entries) => entries.iter_mut().for_each(drop_zero_fractions),
        Value::Object(entries) => entries.values_mut().for_each(drop_zero_fractions),
        _ => {
            if let Some(whole) = json.as_f64().filter(|&number| number == f64::from(number as u32)) {
                *json = (whole as u32).into();
            }
        }
    }
}

fn typed<T: DeserializeOwned>(json: &Value) -> Result<T, String> {
    serde_path_to_error::deserialize(json).map_err(|error| unsound(&error))
}

fn unsound(error: &dyn std::error::Error) -> String {
    format!("it is not a sound glTF file: {}", printable(&error.to_string()))
}
