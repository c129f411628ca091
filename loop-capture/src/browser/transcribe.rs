//! Writes down what a person does in a window, as steps in words.

use std::time::Duration;

use loop_eval::{NodeId, Snapshot, Use};
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;

use super::options::PageOptions;
use super::page::{Page, Watch};
use super::playwright::Browser;
use super::probe::Deed;
use super::watching::Patience;
use crate::Error;
use crate::script::{Action, Place, escape};

/// How often the page is looked at for messages.
const GLANCE: Duration = Duration::from_millis(300);
/// A step through the history so soon after a deed is the page's answer to it. Of its other
/// navigations the browser tells who asked.
const AFTERMATH: f64 = 0.3;
const MAX_MESSAGES: usize = 20;

/// What a person did.
#[derive(Debug, Default)]
pub struct Transcript {
    /// The steps, with `${NAME}` for each password.
    pub steps: Vec<Action>,
    /// Each of those names, with its value.
    pub variables: Vec<(String, String)>,
    /// Criteria that say what the steps changed.
    pub criteria: Vec<String>,
    /// What the person should know.
    pub notes: Vec<String>,
}

#[derive(Default)]
struct StepWriter {
    steps: Vec<Action>,
    /// The steps that type a password.
    secrets: Vec<usize>,
    /// The node of the last step, whether it is a field that was only clicked into, and when.
    last: (Option<NodeId>, bool, f64),
    /// The addresses that have been gone back from.
    ahead: Vec<String>,
    notes: Vec<String>,
}

impl Browser {
    /// Opens a page for a person, and follows it until they close it, `limit` passes or `cancel` fires.
    pub async fn transcribe(
        &self,
        url: &str,
        options: &PageOptions,
        limit: Duration,
        cancel: &CancellationToken,
    ) -> Result<Transcript, Error> {
        let (sender, mut deeds) = mpsc::unbounded_channel();
        let options = PageOptions { is_attended: true, finds_by_name: true, ..options.clone() };
        let (page, _) = self.page(&options, &Watch::default(), cancel).await?;
        cancel.run_until_cancelled(page.open(url)).await.ok_or_else(Error::interrupted)??;
        page.context.watcher().deeds = Some(sender);
        page.settle(Patience::Frame).await;
        let (closed, mut writer) = (page.context.watcher().broken.clone(), StepWriter::default());
        let (mut start, mut end, mut messages) = (None, None, Vec::new());
        let (mut glance, deadline) =
            (tokio::time::interval(GLANCE), tokio::time::Instant::now() + limit);
        let mut saved = Ok(());
        loop {
            tokio::select! {
                biased;
                Some((deed, before)) = deeds.recv() => {
                    writer.take(deed, &before, url);
                    start.get_or_insert(before);
                }
                () = closed.cancelled() => break,
                () = cancel.cancelled() => break,
                () = tokio::time::sleep_until(deadline) => break,
                _ = glance.tick(), if start.is_some() => {
                    let now = page.context.watcher().snapshot();
                    let new: Vec<_> = now.messages().into_iter().filter(|it| !messages.contains(it)).collect();
                    messages.extend(new.into_iter().take(MAX_MESSAGES.saturating_sub(messages.len())));
                    end = Some(now);
                }
            }
        }
        if let Some(path) =
            options.conditions.save_state.as_ref().filter(|_| !cancel.is_cancelled())
        {
            saved = page.context.save_state(path).await;
        }
        page.close().await;
        writer.notes.extend(saved.err().map(|it| format!("The state was not saved: {it}.")));
        let criteria = end.zip(start).map(|(end, start)| end.changes(&start, &messages));
        Ok(writer.finish(criteria.unwrap_or_default()))
    }
}

