//! Toasts, alerts and inline messages, and whether they tell of an error or of success.

use std::ops::Range;

use super::{Page, Spot};
use crate::text::gist;
use crate::text::word::{WordSet, pieces};
use loop_formula::Colour;
use loop_formula::Pattern;
use loop_formula::{Kind, Tone};

static TOAST: WordSet = WordSet::new("toast snackbar snack notification flash growl alert banner");
static MESSAGE: WordSet = WordSet::new(
    "message notice status feedback callout error warning success confirmation invalid",
);

/// For each tone: the words of classes and attributes that mark it, and its colours.
static MARKS: [(Tone, WordSet, &[Colour]); 3] = [
    (
        Tone::Error,
        WordSet::new("error danger fail failure invalid destructive critical bad"),
        &[Colour::Red],
    ),
    (Tone::Success, WordSet::new("success ok positive good"), &[Colour::Green]),
    (Tone::Warning, WordSet::new("warning warn caution"), &[Colour::Yellow, Colour::Orange]),
];

/// Wording that reports a fault, wherever it stands.
const FAULTS: &[&str] = &[
    "error",
    "errors",
    "failed",
    "failure",
    "declined",
    "denied",
    "rejected",
    "invalid",
    "incorrect",
    "unable to",
    "could not",
    "couldn t",
    "went wrong",
    "oops",
    "unsuccessful",
    "timed out",
    "try again",
    "not found",
    "unauthorized",
    "unauthorised",
    "forbidden",
    "exception",
    "wrong password",
    "not saved",
    "not sent",
    "wasn t",
    "didn t work",
    "didn t go",
];
/// Wording that reports a fault where it is red, or in a message.
const COMPLAINTS: &[&str] = &[
    "required",
    "must",
    "cannot",
    "can t",
    "please enter",
    "please provide",
    "please select",
    "please choose",
    "please fill",
    "enter a valid",
    "not valid",
    "isn t",
    "doesn t",
    "don t match",
    "do not match",
    "does not",
    "too short",
    "too long",
    "too many",
    "already",
    "expired",
    "unavailable",
    "not available",
    "wrong",
    "missing",
    "problem",
    "sorry",
    "insufficient",
    "not allowed",
    "offline",
    "unknown",
    "not recognised",
    "not recognized",
    "refused",
    "lost",
];
const CONFIRMATIONS: &[&str] = &[
    "thank you",
    "thanks",
    "success",
    "successful",
    "successfully",
    "succeeded",
    "confirmed",
    "confirmation",
    "complete",
    "completed",
    "welcome",
    "saved",
    "done",
    "signed in",
    "logged in",
    "signed up",
    "signed out",
    "logged out",
    "placed",
    "paid",
    "sent",
    "submitted",
    "received",
    "created",
    "added",
    "updated",
    "booked",
    "reserved",
    "approved",
    "accepted",
    "subscribed",
    "registered",
    "uploaded",
    "imported",
    "exported",
    "finished",
    "applied",
    "deleted",
    "removed",
    "copied",
    "published",
    "all set",
    "congratulations",
    "on its way",
    "on the list",
    "you re in",
    "check your inbox",
    "check your email",
    "receipt",
];
/// Wording that asks for something that was left out or was wrong.
const DEMANDS: &[&str] = &[
    "enter", "provide", "fill", "choose", "select", "pick", "add", "first", "needs", "should",
    "has to", "at least",
];
const DENIALS: &[&str] = &[
    "no", "0", "zero", "without", "not", "t", "never", "any", "if", "once", "when", "be", "until",
];

/// The longest text that is still a message.
const LONGEST: usize = 320;

/// Whether a text has one of these phrases, other than as in "0 errors", "Errors: 0" or "not saved".
fn says(text: &str, phrases: &[&str]) -> bool {
    let text = text.to_lowercase();
    let words: Vec<&str> = pieces(&text).collect();
    phrases.iter().any(|phrase| {
        let length = phrase.split(' ').count();
        words.windows(length).enumerate().any(|(at, window)| {
            window.iter().copied().eq(phrase.split(' '))
                && !words[at.saturating_sub(2)..at]
                    .iter()
                    .any(|before| DENIALS.contains(before) && (length == 1 || *before == "if"))
                && words.get(at + length) != Some(&"0")
        })
    })
}

