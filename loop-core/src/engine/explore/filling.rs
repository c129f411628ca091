//! Fills in a form with plausible values, sends it, and looks for what it made.

use std::sync::Arc;

use loop_eval::explore::{
    Control, ControlKind, Form, Purpose, Submission, Symptom, Values, is_everything, kind,
};
use loop_eval::{NodeId, Use};

use super::case::{Case, quoted};
use super::task::{AcceptedForm, FieldValue, StatePath, Task, TaskKind, TaskResult, rank};
use super::walk::{Halt, StepResult, Walk, check, enter, pick, press_enter};

/// The most fields of one form that are filled.
const MAX_FIELDS: usize = 24;
/// How the option of a native dropdown begins that only asks for a choice.
const PROMPTS: [&str; 5] = ["select", "choose", "pick", "please", "-"];

fn is_prompt(option: &str) -> bool {
    option.is_empty() || PROMPTS.iter().any(|it| option.to_lowercase().starts_with(it))
}

fn gone() -> Halt {
    Halt("the form is not there".to_owned())
}

impl Walk<'_> {
    /// A form by its key, or by its first field, since others may come and go.
    pub(super) fn form(&self, key: &str) -> StepResult<&Form> {
        let page = self.page();
        let is_like = |it: &&Form| it.key.split('|').next() == key.split('|').next();
        page.form(key).or_else(|| page.forms.iter().find(is_like)).ok_or_else(gone)
    }

    /// Sends a form by its button, or by Enter.
    pub(super) async fn submit(&mut self, key: &str) -> StepResult<Submission> {
        let (page, form) = (self.page(), self.form(key)?);
        if let Some(why) = page.hazard(form) {
            return Err(Halt(why.to_owned()));
        }
        let step = match form.submit {
            Some(button) => self.click_on(page.controls[button].node)?,
            None => press_enter(&self.phrase(page.controls[form.fields[0]].node, Use::Fill)?),
        };
        self.take(&step).await?;
        Submission::of(self.before(), self.last()).ok_or_else(gone)
    }

    /// The step that gives a field a value, if it needs one.
    async fn fill_for(
        &mut self,
        key: &str,
        at: usize,
        mark: &str,
    ) -> StepResult<Option<FieldValue>> {
        let values = Values { page: self.page(), form: self.form(key)?, mark };
        let (field, is_title) = (values.field(at).clone(), values.title() == Some(at));
        let (good, is_essential) =
            (values.offered(at).or_else(|| values.good(at)), values.is_essential(at));
        let is_chosen = values.page.controls.iter().any(|it| it.group == field.group && it.is_on);
        let is_empty = matches!(&*field.value, "" | "0")
            || field.sort == ControlKind::Calendar && !field.value.contains(char::is_numeric);

        let (step, phrase) = match (field.sort, good) {
            _ if field.is_disabled => return Ok(None),
            (ControlKind::Field, Some(value)) if is_empty || is_title || field.is_invalid => {
                self.phrase(field.node, Use::Fill).map(|it| (enter(&value, &it), it))?
            }
            (ControlKind::Calendar, Some(value)) if is_empty => {
                self.phrase(field.node, Use::Click).map(|it| (pick(&value, &it), it))?
            }
            (ControlKind::Toggle, Some(_)) if !field.is_on => {
                self.phrase(field.node, Use::Toggle).map(|it| (check(&it), it))?
            }
            (ControlKind::Radio, _) if !is_chosen => {
                self.phrase(field.node, Use::Toggle).map(|it| (check(&it), it))?
            }
            (ControlKind::Dropdown, _) if is_prompt(&field.value) => {
                let (phrase, options) =
                    (self.phrase(field.node, Use::Click)?, self.options(&field).await?);
                let is_real = |it: &&String| {
                    !is_prompt(it) && !is_everything(it) && !it.eq_ignore_ascii_case("none")
                };
                let Some(option) = options.iter().find(is_real) else { return Ok(None) };
                (pick(option, &phrase), phrase)
            }
            _ => return Ok(None),
        };
        let is_basic = is_title || field.is_required && field.sort == ControlKind::Field;
        Ok(Some(FieldValue {
            step,
            phrase,
            name: field.name,
            is_required: field.is_required,
            is_basic,
            is_essential,
        }))
    }

    /// Fills each field that has no value, those too that come meanwhile.
    async fn fill_in(&mut self, key: &str, mark: &str) -> StepResult<Vec<FieldValue>> {
        let (mut fills, mut done) = (Vec::new(), Vec::<NodeId>::new());
        while done.len() < MAX_FIELDS {
            let nodes: Vec<NodeId> =
                self.form(key)?.fields.iter().map(|it| self.page().controls[*it].node).collect();
            let Some(at) = nodes.iter().position(|it| !done.contains(it)) else { break };
            done.push(nodes[at]);
            // The form may do without a field that cannot be filled.
            if let Ok(Some(fill)) = self.fill_for(key, at, mark).await {
                match self.take(&fill.step).await {
                    Ok(()) => fills.push(fill),
                    Err(_) => drop(self.steps.pop()),
                }
            }
        }
        Ok(fills)
    }

    /// For a form that was refused: replaces the values that it came with and does not take, and
    /// clicks one of each group of buttons that stands for a field, such as a time or a rating.
    async fn fill_further(
        &mut self,
        key: &str,
        mark: &str,
        given: &[FieldValue],
    ) -> StepResult<Vec<FieldValue>> {
        let (mut fills, mut done) = (Vec::new(), Vec::new());
        for at in 0..self.form(key)?.fields.len() {
            let field = self.form(key)?.fields.get(at).map(|it| &self.page().controls[*it]);
            if field.is_some_and(|it| it.is_invalid && given.iter().all(|own| own.name != it.name))
                && let Some(fill) = self.fill_for(key, at, mark).await?
            {
                self.take(&fill.step).await?;
                fills.push(FieldValue { is_basic: true, ..fill });
            }
        }
        loop {
            let page = self.page();
            let mut choices = self.form(key)?.choices.iter().map(|it| &page.controls[*it]);
            let Some(choice) =
                choices.find(|it| !done.contains(&it.group)).filter(|_| done.len() < 4)
            else {
                return Ok(fills);
            };
            done.push(choice.group);
            let (name, step) = (choice.name.clone(), self.click_on(choice.node)?);
            self.take(&step).await?;
            fills.push(FieldValue {
                phrase: step.clone(),
                step,
                name,
                is_required: false,
                is_basic: false,
                is_essential: false,
            });
        }
    }

    /// Sends a form with all that it asks for, and plans the rest of its trial.
    pub(super) async fn send(
        &mut self,
        path: &StatePath,
        key: &str,
        seed: u64,
        task_result: &mut TaskResult,
    ) -> StepResult {
        let (start, form) = (self.page().clone(), self.form(key)?.clone());
        let values = Values { page: &start, form: &form, mark: "" };
        let opener = self.last().target.and_then(|it| self.before().control(it));
        let is_edit = values.title().is_some_and(|it| !values.field(it).value.is_empty())
            || opener.is_some_and(|it| it.purpose() == Purpose::Edit && it.item.is_some());
        let mark = if is_edit { self.marks.edited.clone() } else { self.marks.created.clone() };
        let (name, is_door) = (start.form_name(&form), start.is_door(&form));
        let mut fills = self.fill_in(key, &mark).await?;
        let is_live =
            self.page().count(&mark) > 0 || form.submit.is_none() && form.fields.len() > 1;
        task_result.forms += 1;
        let bad_values = self.bad_values(key, &mark)?;
        let has_mark = fills.iter().any(|it| it.step.contains(&mark));
        let mut recipe = AcceptedForm {
            key: key.to_owned(),
            name,
            fills: Vec::new(),
            bad_values,
            mark,
            looks: None,
            is_unique: false,
            whole: None,
        };
        if is_live {
            self.spoil_in_place(path, &recipe, task_result).await?;
            if form.submit.is_none() && (self.page().count(&recipe.mark) > 0 || !has_mark) {
                return Ok(());
            }
        }
        let mut outcome = self.submit(key).await?;
        if outcome < Submission::Closed && self.form(key).is_ok() {
            let refused = self.steps.pop();
            let more = self.fill_further(key, &recipe.mark, &fills).await?;
            if more.is_empty() {
                self.steps.extend(refused);
            } else {
                fills.extend(more);
                outcome = self.submit(key).await?;
            }
        }
        recipe.fills = fills;
        task_result.checks.extend([kind::MUTE.0, kind::CRASH.0]);
        let sent = StatePath {
            steps: self.steps.clone(),
            depth: path.depth + 1,
            is_signed_in: path.is_signed_in || is_door,
        };
        if form.submit.is_some() && !is_live {
            self.weigh_feedback(&recipe, sent.steps.len() - path.steps.len(), task_result);
        }
        if outcome < Submission::Closed && self.page().popup != start.popup {
            self.survey(&sent, None, seed, task_result);
        }
        if outcome < Submission::Closed && !is_live {
            let why = self
                .last()
                .complaint()
                .map_or("it did not go through".to_owned(), |it| format!("it said {}", quoted(it)));
            return Err(Halt(format!("with made-up values, {why}")));
        }
        if outcome < Submission::Closed {
            return Ok(());
        }
        let before = self.before().clone();
        self.survey(&sent, Some(&before), seed, task_result);
        let confirmation = self
            .last()
            .confirmation()
            .filter(|it| !it.contains(char::is_numeric))
            .map(str::to_owned);
        if has_mark && !is_door {
            recipe.looks = self.seek(&sent, &recipe, start.keeps(&form), seed, task_result).await;
        }
        let criteria = match (&recipe.looks, confirmation) {
            (Some(_), _) => Some(format!("{} is visible at the end", quoted(&recipe.mark))),
            (None, told) => told.map(|it| format!("{} appears", quoted(&it))),
        };
        let steps = [sent.steps, recipe.looks.clone().unwrap_or_default()].concat();
        criteria.into_iter().for_each(|it| {
            task_result.flow(
                format!("The form {} goes through", quoted(&recipe.name)),
                steps.clone(),
                it,
            )
        });
        let is_sign_in = is_door && form.fields.len() <= 3 && values.title().is_none();
        let is_part = form.submit.is_some_and(|it| start.controls[it].advances());
        recipe.is_unique = !is_edit && !is_part && !is_sign_in && values.has_identity();
        if !is_sign_in {
            let (what, recipe) =
                (format!("bad values in the form {}", quoted(&recipe.name)), Arc::new(recipe));
            let job = if is_edit {
                TaskKind::Spoil(recipe.clone(), recipe.bad_values.clone())
            } else {
                TaskKind::Trim(recipe.clone())
            };
            task_result.add(Task::new(
                format!("trim {key} {is_edit}"),
                what,
                rank::FORM + u32::from(is_edit),
                path,
                job,
            ));
            if is_edit {
                plan_reload(path, &recipe, task_result);
            }
        }
        Ok(())
    }

    /// Suspects a form that was sent in so many steps, and said nothing. An app that confirms
    /// nothing has that one habit, so only the first such dialog is told.
    fn weigh_feedback(&self, recipe: &AcceptedForm, steps: usize, task_result: &mut TaskResult) {
        let all = [(Symptom::Unanswered, recipe.key.as_str()), (Symptom::Unannounced, "dialogs")];
        let Some((symptom, subject)) =
            all.into_iter().find(|it| it.0.shown_by(&self.effects).is_some())
        else {
            return;
        };
        let name = quoted(&recipe.name);
        let summary = format!("the form {name} does not say what became of it");
        let case =
            Case::new(kind::MUTE, subject, summary, self.steps.clone(), symptom).keeping(steps);
        let text = format!("The form {name} says what became of it");
        task_result.suspect(case.settled_by(false, text, "a message appears".to_owned()));
    }

    /// Looks for the mark of a form that was sent. Gives the steps to where it is.
    async fn seek(
        &mut self,
        sent: &StatePath,
        recipe: &AcceptedForm,
        keeps: bool,
        seed: u64,
        task_result: &mut TaskResult,
    ) -> Option<Vec<String>> {
        let (mark, says_saved) = (&recipe.mark, self.last().says_saved());
        let mut looks = Vec::new();
        if self.page().count(mark) == 0 && keeps {
            looks = self.look_around(mark).await;
        }
        task_result.checks.extend(says_saved.then_some(kind::LOST.0));
        let symptom = Symptom::Lost { mark: mark.clone(), looks: looks.len() };
        if keeps && symptom.shown_by(&self.effects).is_some() {
            let summary = format!("what the form {} saves is shown nowhere", quoted(&recipe.name));
            let tail = recipe.fills.len() + looks.len() + 1;
            task_result.suspect(
                Case::new(
                    kind::LOST,
                    &format!("{} {mark}", recipe.key),
                    summary,
                    self.steps.clone(),
                    symptom,
                )
                .keeping(tail),
            );
        }
        if self.page().count(mark) == 0 {
            return None;
        }
        // Links of the navigation lead to the same page from anywhere.
        let is_link = |effect: &loop_eval::explore::Effect| {
            effect.step.ends_with(" link") || effect.step.contains(" link in the ")
        };
        let since = &self.effects[self.effects.len() - looks.len()..];
        let looks = looks[since.iter().rposition(is_link).unwrap_or(0)..].to_vec();
        let shown = sent.then(looks.clone());
        self.survey(&shown, None, seed, task_result);
        self.reveal_own(&shown, seed, task_result).await;
        Some(looks)
    }

    /// Some items show their buttons only under the pointer.
    async fn reveal_own(&mut self, path: &StatePath, seed: u64, task_result: &mut TaskResult) {
        let mark = self.marks.created.clone();
        let is_own_button = |it: &Control| it.is_of(&mark) && it.sort == ControlKind::Button;
        let mut items = self.page().lists.iter().flatten();
        let Some(item) = items
            .find(|it| it.title.contains(&mark))
            .filter(|_| !self.page().controls.iter().any(is_own_button))
        else {
            return;
        };
        let (step, before) = (format!("hover over {}", quoted(&item.title)), self.page().clone());
        if self.take(&step).await.is_ok() {
            self.survey(&path.then([step]), Some(&before), seed, task_result);
        }
    }
}

/// Only the first thing that is lost in a reload is told, since the cause is mostly one.
pub(super) fn plan_reload(
    path: &StatePath,
    recipe: &Arc<AcceptedForm>,
    task_result: &mut TaskResult,
) {
    if recipe.looks.is_some() {
        let what = format!("a reload after the form {}", quoted(&recipe.name));
        task_result.add(Task::new(
            format!("reload {}", recipe.key),
            what,
            rank::FORM,
            path,
            TaskKind::Reload(recipe.clone()),
        ));
    }
}
