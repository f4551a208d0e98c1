//! One bit per pixel: whether an occluder covers it.
//!
//! Vertices are homogeneous pixel coordinates (x·w, y·w, w) with y up, so triangles that extend
//! behind the camera need no clipping: Olano and Greer, "Triangle Scan Conversion using 2D
//! Homogeneous Coordinates", 1997.

use std::ops::Range;

use glam::{UVec2, Vec2, Vec3A, Vec3Swizzles, Vec4};

const WORD_BITS: usize = u64::BITS as usize;

#[derive(Default)]
pub(super) struct CoverageBuffer {
    size: Vec2,
    words_per_row: usize,
    words: Vec<u64>,
}

impl CoverageBuffer {
    pub fn clear(&mut self, size: UVec2) {
        (self.size, self.words_per_row) = (size.as_vec2(), (size.x as usize).div_ceil(WORD_BITS));
        self.words.clear();
        self.words.resize(self.words_per_row * size.y as usize, 0);
    }

    /// Whether every pixel that this rectangle touches is covered.
    pub fn is_rect_occluded(&self, min_px: Vec2, max_px: Vec2) -> bool {
        let [min, max] = [min_px.floor(), max_px.ceil()]
            .map(|corner| corner.clamp(Vec2::ZERO, self.size).as_usizevec2());
        (min.y..max.y).all(|row| {
            let words = &self.words[row * self.words_per_row..];
            compute_word_masks(min.x..max.x).all(|(word, mask)| words[word] & mask == mask)
        })
    }

    /// Covers the pixels whose centers are inside the triangle, if it is counter-clockwise. The part
    /// nearer than `near_w` is clipped.
    pub fn rasterize_triangle(&mut self, [a, b, c]: [Vec3A; 3], near_w: f32) {
        let is_below_min = |point: Vec3A| point.cmplt(Vec3A::Z * near_w);
        let is_above_max = |point: Vec3A| point.xy().cmpgt(self.size * point.z);
        if (is_below_min(a) & is_below_min(b) & is_below_min(c)).any()
            || (is_above_max(a) & is_above_max(b) & is_above_max(c)).any()
        {
            return;
        }
        // A pixel (x, y, 1) is inside where its dot product with every edge is positive.
        let edge_functions = [b.cross(c), c.cross(a), a.cross(b)];
        let determinant = edge_functions[0].dot(a);
        if !(f32::MIN_POSITIVE..f32::MAX).contains(&determinant) {
            return;
        }
        let near_plane = Vec3A::Z * determinant / near_w
            - edge_functions[0]
            - edge_functions[1]
            - edge_functions[2];
        let edges = [edge_functions[0], edge_functions[1], edge_functions[2], near_plane];
        let [edge_ddx, edge_ddy, constant] =
            [0, 1, 2].map(|axis| Vec4::from(edges.map(|edge| edge[axis])));
        let is_left_edge = edge_ddx.cmpge(Vec4::ZERO);
        // The offset gives a horizontal edge an intersection with every row.
        let columns_per_unit = -(edge_ddx + f32::MIN_POSITIVE).recip();

        let (mut bottom, mut top) = (0.0, self.size.y);
        if a.z.min(b.z).min(c.z) > 0.0 {
            let rows = Vec3A::new(a.y, b.y, c.y) / Vec3A::new(a.z, b.z, c.z);
            (bottom, top) = (rows.min_element(), rows.max_element().min(top));
        }
        for row in (bottom + 0.5) as usize..(top + 0.5) as usize {
            let crossings = (edge_ddy * (row as f32 + 0.5) + constant) * columns_per_unit;
            let left = Vec4::select(is_left_edge, crossings, Vec4::ZERO).max_element();
            let right = Vec4::select(is_left_edge, Vec4::MAX, crossings).min_element();
            let columns = (left + 0.5) as usize..(right.min(self.size.x) + 0.5) as usize;
            let words = &mut self.words[row * self.words_per_row..];
            compute_word_masks(columns).for_each(|(word, mask)| words[word] |= mask);
        }
    }
}

/// Returns the index and the bit mask of each word that the column range touches.
fn compute_word_masks(Range { start, end }: Range<usize>) -> impl Iterator<Item = (usize, u64)> {
    let words = if start < end { start / WORD_BITS..end.div_ceil(WORD_BITS) } else { 0..0 };
    words.map(move |word| {
        let from_start = u64::MAX << start.saturating_sub(word * WORD_BITS);
        (word, from_start & (u64::MAX >> ((word + 1) * WORD_BITS).saturating_sub(end)))
    })
}

#[cfg(test)]
mod tests {
    use glam::{Mat3A, uvec2};

    use super::*;

    #[test]
    fn coverage_matches_ray_triangle_intersection() {
        const NEAR_W: f32 = 0.5;
        let (size, mut random) = (uvec2(150, 40), fastrand::Rng::with_seed(5));
        let (mut buffer, mut covered_count) = (CoverageBuffer::default(), 0);
        for _ in 0..200 {
            // Some vertices are behind the near plane, and some behind the camera.
            let vertices = [(); 3].map(|()| {
                let unit = Vec3A::new(random.f32(), random.f32(), random.f32());
                unit * Vec3A::new(400.0, 100.0, 4.0) - Vec3A::new(100.0, 20.0, 1.0)
            });
            buffer.clear(size);
            buffer.rasterize_triangle(vertices, NEAR_W);
            let matrix = Mat3A::from_cols(vertices[0], vertices[1], vertices[2]);
            for index in 0..size.element_product() {
                let pixel = uvec2(index % size.x, index / size.x).as_vec2();
                // The ray through the pixel is a combination of the vertices, and hits at w = 1 / sum.
                let weights = matrix.inverse() * Vec3A::from((pixel + 0.5).extend(1.0));
                let margin = weights.min_element().min(NEAR_W.recip() - weights.element_sum());
                if margin.abs() > 1e-3 {
                    let expected = margin > 0.0 && matrix.determinant() > 0.0;
                    assert_eq!(
                        buffer.is_rect_occluded(pixel, pixel + 1.0),
                        expected,
                        "{pixel} {vertices:?}"
                    );
                    covered_count += u32::from(expected);
                }
            }
        }
        assert!(covered_count > 10_000, "only {covered_count} pixels were covered");
    }
}
