//! Finds the work that a state offers: its forms, one of each kind of its controls, and its audit.

use loop_eval::Use;
use loop_eval::explore::{Control, ControlKind, Inventory, PageCondition, Purpose, route};

use super::case::quoted;
use super::task::{StatePath, Task, TaskKind, TaskResult, rank};
use super::walk::{Walk, click};

/// The most clicks that lead to a state.
const MAX_DEPTH: u32 = 8;
/// Of more alternatives than this, such as a calendar's days, only a few are tried.
const MANY: usize = 7;
const FEW: usize = 2;
/// How much later what is much like something else is tried.
const AGAIN: u32 = 14;
/// The most parts of one form.
const MAX_PARTS: usize = 6;

/// A control, for the list of what was not reached.
fn called(control: &Control, page: &Inventory) -> String {
    let name = if control.name.is_empty() {
        "a control with no name".to_owned()
    } else {
        quoted(&control.name)
    };
    if control.is_chrome { name } else { format!("{name} on {}", route(&page.address)) }
}

/// Whether a link stays in the app, and leads to a page.
pub(super) fn is_inward(href: &str, page: &Inventory) -> bool {
    const PAGES: [&str; 6] = ["html", "htm", "php", "asp", "aspx", "jsp"];
    let Ok(here) = url::Url::parse(&page.address) else { return false };
    here.join(href).is_ok_and(|url| {
        let ending =
            url.path().rsplit('/').next().and_then(|it| it.rsplit_once('.')).map(|it| it.1);
        let is_file = ending.is_some_and(|it| {
            it.len() <= 4 && it.starts_with(char::is_alphabetic) && !PAGES.contains(&it)
        });
        url.scheme() == "javascript"
            || url.scheme() == here.scheme() && url.authority() == here.authority() && !is_file
    })
}

