//! Names and values that have no quotes: marked by capitals and digits, or by the recording.

use loop_formula::inflect::singular;
use loop_formula::{Claim, Condition, Pattern, Predicate};

use super::value::CITING;
use super::{Parser, Reads, Statement, map};
use crate::token::{Token, TokenClass};
use crate::vocabulary::{Vocabulary, is_marked};
use crate::words::{MONTHS, NEGATIONS, STANDINGS, STATES, VERBS, has, is_plain_word};

/// Units that follow a number as a word of their own.
pub(super) const UNITS: &str = "ms sec secs second seconds min mins minute minutes h hr hrs hour hours day days week \
    weeks mg g kg gram grams oz lb lbs mm cm m km mi mile miles ft ml l kb mb gb tb kcal cal kwh w degrees pcs yrs year years month months";

pub(super) const WEEKDAYS: &str =
    "monday/tuesday/wednesday/thursday/friday/saturday/sunday/mon/tue/wed/thu/fri/sat/sun";

/// Words that go on with a sentence, and seldom with a text.
const PROSE: &str = "among every each even alone listed their his her its both";

/// Small words that a name can hold between two capitals.
const JOINS: &str = "of";

/// Whether a capital in the middle of a sentence opens a phrase that the recording shows.
pub(super) fn opens_shown_name(vocabulary: &Vocabulary, tokens: &[Token], at: usize) -> bool {
    let token = &tokens[at];
    let is_term = || {
        has("enter escape esc tab space backspace delete no", &token.key)
            || WEEKDAYS.split('/').any(|it| it == token.key)
    };
    let is_shown = |length: &usize| vocabulary.shows(&tokens[at..at + length]);
    at > 0
        && token.is_capitalised()
        && token.text.chars().skip(1).all(char::is_lowercase)
        && token.text.len() > 1
        && !is_term()
        && vocabulary.name_ends(&tokens[at..]).iter().any(is_shown)
}

