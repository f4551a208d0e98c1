//! Bakes morph targets and skins into a mesh, in the pose that the file stores.

use anyhow::{Context, Result};
use glam::{DMat4, DVec3, Mat4, Vec3, Vec4};
use gltf::json::{self, Index, mesh::Semantic};

use super::{document::resolve_index, primitive::Primitive, scene::Scene};
use crate::level::{Mesh, origin};

pub(super) fn apply_morph_targets(
    mesh: &mut Mesh,
    primitive: &Primitive<'_>,
    weights: &[f32],
) -> Result<()> {
    let targets = primitive.json.targets.iter().flatten().zip(weights);
    for (target, &weight) in targets.filter(|(_, weight)| **weight != 0.0) {
        for (values, offsets) in
            [(&mut mesh.positions, target.positions), (&mut mesh.normals, target.normals)]
        {
            let Some(offsets) = offsets else { continue };
            for (value, offset) in
                values.iter_mut().zip(primitive.buffers.read_floats(offsets, [0.0; 3])?)
            {
                *value += Vec3::from(offset) * weight;
            }
        }
        let offsets =
            target.tangents.map(|offsets| primitive.buffers.read_floats(offsets, [0.0; 3]));
        for (tangent, offset) in
            mesh.tangents.iter_mut().zip(offsets.transpose()?.unwrap_or_default())
        {
            *tangent += Vec3::from(offset).extend(0.0) * weight;
        }
    }
    Ok(())
}

/// Transforms the vertices to world space. glTF ignores the transform of a skinned mesh's node.
///
/// Returns the origin that the transformed positions are relative to.
pub(super) fn apply_skin(
    mesh: &mut Mesh,
    primitive: &Primitive<'_>,
    scene: &Scene,
    skin: Index<json::Skin>,
) -> Result<DVec3> {
    let document = primitive.buffers.document;
    let skin = resolve_index(&document.skins, skin)?;
    let inverse_bind_matrices = skin
        .inverse_bind_matrices
        .map(|accessor| primitive.buffers.read_floats(accessor, [0.0; 16]));
    let inverse_bind_matrices = inverse_bind_matrices.transpose()?.unwrap_or_default();
    let mut world_from_mesh = Vec::new();
    for (index, &joint) in skin.joints.iter().enumerate() {
        resolve_index(&document.nodes, joint)?;
        let joint_from_mesh =
            inverse_bind_matrices.get(index).map_or(Mat4::IDENTITY, Mat4::from_cols_array);
        world_from_mesh.push(scene.world_from_node[joint.value()] * joint_from_mesh.as_dmat4());
    }

    let mut skin_matrices = vec![DMat4::ZERO; mesh.positions.len()];
    for set in 0..2 {
        let joints: Vec<Vec4> = primitive.read_attribute(Semantic::Joints(set), [0.0; 4])?;
        let weights: Vec<Vec4> = primitive.read_attribute(Semantic::Weights(set), [0.0; 4])?;
        for ((skin_matrix, joints), weights) in skin_matrices.iter_mut().zip(joints).zip(weights) {
            for index in (0..4).filter(|&index| weights[index] != 0.0) {
                let joint = world_from_mesh.get(joints[index] as usize);
                *skin_matrix += *joint
                    .context("a joint index is out of range; re-export the file")?
                    * f64::from(weights[index]);
            }
        }
    }
    let mut world_positions = Vec::with_capacity(mesh.positions.len());
    for (index, skin_matrix) in skin_matrices.into_iter().enumerate() {
        // Exporters leave the sum of the weights near 1, or at 0.
        let weight_sum = skin_matrix.w_axis.w;
        let skin_matrix = if weight_sum > 0.0 { skin_matrix / weight_sum } else { DMat4::IDENTITY };
        let transform = |vector: Vec3, w| (skin_matrix * vector.as_dvec3().extend(w)).truncate();
        world_positions.push(transform(mesh.positions[index], 1.0));
        if let Some(normal) = mesh.normals.get_mut(index) {
            *normal = transform(*normal, 0.0).as_vec3();
        }
        if let Some(tangent) = mesh.tangents.get_mut(index) {
            *tangent = transform(tangent.truncate(), 0.0).as_vec3().extend(tangent.w);
        }
    }
    let (origin, positions) = origin::rebase_positions(world_positions.iter().copied());
    mesh.positions = positions;
    Ok(origin)
}
