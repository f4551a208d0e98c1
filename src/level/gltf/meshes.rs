//! Turns the scene's nodes into meshes and instances. Everything is counted against the limits
//! first, and only then decoded, in parallel.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use glam::{Affine3A, DAffine3, DVec3};
use gltf::json::{self, Index};
use rayon::prelude::*;
use serde::Deserialize;

use super::{
    buffers::Buffers,
    document::{parse_extension, resolve_index},
    extras::Tags,
    material::Materials,
    primitive::{Primitive, get_declared_counts},
    scene::{Scene, SceneNode},
    skinning,
    transform::NodeTransform,
};
use crate::level::{Aabb, Instance, Mesh, Scannable, builder::LevelBuilder, limits, origin};

/// A primitive that is yet to be decoded.
struct DecodeJob<'a> {
    name: &'a str,
    primitive: &'a json::mesh::Primitive,
    material: usize,
    morph_weights: &'a [f32],
    skin: Option<Index<json::Skin>>,
}

/// One decodable primitive of a mesh.
#[derive(Clone)]
struct PlannedPrimitive {
    job: usize,
    triangle_count: u64,
    tags: Tags,
}

struct MeshPlanner<'a> {
    buffers: &'a Buffers<'a>,
    materials: Materials<'a>,
    jobs: Vec<DecodeJob<'a>>,
    /// Keyed by mesh index, and by node index if the node has its own skin or morph weights.
    primitives: HashMap<(usize, Option<usize>), Vec<PlannedPrimitive>>,
    /// Keyed by `scannable_root` and GPU instance index.
    scannables: HashMap<(usize, usize), usize>,
    /// One for each instance of the level, before rebasing.
    world_from_mesh: Vec<DAffine3>,
    stored_vertices: u64,
    stored_triangles: u64,
    drawn_triangles: u64,
}

pub(super) fn instantiate_meshes(
    buffers: &Buffers<'_>,
    scene: &Scene,
    builder: &mut LevelBuilder<'_>,
) -> Result<()> {
    let mut planner = MeshPlanner {
        buffers,
        materials: Materials::new(buffers),
        jobs: Vec::new(),
        primitives: HashMap::new(),
        scannables: HashMap::new(),
        world_from_mesh: Vec::new(),
        stored_vertices: 0,
        stored_triangles: 0,
        drawn_triangles: 0,
    };
    for scene_node in scene.nodes.iter().filter(|scene_node| scene_node.is_visible) {
        planner.add_node(scene_node, scene.world_from_node[scene_node.node], builder)?;
    }
    builder.progress.add_steps(planner.jobs.len());
    let progress = builder.progress;
    let decode = |job: &DecodeJob<'_>| {
        let mesh =
            job.decode_mesh(buffers, scene).with_context(|| format!("the mesh \"{}\"", job.name));
        progress.complete_step();
        mesh
    };
    let (meshes, mesh_origins): (Vec<_>, Vec<_>) =
        planner.jobs.par_iter().map(decode).collect::<Result<_>>()?;
    builder.level.meshes = meshes;
    for (transform, instance) in planner.world_from_mesh.iter_mut().zip(&builder.level.instances) {
        transform.translation = transform.transform_point3(mesh_origins[instance.mesh]);
    }
    origin::rebase_instances(&mut builder.level, &planner.world_from_mesh);
    Ok(())
}

impl DecodeJob<'_> {
    /// Returns the mesh, and the origin that its positions are relative to.
    fn decode_mesh(&self, buffers: &Buffers<'_>, scene: &Scene) -> Result<(Mesh, DVec3)> {
        let primitive = Primitive::new(buffers, self.primitive)?;
        let mut mesh = primitive.read_mesh(self.material)?;
        ensure!(
            !mesh.triangles.is_empty(),
            "the primitive declares triangles but contains none; re-export the file"
        );
        skinning::apply_morph_targets(&mut mesh, &primitive, self.morph_weights)?;
        let skin_origin = match self.skin {
            Some(skin) => skinning::apply_skin(&mut mesh, &primitive, scene, skin)?,
            None => DVec3::ZERO,
        };
        let mut mesh = mesh.validate_and_compact()?;
        let (mesh_origin, positions) =
            origin::rebase_positions(mesh.positions.iter().map(|position| position.as_dvec3()));
        mesh.positions = positions;
        Ok((mesh, skin_origin + mesh_origin))
    }
}

