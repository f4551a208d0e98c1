//! The scan ring's radial profile, for the inspector's graph. It is read back from the scan pass,
//! which runs on a strip of flat ground under a top-down orthographic camera.

use glam::{Mat4, UVec2, Vec3};

use crate::{
    effects::scan::{Frustum, Pulse, Scan, ScanInput, ScanSettings},
    gpu::{Gpu, HDR_FORMAT, Target, read_pixels},
};

const SIZE_PX: UVec2 = UVec2::new(256, 3);
/// The pulse's age as a fraction of its travel time.
const TRAVEL_TIME_FRACTION: f32 = 0.4;
/// The strip's extent behind and ahead of the front, in multiples of `scan.width`.
const BEHIND_WIDTHS: f32 = 1.3;
const AHEAD_WIDTHS: f32 = 0.1;

#[derive(Default)]
pub(super) struct RingProfile {
    /// The added radiance, from the trailing edge to the front.
    samples: Vec<[f32; 4]>,
    pass: Option<Scan>,
    sampled_settings: Option<ScanSettings>,
}

impl RingProfile {
    pub fn get_samples(&self) -> &[[f32; 4]] {
        &self.samples
    }

    pub fn update_samples(&mut self, gpu: &Gpu, settings: &ScanSettings) {
        if self.sampled_settings.as_ref() == Some(settings) {
            return;
        }
        self.sampled_settings = Some(settings.clone());
        // Disable the features that depend on the terrain or on screen position.
        let bar_color = crate::settings::Rgb(0.0, 0.0, 0.0);
        let line_width = crate::effects::REFERENCE_HEIGHT_PX / SIZE_PX.y as f32;
        let settings =
            ScanSettings { cone: 360.0, marks: 0.0, bar_color, line_width, ..settings.clone() };
        let pulse = Pulse::new(Vec3::ZERO, settings.get_travel_time_s() * TRAVEL_TIME_FRACTION);
        let front_m = pulse.compute_radius_m(&settings);
        let (left, right) =
            (front_m - settings.width * BEHIND_WIDTHS, front_m + settings.width * AHEAD_WIDTHS);
        let half_height = (right - left) * SIZE_PX.y as f32 / SIZE_PX.x as f32 / 2.0;
        let clip_from_view = glam::camera::rh::proj::directx::orthographic(
            left,
            right,
            -half_height,
            half_height,
            0.0,
            2.0,
        );
        let world_from_view =
            Mat4::from_translation(Vec3::Y) * Mat4::from_rotation_x(-std::f32::consts::FRAC_PI_2);

        let depth = Target::new(gpu, "ring profile", SIZE_PX, HDR_FORMAT);
        let depth_values = vec![[half::f16::from_f32(0.5); 4]; SIZE_PX.element_product() as usize];
        depth.write(gpu, bytemuck::cast_slice(&depth_values));
        let color = Target::new(gpu, "ring profile", SIZE_PX, HDR_FORMAT);
        let input = ScanInput {
            frustum: &Frustum::new(clip_from_view, world_from_view),
            depth: &depth.view,
            pulses: &[pulse],
        };
        let mut encoder = gpu.encoder();
        self.pass.get_or_insert_with(|| Scan::new(gpu)).draw(
            &mut encoder,
            &settings,
            input,
            &color,
        );
        gpu.queue.submit([encoder.finish()]);
        let pixels = read_pixels(gpu, &color).unwrap_or_default();
        self.samples = pixels.chunks(SIZE_PX.x as usize).nth(1).unwrap_or_default().into();
    }
}
