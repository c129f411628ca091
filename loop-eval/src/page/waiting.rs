//! What tells the user to wait.

use std::ops::Range;

use super::{Page, Spot};
use crate::text::word::{WordSet, pieces};

static SPINNER: WordSet = WordSet::new("spinner spin loader loading skeleton throbber busy");

/// Words for the box that a spinner would lie over, which is there when that is not.
static WRAPPER: WordSet = WordSet::new("nested parent");

static PULSE: WordSet = WordSet::new("pulse shimmer placeholder");

impl Page<'_> {
    /// Whether an element is, or holds, a blank grey box of the kind that stands in for content.
    fn has_grey_bars(&self, index: usize) -> bool {
        let is_bar = |index: usize| {
            let (element, rect) = (self.element(index)?, self.node(index).rect);
            let behind = self.backdrop(self.parent(index)?).unwrap_or([u8::MAX; 3]);
            let fill = element.background.over(behind);
            let is_grey = fill != behind && fill.iter().max()? - fill.iter().min()? <= 36;
            let is_shimmer = element.patterned && rect.width >= 3.0 * rect.height;
            Some((is_grey || is_shimmer) && !element.floating && rect.width >= 32.0)
        };
        self.subtree(index).take(40).any(|it| is_bar(it) == Some(true))
    }

    /// Whether a bar has a scale and a filling that stands still. Some libraries leave its value out.
    fn is_gauge(&self, index: usize) -> bool {
        self.attribute(index, "aria-valuemax").is_some()
            && self.subtree(index).len() > 1
            && !self.subtree(index).any(|it| self.element(it).is_some_and(|it| it.animated))
    }

    /// Whether an element that has a spinner's name holds only the page's own content.
    fn wraps_content(&self, index: usize) -> bool {
        let text = self.text_of(index).to_lowercase();
        let first = pieces(&text).next();
        first.is_some_and(|it| !it.ends_with("ing"))
            && !["wait", "moment", "…", "..."].iter().any(|it| text.contains(it))
            && self.is_called(index, &WRAPPER)
            && !self.subtree(index).any(|it| self.element(it).is_some_and(|it| it.animated))
    }

    /// What tells the user to wait: a marked or spinning element, or a text such as "Saving…".
    pub(crate) fn spinners(&self, scope: &Range<usize>) -> Vec<Spot> {
        let certainty = |index: usize| {
            let (element, rect, text) =
                (self.element(index)?, self.node(index).rect, self.text_of(index));
            let is_endless = self.role(index) == "progressbar"
                && self.attribute(index, "aria-valuenow").is_none()
                && !self.is_gauge(index);
            let is_busy = self.attribute(index, "aria-busy") == Some("true");
            let is_called = self.is_called(index, &SPINNER)
                && text.len() <= 60
                && !self.wraps_content(index)
                && (!text.is_empty()
                    || element.animated
                    || element.background.solid().is_some()
                    || self.subtree(index).len() > 1
                    || self.tag(index) == "img"
                    || element.border.solid().is_some());
            let is_ring =
                element.border.solid().is_some() && (rect.width - rect.height).abs() < 2.0;
            match () {
                () if !self.is_shown(index) => None,
                () if is_endless || is_busy || is_called => Some(true),
                () if element.animated && text.is_empty() && self.has_grey_bars(index) => {
                    Some(self.is_late(index) || self.is_called(index, &PULSE))
                }
                () if element.animated
                    && text.is_empty()
                    && rect.width.max(rect.height) <= 160.0 =>
                {
                    Some(is_ring || self.is_late(index))
                }
                () => None,
            }
        };
        let found =
            self.outermost(scope.clone().filter(|index| certainty(*index).is_some()).collect());
        let mut spots: Vec<Spot> = found
            .iter()
            .map(|index| Spot {
                sure: certainty(*index) == Some(true),
                ..self.element_spot(*index)
            })
            .collect();
        let says_wait = |line: &Spot| {
            let text = self.value(line).to_lowercase();
            let first = pieces(&text).next().unwrap_or("");
            let trails_off = ["…", "..."].iter().any(|dots| {
                // "Importing… 60%"
                text.rsplit_once(dots).is_some_and(|(_, rest)| !rest.contains(char::is_alphabetic))
            });
            text == "loading"
                || text.starts_with("please wait")
                || (trails_off && text.len() <= 50 && first.ends_with("ing"))
        };
        if spots.iter().all(|spot| !spot.sure) {
            spots
                .extend(self.lines().filter(|line| scope.contains(&line.entry) && says_wait(line)));
        }
        spots
    }
}
