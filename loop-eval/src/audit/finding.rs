//! What a rule finds in one place, and how findings of one cause become one issue.

use super::measure::{AuditPosition, ReportedElement, Screenful, Viewport};
use super::origin::{Inquiry, Origin};
use super::rule::AuditRule;
use crate::issue::{Issue, Severity};
use crate::scene::Rect;
use crate::text::excerpt;

/// How many of the other elements of an issue it names.
const NAMED: usize = 4;
/// How many widths a message lists.
const NAMED_WIDTHS: usize = 6;
/// How many defects are traced to their source.
const MAX_TRACED: usize = 100;

#[derive(Debug, Clone)]
pub(super) struct AuditFinding {
    pub(super) rule: AuditRule,
    pub(super) severity: Severity,
    pub(super) part: ReportedElement,
    /// What the issue's id comes from.
    pub(super) subject: String,
    /// Findings that share it are mended by one change.
    pub(super) cause: String,
    pub(super) place: Option<Rect>,
    pub(super) message: String,
    pub(super) observed: String,
    pub(super) suggestion: String,
    /// The share of what its rule asks that is missing.
    pub(super) shortfall: f32,
    /// The CSS property whose value is at fault.
    pub(super) property: Option<&'static str>,
    /// Nothing until it has been traced.
    pub(super) origin: Option<Box<Origin>>,
}

impl AuditFinding {
    /// A major finding in an element, which those like it share.
    pub(super) fn new(rule: AuditRule, part: &ReportedElement, message: String) -> Self {
        Self {
            rule,
            severity: Severity::Major,
            part: part.clone(),
            subject: part.family.clone(),
            cause: part.family.clone(),
            place: Some(part.rect),
            observed: message.clone(),
            message,
            suggestion: String::new(),
            shortfall: 0.0,
            property: None,
            origin: None,
        }
    }

    pub(super) fn measured(self, observed: String) -> Self {
        Self { observed, ..self }
    }

    pub(super) fn advised(self, suggestion: impl Into<String>) -> Self {
        Self { suggestion: suggestion.into(), ..self }
    }

    pub(super) fn at(self, place: Option<Rect>) -> Self {
        Self { place, ..self }
    }

    pub(super) fn caused_by(self, cause: String) -> Self {
        Self { cause, ..self }
    }

    pub(super) fn short_by(self, shortfall: f32) -> Self {
        Self { shortfall, ..self }
    }

    pub(super) fn set_by(self, property: Option<&'static str>) -> Self {
        Self { property, ..self }
    }

    /// Makes it minor if it only just misses its threshold.
    pub(super) fn minor_if(self, is_slight: bool) -> Self {
        Self { severity: if is_slight { Severity::Minor } else { self.severity }, ..self }
    }

    pub(super) fn blank_issue(&self) -> Issue {
        Issue::new(self.rule.kind, self.severity, self.rule.kind, &self.subject)
    }
}

/// How an element is called in a message: by its words if it has any.
pub(super) fn called(part: &ReportedElement) -> String {
    match part.name.as_str() {
        "" => part.selector.clone(),
        name => format!("\"{}\"", excerpt(name, 50)),
    }
}

/// Advice that says what it is for.
pub(super) fn addressed(subject: &str, advice: &str) -> String {
    let mut letters = advice.chars();
    let first = letters.next().map(|it| it.to_lowercase().to_string()).unwrap_or_default();
    format!("For {subject}: {first}{}", letters.as_str())
}

/// A finding, with when and where it was made.
#[derive(Debug, Clone)]
pub(super) struct DefectSighting {
    pub(super) finding: AuditFinding,
    pub(super) t: f64,
    pub(super) spot: AuditPosition,
    /// Whether there is a still that shows its place.
    pub(super) pictured: bool,
}

/// The sightings of one defect.
#[derive(Debug)]
pub(super) struct Defect {
    /// The first, which gives the id.
    first: AuditFinding,
    /// The one that shows it best.
    pub(super) best: DefectSighting,
    pub(super) keys: Vec<String>,
    parts: Vec<ReportedElement>,
    /// The best sighting's comes first.
    pub(super) viewports: Vec<Viewport>,
}

#[derive(Debug, Default)]
pub(super) struct Defects(pub(super) Vec<Defect>);

impl Defects {
    pub(super) fn add(&mut self, sighting: DefectSighting) {
        let AuditFinding { rule, subject, cause, .. } = &sighting.finding;
        let keys = [format!("subject {subject}"), format!("cause {cause}")];
        let shares = |key: &String| {
            self.0.iter().position(|it| it.first.rule == *rule && it.keys.contains(key))
        };
        let index = keys.iter().find_map(shares).unwrap_or_else(|| {
            self.0.push(Defect {
                first: sighting.finding.clone(),
                best: sighting.clone(),
                keys: Vec::new(),
                parts: Vec::new(),
                viewports: Vec::new(),
            });
            self.0.len() - 1
        });
        self.0[index].add(keys, sighting);
    }

