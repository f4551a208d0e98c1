//! The node hierarchy: world transforms, inherited tags, markers and lights.

use anyhow::{Result, bail, ensure};
use glam::{DAffine3, DVec3, Vec3};
use gltf::json::{self, Index, extensions::scene::khr_lights_punctual as lights};
use serde::Deserialize;

use super::{
    document::{Document, parse_extension, require_valid_enum, resolve_index},
    extras::Tags,
};
use crate::level::{Marker, PunctualLight, builder::LevelBuilder, limits};

/// A node of the displayed scene.
pub(super) struct SceneNode {
    pub node: usize,
    pub tags: Tags,
    /// The node whose scannable this one is a part of: itself, or an ancestor with a mesh.
    pub scannable_root: usize,
    /// An invisible node has no mesh and no light, but can still be a marker or a camera.
    pub is_visible: bool,
}

pub(super) struct Scene {
    /// For every node in the file, since a skin's joints may lie outside the scene.
    pub world_from_node: Vec<DAffine3>,
    pub nodes: Vec<SceneNode>,
}

impl Scene {
    /// Traverses the default scene, or the first, or in a file without scenes every node.
    pub fn from_document(document: &Document, world_from_file: DAffine3) -> Result<Self> {
        let roots = find_root_nodes(document)?;
        let mut world_from_node = vec![world_from_file; document.nodes.len()];
        let mut stack: Vec<_> = roots.iter().map(|&root| (root, world_from_file, 1)).collect();
        let mut visited_count = 0;
        while let Some((index, world_from_parent, depth)) = stack.pop() {
            limits::NODE_DEPTH.check_count(depth)?;
            let node = &document.nodes[index.value()];
            let transform = world_from_parent * document.node_transforms[index.value()].to_affine();
            ensure!(
                transform.as_affine3a().is_finite(),
                "the transform of node {index} is not finite; reset it and re-export the file"
            );
            world_from_node[index.value()] = transform;
            stack.extend(get_children(node).iter().map(|&child| (child, transform, depth + 1)));
            visited_count += 1;
        }
        // With one parent each, only nodes on or below a cycle are unreachable from the roots.
        ensure!(
            visited_count == document.nodes.len(),
            "the node hierarchy has a cycle; re-export the file"
        );

        let scene_roots = match document.scenes.get(document.scene.unwrap_or(0)) {
            Some(scene) => &scene.nodes,
            None if document.scenes.is_empty() => &roots,
            None => bail!("the default scene index is out of range; re-export the file"),
        };
        Ok(Self { world_from_node, nodes: collect_scene_nodes(document, scene_roots)? })
    }

    /// Requires `level.origin` to be set.
    pub fn add_markers_and_lights(
        &self,
        document: &Document,
        builder: &mut LevelBuilder<'_>,
    ) -> Result<()> {
        let all_lights = document
            .extensions
            .khr_lights_punctual
            .as_ref()
            .map_or(&[][..], |extensions| &extensions.lights);
        let meters_per_unit = builder.import.scale.abs();
        let level = &mut builder.level;
        for scene_node in &self.nodes {
            let (node, world_from_node) =
                (&document.nodes[scene_node.node], self.world_from_node[scene_node.node]);
            let marker = Marker {
                name: node.name.clone().unwrap_or_default(),
                position: (world_from_node.translation - level.origin).as_vec3(),
                forward: world_from_node
                    .transform_vector3(DVec3::NEG_Z)
                    .as_vec3()
                    .normalize_or(Vec3::NEG_Z),
                hint: scene_node.tags.hint.clone(),
            };
            if scene_node.is_visible
                && let Some(light) = node
                    .extensions
                    .as_ref()
                    .and_then(|extensions| extensions.khr_lights_punctual.as_ref())
            {
                let light = resolve_index(all_lights, light.light)?;
                match require_valid_enum(light.type_, "light type")? {
                    lights::Type::Directional => {
                        level.sun_direction.get_or_insert(-marker.forward);
                    }
                    _ => level.lights.push(convert_light(light, &marker, meters_per_unit)?),
                }
            }
            if node.camera.is_some() {
                level.camera.get_or_insert_with(|| marker.clone());
            }
            let is_named_marker =
                marker.get_spawn_rank().is_some() || marker.has_name(Marker::GOAL);
            if node.mesh.is_none() || is_named_marker || marker.hint.is_some() {
                level.markers.push(marker);
            }
        }
        Ok(())
    }
}

