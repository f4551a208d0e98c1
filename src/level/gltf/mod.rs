//! glTF and GLB.
//!
//! This reads the `gltf` crate's typed JSON and not its convenience layer, which panics on files
//! that are malformed. Every index and every byte range is checked where it is used.

mod accessor;
mod buffers;
mod document;
mod draco;
mod extras;
mod json_numbers;
mod material;
mod meshes;
mod meshopt;
mod primitive;
mod scene;
mod skinning;
mod transform;

use anyhow::Result;
pub(super) use document::check_glb_length;

use super::builder::LevelBuilder;

pub(super) fn read_gltf(bytes: &[u8], builder: &mut LevelBuilder<'_>) -> Result<()> {
    let (document, binary_chunk) = document::parse_document(bytes, builder)?;
    let scene = scene::Scene::from_document(&document, builder.import.get_world_from_file())?;
    let buffers = buffers::Buffers::from_document(&document, binary_chunk, builder)?;
    let image_uris = document.images.iter().filter_map(|image| image.uri.as_deref());
    for uri in image_uris.filter(|uri| !uri.starts_with("data:")) {
        if let Ok(buffers::UriSource::File(reference)) = buffers::UriSource::from_uri(uri) {
            builder.record_image_file(&reference);
        }
    }
    meshes::instantiate_meshes(&buffers, &scene, builder)?;
    scene.add_markers_and_lights(&document, builder)
}
