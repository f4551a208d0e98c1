//! Every `--view`, as PNG and EXR, against values computed from the geometry of a floor and a wall.

use std::{collections::HashMap, fs};

use glam::{UVec2, Vec2, Vec3, uvec2, vec3};
use image::{Rgb32FImage, Rgba, RgbaImage};
use scanwave::{render::ViewMode, settings::Choice};
use serde_json::json;

use crate::support::{GltfFile, run_command};

const SIZE_PX: UVec2 = uvec2(320, 180);
/// The camera faces −Z, with a vertical field of view of 90°.
const CAMERA_POSITION: Vec3 = vec3(1.0, 2.0, 3.0);
const NEAR_M: f32 = 1.0;
const FAR_M: f32 = 100.0;
const WALL_Z_M: f32 = -2.0;
const PULSE_ORIGIN: Vec3 = vec3(-3.0, 0.0, 0.0);
/// The classic preset's 50 m/s times the age of 0.05 s.
const PULSE_RADIUS_M: f32 = 2.5;
const RING_WIDTH_M: f32 = 10.0;
const MASK_ALPHA: f32 = 0.8;
/// Greyscale is on, so that the views before and after the effect stack differ.
const ARGUMENTS: &str = "render level.glb --size 320x180 --camera 1,2,3 --look-at 1,2,-3 --fov 90 \
    --scan -3,0,0 --time 0.05 --preset classic --set scan.bar_color=0,0,0 --set camera.near=1 \
    --set camera.far=100 --set mask.texture=alpha.png --set mask.source=alpha \
    --set bloom.intensity=0 --set fog.haze=0 --set fog.mist=0 --set greyscale.amount=1 \
    --set blur.sigma=60";

const WALL_PIXEL: UVec2 = uvec2(150, 70);
const SCANNED_FLOOR_PIXEL: UVec2 = uvec2(83, 141);
const UNSCANNED_FLOOR_PIXEL: UVec2 = uvec2(260, 150);
const SKY_PIXEL: UVec2 = uvec2(40, 20);
/// 8-bit quantization plus dithering.
const DISPLAY_TOLERANCE: f32 = 3.0 / 255.0;

struct ViewImages {
    /// The PNG, still sRGB-encoded.
    displayed: Rgb32FImage,
    /// The EXR.
    raw: Rgb32FImage,
}

fn render_every_view() -> HashMap<ViewMode, ViewImages> {
    let directory = tempfile::tempdir().unwrap();
    let red = json!([0.8, 0.0, 0.0, 1.0]);
    let mut file = GltfFile::new_floor(40.0)
        .with_value("/materials/0/pbrMetallicRoughness/baseColorFactor", red);
    file.add_box([0.0, 2.0, WALL_Z_M - 1.0], [4.0, 4.0, 2.0], json!({"noise_mask": true}));
    fs::write(directory.path().join("level.glb"), file.to_glb()).unwrap();
    let mask = RgbaImage::from_pixel(4, 4, Rgba([255, 255, 255, (MASK_ALPHA * 255.0) as u8]));
    mask.save(directory.path().join("alpha.png")).unwrap();

    let render_view = |&view: &ViewMode| {
        let [displayed, raw] = ["png", "exr"].map(|extension| {
            let name = view.name();
            let file_name = format!("{name}.{extension}");
            run_command(directory.path(), &format!("{ARGUMENTS} --view {name} --out {file_name}"))
                .success();
            let image = image::open(directory.path().join(&file_name)).unwrap().into_rgb32f();
            assert_eq!(UVec2::from(image.dimensions()), SIZE_PX, "{file_name}");
            assert!(image.iter().all(|value| value.is_finite()), "{file_name}");
            image
        });
        (view, ViewImages { displayed, raw })
    };
    ViewMode::ALL.iter().map(render_view).collect()
}

fn get_color(image: &Rgb32FImage, pixel: UVec2) -> Vec3 {
    image[(pixel.x, pixel.y)].0.into()
}

fn encode_srgb(color: Vec3) -> Vec3 {
    color.map(egui::ecolor::gamma_from_linear)
}

/// Returns the raw and the displayed value of `view` at one of the three pixels on a surface, or
/// `None` if the view shows the lit scene.
fn compute_surface_values(view: ViewMode, pixel: UVec2) -> Option<(Vec3, Vec3)> {
    let uv = (pixel.as_vec2() + 0.5) / SIZE_PX.as_vec2();
    let aspect_ratio = SIZE_PX.x as f32 / SIZE_PX.y as f32;
    let ray = vec3((2.0 * uv.x - 1.0) * aspect_ratio, 1.0 - 2.0 * uv.y, -1.0);
    let (view_depth_m, normal, mask_alpha) = match pixel {
        WALL_PIXEL => (CAMERA_POSITION.z - WALL_Z_M, Vec3::Z, MASK_ALPHA),
        _ => (CAMERA_POSITION.y / -ray.y, Vec3::Y, 0.0),
    };
    let position = CAMERA_POSITION + ray * view_depth_m;
    let distance_m = position.distance(PULSE_ORIGIN);
    let clamp_for_display = |raw: Vec3| (raw, raw.clamp(Vec3::ZERO, Vec3::ONE));
    Some(match view {
        ViewMode::Depth => {
            let depth = NEAR_M * (FAR_M - view_depth_m) / (view_depth_m * (FAR_M - NEAR_M));
            clamp_for_display(Vec3::splat(depth))
        }
        ViewMode::LinearDepth => {
            let linear_depth = Vec3::splat(view_depth_m / FAR_M);
            (linear_depth, linear_depth.powf(0.25))
        }
        ViewMode::Uv => clamp_for_display(uv.extend(0.0)),
        ViewMode::Rays => clamp_for_display(ray * FAR_M),
        ViewMode::WorldPosition => (position, (position / 10.0 + 0.01).fract_gl()),
        ViewMode::Distance => {
            let color = vec3(0.1, 0.3, 0.7).lerp(vec3(1.0, 0.8, 0.4), (-distance_m / 50.0).exp2());
            (Vec3::splat(distance_m), color * (0.45 + 0.55 * (distance_m / 10.0).fract()))
        }
        ViewMode::Scan if distance_m > PULSE_RADIUS_M => (Vec3::ZERO, Vec3::ZERO),
        ViewMode::Scan => {
            let t = 1.0 - (PULSE_RADIUS_M - distance_m) / RING_WIDTH_M;
            let front_color = vec3(0.19, 0.33, 0.0).lerp(Vec3::ONE, t.powi(25));
            let radiance = t * vec3(0.0, 1.0, 0.96).lerp(front_color, t);
            (radiance, encode_srgb(radiance))
        }
        ViewMode::Normals => (normal, (normal + 1.0) / 2.0),
        ViewMode::Mask => clamp_for_display(Vec3::splat(mask_alpha)),
        ViewMode::Final
        | ViewMode::Scene
        | ViewMode::Backdrop
        | ViewMode::Blur
        | ViewMode::Frustum => {
            return None;
        }
    })
}

