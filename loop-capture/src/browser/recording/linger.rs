//! Goes on recording while the app is at work and that could change an answer.

use std::sync::Mutex;

use loop_eval::Request;
use tokio::time::sleep;

use super::tracked_sink::TrackedSink;
use crate::browser::control::Context;
use crate::browser::watching::POLL;
use crate::lock::lock;

/// How long nothing more must have been awaited, once something has been, in seconds.
const QUIET: f64 = 0.12;
/// How long a request that was sent at the very end has for its answer.
const MOMENT: f64 = 1.0;
/// How long a render that no clause waits for may put off the end. To end in one would leave other
/// criteria undecided on this recording, by the chance of the moment.
const RENDER: f64 = 4.0;
/// The longest that a recording goes on after its script for the sake of a deadline.
const OVERTIME: f64 = 60.0;

/// Waits before a step, or at the end if `is_last`, on a page that has settled. What the page is
/// left doing is observed.
pub(super) async fn linger(page: &Context, sink: &Mutex<TrackedSink<'_>>, is_last: bool) {
    let broken = page.watcher().broken.clone();
    let (began, released) = {
        let mut watcher = page.watcher();
        (watcher.clock.now(), watcher.release_read())
    };
    while lock(sink).taken_until < released && !broken.is_cancelled() {
        tokio::task::yield_now().await;
    }
    let (mut awaited_at, mut told) = (f64::NEG_INFINITY, None);
    while !broken.is_cancelled() {
        let (pending, deadline, framed, is_stalled, is_rendering) = {
            let watcher = page.watcher();
            let pending = watcher.pending(began, is_last);
            let is_rendering = watcher.has_render_since(pending.t - RENDER);
            (pending, watcher.deadline(began), watcher.framed(), watcher.is_stalled, is_rendering)
        };
        let now = pending.t;
        let has_time = now < deadline || pending.work.iter().any(|it| !it.is_overdue);
        // A person waits for the result of one step before taking the next.
        let holds_step = !is_last && pending.is_underway();
        let holds_end = is_rendering && now < deadline.min(began + RENDER);
        if is_stalled
            || has_time && (holds_step || lock(sink).awaits(&pending))
            || is_last && lock(sink).has_deadline() && now < began + OVERTIME
        {
            awaited_at = now;
            if told.as_ref() != Some(&pending.work) {
                told = Some(pending.work.clone());
                page.watcher().observe_pending(pending);
            }
        } else if !holds_end && (framed > awaited_at + QUIET || now > awaited_at + 10.0 * QUIET) {
            return page.watcher().observe_pending(pending);
        }
        sleep(4 * POLL).await;
    }
}

/// Gives a request that has only just been sent its moment, or the chance timing of a poll would
/// decide whether every request was answered.
pub(super) async fn await_last_answers(page: &Context) {
    let end = page.watcher().clock.now();
    let is_awaited = || {
        let watcher = page.watcher();
        let now = watcher.clock.now();
        let is_young = |it: &Request| it.is_open && it.sent.is_some_and(|sent| now - sent < MOMENT);
        now - end < MOMENT
            && !watcher.broken.is_cancelled()
            && watcher.network.unanswered(now).iter().any(is_young)
    };
    while is_awaited() {
        sleep(POLL).await;
    }
}
