//! A picture in the form that video has: planar YUV 4:2:0, in the limited range.

use image::RgbImage;

use super::area::Area;

#[derive(Debug, Clone, Default)]
pub(crate) struct Raster {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) bytes: Vec<u8>,
}

/// Where a plane is in the bytes, and by how many bits it is smaller than the picture.
#[derive(Debug, Clone, Copy)]
pub(super) struct Plane {
    pub(super) start: usize,
    pub(super) shift: usize,
}

impl Raster {
    /// Both sides must be even, and the bytes must be three planes of that size.
    pub(crate) fn from_yuv((width, height): (u32, u32), bytes: Vec<u8>) -> Self {
        Self { width: width as usize, height: height as usize, bytes }
    }

    /// An odd row or column at the end is left out.
    pub(crate) fn from_rgb(image: &RgbImage) -> Self {
        let (width, height) = (image.width() as usize & !1, image.height() as usize & !1);
        let mut bytes = vec![0; width * height * 3 / 2];
        let (luma, chroma) = bytes.split_at_mut(width * height);
        let (blue, red) = chroma.split_at_mut(width * height / 4);
        let mix = |[r, g, b]: [u8; 3], weights: [i32; 3], base: i32| {
            let sum = weights[0] * r as i32 + weights[1] * g as i32 + weights[2] * b as i32;
            (base + ((sum + 128) >> 8)) as u8
        };
        let (pixels, stride) = (image.as_raw().as_chunks::<3>().0, image.width() as usize);
        for y in 0..height {
            let row = &pixels[y * stride..][..width];
            for (out, pixel) in luma[y * width..].iter_mut().zip(row) {
                *out = mix(*pixel, [66, 129, 25], 16);
            }
            if y % 2 == 0 {
                for (at, pixel) in (y * width / 4..).zip(row.iter().step_by(2)) {
                    blue[at] = mix(*pixel, [-38, -74, 112], 128);
                    red[at] = mix(*pixel, [112, -94, -18], 128);
                }
            }
        }
        Self { width, height, bytes }
    }

    /// Both sides must be even.
    pub(super) fn from_fn(
        (width, height): (usize, usize),
        colour: impl Fn(usize, usize) -> [u8; 3],
    ) -> Self {
        let plane = |channel: usize, step: usize| {
            let points = (0..height)
                .step_by(step)
                .flat_map(move |y| (0..width).step_by(step).map(move |x| (x, y)));
            points.map(|(x, y)| colour(x, y)[channel]).collect::<Vec<u8>>()
        };
        Self { width, height, bytes: [plane(0, 1), plane(1, 2), plane(2, 2)].concat() }
    }

    pub(super) fn area(&self) -> Area {
        Area { left: 0, top: 0, right: self.width as i32, bottom: self.height as i32 }
    }

    /// Y, U and V.
    pub(super) fn planes(&self) -> [Plane; 3] {
        let size = self.width * self.height;
        [(0, 0), (size, 1), (size + size / 4, 1)].map(|(start, shift)| Plane { start, shift })
    }

    /// The row of a plane that covers row `y` of the picture.
    pub(super) fn row(&self, plane: Plane, y: usize) -> &[u8] {
        let width = self.width >> plane.shift;
        &self.bytes[plane.start + (y >> plane.shift) * width..][..width]
    }

    /// The colour at a point, or at the nearest one inside.
    pub(super) fn at(&self, (x, y): (i32, i32)) -> [u8; 3] {
        let x = x.clamp(0, self.width as i32 - 1) as usize;
        let y = y.clamp(0, self.height as i32 - 1) as usize;
        let size = self.width * self.height;
        let chroma = size + (y / 2) * (self.width / 2) + x / 2;
        [self.bytes[y * self.width + x], self.bytes[chroma], self.bytes[chroma + size / 4]]
    }
}

/// How different two colours look. Chroma counts for less, because video keeps less of it.
pub(super) fn distance(a: [u8; 3], b: [u8; 3]) -> u8 {
    a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1]) / 2 + a[2].abs_diff(b[2]) / 2)
}
