//! Tries the clicks that a state offers, and weighs what each has led to.

use loop_capture::script::Action;
use loop_eval::explore::{Control, ControlKind, Inventory, PageCondition, Symptom, kind, route};

use super::case::{Case, quoted};
use super::task::{StatePath, Task, TaskKind, TaskResult, rank};
use super::walk::{Halt, StepResult, Walk, escape};

impl Walk<'_> {
    /// Tries clicks one after the other, for as long as the state can be got back.
    pub(super) async fn click_each(
        &mut self,
        path: &StatePath,
        clicks: &[String],
        seed: u64,
        task_result: &mut TaskResult,
    ) -> StepResult {
        let start = self.page().clone();
        for (at, line) in clicks.iter().enumerate() {
            task_result.rest =
                Some(clicks[at + 1..].to_vec()).filter(|it| !it.is_empty()).map(TaskKind::Click);
            if at > 0 && !self.return_to(&start, line).await {
                task_result.rest = Some(TaskKind::Click(clicks[at..].to_vec()));
                return Ok(());
            }
            self.steps.clone_from(&path.steps);
            let (before, control) = (self.page().clone(), self.aim(line).cloned());
            self.take(line).await.map_err(|Halt(why)| Halt(format!("`{line}` failed: {why}")))?;
            task_result.controls += 1;
            let next = path.then([line.clone()]);
            self.survey(&next, Some(&before), seed, task_result);
            if let Some(control) = control {
                self.weigh_click(&control, &before, task_result);
                self.follow_to_cart(&control, &next, task_result);
            }
        }
        Ok(())
    }

    async fn return_to(&mut self, start: &Inventory, next: &str) -> bool {
        if self.page().condition != PageCondition::Whole {
            return false;
        }
        if self.page().popup.is_some()
            && self.page().popup != start.popup
            && self.undo(escape()).await.is_err()
        {
            return false;
        }
        let leads_away = |it: &Control| {
            it.sort == ControlKind::Link
                && it.is_chrome
                && it.href.as_ref().is_some_and(|it| {
                    it.starts_with('/') && route(it) != route(&self.page().address)
                })
        };
        if self.page().address != start.address {
            if self.page().popup.is_none() && self.aim(next).is_some_and(leads_away) {
                return true;
            } else if self.undo(Action::Back).await.is_err() {
                return false;
            }
        }
        let page = self.page();
        page.address == start.address
            && page.popup == start.popup
            && page.heading == start.heading
            && self.aim(next).is_some()
    }

    fn weigh_click(&self, control: &Control, before: &Inventory, task_result: &mut TaskResult) {
        let (effect, page) = (self.last(), self.page());
        task_result.checks.extend([kind::DEAD.0, kind::CRASH.0]);
        let is_placeholder = control.href.as_ref().is_none_or(|it| {
            it.starts_with("javascript:") || it.starts_with('#') && !it.contains('/')
        });
        if !effect.has_effect && is_placeholder && !control.is_on && effect.faults.is_empty() {
            // The dead links of a footer have one cause, whatever their markup.
            let beside = before.alternatives(control);
            let subject = match control.sort {
                ControlKind::Link => "links".to_owned(),
                _ if control.is_chrome && beside.len() > 2 => beside.join(" "),
                _ => control.family.clone(),
            };
            task_result.suspect(Case::new(
                kind::DEAD,
                &subject,
                String::new(),
                self.steps.clone(),
                Symptom::Dead,
            ));
        }
        if page.condition == PageCondition::Whole && route(&page.address) != route(&before.address)
        {
            task_result.checks.push(kind::LINK.0);
            if !page.heading.is_empty()
                && page.heading != before.heading
                && !page.heading.contains(char::is_numeric)
            {
                let heading = quoted(&page.heading);
                let text = format!("{} leads to the page {heading}", quoted(&control.name));
                task_result.flow(
                    text,
                    self.steps.clone(),
                    format!("the heading is {heading} at the end"),
                );
            }
        }
        self.weigh_choice(control, &control.name, &before.alternatives(control), task_result);
    }

    /// A cart is another page once something is in it.
    fn follow_to_cart(&self, control: &Control, path: &StatePath, task_result: &mut TaskResult) {
        let name = control.name.to_lowercase();
        let Some(holder) = name.strip_prefix("add to ").and_then(|it| it.split(' ').next_back())
        else {
            return;
        };
        let leads = |it: &&Control| {
            it.is_chrome && format!("{} {:?}", it.name, it.href).to_lowercase().contains(holder)
        };
        let Some(step) =
            self.page().controls.iter().find(leads).and_then(|it| self.click_on(it.node).ok())
        else {
            return;
        };
        task_result.add(Task::new(
            format!("filled {holder}"),
            format!("the {holder}"),
            rank::REVEAL,
            path,
            TaskKind::Click(vec![step]),
        ));
    }
}
