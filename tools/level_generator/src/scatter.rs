//! Distributes rocks, trees, grass and flagstones over the terrain by rejection sampling.

use glam::{Vec2, Vec3Swizzles, vec2};

use crate::{
    heightfield::compute_valley_radius,
    layout::{self, compute_clearance_m},
    masonry::FIELDSTONE,
    noise::Noise,
    props::{rocks, vegetation},
    scene::{Footprint, Scene},
};

/// Excludes the chasm. Vegetation ignores it north of the tower, where the valley floor is lower.
const MIN_TERRAIN_Y_M: f32 = 0.0;
const ROCK_CLUSTER_COUNT: u32 = 170;
const DEAD_TREE_ATTEMPTS: u32 = 70;
const PINE_ATTEMPTS: u32 = 3600;
const GRASS_ATTEMPTS: u32 = 9000;
/// Pines are placed where this noise octave is high, and dead trees where it is low.
const FOREST_WAVELENGTH_M: f32 = 45.0;

pub fn scatter_props(scene: &mut Scene) {
    let noise = Noise::from_seed(scene.seed + 1);
    scatter_rock_clusters(scene);
    add_spawn_foreground(scene);
    scatter_dead_trees(scene, &noise);
    scatter_pines(scene, &noise);
    scatter_grass(scene, &noise);
    for (center, radius_m) in layout::PAVED_AREAS {
        scatter_flagstones(scene, &noise, center, radius_m);
    }
}

/// Each cluster is one large rock, with successively smaller ones farther from its center.
fn scatter_rock_clusters(scene: &mut Scene) {
    for _ in 0..ROCK_CLUSTER_COUNT {
        let center = scene.rng.sample_disk(Vec2::ZERO, 118.0);
        let max_radius_m = 0.9 + 3.4 * scene.rng.sample_f32(0.0..1.0).powi(3);
        for index in 0..scene.rng.sample_u8(3..7) {
            let xz = scene.rng.sample_disk(center, max_radius_m * (0.3 + 0.55 * f32::from(index)));
            try_add_rock(scene, xz, max_radius_m / (1.0 + 0.7 * f32::from(index)));
        }
    }
}

/// Adds the rocks and the tree in the foreground of the view from the spawn point.
fn add_spawn_foreground(scene: &mut Scene) {
    for (x, z, radius_m) in [
        (-9.5, -13.0, 3.6),
        (-14.0, -17.0, 2.8),
        (11.0, -12.5, 3.8),
        (15.0, -17.0, 3.8),
        (7.0, -19.0, 2.2),
        (-4.0, -19.0, 2.0),
    ] {
        try_add_rock(scene, layout::OVERLOOK.xz() + vec2(x, z), radius_m);
    }
    vegetation::add_dead_tree(scene, layout::OVERLOOK.xz() + vec2(13.0, -19.5), 15.0);
}

fn scatter_dead_trees(scene: &mut Scene, noise: &Noise) {
    for _ in 0..DEAD_TREE_ATTEMPTS {
        let xz = scene.rng.sample_disk(Vec2::ZERO, 100.0);
        let height_m = scene.rng.sample_f32(5.0..10.0);
        if noise.sample_simplex(xz, FOREST_WAVELENGTH_M) < 0.1
            && compute_clearance_m(xz) > 1.5
            && allows_vegetation(scene, xz)
            && xz.distance(layout::OVERLOOK.xz()) > 30.0
        {
            vegetation::add_dead_tree(scene, xz, height_m);
        }
    }
}

fn scatter_pines(scene: &mut Scene, noise: &Noise) {
    for _ in 0..PINE_ATTEMPTS {
        let xz = scene.rng.sample_disk(vec2(0.0, -50.0), 220.0);
        // Increases toward the valley's rim and decreases beyond it.
        let density = noise.sample_simplex(xz, FOREST_WAVELENGTH_M)
            + 0.9 * (xz.length().min(118.0) / 112.0 - 0.85)
            - 0.6 * (compute_valley_radius(xz) - 1.2).max(0.0);
        if density > 0.3
            && compute_clearance_m(xz) > 3.0
            && allows_vegetation(scene, xz)
            && xz.distance(layout::OVERLOOK.xz()) > 36.0
        {
            vegetation::add_pine(scene, xz);
        }
    }
}

/// Grass is limited to 6 m around the exclusion zone, where the player sees it at close range.
fn scatter_grass(scene: &mut Scene, noise: &Noise) {
    for _ in 0..GRASS_ATTEMPTS {
        let xz = scene.rng.sample_disk(Vec2::ZERO, 105.0);
        if (0.0..6.0).contains(&compute_clearance_m(xz))
            && xz.distance(layout::OVERLOOK.xz()) > 7.0
            && noise.sample_simplex(xz, 5.0) > -0.1
            && allows_vegetation(scene, xz)
        {
            vegetation::add_grass_tuft(scene, xz);
        }
    }
}

/// Fills a disk with a staggered grid of tiles, which grass replaces toward the edge.
fn scatter_flagstones(scene: &mut Scene, noise: &Noise, center: Vec2, radius_m: f32) {
    const TILE_SIZE_M: f32 = 1.3;
    let max_index = (radius_m / TILE_SIZE_M) as i16;
    for row in -max_index..=max_index {
        for column in -max_index..=max_index {
            let cell = vec2(f32::from(column) + f32::from(row % 2) / 2.0, row.into());
            let xz = center + cell * TILE_SIZE_M;
            let Footprint { base, height_range_m } = scene.sample_footprint(xz, TILE_SIZE_M / 2.0);
            let warped_radius =
                xz.distance(center) / radius_m + 0.6 * noise.sample_simplex(xz, 4.0);
            if warped_radius < scene.rng.sample_f32(0.3..1.0) && height_range_m < 0.08 {
                let corners = [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, -1.0), vec2(-1.0, 1.0)];
                let outline = corners.map(|corner| {
                    (corner + scene.rng.sample_cube().xz() * 0.08) * TILE_SIZE_M * 0.46
                });
                FIELDSTONE.add_paving_tile(scene, &outline, base);
            } else if warped_radius < 1.2 && allows_vegetation(scene, xz) {
                let grass_xz = scene.rng.sample_disk(xz, TILE_SIZE_M / 2.0);
                vegetation::add_grass_tuft(scene, grass_xz);
            }
        }
    }
}

/// Adds a rock unless `xz` is near the exclusion zone, in the chasm or on a cliff.
fn try_add_rock(scene: &mut Scene, xz: Vec2, radius_m: f32) {
    let Footprint { base, height_range_m } = scene.sample_footprint(xz, radius_m * 0.6);
    if compute_clearance_m(xz) > radius_m
        && base.y > MIN_TERRAIN_Y_M
        && height_range_m < 2.0 * radius_m
    {
        rocks::add_rock(scene, base, radius_m);
    }
}

fn allows_vegetation(scene: &Scene, xz: Vec2) -> bool {
    let Footprint { base, height_range_m } = scene.sample_footprint(xz, 0.8);
    (base.y > MIN_TERRAIN_Y_M || xz.y < layout::TOWER.z) && height_range_m < 1.2
}
