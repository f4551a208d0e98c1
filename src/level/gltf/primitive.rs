//! One glTF primitive as a [`Mesh`].

use anyhow::Result;
use glam::{Vec2, Vec3, Vec4};
use gltf::json::{
    self,
    mesh::{Mode, Semantic},
    validation::Checked::Valid,
};

use super::{
    accessor::get_normalization_scale,
    buffers::Buffers,
    document::{Document, resolve_index},
    draco::DracoMesh,
};
use crate::level::Mesh;

/// Returns the declared vertex and triangle counts. Points and lines have 0 triangles.
pub(super) fn get_declared_counts(
    document: &Document,
    primitive: &json::mesh::Primitive,
) -> Result<(u64, u64)> {
    let get_count =
        |index| resolve_index(&document.accessors, index).map(|accessor| accessor.count.0);
    let Some(&positions) = primitive.attributes.get(&Valid(Semantic::Positions)) else {
        return Ok((0, 0));
    };
    let index_count = get_count(primitive.indices.unwrap_or(positions))?;
    let triangle_count =
        match super::document::require_valid_enum(primitive.mode, "primitive mode")? {
            Mode::Triangles => index_count / 3,
            Mode::TriangleStrip | Mode::TriangleFan => index_count.saturating_sub(2),
            _ => 0,
        };
    Ok((get_count(positions)?, triangle_count))
}

/// A primitive's attributes, wherever they are stored.
pub(super) struct Primitive<'a> {
    pub buffers: &'a Buffers<'a>,
    pub json: &'a json::mesh::Primitive,
    draco: Option<DracoMesh>,
}

impl<'a> Primitive<'a> {
    pub fn new(buffers: &'a Buffers<'a>, json: &'a json::mesh::Primitive) -> Result<Self> {
        let draco =
            DracoMesh::from_primitive(buffers, json, get_declared_counts(buffers.document, json)?)?;
        Ok(Self { buffers, json, draco })
    }

    /// Returns an empty vector if the attribute is absent.
    pub fn read_attribute<T: From<[f32; N]>, const N: usize>(
        &self,
        name: Semantic,
        fill: [f32; N],
    ) -> Result<Vec<T>> {
        let Some(&index) = self.json.attributes.get(&Valid(name.clone())) else {
            return Ok(Vec::new());
        };
        let scale =
            get_normalization_scale(resolve_index(&self.buffers.document.accessors, index)?)?;
        let compressed =
            self.draco.as_ref().map(|draco| draco.read_floats(&name.to_string(), fill, scale));
        let elements = match compressed.transpose()?.flatten() {
            Some(elements) => elements,
            None => self.buffers.read_floats(index, fill)?,
        };
        Ok(elements.into_iter().map(T::from).collect())
    }

    pub fn read_mesh(&self, material: usize) -> Result<Mesh> {
        let positions: Vec<Vec3> = self.read_attribute(Semantic::Positions, [0.0; 3])?;
        let read_uvs = |set| self.read_attribute::<Vec2, 2>(Semantic::TexCoords(set), [0.0; 2]);
        Ok(Mesh {
            triangles: self.read_triangles(positions.len())?,
            positions,
            normals: self.read_attribute(Semantic::Normals, [0.0; 3])?,
            tangents: self.read_attribute(Semantic::Tangents, [1.0; 4])?,
            uvs: [read_uvs(0)?, read_uvs(1)?],
            colors: self.read_attribute::<Vec4, 4>(Semantic::Colors(0), [1.0; 4])?,
            material,
        })
    }

    fn read_triangles(&self, vertex_count: usize) -> Result<Vec<[u32; 3]>> {
        let (mode, indices) = match (&self.draco, self.json.indices) {
            (Some(draco), _) => (Valid(Mode::Triangles), draco.read_indices()),
            (None, Some(indices)) => (self.json.mode, self.buffers.read_indices(indices)?),
            (None, None) => (self.json.mode, (0..vertex_count as u32).collect()),
        };
        let windows = indices.windows(3);
        Ok(match mode {
            // Every other triangle of a strip is flipped, to keep the winding consistent.
            Valid(Mode::TriangleStrip) => windows
                .enumerate()
                .map(|(index, window)| [window[0], window[1 + index % 2], window[2 - index % 2]])
                .collect(),
            Valid(Mode::TriangleFan) => {
                windows.map(|window| [window[1], window[2], indices[0]]).collect()
            }
            _ => indices.as_chunks().0.to_vec(),
        })
    }
}
