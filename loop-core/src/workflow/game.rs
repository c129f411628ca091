use std::time::Duration;

use super::start::Start;
use crate::report::Clock;
use crate::spec::{GameSpec, Mode, Spec};
use crate::{Error, Input, Loop, Report, Result, Target};

const DEFAULT_DURATION: Duration = Duration::from_secs(10);
/// A seed that Loop draws is short enough to retype.
const DRAWN_SEEDS: u64 = 1_000_000;

/// A request for [`Loop::game`].
#[derive(Debug, Clone)]
#[must_use]
pub struct Game {
    start: Start,
    has_duration: bool,
    seed: Option<u64>,
    clock: Clock,
}

impl Game {
    /// Asks whether `criteria` hold for a game: a page, a window or the screen. Without a script it
    /// is watched for 10 seconds. With one, it is watched for at least the target's duration, if
    /// that is set.
    pub fn new(target: impl Into<Target>, criteria: impl Into<Input>) -> Self {
        let target = target.into();
        let has_duration = target.has_duration();
        let target = if has_duration { target } else { target.duration(DEFAULT_DURATION) };
        Self { start: Start::new(target, criteria), has_duration, seed: None, clock: Clock::Real }
    }

    /// Fixes a page's `Math.random`. Without it a seed is drawn, and every iteration reuses that.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// The clock that a page runs on, instead of the real one.
    pub fn clock(self, clock: Clock) -> Self {
        Self { clock, ..self }
    }

    /// After how many iterations the status advises to stop, instead of 5.
    pub fn max_iterations(self, max_iterations: usize) -> Self {
        Self { start: self.start.max_iterations(max_iterations), ..self }
    }

    /// Whether what would be a warning is an issue, and fails.
    pub fn strict(self, strict: bool) -> Self {
        Self { start: self.start.strict(strict), ..self }
    }

    fn into_spec(self) -> Result<Spec> {
        let mut spec = self.start.into_spec()?;
        if let Mode::Start(mut scenario) = spec.mode {
            let is_page = scenario.target.url().is_some();
            if !is_page && (self.seed.is_some() || self.clock != Clock::Real) {
                return Err(Error::input(
                    "invalid_option",
                    format!(
                        "{} is not a page, so Loop cannot set its seed or clock",
                        scenario.target
                    ),
                    "Leave out --seed and --clock, and give the game its seed in the --run command.",
                ));
            }
            let seed = is_page.then(|| self.seed.unwrap_or_else(|| fastrand::u64(..DRAWN_SEEDS)));
            scenario.play =
                Some(GameSpec { seed, clock: self.clock, outlasts_script: self.has_duration });
            spec.criteria = spec.criteria.about(scenario.subject()).read_anew()?;
            spec.mode = Mode::Game(scenario);
        }
        Ok(spec)
    }
}

impl Loop {
    /// Starts a loop on a game. Unlike [`start`](Self::start), it never scrolls, and does not wait
    /// for the page to settle between steps.
    ///
    /// # Errors
    ///
    /// If the request is refused or the game cannot be recorded. Nothing is stored then.
    pub async fn game(&self, request: Game) -> Result<Report> {
        self.first_iteration(request.into_spec()?).await
    }
}
