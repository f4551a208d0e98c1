//! A glTF file's bytes: buffers from the GLB, from data URIs or from files, and views into them.

use std::{borrow::Cow, sync::OnceLock};

use anyhow::{Context, Result, anyhow};
use gltf::json::{self, Index};

use super::{
    document::{Document, resolve_index},
    meshopt::CompressedView,
};
use crate::level::{builder::LevelBuilder, limits};

/// The target of a URI.
pub(super) enum UriSource {
    Embedded(Vec<u8>),
    File(String),
}

impl UriSource {
    pub fn from_uri(uri: &str) -> Result<Self> {
        if let Ok(url) = data_url::DataUrl::process(uri) {
            let decoded = url
                .decode_to_vec()
                .map_err(|_| anyhow!("a data URI is not base64; re-export the file"));
            return Ok(Self::Embedded(decoded?.0));
        }
        Ok(Self::File(percent_encoding::percent_decode_str(uri).decode_utf8_lossy().into()))
    }
}

/// A compressed view's bytes, decoded on first use; `None` if they are corrupt.
type DecodedView = OnceLock<Option<Vec<u8>>>;

pub(super) struct Buffers<'a> {
    pub document: &'a Document,
    buffers: Vec<Cow<'a, [u8]>>,
    /// Indexed by buffer view.
    compressed: Vec<Option<(CompressedView, DecodedView)>>,
}

impl<'a> Buffers<'a> {
    pub fn from_document(
        document: &'a Document,
        mut binary_chunk: Option<Cow<'a, [u8]>>,
        builder: &mut LevelBuilder<'_>,
    ) -> Result<Self> {
        let compressed: Vec<_> =
            document.buffer_views.iter().map(CompressedView::from_view).collect::<Result<_>>()?;
        let decoded_bytes = compressed.iter().flatten().map(CompressedView::get_decoded_byte_count);
        limits::BUFFER_BYTES.check_count(decoded_bytes.fold(0, u64::saturating_add))?;
        let declared_bytes = document.buffers.iter().map(|buffer| buffer.byte_length.0);
        limits::BUFFER_BYTES.check_count(declared_bytes.fold(0, u64::saturating_add))?;

        let mut buffers = Vec::new();
        let mut total_bytes = 0;
        for buffer in &document.buffers {
            let bytes: Cow<'a, [u8]> =
                match buffer.uri.as_deref().map(UriSource::from_uri).transpose()? {
                    // Either the GLB's own chunk or a placeholder for meshopt's output.
                    None => binary_chunk.take().unwrap_or_default(),
                    Some(UriSource::Embedded(bytes)) => bytes.into(),
                    Some(UriSource::File(name)) => {
                        let path = builder.path_resolver.resolve_path(&builder.directory, &name)?;
                        let describe_missing = || {
                            format!("the buffer {name} is missing; copy the file next to the level")
                        };
                        builder.read_dependency(&path.with_context(describe_missing)?)?.into()
                    }
                };
            total_bytes += bytes.len() as u64;
            limits::BUFFER_BYTES.check_count(total_bytes)?;
            buffers.push(bytes);
        }
        let compressed =
            compressed.into_iter().map(|view| view.map(|view| (view, OnceLock::new())));
        Ok(Self { document, buffers, compressed: compressed.collect() })
    }

    /// Returns a view's bytes, decompressing them if necessary.
    pub fn get_view(&self, index: Index<json::buffer::View>) -> Result<&[u8]> {
        let view = resolve_index(&self.document.buffer_views, index)?;
        let Some((compressed, decoded)) = &self.compressed[index.value()] else {
            return self.get_byte_range(
                view.buffer,
                view.byte_offset.unwrap_or_default().0,
                view.byte_length.0,
            );
        };
        let source =
            self.get_byte_range(compressed.buffer, compressed.byte_offset, compressed.byte_length)?;
        let decoded = decoded.get_or_init(|| compressed.decompress_stream(source)).as_deref();
        decoded.with_context(|| {
            format!("the meshopt data of view {index} is corrupt; re-export the file")
        })
    }

    fn get_byte_range(
        &self,
        buffer: Index<json::Buffer>,
        offset: u64,
        length: u64,
    ) -> Result<&[u8]> {
        resolve_index(&self.document.buffers, buffer)?;
        let bytes = &self.buffers[buffer.value()];
        let end = offset.saturating_add(length);
        bytes.get(offset as usize..end as usize).with_context(|| {
            let length = bytes.len();
            format!("a buffer view ends at byte {end} of buffer {buffer}, which is truncated at {length} bytes; re-export the file")
        })
    }
}
