//! Shader sources and linking. The files in `shaders/` are WGSL plus WESL's `import` and `@if`.

use std::{borrow::Cow, collections::BTreeMap, sync::Arc};

use wesl::{
    CompileOptions, ManglerKind, Resolver,
    error::ResolveError,
    syntax::{ModulePath, PathOrigin},
};

/// Expands to an array of `(name, source)` for the named files in `shaders/`.
macro_rules! embed_shaders {
    ($($name:literal,)+) => {
        [$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/", $name, ".wgsl")))),+]
    };
}
#[cfg(feature = "app")]
pub(crate) use embed_shaders;

/// Shader sources by name, such as `"scan/classic"`. The default holds the effects' shaders.
#[derive(Clone, Debug)]
pub struct Shaders(Arc<BTreeMap<String, Cow<'static, str>>>);

impl Default for Shaders {
    fn default() -> Self {
        let sources = embed_shaders![
            "blit",
            "bloom",
            "blur/comparison",
            "blur/gaussian",
            "color",
            "fullscreen",
            "glass",
            "greyscale",
            "hash",
            "mask",
            "scan/classic",
            "scan/debug",
            "scan/depth_derivatives",
            "scan/fronts",
            "scan/marks",
            "scan/multisampled",
            "scan/reconstruct",
            "scan/survey",
        ];
        Self(Arc::new(sources.map(|(name, source)| (name.into(), source.into())).into()))
    }
}

impl Shaders {
    /// Returns every name with its source.
    pub fn get_sources(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, source)| (name.as_str(), source.as_ref()))
    }

    /// Adds `source` as the shader `name`, replacing any shader of that name.
    pub fn insert(&mut self, name: &str, source: String) {
        Arc::make_mut(&mut self.0).insert(name.into(), source.into());
    }

    /// Returns the shader `name` as plain WGSL, with its imports resolved.
    pub fn link(&self, name: &str) -> Result<String, Box<wesl::Error>> {
        self.link_with_features(name, &[])
    }

    /// Like [`Self::link`], with the named `@if` features enabled.
    pub fn link_with_features(
        &self,
        name: &str,
        features: &[&str],
    ) -> Result<String, Box<wesl::Error>> {
        // Without mangling, errors and graphics debuggers show the names in the source.
        let mut options = CompileOptions { mangler: ManglerKind::None, ..Default::default() };
        features.iter().for_each(|feature| options.features.set(feature, true));
        let components = name.split('/').map(String::from).collect();
        let path = ModulePath { origin: PathOrigin::Absolute, components };
        Ok(wesl::compile(&path, &options, self)?.to_string())
    }
}

impl Resolver for Shaders {
    fn resolve_source<'a>(&'a self, path: &ModulePath) -> Result<Cow<'a, str>, ResolveError> {
        let source = self.0.get(&path.components.join("/")).map(|source| source.as_ref().into());
        source.ok_or_else(|| ResolveError::ModuleNotFound(path.clone(), "no such shader".into()))
    }

    fn display_name(&self, path: &ModulePath) -> Option<String> {
        Some(format!("{}.wgsl", path.components.join("/")))
    }
}
