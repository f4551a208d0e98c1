//! What selects a mesh's pipeline, and when in the frame it is drawn.

use crate::{
    effects::mask::Lookup,
    level::{AlphaMode, Material, Mesh, TextureSlot},
};

/// A dielectric at least this rough is shaded without a specular term.
const MIN_DIFFUSE_ONLY_ROUGHNESS: f32 = 0.85;
/// A transparent material's fragment with at least this opacity is treated as opaque.
const MIN_OPAQUE_ALPHA: f32 = 0.9;

/// The render phases, in drawing order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Phase {
    Opaque,
    Sky,
    /// Surfaces that the mask fades, and the nearly opaque fragments of transparent materials. They
    /// write depth, so that they receive the scan.
    BlendedWithDepth,
    NoScan,
    Transparent,
    /// Revealed scannables, drawn again without a depth test.
    XRay,
}

/// Selects the fragment entry point of `mesh.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ShadingMode {
    Lit,
    /// Multiplies the target by the color that a transmissive surface lets through.
    TransmissionTint,
    Shadow,
    XRay,
    Black,
    Normals,
    MaskAlpha,
}

/// The features that a pipeline is specialized for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct PipelineKey {
    pub textures: [bool; TextureSlot::ALL.len()],
    pub vertex_colors: bool,
    pub flat_shaded: bool,
    pub specular: bool,
    pub unlit: bool,
    pub alpha_test: bool,
    pub alpha_blend: bool,
    pub transmissive: bool,
    /// Of a transparent material, draws the nearly opaque fragments instead of the others.
    pub opaque_fragments: bool,
    pub stored_tangents: bool,
    pub double_sided: bool,
    /// The instance's transform has a negative determinant.
    pub flip_winding: bool,
    pub mask_cut: bool,
    pub mask_fade: bool,
    pub mask_lookup: Lookup,
    pub punctual_lights: bool,
}

/// Instances with the same key and geometry share a draw call.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct BatchKey {
    pub pipeline: PipelineKey,
    pub phase: Phase,
    /// If the material is transparent but can have nearly opaque fragments, their phase.
    pub opaque_fragment_phase: Option<Phase>,
    pub casts_shadow: bool,
}

impl PipelineKey {
    /// Returns the features that do not depend on the instance.
    pub fn from_mesh(mesh: &Mesh, material: &Material) -> Self {
        let textures = material.textures.each_ref().map(Option::is_some);
        Self {
            textures,
            vertex_colors: !mesh.colors.is_empty(),
            flat_shaded: mesh.normals.is_empty() || mesh.normals.contains(&glam::Vec3::ZERO),
            specular: material.metallic > 0.0
                || material.transmission > 0.0
                || material.roughness < MIN_DIFFUSE_ONLY_ROUGHNESS
                || textures[TextureSlot::MetallicRoughness as usize],
            unlit: material.unlit,
            alpha_test: matches!(material.alpha, AlphaMode::Cutout(cutoff) if cutoff > 0.0),
            alpha_blend: material.alpha == AlphaMode::Blend,
            transmissive: material.transmission > 0.0 && !material.unlit,
            stored_tangents: !mesh.tangents.is_empty() && textures[TextureSlot::Normal as usize],
            double_sided: material.double_sided,
            ..Default::default()
        }
    }

    pub fn is_transparent(self) -> bool {
        self.alpha_blend || self.transmissive
    }

    pub fn can_discard(self) -> bool {
        self.alpha_test || self.mask_cut || self.mask_fade || self.is_transparent()
    }

    /// Returns the values of the shader's `override` constants.
    pub fn get_overrides(self) -> Vec<(&'static str, f64)> {
        let has_texture = |slot: TextureSlot| self.textures[slot as usize];
        let flags = [
            ("BASE_COLOR_TEXTURE", has_texture(TextureSlot::BaseColor)),
            ("METALLIC_ROUGHNESS_TEXTURE", has_texture(TextureSlot::MetallicRoughness)),
            ("NORMAL_TEXTURE", has_texture(TextureSlot::Normal)),
            ("OCCLUSION_TEXTURE", has_texture(TextureSlot::Occlusion)),
            ("EMISSIVE_TEXTURE", has_texture(TextureSlot::Emissive)),
            ("TRANSMISSION_TEXTURE", has_texture(TextureSlot::Transmission)),
            ("VERTEX_COLORS", self.vertex_colors),
            ("FLAT_SHADED", self.flat_shaded),
            ("SPECULAR", self.specular),
            ("UNLIT", self.unlit),
            ("ALPHA_TEST", self.alpha_test),
            ("ALPHA_BLEND", self.alpha_blend),
            ("TRANSMISSIVE", self.transmissive),
            ("OPAQUE_FRAGMENTS", self.opaque_fragments),
            ("MASK_CUT", self.mask_cut),
            ("MASK_FADE", self.mask_fade),
            ("PUNCTUAL_LIGHTS", self.punctual_lights),
        ];
        let flags = flags.into_iter().map(|(name, is_enabled)| (name, f64::from(is_enabled)));
        flags.chain([("MASK_LOOKUP", f64::from(self.mask_lookup as u8))]).collect()
    }
}

/// Whether the factors of `material` allow any fragment to reach [`MIN_OPAQUE_ALPHA`].
pub(super) fn can_be_opaque(material: &Material) -> bool {
    let max_alpha = if material.alpha == AlphaMode::Blend { material.base_color.w } else { 1.0 };
    let has_transmission_texture = material.textures[TextureSlot::Transmission as usize].is_some();
    let min_transmission =
        if has_transmission_texture || material.unlit { 0.0 } else { material.transmission };
    max_alpha * (1.0 - min_transmission) >= MIN_OPAQUE_ALPHA
}

#[test]
fn min_opaque_alpha_matches_wgsl() {
    let source = include_str!("../../../shaders/scene/surface.wgsl");
    assert!(source.contains(&format!("const MIN_OPAQUE_ALPHA = {MIN_OPAQUE_ALPHA};")));
}
