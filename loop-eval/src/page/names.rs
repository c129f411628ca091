//! Finding things by name: by label, text, id, test id, placeholder or class.

use super::is_drawn;
use loop_formula::inflect::singular;
use std::ops::Range;

use super::{Page, Purpose, Spot};
use crate::text::word::{SMALL_WORDS, Word, WordSet, content_words, pieces, words};
use loop_formula::Kind;
use loop_formula::{Form, Named, Pattern};

/// Words that say what sort of value a thing is, and that markup and people add or leave out.
static GENERIC: WordSet = WordSet::new(
    "count number value amount text label display indicator figure field input box badge output \
     readout line row cell wrapper container section panel area view info list button link \
     message js el data test id",
);
/// Words that say whose a thing is, and that the page may have no need to: "the order total".
static OPTIONAL: WordSet = WordSet::new(
    "order cart grand final current overall main player user page game running displayed shown new \
     updated checkout booking bill invoice search todo product item price account due form app top \
     result confirmation confirm loading status validation inline site",
);
/// The ends of utility classes, such as `items-center`, which name no thing.
static STYLE_VALUES: WordSet = WordSet::new(
    "center start end between around none auto full baseline stretch xs sm md lg xl first last \
     disc decimal inside bold semibold medium wrap nowrap reverse",
);
/// Names that stand for a form of text where nothing has that name.
const FORMS: &[(&str, Form)] = &[
    ("price", Form::Price),
    ("percentage", Form::Percentage),
    ("date", Form::Date),
    ("time", Form::Time),
    ("timer", Form::Time),
    ("clock", Form::Time),
    ("email", Form::Email),
];

const NAMING_ATTRIBUTES: &[&str] = &[
    "id",
    "name",
    "placeholder",
    "title",
    "alt",
    "data-testid",
    "data-test",
    "data-test-id",
    "data-cy",
    "data-qa",
    "data-role",
    "data-field",
    "data-name",
];

/// The score of a name that fits exactly.
pub(super) const EXACT: f32 = 10.0;
/// The longest text that can be a name or say whose something is.
const SHORT: usize = 100;

/// What an element is called in the markup.
#[derive(Default)]
pub(super) struct Names {
    /// Its label and naming attributes.
    pub(super) given: Vec<Vec<Word>>,
    pub(super) classes: Vec<Vec<Word>>,
}

/// A name that is being looked for.
pub(super) struct Query {
    pub(super) words: Vec<Word>,
    quoted: bool,
}

impl Query {
    pub(super) fn new(name: &str, quoted: bool) -> Self {
        Self { words: content_words(name), quoted }
    }

    /// Whether the name adds nothing to a kind's noun, as in "the confirmation dialog".
    fn is_descriptive(&self) -> bool {
        !self.quoted && self.words.iter().all(|word| OPTIONAL.has(word) || GENERIC.has(word))
    }

    /// How well a phrase names it, given the words around that phrase.
    pub(super) fn fit(&self, phrase: &[Word], context: impl FnOnce() -> Vec<Word>) -> Option<f32> {
        let (present, missing): (Vec<Word>, Vec<Word>) =
            self.words.iter().partition(|word| phrase.contains(word));
        // The words of a quoted name stand together: "Workout logged" is not "Log a workout".
        let is_scattered = || {
            let own: Vec<Word> = phrase
                .iter()
                .copied()
                .filter(|it| !SMALL_WORDS.has(it) || self.words.contains(it))
                .collect();
            !own.windows(self.words.len()).any(|it| it == self.words)
        };
        if present.is_empty() || (self.quoted && is_scattered()) {
            return None;
        }
        let extra =
            || phrase.iter().filter(|word| !self.words.contains(word) && !SMALL_WORDS.has(word));
        let is_loose = |word: &Word| GENERIC.has(word) || OPTIONAL.has(word);
        let cost_of_extra = |word: &Word| match () {
            () if self.quoted => 1.0,
            () if GENERIC.has(word) => 0.1,
            () if OPTIONAL.has(word) => 0.6,
            () => 1.0,
        };
        let mut score = EXACT - extra().map(cost_of_extra).sum::<f32>().min(3.0);
        if missing.is_empty() {
            return Some(score);
        }
        // "The lamp price" is a price near "lamp", and not the word "lamp" near a price.
        let head = self.words.iter().rev().find(|word| !is_loose(word));
        let head_is_last = head == self.words.last();
        if head_is_last && head.is_some_and(|head| missing.contains(head)) {
            return None;
        }
        let context = context();
        for word in &missing {
            score -= match () {
                () if context.contains(word) => 0.6,
                () if GENERIC.has(word) => 0.8,
                () if OPTIONAL.has(word) && extra().all(is_loose) => 1.2,
                () => return None,
            };
        }
        Some(score)
    }
}

