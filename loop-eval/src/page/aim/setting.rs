//! Finds how a value is set: by a field, a list that opens, or one of several choices in sight.

use loop_formula::Kind;

use super::handles::{Handle, Rank, Reachability};
use super::phrase::{self, Head, PlacePhrase, Tie};
use super::search::{HandleFit, Hit, LOOSE, STRICT, Search, keep_best, terms_of};
use super::{Found, Use};
use crate::page::layers::PageLayer;
use crate::scene::NodeId;
use crate::text::quoting::{Quoting, Term};

/// The most dropdowns without a name that are looked into for a value.
const OPENED: usize = 4;

impl Search<'_> {
    pub(super) fn setting(&self, terms: &[Term], value: &str) -> Found {
        let (page, is_choice) = (self.page, self.aim.purpose == Use::Choose);
        let is_field = |it: &Handle| it.kind == Kind::Field && !it.opens;
        let is_picker = |it: &Handle| {
            let sort = page.attribute(it.entry, "type").unwrap_or_default();
            self.aim.today.for_input(value, sort).is_some()
        };
        let is_switch = |it: &Handle| {
            it.kind == Kind::Checkbox
                && ["on", "off", "yes", "no", "true", "false"].contains(&&*value.to_lowercase())
        };
        let any = self.pool(|it| self.is_settable(it) || is_switch(it));
        // Text is typed into a field rather than chosen from a menu of the same name.
        let likely = self.pool(|it| match is_choice {
            true => self.is_settable(it) && (!is_field(it) || is_picker(it)),
            false => matches!(it.kind, Kind::Field | Kind::Slider | Kind::Dropdown),
        });
        let control = |pool: &[&Handle], readings| self.found(self.among(terms, pool, readings));
        let in_menu = || {
            let (root, _) = self.popup.filter(|it| is_choice && it.1 == PageLayer::Menu)?;
            self.choice(value, None, &self.pool(|it| page.holds(root, it.entry)))
        };
        let in_sight = || {
            let is_offer = |it: &Handle| it.is_operable() && !self.is_settable(it);
            let pool = self.pool(|it| is_offer(it) && (is_choice || it.kind != Kind::Link));
            self.choice(value, Some(PlacePhrase { tie: Tie::In, terms }), &pool)
        };
        let opener = || {
            let buttons = self.pool(|it| is_choice && it.kind == Kind::Button);
            let mut hits = self.among(terms, &buttons, &STRICT[..3]);
            hits.retain(|it| it.fit >= HandleFit::Part);
            self.found(hits)
        };
        let named = || {
            let (hits, head) = (self.among(terms, &likely, &STRICT), Head::readings(terms)[0]);
            // A word in the text beside a field counts for less than a choice under that word.
            let is_faint = hits.iter().any(|it| {
                matches!(it.fit, HandleFit::PartOfHint | HandleFit::PartOfDetail | HandleFit::Hint)
            }) && head.kind != Some(Kind::Field)
                && !self.anchors(&head).is_empty();
            is_faint.then(in_sight).flatten().or_else(|| self.found(hits))
        };
        let searches: [&dyn Fn() -> Option<Found>; 9] = [
            &in_menu,
            &named,
            &|| if is_choice { in_sight() } else { control(&any, &STRICT) },
            &|| if is_choice { control(&any, &STRICT) } else { None },
            &|| control(&likely, &LOOSE),
            &|| if is_choice { opener() } else { in_sight() },
            &|| control(&any, &LOOSE).filter(|_| !is_choice),
            &|| {
                self.choice(
                    value,
                    Some(PlacePhrase { tie: Tie::In, terms }),
                    &self.pool(|it| is_choice && self.is_title(it)),
                )
            },
            &|| self.unnamed(terms, is_choice),
        ];
        searches.iter().find_map(|it| it()).unwrap_or_else(|| self.missing(terms))
    }

    /// "The Formulas category" is an option of the control that is called Category.
    pub(super) fn offered(&self, terms: &[Term]) -> Option<Found> {
        let head = Head::readings(phrase::cuts(terms).last()?.0)[0];
        let (value, noun) = head.firm().filter(|_| self.aim.purpose == Use::Click)?;
        let controls = self.pool(|it| self.is_settable(it));
        match self.found(self.among(&noun, &controls, &STRICT[..2]))? {
            Found::It(node) => Some(Found::Option(node, phrase::text(value))),
            _ => None,
        }
    }

    /// Whether it is the title of an item, which may be chosen though nothing says so.
    fn is_title(&self, handle: &Handle) -> bool {
        handle.kind == Kind::Label
            && handle.names.iter().any(|it| it.rank == Rank::Own)
            && self.page.record_at(handle.entry, &self.page.all()).is_some()
    }

    /// The thing in a pool that a value is the name of.
    fn choice(
        &self,
        value: &str,
        place: Option<PlacePhrase<'_>>,
        pool: &[&Handle],
    ) -> Option<Found> {
        let literal = [Term { text: value.to_owned(), quoting: Quoting::Text, span: 0..0 }];
        let mut hits = self.called(&phrase::saying(&literal), None, pool, HandleFit::PartOfDetail);
        let described = terms_of(value);
        if hits.is_empty() {
            hits = self.among(&described, pool, &[&STRICT[..3], &LOOSE[..1]].concat());
        }
        if hits.is_empty() {
            hits = self.stars(value, place, pool);
        }
        // The link to a page or a badge on a card is no choice for a field that is missing.
        if place.is_some() && self.aim.purpose == Use::Fill {
            hits.retain(|it| it.fit >= HandleFit::Part || it.fit == HandleFit::Kind);
        }
        let head = Head::readings(&literal)[0];
        let mut placed = self.choose(hits.clone(), &head, place);
        let is_labelled =
            place.is_some_and(|it| !self.anchors(&Head::readings(it.terms)[0]).is_empty());
        if placed.is_empty() && !is_labelled {
            // A row of choices often has no label, whatever a person calls it.
            hits.retain(|it| {
                it.fit >= HandleFit::Same
                    && self.page.record_at(it.entry, &self.page.all()).is_none()
            });
            placed = self.choose(hits, &head, None);
        }
        Some(match self.found(placed)? {
            Found::It(node) => Found::Choice(node),
            other => other,
        })
    }

    /// "4 stars" is the fourth star.
    pub(super) fn stars<'h>(
        &self,
        value: &str,
        place: Option<PlacePhrase<'_>>,
        pool: &[&'h Handle],
    ) -> Vec<Hit<'h>> {
        let (count, unit) = value.split_once([' ', '-']).unwrap_or((value, "stars"));
        let is_star = |it: &&&Handle| it.icon.as_deref() == Some("star") && it.is_operable();
        let mut stars: Vec<Hit> = pool.iter().filter(is_star).map(|it| Hit::of(it)).collect();
        if let Some(place) = place.filter(|_| stars.len() > 5) {
            stars = self.placed(stars, place);
        }
        let count =
            count.parse::<usize>().ok().filter(|_| unit.starts_with("star") && stars.len() == 5);
        count.and_then(|it| stars.get(it.checked_sub(1)?)).into_iter().copied().collect()
    }

    /// Whether it has no name but what it shows itself.
    pub(super) fn is_unlabelled(&self, handle: &Handle) -> bool {
        let (page, entry) = (self.page, handle.entry);
        let own = handle.names.iter().filter(|it| it.rank == Rank::Own);
        own.filter_map(|it| it.shown.as_deref()).all(|shown| {
            page.text_of(entry).contains(shown)
                || page.attribute(entry, "placeholder") == Some(shown)
        })
    }

    /// The controls that have no label, which may be whatever a person calls them.
    fn unnamed(&self, terms: &[Term], is_choice: bool) -> Option<Found> {
        let page = self.page;
        let is_on_top = |it: &Handle| self.popup.is_none_or(|(root, _)| page.holds(root, it.entry));
        let head = Head::readings(terms)[0];
        let mut fields = self.pool(|it| it.kind == Kind::Field && is_on_top(it));
        if !self.aim.stays && head.whole.iter().all(|it| it.is_any("text value contents")) {
            keep_best(&mut fields, |it| page.element(it.entry).is_some_and(|it| it.focused));
        }
        if let [only] = fields[..]
            && !is_choice
            && head.is_soft()
            && self.is_unlabelled(only)
            && !only.names.iter().any(|it| it.saying.text.contains("search"))
        {
            return Some(Found::It(page.node(only.entry).id));
        }
        let mut lists = self.pool(|it| it.opens && it.reach == Reachability::Free && is_on_top(it));
        lists.retain(|it| {
            page.record_at(it.entry, &page.all()).is_none()
                && (self.is_unlabelled(it)
                    || head.name.is_empty()
                    || head.whole.last().is_some_and(|it| it.is_any("filter")))
        });
        keep_best(&mut lists, |it| it.kind == Kind::Dropdown);
        let is_noun = head.is_soft()
            && head.kind.is_none()
            && self.aim.value.is_some_and(|it| it.starts_with(char::is_uppercase));
        let is_few =
            (1..=OPENED).contains(&lists.len()) && (is_choice || is_noun || fields.is_empty());
        is_few.then(|| Found::Unnamed(lists.iter().map(|it| page.node(it.entry).id).collect()))
    }

    pub(super) fn option(&self, was_shown: impl Fn(NodeId) -> bool) -> Found {
        let page = self.page;
        let mut pool = self.pool(|it| !self.is_settable(it) && !was_shown(page.node(it.entry).id));
        pool.retain(|it| {
            page.tag(it.entry) != "option" || page.upwards(it.entry).any(|it| Some(it) == self.last)
        });
        let is_listed =
            |it: &&Handle| it.kind == Kind::Option || page.layer_of(it.entry) == PageLayer::Menu;
        keep_best(&mut pool, is_listed);
        // What is scrolled out of a long list is still in it.
        let value = self.aim.value.unwrap_or_default();
        let offered =
            pool.iter().filter_map(|it| it.names.iter().find_map(|it| it.shown.as_deref()));
        self.choice(value, None, &pool)
            .unwrap_or_else(|| Found::Missing(offered.take(12).map(Term::quote).collect()))
    }
}
