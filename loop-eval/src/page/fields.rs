//! An item by a text that it shows, and the fields of an item.

use loop_formula::number;
use std::ops::Range;

use loop_formula::{Form, Named, Pattern, Pick, Thing, What};

use super::{Page, Purpose, Spot};
use crate::scene::NodeId;
use crate::text::word::{Word, WordSet, content_words};

/// Names of the field that tells an item from the others, which is seldom labelled.
static TITLES: WordSet = WordSet::new("name title");

/// What the items of any collection can be called.
static LISTED_AS: WordSet = WordSet::new("item result entry match hit record");

/// Names of fields that their form shows, with no label.
const FORMS: &[(&str, Form)] = &[
    ("price", Form::Price),
    ("amount", Form::Price),
    ("date", Form::Date),
    ("time", Form::Time),
    ("percentage", Form::Percentage),
    ("email", Form::Email),
];

impl Page<'_> {
    /// The places where a text stands for itself: not in a toast, and if it is the whole of a line
    /// anywhere, only there.
    pub(crate) fn mentions(&self, text: &Pattern, scope: &Range<usize>) -> Vec<Spot> {
        let mut spots = self.find_text(text, scope);
        if spots.iter().any(|spot| !self.is_in_message(spot)) {
            spots.retain(|spot| !self.is_in_message(spot));
        }
        self.prefer_whole(&mut spots);
        spots
    }

    /// The rows, cards or entries that show a text.
    pub(crate) fn items_showing(&self, text: &Pattern, scope: &Range<usize>) -> Vec<Spot> {
        let mentions = self.mentions(text, scope).into_iter().filter(|it| !self.is_in_message(it));
        let mut items: Vec<usize> =
            mentions.filter_map(|it| self.item_around(&it, scope)).collect();
        items.dedup();
        items.into_iter().map(|item| self.element_spot(item)).collect()
    }

    /// An item, or the one of its parts that a name heads: "the Monday dinner" is not all of Monday.
    pub(super) fn part_called(&self, item: Spot, name: &str) -> Spot {
        let wanted = content_words(name);
        let part = |line: Spot| {
            let mut around = self.upwards(line.entry).take_while(|up| *up > item.entry);
            around.find(|up| self.has_peer(*up) && self.text_of(*up).lines().count() > 2)
        };
        let lines = self
            .passage()
            .within(&item.value)
            .lines()
            .filter(|it| content_words(it.as_str()) == wanted);
        let found = lines.filter_map(|it| self.text_spot(it.span())).find_map(part);
        found.map_or(item, |it| self.element_spot(it))
    }

    fn item_around(&self, text: &Spot, scope: &Range<usize>) -> Option<usize> {
        let around = || self.upwards(text.entry).take_while(|it| *it >= scope.start).take(8);
        let has_more = |index: &usize| self.text_of(*index).len() > self.text_of(text.entry).len();
        let is_marked =
            |index: &usize| self.is_marked_item(*index) || self.tag(*index) == "article";
        let is_box = |index: &usize| {
            self.element(*index).is_some_and(|it| it.border.solid().is_some() && !it.inline)
                && !self.is_control(*index)
                && (has_more(index) || self.has_peer(*index))
        };
        let row = around().find(|index| self.is_row(*index));
        let boxed = || around().find(|index| is_marked(index) || is_box(index));
        let item = row.or_else(boxed).or_else(|| around().find(|it| self.is_item(*it)))?;
        // What holds a whole collection is no item of it.
        let inner = around().take_while(|it| *it > item).filter(|it| self.is_item(*it));
        let repeated = inner.filter(|it| has_more(it) && self.peers(*it).count() > 2).last();
        let is_its_title = |inner: &usize| {
            self.text_of(*inner).starts_with(self.text_of(text.entry))
                && !self.text_of(item).starts_with(self.text_of(*inner))
        };
        Some(
            repeated
                .filter(|it| row.is_none() && (!self.has_peer(item) || is_its_title(it)))
                .unwrap_or(item),
        )
    }

    /// What stands under each heading that is this text, up to the next heading of its rank.
    pub(super) fn sections_headed(&self, name: &str, scope: &Range<usize>) -> Vec<Spot> {
        let wanted = content_words(name);
        let is_it = |index: &usize| {
            let mut words = content_words(self.text_of(*index));
            // A heading often counts what is under it.
            words.truncate(
                words.len()
                    - usize::from(
                        words.len() > wanted.len()
                            && self
                                .text_of(*index)
                                .ends_with(|c: char| c.is_ascii_digit() || c == ')'),
                    ),
            );
            words == wanted
        };
        let section = |heading: usize| {
            let is_rival = |other: &usize| {
                *other != heading
                    && self.is_heading(*other)
                    && self.is_shown(*other)
                    && self.tag(*other) <= self.tag(heading)
            };
            // Cards under a heading can have titles of its rank, but not its look.
            let is_peer = |other: &usize| {
                is_rival(other)
                    && (self.tag(*other) < self.tag(heading)
                        || self.attribute(*other, "class") == self.attribute(heading, "class"))
            };
            let own = self.upwards(heading).take_while(|up| {
                *up >= scope.start
                    && !self.subtree(*up).any(|it| is_peer(&it))
                    && !matches!(self.tag(*up), "main" | "body")
            });
            let own: Vec<usize> = own.collect();
            let has_body = |up: &&usize| {
                self.text_of(**up).lines().count() > 2
                    || matches!(self.tag(**up), "section" | "article" | "aside")
            };
            let is_box = |up: &&usize| {
                has_body(up)
                    && (matches!(self.tag(**up), "section" | "article" | "aside")
                        || self.element(**up).is_some_and(|it| it.border.solid().is_some()))
            };
            let top = *own.iter().skip(1).find(is_box).or(own.last())?;
            let is_flat = top == heading;
            let end = match self.parent(top).filter(|_| is_flat) {
                Some(parent) => (top + 1..self.subtree(parent).end)
                    .find(is_peer)
                    .unwrap_or(self.subtree(parent).end),
                None => self.subtree(top).end,
            };
            Some(Spot {
                scope: heading..end,
                value: self.bytes_of(&(heading..end)),
                ..self.element_spot(top)
            })
        };
        let headings = scope.clone().filter(|it| self.is_heading(*it) && self.is_shown(*it));
        headings.filter(is_it).filter_map(section).collect()
    }

    /// The one run of like items that makes up a scope's content, if it has one.
    pub(super) fn main_run(&self, scope: &Range<usize>) -> Option<Vec<usize>> {
        let is_aside = |index: usize| {
            self.upwards(index)
                .any(|up| matches!(self.tag(up), "nav" | "aside" | "header" | "footer" | "form"))
        };
        let is_rich = |item: &usize| {
            self.text_of(*item).lines().count() >= 3
                && !self.subtree(*item).any(|it| self.is_field(it))
                && self.subtree(*item).any(|it| self.is_control(it) || self.tag(it) == "img")
        };
        let run = |parent: usize| match self.is_table(parent) {
            true => Some(self.rows(&self.subtree(parent))).filter(|_| self.is_shown(parent)),
            false => Some(self.alike_children(parent)).filter(|it| {
                it.len() >= 2 && it.iter().all(is_rich) && !it.iter().any(|it| self.is_row(*it))
            }),
        };
        let runs: Vec<(usize, Vec<usize>)> = self
            .elements(scope)
            .filter_map(|it| Some((it, run(it)?)))
            .filter(|(it, _)| !is_aside(*it))
            .collect();
        let [(_, only)] = &runs[..] else { return None };
        Some(only.clone())
    }

    /// Whether a noun is a label on the page, and is not what the page calls some items: "Dogs" among
    /// the filters of a list of pets.
    pub(super) fn names_another(&self, noun: &str, items: &[usize]) -> bool {
        let (Some(head), Some(first)) = (content_words(noun).pop(), items.first()) else {
            return false;
        };
        let has_it = |text: &str| content_words(text).contains(&head);
        let is_in_item =
            |line: &Spot| items.iter().any(|it| self.subtree(*it).contains(&line.entry));
        let lines: Vec<Spot> = self.lines().filter(|it| has_it(self.value(it))).collect();
        let counts_them = |line: &Spot| {
            !is_in_item(line)
                && number::find_all(self.value(line))
                    .iter()
                    .any(|it| it.quantity.value == items.len() as f64)
        };
        let is_label = |line: &Spot| {
            let own = content_words(self.value(line));
            own.len() == 1
                || own.len() == 2 && (!self.is_in_control(line.entry) || self.shows_value(line))
        };
        let mut above = (0..*first).rev().filter(|it| self.is_heading(*it) && self.is_shown(*it));
        let nearest = above.next();
        let mut titles = nearest.into_iter().chain(above.filter(|it| self.tag(*it) == "h1"));
        lines.iter().any(is_label)
            && !LISTED_AS.has(&head)
            && !lines.iter().any(counts_them)
            && !titles.any(|it| has_it(self.text_of(it)))
            && !self.around.location.url.rsplit('/').next().is_some_and(has_it)
    }

    fn is_row(&self, index: usize) -> bool {
        self.tag(index) == "tr" || self.role(index) == "row"
    }

    fn has_peer(&self, index: usize) -> bool {
        self.peers(index).nth(1).is_some()
    }

    /// An element, and those beside it that are like it.
    fn peers(&self, index: usize) -> impl Iterator<Item = usize> {
        let all = self.parent(index).into_iter().flat_map(|parent| self.children(parent));
        all.filter(move |other| self.are_alike(index, *other) && self.is_shown(*other))
    }

    /// Which item of its collection a spot is or is in, from 0, and how many there are.
    pub(crate) fn rank(&self, spot: &Spot) -> Option<(usize, usize)> {
        let is_whole =
            spot.scope == self.subtree(spot.entry) && self.value(spot).lines().count() > 1;
        let around = self.item_around(spot, &self.all()).filter(|_| !is_whole);
        let item = around.unwrap_or(spot.entry);
        // A card is often the only child of what is repeated.
        let mut wrappers =
            self.upwards(item).take_while(|it| self.text_of(*it) == self.text_of(item));
        let item = wrappers.find(|it| self.has_peer(*it) || self.is_marked_item(*it))?;
        let is_data =
            |row: &usize| !self.is_row(*row) || self.rows(&self.subtree(*row)).contains(row);
        let is_peer = |other: &usize| self.tag(*other) == self.tag(item) && self.is_shown(*other);
        let all: Vec<usize> = match self.is_marked_item(item) {
            true => self.children(self.parent(item)?).filter(is_peer).filter(is_data).collect(),
            false => self.peers(item).collect(),
        };
        Some((all.iter().position(|it| *it == item)?, all.len()))
    }

    /// The nodes beside a spot's own.
    pub(crate) fn siblings(&self, spot: &Spot) -> impl Iterator<Item = NodeId> {
        let all = self.parent(spot.entry).into_iter().flat_map(|parent| self.children(parent));
        all.map(|sibling| self.node(sibling).id)
    }

    /// Whether a text is only a part of what a control is called, as "Resolved" is of "Mark Resolved".
    pub(crate) fn is_offer(&self, text: &Spot) -> bool {
        let control = self.upwards(text.entry).take(3).find(|it| self.tag(*it) == "button");
        control.is_some_and(|it| {
            self.text_of(it).lines().count() == 1
                && self.entries[it].text.start < text.value.start
                && self.text[self.entries[it].text.start..text.value.start]
                    .contains(char::is_alphabetic)
        })
    }

    /// The items in a place.
    pub(crate) fn item_spots(&self, place: &Spot) -> Vec<Spot> {
        self.items(&place.scope).into_iter().map(|item| self.element_spot(item)).collect()
    }

    /// What was typed into the fields of a scope, which is no part of its text.
    pub(crate) fn typed_in(&self, scope: &Range<usize>) -> impl Iterator<Item = &str> {
        let fields = scope.clone().filter_map(|index| self.element(index));
        fields.filter(|it| it.typed && it.checked.is_none()).filter_map(|it| it.value.as_deref())
    }

    /// Each cell of the row that a spot is or is in, with its column's header.
    pub(crate) fn cells(&self, spot: &Spot) -> Vec<(&str, Spot)> {
        let cells_of = |row: usize| self.children(row).filter(|cell| self.element(*cell).is_some());
        let headed = || {
            let row = self.upwards(spot.entry).take(5).find(|above| self.is_row(*above))?;
            let table = self.upwards(row).find(|above| self.is_table(*above))?;
            let is_header =
                |cell: usize| self.tag(cell) == "th" || self.role(cell) == "columnheader";
            let head = (table..row).find(|it| self.is_row(*it) && cells_of(*it).any(is_header))?;
            let pairs = cells_of(head).zip(cells_of(row));
            let pairs = pairs.map(|(header, cell)| (self.text_of(header), self.element_spot(cell)));
            (cells_of(head).count() == cells_of(row).count()).then(|| pairs.collect())
        };
        headed().unwrap_or_default()
    }

    /// The cell of a spot's row under the header that has a name.
    pub(super) fn cell(&self, spot: &Spot, name: &str) -> Option<Spot> {
        let (wanted, cells) = (content_words(name), self.cells(spot));
        let only = |fits: &dyn Fn(&[Word]) -> bool| {
            let mut fitting = cells.iter().filter(|(header, _)| fits(&content_words(header)));
            fitting.next().filter(|_| fitting.next().is_none()).map(|(_, cell)| cell.clone())
        };
        only(&|header| header == wanted)
            .or_else(|| only(&|it| wanted.iter().all(|word| it.contains(word))))
    }

    /// The value that an item has under a name: a cell, or what a label in it labels.
    pub(crate) fn field(&self, item: &Spot, name: &str) -> Option<Spot> {
        if !self.cells(item).is_empty() {
            return self.cell(item, name);
        }
        let named = Named { name: Some(name.to_owned()), quoted: true, ..Named::default() };
        let thing = Thing::new(Pick::The, What::Named(named));
        let found = super::pick(Pick::The, self.find_in(&thing, &item.scope, Purpose::Text));
        let is_part = |it: &Spot| {
            it.sure && it.value.len() < item.value.len() && self.value(it).lines().count() <= 2
        };
        let is_labelled =
            |it: &Spot| !content_words(self.value(it)).ends_with(&content_words(name));
        <[Spot; 1]>::try_from(found).ok().map(|[it]| it).filter(is_part).filter(is_labelled)
    }

    /// A field that needs no label: an item's title, or its one price.
    pub(crate) fn evident_field(&self, item: &Spot, name: &str) -> Option<Spot> {
        let head = content_words(name).pop()?;
        if TITLES.has(&head) {
            let heading = item.scope.clone().find(|inner| self.is_heading(*inner));
            let line = || self.text_spot(self.passage().within(&item.value).lines().next()?.span());
            return heading.map(|it| self.element_spot(it)).or_else(line);
        }
        let (_, form) = FORMS.iter().find(|(word, _)| Word::new(word) == head)?;
        let mut found = self.find_text(&Pattern::Form(*form), &item.scope);
        found.retain(|it| {
            !self.upwards(it.entry).take(2).any(|up| self.element(up).is_some_and(|up| up.struck))
        });
        if *form == Form::Price && found.len() > 1 {
            found.retain(|it| self.value(it).contains(loop_formula::number::is_currency));
        }
        let [only] = <[Spot; 1]>::try_from(found).ok()?;
        // The form of a date ends before its year.
        if *form == Form::Date {
            self.text_spot(self.line_at(only.value.start))
        } else {
            Some(only)
        }
    }
}
