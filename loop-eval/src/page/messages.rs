//! Finding toasts, alerts and inline messages.

use std::ops::Range;

use loop_formula::{Colour, Kind, Pattern, Tone};

use super::phrasing::{self, COMPLAINTS, DEMANDS, FAULTS, opens_with_fault, says};
use super::tone::{Basis, ERROR};
use super::{Page, Spot};
use crate::text::word::WordSet;
use crate::text::{gist, moment};

static TOAST: WordSet = WordSet::new("toast snackbar snack notification flash growl alert banner");
static MESSAGE: WordSet = WordSet::new(
    "message notice status feedback callout error warning success confirmation invalid",
);

/// The classes and attributes by which component libraries mark all of one toast.
const TOAST_CLASSES: &[&str] = &[
    "toast",
    "alert",
    "Toastify__toast",
    "MuiSnackbar-root",
    "ant-message-notice",
    "ant-notification-notice",
    "el-message",
    "el-notification",
    "p-toast-message",
    "mantine-Notification-root",
];
const TOAST_ATTRIBUTES: &[&str] = &["data-sonner-toast", "data-swipe-direction"];

/// What floats over a page and is no toast.
const OTHER_LAYERS: &[Kind] = &[
    Kind::Menu,
    Kind::Tooltip,
    Kind::Badge,
    Kind::Header,
    Kind::Navigation,
    Kind::Dialog,
    Kind::Label,
];

/// The longest text that is a message without being plainly marked as one.
const LONGEST: usize = 320;
/// The most nodes that a field has around it, with its label and its hint.
const FIELD_GROUP: usize = 60;

