//! The level under construction, shared by both loaders, and its final validation.

use std::{
    collections::{BTreeSet, HashMap},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use glam::Vec3;
use image::RgbaImage;
use rayon::prelude::*;

use super::{
    Aabb, ImportOptions, Level, Progress, TextureRef, file_system, images::EncodedImage,
    import_hints, limits, paths::PathResolver,
};

pub(super) struct LevelBuilder<'a> {
    pub level: Level,
    /// The directory of the level file.
    pub directory: PathBuf,
    pub import: ImportOptions,
    pub progress: &'a Progress,
    pub path_resolver: PathResolver,
    /// Images that are not decoded yet, with their indices in `level.images`.
    pending_images: Vec<(usize, EncodedImage)>,
    image_index_by_path: HashMap<PathBuf, Option<usize>>,
    pixel_count: u64,
    warnings: BTreeSet<String>,
}

impl<'a> LevelBuilder<'a> {
    pub fn new(path: &Path, import: ImportOptions, progress: &'a Progress) -> Self {
        Self {
            level: Level::default(),
            directory: path.parent().unwrap_or(path).into(),
            import,
            progress,
            path_resolver: PathResolver::default(),
            pending_images: Vec::new(),
            image_index_by_path: HashMap::new(),
            pixel_count: 0,
            warnings: BTreeSet::new(),
        }
    }

    pub fn add_warning(&mut self, warning: impl Into<String>) {
        self.warnings.insert(warning.into());
    }

    pub fn warn_unreadable_texture(&mut self, name: &str, error: &anyhow::Error) {
        self.add_warning(format!("the texture {name} cannot be read: {error}"));
    }

    /// Reads a file that the level refers to, and records its path for hot reload.
    pub fn read_dependency(&mut self, path: &Path) -> Result<Vec<u8>> {
        self.level.files.push(path.into());
        file_system::read_file(path)
            .with_context(|| format!("the referenced file {}", path.display()))
    }

    /// Returns the index in `level.images` that [`Self::decode_images`] fills.
    pub fn queue_image(&mut self, name: String, bytes: Vec<u8>) -> usize {
        let index = self.level.images.len();
        self.progress.add_steps(1);
        self.level.images.push(RgbaImage::default());
        self.pending_images.push((index, EncodedImage { name, bytes }));
        index
    }

    /// Searches `directory` and the level's directory. Warns if the texture is not found.
    pub fn find_texture(&mut self, directory: &Path, reference: &str) -> Option<PathBuf> {
        match self.path_resolver.resolve_texture_path([directory, &self.directory], reference) {
            Ok(Some(path)) => {
                self.level.files.push(path.clone());
                return Some(path);
            }
            Ok(None) => self.add_warning(format!("the texture {reference} is missing")),
            Err(error) => self.add_warning(format!("the texture {error}")),
        }
        None
    }

    /// Records an image as an input even if no material uses it, so that no command overwrites it.
    pub fn record_image_file(&mut self, reference: &str) {
        let path = self.path_resolver.resolve_texture_path([&self.directory; 2], reference);
        self.level.files.extend(path.ok().flatten());
    }

    /// Queues the image that `reference` names, or warns if it is missing or unreadable.
    pub fn queue_image_file(&mut self, directory: &Path, reference: &str) -> Option<usize> {
        let path = self.find_texture(directory, reference)?;
        if let Some(&index) = self.image_index_by_path.get(&path) {
            return index;
        }
        let bytes = file_system::read_file(&path)
            .inspect_err(|error| self.warn_unreadable_texture(reference, error));
        let index = bytes.ok().map(|bytes| self.queue_image(reference.into(), bytes));
        self.image_index_by_path.insert(path, index);
        index
    }

    /// Counts an image against the limit on all pixels, before it is allocated.
    pub fn reserve_pixels(&mut self, (width, height): (u32, u32)) -> Result<()> {
        self.pixel_count += u64::from(width) * u64::from(height);
        limits::IMAGE_PIXELS.check_count(self.pixel_count)
    }

    /// Decodes the queued images in parallel. One that fails stays empty, with a warning.
    pub fn decode_images(&mut self) -> Result<()> {
        let pending_images = std::mem::take(&mut self.pending_images);
        for (_, image) in &pending_images {
            self.reserve_pixels(image.read_dimensions().unwrap_or_default())?;
        }
        let decode = |(index, image): (usize, EncodedImage)| {
            let result = image.decode_rgba();
            self.progress.complete_step();
            (index, image.name, result)
        };
        let results: Vec<_> = pending_images.into_par_iter().map(decode).collect();
        for (index, name, result) in results {
            match result {
                Ok(image) => self.level.images[index] = image,
                Err(error) => self.warn_unreadable_texture(&name, &error),
            }
        }
        Ok(())
    }

    pub fn finish_level(mut self, format_specifies_y_up: bool) -> Result<Level> {
        let triangle_count = self.level.count_triangles();
        ensure!(
            triangle_count > 0,
            "the scene has no triangles; re-export the file with its meshes (points and lines are not drawn)"
        );
        limits::DRAWN_TRIANGLES.check_count(triangle_count)?;
        compute_bounds(&mut self.level)?;
        self.decode_images()?;
        compact_images(&mut self.level);
        if self.import.scale == 1.0 {
            self.warnings.extend(import_hints::suggest_scale(&self.level));
        }
        if !self.import.z_up {
            self.warnings.extend(import_hints::suggest_up_axis(&self.level, format_specifies_y_up));
        }
        self.level.warnings = self.warnings.into_iter().collect();
        Ok(self.level)
    }
}

fn compute_bounds(level: &mut Level) -> Result<()> {
    let Level { meshes, instances, scannables, bounds, origin, .. } = level;
    instances.par_iter_mut().for_each(|instance| {
        let to_world = |&position: &Vec3| instance.world_from_mesh.transform_point3(position);
        instance.bounds = meshes[instance.mesh].positions.iter().map(to_world).collect();
    });
    for instance in instances {
        let Aabb { min, max } = instance.bounds;
        ensure!(
            instance.world_from_mesh.is_finite() && min.is_finite() && max.is_finite(),
            "a transform is not finite; reset it and re-export the file"
        );
        for corner in [min, max] {
            limits::COORDINATE_M
                .check_count((*origin + corner.as_dvec3()).abs().max_element() as u64)?;
        }
        *bounds = bounds.union(instance.bounds);
        if let Some(scannable) = instance.scannable.map(|index| &mut scannables[index]) {
            scannable.bounds = scannable.bounds.union(instance.bounds);
        }
    }
    Ok(())
}

/// Removes the images that are empty or unreferenced, and the textures that refer to empty ones.
fn compact_images(level: &mut Level) {
    let mut source_images = std::mem::take(&mut level.images);
    let mut index_remap = vec![None; source_images.len()];
    for slot in level.materials.iter_mut().flat_map(|material| &mut material.textures) {
        let Some(texture) = slot.take() else { continue };
        // Taking an image leaves it empty, so each one is moved once.
        let image = std::mem::take(&mut source_images[texture.image]);
        if !image.is_empty() {
            index_remap[texture.image] = Some(level.images.len());
            level.images.push(image);
        }
        *slot = index_remap[texture.image].map(|image| TextureRef { image, ..texture });
    }
}
