//! Waits until a page has done what it was about to do, whatever is asked of it. Longer waits are
//! in `linger`.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::watcher::Watcher;
use crate::browser::probe::Activity;
use crate::lock::lock;

pub(crate) const POLL: Duration = Duration::from_millis(4);
/// How long a frame may take to be painted, on a page that answers.
const FRAME_SECONDS: f64 = 10.0;
/// How long a tab may take to open.
const TAB_SECONDS: f64 = 5.0;

/// How long to wait for a page.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Patience {
    /// Until it has loaded and painted once more.
    Frame,
    /// Until what it asks for has come as well, as a game's assets must.
    Assets,
    /// As between two steps, of which the second waits a little by itself.
    Slight,
    /// As between two steps.
    Brief,
    /// As after a navigation, when scripts may have yet to attach their handlers.
    Load,
    /// As after the last step.
    Full,
}

/// All in seconds.
#[derive(Default)]
struct Allowances {
    /// How long nothing must have happened.
    quiet: f64,
    /// The longest delay of a timer that is waited for.
    delay: f64,
    /// How long each cause may hold things up.
    requests: f64,
    timers: f64,
    repeating: f64,
    changes: f64,
}

impl Patience {
    fn bounds(self) -> Allowances {
        let (quiet, delay, requests, timers, repeating, changes) = match self {
            Self::Frame => return Allowances::default(),
            Self::Assets => (0.0, -1.0, 3.0, 0.0, 0.0, 0.0),
            Self::Slight => (0.005, 0.6, 2.0, 1.0, 0.0, 0.5),
            Self::Brief => (0.02, 0.6, 2.0, 1.0, 0.0, 0.5),
            Self::Load => (0.03, 1.0, 3.0, 1.5, 0.0, 0.5),
            Self::Full => (0.09, 2.0, 5.0, 4.0, 3.0, 1.5),
        };
        Allowances { quiet, delay, requests, timers, repeating, changes }
    }
}

/// Waits for a page, and remembers what was not worth waiting for.
#[derive(Debug, Default)]
pub(crate) struct Settler {
    /// Whether the page changes all the time, as a game does.
    restless: AtomicBool,
}

impl Settler {
    pub(crate) async fn settle(&self, watcher: &Mutex<Watcher>, patience: Patience) {
        let bounds = patience.bounds();
        let spent = Allowances { quiet: bounds.quiet, ..Allowances::default() };
        let mut began = lock(watcher).clock.now();
        let mut busy = began;
        let news = lock(watcher).news.clone();
        loop {
            let _ = tokio::time::timeout(POLL, news.notified()).await;
            let mut page = lock(watcher);
            let now = page.clock.now();
            if page.broken.is_cancelled() {
                return;
            }
            if page.is_stalled || is_loading(&page, now) {
                (began, busy) = (now, now);
                continue;
            }
            let waited = now - began;
            let bounds = if waited < page.limits.work { &bounds } else { &spent };
            if is_waiting(&page, bounds, now, waited) {
                busy = now;
            }
            if waited < bounds.requests {
                busy = busy.max(page.prompted);
            }
            let changed = page
                .activities()
                .map(|it| if it.animating { now } else { page.clock.at(it.changed) });
            let changed = changed.fold(0.0, f64::max);
            let restless = self.restless.load(Relaxed) && patience != Patience::Full;
            if waited < bounds.changes && !restless {
                busy = busy.max(changed);
            }
            let framed = page.framed();
            if framed > busy + bounds.quiet || now - busy > FRAME_SECONDS {
                if patience != Patience::Frame {
                    self.restless
                        .store(changed > began && framed - changed < bounds.quiet, Relaxed);
                }
                if patience == Patience::Load {
                    page.network.give_up();
                }
                return;
            }
        }
    }
}

/// A navigation that is never answered is ended by `pulse`.
fn is_loading(page: &Watcher, now: f64) -> bool {
    page.tab_requested.is_some_and(|t| now - t < TAB_SECONDS)
        || page.network.navigation(&page.front().frame).is_some()
        || now - page.arrived < page.limits.document
            && !page.top_activity().is_some_and(|top| top.loaded)
}

fn is_waiting(page: &Watcher, bounds: &Allowances, now: f64, waited: f64) -> bool {
    let short = |delay: Option<f64>| delay.is_some_and(|delay| delay <= bounds.delay);
    let is_due =
        |it: &Activity| [it.timers.early, it.timers.direct, it.timers.late].into_iter().any(short);
    waited < bounds.requests && page.network.is_busy(now)
        || waited < bounds.timers
            && (page.activities().any(is_due) || page.has_render_since(now - bounds.timers))
        || waited < bounds.repeating && page.activities().any(|it| short(it.timers.started))
}
