//! Serializes the scene as binary glTF 2.0 (GLB).

use std::io::Cursor;

use anyhow::Result;
use glam::Vec3;
use gltf::json::{
    accessor::{FLOAT, UNSIGNED_SHORT},
    buffer::{ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER},
    texture::CLAMP_TO_EDGE,
};
use serde_json::{Value, json};

use crate::{
    chunks::{Chunk, ChunkKey, build_chunks},
    material::Material,
    scene::{Marker, Scene},
};

const GLB_MAGIC: [u8; 4] = *b"glTF";
const GLB_VERSION: u32 = 2;
/// The largest component size, to which glTF requires accessor offsets to be aligned.
const BUFFER_VIEW_ALIGNMENT_BYTES: usize = size_of::<f32>();

pub fn encode_glb(scene: &Scene) -> Result<Vec<u8>> {
    let mut buffer = BufferBuilder::default();
    let (mut meshes, mut nodes, mut lights) = (Vec::new(), Vec::new(), Vec::new());
    for (key, chunk) in build_chunks(scene)? {
        nodes.push(build_mesh_node(&key, meshes.len()));
        meshes.push(json!({ "primitives": [buffer.add_primitive(&chunk, key.material)] }));
    }
    for light in &scene.lights {
        nodes.push(json!({
            "translation": light.position.to_array(),
            "extensions": { "KHR_lights_punctual": { "light": lights.len() } },
        }));
        lights.push(json!({
            "type": "point",
            "color": light.color.to_array(),
            "intensity": light.intensity_cd,
            "range": light.range_m,
        }));
    }
    nodes.extend(scene.markers.iter().map(build_marker_node));
    let image_view_index = buffer.add_view(&encode_occlusion_ramp()?);

    let document = json!({
        "asset": { "version": "2.0", "generator": "scanwave generate_level" },
        "extensionsUsed": ["KHR_lights_punctual", "KHR_materials_emissive_strength"],
        "extensions": { "KHR_lights_punctual": { "lights": lights } },
        "scene": 0,
        "scenes": [{ "nodes": Vec::from_iter(0..nodes.len()) }],
        "nodes": nodes,
        "meshes": meshes,
        "materials": Material::ALL.map(Material::to_gltf_json),
        "images": [{ "bufferView": image_view_index, "mimeType": "image/png" }],
        "samplers": [{ "wrapS": CLAMP_TO_EDGE, "wrapT": CLAMP_TO_EDGE }],
        "textures": [{ "source": 0, "sampler": 0 }],
        "accessors": buffer.accessors,
        "bufferViews": buffer.views,
        "buffers": [{ "byteLength": buffer.bytes.len() }],
    });
    let glb = gltf::Glb {
        // `to_vec` computes the length.
        header: gltf::binary::Header { magic: GLB_MAGIC, version: GLB_VERSION, length: 0 },
        json: serde_json::to_vec(&document)?.into(),
        bin: Some(buffer.bytes.into()),
    };
    Ok(glb.to_vec()?)
}

fn build_mesh_node(key: &ChunkKey, mesh_index: usize) -> Value {
    match key.relic_label {
        Some(label) => {
            json!({ "name": label, "mesh": mesh_index, "extras": { "scannable": label } })
        }
        None => {
            let name = format!("{}.{mesh_index:03}", key.material.get_name());
            json!({ "name": name, "mesh": mesh_index })
        }
    }
}

fn build_marker_node(marker: &Marker) -> Value {
    let view_rotation = glam::camera::rh::view::look_to_quat(marker.forward.normalize(), Vec3::Y);
    let mut node = json!({
        "name": marker.name,
        "translation": marker.position.to_array(),
        "rotation": view_rotation.inverse().to_array(),
    });
    if let Some(hint) = marker.hint {
        node["extras"] = json!({ "hint": hint });
    }
    node
}

/// Returns the 2x1 black-to-white PNG that `Chunk::uvs` addresses.
fn encode_occlusion_ramp() -> Result<Vec<u8>> {
    let mut png = Cursor::new(Vec::new());
    image::GrayImage::from_fn(2, 1, |x, _| [if x == 0 { 0 } else { u8::MAX }].into())
        .write_to(&mut png, image::ImageFormat::Png)?;
    Ok(png.into_inner())
}

/// The GLB's binary chunk, with the buffer views and accessors that refer to it.
#[derive(Default)]
struct BufferBuilder {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl BufferBuilder {
    /// Appends `bytes` and returns the buffer view's index.
    fn add_view(&mut self, bytes: &[u8]) -> usize {
        self.views.push(
            json!({ "buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len() }),
        );
        self.bytes.extend(bytes);
        self.bytes.resize(self.bytes.len().next_multiple_of(BUFFER_VIEW_ALIGNMENT_BYTES), 0);
        self.views.len() - 1
    }

    /// Appends `elements`, sets `bufferView` and `count` in `accessor` and returns its index.
    fn add_accessor<T: bytemuck::Pod>(
        &mut self,
        elements: &[T],
        target: u32,
        mut accessor: Value,
    ) -> usize {
        let view_index = self.add_view(bytemuck::cast_slice(elements));
        self.views[view_index]["target"] = target.into();
        accessor["bufferView"] = view_index.into();
        accessor["count"] = elements.len().into();
        self.accessors.push(accessor);
        self.accessors.len() - 1
    }

    /// Appends the vertex and index data of `chunk` and returns the glTF primitive.
    fn add_primitive(&mut self, chunk: &Chunk, material: Material) -> Value {
        let position_accessor = json!({
            "componentType": FLOAT,
            "type": "VEC3",
            "min": chunk.positions.iter().copied().fold(Vec3::INFINITY, Vec3::min).to_array(),
            "max": chunk.positions.iter().copied().fold(Vec3::NEG_INFINITY, Vec3::max).to_array(),
        });
        let color_accessor =
            json!({ "componentType": UNSIGNED_SHORT, "type": "VEC4", "normalized": true });
        let mut attributes = json!({
            "POSITION": self.add_accessor(&chunk.positions, ARRAY_BUFFER, position_accessor),
            "COLOR_0": self.add_accessor(&chunk.colors, ARRAY_BUFFER, color_accessor),
        });
        if !chunk.uvs.is_empty() {
            let uv_accessor = json!({ "componentType": FLOAT, "type": "VEC2" });
            attributes["TEXCOORD_0"] =
                self.add_accessor(&chunk.uvs, ARRAY_BUFFER, uv_accessor).into();
        }
        let index_accessor = json!({ "componentType": UNSIGNED_SHORT, "type": "SCALAR" });
        json!({
            "attributes": attributes,
            "indices": self.add_accessor(&chunk.indices, ELEMENT_ARRAY_BUFFER, index_accessor),
            "material": material as usize,
        })
    }
}
