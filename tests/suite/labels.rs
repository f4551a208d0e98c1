//! Level text in scripts that the embedded fonts lack.

use glam::{Vec3, uvec2};
use image::RgbaImage;
use scanwave::render::ViewMode;
use serde_json::json;

use crate::support::{GltfFile, RenderFixture};

fn render_label(label: &str) -> RgbaImage {
    let mut file = GltfFile::new_with_shapes();
    file.add_node(json!({"mesh": GltfFile::SQUARE, "scale": [40.0, 1.0, 40.0]}));
    file.add_node(json!({"name": "Spawn"}));
    file.add_box([0.0, 0.5, -6.0], [1.0; 3], json!({"scannable": label}));
    let mut fixture = RenderFixture::new(file.to_level());
    fixture.apply_settings("scan.speed=10").freeze_pulse(Vec3::ZERO, 1.5);
    fixture.render_image(ViewMode::Final, uvec2(480, 270))
}

/// Missing glyphs all look alike, so two labels of equal length would give the same image.
#[test]
fn labels_use_system_fonts() {
    for (first, second) in [("古代", "遺物"), ("유물", "보석"), ("أثر", "كنز"), ("שריד", "אוצר")]
    {
        assert!(render_label(first) != render_label(second), "{first} is drawn like {second}");
    }
}
