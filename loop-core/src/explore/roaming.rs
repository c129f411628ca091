//! Reaches an app's pages, tabs, menus and dialogs: finds the work that a state offers, and clicks.

use loop_capture::script::{Action, Mock};
use loop_eval::Use;
use loop_eval::explore::{
    Condition, Control, Effect, Inventory, Purpose, Sort, Symptom, kind, route,
};

use super::case::{Case, quoted};
use super::task::{Harvest, Job, Path, Task, rank};
use super::walk::{Halt, Walk, Went, click, escape};

/// The most clicks that lead to a state.
const MAX_DEPTH: u32 = 8;
/// Of more alternatives than this, such as a calendar's days, only a few are tried.
const MANY: usize = 7;
const FEW: usize = 2;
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
        path: &Path,
        before: Option<&Inventory>,
        seed: u64,
        harvest: &mut Harvest,
    ) {
        let page = self.page();
        if page.condition != Condition::Whole {
            return;
        }
        harvest.routes.push(route(&page.address));
        self.plan_audit(path, harvest);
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
                page.controls[*it].sort == Sort::Field && page.controls[*it].value.len() > 10
            });
            let key = format!("form {door} {} {is_filled}", form.key);
            let what =
                format!("the form {} on {}", quoted(&page.form_name(form)), route(&page.address));
            match page.hazard(form) {
                Some(why) => harvest.miss(what, why),
                None if before.is_some_and(|it| it.form(&form.key).is_some()) => {}
                None => {
                    harvest.add(Task::new(key, what, rank::SEND, path, Job::Send(form.key.clone())))
                }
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
            let was_there =
                earlier.is_some_and(|it| it.name == control.name || it.sort == Sort::Dropdown);
            let Some(rank) = rank_of(control, page, is_own, harvest).filter(|_| !was_there) else {
                continue;
            };
            // One that has only changed its words mostly undoes the last click.
            let rank =
                if earlier.is_some() && !control.promises_form() { rank::REST } else { rank };
            let key = match control.purpose() {
                _ if goes_on => format!("{place} {} {parts}", control.family),
                _ if is_own
                    && (control.item.is_some() || !control.is_chrome)
                    && (control.sort == Sort::Link || control.purpose() != Purpose::Other)
                    && control.purpose() != Purpose::Back =>
                {
                    format!("own {place} {}", control.family)
                }
                _ if control.is_chrome || control.sort == Sort::Link => {
                    format!("{door} {}", control.family)
                }
                _ => format!("{door} {place} {}", control.family),
            };
            let alternatives = || page.controls.iter().filter(|it| it.group == control.group);
            let is_one_of_many = control.sort != Sort::Link
                && !control.is_chrome
                && page.popup.as_ref().is_none_or(|it| !it.is_menu)
                && alternatives().count() > MANY
                && alternatives()
                    .filter(|it| !it.is_on)
                    .take(FEW)
                    .all(|it| it.node != control.node);
            if !harvest.known.contains(&key) && !is_one_of_many {
                wanted.push((key, rank, control));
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
                    harvest.miss(what, "no words tell it from the others");
                    continue;
                }
                _ if path.depth >= MAX_DEPTH => {
                    harvest.miss(what, format!("it is over {MAX_DEPTH} clicks away"));
                    continue;
                }
                (Some(phrase), Sort::Dropdown) => Job::Choose(phrase),
                (Some(phrase), Sort::Field) => Job::Search(phrase),
                (Some(phrase), _) if control.purpose() == Purpose::Delete => {
                    Job::Delete(click(&phrase))
                }
                (Some(phrase), _) => Job::Click(vec![click(&phrase)]),
            };
            harvest.add(Task::new(key.clone(), what, *rank, path, job));
        }
    }

    /// A state is new if its place is, or if it draws text in a new way.
    fn plan_audit(&self, path: &Path, harvest: &mut Harvest) {
        let page = self.page();
        let styles =
            page.styles.iter().filter(|it| harvest.known.insert(format!("style {it}"))).count();
        let title = page
            .popup
            .as_ref()
            .filter(|it| !it.is_menu)
            .map(|it| format!(" {}", quoted(&it.title)));
        let state = format!("{}{}", page.place(), title.unwrap_or_default());
        let is_new_place = !harvest.known.contains(&format!("audit {state}"));
        let key = if is_new_place { state.clone() } else { format!("{state} {:?}", page.styles) };
        let rank = match () {
            () if path.steps.is_empty() => rank::SEND,
            () if is_new_place && styles > 0 => rank::AUDIT,
            () if is_new_place || styles > 0 => rank::REST,
            () => return,
        };
        let what = format!("the audit of {state}");
        harvest.add(Task::new(
            format!("audit {key}"),
            what,
            rank,
            path,
            Job::Audit { is_first: true },
        ));
        if is_new_place && styles > 0 && page.popup.as_ref().is_none_or(|it| !it.is_menu) {
            let what = format!("the audit of {state} at other widths");
            let rank = if path.steps.is_empty() { rank::REST } else { rank::WIDTHS };
            harvest.add(Task::new(
                format!("widths {key}"),
                what,
                rank,
                path,
                Job::Audit { is_first: false },
            ));
        }
    }

    /// Tries clicks one after the other, for as long as the state can be got back.
    pub(super) async fn click_each(
        &mut self,
        path: &Path,
        clicks: &[String],
        seed: u64,
        harvest: &mut Harvest,
    ) -> Went {
        let start = self.page().clone();
        for (at, line) in clicks.iter().enumerate() {
            harvest.rest =
                Some(clicks[at + 1..].to_vec()).filter(|it| !it.is_empty()).map(Job::Click);
            if at > 0 && !self.return_to(&start, line).await {
                harvest.rest = Some(Job::Click(clicks[at..].to_vec()));
                return Ok(());
            }
            self.steps.clone_from(&path.steps);
            let (before, control) = (self.page().clone(), self.aim(line).cloned());
            self.take(line).await.map_err(|Halt(why)| Halt(format!("`{line}` failed: {why}")))?;
            harvest.controls += 1;
            self.survey(&path.then([line.clone()]), Some(&before), seed, harvest);
            if let Some(control) = control {
                self.weigh_click(&control, &before, harvest);
                self.follow_to_cart(&control, &path.then([line.clone()]), harvest);
            }
        }
        Ok(())
    }

    async fn return_to(&mut self, start: &Inventory, next: &str) -> bool {
        if self.page().condition != Condition::Whole {
            return false;
        }
        if self.page().popup.is_some()
            && self.page().popup != start.popup
            && self.undo(escape()).await.is_err()
        {
            return false;
        }
        let leads_away = |it: &Control| {
            it.sort == Sort::Link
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

    fn weigh_click(&self, control: &Control, before: &Inventory, harvest: &mut Harvest) {
        let (effect, page) = (self.last(), self.page());
        harvest.checks.extend(["dead_control", kind::CRASH.0]);
        let is_placeholder = control.href.as_ref().is_none_or(|it| {
            it.starts_with("javascript:") || it.starts_with('#') && !it.contains('/')
        });
        if !effect.has_effect && is_placeholder && !control.is_on && effect.faults.is_empty() {
            // The dead links of a footer have one cause, whatever their markup.
            let beside = before.alternatives(control);
            let subject = match control.sort {
                Sort::Link => "links".to_owned(),
                _ if control.is_chrome && beside.len() > 2 => beside.join(" "),
                _ => control.family.clone(),
            };
            let kind = ("dead_control", "every control does something");
            harvest.suspect(Case::new(
                kind,
                &subject,
                String::new(),
                self.steps.clone(),
                Symptom::Dead,
            ));
        }
        if page.condition == Condition::Whole && route(&page.address) != route(&before.address) {
            harvest.checks.push(kind::LINK.0);
            if !page.heading.is_empty()
                && page.heading != before.heading
                && !page.heading.contains(char::is_numeric)
            {
                let heading = quoted(&page.heading);
                let text = format!("{} leads to the page {heading}", quoted(&control.name));
                harvest.flow(
                    text,
                    self.steps.clone(),
                    format!("the heading is {heading} at the end"),
                );
            }
        }
        self.weigh_choice(control, &control.name, &before.alternatives(control), harvest);
    }

    /// A cart is another page once something is in it.
    fn follow_to_cart(&self, control: &Control, path: &Path, harvest: &mut Harvest) {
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
        harvest.add(Task::new(
            format!("filled {holder}"),
            format!("the {holder}"),
            rank::REVEAL,
            path,
            Job::Click(vec![step]),
        ));
    }

    /// Suspects what any step may show, whatever it was taken for.
    pub(super) fn notice(&self, harvest: &mut Harvest) {
        for (at, (effect, steps)) in self.effects.iter().zip(&self.trails).enumerate() {
            let before = self.effects[..at].last().map(|it| &it.page);
            // What was only in memory is rightly missing after a reload.
            let acts = effect.target.is_some()
                && before.is_some_and(|it| it.condition == Condition::Whole);
            let has_broken = acts && Symptom::Breakdown.shown_by(&self.effects[..=at]).is_some();
            if has_broken && let Some(before) = before {
                harvest.suspect(breakdown(before, effect, steps));
            }
            let is_missing = effect.page.condition == Condition::NotFound && at > 0;
            for fault in effect.faults.iter().filter(|it| {
                !is_missing
                    || it.kind == "failed_request" && effect.requests.iter().any(|it| it.failed())
            }) {
                let case = Case::of(fault, steps.clone(), Symptom::Fault { id: fault.id.clone() });
                harvest.suspect(Case {
                    is_issue: case.is_issue && !effect.does_without(fault),
                    ..case
                });
            }
            harvest.has_written |= effect.has_written();
            if (at == 0 || effect.target.is_some())
                && !steps.iter().any(|it| it.starts_with("mock "))
            {
                plan_failures(before, effect, steps, harvest);
            }
        }
    }
}

/// How soon a control is tried, if it is.
fn rank_of(
    control: &Control,
    page: &Inventory,
    is_own: bool,
    harvest: &mut Harvest,
) -> Option<u32> {
    let mut spare = |why: &str| {
        harvest.miss(called(control, page), why);
        None
    };
    match (control.sort, control.purpose()) {
        _ if control.is_disabled || control.form.is_some() && control.sort != Sort::Link => None,
        (_, Purpose::Pay) => spare("it may pay"),
        (_, Purpose::Leave) => spare("it signs out"),
        (_, Purpose::Delete) if is_own => Some(rank::LEAD),
        (_, Purpose::Delete) => spare("it may delete what was there before"),
        (Sort::Link, _) if !is_inward(control.href.as_deref()?, page) => {
            spare("it leads out of the app's pages")
        }
        (Sort::Field, Purpose::Search) | (Sort::Dropdown, Purpose::Arrange) => Some(rank::LIST),
        (Sort::Field | Sort::Calendar | Sort::Choice, _) => None,
        (Sort::Dropdown, _) => Some(rank::BUTTON),
        (Sort::Tab | Sort::Radio, _) if control.is_on => None,
        (_, Purpose::Back) => Some(rank::REST),
        (Sort::Link, _) if control.href.as_deref() == Some("#") => Some(rank::BUTTON),
        (Sort::Link, _) | (_, Purpose::Edit) => Some(rank::LEAD),
        _ if control.promises_form() => Some(rank::LEAD),
        (Sort::Tab, _) | (_, Purpose::More) => Some(rank::REVEAL),
        _ if control.is_chrome || control.item.is_some() => Some(rank::REVEAL),
        _ => Some(rank::BUTTON),
    }
}

fn breakdown(before: &Inventory, effect: &Effect, steps: &[String]) -> Case {
    let control = effect.target.and_then(|it| before.control(it));
    let name = quoted(control.map_or("", |it| &it.name));
    let at = route(&effect.page.address);
    if effect.page.condition == Condition::NotFound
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

/// Each kind of request that a step has made with success is to fail once.
fn plan_failures(
    before: Option<&Inventory>,
    effect: &Effect,
    steps: &[String],
    harvest: &mut Harvest,
) {
    let control = before.zip(effect.target).and_then(|(page, node)| page.control(node));
    let is_asked_for =
        control.is_some_and(|it| it.form.is_some() || it.purpose() == Purpose::Delete);
    for request in
        effect.requests.iter().filter(|it| it.is_fetch && !it.failed() && it.status.is_some())
    {
        let (method, url) = (request.method.clone(), route(&request.url));
        let name = format!("{method} {url}");
        let is_certain = is_asked_for && method != "GET";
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
            Path { steps, ..Path::default() },
            if is_certain { rank::REVEAL } else { rank::AUDIT },
        );
        harvest.add(Task::new(
            format!("fail {name}"),
            format!("a failure of {name}"),
            rank,
            &path,
            Job::Provoke(case),
        ));
    }
}
