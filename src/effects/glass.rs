//! Rounded panels of frosted glass over an image that [`super::blur`] has blurred.

use encase::ShaderType;
use glam::{Vec2, Vec3};

use super::REFERENCE_HEIGHT_PX;
use crate::{
    gpu::{DrawArgs, Gpu, PassDesc, PreparedPass, ScreenPass, ScreenShader, Target},
    settings::{Rgb, settings},
};

settings! {
    /// The glass material. Sizes refer to a height of 1080 pixels.
    pub struct GlassSettings {
        /// The color of the glass.
        tint: Rgb = Rgb(0.03, 0.042, 0.085), 0.0..=1.0;
        /// The opacity of the tint over the backdrop.
        opacity: f32 = 0.42, 0.0..=1.0;
        /// Scales the saturation of the backdrop.
        saturation: f32 = 1.45, 0.0..=3.0;
        /// The amplitude of the fine grain.
        grain: f32 = 0.012, 0.0..=0.2;
        /// The radius of the corners.
        corner_radius: f32 = 34.0, 0.0..=200.0, "px";
        /// The width of the curved rim.
        rim_width: f32 = 30.0, 1.0..=120.0, "px";
        /// The largest displacement of the backdrop by refraction in the rim.
        refraction: f32 = 70.0, 0.0..=300.0, "px";
        /// The intensity of the specular highlight on the edge.
        highlight: f32 = 0.4, 0.0..=2.0;
        /// The opacity of the drop shadow.
        shadow: f32 = 0.4, 0.0..=1.0;
        /// The blur radius of the drop shadow.
        shadow_size: f32 = 56.0, 1.0..=200.0, "px";
    }
}

/// One glass panel, in pixels from the top left of the viewport.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Panel {
    /// Its center.
    pub centre_px: Vec2,
    /// Its width and height.
    pub size_px: Vec2,
    /// The opacity of the panel and its shadow, from 0 to 1.
    pub opacity: f32,
}

#[derive(Debug, Default, ShaderType)]
struct GlassUniforms {
    center_px: Vec2,
    half_size_px: Vec2,
    viewport_origin_px: Vec2,
    inverse_viewport_size: Vec2,
    backdrop_origin_texels: Vec2,
    backdrop_size_texels: Vec2,
    tint: Vec3,
    tint_opacity: f32,
    backdrop_texel_size_uv: Vec2,
    opacity: f32,
    saturation: f32,
    grain: f32,
    corner_radius_px: f32,
    rim_width_px: f32,
    refraction_px: f32,
    highlight: f32,
    shadow_opacity: f32,
    shadow_radius_px: f32,
    encode_srgb: u32,
}

/// The glass pass. One instance serves any number of views, formats and sample counts.
pub struct Glass(ScreenPass);

impl Glass {
    /// Creates the pass. Each pipeline is compiled on first use.
    pub fn new(gpu: &Gpu) -> Self {
        Self(ScreenPass::new(
            gpu,
            ScreenShader { has_vertex_stage: true, ..ScreenShader::filter("glass") },
        ))
    }

    /// Prepares `panels` for the caller's render pass.
    ///
    /// `backdrop` is the blurred view in linear color: single-sampled, at any resolution, with or
    /// without a viewport. An 8-bit `Unorm` attachment receives sRGB-encoded color, and any other
    /// format linear color.
    pub fn prepare(
        &mut self,
        settings: &GlassSettings,
        panels: &[Panel],
        backdrop: &Target,
        pass: &PassDesc,
    ) -> PreparedPass {
        use wgpu::TextureFormat::{Bgra8Unorm, Rgba8Unorm};
        let scale = pass.viewport.size.y as f32 / REFERENCE_HEIGHT_PX;
        let inputs = [&backdrop.view];
        let args =
            DrawArgs::new(&inputs).with_blend(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let prepare_panel = |panel: &Panel| {
            let half_size_px = panel.size_px / 2.0;
            let uniforms = GlassUniforms {
                center_px: panel.centre_px,
                half_size_px,
                viewport_origin_px: pass.viewport.origin.as_vec2(),
                inverse_viewport_size: pass.viewport.size.as_vec2().recip(),
                backdrop_origin_texels: backdrop.get_viewport().origin.as_vec2(),
                backdrop_size_texels: backdrop.size.as_vec2(),
                tint: settings.tint.into(),
                tint_opacity: settings.opacity,
                backdrop_texel_size_uv: backdrop.get_texel_size_uv(),
                opacity: panel.opacity,
                saturation: settings.saturation,
                grain: settings.grain,
                corner_radius_px: (settings.corner_radius * scale).min(half_size_px.min_element()),
                rim_width_px: settings.rim_width * scale,
                refraction_px: settings.refraction * scale,
                highlight: settings.highlight,
                shadow_opacity: settings.shadow,
                shadow_radius_px: settings.shadow_size * scale,
                encode_srgb: matches!(pass.color_format, Rgba8Unorm | Bgra8Unorm).into(),
            };
            self.0.prepare(args.clone().with_uniforms(&uniforms), pass)
        };
        panels.iter().map(prepare_panel).collect::<PreparedPass>().with_source(backdrop.clone())
    }

    /// Draws `panels` over `target` in a new render pass. See [`Self::prepare`].
    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        settings: &GlassSettings,
        panels: &[Panel],
        backdrop: &Target,
        target: &Target,
    ) {
        self.prepare(settings, panels, backdrop, &target.get_pass_desc())
            .draw(encoder, "glass", target);
    }
}

#[test]
fn uniform_layout_matches_wgsl() {
    crate::gpu::assert_uniform_layout::<GlassUniforms>(&Default::default(), "glass");
}
