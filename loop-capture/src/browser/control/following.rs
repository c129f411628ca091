//! Puts the probe in a context, and passes the events of its tabs to the watcher.

use std::time::Duration;

use loop_eval::Needs;
use serde_json::json;
use tokio::task::JoinSet;

use super::context::Context;
use crate::browser::options::PageOptions;
use crate::browser::playwright::{Clock, DevTools, Events, Refusal};
use crate::browser::probe;

const RELEASE_EVERY: Duration = Duration::from_millis(15);

impl Context {
    pub(crate) async fn prepare(
        &self,
        devtools: DevTools,
        clock: &Clock,
        needs: &Needs,
        options: &PageOptions,
    ) -> Result<(), Refusal> {
        let source = probe::source(needs, options) + if self.filmed { probe::STAMPING } else { "" };
        let probe = self.call("addInitScript", json!({ "source": source }));
        tokio::try_join!(probe, self.film(devtools))?;
        if !options.conditions.latency.is_zero() {
            self.intercept().await?;
        }
        self.caught_up(|watcher| !watcher.front().page.is_empty()).await;
        self.watcher().start(clock.restarted());
        Ok(())
    }

    async fn film(&self, devtools: DevTools) -> Result<(), Refusal> {
        self.watcher().devtools.push(devtools.clone());
        let interception = self.watcher().conditions.interception();
        if let Some(patterns) = interception {
            devtools.send("Fetch.enable", patterns).await?;
        }
        if self.filmed { devtools.film(self.size).await } else { Ok(()) }
    }

    pub(crate) async fn follow(self, mut events: Events) {
        let mut release = tokio::time::interval(RELEASE_EVERY);
        release.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
        let mut attaching = JoinSet::new();
        loop {
            tokio::select! {
                event = events.recv() => {
                    let Some(event) = event else { break };
                    let opened = self.watcher().handle(event);
                    if let Some(tab) = opened {
                        let context = self.clone();
                        attaching.spawn(async move {
                            let devtools = DevTools::attach(&context.driver, &context.guid, &tab);
                            context.film(devtools.await?).await
                        });
                    }
                }
                _ = release.tick() => self.watcher().release(),
            }
        }
        let mut watcher = self.watcher();
        let now = watcher.clock.now();
        watcher.fault(now, "page_crashed", "the browser ended");
    }
}
