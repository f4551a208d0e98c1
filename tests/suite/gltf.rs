//! The glTF loader: encodings, tags, materials and textures.

use glam::{UVec2, Vec3, vec3};
use image::{ImageFormat, RgbaImage};
use scanwave::{level::Level, render::ViewMode};
use serde_json::json;

use crate::support::{GltfFile, RenderFixture, assert_contains_all, get_rgb, load_level_bytes};

const PRIMITIVE: &str = "/meshes/0/primitives/0";

pub fn collect_world_triangles(level: &Level) -> Vec<[Vec3; 3]> {
    let collect_instance_triangles = |instance: &scanwave::level::Instance| {
        let (mesh, world_from_mesh) = (&level.meshes[instance.mesh], instance.world_from_mesh);
        let get_world_position =
            |index: u32| world_from_mesh.transform_point3(mesh.positions[index as usize]);
        mesh.triangles.iter().map(|triangle| triangle.map(get_world_position)).collect::<Vec<_>>()
    };
    level.instances.iter().flat_map(collect_instance_triangles).collect()
}

fn create_triangle_with_positions(add: impl Fn(&mut GltfFile) -> usize) -> GltfFile {
    let mut file = GltfFile::new_triangle();
    let accessor = add(&mut file);
    file.with_value(&format!("{PRIMITIVE}/attributes/POSITION"), json!(accessor))
}

/// Returns files that all encode the triangle of `GltfFile::triangle`.
pub fn create_triangle_encodings() -> Vec<(&'static str, GltfFile)> {
    let quantized = create_triangle_with_positions(|file| {
        file.add_accessor(
            bytemuck::cast_slice(&[0, 0, 0, 9, i16::MAX, 0, 0, 9, 0, i16::MAX, 0, 9]),
            5122,
            "VEC3",
            3,
        )
    });
    let sparse = create_triangle_with_positions(|file| {
        let (indices, values) = (
            file.add_buffer_view(&[1, 2]),
            file.add_buffer_view(bytemuck::cast_slice(&[Vec3::X, Vec3::Y])),
        );
        let sparse = json!({"count": 2, "indices": {"bufferView": indices, "componentType": 5121}, "values": {"bufferView": values}});
        file.add_item(
            "accessors",
            json!({"componentType": 5126, "type": "VEC3", "count": 3, "sparse": sparse}),
        )
    });
    let compressed = create_triangle_with_positions(|file| {
        let stream = meshopt::encode_vertex_buffer(&[Vec3::ZERO, Vec3::X, Vec3::Y]).unwrap();
        let (accessor, offset) =
            (file.json["accessors"].as_array().unwrap().len(), file.binary.len());
        file.add_accessor(&stream, 5126, "VEC3", 3);
        file.json["bufferViews"][accessor]["extensions"] = json!({"EXT_meshopt_compression": {
            "buffer": 0, "byteOffset": offset, "byteLength": stream.len(), "byteStride": 12, "count": 3, "mode": "ATTRIBUTES",
        }});
        accessor
    });
    let half_size = create_triangle_with_positions(|file| {
        file.add_floats(&[0.0, 0.0, 0.0, 0.5, 0.0, 0.0, 0.0, 0.5, 0.0], 3)
    });
    let mut skinned = half_size.clone();
    let attributes = [
        ("JOINTS_0", skinned.add_accessor(&[0; 12], 5121, "VEC4", 3)),
        ("WEIGHTS_0", skinned.add_floats(&[0.25; 12], 4)),
    ];
    attributes.into_iter().for_each(|(name, index)| {
        skinned.json["meshes"][0]["primitives"][0]["attributes"][name] = json!(index)
    });
    let (joint, inverse_bind_matrices) = (
        skinned.add_node(json!({"scale": [4, 4, 4]})),
        skinned.add_floats(&glam::Mat4::from_scale(Vec3::splat(0.5)).to_cols_array(), 16),
    );
    skinned.add_item(
        "skins",
        json!({"joints": [joint], "inverseBindMatrices": inverse_bind_matrices}),
    );
    vec![
        (
            "interleaved and quantized",
            quantized
                .with_value("/accessors/2/normalized", json!(true))
                .with_value("/bufferViews/2/byteStride", json!(8)),
        ),
        ("sparse without a view", sparse),
        ("meshopt", compressed),
        (
            "morphed",
            half_size
                .with_value(&format!("{PRIMITIVE}/targets"), json!([{"POSITION": 0}]))
                .with_value("/meshes/0/weights", json!([0.5])),
        ),
        (
            "skinned",
            skinned.with_value("/nodes/0", json!({"mesh": 0, "skin": 0, "translation": [9, 9, 9]})),
        ),
        ("strip", GltfFile::new_triangle().with_value(&format!("{PRIMITIVE}/mode"), json!(5))),
        (
            "empty first scene",
            GltfFile::new_triangle()
                .with_value("/scenes", json!([{}, {"nodes": [0]}]))
                .with_value("/scene", json!(1)),
        ),
    ]
}

