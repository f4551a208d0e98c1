//! The mask is continuous in world space, and the CPU lookup matches the GPU.

use glam::{Quat, UVec2, Vec3, vec3};
use scanwave::render::ViewMode;
use serde_json::json;

use crate::support::{GltfFile, RenderFixture, get_rgb};

const SIZE: UVec2 = UVec2::new(128, 96);

fn create_slab() -> GltfFile {
    GltfFile::new_floor(16.0).with_value("/nodes/0/extras", json!({"noise_mask": true}))
}

fn view_from_above(file: &GltfFile) -> RenderFixture {
    let mut fixture = RenderFixture::new(file.to_level());
    fixture.set_camera(vec3(0.3, 8.0, 0.4), vec3(0.3, 0.0, 0.2));
    fixture
}

#[test]
fn rotated_tiles_match_single_slab() {
    let mut tiles = GltfFile::new_with_shapes();
    for index in 0..64_u8 {
        let rotation = Quat::from_rotation_y(f32::from(index % 7) * std::f32::consts::FRAC_PI_2);
        let [x, z] = [index % 8, index / 8].map(|step| f32::from(step) * 2.0 - 7.0);
        tiles.add_node(json!({
            "mesh": GltfFile::SQUARE, "translation": [x, 0, z], "rotation": rotation.to_array(),
            "scale": [2, 1, 2], "extras": {"noise_mask": 1},
        }));
    }
    let [tiled, single] = [tiles, create_slab()]
        .map(|file| view_from_above(&file).render_linear_image(ViewMode::Mask, SIZE));
    let alphas = || single.pixels().map(|pixel| pixel[0]);
    assert!(alphas().any(|alpha| alpha < 0.35) && alphas().any(|alpha| alpha > 0.65));
    for (tile, alpha) in tiled.pixels().zip(alphas()) {
        assert!((tile[0] - alpha).abs() < 0.002, "{}, expected {alpha}", tile[0]);
    }
}

#[test]
fn cpu_lookup_matches_gpu() {
    let directory = tempfile::tempdir().unwrap();
    let (path, mut random) = (directory.path().join("art.png"), fastrand::Rng::with_seed(3));
    image::RgbaImage::from_fn(13, 9, |_, _| random.u32(..).to_le_bytes().into())
        .save(&path)
        .unwrap();
    let mut file = create_slab();
    file.add_box([0.0, 2.0, -4.0], [8.0, 4.0, 1.0], json!({"noise_mask": true}));
    file.json["nodes"][2]["rotation"] =
        json!(Quat::from_euler(glam::EulerRot::YXZ, 0.6, 0.7, 0.0).to_array());
    let mut fixture = RenderFixture::new(file.to_level());
    fixture
        .set_camera(vec3(1.0, 6.0, 6.0), vec3(0.0, 0.0, -1.0))
        .apply_settings("mask.threshold=0 mask.tiling=0.11,0.07 mask.offset=-0.3,2.6");
    let (positions, normals) = (
        fixture.render_linear_image(ViewMode::WorldPosition, SIZE),
        fixture.render_linear_image(ViewMode::Normals, SIZE),
    );

    for texture in ["", path.to_str().unwrap()] {
        for projection in ["world", "xy"] {
            for source in ["grey", "alpha", "length"] {
                let pairs = format!(
                    "mask.texture={texture} mask.projection={projection} mask.source={source}"
                );
                let alphas =
                    fixture.apply_settings(&pairs).render_linear_image(ViewMode::Mask, SIZE);
                let game_settings = fixture.state.settings_store.get_game_settings();
                let on_surfaces =
                    positions.enumerate_pixels().filter(|(.., position)| position[3] == 1.0);
                let errors = on_surfaces.map(|(x, y, position)| {
                    (game_settings.mask_texture.alpha(
                        game_settings.mask,
                        get_rgb(position),
                        get_rgb(&normals[(x, y)]),
                    ) - alphas[(x, y)][0])
                        .abs()
                });
                let max_error = errors.reduce(f32::max).unwrap();
                assert!(max_error < 0.01, "{pairs}: {max_error}");
            }
        }
    }
}

#[test]
fn alpha_sources_match_formulas_on_constant_image() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("flat.png");
    image::RgbaImage::from_pixel(2, 2, [102, 102, 102, 51].into()).save(&path).unwrap();
    let mut fixture = view_from_above(&create_slab());
    for (source, expected) in [("grey", 0.4), ("alpha", 0.2), ("length", 0.4 * 3_f32.sqrt())] {
        let alphas = fixture
            .apply_settings(&format!("mask.texture={} mask.source={source}", path.display()))
            .render_linear_image(ViewMode::Mask, SIZE);
        assert!((alphas[(60, 40)][0] - expected).abs() < 0.002, "{source}");
    }
}

#[test]
fn mask_discards_depth() {
    let mut fixture = view_from_above(&create_slab());
    let (alphas, positions) = (
        fixture.render_linear_image(ViewMode::Mask, SIZE),
        fixture.render_linear_image(ViewMode::WorldPosition, SIZE),
    );
    let threshold = fixture.state.settings_store.get_game_settings().mask.threshold;
    assert!(positions.pixels().any(|position| position[3] == 0.0));
    for (alpha, position) in alphas.pixels().zip(positions.pixels()) {
        if (alpha[0] - threshold).abs() > 0.002 {
            assert_eq!(position[3] == 1.0, alpha[0] > threshold);
        }
    }
}

#[test]
fn mask_discards_in_shadow_pass() {
    let mut file = GltfFile::new_floor(30.0);
    file.add_node(json!({"mesh": GltfFile::SQUARE, "translation": [0, 10, 0], "scale": [30, 1, 30], "extras": {"noise_mask": 1}}));
    let mut fixture = view_from_above(&file);
    fixture.apply_settings("light.elevation=90 light.ambient=0 sky.afterglow=0 fog.haze=0 fog.mist=0 bloom.intensity=0");
    let (color, positions) = (
        fixture.render_linear_image(ViewMode::Final, SIZE),
        fixture.render_linear_image(ViewMode::WorldPosition, SIZE),
    );
    let game_settings = fixture.state.settings_store.get_game_settings();
    let mut pixel_counts = [0; 2];
    for (color, position) in color.pixels().zip(positions.pixels()) {
        let margin = game_settings.mask_texture.alpha(
            game_settings.mask,
            get_rgb(position).with_y(10.0),
            Vec3::Y,
        ) - game_settings.mask.threshold;
        if margin.abs() > 0.06 {
            assert_eq!(color[2] > 0.25, margin < 0.0, "at {position:?}");
            pixel_counts[usize::from(margin < 0.0)] += 1;
        }
    }
    assert!(pixel_counts[0] > 300 && pixel_counts[1] > 300, "{pixel_counts:?}");
}
