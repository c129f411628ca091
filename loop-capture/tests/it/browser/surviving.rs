//! Pages and browsers that break down, or never finish.

use loop_capture::ErrorKind;
use serde_json::json;

use super::*;

#[tokio::test]
async fn streams_long_polls_and_endless_animations_do_not_hold_a_recording() {
    let seen = record("endless.html", json!([{ "action": "click", "selector": "button" }])).await;
    assert!(element(seen.last(), "spinner").animated);
    assert!(
        !seen.observations.iter().any(|it| matches!(it, Observation::Request(it) if it.failed()))
    );
}

#[tokio::test]
async fn a_page_that_hangs_or_crashes_is_a_fault_and_the_browser_goes_on() {
    let rig = Rig::new().await;
    let hang = json!([{ "action": "click", "selector": "#hang", "timeout_ms": 60000 }]);
    let crash = json!([{ "action": "goto", "url": "chrome://crash" }, { "action": "wait" }]);
    for (script, kind) in [(hang, "page_hung"), (crash, "page_crashed")] {
        let mut seen = Seen::default();
        seen.take(&rig.recorder("form.html", script), &Needs::default()).await.unwrap();
        assert_eq!(seen.faults(), [kind]);
        assert!(!seen.stretches("Send it").is_empty());
    }
    rig.browser.close().await;
}

#[tokio::test]
async fn an_error_page_is_a_fault_and_no_answer_is_an_error() {
    let rig = Rig::new().await;
    for (page, status) in [("missing.html", 404), ("api?status=503", 503)] {
        let mut seen = Seen::default();
        seen.take(&rig.recorder(page, Value::Null), &Needs::default()).await.unwrap();
        assert_eq!(seen.faults(), ["page_error"]);
        assert_eq!(
            seen.all(|it| if let Observation::Request(it) = it { it.status } else { None }),
            [status]
        );
    }
    // A port of our own, on which nothing listens.
    let silent = tokio::net::TcpSocket::new_v4().unwrap();
    silent.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let url = format!("http://{}/", silent.local_addr().unwrap());
    let recorder = BrowserRecorder { url, ..rig.recorder("", Value::Null) };
    let error = Seen::default().take(&recorder, &Needs::default()).await.err().unwrap();
    assert_eq!((error.kind, error.code), (ErrorKind::Environment, "target_unreachable"));
    rig.browser.close().await;
}

struct CancelOnStep(CancellationToken);

impl Sink for CancelOnStep {
    fn observe(&mut self, observation: Observation) {
        if matches!(observation, Observation::Step(_)) {
            self.0.cancel();
        }
    }
}

#[tokio::test]
async fn cancelling_one_recording_leaves_another_and_a_closed_browser_starts_again() {
    let (rig, dir) = (Rig::new().await, tempfile::tempdir().unwrap());
    let (cancel, needs, mut seen) = (CancellationToken::new(), Needs::default(), Seen::default());
    let long = rig.recorder("tab.html", json!([{ "action": "wait", "seconds": 3000 }]));
    let (short, mut sink) = (rig.recorder("tab.html", Value::Null), CancelOnStep(cancel.clone()));
    let (long, other) = tokio::join!(
        long.record(&needs, dir.path(), &mut sink, &cancel),
        seen.take(&short, &needs)
    );
    assert_eq!(long.err().unwrap().kind, ErrorKind::Interrupted);
    assert!(other.is_ok() && shows(seen.last(), "In the new tab"));

    rig.browser.close().await;
    let mut seen = Seen::default();
    seen.take(&short, &needs).await.unwrap();
    assert!(matches!(seen.observations.last(), Some(Observation::Frame(frame)) if frame.ready));
    rig.browser.close().await;
}
