//! Steps, and what follows them.

use loop_eval::ConsoleLevel;
use serde_json::json;

use super::*;

fn click(selector: &str) -> Value {
    json!({ "action": "click", "selector": selector })
}

#[tokio::test]
async fn every_action_has_its_effect_after_its_start_and_before_the_next() {
    let steps = [
        (click("#hydrated"), "handled"),
        (json!({ "action": "fill", "selector": "#who", "value": "Ada" }), ""),
        (json!({ "action": "type", "text": " L" }), ""),
        (json!({ "action": "press", "key": "Enter" }), "submitted"),
        (json!({ "action": "select", "selector": "#size", "value": "Large" }), "size l"),
        (json!({ "action": "check", "selector": "#agree" }), "agree true"),
        (json!({ "action": "uncheck", "selector": "#agree" }), "agree false"),
        (json!({ "action": "upload", "selector": "#file", "path": "tab.html" }), "file tab.html"),
        (json!({ "action": "dblclick", "selector": "#twice" }), "twice"),
        (json!({ "action": "hover", "selector": "#hover" }), "hovered"),
        (json!({ "action": "drag", "from": "#card", "to": "#column" }), "dropped"),
        (json!({ "action": "hold", "key": "F8", "seconds": 0.1 }), "released"),
        (json!({ "action": "click", "x": 770, "y": 580 }), "corner"),
        (click("#ask"), "answer true"),
        (json!({ "action": "scroll" }), "scrolled"),
        (json!({ "action": "reload" }), ""),
        (json!({ "action": "goto", "url": "/tab.html" }), "In the new tab"),
    ];
    let seen = record("form.html", steps.iter().map(|(step, _)| step.clone()).collect()).await;
    for (number, (_, effect)) in (1..).zip(&steps).filter(|(_, (_, effect))| !effect.is_empty()) {
        let shown = seen.stretches(effect).first().unwrap_or_else(|| panic!("no {effect}"))[0];
        assert!(shown > seen.started(number).t, "{effect}");
        assert!(number == steps.len() || shown < seen.started(number + 1).t, "{effect}");
    }
    let (_, submitted) = seen.frames.iter().find(|(_, scene)| shows(scene, "submitted")).unwrap();
    let name = element(submitted, "who");
    assert_eq!((name.value.as_deref(), name.typed, name.focused), (Some("Ada L"), true, true));
    assert_eq!(seen.started(2).step.label.as_deref(), Some("Name"));
    assert!(seen.started(4).step.submits && !seen.started(1).step.submits);
    assert_eq!(seen.stretches("Really delete?").len(), 1);
    assert_eq!(seen.stretches("handled").len(), 1, "the reload empties the log");
}

#[tokio::test]
async fn what_comes_half_a_second_after_the_last_step_is_seen() {
    let seen = record("form.html", json!([click("#slow")])).await;
    assert!(shows(seen.last(), "Payment failed"));
    let failed = seen.all(|it| {
        if let Observation::Request(it) = it { it.failed().then_some(it.status) } else { None }
    });
    assert_eq!(failed, [Some(500)]);
    let echoes = seen
        .all(|it| if let Observation::Console(it) = it { Some(it.echoes_request) } else { None });
    assert_eq!(echoes, [true]);

    let seen = record("form.html", json!([click("#timer")])).await;
    assert!(shows(seen.last(), "Timer failed"));
    let messages = seen.all(|it| if let Observation::Console(it) = it { Some(it) } else { None });
    let told: Vec<_> =
        messages.iter().map(|it| (it.level, it.text.as_str(), it.stack.len())).collect();
    assert_eq!(
        told,
        [
            (ConsoleLevel::Error, "about to fail", 2),
            (ConsoleLevel::Exception, "TypeError: it failed", 2)
        ]
    );
}

#[tokio::test]
async fn a_new_tab_and_another_origin_are_followed() {
    let seen = record("form.html", json!([click("#tab"), click("#leave"), click("#away")])).await;
    assert_eq!(seen.stretches("In the new tab").len(), 1);
    assert_eq!(seen.stretches("Send it").len(), 2, "the first tab is back once the second closes");
    assert_eq!(texts(seen.last()), ["Inside away"]);
    assert_eq!(seen.stretches("Flash away").len(), 5);
}

#[tokio::test]
async fn a_step_that_cannot_run_says_why_and_what_is_near() {
    let rig = Rig::new().await;
    for (selector, why, near) in [
        ("#sned", "nothing matched #sned", "#send \"Send it\""),
        ("#off", "not enabled", "#off \"Off\""),
    ] {
        let script = json!([{ "action": "click", "selector": selector, "timeout_ms": 2000 }, click("#send")]);
        let mut seen = Seen::default();
        seen.take(&rig.recorder("form.html", script), &Needs::default()).await.unwrap();
        let [StepEvent { phase: StepPhase::Failed { reason, nearest }, .. }] = seen.steps()[..]
        else {
            panic!("{:?}", seen.steps());
        };
        assert!(reason.contains(why), "{reason}");
        assert_eq!(nearest[0], near);
        assert!(shows(seen.last(), "Send it"));
    }
    rig.browser.close().await;
}

#[tokio::test]
async fn an_expectation_waits_and_a_password_stays_secret_and_the_run_is_filmed() {
    let script = json!([
        { "action": "fill", "selector": "#password", "value": "open sesame" },
        click("#slow"),
        { "action": "expect", "criteria": "\"Payment failed\" appears" },
    ]);
    let rig = Rig::new().await;
    let mut seen = Seen { expected: "Payment failed", ..Seen::default() };
    let (recording, _dir) =
        seen.take(&rig.recorder("form.html", script), &Needs::default()).await.unwrap();
    let shown = seen.stretches("Payment failed")[0][0];
    assert!(
        seen.steps().last().is_some_and(|end| end.phase == StepPhase::Finished && end.t > shown)
    );
    assert_eq!(recording.secrets, ["open sesame"]);
    assert!(!format!("{:?}", seen.observations).contains("sesame"));
    assert!(recording.video.unwrap().is_file());
    let still = recording.stills.still(shown, recording.duration).await.unwrap();
    assert_eq!(still.image.dimensions(), (800, 600));
    rig.browser.close().await;
}

#[tokio::test]
async fn a_device_and_a_storage_state_are_applied() {
    let (rig, dir) = (Rig::new().await, tempfile::tempdir().unwrap());
    let origin = format!("http://127.0.0.1:{}", rig.port);
    let state = json!({ "origins": [{ "origin": origin, "localStorage": [{ "name": "user", "value": "ada" }] }] });
    let path = dir.path().join("state.json");
    std::fs::write(&path, state.to_string()).unwrap();
    let (mut recorder, mut seen) = (rig.recorder("form.html", Value::Null), Seen::default());
    recorder.page = PageOptions {
        device: Some("iphone 15".into()),
        storage_state: Some(path),
        ..PageOptions::default()
    };
    seen.take(&recorder, &Needs::default()).await.unwrap();
    assert!(shows(seen.last(), "stored ada at 393"), "{:?}", texts(seen.last()));

    recorder.page.device = Some("Pixle 7".into());
    let error = seen.take(&recorder, &Needs::default()).await.err().unwrap();
    assert!(error.code == "unknown_device" && error.hint.contains("Pixel 7"), "{error:?}");
    rig.browser.close().await;
}
