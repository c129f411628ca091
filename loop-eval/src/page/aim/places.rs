//! Narrows the things that have a name by where one of them is said to be.

use loop_formula::{Kind, Named, Ordinal};

use super::handles::{Grade, Rank, Reachability};
use super::phrase::{self, Head, PlacePhrase, Tie};
use super::search::{DEEDS, HandleFit, Hit, Search, keep_best};
use crate::page::SearchPurpose;
use crate::page::fit::Query;
use crate::page::layers::PageLayer;
use crate::text::quoting::Term;
use crate::text::word::{Word, content_words};

/// Words that only say where in its box a thing is, each with the way that it points.
const SIDES: &[(&str, f32, f32)] = &[
    ("top upper topmost start beginning", 0.0, -1.0),
    ("bottom lower foot end", 0.0, 1.0),
    ("left", -1.0, 0.0),
    ("right", 1.0, 0.0),
    ("the far very corner side hand edge middle center centre", 0.0, 0.0),
];
/// The most lines in a box whose parts all belong together.
pub(super) const CLOSE: usize = 16;

/// The way that some words point, if that is all that they do.
fn side(terms: &[Term]) -> Option<(f32, f32)> {
    let way = |word: &str| SIDES.iter().find(|it| it.0.split(' ').any(|it| it == word));
    let text = phrase::text(terms);
    text.split([' ', '-'])
        .try_fold((0.0, 0.0), |(x, y), word| way(word).map(|(_, dx, dy)| (x + dx, y + dy)))
}

