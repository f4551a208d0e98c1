//! The game's stack effects. To add one, add a line to `stack_effects!` at the end of this file.

use crate::{
    effects::{
        blur::Blur,
        greyscale::Greyscale,
        stack::{Effect, Stack},
    },
    gpu::{Gpu, Target},
    render::frame_encoder::FrameEncoder,
    settings::{Choice, choice, sections, settings},
};

settings! {
    pub struct StackSettings {
        /// The effects that run on HDR color, in order.
        before_tone_map: Vec<StackEffect> = Vec::new();
        /// The effects that run on the tonemapped image, in order.
        after_tone_map: Vec<StackEffect> = StackEffect::ALL.to_vec();
    }
}

/// Each line is `"section" => field: Pass`, where `Pass` implements [`Effect`] and has `new(&Gpu)`.
macro_rules! stack_effects {
    ($($section:literal => $field:ident: $pass:ident,)+) => {
        choice! {
            pub enum StackEffect { $($pass = $section,)+ }
        }

        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct PostProcessSettings {
            $(pub $field: <$pass as Effect>::Settings,)+
            pub stack: StackSettings,
        }

        sections!(PostProcessSettings { $($section => $field,)+ "stack" => stack, });

        impl PostProcessSettings {
            /// Whether any effect in `order` changes the image.
            pub(crate) fn is_any_on(&self, order: &[StackEffect]) -> bool {
                order.iter().any(|effect| match effect {
                    $(StackEffect::$pass => $pass::is_on(&self.$field),)+
                })
            }
        }

        pub(crate) struct EffectStack {
            stack: Stack,
            $($field: $pass,)+
        }

        impl EffectStack {
            pub fn new(gpu: &Gpu) -> Self {
                Self { stack: Stack::new(gpu), $($field: $pass::new(gpu),)+ }
            }

            pub fn run(
                &mut self,
                encoder: &mut FrameEncoder,
                order: &[StackEffect],
                settings: &PostProcessSettings,
                mut image: Target,
            ) -> Target {
                for effect in order {
                    image = match effect {
                        $(StackEffect::$pass => {
                            self.stack.run(encoder, &mut self.$field, &settings.$field, image)
                        })+
                    };
                }
                if settings.is_any_on(order) {
                    encoder.end_timing_scope("effect stack");
                }
                image
            }
        }
    };
}

stack_effects! {
    "greyscale" => greyscale: Greyscale,
    "blur" => blur: Blur,
}