impl StepWriter {
    fn take(&mut self, deed: Deed, page: &Snapshot, target: &str) {
        let Deed { node, checked, is_field, t, .. } = deed;
        let named = |purpose| Some(Place::Named(escape(&page.phrase(node?, purpose)?)));
        let point = deed.at.map(|(x, y)| Place::Point { x: x.round(), y: y.round() });
        let value = escape(deed.value.as_deref().unwrap_or_default());
        let (last, is_entered, then) = self.last;
        let is_same = node.is_some() && node == last;
        let dialog = |name: &str| Place::Named(format!("{name} in the browser's dialog"));
        let action = match (deed.deed.as_str(), self.steps.last()) {
            ("press", _) => match checked.and_then(|_| named(Use::Toggle)) {
                Some(place) if checked == Some(true) => Some(Action::Check { place }),
                Some(place) => Some(Action::Uncheck { place }),
                None if is_same && is_field => return,
                None => {
                    let place = named(Use::Click).filter(|it| !it.to_string().ends_with("canvas"));
                    place.or(point).map(|place| Action::Click { place })
                }
            },
            ("rightclick", _) => named(Use::Click).map(|place| Action::RightClick { place }),
            ("dblclick", Some(Action::Click { place })) => {
                let place = place.clone();
                let clicks =
                    self.steps.iter().rev().take(2).filter(|it| it.place() == Some(&place));
                self.steps.truncate(self.steps.len() - clicks.count());
                Some(Action::DoubleClick { place })
            }
            ("drop", Some(Action::Click { place })) => {
                let from = place.clone();
                self.steps.pop();
                let to = named(Use::Area)
                    .or_else(|| named(Use::Point))
                    .filter(|_| from.words().is_some());
                to.or(point).map(|to| Action::Drag { from, to })
            }
            ("select_text", Some(Action::Click { .. })) if !is_entered => {
                return drop(self.steps.pop());
            }
            ("fill", Some(Action::Fill { place, .. }))
            | ("choose", Some(Action::Select { place, .. }))
                if is_same =>
            {
                let place = place.clone();
                self.steps.pop();
                Some(setting(&deed.deed, place, value))
            }
            ("fill" | "choose", _) => {
                if is_same && is_entered {
                    self.steps.pop();
                }
                named(Use::Fill).map(|place| setting(&deed.deed, place, value))
            }
            ("key", _) => {
                Some(Action::Press { key: value, place: named(Use::Fill).filter(|_| !is_same) })
            }
            ("upload", last) => {
                let clicked = if let Some(Action::Click { place }) = last {
                    Some(place.clone())
                } else {
                    None
                };
                self.steps.truncate(self.steps.len() - usize::from(clicked.is_some()));
                let paths = deed.files.iter().map(|it| escape(it).into()).collect();
                let note = "A page is told a file's name, and not its folder: see that each `upload` has the right path.";
                self.notes
                    .extend((!self.notes.iter().any(|it| it == note)).then(|| note.to_owned()));
                clicked.or_else(|| named(Use::Upload)).map(|place| Action::Upload { place, paths })
            }
            ("answer", _) => {
                if !value.is_empty() && checked == Some(true) {
                    let place = Place::Named("the browser's prompt".to_owned());
                    self.steps.push(Action::Fill { place, value, submit: false });
                }
                Some(Action::Click {
                    place: dialog(if checked == Some(true) { "OK" } else { "Cancel" }),
                })
            }
            ("travel", _) if t - then < AFTERMATH => return,
            ("reload", _) => Some(Action::Reload),
            ("travel", _) if self.ahead.last() == deed.value.as_ref() => {
                self.ahead.pop();
                Some(Action::Forward)
            }
            ("travel", _) => {
                self.ahead.push(page.address().to_owned());
                Some(Action::Back)
            }
            ("goto", _) => Some(Action::Goto { url: relative(&value, target) }),
            _ => return,
        };
        let Some(action) = action else {
            let after = self.steps.len();
            return self.notes.push(format!(
                "After step {after}, something was used that has no name to find it by."
            ));
        };
        if matches!(action, Action::Click { .. } | Action::Goto { .. }) {
            self.ahead.clear();
        }
        let then = if action.navigates() { then } else { t };
        self.steps.push(action);
        self.secrets.extend(deed.is_secret.then_some(self.steps.len() - 1));
        self.last = (node, is_field, then);
    }

    fn finish(mut self, criteria: Vec<String>) -> Transcript {
        let mut variables: Vec<(String, String)> = Vec::new();
        self.secrets.dedup();
        for step in self.secrets {
            let Some(Action::Fill { value, .. }) = self.steps.get_mut(step) else { continue };
            let own = value.replace("$${", "${");
            if own.is_empty() {
                continue;
            }
            let known = variables.iter().position(|it| it.1 == own).unwrap_or_else(|| {
                let name = match variables.len() {
                    0 => "PASSWORD".to_owned(),
                    count => format!("PASSWORD_{}", count + 1),
                };
                variables.push((name, own));
                variables.len() - 1
            });
            *value = format!("${{{}}}", variables[known].0);
        }
        let tells_secret = |it: &String| variables.iter().any(|(_, secret)| it.contains(secret));
        let criteria = criteria.into_iter().filter(|it| !tells_secret(it)).collect();
        Transcript { steps: self.steps, variables, criteria, notes: self.notes }
    }
}

fn setting(deed: &str, place: Place, value: String) -> Action {
    match deed {
        "choose" => Action::Select { place, value },
        _ => Action::Fill { place, value, submit: false },
    }
}

/// An address of the target's site as a path, so that the steps run wherever it is served.
fn relative(address: &str, target: &str) -> String {
    match (url::Url::parse(address), url::Url::parse(target)) {
        (Ok(url), Ok(target)) if url.origin() == target.origin() => {
            url[url::Position::BeforePath..].to_owned()
        }
        _ => address.to_owned(),
    }
}
