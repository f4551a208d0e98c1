//! Warnings that suggest `--scale` or `--up`.

use std::path::Path;

use scanwave::level::{ImportOptions, Level, Progress};
use serde_json::json;

use crate::support::{GltfFile, assert_contains_all, load_level_bytes};

fn get_warnings(file: &GltfFile, scale: f32, z_up: bool) -> String {
    let import = ImportOptions { scale, z_up };
    let level = Level::from_bytes(&file.to_glb(), Path::new("a.glb"), import, &Progress::default());
    level.unwrap().warnings.concat()
}

fn create_blocks(sizes: &[[f32; 3]]) -> GltfFile {
    let mut file = GltfFile::new_with_shapes();
    sizes.iter().for_each(|&size| _ = file.add_box([0.0; 3], size, json!({})));
    file
}

#[test]
fn millimeter_level_suggests_scale() {
    let millimeters = create_blocks(&[[60e3, 1e3, 60e3], [2e3, 3e3, 2e3]]);
    assert_contains_all(&get_warnings(&millimeters, 1.0, false), &["60000 m", "--scale 0.001"]);
    assert_eq!(get_warnings(&millimeters, 0.001, false), "");
    let village_on_plain = create_blocks(&[[60e3, 1.0, 60e3], [2.0; 3], [3.0; 3]]);
    assert_eq!(get_warnings(&village_on_plain, 1.0, false), "");
}

#[test]
fn z_up_level_suggests_up_axis() {
    let z_up = create_blocks(&[[40.0, 40.0, 0.1], [4.0, 4.0, 6.0]]);
    assert_contains_all(&get_warnings(&z_up, 1.0, false), &["40 x 40 x 6 m", "--up z"]);
    assert_eq!(get_warnings(&z_up, 1.0, true), "");
    let room = b"v 0 0 0\nv 12 0 0\nv 12 12 0\nv 0 12 0\nv 0 0 3\nf 1 2 3 4\nf 1 2 5\n";
    assert_contains_all(&load_level_bytes("a.obj", room).unwrap().warnings.concat(), &["--up z"]);
    // A Y-up level, a tower, a flat tile map and a backdrop.
    for size in [[40.0, 6.0, 40.0], [20.0, 90.0, 20.0], [40.0, 40.0, 0.1], [20.0, 20.0, 3.0]] {
        assert_eq!(get_warnings(&create_blocks(&[size]), 1.0, false), "", "{size:?}");
    }
}
