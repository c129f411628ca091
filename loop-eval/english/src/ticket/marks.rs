//! What each word of a sentence is: a name of the page's, a value, a cue, or a word of its own.

use std::ops::Range;

use loop_formula::inflect::singular;
use loop_formula::number::Quantity;
use loop_formula::{KIND_NOUNS, Kind};

use super::cues::{ALSO_NOUNS, BEARERS, Break, CUES, Cue, FIELDS, LISTS, Link, PEOPLE, SCENES};
use super::glossary::Glossary;
use crate::lexicon::find;
use crate::token::{Class, Token, typed};
use crate::vocabulary::Vocabulary;
use crate::words::{MONTHS, NUMBER_WORDS, has};

const DAYS: &str =
    "mon tue wed thu fri sat sun monday tuesday wednesday thursday friday saturday sunday";
/// The most tokens in a name.
const LONGEST: usize = 14;

/// A text that the page shows, or should.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Name {
    pub(super) text: String,
    pub(super) is_quoted: bool,
    /// What it names on the page, or is a part of the name of.
    pub(super) kinds: Vec<Kind>,
}

impl Name {
    pub(super) fn is(&self, kind: Kind) -> bool {
        self.kinds.contains(&kind)
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Sort {
    Name(Name),
    Number(Quantity),
    /// "3 of 10", in each way that a page may write it.
    Share(Vec<String>),
    Place(usize),
    Path(String),
    Kind(Kind, bool),
    Word(String),
    Cue(Cue),
}

#[derive(Debug, Clone)]
pub(super) struct Mark {
    pub(super) sort: Sort,
    pub(super) tokens: Range<usize>,
}

impl Mark {
    pub(super) fn cue(&self) -> Option<Cue> {
        if let Sort::Cue(cue) = self.sort { Some(cue) } else { None }
    }
}

/// A sentence's marks. Nothing if it has a word that only the grammar knows.
pub(super) fn of(tokens: &[Token], vocabulary: &Vocabulary) -> Option<Vec<Mark>> {
    let marker = Marker { tokens, glossary: &vocabulary.glossary };
    let (mut marks, mut at) = (Vec::<Mark>::new(), 0);
    while at < tokens.len() {
        let (sort, end) = marker.next(at, marks.last());
        if sort == Sort::Cue(Cue::Foreign) || tokens[at].class == Class::Backticked {
            return None;
        }
        marks.push(Mark { sort, tokens: at..end });
        at = end;
    }
    Some(marks)
}

struct Marker<'a> {
    tokens: &'a [Token],
    glossary: &'a Glossary,
}

impl Marker<'_> {
    fn key(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |it| &it.key)
    }

    fn text(&self, tokens: Range<usize>) -> String {
        typed(&self.tokens[tokens])
    }

    fn next(&self, at: usize, last: Option<&Mark>) -> (Sort, usize) {
        let token = &self.tokens[at];
        if token.is_quoted() {
            return (self.name(token.text.clone(), true), at + 1);
        } else if token.class == Class::Code
            && token.text.starts_with('/')
            && last.is_none_or(|it| it.cue().is_some())
        {
            return (Sort::Path(token.text.clone()), at + 1);
        } else if token.is_arrow() {
            let is_change =
                last.is_some_and(|it| matches!(it.sort, Sort::Number(_) | Sort::Share(_)));
            return (Sort::Cue(if is_change { Cue::Link(Link::To) } else { Cue::Context }), at + 1);
        }
        let cue = self.cue(at, last);
        let kind = self.kind(at);
        let own =
            [cue.as_ref(), kind.as_ref()].into_iter().flatten().map(|it| it.1).max().unwrap_or(at);
        // In the middle of a sentence, a capital makes a name of any word.
        let is_capital = at > 0 && token.is_capitalised() && token.key != "i";
        let moment = self.moment_end(at);
        let named = self.name_end(at, last).filter(|end| *end > own || is_capital && *end >= own);
        let share = self.share(at);
        match (named.max(moment), share) {
            (end, Some((share, own))) if end.is_none_or(|it| it <= own) => return (share, own),
            (Some(end), _) => return (self.name(self.text(at..end), false), end),
            _ => {}
        }
        let number =
            NUMBER_WORDS.split_whitespace().position(|it| it == token.key).filter(|it| *it > 0);
        let follows_name = |it: &Mark| {
            matches!(it.cue(), Some(Cue::The | Cue::First | Cue::Last | Cue::Other))
                || matches!(it.sort, Sort::Word(_) | Sort::Place(_) | Sort::Name(_))
        };
        let is_pronoun = token.key == "one" && last.is_some_and(follows_name);
        match (&token.class, cue, kind) {
            (Class::Number(it), ..) => (Sort::Number(it.clone()), at + 1),
            (_, Some(cue), kind) if kind.as_ref().is_none_or(|it| it.1 <= cue.1) => cue,
            (_, _, Some(kind)) => kind,
            (Class::Ordinal(n), ..) => (Sort::Place(*n), at + 1),
            _ if is_pronoun || token.key == "ones" => {
                (Sort::Kind(Kind::Item, token.key == "ones"), at + 1)
            }
            _ if let Some(n) = number => {
                (Sort::Number(Quantity { value: n as f64, unit: None }), at + 1)
            }
            (Class::Code, ..) => (self.name(token.text.clone(), false), at + 1),
            _ => (Sort::Word(token.key.clone()), at + 1),
        }
    }

    fn cue(&self, at: usize, last: Option<&Mark>) -> Option<(Sort, usize)> {
        let mut best: Option<(Cue, usize)> = None;
        for (cue, phrases) in CUES {
            find(phrases, self.tokens, at, &mut |end| {
                let takes_name = self.tokens[at + 1..end]
                    .iter()
                    .any(|it| it.is_capitalised() && it.key != "i" && it.text.len() > 1);
                if best.is_none_or(|it| it.1 < end) && !takes_name {
                    best = Some((*cue, end));
                }
            });
        }
        let (cue, end) = best?;
        let opens_noun = |it: &Mark| {
            matches!(
                it.cue(),
                Some(
                    Cue::The
                        | Cue::A
                        | Cue::Its
                        | Cue::No
                        | Cue::Possessive
                        | Cue::Link(_)
                        | Cue::First
                        | Cue::Last
                        | Cue::Other
                )
            ) || it.cue() == Some(Cue::Every) && self.key(at - 1) != "each"
                || matches!(it.sort, Sort::Number(_) | Sort::Place(_))
        };
        let is_verb_next = has(
            "is are has have shows reads says goes drops rises stays remains still now changes contains lists counts displays holds increases decreases = of and in",
            self.key(end),
        ) || self
            .tokens
            .get(end)
            .is_none_or(|it| it.class == Class::Punctuation);
        let is_bare = !self.key(at).ends_with('s')
            && !last.is_some_and(|it| {
                matches!(
                    it.cue(),
                    Some(
                        Cue::Person
                            | Cue::They
                            | Cue::Not
                            | Cue::Filler
                            | Cue::Both
                            | Cue::Still
                            | Cue::Is
                    )
                ) || matches!(&it.sort, Sort::Word(it) if singular(it).is_some())
                    || matches!(it.sort, Sort::Kind(_, true))
            });
        let is_noun = end == at + 1
            && has(ALSO_NOUNS, self.key(at))
            && match cue {
                Cue::Opens => last.is_some_and(opens_noun) && !is_verb_next,
                _ => {
                    last.is_none_or(opens_noun)
                        || is_verb_next && !matches!(cue, Cue::Still)
                        || is_bare
                }
            };
        // "Recent workouts" may be what the page calls them.
        let is_its_word = cue == Cue::Unread
            && end == at + 1
            && self.tokens.get(end).is_some_and(|it| {
                it.class == Class::Word && self.glossary.whole(&self.text(at..end + 1)).is_some()
            });
        if self.key(at) == "old" && has("years year months month", self.key(at.wrapping_sub(1))) {
            return Some((Sort::Cue(Cue::Filler), end));
        }
        (!is_noun && !is_its_word).then_some((Sort::Cue(cue), end))
    }

    fn kind(&self, at: usize) -> Option<(Sort, usize)> {
        (1..=3).rev().filter(|length| at + length <= self.tokens.len()).find_map(|length| {
            let keys: Vec<&str> = (at..at + length).map(|it| self.key(it)).collect();
            let phrase = keys.join(" ");
            let one = singular(&phrase);
            let noun = one.as_deref().unwrap_or(&phrase);
            let is_loose = has(SCENES, noun)
                || has("listing feed grid line box area caption select image photo element", noun);
            let (kind, _) =
                KIND_NOUNS.iter().find(|(_, nouns)| nouns.contains(&noun)).filter(|_| !is_loose)?;
            Some((Sort::Kind(*kind, one.is_some()), at + length))
        })
    }

    fn name(&self, text: String, is_quoted: bool) -> Sort {
        let whole = self.glossary.whole(&text).unwrap_or_default().to_vec();
        let parts = self.glossary.containing(&text);
        let is_part_of = |kind: &Kind| parts.iter().any(|(_, kinds)| kinds.contains(kind));
        let is_titled = || !self.glossary.of_kind(&text, Kind::Item).is_empty();
        let kinds = match () {
            () if whole.iter().any(|it| *it != Kind::Message) => whole,
            () if is_titled() && text.contains(char::is_alphabetic) => vec![Kind::Item],
            () => [Kind::Toast, Kind::Cell, Kind::Message].into_iter().filter(is_part_of).collect(),
        };
        Sort::Name(Name { text, is_quoted, kinds })
    }

    /// Where the longest name ends that begins here.
    fn name_end(&self, at: usize, last: Option<&Mark>) -> Option<usize> {
        let first = &self.tokens[at];
        let is_marked = |it: &Token| {
            it.class == Class::Code || it.text.contains(char::is_uppercase) && it.key != "i"
        };
        let is_cue =
            |at: usize| self.cue(at, None).is_some() || self.tokens[at].class == Class::Punctuation;
        let plain = self.tokens[at..].iter().take(LONGEST).take_while(|it| !it.is_quoted()).count();
        let is_name = |end: &usize| {
            let (run, text) = (&self.tokens[at..*end], self.text(at..*end));
            let tail = &run[run.len() - 1];
            if [first, tail].iter().any(|it| {
                it.class == Class::Punctuation || !it.text.contains(char::is_alphanumeric)
            }) || first.key == "i"
                || !text.contains(char::is_alphabetic)
                || tail.key == "'s"
            {
                return false;
            }
            let whole = self.glossary.whole(&text);
            let parts = self.glossary.containing(&text);
            let is_as_written = parts.iter().any(|(it, _)| it.contains(&text));
            let names =
                |kinds: &[Kind]| whole.is_some_and(|it| it.iter().any(|it| kinds.contains(it)));
            let is_written_so = is_marked(first)
                && (at > 0
                    || run.len() > 1 && is_marked(tail) && !is_cue(at)
                    || first.class == Class::Code);
            let is_closed = is_marked(tail)
                || !is_cue(end - 1) && self.kind(end - 1).is_none()
                || whole.is_some() && is_as_written;
            let has_break = run.iter().any(|it| it.class == Class::Punctuation || it.key == "and");
            let titles = parts.iter().filter(|(_, kinds)| kinds.contains(&Kind::Item)).count();
            let head = singular(&tail.key).unwrap_or_else(|| tail.key.clone());
            let is_common = has(PEOPLE, &head)
                || has(SCENES, &head)
                || has(LISTS, &head)
                || self.kind(end - 1).is_some();
            match first.class {
                // A number is a name only with the rest of a title: "5 AM Club".
                Class::Number(_) => {
                    names(&[Kind::Item, Kind::Section]) && is_marked(tail) && is_as_written
                        || titles > 0 && run.len() > 2 && is_as_written && is_marked(tail)
                }
                _ if is_written_so => {
                    is_closed
                        && (whole.is_some()
                            && (!has_break || is_as_written)
                            && (is_as_written
                                || run.iter().all(|it| !is_marked(it) || it.span == first.span)
                                || !self.tokens[at + 1..*end].iter().any(|it| {
                                    self.glossary
                                        .whole(&it.text)
                                        .is_some_and(|it| it.contains(&Kind::Cell))
                                }))
                            || is_as_written && (is_marked(tail) || titles > 0)
                            || tail.class != Class::Word && whole.is_some()
                            || !parts.is_empty() && !has_break && run.iter().all(is_marked)
                            || whole.is_some() && is_as_written)
                }
                _ if at == 0
                    && is_marked(first)
                    && is_as_written
                    && is_closed
                    && (run.len() > 1 || !is_common)
                    && names(&[
                        Kind::Item,
                        Kind::Section,
                        Kind::Label,
                        Kind::Cell,
                        Kind::Field,
                        Kind::Button,
                        Kind::Tab,
                        Kind::Checkbox,
                        Kind::Dropdown,
                    ]) =>
                {
                    singular(&tail.key).is_none() || run.len() > 1 || !names(&[Kind::Navigation])
                }
                _ if has(FIELDS, &head) && run.len() == 2 && whole.is_none() => false,
                _ if run.len() > 1
                    && !has_break
                    && names(&[Kind::Item, Kind::Cell, Kind::Label, Kind::Section]) =>
                {
                    (at..*end).any(|it| !is_cue(it))
                        && !has("the a an no", &first.key)
                        && !is_common
                        && !run.iter().any(|it| matches!(it.class, Class::Number(_)))
                }
                // "The meal prep thread" is the one with those words in its title.
                _ => {
                    let is_counted = last.is_some_and(|it| {
                        matches!(it.sort, Sort::Number(_))
                            || matches!(it.cue(), Some(Cue::Every | Cue::No))
                    });
                    let is_told = run.len() > 1
                        || !has(FIELDS, &head)
                            && !has(BEARERS, &head)
                            && self.glossary.of_kind(&text, Kind::Label).is_empty()
                            && singular(&tail.key).is_none()
                            && !is_common
                            && (names(&[Kind::Item])
                                || whole.is_none()
                                    && last.is_none_or(|it| it.cue() == Some(Cue::The))
                                    && parts.len() <= 3);
                    titles > 0
                        && (titles <= 2 || run.len() > 1)
                        && is_told
                        && !is_counted
                        && !has_break
                        && !is_cue(at)
                        && is_closed
                        && first.class == Class::Word
                        && !has(NUMBER_WORDS, &first.key)
                        || first.text.contains(['_', '@']) && run.len() == 1
                }
            }
        };
        let known = (at + 1..=at + plain).rev().find(is_name);
        // What the page does not have is a name all the same, if it is written as one.
        let capitals = self.tokens[at..at + plain]
            .iter()
            .take_while(|it| {
                it.class == Class::Word
                    && is_marked(it)
                    && it.text.to_lowercase().starts_with(&it.key)
                    && !it.text.starts_with("I'")
            })
            .count();
        let is_word = at == 0
            && (capitals == 1
                || is_cue(0)
                || self.kind(0).is_some()
                || self.glossary.whole(&self.text(1..capitals.max(1))).is_some());
        // "Add to Cart" is one name before "button".
        let is_joint = |it: &Token| {
            it.class == Class::Word && (is_marked(it) || has("to of and as in for the", &it.key))
        };
        let joined = self.tokens[at..at + plain].iter().take_while(|it| is_joint(it)).count();
        let is_control = matches!(
            self.kind(at + joined),
            Some((Sort::Kind(Kind::Button | Kind::Link, false), _))
        );
        let capitals = if capitals > 0
            && joined == capitals + 2
            && is_control
            && is_marked(&self.tokens[at + joined - 1])
            && at > 0
        {
            joined
        } else {
            capitals
        };
        // "Day 4" is written as "Day 1" is.
        let is_numbered = capitals == 1
            && self.tokens.get(at + 1).is_some_and(|it| matches!(it.class, Class::Number(_)))
            && (1..4).any(|n| {
                self.glossary
                    .whole(&format!("{} {n}", first.text))
                    .is_some_and(|it| it.contains(&Kind::Section) || it.contains(&Kind::Item))
            });
        let written = (capitals > 0 && !is_word || is_numbered)
            .then_some(at + capitals + usize::from(is_numbered));
        let is_two = |end: usize| {
            written.is_some_and(|all| {
                end < all
                    && (self.glossary.whole(&self.text(at..end)).is_some()
                        && self.glossary.knows(&self.text(end..all))
                        || self.moment_end(end).is_some())
            })
        };
        if known.is_some_and(is_two) { known } else { known.max(written) }
    }

    /// Where a date or a time ends that begins here.
    fn moment_end(&self, at: usize) -> Option<usize> {
        let is_number = |at: usize| {
            self.tokens.get(at).is_some_and(|it| {
                matches!(it.class, Class::Number(_) | Class::Ordinal(_)) || it.text.starts_with('0')
            })
        };
        let is_month = |at: usize| has(MONTHS, self.key(at)) && self.tokens[at].is_capitalised();
        if self.tokens.get(at)?.class == Class::Code && self.key(at).contains(':') {
            return Some(at + 1 + usize::from(has("am pm", self.key(at + 1))));
        }
        let start = if has(DAYS, self.key(at)) {
            at + 1 + usize::from(self.key(at + 1) == ",")
        } else {
            at
        };
        let is_counted =
            self.glossary.whole(self.key(start)).is_some_and(|it| it.contains(&Kind::Section));
        let end = (is_month(start) && is_number(start + 1) && !is_counted
            || is_number(start) && is_month(start + 1))
        .then_some(start + 2)?;
        let year = end + usize::from(self.key(end) == ",");
        Some(if is_number(year) && self.key(year).len() == 4 && !self.key(year).starts_with('$') {
            year + 1
        } else {
            end
        })
    }

    /// "2/9", "3 of the 10".
    fn share(&self, at: usize) -> Option<(Sort, usize)> {
        let number = |at: usize| match &self.tokens.get(at)?.class {
            Class::Number(it) => Some(it.to_string()),
            _ => NUMBER_WORDS
                .split_whitespace()
                .position(|it| it == self.key(at))
                .map(|it| it.to_string()),
        };
        let is_number = |it: &str| it.trim().parse::<f64>().is_ok();
        let (part, all, end) = match self.key(at).split_once('/') {
            Some((part, all)) if is_number(part) && is_number(all) => {
                (part.trim().to_owned(), all.trim().to_owned(), at + 1)
            }
            _ => {
                let mut next = at + 1 + usize::from(self.key(at + 1) == "out");
                next += usize::from(self.key(next) == "of").checked_sub(1)? + 1;
                next += usize::from(has("the its their", self.key(next)));
                (number(at)?, number(next)?, next + 1)
            }
        };
        let ways = [" of ", "/", " out of "].map(|it| format!("{part}{it}{all}"));
        Some((Sort::Share(ways.to_vec()), end))
    }
}

/// Whether a mark ends a clause.
pub(super) fn is_break(mark: &Mark) -> Option<Break> {
    if let Some(Cue::Break(it)) = mark.cue() { Some(it) } else { None }
}
