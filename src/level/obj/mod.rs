//! Wavefront OBJ and its MTL material libraries.
//!
//! `tobj` reads the geometry, after [`preprocess`] has normalized the text.

mod coincident_faces;
mod derived_images;
mod material;
mod mtl;
mod polygon;
mod preprocess;
mod statements;
mod texture_statement;
mod truncation;

use std::collections::{BTreeMap, HashMap};

use anyhow::{Result, anyhow};
use glam::{Affine3A, DAffine3, DVec3, Vec2, Vec3, Vec4};
use preprocess::{FaceGroup, PreprocessedObj};

use super::{Aabb, Instance, Material, Mesh, builder::LevelBuilder, origin};

/// The faces of one [`FaceGroup`] that are all double-sided or all single-sided.
struct Submesh<'a> {
    group: &'a FaceGroup,
    is_double_sided: bool,
    mesh: Mesh,
}

pub(super) fn read_obj(bytes: &[u8], builder: &mut LevelBuilder<'_>) -> Result<()> {
    builder.progress.add_steps(3);
    let (obj, sources, mesh_origin) = parse_rebased_geometry(bytes)?;
    builder.progress.complete_step();
    if obj.has_points_or_lines {
        builder.add_warning("points and lines are skipped");
    }

    let coincident_faces = coincident_faces::find_coincident_faces(&sources);
    let mut submeshes = Vec::new();
    for ((group, source), is_coincident) in obj.groups.iter().zip(sources).zip(coincident_faces) {
        // Winding in OBJ files is unreliable, so a face is double-sided unless it has an opposite.
        for is_double_sided in [true, false] {
            if is_coincident.contains(&!is_double_sided) {
                let faces = polygon::iterate_faces(&source).zip(&is_coincident);
                let faces = faces.filter(|(_, is_coincident)| **is_coincident != is_double_sided);
                let mesh =
                    convert_mesh(&source, faces.map(|(face, _)| face)).validate_and_compact()?;
                submeshes.push(Submesh { group, is_double_sided, mesh });
            }
        }
    }
    generate_smooth_normals(&mut submeshes);
    let mut meshes: BTreeMap<(&str, bool), Mesh> = BTreeMap::new();
    for Submesh { group, is_double_sided, mesh } in submeshes {
        append_mesh(meshes.entry((&group.material, is_double_sided)).or_default(), mesh);
    }
    builder.progress.complete_step();

    let library = mtl::MaterialLibrary::from_statements(&obj.libraries, builder)?;
    let requests = meshes.iter().map(|((name, _), mesh)| (*name, !mesh.colors.is_empty()));
    let materials = material::create_materials(&library, requests, builder)?;
    let level = &mut builder.level;
    for (((_, double_sided), mesh), material) in meshes.into_iter().zip(materials) {
        level.instances.push(Instance {
            mesh: level.meshes.len(),
            world_from_mesh: Affine3A::IDENTITY,
            bounds: Aabb::default(),
            masked: false,
            no_scan: false,
            scannable: None,
        });
        level.meshes.push(Mesh { material: level.materials.len(), ..mesh });
        level.materials.push(Material { double_sided, ..material });
    }
    let world_from_mesh =
        builder.import.get_world_from_file() * DAffine3::from_translation(mesh_origin);
    origin::rebase_instances(level, &vec![world_from_mesh; level.instances.len()]);
    builder.progress.complete_step();
    Ok(())
}

/// Returns one mesh for each face group, and the origin that the positions are relative to.
fn parse_rebased_geometry(bytes: &[u8]) -> Result<(PreprocessedObj, Vec<tobj::Mesh>, DVec3)> {
    let text = statements::decode_text(bytes);
    truncation::check_complete(&text)?;
    let (obj, meshes) = parse_geometry(&text, DVec3::ZERO)?;
    let positions = meshes.iter().flat_map(|mesh| mesh.positions.as_chunks().0);
    let origin =
        origin::choose_origin(positions.map(|&position| Vec3::from_array(position).as_dvec3()));
    if origin == DVec3::ZERO {
        return Ok((obj, meshes, origin));
    }
    // The first pass rounded the positions to `f32`. Only map coordinates need this second one.
    drop(meshes);
    let (obj, meshes) = parse_geometry(&text, origin)?;
    Ok((obj, meshes, origin))
}