impl Search<'_> {
    /// Those that are in a place, and in the places that its words go on to name.
    pub(super) fn placed<'h>(&self, hits: Vec<Hit<'h>>, place: PlacePhrase<'_>) -> Vec<Hit<'h>> {
        let cuts = phrase::cuts(place.terms);
        for (at, (terms, outer)) in cuts.iter().enumerate() {
            let heads = Head::readings(terms);
            let is_last = at + 1 == cuts.len();
            // Only the shortest cut may be a description that the page does not bear out.
            if !is_last && self.shown(heads[0].name).is_empty() {
                continue;
            }
            let mut hits = hits;
            if let Some(outer) = outer.filter(|_| heads.len() == 1 || side(terms).is_some()) {
                hits = self.placed(hits, outer);
            }
            return self.at(hits, terms, place.tie, *outer);
        }
        hits
    }

    fn at<'h>(
        &self,
        mut hits: Vec<Hit<'h>>,
        terms: &[Term],
        tie: Tie,
        outer: Option<PlacePhrase<'_>>,
    ) -> Vec<Hit<'h>> {
        let (page, heads) = (self.page, Head::readings(terms));
        let head = &heads[0];
        if let Some((dx, dy)) = side(if head.points_back { head.whole } else { terms })
            && !head.whole.is_empty()
        {
            if head.points_back {
                self.keep_nearest_to_last(&mut hits, Tie::In);
            }
            self.keep_controls(&mut hits);
            keep_best(&mut hits, |it| {
                let (x, y) = page.node(it.entry).rect.centre();
                (x * dx + y * dy * 2.0) as i64
            });
            return hits;
        } else if let Some(item) = heads.get(1).and_then(|it| self.item_by_ordinal(it, outer)) {
            return self.nearest_to(hits, &[item], tie);
        } else if head.points_back || head.is_item() && head.name.is_empty() && outer.is_none() {
            self.keep_nearest_to_last(&mut hits, tie);
            return hits;
        }
        let regions = self.regions(head);
        let is_inside = |hit: &Hit| regions.iter().any(|it| page.holds(*it, hit.entry));
        if hits.iter().any(is_inside) && tie == Tie::In {
            hits.retain(is_inside);
        } else if head.kind == Some(Kind::Dialog) && head.name.is_empty() && tie == Tie::In {
            // Not every dialog is known for one, but it is never the list under it.
            hits.retain(|it| regions.is_empty() && !self.is_listed(it));
        }
        let anchors = self.anchors(head);
        let is_container = head.kind.is_some() && !head.is_item();
        let is_counted = heads.get(1).is_some_and(|it| it.is_item() || it.kind.is_none());
        match () {
            () if is_counted && anchors.is_empty() => Vec::new(),
            () if hits.iter().any(is_inside) && head.is_soft() => hits,
            () if anchors.is_empty() && (!head.is_soft() && !is_container) => Vec::new(),
            () if anchors.is_empty() && !head.is_soft() && !self.is_this_page(head) => Vec::new(),
            () if anchors.is_empty() => {
                hits.retain(|it| is_container || head.is_described || !self.is_listed(it));
                hits
            }
            () => match self.nearest_to(hits.clone(), &anchors, tie) {
                // "In the product grid" describes, though some text may have its words.
                near if near.is_empty() && head.is_soft() && is_container => hits,
                near => near,
            },
        }
    }

    fn is_this_page(&self, head: &Head<'_>) -> bool {
        head.whole.last().is_some_and(|it| it.is_any("page screen view tab form dialog modal"))
    }

    pub(super) fn is_listed(&self, hit: &Hit<'_>) -> bool {
        self.page.record_at(hit.entry, &self.page.all()).is_some()
    }

    /// The parts of the page that are of a head's kind: its dialogs, its header.
    fn regions(&self, head: &Head<'_>) -> Vec<usize> {
        let page = self.page;
        let kinds: &[Kind] = match head.kind {
            // "The sidebar page tree".
            _ if head.whole.first().is_some_and(|it| it.is_any("sidebar")) => {
                &[Kind::Sidebar, Kind::Dialog]
            }
            Some(Kind::Dialog | Kind::Tooltip) => &[Kind::Dialog],
            Some(Kind::Header) => &[Kind::Header],
            Some(Kind::Navigation) => &[Kind::Navigation, Kind::Header, Kind::Sidebar],
            Some(Kind::Menu | Kind::Dropdown) => &[Kind::Menu, Kind::Navigation],
            Some(Kind::Sidebar) => &[Kind::Sidebar, Kind::Dialog],
            Some(Kind::Footer) => &[Kind::Footer],
            Some(Kind::Form) => &[Kind::Form, Kind::Dialog],
            Some(Kind::Toast) => &[Kind::Toast],
            Some(Kind::List | Kind::Table) => &[Kind::List, Kind::Table],
            _ => &[],
        };
        let of_kind = |kind: &Kind| {
            let find = |purpose| page.find_kind(*kind, &Named::default(), &page.all(), purpose);
            Some(find(SearchPurpose::Presence))
                .filter(|it| !it.is_empty())
                .unwrap_or_else(|| find(SearchPurpose::Container))
        };
        let first = kinds.iter().map(of_kind).find(|it| !it.is_empty());
        first.into_iter().flatten().map(|it| it.entry).collect()
    }

    /// Where a head's name is shown.
    pub(super) fn anchors(&self, head: &Head<'_>) -> Vec<usize> {
        let firm = head.firm().map(|(firm, _)| firm);
        let tries = [Some(head.whole), Some(head.name), firm].into_iter().flatten();
        let is_noun = |it: &&[Term]| head.name.is_empty() && !it.iter().any(Term::is_name);
        let mut found = tries.filter(|it| !is_noun(it)).map(|it| self.shown(it));
        let mut found = found.find(|it| !it.is_empty()).unwrap_or_else(|| self.items_with(head));
        if head.is_item() {
            keep_best(&mut found, |it| self.page.record_at(*it, &self.page.all()).is_some());
        } else if matches!(head.kind, Some(Kind::Section | Kind::Column | Kind::List)) {
            keep_best(&mut found, |it| self.page.heading_at(*it).is_some());
        }
        found
    }

    fn shown(&self, terms: &[Term]) -> Vec<usize> {
        let (page, said) = (self.page, phrase::saying(terms));
        let grade = |handle: &super::handles::Handle| {
            let names = handle.names.iter().filter(|it| it.shown.is_some());
            let names = names.filter(|it| it.rank == Rank::Own || handle.kind != Kind::Dropdown);
            let graded = names.filter_map(|it| Some((said.grade(&it.saying)?, it.entry)));
            graded.map(|(grade, entry)| (grade.min(Grade::Same), entry)).max_by_key(|it| it.0)
        };
        let handles = self.handles.iter().filter(|it| it.reach != Reachability::Veiled);
        let handles = handles.filter(|it| !said.text.is_empty() && page.tag(it.entry) != "option");
        let mut found: Vec<_> = handles.filter_map(|it| Some((it.reach, grade(it)?))).collect();
        keep_best(&mut found, |(reach, (grade, entry))| {
            (page.layer_of(*entry) != PageLayer::Toast, *reach, *grade)
        });
        found.into_iter().map(|(_, (_, entry))| entry).collect()
    }

    /// The items that have all that is written as a name, in whichever of their lines, and the most
    /// of the other words. Without a name, they must have most of those.
    fn items_with(&self, head: &Head<'_>) -> Vec<usize> {
        let page = self.page;
        let firm: Vec<Term> = head.name.iter().filter(|it| it.is_name()).cloned().collect();
        let (firm, all) = (phrase::saying(&firm).words, content_words(&phrase::text(head.name)));
        let count = |item: usize, wanted: &[Word]| {
            let lines = page.lines_of(item);
            wanted
                .iter()
                .filter(|word| lines.iter().any(|it| page.words_of(it).contains(word)))
                .count()
        };
        let fits = |item: &usize| match firm.len() {
            0 => count(*item, &all) * 2 > all.len(),
            names => count(*item, &firm) == names,
        };
        let items = page.all().filter(|it| page.record_at(*it, &page.all()) == Some(*it));
        let mut items = page.innermost(items.filter(fits).collect());
        keep_best(&mut items, |it| count(*it, &all));
        items
    }

    /// Words that are no control give way to a control that has them too.
    fn keep_controls(&self, hits: &mut Vec<Hit<'_>>) {
        keep_best(hits, |it| match it.handle.is_operable() {
            true => it.fit >= HandleFit::Hint || it.fit == HandleFit::Kind,
            false => it.fit == HandleFit::Title && self.is_listed(it),
        });
        keep_best(hits, |it| it.fit != HandleFit::Hint);
    }

    /// Whether two entries belong to different items, so that the one says nothing of the other.
    fn are_apart(&self, anchor: usize, entry: usize, tie: Tie) -> bool {
        let page = self.page;
        let meeting = page.meeting(anchor, entry);
        let branch = |of: usize| page.upwards(of).take_while(|it| *it != meeting).last();
        let (Some(one), Some(other)) = (branch(anchor), branch(entry)) else { return false };
        let is_over = page.layer_of(entry) == PageLayer::Menu
            || page.layer_of(entry) == PageLayer::Dialog
                && page.layer_of(anchor) != PageLayer::Dialog;
        let has_words =
            |it: usize| page.lines_of(it).iter().any(|it| !page.is_in_control(it.entry));
        let are_alike = page.tag(one) == page.tag(other)
            && page.entries[one].class == page.entries[other].class
            && page.collection_of(one).is_some()
            && page.collection_of(other).is_some()
            && has_words(other);
        let item = page.record_at(anchor, &page.all()).filter(|it| page.lines_of(*it).len() > 1);
        let is_left =
            matches!(tie, Tie::In | Tie::Saying) && item.is_some_and(|it| !page.holds(it, entry));
        // A detail of a card belongs to all of that card.
        let shares_item = page.record_at(meeting, &page.all()).is_some() && !page.is_row(one);
        // What has a heading of its own is not next to another.
        let is_headed = tie == Tie::Beside
            && page.heading_at(anchor).is_some()
            && page.lines_of(other).first().is_some_and(|it| page.heading_at(it.entry).is_some());
        let is_far = tie == Tie::Saying
            && page.lines_of(meeting).len() > CLOSE
            && page.record_at(meeting, &page.all()).is_none();
        !is_over && (are_alike || is_far || is_headed || is_left && !shares_item)
    }

    fn nearest_to<'h>(&self, mut hits: Vec<Hit<'h>>, anchors: &[usize], tie: Tie) -> Vec<Hit<'h>> {
        let page = self.page;
        hits.retain(|hit| anchors.iter().any(|it| !self.are_apart(*it, hit.entry, tie)));
        self.keep_controls(&mut hits);
        let nearest = |anchor: &usize| {
            let mut near = hits.clone();
            near.retain(|it| !self.are_apart(*anchor, it.entry, tie));
            keep_best(&mut near, |it| match tie {
                Tie::Above => it.entry < *anchor,
                Tie::Below => it.entry > *anchor,
                Tie::Beside => !page.holds(it.entry, *anchor),
                Tie::In | Tie::Saying => true,
            });
            keep_best(&mut near, |it| page.meeting(*anchor, it.entry));
            let title = page.lines_of(*anchor).first().filter(|it| page.is_title(it));
            if let Some(title) = title.filter(|_| near.len() > 1) {
                let region = page.region(title, &page.all()).scope;
                keep_best(&mut near, |it| region.contains(&it.entry));
            }
            Some((page.meeting(*anchor, near.first()?.entry), near))
        };
        let all: Vec<_> = anchors.iter().take(200).filter_map(nearest).collect();
        // A name that also stands far from all of them says nothing there.
        let is_wide = |own: usize| all.iter().any(|(it, _)| *it != own && page.holds(own, *it));
        let close = all.iter().filter(|(meeting, _)| !is_wide(*meeting));
        let mut near: Vec<Hit> = close.flat_map(|(_, near)| near.iter().copied()).collect();
        near.sort_by_key(|it| it.entry);
        near.dedup_by_key(|it| it.entry);
        near
    }

    /// Those that are close to where some words are shown. Words that only say what sort of
    /// thing is acted on, as in "save the product", need not be shown.
    pub(super) fn owned_by<'h>(&self, mut hits: Vec<Hit<'h>>, owner: &[Term]) -> Vec<Hit<'h>> {
        if hits.is_empty() {
            return hits;
        }
        let (page, heads) = (self.page, Head::readings(owner));
        let head = &heads[0];
        if heads.len() > 1 || head.points_back {
            return self.at(hits, owner, Tie::In, None);
        }
        let anchors = self.anchors(head);
        let is_close = |hit: &Hit| {
            anchors.iter().any(|anchor| {
                let meeting = page.meeting(*anchor, hit.entry);
                page.lines_of(meeting).len() <= CLOSE
                    || page.record_at(meeting, &page.all()).is_some()
                    || page.layer_of(meeting) == PageLayer::Dialog
            })
        };
        let mut near = self.nearest_to(hits.clone(), &anchors, Tie::In);
        near.retain(is_close);
        if near.is_empty() && head.is_soft() && head.is_described {
            if hits.iter().any(|it| self.is_listed(it)) {
                self.keep_nearest_to_last(&mut hits, Tie::In);
            }
            return hits;
        }
        near
    }

    /// Prefers the things whose surroundings have some words.
    pub(super) fn prefer_set_in(&self, hits: &mut Vec<Hit<'_>>, words: &[Term]) {
        let wanted = phrase::saying(words).words;
        if hits.len() > 1 {
            keep_best(hits, |hit| {
                let own = hit.handle.names.iter().flat_map(|it| &it.saying.words);
                let around = self.page.setting(hit.entry);
                let count = wanted.iter().filter(|it| own.clone().any(|own| own == *it)).count();
                let is_named = hit.handle.is_operable() && hit.fit >= HandleFit::Part;
                (is_named, count, is_named && wanted.iter().all(|it| around.contains(it)))
            });
        }
    }

    pub(super) fn keep_nearest_to_last(&self, hits: &mut Vec<Hit<'_>>, tie: Tie) {
        if let Some(last) = self.last {
            *hits = self.nearest_to(std::mem::take(hits), &[last], tie);
        }
    }

    /// Prefers what shares an item or a form with the last step's thing.
    pub(super) fn keep_beside_last(&self, hits: &mut Vec<Hit<'_>>) {
        let (page, Some(last)) = (self.page, self.last) else { return };
        keep_best(hits, |it| {
            let meeting = page.meeting(last, it.entry);
            let is_shared = page.record_at(meeting, &page.all()).is_some()
                || page.upwards(meeting).any(|it| page.tag(it) == "form")
                || page.lines_of(meeting).len() <= CLOSE
                    && !self.are_apart(last, it.entry, Tie::In);
            is_shared.then_some(meeting)
        });
    }

    /// "The second row", "the last product in the cart".
    pub(super) fn item_by_ordinal(
        &self,
        head: &Head<'_>,
        place: Option<PlacePhrase<'_>>,
    ) -> Option<usize> {
        let (page, ordinal) = (self.page, head.ordinal?);
        let is_listed =
            head.is_soft() && (head.is_item() || !head.name.is_empty() && head.kind.is_none());
        let area = place.and_then(|it| self.areas(it.terms).first().copied());
        let top = self.popup.map(|(root, _)| root);
        let noun = Query::new(&phrase::text(head.name), false);
        let items = |scope: std::ops::Range<usize>| {
            let named =
                page.members_of(Some(&noun).filter(|_| !head.name.is_empty()), head.kind, &scope);
            match &named[..] {
                [only] if !only.is_empty() => only.clone(),
                _ => page.items(&scope),
            }
        };
        let scopes =
            [area, top].into_iter().flatten().map(|it| page.subtree(it)).chain([page.all()]);
        let items = scopes.filter(|_| is_listed).map(items).find(|it| !it.is_empty())?;
        // Cancel and Save stand side by side, and are no list of anything.
        let is_deed =
            |it: &usize| page.tag(*it) == "button" && DEEDS.any(&content_words(page.text_of(*it)));
        if items.len() <= 3 && items.iter().any(is_deed) {
            return None;
        }
        match ordinal {
            Ordinal::Nth(n) => items.get(n.checked_sub(1)?).copied(),
            Ordinal::Last => items.last().copied(),
        }
    }

    /// The parts of the page that a phrase names: a column, a section, a list.
    pub(super) fn areas(&self, terms: &[Term]) -> Vec<usize> {
        let (page, head) = (self.page, Head::readings(terms)[0]);
        if head.name.is_empty() {
            return self.regions(&head);
        } else if head.is_item() {
            return Vec::new();
        }
        let query = Query::new(&phrase::text(head.name), false);
        let mut found = page.containers_called(&query, &page.all(), SearchPurpose::Container);
        found.retain(|it| it.sure && it.scope != page.all());
        keep_best(&mut found, |it| it.fit);
        found.into_iter().map(|it| it.entry).collect()
    }
}
