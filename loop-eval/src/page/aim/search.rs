//! Tries the readings of a phrase, from the most literal on, and takes the first that fits anything.

use loop_formula::{Kind, Ordinal};

use super::handles::{Handle, Reachability};
use super::phrase::{self, Head, PlacePhrase, Tie};
use super::places::CLOSE;
use super::{Aim, Found, Use};
use crate::page::Page;
use crate::page::layers::PageLayer;
use crate::text::quoting::{Quoting, Term};
use crate::text::word::WordSet;

/// The most terms in a phrase. Its readings grow with their square.
const LONGEST: usize = 48;
/// Words that say what a control does, and so cannot be left out of its name.
pub(super) static DEEDS: WordSet = WordSet::new(
    "delete remove trash edit add close cancel save clear copy share archive favourite like \
     unlike download reply approve reject expand collapse next previous all",
);

/// What a click on a thing itself may do to it.
const OPENING: &str = "open reopen view show see read expand collapse play preview inspect explore \
                       browse watch vote for start begin launch take follow load";

/// A handle that fits, and how well.
#[derive(Debug, Clone, Copy)]
pub(super) struct Hit<'h> {
    pub(super) handle: &'h Handle,
    pub(super) entry: usize,
    pub(super) fit: HandleFit,
    /// Whether its markup agrees.
    pub(super) is_backed: bool,
    /// Whether it is of the very kind that was said.
    pub(super) is_of_kind: bool,
}

/// From the worst to the best.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum HandleFit {
    /// Only its kind was asked for.
    Kind,
    Kin,
    PartOfHint,
    PartOfDetail,
    Scattered,
    Hint,
    Detail,
    Part,
    /// It is all of a title that is not known to answer to a click.
    Title,
    Same,
    Exact,
}

/// How a head is read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum HeadReading {
    /// All its words are one name.
    Whole,
    /// Its last words are a kind.
    Kinded,
    /// What is written as a name is the name, and the rest describes it: "the Poetry category".
    Firm,
    /// Some words name it, and the others say whose it is: "the Stripe delete button".
    Owned,
    /// It is of another kind than was said.
    AnyKind,
    /// It has more words than the name has: "the product name" for "Name".
    Wordy,
    /// It is called as its like are.
    Kin,
}

pub(super) const STRICT: [HeadReading; 4] =
    [HeadReading::Whole, HeadReading::Kinded, HeadReading::Firm, HeadReading::Owned];
pub(super) const LOOSE: [HeadReading; 3] =
    [HeadReading::AnyKind, HeadReading::Wordy, HeadReading::Kin];

pub(super) struct Search<'s> {
    pub(super) page: &'s Page<'s>,
    pub(super) aim: &'s Aim<'s>,
    pub(super) handles: Vec<Handle>,
    /// The entry of the last step's thing.
    pub(super) last: Option<usize>,
    /// The menu or the dialog on top.
    pub(super) popup: Option<(usize, PageLayer)>,
}

pub(super) fn terms_of(phrase: &str) -> Vec<Term> {
    let whole = || Term { text: phrase.to_owned(), quoting: Quoting::Text, span: 0..phrase.len() };
    Term::split(phrase).ok().filter(|it| it.len() <= LONGEST).unwrap_or_else(|| vec![whole()])
}

/// Keeps those with the greatest key.
pub(super) fn keep_best<T, K: Ord>(all: &mut Vec<T>, key: impl Fn(&T) -> K) {
    let best = all.iter().map(&key).max();
    all.retain(|it| Some(key(it)) == best);
}

impl<'s> Search<'s> {
    pub(super) fn new(page: &'s Page<'s>, aim: &'s Aim<'s>) -> Self {
        let handles = page.handles();
        let is_open = |(root, layer): &&(usize, PageLayer)| {
            matches!(layer, PageLayer::Menu | PageLayer::Dialog)
                && handles
                    .iter()
                    .any(|it| it.reach == Reachability::Free && page.holds(*root, it.entry))
        };
        let popup = page.layers().iter().rfind(is_open).copied();
        let last = [aim.last, aim.last_item].into_iter().flatten().find_map(|it| page.entry_of(it));
        Self { page, aim, last, popup, handles }
    }

