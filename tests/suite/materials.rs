//! glTF materials against the values that the specification gives.

use glam::{UVec2, Vec3, vec3};
use image::{ImageFormat, Rgba32FImage, RgbaImage};
use scanwave::{gpu::read_pixels, render::ViewMode};
use serde_json::{Value, json};

use crate::support::{GltfFile, RenderFixture, create_command, get_rgb};

const SIZE: UVec2 = UVec2::new(96, 96);
const CENTER: (u32, u32) = (48, 48);
const NEAREST: u32 = 9728;
const LINEAR: u32 = 9729;

fn create_unlit_material(color: [f32; 4], alpha_mode: &str) -> Value {
    json!({
        "pbrMetallicRoughness": {"baseColorFactor": color}, "alphaMode": alpha_mode,
        "extensions": {"KHR_materials_unlit": {}},
    })
}

/// Adds one primitive of 4 m squares that face +Z, one at each of `depths`, and returns its mesh.
fn add_squares(file: &mut GltfFile, depths: &[f32], material: Value) -> usize {
    let corners = [[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 1.0], [1.0, 0.0], [0.0, 0.0]];
    let vertices = || depths.iter().flat_map(|&z| corners.map(|[u, v]| (u, v, z)));
    let positions: Vec<f32> =
        vertices().flat_map(|(u, v, z)| [4.0 * u - 2.0, 2.0 - 4.0 * v, z]).collect();
    let uvs: Vec<f32> = vertices().flat_map(|(u, v, _)| [u, v]).collect();
    let attributes = json!({
        "POSITION": file.add_floats(&positions, 3), "TEXCOORD_0": file.add_floats(&uvs, 2),
        "NORMAL": file.add_floats(&[0.0, 0.0, 1.0].repeat(6 * depths.len()), 3),
    });
    let material = file.add_item("materials", material);
    let mesh = file.add_mesh(json!({"attributes": attributes, "material": material}));
    file.add_node(json!({"mesh": mesh}));
    mesh
}

fn set_attribute(file: &mut GltfFile, mesh: usize, name: &str, values: &[[f32; 4]]) {
    let values: Vec<_> = values.iter().flat_map(|value| [*value; 6]).collect();
    file.json["meshes"][mesh]["primitives"][0]["attributes"][name] =
        file.add_floats(values.as_flattened(), 4).into();
}

fn add_texture(file: &mut GltfFile, size: u32, get_texel: impl Fn(u32, u32) -> [u8; 4]) -> Value {
    json!({"index": file.add_texture(&RgbaImage::from_fn(size, size, |x, y| get_texel(x, y).into()), ImageFormat::Png)})
}

/// Looks along the z axis at the origin, from `distance_m`, without fog.
fn create_fixture(file: &GltfFile, distance_m: f32) -> RenderFixture {
    let mut fixture = RenderFixture::new(file.to_level());
    fixture
        .apply_settings("fog.haze=0 fog.mist=0 camera.far=1000")
        .set_camera(Vec3::Z * distance_m, Vec3::ZERO);
    fixture
}

/// Returns the scene's color before tonemapping.
fn render_hdr(fixture: &mut RenderFixture) -> Rgba32FImage {
    fixture.render_linear_image(ViewMode::Final, SIZE);
    let target = fixture.frame_renderer.renderer.get_hdr_target(SIZE);
    let pixels = read_pixels(&fixture.frame_renderer.gpu_context.gpu, &target).unwrap();
    Rgba32FImage::from_raw(SIZE.x, SIZE.y, pixels.into_flattened()).unwrap()
}

/// Returns the central 16x16 pixels.
fn crop_center(image: &Rgba32FImage) -> Vec<Vec3> {
    (40..56).flat_map(|y| (40..56).map(move |x| get_rgb(&image[(x, y)]))).collect()
}

#[track_caller]
fn assert_near(actual: Vec3, expected: Vec3) {
    assert!(actual.abs_diff_eq(expected, 0.015), "{actual}, expected {expected}");
}

#[test]
fn nearly_opaque_blend_fragments_receive_scan_and_others_do_not() {
    let render_scan = |alpha_mode, alpha, no_scan: bool| {
        let mut file = GltfFile::new_empty();
        add_squares(&mut file, &[0.0], create_unlit_material([1.0, 1.0, 1.0, alpha], alpha_mode));
        let mut fixture =
            create_fixture(&file.with_value("/nodes/0/extras", json!({"no_scan": no_scan})), 3.0);
        fixture
            .apply_settings("scan.style=classic scan.speed=5 scan.easing=1 scan.width=10")
            .freeze_pulse(Vec3::ZERO, 1.0)
            .render_linear_image(ViewMode::Scan, SIZE)
    };
    let opaque = render_scan("OPAQUE", 1.0, false);
    assert!(opaque[CENTER][2] > 0.1);
    assert_eq!(render_scan("BLEND", 0.98, false), opaque);
    for excluded in [render_scan("BLEND", 0.5, false), render_scan("BLEND", 0.98, true)] {
        assert!(excluded.pixels().all(|pixel| get_rgb(pixel) == Vec3::ZERO));
    }
}

