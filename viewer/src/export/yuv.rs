//! Frames as video codecs take them. Converting here, on the threads that draw, is far quicker than
//! leaving it to ffmpeg, and leaves three eighths as many bytes for the pipe.

use std::io;

use yuv::{BufferStoreMut, YuvConversionMode, YuvPlanarImageMut, YuvRange, YuvStandardMatrix};

/// Converts RGBA to planar 4:2:0, with the BT.709 matrix and in the limited range.
pub(super) fn convert(
    rgba: &[u8],
    (width, height): (u32, u32),
    planes: &mut Vec<u8>,
) -> io::Result<()> {
    let chroma_width = width.div_ceil(2);
    let (luma, chroma) = ((width * height) as usize, (chroma_width * height.div_ceil(2)) as usize);
    planes.resize(luma + 2 * chroma, 0);
    let (y, rest) = planes.split_at_mut(luma);
    let (u, v) = rest.split_at_mut(chroma);
    let mut image = YuvPlanarImageMut {
        y_plane: BufferStoreMut::Borrowed(y),
        y_stride: width,
        u_plane: BufferStoreMut::Borrowed(u),
        u_stride: chroma_width,
        v_plane: BufferStoreMut::Borrowed(v),
        v_stride: chroma_width,
        width,
        height,
    };
    let (range, matrix) = (YuvRange::Limited, YuvStandardMatrix::Bt709);
    yuv::rgba_to_yuv420(&mut image, rgba, 4 * width, range, matrix, YuvConversionMode::Balanced)
        .map_err(io::Error::other)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn red_has_the_values_that_bt709_gives_it_even_in_a_frame_with_odd_sides() {
        let mut planes = Vec::new();
        convert(&[255, 0, 0, 255].repeat(35 * 3), (35, 3), &mut planes).unwrap();
        let wanted = [vec![63_u8; 105], vec![102; 36], vec![240; 36]].concat();
        assert_eq!(planes.len(), wanted.len());
        assert!(planes.iter().zip(wanted).all(|(found, wanted)| found.abs_diff(wanted) <= 1));
    }
}
