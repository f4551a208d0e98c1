//! Primitives compressed by Draco.

use std::collections::HashMap;

use anyhow::{Context, Result, anyhow};
use draco_core::{DecodeLimits, DecoderBuffer, MeshDecoder};
use gltf::json::{self, Index};
use serde::Deserialize;

use super::{buffers::Buffers, document::parse_extension};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Extension {
    buffer_view: Index<json::buffer::View>,
    attributes: HashMap<String, u32>,
}

pub(super) struct DracoMesh {
    mesh: draco_core::Mesh,
    attribute_ids: HashMap<String, u32>,
}

impl DracoMesh {
    /// `None` if the primitive is not compressed. The counts are what its accessors declare, and
    /// so what has been checked against the limits.
    pub fn from_primitive(
        buffers: &Buffers<'_>,
        primitive: &json::mesh::Primitive,
        (vertex_count, triangle_count): (u64, u64),
    ) -> Result<Option<Self>> {
        let others = primitive.extensions.as_ref().map(|extensions| &extensions.others);
        let Some(extension) = parse_extension::<Extension>(others, "KHR_draco_mesh_compression")?
        else {
            return Ok(None);
        };
        // Draco may split vertices, but never into more than one for each index.
        let mut limits = DecodeLimits::default();
        limits.max_faces = triangle_count.max(2 * vertex_count);
        limits.max_points = vertex_count.max(3 * limits.max_faces);
        let mut stream =
            DecoderBuffer::new(buffers.get_view(extension.buffer_view)?).with_limits(limits);
        let mut mesh = draco_core::Mesh::new();
        let decoded = MeshDecoder::new().decode(&mut stream, &mut mesh);
        decoded
            .map_err(|error| anyhow!("the Draco data is corrupt ({error}); re-export the file"))?;
        Ok(Some(Self { mesh, attribute_ids: extension.attributes }))
    }

    pub fn read_indices(&self) -> Vec<u32> {
        self.mesh.faces().iter().flatten().map(|point| point.0).collect()
    }

    /// Returns the attribute `name` times `scale`, or `None` if it is stored uncompressed.
    pub fn read_floats<const N: usize>(
        &self,
        name: &str,
        fill: [f32; N],
        scale: f32,
    ) -> Result<Option<Vec<[f32; N]>>> {
        let Some(&id) = self.attribute_ids.get(name) else { return Ok(None) };
        let attribute = self.mesh.attribute_by_unique_id(id);
        let attribute = attribute
            .with_context(|| format!("the Draco data lacks {name}; re-export the file"))?;
        let component_count = usize::from(attribute.num_components()).clamp(1, N);
        let components = attribute.read_f32s(self.mesh.num_points(), component_count);
        let element = |stored: &[f32]| {
            std::array::from_fn(|index| {
                stored.get(index).map_or(fill[index], |number| number * scale)
            })
        };
        Ok(Some(components.chunks_exact(component_count).map(element).collect()))
    }
}
