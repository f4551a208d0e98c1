//! Every integration test, in one binary so that it is linked once.
//!
//! They need a Vulkan and a GL adapter, Xvfb and xdotool, which `scripts/test` installs.

mod commands;
mod culling;
mod data_loss;
mod docs;
mod fuzz;
mod game;
mod gltf;
mod golden_images;
mod import_hints;
mod invalid_input;
mod labels;
mod level_paths;
mod map_coordinates;
mod mask;
mod materials;
mod migration;
mod models;
mod mtl;
mod obj;
mod scan;
mod settings;
mod shaders;
mod spawn;
mod support;
mod ui;
mod window;