#[test]
fn accessor_encodings_decode_to_same_triangle() {
    for (name, file) in create_triangle_encodings() {
        assert_eq!(
            collect_world_triangles(&file.to_level()),
            [[Vec3::ZERO, Vec3::X, Vec3::Y]],
            "{name}"
        );
    }
}

#[test]
fn strips_and_fans_have_consistent_winding() {
    for (mode, vertices) in [(5, [0, 0, 1, 0, 0, 1, 1, 1]), (6, [0, 0, 1, 0, 1, 1, 0, 1_u8])] {
        let mut file = GltfFile::new_empty();
        let position = file.add_floats(
            &vertices
                .chunks(2)
                .flat_map(|xy| [xy[0].into(), xy[1].into(), 0.0])
                .collect::<Vec<f32>>(),
            3,
        );
        let mesh = file.add_mesh(json!({"attributes": {"POSITION": position}, "mode": mode}));
        file.add_node(json!({"mesh": mesh}));
        let normals: Vec<_> = collect_world_triangles(&file.to_level())
            .iter()
            .map(|[a, b, c]| (b - a).cross(c - a))
            .collect();
        assert_eq!(normals, [Vec3::Z; 2]);
    }
}

#[test]
fn gpu_instances_count_toward_triangles_and_bounds() {
    let mut file = GltfFile::new_triangle();
    let translations = file.add_floats(&[0.0, 0.0, 0.0, 5.0, 0.0, -2.0], 3);
    let level = file
        .with_value(
            "/nodes/0/extensions",
            json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": translations}}}),
        )
        .to_level();
    assert_eq!((level.count_triangles(), level.bounds.min.z, level.bounds.max.x), (2, -2.0, 6.0));
}

#[test]
fn tags_inherit_from_parents_meshes_and_materials() {
    let mut file =
        GltfFile::new_with_shapes().with_value("/meshes/1/extras", json!({"no_scan": true}));
    let children = [json!({}), json!({"noise_mask": 0})]
        .map(|extras| file.add_item("nodes", json!({"mesh": 0, "extras": extras})));
    file.add_node(
        json!({"mesh": 1, "children": children, "extras": {"noise_mask": 1, "scannable": "007"}}),
    );
    let level = file.to_level();
    let tags: Vec<_> =
        level.instances.iter().map(|instance| (instance.masked, instance.no_scan)).collect();
    assert_eq!(tags, [(true, true), (true, false), (false, false)]);
    assert_eq!(
        level.scannables.iter().map(|scannable| &*scannable.label).collect::<Vec<_>>(),
        ["007"]
    );
    assert_eq!(level.find_masked_instances(&["st*".into()]), [true; 3]);
    let by_material =
        GltfFile::new_floor(1.0).with_value("/materials/0/extras", json!({"noise_mask": 1.0}));
    assert!(by_material.to_level().instances[0].masked);
}

#[test]
fn skipped_content_produces_warnings() {
    let mut file = GltfFile::new_triangle()
        .with_value("/extensionsRequired", json!(["KHR_materials_sheen"]))
        .with_value("/animations", json!([{}]));
    file.add_item("images", json!({"uri": "gone%zz.png"}));
    file.add_item("textures", json!({"source": 0}));
    file.add_item("materials", json!({"emissiveTexture": {"index": 0}}));
    let lines = file.add_mesh(json!({"attributes": {"POSITION": 0}, "mode": 1}));
    file.add_node(json!({"mesh": lines}));
    let warnings =
        file.with_value(&format!("{PRIMITIVE}/material"), json!(0)).to_level().warnings.concat();
    assert_contains_all(
        &warnings,
        &["KHR_materials_sheen", "animations", "gone%zz.png", "points and lines"],
    );
}

#[test]
fn json_with_byte_order_mark_and_data_uri_loads() {
    let file = GltfFile::new_triangle();
    let uri = format!(
        "data:,{}",
        percent_encoding::percent_encode(&file.binary, percent_encoding::NON_ALPHANUMERIC)
    );
    let text = format!("\u{feff}{}", file.with_value("/buffers/0/uri", json!(uri)).json);
    assert_eq!(load_level_bytes("LEVEL.GLTF", text.as_bytes()).unwrap().count_triangles(), 1);
}

