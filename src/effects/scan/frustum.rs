//! The CPU half of the reconstruction: four corner rays, and the terms that linearize depth.

use encase::ShaderType;
use glam::{DQuat, DVec2, DVec3, Mat3, Mat4, Vec3, Vec4};

/// With an infinite far plane, linear depth is 1 at this distance and continues beyond.
const NOMINAL_FAR_M: f64 = 1000.0;
/// A far/near ratio above this is the rounding error of an infinite far plane.
const INFINITE_FAR_RATIO: f64 = 1e7;
/// Top left, top right, bottom left, bottom right: the order of `get_quad_corner` in the shader.
const CORNERS_NDC: [DVec2; 4] =
    [DVec2::new(-1.0, 1.0), DVec2::ONE, DVec2::NEG_ONE, DVec2::new(1.0, -1.0)];

/// Everything except `eye` is camera-relative, so precision does not depend on the camera's position.
#[derive(Clone, Copy, Debug, Default, PartialEq, ShaderType)]
pub(super) struct GpuFrustum {
    pub corner_rays: [Vec4; 4],
    pub corner_origins: [Vec4; 4],
    depth_to_linear: Vec4,
    pub eye: Vec3,
    sky_depth: f32,
}

impl GpuFrustum {
    pub fn rotate_by(self, rotation: Mat3) -> Self {
        let rotate = |vector: Vec4| (rotation * vector.truncate()).extend(0.0);
        Self {
            corner_rays: self.corner_rays.map(rotate),
            corner_origins: self.corner_origins.map(rotate),
            eye: rotation * self.eye,
            ..self
        }
    }
}

/// A camera, in the form that reconstructs positions from its depth buffer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frustum {
    pub(super) in_world: GpuFrustum,
    pub(super) up: Vec3,
}

impl Frustum {
    /// Derives the frustum from the matrices that rendered the scene. The world's up axis is +Y.
    ///
    /// Any projection with depth from 0 to 1 works: standard or reversed Z, a finite or infinite
    /// far plane, symmetric, off-axis or orthographic, and either handedness.
    pub fn new(clip_from_view: Mat4, world_from_view: Mat4) -> Self {
        let view_from_clip = clip_from_view.as_dmat4().inverse();
        let unproject = |ndc: DVec2, depth: f64| view_from_clip.project_point3(ndc.extend(depth));

        // Unprojecting gives view z = (a·depth + b) / (c·depth + d), independent of the pixel.
        let (a, b) = (view_from_clip.z_axis.z, view_from_clip.w_axis.z);
        let (c, d) = (view_from_clip.z_axis.w, view_from_clip.w_axis.w);
        let view_z = |depth: f64| (a * depth + b) / (c * depth + d);
        let sky_depth = if view_z(1.0).abs() > view_z(0.0).abs() { 1.0 } else { 0.0 };
        let near_depth = 1.0 - sky_depth;
        let is_infinite =
            c != 0.0 && (view_z(sky_depth) / view_z(near_depth)).abs() > INFINITE_FAR_RATIO;
        let far_z = match is_infinite {
            true => NOMINAL_FAR_M.copysign(view_z(near_depth)),
            false => view_z(sky_depth),
        };

        // Each corner's ray starts where view z is 0: at the eye in a perspective projection, and
        // offset from it in an orthographic one.
        let rays = CORNERS_NDC.map(|corner| {
            let (near, deeper) = (unproject(corner, near_depth), unproject(corner, 0.5));
            let step_per_z = (deeper - near) / (deeper.z - near.z);
            (near - step_per_z * near.z, step_per_z * far_z)
        });
        let to_world = |view: DVec3| world_from_view * view.as_vec3().extend(0.0);
        let in_world = GpuFrustum {
            corner_rays: rays.map(|(_, to_far_plane)| to_world(to_far_plane)),
            corner_origins: rays.map(|(origin, _)| to_world(origin)),
            depth_to_linear: glam::dvec4(a / far_z, b / far_z, c, d).as_vec4(),
            eye: world_from_view.w_axis.truncate(),
            sky_depth: sky_depth as f32,
        };
        Self { in_world, up: Vec3::Y }
    }

    /// Sets the world's up axis, which the cone, the contours and the slope marks refer to.
    pub fn with_up(self, up: Vec3) -> Self {
        Self { up, ..self }
    }

    /// Returns the camera's position in the world.
    pub fn get_eye(&self) -> Vec3 {
        self.in_world.eye
    }

    /// Returns the world offsets from the origin of each corner's ray to the far plane: top left,
    /// top right, bottom left, bottom right.
    pub fn get_corner_rays(&self) -> [Vec3; 4] {
        self.in_world.corner_rays.map(Vec4::truncate)
    }
}

/// Returns the rotation that takes `up` to +Y. The shaders work in that space, so another up axis
/// costs nothing per pixel.
pub(super) fn compute_y_up_from_world(up: Vec3) -> Mat3 {
    let rotation = DQuat::from_rotation_arc(up.as_dvec3().normalize_or(DVec3::Y), DVec3::Y);
    glam::DMat3::from_quat(rotation).as_mat3()
}

#[test]
fn uniform_layout_matches_wgsl() {
    crate::gpu::assert_uniform_layout::<GpuFrustum>(&Default::default(), "scan/classic");
}
