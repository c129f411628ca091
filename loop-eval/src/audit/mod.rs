//! The audit: rules that need no criteria. The DOM proposes, and the pixels confirm.
//!
//! A survey shows an [`Examiner`] each screenful of a page and each trial of a control, and takes
//! the pictures that it asks for. The [`Auditor`] is the examiner that judges.

mod clipping;
mod conclusion;
mod contrast;
mod controls;
mod doors;
mod finding;
mod harm;
mod ignore;
mod layout;
mod measure;
mod origin;
mod overlap;
mod pixels;
mod polish;
mod rule;
mod screen;
mod states;
mod strays;
mod tab;
mod widths;
mod withheld;

use std::collections::HashSet;
use std::ops::RangeInclusive;

pub use self::conclusion::{Conclusion, Whereabouts};
pub(crate) use self::controls::destroys;
use self::finding::{AuditFinding, DefectSighting, Defects, called};
pub use self::harm::precedence;
pub use self::ignore::Ignore;
pub use self::measure::{
    AuditPosition, Ink, Layout, ReportedElement, Screenful, Trial, TrialCandidate, Viewport,
};
pub use self::origin::{Declaration, Inquiry, Jsx, Markup, Origin, Sheet};
pub use self::rule::kinds;
use self::screen::ContrastCache;
pub(crate) use self::states::DEAD_CONTROL;
pub use self::states::{Flagged, claims, worded};
use self::tab::Tab;
pub use self::withheld::Withheld;
use self::withheld::Withholdings;
use crate::issue::Issue;
use crate::observation::Observation;
use crate::scene::Rect;
use crate::text::{counted, garbage};

/// The most controls that are tried, and the most of those that have one name and kind.
const MAX_CONTROLS: usize = 100;
const MAX_ALIKE: usize = 3;
/// The widths within which breakpoints are audited, unless viewports are given.
const ANY_SCREEN: RangeInclusive<u32> = 320..=1920;

/// One of the two tabs of a survey.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Visit {
    /// The one that is measured, and that the script runs in.
    Looking,
    /// The one in which controls are tried.
    Trying,
}

/// Decides what a survey is to look at, and takes what it saw.
pub trait Examiner: Send {
    /// Takes an observation of a tab.
    fn observe(&mut self, visit: Visit, observation: &Observation);

    /// The viewports to survey besides the given ones, for a page with these media queries.
    fn further_viewports(&mut self, queries: &[String]) -> Vec<Viewport>;

    /// Whether the screen shows a sign of loading that is worth waiting for.
    fn is_loading(&self, visit: Visit) -> bool;

    /// Takes note that the signs of loading have stayed for so many seconds, and are not to be
    /// waited for again.
    fn stop_waiting(&mut self, visit: Visit, seconds: f64);

    /// The pictures to take of a view next. It is asked again until it wants none.
    fn wants(&self, view: &Screenful) -> Vec<Ink>;

    /// Takes a view with its pictures.
    fn look(&mut self, view: &Screenful);

    /// The elements to trace in the view that it took last: one for each new issue.
    fn inquiries(&self, view: &Screenful) -> Vec<Inquiry>;

    /// Takes the answer to an inquiry.
    fn note_origin(&mut self, inquiry: &Inquiry, origin: Origin);

    /// Whether a control can be clicked without a risk to the user's data.
    fn is_safe(&self, control: &TrialCandidate) -> bool;

    /// Those of a page's controls that are to be tried. It gives none twice.
    fn choose(&mut self, controls: &[TrialCandidate]) -> Vec<TrialCandidate>;

    /// Takes note that what a tab observes from now on is the doing of a click.
    fn begin_trial(&mut self, visit: Visit);

    /// Takes what a click has led to. Tells whether it found a fault, and wants a still of it.
    fn note_faults(&mut self, visit: Visit, trial: &Trial) -> bool;

    /// Takes the end of a trial. One whose click did nothing has a still.
    fn end_trial(&mut self, trial: &Trial);