impl<'a> MeshPlanner<'a> {
    fn add_node(
        &mut self,
        scene_node: &SceneNode,
        world_from_node: DAffine3,
        builder: &mut LevelBuilder<'_>,
    ) -> Result<()> {
        let document = self.buffers.document;
        let node = &document.nodes[scene_node.node];
        let Some(mesh) = node.mesh else { return Ok(()) };
        let key = (
            mesh.value(),
            (node.skin.is_some() || node.weights.is_some()).then_some(scene_node.node),
        );
        if !self.primitives.contains_key(&key) {
            let primitives =
                self.plan_mesh(resolve_index(&document.meshes, mesh)?, node, builder)?;
            self.primitives.insert(key, primitives);
        }
        let gpu_instances = read_gpu_instances(self.buffers, node)?;
        let level = &mut builder.level;
        for planned in &self.primitives[&key] {
            self.drawn_triangles += planned.triangle_count * gpu_instances.len() as u64;
            limits::DRAWN_TRIANGLES.check_count(self.drawn_triangles)?;
            limits::INSTANCES.check_count((level.instances.len() + gpu_instances.len()) as u64)?;
            let tags = scene_node.tags.clone().inherit_from(&planned.tags);
            let is_skinned = self.jobs[planned.job].skin.is_some();
            for (gpu_instance, &node_from_instance) in gpu_instances.iter().enumerate() {
                let add_scannable = || {
                    let label = tags
                        .label
                        .as_ref()
                        .or(document.nodes[scene_node.scannable_root].name.as_ref());
                    let label = label.map_or("Object", String::as_str).into();
                    level.scannables.push(Scannable { label, bounds: Aabb::default() });
                    level.scannables.len() - 1
                };
                let scannable = (tags.scannable == Some(true)).then(|| {
                    *self
                        .scannables
                        .entry((scene_node.scannable_root, gpu_instance))
                        .or_insert_with(add_scannable)
                });
                self.world_from_mesh.push(match is_skinned {
                    true => node_from_instance,
                    false => world_from_node * node_from_instance,
                });
                level.instances.push(Instance {
                    mesh: planned.job,
                    world_from_mesh: Affine3A::IDENTITY,
                    bounds: Aabb::default(),
                    masked: tags.noise_mask == Some(true),
                    no_scan: tags.no_scan == Some(true),
                    scannable,
                });
            }
        }
        Ok(())
    }

    fn plan_mesh(
        &mut self,
        mesh: &'a json::Mesh,
        node: &'a json::Node,
        builder: &mut LevelBuilder<'_>,
    ) -> Result<Vec<PlannedPrimitive>> {
        let morph_weights = node.weights.as_deref().or(mesh.weights.as_deref()).unwrap_or_default();
        let morph_target_count =
            morph_weights.iter().filter(|weight| **weight != 0.0).count() as u64;
        let mut primitives = Vec::new();
        for primitive in &mesh.primitives {
            let (vertex_count, triangle_count) =
                get_declared_counts(self.buffers.document, primitive)?;
            if triangle_count == 0 {
                builder.add_warning("points and lines are skipped");
                continue;
            }
            self.stored_vertices = self
                .stored_vertices
                .saturating_add(vertex_count.saturating_mul(1 + morph_target_count));
            self.stored_triangles = self.stored_triangles.saturating_add(triangle_count);
            limits::STORED_VERTICES.check_count(self.stored_vertices)?;
            limits::STORED_TRIANGLES.check_count(self.stored_triangles)?;

            let (material, material_tags) =
                self.materials.get_or_convert(primitive.material, builder)?;
            let has_joints = primitive
                .attributes
                .contains_key(&json::validation::Checked::Valid(json::mesh::Semantic::Joints(0)));
            primitives.push(PlannedPrimitive {
                job: self.jobs.len(),
                triangle_count,
                tags: Tags::from_extras(&mesh.extras).inherit_from(&material_tags),
            });
            self.jobs.push(DecodeJob {
                name: mesh.name.as_deref().or(node.name.as_deref()).unwrap_or("unnamed"),
                primitive,
                material,
                morph_weights,
                skin: node.skin.filter(|_| has_joints),
            });
        }
        Ok(primitives)
    }
}

/// Returns the transforms of `EXT_mesh_gpu_instancing`, or one identity without that extension.
fn read_gpu_instances(buffers: &Buffers<'_>, node: &json::Node) -> Result<Vec<DAffine3>> {
    #[derive(Deserialize)]
    struct Instancing {
        attributes: HashMap<String, Index<json::Accessor>>,
    }
    let others = node.extensions.as_ref().map(|extensions| &extensions.others);
    let Some(Instancing { attributes }) = parse_extension(others, "EXT_mesh_gpu_instancing")?
    else {
        return Ok(vec![DAffine3::IDENTITY]);
    };
    let mut count = 0;
    for &index in attributes.values() {
        count = count.max(resolve_index(&buffers.document.accessors, index)?.count.0);
    }
    limits::INSTANCES.check_count(count)?;
    let read_attribute = |name| {
        attributes.get(name).map_or(Ok(Vec::new()), |&index| buffers.read_floats(index, [0.0; 4]))
    };
    let (scales, rotations, translations) =
        (read_attribute("SCALE")?, read_attribute("ROTATION")?, read_attribute("TRANSLATION")?);
    let to_xyz = |&[x, y, z, _]: &[f32; 4]| [x, y, z].map(f64::from);
    let get_transform = |index: usize| {
        let transform = NodeTransform {
            matrix: None,
            scale: scales.get(index).map(to_xyz),
            rotation: rotations.get(index).map(|rotation| rotation.map(f64::from)),
            translation: translations.get(index).map(to_xyz),
        };
        transform.to_affine()
    };
    Ok((0..count as usize).map(get_transform).collect())
}
