//! What an element is called: by its label, its text, its id, test id, placeholder or class.

use std::rc::Rc;

use loop_formula::Kind;

use super::Page;
use super::fit::{Fit, Query};
use super::lines::TextLine;
use crate::text::word::{Word, WordSet, pieces, words};

/// The ends of utility classes, such as `items-center`, which name no thing.
static STYLE_VALUES: WordSet = WordSet::new(
    "center start end between around none auto full baseline stretch xs sm md lg xl first last \
     disc decimal inside bold semibold medium wrap nowrap reverse",
);
/// The starts of utility classes, such as `bg-card`.
const STYLES: &[&str] = &[
    "bg-",
    "text-",
    "border-",
    "flex-",
    "ring-",
    "shadow-",
    "font-",
    "from-",
    "to-",
    "col-span",
    "transition-",
    "cursor-",
    "animate-fade",
    "animate-slide",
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

/// Words that make a value another than the present one: `old-price`.
static FORMER: WordSet = WordSet::new("old was original previous former regular best high max min");
/// The longest text that can be a name.
const LONGEST: usize = 300;

/// Shared by all the elements that have one `class`, as the cards of a list do.
pub(super) type Phrases = Rc<[Vec<Word>]>;

/// What an element is called in the markup.
#[derive(Default)]
pub(super) struct Names {
    /// Its label and naming attributes.
    pub(super) given: Vec<Vec<Word>>,
    pub(super) classes: Phrases,
}

fn is_utility(class: &str) -> bool {
    let last = pieces(class).last().unwrap_or("");
    let is_tone = matches!(last, "danger" | "destructive" | "error" | "success" | "warning");
    class.contains([':', '[', '/'])
        || STYLES.iter().any(|it| class.starts_with(it)) && !is_tone
        || (class.contains('-')
            && (last.starts_with(|c: char| c.is_ascii_digit())
                || STYLE_VALUES.has(&Word::new(last))))
}

impl Page<'_> {
    pub(super) fn names(&self, index: usize) -> &Names {
        self.entries[index].names.get_or_init(|| {
            let Some(element) = self.element(index) else { return Names::default() };
            let attributes = NAMING_ATTRIBUTES.iter().filter_map(|name| {
                // A grid repeats a cell's text as its tooltip.
                self.attribute(index, name)
                    .filter(|it| *name != "title" || *it != self.text_of(index))
            });
            let implied = match (self.tag(index), self.attribute(index, "type")) {
                ("input", Some(kind @ ("email" | "password" | "search" | "tel" | "date"))) => {
                    Some(kind)
                }
                ("button" | "input", Some("submit")) => Some("submit"),
                _ => None,
            };
            let role = Some(self.role(index))
                .filter(|role| matches!(*role, "status" | "timer" | "search" | "log"));
            let mut classes = self.class_phrases(self.entries[index].class);
            if implied.or(role).is_some() {
                let more = implied.into_iter().chain(role).map(words);
                classes = classes.iter().cloned().chain(more).collect();
            }
            Names {
                given: element.label.as_deref().into_iter().chain(attributes).map(words).collect(),
                classes,
            }
        })
    }

    fn class_phrases(&self, class: &str) -> Phrases {
        let mut known = self.classes.borrow_mut();
        known.get(class).cloned().unwrap_or_else(|| {
            let own = class.split_whitespace().filter(|it| !is_utility(it));
            let phrases: Phrases = own.map(words).collect();
            known.insert(class.to_owned(), Rc::clone(&phrases));
            phrases
        })
    }

    /// How well an element's markup gives it a name. An id or a class says more than the name
    /// without being another's, if it ends in that: `hud-score`.
    pub(super) fn marked_as(&self, query: &Query, index: usize) -> Option<Fit> {
        let names = self.names(index);
        let labels = usize::from(self.element(index).is_some_and(|it| it.label.is_some()));
        let fit =
            |phrase: &[Word], is_code: bool| match query.fit(phrase, || self.setting(index))? {
                Fit::Partial if is_code && query.heads(phrase) && !FORMER.any(phrase) => {
                    Some(Fit::Implied)
                }
                fit => Some(fit),
            };
        let given = names.given.iter().enumerate().filter_map(|(at, it)| fit(it, at >= labels));
        let classes = names.classes.iter().filter(|_| !query.quoted).filter_map(|it| fit(it, true));
        given.chain(classes.filter(|it| *it > Fit::Partial).map(|it| it.min(Fit::Near))).max()
    }

    /// How well an element of a kind has a name. The kind says much, so all the words of the name
    /// are enough: "the Pay button" is "Pay now".
    pub(super) fn called(&self, query: &Query, index: usize, kind: Kind) -> Option<Fit> {
        let label =
            self.element(index).and_then(|it| it.label.as_deref().or(it.attribute("placeholder")));
        let icon = (kind == Kind::Button && self.text_of(index).is_empty())
            .then(|| self.icon_of(index))
            .flatten();
        let given = [(label, Fit::Full), (icon.as_deref(), Fit::Near)]
            .into_iter()
            .filter_map(|(it, most)| Some((it?, most)));
        let texts = self.naming_texts(index, kind).into_iter().chain(given);
        let fit = |(text, most): (&str, Fit)| {
            let phrase = words(text);
            match query.fit(&phrase, || self.setting(index))? {
                Fit::Partial if query.is_in(&phrase) => Some(Fit::Implied),
                fit => Some(fit.min(most)),
            }
        };
        texts
            .filter(|(it, _)| it.len() <= LONGEST)
            .filter_map(fit)
            .chain(self.marked_as(query, index))
            .max()
    }

    /// The texts that name an element of a kind, each with how good a name it can be.
    pub(super) fn naming_texts(&self, index: usize, kind: Kind) -> Vec<(&str, Fit)> {
        let (text, bytes) = (self.text_of(index), &self.entries[index].text);
        // What stands before a field is its label only if nothing else could be that label's.
        let is_its = |line: &&TextLine| {
            !self.is_settable(index)
                || !self.is_bare_value(&line.bytes)
                    && self
                        .record_at(index, &self.all())
                        .is_none_or(|it| self.holds(it, line.entry))
                    && !(line.entry..index)
                        .any(|it| self.is_entry_field(it) && self.node(it).visible)
        };
        let before =
            self.lines_in(&(0..bytes.start)).last().filter(is_its).map_or("", |it| self.read(it));
        let first = text.lines().next().unwrap_or("");
        let is_title =
            |it: &usize| self.is_heading(*it) || matches!(self.tag(*it), "caption" | "legend");
        let title =
            || self.subtree(index).take(200).find(is_title).map_or("", |it| self.text_of(it));
        let has_label = self.element(index).is_some_and(|it| it.label.is_some());
        match kind {
            Kind::Checkbox | Kind::Radio => {
                let row = self.upwards(index).take(4).find(|it| !self.text_of(*it).is_empty());
                let own = row.map(|it| self.lines_of(it)).filter(|it| it.len() <= 4);
                let after = self.lines_in(&(bytes.end..self.text.len()));
                let lines = own.unwrap_or(&after[..after.len().min(1)]);
                lines.iter().map(|it| (self.read(it), Fit::Near)).collect()
            }
            Kind::Field | Kind::Slider if has_label => vec![],
            Kind::Dropdown if has_label => vec![(text, Fit::Implied)],
            Kind::Dropdown => vec![(before, Fit::Near), (text, Fit::Implied)],
            Kind::Field | Kind::Slider | Kind::ProgressBar | Kind::Canvas | Kind::Iframe => {
                vec![(before, Fit::Near)]
            }
            Kind::Badge => vec![(text, Fit::Full), (before, Fit::Implied)],
            Kind::List | Kind::Table => vec![
                (before, Fit::Near),
                (if kind == Kind::Table { title() } else { "" }, Fit::Full),
            ],
            Kind::Form => {
                let over = self.heading_over(index).map_or("", |it| self.text_of(it));
                let buttons =
                    self.subtree(index).filter(|it| self.attribute(*it, "type") == Some("submit"));
                let buttons = buttons.map(|it| (self.text_of(it), Fit::Near));
                [(before, Fit::Near), (title(), Fit::Full), (over, Fit::Near)]
                    .into_iter()
                    .chain(buttons)
                    .collect()
            }
            Kind::Option => {
                let texts = self.subtree(index).filter_map(|it| self.node(it).text());
                texts.map(|it| (it.text.as_str(), Fit::Full)).collect()
            }
            Kind::Dialog | Kind::Toast | Kind::Message | Kind::Banner | Kind::Tooltip => text
                .lines()
                .take(12)
                .map(|it| (it, Fit::Near))
                .chain([(title(), Fit::Full)])
                .collect(),
            Kind::Section | Kind::Column | Kind::Sidebar => {
                vec![(first, Fit::Full), (title(), Fit::Full)]
            }
            _ => vec![(first, Fit::Full), (text, Fit::Full)],
        }
    }
}
