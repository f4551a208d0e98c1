//! Checks that the committed level is the generator's output.

use std::{fs, process::Command};

const COMMITTED_GLB_PATH: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/observatory.glb");

#[test]
fn generator_reproduces_committed_glb() {
    let output_directory = tempfile::tempdir().unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_level_generator"))
        .arg("level.glb")
        .current_dir(&output_directory)
        .output()
        .unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "level_generator failed with {}: {stderr}", output.status);

    let actual = fs::read(output_directory.path().join("level.glb")).unwrap();
    let expected = fs::read(COMMITTED_GLB_PATH).unwrap();
    let common_prefix_length = actual.iter().zip(&expected).take_while(|(a, b)| a == b).count();
    // `assert_eq!` would print both files.
    assert!(
        actual == expected,
        "the generated GLB ({} bytes) differs from assets/observatory.glb ({} bytes) at offset \
         {common_prefix_length}; regenerate it with `cargo run -p level_generator`",
        actual.len(),
        expected.len(),
    );
}
