//! No setting of the library is ignored.

use scanwave::{
    effects::{
        bloom::{Bloom, BloomSettings},
        blur::{Blur, BlurSettings},
        glass::{Glass, GlassSettings, Panel},
        greyscale::{Greyscale, GreyscaleSettings},
        mask::MaskSettings,
        scan::{Scan, ScanInput, ScanSettings, ScanStyle},
        stack::{Effect, Stack},
    },
    glam::{UVec2, uvec2, vec3},
    gpu::{Gpu, HDR_FORMAT, Target},
    settings::{Field, Kind, SettingsReflect, Value},
};

use crate::{
    image_views::create_input,
    mask::MaskHost,
    support::{
        Camera, Image, blocks::Blocks, count_differing_pixels, create_hdr_target, create_pulses,
        open_gpu, submit_and_read,
    },
};

const SIZE: UVec2 = uvec2(320, 200);

/// Returns values near both ends of a setting's range, or all of its choices.
fn list_test_values(field: &Field) -> Vec<Value> {
    let limits = field.range.iter().flat_map(|range| [*range.start(), *range.end() * 0.99]);
    match field.kind {
        Kind::Number => limits.map(Value::Number).collect(),
        Kind::Pair | Kind::Color => limits
            .map(|limit| Value::Numbers(vec![limit; field.value.get_numbers().len()]))
            .collect(),
        Kind::Choice(names) => names.iter().map(|name| Value::Text(name.to_string())).collect(),
        other => panic!("{}: no test values for {other:?}", field.key),
    }
}

/// Asserts that each setting changes the image of at least one of `baselines`.
fn assert_every_setting_has_effect<S: SettingsReflect + Clone>(
    baselines: &[S],
    mut render: impl FnMut(&S) -> Image,
) {
    let images: Vec<_> = baselines.iter().map(&mut render).collect();
    for field in baselines[0].fields() {
        let has_effect = baselines.iter().zip(&images).any(|(baseline, image)| {
            list_test_values(&field).iter().any(|value| {
                let mut settings = baseline.clone();
                settings.set(&field.key, value).unwrap();
                count_differing_pixels(&render(&settings), image) > 0
            })
        });
        assert!(has_effect, "{} changes no pixel", field.key);
    }
}

fn render_stack_effect<E: Effect>(gpu: &Gpu, effect: &mut E, settings: &E::Settings) -> Image {
    let mut encoder = gpu.encoder();
    let image = Stack::new(gpu).run(&mut encoder, effect, settings, create_input(gpu, SIZE / 4, 1));
    submit_and_read(gpu, encoder, &image)
}

#[test]
fn every_scan_setting_has_effect() {
    let gpu = open_gpu();
    let (mut scan, blocks) = (Scan::new(&gpu), Blocks::new(&gpu.device, SIZE, HDR_FORMAT, 1));
    let (camera, color) = (Camera::new(vec3(6.0, 9.0, 12.0), SIZE), Target::from(&blocks.color));
    let survey = ScanSettings { cone: 270.0, range: 60.0, slope_limit: 42.0, ..Default::default() };
    let baselines = [
        ScanSettings { slope_limit: 35.0, ..survey.clone() },
        ScanSettings { style: ScanStyle::Classic, ..survey.clone() },
        survey,
    ];
    assert_every_setting_has_effect(&baselines, |settings| {
        let mut encoder = gpu.encoder();
        camera.render_blocks(&blocks, &mut blocks.begin_pass(&mut encoder), color.get_viewport());
        // Tilting the up axis makes the floor a 39° slope: steep, or impassable with a 35° limit.
        let frustum = camera.compute_frustum().with_up(vec3(0.0, 1.0, 0.81));
        let input =
            ScanInput { frustum: &frustum, depth: &blocks.depth_view, pulses: &create_pulses() };
        scan.draw(&mut encoder, settings, input, &color);
        submit_and_read(&gpu, encoder, &color)
    });
}

#[test]
fn every_mask_setting_has_effect() {
    let gpu = open_gpu();
    let mut host = MaskHost::new(&gpu, 1);
    assert_every_setting_has_effect(&[MaskSettings::default()], |settings| {
        host.render_image(&gpu, settings)
    });
}

#[test]
fn every_image_effect_setting_has_effect() {
    let gpu = open_gpu();
    let (mut blur, mut greyscale) = (Blur::new(&gpu), Greyscale::new(&gpu));
    assert_every_setting_has_effect(
        &[BlurSettings { amount: 1.0, sigma: 100.0, ..Default::default() }],
        |settings| render_stack_effect(&gpu, &mut blur, settings),
    );
    assert_every_setting_has_effect(&[GreyscaleSettings::default()], |settings| {
        render_stack_effect(&gpu, &mut greyscale, settings)
    });

    let (mut bloom, mut glass, input) =
        (Bloom::new(&gpu), Glass::new(&gpu), create_input(&gpu, SIZE, 1));
    assert_every_setting_has_effect(&[BloomSettings::default()], |settings| {
        let mut encoder = gpu.encoder();
        let image = bloom.draw(&mut encoder, settings, &input);
        submit_and_read(&gpu, encoder, &image.unwrap_or_else(|| create_hdr_target(&gpu, SIZE / 4)))
    });
    assert_every_setting_has_effect(&[GlassSettings::default()], |settings| {
        let (output, mut encoder) = (create_input(&gpu, SIZE, 2), gpu.encoder());
        let panel =
            Panel { centre_px: SIZE.as_vec2() / 2.0, size_px: SIZE.as_vec2() / 2.0, opacity: 1.0 };
        glass.draw(&mut encoder, settings, &[panel], &input, &output);
        submit_and_read(&gpu, encoder, &output)
    });
}
