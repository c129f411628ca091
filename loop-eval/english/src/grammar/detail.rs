//! What an item shows: "with priority 4 and due date Mar 5, 2026", "rated 4.5 or higher".

use loop_formula::{
    Comparison, Condition, Kind, ListMatch, Operand, Pattern, Predicate as P, TextOp,
};

use super::value::literal;
use super::{Parser, Reads, Table, map};
use crate::meaning::{Details, Noun, NounClass, Said, TITLE, field};
use crate::token::TokenClass;
use crate::words::{has, is_plain_word};

/// Verbs whose object is a detail of their subject.
const HAVING: &str = "have~ got?|with|show~|display~|carry~|bear~|list~|hold~|contain~|include~|read~|say~|\
    feature~|offer~|take~|fit~|sleep~|seat~|counts|get~|keep~|retain~|report~|give~|state~|indicate~";

/// Words before a value that the item only has to show.
const NAMING: &str = "named|called|under the name/title|titled|entitled|labelled/labeled as?|marked/tagged/flagged/listed/shown/displayed as|\
    marked|tagged with?|flagged|badged|show~/appear~/display~ up? as|belong~ to|set to|as|mention~|saying|reading";

/// Participles, and the fields that they tell.
const TELLING: Table<&str> = &[
    ("date", "dated|scheduled for/on/at"),
    ("price", "priced at?|cost~"),
    ("rating", "rated at?"),
    ("due", "due on/by?"),
    ("assignee", "assigned to"),
    ("author", "posted/written/authored by"),
];

/// Nouns for the small box that a value stands in.
const MARKERS: &str = "badge tag label chip pill status marker indicator flag ribbon";

const PREPOSITIONS: &str = "starting at/from|at|for|from|on|by|in|of";

/// The most details that are read of one item.
const MAX_DETAILS: usize = 8;

/// How a detail is announced, which says how little it may consist of.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum DetailOpener {
    /// By "with" or "has": a field and its value.
    Having,
    /// By nothing: a participle or a preposition opens it.
    Attached,
    /// By a colon, after which a value may stand alone.
    Listed,
}