impl Walk<'_> {
    /// Adds the work that the page offers at the end of a path. What was there `before` its last
    /// step is not that step's doing.
    pub(super) fn survey(
        &self,
        path: &StatePath,
        before: Option<&Inventory>,
        seed: u64,
        task_result: &mut TaskResult,
    ) {
        let page = self.page();
        if page.condition != PageCondition::Whole {
            return;
        }
        task_result.routes.push(route(&page.address));
        self.plan_audit(path, task_result);
        let title = page.popup.as_ref().filter(|it| !it.is_menu).map_or("", |it| &it.title);
        // The pages of one folder are mostly one piece of code.
        let here = page.place();
        let folder = here
            .rsplit_once('/')
            .map(|it| it.0)
            .filter(|it| !it.is_empty() && page.popup.is_none());
        let (place, door) = (format!("{} {title}", folder.unwrap_or(&here)), path.is_signed_in);
        let before = before.filter(|it| it.place() == page.place());
        for form in &page.forms {
            let is_filled = form.fields.iter().any(|it| {
                page.controls[*it].sort == ControlKind::Field && page.controls[*it].value.len() > 10
            });
            let key = format!("form {door} {} {is_filled}", form.key);
            let what =
                format!("the form {} on {}", quoted(&page.form_name(form)), route(&page.address));
            match page.hazard(form) {
                Some(why) => task_result.miss(what, why),
                None if before.is_some_and(|it| it.form(&form.key).is_some()) => {}
                None => task_result.add(Task::new(
                    key,
                    what,
                    rank::SEND,
                    path,
                    TaskKind::Send(form.key.clone()),
                )),
            }
        }
        let mut wanted: Vec<(String, u32, &Control)> = Vec::new();
        for control in &page.controls {
            let is_own = self.owns(control);
            // The parts of a long form share one button.
            let parts = path.steps.iter().filter(|it| it.contains(&quoted(&control.name))).count();
            let goes_on = control.advances()
                && (1..MAX_PARTS).contains(&parts)
                && before.is_some_and(|it| it.lines != page.lines);
            let earlier = before
                .and_then(|it| it.control(control.node))
                .filter(|it| !it.is_disabled && !goes_on);
            let was_there = earlier
                .is_some_and(|it| it.name == control.name || it.sort == ControlKind::Dropdown);
            let Some(rank) = rank_of(control, page, is_own, task_result).filter(|_| !was_there)
            else {
                continue;
            };
            // One that has only changed its words mostly undoes the last click.
            let rank =
                if earlier.is_some() && !control.promises_form() { rank::REST } else { rank };
            let purpose = control.purpose();
            let key = match () {
                () if goes_on => format!("{place} {} {parts}", control.family),
                () if is_own
                    && (control.item.is_some() || !control.is_chrome)
                    && (control.sort == ControlKind::Link || purpose != Purpose::Other)
                    && purpose != Purpose::Back =>
                {
                    format!("own {place} {}", control.family)
                }
                () if control.is_chrome || control.sort == ControlKind::Link => {
                    format!("{door} {}", control.family)
                }
                () => format!("{door} {place} {}", control.family),
            };
            let is_again = door
                && task_result.known.contains(&key.replacen("true", "false", 1))
                && !control.promises_form();
            if let Some(delay) = delay(control, page).filter(|_| !task_result.known.contains(&key))
            {
                wanted.push((key, rank + delay + if is_again { AGAIN } else { 0 }, control));
            }
        }
        // The seed says which of each kind is tried.
        let mut chosen: Vec<&(String, u32, &Control)> = Vec::new();
        for (key, ..) in &wanted {
            let alike: Vec<_> = wanted.iter().filter(|it| it.0 == *key).collect();
            if chosen.iter().all(|it| it.0 != *key) {
                chosen.push(alike[(seed % alike.len() as u64) as usize]);
            }
        }
        let nodes: Vec<_> = chosen.iter().map(|it| it.2.node).collect();
        for ((key, rank, control), phrase) in
            chosen.into_iter().zip(self.witness.snapshot().phrases(&nodes, Use::Click))
        {
            let what = called(control, page);
            let job = match (phrase, control.sort) {
                (None, _) => {
                    task_result.miss(what, "no words tell it from the others");
                    continue;
                }
                _ if path.depth >= MAX_DEPTH => {
                    task_result.miss(what, format!("it is over {MAX_DEPTH} clicks away"));
                    continue;
                }
                (Some(phrase), ControlKind::Dropdown) => TaskKind::Choose(phrase),
                (Some(phrase), ControlKind::Field) => TaskKind::Search(phrase),
                (Some(phrase), _) if control.purpose() == Purpose::Delete => {
                    TaskKind::Delete(click(&phrase))
                }
                (Some(phrase), _) => TaskKind::Click(vec![click(&phrase)]),
            };
            task_result.add(Task::new(key.clone(), what, *rank, path, job));
        }
    }

    /// A state is new if its place is, or if it draws text in a new way.
    fn plan_audit(&self, path: &StatePath, task_result: &mut TaskResult) {
        let page = self.page();
        let styles =
            page.styles.iter().filter(|it| task_result.known.insert(format!("style {it}"))).count();
        let title = page
            .popup
            .as_ref()
            .filter(|it| !it.is_menu)
            .map(|it| format!(" {}", quoted(&it.title)));
        let state = format!("{}{}", page.place(), title.unwrap_or_default());
        let is_new_place = !task_result.known.contains(&format!("audit {state}"));
        let key = if is_new_place { state.clone() } else { format!("{state} {:?}", page.styles) };
        let rank = match () {
            () if path.steps.is_empty() => rank::SEND,
            () if is_new_place && styles > 0 => rank::AUDIT,
            () if is_new_place || styles > 0 => rank::REST,
            () => return,
        };
        let what = format!("the audit of {state}");
        task_result.add(Task::new(
            format!("audit {key}"),
            what,
            rank,
            path,
            TaskKind::Audit { is_first: true },
        ));
        if is_new_place && styles > 0 && page.popup.as_ref().is_none_or(|it| !it.is_menu) {
            let what = format!("the audit of {state} at other widths");
            let rank = if path.steps.is_empty() { rank::REST } else { rank::WIDTHS };
            task_result.add(Task::new(
                format!("widths {key}"),
                what,
                rank,
                path,
                TaskKind::Audit { is_first: false },
            ));
        }
    }
}

