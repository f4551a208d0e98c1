//! Triangles with one material.

use anyhow::{Result, bail, ensure};
use glam::{Vec2, Vec3, Vec4};

/// Indexed triangles, counter-clockwise from the front. Each attribute is empty or as long as
/// `positions`, and every vertex is used.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    /// In mesh space.
    pub positions: Vec<Vec3>,
    /// Where these are absent or zero, the surface is shaded flat.
    pub normals: Vec<Vec3>,
    /// glTF's `TANGENT`: a unit vector, and the bitangent's sign in w. Where these are absent or
    /// zero, the tangent frame follows the UVs.
    pub tangents: Vec<Vec4>,
    /// Two sets of texture coordinates, with (0, 0) at an image's top left.
    pub uvs: [Vec<Vec2>; 2],
    /// Linear colors that multiply the material's.
    pub colors: Vec<Vec4>,
    /// Indices into the attributes.
    pub triangles: Vec<[u32; 3]>,
    /// Indexes [`super::Level::materials`].
    pub material: usize,
}

impl Mesh {
    /// Rejects invalid indices, attribute lengths and positions, and removes unreferenced vertices.
    pub(super) fn validate_and_compact(mut self) -> Result<Self> {
        let vertex_count = self.positions.len();
        for (attribute, length) in [
            ("NORMAL", self.normals.len()),
            ("TANGENT", self.tangents.len()),
            ("TEXCOORD_0", self.uvs[0].len()),
            ("TEXCOORD_1", self.uvs[1].len()),
            ("COLOR_0", self.colors.len()),
        ] {
            ensure!(
                length == 0 || length == vertex_count,
                "vertex attribute {attribute} has {length} elements, expected {vertex_count}; re-export the file"
            );
        }
        let mut is_used = vec![false; vertex_count];
        for &index in self.triangles.as_flattened() {
            let Some(is_used) = is_used.get_mut(index as usize) else {
                bail!(
                    "index {index} is out of range for {vertex_count} vertices; re-export the file"
                );
            };
            *is_used = true;
        }
        if is_used.contains(&false) {
            self.retain_vertices(&is_used);
        }
        ensure!(
            self.positions.iter().all(|position| position.is_finite()),
            "a vertex position is not finite; delete that vertex and re-export the file"
        );
        // Exporters do write NaN into these for degenerate faces, where the value has no effect.
        self.normals.iter_mut().for_each(|normal| *normal = normal.normalize_or_zero());
        for tangent in &mut self.tangents {
            let sign = if tangent.w < 0.0 { -1.0 } else { 1.0 };
            *tangent =
                tangent.truncate().try_normalize().map_or(Vec4::ZERO, |unit| unit.extend(sign));
        }
        self.uvs.iter_mut().flatten().filter(|uv| !uv.is_finite()).for_each(|uv| *uv = Vec2::ZERO);
        Ok(self)
    }

    fn retain_vertices(&mut self, is_retained: &[bool]) {
        fn retain<T>(values: &mut Vec<T>, is_retained: &[bool]) {
            let mut is_retained = is_retained.iter();
            values.retain(|_| is_retained.next() == Some(&true));
            values.shrink_to_fit();
        }
        let index_remap: Vec<u32> = is_retained
            .iter()
            .scan(0, |next, &is_retained| {
                Some(std::mem::replace(next, *next + u32::from(is_retained)))
            })
            .collect();
        for index in self.triangles.as_flattened_mut() {
            *index = index_remap[*index as usize];
        }
        retain(&mut self.positions, is_retained);
        retain(&mut self.normals, is_retained);
        retain(&mut self.tangents, is_retained);
        retain(&mut self.colors, is_retained);
        self.uvs.iter_mut().for_each(|uvs| retain(uvs, is_retained));
    }
}
