//! The parts of a page that a name stands for, where it is said to hold something.

use std::ops::Range;

use loop_formula::Kind;

use super::binding::{distinct, first_sure};
use super::collections::CollectionRole;
use super::families::ANY_ITEM;
use super::fit::{Fit, Query};
use super::layers::PageLayer;
use super::{Page, SearchPurpose, Spot};
use crate::text::word::WordSet;

/// What people call the main collection of a page, whatever the page calls it.
pub(super) static COLLECTIVE: WordSet = WordSet::new(
    "board catalog catalogue library gallery inbox timeline thread conversation chat discussion \
     transcript leaderboard directory queue tracker log tree",
);

impl Page<'_> {
    /// The parts of a scope that have a name: by their markup, their title, or what they list.
    pub(super) fn containers_called(
        &self,
        query: &Query,
        scope: &Range<usize>,
        purpose: SearchPurpose,
    ) -> Vec<Spot> {
        let own = || {
            let is_it = |it: usize| {
                let is_holder = !self.is_control(it)
                    && !self.is_heading(it)
                    && self.serves(it, purpose)
                    && self.layer_of(it) != PageLayer::Toast;
                let fit = self.marked_as(query, it).filter(|_| is_holder)?;
                // A badge that counts the cart is not the cart.
                let is_small = self.lines_of(it).len() == 1 && self.subtree(it).len() <= 2;
                Some(self.element_spot(it).fitting(if is_small {
                    fit.min(Fit::Implied)
                } else {
                    fit
                }))
            };
            let marked = self.elements(scope).filter_map(is_it);
            let mut found =
                distinct(marked.chain(self.regions_called(query, scope)).collect(), true);
            let is_tile = |it: &Spot| {
                self.item_at(it.entry, scope)
                    .and_then(|it| self.collection_of(it))
                    .is_some_and(|it| it.role == CollectionRole::Figures)
            };
            if query.head().is_some_and(|it| COLLECTIVE.has(it)) {
                found.retain(|it| it.fit > Fit::Implied || self.has_list(&it.scope));
            }
            if found.iter().any(|it| it.sure && !is_tile(it)) {
                found.retain(|it| !is_tile(it));
            }
            found
        };
        let is_page = *scope == self.all();
        let opened = || {
            let tabs = self.current_choices().filter(|it| scope.contains(it));
            let tabs = tabs.filter(|it| self.called(query, *it, Kind::Tab) > Some(Fit::Partial));
            tabs.filter_map(|it| self.opened_by(self.element_spot(it))).collect()
        };
        let page = || {
            let is_it = is_page && self.is_page_called(query);
            is_it.then(|| self.whole()).into_iter().collect()
        };
        let listed = || {
            let is_any = !query.quoted
                && query.head().is_some_and(|it| COLLECTIVE.has(it) || ANY_ITEM.has(it));
            let (mut families, is_named) = self.families_for(Some(query), None, scope);
            families.retain(|it| {
                let naming = || {
                    let own = self.naming(it);
                    [own.own, own.heading].concat()
                };
                (is_any || is_named)
                    && it.role >= CollectionRole::Blocks
                    && purpose != SearchPurpose::Presence
                    && (!query.quoted || query.is_in(&naming()))
            });
            families.iter().map(|it| self.element_spot(it.holder)).collect()
        };
        first_sure(&[&own, &opened, &listed, &page])
    }

    /// What a tab shows while it is the selected one.
    pub(super) fn opened_by(&self, tab: Spot) -> Option<Spot> {
        if self.is_in_state(&tab, loop_formula::State::Selected) == Some(false) {
            return None;
        }
        let id = self.attribute(tab.entry, "aria-controls");
        let panel = self.all().find(|it| {
            id.is_some() && self.attribute(*it, "id") == id && !self.text_of(*it).is_empty()
        });
        Some(Spot {
            fit: tab.fit,
            sure: tab.sure,
            ..panel.map_or(self.whole(), |it| self.element_spot(it))
        })
    }

    /// The cells under each header that has a name.
    pub(super) fn columns_called(&self, query: &Query, scope: &Range<usize>) -> Vec<Spot> {
        let tables = self.collections().all.iter().filter(|it| it.is_table);
        let rows = tables.flat_map(|it| &it.items).filter(|it| scope.contains(it));
        rows.flat_map(|row| self.cells_called(*row, query)).collect()
    }
}
