//! The ruined aqueduct west of the tower, positioned to be silhouetted against the horizon.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use crate::{
    masonry::{FIELDSTONE, MasonryStyle},
    props::rocks,
    scene::Scene,
};

const WEST_END: Vec2 = vec2(-88.0, -58.0);
const EAST_END: Vec2 = vec2(-3.0, -84.0);
const ARCH_BASE_Y_M: f32 = 21.0;
const ARCH_INTACT_FRACTIONS: [f32; 9] = [1.0, 1.0, 1.0, 0.35, 0.0, 1.0, 1.0, 1.0, 0.3];
const PILLAR_STYLE: MasonryStyle = FIELDSTONE.with_block_size(2.0, 1.5, 2.6);
const ARCH_STYLE: MasonryStyle = FIELDSTONE.with_block_size(1.3, 1.2, 2.3);
const DECK_STYLE: MasonryStyle = FIELDSTONE.with_block_size(2.4, 1.1, 2.8);

pub fn add_aqueduct(scene: &mut Scene) {
    for (index, intact_fraction) in ARCH_INTACT_FRACTIONS.into_iter().enumerate() {
        let [start, end] = [index, index + 1].map(|pillar_index| {
            let t = pillar_index as f32 / ARCH_INTACT_FRACTIONS.len() as f32;
            let xz = WEST_END.lerp(EAST_END, t);
            vec3(xz.x, ARCH_BASE_Y_M, xz.y)
        });
        let pillar_base = scene.sample_footprint(start.xz(), 2.0).base - Vec3::Y;
        let deck_y_m = ARCH_BASE_Y_M + start.distance(end) / 2.0 + 0.5;
        let pillar_top_y_m = if intact_fraction == 0.0 { ARCH_BASE_Y_M - 7.0 } else { deck_y_m };
        PILLAR_STYLE.add_pillar(scene, pillar_base, pillar_top_y_m, end - start);
        let (arch_start, arch_end) = (start.move_towards(end, 0.4), end.move_towards(start, 0.4));
        ARCH_STYLE.add_arch(scene, arch_start, arch_end, intact_fraction);
        if intact_fraction == 1.0 {
            let [deck_start, deck_end] = [start, end].map(|point| point.with_y(deck_y_m - 0.4));
            DECK_STYLE.add_ruined_wall(scene, deck_start, deck_end, [2.2, 1.8]);
        } else {
            rocks::add_rubble(scene, start.midpoint(end).xz(), 5.0, 1.6, 9);
        }
    }
}
