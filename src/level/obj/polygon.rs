//! Polygon triangulation: a fan where that is valid, and ear clipping for concave polygons.

use earcut::{Earcut, utils3d::project3d_to_2d};
use glam::Vec3;

/// Yields the vertex indices of each face.
pub(super) fn iterate_faces(mesh: &tobj::Mesh) -> impl Iterator<Item = &[u32]> {
    // `face_arities` is empty if all faces are triangles.
    let arities = mesh.face_arities.iter().copied().chain(std::iter::repeat(3));
    let mut remaining = &mesh.indices[..];
    arities.map_while(move |arity| remaining.split_off(..arity as usize))
}

/// Appends the triangles of `face` to `triangles`.
pub(super) fn triangulate_face(positions: &[Vec3], face: &[u32], triangles: &mut Vec<[u32; 3]>) {
    if let &[a, b, c] = face {
        return triangles.push([a, b, c]);
    }
    let fan = (1..face.len() - 1).map(|index| [face[0], face[index], face[index + 1]]);
    let fan_normals = fan.clone().map(|triangle| compute_area_normal(positions, triangle));
    let normal: Vec3 = fan_normals.clone().sum();
    if fan_normals.into_iter().all(|fan_normal| fan_normal.dot(normal) >= 0.0) {
        triangles.extend(fan);
    } else {
        triangles.extend(clip_ears(positions, face, normal));
    }
}

/// Returns the triangle's normal, scaled by twice its area.
pub(super) fn compute_area_normal(positions: &[Vec3], triangle: [u32; 3]) -> Vec3 {
    let [a, b, c] = triangle.map(|index| positions[index as usize]);
    (b - a).cross(c - a)
}

/// Returns n − 2 triangles for n vertices, wound to face along `normal`.
fn clip_ears(positions: &[Vec3], face: &[u32], normal: Vec3) -> Vec<[u32; 3]> {
    let origin = positions[face[0] as usize];
    let vertices: Vec<[f64; 3]> =
        face.iter().map(|&index| (positions[index as usize] - origin).as_dvec3().into()).collect();
    let (mut projected, mut ears) = (Vec::new(), Vec::<u32>::new());
    if project3d_to_2d(&vertices, vertices.len(), &mut projected) {
        Earcut::new().earcut(projected, &[], &mut ears);
    }
    let orient_triangle = |ear: &[u32; 3]| {
        let [a, b, c] = ear.map(|index| face[index as usize]);
        let is_reversed = compute_area_normal(positions, [a, b, c]).dot(normal) < 0.0;
        if is_reversed { [a, c, b] } else { [a, b, c] }
    };
    let mut triangles: Vec<_> = ears.as_chunks().0.iter().map(orient_triangle).collect();
    // Collinear vertices form no ear. Degenerate triangles keep them, and keep the count exact.
    let skipped = face.iter().enumerate().filter(|(index, _)| !ears.contains(&(*index as u32)));
    let degenerate_triangles =
        skipped.map(|(_, &index)| [index; 3]).chain(std::iter::repeat([face[0]; 3]));
    triangles.extend(degenerate_triangles.take((face.len() - 2).saturating_sub(triangles.len())));
    triangles
}
