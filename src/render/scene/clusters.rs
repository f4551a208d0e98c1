//! Splits a large mesh into compact clusters, which are culled and simplified independently.

use glam::Vec3;

use crate::level::{Aabb, Mesh};

const MAX_TRIANGLES: usize = 4096;

/// Splits the triangles at the median of their longest axis until each cluster is small enough.
pub(super) fn split_into_clusters(mesh: &Mesh) -> Vec<Vec<[u32; 3]>> {
    let with_first_vertex = |triangle: &[u32; 3]| (mesh.positions[triangle[0] as usize], *triangle);
    split_at_median(&mut mesh.triangles.iter().map(with_first_vertex).collect::<Vec<_>>())
}

fn split_at_median(triangles: &mut [(Vec3, [u32; 3])]) -> Vec<Vec<[u32; 3]>> {
    if triangles.len() <= MAX_TRIANGLES {
        return vec![triangles.iter().map(|(_, triangle)| *triangle).collect()];
    }
    let axis =
        Aabb::from_iter(triangles.iter().map(|(position, _)| *position)).get_size().max_position();
    let median = triangles.len() / 2;
    triangles.select_nth_unstable_by(median, |a, b| a.0[axis].total_cmp(&b.0[axis]));
    let (lower, upper) = triangles.split_at_mut(median);
    let (mut clusters, upper_clusters) =
        rayon::join(|| split_at_median(lower), || split_at_median(upper));
    clusters.extend(upper_clusters);
    clusters
}
