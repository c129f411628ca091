//! Tells a page that hangs from one that is only slow, and ends the wait for one that never comes.

use std::pin::pin;
use std::time::Duration;

use serde_json::{Value, json};
use tokio::time::{sleep, timeout};

use super::context::Context;
use crate::browser::playwright::clock;

const TICK: Duration = Duration::from_millis(500);
/// A page that has been silent for so many seconds is asked for an answer.
const SILENCE: f64 = 1.5;
/// It hangs once its own scripts have used so many more seconds of the processor. By the wall's
/// clock, a busy machine would be a hang too.
const HANG: f64 = 6.0;
const METRICS_TIMEOUT: Duration = Duration::from_secs(2);

impl Context {
    /// Runs for as long as the page lives.
    pub(crate) async fn take_pulse(self) {
        loop {
            sleep(TICK).await;
            let (heard, is_silent) = {
                let mut watcher = self.watcher();
                let (now, limit) = (watcher.clock.now(), watcher.limits.document);
                match watcher.network.navigation(&watcher.front().frame) {
                    Some((sent, request)) if now - sent > limit => {
                        return watcher.halt(format!("{request}, which had none after {limit} s"));
                    }
                    // Chromium holds back every question until the next document comes.
                    awaited => (watcher.heard, awaited.is_none() && now - watcher.heard > SILENCE),
                }
            };
            if is_silent {
                self.examine(heard).await;
                self.watcher().is_stalled = false;
            }
        }
    }

    /// Follows a page that was last heard at this time, until it answers or is given up.
    async fn examine(&self, heard: f64) {
        let mut answer = pin!(self.evaluate(clock::SCRIPT, &Value::Null));
        let mut first = None;
        while timeout(TICK, &mut answer).await.is_err() {
            self.watcher().is_stalled = true;
            let used = self.processor_time().await;
            let mut watcher = self.watcher();
            if watcher.heard != heard
                || watcher.network.navigation(&watcher.front().frame).is_some()
            {
                return;
            }
            let is_ours = watcher.top_activity().is_some_and(|top| top.reading);
            first = used.filter(|_| !is_ours).map(|used| first.unwrap_or(used));
            let limit = 2.0 * watcher.limits.document;
            if first.zip(used).is_some_and(|(first, used)| used - first >= HANG) {
                let message = format!(
                    "the page stopped responding: its scripts kept the processor for over {HANG} s"
                );
                return watcher.fault(heard, "page_hung", &message);
            } else if watcher.clock.now() - heard > limit {
                return watcher.halt(format!(
                    "the browser, which was silent for {limit} s with no script to blame"
                ));
            }
        }
    }

    /// The seconds that the page's thread has used. Chromium interrupts a script to answer, and nothing else.
    async fn processor_time(&self) -> Option<f64> {
        let devtools = self.watcher().front_devtools().cloned()?;
        let asking = devtools.send("Performance.getMetrics", json!({}));
        let reply = timeout(METRICS_TIMEOUT, asking).await.ok()?.ok()?;
        let mut metrics = reply["metrics"].as_array()?.iter();
        metrics.find(|it| it["name"] == "ThreadTime")?["value"].as_f64()
    }
}
