//! What is in view with no scrolling, of the page or of a pane.

use super::{Page, Spot, Truncation};

impl Page<'_> {
    /// How much of an element or a run must be scrolled to.
    fn offscreen(&self, index: usize) -> Truncation {
        let is_framed_out = self.upwards(index).any(|above| {
            self.tag(above) == "iframe" && self.attribute(above, "offscreen") == Some("all")
        });
        let of_run =
            || self.said_of(self.node(index), self.entries[index].parent?, "offscreen-runs");
        match self.attribute(index, "offscreen").or_else(of_run) {
            _ if is_framed_out => Truncation::All,
            Some("all") => Truncation::All,
            Some(_) => Truncation::Part,
            None => Truncation::None,
        }
    }

    /// Whether any of a spot is in view. Nothing if it is a part of a text of which only some is.
    pub(super) fn is_in_view(&self, spot: &Spot) -> Option<bool> {
        let rect = self.rect(spot);
        if !self.is_shown(spot.entry) || !rect.intersects(&self.around.viewport) {
            return Some(false);
        }
        if rect == self.node(spot.entry).rect && self.element(spot.entry).is_some() {
            return Some(self.offscreen(spot.entry) != Truncation::All);
        }
        let runs = self.runs_in(&spot.value);
        let is_whole = |run: &usize| self.text[spot.value.clone()].contains(self.text_of(*run));
        match runs.iter().map(|run| self.offscreen(*run)).min() {
            Some(Truncation::All) => Some(false),
            Some(Truncation::Part) => runs.iter().all(is_whole).then_some(true),
            Some(Truncation::None) | None => Some(true),
        }
    }

    pub(super) fn is_wholly_in_view(&self, spot: &Spot) -> bool {
        let (rect, view) = (self.node(spot.entry).rect, self.around.viewport);
        let fits = rect.x >= view.x - 1.0
            && rect.y >= view.y - 1.0
            && rect.right() <= view.right() + 1.0
            && rect.bottom() <= view.bottom() + 1.0;
        let is_own = |run: &&usize| self.entries[**run].parent == Some(spot.entry);
        let mut parts = self.runs_in(&spot.value).iter().filter(is_own).chain([&spot.entry]);
        self.is_shown(spot.entry) && fits && parts.all(|it| self.offscreen(*it) == Truncation::None)
    }
}
