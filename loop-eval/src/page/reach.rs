//! Whether a click on a control would reach it.

use super::{Page, Spot};

impl Page<'_> {
    /// What keeps a pointer from a button or a link that is not disabled, if anything does.
    pub(crate) fn obstruction(&self, spot: &Spot) -> Option<&'static str> {
        let own = self.control_at(spot.entry).unwrap_or(spot.entry);
        let element = self.element(own).filter(|it| !it.disabled && !self.is_field(own))?;
        if element.untouchable {
            return Some("it ignored the pointer");
        }
        let rect = self.node(own).rect;
        let (x, y) = rect.centre();
        let covers = |index: usize| {
            let (node, over) = (self.node(index), self.node(index).rect);
            let Some(cover) = node.element().filter(|it| it.floating && !it.untouchable) else {
                return false;
            };
            // A modal dialog's backdrop has no element.
            let is_modal = cover.tag == "dialog" && cover.layer == Some(i32::MAX);
            let spans = (over.x..over.right()).contains(&x) && (over.y..over.bottom()).contains(&y);
            node.visible
                && (spans || is_modal)
                && !self.subtree(index).contains(&own)
                && !self.subtree(own).contains(&index)
                && (self.level(index, own), index) > (self.level(own, index), own)
        };
        self.all().any(covers).then_some("something lay over it")
    }

    /// The level at which an entry is painted where its branch parts from another's.
    pub(super) fn level(&self, index: usize, other: usize) -> f64 {
        let branch = self.upwards(index).take_while(|up| !self.subtree(*up).contains(&other));
        let layers: Vec<i32> = branch
            .filter_map(|up| self.element(up))
            .filter_map(|it| it.layer.or(it.floating.then_some(0)))
            .collect();
        let in_flow = if layers.is_empty() { -0.5 } else { 0.0 };
        let top = layers.iter().find(|it| **it == i32::MAX);
        top.or(layers.iter().rfind(|it| **it != 0)).map_or(in_flow, |it| f64::from(*it))
    }
}