#[test]
fn layers_of_one_blended_mesh_composite_back_to_front_from_both_sides() {
    for alpha in [1.0, 0.5] {
        let colors = [[1.0, 0.0, 0.0, alpha], [0.0, 1.0, 0.0, alpha], [0.0, 0.0, 1.0, 1.0]];
        let (white, black) = ([1.0, 1.0, 1.0, 0.25], [0.0, 0.0, 0.0, 0.5]);
        // On each side of the blue layer, the layers are stored nearest first.
        let mut file = GltfFile::new_empty();
        let mut material = create_unlit_material([1.0; 4], "BLEND");
        material["doubleSided"] = true.into();
        let mesh = add_squares(&mut file, &[2.5, 2.0, 1.0, -2.5, -2.0, -1.0, 0.0], material);
        set_attribute(
            &mut file,
            mesh,
            "COLOR_0",
            &[white, black, colors[0], white, black, colors[1], colors[2]],
        );
        for (distance_m, color) in [(6.0, Vec3::X), (-6.0, Vec3::Y)] {
            let expected = (Vec3::Z.lerp(color, alpha) * 0.5).lerp(Vec3::ONE, 0.25);
            assert_near(
                get_rgb(&render_hdr(&mut create_fixture(&file, distance_m))[CENTER]),
                expected,
            );
        }
    }
}

/// A red fence of 25% coverage with transparent black gaps, in front of a blue wall.
fn create_fence(alpha_mode: &str, bar_alpha: u8, cutoff: f32) -> GltfFile {
    let mut file = GltfFile::new_empty();
    let mut material = create_unlit_material([1.0; 4], alpha_mode);
    material["alphaCutoff"] = cutoff.into();
    material["pbrMetallicRoughness"]["baseColorTexture"] =
        add_texture(&mut file, 512, |x, _| if x % 8 < 2 { [255, 0, 0, bar_alpha] } else { [0; 4] });
    add_squares(&mut file, &[0.0], material);
    add_squares(&mut file, &[-0.1], create_unlit_material([0.0, 0.0, 1.0, 1.0], "OPAQUE"));
    file
}

#[test]
fn minified_alpha_keeps_coverage_and_color() {
    for (alpha_mode, bar_alpha, cutoff) in
        [("MASK", 255, 0.5), ("MASK", 255, 0.1), ("MASK", 80, 0.2), ("BLEND", 255, 0.5)]
    {
        for distance_m in [2.0, 5.0, 14.0] {
            let pixels = crop_center(&render_hdr(&mut create_fixture(
                &create_fence(alpha_mode, bar_alpha, cutoff),
                distance_m,
            )));
            let mean = pixels.iter().sum::<Vec3>() / pixels.len() as f32;
            assert!(
                (mean.x - 0.25).abs() < 0.06,
                "{alpha_mode} {cutoff} at {distance_m} m: {mean}"
            );
            // Red and blue sum to 1 unless the black of the gaps has leaked into the bars.
            pixels
                .iter()
                .for_each(|pixel| assert!((pixel.x + pixel.z - 1.0).abs() < 0.03, "{pixel}"));
        }
    }
}

#[test]
fn min_filter_without_mipmaps_samples_only_level_0() {
    let count_colors = |min_filter: Option<u32>| {
        let mut file = GltfFile::new_empty();
        let mut material = create_unlit_material([1.0; 4], "OPAQUE");
        material["pbrMetallicRoughness"]["baseColorTexture"] =
            add_texture(&mut file, 512, |x, _| {
                if x % 2 == 0 { [255, 0, 0, 255] } else { [0, 0, 255, 255] }
            });
        add_squares(&mut file, &[0.0], material);
        file.json["textures"][0]["sampler"] =
            file.add_item("samplers", json!({"magFilter": LINEAR, "minFilter": min_filter})).into();
        let pixels = crop_center(&render_hdr(&mut create_fixture(&file, 7.0)));
        // Unfiltered texels, and even mixtures.
        [0.0, 0.5].map(|minimum| {
            pixels.iter().filter(|pixel| (pixel.x.min(pixel.z) - minimum).abs() < 0.01).count()
        })
    };
    assert_eq!(count_colors(Some(NEAREST)), [256, 0]);
    assert!(count_colors(Some(LINEAR)).iter().all(|&count| count < 64));
    assert_eq!(count_colors(None), [0, 256]);
}

#[test]
fn normal_map_follows_stored_tangents_and_is_negated_on_back_faces() {
    let mapped = vec3(0.36, 0.48, 0.8);
    let texel = ((mapped + 1.0) * 127.5).round().as_u8vec3().extend(255).to_array();
    // The tangent, the node's scale, and the normal of the front face.
    for (tangent, scale, expected) in [
        (None, [1, 1, 1], mapped),
        (Some([0.0, 1.0, 0.0, 1.0]), [1, 1, 1], vec3(-0.48, 0.36, 0.8)),
        (Some([0.0, 1.0, 0.0, -1.0]), [1, 1, 1], vec3(0.48, 0.36, 0.8)),
        (Some([1.0, 0.0, 0.0, 1.0]), [-2, 1, 1], vec3(-0.36, 0.48, 0.8)),
    ] {
        let mut file = GltfFile::new_empty();
        let material =
            json!({"normalTexture": add_texture(&mut file, 1, |_, _| texel), "doubleSided": true});
        let mesh = add_squares(&mut file, &[0.0], material);
        if let Some(tangent) = tangent {
            set_attribute(&mut file, mesh, "TANGENT", &[tangent]);
        }
        let file = file.with_value("/nodes/0/scale", json!(scale));
        for side in [1.0, -1.0] {
            assert_near(
                get_rgb(
                    &create_fixture(&file, 3.0 * side).render_linear_image(ViewMode::Normals, SIZE)
                        [CENTER],
                ),
                expected * side,
            );
        }
    }
}

