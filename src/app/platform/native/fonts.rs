//! Fallback fonts.

use std::sync::Arc;

use egui_system_font_provider::SystemFontProvider;

/// Lets `context` load an installed font for each character that its own fonts lack.
pub fn install_system_fonts(context: &egui::Context) {
    context.add_font_provider(Arc::new(SystemFontProvider::new()));
}
