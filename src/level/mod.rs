//! A glTF, GLB or OBJ file as plain data. No GPU and no window.

mod aabb;
mod basis;
mod builder;
mod data;
mod file_system;
mod gltf;
mod images;
mod import_hints;
mod import_options;
pub mod limits;
mod load;
mod material;
mod mesh;
mod obj;
mod origin;
mod paths;
mod progress;

pub use aabb::Aabb;
pub use data::{Instance, Level, Marker, PunctualLight, Scannable};
pub use images::read_image;
pub use import_options::ImportOptions;
pub use material::{AlphaMode, Filter, Material, SamplerDesc, TextureRef, TextureSlot, Wrap};
pub use mesh::Mesh;
pub use progress::Progress;