/// How much later a control is tried for being one of several alike. Of very many, it may not be at all.
fn delay(control: &Control, page: &Inventory) -> Option<u32> {
    let folder = |it: &Control| Some(route(it.href.as_deref()?).rsplit_once('/')?.0.to_owned());
    let is_distinct = match control.sort {
        ControlKind::Link => folder(control).is_none_or(|it| it.is_empty()),
        ControlKind::Button => {
            control.is_chrome
                || control.item.is_some()
                || page.popup.as_ref().is_some_and(|it| it.is_menu)
        }
        ControlKind::Tab | ControlKind::Dropdown | ControlKind::Field | ControlKind::Calendar => {
            true
        }
        ControlKind::Toggle | ControlKind::Radio | ControlKind::Choice => false,
    };
    let is_alike =
        |it: &&Control| it.group == control.group && !it.is_on && folder(it) == folder(control);
    let alike: Vec<_> = page.controls.iter().filter(is_alike).collect();
    match alike.iter().position(|it| it.node == control.node) {
        _ if is_distinct
            || alike.len() <= FEW + 1
            || control.promises_form() && control.sort == ControlKind::Button =>
        {
            Some(0)
        }
        Some(place) if place >= FEW => {
            (alike.len() <= MANY || control.sort == ControlKind::Link).then_some(AGAIN)
        }
        _ => Some(0),
    }
}

/// How soon a control is tried, if it is.
fn rank_of(
    control: &Control,
    page: &Inventory,
    is_own: bool,
    task_result: &mut TaskResult,
) -> Option<u32> {
    let mut spare = |why: &str| {
        task_result.miss(called(control, page), why);
        None
    };
    match (control.sort, control.purpose()) {
        _ if control.is_disabled || control.form.is_some() && control.sort != ControlKind::Link => {
            None
        }
        (_, Purpose::Pay) => spare("it may pay"),
        (_, Purpose::Leave) => spare("it signs out"),
        (_, Purpose::Delete) if is_own => Some(rank::LEAD),
        (_, Purpose::Delete | Purpose::Wipe) => spare("it may delete what was there before"),
        (ControlKind::Link, _) if !is_inward(control.href.as_deref()?, page) => {
            spare("it leads out of the app's pages")
        }
        (ControlKind::Field, Purpose::Search) | (ControlKind::Dropdown, Purpose::Arrange) => {
            Some(rank::LIST)
        }
        (ControlKind::Field | ControlKind::Calendar, _) => None,
        (ControlKind::Choice, _) => Some(rank::LIST).filter(|_| !control.is_on),
        (ControlKind::Dropdown, _) => {
            Some(if control.item.is_some() { rank::BUTTON } else { rank::LIST })
        }
        (ControlKind::Tab | ControlKind::Radio, _) if control.is_on => None,
        (_, Purpose::Back) => Some(rank::REST),
        (ControlKind::Link, _) if control.href.as_deref() == Some("#") => Some(rank::BUTTON),
        (ControlKind::Link, _) | (_, Purpose::Edit) => Some(rank::LEAD),
        (ControlKind::Button, _) if control.promises_form() => Some(rank::LEAD),
        (ControlKind::Tab, _) | (_, Purpose::More) => Some(rank::REVEAL),
        _ if control.is_chrome || control.item.is_some() => Some(rank::REVEAL),
        _ => Some(rank::BUTTON),
    }
}
