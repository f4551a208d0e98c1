//! Walls, arches, columns and paving, assembled from one mesh per block.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, EulerRot, Quat, Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use crate::{
    material::Material,
    math::{align_x_axis, azimuth_to_direction},
    mesh::Mesh,
    palette,
    scene::Scene,
};

/// Adjacent blocks overlap by this distance, which prevents light leaks at the joints.
const OVERLAP_M: f32 = 0.06;

/// The probability that a tile in a circular paving's outer ring is omitted, per meter of radius.
const MISSING_TILE_PROBABILITY_PER_M: f32 = 0.018;

/// Distant paving joints are narrower than a pixel, and would alias if they were darker.
const PAVING_MIN_AO_FACTOR: f32 = 0.6;

#[derive(Clone, Copy)]
pub struct MasonryStyle {
    pub material: Material,
    pub color: Vec3,
    /// A block's length, height and depth.
    pub block_size: Vec3,
}

pub const FIELDSTONE: MasonryStyle = MasonryStyle {
    material: Material::Stone,
    color: palette::STONE,
    block_size: vec3(1.1, 0.58, 0.7),
};

pub const MARBLE: MasonryStyle = FIELDSTONE.with_color(palette::PALE_STONE);

impl MasonryStyle {
    pub const fn with_color(self, color: Vec3) -> Self {
        Self { color, ..self }
    }

    pub const fn with_block_size(self, length_m: f32, height_m: f32, depth_m: f32) -> Self {
        Self { block_size: vec3(length_m, height_m, depth_m), ..self }
    }

