//! The `frustum` view: the camera, drawn from outside.
//!
//! The far plane comes from the inverse projection matrix and the rays from the scan's
//! [`Frustum`](crate::effects::scan::Frustum), so the image shows that the two agree.

use encase::ShaderType;
use glam::{Mat4, Quat, UVec2, Vec2, Vec3, Vec4};

use crate::{
    effects::REFERENCE_HEIGHT_PX,
    gpu::{DrawArgs, Gpu, ScreenPass, ScreenShader, Target},
    render::camera::{Camera, CameraSettings},
};

/// The drawn far plane is at this fraction of the level's diagonal, up to [`MAX_FAR_M`].
const FAR_FRACTION: f32 = 0.25;
const MAX_FAR_M: f32 = 45.0;
/// The observer looks at the point at this fraction of the far distance.
const FOCUS_FRACTION: f32 = 0.6;
/// The observer's offset from that point, in the camera's yaw frame and in bounding radii.
const OBSERVER_OFFSET: Vec3 = Vec3::new(1.55, 0.85, 1.0);

pub(super) struct FrustumGizmo {
    /// The camera that is drawn, with its far plane moved closer.
    subject: Camera,
    /// A camera that has the subject's whole frustum in view.
    pub observer: Camera,
}

impl FrustumGizmo {
    pub fn new(camera: &Camera, level_diagonal_m: f32) -> Self {
        let far = camera.projection.far.min(level_diagonal_m * FAR_FRACTION).min(MAX_FAR_M);
        let subject = Camera { projection: CameraSettings { far, ..camera.projection }, ..*camera };
        let focus = subject.eye + subject.get_forward() * far * FOCUS_FRACTION;
        let corner = subject.eye + subject.compute_frustum(UVec2::new(16, 9)).get_corner_rays()[0];
        let radius_m = corner.distance(focus).max(subject.eye.distance(focus));
        let (yaw, ..) = subject.rotation.to_euler(glam::EulerRot::YXZ);
        let eye = focus + Quat::from_rotation_y(yaw) * OBSERVER_OFFSET * radius_m;
        let observer = Camera {
            eye,
            rotation: glam::camera::rh::view::look_at_quat(eye, focus, Vec3::Y).inverse(),
            projection: CameraSettings { fov: CameraSettings::default().fov, ..camera.projection },
        };
        Self { subject, observer }
    }
}

#[derive(Debug, Default, ShaderType)]
struct GizmoUniforms {
    ray_ends_px: [Vec4; 4],
    plane_corners_px: [Vec4; 4],
    eye_px: Vec2,
    scale: f32,
}

impl GizmoUniforms {
    fn new(FrustumGizmo { subject, observer }: &FrustumGizmo, size: UVec2) -> Self {
        let project =
            |point: Vec3| observer.project_to_uv(size, point).unwrap_or_default() * size.as_vec2();
        let project_offset = |offset: Vec3| project(subject.eye + offset).extend(0.0).extend(0.0);
        let eye_from_clip: Mat4 = subject.clip_from_eye(size).as_dmat4().inverse().as_mat4();
        let plane_corners = [(-1.0, 1.0), (1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)]
            .map(|(x, y)| eye_from_clip.project_point3(Vec3::new(x, y, 0.0)));
        Self {
            ray_ends_px: subject.compute_frustum(size).get_corner_rays().map(project_offset),
            plane_corners_px: plane_corners.map(project_offset),
            eye_px: project(subject.eye),
            scale: size.y as f32 / REFERENCE_HEIGHT_PX,
        }
    }
}

pub(super) struct FrustumGizmoPass(ScreenPass);

impl FrustumGizmoPass {
    pub fn new(gpu: &Gpu) -> Self {
        Self(ScreenPass::new(
            gpu,
            ScreenShader { inputs: &[], ..ScreenShader::filter("debug/frustum_gizmo") },
        ))
    }

    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        gizmo: &FrustumGizmo,
        output: &Target,
    ) {
        let args = DrawArgs::new(&[])
            .with_uniforms(&GizmoUniforms::new(gizmo, output.size))
            .with_blend(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        self.0.draw(encoder, args.with_target(output));
    }
}

#[test]
fn uniform_layout_matches_wgsl() {
    crate::render::shaders::assert_uniform_layout::<GizmoUniforms>("debug/frustum_gizmo");
}
