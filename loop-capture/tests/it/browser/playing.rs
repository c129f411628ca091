//! Games: a picture of every frame, the seed and the virtual clock.

use std::sync::Arc;

use loop_capture::browser::GameOptions;
use loop_eval::{Needs, Observation, Picture};
use serde_json::{Value, json};

use super::{Rig, Seen, shows, texts};

const VIRTUAL: GameOptions =
    GameOptions { seed: Some(7), virtual_clock: true, outlasts_script: false };

async fn play(rig: &Rig, page: &str, script: Value, game: GameOptions) -> (Seen, Vec<String>) {
    let mut recorder = rig.recorder(page, script);
    recorder.page.game = Some(game);
    let mut seen = Seen { expected: "Done", ..Seen::default() };
    let needs = Needs { pixels: true, text: true, ..Needs::default() };
    let (recording, _dir) = seen.take(&recorder, &needs).await.unwrap();
    assert_eq!((seen.faults(), seen.gaps()), (vec![], vec![]), "{page}");
    (seen, recording.notes)
}

fn pictures(seen: &Seen) -> Vec<&Picture> {
    seen.all(|it| if let Observation::Frame(frame) = it { frame.picture.as_ref() } else { None })
}

#[tokio::test]
async fn every_frame_of_a_canvas_has_its_picture() {
    let rig = Rig::new().await;
    for kind in ["layers", "webgl", "veil"] {
        let (seen, notes) = play(&rig, &format!("game.html?{kind}"), Value::Null, VIRTUAL).await;
        let pictures = pictures(&seen);
        // Frames 1 to 4 are before the first draw.
        let ground: Vec<_> = pictures.iter().map(|it| it.image.get_pixel(400, 200).0).collect();
        let wanted: Vec<_> = (5..=60).map(|n| [0, 0, if n == 30 { 0 } else { 255 }]).collect();
        assert_eq!(ground, wanted, "{kind}");
        let [.., before, last] = &pictures[..] else { panic!("no pictures") };
        assert_eq!(last.image.get_pixel(60, 30).0, [255, 0, 0], "{kind}");
        assert_eq!((last.area.x, last.area.width, last.image.width()), (40.0, 640.0, 480));
        assert!(Arc::ptr_eq(&before.image, &last.image), "{kind}");
        let console = seen.all(|it| matches!(it, Observation::Console(_)).then_some(it));
        assert!(notes.is_empty() && console.is_empty(), "{kind}: {notes:?} {console:?}");
    }
    rig.browser.close().await;
}

#[tokio::test]
async fn a_page_without_a_canvas_is_sampled_and_says_so() {
    let rig = Rig::new().await;
    let (seen, notes) = play(&rig, "form.html", Value::Null, GameOptions::default()).await;
    rig.browser.close().await;
    let ready = seen.all(|it| matches!(it, Observation::Frame(it) if it.ready).then_some(()));
    assert_eq!(pictures(&seen).len(), ready.len());
    assert_eq!(pictures(&seen)[0].image.dimensions(), (360, 270));
    assert!(notes[0].contains("sampled"), "{notes:?}");
}

/// Each step and frame with its time, and each frame's text and pixels.
fn timeline(seen: &Seen) -> Vec<String> {
    let mut scenes = seen.frames.iter();
    let describe = |observation: &Observation| match observation {
        Observation::Frame(frame) => {
            let pixels = frame.picture.iter().flat_map(|it| it.image.iter());
            let hash = pixels.fold(0_u32, |sum, n| sum.wrapping_mul(31).wrapping_add((*n).into()));
            Some(format!("{} {:?} {hash}", frame.t, texts(&scenes.next()?.1)))
        }
        Observation::Step(event) => Some(format!("{event:?}")),
        _ => None,
    };
    seen.observations.iter().filter_map(describe).collect()
}

#[tokio::test]
async fn the_virtual_clock_gives_the_same_timeline_under_load() {
    let script = json!([
        {"action": "wait", "seconds": 0.2},
        {"action": "hold", "key": "a", "seconds": 0.25},
        {"action": "press", "key": "a"},
        {"action": "click", "selector": "#late"},
        {"action": "expect", "criteria": "\"Done\" is visible"},
    ]);
    let rig = Rig::new().await;
    let (calm, _) = play(&rig, "chance.html", script.clone(), VIRTUAL).await;
    // Each frame of these two takes longer than 1/60 s, and they compete for the processor.
    let ((loaded, _), (reseeded, _)) = tokio::join!(
        play(&rig, "chance.html?slow", script.clone(), VIRTUAL),
        play(&rig, "chance.html?slow", script, GameOptions { seed: Some(8), ..VIRTUAL }),
    );
    rig.browser.close().await;

    for (calm, loaded) in timeline(&calm).iter().zip(timeline(&loaded)) {
        assert_eq!(*calm, loaded);
    }
    assert_eq!(calm.frames.len(), loaded.frames.len());
    assert_ne!(timeline(&calm), timeline(&reseeded));
    for (step, (t, _)) in (1..).zip(&calm.frames) {
        assert_eq!(*t, f64::from(step) / 60.0);
    }
    assert!(shows(calm.last(), "held 16.") && shows(calm.last(), "Clicked at 900"));
}
