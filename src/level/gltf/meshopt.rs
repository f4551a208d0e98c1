//! Buffer views compressed by meshoptimizer.

use anyhow::Result;
use gltf::json::{self, Index};
use serde::Deserialize;

use super::document::parse_extension;

/// Upper bound on the compression ratio of a valid stream.
const MAX_COMPRESSION_RATIO: u64 = 2048;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct CompressedView {
    pub buffer: Index<json::Buffer>,
    #[serde(default)]
    pub byte_offset: u64,
    pub byte_length: u64,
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

impl CompressedView {
    pub fn from_view(view: &json::buffer::View) -> Result<Option<Self>> {
        let others = view.extensions.as_ref().map(|extensions| &extensions.others);
        Ok(parse_extension(others, "EXT_meshopt_compression")?
            .or(parse_extension(others, "KHR_meshopt_compression")?))
    }

    pub fn get_decoded_byte_count(&self) -> u64 {
        (self.count as u64).saturating_mul(self.byte_stride as u64)
    }

    /// `None` if the stream is corrupt.
    pub fn decompress_stream(&self, source: &[u8]) -> Option<Vec<u8>> {
        let (count, stride) = (self.count, self.byte_stride);
        // The decoders assert these conditions, which would abort.
        let decode = match (self.mode, stride) {
            (Mode::Attributes, 4..=256) if stride % 4 == 0 => {
                meshopt::ffi::meshopt_decodeVertexBuffer
            }
            (Mode::Triangles, 2 | 4) if count % 3 == 0 => meshopt::ffi::meshopt_decodeIndexBuffer,
            (Mode::Indices, 2 | 4) => meshopt::ffi::meshopt_decodeIndexSequence,
            _ => return None,
        };
        if count == 0 || self.get_decoded_byte_count() > source.len() as u64 * MAX_COMPRESSION_RATIO
        {
            return None;
        }
        let mut words = vec![0_u32; (count * stride).div_ceil(4)];
        // SAFETY: `words` is aligned and holds `count` elements of `stride` bytes, and the decoder
        // reads no further than `source.len()`. The safe wrappers need the stride at compile time.
        let status = unsafe {
            decode(words.as_mut_ptr().cast(), count, stride, source.as_ptr(), source.len())
        };
        if status != 0 {
            return None;
        }
        use bytemuck::cast_slice_mut as cast;
        match (self.filter, stride) {
            (Filter::None, _) => {}
            (Filter::Octahedral, 4) => meshopt::decode_filter_oct::<i8>(cast(&mut words)),
            (Filter::Octahedral, 8) => meshopt::decode_filter_oct::<i16>(cast(&mut words)),
            (Filter::Quaternion, 8) => meshopt::decode_filter_quat(cast(&mut words)),
            (Filter::Exponential, _) => meshopt::decode_filter_exp::<1>(cast(&mut words)),
            (Filter::Color, 4) => meshopt::decode_filter_color::<i8>(cast(&mut words)),
            (Filter::Color, 8) => meshopt::decode_filter_color::<i16>(cast(&mut words)),
            _ => return None,
        }
        Some(bytemuck::cast_slice(&words)[..count * stride].to_vec())
    }
}
