//! Fades: a level that rises from next to nothing, or sinks to that, over several frames.

use std::collections::VecDeque;

/// The longest fade, in seconds.
const LONGEST: f64 = 4.0;

#[derive(Debug, Default)]
pub(crate) struct Ramp(VecDeque<(f64, f32)>);

impl Ramp {
    pub(crate) fn push(&mut self, t: f64, level: f32) {
        self.0.push_back((t, level));
        while self.0[0].0 < t - LONGEST {
            self.0.pop_front();
        }
    }

    pub(crate) fn last(&self) -> f32 {
        self.0.back().map_or(0.0, |it| it.1)
    }

    /// When the rise that has led to the last level began, at less than `floor` of that.
    pub(crate) fn risen(&self, floor: f32) -> Option<f64> {
        let now = self.0.back()?.1;
        let low = self.0.iter().rposition(|it| it.1 <= floor * now && now > 0.0)?;
        is_slope(self.0.range(low..).map(|it| it.1).collect()).then_some(self.0[low].0)
    }

    /// When the fall began that has led to the last level, which is less than `floor` of what it was.
    pub(crate) fn sunk(&self, floor: f32) -> Option<f64> {
        let now = self.0.back()?.1;
        let peak = self.0.iter().map(|it| it.1).fold(0.0, f32::max);
        // The last stretch that sinks, from a level that is not itself the tail of something.
        let mut slope = vec![now];
        for (_, level) in self.0.iter().rev().skip(1) {
            let top = slope.iter().copied().fold(0.0, f32::max);
            if *level < 0.8 * top
                || *level <= 1.01 * top
                    && top > 0.3 * peak
                    && slope[slope.len().saturating_sub(3)] >= 0.97 * top
            {
                break;
            }
            slope.push(*level);
        }
        let (start, top) =
            (self.0[self.0.len() - slope.len()].0, slope.iter().copied().fold(0.0, f32::max));
        (top > 0.0 && now <= floor * top && is_slope(slope)).then_some(start)
    }
}

/// Whether some levels, the lowest first, climb in steps and not in a leap.
fn is_slope(levels: Vec<f32>) -> bool {
    let top = levels.iter().copied().fold(0.0, f32::max);
    let between = levels.iter().filter(|it| (0.06 * top..0.9 * top).contains(it)).count();
    between >= 2 && levels.windows(2).all(|pair| pair[1] - pair[0] <= 0.6 * top)
}
