//! Serde for a list of plain records as one run of bytes: `#[serde(with = "models::pods")]`. In JSON they are
//! Base64, and a list of bytes is read as well.

use base64::prelude::{BASE64_STANDARD, Engine};
use bytemuck::Pod;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};

pub fn serialize<T: Pod, S: Serializer>(records: &[T], serializer: S) -> Result<S::Ok, S::Error> {
    let bytes = bytemuck::cast_slice(records);
    if serializer.is_human_readable() {
        serializer.serialize_str(&BASE64_STANDARD.encode(bytes))
    } else {
        serializer.serialize_bytes(bytes)
    }
}

pub fn deserialize<'de, T: Pod, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
    let records = |bytes: &[u8]| {
        if !bytes.len().is_multiple_of(size_of::<T>()) {
            return Err(D::Error::custom("the bytes are not a whole number of records"));
        }
        Ok(bytemuck::pod_collect_to_vec(bytes))
    };
    if deserializer.is_human_readable() {
        records(&deserializer.deserialize_any(TextOrList)?)
    } else {
        records(<&[u8]>::deserialize(deserializer)?)
    }
}

struct TextOrList;

impl<'de> serde::de::Visitor<'de> for TextOrList {
    type Value = Vec<u8>;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Base64, or a list of bytes")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Vec<u8>, E> {
        BASE64_STANDARD.decode(text).map_err(E::custom)
    }

    fn visit_seq<A: serde::de::SeqAccess<'de>>(self, list: A) -> Result<Vec<u8>, A::Error> {
        Vec::deserialize(serde::de::value::SeqAccessDeserializer::new(list))
    }
}
