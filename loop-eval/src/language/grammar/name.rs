//! The words that name a thing: "red ball", "error toast", `"Pay" button`, "Sign in link".

use std::collections::HashMap;
use std::sync::LazyLock;

use super::determiner::Determiner;
use super::value::{GENUINE, literal};
use super::{Parser, Reads, Table};
use crate::claim::{Comparison, Named, Operand, Pattern, Predicate, State};
use crate::kind::{KIND_NOUNS, Kind, Tone};
use crate::language::inflect::singular;
use crate::language::meaning::{Noun, Role};
use crate::language::token::Class;
use crate::language::words::{NEGATIONS, TALLIES, has, is_plain_word};
use crate::number::Quantity;

/// A noun, and whether it is in the plural.
pub(super) type Head = (Noun, bool);

static KINDS: LazyLock<HashMap<&str, Kind>> = LazyLock::new(|| {
    KIND_NOUNS.iter().flat_map(|(kind, nouns)| nouns.iter().map(|noun| (*noun, *kind))).collect()
});

const MAX_NAME_WORDS: usize = 4;

const TONES: Table<Tone> = &[
    (Tone::Error, "inline? validation? error/errors/failure/failures|inline? validation"),
    (Tone::Warning, "warning/warnings"),
    (Tone::Success, "success|confirmation/confirmations|success confirmation"),
];

/// Adjectives that say nothing that the claim does not.
const IDLE: &str = "new|newly added/created|visible|current|little|small|big|large|brief|whole|\
    entire|clear|final|updated|displayed|shown|stray|raw|literal|on screen|moving|bouncing|\
    animated|resulting|corresponding|usual|friendly|short|kind of|sort of|single|appropriate";

const fn is(state: State, opposite: bool) -> (Predicate, bool) {
    (Predicate::State(state), opposite)
}

const ZERO: Operand = Operand::Number(Quantity { value: 0.0, unit: None });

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

const SINGULAR_VERBS: &str =
    "is|was|does|ends|starts|shows|reads|equals|stays|goes|increases|decreases|changes|reaches";

/// Nouns that only say that the thing has a value.
const VALUE_NOUNS: &str = "value values amount figure readout display text";

