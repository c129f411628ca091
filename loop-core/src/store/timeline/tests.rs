use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::Arc;

use image::RgbImage;
use loop_capture::Reel;
use loop_eval::{
    Bearing, CallSite, Clip, ConsoleLevel, ConsoleMessage, Element, Fault, Frame, Gap, Location,
    Needs, Node, NodeKind, Observation, Pending, Picture, Rect, Request, Rgba, SceneChange, Sense,
    SoundLevel, Sprite, Step, StepEvent, StepPhase, Text, TextSource, Work,
};

use super::reader::{FILE, begin};
use super::*;
use crate::Result;
use crate::spec::secrets::Secrets;

/// [`everything`] as version 1 wrote it, unzipped. Never change it.
const VERSION_1: &str = include_str!("../../../tests/fixtures/timeline-1/everything.jsonl");
const VERSION_2: &str = include_str!("../../../tests/fixtures/timeline-2/everything.jsonl");
const AREA: Rect = Rect { x: 1.0, y: 2.5, width: 30.0, height: 40.0 };

fn needs() -> Needs {
    Needs { selectors: vec!["#a".into(), "#b".into()], text: true, ..Needs::default() }
}

fn put(id: u64, parent: Option<u64>, kind: NodeKind) -> SceneChange {
    SceneChange::Put(Node { id, parent, rect: AREA, visible: id != 3, kind })
}

fn text(id: u64, text: &str) -> SceneChange {
    put(id, None, NodeKind::Text(Text { text: text.into(), ..Text::default() }))
}

fn frame(changes: Vec<SceneChange>) -> Observation {
    Observation::Frame(Frame { changes, ..Frame::default() })
}

/// An observation of each kind, with every field of version 1 set.
#[allow(
    clippy::needless_update,
    reason = "a field of a later version is to be left at its default"
)]
fn everything() -> Vec<Observation> {
    let stack = vec![CallSite { url: "http://shop.test/cart.js".into(), line: 6, column: 7 }];
    let element = Element {
        tag: "input".into(),
        children: vec![2, 3],
        attributes: [("id".into(), "b".into())].into(),
        label: Some("label".into()),
        value: Some("value".into()),
        typed: true,
        stack: stack.clone(),
        inline: true,
        floating: true,
        animated: true,
        disabled: true,
        checked: Some(false),
        focused: true,
        invalid: true,
        required: true,
        read_only: true,
        struck: true,
        broken: Some(true),
        colour: Rgba([1, 2, 3, 4]),
        background: Rgba([5, 6, 7, 8]),
        patterned: true,
        border: Rgba([9, 10, 11, 12]),
        font_size: 13.5,
        matches: vec![1],
        unread: Some("unread".into()),
        ..Element::default()
    };
    let drawn = |source| NodeKind::Text(Text { text: "NaN".into(), source, stack: stack.clone() });
    let changes = vec![
        SceneChange::Clear,
        put(1, None, NodeKind::Element(Box::new(element))),
        put(2, Some(1), drawn(TextSource::Canvas)),
        put(3, Some(1), drawn(TextSource::Ocr { confidence: 0.5 })),
        text(4, "plain"),
        SceneChange::Remove(4),
    ];
    let location = Some(Location { url: "http://shop.test/".into(), title: "Shop".into() });
    let first =
        Frame { t: 0.5, changes, ready: true, location, viewport: Some(AREA), ..Frame::default() };
    let step = Step {
        number: 1,
        action: "fill".into(),
        selector: Some("#b".into()),
        label: Some("label".into()),
        value: Some("value".into()),
        submits: true,
        pointer: Some((4.0, 8.0)),
    };
    let failed = StepPhase::Failed { reason: "reason".into(), nearest: vec!["#a".into()] };
    let steps = [StepPhase::Started, StepPhase::Finished, failed]
        .map(|phase| Observation::Step(StepEvent { t: 1.0, step: step.clone(), phase }));
    let levels =
        [ConsoleLevel::Log, ConsoleLevel::Warning, ConsoleLevel::Error, ConsoleLevel::Exception];
    let messages = levels.map(|level| {
        let (text, stack) = ("text".into(), stack.clone());
        Observation::Console(ConsoleMessage { t: 1.5, level, text, stack, echoes_request: true })
    });
    let gaps = [Sense::Scene, Sense::Pixels]
        .map(|sense| Observation::Gap(Gap { t: 2.0, frames: 3, sense, reason: "reason".into() }));
    let (message, detail) = ("message".into(), Some("detail".into()));
    let others = [
        Observation::Request(Request {
            t: 2.5,
            method: "POST".into(),
            url: "http://shop.test/pay".into(),
            body: Some("body".into()),
            is_fetch: true,
            status: Some(500),
            error: Some("error".into()),
            sent: Some(2.25),
            is_open: true,
        }),
        Observation::Pending(Pending {
            t: 2.75,
            work: vec![Work {
                what: "a timer".into(),
                bearing: Bearing::Scheduled,
                is_overdue: true,
            }],
            is_last: true,
        }),
        Observation::Download { t: 3.0, name: "a.csv".into(), url: "http://shop.test/a".into() },
        Observation::Tab { t: 3.5, url: "http://shop.test/help".into() },
        Observation::Fault(Fault { t: 4.0, kind: "page_hung", message, detail }),
        Observation::Clip(Clip {
            duration: 4.5,
            width: 4,
            height: 3,
            frame_rate: 25.0,
            has_sound: true,
        }),
    ];
    [&[Observation::Frame(first)][..], &steps, &messages, &gaps, &others].concat()
}

