//! Finds faces that coincide with an opposite face. SketchUp and other tools export a two-sided
//! surface as such a pair, which z-fights unless each face is back-face culled.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use rayon::prelude::*;

/// Returns, for each face of each mesh, whether another face has its positions in reverse order.
///
/// It compares polygons, because the two faces of a pair can have different triangulations.
pub(super) fn find_coincident_faces(meshes: &[tobj::Mesh]) -> Vec<Vec<bool>> {
    let hashes: Vec<Vec<[u64; 2]>> = meshes.par_iter().map(hash_faces).collect();
    let mut forward_hashes: Vec<u64> =
        hashes.iter().flatten().map(|[forward, _]| *forward).collect();
    forward_hashes.par_sort_unstable();
    let has_opposite = |[forward, reverse]: &[u64; 2]| {
        forward != reverse && forward_hashes.binary_search(reverse).is_ok()
    };
    hashes.par_iter().map(|hashes| hashes.par_iter().map(has_opposite).collect()).collect()
}

/// Hashes the directed edges of each face, forward and reversed. The sum over the edges does not
/// depend on which vertex is first.
fn hash_faces(mesh: &tobj::Mesh) -> Vec<[u64; 2]> {
    let hasher = BuildHasherDefault::<DefaultHasher>::new();
    // Adding zero turns −0 into 0.
    let hash_position =
        |position: &[f32; 3]| hasher.hash_one(position.map(|x| (x + 0.0).to_bits()));
    let vertex_hashes: Vec<u64> = mesh.positions.as_chunks().0.iter().map(hash_position).collect();
    let hash_edge = |start: u32, end: u32| {
        vertex_hashes[start as usize].wrapping_mul(vertex_hashes[end as usize].rotate_left(29) | 1)
    };
    let hash_face = |face: &[u32]| {
        let edges = face.iter().zip(face.iter().cycle().skip(1));
        edges.fold([0_u64; 2], |[forward, reverse], (&start, &end)| {
            [
                forward.wrapping_add(hash_edge(start, end)),
                reverse.wrapping_add(hash_edge(end, start)),
            ]
        })
    };
    super::polygon::iterate_faces(mesh).map(hash_face).collect()
}
