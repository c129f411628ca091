//! A game's frame rate: how often it draws.

use std::collections::VecDeque;

use super::reading::{ConditionReading, FrameView, PastFrames, Truth};
use loop_formula::Comparison;

/// How long a game may take to get going, and over how long a rate at one moment is measured.
const WARM_UP: f64 = 0.5;
const WINDOW: f64 = 1.0;

#[derive(Debug, Default)]
pub(super) struct Pace {
    /// When it first drew.
    began: Option<f64>,
    /// The first frame that counts, and how many have since.
    counted: Option<(f64, u64)>,
    latest: VecDeque<f64>,
}

impl Pace {
    /// The rate is that of the last second if it `is_momentary`, and otherwise the mean.
    pub(super) fn read(
        &mut self,
        how: Comparison,
        wanted: f64,
        is_momentary: bool,
        view: &FrameView<'_>,
    ) -> Option<ConditionReading> {
        let t = view.t;
        if view.is_redrawn == Some(true) && t - *self.began.get_or_insert(t) >= WARM_UP {
            self.counted = Some(self.counted.map_or((t, 0), |(first, count)| (first, count + 1)));
            self.latest.push_back(t);
        }
        self.latest.retain(|it| t - it < WINDOW);
        let Some((first, count)) = self.counted.filter(|(first, _)| t - first >= WINDOW) else {
            let why = "no frame rate was measured: that takes 1.5 s of a page's canvas, on the real clock";
            return Some(
                ConditionReading::new(Truth::Absent, "", why)
                    .advised("Leave out `--clock virtual`, and record for longer."),
            );
        };
        view.is_redrawn?;
        let (rate, start) = if is_momentary {
            (self.latest.len() as f64 / WINDOW, t - WINDOW)
        } else {
            (count as f64 / (t - first), first)
        };
        let slack = wanted * if how == Comparison::Equal { 0.1 } else { 0.03 };
        let holds = how.holds(if (rate - wanted).abs() <= slack { wanted } else { rate }, wanted);
        let (value, past) = (
            format!("{rate:.0} fps"),
            Some(PastFrames { start, end: t, frames: 1 }).filter(|_| is_momentary),
        );
        Some(ConditionReading {
            past,
            ..ConditionReading::new(
                holds,
                "wrong_frame_rate",
                format!("the game's frame rate was {value}"),
            )
            .valued(value)
        })
    }
}