    /// Adds one beveled box, with random variation of its rotation, bevel and depth.
    pub fn add_block(self, scene: &mut Scene, size: Vec3, rotation: Quat, center: Vec3) {
        let [yaw, pitch, roll] = (scene.rng.sample_cube() * 0.012).to_array();
        let bevel_m = self.block_size.y * scene.rng.sample_f32(0.06..0.11);
        let rotation = rotation * Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll);
        let size = size + vec3(0.0, 0.0, scene.rng.sample_f32(0.0..0.14) * self.block_size.y);
        let mesh = Mesh::build_beveled_box(size, bevel_m).rotate_by(rotation).translate_by(center);
        scene.add_object(self.material, self.color, mesh);
    }

    /// Fills a wall of `wall_size` (length, height) with staggered rows of blocks.
    ///
    /// `evaluate_curve` maps arc length to a point on the wall's base. `is_closed` is true if that
    /// curve is a loop. `has_block` filters blocks by the (arc length, height) of their center.
    fn add_block_rows(
        self,
        scene: &mut Scene,
        wall_size: Vec2,
        is_closed: bool,
        evaluate_curve: impl Fn(f32) -> Vec3,
        has_block: impl Fn(Vec2) -> bool,
    ) {
        let blocks_per_row = (wall_size.x / self.block_size.x).round().max(1.0);
        for row in 0..(wall_size.y / self.block_size.y).round() as u16 {
            let y_m = (f32::from(row) + 0.5) * self.block_size.y;
            let stagger = f32::from(row % 2) / 2.0;
            let mut joints_m: Vec<f32> = (0..=blocks_per_row as u16)
                .map(|index| {
                    let jitter = scene.rng.sample_f32(-0.16..0.16);
                    (f32::from(index) + stagger + jitter) * wall_size.x / blocks_per_row
                })
                .collect();
            if !is_closed {
                joints_m[0] = 0.0;
            }
            joints_m[blocks_per_row as usize] = joints_m[0] + wall_size.x;
            for &[start_m, end_m] in joints_m.array_windows() {
                if has_block(vec2(start_m.midpoint(end_m), y_m)) {
                    let (start, end) = (evaluate_curve(start_m), evaluate_curve(end_m));
                    let size = self.block_size.with_x(start.distance(end)) + OVERLAP_M;
                    let center = start.midpoint(end) + Vec3::Y * y_m;
                    self.add_block(scene, size, align_x_axis(end - start), center);
                }
            }
        }
    }

    pub fn add_wall(self, scene: &mut Scene, start: Vec3, end: Vec3, height_m: f32) {
        let wall_size = vec2(start.distance(end), height_m);
        let evaluate_line = |distance_m| start.move_towards(end, distance_m);
        self.add_block_rows(scene, wall_size, false, evaluate_line, |_| true);
    }

    /// Adds a wall whose height interpolates `heights_m` from `start` to `end`, plus a sine wave.
    pub fn add_ruined_wall(self, scene: &mut Scene, start: Vec3, end: Vec3, heights_m: [f32; 2]) {
        let (length_m, phase) = (start.distance(end), scene.rng.sample_f32(0.0..TAU));
        let compute_height_m = |distance_m: f32| {
            heights_m[0]
                + (heights_m[1] - heights_m[0]) * distance_m / length_m
                + 0.6 * self.block_size.y * (distance_m * 1.1 / self.block_size.x + phase).sin()
        };
        let wall_size = vec2(length_m, heights_m[0].max(heights_m[1]) + self.block_size.y);
        let evaluate_line = |distance_m| start.move_towards(end, distance_m);
        self.add_block_rows(scene, wall_size, false, evaluate_line, |center| {
            center.y < compute_height_m(center.x)
        });
    }

    /// `has_block` receives each block's azimuth, from -π to π, and its height above `base`.
    pub fn add_circular_wall(
        self,
        scene: &mut Scene,
        base: Vec3,
        radius_m: f32,
        height_m: f32,
        has_block: impl Fn(f32, f32) -> bool,
    ) {
        let wall_size = vec2(TAU * radius_m, height_m);
        let evaluate_circle =
            |arc_length_m: f32| base + azimuth_to_direction(arc_length_m / radius_m) * radius_m;
        self.add_block_rows(scene, wall_size, true, evaluate_circle, |center| {
            has_block((center.x / radius_m + PI) % TAU - PI, center.y)
        });
    }

    /// Adds the first `intact_fraction` of a semicircular arch from `start` to `end`.
    pub fn add_arch(self, scene: &mut Scene, start: Vec3, end: Vec3, intact_fraction: f32) {
        let radius_m = start.distance(end) / 2.0;
        // Odd, so that there is a keystone.
        let wedge_count = (PI * radius_m / self.block_size.y / 1.15) as u16 | 1;
        let world_from_arch =
            Affine3A::from_rotation_translation(align_x_axis(end - start), start.midpoint(end));
        for index in 0..(f32::from(wedge_count) * intact_fraction) as u16 {
            let is_keystone = index == wedge_count / 2;
            let size = vec3(
                PI * radius_m / f32::from(wedge_count) + OVERLAP_M,
                self.block_size.x * if is_keystone { 1.25 } else { 1.0 },
                self.block_size.z + scene.rng.sample_f32(0.0..0.1),
            );
            let mut wedge = Mesh::build_beveled_box(size, self.block_size.y * 0.09);
            for position in &mut wedge.positions {
                position.x *= 1.0 + position.y / radius_m;
            }
            let angle = PI / 2.0 - PI * (f32::from(index) + 0.5) / f32::from(wedge_count);
            let wedge = wedge
                .translate_by(Vec3::Y * radius_m)
                .rotate_by(Quat::from_rotation_z(angle))
                .transform_by(world_from_arch);
            scene.add_object(self.material, self.color, wedge);
        }
    }

    /// Stacks blocks from `base` to the world height `top_y_m`, with their length along `x_axis`.
    pub fn add_pillar(self, scene: &mut Scene, base: Vec3, top_y_m: f32, x_axis: Vec3) {
        let block_count = ((top_y_m - base.y) / self.block_size.y).round().max(1.0);
        let block_height_m = (top_y_m - base.y) / block_count;
        for index in 0..block_count as u16 {
            let size = self.block_size.with_y(block_height_m + OVERLAP_M)
                * vec3(scene.rng.sample_f32(0.95..1.08), 1.0, 1.0);
            let center = base + Vec3::Y * (f32::from(index) + 0.5) * block_height_m;
            self.add_block(scene, size, align_x_axis(x_axis), center);
        }
    }

    /// Adds pillars at `start` and `end`, and the arch between them.
    pub fn add_archway(self, scene: &mut Scene, start: Vec3, end: Vec3, pillar_height_m: f32) {
        for base in [start, end] {
            self.add_pillar(scene, base - Vec3::Y * 0.4, base.y + pillar_height_m, end - start);
        }
        let arch_offset = Vec3::Y * pillar_height_m;
        self.add_arch(scene, start + arch_offset, end + arch_offset, 1.0);
    }

    /// Adds the lowest `intact_fraction` of a round column. Returns an intact column's height.
    pub fn add_column(
        self,
        scene: &mut Scene,
        base: Vec3,
        radius_m: f32,
        intact_fraction: f32,
    ) -> f32 {
        const SEGMENT_COUNT: u8 = 5;
        let (plinth_height_m, segment_height_m) = (radius_m * 0.9, radius_m * 2.1);
        let rotation = Quat::from_rotation_y(scene.rng.sample_f32(-0.05..0.05));
        let plinth_center = base + Vec3::Y * (plinth_height_m - 0.7 * radius_m);
        self.add_block(scene, vec3(2.9, 1.4, 2.9) * radius_m, rotation, plinth_center);
        let intact_count = (f32::from(SEGMENT_COUNT) * intact_fraction).ceil() as u8;
        for index in 0..intact_count {
            let segment_radius_m = radius_m * (1.0 - 0.035 * f32::from(index));
            let mut segment = build_column_segment(segment_radius_m, segment_height_m);
            if intact_fraction < 1.0 && index + 1 == intact_count {
                let fracture_slope = scene.rng.sample_cube().xz() * 0.5;
                for position in &mut segment.positions {
                    position.y *= 0.7 + position.xz().dot(fracture_slope) / segment_height_m;
                }
            }
            let offset = (scene.rng.sample_cube() * 0.02)
                .with_y(plinth_height_m + segment_height_m * f32::from(index));
            let segment = segment
                .rotate_by(Quat::from_rotation_y(f32::from(index) * 0.1))
                .translate_by(base + offset);
            scene.add_object(self.material, self.color, segment);
        }
        let shaft_top_m = plinth_height_m + segment_height_m * f32::from(SEGMENT_COUNT);
        if intact_fraction >= 1.0 {
            let capital =
                Mesh::revolve_profile(&[(0.8, -0.05), (0.95, 0.1), (1.3, 0.55), (0.0, 0.55)], 10)
                    .scale_by(Vec3::splat(radius_m))
                    .translate_by(base + Vec3::Y * shaft_top_m);
            scene.add_object(self.material, self.color, capital);
            let top_block_center = base + Vec3::Y * (shaft_top_m + 0.775 * radius_m);
            self.add_block(scene, vec3(2.7, 0.55, 2.7) * radius_m, rotation, top_block_center);
        }
        shaft_top_m + 1.05 * radius_m
    }

    /// Adds concentric rings of tiles. From a `radius_m` of 6, tiles near the edge are omitted at
    /// random.
    pub fn add_circular_paving(
        self,
        scene: &mut Scene,
        center: Vec3,
        radius_m: f32,
        ring_width_m: f32,
    ) {
        let center_outline: Vec<Vec2> = (0..10)
            .map(|index| azimuth_to_direction(TAU * index as f32 / 10.0).xz() * ring_width_m)
            .collect();
        self.add_paving_tile(scene, &center_outline, center);
        for ring_index in 1..(radius_m / ring_width_m).round() as u16 {
            let inner_m = f32::from(ring_index) * ring_width_m;
            let outer_m = f32::from(ring_index + 1) * ring_width_m;
            let tile_count = (TAU * outer_m / ring_width_m / 1.25) as u16;
            let phase = scene.rng.sample_f32(0.0..TAU);
            let style = if ring_index % 3 == 2 { self.with_color(self.color * 0.55) } else { self };
            let missing_probability =
                MISSING_TILE_PROBABILITY_PER_M * outer_m * (outer_m / radius_m).powi(8);
            for tile_index in 0..tile_count {
                let [left, right] = [tile_index, tile_index + 1].map(|index| {
                    let azimuth = phase + TAU * f32::from(index) / f32::from(tile_count);
                    azimuth_to_direction(azimuth).xz()
                });
                if !scene.rng.sample_bool(missing_probability) || radius_m < 6.0 {
                    let outline =
                        [left * inner_m, right * inner_m, right * outer_m, left * outer_m];
                    style.add_paving_tile(scene, &outline, center);
                }
            }
        }
    }

    /// Adds one randomly tilted tile. `outline` is a convex XZ polygon relative to `origin`.
    pub fn add_paving_tile(self, scene: &mut Scene, outline: &[Vec2], origin: Vec3) {
        let mut tile = Mesh::extrude_polygon(outline, 0.4, 0.022);
        let (pivot, jitter) = (outline[0].midpoint(outline[2]), scene.rng.sample_cube() * 0.005);
        for position in &mut tile.positions {
            position.y += 0.06 + jitter.y + (position.xz() - pivot).dot(jitter.xz());
        }
        scene.add_object(self.material, self.color, tile.translate_by(origin)).min_ao_factor =
            PAVING_MIN_AO_FACTOR;
    }
}

/// Returns a beveled, slightly tapered cylinder with its base at the origin.
pub fn build_column_segment(radius_m: f32, height_m: f32) -> Mesh {
    let bevel_m = radius_m * 0.09;
    let profile = [
        (0.0, 0.0),
        (radius_m - bevel_m, 0.0),
        (radius_m, bevel_m),
        (radius_m * 0.97, height_m - bevel_m),
        (radius_m * 0.97 - bevel_m, height_m),
        (0.0, height_m),
    ];
    Mesh::revolve_profile(&profile, 10)
}
