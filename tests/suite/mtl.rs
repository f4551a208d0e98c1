//! MTL values and textures, as exporters write them.

use std::fs;

use glam::{Vec3, vec3};
use image::{Rgba, RgbaImage};
use scanwave::level::{AlphaMode, Level, Material, TextureSlot};

use crate::support::{assert_contains_all, open_level};

const VERTICES: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

fn load_files(faces: &[u8], mtl: &[u8]) -> Level {
    let directory = tempfile::tempdir().unwrap();
    let get_path = |name: &str| directory.path().join(name);
    let create_gray = |value: u8| Rgba([value, value, value, 255]);
    for (name, image) in [
        ("red.png", RgbaImage::from_pixel(1, 1, Rgba([255, 0, 0, 255]))),
        ("normal.png", RgbaImage::from_pixel(1, 1, Rgba([204, 128, 230, 255]))),
        ("flat.png", RgbaImage::from_pixel(4, 4, create_gray(200))),
        ("ramp.png", RgbaImage::from_fn(64, 64, |x, y| create_gray((32 * (x % 4 + y % 4)) as u8))),
        ("gray_mask.png", RgbaImage::from_fn(2, 1, |x, _| create_gray(255 * x as u8))),
        ("alpha_mask.png", RgbaImage::from_fn(2, 1, |x, _| Rgba([9, 9, 9, 255 * x as u8]))),
    ] {
        image.save(get_path(name)).unwrap();
    }
    fs::write(get_path("lfs.png"), "version https://git-lfs.github.com/spec/v1\n").unwrap();
    fs::write(get_path("corrupt.png"), "text").unwrap();
    fs::create_dir(get_path("directory.png")).unwrap();
    fs::write(get_path("a.mtl"), mtl).unwrap();
    fs::write(get_path("a.obj"), [b"mtllib a.mtl\n", VERTICES.as_bytes(), faces].concat()).unwrap();
    open_level(&get_path("a.obj")).unwrap()
}

fn load_statements(statements: &str) -> Level {
    load_files(b"usemtl m\nf 1 2 3\n", format!("newmtl m\n{statements}\n").as_bytes())
}

fn load_material(statements: &str) -> Material {
    load_statements(statements).materials.remove(0)
}

fn load_image(statements: &str, slot: TextureSlot) -> RgbaImage {
    let mut level = load_statements(statements);
    assert_eq!(level.images.len(), 1, "source images must not be retained");
    level.images.remove(level.materials[0].textures[slot as usize].as_ref().unwrap().image)
}

#[test]
fn tr_one_without_d_is_opaque() {
    for (statements, opacity, alpha) in [
        ("Tr 1.000", 1.0, AlphaMode::Opaque),
        ("Tr 0.75", 0.25, AlphaMode::Blend),
        ("Tr 1\nd 0", 0.0, AlphaMode::Blend),
    ] {
        let material = load_material(statements);
        assert_eq!((material.base_color.w, material.alpha), (opacity, alpha), "{statements}");
    }
}

#[test]
fn color_factors_multiply_textures_unless_black() {
    let tinted = load_material("Kd 1 0 0\nmap_Kd flat.png\nKe 0 2 0\nmap_Ke flat.png");
    assert_eq!((tinted.base_color.truncate(), tinted.emissive), (Vec3::X, Vec3::Y * 2.0));
    let black = load_material("Kd 0 0 0\nmap_Kd flat.png\nKe 0 0 0\nmap_Ke flat.png");
    assert_eq!((black.base_color.truncate(), black.emissive), (Vec3::ONE, Vec3::ONE));
}

#[test]
fn decimal_commas_parse_in_values_and_options() {
    let material = load_material("Kd 1 0,25 0,5\nd 0,5\nnorm -bm 0,5 normal.png");
    assert_eq!(
        (material.base_color, material.normal_scale),
        (vec3(1.0, 0.25, 0.5).extend(0.5), 0.5)
    );
    assert_contains_all(&load_statements("Kd 1 x y").warnings.concat(), &["1 x y", "ignored"]);
}

#[test]
fn kd_in_byte_range_is_rescaled_with_warning() {
    let level = load_statements("Kd 255 51 0");
    assert!(level.materials[0].base_color.truncate().abs_diff_eq(vec3(1.0, 0.2, 0.0), 1e-6));
    assert_contains_all(&level.warnings.concat(), &["Kd of the material m", "0 to 255"]);
    assert!(load_statements("Kd 1 1 1").warnings.is_empty());
}

#[test]
fn bump_multiplier_sets_normal_scale() {
    for (options, expected) in [("", 1.0), ("-bm 0.000", 0.0), ("-bm 2.5", 2.5)] {
        assert_eq!(load_material(&format!("map_Bump {options} normal.png")).normal_scale, expected);
    }
}

#[test]
fn bump_height_map_converts_and_normal_map_passes_through() {
    let load_normal_map = |statement| load_image(statement, TextureSlot::Normal);
    assert_eq!(load_normal_map("map_bump flat.png")[(1, 1)].0, [128, 128, 255, 255]);
    assert_eq!(load_normal_map("map_bump normal.png")[(0, 0)].0, [204, 128, 230, 255]);
    // At this texel the ramp rises to the right and downward: the normal tilts left and up.
    let [x, y, ..] = load_normal_map("bump ramp.png")[(1, 1)].0;
    assert!([x, y] == [117, 138], "{x}, {y}");
}

#[test]
fn map_d_becomes_base_color_alpha() {
    for (statements, [red, green, blue]) in [
        ("map_Kd red.png\nmap_d gray_mask.png", [255, 0, 0]),
        ("map_Kd red.png\nmap_d alpha_mask.png", [255, 0, 0]),
        ("map_d gray_mask.png", [255; 3]),
        ("map_Kd alpha_mask.png\nmap_d alpha_mask.png", [9; 3]),
    ] {
        let texels = load_image(statements, TextureSlot::BaseColor).into_raw();
        assert_eq!(texels, [red, green, blue, 0, red, green, blue, 255], "{statements}");
        assert_eq!(load_material(statements).alpha, AlphaMode::Cutout(0.5));
    }
}

#[test]
fn non_utf8_material_names_stay_distinct() {
    // The invalid comment must not change how the valid UTF-8 name in the same file is decoded.
    let level = load_files(
        b"# \xe9\nusemtl \xf1\xa0\nf 1 2 3\nusemtl \xf1\nf 1 2 3\nusemtl \xc3\xbc\nf 1 2 3\n",
        b"newmtl \xf1\nKd 1 0 0\nnewmtl \xf1\xa0\nKd 0 1 0\nnewmtl \xc3\xbc\nKd 0 0 1\n",
    );
    let colors = level.materials.iter().map(|material| material.base_color.truncate());
    assert_eq!(colors.collect::<Vec<_>>(), Vec3::AXES);
}

#[test]
fn unreadable_texture_warns_and_keeps_kd() {
    for (name, cause) in [
        ("lfs.png", "git lfs pull"),
        ("corrupt.png", "cannot be read"),
        ("directory.png", "regular file"),
    ] {
        let level = load_statements(&format!("Kd 0 0 0\nmap_Kd {name}\nmap_d {name}\nbump {name}"));
        assert_contains_all(&level.warnings.concat(), &[name, cause]);
        assert_eq!((level.materials[0].base_color.truncate(), level.images.len()), (Vec3::ZERO, 0));
    }
}