/// How a tone was told.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Basis {
    Colour,
    /// A complaint that may as well be a hint: "must be 8 characters".
    Hint,
    Wording,
    /// The markup, or wording and colour together.
    Certain,
}

impl Page<'_> {
    /// The tone of an element's text, with what tells it.
    pub(super) fn tone(&self, index: usize) -> Option<(Tone, Basis)> {
        let text = self.text_of(index);
        // Wrappers that hold nothing else are a part of the message.
        let wrappers = self.upwards(index).skip(1).take(3).take_while(|above| {
            self.text_of(*above).len() <= text.len() + 2 && self.tag(*above) != "body"
        });
        let parts: Vec<usize> = self
            .elements(&self.subtree(index))
            .take(12)
            .chain(wrappers)
            .filter(|part| !self.is_control(*part))
            .collect();
        let is_marked = |part: &usize, nouns: &WordSet| {
            let kinds = [
                "data-type",
                "data-variant",
                "data-severity",
                "data-status",
                "data-kind",
                "data-level",
                "data-tone",
                "data-state",
            ];
            self.is_called(*part, nouns)
                || self
                    .names(*part)
                    .classes
                    .iter()
                    .any(|class| nouns.any(class) && class.len() <= 2)
                || kinds
                    .iter()
                    .filter_map(|name| self.attribute(*part, name))
                    .any(|value| nouns.any(&crate::text::word::words(value)))
        };
        let marked = MARKS.iter().find(|(_, nouns, _)| {
            parts.iter().any(|part| self.is_shown(*part) && is_marked(part, nouns))
        });
        let colours: Vec<Colour> = parts
            .iter()
            .filter_map(|part| self.element(*part))
            .flat_map(|element| [element.background, element.border, element.colour])
            .filter_map(|colour| colour.solid())
            .map(Colour::of)
            .collect();
        let coloured = MARKS
            .iter()
            .find(|(_, _, own)| colours.iter().any(|colour| own.contains(colour)))
            .map(|(tone, ..)| *tone);
        let (faults, complains) = (says(text, FAULTS), says(text, COMPLAINTS));
        let is_red = coloured == Some(Tone::Error);
        match marked.map(|(tone, ..)| *tone) {
            Some(Tone::Success) if faults => Some((Tone::Error, Basis::Colour)),
            // An element that is kept for errors is also used to say that there are none.
            Some(Tone::Error)
                if !faults && !complains && text.to_lowercase().contains("errors") =>
            {
                None
            }
            Some(tone) => Some((tone, Basis::Certain)),
            None if is_red && (faults || complains) => Some((Tone::Error, Basis::Certain)),
            None if faults => Some((Tone::Error, Basis::Wording)),
            None if says(text, CONFIRMATIONS) => Some((Tone::Success, Basis::Wording)),
            None if text.to_lowercase().starts_with("warning") => {
                Some((Tone::Warning, Basis::Wording))
            }
            None if complains && coloured.is_none() => Some((Tone::Error, Basis::Hint)),
            None => coloured.map(|tone| (tone, Basis::Colour)),
        }
    }

    /// Whether an element is a toast or an alert: marked as one, or small and come up over the page.
    pub(super) fn is_toast(&self, index: usize) -> bool {
        let Some(element) = self.element(index) else { return false };
        let (text, rect) = (self.text_of(index), self.node(index).rect);
        let has_popped_up = || {
            element.floating
                && rect.height <= 160.0
                && text.contains(char::is_alphabetic)
                && text.lines().count() <= 4
                && self.is_late(index)
                && !self.subtree(index).any(|inner| {
                    self.is_list(inner) && self.subtree(inner).any(|item| self.tag(item) == "a")
                })
                && ![
                    Kind::Menu,
                    Kind::Tooltip,
                    Kind::Badge,
                    Kind::Header,
                    Kind::Navigation,
                    Kind::Dialog,
                    Kind::Label,
                ]
                .iter()
                .any(|kind| self.is_marked(index, *kind))
        };
        self.could_be_message(index)
            && (matches!(self.role(index), "alert" | "status")
                || element.attributes.contains_key("native")
                || self.is_called(index, &TOAST)
                || element.attributes.keys().any(|name| name.ends_with("toast"))
                || has_popped_up())
    }

    fn could_be_message(&self, index: usize) -> bool {
        let text = self.text_of(index);
        !text.is_empty()
            && text.len() <= LONGEST
            && !self.is_in_control(index)
            && !self.subtree(index).any(|inner| self.is_field(inner))
    }

    fn is_message(&self, index: usize) -> bool {
        self.is_toast(index)
            || (self.could_be_message(index)
                && (self.attribute(index, "aria-live").is_some()
                    || self.is_called(index, &MESSAGE)))
    }

    /// Whether a spot is in a message, which is shown for a while and may be left over from earlier.
    pub(crate) fn is_in_message(&self, spot: &Spot) -> bool {
        self.upwards(spot.entry).take(4).any(|above| self.is_message(above))
    }

    /// One element for each message: the outermost, unless it is a tray that holds several.
    fn marked_messages(&self, scope: &Range<usize>) -> Vec<usize> {
        let all: Vec<usize> =
            self.elements(scope).filter(|index| self.is_message(*index)).collect();
        let is_tray = |index: &usize| {
            let inner: Vec<usize> = all
                .iter()
                .copied()
                .filter(|other| other != index && self.subtree(*index).contains(other))
                .collect();
            self.outermost(inner).len() > 1
        };
        self.outermost(all.iter().copied().filter(|index| !is_tray(index)).collect())
    }

    /// The messages of a kind, with a tone or saying something.
    pub(crate) fn messages(
        &self,
        kind: Kind,
        tone: Option<Tone>,
        saying: Option<&Pattern>,
        scope: &Range<usize>,
    ) -> Vec<Spot> {
        let marked = self.marked_messages(scope);
        let is_outside = |spot: &Spot| {
            !marked.iter().any(|message| self.subtree(*message).contains(&spot.entry))
        };
        // Plain text is a message too, if its tone or what it says makes it the one that is meant.
        let plain: Vec<Spot> = match (saying, tone) {
            (Some(gist @ Pattern::Gist(_)), _) => {
                let is_prose = |it: &Spot| {
                    let is_caption = self
                        .upwards(it.entry)
                        .take(2)
                        .any(|up| matches!(self.tag(up), "label" | "th" | "legend"));
                    !self.is_in_control(it.entry)
                        && !is_caption
                        && self.context(it).split(' ').count()
                            >= if self.is_late(it.entry) { 2 } else { 4 }
                };
                self.find_text(gist, scope).into_iter().filter(is_prose).collect()
            }
            (Some(pattern), _) => self.find_text(pattern, scope),
            (None, Some(_)) => self
                .lines()
                .filter(|line| scope.contains(&line.entry) && self.could_tell(line))
                .collect(),
            (None, None) => Vec::new(),
        };
        let plain = plain.into_iter().filter(is_outside).map(|spot| (spot.entry, false));
        let judge = |(index, is_marked): (usize, bool)| {
            let is_late = self.is_late(index);
            let is_toast = is_marked && self.subtree(index).any(|inner| self.is_toast(inner));
            let is_of_kind = kind == Kind::Message
                || is_toast
                || (kind == Kind::Banner && is_marked)
                || (saying.is_some()
                    && is_late
                    && !(kind == Kind::Toast && self.is_under_field(index)));
            let has_tone = match (tone, tone.and_then(|_| self.tone(index))) {
                (None, _) => true,
                (wanted, seen)
                    if saying.is_some() && seen.is_none_or(|(seen, _)| Some(seen) == wanted) =>
                {
                    true
                }
                (wanted, Some((seen, basis))) if Some(seen) == wanted => {
                    self.is_convincing(index, basis, is_marked, is_late)?
                }
                _ => return None,
            };
            let is_candidate =
                is_of_kind || saying.is_some() || (is_late && has_tone && tone.is_some());
            is_candidate.then(|| Spot { sure: is_of_kind && has_tone, ..self.element_spot(index) })
        };
        let mut spots: Vec<Spot> =
            marked.iter().map(|index| (*index, true)).chain(plain).filter_map(judge).collect();
        spots.sort_by_key(|spot| spot.entry);
        spots.dedup_by_key(|spot| spot.entry);
        spots
    }

    /// Whether a text belongs to a field, as a hint does, and so is no toast.
    fn is_under_field(&self, index: usize) -> bool {
        let beside = self.parent(index).filter(|it| !matches!(self.tag(*it), "body" | "main"));
        beside.is_some_and(|parent| self.subtree(parent).any(|it| self.is_field(it)))
    }

    /// Whether a word tells how one item of several stands, as "Rejected" does on a card.
    fn is_standing(&self, index: usize) -> bool {
        !self.text_of(index).contains(' ')
            && (self.tag(index) == "span" || self.is_marked(index, Kind::Badge))
            && !self.is_under_field(index)
            && self.rank(&self.element_spot(index)).is_some_and(|(_, count)| count > 1)
    }

    /// A quick test that spares most lines of a large page a closer look.
    fn could_tell(&self, line: &Spot) -> bool {
        let is_tinted = |element: &crate::scene::Element| {
            [element.colour, element.background]
                .iter()
                .filter_map(|colour| colour.solid())
                .any(|rgb| matches!(Colour::of(rgb), Colour::Red | Colour::Green))
        };
        let text = self.value(line);
        text.len() <= LONGEST
            && text.contains(char::is_alphabetic)
            && !self.is_in_control(line.entry)
            && !matches!(self.tag(line.entry), "label" | "th" | "code")
            && (self.is_late(line.entry)
                || self.is_heading(line.entry)
                || self.element(line.entry).is_some_and(is_tinted)
                || opens_with_fault(text))
    }

    /// Whether a tone is sure (true), possible (false) or no tone at all, given where it was found.
    fn is_convincing(
        &self,
        index: usize,
        basis: Basis,
        is_marked: bool,
        is_late: bool,
    ) -> Option<bool> {
        let text = self.text_of(index);
        let is_data =
            || self.upwards(index).take(4).any(|above| matches!(self.tag(above), "li" | "td"));
        let is_sentence = text.split_whitespace().count() >= 3;
        match basis {
            _ if self.is_standing(index) => None,
            Basis::Certain if is_marked || is_late || is_sentence => Some(true),
            Basis::Wording if is_marked || (opens_with_fault(text) && !is_data()) => Some(true),
            Basis::Wording if is_late && !is_data() => Some(true),
            Basis::Hint if is_marked && is_late => Some(true),
            Basis::Hint if is_late && !is_data() && is_sentence => Some(false),
            Basis::Colour if is_marked => Some(self.is_toast(index) || is_late),
            Basis::Colour if is_late && is_sentence && !is_data() => Some(false),
            _ => None,
        }
    }

    /// A message that came late, and that may say this in other words: one of the two does not
    /// confirm what the other denies or complains of.
    pub(crate) fn paraphrase(&self, gist: &str, scope: &Range<usize>) -> Option<Spot> {
        let complains =
            |text: &str| says(text, FAULTS) || says(text, COMPLAINTS) || gist::denies(text);
        let is_confirmation = says(gist, CONFIRMATIONS) && !complains(gist);
        let could_be = |spot: &Spot| match self.tone(spot.entry) {
            Some((Tone::Success, _)) => is_confirmation || !complains(gist) && !says(gist, DEMANDS),
            Some((Tone::Error, _)) => !is_confirmation,
            _ => true,
        };
        let tones = [None, Some(Tone::Error), Some(Tone::Success), Some(Tone::Warning)];
        let messages =
            tones.into_iter().flat_map(|tone| self.messages(Kind::Message, tone, None, scope));
        let kin = self.lines().filter(|line| {
            scope.contains(&line.entry)
                && !self.is_in_control(line.entry)
                && gist::is_near(gist, self.value(line))
        });
        messages.filter(could_be).chain(kin).find(|spot| self.is_late(spot.entry))
    }

    /// Whether a line confirms that something was done.
    pub(crate) fn confirms(&self, line: &Spot) -> bool {
        let tone = self.tone(line.entry);
        !self.is_in_control(line.entry)
            && matches!(tone, Some((Tone::Success, basis)) if basis > Basis::Colour || self.is_in_message(line))
    }

    pub(crate) fn is_heading_line(&self, line: &Spot) -> bool {
        self.upwards(line.entry).take(2).any(|above| self.is_heading(above))
    }
}

/// Whether a text is a fault report by its very first words, as an error page's is.
fn opens_with_fault(text: &str) -> bool {
    const OPENINGS: &[&str] = &[
        "error:",
        "error response",
        "oops",
        "something went wrong",
        "failed to",
        "could not",
        "couldn't",
        "couldn’t",
        "unable to",
        "an error",
        "internal server error",
        "404",
        "500 ",
        "page not found",
        "application error",
        "uncaught",
    ];
    let start: String = text.chars().take(24).flat_map(char::to_lowercase).collect();
    start == "error" || OPENINGS.iter().any(|opening| start.starts_with(opening))
}