#[test]
fn unlit_material_ignores_emissive() {
    let (mut file, mut material) =
        (GltfFile::new_empty(), create_unlit_material([0.1, 0.2, 0.3, 1.0], "OPAQUE"));
    material["emissiveFactor"] = json!([1, 0, 0]);
    add_squares(&mut file, &[0.0], material);
    assert_near(get_rgb(&render_hdr(&mut create_fixture(&file, 3.0))[CENTER]), vec3(0.1, 0.2, 0.3));
}

#[test]
fn transmission_multiplies_background_by_base_color() {
    let mut file = GltfFile::new_empty();
    // The left half of the glass is opaque.
    let texture = add_texture(&mut file, 16, |x, _| [if x < 8 { 0 } else { 255 }; 4]);
    let glass = json!({
        "pbrMetallicRoughness": {"baseColorFactor": [1.0, 0.5, 0.0, 1.0], "metallicFactor": 0, "roughnessFactor": 0},
        "extensions": {"KHR_materials_transmission": {"transmissionFactor": 0.8, "transmissionTexture": texture}},
    });
    add_squares(&mut file, &[0.0], glass);
    add_squares(&mut file, &[-1.0], create_unlit_material([0.5, 0.5, 0.5, 1.0], "OPAQUE"));
    let mut fixture = create_fixture(&file, 3.0);
    let image =
        render_hdr(fixture.apply_settings("light.intensity=0 light.ambient=0 sky.afterglow=0"));
    assert_near(get_rgb(&image[(70, 48)]), vec3(0.4, 0.2, 0.0));
    assert_near(get_rgb(&image[(26, 48)]), Vec3::ZERO);
}

#[test]
fn sky_dome_casts_no_shadow_but_emissive_and_blended_roofs_do() {
    let render_floor = |material: Option<Value>, scale: [f32; 3]| {
        let mut file = GltfFile::new_floor(40.0);
        if let Some(material) = material {
            let mut primitive = file.json["meshes"][GltfFile::CUBE]["primitives"][0].clone();
            primitive["material"] = file.add_item("materials", material).into();
            let mesh = file.add_mesh(primitive);
            file.add_node(json!({"mesh": mesh, "translation": [0, 10, 0], "scale": scale}));
        }
        let mut fixture = create_fixture(&file, 1.0);
        fixture
            .apply_settings("light.elevation=90 light.ambient=0 sky.afterglow=0")
            .set_camera(vec3(0.0, 2.0, 1.0), Vec3::ZERO);
        render_hdr(&mut fixture)[CENTER][2]
    };
    let (dome, roof) = ([200.0; 3], [6.0, 0.2, 6.0]);
    let emissive = json!({"emissiveFactor": [0.2, 0.4, 0.8]});
    let lit = render_floor(None, dome);
    assert!(lit > 0.5);
    assert_eq!(render_floor(Some(create_unlit_material([1.0; 4], "OPAQUE")), dome), lit);
    assert_eq!(render_floor(Some(emissive.clone()), dome), lit);
    assert_eq!(render_floor(Some(emissive), roof), 0.0);
    assert_eq!(render_floor(Some(json!({"alphaMode": "BLEND"})), roof), 0.0);
}

#[test]
fn debug_views_on_gl_match_vulkan() {
    let directory = tempfile::tempdir().unwrap();
    std::fs::write(directory.path().join("level.glb"), GltfFile::new_floor(3000.0).to_glb())
        .unwrap();
    for view in ["depth", "linear-depth", "uv", "rays", "world-position", "distance"] {
        for extension in ["exr", "png"] {
            let [expected, actual] = ["vulkan", "gl"].map(|backend| {
                let arguments = format!("render level.glb --size 32x18 --camera 1000.3,4,0.3 --look-at 1000.3,0,-1 --view {view} --out out.{extension}");
                let mut command = create_command(directory.path());
                command.args(arguments.split(' ')).env("WGPU_BACKEND", backend);
                assert_cmd::Command::from(command).assert().success();
                image::open(directory.path().join(format!("out.{extension}"))).unwrap().into_rgba32f()
            });
            // A 16-bit float would be 0.3 m off at x = 1000 m.
            let max_error =
                expected.iter().zip(actual.iter()).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max);
            assert!(
                expected.pixels().any(|pixel| get_rgb(pixel) != Vec3::ZERO) && max_error < 0.01,
                "{view}.{extension}: {max_error}"
            );
        }
    }
}
