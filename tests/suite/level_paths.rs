//! How the paths in a level file resolve.

use std::{fs, path::Path, time::Instant};

use scanwave::level::Level;
use serde_json::json;

use crate::{
    gltf::create_textured_triangle,
    support::{GltfFile, assert_contains_all, open_level},
};

const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

fn write_and_open(path: &Path, bytes: impl AsRef<[u8]>) -> anyhow::Result<Level> {
    fs::write(path, bytes).unwrap();
    open_level(path)
}

fn load_with_mtl(directory: &Path, mtl: &str) -> Level {
    fs::write(directory.join("a.mtl"), mtl).unwrap();
    write_and_open(&directory.join("a.obj"), format!("mtllib a.mtl\n{TRIANGLE}")).unwrap()
}

fn save_image(path: &Path) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    image::RgbaImage::new(1, 1).save(path).unwrap();
}

/// On Unix these paths are all local, so the test makes no connection even if the check is broken.
#[cfg(unix)]
#[test]
fn network_paths_are_rejected_in_every_kind_of_reference() {
    let directory = tempfile::tempdir().unwrap();
    let directory = directory.path();
    // Any lookup would find this file, by its absolute path or by a suffix.
    save_image(&directory.join("t.png"));
    let double_slash = format!("/{}/t.png", directory.display());
    for reference in [
        r"\\host.invalid\share\t.png",
        r"\/host.invalid/share\t.png",
        r"/\host.invalid\share/t.png",
        r"\\?\UNC\host.invalid\share\t.png",
        r"\??\UNC\host.invalid\share\t.png",
        "//host.invalid/share/t.png",
        "file://host.invalid/share/t.png",
        r"FILE:\\host.invalid\share\t.png",
        "file:////host.invalid/share/t.png",
        "https://host.invalid/t.png",
        &double_slash,
    ] {
        let expected = [reference, "is a network path"];
        let obj = format!("mtllib {reference}\n{TRIANGLE}");
        let uri = json!(reference.replace('\\', "%5C"));
        let glb = create_textured_triangle().with_value("/images/0", json!({"uri": uri})).to_glb();
        for level in [
            write_and_open(&directory.join("a.obj"), obj).unwrap(),
            load_with_mtl(directory, &format!("newmtl m\nmap_Kd {reference}")),
            write_and_open(&directory.join("a.glb"), glb).unwrap(),
        ] {
            assert_contains_all(&level.warnings.concat(), &expected);
            assert!(!level.files.iter().any(|path| path.ends_with("t.png")), "{reference}");
        }
        let glb = GltfFile::new_triangle().with_value("/buffers/0/uri", uri).to_glb();
        let error = write_and_open(&directory.join("a.glb"), glb).unwrap_err();
        assert_contains_all(&format!("{error:#}"), &expected);
    }
}

#[test]
fn textures_resolve_across_directories_case_and_normalization() {
    for (stored_path, reference) in [
        ("model/Textures/t.png", "t.png"),
        ("model/maps/t.png", r"D:\work\T.PNG"),
        ("textures/t.png", "t.png"),
        ("model/cafe\u{301}.png", "caf\u{e9}.png"),
        ("model/\u{c9}t\u{e9}/t.png", "e\u{301}te\u{301}/t.png"),
        ("model/t.png", "C://work//t.png"),
        ("model/t.png", "file:///C:/work/t.png"),
        ("model/t.png", "file://localhost/work/t.png"),
    ] {
        let root = tempfile::tempdir().unwrap();
        fs::create_dir(root.path().join("model")).unwrap();
        save_image(&root.path().join(stored_path));
        let level =
            load_with_mtl(&root.path().join("model"), &format!("newmtl m\nmap_Kd {reference}"));
        assert_eq!((level.images.len(), level.warnings), (1, vec![]), "{reference}");
    }
}

#[test]
fn wrong_case_lookup_takes_about_as_long_as_exact_lookup() {
    const FILE_COUNT: usize = 3000;
    let directory = tempfile::tempdir().unwrap();
    for index in 0..FILE_COUNT {
        fs::write(directory.path().join(format!("t{index}.png")), "").unwrap();
    }
    let measure_load_s = |prefix: &str| {
        let define_material = |index| format!("newmtl m{index}\nmap_Kd {prefix}{index}.png\n");
        let mtl: String = (0..FILE_COUNT).map(define_material).collect();
        let start = Instant::now();
        assert!(load_with_mtl(directory.path(), &mtl).warnings.is_empty());
        start.elapsed().as_secs_f32()
    };
    // One directory listing for each lookup takes seconds.
    let (exact_s, wrong_case_s) = (measure_load_s("t"), measure_load_s("T"));
    assert!(wrong_case_s < 0.5 + 10.0 * exact_s, "{wrong_case_s} s, against {exact_s} s");
}
