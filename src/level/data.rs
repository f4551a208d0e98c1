//! [`Level`] and its parts.

use std::path::PathBuf;

use glam::{Affine3A, DVec3, Vec3};

use super::{Aabb, Material, Mesh};

/// In meters with +Y up.
#[derive(Debug, Default)]
pub struct Level {
    /// Geometry, each with one material.
    pub meshes: Vec<Mesh>,
    /// Indexed by [`Mesh::material`].
    pub materials: Vec<Material>,
    /// Indexed by [`super::TextureRef::image`].
    pub images: Vec<image::RgbaImage>,
    pub instances: Vec<Instance>,
    pub scannables: Vec<Scannable>,
    /// Point and spot lights.
    pub lights: Vec<PunctualLight>,
    /// Towards the file's first directional light.
    pub sun_direction: Option<Vec3>,
    /// The nodes that have no mesh, such as `Spawn` and `Goal`.
    pub markers: Vec<Marker>,
    /// The file's first camera.
    pub camera: Option<Marker>,
    /// The position of this level's (0, 0, 0) in the file's coordinates after `ImportOptions`.
    /// Every other position is relative to it, which keeps map coordinates precise in `f32`.
    pub origin: DVec3,
    /// The AABB of all referenced vertices.
    pub bounds: Aabb,
    /// Missing, skipped or ambiguous content.
    pub warnings: Vec<String>,
    /// The level file and its dependencies.
    pub files: Vec<PathBuf>,
}

/// A mesh with a world transform.
#[derive(Clone, Debug)]
pub struct Instance {
    /// Indexes [`Level::meshes`].
    pub mesh: usize,
    pub world_from_mesh: Affine3A,
    /// In world space.
    pub bounds: Aabb,
    /// Tagged `noise_mask`.
    pub masked: bool,
    /// Tagged `no_scan`.
    pub no_scan: bool,
    /// Indexes [`Level::scannables`].
    pub scannable: Option<usize>,
}

/// An object that a scan reveals.
#[derive(Clone, Debug)]
pub struct Scannable {
    pub label: String,
    /// The world-space AABB of all its instances.
    pub bounds: Aabb,
}

/// A point or spot light.
#[derive(Clone, Debug)]
pub struct PunctualLight {
    pub position: Vec3,
    /// Linear color times luminous intensity.
    pub candela: Vec3,
    /// The cutoff distance, if the file specifies one.
    pub range_m: Option<f32>,
    /// A spot light's axis.
    pub direction: Vec3,
    /// A spot light's inner and outer half-angles.
    pub cone_radians: Option<(f32, f32)>,
}

/// A named position and direction.
#[derive(Clone, Debug)]
pub struct Marker {
    /// The node's name.
    pub name: String,
    pub position: Vec3,
    /// The node's −Z.
    pub forward: Vec3,
    /// Text shown when the player is nearby.
    pub hint: Option<String>,
}

impl Marker {
    pub const GOAL: &str = "Goal";
    pub const MIST: &str = "Mist";
    pub const TOUR_PREFIX: &str = "Tour";
    /// In order of precedence, in lowercase.
    const SPAWN_NAMES: [&str; 6] =
        ["spawn", "spawnpoint", "playerspawn", "playerstart", "infoplayerstart", "startposition"];

    /// Returns the precedence of a spawn marker. Only letters count, so `.001` is ignored.
    pub(super) fn get_spawn_rank(&self) -> Option<usize> {
        let letters = self.name.replace(|character: char| !character.is_alphabetic(), "");
        Self::SPAWN_NAMES.iter().position(|name| letters.eq_ignore_ascii_case(name))
    }

    /// Compares case-insensitively.
    pub fn has_name(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }
}

impl Level {
    /// A placeholder shown during loading: only a camera that faces the sky.
    pub fn new_placeholder() -> Self {
        let forward = Vec3::new(0.0, 0.4, -1.0);
        let camera = Marker { name: String::new(), position: Vec3::ZERO, forward, hint: None };
        Self { camera: Some(camera), bounds: Aabb::from_center(Vec3::ZERO, 2.0), ..Self::default() }
    }

    /// Returns the markers whose names start with `prefix`, sorted by name.
    pub fn find_markers_by_prefix(&self, prefix: &str) -> Vec<&Marker> {
        let mut markers: Vec<_> =
            self.markers.iter().filter(|marker| marker.name.starts_with(prefix)).collect();
        markers.sort_by_key(|marker| &marker.name);
        markers
    }

    /// Counts a mesh once for each of its instances.
    pub fn count_triangles(&self) -> u64 {
        self.instances
            .iter()
            .map(|instance| self.meshes[instance.mesh].triangles.len() as u64)
            .sum()
    }

    pub fn find_marker(&self, name: &str) -> Option<&Marker> {
        self.markers.iter().find(|marker| marker.has_name(name))
    }

    /// Returns the marker called `Spawn`, or else one with another common name for it.
    pub fn find_spawn_marker(&self) -> Option<&Marker> {
        let get_rank = |marker: &Marker| Some((marker.get_spawn_rank()?, marker.name.len()));
        let ranked = self.markers.iter().filter_map(|marker| Some((get_rank(marker)?, marker)));
        ranked.min_by_key(|(rank, _)| *rank).map(|(_, marker)| marker)
    }

    pub fn get_material(&self, instance: &Instance) -> &Material {
        &self.materials[self.meshes[instance.mesh].material]
    }

    /// For each instance, whether it is tagged `noise_mask` or its material name matches a pattern.
    pub fn find_masked_instances(&self, material_patterns: &[String]) -> Vec<bool> {
        let matches_pattern = |name: &String| {
            let mut patterns = material_patterns.iter();
            patterns.any(|pattern| {
                pattern == name || wildmatch::WildMatch::new_case_insensitive(pattern).matches(name)
            })
        };
        let is_material_masked: Vec<bool> =
            self.materials.iter().map(|material| matches_pattern(&material.name)).collect();
        let is_masked = |instance: &Instance| {
            instance.masked || is_material_masked[self.meshes[instance.mesh].material]
        };
        self.instances.iter().map(is_masked).collect()
    }

    /// Whether the level has no `Spawn` marker and is too narrow to walk in.
    pub fn is_single_model(&self) -> bool {
        const MIN_WIDTH_M: f32 = 10.0;
        let size = self.bounds.get_size();
        self.find_spawn_marker().is_none() && size.x.min(size.z) < MIN_WIDTH_M
    }

    /// Scale factor for distance settings, from the diagonal of `bounds`: `diagonal / 60` below
    /// 4 m, `diagonal / 1500` above 1500 m if there is no `Spawn` marker, otherwise 1.
    pub fn compute_scale_factor(&self) -> f32 {
        const WALKABLE_DIAGONAL_M: std::ops::Range<f32> = 4.0..1500.0;
        const REFERENCE_DIAGONAL_M: f32 = 60.0;
        match self.bounds.get_size().length() {
            size if size < WALKABLE_DIAGONAL_M.start => (size / REFERENCE_DIAGONAL_M).max(1e-6),
            // A `Spawn` marker implies human scale, whatever the extent of the backdrop.
            _ if self.find_spawn_marker().is_some() => 1.0,
            size => (size / WALKABLE_DIAGONAL_M.end).max(1.0),
        }
    }
}
