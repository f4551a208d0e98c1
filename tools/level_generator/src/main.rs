//! Generates the built-in level as a GLB file: `cargo run -p level_generator [FILE]`.
//!
//! `layout` holds the world-space positions. `terrain`, `structures`, `props`, `scatter` and
//! `chasm` add meshes to a `Scene`, `ao_bake` multiplies ambient occlusion into the vertex colors
//! and `export` serializes the result.
//!
//! All stages draw from one seeded generator, so adding, removing or reordering a random draw
//! changes everything that is generated after it.

mod ao_bake;
mod chasm;
mod chunks;
mod export;
mod heightfield;
mod layout;
mod markers;
mod masonry;
mod material;
mod math;
mod mesh;
mod noise;
mod palette;
mod props;
mod random;
mod route;
mod scatter;
mod scene;
mod structures;
mod terrain;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Parser;

use crate::scene::Scene;

const SEED: u64 = 1609;

/// Generates scanwave's built-in level.
#[derive(Parser)]
struct Args {
    /// Output GLB file
    #[arg(value_name = "FILE", default_value_os_t = get_default_output_path())]
    output_path: PathBuf,
}

fn main() -> Result<()> {
    let Args { output_path } = Args::parse();
    let scene = generate_scene()?;
    let glb = export::encode_glb(&scene)?;
    std::fs::write(&output_path, &glb)
        .with_context(|| format!("cannot write {}", output_path.display()))?;
    let triangle_count: usize =
        scene.objects.iter().map(|object| object.mesh.triangles.len()).sum();
    println!("{}: {triangle_count} triangles, {} bytes", output_path.display(), glb.len());
    Ok(())
}

/// Absolute, so that it does not depend on the working directory.
fn get_default_output_path() -> PathBuf {
    let workspace_directory = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2);
    workspace_directory.expect("the crate is in tools/").join("assets/observatory.glb")
}

fn generate_scene() -> Result<Scene> {
    let mut scene = Scene::new(SEED);
    // First, because the other stages query the terrain height.
    terrain::add_terrain(&mut scene)?;
    structures::stairs::add_stairs(&mut scene);
    structures::overlook::add_overlook(&mut scene);
    structures::plaza::add_plaza(&mut scene);
    structures::aqueduct::add_aqueduct(&mut scene);
    structures::relic_sites::add_relic_sites(&mut scene);
    structures::hall::add_hall(&mut scene);
    structures::causeway::add_causeway(&mut scene);
    structures::tower::add_tower(&mut scene);
    props::lanterns::add_path_lanterns(&mut scene);
    props::relics::add_relics(&mut scene);
    scatter::scatter_props(&mut scene);
    chasm::populate_chasm(&mut scene);
    markers::add_markers(&mut scene, &route::find_causeway_route()?);
    ao_bake::bake_ambient_occlusion(&mut scene)?;
    Ok(scene)
}