/// The triangle, unlit, with a WebP texture that is red on the left and green on the right.
pub fn create_textured_triangle() -> GltfFile {
    let mut file = GltfFile::new_triangle();
    let image = RgbaImage::from_fn(8, 8, |x, _| {
        if x < 4 { [255, 0, 0, 255] } else { [0, 255, 0, 255] }.into()
    });
    file.add_texture(&image, ImageFormat::WebP);
    let uvs = file.add_floats(&[0.25; 6], 2);
    let pbr = json!({"baseColorTexture": {"index": 0, "texCoord": 1}});
    file.add_item(
        "materials",
        json!({"pbrMetallicRoughness": pbr, "extensions": {"KHR_materials_unlit": {}}}),
    );
    file.with_value("/textures/0", json!({"extensions": {"EXT_texture_webp": {"source": 0}}}))
        .with_value(&format!("{PRIMITIVE}/material"), json!(0))
        .with_value(&format!("{PRIMITIVE}/attributes/TEXCOORD_1"), json!(uvs))
}

#[test]
fn materials_apply_texture_transform_culling_and_alpha_mode() {
    let render_center_color = |file: GltfFile, camera_z_sign: f32| {
        let center = vec3(0.25, 0.25, 0.0);
        let image = RenderFixture::new(file.to_level())
            .set_camera(center + Vec3::Z * camera_z_sign / 10.0, center)
            .render_linear_image(ViewMode::Final, UVec2::splat(3));
        ["red", "green", "sky"][get_rgb(&image[(1, 1)]).with_z(0.5).max_position()]
    };
    let uv_offset = json!({"KHR_texture_transform": {"offset": [0.5, 0]}});
    let low_alpha = create_textured_triangle()
        .with_value("/materials/0/pbrMetallicRoughness/baseColorFactor", json!([1, 1, 1, 0.1]));
    assert_eq!(render_center_color(create_textured_triangle(), 1.0), "red");
    assert_eq!(
        render_center_color(
            create_textured_triangle().with_value(
                "/materials/0/pbrMetallicRoughness/baseColorTexture/extensions",
                uv_offset
            ),
            1.0
        ),
        "green"
    );
    assert_eq!(render_center_color(create_textured_triangle(), -1.0), "sky");
    assert_eq!(
        render_center_color(
            create_textured_triangle().with_value("/materials/0/doubleSided", json!(true)),
            -1.0
        ),
        "red"
    );
    assert_eq!(
        render_center_color(
            create_textured_triangle().with_value("/nodes/0/scale", json!([1, 1, -1])),
            -1.0
        ),
        "red"
    );
    assert_eq!(render_center_color(low_alpha.clone(), 1.0), "red");
    assert_eq!(
        render_center_color(
            low_alpha.clone().with_value("/materials/0/alphaMode", json!("MASK")),
            1.0
        ),
        "sky"
    );
    assert_eq!(
        render_center_color(low_alpha.with_value("/materials/0/alphaMode", json!("BLEND")), 1.0),
        "sky"
    );
}

#[test]
fn spawn_camera_frames_tiny_and_huge_levels() {
    for size in [0.003, 0.1, 30.0, 80_000.0] {
        let mut file = GltfFile::new_with_shapes();
        file.add_box([0.0; 3], [size, size / 10.0, size], json!({}));
        let positions = RenderFixture::new(file.to_level())
            .render_linear_image(ViewMode::WorldPosition, UVec2::new(32, 18));
        let covered_pixel_count = positions.pixels().filter(|pixel| pixel[3] == 1.0).count();
        assert!(covered_pixel_count > 50, "{covered_pixel_count} pixels at {size} m");
    }
}

#[test]
fn oversized_texture_is_downsampled() {
    let mut file = create_textured_triangle();
    file.add_texture(&RgbaImage::new(12_000, 2), ImageFormat::Png);
    assert_eq!(
        file.with_value("/textures/0", json!({"source": 1})).to_level().images[0].dimensions(),
        (8192, 2)
    );
}

/// A 4×4 KTX2 texture of one color, as one UASTC block in a Zstandard frame.
fn encode_ktx2(rgba: [u8; 4], declared_bytes: u64) -> Vec<u8> {
    const SOLID_COLOR_MODE: u128 = 0x17;
    let block = SOLID_COLOR_MODE | u128::from(u32::from_le_bytes(rgba)) << 5;
    let frame = [&b"\x28\xb5\x2f\xfd\x20\x10\x81\0\0"[..], &block.to_le_bytes()].concat();
    let header: [u32; 17] = [0, 1, 4, 4, 0, 0, 1, 1, 2, 104, 44, 0, 0, 0, 0, 0, 0];
    let level = [148, frame.len() as u64, declared_bytes];
    let format: [u32; 11] = [44, 0, 0x28_0002, 0x2_01a6, 0x303, 16, 0, 0x7f_0000, 0, 0, u32::MAX];
    let (u32_bytes, u64_bytes) = (bytemuck::cast_slice::<u32, u8>, bytemuck::cast_slice::<u64, u8>);
    [b"\xabKTX 20\xbb\r\n\x1a\n", u32_bytes(&header), u64_bytes(&level), u32_bytes(&format), &frame]
        .concat()
}

