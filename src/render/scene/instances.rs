//! The per-instance state that culling and batching read. It owns no GPU resource.

use std::{collections::HashMap, sync::Arc};

use glam::Vec3;

use super::{
    lights::compute_light_bounds,
    pipeline_key::{BatchKey, Phase, PipelineKey, can_be_opaque},
    prepared_level::{Geometry, PreparedLevel},
};
use crate::{
    effects::mask::{Lookup, MaskMode},
    level::{Aabb, Instance, Level},
    render::frame::{ScannableState, SceneSnapshot},
};

/// The inputs of the batch keys that can change at run time.
#[derive(PartialEq)]
struct MaskState {
    masked_instances: Arc<[bool]>,
    mode: MaskMode,
    lookup: Lookup,
}

pub(super) struct Instances {
    pub level: Arc<Level>,
    pub geometry: Arc<Geometry>,
    batch_keys: Vec<BatchKey>,
    /// For each instance, an index into `batch_keys`.
    batch_indices: Vec<u16>,
    scannables: Vec<ScannableState>,
    mask_state: Option<MaskState>,
}

impl Instances {
    pub fn new(PreparedLevel { level, geometry }: PreparedLevel) -> Self {
        Self {
            level,
            geometry,
            batch_keys: Vec::new(),
            batch_indices: Vec::new(),
            scannables: Vec::new(),
            mask_state: None,
        }
    }

    /// Applies the mask and the scannable states of `scene`. Returns whether shadow casters changed.
    pub fn update(&mut self, scene: &SceneSnapshot) -> bool {
        let is_hidden = |state: &ScannableState| state.hidden;
        let has_visibility_changed =
            !self.scannables.iter().map(is_hidden).eq(scene.scannables.iter().map(is_hidden));
        self.scannables.clone_from(&scene.scannables);

        let mask_state = MaskState {
            masked_instances: scene.masked_instances.clone(),
            mode: scene.settings.mask.mode,
            lookup: scene.mask_texture.select_lookup(&scene.settings.mask),
        };
        let has_mask_changed = self.mask_state.as_ref() != Some(&mask_state);
        if has_mask_changed {
            self.assign_batch_keys(&mask_state);
            self.mask_state = Some(mask_state);
        }
        has_visibility_changed || has_mask_changed
    }

    fn assign_batch_keys(&mut self, mask: &MaskState) {
        let level = &self.level;
        let meshes = level.meshes.iter();
        let mesh_keys: Vec<_> = meshes
            .map(|mesh| PipelineKey::from_mesh(mesh, &level.materials[mesh.material]))
            .collect();
        let light_bounds = compute_light_bounds(&level.lights);
        let lit_bounds = compute_lit_bounds(level);
        let mut indices_by_key = HashMap::new();
        self.batch_keys.clear();
        self.batch_indices.clear();
        for (instance, &is_masked) in level.instances.iter().zip(&*mask.masked_instances) {
            let pipeline = PipelineKey {
                flip_winding: instance.world_from_mesh.matrix3.determinant() < 0.0,
                mask_cut: is_masked && mask.mode == MaskMode::Cut,
                mask_fade: is_masked && mask.mode == MaskMode::Fade,
                mask_lookup: if is_masked { mask.lookup } else { Lookup::default() },
                punctual_lights: light_bounds
                    .iter()
                    .any(|bounds| bounds.intersects(instance.bounds)),
                ..mesh_keys[instance.mesh]
            };
            let material = level.get_material(instance);
            let depth_writing_phase = match instance.no_scan {
                true => Phase::NoScan,
                false if pipeline.mask_fade || pipeline.is_transparent() => Phase::BlendedWithDepth,
                false => Phase::Opaque,
            };
            let has_opaque_fragments = pipeline.is_transparent() && can_be_opaque(material);
            // A sky dome is unlit, or emissive and around everything else. Its shadow would cover the level.
            let is_backdrop = material.unlit
                || (material.emissive != Vec3::ZERO && is_enclosing(instance.bounds, lit_bounds));
            let key = BatchKey {
                pipeline,
                phase: if pipeline.is_transparent() {
                    Phase::Transparent
                } else {
                    depth_writing_phase
                },
                opaque_fragment_phase: has_opaque_fragments.then_some(depth_writing_phase),
                casts_shadow: !is_backdrop && (has_opaque_fragments || !pipeline.is_transparent()),
            };
            self.batch_indices.push(*indices_by_key.entry(key).or_insert_with(|| {
                self.batch_keys.push(key);
                self.batch_keys.len() as u16 - 1
            }));
        }
    }

    pub fn get_instance(&self, instance_index: u32) -> &Instance {
        &self.level.instances[instance_index as usize]
    }

    pub fn get_batch_index(&self, instance_index: u32) -> u16 {
        self.batch_indices[instance_index as usize]
    }

    pub fn get_batch_key(&self, instance_index: u32) -> BatchKey {
        self.batch_keys[usize::from(self.get_batch_index(instance_index))]
    }

    pub fn get_scannable_state(&self, instance: &Instance) -> ScannableState {
        instance.scannable.map(|index| self.scannables[index]).unwrap_or_default()
    }
}

/// Returns the bounds of the instances that are neither unlit nor emissive.
fn compute_lit_bounds(level: &Level) -> Aabb {
    let is_lit = |instance: &&Instance| {
        let material = level.get_material(instance);
        !material.unlit && material.emissive == Vec3::ZERO
    };
    level
        .instances
        .iter()
        .filter(is_lit)
        .map(|instance| instance.bounds)
        .fold(Aabb::default(), Aabb::union)
}

/// Whether `dome` surrounds the center of `content` and rises above all of it. A ground plane may
/// extend beyond a dome, and a hemisphere has no lower half.
fn is_enclosing(dome: Aabb, content: Aabb) -> bool {
    const MIN_WIDTH_RATIO: f32 = 0.5;
    let center = content.get_center();
    dome.max.y > content.max.y
        && dome.compute_distance_to(center.with_y(content.max.y)) == 0.0
        && dome.get_size().with_y(f32::MAX).cmpge(content.get_size() * MIN_WIDTH_RATIO).all()
}
