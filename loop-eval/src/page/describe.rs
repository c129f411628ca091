//! Where a spot is, for a report.

use super::{Page, Spot};
use crate::scene::{CallSite, NodeId, Rect};

/// The most levels in a selector.
const DEPTH: usize = 3;

fn is_identifier(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_')
}

impl Page<'_> {
    /// The box around a spot's text, or around its element if that is what it is.
    pub(crate) fn rect(&self, spot: &Spot) -> Rect {
        let own = self.node(spot.entry).rect;
        let is_whole = self.text[spot.value.clone()].trim().len() == self.text_of(spot.entry).len();
        let runs = self.runs_in(&spot.value).iter().map(|run| self.node(*run).rect);
        let is_boxed = self.element(spot.entry).is_some_and(|element| {
            element.background.solid().is_some() || element.border.solid().is_some()
        });
        match runs.reduce(|a, b| a.union(&b)) {
            Some(text) if !(is_whole && is_boxed) => text,
            _ => own,
        }
    }

    /// The area in which a spot is "at the top" or "on the left": its canvas, or the viewport.
    pub(crate) fn stage(&self, spot: &Spot) -> Rect {
        let canvas = self.upwards(spot.entry).skip(1).find(|above| self.tag(*above) == "canvas");
        canvas.map_or(self.around.viewport, |canvas| self.node(canvas).rect)
    }

    /// Whether a spot is the last thing on the page, however short or long that is.
    pub(crate) fn is_at_foot(&self, spot: &Spot) -> bool {
        let rect = self.rect(spot);
        let is_in_flow = |run: &&usize| {
            !self
                .upwards(**run)
                .any(|above| self.element(above).is_some_and(|element| element.floating))
        };
        self.runs_in(&spot.value)
            .iter()
            .all(|run| is_in_flow(&run) && !super::is_drawn(self.node(*run)))
            && self.runs.len() > self.runs_in(&spot.value).len()
            && self.runs.iter().filter(is_in_flow).all(|run| {
                self.node(*run).rect.y < self.node(spot.entry).rect.bottom().max(rect.bottom())
            })
    }

    /// The nodes whose text a spot is made of, or else its element.
    pub(crate) fn ids(&self, spot: &Spot) -> Vec<NodeId> {
        match self.runs_in(&spot.value) {
            [] => vec![self.node(spot.entry).id],
            runs => runs.iter().take(16).map(|run| self.node(*run).id).collect(),
        }
    }

    /// The calls that drew a spot's garbage.
    pub(crate) fn stack(&self, spot: &Spot) -> Vec<CallSite> {
        let stack_of = |index: &usize| {
            let node = self.node(*index);
            node.text()
                .map(|text| &text.stack)
                .or(node.element().map(|element| &element.stack))
                .filter(|stack| !stack.is_empty())
        };
        self.runs_in(&spot.value)
            .iter()
            .chain([&spot.entry])
            .find_map(stack_of)
            .cloned()
            .unwrap_or_default()
    }

    /// A Playwright selector for a spot's element, which does not depend on its text.
    pub(crate) fn selector(&self, spot: &Spot) -> Option<String> {
        let elements = || self.upwards(spot.entry).filter(|index| self.element(*index).is_some());
        let own = self.path(
            &mut elements()
                .take_while(|index| *index == spot.entry || self.tag(*index) != "iframe"),
        )?;
        match elements().find(|index| *index != spot.entry && self.tag(*index) == "iframe") {
            Some(frame) => Some(format!(
                "{} >> internal:control=enter-frame >> {own}",
                self.path(&mut self.upwards(frame))?
            )),
            None => Some(own),
        }
    }

    fn path(&self, upwards: &mut dyn Iterator<Item = usize>) -> Option<String> {
        let mut parts = Vec::new();
        for index in upwards.take(DEPTH) {
            if let Some(id) = self.attribute(index, "id").filter(|id| is_identifier(id)) {
                parts.push(format!("#{id}"));
                break;
            }
            if let Some(id) = self.attribute(index, "data-testid").filter(|id| is_identifier(id)) {
                parts.push(format!("[data-testid={id}]"));
                break;
            }
            if !parts.is_empty() && matches!(self.tag(index), "body" | "html" | "slot") {
                break;
            }
            let classes = self
                .attribute(index, "class")
                .unwrap_or("")
                .split_whitespace()
                .filter(|class| is_identifier(class));
            parts.push(
                classes
                    .take(2)
                    .fold(self.tag(index).to_owned(), |part, class| format!("{part}.{class}")),
            );
        }
        parts.reverse();
        (!parts.is_empty()).then(|| parts.join(" "))
    }
}
