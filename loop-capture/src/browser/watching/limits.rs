//! For how long each kind of work is waited for.

use crate::browser::options::PageOptions;

pub(super) const WORK_SECONDS: f64 = 10.0;
const ANSWER_SECONDS: f64 = 30.0;
/// A dev server that has just started compiles each route when it is first asked for.
const COMPILE_SECONDS: f64 = 120.0;

/// How long things are waited for, in seconds.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Limits {
    /// Timers, renders, and whatever goes on and on.
    pub(crate) work: f64,
    /// The answer to a step's request, and to one from before the first step, which may be a long poll.
    pub(super) answer: f64,
    pub(super) early_answer: f64,
    pub(crate) document: f64,
}

impl Limits {
    pub(super) fn new(options: &PageOptions) -> Self {
        let chosen = options.wait_limit.map(|limit| limit.as_secs_f64());
        let (answer, early_answer) = match options.is_starting {
            true => (COMPILE_SECONDS, ANSWER_SECONDS),
            false => (ANSWER_SECONDS, WORK_SECONDS),
        };
        Self {
            work: chosen.unwrap_or(WORK_SECONDS),
            answer: chosen.unwrap_or(answer),
            early_answer: chosen.unwrap_or(early_answer),
            document: chosen.map_or(answer, |chosen| chosen.max(answer)),
        }
    }

    /// The longest that one wait goes on, however one thing leads to another.
    pub(super) fn in_all(&self) -> f64 {
        self.answer + self.work
    }
}
