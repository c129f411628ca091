//! Reading the store: status, list and search.

use std::cmp::Reverse;

use loop_eval::Needs;

use super::{matching, review};
use crate::report::{AnyReport, Listing, SCHEMA_VERSION, SearchReport, Summary};
use crate::spec::Mode;
use crate::spec::secrets::Secrets;
use crate::store::timeline::Timeline;
use crate::store::{RunFolder, RunKind, StoredLoop, id, index};
use crate::{Error, Loop, Result};

const MAX_MATCHES: usize = 200;

impl Loop {
    /// The last report of a loop, or that of a capture, a monitor or a [check](Self::check_status).
    ///
    /// # Errors
    ///
    /// If there is no such id, or it has no finished iteration.
    pub fn status(&self, id: &str) -> Result<AnyReport> {
        let folder = self.find_run(id)?;
        if folder.kind() == RunKind::Check {
            return Ok(AnyReport::Check(Box::new(self.check_status(folder.id())?)));
        }
        let entry = self.store.stored_loop(folder.id());
        if let Some(report) = entry.monitor()? {
            return Ok(report);
        }
        if entry.spec().is_ok_and(|spec| matches!(spec.mode, Mode::Match(_))) {
            return Ok(AnyReport::Match(Box::new(matching::report(&entry)?)));
        }
        review::shown(&entry, finished(&entry)?.into_iter().max().unwrap_or(1))
    }

    /// The loop, or else the check, whose id starts with what was typed.
    pub(super) fn find_run(&self, typed: &str) -> Result<RunFolder> {
        let loops = self.store.loop_ids()?;
        match id::find(typed, &loops)? {
            Some(id) => Ok(self.store.folder(RunKind::Loop, id)),
            None => self.find_check(typed)?.ok_or_else(|| id::unknown(typed, &loops)),
        }
    }

    /// The report of one iteration of a loop, counted from 1.
    ///
    /// # Errors
    ///
    /// If there is no such id or iteration.
    pub fn iteration(&self, id: &str, number: usize) -> Result<AnyReport> {
        let entry = self.store.find(id)?;
        review::shown(&entry, existing(&entry, Some(number))?)
    }

    /// Every loop, capture and check in the store, and the drafts that take room in it or are pending.
    ///
    /// # Errors
    ///
    /// If the store's folder cannot be read. A loop that cannot be read is listed with its problem.
    pub fn list(&self) -> Result<Listing> {
        let ids = self.store.loop_ids()?;
        let mut entries: Vec<_> = ids.iter().map(|id| self.store.stored_loop(id)).collect();
        entries.sort_by_cached_key(|entry| Reverse(entry.updated()));
        let loops = entries.iter().map(summarise).collect();
        let (checks, drafts) = (self.check_summaries()?, self.draft_summaries()?);
        Ok(Listing {
            schema_version: SCHEMA_VERSION,
            store: self.store().to_owned(),
            loops,
            checks,
            drafts,
        })
    }

    /// When and where a text was on screen, in a capture or in any iteration of a loop. Case and
    /// spacing do not matter, and a match starts where a word does.
    ///
    /// # Errors
    ///
    /// If there is no such id, or the text is empty.
    pub fn search(&self, id: &str, text: &str) -> Result<SearchReport> {
        if text.trim().is_empty() {
            let hint = "Give a word or phrase that was on screen.";
            return Err(Error::input("empty_query", "the text to search for is empty", hint));
        }
        let entry = self.store.find(id)?;
        let (mut matches, mut total, mut unread) = (Vec::new(), 0, Vec::new());
        for number in finished(&entry)?.into_iter().rev() {
            let report = entry.run(number)?.report;
            if report.recording().is_some() {
                let timeline = Timeline::open(&entry.run_dir(number), Secrets::default())?;
                let is_unread = timeline
                    .is_some_and(|it| it.lack(&Needs { text: true, ..Needs::default() }).is_some());
                let unasked = is_unread.then(|| {
                    "no clause asked for text, so none was read; `loop capture` reads it".to_owned()
                });
                let gaps = report.unobserved().iter().cloned().chain(unasked);
                unread.extend(gaps.filter(|it| !unread.contains(it)).collect::<Vec<_>>());
                let room = MAX_MATCHES - matches.len();
                let (found, count) = index::search(&entry.run_dir(number), number, text, room)?;
                matches.extend(found);
                total += count;
            }
        }
        let (id, query) = (entry.id().to_owned(), text.to_owned());
        Ok(SearchReport { schema_version: SCHEMA_VERSION, id, query, matches, total, unread })
    }
}

