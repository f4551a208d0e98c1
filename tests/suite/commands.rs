//! The commands' outputs, exit codes and error messages.

mod views;

use std::{collections::BTreeSet, fs, process::Stdio, time::Instant};

use image::{AnimationDecoder, codecs::gif::GifDecoder};
use serde_json::{Value, json};

use crate::support::{
    GltfFile, assert_contains_all, create_command, run_command, run_expecting_failure, wait_until,
};

fn create_level_directory() -> tempfile::TempDir {
    let directory = tempfile::tempdir().unwrap();
    let mut file = GltfFile::new_floor(20.0);
    file.add_box([1.0, 2.0, -3.0], [2.0; 3], json!({"scannable": "Orb"}));
    fs::write(directory.path().join("level.glb"), file.to_glb()).unwrap();
    directory
}

fn run_json_command(directory: &tempfile::TempDir, arguments: &str) -> Value {
    serde_json::from_slice(&run_command(directory.path(), arguments).success().get_output().stdout)
        .unwrap()
}

#[test]
fn check_reports_bounds_in_meters_with_y_up() {
    let bounds = json!({"min": [-10.0, 0.0, -10.0], "max": [10.0, 3.0, 10.0]});
    let expected = json!({"triangles": 14, "bounds": bounds, "scannables": 1, "warnings": []});
    assert_eq!(run_json_command(&create_level_directory(), "check level.glb --json"), expected);
    let transformed = json!({"min": [-20.0, -20.0, -6.0], "max": [20.0, 20.0, 0.0]});
    assert_eq!(
        run_json_command(&create_level_directory(), "check level.glb --json --scale 2 --up z")["bounds"],
        transformed
    );
}

#[test]
fn record_writes_expected_frame_count_in_each_format() {
    let directory = create_level_directory();
    let get_path = |name: &str| directory.path().join(name);
    for out in ["clip.gif", "clip.apng", "frames"] {
        run_command(
            directory.path(),
            &format!(
                "record level.glb --size 48x27 --scan spawn --duration 0.3 --fps 10 --out {out}"
            ),
        )
        .success();
    }
    let open_file = |name| std::io::BufReader::new(fs::File::open(get_path(name)).unwrap());
    let gif =
        GifDecoder::new(open_file("clip.gif")).unwrap().into_frames().collect_frames().unwrap();
    assert!(gif.len() == 3 && gif[0].buffer() != gif[2].buffer());
    assert_eq!(
        png::Decoder::new(open_file("clip.apng"))
            .read_info()
            .unwrap()
            .info()
            .animation_control
            .unwrap()
            .num_frames,
        3
    );
    assert_eq!(get_path("frames").read_dir().unwrap().count(), 3);
}

/// Returns the report's pass names, after checking the relations that hold on any machine.
fn run_bench_passes(arguments: &str) -> BTreeSet<String> {
    const FRAME_COUNT: f64 = 50.0;
    let arguments =
        format!("bench level.glb --json --size 32x18 --frames {FRAME_COUNT} {arguments}");
    let start = Instant::now();
    let report = run_json_command(&create_level_directory(), &arguments);
    let process_ms = start.elapsed().as_secs_f64() * 1e3;

    let get_ms =
        |value: &Value| value.as_f64().filter(|time_ms| *time_ms > 0.0).expect("a positive time");
    let [first_frame_ms, frame_ms, cpu_ms, copy_ms] =
        ["first_frame_ms", "frame_ms", "cpu_ms", "copy_ms"].map(|key| get_ms(&report[key]));
    let passes = report["passes"].as_object().unwrap();
    let all_passes_ms: f64 = passes.values().map(get_ms).sum();
    assert!(!report["adapter"].as_str().unwrap().is_empty());
    assert!(cpu_ms < all_passes_ms, "cpu_ms must be a part of the pass times: {report}");
    // The times are per-frame means over disjoint intervals of the process's lifetime.
    let reported_ms = first_frame_ms + FRAME_COUNT * (frame_ms + all_passes_ms + copy_ms);
    assert!(reported_ms < process_ms, "the process ran for {process_ms} ms: {report}");
    passes.keys().cloned().collect()
}