#[track_caller]
fn assert_near(actual: Vec3, expected: Vec3, tolerance: f32, label: &str) {
    assert!(actual.abs_diff_eq(expected, tolerance), "{label}: {actual}, expected {expected}");
}

/// Checks the EXRs of the views that show the lit scene against each other.
fn assert_lit_views_are_consistent(images: &HashMap<ViewMode, ViewImages>) {
    use ViewMode::{Backdrop, Blur, Final, Scene};
    let get_raw = |view, pixel| get_color(&images[&view].raw, pixel);
    let [wall, sky] = [WALL_PIXEL, SKY_PIXEL].map(|pixel| get_raw(Backdrop, pixel));
    assert!(wall.x > 2.0 * wall.y.max(wall.z), "backdrop: the wall is {wall}, expected red");
    assert!(sky.z > 2.0 * sky.x, "backdrop: the sky is {sky}, expected blue");

    for pixel in [WALL_PIXEL, SCANNED_FLOOR_PIXEL, UNSCANNED_FLOOR_PIXEL, SKY_PIXEL] {
        let luminance = get_raw(Backdrop, pixel).dot(vec3(0.2126, 0.7152, 0.0722));
        let (actual, label) = (get_raw(Final, pixel), format!("final and scene at {pixel}"));
        assert_near(actual, Vec3::splat(luminance), luminance * 0.02, &label);
        match pixel {
            SCANNED_FLOOR_PIXEL => assert!(actual.y > get_raw(Scene, pixel).y + 0.1, "{label}"),
            _ => assert_eq!(actual, get_raw(Scene, pixel), "{label}"),
        }
    }

    // A blur preserves the mean color, and lowers the steepest gradient.
    let compute_mean = |view| {
        let colors = images[&view].raw.pixels().map(|pixel| Vec3::from(pixel.0));
        colors.sum::<Vec3>() / SIZE_PX.element_product() as f32
    };
    let compute_max_gradient = |view| {
        let get_green = |x| get_raw(view, SCANNED_FLOOR_PIXEL.with_x(x)).y;
        (1..SIZE_PX.x).map(|x| (get_green(x) - get_green(x - 1)).abs()).fold(0.0, f32::max)
    };
    assert_near(compute_mean(Blur), compute_mean(Backdrop), 0.002, "blur's mean");
    assert!(compute_max_gradient(Blur) < compute_max_gradient(Backdrop) / 5.0);
}

/// The scene is grey, so only the gizmo has the four rays' colors.
fn assert_frustum_rays_end_in_corners(displayed: &Rgb32FImage) {
    let ray_colors =
        [vec3(0.45, 0.6, 1.0), vec3(1.0, 0.4, 0.35), vec3(0.4, 1.0, 0.5), vec3(1.0, 0.9, 0.35)];
    let [top_left, top_right, bottom_left, bottom_right]: [Vec2; 4] = ray_colors.map(|color| {
        let mut pixels = displayed.enumerate_pixels();
        let ray_end = pixels.find(|(.., pixel)| color.abs_diff_eq(pixel.0.into(), 0.03));
        let (x, y, _) =
            ray_end.unwrap_or_else(|| panic!("frustum: no pixel has the color {color}"));
        uvec2(x, y).as_vec2()
    });
    assert!(top_left.y < bottom_left.y && top_right.y < bottom_right.y);
    assert!(top_left.x < top_right.x && bottom_left.x < bottom_right.x);
}

#[test]
fn every_view_renders_expected_values_to_png_and_exr() {
    let images = render_every_view();
    for (&view, ViewImages { displayed, raw }) in &images {
        for pixel in [WALL_PIXEL, SCANNED_FLOOR_PIXEL, UNSCANNED_FLOOR_PIXEL] {
            let (actual_raw, label) = (get_color(raw, pixel), format!("{view:?} at {pixel}"));
            let (expected_raw, expected_displayed) = compute_surface_values(view, pixel)
                .unwrap_or((actual_raw, encode_srgb(actual_raw)));
            let raw_tolerance = 0.005 * expected_raw.abs().max_element();
            assert_near(actual_raw, expected_raw, raw_tolerance, &format!("EXR of {label}"));
            let (actual, label) = (get_color(displayed, pixel), format!("PNG of {label}"));
            assert_near(actual, expected_displayed, DISPLAY_TOLERANCE, &label);
        }
    }
    assert_lit_views_are_consistent(&images);
    assert_frustum_rays_end_in_corners(&images[&ViewMode::Frustum].displayed);
}
