//! The docs match the source. `SCANWAVE_BLESS=1` rewrites the settings reference.

use std::{fmt::Write, fs, path::PathBuf};

use scanwave::{
    app::config::{Settings, file},
    settings::SettingsReflect,
};

use crate::support::get_repository_root;

fn read_pages() -> Vec<(PathBuf, String)> {
    let docs =
        get_repository_root().join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let pages = docs
        .chain([get_repository_root().join("README.md")])
        .filter(|path| path.extension() == Some("md".as_ref()));
    pages.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// A listing's fence names its language and then its file.
#[test]
fn listings_match_source() {
    let trim_lines = |text: &str| text.lines().map(str::trim).collect::<Vec<_>>().join("\n");
    let mut count = 0;
    for (page, text) in read_pages() {
        for (fence, listing) in
            text.split("\n```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
        {
            if let ["rust" | "wgsl", rest @ ..] = &fence.split(' ').collect::<Vec<_>>()[..] {
                let source = fs::read_to_string(get_repository_root().join(rest[0])).unwrap();
                assert!(
                    trim_lines(&source).contains(&trim_lines(listing)),
                    "{page:?} misquotes {}:\n{listing}",
                    rest[0]
                );
                count += 1;
            }
        }
    }
    assert!(count > 10);
}

#[test]
fn link_targets_exist() {
    for (page, text) in read_pages() {
        for target in text.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap()) {
            assert!(
                target.starts_with("https://") || page.with_file_name(target).exists(),
                "{page:?}: {target}"
            );
        }
    }
}

#[test]
fn settings_reference_matches_declarations() {
    const GENERATED_MARKER: &str = "<!-- Generated from the declarations from here on. -->\n";
    let path = get_repository_root().join("docs/settings.md");
    let actual = fs::read_to_string(&path).unwrap();
    let mut expected = actual.split_once(GENERATED_MARKER).unwrap().0.to_owned() + GENERATED_MARKER;
    for group in Settings::default().fields().chunk_by(|a, b| a.get_section() == b.get_section()) {
        _ = writeln!(
            expected,
            "\n## {}\n\n| Key | Default | Values | Description |\n|---|---|---|---|",
            group[0].get_section()
        );
        for field in group {
            let valid_values = field.kind.describe(field.range.as_ref(), field.unit);
            _ = writeln!(
                expected,
                "| `{}` | `{}` | {valid_values} | {} |",
                field.key,
                file::to_toml(&field.value),
                field.help
            );
        }
    }
    if std::env::var_os("SCANWAVE_BLESS").is_some() {
        fs::write(&path, &expected).unwrap();
    }
    assert_eq!(fs::read_to_string(path).unwrap(), expected);
}
