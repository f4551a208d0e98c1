//! Reads typed arrays: interleaved, sparse, view-less or quantized.

use anyhow::{Context, Result, ensure};
use gltf::json::{self, Index, accessor::ComponentType};

use super::{
    buffers::Buffers,
    document::{require_valid_enum, resolve_index},
};
use crate::level::limits;

/// Returns the factor that maps a normalized integer to −1…1.
pub(super) fn get_normalization_scale(accessor: &json::Accessor) -> Result<f32> {
    let max_value = match require_valid_enum(accessor.component_type, "component type")?.0 {
        _ if !accessor.normalized => 1.0,
        ComponentType::I8 => i8::MAX.into(),
        ComponentType::U8 => u8::MAX.into(),
        ComponentType::I16 => i16::MAX.into(),
        ComponentType::U16 => u16::MAX.into(),
        ComponentType::U32 | ComponentType::F32 => 1.0,
    };
    Ok(f32::recip(max_value))
}

/// Every component type fits an `f64` exactly.
fn decode_component(component_type: ComponentType, bytes: &[u8]) -> f64 {
    match component_type {
        ComponentType::I8 => bytes[0].cast_signed().into(),
        ComponentType::U8 => bytes[0].into(),
        ComponentType::I16 => i16::from_le_bytes([bytes[0], bytes[1]]).into(),
        ComponentType::U16 => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
        ComponentType::U32 => u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
        ComponentType::F32 => f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
    }
}

impl Buffers<'_> {
    /// Elements of `N` floats. Components that the file does not store keep their value in `fill`.
    pub fn read_floats<const N: usize>(
        &self,
        index: Index<json::Accessor>,
        fill: [f32; N],
    ) -> Result<Vec<[f32; N]>> {
        let scale = get_normalization_scale(resolve_index(&self.document.accessors, index)?)?;
        self.read_elements(index, fill, |number| number as f32 * scale)
    }

    pub fn read_indices(&self, index: Index<json::Accessor>) -> Result<Vec<u32>> {
        Ok(self.read_elements(index, [0], |number| number as u32)?.into_flattened())
    }

    fn read_elements<T: Copy, const N: usize>(
        &self,
        index: Index<json::Accessor>,
        fill: [T; N],
        convert: impl Fn(f64) -> T,
    ) -> Result<Vec<[T; N]>> {
        let accessor = resolve_index(&self.document.accessors, index)?;
        let component_type = require_valid_enum(accessor.component_type, "component type")?.0;
        let element_bytes = component_type.size()
            * require_valid_enum(accessor.type_, "accessor type")?.multiplicity();
        let decode = |bytes: &[u8]| {
            let mut element = fill;
            for (value, bytes) in element.iter_mut().zip(bytes.chunks_exact(component_type.size()))
            {
                *value = convert(decode_component(component_type, bytes));
            }
            element
        };
        let slice_elements = |view, offset, count, bytes| {
            self.slice_elements(view, offset, count, bytes)
                .with_context(|| format!("accessor {index}"))
        };

        let (offset, count) = (accessor.byte_offset.unwrap_or_default().0, accessor.count.0);
        limits::STORED_TRIANGLES.check_count(count.saturating_mul(N as u64) / 4)?;
        let mut elements = match accessor.buffer_view {
            Some(view) => slice_elements(view, offset, count, element_bytes)?.map(decode).collect(),
            None => vec![decode(&vec![0; element_bytes]); count as usize],
        };
        if let Some(json::accessor::sparse::Sparse { count, indices, values, .. }) =
            &accessor.sparse
        {
            let index_type = require_valid_enum(indices.component_type, "component type")?.0;
            let sparse_indices = slice_elements(
                indices.buffer_view,
                indices.byte_offset.0,
                count.0,
                index_type.size(),
            )?;
            let values =
                slice_elements(values.buffer_view, values.byte_offset.0, count.0, element_bytes)?;
            for (sparse_index, value) in sparse_indices.zip(values) {
                let element = elements.get_mut(decode_component(index_type, sparse_index) as usize);
                let description = || {
                    format!("accessor {index} has a sparse index out of range; re-export the file")
                };
                *element.with_context(description)? = decode(value);
            }
        }
        Ok(elements)
    }

    /// Returns the bytes of each of `count` elements in a view.
    fn slice_elements(
        &self,
        view: Index<json::buffer::View>,
        offset: u64,
        count: u64,
        element_bytes: usize,
    ) -> Result<impl Iterator<Item = &[u8]>> {
        let bytes = self.get_view(view)?;
        let stride =
            self.document.buffer_views[view.value()].byte_stride.map_or(0, |stride| stride.0);
        let stride = if stride == 0 { element_bytes } else { stride };
        let span = count
            .saturating_sub(1)
            .saturating_mul(stride as u64)
            .saturating_add(element_bytes as u64);
        ensure!(
            count == 0 || offset.saturating_add(span) <= bytes.len() as u64,
            "count {count} exceeds the {} bytes of the buffer view; re-export the file",
            bytes.len()
        );
        Ok((0..count as usize)
            .map(move |index| &bytes[offset as usize + index * stride..][..element_bytes]))
    }
}
