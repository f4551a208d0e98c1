//! The OBJ and MTL loader.

use std::fs;

use glam::{Vec2, Vec3};
use scanwave::level::{AlphaMode, Level, TextureSlot};

use crate::{
    gltf::collect_world_triangles,
    support::{assert_contains_all, load_level_bytes, open_level},
};

const VERTICES: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

fn load_obj(text: &str) -> Level {
    load_level_bytes("test.obj", text.as_bytes()).unwrap()
}

#[test]
fn text_variants_parse_to_same_triangle() {
    let plain = format!("{VERTICES}f 1 2 3\n");
    let utf16 = format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants: [Vec<u8>; 10] = [
        plain.to_uppercase().into(),
        format!("\u{feff}{plain}").into(),
        utf16,
        [b"# caf\xe9\n", plain.as_bytes()].concat(),
        plain.replace('\n', "\r\n").into(),
        plain.replace('\n', "\r").into(),
        plain.replace(' ', "\t").replace('\n', " # note\n").into(),
        plain.replace("f 1 2", "f 1 \\\n 2").into(),
        format!("{VERTICES}f -3 -2 -1\nv 9 9 9").into(),
        format!("f 1// 2// 3//\n{VERTICES}").into(),
    ];
    for bytes in variants {
        let level = load_level_bytes("test.obj", &bytes).unwrap();
        assert_eq!(collect_world_triangles(&level), [[Vec3::ZERO, Vec3::X, Vec3::Y]], "{bytes:?}");
    }
}

#[test]
fn concave_face_triangulation_preserves_area() {
    let outline = [(0, 0), (5, 0), (5, 4), (4, 4), (4, 1), (1, 1), (1, 4), (0, 4)];
    let vertices = outline.map(|(x, y)| format!("v {x} {y} 0\n")).concat();
    let triangles = collect_world_triangles(&load_obj(&(vertices + "f 1 2 3 4 5 6 7 8")));
    let areas: Vec<f32> = triangles.iter().map(|[a, b, c]| (b - a).cross(c - a).z / 2.0).collect();
    assert!(areas.len() == 6 && areas.iter().all(|&area| area >= 0.0));
    assert_eq!(areas.iter().sum::<f32>(), 20.0 - 9.0);
}

#[test]
fn mixed_faces_keep_uvs_aligned() {
    let mesh =
        &load_obj(&format!("{VERTICES}v 0 0 7\nvt 0.25 1\nf 1 2 3\nf 4/1 2/1 3/1")).meshes[0];
    let vertex = mesh.positions.iter().position(|position| position.z == 7.0).unwrap();
    assert_eq!(
        (mesh.uvs[0][vertex], mesh.uvs[0].len()),
        (Vec2::new(0.25, 0.0), mesh.positions.len())
    );
}

#[test]
fn smoothing_groups_and_vertex_colors_load() {
    let compute_shared_normal = |statement| {
        load_obj(&format!("{VERTICES}v 0 0 1\ns 1\nf 1 2 3\n{statement}\nf 1 4 2")).meshes[0]
            .normals[0]
    };
    assert!(compute_shared_normal("").abs_diff_eq((Vec3::Y + Vec3::Z).normalize(), 1e-6));
    assert_eq!(compute_shared_normal("s 2"), Vec3::Z);
    let colored = load_obj(&(VERTICES.replace('\n', " 1 0 0\n") + "f 1 2 3"));
    assert_eq!(colored.meshes[0].colors[0].truncate(), Vec3::X);
}