    pub(super) fn find(&self) -> Found {
        let terms = terms_of(self.aim.phrase);
        if let Some(value) = self.aim.value {
            return self.setting(&terms, value);
        } else if let Some(day) = self.day(&terms) {
            return Found::It(self.page.node(day).id);
        } else if self.aim.purpose == Use::Area
            && let [area] = self.areas(&terms)[..]
        {
            return Found::It(self.page.node(area).id);
        }
        let (hits, thing) = match self.opened(&terms) {
            Some(thing) => (self.to_open(&terms, thing), thing),
            None => (self.hits(&terms, self.aim.purpose), &terms[..]),
        };
        let found =
            self.found(hits).or_else(|| self.offered(thing)).or_else(|| self.marked(&terms));
        found.unwrap_or_else(|| self.missing(thing))
    }

    /// "Mark the tax return as done", where no button says so.
    fn marked(&self, terms: &[Term]) -> Option<Found> {
        let [verb, thing @ .., tie, state] = terms else { return None };
        let is_done = verb.is_any("mark")
            && tie.is_any("as")
            && state.is_any("done complete completed finished");
        if !is_done {
            return None;
        }
        let [hit] = self.hits(thing, Use::Toggle)[..] else { return None };
        let own = (hit.handle.kind == Kind::Checkbox).then_some(hit.entry);
        let switch = own.or_else(|| self.switch(hit))?;
        let is_on = self.page.element(switch).is_some_and(|it| it.checked == Some(true));
        (!is_on).then(|| Found::It(self.page.node(switch).id))
    }

