//! Basis Universal textures in KTX2. The transcoder trusts the sizes in a file, so they are checked
//! first.

use anyhow::{Context, Result, anyhow, ensure};
use basisu::{DecodeFlags, SourceFormat, TargetFormat, Transcoder};
use image::RgbaImage;
use ktx2::{Header, Index, LevelIndex};

/// Both codecs store 4×4 pixels in at most 16 bytes.
const BLOCK_DIMENSION: u32 = 4;
const BLOCK_BYTES: u64 = 16;

pub(super) fn is_ktx2(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\xABKTX 20")
}

/// Reads only the header.
pub(super) fn read_dimensions(bytes: &[u8]) -> Result<(u32, u32)> {
    let (header, _) = read_header(bytes)?;
    Ok((header.pixel_width, header.pixel_height))
}

/// Decodes mip level 0, whose [`read_dimensions`] must be within the limits.
pub(super) fn decode_ktx2(bytes: &[u8]) -> Result<RgbaImage> {
    let (header, mip_level) = read_header(bytes)?;
    let Header { pixel_width: width, pixel_height: height, index, .. } = header;
    ensure!(
        header.layer_count <= 1 && header.face_count == 1,
        "the KTX2 file is an array or a cube map, expected a 2D texture"
    );
    let is_in_bounds = |offset: u64, length| offset.saturating_add(length) <= bytes.len() as u64;
    ensure!(
        is_in_bounds(index.sgd_byte_offset, index.sgd_byte_length)
            && is_in_bounds(mip_level.byte_offset, mip_level.byte_length),
        "the KTX2 file is truncated"
    );
    let block_count =
        u64::from(width.div_ceil(BLOCK_DIMENSION)) * u64::from(height.div_ceil(BLOCK_DIMENSION));
    ensure!(
        mip_level.uncompressed_byte_length <= block_count * BLOCK_BYTES,
        "uncompressedByteLength is {}, too large for {width}x{height} pixels",
        mip_level.uncompressed_byte_length
    );

    // The key/value data is unused, and a corrupt entry would be read past its end.
    let stripped_header = Header { index: Index { kvd_byte_length: 0, ..index }, ..header };
    let bytes = [&stripped_header.as_bytes(), &bytes[Header::LENGTH..]].concat();
    let describe_error =
        |error| anyhow!("the KTX2 file is corrupt, or not Basis Universal ({error:?})");
    let texture = Transcoder::new(&bytes).map_err(describe_error)?;
    ensure!(
        matches!(texture.source_format(), SourceFormat::Etc1s | SourceFormat::UastcLdr),
        "the KTX2 format is neither ETC1S nor UASTC"
    );
    let pixels =
        texture.transcode(0, TargetFormat::Rgba32, DecodeFlags::NONE).map_err(describe_error)?;
    RgbaImage::from_raw(width, height, pixels).context("the KTX2 file is truncated")
}

/// Returns the header and the index entry of mip level 0.
fn read_header(bytes: &[u8]) -> Result<(Header, LevelIndex)> {
    let (header, rest) = bytes.split_first_chunk().context("the KTX2 file is truncated")?;
    let mip_level = rest.first_chunk().context("the KTX2 file is truncated")?;
    Ok((Header::from_bytes(header)?, LevelIndex::from_bytes(mip_level)))
}