impl Parser<'_> {
    /// Whether the "(3)" of "Inbox (3)" stands here.
    pub(crate) fn is_count_in_brackets(&self, at: usize) -> bool {
        self.token(at).is_some_and(|it| it.text == "(")
            && self
                .token(at + 1)
                .is_some_and(|it| it.closes_bracket && it.text.parse::<u32>().is_ok())
    }

    /// A name: in quotes, or at the second try marked by capitals or by the recording. The longest first.
    pub(super) fn labels(&self, at: usize) -> Reads<String> {
        if let Some(quoted) = self.quoted(at) {
            return vec![quoted];
        }
        let Some(first) = self.token(at).filter(|_| self.is_loose) else {
            return Vec::new();
        };
        let vocabulary = self.vocabulary;
        if self.date_end(at).is_some() {
            return Vec::new();
        }
        let known: Vec<usize> =
            vocabulary.name_ends(&self.tokens[at..]).iter().map(|length| at + length).collect();
        let mut ends: Vec<usize> = known.iter().copied().chain(self.capitals(at)).collect();
        // Any sentence starts with a capital, so there it takes more to make a name.
        let is_prose = at == 0
            && (!is_plain_word(&first.key)
                || self.eat(at, super::vocabulary::OPENING_NOUNS).is_some()
                || !self.kinds(at).is_empty());
        ends.retain(|end| {
            let words = &self.tokens[at..*end];
            let is_phrase = words.len() > 1 && vocabulary.shows(words);
            let is_marked = at > 0
                || vocabulary.shows(words)
                || words.len() > 1 && known.contains(end)
                || words.iter().flat_map(|it| it.text.chars()).skip(1).any(char::is_uppercase);
            // "3 results:" counts what follows it.
            let counts = matches!(first.class, TokenClass::Number(_)) && self.key(*end) == ":";
            is_marked
                && !counts
                && !self.splits_name(at, *end)
                && (!is_prose || is_phrase)
                && words.iter().any(|it| it.text.contains(char::is_uppercase) || is_phrase)
        });
        // "Past (1)".
        ends.iter_mut().filter(|end| self.is_count_in_brackets(**end)).for_each(|end| *end += 2);
        ends.sort_unstable_by(|a, b| b.cmp(a));
        ends.dedup();
        ends.into_iter().map(|end| (self.typed(at, end), end)).collect()
    }

    /// The end of a run of capitalised words, with the codes and numbers among them.
    pub(super) fn capitals(&self, at: usize) -> Option<usize> {
        let is_capital = |at: usize| {
            self.token(at).is_some_and(|it| is_marked(it) && it.text.contains(char::is_uppercase) && it.key != "i")
                // The second half of "There's" has the text of the whole.
                && (at == 0 || self.tokens[at - 1].span != self.tokens[at].span)
        };
        if !is_capital(at) || self.is_shouted || has(NEGATIONS, self.key(at)) && !is_capital(at + 1)
        {
            return None;
        }
        let mut end = at + 1;
        while let Some(token) = self.token(end) {
            let joins = (has(JOINS, &token.key) || token.text == "&") && is_capital(end + 1);

            let is_numbered = matches!(&token.class, TokenClass::Number(it) if it.unit.is_none())
                && (is_capital(end + 1)
                    || self.token(end + 1).is_some_and(|it| !it.is_quoted())
                        && self.eat(end + 1, "is|has|was|shows|appears|row|card|now").is_some());
            if !(is_capital(end) || joins || is_numbered) {
                break;
            }
            end += 1;
        }
        Some(end)
    }

    /// Whether a phrase from `at` would end in the middle of a name. "Status Paid" is two, if the
    /// recording shows the first by itself.
    pub(super) fn splits_name(&self, at: usize, end: usize) -> bool {
        let vocabulary = self.vocabulary;
        let is_joined = end > at
            && self.token(end).is_some_and(|it| it.text == "&")
            && self.capitals(end - 1) > Some(end);
        if is_joined && self.is_loose() {
            return !(at..end).any(|from| vocabulary.shows(&self.tokens[from..end]));
        }
        if end <= at || self.capitals(end - 1) <= Some(end) || self.capitals(end).is_none() {
            return false;
        }
        let is_one = |from: usize| {
            vocabulary
                .name_ends(&self.tokens[from..])
                .first()
                .is_some_and(|length| from + length > end)
        };
        let is_noun =
            end == at + 1 && (self.tells_word(at) || at == 0 && !self.kinds(at).is_empty());
        is_one(end - 1) || self.is_loose() && !(is_noun || vocabulary.shows(&self.tokens[at..end]))
    }

    /// Whether a clause takes a text of the recording for a thing's name, only because its capital
    /// opens the sentence: "Max is gone".
    pub(crate) fn opens_with_label(&self, statement: &Statement, claims: &[Claim]) -> bool {
        let noun = &statement.subject.nouns[0];
        let is_about_presence = |it: &Condition| {
            matches!(
                it,
                Condition::Is(
                    _,
                    Predicate::Visible
                        | Predicate::Gone
                        | Predicate::AsBefore(_)
                        | Predicate::Ranks(_)
                        | Predicate::At(_)
                )
            )
        };
        noun.span.start == 0
            && noun.span.end > 0
            && noun.kind().is_none()
            && noun.text.is_none()
            && noun.as_thing().is_some()
            && self.tokens[0].is_capitalised()
            && !noun.plural
            && (1..=noun.span.end).any(|end| {
                self.vocabulary.shows(&self.tokens[..end]) && self.common_nouns(end).is_empty()
            })
            && claims.iter().flat_map(|it| it.rule.conditions()).any(|it| {
                is_about_presence(it) || matches!(it, Condition::Not(it) if is_about_presence(it))
            })
    }

    /// Whether a token follows the one before with no space.
    pub(super) fn is_glued(&self, at: usize) -> bool {
        let pair = at.checked_sub(1).and_then(|before| self.tokens.get(before..=at));
        pair.is_some_and(|it| {
            it[0].span.end == it[1].span.start
                && it.iter().all(|it| {
                    it.class != TokenClass::Punctuation && !it.is_quoted() && it.key != "'s"
                })
        })
    }

    /// Words in lower case that say how something stands: "paid", or what the recording shows.
    pub(super) fn standings(&self, at: usize) -> Reads<String> {
        let is_shown = |end: &usize| {
            let words = &self.tokens[at..*end];
            let is_word = |it: &crate::token::Token| {
                it.class == TokenClass::Word
                    && !has(NEGATIONS, &it.key)
                    && !has("and or is are a an the", &it.key)
            };
            words.iter().all(is_word)
                && (words.len() > 1 || is_plain_word(self.key(at)) && !has(UNITS, self.key(at)))
                && (self.is_loose && self.vocabulary.shows(words)
                    || words.len() == 1 && has(STANDINGS, self.key(at)))
        };
        let ends = (at + 1..=self.tokens.len().min(at + 3)).rev().filter(is_shown);
        ends.map(|end| (self.typed(at, end), end)).collect()
    }

    /// A value that takes several tokens: a date, a time, a range or `+$640`. The longest first.
    pub(super) fn written_values(&self, at: usize) -> Reads<Pattern> {
        let mut ends: Vec<usize> =
            self.date_end(at).into_iter().chain(self.figure_end(at)).collect();
        // A part of a query: `category=lamps`.
        let is_pair = self.token(at + 1).is_some_and(|it| it.text == "=")
            && self.tokens.get(at..at + 3).is_some_and(|it| {
                it[0].span.end == it[1].span.start && it[1].span.end == it[2].span.start
            });
        ends.extend(
            (is_pair && self.follows(at, "contain~|include~|with|have~")).then_some(at + 3),
        );
        for end in ends.clone() {
            let dash = self.token(end).filter(|it| has("- –", &it.text)).map(|_| end + 1);
            ends.extend(dash.and_then(|at| self.date_end(at).or(self.figure_end(at))));
        }
        ends.retain(|end| *end > at + 1);
        ends.sort_unstable_by(|a, b| b.cmp(a));
        ends.into_iter().map(|end| (Pattern::Literal(self.typed(at, end)), end)).collect()
    }

    /// A share with its words, which cites the page: "2/3 roles filled", "2 of 9 shops", "20% off".
    pub(super) fn shares(&self, at: usize) -> Option<(Pattern, usize)> {
        let first = self
            .token(at)
            .filter(|it| self.is_loose() && it.text.starts_with(|c: char| c.is_ascii_digit()))?;
        let end = match first.class {
            TokenClass::Code if first.text.contains('/') => self.common_nouns(at + 1).pop()?.1,
            _ if first.text.ends_with('%') => self.eat(at + 1, "off|complete|completed|done")?,
            _ => {
                let (_, next) = self.whole(self.eat(at + 1, "of")?)?;
                self.common_nouns(next).into_iter().find(|((_, plural), _)| *plural)?.1
            }
        };
        Some((Pattern::Literal(self.typed(at, end)), end))
    }

    /// The end of "Mar 5, 2026", "5 March" or "March 2026".
    pub(super) fn date_end(&self, at: usize) -> Option<usize> {
        let is_month =
            |at| self.token(at).is_some_and(|it| it.is_capitalised() && has(MONTHS, &it.key));
        let day = |at| {
            self.token(at).is_some_and(|it| match it.class {
                TokenClass::Ordinal(day) => day <= 31,
                _ => it.text.len() <= 2 && it.text.parse::<u8>().is_ok(),
            })
        };
        let year = |at| {
            self.token(at).is_some_and(|it| it.text.len() == 4 && it.text.parse::<u16>().is_ok())
        };
        let at = self.eat(at, WEEKDAYS).map_or(at, |at| self.skip(at, ","));
        if is_month(at) && year(at + 1) {
            return Some(at + 2);
        }
        let end = (is_month(at) && day(at + 1) || day(at) && is_month(at + 1)).then_some(at + 2)?;
        let comma = self.skip(end, ",");
        Some(if year(comma) { comma + 1 } else { end })
    }

    /// The end of a code or a number with what is written on to it: `555-0102`, `+$640`, `9:30 AM`.
    fn figure_end(&self, at: usize) -> Option<usize> {
        let first = self.token(at)?;
        let is_signed = first.text == "+" && self.is_glued(at + 1);
        let is_figure = matches!(first.class, TokenClass::Code | TokenClass::Number(_))
            && first.text.contains(|c: char| c.is_ascii_digit());
        let end = (is_signed || is_figure).then_some(at + 1 + usize::from(is_signed))?;
        let is_clock = self.token(end).is_some_and(|it| {
            has("am pm", &it.key) && (it.is_capitalised() || first.text.contains(':'))
        });
        Some(end + usize::from(is_clock))
    }

    /// A number with a unit that is a word: "6.8 lbs".
    pub(super) fn measure_of(&self, at: usize) -> Option<((f64, String), usize)> {
        let (quantity, next) = self.quantity(at).filter(|(it, _)| it.unit.is_none())?;
        has(UNITS, self.key(next)).then(|| ((quantity.value, self.key(next).to_owned()), next + 1))
    }

    /// The end of "per night", "a month".
    pub(super) fn rate_end(&self, at: usize) -> Option<usize> {
        let period =
            self.eat(at, "a/an/each/or night/day/week/month/year/hour/person/guest/unit/serving");
        let per =
            self.eat(at, "per").filter(|next| is_plain_word(self.key(*next))).map(|next| next + 1);
        period
            .filter(|_| self.key(at) != "or" || self.tokens[at].text == "/")
            .or(per)
            .or(self.eat(at, "each|apiece"))
    }

    /// Words that could name a field or a sort of item, in the singular, the shortest first.
    pub(super) fn common_nouns(&self, at: usize) -> Reads<(String, bool)> {
        let is_common = |at: &usize| {
            self.token(*at).is_some_and(|it| {
                it.class == TokenClass::Word
                    && is_plain_word(&it.key)
                    && self.eat(*at, "leads with").is_none()
                    && (*at == 0 || !it.is_capitalised() || it.text == "ID")
            })
        };
        let ends = (at..at + 3).take_while(is_common).map(|last| (last, last + 1));
        map(ends, |last| {
            let one = singular(self.key(last));
            let words =
                (at..last).map(|at| self.key(at)).chain([one.as_deref().unwrap_or(self.key(last))]);
            (words.collect::<Vec<_>>().join(" "), one.is_some())
        })
    }

    /// Capitalised words with no determiner, which are likelier a text than a name.
    pub(super) fn capitalised_texts(&self, at: usize) -> Reads<Pattern> {
        let starts = self.token(at).is_some_and(|token| {
            let acronym = !token.text.contains(char::is_lowercase) && token.text.len() > 1;
            let word = is_plain_word(&token.key)
                || (at > 0 && !has("i the a an", &token.key) && !self.follows(at, ":"));
            token.is_capitalised()
                && (word || has("thank you back next", &token.key))
                && !(acronym && self.is_shouted)
        });
        if !starts || !self.patterns(at).is_empty() {
            return Vec::new();
        }
        let mut reads = self.unquoted(at);
        reads.retain(|&(_, end)| {
            let words = &self.tokens[at..end];
            let last = &words[words.len() - 1];
            let a_kind = (at + 1..end)
                .any(|from| !self.tokens[from].is_capitalised() && !self.kinds(from).is_empty());
            // Any sentence starts with a capital, so there it takes more to make a text.
            let telling = last.key.ends_with("ed")
                || (words[1..].iter().any(|word| word.is_capitalised())
                    && self.kinds(at).is_empty())
                || has("thank welcome hello you back", &words[0].key)
                || (words[0].key.ends_with("ed") && words.len() > 2);
            // An initialism is a name: "ETA".
            let initials = words.len() == 1
                && last.text.len() <= 3
                && last.text == last.text.to_uppercase()
                && self.eat(end, "has|is|shows").is_some();
            // "Consulting transactions" are transactions.
            let is_sort = !last.is_capitalised()
                && singular(&last.key).is_some()
                && !self.follows(at, CITING)
                && !self.follows(at, "is|be|:");
            // "Poll marked Closed", "People interested in".
            let goes_on = !last.is_capitalised()
                && last.key.ends_with("ed")
                && end > at + 1
                && (self.capitals(end).is_some()
                    || self.eat(end, "as|first|last").is_some()
                    || self.is_agent(at, end - 1) && self.key(end) == "in");
            // Prose runs through "Poll marked Closed", which is a text only where one is cited.
            let is_prose = |it: &Token| {
                !it.is_capitalised() && (it.key.ends_with("ed") || has("among", &it.key))
            };
            let goes_on = goes_on
                || words[..words.len() - 1].iter().any(is_prose)
                    && (last.is_capitalised() || last.key == "them")
                    && !self.follows(at, CITING)
                    && !self.follows(at, "is|be|:")
                    && !self.vocabulary.shows(words);
            let goes_on = goes_on
                || at == 0
                    && end > 2
                    && !self.vocabulary.shows(words)
                    && (self.is_agent(0, 1)
                        && (self.key(1).ends_with("ing")
                            || self.key(0).ends_with('s') && has("to of in at from", self.key(1)))
                        || self.eat(0, "pressing|clicking|typing|logged/signed in as").is_some());
            let is_back =
                goes_on || has("back", &last.key) && self.eat(end, "in|on|at|to").is_some();
            // Only the recording or a verb that cites can vouch for a text with words of the grammar in it.
            let is_grammar = |it: &Token| {
                !it.is_capitalised() && [STATES, VERBS, PROSE].iter().any(|list| has(list, &it.key))
            };
            let is_unvouched = self.vocabulary.is_of_recording()
                && words.iter().any(is_grammar)
                && !self.follows(at, "say~|read~")
                && !self.vocabulary.has_run(words);
            !a_kind
                && !is_unvouched
                && !initials
                && !is_sort
                && !is_back
                && (at > 0 || (telling && self.kinds(end - 1).is_empty()))
        });
        reads
    }
}