    /// What follows a verb that a click on the thing itself can do.
    fn opened<'t>(&self, terms: &'t [Term]) -> Option<&'t [Term]> {
        let verbs =
            terms.iter().take(2).take_while(|it| it.is_any(OPENING) && !it.is_name()).count();
        Some(&terms[verbs..])
            .filter(|it| verbs > 0 && !it.is_empty() && self.aim.purpose == Use::Click)
    }

    /// "Open Hooli" is a click on Hooli, or else on the button that opens it.
    fn to_open(&self, terms: &[Term], thing: &[Term]) -> Vec<Hit<'_>> {
        let own = self.hits(thing, Use::Click);
        let is_own = own.first().is_some_and(|it| it.handle.is_operable());
        if terms[0].is_any("open") && is_own {
            return own;
        }
        let controls = self.pool(Handle::is_operable);
        let readings = [HeadReading::Whole, HeadReading::Owned, HeadReading::Kin];
        let button = self.among(terms, &controls, &readings);
        match button[..] {
            [only] if only.fit >= HandleFit::Detail || !is_own => button,
            _ if own.is_empty() => button,
            _ => own,
        }
    }

    /// All that fit best, among the things that can be reached.
    pub(super) fn hits(&self, terms: &[Term], purpose: Use) -> Vec<Hit<'_>> {
        let is_own = |it: &Handle| match purpose {
            Use::Toggle => self.page.element(it.entry).is_some_and(|it| it.checked.is_some()),
            Use::Fill | Use::Choose => self.is_settable(it),
            Use::Upload => self.page.attribute(it.entry, "type") == Some("file"),
            Use::Click | Use::Point | Use::Drag | Use::Area => true,
        };
        let (own, any) = (self.pool(is_own), self.pool(|_| true));
        let passes = [(&own, &STRICT[..]), (&any, &STRICT), (&own, &LOOSE), (&any, &LOOSE)];
        let is_same = |at: &usize| at % 2 == 1 && own.len() == any.len();
        let passes = (0..passes.len()).filter(|at| !is_same(at)).map(|at| passes[at]);
        let mut found = passes.map(|(pool, readings)| self.among(terms, pool, readings));
        found.find(|it| !it.is_empty()).unwrap_or_default()
    }

    pub(super) fn pool(&self, wanted: impl Fn(&Handle) -> bool) -> Vec<&Handle> {
        self.handles.iter().filter(|it| it.reach != Reachability::Covered && wanted(it)).collect()
    }

    pub(super) fn found(&self, mut hits: Vec<Hit<'_>>) -> Option<Found> {
        let page = self.page;
        // A name in the menu and again in the footer leads to one place.
        let address = |it: &Hit| {
            let address = page.attribute(it.handle.entry, "href");
            address.filter(|it| !matches!(*it, "" | "#") && !it.starts_with("javascript:"))
        };
        if hits.iter().all(|it| address(it).is_some() && address(it) == address(&hits[0])) {
            hits.truncate(1);
        }
        Some(match hits[..] {
            [] => return None,
            [hit] if hit.handle.reach == Reachability::Veiled => {
                let mut around = page.upwards(hit.entry).skip(1);
                let shown = around.find(|it| !page.text_of(*it).is_empty())?;
                // What is veiled with all that is near it shows once it is scrolled to.
                let is_near = page.lines_of(shown).len() <= CLOSE;
                Found::Unrevealed(page.node(if is_near { shown } else { hit.entry }).id, Vec::new())
            }
            [hit] if page.tag(hit.entry) == "option" => {
                let select = page.upwards(hit.entry).find(|it| page.tag(*it) == "select")?;
                let label = hit.handle.names.iter().find_map(|it| it.shown.clone())?;
                Found::Option(page.node(select).id, label)
            }
            [hit] if self.aim.purpose == Use::Toggle => {
                Found::It(page.node(self.switch(hit).unwrap_or(hit.entry)).id)
            }
            [hit] => Found::It(page.node(self.grip(hit)).id),
            _ => Found::Several(self.phrases(&hits)),
        })
    }

    /// "Turn on the lamp" is for the only switch on the lamp's card.
    fn switch(&self, hit: Hit<'_>) -> Option<usize> {
        let (page, all) = (self.page, self.page.all());
        let is_title = matches!(hit.handle.kind, Kind::Label | Kind::Card);
        let item = page.record_at(hit.entry, &all).or_else(|| page.card_at(hit.entry, &all));
        let item = item.filter(|_| is_title)?;
        let is_tick = |it: &Handle| {
            let is_drawn =
                |icon: &str| ["circle", "square"].contains(&icon) || icon.contains("check");
            it.kind == Kind::Button
                && page.text_of(it.entry).is_empty()
                && it.icon.as_deref().is_none_or(is_drawn)
        };
        let mut all = self
            .pool(|it| (it.kind == Kind::Checkbox || is_tick(it)) && page.holds(item, it.entry));
        keep_best(&mut all, |it| it.kind == Kind::Checkbox);
        match all[..] {
            [only] => Some(only.entry),
            _ => None,
        }
    }

    /// Where to take hold of a thing: an item that has a grip is dragged by that.
    fn grip(&self, hit: Hit<'_>) -> usize {
        let page = self.page;
        let item = page.record_at(hit.entry, &page.all()).filter(|_| self.aim.purpose == Use::Drag);
        let is_grip = |it: &usize| {
            page.tag(*it) == "svg" && page.icon_of(*it).is_some_and(|it| it.starts_with("grip"))
        };
        item.and_then(|it| page.subtree(it).find(is_grip)).unwrap_or(hit.entry)
    }

    pub(super) fn missing(&self, terms: &[Term]) -> Found {
        let covered: Vec<_> =
            self.handles.iter().filter(|it| it.reach == Reachability::Covered).collect();
        if !self.among(terms, &covered, &STRICT).is_empty() {
            return Found::Covered;
        }
        let nearest = self.nearest();
        let places = phrase::cuts(terms).into_iter().filter_map(|(_, place)| place);
        let mut owners = places.map(|it| self.anchors(&Head::readings(it.terms)[0]));
        match owners.find(|it| it.len() == 1) {
            Some(owner) => Found::Unrevealed(self.page.node(owner[0]).id, nearest),
            None => Found::Missing(nearest),
        }
    }

    /// What fits best in a pool, by the first of some readings by which anything does.
    pub(super) fn among<'h>(
        &self,
        terms: &[Term],
        pool: &[&'h Handle],
        readings: &[HeadReading],
    ) -> Vec<Hit<'h>> {
        let remarks = phrase::without_remark(terms);
        let plain = [phrase::without_possessive(terms), phrase::without_looks(terms)];
        let wordings = [terms]
            .into_iter()
            .chain(remarks.iter().flatten().chain(plain.iter().flatten()).map(Vec::as_slice));
        for (head, place) in wordings.flat_map(phrase::cuts) {
            let heads = Head::readings(head);
            for (reading, head) in readings.iter().flat_map(|it| heads.iter().map(move |h| (it, h)))
            {
                let hits = self.read(head, place, pool, *reading);
                if !hits.is_empty() {
                    return hits;
                }
            }
        }
        Vec::new()
    }

    /// Those of the things that have a name which a person would take for it.
    pub(super) fn choose<'h>(
        &self,
        mut hits: Vec<Hit<'h>>,
        head: &Head<'_>,
        place: Option<PlacePhrase<'_>>,
    ) -> Vec<Hit<'h>> {
        let page = self.page;
        // A common noun somewhere in a paragraph is nothing to click.
        let is_noun = self.aim.purpose == Use::Click && head.is_described && head.is_soft();
        hits.retain(|it| {
            !is_noun
                || it.fit != HandleFit::PartOfDetail
                || it.handle.is_operable()
                || self.is_listed(it)
        });
        if hits.is_empty() {
            return hits;
        } else if let Some(place) = place {
            hits = self.placed(hits, place);
        }
        if head.points_back {
            self.keep_nearest_to_last(&mut hits, Tie::In);
        }
        let is_on_top = |it: &Hit| self.popup.is_some_and(|(root, _)| page.holds(root, it.entry));
        keep_best(&mut hits, |it| {
            is_on_top(it)
                && it.handle.is_operable()
                && (it.fit >= HandleFit::Detail || it.fit == HandleFit::Kin)
        });
        keep_best(&mut hits, |it| it.is_of_kind && it.fit >= HandleFit::Scattered);
        if head.is_soft() && hits.iter().all(|it| it.handle.kind == Kind::Field) {
            // "The search" is that of the page, and not the one that every page has.
            keep_best(&mut hits, |it| it.fit >= HandleFit::Part && !page.is_chrome(it.entry));
        }
        keep_best(&mut hits, |it| {
            it.handle.reach == Reachability::Free && it.fit >= HandleFit::Part
        });
        keep_best(&mut hits, |it| match it.fit {
            HandleFit::Exact if head.ordinal.is_some() => HandleFit::Same,
            fit => fit,
        });
        keep_best(&mut hits, |it| (it.is_of_kind, it.handle.reach, it.handle.is_operable()));
        // A label stands for its control, and a card for the link that is its title.
        keep_best(&mut hits, |it| it.handle.kind != Kind::Card);
        keep_best(&mut hits, |it| it.handle.kind != Kind::Image);
        hits.dedup_by(|inner, outer| page.holds(outer.entry, inner.entry));
        match head.ordinal {
            Some(Ordinal::Nth(n)) => return hits.into_iter().skip(n.max(1) - 1).take(1).collect(),
            Some(Ordinal::Last) => return hits.pop().into_iter().collect(),
            None => {}
        }
        keep_best(&mut hits, |it| page.layer_of(it.entry) != PageLayer::Toast);
        keep_best(&mut hits, |it| page.tag(it.entry) != "option");
        keep_best(&mut hits, |it| it.is_backed && self.is_settable(it.handle));
        if self.aim.stays {
            // Other words than the last step's are not for the field that it has just filled.
            keep_best(&mut hits, |it| {
                self.aim.value.is_none() || Some(it.entry) != self.last || it.fit == HandleFit::Kind
            });
            self.keep_beside_last(&mut hits);
        } else if self.last.is_some() && self.aim.purpose == Use::Fill {
            // The last click has put the caret there, or has brought up "the field".
            keep_best(&mut hits, |it| page.element(it.entry).is_some_and(|it| it.focused));
            if hits.iter().all(|it| it.fit == HandleFit::Kind) {
                self.keep_beside_last(&mut hits);
            }
        }
        hits
    }

    pub(super) fn is_settable(&self, handle: &Handle) -> bool {
        handle.opens || matches!(handle.kind, Kind::Field | Kind::Slider)
    }
}

impl<'h> Hit<'h> {
    pub(super) fn of(handle: &'h Handle) -> Self {
        Self {
            handle,
            entry: handle.entry,
            fit: HandleFit::Kind,
            is_backed: false,
            is_of_kind: true,
        }
    }
}
