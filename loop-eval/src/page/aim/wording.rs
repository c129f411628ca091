//! Words a thing so that a step finds it, by the names that a restyling leaves alone.

use loop_formula::Kind;
use loop_formula::inflect::ordinal_in_digits;

use super::handles::{Handle, Rank, Reachability};
use super::search::{Hit, Search, terms_of};
use super::{Use, phrase};
use crate::page::layers::PageLayer;
use crate::text::quoting::Term;

/// The most things that a failure lists.
const LISTED: usize = 6;
/// The most words of a text that name a thing.
const WORDS: usize = 10;
/// The most things of one name that are told apart by their order.
const COUNTED: usize = 200;

fn quoted(text: &str) -> String {
    let words: Vec<&str> = text.split_whitespace().take(WORDS).collect();
    Term::quote(words.join(" ").trim_end_matches([':', '*', ' ']))
}

impl Search<'_> {
    pub(super) fn phrases(&self, hits: &[Hit<'_>]) -> Vec<String> {
        let phrase = |it: &Hit| self.phrase_of(it.handle).unwrap_or_else(|| self.bare(it.handle));
        let mut phrases: Vec<String> = hits.iter().take(LISTED).map(phrase).collect();
        phrases.extend((hits.len() > LISTED).then(|| format!("{} more", hits.len() - LISTED)));
        phrases
    }

    /// The things that are most like what was asked for.
    pub(super) fn nearest(&self) -> Vec<String> {
        let terms = terms_of(self.aim.phrase);
        let head = phrase::cuts(&terms).last().map(|it| phrase::Head::readings(it.0)[0]);
        let said = head.map(|it| phrase::saying(it.name).text).unwrap_or_default();
        let wants_field = matches!(self.aim.purpose, Use::Fill | Use::Choose);
        let likeness = |it: &Handle| {
            let names = it.names.iter().filter(|it| it.rank >= Rank::Detail);
            let like =
                names.map(|it| strsim::jaro_winkler(&said, &it.saying.text)).fold(0.0, f64::max);
            like + if it.is_operable() && self.is_settable(it) == wants_field { 0.25 } else { 0.0 }
        };
        let handles = self.pool(|it| it.reach == Reachability::Free && !it.names.is_empty());
        let mut ranked: Vec<_> = handles.into_iter().map(|it| (likeness(it), it)).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let hits: Vec<Hit> = ranked.iter().take(LISTED - 1).map(|it| Hit::of(it.1)).collect();
        self.phrases(&hits)
    }

    pub(super) fn phrase_at(&self, entry: usize) -> Option<String> {
        let page = self.page;
        if self.aim.purpose == Use::Area {
            let mut titles = page.upwards(entry).filter_map(|it| page.lines_of(it).first());
            return titles.find_map(|title| {
                let phrase = format!("the {} section", quoted(page.read(title)));
                let areas = self.areas(&terms_of(&phrase));
                matches!(areas[..], [area] if page.holds(area, entry)).then_some(phrase)
            });
        }
        let is_own =
            |it: &&Handle| Some(it.entry) == page.control_at(entry).or(page.operable_at(entry));
        let is_around = |it: &&Handle| page.holds(it.entry, entry);
        // A click on the bare ground of an item is as good as one on its title.
        let title = page.record_at(entry, &page.all()).and_then(|it| page.title_of(it));
        let is_title =
            |it: &&Handle| title.is_some_and(|title| it.entry == title.entry && !it.is_operable());
        let handles = || self.handles.iter();
        let handle = handles().find(is_own).or_else(|| handles().rfind(is_around));
        self.phrase_of(handle.or_else(|| handles().find(is_title))?)
    }

    /// Its name and its kind, without `the`.
    fn bare_name(&self, handle: &Handle) -> String {
        let shown = |rank| {
            let names = handle.names.iter().filter(|it| it.rank == rank);
            names.filter_map(|it| it.shown.as_deref()).next().map(quoted)
        };
        let noun = if handle.kind == Kind::Label { "text" } else { handle.kind.nouns()[0] };
        match (shown(Rank::Own), &handle.icon) {
            (None, Some(icon)) => format!("{icon} icon"),
            (own, _) => own
                .or_else(|| shown(Rank::Detail))
                .map_or(noun.to_owned(), |it| format!("{it} {noun}")),
        }
    }

    fn bare(&self, handle: &Handle) -> String {
        format!("the {}", self.bare_name(handle))
    }

    /// The shortest phrase that finds a handle and no other.
    fn phrase_of(&self, handle: &Handle) -> Option<String> {
        let (page, entry) = (self.page, handle.entry);
        let name = self.bare_name(handle);
        let item = page.record_at(entry, &page.all()).or_else(|| page.card_at(entry, &page.all()));
        let in_item = item.and_then(|item| {
            let noun = if page.is_row(item) { "row" } else { "item" };
            Some(format!(" in the {} {noun}", quoted(page.read(page.title_of(item)?))))
        });
        let in_section =
            page.heading_over(entry).map(|it| format!(" under {}", quoted(page.text_of(it))));
        let parts = [Kind::Sidebar, Kind::Header, Kind::Navigation, Kind::Footer, Kind::Form];
        let part = match page.layer_of(entry) {
            PageLayer::Content => parts
                .into_iter()
                .find(|kind| page.upwards(entry).any(|it| page.is_marked(it, *kind))),
            layer => Some(layer.kind()),
        };
        let in_part = part.map(|it| format!(" in the {}", it.nouns()[0]));
        // A control of an item is that item's, though no other item has one today.
        let is_of_item = page.record_at(entry, &page.all()).is_some_and(|it| {
            page.title_of(it)
                .is_some_and(|it| !page.holds(entry, it.entry) && !page.holds(it.entry, entry))
        });
        let places = [
            in_item.clone().filter(|_| is_of_item),
            Some(String::new()),
            in_item,
            in_part,
            in_section,
        ];
        let purpose = if self.aim.purpose == Use::Area { Use::Point } else { self.aim.purpose };
        let hits = |phrase: &str| self.hits(&terms_of(phrase), purpose);
        let finds =
            |phrase: &String| matches!(hits(phrase)[..], [it] if std::ptr::eq(it.handle, handle));
        let placed = places.into_iter().flatten().map(|it| format!("the {name}{it}"));
        let counted = || {
            let rivals = hits(&format!("the {name}"));
            let place =
                rivals.iter().take(COUNTED).position(|it| std::ptr::eq(it.handle, handle))?;
            Some(format!("the {} {name}", ordinal_in_digits(place + 1))).filter(finds)
        };
        placed.into_iter().find(finds).or_else(counted)
    }
}