fn parse_geometry(text: &str, origin: DVec3) -> Result<(PreprocessedObj, Vec<tobj::Mesh>)> {
    let mut obj = PreprocessedObj::from_text(text, origin)?;
    let options = tobj::LoadOptions { single_index: true, ..Default::default() };
    let result =
        tobj::load_obj_buf(&mut std::mem::take(&mut obj.text).as_bytes(), &options, |_| {
            Err(tobj::LoadError::OpenFileFailed)
        });
    let (models, _) = result.map_err(|error| anyhow!("{error}; re-export the file"))?;
    Ok((obj, models.into_iter().map(|model| model.mesh).collect()))
}

fn convert_mesh<'a>(source: &tobj::Mesh, faces: impl Iterator<Item = &'a [u32]>) -> Mesh {
    let to_vectors = |components: &[f32]| -> Vec<Vec3> {
        components.as_chunks().0.iter().copied().map(Vec3::from_array).collect()
    };
    let (positions, mut triangles) = (to_vectors(&source.positions), Vec::new());
    faces.for_each(|face| polygon::triangulate_face(&positions, face, &mut triangles));
    // OBJ's v points up the image.
    let uvs = source.texcoords.as_chunks().0.iter().map(|&[u, v]| Vec2::new(u, 1.0 - v));
    Mesh {
        triangles,
        positions,
        normals: to_vectors(&source.normals),
        uvs: [uvs.collect(), Vec::new()],
        colors: to_vectors(&source.vertex_color).iter().map(|color| color.extend(1.0)).collect(),
        ..Default::default()
    }
}

/// Averages face normals, weighted by area, over equal positions in each smoothing group.
fn generate_smooth_normals(submeshes: &mut [Submesh<'_>]) {
    // Adding zero turns −0 into 0.
    let get_key =
        |group: u32, position: Vec3| (group, (position + 0.0).to_array().map(f32::to_bits));
    let mut normals: HashMap<_, Vec3> = HashMap::new();
    for Submesh { group, mesh, .. } in &*submeshes {
        let Some(group) = group.smoothing_group else { continue };
        let mut sums = vec![Vec3::ZERO; mesh.positions.len()];
        for &triangle in &mesh.triangles {
            let normal = polygon::compute_area_normal(&mesh.positions, triangle);
            triangle.iter().for_each(|&index| sums[index as usize] += normal);
        }
        for (&position, sum) in mesh.positions.iter().zip(sums) {
            *normals.entry(get_key(group, position)).or_default() += sum;
        }
    }
    for Submesh { group, mesh, .. } in submeshes {
        let Some(group) = group.smoothing_group else { continue };
        let get_normal = |&position| normals[&get_key(group, position)].normalize_or_zero();
        mesh.normals = mesh.positions.iter().map(get_normal).collect();
    }
}

/// Joins two meshes, padding any attribute that only one of them has.
fn append_mesh(target: &mut Mesh, source: Mesh) {
    fn append_attribute<T: Clone>(
        target: &mut Vec<T>,
        source: Vec<T>,
        (old_count, new_count): (usize, usize),
        fill: T,
    ) {
        if !target.is_empty() || !source.is_empty() {
            target.resize(old_count, fill.clone());
            target.extend(source);
            target.resize(new_count, fill);
        }
    }
    let counts = (target.positions.len(), target.positions.len() + source.positions.len());
    let [uvs, _] = source.uvs;
    target.triangles.extend(
        source.triangles.iter().map(|triangle| triangle.map(|index| index + counts.0 as u32)),
    );
    target.positions.extend(source.positions);
    append_attribute(&mut target.normals, source.normals, counts, Vec3::ZERO);
    append_attribute(&mut target.uvs[0], uvs, counts, Vec2::ZERO);
    append_attribute(&mut target.colors, source.colors, counts, Vec4::ONE);
}
