//! The numbers that an accessor stands for, whatever their type: floats, quantised, interleaved or sparse.

use gltf::json::accessor::ComponentType;
use gltf::json::buffer::View;
use gltf::json::validation::USize64;
use gltf::json::{Accessor, Index};

use crate::file::{GltfFile, known};

/// Where some records lie, and how their numbers are stored.
struct Layout {
    view: Index<View>,
    offset: u64,
    component: ComponentType,
    normalised: bool,
}

impl GltfFile<'_> {
    /// An accessor's records, each of `N` numbers. Whole numbers are exact up to 16 million, which is past every
    /// limit on what they count.
    pub fn records<const N: usize>(&self, index: Index<Accessor>) -> Result<Vec<[f32; N]>, String>
    where
        [f32; N]: bytemuck::Pod,
    {
        Ok(bytemuck::cast_vec(self.numbers(index, N)?))
    }

    /// How many numbers are in each of an accessor's records.
    pub fn width(&self, index: Index<Accessor>) -> Result<usize, String> {
        Ok(known(&self.get(index)?.type_, "type")?.multiplicity())
    }

    /// All the numbers of an accessor whose records must each have `width` of them.
    pub fn numbers(&self, index: Index<Accessor>, width: usize) -> Result<Vec<f32>, String> {
        self.unpack(index, width).map_err(|cause| format!("{cause} (in accessor {})", index.value()))
    }

    fn unpack(&self, index: Index<Accessor>, width: usize) -> Result<Vec<f32>, String> {
        let accessor = self.get(index)?;
        if self.width(index)? != width {
            return Err(format!("records of {width} numbers are needed, not of {}", self.width(index)?));
        }
        let (count, component) = (accessor.count.0, known(&accessor.component_type, "componentType")?.0);
        self.spend(count.saturating_mul((width * size_of::<f32>()) as u64))?;
        let layout = |view, offset: USize64| Layout {
            view,
            offset: offset.0,
            component,
            normalised: accessor.normalized,
        };
        let mut numbers = match accessor.buffer_view {
            Some(view) => self.read(&layout(view, accessor.byte_offset.unwrap_or_default()), count, width)?,
            None => vec![0.0; count as usize * width],
        };
        if let Some(sparse) = &accessor.sparse {
            let (indices, values, changes) = (&sparse.indices, &sparse.values, sparse.count.0);
            if changes > count {
                return Err("it replaces more records than there are".to_owned());
            }
            let component = known(&indices.component_type, "componentType")?.0;
            let places =
                Layout { component, normalised: false, ..layout(indices.buffer_view, indices.byte_offset) };
            let values = self.read(&layout(values.buffer_view, values.byte_offset), changes, width)?;
            for (place, value) in self.read(&places, changes, 1)?.into_iter().zip(values.chunks(width)) {
                let record = numbers.chunks_mut(width).nth(place as usize);
                record.ok_or("it replaces a record that is not there")?.copy_from_slice(value);
            }
        }
        Ok(numbers)
    }

    fn read(&self, layout: &Layout, count: u64, width: usize) -> Result<Vec<f32>, String> {
        let (count, size) = (count as usize, layout.component.size());
        let stride = self.get(layout.view)?.byte_stride.map_or(0, |stride| stride.0).max(width * size);
        let bytes = self.view(layout.view)?.get(layout.offset as usize..).unwrap_or_default();
        if count > 0 && (count - 1).saturating_mul(stride).saturating_add(width * size) > bytes.len() {
            return Err(format!("its data is too short for the {count} records that it says it has"));
        }
        let (number, full_scale): (fn(&[u8]) -> f32, f32) = match layout.component {
            ComponentType::I8 => (|bytes| f32::from(bytes[0] as i8), 127.0),
            ComponentType::U8 => (|bytes| f32::from(bytes[0]), 255.0),
            ComponentType::I16 => (|bytes| f32::from(bytemuck::pod_read_unaligned::<i16>(bytes)), 32_767.0),
            ComponentType::U16 => (|bytes| f32::from(bytemuck::pod_read_unaligned::<u16>(bytes)), 65_535.0),
            ComponentType::U32 => (|bytes| bytemuck::pod_read_unaligned::<u32>(bytes) as f32, 1.0),
            ComponentType::F32 => (bytemuck::pod_read_unaligned::<f32>, 1.0),
        };
        let mut numbers = Vec::with_capacity(count * width);
        for record in bytes.chunks(stride).take(count) {
            numbers.extend(record[..width * size].chunks(size).map(number));
        }
        if layout.normalised && full_scale > 1.0 {
            numbers.iter_mut().for_each(|number| *number = (*number / full_scale).max(-1.0));
        }
        Ok(numbers)
    }
}