fn write(dir: &Path, needs: &Needs, observations: &[Observation], secrets: &Secrets) -> Timeline {
    let mut writer = TimelineWriter::new(dir, needs);
    observations.iter().for_each(|observation| writer.observe(observation));
    let (stills, notes) = (Reel::default().stills(None), Vec::new());
    let recorded =
        loop_capture::Recording { duration: 5.0, video: None, stills, notes, secrets: Vec::new() };
    writer.finish(&recorded, secrets).unwrap();
    Timeline::open(dir, secrets.clone()).unwrap().unwrap()
}

#[track_caller]
fn assert_gives(timeline: &Timeline, needs: &Needs, expected: &[Observation]) {
    let read: Vec<_> = timeline.observations(needs).unwrap().map(Result::unwrap).collect();
    assert_eq!(format!("{read:?}"), format!("{expected:?}"));
}

#[test]
fn everything_that_is_written_is_read_back() {
    let dir = tempfile::tempdir().unwrap();
    let timeline = write(dir.path(), &needs(), &everything(), &Secrets::default());
    assert_gives(&timeline, &needs(), &everything());
}

fn open(lines: &str, dir: &Path) -> Timeline {
    let file = File::create(dir.join(FILE)).unwrap();
    let mut out = flate2::write::GzEncoder::new(file, flate2::Compression::fast());
    io::Write::write_all(&mut out, lines.as_bytes()).unwrap();
    out.finish().unwrap();
    Timeline::open(dir, Secrets::default()).unwrap().unwrap()
}

#[test]
fn each_version_is_read_as_it_was_meant() {
    let (dir, mut expected) = (tempfile::tempdir().unwrap(), everything());
    assert_gives(&open(VERSION_2, dir.path()), &needs(), &expected);

    expected.retain(|it| !matches!(it, Observation::Pending(_)));
    for observation in &mut expected {
        match observation {
            Observation::Step(event) => event.step.pointer = None,
            Observation::Request(request) => (request.sent, request.is_open) = (None, false),
            _ => {}
        }
    }
    assert_gives(&open(VERSION_1, dir.path()), &needs(), &expected);
}

#[test]
fn pictures_come_back_exactly_whether_they_repeat_change_or_resize() {
    let pictures = [(7, 1), (7, 1), (7, 2), (9, 2), (9, 1)].map(|(width, seed): (u32, u32)| {
        let image = RgbImage::from_fn(width, 3, |x, y| [(x * seed) as u8, y as u8, 200].into());
        let sprites = (seed > 1).then(|| [Sprite { rect: AREA, sheet: width, look: seed }].into());
        let picture = Some(Picture { image: Arc::new(image), area: AREA, sprites });
        let sound = Some(vec![SoundLevel { decibels: -20, is_saturated: seed > 1 }]);
        Observation::Frame(Frame { picture, sound, left: Some(2.0), ..Frame::default() })
    });
    let (dir, needs) = (tempfile::tempdir().unwrap(), Needs { pixels: true, ..Needs::default() });
    let timeline = write(dir.path(), &needs, &pictures, &Secrets::default());
    assert_gives(&timeline, &needs, &pictures);

    std::fs::write(dir.path().join(pictures::FILE), "x").unwrap();
    let first = timeline.observations(&needs).unwrap().next().unwrap();
    assert_eq!(first.unwrap_err().code(), "store_damaged");
}

#[test]
fn a_secret_that_comes_in_pieces_is_taken_out_and_put_back() {
    let typed = |value: &str| {
        let field = Element { value: Some(value.into()), typed: true, ..Element::default() };
        put(9, None, NodeKind::Element(Box::new(field)))
    };
    let observations = [
        frame(vec![text(1, "Key: züg")]),
        frame(vec![text(2, "X"), text(4, "qj9! Keep it.")]),
        frame(vec![SceneChange::Clear, typed("zü")]),
        frame(vec![typed("zügXq"), text(5, "No match for zügXq.")]),
    ];
    let mut secrets = Secrets::new(["zügXqj9".to_owned()]);
    secrets.add_name("${KEY}".to_owned(), "zügXqj9");
    let dir = tempfile::tempdir().unwrap();
    assert_gives(&write(dir.path(), &needs(), &observations, &secrets), &needs(), &observations);

    let stored = io::read_to_string(begin(&dir.path().join(FILE)).unwrap().1).unwrap();
    assert!(stored.contains("Keep it") && !stored.contains(['ü', 'X', 'q', 'j']), "{stored}");
    let blind = Timeline::open(dir.path(), Secrets::default()).unwrap().unwrap();
    assert_eq!(blind.unknown_secrets(), ["${KEY}"]);
}