#[test]
fn bench_reports_mean_times_of_passes_that_run() {
    const SCENE_PASSES: &[&str] =
        &["culling", "shadows", "scene", "scan", "blended", "bloom", "tone map", "anti-aliasing"];
    let cases: [(&str, &[&str], &[&str]); 4] = [
        ("--pulses 0", SCENE_PASSES, &[]),
        ("--pulses 0 --set greyscale.amount=1", SCENE_PASSES, &["effect stack", "present"]),
        ("--view normals", &["scene", "blended"], &["present"]),
        // While paused, the scene comes from the cache.
        ("--pause 1", &[], &["effect stack", "present", "blur", "glass", "ui"]),
    ];
    for (arguments, scene_passes, output_passes) in cases {
        let expected = scene_passes.iter().chain(output_passes).map(|name| name.to_string());
        assert_eq!(run_bench_passes(arguments), expected.collect(), "{arguments}");
    }
}

#[test]
fn usage_errors_exit_with_2_and_input_errors_with_1() {
    let directory = create_level_directory();
    for (arguments, exit_code, expected_text) in [
        ("render", 2, "--out"),
        ("render --out a.png --size 0x5", 2, "1280x720"),
        ("render --out a.png --view nothing", 2, "world-position"),
        ("render --out a.png --camera 1,nan,3", 2, "a number"),
        ("render --out a.jpg", 1, ".exr"),
        ("render absent.glb --out a.png", 1, "absent.glb"),
        ("settings --set scan.sped=1", 1, "scan.speed"),
        ("settings --preset nothing", 1, "sonar"),
        ("level.glb", 1, "no display"),
    ] {
        assert_contains_all(
            &run_expecting_failure(directory.path(), arguments, exit_code),
            &[expected_text],
        );
    }
}

#[test]
fn missing_adapter_prints_single_line_error() {
    let directory = create_level_directory();
    let mut command = create_command(directory.path());
    let output =
        command.args(["render", "--out", "a.png"]).env("WGPU_BACKEND", "noop").output().unwrap();
    let text = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), text.lines().count()), (Some(1), 1));
    assert_contains_all(&text, &["mesa-vulkan-drivers"]);
}

#[test]
fn commands_ignore_saved_settings() {
    let directory = create_level_directory();
    let print_settings =
        || run_command(directory.path(), "settings").success().get_output().stdout.clone();
    let expected = print_settings();
    fs::create_dir(directory.path().join("scanwave")).unwrap();
    fs::write(directory.path().join("scanwave/settings.toml"), "[scan]\nspeed = 1").unwrap();
    assert_eq!(print_settings(), expected);
}

fn measure_bench_peak_rss_mib(arguments: &str) -> u64 {
    let directory = tempfile::tempdir().unwrap();
    let mut command = create_command(directory.path());
    command.args(["bench", "--size", "64x36"]).args(arguments.split(' ')).stdout(Stdio::null());
    let (mut child, mut peak_kib) = (command.spawn().unwrap(), 0);
    let status = wait_until(|| {
        let text = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        if let Some((_, rest)) = text.split_once("VmHWM:") {
            peak_kib = rest.split_whitespace().next().unwrap().parse().unwrap();
        }
        child.try_wait().unwrap().ok_or("still running".into())
    });
    assert!(status.success() && peak_kib > 0);
    peak_kib / 1024
}

/// Measures the whole process, because some shaders make the driver leak.
#[test]
fn peak_memory_does_not_grow_with_frame_count() {
    // `bench` renders each frame twice, so this allows 0.25 MiB per frame while playing.
    const MAX_GROWTH_MIB: u64 = 40;
    for (pause_progress, frame_count) in [(0, 81), (1, 161)] {
        let [baseline_mib, actual_mib] = [1, frame_count].map(|frame_count| {
            measure_bench_peak_rss_mib(&format!("--pause {pause_progress} --frames {frame_count}"))
        });
        assert!(
            actual_mib < baseline_mib + MAX_GROWTH_MIB,
            "--pause {pause_progress}: {actual_mib} MiB for {frame_count} frames, {baseline_mib} MiB for 1"
        );
    }
}