/// Words for places and moments, which alone name nothing.
const NAMELESS: &str = "left right top bottom centre center middle side end start beginning \
    moment way place closed open part thing finished course";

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
    /// The kinds that are named here, and whether in the plural.
    pub(super) fn kinds(&self, at: usize) -> Reads<(Kind, bool)> {
        self.memos.kinds.at(at, || self.read_kinds(at))
    }

    fn read_kinds(&self, at: usize) -> Reads<(Kind, bool)> {
        let mut reads = Vec::new();
        for end in (at + 1..=self.tokens.len().min(at + 2)).rev() {
            let last = singular(self.key(end - 1));
            let word = last.as_deref().unwrap_or(self.key(end - 1));
            let noun = if end > at + 1 { format!("{} {word}", self.key(at)) } else { word.into() };
            reads.extend(KINDS.get(noun.as_str()).map(|kind| ((*kind, last.is_some()), end)));
        }
        reads
    }

    /// A thing by its name, kind, tone and colour, the shortest reading first.
    pub(super) fn named(&self, at: usize, determiner: Determiner) -> Reads<Head> {
        let mut reads = Vec::new();
        for (predicate, next) in self.rows(at, QUALIFIERS) {
            for ((mut noun, plural), end) in self.described(next, determiner) {
                noun.role = Role::Qualified(predicate.0.clone(), predicate.1);
                noun.text = None;
                reads.push(((noun, plural), end));
            }
        }
        // "Correct" adds nothing where the value is given.
        let given = self
            .eat(at, "correct|right|expected")
            .filter(|next| self.key(next + 1) == "of" && self.quantity(next + 2).is_some());
        let plain = given.unwrap_or_else(|| self.skip(self.skip(at, IDLE), GENUINE));
        let genuine = given.is_none() && plain > self.skip(at, IDLE);
        let described = self.described(plain, determiner).into_iter();
        reads.extend(
            described.map(|((noun, plural), end)| ((Noun { genuine, ..noun }, plural), end)),
        );
        if plain > at && (reads.is_empty() || self.tokens[at].is_capitalised() && at > 0) {
            reads.splice(..0, self.described(at, determiner));
        }
        reads.sort_by_key(|(_, end)| *end);
        reads
    }

    fn described(&self, at: usize, determiner: Determiner) -> Reads<Head> {
        let mut reads = Vec::new();
        if let Some((colour, next)) = self.colour(at) {
            let named = Named { colour: Some(colour), ..Named::default() };
            reads = self.with_name(self.skip(next, IDLE), &named, determiner);
        }
        if self.colour(at).is_none() || self.eat(at + 1, "mode|theme").is_some() {
            reads = self.with_name(at, &Named::default(), determiner);
        }
        reads
    }

    fn with_name(&self, at: usize, base: &Named, determiner: Determiner) -> Reads<Head> {
        let mut reads = self.with_kind(at, base);
        if let Some((text, next)) = self.quoted(at) {
            let named = Named { name: Some(text), quoted: true, ..base.clone() };
            reads.extend(self.with_kind(next, &named));
            let valued = self.eat(
                next,
                "value|values|count|counter|total|amount|figure|number|flow|stat|field value",
            );
            reads.extend(valued.map(|end| ((Noun::named(named), false), end)));
            return reads;
        }
        let ends = self.name_ends(at, determiner);
        for &end in &ends {
            let named = Named { name: Some(self.name_text(at, end)), ..base.clone() };
            reads.extend(self.with_kind(end, &named));
        }
        for end in ends {
            let nameless = end == at + 1
                && (has(NAMELESS, self.key(at)) || self.eat(at, "number of").is_some())
                && !self.tokens[at].is_capitalised();
            if !nameless && reads.iter().all(|(_, taken)| *taken != end) {
                let head = self.kind_first(at, end, base);
                reads.push((head.unwrap_or_else(|| self.kindless(at, end, base, determiner)), end));
            }
        }
        if base.colour.is_none() && determiner != Determiner::Bare {
            reads.extend(self.labelled(at));
        }
        reads
    }

    /// A name after its kind: "the button Send", "the field email".
    fn kind_first(&self, at: usize, end: usize, base: &Named) -> Option<Head> {
        let ((kind, _), next) =
            self.kinds(at).into_iter().find(|((_, plural), next)| !plural && *next < end)?;
        let quoted = self.tokens[next].is_capitalised()
            && (at == 0 || !self.tokens[at].is_capitalised())
            && !self.is_shouted();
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
            let word = token.class == Class::Word && is_plain_word(&token.key);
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
                        || !has("left remaining", &token.key)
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
        if self.is_shouted() || (from == 0 && only_first) { text.to_lowercase() } else { text }
    }

    pub(super) fn is_shouted(&self) -> bool {
        self.tokens
            .iter()
            .all(|token| token.is_quoted() || !token.text.contains(char::is_lowercase))
    }

    fn kindless(&self, at: usize, end: usize, base: &Named, determiner: Determiner) -> Head {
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
        let tally = has(TALLIES, self.key(end - 1))
            || (agrees && matches!(determiner, Determiner::Bare | Determiner::The));
        let one = singular(&name[last..]).filter(|_| !tally || determiner == Determiner::NumberOf);
        let one = one.filter(|one| is_plain_word(&one.to_lowercase()));
        if let Some(one) = &one {
            name.replace_range(last.., one);
        }
        let mut noun = Noun::named(Named { name: Some(name), ..base.clone() });
        if noun.is_called("ad advert promo trailer intro outro bumper") {
            noun.role = Role::NamedPage;
        }
        (noun, one.is_some())
    }

    /// The end of a name: a tone, a kind, or both.
    fn with_kind(&self, at: usize, base: &Named) -> Reads<Head> {
        let mut reads = Vec::new();
        for (tone, next) in self.rows(at, TONES) {
            let toned = Named { tone: Some(tone), ..base.clone() };
            let mut kinds = self.kinds(next);
            let text = self.eat(next, "text|state|indicator|feedback|box|bar|panel|note");
            kinds.extend(text.map(|end| ((Kind::Message, false), end)));
            // A "confirmation dialog" asks, and a "confirmation page" is only known by its name.
            kinds.retain(|((kind, _), _)| {
                matches!(kind, Kind::Message | Kind::Toast | Kind::Banner)
                    || (tone != Tone::Success && matches!(kind, Kind::Dialog | Kind::Label))
            });
            for ((kind, plural), end) in kinds {
                reads.push(((self.of_kind(&toned, kind, end), plural), end));
            }
            let word = self.key(next - 1);
            if word != "validation" {
                let mut noun = self.of_kind(&toned, Kind::Message, next);
                if next == at + 1 && tone == Tone::Error && *base == Named::default() {
                    noun.role = Role::Errors;
                }
                reads.push(((noun, singular(word).is_some()), next));
            }
        }
        for ((kind, plural), end) in self.kinds(at) {
            let whole_page = base.name.is_none() && has("page screen view", self.key(at));
            if !whole_page {
                let noun = self.of_kind(base, kind, end);
                // "The heading text" is the heading.
                let part = self
                    .eat(end, "text|value|content|contents|element|component")
                    .or_else(|| self.eat(end, "label|caption").filter(|_| kind == Kind::Button));
                reads.push(((noun.clone(), plural), end));
                reads.extend(part.map(|end| ((noun, plural), end)));
            }
        }
        reads
    }

    fn of_kind(&self, base: &Named, kind: Kind, end: usize) -> Noun {
        let mut named = Named { kind: Some(kind), ..base.clone() };
        let name = named.name.as_deref().unwrap_or_default().to_lowercase();
        if kind == Kind::Dialog && !named.quoted && has("confirm confirmation", &name) {
            named.name = None;
        }
        if kind == Kind::Section
            && self.key(end - 1) == "box"
            && has(
                "search email password name comment quantity message reply chat note notes coupon \
                 promo code entry filter username amount",
                &name,
            )
        {
            named.kind = Some(Kind::Field);
        }
        if named.colour.is_some()
            && named.name.is_none()
            && named.tone.is_none()
            && has("box block tile", self.key(end - 1))
        {
            (named.name, named.kind) = (Some(self.key(end - 1).to_owned()), None);
        }
        if named.quoted && named.tone.is_some() {
            (named.saying, named.quoted) = (named.name.take().map(literal), false);
        }
        // A "delete confirmation" asks.
        if named.tone == Some(Tone::Success)
            && self.key(end - 1) == "confirmation"
            && has("delete deletion remove", &name)
        {
            named = Named { kind: Some(Kind::Dialog), ..Named::default() };
        }
        let mut noun = Noun::named(named);
        if has("page screen", self.key(end - 1)) && kind == Kind::Section {
            noun.role = Role::NamedPage;
        }
        noun
    }

    /// A control by a capitalised label that may hold any word: "the Go to checkout button".
    fn labelled(&self, at: usize) -> Reads<Head> {
        if !self.token(at).is_some_and(|token| token.is_capitalised()) {
            return Vec::new();
        }
        let fits = |end: &usize| {
            let token = &self.tokens[end - 1];
            let denies = has(NEGATIONS, &token.key) && !token.is_capitalised();
            token.class == Class::Word && !denies && !has("the is are or", &token.key)
        };
        for end in (at + 1..self.tokens.len().min(at + 6)).take_while(fits) {
            let kind = self.kinds(end).into_iter().find(|((kind, _), _)| LABELLED.contains(kind));
            if let Some(((kind, plural), next)) = kind {
                let name = Some(self.typed(at, end));
                let named = Named { name, quoted: true, kind: Some(kind), ..Named::default() };
                return vec![((Noun::named(named), plural), next)];
            }
        }
        Vec::new()
    }

    /// Capitalised words with no determiner, which are likelier a text than a name.
    pub(super) fn capitalised_texts(&self, at: usize) -> Reads<Pattern> {
        let starts = self.token(at).is_some_and(|token| {
            let acronym = !token.text.contains(char::is_lowercase) && token.text.len() > 1;
            let word = is_plain_word(&token.key)
                || (at > 0 && !has("i the a an", &token.key) && !self.follows(at, ":"));
            token.is_capitalised()
                && (word || has("thank you back next", &token.key))
                && !(acronym && self.is_shouted())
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
            !a_kind && !initials && (at > 0 || (telling && self.kinds(end - 1).is_empty()))
        });
        reads
    }
}
