//! What tells that a finding is there. It is asked alike of the steps that first showed it, of
//! their replay, of fewer steps, and of the same steps after a fix.

use super::inventory::{ControlKind, Inventory, PageCondition, route};
use super::lists;
use super::submission::Submission;
use super::witness::Effect;
use crate::text::gist;
use crate::text::word::{WordSet, words};

static SAVED: WordSet =
    WordSet::new("saved added created posted published updated listed recorded logged");
static AWAITED: WordSet = WordSet::new("approval moderation pending draft sent");
static UNDOING: WordSet = WordSet::new("undo restore");
static PAGING: WordSet = WordSet::new("next older");

/// A question about the effects of some steps, of which the first is that of opening the page.
#[derive(Debug, Clone, PartialEq)]
#[allow(missing_docs)]
pub enum Symptom {
    /// The garbage, the error or the failed request with this id is seen.
    Fault { id: String },
    /// The last step leaves a blank page, an error page or the view for what is missing.
    Breakdown,
    /// The last step sends a form, which is taken. Unless it must be `sure`, its closing is enough.
    /// The field of the step before must have kept its `value`, and the others theirs.
    Taken { sure: bool, value: Option<String> },
    /// The last step leaves a bad value standing in a field that has no button, with no complaint.
    Unchallenged,
    /// The last step sends a form, and nothing shows what became of it.
    Unanswered,
    /// It sends a form in a dialog, which closes with no message.
    Unannounced,

    /// A form is said to be saved, and neither then nor in the `looks` after is the mark shown.
    Lost { mark: String, looks: usize },
    /// The mark is shown, and neither after a reload nor in the `looks` after that.
    Forgotten { mark: String, looks: usize },
    /// The last step removes the mark, with no question and no way back.
    Unasked { mark: String },
    /// A request of the last step fails, and the page does not say so.
    Untold,
    /// After the last step no list is in the chosen order.
    Unsorted { choice: String },
    /// After it the list does not follow the chosen filter.
    Unfiltered { choice: String, others: Vec<String> },
    /// After it a dropdown that filters shows what it did before, and so does the list.
    Unmoved { choice: String },
    /// After it the lists are as they were, though nothing has what was searched for.
    Unsearched,
    /// After it an item is gone, though its title has what was searched for.
    Unfound { title: String },
    /// The audit finds that the last step's control does nothing.
    Dead,
    /// The audit finds a defect with one of these causes, at this size.
    Drawn { causes: Vec<String>, viewport: (u32, u32) },
}

impl Effect {
    /// Whether a message says that something is now kept, and not that it waits for someone.
    pub fn says_saved(&self) -> bool {
        self.messages.iter().any(|it| {
            let said = words(&it.text);
            !it.is_complaint && SAVED.any(&said) && !AWAITED.any(&said)
        })
    }
}

impl Inventory {
    /// Whether a list on it may go on elsewhere.
    fn has_more(&self) -> bool {
        let pages = self
            .controls
            .iter()
            .filter(|it| !it.is_disabled && it.item.is_none() && it.sort != ControlKind::Field);
        let mut names = pages.map(|it| it.name.to_lowercase());
        !self.lists.is_empty()
            && names.any(|it| {
                PAGING.any(&words(&it))
                    || it == "2"
                    || it.ends_with(" more") && !it.starts_with("learn") && !it.starts_with("read")
            })
    }
}

/// Whether a page has put a value of its own in the field of a step, or has changed another's.
fn has_corrected(before: &Inventory, typing: &Effect, typed: Option<&str>) -> bool {
    let mut fields = typing
        .page
        .controls
        .iter()
        .filter(|it| matches!(it.sort, ControlKind::Field | ControlKind::Calendar));
    fields.any(|field| match Some(field.node) == typing.target {
        true => typed.is_some_and(|it| it != field.value),
        false => {
            !field.is_disabled
                && before
                    .control(field.node)
                    .is_some_and(|it| !it.value.is_empty() && it.value != field.value)
        }
    })
}

/// Whether a text has come that may tell of a failure, in words that are not known as a complaint.
fn has_new_sentence(before: &Inventory, after: &Inventory) -> bool {
    let is_data = |line: &String| {
        after.lists.iter().flatten().flat_map(|it| &it.cells).any(|it| it.text == *line)
    };
    let mut new = after.lines.iter().filter(|it| !before.lines.contains(it) && !is_data(it));
    new.any(|it| gist::denies(it) || before.place() == after.place() && it.split(' ').count() > 3)
}

