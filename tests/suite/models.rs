//! Real files with known results. `SCANWAVE_MODELS` names a directory whose `manifest.json` lists them.

use std::path::PathBuf;

use glam::{UVec2, Vec3};
use scanwave::{
    app::{FrameRenderer, GpuContext},
    render::{PreparedLevel, ViewMode},
};
use serde_json::Value;

use crate::support::{
    RenderFixture, assert_contains_all, create_app_state, create_command, open_level,
};

/// Returns the cause and the remedy that the error message for a manifest entry must contain.
fn get_expected_error(entry: &Value) -> [&'static str; 2] {
    if entry["expect"] == "empty" {
        return ["no triangles", "; re-export the file with its meshes"];
    }
    match entry["path"].as_str().unwrap().rsplit('/').next().unwrap() {
        "Compatibility_04.gltf" => ["glTF version 2.1", "; export it as glTF 2.0"],
        "Compatibility_05.gltf" => {
            ["FAKE_materials_quantumRendering", "; re-export it without that extension"]
        }
        "lfs-pointer.glb" => ["Git LFS pointer", "; run `git lfs pull`"],
        name => panic!("no expected error is listed for {name}"),
    }
}

#[test]
#[ignore = "needs SCANWAVE_MODELS"]
fn models_match_manifest_and_render() {
    let directory = PathBuf::from(std::env::var_os("SCANWAVE_MODELS").unwrap());
    let manifest: Vec<Value> =
        serde_json::from_slice(&std::fs::read(directory.join("manifest.json")).unwrap()).unwrap();
    let parse_point =
        |value: &Value| Vec3::from_array(serde_json::from_value(value.clone()).unwrap());
    let gpu_context = GpuContext::new_headless().unwrap();
    for entry in &manifest {
        let path = entry["path"].as_str().unwrap();
        println!("{path}");
        let output = create_command(&directory).args(["check", "--json", path]).output().unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr);
        if entry["expect"] != "open" {
            assert_eq!(output.status.code(), Some(1));
            let [cause, remedy] = get_expected_error(entry);
            assert_contains_all(&stderr, &[path, cause, remedy]);
            continue;
        }
        let report: Value = serde_json::from_slice(&output.stdout).expect(&stderr);
        assert_eq!(report["triangles"], entry["triangles"]);
        let bounds = entry.get("posed_bounds").unwrap_or(&entry["bounds"]);
        let tolerance = 1e-3 * parse_point(&bounds["max"]).distance(parse_point(&bounds["min"]));
        for corner in ["min", "max"] {
            let (actual, expected) =
                (parse_point(&report["bounds"][corner]), parse_point(&bounds[corner]));
            assert!(actual.abs_diff_eq(expected, tolerance), "got {actual}, expected {expected}");
        }
        let warnings: Vec<String> = serde_json::from_value(report["warnings"].clone()).unwrap();
        for missing in entry["missing_files"].as_array().into_iter().flatten() {
            // Entries are whole statements, with escapes and with options around the name.
            let missing = missing.as_str().unwrap().replace("\\ ", " ");
            let name =
                missing.split(' ').rfind(|word| word.contains('.') && word.parse::<f32>().is_err());
            assert_contains_all(
                &warnings.concat(),
                &[name.filter(|_| missing.starts_with('-')).unwrap_or(&missing)],
            );
        }

        let level = std::sync::Arc::new(open_level(&directory.join(path)).unwrap());
        let frame_renderer =
            FrameRenderer::new_headless(gpu_context.clone(), &PreparedLevel::new(level.clone()))
                .unwrap();
        // Drawing fails on any validation error.
        RenderFixture { state: create_app_state(level), frame_renderer }
            .render_image(ViewMode::Final, UVec2::new(64, 36));
    }
}