impl Parser<'_> {
    /// A value of a field.
    pub(super) fn field_values(&self, at: usize) -> Reads<Pattern> {
        let mut reads = self.written_values(at);
        reads.extend(self.patterns(at));
        reads.extend(map(
            self.capitals(at).map(|end| (self.typed(at, end), end)).filter(|_| at > 0),
            literal,
        ));
        // After a colon, a capital opens a name that runs up to the next comma.
        let is_listed = self.follows(at, ":") && self.capitals(at).is_some();
        let name = self
            .common_nouns(at + 1)
            .pop()
            .filter(|(_, end)| is_listed && self.token(*end).is_none_or(|it| it.key == ","));
        reads.extend(name.map(|(_, end)| (literal(self.typed(at, end)), end)));
        reads.extend(
            self.measure_of(at).map(|(_, end)| (Pattern::Literal(self.typed(at, end)), end)),
        );
        reads.extend(map(self.quantity(at), Pattern::Number).into_iter().filter(|(_, end)| {
            self.key(at) != "one"
                || self
                    .common_nouns(*end)
                    .first()
                    .is_some_and(|(_, end)| !self.key(end - 1).ends_with("ed"))
        }));
        reads.extend(map(self.standings(at), literal));
        reads.sort_by_key(|(_, end)| std::cmp::Reverse(*end));
        reads.dedup_by_key(|(_, end)| *end);
        reads
    }

    /// One detail or several, the fewest first.
    pub(super) fn details(&self, at: usize, lead: DetailOpener) -> Reads<Details> {
        self.memos.details[lead as usize].at(at, || {
            let (mut reads, mut from) = (self.detail(at, lead), 0);
            for _ in 1..MAX_DETAILS {
                let more = |(so_far, at): &(Details, usize)| {
                    map(self.next_detail(*at, lead), |it| so_far.clone().and(it))
                };
                let mut longer: Reads<Details> = reads[from..].iter().flat_map(more).collect();
                longer.sort_by_key(|(_, end)| *end);
                longer.dedup_by_key(|(_, end)| *end);
                from = reads.len();
                reads.extend(longer);
            }
            reads.sort_by_key(|(_, end)| *end);
            reads.dedup_by_key(|(_, end)| *end);
            reads
        })
    }

    fn next_detail(&self, at: usize, lead: DetailOpener) -> Reads<Details> {
        let after =
            |words, lead| self.eat(at, words).map_or(Vec::new(), |at| self.detail(at, lead));
        let listed = if lead == DetailOpener::Listed { lead } else { DetailOpener::Having };
        let mut reads =
            [after(",? and|,", listed), after(",? and|,", DetailOpener::Attached)].concat();
        reads.extend(self.detail(at, DetailOpener::Attached));
        // A comma before "and" ends a clause, unless it ends a list.
        let is_listing =
            lead == DetailOpener::Listed || (0..at).rev().take(6).any(|at| self.key(at) == ",");
        reads.retain(|_| is_listing || self.eat(at, ", and").is_none());
        reads
    }

    fn detail(&self, at: usize, lead: DetailOpener) -> Reads<Details> {
        let mut reads = match lead {
            DetailOpener::Having => self.had(at),
            DetailOpener::Attached => self.attached(at),
            DetailOpener::Listed => {
                [self.had(at), self.attached(at), map(self.field_values(at), Details::showing)]
                    .concat()
            }
        };
        for (details, end) in reads.clone() {
            // Only a period that the recording names is taken on trust.
            let rate = self.rate_end(end).filter(|next| {
                self.key(end) != "per"
                    || !self.vocabulary.is_of_recording()
                    || self.vocabulary.knows(self.key(next - 1))
            });
            reads.extend(rate.map(|next| (details.ignoring(end..next), next)));
        }
        reads
    }

    /// "A price of $149", "status pending", "a Marketing badge", "3 bedrooms".
    fn had(&self, at: usize) -> Reads<Details> {
        let at = self.skip(at, "a|an|the|its|their|my|his|her");
        let mut reads = Vec::new();
        for (name, next) in self.field_names(at) {
            let linked = self.eat(next, "of|=|:|set to|as|at|reading|showing|saying");
            let is_open = linked.is_some() || self.tells_word(next - 1);
            reads.extend(self.valued(&name, linked.unwrap_or(next), is_open));
        }
        let word = self
            .token(at)
            .filter(|it| it.class == TokenClass::Word && is_plain_word(&it.key) && it.key != "new");
        let word = word
            .filter(|_| self.tells_word(at + 1) || self.tells_word(at + 2))
            .map(|it| (literal(it.text.clone()), at + 1));
        for (value, next) in self.field_values(at).into_iter().chain(word) {
            let names = self.common_nouns(next).into_iter();
            // A label before any other noun names a thing: "a Delete button".
            let is_field = |end: usize| {
                !matches!(value, Pattern::Literal(ref it) if !it.starts_with(|c: char| c.is_ascii_digit()))
                    || self.tells_word(end - 1)
            };
            let names = names.filter(|(_, end)| {
                is_field(*end) && (self.tells_word(end - 1) || self.kinds(end - 1).is_empty())
            });
            reads.extend(
                names.map(|(_, end)| (P::Field(self.typed(next, end), value.clone()).into(), end)),
            );
            reads.extend(self.eat(next, "as its/their/the").map_or(Vec::new(), |at| {
                map(self.field_names(at), |name| P::Field(name, value.clone()).into())
            }));
        }
        for ((how, amount), next) in self.bounds(at) {
            let compared =
                |name: String| Details::about(field(&name), P::Compares(how, amount.clone()));
            reads.extend(
                self.common_nouns(next)
                    .into_iter()
                    .filter(|(_, end)| self.kinds(end - 1).is_empty())
                    .map(|(_, end)| (compared(self.typed(next, end)), end)),
            );
        }
        reads
    }

    /// The rest of "with no comments yet", which a page writes in words or as 0.
    fn lacked(&self, at: usize) -> Reads<Details> {
        let names = self.common_nouns(at).into_iter().filter(|((_, plural), end)| {
            *plural
                && self.kinds(end - 1).is_empty()
                && self.events(at).is_empty()
                && self.eat(end - 1, "errors|warnings").is_none()
        });
        let none = |end| {
            let name = self.typed(at, end);
            let zero = Pattern::Number(loop_formula::number::Quantity { value: 0.0, unit: None });
            let ways = [
                Details::showing(Pattern::Literal(format!("no {name}"))),
                P::Field(name, zero).into(),
            ];
            Details {
                conditions: vec![Condition::Any(ways.iter().map(Details::condition).collect())],
                ignored: Vec::new(),
            }
        };
        names.map(|(_, end)| (none(end), self.skip(end, "yet"))).collect()
    }

    /// Whether the noun here is one whose value may be any word.
    pub(super) fn tells_word(&self, at: usize) -> bool {
        has(MARKERS, self.key(at)) || NounClass::of(self.key(at)) == Some(NounClass::Attribute)
    }

    fn field_names(&self, at: usize) -> Reads<String> {
        let common = self
            .common_nouns(at)
            .into_iter()
            .filter(|(_, end)| self.tells_word(end - 1) || self.kinds(end - 1).is_empty());
        let mut ends: Vec<usize> = common.map(|(_, end)| end).collect();
        ends.extend(self.eat(at, "due/start/end/last/first/check-in/check-out date/time/name"));
        let capitals = self.capitals(at).filter(|_| is_plain_word(self.key(at)));
        ends.extend(
            capitals.into_iter().chain(capitals.and(Some(at + 1)).filter(|_| self.tells_word(at))),
        );
        let mut reads: Reads<String> =
            ends.into_iter().map(|end| (self.typed(at, end), end)).collect();
        if self.quantity(at).is_some() || self.date_end(at).is_some() {
            return Vec::new();
        }
        reads.retain(|(_, end)| *end <= at + 3);
        reads.extend(self.labels(at).into_iter().filter(|(_, end)| {
            self.quoted(at).is_none() && *end <= at + 3 || self.eat(*end, "of|=|:|set to").is_some()
        }));
        reads
    }

    /// A comparison other than "is": "at least 6", "4.5 or higher".
    fn bounds(&self, at: usize) -> Reads<(Comparison, Operand)> {
        let mut reads = self.compared(at, |at| map(self.quantity(at), Operand::Number));
        reads.retain(|((how, _), _)| *how != Comparison::Equal || self.key(at) == "exactly");
        let signs = &[(Comparison::More, "positive"), (Comparison::Less, "negative")];
        reads.extend(map(self.row(at, signs).filter(|_| self.is_loose()), |how| {
            (how, super::vocabulary::ZERO)
        }));
        reads
    }

    /// The value of a named field. `is_open` allows any word.
    fn valued(&self, name: &str, at: usize, is_open: bool) -> Reads<Details> {
        let word = Some((literal(self.key(at).to_owned()), at + 1)).filter(|_| {
            is_open
                && is_plain_word(self.key(at))
                && !self.tells_word(at)
                && self.kinds(at).is_empty()
        });
        let values = self.field_values(at).into_iter().chain(word);
        let mut reads = map(values, |value| P::Field(name.to_owned(), value).into());
        reads.extend(map(self.bounds(at), |(how, it)| {
            Details::about(field(name), P::Compares(how, it))
        }));
        let low = self.eat(at, "between").and_then(|at| self.quantity(at));
        let range = low.and_then(|(low, at)| Some((low, self.quantity(self.eat(at, "and")?)?)));
        reads.extend(
            range.map(|(low, (high, end))| {
                (Details::about(field(name), P::Between(low, high)), end)
            }),
        );
        reads
    }

    /// "With …", "dated Mar 1", "marked as Declined", "at $90", "from 13:00 to 15:30".
    fn attached(&self, at: usize) -> Reads<Details> {
        let mut reads = self.eat(at, "with|having|worth").map_or(Vec::new(), |at| self.had(at));
        reads.extend(self.eat(at, "with no").map_or(Vec::new(), |at| self.lacked(at)));
        if !self.is_loose() {
            return reads;
        }
        let figure = self
            .eat(at, "with")
            .and_then(|at| self.quantity(at))
            .filter(|(_, end)| self.token(*end).is_none_or(|it| has(", and", &it.key)));
        reads.extend(map(figure, |it| Details::showing(Pattern::Number(it))));
        for next in self.ends(at, NAMING) {
            let word = Some((literal(self.key(next).to_owned()), next + 1)).filter(|_| {
                self.follows(next, "as")
                    && is_plain_word(self.key(next))
                    && self.key(next) != "well"
            });
            let is_title = self.follows(next, "titled|entitled");
            let shown = |value| {
                if is_title {
                    P::Field(TITLE.to_owned(), value).into()
                } else {
                    Details::showing(value)
                }
            };
            reads.extend(map(self.field_values(next).into_iter().chain(word), shown));
            reads.extend(self.had(next).into_iter().filter(|_| self.key(next - 1) == "to"));
            reads.extend(self.of_sort(next));
        }
        let told = self.rows(at, TELLING);
        let participle = self.token(at).filter(|it| {
            told.is_empty()
                && reads.is_empty()
                && it.key.ends_with("ed")
                && is_plain_word(&it.key)
                && !it.is_capitalised()
        });
        let participle = participle.filter(|it| {
            !has("followed replaced preceded", &it.key)
                && self.rows(at, super::vocabulary::ADJECTIVES).is_empty()
                && self.predicate_verb(at).is_none()
                && self.eat(at, super::change::CHANGES_TO).is_none()
        });
        let participle = participle
            .map(|it| (it.key.as_str(), self.skip(at + 1, "to|by|on|at|for|in|as|from|under")));
        for (name, next) in told.into_iter().chain(participle) {
            reads.extend(self.valued(name, next, false));
            reads.extend(self.of_sort(next));
            let adverb = self.key(next).ends_with("ly") && is_plain_word(self.key(next));
            reads.extend(adverb.then(|| {
                (P::Field(name.to_owned(), literal(self.key(next).to_owned())).into(), next + 1)
            }));
        }
        let Some(next) = self.eat(at, PREPOSITIONS) else { return reads };
        // After these, a name is a place.
        let is_place = |value: &Pattern| {
            has("in on of", self.key(at))
                && self.eat(next, super::label::WEEKDAYS).is_none()
                && self.written_values(next).is_empty()
                && matches!(value, Pattern::Literal(it) if !it.contains(|c: char| c.is_ascii_digit()))
        };
        let is_bare = |value: &Pattern| matches!(value, Pattern::Number(it) if it.unit.is_none() && it.value.fract() == 0.0);
        let is_time = |end: usize| self.duration(next).is_some_and(|(_, own)| own == end);
        for (value, end) in self
            .field_values(next)
            .into_iter()
            .filter(|(it, end)| !is_place(it) && !is_bare(it) && !is_time(*end))
        {
            let last = self
                .eat(end, "to|until")
                .filter(|_| self.key(at) == "from")
                .map_or(Vec::new(), |at| self.field_values(at));
            reads.extend(map(last, |last| {
                P::Lists(ListMatch::InOrder, vec![value.clone(), last]).into()
            }));
            reads.push((Details::showing(value), end));
        }
        if self.duration(next).is_none() && self.key(at) != "of" {
            let is_valued_first = self.quantity(next).is_some();
            reads.extend(self.had(next).into_iter().filter(|_| is_valued_first));
            reads.extend(self.of_sort(next).into_iter().filter(|_| self.key(at) != "on"));
        }
        reads
    }

    /// "The TechCorp project", "the Electronics category": a label, and the field that it is.
    fn of_sort(&self, at: usize) -> Reads<Details> {
        let from = self.skip(at, "the");
        let label = self
            .quoted(from)
            .or_else(|| self.capitals(from).map(|end| (self.typed(from, end), end)));
        let Some((label, next)) = label.filter(|_| from > at) else { return Vec::new() };
        let names =
            self.common_nouns(next).into_iter().filter(|(_, end)| self.kinds(end - 1).is_empty());
        let is_field = |end: usize| !self.follows(at, "in|from") || self.tells_word(end - 1);
        map(names.filter(|(_, end)| is_field(*end)), |(name, _)| {
            P::Field(name, literal(label.clone())).into()
        })
    }

    /// What is said of an item by its details: "has priority 4", "is dated Mar 1".
    pub(super) fn detailed(&self, at: usize, copula: bool) -> Reads<Details> {
        let mut reads = Vec::new();
        if let Some(next) = self.eat(at, HAVING) {
            reads.extend(self.details(next, DetailOpener::Having));
            // `Shows "Paid" and a total of $5`, "shows $210 per night".
            let more = |(it, _): &(Details, usize)| {
                !it.ignored.is_empty()
                    || it.conditions.iter().any(|it| matches!(it, Condition::Is(_, P::Field(..))))
            };
            reads.extend(self.details(next, DetailOpener::Listed).into_iter().filter(more));
            // `Shows both "Paid" and "Overdue"` asks it of one item.
            reads.extend(
                self.eat(next, "both")
                    .map_or(Vec::new(), |at| self.details(at, DetailOpener::Listed)),
            );
        }
        if copula || self.eat(at, "show~/appear~/display~ up? as|belong~ to|cost~|mention~|marked|labelled|labeled|named|called").is_some() {
            reads.extend(self.details(at, DetailOpener::Attached));
        }
        if copula {
            // "Is Team Salaries with an amount of $5".
            let listed = self.details(at, DetailOpener::Listed).into_iter();
            reads.extend(listed.filter(|(it, _)| {
                matches!(
                    it.conditions[..],
                    [Condition::Is(_, P::Text(TextOp::Shows, Pattern::Literal(_))), _, ..]
                ) && self.capitals(at).or(self.quoted(at).map(|(_, end)| end)).is_some()
            }));
        }
        reads
    }

    /// A noun narrowed by what follows it: `with priority 4`, `that has a "Sale" badge`.
    pub(super) fn narrowed(&self, noun: &Noun, at: usize) -> Reads<Noun> {
        // A message "with" something says it, and that is no detail of an item.
        let is_item =
            noun.is_item() || self.is_loose() && noun.kind().is_none() && self.key(at) != "of";
        if !is_item
            || noun.as_item().is_none()
            || matches!(noun.kind(), Some(Kind::Message | Kind::Toast))
        {
            return Vec::new();
        }
        let mut details = self.details(at, DetailOpener::Attached);
        if let Some(verb) = self.eat(at, "that|which|whose") {
            let it = Noun::it();
            let clauses = self.nested(|| match self.key(at) {
                "whose" => self.owned_by(verb, &it),
                _ => self.verb_phrases(verb, &it.clone().into(), false),
            });
            details.extend(
                clauses
                    .into_iter()
                    .filter_map(|(it, end)| Some((Details::of_clause(&it.marks, &it.facts)?, end))),
            );
        }
        // "Marketing Software ($800)".
        if self.token(at).is_some_and(|it| it.text == "(") && noun.is_labelled() {
            details.extend(self.details(at + 1, DetailOpener::Listed).into_iter().filter(
                |(_, end)| (at..*end).find(|at| self.tokens[*at].closes_bracket) == Some(end - 1),
            ));
        }
        details.into_iter().filter_map(|(it, end)| Some((noun.such_that(&it)?, end))).collect()
    }

    /// Details after a verb of being there: "appears in the list with a price of $149".
    pub(super) fn accompanied(&self, said: &Said, at: usize) -> Reads<Said> {
        let details = self.details(
            self.eat(at, ",").filter(|at| self.key(*at) == "with").unwrap_or(at),
            DetailOpener::Attached,
        );
        map(details, |it| Said::With(Box::new(said.clone()), it))
    }
}
