//! What an app has yet to do. A recording goes on while a clause waits for some of it.

/// The most pieces of work that a message names.
const NAMED: usize = 3;

/// What an app was still doing at a moment when its recording could have moved on or ended. It
/// stands until the next of its kind, or the next step that acts.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Pending {
    /// When.
    pub t: f64,
    /// What it was doing: nothing, if it had come to rest.
    pub work: Vec<Work>,
    /// Whether no step is left to take.
    pub is_last: bool,
}

impl Pending {
    /// Whether work that bears at least so much can still be waited for.
    pub(crate) fn has(&self, least: Bearing) -> bool {
        self.work.iter().any(|it| !it.is_overdue && it.bearing <= least)
    }

    /// Whether a step's result can still be waited for.
    pub fn is_underway(&self) -> bool {
        self.has(Bearing::Underway)
    }

    /// Whether anything that a step set going can.
    pub fn is_at_work(&self) -> bool {
        self.has(Bearing::Ongoing)
    }

    /// In words, the results that were waited for and have not come, if there are any.
    pub fn held_up_by(&self) -> Option<String> {
        let is_late = |it: &&Work| it.is_overdue && it.bearing <= Bearing::Early;
        named(self.work.iter().filter(|it| it.bearing == Bearing::Underway || is_late(it)))
    }
}

/// One thing that an app is doing, or is going to do.
#[derive(Debug, Clone, PartialEq)]
pub struct Work {
    /// What it is, for a person: `a timer of 2.5 s`.
    pub what: String,
    /// How it bears on the steps.
    pub bearing: Bearing,
    /// Whether the limit on waiting for it has come, or would come before its end.
    pub is_overdue: bool,
}

/// How some work bears on what the steps did, from the most to the least.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Bearing {
    /// A step's request, a document, a script or a render, whose result is still to come.
    Underway,
    /// A timer that was set after a step, or a long animation that one set off.
    Scheduled,
    /// What a step started and may never end: an interval, a stream, a worker's job.
    Ongoing,
    /// A request from before the first step, which may be slow or a long poll.
    Early,
    /// What may yet change the page, though no step is known to be its cause.
    Possible,
    /// What the page does all the time, as a clock does.
    Ambient,
}

/// Some work in words, the weightiest first. Nothing if there is none.
pub(crate) fn named<'a>(work: impl IntoIterator<Item = &'a Work>) -> Option<String> {
    let mut work: Vec<&Work> = work.into_iter().collect();
    work.sort_by_key(|it| it.bearing);
    let names: Vec<&str> = work.iter().take(NAMED).map(|it| it.what.as_str()).collect();
    let rest = work.len() - names.len();
    let more = if rest > 0 { format!(" and {rest} more") } else { String::new() };
    (!names.is_empty()).then(|| format!("the app was still waiting for {}{more}", names.join(", ")))
}