impl Symptom {
    /// What was seen, if the effects show it. Those that only the audit can tell are never shown.
    pub fn shown_by(&self, effects: &[Effect]) -> Option<String> {
        let (last, earlier) = effects.split_last()?;
        let before = earlier.last().map(|it| &it.page);
        let submission = || Submission::of(before?, last);
        let told =
            |effect: &Effect| effect.confirmation().map(|it| format!("the page said \"{it}\""));
        let from_end = |looks: usize| Some(effects.split_at(effects.len().checked_sub(looks + 1)?));
        match self {
            Self::Fault { id } => effects
                .iter()
                .flat_map(|it| &it.faults)
                .find(|it| it.id == *id)
                .map(|it| it.observed.clone()),
            Self::Breakdown => {
                let headline = last
                    .page
                    .lines
                    .iter()
                    .find(|it| last.page.heading.is_empty() || **it == last.page.heading);
                let at = route(&last.page.address);
                // An article may be about errors.
                let link = before.zip(last.target).and_then(|(page, node)| page.control(node));
                let is_promised =
                    link.is_some_and(|it| it.name.len() > 3 && it.name == last.page.heading);
                match last.page.condition {
                    _ if last.was_held || is_promised => None,
                    PageCondition::Whole => None,
                    PageCondition::Blank => Some(format!("the page at {at} is blank")),
                    PageCondition::Broken | PageCondition::NotFound => Some(format!(
                        "the page at {at} says \"{}\"",
                        headline.unwrap_or(&last.page.heading)
                    )),
                }
            }
            Self::Taken { sure, value } => {
                if let [.., earlier, typing] = earlier
                    && has_corrected(&earlier.page, typing, value.as_deref())
                {
                    return None;
                }
                let least = if *sure { Submission::Taken } else { Submission::Closed };
                (submission()? >= least)
                    .then(|| told(last).unwrap_or("it went through with no complaint".to_owned()))
            }
            Self::Unchallenged => {
                let (was, is) = (before?.control(last.target?)?, last.page.control(last.target?)?);
                let stands =
                    was.value != is.value && !is.is_invalid && !has_corrected(before?, last, None);
                (stands && last.page.messages.iter().all(|it| !it.is_complaint))
                    .then(|| "the page did not complain".to_owned())
            }
            Self::Unanswered => {
                let is_mute = last.messages.is_empty() && before?.lines == last.page.lines;
                (submission()? == Submission::Unanswered && is_mute)
                    .then(|| "nothing on the page changed".to_owned())
            }
            Self::Unannounced => {
                let has_closed = before?.popup.is_some()
                    && last.page.popup.is_none()
                    && route(&before?.address) == route(&last.page.address);
                let is_mute = last.messages.is_empty() && !last.page.has_toast;
                (has_closed && is_mute && submission()? >= Submission::Closed)
                    .then(|| "its dialog closed with no message".to_owned())
            }
            Self::Lost { mark, looks } => {
                let (_, since) = from_end(*looks)?;
                let is_nowhere = since.iter().all(|it| !it.page.shows(mark) && !it.page.has_more());
                let has_list = since.iter().any(|it| !it.page.lists.is_empty());
                told(&since[0]).filter(|_| {
                    since[0].says_saved() && is_nowhere && (has_list || !since[0].has_written())
                })
            }
            Self::Forgotten { mark, looks } => {
                let (until, since) = from_end(*looks)?;
                let is_gone = since
                    .iter()
                    .all(|it| !it.page.shows(mark) && it.page.condition != PageCondition::Blank);
                (until.last()?.page.count(mark) > 0 && is_gone)
                    .then(|| format!("\"{mark}\" was shown, and after the reload it was not"))
            }
            Self::Unasked { mark } => {
                let can_undo = last.page.messages.iter().any(|it| UNDOING.any(&words(&it.text)))
                    || last.page.controls.iter().any(|it| UNDOING.any(&words(&it.name)));
                let is_gone =
                    last.page.count(mark) < before?.count(mark) && last.page.popup.is_none();
                (is_gone && !last.has_asked && !can_undo)
                    .then(|| format!("\"{mark}\" was gone at once"))
            }
            Self::Untold => {
                let failed = last.requests.iter().find(|it| it.failed())?;
                let is_told = last.page.messages.iter().any(|it| it.is_complaint)
                    || last.complaint().is_some()
                    || last.page.condition == PageCondition::Broken;
                let is_success = last.messages.iter().any(|it| it.is_success);
                let may_tell = !is_success && has_new_sentence(before?, &last.page);
                let seen = told(last)
                    .filter(|_| is_success)
                    .unwrap_or("the page showed no error".to_owned());
                (!is_told && !may_tell)
                    .then(|| format!("{} {} failed, and {seen}", failed.method, route(&failed.url)))
            }
            Self::Unsorted { choice } => lists::disorder(&last.page, choice),
            Self::Unfiltered { choice, others } => {
                lists::misfit(before?, &last.page, choice, others)
            }
            Self::Unmoved { choice } => {
                let (was, is) = (before?.control(last.target?)?, last.page.control(last.target?)?);
                let is_same = was.value == is.value
                    && before?.titles() == last.page.titles()
                    && last.page.count(choice) <= before?.count(choice)
                    && !is.value.contains(choice.as_str());
                (is_same
                    && !is.value.is_empty()
                    && last.messages.is_empty()
                    && last.page.popup.is_none())
                .then(|| format!("it still says \"{}\", and the list is as it was", is.value))
            }
            Self::Unsearched => {
                let page = &effects.iter().rev().take(3).find(|it| !it.page.shows(NONSENSE))?.page;
                let is_same = page.titles() == last.page.titles()
                    && page.lines.len().abs_diff(last.page.lines.len()) <= 1
                    && last.page.count(NONSENSE) == 0;
                let count = last.page.lists.first()?.len();
                (is_same && last.page.popup.is_none() && last.messages.is_empty())
                    .then(|| format!("all {count} items are still listed"))
            }
            Self::Unfound { title } => {
                let was_listed = before?.count(title) > 0 && before?.place() == last.page.place();
                (was_listed && last.page.count(title) == 0)
                    .then(|| format!("\"{title}\" is no longer listed"))
            }
            Self::Dead | Self::Drawn { .. } => None,
        }
    }

