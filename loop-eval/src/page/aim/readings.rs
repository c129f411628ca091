//! The things that a head stands for, by each way to read it.

use loop_formula::{Kind, Ordinal};

use super::Use;
use super::handles::{ComparableWords, Grade, Handle, HandleName, Rank};
use super::phrase::{self, Head, PlacePhrase, Tie};
use super::search::{DEEDS, HandleFit, HeadReading, Hit, STRICT, Search, keep_best};
use crate::page::layers::PageLayer;
use crate::text::quoting::{Quoting, Term};
use crate::text::word::words;

fn fit(said: &ComparableWords, name: &HandleName, handle: &Handle) -> Option<HandleFit> {
    Some(match (name.rank, said.grade(&name.saying)?) {
        _ if name.shown.is_none() && said.has_other_emoji(&name.saying) => return None,
        (Rank::Own, Grade::Exact | Grade::Same) if !handle.is_operable() => HandleFit::Title,
        (Rank::Own, Grade::Exact) if name.shown.is_some() => HandleFit::Exact,
        (Rank::Own, Grade::Exact | Grade::Same) => HandleFit::Same,
        (Rank::Own, Grade::Run) if handle.is_operable() && name.shown.is_some() => HandleFit::Part,
        (Rank::Own, _) if name.shown.is_some() => HandleFit::Scattered,
        (Rank::Detail, Grade::Exact | Grade::Same) => HandleFit::Detail,
        (Rank::Detail, Grade::Run) => HandleFit::PartOfDetail,
        (Rank::Hint, Grade::Exact | Grade::Same) => HandleFit::Hint,
        (Rank::Kin, Grade::Exact | Grade::Same) => HandleFit::Kin,
        (Rank::Kin, _) => return None,
        (_, Grade::Spread) if name.rank == Rank::Hint => return None,
        _ => HandleFit::PartOfHint,
    })
}