    /// Takes note that the survey ends early, and why.
    fn give_up(&mut self, why: &str);

    /// Takes note of something that could not be surveyed.
    fn miss(&mut self, what: String);
}

/// An issue of an earlier audit, which this one must look for in the same place.
#[derive(Debug, Clone)]
pub struct EarlierIssue {
    /// Its id.
    pub id: String,
    /// Its kind.
    pub kind: String,
    /// Where its screenshot was taken.
    pub spot: Option<AuditPosition>,
}

/// What an audit is asked.
#[derive(Debug, Clone, Default)]
pub struct AuditOptions {
    /// The viewports that the user gave. Breakpoints outside them are not audited.
    pub viewports: Vec<Viewport>,
    /// The findings to leave out.
    pub ignore: Vec<Ignore>,
    /// The issues that are open.
    pub earlier: Vec<EarlierIssue>,
}

/// Judges one survey.
#[derive(Debug, Default)]
pub struct Auditor {
    brief: AuditOptions,
    tabs: [Tab; 2],
    readings: ContrastCache,
    defects: Defects,
    /// What is ignored, by the index of the entry that ignores it.
    ignored: Vec<(usize, Issue)>,
    /// The loaders that each tab no longer waits for.
    stuck: [Vec<AuditFinding>; 2],
    /// Each view, and its time if it has a still.
    views: Vec<(AuditPosition, Option<f64>)>,
    texts: HashSet<String>,
    garbage: Vec<GarbageText>,
    broken_images: HashSet<String>,
    /// What the engine's checks found after clicks.
    provoked: Vec<(Issue, AuditPosition)>,
    chosen: Vec<TrialCandidate>,
    tried: Vec<ReportedElement>,
    skipped: Vec<TrialCandidate>,
    withholdings: Withholdings,
    unobserved: Vec<String>,
    doors: doors::Doors,
    is_cut_short: bool,
}

/// A text that looks like garbage, where a still shows it.
#[derive(Debug)]
struct GarbageText {
    text: String,
    is_code: bool,
    place: Rect,
    t: f64,
    spot: AuditPosition,
}

impl Auditor {
    /// An auditor that has seen nothing yet.
    pub fn new(brief: AuditOptions) -> Self {
        Self { brief, ..Self::default() }
    }

    /// The entry that ignores a finding.
    fn ignoring(&self, finding: &AuditFinding) -> Option<(usize, Issue)> {
        let (message, selector) = (finding.message.clone(), Some(finding.part.selector.clone()));
        let issue = Issue { message, selector, ..finding.blank_issue() };
        let mut entries = self.brief.ignore.iter().enumerate();
        // An id stands for a whole issue, and so is matched once the findings have been joined.
        let index = entries.position(|(index, entry)| {
            entry.id.is_none() && entry.matches(&issue, finding.part.ignored.contains(&index))
        });
        Some((index?, issue))
    }

    fn record(&mut self, finding: AuditFinding, t: f64, spot: AuditPosition, pictured: bool) {
        match self.ignoring(&finding) {
            Some((_, issue)) if self.ignored.iter().any(|(_, known)| known.id == issue.id) => {}
            Some(ignored) => self.ignored.push(ignored),
            None => self.defects.add(DefectSighting { finding, t, spot, pictured }),
        }
    }

    /// The loaders on screen that have outlasted the wait for them.
    fn stuck_loaders(&self) -> Vec<AuditFinding> {
        let stuck = &self.stuck[Visit::Looking as usize];
        if stuck.is_empty() {
            return Vec::new();
        }
        let still = |loader: AuditFinding| {
            let observed = stuck.iter().find(|it| it.subject == loader.subject)?.observed.clone();
            Some(loader.measured(observed))
        };
        self.tabs[Visit::Looking as usize].loaders().into_iter().filter_map(still).collect()
    }

