//! The words that name a thing: "red ball", "error toast", `"Pay" button`, "Sign in link".

use super::determiner::Determiner;
use super::value::GENUINE;
use super::vocabulary::ZERO;
use super::{Parser, Reads, Table};
use crate::meaning::{Noun, NounClass, NounRole};
use crate::token::TokenClass;
use crate::words::{NEGATIONS, TALLIES, has, is_plain_word};
use loop_formula::Kind;
use loop_formula::inflect::singular;

use loop_formula::{Comparison, Named, Pattern, Predicate, State};

/// A noun, and whether it is in the plural.
pub(super) type HeadNoun = (Noun, bool);

const MAX_NAME_WORDS: usize = 6;

/// Adjectives that say nothing that the claim does not.
const IDLE: &str = "visible|inline|current|little|small|big|large|brief|whole|\
    entire|final|listed|existing|own|updated|displayed|shown|stray|raw|literal|on screen|moving|bouncing|\
    animated|resulting|corresponding|usual|friendly|short|kind of|sort of|appropriate";

const NEW: &str = "new|newly added/created|brand new|fresh|just added/created";

const fn is(state: State, opposite: bool) -> (Predicate, bool) {
    (Predicate::State(state), opposite)
}

/// Adjectives that are predicates: "a broken image".
const QUALIFIERS: Table<(Predicate, bool)> = &[
    (is(State::Broken, false), "broken"),
    (is(State::Disabled, false), "disabled"),
    (is(State::Disabled, true), "enabled"),
    (is(State::Checked, false), "checked"),
    (is(State::Checked, true), "unchecked"),
    (is(State::Invalid, false), "invalid"),
    (is(State::Selected, false), "selected|active|highlighted"),
    (is(State::Focused, false), "focused"),
    ((Predicate::Empty, false), "empty|blank"),
    ((Predicate::Unique, true), "duplicate|duplicated|repeated"),
    ((Predicate::Readable, true), "unreadable|illegible"),
    ((Predicate::Compares(Comparison::Less, ZERO), false), "negative"),
];

/// Names that hold a function word.
const COMPOUNDS: &str = "sign/log/check/opt in/out/up|add to cart/bag/basket|in progress/review|\
    to do|game over|date of birth|terms of service|remember me|select/clear/delete/mark all|\
    load/show/read/learn more|last name/updated/login|first name|next step/page/level?|\
    empty state/cart|thank you|per page/night/person|out of stock|in stock|play/try again|back|\
    ok|like|next|more|close|open|about us?|player one/two|time left/remaining|\
    lives/characters left/remaining|lower third|stay total/price/cost/length";

const SINGULAR_VERBS: &str = "is|was|does|remains|ends|starts|shows|reads|equals|stays|goes|increases|decreases|changes|reaches";

/// Nouns that only say that the thing has a value.
const VALUE_NOUNS: &str = "value values amount figure readout display text";

/// Words for places and moments, which alone name nothing.
const NAMELESS: &str = "left right top bottom centre center middle side end start beginning \
    moment place closed open part thing finished course well ones low medium";

/// Kinds that are known by the words on them.
const LABELLED: &[Kind] = &[
    Kind::Button,
    Kind::Link,
    Kind::Tab,
    Kind::Column,
    Kind::Checkbox,
    Kind::Option,
    Kind::Heading,
];