/// The numbers of the finished runs, of which there must be one.
pub(crate) fn finished(entry: &StoredLoop) -> Result<Vec<usize>> {
    let (id, numbers) = (entry.id(), entry.numbers()?);
    if !numbers.is_empty() {
        return Ok(numbers);
    }
    if entry.monitor()?.is_some() {
        let message = format!("monitor {id} has no event, and keeps no other recording");
        return Err(Error::input("no_iteration", message, format!("See `loop status {id}`.")));
    }
    let (state, hint) = match entry.is_busy() {
        true => ("is still running", "Wait for it to end.".to_owned()),
        false => ("was interrupted", format!("`loop iterate {id}` runs it again.")),
    };
    Err(Error::input("no_iteration", format!("the first iteration of {id} {state}"), hint))
}

/// The number of the finished run that was asked for, or else of the last.
pub(super) fn existing(entry: &StoredLoop, wanted: Option<usize>) -> Result<usize> {
    let numbers = finished(entry)?;
    let last = numbers.last().copied().unwrap_or(1);
    match wanted {
        Some(number) if !numbers.contains(&number) => Err(Error::input(
            "unknown_iteration",
            format!("{} has no iteration {number}", entry.id()),
            format!("Its iterations go from 1 to {last}."),
        )),
        _ => Ok(wanted.unwrap_or(last)),
    }
}

pub(super) fn summarise(entry: &StoredLoop) -> Summary {
    let updated = jiff::Timestamp::try_from(entry.updated()).unwrap_or_default();
    let mut summary = Summary {
        loop_id: entry.id().to_owned(),
        busy: entry.is_busy(),
        updated_at: format!("{updated:.0}"),
        bytes: entry.size(),
        ..Summary::default()
    };
    let described = describe(entry, &mut summary).and_then(|()| match summary.mode.as_deref() {
        Some("match") => matching::describe(entry, &mut summary),
        _ => Ok(()),
    });
    summary.problem = described.err().map(|error| error.to_string());
    summary
}

/// The words come from the last report and not from the spec, because there they are masked.
fn describe(entry: &StoredLoop, summary: &mut Summary) -> Result<()> {
    summary.mode = Some(entry.spec()?.mode.name().to_owned());
    let mut numbers = entry.numbers()?;
    summary.iterations = numbers.len();
    let report = match (entry.monitor()?, numbers.pop()) {
        (Some(report), _) => report,
        (None, Some(last)) => entry.run(last)?.report,
        (None, None) => return Ok(()),
    };
    match report {
        AnyReport::Monitor(report) => {
            (summary.target, summary.criteria) = (Some(report.source), vec![report.condition]);
            (summary.iterations, summary.triggered) = (report.checks, Some(report.triggered));
        }
        AnyReport::Review(_) | AnyReport::Match(_) => {}
        AnyReport::Capture(report) => summary.target = Some(report.target),
        AnyReport::Look(report) => summary.target = Some(report.target),
        AnyReport::Check(_) => {}
        AnyReport::Loop(report) => {
            summary.target = Some(report.target);
            summary.criteria = report.clauses.into_iter().map(|clause| clause.text).collect();
            (summary.verdict, summary.status) = (Some(report.verdict), Some(report.status));
        }
    }
    Ok(())
}
