//! Sends a form with too little in it, and with one bad value at a time.

use std::sync::Arc;

use loop_eval::Use;
use loop_eval::explore::{ControlKind, Flaw, Submission, Symptom, Values, kind};

use super::case::{Case, quoted};
use super::filling::plan_reload;
use super::task::{
    AcceptedForm, BadValue, FieldValue, StatePath, Task, TaskKind, TaskResult, rank,
};
use super::walk::{StepResult, Walk, enter, pick};

/// The most bad values that one form is sent.
const MAX_BAD_VALUES: usize = 12;
/// How many of the fields that are left empty a finding names.
const NAMED: usize = 5;
const REFUSED: &str = "an error message appears";

fn invalid(
    recipe: &AcceptedForm,
    subject: &str,
    what: &str,
    steps: Vec<String>,
    symptom: Symptom,
    is_certain: bool,
) -> Case {
    let name = quoted(&recipe.name);
    let case =
        Case::new(kind::INVALID, subject, format!("the form {name} takes {what}"), steps, symptom);
    case.settled_by(is_certain, format!("The form {name} refuses {what}"), REFUSED.to_owned())
}

impl Walk<'_> {
    pub(super) fn bad_values(&self, key: &str, mark: &str) -> StepResult<Vec<BadValue>> {
        let values = Values { page: self.page(), form: self.form(key)?, mark };
        let bad_value = |spoiling: loop_eval::explore::Spoiling| {
            let (mut phrases, mut steps, mut mends) = (Vec::new(), Vec::new(), Vec::new());
            for (at, value) in &spoiling.values {
                let field = values.field(*at);
                // A calendar's button is called by the date that it shows, unless it has a label.
                let (purpose, set): (_, fn(&str, &str) -> String) =
                    if field.sort == ControlKind::Calendar {
                        (Use::Click, pick)
                    } else {
                        (Use::Fill, enter)
                    };
                let first = self.effects.iter().find_map(|it| {
                    it.step.rsplit_once(" from ").filter(|_| {
                        it.target == Some(field.node) && field.sort == ControlKind::Calendar
                    })
                });
                let phrase = first
                    .map(|it| it.1.to_owned())
                    .or_else(|| self.phrase(field.node, purpose).ok())?;
                steps.push(set(value, &phrase));
                mends.push(set(&values.good(*at)?, &phrase));
                phrases.push(phrase);
            }
            let is_literal = !matches!(spoiling.flaw, Flaw::Reversed | Flaw::Untimely);
            let value = spoiling.values.last().filter(|_| is_literal).map(|it| it.1.clone());
            Some(BadValue {
                flaw: spoiling.flaw,
                what: spoiling.what,
                is_certain: spoiling.is_certain,
                phrases,
                steps,
                mends,
                value,
            })
        };
        Ok(values.spoilings().into_iter().filter_map(bad_value).take(MAX_BAD_VALUES).collect())
    }

    /// Adds one value after another until the form goes through, and plans its trials with those.
    pub(super) async fn trim(
        &mut self,
        path: &StatePath,
        recipe: &Arc<AcceptedForm>,
        task_result: &mut TaskResult,
    ) -> StepResult {
        let (basic, mut others): (Vec<&FieldValue>, Vec<&FieldValue>) =
            recipe.fills.iter().partition(|it| it.is_basic);
        others.sort_by_key(|it| !it.is_required);
        let mut rounds = vec![Vec::new(), basic.clone()];
        rounds.extend(others.into_iter().map(|it| vec![it]));
        let mut given: Vec<&FieldValue> = Vec::new();
        let mut went = Ok(());
        for (number, round) in
            rounds.into_iter().enumerate().filter(|it| it.0 == 0 || !it.1.is_empty())
        {
            given.extend(&round);
            if given.len() == recipe.fills.len() {
                break;
            }
            match self.send_with(&recipe.key, round.iter().map(|it| &it.step)).await {
                Ok(true) => self.suspect_gaps(recipe, &given, path, task_result),
                Ok(false) => {
                    if let Some(told) = self
                        .last()
                        .complaint()
                        .filter(|it| number == 0 && !it.contains(char::is_numeric))
                    {
                        let text = format!(
                            "The form {} is refused when it is empty",
                            quoted(&recipe.name)
                        );
                        task_result.flow(
                            text,
                            self.steps.clone(),
                            format!("{} appears", quoted(told)),
                        );
                    }
                    self.steps.pop();
                    continue;
                }
                Err(halt) => (given, went) = (recipe.fills.iter().collect(), Err(halt)),
            }
            break;
        }
        task_result.checks.push(kind::INVALID.0);
        let is_needed =
            |it: &&FieldValue| it.is_basic || given.iter().any(|own| own.step == it.step);
        let least = Arc::new(AcceptedForm {
            fills: recipe.fills.iter().filter(is_needed).cloned().collect(),
            whole: Some(recipe.clone()),
            ..AcceptedForm::clone(recipe)
        });
        let (key, name) = (&recipe.key, quoted(&recipe.name));
        let job = TaskKind::Spoil(least.clone(), recipe.bad_values.clone());
        task_result.add(Task::new(
            format!("spoil {key}"),
            format!("bad values in the form {name}"),
            rank::FORM,
            path,
            job,
        ));
        plan_reload(path, &least, task_result);
        if recipe.is_unique {
            task_result.add(Task::new(
                format!("repeat {key}"),
                format!("the form {name} sent twice"),
                rank::REVEAL,
                path,
                TaskKind::Repeat(least),
            ));
        }
        went
    }

    /// Takes some steps and sends a form. Tells whether it is no longer to be had.
    async fn send_with(
        &mut self,
        key: &str,
        steps: impl Iterator<Item = &String>,
    ) -> StepResult<bool> {
        for step in steps {
            self.take(step).await?;
        }
        Ok(self.submit(key).await? >= Submission::Closed || self.form(key).is_err())
    }

    fn suspect_gaps(
        &self,
        recipe: &AcceptedForm,
        given: &[&FieldValue],
        path: &StatePath,
        task_result: &mut TaskResult,
    ) {
        let left = recipe.fills.iter().filter(|it| given.iter().all(|own| own.step != it.step));
        let is_certain = left.clone().any(|it| it.is_required);
        let gaps = left.filter(|it| it.is_required || !is_certain && it.is_essential);
        let names: Vec<String> = gaps.take(NAMED).map(|it| quoted(&it.name)).collect();
        let symptom = Symptom::Taken { sure: is_certain, value: None };
        if !names.is_empty() && symptom.shown_by(&self.effects).is_some() {
            let is_told = |it: &&BadValue| {
                it.flaw == Flaw::Empty && given.iter().all(|own| !it.phrases.contains(&own.phrase))
            };
            task_result.settled.extend(
                recipe
                    .bad_values
                    .iter()
                    .filter(is_told)
                    .map(|it| format!("bad {} {}", recipe.key, it.what)),
            );
            let marked = if is_certain { ", though that is marked as required" } else { "" };
            let what = format!("an empty {}{marked}", names.join(", "));
            let case = invalid(
                recipe,
                &format!("{} gaps", recipe.key),
                &what,
                self.steps.clone(),
                symptom,
                is_certain,
            );
            task_result.suspect(case.keeping(self.steps.len() - path.steps.len()));
        }
    }

    /// Sends a form with each bad value, and mends it after each, until one goes through.
    pub(super) async fn spoil(
        &mut self,
        path: &StatePath,
        recipe: &Arc<AcceptedForm>,
        all: &[BadValue],
        task_result: &mut TaskResult,
    ) -> StepResult {
        let subject = |bad: &BadValue| format!("{} {}", recipe.key, bad.what);
        let is_open = |it: &&BadValue| !task_result.known.contains(&format!("bad {}", subject(it)));
        let all: Vec<&BadValue> = all.iter().filter(is_open).collect();
        if all.is_empty() {
            return Ok(());
        }
        self.follow(&recipe.steps()).await?;
        for (at, bad) in all.iter().enumerate() {
            let rest: Vec<BadValue> = all[at + 1..].iter().copied().cloned().collect();
            task_result.rest = Some(rest)
                .filter(|it| !it.is_empty())
                .map(|it| TaskKind::Spoil(recipe.clone(), it));
            task_result.settled.push(format!("bad {}", subject(bad)));
            let others = recipe.fills.iter().filter(|it| !bad.phrases.contains(&it.phrase));
            self.steps =
                path.steps.iter().cloned().chain(others.map(|it| it.step.clone())).collect();
            task_result.checks.push(kind::INVALID.0);
            // A field that does not take the value has refused it.
            let Ok(is_through) = self.send_with(&recipe.key, bad.steps.iter()).await else {
                return Ok(());
            };
            let symptom = Symptom::Taken { sure: bad.is_certain, value: bad.value.clone() };
            if symptom.shown_by(&self.effects).is_some() {
                let case = invalid(
                    recipe,
                    &subject(bad),
                    &bad.what,
                    self.steps.clone(),
                    symptom,
                    bad.is_certain,
                );
                task_result.suspect(case.keeping(bad.steps.len() + 1));
            } else if let Some(told) =
                self.last().complaint().filter(|_| bad.flaw != Flaw::Empty && !is_through)
            {
                let text = format!("The form {} refuses {}", quoted(&recipe.name), bad.what);
                task_result.flow(text, self.steps.clone(), format!("{} appears", quoted(told)));
            }
            if is_through || task_result.rest.is_none() || self.follow(&bad.mends).await.is_err() {
                break;
            }
        }
        Ok(())
    }

    /// Reverses the ranges of fields that act as they are changed, with no button.
    pub(super) async fn spoil_in_place(
        &mut self,
        path: &StatePath,
        recipe: &AcceptedForm,
        task_result: &mut TaskResult,
    ) -> StepResult {
        let filled = self.steps.clone();
        for bad in recipe.bad_values.iter().filter(|it| it.flaw == Flaw::Reversed) {
            self.steps.clone_from(&path.steps);
            self.follow(&bad.steps).await?;
            task_result.checks.push(kind::INVALID.0);
            if Symptom::Unchallenged.shown_by(&self.effects).is_some() {
                let subject = format!("{} {}", recipe.key, bad.what);
                task_result.suspect(
                    invalid(
                        recipe,
                        &subject,
                        &bad.what,
                        self.steps.clone(),
                        Symptom::Unchallenged,
                        false,
                    )
                    .keeping(2),
                );
            }
            self.follow(&bad.mends).await?;
        }
        self.steps = filled;
        Ok(())
    }
}
