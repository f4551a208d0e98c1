//! Reuses an image of the scene while the scene is static, as it is behind the menu.

use glam::UVec2;

use super::frame::SceneSnapshot;
use crate::gpu::Target;

#[derive(Default)]
pub(super) struct ImageCache(Option<(SceneSnapshot, Target)>);

impl ImageCache {
    /// Returns the cached image of `scene` at `size`. A stale image is released to its pool.
    pub fn get(&mut self, scene: &SceneSnapshot, size: UVec2) -> Option<Target> {
        self.0.take_if(|(cached_scene, image)| cached_scene != scene || image.size != size);
        self.0.as_ref().map(|(_, image)| image.clone())
    }

    pub fn insert(&mut self, scene: &SceneSnapshot, image: &Target) {
        self.0 = Some((scene.clone(), image.clone()));
    }
}
