//! The JSON of a glTF file, and the check of its version and required extensions.

use anyhow::{Context, Result, anyhow, bail, ensure};
use gltf::json::{self, Index};
use serde::{Deserialize, de::DeserializeOwned};

use super::{
    json_numbers::{normalize_integers, parse_json},
    transform::NodeTransform,
};
use crate::level::builder::LevelBuilder;

const SUPPORTED_EXTENSIONS: [&str; 15] = [
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    // Each AVIF image that has no fallback gets a warning of its own.
    "EXT_texture_avif",
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_node_visibility",
    "KHR_texture_basisu",
    "KHR_texture_transform",
];
const GLB_MAGIC: &[u8] = b"glTF";
const GLB_HEADER_BYTES: u32 = 12;

/// Like `json::Root`, but it accepts a scene without nodes, which Blender writes.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Document {
    asset: Option<json::Asset>,
    extensions_used: Vec<String>,
    extensions_required: Vec<String>,
    animations: Vec<serde::de::IgnoredAny>,
    pub extensions: json::extensions::Root,
    pub scene: Option<usize>,
    pub scenes: Vec<SceneRoots>,
    pub nodes: Vec<json::Node>,
    /// One for each of `nodes`.
    #[serde(skip)]
    pub node_transforms: Vec<NodeTransform>,
    pub meshes: Vec<json::Mesh>,
    pub skins: Vec<json::Skin>,
    pub accessors: Vec<json::Accessor>,
    pub buffer_views: Vec<json::buffer::View>,
    pub buffers: Vec<json::Buffer>,
    pub materials: Vec<json::Material>,
    pub textures: Vec<json::Texture>,
    pub samplers: Vec<json::texture::Sampler>,
    pub images: Vec<json::Image>,
}

#[derive(Deserialize)]
struct NodeTransforms {
    #[serde(default)]
    nodes: Vec<NodeTransform>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct SceneRoots {
    pub nodes: Vec<Index<json::Node>>,
}

/// Returns the document and a GLB's binary chunk.
pub(super) fn parse_document<'a>(
    bytes: &'a [u8],
    builder: &mut LevelBuilder<'_>,
) -> Result<(Document, Option<std::borrow::Cow<'a, [u8]>>)> {
    let (json, binary_chunk) = match bytes.starts_with(GLB_MAGIC) {
        true => split_glb(bytes).map(|glb| (glb.json, glb.bin))?,
        false => (bytes.into(), None),
    };
    let (text, ..) = encoding_rs::UTF_8.decode(&json);
    // Some exporters pad the JSON chunk with zeros.
    let text = text.trim_end_matches('\0');
    let mut document: Document = parse_json(text)?;
    document.node_transforms = parse_json::<NodeTransforms>(text)?.nodes;
    ensure!(
        document.node_transforms.len() == document.nodes.len(),
        "the JSON is not an object; re-export the file"
    );
    document.check_requirements(builder)?;
    Ok((document, binary_chunk))
}

/// If `header` starts a GLB, checks its declared length against the file `length`.
pub(in crate::level) fn check_glb_length(header: &[u8], length: u64) -> Result<()> {
    ensure!(
        !header.starts_with(GLB_MAGIC) || u64::from(read_declared_length(header)) <= length,
        "the GLB is truncated after {length} bytes; re-export or download the file again"
    );
    Ok(())
}

fn read_declared_length(glb: &[u8]) -> u32 {
    u32::from_le(glb.get(8..12).map_or(u32::MAX, bytemuck::pod_read_unaligned))
}

fn split_glb(bytes: &[u8]) -> Result<gltf::Glb<'_>> {
    check_glb_length(bytes, bytes.len() as u64)?;
    let declared_length = read_declared_length(bytes);
    ensure!(
        declared_length >= GLB_HEADER_BYTES,
        "the GLB header declares an invalid length of {declared_length} bytes; re-export the file"
    );
    gltf::Glb::from_slice(&bytes[..declared_length as usize])
        .map_err(|error| anyhow!("the file is not a valid GLB 2 ({error}); re-export the file"))
}

impl Document {
    fn check_requirements(&self, builder: &mut LevelBuilder<'_>) -> Result<()> {
        let asset = self
            .asset
            .as_ref()
            .context("the JSON has no \"asset\" property, so it is not glTF; re-export the file")?;
        let min_version = asset.min_version.as_ref().filter(|version| *version != "2.0");
        if let Some(version) =
            min_version.or(Some(&asset.version).filter(|version| !version.starts_with("2.")))
        {
            bail!("the file requires glTF version {version}; export it as glTF 2.0");
        }
        for name in self.extensions_required.iter().chain(&self.extensions_used) {
            if SUPPORTED_EXTENSIONS.contains(&name.as_str()) {
                continue;
            } else if name.starts_with("KHR_materials_") {
                builder
                    .add_warning(format!("{name} is not supported, so the core material is used"));
            } else if self.extensions_required.contains(name) {
                bail!(
                    "the file requires the unsupported extension {name}; re-export it without that extension"
                );
            } else {
                builder.add_warning(format!("the extension {name} is ignored"));
            }
        }
        if !self.animations.is_empty() {
            builder.add_warning("animations are skipped");
        }
        Ok(())
    }
}

pub(super) fn resolve_index<T>(items: &[T], index: Index<T>) -> Result<&T> {
    items.get(index.value()).with_context(|| {
        let type_name =
            std::any::type_name::<T>().rsplit("::").next().unwrap_or_default().to_lowercase();
        format!(
            "{type_name} {index} is out of range for an array of length {}; re-export the file",
            items.len()
        )
    })
}

pub(super) fn require_valid_enum<T: Copy>(
    value: json::validation::Checked<T>,
    field_name: &str,
) -> Result<T> {
    match value {
        json::validation::Checked::Valid(value) => Ok(value),
        json::validation::Checked::Invalid => {
            bail!("the {field_name} is invalid; re-export the file")
        }
    }
}

/// Deserializes one of the extensions that the `gltf` crate leaves as JSON.
pub(super) fn parse_extension<T: DeserializeOwned>(
    others: Option<&serde_json::Map<String, serde_json::Value>>,
    name: &str,
) -> Result<Option<T>> {
    let Some(mut value) = others.and_then(|others| others.get(name)).cloned() else {
        return Ok(None);
    };
    normalize_integers(&mut value);
    T::deserialize(value)
        .map(Some)
        .map_err(|error| anyhow!("the extension {name} is malformed ({error}); re-export the file"))
}
