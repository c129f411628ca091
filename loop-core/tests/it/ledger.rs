//! Following and stopping a check, as a server does.

use std::time::Duration;

use loop_core::ledger::{Check, NewFlow, Preview, Proposal};
use loop_core::report::{AnyReport, CheckStatus, State};
use loop_core::{ErrorKind, Loop, Progress, Prune};

#[tokio::test(flavor = "multi_thread")]
async fn a_check_tells_its_progress_and_another_handle_can_stop_it() {
    let (dir, loops, _) = crate::project("<p>Total: 5</p><p>Open</p>");
    let ledger = loops.ledger(dir.path()).unwrap();
    ledger.init(Preview::new("index.html")).unwrap();
    let flow = |awaited: &str| {
        let step =
            serde_json::json!({ "action": "wait_for", "selector": awaited, "timeout_ms": 600_000 });
        NewFlow::new("the total is 5").script(step.to_string())
    };
    let both = [Proposal::add("A").flow(flow("p")), Proposal::add("B").flow(flow("text=Open"))];
    let draft = ledger.propose(both).await.unwrap();
    loops.approver(dir.path()).unwrap().approve([&draft.draft_id]).unwrap();

    std::fs::write(dir.path().join("index.html"), "<p>Total: 5</p>").unwrap();
    let (tell, mut heard) = tokio::sync::mpsc::unbounded_channel();
    let watched = ledger.with_progress(move |progress| {
        if let Progress::Flow { id, state, .. } = progress {
            let _ = tell.send((id, state));
        }
    });
    let running = watched.start_check(Check::new().jobs(2)).await.unwrap();
    for (id, state) in [("R1", State::Running), ("R2", State::Running), ("R1", State::Passed)] {
        assert_eq!(heard.recv().await, Some((id.to_owned(), state)));
    }

    let (other, id) = (Loop::open(loops.store()).unwrap(), running.id().to_owned());
    let so_far = other.wait_for_check(&id, Duration::from_millis(10)).await.unwrap();
    assert_eq!((so_far.status, so_far.count(State::Passed)), (CheckStatus::Running, 1));
    other.stop_check(&id).unwrap();
    let stopped = other.wait_for_check(&id, Duration::from_secs(600)).await.unwrap();
    assert_eq!((stopped.status, stopped.accepted), (CheckStatus::Interrupted, false));
    assert_eq!(running.wait().await.unwrap_err().kind(), ErrorKind::Interrupted);

    // What stops, shows and removes a loop does the same for a check.
    let running = ledger.start_check(Check::new()).await.unwrap();
    let id = running.id().to_owned();
    assert_eq!(other.prune(Prune::ids([&id])).await.unwrap().busy, [&*id]);
    assert!(other.stop(&id).await.unwrap().stopped);
    assert!(!other.stop(&id).await.unwrap().stopped);
    let status = other.status(&id).unwrap();
    assert!(matches!(status, AnyReport::Check(it) if it.status == CheckStatus::Interrupted));
    assert_eq!(other.prune(Prune::ids([&id])).await.unwrap().removed.len(), 1);
    assert_eq!(other.status(&id).unwrap_err().code(), "unknown_id");
    loops.close().await;
}
