//! The passes of the final image, in order.

use glam::UVec2;

use super::{
    frame::{Frame, SceneSnapshot},
    frame_encoder::FrameEncoder,
    image_cache::ImageCache,
    post::{EffectStack, FxaaPass, MenuGlass, PresentPass, TonemapPass},
    scene::{Phase, SceneRenderer, SceneTargets, ShadingMode},
};
use crate::{
    effects::{
        bloom::Bloom,
        scan::{Scan, ScanInput},
    },
    gpu::{Gpu, HDR_FORMAT, Target},
};

pub(super) struct MainPath {
    gpu: Gpu,
    pub scene: SceneRenderer,
    scene_targets: Option<SceneTargets>,
    scan: Scan,
    effect_stack: EffectStack,
    bloom: Bloom,
    tonemap: TonemapPass,
    fxaa: FxaaPass,
    pub present: PresentPass,
    pub menu_glass: MenuGlass,
    tonemapped_cache: ImageCache,
    /// The cached tonemapped image after FXAA, in linear color, once an effect has needed it.
    backdrop: Option<Target>,
}

impl MainPath {
    pub fn new(gpu: &Gpu, scene: SceneRenderer) -> Self {
        Self {
            gpu: gpu.clone(),
            scene,
            scene_targets: None,
            scan: Scan::new(gpu),
            effect_stack: EffectStack::new(gpu),
            bloom: Bloom::new(gpu),
            tonemap: TonemapPass::new(gpu),
            fxaa: FxaaPass::new(gpu),
            present: PresentPass::new(gpu),
            menu_glass: MenuGlass::new(gpu),
            tonemapped_cache: ImageCache::default(),
            backdrop: None,
        }
    }

    pub fn replace_scene(&mut self, scene: SceneRenderer) {
        (self.scene, self.tonemapped_cache) = (scene, ImageCache::default());
    }

    /// The passes from the shadow maps to tonemapping.
    fn draw_scene(&mut self, encoder: &mut FrameEncoder, frame: &Frame, size: UVec2) -> Target {
        use Phase::{BlendedWithDepth, NoScan, Opaque, Sky, Transparent, XRay};
        let Frame { scene: scene @ SceneSnapshot { settings, .. }, effects, .. } = frame;
        let targets = self.get_scene_targets(size);

        self.scene.prepare(scene, size, settings.render.simplify);
        encoder.end_timing_scope("culling");
        if settings.light.shadows {
            self.scene.draw_shadows(encoder);
        }
        encoder.end_timing_scope("shadows");
        self.scene.clear_and_draw(
            encoder,
            &targets,
            &[Opaque, Sky, BlendedWithDepth],
            ShadingMode::Lit,
        );
        encoder.end_timing_scope("scene");
        self.draw_scan(encoder, scene, &targets);
        // Drawing `no_scan` objects after the scan excludes them without a stencil buffer.
        self.scene.draw(encoder, &targets, &[NoScan, Transparent, XRay], ShadingMode::Lit);
        encoder.end_timing_scope("blended");

        let color =
            self.effect_stack.run(encoder, &effects.stack.before_tone_map, effects, targets.color);
        let bloom = self.bloom.draw(encoder, &settings.bloom, &color);
        encoder.end_timing_scope("bloom");
        let tonemapped = self.tonemap.draw(encoder, &settings.tone, &color, bloom.as_ref());
        encoder.end_timing_scope("tone map");
        tonemapped
    }

    /// Draws the whole frame: the scene, then anti-aliasing, the effect stack and the glass.
    pub fn draw(&mut self, encoder: &mut FrameEncoder, frame: &Frame, output: &Target) {
        let Frame { scene, effects, panels, .. } = frame;
        if !panels.is_empty() || effects.is_any_on(&effects.stack.after_tone_map) {
            let image = self.draw_linear(encoder, frame, output.size);
            self.present.draw_linear(encoder, &image, output);
            return self.menu_glass.draw(
                encoder,
                &frame.glass,
                &effects.blur,
                panels,
                &image,
                output,
            );
        }
        // Nothing needs linear color, so FXAA stays in 8 bits and, at full scale, writes the output.
        let tonemapped = self.draw_scene_cached(encoder, frame, output.size);
        let is_enabled = scene.settings.render.antialias;
        if tonemapped.size == output.size {
            self.fxaa.draw(encoder, is_enabled, &tonemapped, output);
        } else {
            let image =
                self.fxaa.draw_to_pooled(encoder, is_enabled, &tonemapped, tonemapped.format);
            self.present.draw_encoded(encoder, &image, output);
        }
        encoder.end_timing_scope("anti-aliasing");
    }

    /// Returns the frame without the glass, in linear color.
    pub fn draw_linear(
        &mut self,
        encoder: &mut FrameEncoder,
        frame: &Frame,
        output_size: UVec2,
    ) -> Target {
        let backdrop = self.draw_backdrop(encoder, frame, output_size);
        self.effect_stack.run(
            encoder,
            &frame.effects.stack.after_tone_map,
            &frame.effects,
            backdrop,
        )
    }

    /// Returns the tonemapped and anti-aliased scene, in linear color.
    pub fn draw_backdrop(
        &mut self,
        encoder: &mut FrameEncoder,
        frame: &Frame,
        output_size: UVec2,
    ) -> Target {
        let tonemapped = self.draw_scene_cached(encoder, frame, output_size);
        let draw_fxaa = || {
            let is_enabled = frame.scene.settings.render.antialias;
            let image = self.fxaa.draw_to_pooled(encoder, is_enabled, &tonemapped, HDR_FORMAT);
            encoder.end_timing_scope("anti-aliasing");
            image
        };
        self.backdrop.get_or_insert_with(draw_fxaa).clone()
    }

    fn draw_scene_cached(
        &mut self,
        encoder: &mut FrameEncoder,
        frame: &Frame,
        output_size: UVec2,
    ) -> Target {
        let size = self.compute_scene_size(&frame.scene, output_size);
        // The cache's key does not include the settings of stack effects.
        let is_cacheable = !frame.effects.is_any_on(&frame.effects.stack.before_tone_map);
        if !is_cacheable {
            self.tonemapped_cache = ImageCache::default();
        }
        if let Some(image) = self.tonemapped_cache.get(&frame.scene, size) {
            return image;
        }
        self.backdrop = None;
        let image = self.draw_scene(encoder, frame, size);
        if is_cacheable {
            self.tonemapped_cache.insert(&frame.scene, &image);
        }
        image
    }

    pub fn draw_scan(
        &mut self,
        encoder: &mut FrameEncoder,
        scene: &SceneSnapshot,
        targets: &SceneTargets,
    ) {
        let frustum = scene.camera.compute_frustum(targets.color.size);
        let input =
            ScanInput { frustum: &frustum, depth: &targets.depth.view, pulses: &scene.pulses };
        self.scan.draw(encoder, &scene.settings.scan, input, &targets.color);
        encoder.end_timing_scope("scan");
    }

    pub fn compute_scene_size(&self, scene: &SceneSnapshot, output_size: UVec2) -> UVec2 {
        let max_dimension = self.gpu.device.limits().max_texture_dimension_2d;
        scene.settings.render.compute_scaled_size(output_size, max_dimension)
    }

    pub fn get_scene_targets(&mut self, size: UVec2) -> SceneTargets {
        self.scene_targets.take_if(|targets| targets.color.size != size);
        self.scene_targets.get_or_insert_with(|| SceneTargets::new(&self.gpu, size)).clone()
    }
}
