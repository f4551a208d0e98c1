//! Decodes a level's images: PNG, JPEG, WebP, TGA, BMP and Basis Universal in KTX2.

use std::{io::Cursor, path::Path};

use anyhow::{Context, Result, ensure};
use image::{DynamicImage, ImageFormat, ImageReader, RgbaImage};

use super::{basis, file_system, limits};

/// WebGPU's baseline; larger images are downsampled to it.
const MAX_TEXTURE_DIMENSION: u32 = 8192;

/// An image that has been read but not yet decoded.
pub(super) struct EncodedImage {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl EncodedImage {
    /// Reads and validates only the header.
    pub fn read_dimensions(&self) -> Result<(u32, u32)> {
        // The pure-Rust AVIF decoder, avif-decode, needs the nasm assembler to build on x86.
        ensure!(
            !matches!(image::guess_format(&self.bytes), Ok(ImageFormat::Avif)),
            "AVIF is not supported; convert the image to PNG, JPEG or WebP"
        );
        let (width, height) = match basis::is_ktx2(&self.bytes) {
            true => basis::read_dimensions(&self.bytes)?,
            false => self.create_reader()?.into_dimensions()?,
        };
        let max_dimension = limits::IMAGE_DIMENSION.max;
        ensure!(
            (1..=max_dimension).contains(&width.into())
                && (1..=max_dimension).contains(&height.into()),
            "the image is {width}x{height} pixels, expected 1 to {max_dimension} in each dimension; resize it"
        );
        Ok((width, height))
    }

    pub fn decode_rgba(&self) -> Result<RgbaImage> {
        Ok(self.decode_with_max_dimension(MAX_TEXTURE_DIMENSION)?.into_rgba8())
    }

    fn decode_with_max_dimension(&self, max_dimension: u32) -> Result<DynamicImage> {
        let (width, height) = self.read_dimensions()?;
        let image = if basis::is_ktx2(&self.bytes) {
            basis::decode_ktx2(&self.bytes)?.into()
        } else {
            self.create_reader()?.decode()?
        };
        Ok(match width.max(height) > max_dimension {
            true => image.thumbnail_exact(width.min(max_dimension), height.min(max_dimension)),
            false => image,
        })
    }

    fn create_reader(&self) -> Result<ImageReader<Cursor<&[u8]>>> {
        let mut reader = ImageReader::new(Cursor::new(&self.bytes[..]));
        // TGA has no signature, so only the file extension identifies it.
        if let Ok(format) = ImageFormat::from_path(&self.name) {
            reader.set_format(format);
        }
        let mut decoder_limits = image::Limits::default();
        decoder_limits.max_alloc = Some(limits::FILE_BYTES.max);
        reader.limits(decoder_limits);
        Ok(reader.with_guessed_format()?)
    }
}

/// Reads an image file, downsampled so that neither dimension exceeds `max_dimension`.
pub fn read_image(path: &Path, max_dimension: u32) -> Result<DynamicImage> {
    let name = path.display().to_string();
    let decode =
        |bytes| EncodedImage { name: name.clone(), bytes }.decode_with_max_dimension(max_dimension);
    file_system::read_file(path)
        .and_then(decode)
        .with_context(|| format!("cannot read the image {name}"))
}
