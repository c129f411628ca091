//! What any step may show, whatever it was taken for: faults, a page that breaks down, and requests.

use loop_capture::script::{Action, Mock};
use loop_eval::explore::{ControlKind, Effect, Inventory, PageCondition, Symptom, kind, route};

use super::case::{Case, quoted};
use super::task::{StatePath, Task, TaskKind, TaskResult, rank};
use super::walk::Walk;

impl Walk<'_> {
    /// Suspects what the steps so far have shown, and plans the failure of their requests.
    pub(super) fn notice(&self, task_result: &mut TaskResult) {
        for (at, (effect, steps)) in self.effects.iter().zip(&self.trails).enumerate() {
            let before = self.effects[..at].last().map(|it| &it.page);
            // What was only in memory is rightly missing after a reload.
            let acts = effect.target.is_some()
                && before.is_some_and(|it| it.condition == PageCondition::Whole);
            let has_broken = acts && Symptom::Breakdown.shown_by(&self.effects[..=at]).is_some();
            if has_broken && let Some(before) = before {
                task_result.suspect(breakdown(before, effect, steps));
            }
            let is_missing = effect.page.condition == PageCondition::NotFound && at > 0;
            for fault in effect.faults.iter().filter(|it| {
                !is_missing
                    || it.kind == "failed_request" && effect.requests.iter().any(|it| it.failed())
            }) {
                let case = Case::of(fault, steps.clone(), Symptom::Fault { id: fault.id.clone() });
                task_result.suspect(Case {
                    is_issue: case.is_issue && !effect.may_be_meant(fault),
                    ..case
                });
            }
            task_result.has_written |= effect.has_written();
            if (at == 0 || effect.target.is_some())
                && !steps.iter().any(|it| it.starts_with("mock "))
            {
                plan_failures(before, effect, steps, task_result);
            }
        }
    }
}

fn breakdown(before: &Inventory, effect: &Effect, steps: &[String]) -> Case {
    let control = effect.target.and_then(|it| before.control(it));
    let name = quoted(control.map_or("", |it| &it.name));
    let at = route(&effect.page.address);
    if effect.page.condition == PageCondition::NotFound
        && control.is_some_and(|it| it.form.is_none() || it.href.is_some())
    {
        let summary = format!("{name} leads to a page that is missing");
        return Case::new(kind::LINK, &at, summary, steps.to_vec(), Symptom::Breakdown);
    }
    // One error may break the page by several ways.
    let error = effect.faults.iter().find(|it| it.kind == "console_error").map(|it| it.id.clone());
    let subject = error
        .unwrap_or_else(|| if at == route(&before.address) { format!("{at} {name}") } else { at });
    Case::new(
        kind::CRASH,
        &subject,
        format!("the app breaks down after `{}`", effect.step),
        steps.to_vec(),
        Symptom::Breakdown,
    )
}

fn is_tracking(path: &str) -> bool {
    let words =
        ["analytics", "track", "collect", "telemetry", "metrics", "log", "logs", "beacon", "ping"];
    path.split('/').any(|it| words.contains(&it))
}

/// Each kind of request that a step has made with success is to fail once.
fn plan_failures(
    before: Option<&Inventory>,
    effect: &Effect,
    steps: &[String],
    task_result: &mut TaskResult,
) {
    let control = before.zip(effect.target).and_then(|(page, node)| page.control(node));
    let is_asked_for =
        control.is_some_and(|it| it.form.is_some() || it.sort == ControlKind::Button);
    // Of several requests, one that writes is what was asked for, and the others only follow from it.
    let fetches = || effect.requests.iter().filter(|it| it.is_fetch);
    let wanted = fetches().find(|it| it.method != "GET").or(fetches().next()).map(|it| &it.url);
    let is_shown =
        before.is_some_and(|it| it.lines != effect.page.lines) || effect.confirmation().is_some();
    for request in
        effect.requests.iter().filter(|it| it.is_fetch && !it.failed() && it.status.is_some())
    {
        let (method, url) = (request.method.clone(), route(&request.url));
        let name = format!("{method} {url}");
        let is_certain =
            is_asked_for && is_shown && wanted == Some(&request.url) && !is_tracking(&url);
        let url =
            if request.url.split('?').next().is_some_and(|it| it.ends_with('/')) && url.len() > 1 {
                url + "/"
            } else {
                url
            };
        let mock = Mock { url, method: Some(method), status: Some(500), ..Mock::default() };
        let (last, way) = steps
            .split_last()
            .map_or((Action::Reload.to_string(), steps), |it| (it.0.clone(), it.1));
        let steps = [way, &[Action::Mock(mock).to_string(), last]].concat();
        let case = Case::new(
            kind::SILENT,
            &name,
            format!("a failure of {name} goes untold"),
            steps.clone(),
            Symptom::Untold,
        );
        let case = case.keeping(2).settled_by(
            is_certain,
            format!("A failure of {name} is shown"),
            "an error message appears".to_owned(),
        );
        let (path, rank) = (
            StatePath { steps, ..StatePath::default() },
            if is_certain { rank::REVEAL } else { rank::AUDIT },
        );
        task_result.add(Task::new(
            format!("fail {name}"),
            format!("a failure of {name}"),
            rank,
            &path,
            TaskKind::Provoke(case),
        ));
    }
}
