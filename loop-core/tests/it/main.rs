//! What only a Rust caller can do. The workflows themselves are tested through the `loop` binary.

#[cfg(unix)]
mod format;
mod ledger;
#[cfg(unix)]
mod timeline;

use std::sync::{Arc, Mutex};

use loop_core::{Cancel, Capture, ErrorKind, Loop, Progress, Prune, Start, Target, Verdict};
use tempfile::TempDir;

/// A store, and a page with this text in a folder beside it.
fn project(text: &str) -> (TempDir, Loop, Target) {
    let dir = tempfile::tempdir().unwrap();
    std::fs::write(dir.path().join("index.html"), text).unwrap();
    let script = r#"[{"action": "wait", "seconds": 0.1}]"#;
    let target = Target::new("index.html").workdir(dir.path()).script(script);
    let loops = Loop::open(dir.path().join("store")).unwrap();
    (dir, loops, target)
}

#[tokio::test(flavor = "multi_thread")]
async fn one_handle_runs_loops_side_by_side_on_any_thread() {
    let (_dir, loops, target) = project("Total: 5");
    let spawn = |criteria: &str| {
        let (loops, request) = (loops.clone(), Start::new(target.clone(), criteria));
        tokio::spawn(async move { loops.start(request).await.unwrap().verdict })
    };
    let (holds, fails) = (spawn("the page shows \"Total\""), spawn("the page shows \"Receipt\""));
    assert_eq!((holds.await.unwrap(), fails.await.unwrap()), (Verdict::Pass, Verdict::Fail));

    let pruning = loops.clone();
    let pruned = tokio::spawn(async move { pruning.prune(Prune::all()).await }).await.unwrap();
    assert_eq!(pruned.unwrap().removed.len(), 2);
    loops.close().await;
}

#[test]
fn each_line_of_a_flow_is_read_by_itself() {
    let (_dir, loops, _) = project("");
    let script = "# log in\n  clik Pay\ntype Ada in Name and press Enter\nexpect it feels calm";
    let read = loops.explain_flow(script, "the total is $5");
    let [wrong, double, expect] = &read.lines[..] else { panic!("{read:#?}") };
    let message = wrong.error.as_ref().unwrap().to_string();
    assert!(message.ends_with("(line 2, column 3)\n    clik Pay\n    ^"), "{message}");
    assert_eq!((double.line, double.steps.len(), &double.error), (3, 2, &None));
    assert!(!expect.clauses[0].understood && read.clauses[0].understood);

    let read = loops.explain_flow(r#"[{"action": "reload"}]"#, " ");
    assert_eq!(read.lines[0].steps, ["reload"]);
    assert_eq!(read.error.unwrap().code(), "empty_criteria");
}

#[tokio::test]
async fn a_cancelled_call_stores_nothing_and_the_handle_lives_on() {
    let (_dir, loops, target) = project("Total: 5");
    let (cancel, heard) = (Cancel::new(), Arc::new(Mutex::new(Vec::new())));
    let (trigger, log) = (cancel.clone(), heard.clone());
    let watched = loops.with_cancel(&cancel).with_progress(move |progress| {
        log.lock().unwrap().push(progress.to_string());
        if matches!(progress, Progress::Step { .. }) {
            trigger.cancel();
        }
    });
    let slow = target.clone().script(r#"[{"action": "wait", "seconds": 600}]"#);
    let error = watched.start(Start::new(slow, "it feels calm")).await.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Interrupted);
    let heard = heard.lock().unwrap().clone();
    assert_eq!(heard[0], "not understood: it feels calm");
    assert!(heard.contains(&"step 1 of 1: wait".to_owned()), "{heard:?}");
    assert_eq!(loops.list().unwrap().loops, []);

    let capture = loops.capture(Capture::new(target)).await.unwrap();
    assert_eq!(loops.search(&capture.capture_id, "total").unwrap().total, 1);
    loops.close().await;
}
