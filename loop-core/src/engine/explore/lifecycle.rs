//! What becomes of something that was created: it is looked for, created again, reloaded and deleted.

use loop_capture::script::{Action, Answer};
use loop_eval::explore::{
    Control, ControlKind, PageCondition, Purpose, Submission, Symptom, kind, route,
};

use super::case::{Case, quoted};
use super::roaming::is_inward;
use super::task::{AcceptedForm, StatePath, TaskKind, TaskResult};
use super::walk::{Halt, StepResult, Walk, escape};

/// The most pages and tabs on which a mark is looked for.
const MAX_LOOKS: usize = 14;
/// Every thing that a reload loses is taken to have this one cause.
pub(super) const MEMORY: &str = "reload";

impl Walk<'_> {
    /// Goes through the tabs and the navigation until a mark is shown. Gives the steps.
    pub(super) async fn look_around(&mut self, mark: &str) -> Vec<String> {
        let (first, mut seen) = (self.steps.len(), vec![route(&self.page().address)]);
        while !self.page().shows(mark) && self.steps.len() - first < MAX_LOOKS {
            let page = self.page();
            let key = |it: &Control| match &it.href {
                Some(href) => url::Url::parse(&page.address)
                    .and_then(|it| it.join(href))
                    .map_or(String::new(), |it| route(it.as_str())),
                None if it.sort == ControlKind::Tab => {
                    format!("{} {}", route(&page.address), it.family)
                }
                None => it.family.clone(),
            };
            let order = |it: &Control| match it.sort {
                _ if it.is_disabled || it.is_on || it.item.is_some() || seen.contains(&key(it)) => {
                    None
                }
                _ if !matches!(it.purpose(), Purpose::Other | Purpose::Back) => None,
                ControlKind::Tab => Some(0),
                ControlKind::Link if is_inward(it.href.as_deref()?, page) => {
                    Some(1 + u8::from(!it.is_chrome) + 2 * u8::from(it.promises_form()))
                }
                ControlKind::Button
                    if it.is_chrome
                        && it.name.contains(char::is_uppercase)
                        && !it.promises_form() =>
                {
                    Some(2)
                }
                _ => None,
            };
            let next =
                page.controls.iter().filter(|it| order(it).is_some()).min_by_key(|it| order(it));
            let step = match (next, &page.popup) {
                _ if page.condition != PageCondition::Whole && self.steps.len() > first => {
                    Ok(Action::Back.to_string())
                }
                (_, Some(_)) if self.last().step != escape().to_string() => {
                    Ok(escape().to_string())
                }
                (Some(next), _) => {
                    seen.push(key(next));
                    self.click_on(next.node)
                }
                (None, _) => break,
            };
            if let Ok(step) = step
                && self.take(&step).await.is_err()
            {
                self.steps.pop();
                self.forget_effect();
            }
        }
        self.steps[first..].to_vec()
    }

    async fn create(&mut self, recipe: &AcceptedForm) -> StepResult {
        self.follow(&recipe.steps()).await?;
        match self.submit(&recipe.key).await? >= Submission::Closed {
            true => Ok(()),
            false => Err(Halt("it did not go through again".to_owned())),
        }
    }

    pub(super) async fn reload(
        &mut self,
        recipe: &AcceptedForm,
        task_result: &mut TaskResult,
    ) -> StepResult {
        self.create(recipe).await?;
        self.follow(recipe.looks.as_deref().unwrap_or_default()).await?;
        let (mark, before) = (&recipe.mark, self.page().clone());
        if before.count(mark) == 0 {
            task_result.rest = recipe.whole.clone().map(TaskKind::Reload);
            if task_result.rest.is_some() {
                return Ok(());
            }
            return Err(Halt("what it made was not shown again".to_owned()));
        }
        self.take(&Action::Reload.to_string()).await?;
        let names = |page: &loop_eval::explore::Inventory| {
            page.controls
                .iter()
                .filter(|it| it.is_on && it.sort == ControlKind::Tab)
                .map(|it| it.family.clone())
                .collect::<Vec<_>>()
        };
        let page = self.page();
        let is_same = page.place() == before.place()
            && page.heading == before.heading
            && names(page) == names(&before);
        let looks = if is_same || page.condition == PageCondition::NotFound {
            0
        } else {
            self.look_around(mark).await.len()
        };
        task_result.checks.push(kind::FORGOTTEN.0);
        let text = format!("What the form {} saves survives a reload", quoted(&recipe.name));
        let (symptom, criteria) = (
            Symptom::Forgotten { mark: mark.clone(), looks },
            format!("{} is visible at the end", quoted(mark)),
        );
        if symptom.shown_by(&self.effects).is_some() {
            let summary =
                format!("what the form {} saves is lost in a reload", quoted(&recipe.name));
            let case = Case::new(kind::FORGOTTEN, MEMORY, summary, self.steps.clone(), symptom);
            task_result.suspect(case.keeping(looks + 1).settled_by(false, text, criteria));
        } else if self.page().count(mark) > 0 {
            task_result.flow(text, self.steps.clone(), criteria);
        }
        Ok(())
    }

    /// Sends a form twice, going back to it by as little of the path as it takes.
    pub(super) async fn repeat(
        &mut self,
        path: &StatePath,
        recipe: &AcceptedForm,
        task_result: &mut TaskResult,
    ) -> StepResult {
        self.create(recipe).await?;
        for detour in [Some(escape()), Some(Action::Back), None] {
            let is_usable =
                |at: &usize| self.aim(&path.steps[*at]).is_some_and(|it| it.form.is_none());
            if self.form(&recipe.key).is_ok() {
                break;
            } else if let Some(from) = (0..path.steps.len()).rev().take(3).find(is_usable) {
                self.follow(&path.steps[from..]).await?;
                break;
            } else if let Some(step) =
                detour.filter(|it| *it == Action::Back || self.page().popup.is_some())
                && self.take(&step.to_string()).await.is_err()
            {
                break;
            }
        }
        self.form(&recipe.key).map_err(|_| Halt("there was no way back to it".to_owned()))?;
        self.follow(&recipe.steps()).await?;
        self.submit(&recipe.key).await?;
        task_result.checks.push(kind::DUPLICATE.0);
        let name = quoted(&recipe.name);
        let text = format!("The form {name} refuses the same thing twice");
        let symptom = Symptom::Taken { sure: true, value: None };
        if symptom.shown_by(&self.effects).is_some() {
            let case = Case::new(
                kind::DUPLICATE,
                &recipe.key,
                format!("the form {name} takes the same thing twice"),
                self.steps.clone(),
                symptom,
            );
            let case = case.keeping(self.steps.len() - path.steps.len());
            task_result.suspect(case.settled_by(
                false,
                text,
                "an error message appears".to_owned(),
            ));
        } else if let Some(told) = self.last().complaint() {
            task_result.flow(text, self.steps.clone(), format!("{} appears", quoted(told)));
        }
        Ok(())
    }

    /// Deletes what the path has created, and says yes if it is asked.
    pub(super) async fn delete(&mut self, step: &str, task_result: &mut TaskResult) -> StepResult {
        let mark = self.marks.created.clone();
        let count = self.page().count(&mark);
        self.take(step).await?;
        task_result.controls += 1;
        task_result.checks.push(kind::UNASKED.0);
        let (at, symptom) =
            (route(&self.before().address), Symptom::Unasked { mark: mark.clone() });
        if symptom.shown_by(&self.effects).is_some() {
            let case = Case::new(
                kind::UNASKED,
                &at,
                format!("`{step}` deletes with no question and no undo"),
                self.steps.clone(),
                symptom,
            );
            let criteria = format!("{} is visible at the end", quoted(&mark));
            task_result.suspect(case.settled_by(
                false,
                format!("Nothing on {at} is deleted by one click"),
                criteria,
            ));
        } else if self.last().has_asked {
            self.steps.pop();
            self.follow(&[
                Action::Dialog(Answer { accept: true, text: None }).to_string(),
                step.to_owned(),
            ])
            .await?;
        } else if self.page().popup.as_ref().is_some_and(|it| !it.is_menu) {
            let agrees = |it: &&Control| {
                it.sort == ControlKind::Button
                    && it.item.is_none()
                    && (it.purpose() == Purpose::Delete || it.agrees())
            };
            let Some(yes) = self.page().controls.iter().rfind(agrees) else { return Ok(()) };
            self.take(&self.click_on(yes.node)?).await?;
        } else if !self.last().has_effect {
            task_result.suspect(Case::new(
                kind::DEAD,
                &format!("{at} delete"),
                String::new(),
                self.steps.clone(),
                Symptom::Dead,
            ));
        }
        if count > 0 && self.page().count(&mark) == 0 {
            let criteria = format!(
                "{0} appears; {0} is not visible at the end",
                quoted(&format!("{mark} Sample"))
            );
            task_result.flow(
                format!("What is created on {at} can be deleted"),
                self.steps.clone(),
                criteria,
            );
        }
        Ok(())
    }
}