    /// The defects that a view shows best, and that have yet to be traced.
    pub(super) fn inquiries(&self, view: &Screenful) -> Vec<Inquiry> {
        let best = self.0.iter().take(MAX_TRACED).map(|it| &it.best).enumerate();
        best.filter(|(_, it)| it.t == view.t && it.finding.origin.is_none())
            .map(|(defect, DefectSighting { finding, .. })| Inquiry {
                defect,
                part: finding.part.clone(),
                property: finding.property,
            })
            .collect()
    }

    /// Those that miss their rule by most come first, and then those in most places.
    pub(super) fn by_extent(&self) -> Vec<&Defect> {
        let extent = |it: &Defect| {
            ((it.best.finding.shortfall * 100.0) as u32, it.parts.len(), it.viewports.len())
        };
        let mut defects: Vec<_> = self.0.iter().collect();
        defects.sort_by_key(|it| std::cmp::Reverse(extent(it)));
        defects
    }

    /// Whether the defect of a finding already has a still.
    pub(super) fn shows(&self, finding: &AuditFinding) -> bool {
        let key = format!("subject {}", finding.subject);
        self.0
            .iter()
            .any(|it| it.first.rule == finding.rule && it.best.pictured && it.keys.contains(&key))
    }
}

impl Defect {
    fn add(&mut self, keys: [String; 2], sighting: DefectSighting) {
        for key in keys {
            if !self.keys.contains(&key) {
                self.keys.push(key);
            }
        }
        if self.parts.iter().all(|part| part.selector != sighting.finding.part.selector) {
            self.parts.push(sighting.finding.part.clone());
        }
        if !self.viewports.contains(&sighting.spot.viewport) {
            self.viewports.push(sighting.spot.viewport);
        }
        let rank = |it: &DefectSighting| (!it.pictured, it.finding.severity);
        if rank(&sighting) < rank(&self.best) {
            self.best = sighting;
        }
        let shown = self.best.spot.viewport;
        self.viewports.sort_by_key(|viewport| (*viewport != shown, *viewport));
    }

    /// Whether it includes a finding that was the issue with this id, and is now a part of another.
    pub(super) fn has_absorbed(&self, id: &str) -> bool {
        let subjects = self.keys.iter().filter_map(|key| key.strip_prefix("subject "));
        let mut others = subjects.filter(|subject| *subject != self.first.subject);
        let kind = self.first.rule.kind;
        others.any(|subject| Issue::new(kind, self.first.severity, kind, subject).id == id)
    }

    pub(super) fn issue(&self) -> Issue {
        let DefectSighting { finding, t, spot, .. } = &self.best;
        let mut widths: Vec<_> = self.viewports.iter().map(|(width, _)| *width).collect();
        widths.sort_unstable();
        widths.dedup();
        let widths: Vec<_> = widths.iter().map(u32::to_string).collect();
        let widths = match widths.as_slice() {
            [first, .., last] if widths.len() > NAMED_WIDTHS => {
                format!("{} widths from {first} to {last} px", widths.len())
            }
            few => format!("{} px wide", listed(few)),
        };
        let mut message = format!("{}, at {widths}", finding.message);
        if let Some(step) = spot.step {
            message += &format!(", after step {step}");
        }
        let others: Vec<_> =
            self.parts.iter().filter(|part| part.selector != finding.part.selector).collect();
        let mut observed = finding.observed.clone();
        let mut subject = called(&finding.part);
        if !others.is_empty() {
            subject += &format!(" and {} more like it", others.len());
            message += &format!("; {} more like it", others.len());
            let mut names: Vec<_> = others.iter().take(NAMED).map(|part| called(part)).collect();
            names.extend((others.len() > NAMED).then(|| format!("{} more", others.len() - NAMED)));
            observed += &format!("; also {}", listed(&names));
        }
        Issue {
            severity: finding.severity,
            message,
            expected: finding.rule.claim.to_owned(),
            observed,
            start_s: *t,
            end_s: *t,
            frames: 1,
            occurrences: self.parts.len() as u64,
            selector: Some(finding.part.selector.clone()).filter(|it| !it.is_empty()),
            place: finding.place,
            suggestion: (!finding.suggestion.is_empty())
                .then(|| addressed(&subject, &finding.suggestion)),
            origin: finding.origin.clone(),
            ..self.first.blank_issue()
        }
    }
}

/// `a, b and c`.
pub(super) fn listed(items: &[String]) -> String {
    match items.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, rest)) => format!("{} and {last}", rest.join(", ")),
        None => String::new(),
    }
}