impl Parser<'_> {
    /// A thing by its name, kind, tone and colour, the shortest reading first.
    pub(super) fn named(&self, at: usize, determiner: Determiner) -> Reads<HeadNoun> {
        let mut reads = Vec::new();
        if let Some(next) = self.eat(at, NEW) {
            for ((noun, plural), end) in self.nested(|| self.named(next, determiner)) {
                // "The new password field" is a field's name.
                let is_control = matches!(
                    noun.kind(),
                    Some(Kind::Field | Kind::Button | Kind::Link | Kind::Dialog | Kind::Form)
                );
                let is_name = is_control && noun.head().is_some()
                    || self.tokens[at].is_capitalised() && at > 0;
                reads.extend(
                    (!is_name).then_some(((Noun { fresh: Some(at..next), ..noun }, plural), end)),
                );
            }
        }
        for (predicate, next) in self
            .rows(at, QUALIFIERS)
            .into_iter()
            .filter(|_| self.eat(at, "empty state").is_none() && !self.opens_label(at))
        {
            for ((mut noun, plural), end) in self.described(next, determiner) {
                noun.role = NounRole::Qualified(predicate.0.clone(), predicate.1);
                noun.text = None;
                reads.push(((noun, plural), end));
            }
        }
        // "Correct" adds nothing where the value is given.
        let given = self
            .eat(at, "correct|right|expected")
            .filter(|next| self.key(next + 1) == "of" && self.quantity(next + 2).is_some());
        // "A clear error" is any error, and "the clear button" is one button.
        let idle =
            self.eat(at, IDLE).or(self.eat(at, "clear").filter(|_| determiner == Determiner::A));
        let is_layer =
            |at: &usize| (*at..at + 3).any(|at| self.eat(at, "dialog|modal|menu|drawer").is_some());
        let idle = idle
            .or(self.eat(at, "open").filter(is_layer))
            .or(self.eat(at, "remaining").filter(|at| !self.kinds(*at).is_empty()));
        let idle = idle
            .filter(|next| {
                !self.opens_label(at) && (self.key(at) != "inline" || self.quoted(*next).is_some())
            })
            .unwrap_or(at);
        let plain = given.unwrap_or_else(|| self.skip(idle, GENUINE));
        let genuine = given.is_none() && plain > idle;
        // "The full price" is a name, unless its text is quoted.
        let is_quoted = |next: &usize| (next + 1..next + 4).any(|at| self.quoted(at).is_some());
        let whole = self.eat(at, "whole|entire").or(self.eat(at, "full").filter(is_quoted));
        let whole = whole.is_some() && !self.opens_label(at)
            || at > 2 && self.follows(at - 2, "all of the");
        let described = self.described(plain, determiner).into_iter();
        reads.extend(
            described.map(|((noun, plural), end)| ((Noun { genuine, whole, ..noun }, plural), end)),
        );
        if plain > at && (reads.is_empty() || self.tokens[at].is_capitalised() && at > 0) {
            reads.splice(..0, self.described(at, determiner));
        }
        reads.sort_by_key(|(_, end)| *end);
        reads
    }

    /// Whether the word after a label can say what sort of thing has it: `the "Pro" plan`.
    fn is_sort(&self, at: usize) -> bool {
        let is_verb = self.key(at).ends_with('s')
            || self.key(at).ends_with("ed")
            || self.key(at).ends_with("ing");
        !is_verb
            && self.quoted(at - 1).is_some()
            && !self.determiners(at.saturating_sub(2)).iter().all(|(it, _)| *it == Determiner::Bare)
    }

    /// Whether a word is the first of a label, and no adjective: "Active Jobs".
    fn opens_label(&self, at: usize) -> bool {
        self.capitals(at).is_some_and(|end| at > 0 || end > at + 1)
    }

    fn described(&self, at: usize, determiner: Determiner) -> Reads<HeadNoun> {
        let mut reads = Vec::new();
        if let Some((colour, next)) =
            self.colour(at).filter(|_| self.capitals(at).is_none_or(|end| end == at + 1))
        {
            let named = Named { colour: Some(colour), ..Named::default() };
            reads = self.with_name(self.skip(next, IDLE), &named, determiner);
        }
        if reads.is_empty() && self.capitals(at).is_some()
            || self.colour(at).is_none()
            || self.eat(at + 1, "mode|theme").is_some()
        {
            reads = self.with_name(at, &Named::default(), determiner);
        }
        reads
    }

    fn with_name(&self, at: usize, base: &Named, determiner: Determiner) -> Reads<HeadNoun> {
        let mut reads = self.with_kind(at, base);
        for (text, next) in self.labels(at) {
            let named = Named { name: Some(text.clone()), quoted: true, ..base.clone() };
            reads.extend(self.with_kind(next, &named));
            let valued = self.eat(
                next,
                "value|values|count|counter|total|amount|figure|number|flow|stat|field value|date",
            );
            reads.extend(valued.map(|end| ((Noun::named(named.clone()), false), end)));
            // `The "Notion" application`, `the "Poetry" category card`: a sort of item, and its label.
            for ((sort, plural), end) in self.common_nouns(next).into_iter().filter(|(_, end)| {
                valued.is_none()
                    && !self.key(end - 1).ends_with("ed")
                    && (self.is_loose() || *end == next + 1 && self.is_sort(next))
            }) {
                let item = Named {
                    name: Some(sort),
                    saying: Some(Pattern::Literal(text.clone())),
                    ..base.clone()
                };
                let is_kind = self.kinds(end - 1).iter().any(|(_, own)| *own == end);

                reads.extend((!is_kind).then(|| ((Noun::named(item.clone()), plural), end)));
                reads.extend(self.with_kind(end, &item).into_iter().filter(|_| !is_kind));
            }
        }
        if self.quoted(at).is_some() {
            return reads;
        }
        let mut ends = self.name_ends(at, determiner);
        // "A team lead looking for skills" is someone, doing something.
        ends.retain(|end| {
            !(*end > at + 1
                && self.key(end - 1).ends_with("ing")
                && self.eat(*end, "for|at|to|through|by").is_some()
                && self.is_agent(at, end - 1))
        });
        ends.retain(|_| {
            (self.key(at) != "single" || determiner != Determiner::A) && self.date_end(at).is_none()
        });
        for &end in &ends {
            let named = Named { name: Some(self.name_text(at, end)), ..base.clone() };
            reads.extend(self.with_kind(end, &named));
        }
        for end in ends {
            let nameless = end == at + 1
                && (has(NAMELESS, self.key(at)) || self.eat(at, "number of").is_some())
                && !self.tokens[at].is_capitalised();
            // A participle ends a name only before its verb: "the amount saved is", and not "skills matched".
            let last = &self.tokens[end - 1];
            let is_participle = last.key.ends_with("ed")
                && !last.key.ends_with("eed")
                && last.key.len() > 4
                && !last.is_capitalised();
            let has_verb = self.eat(end, "is|are|was|should|must|never|always|=|:").is_some()
                || self.key(end).ends_with('s')
                || self.quantity(end).is_some();
            let nameless = nameless
                || is_participle
                    && (determiner.counts()
                        || !has_verb
                        || (at..end - 1).any(|at| !self.kinds(at).is_empty()));
            let is_deed = end == at + 1
                && determiner == Determiner::Bare
                && (last.key.ends_with("ing")
                    && self.eat(end, "back|to|off|out|a|an|the|their|my|his|her").is_some()
                    || has("rated priced dated located written posted", &last.key));
            let nameless = nameless || is_deed || self.key(at) == "single" && self.key(end) == ":";
            // "Active Alerts" is a label, and no messages.
            if end > at + 1
                && self.capitals(at) == Some(end)
                && singular(&last.key).is_some()
                && matches!(determiner, Determiner::Bare | Determiner::The)
            {
                reads.retain(|(_, taken)| *taken != end);
            }
            if !nameless && reads.iter().all(|(_, taken)| *taken != end) {
                let head = self.kind_first(at, end, base);
                reads.push((head.unwrap_or_else(|| self.kindless(at, end, base, determiner)), end));
            }
        }
        if base.colour.is_none() && determiner != Determiner::Bare {
            reads.extend(self.labelled(at));
        }
        let taken: Vec<usize> = reads.iter().map(|(_, end)| *end).collect();
        reads.extend(
            self.worded(at)
                .filter(|(_, end)| determiner == Determiner::Bare && !taken.contains(end)),
        );
        reads
    }

    /// A note that gives a toast by its words, whatever they are: "user not found toast".
    fn worded(&self, at: usize) -> Option<(HeadNoun, usize)> {
        let is_word = |at: &usize| {
            self.token(*at).is_some_and(|it| it.class == TokenClass::Word && !it.is_arrow())
        };
        let last = (at..at + 7).take_while(is_word).find(|at| self.key(*at) == "toast")?;
        let is_note = self.is_loose()
            && (at == 0 || self.follows(at, ",|:|then"))
            && last > at + 1
            && self.token(last + 1).is_none_or(|it| it.key == ",");
        let is_prose = (at..last)
            .any(|at| self.eat(at, "a|an|the|and|with|without|no|shows|success|error").is_some());
        let saying = Some(Pattern::Gist(self.typed(at, last)));
        let toast = Noun::named(Named { kind: Some(Kind::Toast), saying, ..Named::default() });
        (is_note && !is_prose).then_some(((toast, false), last + 1))
    }

    /// A name after its kind: "the button Send", "the field email".
    fn kind_first(&self, at: usize, end: usize, base: &Named) -> Option<HeadNoun> {
        let ((kind, _), next) =
            self.kinds(at).into_iter().find(|((_, plural), next)| !plural && *next < end)?;
        let quoted = self.tokens[next].is_capitalised()
            && (at == 0 || !self.tokens[at].is_capitalised())
            && !self.is_shouted;
        let named =
            Named { name: Some(self.typed(next, end)), quoted, kind: Some(kind), ..base.clone() };
        let fits = if quoted {
            LABELLED.contains(&kind) || kind == Kind::Field
        } else {
            kind == Kind::Field && end == next + 1 && self.key(at) == "field"
        };
        fits.then(|| (Noun::named(named), false))
    }

    /// Where a name that starts here can end.
    fn name_ends(&self, at: usize, determiner: Determiner) -> Vec<usize> {
        let (mut ends, mut end) = (Vec::new(), at);
        while let Some(token) = self.token(end).filter(|_| ends.len() < MAX_NAME_WORDS) {
            let word = token.class == TokenClass::Word
                && is_plain_word(&token.key)
                && token.text.to_lowercase() == token.key;
            // A capital after small words opens something else: "due date Mar 5".
            let is_other = end > at
                && token.is_capitalised()
                && !self.tokens[end - 1].is_capitalised()
                && !self.is_shouted
                && (self.tokens[at].is_capitalised() && at > 0
                    || self.capitals(end).is_some_and(|it| self.kinds(it).is_empty())
                        && token.text.contains(char::is_lowercase));
            let is_label = end == at + 1
                && self
                    .kinds(at)
                    .iter()
                    .any(|((kind, _), _)| LABELLED.contains(kind) || *kind == Kind::Field);
            let word = word
                && (!is_other || is_label)
                && !(end > at && self.is_finite(end) || self.eat(end, "leads with").is_some());
            let garbage = has("nan undefined null infinity garbage xx", &token.key);
            match self.eat(end, COMPOUNDS) {
                Some(next)
                    if next > end + 1
                        || end == at
                            && (!self.kinds(next).is_empty()
                                || self.eat(next, "count|counter").is_some()) =>
                {
                    end = next
                }
                _ if word
                    && !garbage
                    && (end == at
                        || !has("left remaining found", &token.key)
                        || !determiner.counts()) =>
                {
                    end += 1
                }
                _ => break,
            }
            ends.push(end);
        }
        ends
    }

    /// A name as it was typed, less the capital that only begins a sentence.
    fn name_text(&self, from: usize, to: usize) -> String {
        let text = self.typed(from, to);

        let only_first = !text.chars().skip(1).any(char::is_uppercase);
        if self.is_shouted || (from == 0 && only_first) { text.to_lowercase() } else { text }
    }

    fn kindless(&self, at: usize, end: usize, base: &Named, determiner: Determiner) -> HeadNoun {
        let valued = end > at + 1 && has(VALUE_NOUNS, self.key(end - 1));
        let end = if valued && !has(VALUE_NOUNS, self.key(end - 2)) { end - 1 } else { end };
        let mut name = self.name_text(at, end);
        let last = name.rfind(' ').map_or(0, |space| space + 1);
        // "Open tickets is 12" has one value, whatever the noun's number.
        let verb = self.skip(end, "always|never|newly|only");
        let figure = self
            .eat(verb, "should/must? be/equal/=/:")
            .is_some_and(|at| self.quantity(at).is_some());
        let agrees = figure || self.eat(verb, SINGULAR_VERBS).is_some();
        let is_label = end > 1
            && self.tokens[end - 1].is_capitalised()
            && !self.is_shouted
            && matches!(determiner, Determiner::Bare | Determiner::The);
        let tally = is_label
            || has(TALLIES, self.key(end - 1))
            || (agrees && matches!(determiner, Determiner::Bare | Determiner::The));
        let one = singular(&name[last..]).filter(|_| !tally || determiner == Determiner::NumberOf);
        let one = one.filter(|one| is_plain_word(&one.to_lowercase()));
        if let Some(one) = &one {
            name.replace_range(last.., one);
        }
        let mut noun = Noun::named(Named { name: Some(name), ..base.clone() });
        if noun.is_of(NounClass::Film) {
            noun.role = NounRole::NamedPage;
        }
        (noun, one.is_some())
    }

    /// A control by a capitalised label that may hold any word: "the Go to checkout button".
    fn labelled(&self, at: usize) -> Reads<HeadNoun> {
        if !self.token(at).is_some_and(|token| token.is_capitalised()) {
            return Vec::new();
        }
        let fits = |end: &usize| {
            let token = &self.tokens[end - 1];
            let denies = has(NEGATIONS, &token.key) && !token.is_capitalised();
            token.class == TokenClass::Word
                && !denies
                && !has("the is are or", &token.key)
                && (token.is_capitalised()
                    || self.kinds(end - 1).is_empty()
                        && self.eat(end - 1, "and a/an/the").is_none())
        };
        for end in (at + 1..self.tokens.len().min(at + 6)).take_while(fits) {
            let kind = self.kinds(end).into_iter().find(|((kind, _), _)| LABELLED.contains(kind));
            if let Some(((kind, plural), next)) = kind {
                let name = Some(self.typed(at, end));
                let named = Named { name, quoted: true, kind: Some(kind), ..Named::default() };
                let part = self.eat(next, "text|label|caption");
                return [next]
                    .into_iter()
                    .chain(part)
                    .map(|end| ((Noun::named(named.clone()), plural), end))
                    .collect();
            }
        }
        Vec::new()
    }
}
