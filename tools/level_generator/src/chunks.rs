//! Merges the scene's objects into one mesh per material and grid cell, for frustum culling.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result};
use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::{
    material::Material,
    scene::{Object, Scene},
};

const BASE_CELL_SIZE_M: f32 = 24.0;

/// The field order determines the node order in the exported file.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct ChunkKey {
    pub material: Material,
    pub relic_label: Option<&'static str>,
    /// Grid level, X and Z. All zero for a relic, which must be a single node.
    cell: [i32; 3],
}

#[derive(Default)]
pub struct Chunk {
    pub positions: Vec<Vec3>,
    /// RGBA, 16-bit unorm.
    pub colors: Vec<[u16; 4]>,
    /// Empty unless the objects have baked sky visibility.
    pub uvs: Vec<Vec2>,
    pub indices: Vec<u16>,
    /// Maps (object index, vertex index) to the vertex index in this chunk.
    index_remap: HashMap<(usize, u32), u16>,
}

impl Chunk {
    fn push_vertex(&mut self, object: &Object, vertex_index: usize) {
        self.positions.push(object.mesh.positions[vertex_index]);
        let color = object.vertex_colors[vertex_index].extend(1.0);
        self.colors.push((color * f32::from(u16::MAX)).as_u16vec4().into());
        // glTF has no per-vertex occlusion, so U selects it from a 2x1 black-to-white texture,
        // whose texel centers are at 0.25 and 0.75.
        if let Some(sky_visibility) = object.sky_visibility.get(vertex_index) {
            self.uvs.push(Vec2::new(0.25 + sky_visibility / 2.0, 0.5));
        }
    }
}

pub fn build_chunks(scene: &Scene) -> Result<BTreeMap<ChunkKey, Chunk>> {
    let mut chunks = BTreeMap::<_, Chunk>::new();
    for (object_index, object) in scene.objects.iter().enumerate() {
        for triangle in &object.mesh.triangles {
            let chunk = chunks.entry(compute_chunk_key(object, triangle)).or_default();
            for &vertex_index in triangle {
                let next_index = u16::try_from(chunk.positions.len()).with_context(|| {
                    let name = object.material.get_name();
                    format!("a {name} chunk overflows 16-bit indices; reduce BASE_CELL_SIZE_M")
                })?;
                let index =
                    *chunk.index_remap.entry((object_index, vertex_index)).or_insert(next_index);
                if index == next_index {
                    chunk.push_vertex(object, vertex_index as usize);
                }
                chunk.indices.push(index);
            }
        }
    }
    Ok(chunks)
}

fn compute_chunk_key(object: &Object, triangle: &[u32; 3]) -> ChunkKey {
    // The terrain is split per triangle. Any other object goes to the cell of its first vertex.
    let anchor_index = if object.material == Material::Terrain { triangle[0] as usize } else { 0 };
    let anchor = object.mesh.positions[anchor_index].xz();
    // Geometry is sparser far from the origin, so the cell size triples as the distance doubles.
    let grid_level = (anchor.length() / (3.0 * BASE_CELL_SIZE_M)).max(1.0).log2() as i32;
    let cell_size_m = BASE_CELL_SIZE_M * 3_f32.powi(grid_level);
    let [x, z] = (anchor / cell_size_m).floor().as_ivec2().to_array();
    ChunkKey {
        material: object.material,
        relic_label: object.relic_label,
        cell: if object.relic_label.is_some() { [0; 3] } else { [grid_level, x, z] },
    }
}