#[test]
fn ktx2_decodes_and_rejects_invalid_length() {
    let level = |declared_bytes| {
        let mut file = create_textured_triangle();
        let view = file.add_buffer_view(&encode_ktx2([200, 100, 50, 255], declared_bytes));
        file.with_value("/images/0", json!({"bufferView": view, "mimeType": "image/ktx2"}))
            .with_value("/textures/0", json!({"extensions": {"KHR_texture_basisu": {"source": 0}}}))
            .to_level()
    };
    assert_eq!(level(16).images, [RgbaImage::from_pixel(4, 4, [200, 100, 50, 255].into())]);
    assert_contains_all(&level(u64::MAX).warnings.concat(), &["too large for 4x4 pixels"]);
}

#[test]
fn node_visibility_hides_descendant_meshes_and_lights_but_not_markers() {
    let mut file = GltfFile::new_triangle()
        .with_value("/extensionsRequired", json!(["KHR_node_visibility"]))
        .with_value("/extensions", json!({"KHR_lights_punctual": {"lights": [{"type": "point"}]}}));
    let extensions =
        json!({"KHR_node_visibility": {"visible": true}, "KHR_lights_punctual": {"light": 0}});
    let child =
        file.add_item("nodes", json!({"name": "Spawn", "mesh": 0, "extensions": extensions}));
    let parent = file.add_node(json!({"mesh": 0, "children": [child]}));
    for (visibility, expected) in [(json!({}), (3, 1)), (json!({"visible": false}), (1, 0))] {
        let extensions = json!({"KHR_node_visibility": visibility});
        let level =
            file.clone().with_value(&format!("/nodes/{parent}/extensions"), extensions).to_level();
        assert_eq!((level.instances.len(), level.lights.len()), expected);
        assert!(level.find_marker("Spawn").is_some() && level.warnings.is_empty());
    }
}

#[test]
fn integers_written_as_decimals_load() {
    fn convert_to_floats(value: &mut serde_json::Value) {
        match value {
            serde_json::Value::Array(items) => items.iter_mut().for_each(convert_to_floats),
            serde_json::Value::Object(fields) => fields.values_mut().for_each(convert_to_floats),
            serde_json::Value::Number(number) => *value = json!(number.as_f64()),
            _ => {}
        }
    }
    for (name, file) in create_triangle_encodings() {
        let mut file = file.with_value("/nodes/0/extras", json!({"no_scan": 1}));
        convert_to_floats(&mut file.json);
        let level = file.to_level();
        assert_eq!(collect_world_triangles(&level), [[Vec3::ZERO, Vec3::X, Vec3::Y]], "{name}");
        assert!(level.instances[0].no_scan);
    }
    let fractional = GltfFile::new_triangle().with_value("/accessors/0/count", json!(3.5));
    assert_contains_all(
        &load_level_bytes("a.glb", &fractional.to_glb()).unwrap_err().to_string(),
        &["3.5"],
    );
}

#[test]
fn unreadable_textures_warn_with_name_and_cause() {
    let mut file = create_textured_triangle()
        .with_value("/extensionsRequired", json!(["EXT_texture_avif"]))
        .with_value("/textures/0", json!({"extensions": {"EXT_texture_avif": {"source": 0}}}));
    let avif_view = file.add_buffer_view(b"\0\0\0\x1cftypavif\0\0\0\0avifmif1miaf");
    file.add_texture(&RgbaImage::new(20_000, 1), ImageFormat::Png);
    for (image, cause) in [
        (json!({"bufferView": avif_view}), "AVIF is not supported; convert"),
        (file.json["images"][1].clone(), "20000x1 pixels, expected 1 to 16384"),
        (json!({"uri": "data:image/png;base64,?"}), "not base64"),
        (json!({"uri": "data:,text"}), "format"),
    ] {
        let level = file
            .clone()
            .with_value("/images/0", image)
            .with_value("/images/0/name", json!("Brick"))
            .to_level();
        assert_contains_all(&level.warnings.concat(), &["texture Brick cannot be read", cause]);
        assert!(level.images.is_empty() && level.materials[0].textures.iter().all(Option::is_none));
    }
}
