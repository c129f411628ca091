//! Claims about pictures, on clips that are drawn here.

use std::sync::Arc;

use image::{Rgb, RgbImage};
use imageproc::drawing::{draw_filled_circle_mut, draw_filled_rect_mut};

use loop_formula::Medium;

use super::Timeline;
use crate::{Clip, Frame, Observation, Picture, Rect};

const RED: [u8; 3] = [220, 38, 38];
const NIGHT: [u8; 3] = [15, 22, 48];
const SKY: [u8; 3] = [186, 230, 253];

/// Two seconds at 30 frames a second.
fn clip(draw: impl Fn(i32) -> RgbImage) -> Timeline {
    let area = Rect { x: 0.0, y: 0.0, width: 640.0, height: 360.0 };
    let frame = |n: i32| {
        let picture = Some(Picture { image: Arc::new(draw(n)), area, sprites: None });
        Observation::Frame(Frame {
            t: f64::from(n) / 30.0,
            ready: true,
            viewport: (n == 0).then_some(area),
            picture,
            left: Some(2.0 - f64::from(n) / 30.0),
            is_last: n == 59,
            ..Frame::default()
        })
    };
    let facts = Observation::Clip(Clip {
        duration: 2.0,
        width: 640,
        height: 360,
        frame_rate: 29.97,
        has_sound: false,
    });
    Timeline {
        observations: (0..60).map(frame).chain([facts]).collect(),
        medium: Medium::Clip,
        ..Timeline::default()
    }
}

fn plain(colour: [u8; 3]) -> RgbImage {
    RgbImage::from_raw(160, 90, colour.repeat(160 * 90)).unwrap()
}

fn ball(background: [u8; 3], x: i32) -> RgbImage {
    let mut image = plain(background);
    draw_filled_circle_mut(&mut image, (x, 45), 7, Rgb(RED));
    image
}

fn dimmed(mut image: RgbImage, light: f32) -> RgbImage {
    image.iter_mut().for_each(|value| *value = (f32::from(*value) * light) as u8);
    image
}

#[test]
fn one_black_frame_is_found_even_in_a_dark_theme() {
    clip(|n| ball(NIGHT, 20 + n)).passes("no black frames, no flicker, no blank frames");
    let broken = clip(|n| if n == 30 { plain([0; 3]) } else { ball(NIGHT, 20 + n) });
    for criteria in ["no black frames", "no black flicker", "no blank frames"] {
        let issues = broken.judge(criteria).issues;
        assert_eq!(
            (issues[0].start_s, issues[0].frames, issues[0].occurrences),
            (1.0, 1, 1),
            "{criteria}"
        );
    }
    broken.passes("there are no white flashes");
}

#[test]
fn fades_cuts_and_titles_on_black_are_not_faults() {
    clip(|n| dimmed(ball(SKY, 20 + n), ((n - 30).abs() as f32 / 15.0).min(1.0)))
        .passes("no flicker");
    clip(|n| ball(if n < 30 { SKY } else { NIGHT }, 20 + n))
        .passes("no flicker, and no black frames");
    clip(|n| ball([0; 3], 20 + n)).passes("no black frames, and the background is black");
}

#[test]
fn a_flash_is_found_at_a_cut_too() {
    clip(|n| {
        if n == 30 {
            plain([255; 3])
        } else {
            ball(if n < 30 { [20, 120, 110] } else { NIGHT }, 20 + n)
        }
    })
    .fails("no flicker");
    clip(|n| ball(if n % 8 == 4 { [255; 3] } else { NIGHT }, 20 + n))
        .fails("the screen never flashes white");
}

#[test]
fn a_freeze_is_dated_from_its_start() {
    clip(|n| ball(SKY, 20 + n / 3)).passes("it never freezes");
    let stalled = clip(|n| ball(SKY, 20 + n.min(15) + (n - 45).max(0)));
    assert_eq!(stalled.judge("it never freezes").issues[0].start_s, 0.5);
    stalled
        .fails("it never freezes for more than half a second")
        .passes("it never freezes for more than 1.5 seconds");
    clip(|_| ball(SKY, 20)).fails("the picture moves").fails("the red ball moves");
}

#[test]
fn vanishing_is_not_leaving_or_hiding() {
    let criteria = "the red ball never vanishes";
    let blinking = clip(|n| if (30..33).contains(&n) { plain(SKY) } else { ball(SKY, 20 + 2 * n) });
    assert_eq!(blinking.fails(criteria).judge(criteria).issues[0].frames, 3);
    blinking.fails("the ball never vanishes");
    clip(|n| ball(SKY, (100 + 5 * n) % 200 - 20)).passes(criteria);
    let behind_a_wall = |n| {
        let mut image = ball(SKY, 20 + 2 * n);
        draw_filled_rect_mut(
            &mut image,
            imageproc::rect::Rect::at(70, 0).of_size(30, 90),
            Rgb([60; 3]),
        );
        image
    };
    clip(behind_a_wall).passes(criteria);
    clip(|_| plain(SKY)).cannot_decide(criteria);
}

#[test]
fn a_shape_has_a_colour_a_form_and_a_direction() {
    let rolling = clip(|n| ball(SKY, 20 + 2 * n));
    rolling.passes("a red circle moves from left to right").fails("the red ball moves left");
    rolling
        .fails("a green circle is visible")
        .fails("a red square is visible")
        .passes("the ball is red");
    rolling
        .passes("at the start, the red ball is on the left")
        .passes("the red ball ends up on the right");
}

#[test]
fn the_background_is_inside_the_black_bars() {
    let letterboxed = |_| {
        RgbImage::from_fn(160, 90, |x, _| {
            Rgb(if (55..105).contains(&x) { [29, 38, 216] } else { [0; 3] })
        })
    };
    clip(letterboxed)
        .passes("the background is blue throughout")
        .fails("the background is red")
        .passes("no black frames");
}

#[test]
fn a_clip_has_a_length_a_size_and_a_rate() {
    let clip = clip(|n| ball(SKY, n));
    clip.passes("the clip is 2 seconds long, 640x360, 30 fps, and has no sound");
    clip.fails("the clip is 3 seconds long")
        .fails("the video is 720p")
        .passes("the video is landscape, with a 16:9 aspect ratio")
        .fails("the video is in portrait orientation")
        .fails("the aspect ratio is 4:3")
        .fails("the video has sound");
    super::page("<p>Shop</p>")
        .cannot_decide("the clip is 2 seconds long")
        .cannot_decide("no black frames");
}