#[test]
fn material_references_resolve_with_spaces_and_any_case() {
    let directory = tempfile::tempdir().unwrap();
    let path = |name: &str| directory.path().join(name);
    fs::create_dir(path("maps")).unwrap();
    image::RgbaImage::new(3, 2).save(path("maps/old wall.png")).unwrap();
    fs::write(
        path("my first.mtl"),
        "newmtl a\nKd 0.5\nTr 0.25\nnewmtl b\nd 1\nTr 1\nmap_Kd lost.png",
    )
    .unwrap();
    fs::write(
        path("second.mtl"),
        "newmtl c #2\nmap_Kd -s 2 2 1 -clamp on C:\\Art\\Maps\\Old Wall.PNG",
    )
    .unwrap();
    let faces = ["a", "b", "c #2", "d"].map(|name| format!("usemtl {name}\nf 1 2 3\n")).concat();
    fs::write(
        path("level.obj"),
        format!("mtllib my first.mtl Second.MTL\nmtllib gone.mtl\n{VERTICES}{faces}"),
    )
    .unwrap();

    let level = open_level(&path("level.obj")).unwrap();
    let [a, b, c, _] = &level.materials[..] else { panic!("{:?}", level.materials) };
    assert_eq!((a.base_color, a.alpha), (Vec3::splat(0.5).extend(0.75), AlphaMode::Blend));
    assert_eq!(b.alpha, AlphaMode::Opaque);
    let map = c.textures[TextureSlot::BaseColor as usize].as_ref().unwrap();
    assert_eq!((level.images[map.image].dimensions(), map.transform.x_axis.x), ((3, 2), 2.0));
    assert_contains_all(
        &level.warnings.concat(),
        &["gone.mtl", "lost.png", "material d is missing"],
    );
}

#[test]
fn msvc_nan_normals_load_as_absent() {
    for nan in ["nan", "-nan(ind)", "nan(snan)", "-1.#IND00", "1.#QNAN0"] {
        let level = load_obj(&format!("{VERTICES}vn {nan} {nan} {nan} # note\nf 1//1 2//1 3//1\n"));
        assert_eq!(level.meshes[0].normals, [Vec3::ZERO; 3], "{nan}");
    }
}

#[test]
fn only_coincident_opposite_faces_are_single_sided() {
    // The second quad starts at another vertex, so it is split along the other diagonal.
    let quad = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv -0 1 0\n";
    let level = load_obj(&format!(
        "{quad}{}v 0 0 1\nusemtl a\nf 1 2 3 4\nf 1 2 9\nf 1 2 9\nusemtl b\nf 8 7 6 5\n",
        quad.replace('-', "")
    ));
    let summarize = |mesh: &scanwave::level::Mesh| {
        let material = &level.materials[mesh.material];
        (&*material.name, material.double_sided, mesh.triangles.len(), mesh.positions.len())
    };
    assert_eq!(
        level.meshes.iter().map(summarize).collect::<Vec<_>>(),
        [("a", false, 2, 4), ("a", true, 2, 3), ("b", false, 2, 4)]
    );
}

#[test]
fn truncated_last_statement_is_rejected() {
    let complete = format!("{VERTICES}vt 0 0\nvn 0 0 1\nf 1 2 3\n");
    for last_line in [
        "f",
        "f 1 2",
        "f 1/1 2/1 3",
        "f 1/1 2/1 3/",
        "f 1/1/1 2/1/1 3/1",
        "f 1//1 2//1 3//",
        "f 1 2 3 \\",
        "v 1 2",
        "v 1 2 3 0.5 0.5",
        "vt 0.5",
        "vn",
        "usem",
        "usemtl ",
        "\0\0\0",
    ] {
        let result = load_level_bytes("test.obj", format!("{complete}{last_line}").as_bytes());
        let message = result.expect_err(last_line).to_string();
        assert!(message.contains("truncated") || message.contains("partly written"), "{message}");
    }
    for last_line in [
        "f 1 2 3",
        "f 1/1/1 2/1/1 3/1/1",
        "f 1// 2// 3//",
        "f 1 2 \\\n3",
        "v 1 2 3",
        "vt 0 1",
        "g",
        "usemtl a",
        "# C:\\",
        "  ",
        "f 1 2\n",
        "\0",
        "\x1a",
    ] {
        assert!(load_obj(&format!("{complete}{last_line}")).count_triangles() > 0);
    }
}
