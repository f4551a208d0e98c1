//! Vertex and light colors, in linear RGB.

use glam::{Vec3, vec3};

pub const STONE: Vec3 = vec3(0.36, 0.38, 0.43);
pub const PALE_STONE: Vec3 = vec3(0.5, 0.5, 0.52);
pub const DARK_STONE: Vec3 = vec3(0.19, 0.2, 0.25);
pub const ROCK: Vec3 = vec3(0.21, 0.22, 0.28);
pub const IRON: Vec3 = vec3(0.035, 0.035, 0.045);
pub const BRONZE: Vec3 = vec3(0.42, 0.27, 0.12);
pub const COPPER: Vec3 = vec3(0.17, 0.3, 0.31);
pub const BARK: Vec3 = vec3(0.085, 0.07, 0.08);
pub const PINE: Vec3 = vec3(0.035, 0.075, 0.085);
pub const GRASS: Vec3 = vec3(0.09, 0.155, 0.16);
pub const HEATHER: Vec3 = vec3(0.17, 0.125, 0.2);
pub const PATH: Vec3 = vec3(0.36, 0.32, 0.31);
pub const FLAME: Vec3 = vec3(1.0, 0.5, 0.17);
pub const EMBER: Vec3 = vec3(1.0, 0.14, 0.06);
pub const SNOW: Vec3 = vec3(0.62, 0.66, 0.76);
