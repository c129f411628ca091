//! Lets a page's time pass, on the real clock or a virtual one.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use serde_json::{Value, json};
use tokio::time::sleep;

use super::context::Context;
use crate::browser::playwright::Refusal;
use crate::browser::probe::FRAME_RATE;

const ADVANCE: &str = include_str!("../scripts/advance.js");
/// The most frames asked for at once. A navigation loses the rest of them.
const STRIDE: u64 = 30;

pub(crate) fn frames_in(duration: Duration) -> u64 {
    (duration.as_secs_f64() * FRAME_RATE).round() as u64
}

impl Context {
    pub(crate) fn is_virtual(&self) -> bool {
        self.game.is_some_and(|game| game.virtual_clock)
    }

    /// Lets the page's time pass.
    pub(crate) async fn pass(&self, duration: Duration) {
        if self.is_virtual() {
            self.advance(frames_in(duration).max(1)).await;
        } else {
            let broken = self.watcher().broken.clone();
            broken.run_until_cancelled(sleep(duration)).await;
        }
    }

    /// Presses a key. A game that looks at the keys once a frame must find it down.
    pub(crate) async fn press(&self, key: &str) -> Result<Value, Refusal> {
        let params = json!({ "key": key });
        if self.game.is_none() || (key.len() > 1 && key.contains('+')) {
            return self.on_page("keyboardPress", params).await;
        }
        self.on_page("keyboardDown", params.clone()).await?;
        self.advance(1).await;
        self.on_page("keyboardUp", params).await
    }

    pub(crate) async fn advance(&self, mut frames: u64) {
        let broken = self.watcher().broken.clone();
        while frames > 0 && !broken.is_cancelled() {
            let stride = frames.min(STRIDE);
            match self.unless_broken(self.evaluate(ADVANCE, &stride.into())).await {
                // What happens next must be stamped after these frames.
                Ok(time) => self.watcher().clock.heard(time.as_f64().unwrap_or_default()),
                Err(_) => self.caught_up(|it| it.top_activity().is_some_and(|it| it.loaded)).await,
            }
            self.frames_allowed.fetch_add(stride, Relaxed);
            frames -= stride;
        }
    }
}
