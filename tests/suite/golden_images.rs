//! Golden images from the real binary, on Vulkan and on GL. `SCANWAVE_BLESS=1` regenerates them.
//!
//! A failure saves the actual image and FLIP's error map in `target/tmp/golden_images`.

use std::{fs, path::Path};

use image::RgbImage;
use nv_flip::{DEFAULT_PIXELS_PER_DEGREE, FlipImageFloat, FlipImageRgb8, FlipPool};
use serde_json::json;

use crate::support::{GltfFile, create_command, get_repository_root};

/// FLIP's error runs from 0 to 1. Two drivers stay well below this; a missing effect does not.
const MAX_MEAN_ERROR: f32 = 0.02;
/// The limit for the 99th percentile, which a small defect exceeds without moving the mean.
const MAX_P99_ERROR: f32 = 0.1;
const TEST_LEVEL_VIEW: &str = "level.glb --size 256x144 --camera 0,4,5 --look-at 0,2.6,-10";

macro_rules! golden_tests {
    ($($test:ident: $name:literal, $view:expr, $arguments:literal;)+) => {$(
        #[test]
        fn $test() {
            assert_matches_golden_image($name, &format!("{} {}", $view, $arguments));
        }
    )+};
}

golden_tests! {
    plain_matches_golden_image: "plain", TEST_LEVEL_VIEW, "";
    survey_matches_golden_image: "survey", TEST_LEVEL_VIEW, "--scan spawn --time 0.3";
    classic_matches_golden_image: "classic", TEST_LEVEL_VIEW, "--scan spawn --time 0.3 --preset classic";
    mask_cut_matches_golden_image: "mask-cut", TEST_LEVEL_VIEW, "--set mask.materials=Stone --set mask.tiling=0.03";
    mask_fade_matches_golden_image: "mask-fade", TEST_LEVEL_VIEW, "--set mask.materials=Stone --set mask.mode=fade";
    gaussian_matches_golden_image: "gaussian", TEST_LEVEL_VIEW, "--set blur.amount=1 --set blur.sigma=60";
    five_tap_matches_golden_image: "five-tap", TEST_LEVEL_VIEW, "--set blur.amount=1 --set blur.sigma=60 --set blur.method=five-tap";
    cross_matches_golden_image: "cross", TEST_LEVEL_VIEW, "--set blur.amount=1 --set blur.sigma=60 --set blur.method=cross";
    dual_kawase_matches_golden_image: "dual-kawase", TEST_LEVEL_VIEW, "--set blur.amount=1 --set blur.sigma=60 --set blur.method=dual-kawase";
    greyscale_matches_golden_image: "greyscale", TEST_LEVEL_VIEW, "--set greyscale.amount=1";
    bloom_matches_golden_image: "bloom", TEST_LEVEL_VIEW, "--set bloom.intensity=4";
    glass_matches_golden_image: "glass", TEST_LEVEL_VIEW, "--pause 1";
    built_in_level_matches_golden_image: "observatory", "--size 480x270", "--scan spawn --time 1.3";
}

fn compute_error_map(reference: &RgbImage, actual: &RgbImage) -> FlipImageFloat {
    let [reference, actual] = [reference, actual]
        .map(|image| FlipImageRgb8::with_data(image.width(), image.height(), image));
    nv_flip::flip(reference, actual, DEFAULT_PIXELS_PER_DEGREE)
}

fn render_image(arguments: &str, backend: &str) -> RgbImage {
    let directory = tempfile::tempdir().unwrap();
    let mut file = GltfFile::new_floor(60.0);
    for (x, height, z) in
        [(-5.0, 3.0, -8.0), (4.0, 6.0, -14.0), (1.0, 1.0, -5.0), (-9.0, 8.0, -22.0)]
    {
        file.add_box([x, height / 2.0, z], [2.0, height, 2.0], json!({}));
    }
    fs::write(directory.path().join("level.glb"), file.to_glb()).unwrap();
    let mut command = create_command(directory.path());
    command
        .args(["render", "--out", "out.png"])
        .args(arguments.split_whitespace())
        .env("WGPU_BACKEND", backend);
    assert_cmd::Command::from(command).assert().success();
    image::open(directory.path().join("out.png")).unwrap().into_rgb8()
}

fn assert_matches_golden_image(name: &str, arguments: &str) {
    let get_path = |name: &str| get_repository_root().join(format!("tests/golden/{name}.png"));
    let load_golden = |name: &str| image::open(get_path(name)).unwrap().into_rgb8();
    let mut failures = Vec::new();
    for backend in ["vulkan", "gl"] {
        let actual = render_image(arguments, backend);
        if backend == "vulkan" && std::env::var_os("SCANWAVE_BLESS").is_some() {
            actual.save(get_path(name)).unwrap();
        }
        let error_map = compute_error_map(&load_golden(name), &actual);
        let mut pool = FlipPool::from_image(&error_map);
        let (mean, p99) = (pool.mean(), pool.get_percentile(0.99, false));
        println!("{name} on {backend}: mean {mean}, 99th percentile {p99}");
        if mean >= MAX_MEAN_ERROR || p99 >= MAX_P99_ERROR {
            let directory = Path::new(env!("CARGO_TARGET_TMPDIR")).join("golden_images");
            fs::create_dir_all(&directory).unwrap();
            let colors = error_map.apply_color_lut(&nv_flip::magma_lut()).to_vec();
            let difference = RgbImage::from_raw(actual.width(), actual.height(), colors).unwrap();
            actual.save(directory.join(format!("{name}-{backend}-actual.png"))).unwrap();
            difference.save(directory.join(format!("{name}-{backend}-difference.png"))).unwrap();
            failures.push(format!("{name} differs on {backend}; see {}", directory.display()));
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");

    // The tolerance must not admit the image without the effect.
    if name != "plain" && arguments.starts_with(TEST_LEVEL_VIEW) {
        let error_map = compute_error_map(&load_golden("plain"), &load_golden(name));
        assert!(FlipPool::from_image(&error_map).mean() > 2.0 * MAX_MEAN_ERROR);
    }
}
