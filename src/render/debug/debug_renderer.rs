//! The passes of each debug view.

use glam::UVec2;

use super::{
    debug_view::DebugViewPass,
    frustum_gizmo::{FrustumGizmo, FrustumGizmoPass},
};
use crate::{
    effects::scan::{ScanDebugMode, ScanDebugPass, ScanInput},
    gpu::{Gpu, Target, TargetPool},
    render::{
        frame::{Frame, SceneSnapshot},
        frame_encoder::FrameEncoder,
        image_cache::ImageCache,
        main_path::MainPath,
        scene::{Phase, ShadingMode},
        view_mode::ViewMode,
    },
};

pub(crate) struct DebugRenderer {
    scan_debug: ScanDebugPass,
    debug_view: DebugViewPass,
    frustum_gizmo: FrustumGizmoPass,
    targets: TargetPool,
    cache: ImageCache,
}

impl DebugRenderer {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            scan_debug: ScanDebugPass::new(gpu),
            debug_view: DebugViewPass::new(gpu),
            frustum_gizmo: FrustumGizmoPass::new(gpu),
            targets: TargetPool::new(gpu, "debug values"),
            cache: ImageCache::default(),
        }
    }

    pub fn draw(
        &mut self,
        encoder: &mut FrameEncoder,
        main_path: &mut MainPath,
        frame: &Frame,
        output: &Target,
    ) {
        let view = frame.scene.view;
        if view == ViewMode::Scene {
            return main_path.draw(encoder, &remove_scan(frame), output);
        }
        let raw = self.draw_raw(encoder, main_path, frame, output.size);
        let image = self.debug_view.draw(encoder, view, raw);
        main_path.present.draw_linear(encoder, &image, output);
        if view == ViewMode::Frustum {
            self.frustum_gizmo.draw(encoder, &create_gizmo(main_path, frame), output);
        }
        main_path.menu_glass.draw(
            encoder,
            &frame.glass,
            &frame.effects.blur,
            &frame.panels,
            &image,
            output,
        );
    }

    pub fn draw_raw(
        &mut self,
        encoder: &mut FrameEncoder,
        main_path: &mut MainPath,
        frame: &Frame,
        output_size: UVec2,
    ) -> Target {
        match frame.scene.view {
            ViewMode::Final => main_path.draw_linear(encoder, frame, output_size),
            ViewMode::Scene => main_path.draw_linear(encoder, &remove_scan(frame), output_size),
            ViewMode::Frustum => {
                let mut observed = frame.clone();
                observed.scene.camera = create_gizmo(main_path, frame).observer;
                main_path.draw_linear(encoder, &observed, output_size)
            }
            ViewMode::Backdrop => main_path.draw_backdrop(encoder, frame, output_size),
            ViewMode::Blur => {
                let backdrop = main_path.draw_backdrop(encoder, frame, output_size);
                main_path.menu_glass.draw_blur(encoder, &frame.effects.blur, &backdrop)
            }
            _ => {
                let size = main_path.compute_scene_size(&frame.scene, output_size);
                self.cache.get(&frame.scene, size).unwrap_or_else(|| {
                    let values = self.draw_surface_values(encoder, main_path, &frame.scene, size);
                    self.cache.insert(&frame.scene, &values);
                    values
                })
            }
        }
    }

    /// Draws a view that replaces the shading of surfaces.
    fn draw_surface_values(
        &mut self,
        encoder: &mut FrameEncoder,
        main_path: &mut MainPath,
        scene: &SceneSnapshot,
        size: UVec2,
    ) -> Target {
        let shading = match scene.view {
            ViewMode::Normals => ShadingMode::Normals,
            ViewMode::Mask => ShadingMode::MaskAlpha,
            _ => ShadingMode::Black,
        };
        let targets = main_path.get_scene_targets(size);
        // These views are for measurement, so they use no LOD.
        main_path.scene.prepare(scene, size, 0.0);
        main_path.scene.clear_and_draw(
            encoder,
            &targets,
            &[Phase::Opaque, Phase::BlendedWithDepth],
            shading,
        );
        encoder.end_timing_scope("scene");
        if scene.view == ViewMode::Scan {
            main_path.draw_scan(encoder, scene, &targets);
        }
        let phases_after_scan: &[Phase] = match scene.view {
            ViewMode::Mask => &[Phase::NoScan, Phase::Transparent],
            _ => &[Phase::NoScan],
        };
        main_path.scene.draw(encoder, &targets, phases_after_scan, shading);
        encoder.end_timing_scope("blended");

        let mode = match scene.view {
            ViewMode::Depth => ScanDebugMode::Depth,
            ViewMode::LinearDepth => ScanDebugMode::LinearDepth,
            ViewMode::Uv => ScanDebugMode::Uv,
            ViewMode::Rays => ScanDebugMode::Rays,
            ViewMode::WorldPosition => ScanDebugMode::WorldPosition,
            ViewMode::Distance => ScanDebugMode::Distance,
            _ => return targets.color,
        };
        let frustum = scene.camera.compute_frustum(size);
        let input =
            ScanInput { frustum: &frustum, depth: &targets.depth.view, pulses: &scene.pulses };
        // GL cannot render to Rgba32Float.
        let values = self.targets.acquire(encoder, size, wgpu::TextureFormat::Rgba32Uint);
        self.scan_debug.draw(encoder, mode, input, &values);
        values
    }
}

fn remove_scan(frame: &Frame) -> Frame {
    let mut frame = frame.clone();
    frame.scene.pulses.clear();
    frame.scene.scannables.iter_mut().for_each(|state| state.reveal = 0.0);
    frame
}

fn create_gizmo(main_path: &MainPath, frame: &Frame) -> FrustumGizmo {
    FrustumGizmo::new(&frame.scene.camera, main_path.scene.get_level_bounds().get_size().length())
}
