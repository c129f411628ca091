//! What a page has yet to do.

use loop_eval::{Bearing, Pending, Work};

use super::limits::WORK_SECONDS;
use super::watcher::Watcher;
use crate::browser::probe::{Activity, Looping};

/// A longer timer is housekeeping, such as the expiry of a session, even if a step's handler set it.
const LONGEST_TIMER: f64 = 60.0;
/// The least time without effect after which an interval is idle.
const IDLE: f64 = 2.0;
/// A page that changed so lately is still changing.
const CHANGING: f64 = 0.25;

impl Watcher {
    /// When the time is up for work other than requests, in a wait that began at `began`.
    pub(crate) fn deadline(&self, began: f64) -> f64 {
        (began.max(self.network.last_result) + self.limits.work).min(began + self.limits.in_all())
    }

    /// All that the tab in front has yet to do, in a wait that began at `began`.
    pub(crate) fn pending(&self, began: f64, is_last: bool) -> Pending {
        let now = self.clock.now();
        let mut own: Vec<Work> = self.activities().flat_map(|it| self.work_of(it, now)).collect();
        let mut all = self.network.work(now, &self.limits, &self.front().frame);
        let routine = all.iter_mut().filter(|work| work.bearing > Bearing::Early);
        own.iter_mut().chain(routine).for_each(|it| it.is_overdue |= now > self.deadline(began));
        all.extend(own);
        all.iter_mut().for_each(|work| work.is_overdue |= now > began + self.limits.in_all());
        all.dedup();
        Pending { t: now, work: all, is_last }
    }

    /// Whether a step's result is on its way, or has only just come.
    pub(crate) fn is_underway(&self, began: f64) -> bool {
        let now = self.clock.now();
        let is_fresh = self.network.last_result > began.max(now - 1.0);
        now < began + self.limits.in_all()
            && (self.is_stalled || is_fresh || self.pending(began, false).is_underway())
    }

    /// Whether the page has only just changed, as one does whose script moves things all the time.
    pub(crate) fn is_lively(&self) -> bool {
        self.activities().any(|it| it.framed - it.changed < CHANGING)
    }

    /// Whether a render in slices is going on that began after this time.
    pub(crate) fn has_render_since(&self, t: f64) -> bool {
        self.activities().any(|it| it.slices.is_some_and(|it| self.clock.at(it.since) > t))
    }

    fn work_of(&self, activity: &Activity, now: f64) -> Vec<Work> {
        let Activity { timers, slices, debt, looping, .. } = activity;
        let limit = self.limits.work;
        let usual = limit.max(WORK_SECONDS);
        // An interval that changes nothing and asks for nothing only keeps watch, as a focus trap does.
        let idle = now - self.prompted.max(self.clock.at(activity.changed));
        let is_idle = timers.started.is_some_and(|delay| idle > IDLE.max(2.5 * delay));
        let timers = [
            (timers.direct, usual.max(LONGEST_TIMER), "a timer", Bearing::Scheduled),
            (timers.late, usual, "a timer", Bearing::Scheduled),
            (timers.animation, limit, "an animation", Bearing::Scheduled),
            (
                timers.started,
                usual,
                "an interval",
                if is_idle { Bearing::Possible } else { Bearing::Ongoing },
            ),
            (timers.early, limit, "a timer", Bearing::Possible),
            (timers.unheard, limit, "an interval", Bearing::Possible),
            (timers.ambient, limit, "an interval", Bearing::Ambient),
        ];
        let timer = |(delay, longest, what, bearing): (Option<f64>, f64, &str, Bearing)| {
            let delay = delay.filter(|delay| *delay <= longest)?;
            let what = format!("{what} of {} s", (delay * 1000.0).round() / 1000.0);
            Some(Work { what, bearing, is_overdue: delay > limit })
        };
        let mut all: Vec<Work> = timers.into_iter().filter_map(timer).collect();
        let mut add = |what: &str, bearing, is_overdue| {
            all.push(Work { what: what.to_owned(), bearing, is_overdue });
        };
        if let Some(slices) = slices {
            let is_overdue = now - self.clock.at(slices.since) > limit;
            let is_endless = is_overdue && !slices.after_input;
            let bearing = if is_endless { Bearing::Ambient } else { Bearing::Underway };
            add("a render", bearing, is_overdue);
        }
        if let Some(debt) = debt {
            add(debt, Bearing::Ongoing, false);
        }
        let is_lively = activity.timers.ambient.is_some() || *looping == Some(Looping::Always);
        let is_changing = activity.framed - activity.changed < CHANGING;
        if activity.animating || is_changing || looping.is_some() {
            let is_new = *looping == Some(Looping::Anew) || !is_lively;
            add(
                "the page to stop changing",
                if is_new { Bearing::Possible } else { Bearing::Ambient },
                false,
            );
        }
        all
    }
}