    fn new_garbage<'a>(
        &self,
        view: &'a Screenful,
    ) -> impl Iterator<Item = (&'a measure::Writing, Rect)> {
        let texts = view.layout.texts.iter().filter(|text| {
            !garbage::find(&text.part.name, None).is_empty()
                && self.garbage.iter().all(|known| known.text != text.part.name)
        });
        texts.filter_map(|text| Some((text, text.place()?)))
    }

    fn wants_still(&self, view: &Screenful) -> bool {
        let is_overview = view.spot.screen == 1 && self.brief.is_principal(view.spot.viewport);
        let is_filmed =
            self.views.first().is_some_and(|(first, _)| first.viewport == view.spot.viewport);
        let lacks_still = |finding: &AuditFinding| {
            is_in_view(finding, view)
                && !self.defects.shows(finding)
                && self.ignoring(finding).is_none()
        };
        is_overview
            || is_filmed
            || self.views.is_empty()
            || self.brief.earlier.iter().any(|issue| issue.spot == Some(view.spot))
            || self.new_garbage(view).next().is_some()
            || self.readings.findings(view).iter().chain(&self.stuck_loaders()).any(lacks_still)
    }
}

impl AuditOptions {
    /// The viewports at which a page is loaded afresh and its controls are tried.
    pub fn principal(&self) -> Vec<Viewport> {
        if self.viewports.is_empty() {
            vec![(1280, 720), (390, 844)]
        } else {
            self.viewports.clone()
        }
    }

    fn is_principal(&self, viewport: Viewport) -> bool {
        self.principal().contains(&viewport)
    }
}

fn is_in_view(finding: &AuditFinding, view: &Screenful) -> bool {
    let seen = |place| measure::common(place, view.layout.screen);
    finding.place.is_some_and(|place| {
        seen(place).is_some_and(|it| it.height >= place.height.min(100.0) - 1.0)
    })
}

impl Examiner for Auditor {
    fn observe(&mut self, visit: Visit, observation: &Observation) {
        self.tabs[visit as usize].observe(observation);
        self.withholdings.observe(observation);
        if let (Visit::Looking, Observation::Request(request)) = (visit, observation) {
            self.doors.note_request(request);
        }
    }

    fn further_viewports(&mut self, queries: &[String]) -> Vec<Viewport> {
        let given = || self.brief.viewports.iter().map(|(width, _)| *width);
        let range = given().min().zip(given().max()).map_or(ANY_SCREEN, |(from, to)| from..=to);
        let (mut viewports, left_out) = widths::around_breakpoints(queries, &range);
        if left_out > 0 {
            self.miss(format!(
                "the page's {} that it uses least",
                counted(left_out as u64, "breakpoint")
            ));
        }
        viewports.extend(self.brief.viewports.is_empty().then_some(widths::NARROWEST));
        // The breakpoint that led to an issue may be gone, and the issue still be there.
        viewports.extend(self.brief.earlier.iter().filter_map(|issue| Some(issue.spot?.viewport)));
        viewports.retain(|(width, _)| self.brief.principal().iter().all(|it| it.0 != *width));
        viewports.sort_unstable();
        viewports.dedup();
        viewports
    }

    fn is_loading(&self, visit: Visit) -> bool {
        let is_known = |loader: &AuditFinding| {
            self.stuck[visit as usize].iter().any(|it| it.subject == loader.subject)
        };
        let loaders = self.tabs[visit as usize].loaders();
        loaders.iter().any(|loader| !is_known(loader) && self.ignoring(loader).is_none())
    }

    fn stop_waiting(&mut self, visit: Visit, seconds: f64) {
        let measured = |loader: AuditFinding| {
            let observed = format!("{} for over {seconds:.0} s", called(&loader.part));
            loader.measured(observed)
        };
        let loaders = self.tabs[visit as usize].loaders();
        self.stuck[visit as usize].extend(loaders.into_iter().map(measured));
    }

    fn wants(&self, view: &Screenful) -> Vec<Ink> {
        match view.pictures.len() {
            0 if self.readings.has_questions(view) => vec![Ink::Plain, Ink::Bare],
            0 if self.wants_still(view) => vec![Ink::Plain],
            2 => self.readings.further_pictures(view),
            _ => Vec::new(),
        }
    }

