//! The final image and the debug views.

use crate::settings::choice;

choice! {
    pub enum ViewMode {
        /// The finished frame.
        Final = "final",
        /// The frame without the scan.
        Scene = "scene",
        /// The depth buffer as stored.
        Depth = "depth",
        /// View depth over the far distance.
        LinearDepth = "linear-depth",
        /// Screen coordinates.
        Uv = "uv",
        /// The interpolated rays.
        Rays = "rays",
        /// Positions as the scan rebuilds them.
        WorldPosition = "world-position",
        /// Meters from the pulse's origin.
        Distance = "distance",
        /// Only the light that the scan adds.
        Scan = "scan",
        /// World normals.
        Normals = "normals",
        /// The mask's alpha before the threshold.
        Mask = "mask",
        /// The blur's input.
        Backdrop = "backdrop",
        /// The blur's output at `blur.sigma`.
        Blur = "blur",
        /// The camera from outside.
        Frustum = "frustum",
    }
}

impl ViewMode {
    /// Returns the explanation that the HUD shows.
    pub fn get_caption(self) -> &'static str {
        match self {
            Self::Final => "The finished frame.",
            Self::Scene => "The frame without the scan.",
            Self::Depth => {
                "The depth buffer as stored. With reversed Z it is about near / distance, so nearly all of it is black."
            }
            Self::LinearDepth => {
                "View depth over the far distance: 0 at the eye, 1 at the far plane. Brightened to be seen."
            }
            Self::Uv => "Screen coordinates: red runs right and green runs down.",
            Self::Rays => {
                "The ray from the eye to the far plane, in meters. The display clamps it at 1, which leaves flat colors."
            }
            Self::WorldPosition => {
                "Eye + linear depth × ray. Red, green and blue repeat every 10 m of x, y and z, and do not move with the camera."
            }
            Self::Distance => {
                "Distance from the last pulse's origin, in bands of 10 m. The ring is one such band, expanding."
            }
            Self::Scan => "Only the light that the scan adds, before bloom.",
            Self::Normals => "World normals: x is red, y is green and z is blue.",
            Self::Mask => {
                "The mask's alpha before the threshold, on masked surfaces drawn without holes."
            }
            Self::Backdrop => "The blur's input.",
            Self::Blur => "The blur's output, at blur.sigma.",
            Self::Frustum => {
                "The camera from outside, with its far plane moved closer. Its four rays end on that plane's corners."
            }
        }
    }
}