fn get_children(node: &json::Node) -> &[Index<json::Node>] {
    node.children.as_deref().unwrap_or_default()
}

fn find_root_nodes(document: &Document) -> Result<Vec<Index<json::Node>>> {
    let mut has_parent = vec![false; document.nodes.len()];
    for &child in document.nodes.iter().flat_map(get_children) {
        resolve_index(&document.nodes, child)?;
        let had_parent = std::mem::replace(&mut has_parent[child.value()], true);
        ensure!(
            !had_parent,
            "node {child} has two parents or is part of a cycle; re-export the file"
        );
    }
    let indices = (0..).zip(has_parent).filter(|(_, has_parent)| !has_parent);
    Ok(indices.map(|(index, _)| Index::new(index)).collect())
}

/// Returns `roots` and their descendants, each once, in pre-order.
fn collect_scene_nodes(document: &Document, roots: &[Index<json::Node>]) -> Result<Vec<SceneNode>> {
    let mut scene_nodes: Vec<SceneNode> = Vec::new();
    let mut is_visited = vec![false; document.nodes.len()];
    let mut stack: Vec<(_, Option<usize>)> = roots.iter().rev().map(|&root| (root, None)).collect();
    while let Some((index, parent)) = stack.pop() {
        let node = resolve_index(&document.nodes, index)?;
        if std::mem::replace(&mut is_visited[index.value()], true) {
            continue;
        }
        let mut entry = SceneNode {
            node: index.value(),
            tags: Tags::from_extras(&node.extras),
            scannable_root: index.value(),
            is_visible: read_visibility(node)?,
        };
        if let Some(parent) = parent.map(|parent| &scene_nodes[parent]) {
            // Children share the scannable of a parent that has a mesh, but not of an empty.
            let is_part = entry.tags.scannable.is_none() && parent.tags.scannable == Some(true);
            if is_part && document.nodes[parent.scannable_root].mesh.is_some() {
                entry.scannable_root = parent.scannable_root;
            }
            entry.is_visible &= parent.is_visible;
            entry.tags = entry.tags.inherit_from(&parent.tags);
        }
        stack
            .extend(get_children(node).iter().rev().map(|&child| (child, Some(scene_nodes.len()))));
        scene_nodes.push(entry);
    }
    Ok(scene_nodes)
}

/// Returns the node's own `KHR_node_visibility` flag, ignoring its ancestors.
fn read_visibility(node: &json::Node) -> Result<bool> {
    #[derive(Deserialize)]
    struct Visibility {
        visible: Option<bool>,
    }
    let others = node.extensions.as_ref().map(|extensions| &extensions.others);
    let visibility = parse_extension::<Visibility>(others, "KHR_node_visibility")?;
    Ok(visibility.and_then(|visibility| visibility.visible).unwrap_or(true))
}

fn convert_light(
    light: &lights::Light,
    marker: &Marker,
    meters_per_unit: f32,
) -> Result<PunctualLight> {
    let candela = Vec3::from(light.color) * light.intensity * meters_per_unit.powi(2);
    ensure!(
        candela.is_finite(),
        "a light's intensity is not finite; correct it and re-export the file"
    );
    Ok(PunctualLight {
        position: marker.position,
        candela: candela.max(Vec3::ZERO),
        range_m: light.range.filter(|range| *range > 0.0).map(|range| range * meters_per_unit),
        direction: marker.forward,
        cone_radians: light
            .spot
            .as_ref()
            .map(|spot| (spot.inner_cone_angle, spot.outer_cone_angle)),
    })
}
