//! Staircases, with sloped curbs and lanterns on both sides.

use glam::{Quat, Vec3, vec3};

use crate::{
    layout::{self, Staircase},
    masonry::{FIELDSTONE, MasonryStyle},
    palette,
    props::lanterns,
    scene::Scene,
};

const STEP_HEIGHT_M: f32 = 0.3;
const STEPS_PER_CURB_BLOCK: u8 = 2;
const STEPS_PER_LANTERN: u8 = 14;
const CURB_STYLE: MasonryStyle =
    FIELDSTONE.with_color(palette::DARK_STONE).with_block_size(0.6, 0.7, 0.6);

pub fn add_stairs(scene: &mut Scene) {
    for staircase in layout::STAIRS {
        add_staircase(scene, staircase);
    }
}

fn add_staircase(scene: &mut Scene, Staircase { bottom, top, half_width_m }: Staircase) {
    let step_count = ((top.y - bottom.y) / STEP_HEIGHT_M).round() as u8;
    let step = (top - bottom) / f32::from(step_count);
    let half_width = Vec3::X * half_width_m;
    let tread_style = FIELDSTONE.with_color(palette::STONE * 0.62).with_block_size(1.3, 0.7, 1.2);
    let tread_size = tread_style.block_size;
    for index in 0..step_count {
        // A tread block is deeper than one step, so it extends under the steps above it.
        let edge = bottom + step * f32::from(index);
        let tread_base =
            edge + vec3(0.0, step.y - tread_size.y - 0.01, step.z.signum() * tread_size.z / 2.0);
        tread_style.add_wall(scene, tread_base - half_width, tread_base + half_width, tread_size.y);
        for x_sign in [-1.0, 1.0] {
            let curb_position = edge + Vec3::X * x_sign * (half_width_m + 0.2);
            if index % STEPS_PER_CURB_BLOCK == 1 {
                let length_m = step.length() * f32::from(STEPS_PER_CURB_BLOCK);
                let size = vec3(0.5, scene.rng.sample_f32(1.3..1.5), length_m);
                let rotation = Quat::from_rotation_x(-(step.y / step.z).atan());
                CURB_STYLE.add_block(scene, size, rotation, curb_position - Vec3::Y * 0.2);
            }
            // Lanterns alternate sides. One on the top 3 steps would block the view from above.
            let lantern_phase = if x_sign > 0.0 { 2 + STEPS_PER_LANTERN } else { 2 };
            if index % (2 * STEPS_PER_LANTERN) == lantern_phase && index + 3 < step_count {
                let base = curb_position + Vec3::Y * 0.5;
                lanterns::add_post_lantern(scene, base, Vec3::NEG_X * x_sign);
            }
        }
    }
}