fn is_utility(class: &str) -> bool {
    let last = pieces(class).last().unwrap_or("");
    class.contains([':', '[', '/'])
        || (class.contains('-')
            && (last.starts_with(|c: char| c.is_ascii_digit())
                || STYLE_VALUES.has(&Word::new(last))))
}

impl Page<'_> {
    pub(super) fn names(&self, index: usize) -> &Names {
        self.entries[index].names.get_or_init(|| {
            let Some(element) = self.element(index) else { return Names::default() };
            let attributes = NAMING_ATTRIBUTES.iter().filter_map(|name| element.attribute(name));
            let implied = match (element.tag.as_str(), element.attribute("type")) {
                ("input", Some(kind @ ("email" | "password" | "search" | "tel" | "date"))) => {
                    Some(kind)
                }
                ("button" | "input", Some("submit")) => Some("submit"),
                _ => None,
            };
            let role = element
                .attribute("role")
                .filter(|role| matches!(*role, "status" | "timer" | "search" | "log"));
            let classes = element
                .attribute("class")
                .unwrap_or("")
                .split_whitespace()
                .filter(|class| !is_utility(class));
            Names {
                given: element.label.as_deref().into_iter().chain(attributes).map(words).collect(),
                classes: classes.chain(implied).chain(role).map(words).collect(),
            }
        })
    }

    /// The words that say where an entry is: its ancestors' names, its row's text, the headings above it.
    pub(super) fn words_around(&self, index: usize) -> Vec<Word> {
        let mut around = words(&self.around.location.title);
        let mut past_item = false;
        for (level, above) in self.upwards(index).enumerate() {
            let names = self.names(above);
            around.extend(names.given.iter().chain(&names.classes).flatten());
            let text = self.text_of(above);
            let is_item = self.is_item(above);
            if !past_item
                && (is_item || (level <= 1 && text.lines().count() <= 2))
                && text.len() <= 3 * SHORT
            {
                around.extend(words(text));
            }
            past_item |= is_item;
        }
        let headings =
            (0..index).rev().filter(|before| self.is_heading(*before) && self.is_shown(*before));
        for (nearness, heading) in headings.enumerate() {
            if nearness == 0 || self.tag(heading) == "h1" {
                around.extend(words(self.text_of(heading)));
            }
        }
        around
    }

    /// How well an element's markup, or one of these texts, gives it a name.
    fn fit(&self, query: &Query, index: usize, texts: &[(&str, f32)]) -> Option<f32> {
        let names = self.names(index);
        let fit = |phrase: &[Word], cost: f32| {
            Some(query.fit(phrase, || self.words_around(index))? - cost)
        };
        let given = names.given.iter().map(|phrase| fit(phrase, 0.0));
        let classes = names.classes.iter().filter(|_| !query.quoted).map(|phrase| fit(phrase, 0.3));
        let texts = texts.iter().map(|(text, cost)| fit(&words(text), *cost));
        given.chain(classes).chain(texts).flatten().reduce(f32::max)
    }

    /// The texts that name an element of a kind, each with how much worse a name it is.
    fn naming_texts(&self, index: usize, kind: Kind) -> Vec<(&str, f32)> {
        let text = self.text_of(index);
        let bytes = &self.entries[index].text;
        let before = self.text[..bytes.start].trim_end().rsplit('\n').next().unwrap_or("");
        let after = self.text[bytes.end..].trim_start().lines().next().unwrap_or("");
        let first_line = text.lines().next().unwrap_or("");
        let mut texts = match kind {
            Kind::Checkbox | Kind::Radio => {
                let row = self
                    .upwards(index)
                    .take(4)
                    .map(|above| self.text_of(above))
                    .find(|text| !text.is_empty());
                let row = row.filter(|row| row.lines().count() <= 3);
                vec![(row.unwrap_or(after), 0.5)]
            }
            Kind::Field | Kind::Dropdown | Kind::Slider
                if self.element(index).is_some_and(|element| element.label.is_some()) =>
            {
                vec![]
            }
            Kind::Field
            | Kind::Dropdown
            | Kind::Slider
            | Kind::ProgressBar
            | Kind::Canvas
            | Kind::Iframe => vec![(before, 0.5)],
            Kind::Badge => vec![(text, 0.5), (before, 0.5)],
            Kind::List | Kind::Table | Kind::Form => {
                vec![(before, 0.5), (self.heading_in(index).unwrap_or(""), 0.3)]
            }
            Kind::Option => self
                .subtree(index)
                .filter_map(|inner| Some((self.node(inner).text()?.text.as_str(), 0.0)))
                .collect(),
            Kind::Item
            | Kind::Row
            | Kind::Card
            | Kind::Dialog
            | Kind::Toast
            | Kind::Message
            | Kind::Banner
            | Kind::Tooltip => text.lines().take(12).map(|line| (line, 0.2)).collect(),
            Kind::Section => vec![(first_line, 0.0), (self.heading_in(index).unwrap_or(""), 0.0)],
            _ => vec![(first_line, 0.0), (text, 0.0)],
        };
        texts.retain(|(text, _)| text.len() <= 3 * SHORT);
        texts
    }

    fn heading_in(&self, index: usize) -> Option<&str> {
        let is_title = |inner: &usize| {
            self.is_heading(*inner) || matches!(self.tag(*inner), "caption" | "legend")
        };
        self.subtree(index).find(is_title).map(|heading| self.text_of(heading))
    }

    /// The places that a name, a kind or both describe.
    pub(super) fn find_named(
        &self,
        named: &Named,
        scope: &Range<usize>,
        purpose: Purpose,
        several: bool,
    ) -> Vec<Spot> {
        let query = named.name.as_deref().map(|name| Query::new(name, named.quoted));
        // `The order showing "Ada"` is an item, whatever its page calls it.
        if let Named {
            kind: None | Some(Kind::Item | Kind::Row | Kind::Card),
            tone: None,
            quoted: false,
            saying: Some(text @ Pattern::Literal(_)),
            name,
            ..
        } = named
            && !name
                .as_ref()
                .is_some_and(|it| it.starts_with(char::is_uppercase) && it.contains(' '))
            && let items = self.items_showing(text, scope)
            && !items.is_empty()
        {
            let sure = |item: &Spot| {
                named.kind.is_some()
                    || query.as_ref().is_none_or(|noun| self.is_known_by(item, text, noun))
            };
            return items.into_iter().map(|it| Spot { sure: sure(&it), ..it }).collect();
        }
        let Some(kind) = named.kind.or(named.tone.map(|_| Kind::Message)) else {
            return query
                .map_or_else(Vec::new, |query| self.find_by_name(&query, scope, purpose, several));
        };
        if let (Kind::Section, Some(name), true) = (kind, &named.name, named.quoted)
            && let sections = self.sections_headed(name, scope)
            && !sections.is_empty()
        {
            return sections;
        }
        let of_kind = self.find_kind(kind, named, scope, purpose);
        let Some(query) = query else { return of_kind };
        let called = |spots: &[Spot], kind: Kind| -> Vec<Spot> {
            let scored = |spot: &Spot| {
                let score = spot.score
                    + self.fit(&query, spot.entry, &self.naming_texts(spot.entry, kind))?;
                Some(Spot { score, ..spot.clone() })
            };
            spots.iter().filter_map(scored).collect()
        };

        let mut found = called(&of_kind, kind);
        if let (Kind::Item | Kind::Row | Kind::Card, Some(name)) = (kind, &named.name)
            && (named.quoted || name.starts_with(char::is_uppercase))
        {
            let showing = self.items_showing(&Pattern::Literal(name.clone()), scope);
            // Capitals on several words are a title, all of which its item shows.
            let is_title = !named.quoted
                && name.split(' ').skip(1).any(|it| it.starts_with(char::is_uppercase));
            if is_title
                && showing.is_empty()
                && self.find_text(&Pattern::Literal(name.clone()), scope).is_empty()
            {
                found.retain(|it| {
                    query.words.iter().all(|word| words(self.value(it)).contains(word))
                });
                return found;
            }
            found = if showing.is_empty() { found } else { showing };
        }
        for cousin in super::kinds::cousins(kind) {
            if found.is_empty() {
                found = called(&self.find_kind(*cousin, named, scope, purpose), *cousin);
            }
        }
        let is_its_text = matches!(
            kind,
            Kind::Badge
                | Kind::Label
                | Kind::Tooltip
                | Kind::Cell
                | Kind::Icon
                | Kind::Toast
                | Kind::Message
                | Kind::Banner
        );
        if let Some(name) =
            named.name.as_ref().filter(|_| found.is_empty() && named.quoted && is_its_text)
        {
            found = self.find_text(&Pattern::Literal(name.clone()), scope);
        }
        if found.is_empty() && named.tone.is_none() {
            found = self.find_unmarked(&query, kind, scope, purpose, several);
            if let (Kind::Section, Purpose::Presence, Some(name), false) =
                (kind, purpose, &named.name, named.quoted)
            {
                found
                    .iter_mut()
                    .for_each(|spot| spot.sure &= !self.only_mentions(spot, &query, name));
            }
        }
        if found.is_empty() && !query.quoted {
            found = self.find_by_setting(&query, kind, of_kind);
        }
        found
    }

    /// Whether a text and a noun tell an item: "Acme" alone does not make "Acme support" the Acme invoice.
    fn is_known_by(&self, item: &Spot, text: &Pattern, noun: &Query) -> bool {
        let is_whole = |it: &Spot| self.text_of(it.entry).len() <= it.value.len() + 4;
        let has_noun = || {
            let around = [words(self.value(item)), self.words_around(item.entry)].concat();
            noun.words.last().is_none_or(|head| around.contains(head))
        };
        self.find_text(text, &item.scope).iter().any(is_whole) || has_noun()
    }

    /// Whether a line that has a page's or a section's name may be about it, and not on it: "Have an
    /// account? Sign in" for the sign-in page, "New listing" for the listings page.
    fn only_mentions(&self, spot: &Spot, query: &Query, name: &str) -> bool {
        let line = self.context(spot).lines().next().unwrap_or_default().to_lowercase();
        let plural = pieces(name).last().map(str::to_lowercase).filter(|it| singular(it).is_some());
        let is_in_full = query.fit(&words(&line), Vec::new).is_some_and(|it| it > EXACT - 1.0)
            && !line.contains('?');
        let is_title = self.is_heading_line(spot) && plural.is_none_or(|it| line.contains(&it));
        !is_in_full
            && !is_title
            && self.fit(query, spot.entry, &[]).is_none()
            && !is_drawn(self.node(spot.entry))
    }

    /// A thing that has the name, and that the markup does not mark as of the kind.
    fn find_unmarked(
        &self,
        query: &Query,
        kind: Kind,
        scope: &Range<usize>,
        purpose: Purpose,
        several: bool,
    ) -> Vec<Spot> {
        let as_container = if purpose == Purpose::Presence { purpose } else { Purpose::Container };
        let mut found = match kind {
            Kind::Item | Kind::Row | Kind::Card if several => {
                return self.members_named(query, scope);
            }
            Kind::Section
            | Kind::List
            | Kind::Table
            | Kind::Card
            | Kind::Form
            | Kind::Sidebar
            | Kind::Menu
            | Kind::Header => self.find_by_name(query, scope, as_container, false),
            Kind::Spinner | Kind::Dialog | Kind::Image | Kind::Checkbox | Kind::Radio => {
                return Vec::new();
            }
            _ => self.find_by_name(query, scope, purpose, several),
        };
        found.retain(|spot| match kind {
            Kind::Badge => self.shows_value(spot),
            Kind::Message | Kind::Toast | Kind::Banner | Kind::Section => {
                !self.is_in_control(spot.entry)
            }
            Kind::Button | Kind::Link | Kind::Tab => {
                spot.score > EXACT - 1.0
                    && !self.is_heading(spot.entry)
                    && self.text_of(spot.entry).len() <= SHORT
            }
            _ => true,
        });
        for spot in &mut found {
            spot.sure = match kind {
                Kind::Message | Kind::Toast | Kind::Banner => spot.sure || self.is_late(spot.entry),
                Kind::Button
                | Kind::Link
                | Kind::Tab
                | Kind::Field
                | Kind::Dropdown
                | Kind::Menu
                | Kind::Form => false,
                // A title that has the name is no list of that name.
                Kind::List | Kind::Table
                    if purpose == Purpose::Presence
                        && self.fit(query, spot.entry, &[]).is_none() =>
                {
                    let is_plain_run = || {
                        self.items(&spot.scope).len() > 1
                            && !spot.scope.clone().any(|it| self.is_field(it))
                    };
                    spot.sure
                        && (self.has_list(&spot.scope)
                            || self.main_run(&spot.scope).is_some()
                            || is_plain_run())
                }
                _ => spot.sure,
            };
        }
        found
    }

    /// Things of the kind that only their surroundings name, or whose name merely describes them.
    fn find_by_setting(&self, query: &Query, kind: Kind, mut of_kind: Vec<Spot>) -> Vec<Spot> {
        if matches!(
            kind,
            Kind::Button
                | Kind::Link
                | Kind::Tab
                | Kind::Option
                | Kind::Heading
                | Kind::Section
                | Kind::Column
        ) {
            let is_only_submit = kind == Kind::Button && query.words == [Word::new("submit")];
            of_kind.retain(|spot| {
                is_only_submit
                    && matches!(self.attribute(spot.entry, "type"), None | Some("submit"))
                    && self.upwards(spot.entry).any(|above| self.tag(above) == "form")
            });
            return of_kind;
        }
        let is_set_in = |spot: &Spot| {
            let around = self.words_around(spot.entry);
            query.words.iter().all(|word| around.contains(word))
        };
        let set_in: Vec<Spot> = of_kind.iter().filter(|spot| is_set_in(spot)).cloned().collect();
        let is_one_of_many =
            matches!(kind, Kind::Field | Kind::Checkbox | Kind::Radio | Kind::Dropdown)
                && of_kind.len() > 1;
        if !set_in.is_empty() || is_one_of_many {
            return set_in;
        }
        for spot in &mut of_kind {
            spot.sure &= query.is_descriptive() || kind == Kind::Spinner;
        }
        of_kind
    }

    /// The places that have a name, whatever their kind.
    pub(super) fn find_by_name(
        &self,
        query: &Query,
        scope: &Range<usize>,
        purpose: Purpose,
        several: bool,
    ) -> Vec<Spot> {
        let marked = self.elements(scope).filter_map(|index| {
            let own_text = [(self.text_of(index), 0.0)];
            let texts =
                if self.is_control(index) && !self.is_field(index) { &own_text[..] } else { &[] };
            let score = self.fit(query, index, texts).filter(|_| self.serves(index, purpose))?;
            Some(self.without_label(query, Spot { score, ..self.element_spot(index) }))
        });
        let mut spots: Vec<Spot> = marked.chain(self.labelled(query, scope, purpose)).collect();
        // The search field is not one of the search results.
        let is_called = |spot: &Spot| {
            let names = self.names(spot.entry);
            names
                .given
                .iter()
                .chain(&names.classes)
                .any(|it| query.words.last().is_some_and(|head| it.contains(head)))
        };
        spots.retain(|spot| {
            !several || !self.is_field(spot.entry) || query.words.len() == 1 || is_called(spot)
        });
        for spot in &mut spots {
            spot.score += self.suitability(spot, purpose);
            spot.sure &= purpose != Purpose::Presence
                || !self.is_in_control(spot.entry)
                || self.shows_value(spot)
                || query.quoted;
        }
        if spots.iter().all(|spot| !spot.sure) {
            let implied = self.find_implied(query, scope);
            if !implied.is_empty() {
                return implied;
            }
        }
        distinct(spots, purpose == Purpose::Container && !several)
    }

    /// How well a spot serves a purpose.
    fn suitability(&self, spot: &Spot, purpose: Purpose) -> f32 {
        let value = self.value(spot);
        let is_button = self.is_in_control(spot.entry) && !self.is_field(spot.entry);
        let penalty = |applies: bool, cost: f32| if applies { -cost } else { 0.0 };
        penalty(!self.is_shown(spot.entry), 0.5)
            + match purpose {
                Purpose::Presence => 0.0,
                Purpose::Container => {
                    penalty(is_button || self.is_field(spot.entry), 3.0)
                        + penalty(spot.scope.len() <= 2 && !value.is_empty(), 1.0)
                }
                Purpose::Text => penalty(is_button && !self.shows_value(spot), 2.5),
                Purpose::Number => {
                    penalty(!value.is_empty() && !self.shows_value(spot), 2.5)
                        + penalty(value.lines().count() > 2, 1.5)
                        + penalty(is_button, 0.3)
                }
                Purpose::Control => penalty(!self.is_in_control(spot.entry), 2.5),
            }
    }

    /// What a name stands for where nothing is called so: "the price" is the text that is a price.
    fn find_implied(&self, query: &Query, scope: &Range<usize>) -> Vec<Spot> {
        let Some((head, modifiers)) = query.words.split_last() else { return Vec::new() };
        let is = |word: &str| *head == Word::new(word);
        let shown = |test: &dyn Fn(usize) -> bool| -> Vec<Spot> {
            self.elements(scope)
                .filter(|index| test(*index) && self.is_shown(*index))
                .map(|index| self.element_spot(index))
                .collect()
        };
        let mut spots = if let Some((_, form)) = FORMS.iter().find(|(word, _)| is(word)) {
            let patterns = [Pattern::Form(*form), Pattern::Garbage(None)];
            patterns.iter().flat_map(|pattern| self.find_text(pattern, scope)).collect()
        } else if is("title") {
            let headings = shown(&|index| self.is_heading(index));
            let top = headings.iter().map(|spot| self.tag(spot.entry)).min();
            headings.iter().filter(|spot| Some(self.tag(spot.entry)) == top).cloned().collect()
        } else if is("chat") || is("conversation") || is("transcript") {
            shown(&|index| self.role(index) == "log")
        } else if is("hud") {
            shown(&|index| self.tag(index) == "body" && !self.text_of(index).is_empty())
        } else if is("result") || is("display") || is("output") {
            shown(&|index| self.tag(index) == "output")
        } else if is("count") || is("number") || is("value") {
            let bytes = self.bytes_of(scope);
            let mut numbers: Vec<Spot> = self
                .lines()
                .filter(|line| bytes.contains(&line.value.start) && self.is_bare_value(&line.value))
                .collect();
            numbers.truncate(if numbers.len() == 1 { 1 } else { 0 });
            numbers
        } else {
            Vec::new()
        };
        spots.retain(|spot| {
            let around = std::cell::LazyCell::new(|| self.words_around(spot.entry));
            modifiers.iter().all(|word| OPTIONAL.has(word) || around.contains(word))
        });
        spots
    }
}

/// One spot for each place, however many ways led to it. Of two that nest, the better stays, and
/// of equals the inner, or the outer if a container is wanted.
fn distinct(mut spots: Vec<Spot>, outer: bool) -> Vec<Spot> {
    let rank = |spot: &Spot| {
        let size = spot.value.len() as i64;
        (!spot.sure, -(spot.score * 2.0).round() as i64, if outer { -size } else { size })
    };
    spots.sort_by_key(rank);
    let mut kept: Vec<Spot> = Vec::new();
    for spot in spots {
        let overlaps = |other: &Spot| {
            other.entry == spot.entry && other.value == spot.value
                || (other.value.start < spot.value.end && spot.value.start < other.value.end)
        };
        if !kept.iter().any(overlaps) {
            kept.push(spot);
        }
    }
    kept
}
