//! Measures the states that a script leads to.

use async_trait::async_trait;
use serde_json::Value;

use super::run::SurveyRun;
use super::tab::SurveyTab;
use crate::Error;
use crate::browser::page::Page;
use crate::browser::watching::Patience;
use crate::playback::{self, Played, Player};
use crate::script::{Action, ScriptStep};

impl SurveyRun<'_> {
    /// Takes the script's steps, and measures each state that it comes to rest in. The last is
    /// measured at every size. Tells whether all the steps ran.
    pub(super) async fn follow(
        &self,
        tab: &mut SurveyTab<'_, '_>,
        steps: &[ScriptStep],
    ) -> Result<bool, Error> {
        tab.resize(self.viewports[0]).await?;
        tab.reload().await?;
        tab.tell("rememberState", Value::Null).await?;
        let player = SurveyPlayer { run: self, tab, has_acted: false };
        if let Played::FailedAt(step) = playback::play(player, steps).await? {
            self.look_at_screen(tab, Some(step), 1).await?;
            return Ok(false);
        }
        tab.rest(Patience::Full).await;
        self.look_at_page(tab, Some(steps.len()), Patience::Brief).await?;
        for viewport in self.other_sizes(tab).await?.into_iter().rev() {
            tab.resize(viewport).await?;
            tab.rest(Patience::Brief).await;
            self.look_at_page(tab, Some(steps.len()), Patience::Frame).await?;
        }
        Ok(true)
    }
}

struct SurveyPlayer<'p, 'a, 's> {
    run: &'p SurveyRun<'p>,
    tab: &'p mut SurveyTab<'a, 's>,
    /// Whether a step may have led to a new state since the last was measured.
    has_acted: bool,
}

#[async_trait]
impl Player for SurveyPlayer<'_, '_, '_> {
    type Error = Error;

    async fn expect(&mut self, step: &ScriptStep) {
        let context = self.tab.page.context.clone();
        context.expect(step, || self.tab.is_satisfied(step.number)).await;
    }

    async fn act(&mut self, step: &ScriptStep) -> bool {
        self.tab.page.perform(step).await.is_ok()
    }

    async fn after(&mut self, step: &ScriptStep, next: Option<&ScriptStep>) -> Result<(), Error> {
        let (Self { run, tab, has_acted }, action) = (self, &step.action);
        *has_acted |= action.acts() && !matches!(action, Action::Fill { .. } | Action::Type { .. });
        // A wait that follows is the script's own way to let a state come about.
        if !next.is_some_and(|next| next.action.acts()) {
            return Ok(());
        }
        tab.page.settle(if action.navigates() { Patience::Load } else { Patience::Brief }).await;
        if !std::mem::take(has_acted) {
            return Ok(());
        }
        // Scrolling would end a hover and close a menu, which the next step may need.
        if matches!(action, Action::Hover { .. }) || tab.ask("hasOpenPopup", Value::Null).await? {
            run.look_at_screen(tab, Some(step.number), 1).await
        } else {
            run.look_at_page(tab, Some(step.number), Patience::Brief).await
        }
    }
}