impl Page<'_> {
    /// Whether an element is a toast or an alert: marked as one, or small and come up over the page.
    fn is_toast(&self, index: usize) -> bool {
        let Some(element) = self.element(index) else { return false };
        !self.text_of(index).is_empty()
            && (self.is_whole_message(index)
                || self.is_called(index, &TOAST)
                || element.attributes.keys().any(|name| name.ends_with("toast"))
                || self.has_popped_up(index))
            && !self.is_validation_bubble(index)
            && !self.is_in_question(index)
            && self.could_be_message(index)
    }

    /// Whether a few words have come up over what was there.
    pub(super) fn has_popped_up(&self, index: usize) -> bool {
        let text = self.text_of(index);
        self.floats(index)
            && self.node(index).rect.height <= 160.0
            && text.contains(char::is_alphabetic)
            && text.lines().count() <= 4
            && self.is_late(index)
            && !self.subtree(index).any(|inner| {
                self.is_list(inner) && self.subtree(inner).any(|item| self.tag(item) == "a")
            })
            && !OTHER_LAYERS.iter().any(|kind| self.is_marked(index, *kind))
    }

    /// Whether the markup says that an element is all of one message, with its title and its body.
    pub(super) fn is_whole_message(&self, index: usize) -> bool {
        let mut classes = self.entries[index].class.split(' ');
        matches!(self.role(index), "alert" | "status")
            || self.attribute(index, "native").is_some()
            || TOAST_ATTRIBUTES.iter().any(|name| self.attribute(index, name).is_some())
            || classes.any(|class| TOAST_CLASSES.contains(&class))
    }

    /// Whether an entry is in a native `confirm()` or `prompt()`, which asks and does not tell.
    pub(super) fn is_in_question(&self, index: usize) -> bool {
        let mut kinds = self.upwards(index).take(2).filter_map(|it| self.attribute(it, "native"));
        kinds.any(|kind| !matches!(kind, "" | "alert"))
    }

    fn could_be_message(&self, index: usize) -> bool {
        let text = self.text_of(index);
        let may_be_long = || {
            (self.is_whole_message(index) && self.role(index) != "status")
                || (self.is_called(index, &ERROR) && says(text, FAULTS))
        };
        let is_badge = || {
            self.role(index) != "alert"
                && text.split_whitespace().nth(2).is_none()
                && self.is_standing(index)
        };
        !text.is_empty()
            && (text.len() <= LONGEST || may_be_long())
            && !self.is_in_control(index)
            && !moment::is_moment(text)
            && !self.subtree(index).any(|inner| self.is_field(inner))
            && !is_badge()
            && !self.upwards(index).chain(self.children(index)).any(|it| self.is_error_overlay(it))
    }

    fn is_message(&self, index: usize) -> bool {
        self.is_toast(index)
            || ((self.attribute(index, "aria-live").is_some()
                || self.is_whole_message(index)
                || self.is_called(index, &MESSAGE))
                && self.could_be_message(index))
    }

    /// Whether a spot is in a message, which is shown for a while and may be left over from earlier.
    pub(crate) fn is_in_message(&self, spot: &Spot) -> bool {
        self.upwards(spot.entry).take(4).any(|above| self.is_message(above))
    }

    /// One element for each message: the outermost, unless it is a tray that holds several.
    fn marked_messages(&self, scope: &Range<usize>) -> Vec<usize> {
        let all: Vec<usize> = self.elements(scope).filter(|it| self.is_message(*it)).collect();
        // From the last to the first, so that each finds those that it holds on top of the stack,
        // with how many messages each is, and how many of those are marked as whole.
        let mut stack: Vec<(usize, usize, usize)> = Vec::new();
        let mut single = Vec::new();
        for index in all.into_iter().rev() {
            let (mut messages, mut wholes) = (0, 0);
            while let Some(inner) = stack.pop_if(|it| self.subtree(index).contains(&it.0)) {
                (messages, wholes) = (messages + inner.1, wholes + inner.2);
            }
            if self.is_whole_message(index) {
                (messages, wholes) = (wholes, wholes.max(1));
            }
            single.extend((messages <= 1).then_some(index));
            stack.push((index, messages.max(1), wholes));
        }
        single.reverse();
        self.outermost(single)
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
        let holds_toast = |index: usize| self.subtree(index).any(|inner| self.is_toast(inner));
        let is_outside = |index: &usize| {
            let before = marked[..marked.partition_point(|it| it <= index)].last();
            before.is_none_or(|message| !self.subtree(*message).contains(index))
        };
        // Where the page has such a message, a hint with the wanted words is not the one meant.
        let has_rival = saying.is_some()
            && marked.iter().any(|it| {
                (if kind == Kind::Message { tone.is_some() } else { holds_toast(*it) })
                    && self.is_late(*it)
                    && (tone.is_none() || self.tone(*it).map(|(seen, _)| seen) == tone)
            });
        let is_hint = |index: usize| {
            let is_toneless = || self.tone(index).is_none_or(|it| it.1 == Basis::Hint);
            let is_fixed = || !self.is_late(index) || self.is_under_field(index);
            match (kind, tone) {
                (Kind::Toast, Some(_)) => has_rival || (is_fixed() && is_toneless()),
                (Kind::Toast, None) => has_rival && is_fixed(),
                _ => has_rival && !self.is_late(index) && is_toneless(),
            }
        };
        let plain =
            self.plain_messages(kind, tone, saying, scope).into_iter().map(|spot| spot.entry);
        let plain = plain.filter(is_outside).filter(|it| !is_hint(*it));
        let plain = plain.filter(|it| kind != Kind::Toast || !self.is_content(*it));
        let judge = |(index, is_marked): (usize, bool)| {
            let is_late = self.is_late(index);
            let is_of_kind = kind == Kind::Message
                || (is_marked && (kind == Kind::Banner || holds_toast(index)))
                || (saying.is_some()
                    && is_late
                    && !(kind == Kind::Toast
                        && (self.is_under_field(index)
                            || self.is_validation_bubble(index)
                            || self.came_with_page(index))));
            if !is_of_kind && !is_late && saying.is_none() {
                return None;
            }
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
            let is_candidate = is_of_kind || saying.is_some() || (has_tone && tone.is_some());
            is_candidate.then(|| Spot { sure: is_of_kind && has_tone, ..self.element_spot(index) })
        };
        let all = marked.iter().filter(|it| kind != Kind::Toast || !self.is_in_question(**it));
        let all = all.map(|it| (*it, true)).chain(plain.map(|it| (it, false)));
        let mut spots: Vec<Spot> = all.filter_map(judge).collect();
        if kind != Kind::Toast && tone == Some(Tone::Error) && !spots.iter().any(|it| it.sure) {
            let whole = self.error_overlay().or_else(|| self.error_page());
            spots.splice(0..0, whole.filter(|it| scope.contains(&it.entry)));
        }
        spots.sort_by_key(|spot| spot.entry);
        spots.dedup_by_key(|spot| spot.entry);
        spots
    }

    /// Plain text is a message too, if its tone or what it says makes it the one that is meant.
    fn plain_messages(
        &self,
        kind: Kind,
        tone: Option<Tone>,
        saying: Option<&Pattern>,
        scope: &Range<usize>,
    ) -> Vec<Spot> {
        match (saying, tone) {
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
            (None, Some(_)) => {
                // What was there from the start is no toast.
                let may_be = |it: &Spot| kind != Kind::Toast || self.is_late(it.entry);
                let lines = self.lines().filter(|it| scope.contains(&it.entry));
                lines.filter(|it| may_be(it) && self.could_tell(it)).collect()
            }
            (None, None) => Vec::new(),
        }
    }

    /// The headline of a document that came with an error status. Some hosts serve a working app
    /// with 404, so below 500 only a page that has little on it is sure to be an error.
    fn error_page(&self) -> Option<Spot> {
        let status: u16 =
            self.entries.first()?.node.element()?.attribute("status")?.parse().ok()?;
        let line =
            self.lines().find(|it| self.is_heading_line(it)).or_else(|| self.lines().next())?;
        let is_bare = self.text.lines().count() <= 6 && !self.all().any(|it| self.is_field(it));
        Some(Spot { sure: status >= 500 || is_bare, ..self.element_spot(line.entry) })
    }

    /// Whether a text came with all that is around it, as the prose of a new view does.
    fn came_with_page(&self, index: usize) -> bool {
        let block = self.upwards(index).find(|it| self.lines_of(*it).len() > 6);
        !self.upwards(index).take(5).any(|it| self.floats(it))
            && block
                .is_some_and(|it| self.lines_of(it).iter().take(7).all(|it| self.is_late(it.entry)))
    }

    /// Whether a text belongs to a field, as a hint does, and so is no toast.
    fn is_under_field(&self, index: usize) -> bool {
        let beside = self.parent(index).filter(|it| !matches!(self.tag(*it), "body" | "main"));
        let near = index.saturating_sub(FIELD_GROUP)..index + FIELD_GROUP;
        beside.map(|parent| self.subtree(parent)).is_some_and(|group| {
            (group.start.max(near.start)..group.end.min(near.end)).any(|it| self.is_field(it))
        })
    }

    /// Whether a word or two tell how something stands, as "Rejected" does on a card.
    fn is_standing(&self, index: usize) -> bool {
        let text = self.text_of(index);
        let is_badge = || self.upwards(index).take(2).any(|it| self.is_marked(it, Kind::Badge));
        let is_of_record = || {
            self.item_at(index, &self.all()).is_some_and(|it| self.text_of(it).len() > text.len())
                && !self.upwards(index).take(5).skip(1).any(|it| self.is_whole_message(it))
        };
        text.split_whitespace().nth(2).is_none()
            && !self.is_under_field(index)
            && if text.contains(' ') {
                is_badge() && is_of_record()
            } else {
                is_badge() || is_of_record()
            }
    }

    /// Whether a text is plainly a part of the page or of a dialog, and so no toast.
    fn is_content(&self, index: usize) -> bool {
        let is_part = |it: usize| self.is_heading(it) || self.is_marked(it, Kind::Label);
        let is_data = |it: usize| matches!(self.tag(it), "li" | "td" | "th");
        let is_in_page = self.upwards(index).take(2).any(is_part)
            || self.upwards(index).take(4).any(is_data)
            || self.record_at(index, &self.all()).is_some()
            || self.is_standing(index);
        self.is_in_question(index)
            || moment::is_moment(self.text_of(index))
            || (is_in_page && !self.upwards(index).take(5).any(|it| self.floats(it)))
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
        let stands_out = || self.is_late(line.entry) || self.is_heading(line.entry);
        text.contains(char::is_alphabetic)
            && !self.is_in_control(line.entry)
            && !matches!(self.tag(line.entry), "label" | "th" | "code")
            && ((text.len() <= LONGEST && stands_out())
                || self.element(line.entry).is_some_and(is_tinted)
                || opens_with_fault(text)
                || phrasing::tells_of_failure(text))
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
        let is_data = self.upwards(index).take(4).any(|it| matches!(self.tag(it), "li" | "td"));
        let is_sentence = text.split_whitespace().nth(2).is_some();
        let is_report = || opens_with_fault(text) || phrasing::tells_of_failure(text);
        let has_badge = || {
            let mut parts = self.subtree(index).take(12);
            is_data
                && !is_marked
                && !opens_with_fault(text)
                && parts.any(|it| self.is_marked(it, Kind::Badge))
        };
        match basis {
            _ if self.is_standing(index) || has_badge() => None,
            Basis::Certain if is_marked || is_late || is_sentence || is_report() => Some(true),
            Basis::Wording if is_marked => Some(true),
            Basis::Wording if !is_data && (is_late || opens_with_fault(text)) => Some(true),
            Basis::Wording if !is_data && is_report() => {
                Some(matches!(self.tag(index), "h1" | "h2"))
            }
            // A record, such as a ticket or a line of a log, may only be about an error.
            Basis::Wording if is_report() => {
                let record = self.item_at(index, &self.all()).unwrap_or(index);
                let is_only = self.collection_of(record).is_none_or(|it| it.items.len() == 1);
                let is_all = self.text_of(record) == text;
                let is_sure = (is_all && (is_late || is_only))
                    || (is_late && phrasing::is_labelled_fault(text));
                (is_sure || is_all || (is_late && opens_with_fault(text))).then_some(is_sure)
            }
            Basis::Hint if is_marked && is_late => Some(true),
            Basis::Colour if is_marked => Some(self.is_toast(index) || is_late),
            Basis::Hint | Basis::Colour if is_late && is_sentence && !is_data => Some(false),
            _ => None,
        }
    }

    /// A message that came late, and that may say this in other words: one of the two does not
    /// confirm what the other denies or complains of.
    pub(crate) fn paraphrase(&self, gist: &str, scope: &Range<usize>) -> Option<Spot> {
        let complains = says(gist, FAULTS) || says(gist, COMPLAINTS) || gist::denies(gist);
        let is_confirmation = phrasing::confirms(gist, true) && !complains;
        let could_be = |spot: &Spot| match self.tone(spot.entry) {
            Some((Tone::Success, _)) => is_confirmation || !complains && !says(gist, DEMANDS),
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

    pub(crate) fn is_heading_line(&self, line: &Spot) -> bool {
        self.upwards(line.entry).take(2).any(|above| self.is_heading(above))
    }
}
