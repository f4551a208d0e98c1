//! An invalid level exits with status 1, and the message names the file, the cause and the remedy.

use std::fs;

use serde_json::json;

use crate::support::{GltfFile, assert_contains_all, run_expecting_failure};

const REEXPORT: &str = "re-export the file";
const DOWNLOAD: &str = "re-export or download the file again";
const REDUCE: &str = "reduce or split the level";
const COPY: &str = "copy the file next to the level";
const ADD_MESHES: &str = "re-export the file with its meshes";
const SPECIFY_FILE: &str = "specify the file itself";

#[track_caller]
fn assert_rejected(file_name: &str, bytes: &[u8], cause: &str, remedy: &str) {
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join(file_name), bytes).unwrap();
    let stderr = run_expecting_failure(directory.path(), &format!("check {file_name}"), 1);
    assert_contains_all(&stderr, &[file_name, cause, &format!("; {remedy}")]);
}

#[test]
fn invalid_gltf_values_report_cause_and_remedy() {
    for (pointer, value, cause, remedy) in [
        ("/nodes/0/children", json!([0]), "hierarchy has a cycle", REEXPORT),
        ("/nodes/0/mesh", json!(7), "mesh 7 is out of range", REEXPORT),
        ("/nodes/0/scale", json!([1e39, 1, 1]), "node 0 is not finite", "reset it"),
        ("/nodes/0/translation", json!([1e20, 0, 0]), "origin exceed the limit", REDUCE),
        ("/meshes/0/primitives/0/indices", json!(9), "accessor 9 is out of range", REEXPORT),
        ("/meshes/0/primitives/0/mode", json!(0), "no triangles", ADD_MESHES),
        ("/accessors/0/count", json!(2), "index 2 is out of range for 2 vertices", REEXPORT),
        ("/accessors/0/count", json!(1_000_000), "count 1000000 exceeds the 36 bytes", REEXPORT),
        ("/accessors/0/count", json!(u64::MAX), "stored vertices exceed the limit", REDUCE),
        ("/bufferViews/0/byteOffset", json!(999), "truncated at 40 bytes", REEXPORT),
        ("/buffers/0/uri", json!("%zz.bin"), "buffer %zz.bin is missing", COPY),
        ("/buffers/0/uri", json!("."), "not a regular file", SPECIFY_FILE),
        ("/buffers/0/uri", json!("https://example.invalid/a.bin"), "network path", COPY),
        ("/extensionsRequired", json!(["ACME_magic"]), "ACME_magic", "re-export it without"),
        ("/asset/version", json!("1.0"), "version 1.0", "export it as glTF 2.0"),
    ] {
        assert_rejected(
            "bad.glb",
            &GltfFile::new_triangle().with_value(pointer, value).to_glb(),
            cause,
            remedy,
        );
    }
    let mut nan_position = GltfFile::new_triangle();
    nan_position.binary[..4].copy_from_slice(&f32::NAN.to_le_bytes());
    assert_rejected(
        "bad.glb",
        &nan_position.to_glb(),
        "position is not finite",
        "delete that vertex",
    );
}

#[test]
fn incomplete_files_report_cause_and_remedy() {
    let lfs_pointer = b"version https://git-lfs.github.com/spec/v1\n";
    assert_rejected(
        "bad.glb",
        &GltfFile::new_triangle().to_glb()[..90],
        "truncated after 90",
        DOWNLOAD,
    );
    assert_rejected("bad.gltf", b"{\"asset\": {", "JSON is truncated", REEXPORT);
    assert_rejected("bad.glb", lfs_pointer, "Git LFS pointer", "run `git lfs pull`");
    assert_rejected("bad.glb", &[0; 100], "partly written", DOWNLOAD);
}

#[test]
fn unsupported_formats_report_conversion_steps() {
    assert_rejected("level.ZIP", b"PK", ".zip archive", "unpack it and open the .glb");
    assert_rejected(
        "level.fbx",
        b"Kaydara",
        ".fbx format",
        "import the file into Blender and choose",
    );
    assert_rejected("level.blend", b"BLENDER", "Blender project", "open it in Blender and choose");
    assert_rejected("bad.txt", b"", "not .glb, .gltf or .obj", "export the level in one of those");
}

#[test]
fn exceeded_limits_report_quantity_and_remedy() {
    let mut file = GltfFile::new_triangle();
    (0..1001).for_each(|child| _ = file.add_item("nodes", json!({"children": [child]})));
    assert_rejected("deep.glb", &file.to_glb(), "1001 levels of nested nodes", REDUCE);

    let mut file = GltfFile::new_triangle();
    let accessor = file
        .add_item("accessors", json!({"componentType": 5126, "type": "VEC3", "count": 3_000_000}));
    let instancing = json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": accessor}}});
    let bytes = file.with_value("/nodes/0/extensions", instancing).to_glb();
    assert_rejected("instanced.glb", &bytes, "3000000 instances", REDUCE);
}

#[test]
fn invalid_obj_reports_cause_and_remedy() {
    for (text, cause, remedy) in [
        ("", "no triangles", ADD_MESHES),
        ("v 0 0 0\nf 1 2 3", "line 2: index 2 is out of range", REEXPORT),
        ("v 0 0 0\nv 1 0", "truncated", REEXPORT),
        ("v 1 0\n", "line 1: v has 2 components, expected 3", REEXPORT),
        ("v -1.#IND 0 0", "-1.#IND is not a finite number", "correct it"),
        ("v nan 0 0", "nan is not a finite number", "correct it"),
        ("v 0,5 0 0", "0,5 is not a number", "export it with a point as the decimal mark"),
        ("mtllib .\nv 0 0 0\nf 1 1 1", "not a regular file", SPECIFY_FILE),
    ] {
        assert_rejected("bad.obj", text.as_bytes(), cause, remedy);
    }
}
