//! Point and spot lights. A grid over the level's x and z lists the four strongest in each cell,
//! which bounds the shader's light loop.

use std::f32::consts::PI;

use encase::ShaderType;
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use crate::level::{Aabb, PunctualLight};

/// A cell stores each light's index plus 1 in a byte, and 0 for none.
pub(super) const MAX_LIGHTS: usize = 255;
pub(super) const GRID_SIZE: u32 = 256;
const LIGHTS_PER_CELL: usize = 4;
/// The illuminance at which a white surface has a color of 1: late twilight.
const WHITE_LUX: f32 = 10.0 * PI;
/// If the strongest light exceeds this, all lights are scaled down by the same factor.
const MAX_CANDELA: f32 = 800.0;
/// A light's range ends where its contribution falls to this.
const MIN_CONTRIBUTION: f32 = 0.004;
const MIN_CONE_COS_RANGE: f32 = 1e-3;
const MIN_GRID_SIZE_M: f32 = 1e-6;

#[derive(Clone, Copy, Debug, Default, ShaderType)]
pub(super) struct GpuLight {
    position: Vec3,
    inverse_range_squared: f32,
    color: Vec3,
    cone_offset: f32,
    cone_axis: Vec3,
}

impl GpuLight {
    fn from_light(light: &PunctualLight, intensity_scale: f32) -> Self {
        let color = light.candela * intensity_scale / WHITE_LUX;
        let range_m =
            light.range_m.unwrap_or(f32::MAX).min((color.max_element() / MIN_CONTRIBUTION).sqrt());
        // The cone's attenuation is `saturate(dot(axis, from_light) + offset)`: 1 for a point light.
        let (cone_axis, cone_offset) =
            light.cone_radians.map_or((Vec3::ZERO, 1.0), |(inner, outer)| {
                let scale = (inner.cos() - outer.cos()).max(MIN_CONE_COS_RANGE).recip();
                (light.direction * scale, -outer.cos() * scale)
            });
        Self {
            position: light.position,
            inverse_range_squared: range_m.powi(-2),
            color,
            cone_offset,
            cone_axis,
        }
    }

    fn compute_bounds(&self) -> Aabb {
        Aabb::from_center(self.position, self.inverse_range_squared.sqrt().recip())
    }
}

/// Returns the [`MAX_LIGHTS`] strongest lights, strongest first.
fn select_lights(lights: &[PunctualLight]) -> Vec<GpuLight> {
    let mut lights: Vec<_> =
        lights.iter().filter(|light| light.candela.max_element() > 0.0).collect();
    lights.sort_by(|a, b| b.candela.max_element().total_cmp(&a.candela.max_element()));
    let intensity_scale =
        lights.first().map_or(1.0, |light| (MAX_CANDELA / light.candela.max_element()).min(1.0));
    lights
        .iter()
        .take(MAX_LIGHTS)
        .map(|light| GpuLight::from_light(light, intensity_scale))
        .collect()
}

/// Returns the AABB of each light's range.
pub(super) fn compute_light_bounds(lights: &[PunctualLight]) -> Vec<Aabb> {
    select_lights(lights).iter().map(GpuLight::compute_bounds).collect()
}

pub(super) struct LightGrid {
    pub lights: Vec<GpuLight>,
    /// Row by row along z. Each cell is sorted by decreasing contribution.
    pub cells: Vec<[u8; LIGHTS_PER_CELL]>,
    pub origin_xz: Vec2,
    pub cells_per_m: Vec2,
}

impl LightGrid {
    pub fn new(lights: &[PunctualLight], level_bounds: Aabb) -> Self {
        let lights = select_lights(lights);
        let bounds = lights.iter().map(GpuLight::compute_bounds).fold(Aabb::default(), Aabb::union);
        let [origin_xz, end_xz] = [bounds.min, bounds.max]
            .map(|corner| corner.clamp(level_bounds.min, level_bounds.max).xz());
        let cells_per_m = GRID_SIZE as f32 / (end_xz - origin_xz).max(Vec2::splat(MIN_GRID_SIZE_M));
        let mut grid = Self { lights, cells: Vec::new(), origin_xz, cells_per_m };

        let mut weighted_cells = vec![[(0.0, 0_u8); LIGHTS_PER_CELL]; GRID_SIZE.pow(2) as usize];
        for (light_id, light) in (1..=u8::MAX).zip(&grid.lights) {
            let Aabb { min, max } = light.compute_bounds();
            let (first, last) = (grid.find_cell(min), grid.find_cell(max));
            for (x, z) in (first.y..=last.y).flat_map(|z| (first.x..=last.x).map(move |x| (x, z))) {
                let center = origin_xz + (IVec2::new(x, z).as_vec2() + 0.5) / cells_per_m;
                let weight =
                    light.color.max_element() / center.distance_squared(light.position.xz());
                let cell = &mut weighted_cells[(z * GRID_SIZE as i32 + x) as usize];
                if let Some(index) =
                    cell.iter().position(|(other_weight, _)| weight > *other_weight)
                {
                    cell[index..].rotate_right(1);
                    cell[index] = (weight, light_id);
                }
            }
        }
        grid.cells = weighted_cells.iter().map(|cell| cell.map(|(_, light_id)| light_id)).collect();
        grid
    }

    fn find_cell(&self, point: Vec3) -> IVec2 {
        let cell = ((point.xz() - self.origin_xz) * self.cells_per_m).as_ivec2();
        cell.clamp(IVec2::ZERO, IVec2::splat(GRID_SIZE as i32 - 1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cell_lists_four_nearest_lights_in_range() {
        let create_light = |x: f32| PunctualLight {
            position: Vec3::X * x,
            candela: Vec3::splat(500.0),
            range_m: Some(20.0),
            direction: Vec3::NEG_Z,
            cone_radians: None,
        };
        let lights = [0.0, 3.0, 7.0, 12.0, 18.0, 60.0].map(create_light);
        let grid = LightGrid::new(&lights, Aabb::from_center(Vec3::ZERO, 100.0));
        let find_light_positions = |x: f32| -> Vec<f32> {
            let cell = grid.find_cell(Vec3::X * x);
            let light_ids = grid.cells[(cell.y * GRID_SIZE as i32 + cell.x) as usize].into_iter();
            light_ids
                .filter(|&id| id > 0)
                .map(|id| grid.lights[usize::from(id) - 1].position.x)
                .collect()
        };
        assert_eq!(find_light_positions(8.5), [7.0, 12.0, 3.0, 0.0]);
        assert_eq!(find_light_positions(30.0), [18.0, 12.0]);
        assert_eq!(find_light_positions(70.0), [60.0]);
    }

    #[test]
    fn uniform_layout_matches_wgsl() {
        crate::render::shaders::assert_uniform_layout::<GpuLight>("scene/mesh");
        let source = include_str!("../../../shaders/scene/lighting.wgsl");
        assert!(source.contains(&format!("const MAX_LIGHTS = {MAX_LIGHTS};")));
    }
}
