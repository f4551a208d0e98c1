//! Opens a level file with the loader for its format.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::{ImportOptions, Level, Progress, builder::LevelBuilder, file_system, gltf, obj};

/// The built-in level, as written by `tools/level_generator`.
const BUILT_IN: &[u8] = include_bytes!("../../assets/observatory.glb");

#[derive(PartialEq)]
enum Format {
    Gltf,
    Obj,
}

impl Format {
    fn from_path(path: &Path) -> Result<Self> {
        const EXPORT: &str = "choose File > Export > glTF 2.0";
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        match extension.as_str() {
            "gltf" | "glb" => Ok(Self::Gltf),
            "obj" => Ok(Self::Obj),
            "zip" | "7z" | "rar" | "tar" | "gz" | "tgz" => bail!(
                "the file is a .{extension} archive; unpack it and open the .glb, .gltf or .obj file inside"
            ),
            "blend" | "blend1" => {
                bail!("the file is a Blender project; open it in Blender and {EXPORT}")
            }
            "fbx" | "usd" | "usda" | "usdc" | "usdz" | "stl" | "ply" => {
                bail!(
                    "the .{extension} format is not supported; import the file into Blender and {EXPORT}"
                )
            }
            _ => bail!(
                "the file extension is not .glb, .gltf or .obj; export the level in one of those formats"
            ),
        }
    }
}

impl Level {
    /// Reads the file at `path`, or the built-in level if there is none.
    pub fn open(path: Option<&Path>, import: ImportOptions, progress: &Progress) -> Result<Self> {
        let Some(path) = path else {
            return Self::from_bytes(BUILT_IN, Path::new("observatory.glb"), import, progress);
        };
        let level = file_system::read_file_checked(path, |header, length| {
            check_header(path, header, length)
        })
        .and_then(|bytes| Self::from_bytes(&bytes, path, import, progress));
        let mut level = level.with_context(|| format!("cannot open {}", path.display()))?;
        level.files.push(path.into());
        level.files.sort();
        level.files.dedup();
        Ok(level)
    }

    /// `path` determines the format, and the base directory of referenced files.
    pub fn from_bytes(
        bytes: &[u8],
        path: &Path,
        import: ImportOptions,
        progress: &Progress,
    ) -> Result<Self> {
        let mut builder = LevelBuilder::new(path, import, progress);
        let format = Format::from_path(path)?;
        match format {
            Format::Gltf => gltf::read_gltf(bytes, &mut builder)?,
            Format::Obj => obj::read_obj(bytes, &mut builder)?,
        }
        builder.finish_level(format == Format::Gltf)
    }
}

/// Rejects an unsupported or partly written file before most of it is read.
fn check_header(path: &Path, header: &[u8], file_length: u64) -> Result<()> {
    Format::from_path(path)?;
    ensure!(
        header.is_empty() || header.iter().any(|&byte| byte != 0),
        "the file starts with zero bytes, so it is only partly written; re-export or download the file again"
    );
    gltf::check_glb_length(header, file_length)
}