    fn look(&mut self, view: &Screenful) {
        let (t, spot, has_still) = (view.t, view.spot, !view.pictures.is_empty());
        for finding in self.readings.conclude(view).into_iter().chain(self.stuck_loaders()) {
            let pictured = has_still && is_in_view(&finding, view);
            self.record(finding, t, spot, pictured);
        }
        let garbage = self.new_garbage(view).map(|(text, place)| GarbageText {
            text: text.part.name.clone(),
            is_code: text.code,
            place,
            t,
            spot,
        });
        let garbage: Vec<_> = garbage.collect();
        self.garbage.extend(garbage);
        self.views.push((spot, has_still.then_some(t)));
        self.texts.extend(view.layout.texts.iter().map(|text| text.part.selector.clone()));
        self.broken_images.extend(view.layout.broken_images.iter().map(|it| it.url.clone()));
        self.doors.note(&view.layout.doors);
        for frame in &view.layout.frames {
            self.miss(format!("the layout and controls inside {frame}"));
        }
    }

    fn inquiries(&self, view: &Screenful) -> Vec<Inquiry> {
        self.defects.inquiries(view)
    }

    fn note_origin(&mut self, inquiry: &Inquiry, origin: Origin) {
        self.defects.0[inquiry.defect].best.finding.origin = Some(Box::new(origin));
    }

    fn is_safe(&self, control: &TrialCandidate) -> bool {
        !controls::is_destructive(control)
    }

    fn choose(&mut self, controls: &[TrialCandidate]) -> Vec<TrialCandidate> {
        let before = self.chosen.len();
        for control in controls {
            let ReportedElement { selector, family, name, .. } = &control.part;
            let is_alike =
                |it: &&TrialCandidate| it.part.family == *family && it.part.name == *name;
            let mut known = self.chosen.iter().chain(&self.skipped).filter(is_alike);
            if known.clone().count() >= MAX_ALIKE || known.any(|it| it.part.selector == *selector) {
                continue;
            }
            if !self.is_safe(control) {
                self.skipped.push(control.clone());
            } else if self.chosen.len() < MAX_CONTROLS {
                self.chosen.push(control.clone());
            } else {
                self.miss(format!("the controls after the first {MAX_CONTROLS}"));
                self.skipped.push(control.clone());
            }
        }
        self.chosen[before..].to_vec()
    }

    fn begin_trial(&mut self, visit: Visit) {
        self.tabs[visit as usize].forget_events();
    }

    fn note_faults(&mut self, visit: Visit, trial: &Trial) -> bool {
        let mut faults =
            if trial.held { Vec::new() } else { self.tabs[visit as usize].faults(trial.filled) };
        faults.retain(|fault| self.provoked.iter().all(|(known, _)| known.id != fault.id));
        let wants_still = !faults.is_empty();
        for fault in faults.into_iter().map(harm::graded) {
            let what = tab::told(&fault);
            let message = format!("{what} after a click on {}", called(&trial.control.part));
            let place = fault.place.or(Some(trial.control.part.rect));
            let issue = Issue { message, place, start_s: trial.t, end_s: trial.t, ..fault };
            self.provoked.push((issue, trial.spot));
        }
        wants_still
    }

    fn end_trial(&mut self, trial: &Trial) {
        self.tried.push(trial.control.part.clone());
        self.withholdings.note(trial);
        self.doors.note_trial(trial);
        if let Some(dead) = controls::finding(trial) {
            self.record(dead, trial.t, trial.spot, true);
        }
    }

    fn give_up(&mut self, why: &str) {
        self.is_cut_short = true;
        self.miss(format!("the rest of the audit, because {why}"));
    }

    fn miss(&mut self, what: String) {
        if !self.unobserved.contains(&what) {
            self.unobserved.push(what);
        }
    }
}
