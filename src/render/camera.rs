//! A perspective camera with reversed Z.

use glam::{Mat4, Quat, UVec2, Vec2, Vec3, Vec4Swizzles};

use crate::{effects::scan::Frustum, settings::settings};

settings! {
    pub struct CameraSettings {
        /// The vertical field of view.
        fov: f32 = 60.0, 1.0..=170.0, "°";
        /// The near clip plane.
        near: f32 = 0.05, 1e-8..=1000.0, "m";
        /// The far clip plane.
        far: f32 = 4000.0, 1e-4..=1e10, "m";
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Camera {
    pub eye: Vec3,
    /// Rotates −Z to the view direction.
    pub rotation: Quat,
    pub projection: CameraSettings,
}

impl Camera {
    pub fn get_forward(&self) -> Vec3 {
        self.rotation * Vec3::NEG_Z
    }

    /// Swapping near and far reverses Z, which distributes a float's precision evenly over
    /// distance: Reed, "Depth Precision Visualized", 2015.
    pub fn clip_from_view(&self, size: UVec2) -> Mat4 {
        let aspect = size.x as f32 / size.y as f32;
        let CameraSettings { fov, near, far } = self.projection;
        glam::camera::rh::proj::directx::perspective(
            fov.to_radians(),
            aspect,
            far.max(2.0 * near),
            near,
        )
    }

    /// From camera-relative world axes, so that no matrix is applied to large coordinates.
    pub fn clip_from_eye(&self, size: UVec2) -> Mat4 {
        self.clip_from_view(size) * Mat4::from_quat(self.rotation.inverse())
    }

    pub fn compute_frustum(&self, size: UVec2) -> Frustum {
        Frustum::new(
            self.clip_from_view(size),
            Mat4::from_rotation_translation(self.rotation, self.eye),
        )
    }

    /// Returns (0, 0) at the top left and (1, 1) at the bottom right, or `None` behind the camera.
    pub fn project_to_uv(&self, size: UVec2, world: Vec3) -> Option<Vec2> {
        let clip = self.clip_from_eye(size) * (world - self.eye).extend(1.0);
        (clip.w > 0.0).then(|| clip.xy() / clip.w * Vec2::new(0.5, -0.5) + 0.5)
    }
}
