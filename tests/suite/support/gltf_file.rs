//! Writes small glTF files, so that no test needs one from elsewhere.

use glam::Vec3;
use scanwave::level::Level;
use serde_json::{Value, json};

const FLOAT: u32 = 5126;

#[derive(Clone, Debug)]
pub struct GltfFile {
    pub json: Value,
    pub binary: Vec<u8>,
}

impl GltfFile {
    pub const CUBE: usize = 0;
    /// One meter square, facing up.
    pub const SQUARE: usize = 1;

    pub fn new_empty() -> Self {
        Self {
            json: json!({"asset": {"version": "2.0"}, "scenes": [{"nodes": []}]}),
            binary: vec![],
        }
    }

    /// Has the meshes `CUBE` and `SQUARE` in a matte gray, but no nodes.
    pub fn new_with_shapes() -> Self {
        let mut file = Self::new_empty();
        let matte = json!({"baseColorFactor": [0.5, 0.5, 0.5, 1.0], "metallicFactor": 0.0});
        file.add_item("materials", json!({"name": "Stone", "pbrMetallicRoughness": matte}));
        let create_face = |normal: Vec3, center: Vec3| {
            let u = Vec3::new(normal.y, normal.z, normal.x).abs() / 2.0;
            let v = normal.cross(u);
            [-u - v, u - v, u + v, -u - v, u + v, v - u].map(|vertex| center + vertex)
        };
        let cube = Vec3::AXES
            .iter()
            .flat_map(|axis| [*axis, -axis])
            .flat_map(|normal| create_face(normal, normal / 2.0));
        for vertices in [cube.collect(), create_face(Vec3::Y, Vec3::ZERO).to_vec()] {
            let position = file.add_floats(bytemuck::cast_slice(&vertices), 3);
            file.add_mesh(json!({"attributes": {"POSITION": position}, "material": 0}));
        }
        file
    }

    /// One node with the triangle (0,0,0), (1,0,0), (0,1,0), indexed.
    pub fn new_triangle() -> Self {
        let mut file = Self::new_empty();
        let position = file.add_floats(&[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0], 3);
        let indices = file.add_accessor(&[0, 1, 2], 5121, "SCALAR", 3);
        let mesh = file.add_mesh(json!({"attributes": {"POSITION": position}, "indices": indices}));
        file.add_node(json!({"mesh": mesh}));
        file
    }

    /// A square floor at height 0 with a spawn at its center.
    pub fn new_floor(size_m: f32) -> Self {
        let mut file = Self::new_with_shapes();
        file.add_node(json!({"mesh": Self::SQUARE, "scale": [size_m, 1.0, size_m]}));
        file.add_node(json!({"name": "Spawn"}));
        file
    }

    pub fn add_item(&mut self, list: &str, item: Value) -> usize {
        let list = self.json.as_object_mut().unwrap().entry(list).or_insert(json!([]));
        list.as_array_mut().unwrap().push(item);
        list.as_array().unwrap().len() - 1
    }

    pub fn add_buffer_view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len()});
        self.binary.extend(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.json["buffers"] = json!([{"byteLength": self.binary.len()}]);
        self.add_item("bufferViews", view)
    }

    pub fn add_accessor(
        &mut self,
        bytes: &[u8],
        component_type: u32,
        accessor_type: &str,
        count: usize,
    ) -> usize {
        let view = self.add_buffer_view(bytes);
        self.add_item(
            "accessors",
            json!({"bufferView": view, "componentType": component_type, "type": accessor_type, "count": count}),
        )
    }

    pub fn add_floats(&mut self, numbers: &[f32], component_count: usize) -> usize {
        let accessor_type =
            if component_count == 16 { "MAT4".into() } else { format!("VEC{component_count}") };
        self.add_accessor(
            bytemuck::cast_slice(numbers),
            FLOAT,
            &accessor_type,
            numbers.len() / component_count,
        )
    }

    pub fn add_texture(&mut self, image: &image::RgbaImage, format: image::ImageFormat) -> usize {
        let mut bytes = std::io::Cursor::new(Vec::new());
        image.write_to(&mut bytes, format).unwrap();
        let view = self.add_buffer_view(bytes.get_ref());
        let source =
            self.add_item("images", json!({"bufferView": view, "mimeType": format.to_mime_type()}));
        self.add_item("textures", json!({"source": source}))
    }

    pub fn add_mesh(&mut self, primitive: Value) -> usize {
        self.add_item("meshes", json!({"primitives": [primitive]}))
    }

    /// Adds a node to the scene's root.
    pub fn add_node(&mut self, node: Value) -> usize {
        let index = self.add_item("nodes", node);
        self.json["scenes"][0]["nodes"].as_array_mut().unwrap().push(index.into());
        index
    }

    pub fn add_box(&mut self, center: [f32; 3], size: [f32; 3], extras: Value) -> usize {
        self.add_node(
            json!({"mesh": Self::CUBE, "translation": center, "scale": size, "extras": extras}),
        )
    }

    /// Replaces or adds the value at a JSON pointer.
    pub fn with_value(mut self, pointer: &str, value: Value) -> Self {
        let (parent, key) = pointer.rsplit_once('/').unwrap();
        match self.json.pointer_mut(parent).unwrap() {
            Value::Array(items) => items[key.parse::<usize>().unwrap()] = value,
            object => object[key] = value,
        }
        self
    }

    pub fn to_glb(&self) -> Vec<u8> {
        let mut json = self.json.to_string().into_bytes();
        json.resize(json.len().next_multiple_of(4), b' ');
        let encode_u32 = |number: usize| (number as u32).to_le_bytes();
        let length = 28 + json.len() + self.binary.len();
        [
            &b"glTF"[..],
            &encode_u32(2),
            &encode_u32(length),
            &encode_u32(json.len()),
            b"JSON",
            &json,
            &encode_u32(self.binary.len()),
            b"BIN\0",
            &self.binary,
        ]
        .concat()
    }

    pub fn to_level(&self) -> Level {
        super::load_level_bytes("test.glb", &self.to_glb()).unwrap()
    }
}
