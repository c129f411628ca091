//! Gives each issue its evidence: a screenshot, and the line of code that caused it.

use std::path::{Path, PathBuf};

use loop_capture::Stills;
use loop_capture::sourcemap::Locator;
use loop_eval::Judgement;
use loop_eval::audit::Origin;

use super::live::{CodeLine, LiveEvidence};
use super::screenshot;
use crate::report::Issue;
use crate::spec::secrets::Secrets;
use crate::store::file;

/// Evidence takes time and room, so only the first of very many get it.
const MAX_ISSUES: usize = 100;
const MAX_WARNINGS: usize = 30;

const GARBAGE: &str = "garbage_text";

pub(crate) struct EvidenceCollector<'a> {
    pub(crate) stills: &'a dyn Stills,
    pub(crate) dir: &'a Path,
    pub(crate) locator: Option<Locator>,
    pub(crate) traces: &'a mut LiveEvidence,
    pub(crate) secrets: &'a Secrets,
    /// Where evidence that cannot be had is noted.
    pub(crate) notes: &'a mut Vec<String>,
}

impl EvidenceCollector<'_> {
    /// The issues and the warnings of a judgement.
    pub(crate) async fn gather(mut self, judgement: &Judgement) -> (Vec<Issue>, Vec<Issue>) {
        let issues = self.illustrate(&judgement.issues, "issue", MAX_ISSUES).await;
        (issues, self.illustrate(&judgement.warnings, "warning", MAX_WARNINGS).await)
    }

    async fn illustrate(
        &mut self,
        found: &[loop_eval::Issue],
        noun: &str,
        limit: usize,
    ) -> Vec<Issue> {
        let mut issues: Vec<_> = found.iter().map(Issue::new).collect();
        for (issue, found) in issues.iter_mut().zip(found).take(limit) {
            self.trace(issue, found).await;
            match self.screenshot(found, noun).await {
                Ok((path, exact)) => {
                    (issue.screenshot, issue.screenshot_exact) = (Some(path), exact)
                }
                Err(cause) => {
                    self.notes.push(format!("The {noun} {} has no screenshot: {cause}.", found.id));
                }
            }
        }
        if found.len() > limit {
            self.notes.push(format!("Only the first {limit} {noun}s have a screenshot."));
        }
        issues
    }

    /// The file, and whether it shows the very frame, if that is known.
    async fn screenshot(
        &mut self,
        found: &loop_eval::Issue,
        noun: &str,
    ) -> Result<(PathBuf, Option<bool>), loop_capture::Error> {
        // What was observed may be written on the picture.
        let masked =
            loop_eval::Issue { observed: self.secrets.mask(&found.observed), ..found.clone() };
        let name = format!("{noun}-{}.png", found.id);
        let path = self.dir.join(&name);
        let exact = match self.traces.screenshot(&masked) {
            Some((earlier, exact)) if file::share(earlier, &path).is_ok() => *exact,
            _ => Some(screenshot::screenshot(self.stills, &masked, &path).await?),
        };
        self.traces.add_screenshot(&masked, name, exact);
        Ok((path, exact))
    }

    async fn trace(&mut self, issue: &mut Issue, found: &loop_eval::Issue) {
        if let Some(origin) = &found.origin {
            return self.trace_origin(issue, origin).await;
        }
        let calls = found.stack.iter().map(|it| format!("{}:{}:{} ", it.url, it.line, it.column));
        let source = match &mut self.locator {
            Some(locator) => locator.locate(&found.stack).await,
            None => None,
        };
        if let Some(line) = self.traces.line(&calls.collect::<String>(), source, self.secrets) {
            let is_drawn = found.kind == GARBAGE || found.selector.is_some();
            attribute(issue, if is_drawn { "drawn at" } else { "logged at" }, line);
        } else if let Some(selector) = found.selector.as_ref().filter(|_| found.kind == GARBAGE) {
            let source = match &self.locator {
                Some(locator) => locator.find_element(selector).await,
                None => None,
            };
            if let Some(line) = self.traces.line(selector, source, self.secrets) {
                attribute(issue, "in the element at", line);
            }
        }
    }

    /// For an audit's finding: the line of its CSS rule, or else of its element.
    async fn trace_origin(&mut self, issue: &mut Issue, origin: &Origin) {
        let Some(locator) = &mut self.locator else { return };
        let rule = match &origin.declaration {
            Some(declaration) => locator.find_declaration(declaration).await,
            None => None,
        };
        let (how, source) = match rule {
            Some(rule) => ("styled at", Some(rule)),
            None => ("in the element at", locator.find_tag(origin).await),
        };
        if let Some(line) = self.traces.line(&issue.id, source, self.secrets) {
            attribute(issue, how, line);
        }
    }
}

/// Says in an issue which line it comes from.
fn attribute(issue: &mut Issue, how: &str, CodeLine { place: source, code }: CodeLine) {
    issue.message = format!("{}, {how} {source}", issue.message.trim_end_matches('.'));
    if let Some(code) = &code {
        let advice = issue.suggestion.take().map(|advice| advice + " ").unwrap_or_default();
        issue.suggestion = Some(format!("{advice}Start from {source}: {code}"));
    }
    (issue.source, issue.source_code) = (Some(source), code);
}
