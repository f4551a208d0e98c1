//! Levels far from the origin keep their precision, relative to `Level::origin`.

use std::path::Path;

use glam::{DMat4, DVec3, Vec3, dvec3};
use scanwave::level::{ImportOptions, Level, Progress};
use serde_json::json;

use crate::{
    gltf::{collect_world_triangles, create_triangle_encodings},
    support::{GltfFile, load_level_bytes},
};

const UTM: DVec3 = dvec3(512_345.678, 120.0, 5_412_340.123);

#[track_caller]
fn assert_triangle_at(level: &Level, expected: [DVec3; 3]) {
    let actual = collect_world_triangles(level)[0].map(|vertex| level.origin + vertex.as_dvec3());
    let is_near =
        actual.iter().zip(expected).all(|(actual, expected)| actual.distance(expected) < 1e-4);
    assert!(is_near, "got {actual:?}, expected {expected:?}");
    assert!(level.bounds.get_center().length() < 200.0, "{:?}", level.bounds);
}

#[test]
fn translated_gltf_differs_only_in_origin() {
    let create_level = |offset: DVec3| {
        let mut file = GltfFile::new_floor(60.0).with_value(
            "/extensions",
            json!({"KHR_lights_punctual": {"lights": [{"type": "point"}]}}),
        );
        file.add_box([2.0, 1.0, -15.0], [1.0; 3], json!({"scannable": true}));
        file.add_node(json!({"camera": 0, "extensions": {"KHR_lights_punctual": {"light": 0}}}));
        for node in file.json["nodes"].as_array_mut().unwrap() {
            let translation =
                serde_json::from_value(node["translation"].take()).unwrap_or([0.0; 3]);
            node["translation"] = json!((offset + DVec3::from(translation)).to_array());
        }
        file.to_level()
    };
    let offset = dvec3(500_000.0, 0.0, -5_000_000.0);
    let (local, distant) = (create_level(DVec3::ZERO), create_level(offset));
    assert_eq!((local.origin, distant.origin), (DVec3::ZERO, offset));
    assert_eq!(format!("{:?}", Level { origin: DVec3::ZERO, ..distant }), format!("{local:?}"));
}

#[test]
fn gltf_translations_and_matrices_keep_f64_precision() {
    let matrix = DMat4::from_translation(UTM).to_cols_array();
    for parent in [json!({"translation": UTM.to_array()}), json!({"matrix": matrix})] {
        // One of the encodings is skinned, and so is positioned by its joint.
        for (_, mut file) in create_triangle_encodings() {
            let children: Vec<_> = (0..file.json["nodes"].as_array().unwrap().len()).collect();
            let index = file.add_item("nodes", parent.clone());
            file.json["nodes"][index]["children"] = json!(children);
            let level = file
                .with_value("/scenes", json!([{"nodes": [index]}]))
                .with_value("/scene", json!(0))
                .to_level();
            assert_triangle_at(&level, [UTM, UTM + DVec3::X, UTM + DVec3::Y]);
        }
    }
}

#[test]
fn huge_accessor_positions_are_rebased() {
    let positions = [Vec3::ZERO, Vec3::X, Vec3::Y].map(|vertex| vertex + 5e6 * Vec3::X);
    let mut file = GltfFile::new_triangle();
    file.binary[..36].copy_from_slice(bytemuck::cast_slice(&positions));
    let level = file.with_value("/nodes/0/translation", json!([0.123, 0, 0])).to_level();
    assert_triangle_at(&level, positions.map(|vertex| vertex.as_dvec3() + 0.123 * DVec3::X));
}

#[test]
fn obj_positions_keep_f64_precision_after_import_options() {
    let expected = [UTM, UTM + 0.17 * DVec3::X, UTM + 0.01 * DVec3::Y];
    let vertices = expected.map(|vertex| {
        let [x, y, z] = (vertex * 1000.0).to_array();
        format!("v {x} {} {y}\n", -z)
    });
    // The unreferenced vertex at zero must not affect the origin.
    let text = format!("{}v 0 0 0\nf 1 2 3\n", vertices.concat());
    let import = ImportOptions { scale: 0.001, z_up: true };
    let level =
        Level::from_bytes(text.as_bytes(), Path::new("a.obj"), import, &Progress::default());
    assert_triangle_at(&level.unwrap(), expected);
}

#[test]
fn origin_stays_zero_unless_level_is_distant_for_its_size() {
    for (start, size) in [(900, 1), (5000, 1000)] {
        let text = format!("v {start} 0 0\nv {} 0 0\nv {start} 0 {size}\nf 1 2 3\n", start + size);
        assert_eq!(load_level_bytes("a.obj", text.as_bytes()).unwrap().origin, DVec3::ZERO);
    }
}