    /// Whether effects that do not show it show that it is gone. A list that has no items is in
    /// no wrong order, and what was never saved is not lost.
    pub fn is_refuted_by(&self, effects: &[Effect]) -> bool {
        let Some(last) = effects.last() else { return false };
        let is_shown = |mark: &str, looks: usize| {
            effects.iter().rev().take(looks + 1).any(|it| it.page.shows(mark))
        };
        let is_whole = last.page.condition == PageCondition::Whole;
        match self {
            Self::Lost { mark, looks } | Self::Forgotten { mark, looks } => is_shown(mark, *looks),
            Self::Untold => last.requests.iter().any(|it| it.failed()),
            Self::Unsorted { choice } => lists::is_ordered(&last.page, choice),
            Self::Unfiltered { .. } | Self::Unmoved { .. } => {
                is_whole && effects.iter().any(|it| !it.page.lists.is_empty())
            }
            Self::Unfound { title } => last.page.count(title) > 0,
            Self::Breakdown => is_whole && !last.was_held,
            Self::Fault { id } => effects.iter().all(|it| !it.fault_ids.contains(id)),
            Self::Taken { .. }
            | Self::Unchallenged
            | Self::Unanswered
            | Self::Unannounced
            | Self::Unasked { .. }
            | Self::Unsearched
            | Self::Dead
            | Self::Drawn { .. } => is_whole,
        }
    }

    /// Every field that can hold the page's words.
    pub fn texts(&mut self) -> Vec<&mut String> {
        match self {
            Self::Unfiltered { choice, others } => others.iter_mut().chain([choice]).collect(),
            Self::Unsorted { choice: text }
            | Self::Unmoved { choice: text }
            | Self::Unfound { title: text } => vec![text],
            _ => Vec::new(),
        }
    }

    /// What is searched for to see a list emptied.
    pub const NONSENSE: &str = NONSENSE;
}

const NONSENSE: &str = "zzqxj";