impl Search<'_> {
    pub(super) fn read<'h>(
        &self,
        head: &Head<'_>,
        place: Option<PlacePhrase<'_>>,
        pool: &[&'h Handle],
        reading: HeadReading,
    ) -> Vec<Hit<'h>> {
        let called =
            |terms: &[Term], kind, least| self.called(&phrase::saying(terms), kind, pool, least);
        let firm = |kind| {
            let Some((name, soft)) = head.firm() else { return Vec::new() };
            let is_description = (head.is_described || head.name[0].is_name())
                && !soft.iter().any(Term::is_name)
                && !DEEDS.any(&phrase::saying(&soft).words);
            let mut hits =
                if is_description { called(name, kind, HandleFit::Scattered) } else { vec![] };
            // "New customer" is a label, and not a description of "New invoice".
            let is_label = !head.is_described && name[0].quoting == Quoting::Bare;
            let is_part = |it: &Hit| matches!(it.fit, HandleFit::Part | HandleFit::Scattered);
            hits.retain(|it| !is_label || !is_part(it) || self.is_listed(it));
            if let Some(place) = place.filter(|_| !hits.is_empty()) {
                hits = self.placed(hits, place);
            }
            self.prefer_set_in(&mut hits, &soft);
            hits
        };
        if let (HeadReading::Whole, Some(Ordinal::Nth(n))) = (reading, head.ordinal) {
            // "The second option" is the one that is called Option 2.
            let said = ComparableWords::new(&format!("{} {n}", phrase::text(head.whole)));
            let numbered = self.called(&said, None, pool, HandleFit::Same);
            if !numbered.is_empty() {
                return self.choose(numbered, &Head { ordinal: None, ..*head }, place);
            }
        }
        let hits = match reading {
            HeadReading::Whole if head.kind.is_some() => called(head.label, None, HandleFit::Part),
            HeadReading::Whole => called(head.label, None, HandleFit::PartOfHint),
            HeadReading::Kinded if head.kind.is_none() => {
                // "The thread about gardening" is what says so.
                let is_noun = head.is_described && head.is_soft() && head.whole.len() == 1;
                let place = place.filter(|it| it.tie == Tie::Saying && is_noun);
                let place = place.filter(|_| !DEEDS.any(&phrase::saying(head.whole).words));
                return place.map_or(Vec::new(), |it| self.among(it.terms, pool, &STRICT[..3]));
            }
            HeadReading::Kinded if head.name.is_empty() => return self.of_kind(head, place, pool),
            HeadReading::Kinded => {
                // "The expense filters" are "Filters", and not "Add Expense".
                let is_region = head.kind == Some(Kind::Section) && head.is_soft();
                let noun = head.whole.get(head.name.len()..).filter(|_| is_region);
                let own = called(noun.unwrap_or_default(), None, HandleFit::Same);
                let named = called(head.name, head.kind, HandleFit::PartOfHint);
                if own.is_empty() || named.iter().any(|it| it.fit >= HandleFit::Same) {
                    named
                } else {
                    own
                }
            }
            HeadReading::Firm => firm(head.kind),
            HeadReading::Owned => return self.owned(head, place, pool, HandleFit::Hint),
            HeadReading::AnyKind if head.kind.is_none() => Vec::new(),
            HeadReading::AnyKind => {
                let named = called(head.name, None, HandleFit::PartOfDetail);
                let found = if named.is_empty() { firm(None) } else { named };
                if found.is_empty() {
                    called(head.whole, None, HandleFit::PartOfHint)
                } else {
                    found
                }
            }
            HeadReading::Wordy if head.whole.iter().any(phrase::is_tie) => Vec::new(),
            HeadReading::Wordy if head.whole.first().and_then(phrase::ordinal).is_some() => {
                Vec::new()
            }
            HeadReading::Wordy => self.within(head, pool),
            HeadReading::Kin if head.name.iter().any(|it| it.quoting != Quoting::Bare) => {
                Vec::new()
            }
            HeadReading::Kin => {
                let name = if head.name.is_empty() { head.whole } else { head.name };
                let mut hits = called(name, None, HandleFit::Kin);
                hits.retain(|it| head.is_soft() || !self.is_settable(it.handle));
                // "The role menu" is the only menu there, whatever it shows.
                let is_opener = matches!(head.kind, Some(Kind::Menu | Kind::Dropdown))
                    && self.aim.value.is_none()
                    && head.is_soft()
                    && !DEEDS.any(&phrase::saying(head.name).words);
                if hits.is_empty() && is_opener {
                    let is_free = |it: &&Handle| {
                        (head.kind == Some(Kind::Menu) || self.is_unlabelled(it))
                            && self.page.attribute(it.entry, "aria-haspopup") != Some("dialog")
                    };
                    let pool: Vec<_> = pool.iter().copied().filter(is_free).collect();
                    return self.of_kind(head, place, &pool);
                } else if hits.is_empty() {
                    return self.owned(head, place, pool, HandleFit::Kin);
                }
                hits
            }
        };
        match self.choose(hits, head, place) {
            hits if hits.is_empty() && reading == HeadReading::Firm => {
                self.nth_item(head, place, pool)
            }
            hits => hits,
        }
    }

    /// The handles that have a name, and are of a kind if one is given.
    pub(super) fn called<'h>(
        &self,
        said: &ComparableWords,
        kind: Option<Kind>,
        pool: &[&'h Handle],
        least: HandleFit,
    ) -> Vec<Hit<'h>> {
        let hit = |handle: &&'h Handle| {
            let fits = handle.names.iter().filter_map(|it| Some((fit(said, it, handle)?, it)));
            let fits =
                fits.filter(|(fit, _)| (*fit == HandleFit::Kin) == (least == HandleFit::Kin));
            let is_backed = fits.clone().any(|(fit, _)| fit == HandleFit::Hint);
            let (fit, name) = fits.rev().max_by_key(|it| it.0).filter(|it| it.0 >= least)?;
            let is_of_kind = kind.map_or(Some(true), |kind| self.is_of_kind(handle, kind))?;
            // "Coupon applied" tells of a deed, and is no way to do it.
            let is_news = self.aim.purpose == Use::Click
                && !handle.is_operable()
                && self.page.layer_of(handle.entry) == PageLayer::Toast;
            let hit = Hit { handle, entry: name.entry, fit, is_backed, is_of_kind };
            Some(hit).filter(|_| !is_news || fit >= HandleFit::Detail)
        };
        pool.iter().filter(|_| !said.text.is_empty()).filter_map(hit).collect()
    }

    /// Whether a handle is of a kind, or is only what people call so. Nothing if it is neither.
    fn is_of_kind(&self, handle: &Handle, kind: Kind) -> Option<bool> {
        let (page, own) = (self.page, handle.kind);
        let is_pressed = handle.is_operable() && !matches!(own, Kind::Field | Kind::Slider);
        let (is_it, is_like) = match kind {
            Kind::Button => (own == kind, is_pressed),
            Kind::Icon => {
                let is_bare = own == Kind::Icon || page.text_of(handle.entry).chars().count() < 3;
                (is_bare && is_pressed, is_pressed || own == Kind::Icon)
            }
            Kind::Link | Kind::Tab | Kind::Option | Kind::Radio => (own == kind, is_pressed),
            Kind::Checkbox => {
                (own == kind, page.element(handle.entry).is_some_and(|it| it.checked.is_some()))
            }
            Kind::Dropdown | Kind::Menu => (handle.opens, own == Kind::Field && kind != Kind::Menu),
            Kind::Field => (own == kind, self.is_settable(handle)),
            Kind::Slider | Kind::Canvas => (own == kind, false),
            Kind::Image => (own == kind, true),
            Kind::Badge => (page.lines_of(handle.entry).len() <= 2, true),
            Kind::Card | Kind::Row | Kind::Item => {
                let item = page.item_at(handle.entry, &page.all());
                let item = item.or_else(|| page.card_at(handle.entry, &page.all()));
                (item.is_some() && !page.is_chrome(handle.entry), true)
            }
            Kind::Heading => (page.heading_at(handle.entry).is_some(), true),
            Kind::Column => (page.upwards(handle.entry).any(|it| page.tag(it) == "th"), true),
            // "The Name box" is a field, and "the Settings page" is what leads there.
            _ => (true, true),
        };
        (is_it || is_like).then_some(is_it)
    }

    /// "The checkbox next to Milk", "the first card", "the row with Hooli".
    fn of_kind<'h>(
        &self,
        head: &Head<'_>,
        place: Option<PlacePhrase<'_>>,
        pool: &[&'h Handle],
    ) -> Vec<Hit<'h>> {
        // What is chosen "in the sidebar" is in sight there.
        let is_region = |it: &Kind| {
            matches!(it, Kind::Sidebar | Kind::Header | Kind::Navigation | Kind::Footer)
        };
        let kind = head.kind.filter(|it| self.aim.purpose != Use::Choose || !is_region(it));
        let Some(kind) = kind else { return Vec::new() };
        let is_control = !matches!(kind, Kind::Label | Kind::Heading | Kind::Section | Kind::Badge)
            && !head.is_item();
        if let Some(place) = place.filter(|_| head.ordinal.is_none()) {
            let is_named = place.tie == Tie::Saying || !is_control && place.tie == Tie::In;
            let mut named = match is_named {
                true => self.among(place.terms, pool, &STRICT[..3]),
                false => Vec::new(),
            };
            keep_best(&mut named, |it| self.is_of_kind(it.handle, kind));
            if named.first().is_some_and(|it| self.is_of_kind(it.handle, kind).is_some()) {
                return named;
            }
        }
        if !is_control && head.ordinal.is_some() {
            return self.nth_item(head, place, pool);
        }
        let is_it = |it: &&&Handle| match kind {
            Kind::Section => {
                matches!(it.kind, Kind::Field | Kind::Checkbox) && head.whole[0].is_any("box")
            }
            _ if head.is_item() => self.last.is_some_and(|last| self.page.holds(it.entry, last)),
            _ => is_control && self.is_of_kind(it, kind) == Some(true),
        };
        let hit = |handle: &&'h Handle| Hit { is_of_kind: true, ..Hit::of(handle) };
        self.choose(pool.iter().filter(is_it).map(hit).collect(), head, place)
    }

    /// "The first product", "the last row in the table".
    fn nth_item<'h>(
        &self,
        head: &Head<'_>,
        place: Option<PlacePhrase<'_>>,
        pool: &[&'h Handle],
    ) -> Vec<Hit<'h>> {
        let page = self.page;
        // "The first date" of a list that is open is its first option.
        let is_offered = |it: &&&Handle| {
            it.kind == Kind::Option
                && self.popup.is_some_and(|(root, _)| page.holds(root, it.entry))
        };
        let options: Vec<Hit> = pool.iter().filter(is_offered).map(|it| Hit::of(it)).collect();
        if head.ordinal.is_some() && head.is_soft() && !options.is_empty() {
            return self.choose(options, head, None);
        }
        let Some(item) = self.item_by_ordinal(head, place) else { return Vec::new() };
        let title = page.title_of(item).map_or(item, |it| it.entry);
        let handle = pool.iter().rfind(|it| page.holds(it.entry, title));
        handle.map(|it| Hit { entry: title, ..Hit::of(it) }).into_iter().collect()
    }

    /// Readings in which some of a head's words say whose the thing is.
    fn owned<'h>(
        &self,
        head: &Head<'_>,
        place: Option<PlacePhrase<'_>>,
        pool: &[&'h Handle],
        least: HandleFit,
    ) -> Vec<Hit<'h>> {
        let controls: Vec<_> = pool.iter().copied().filter(|it| it.is_operable()).collect();
        let cuts = (1..head.whole.len()).map(|at| head.whole.split_at(at));
        // A description ends with its thing, and an order begins with it: "delete Linear".
        let described = cuts.clone().map(|(owner, thing)| (thing, owner));
        let ordered = cuts.rev().filter(|_| !head.is_described);
        let is_whole = |it: &[Term]| !phrase::is_tie(&it[0]) && !phrase::is_tie(&it[it.len() - 1]);
        let has_place = |it: &[Term]| it.iter().any(phrase::is_tie);
        for (thing, owner) in
            ordered.chain(described).filter(|it| is_whole(it.0) && !has_place(it.1))
        {
            let thing = Head { ordinal: head.ordinal, ..Head::readings(thing)[0] };
            let said = phrase::saying(if thing.name.is_empty() { thing.whole } else { thing.name });
            let mut hits =
                self.called(&said, thing.kind.filter(|_| !thing.name.is_empty()), &controls, least);
            let is_unnamed = thing.name.is_empty() && !thing.is_item() && least != HandleFit::Kin;
            if let Some(kind) = thing.kind.filter(|_| is_unnamed && hits.is_empty()) {
                let is_it = |it: &&&Handle| {
                    !matches!(kind, Kind::Button | Kind::Label | Kind::Section | Kind::Badge)
                        && self.is_of_kind(it, kind) == Some(true)
                };
                hits = controls.iter().filter(is_it).map(|it| Hit::of(it)).collect();
            }
            // "New customer" is not "New invoice", though a customer is named near it.
            let is_label = !head.is_described
                && !owner.iter().any(Term::is_name)
                && !Head::readings(owner)[0].is_described;
            hits.retain(|it| !is_label || it.fit != HandleFit::Part || self.is_listed(it));
            let hits = self.choose(self.owned_by(hits, owner), &thing, place);
            if !hits.is_empty() {
                return hits;
            }
        }
        Vec::new()
    }

    /// The controls whose whole name is among a head's words, the others of which only describe.
    fn within<'h>(&self, head: &Head<'_>, pool: &[&'h Handle]) -> Vec<Hit<'h>> {
        let is_field = |it: &Handle| self.is_settable(it);
        let said = phrase::saying(head.whole).words;
        let firm: Vec<Term> = head.whole.iter().filter(|it| it.is_name()).cloned().collect();
        let firm = words(&phrase::text(&firm));
        let hit = |handle: &&'h Handle| {
            let is_within = |it: &&HandleName| {
                let own = &it.saying.words;
                let rest: Vec<_> = said.iter().copied().filter(|it| !own.contains(it)).collect();
                it.rank >= if is_field(handle) { Rank::Hint } else { Rank::Own }
                    && (1..=said.len() - rest.len()).contains(&own.len())
                    && (is_field(handle) || head.is_described && !DEEDS.any(&rest))
                    && !rest.iter().any(|it| firm.contains(it))
            };
            let name = handle.names.iter().filter(is_within).max_by_key(|it| it.rank)?;
            let last = phrase::saying(head.name).words.last().copied();
            let has_noun = last.is_some_and(|it| name.saying.words.contains(&it));
            let fit = if has_noun { HandleFit::Part } else { HandleFit::Scattered };
            let is_of_kind = head.kind.is_none_or(|it| self.is_of_kind(handle, it) == Some(true));
            Some(Hit {
                handle,
                entry: name.entry,
                fit,
                is_backed: name.rank == Rank::Own,
                is_of_kind,
            })
        };
        pool.iter().filter(|it| it.is_operable()).filter_map(hit).collect()
    }
}
