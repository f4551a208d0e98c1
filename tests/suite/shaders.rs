//! Shader validation, and the source locations in shader errors.

use scanwave::app::shader_loader;

use crate::support::{assert_contains_all, run_command, run_expecting_failure};

#[test]
fn every_shader_validates() {
    let shaders = scanwave::render::load_embedded_shaders();
    assert!(shaders.get_sources().count() > 20);
    for (name, _) in shaders.get_sources() {
        shader_loader::compile_shader(&shaders, name).unwrap();
    }
}

#[test]
fn shader_error_reports_file_and_line() {
    let directory = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(directory.path().join("edited/scan")).unwrap();
    let shaders = scanwave::render::load_embedded_shaders();
    let (_, source) = shaders.get_sources().find(|(name, _)| *name == "scan/reconstruct").unwrap();
    let line =
        1 + source.lines().position(|line| line.contains("return ray.origin_from_eye +")).unwrap();
    let arguments = "render --shaders edited --size 16x9 --out image.png";
    let write_shader = |text: &str| {
        std::fs::write(directory.path().join("edited/scan/reconstruct.wgsl"), text).unwrap()
    };
    for invalid_code in [
        "return return ray.origin_from_eye +",
        "return ray.no_such_field +",
        "return no_such_name +",
    ] {
        write_shader(&source.replace("return ray.origin_from_eye +", invalid_code));
        assert_contains_all(
            &run_expecting_failure(directory.path(), arguments, 1),
            &[&format!("reconstruct.wgsl:{line}")],
        );
    }
    write_shader(&format!("\u{feff}{}", source.replace('\n', "\r\n")));
    run_command(directory.path(), arguments).success();
}
