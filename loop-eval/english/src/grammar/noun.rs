//! Noun phrases, and lists of them.

use super::determiner::Determiner;
use super::name::HeadNoun;
use super::value::LIKE;
use super::vocabulary::{PAGE, SUBJECTS};
use super::{COPY, Parser, Reads, map};
use crate::meaning::{Noun, NounRole, Nouns};
use crate::token::TokenClass;
use crate::words::{has, is_plain_word};
use loop_formula::inflect::singular;
use loop_formula::{Description, Pattern, Subject, Thing};

/// Nouns that announce a text.
const TEXT_NOUNS: &str = "exact? text/word/words/phrase/string/message/title/caption/captions/\
    subtitle/subtitles/label/line/copy/wording/name/value/greeting/tagline/sentence/notice/note/\
    prompt/slogan|title/end card|\
    watermark/logo/overlay/placeholder/status/white/black/big/large/bold text|watermark|\
    empty state message/text?|empty message|empty-state message/text?";

pub(super) const SAYING: &str = "saying|reading|showing|containing|displaying|mentioning|stating|\
    that/which says/reads/shows/contains/said/mentions/displays|\
    with the? text/message/word/words/title/label/caption/value?";

const PLACE: &str = "anywhere/somewhere? in/inside/within/on|inside of|under";

pub(super) const MAX_LIST: usize = 12;

/// Whether a word tells how things stand, and so is nothing to count.
fn is_adjective(word: &str) -> bool {
    ["ed", "ing", "ive", "able"].iter().any(|it| word.ends_with(it))
        || has(crate::words::STANDINGS, word)
        || has("unread open done due new total", word)
}

impl Parser<'_> {
    /// A noun phrase, the shortest reading first.
    pub(super) fn nouns(&self, at: usize) -> Reads<Noun> {
        self.memos.nouns.at(at, || {
            self.nested(|| {
                let mut reads = Vec::new();
                for (noun, end) in self.anaphors(at) {
                    // Only a number alone goes on: "one called Work".
                    let is_open = matches!(noun.role, NounRole::Counted(..))
                        && self.eat(end, "called|named|titled|with|for").is_some()
                        || self.follows(end, "ones");
                    reads.extend(if is_open {
                        self.modified(&noun, end)
                    } else {
                        vec![(noun, end)]
                    });
                }
                for (noun, end) in self.simple_nouns(at) {
                    let noun = Noun { span: at..end, ..noun };
                    reads.push((noun.clone(), end));
                    reads.extend(self.possessions(&noun, end));
                    reads.extend(self.modified(&noun, end));
                }
                reads.retain(|(_, end)| !self.splits_name(at, *end));
                reads.iter_mut().for_each(|(noun, end)| noun.span = at..*end);
                reads.sort_by_key(|(_, end)| *end);
                reads
            })
        })
    }

    /// Whether all of the tokens can be a noun phrase for this.
    pub(crate) fn names(&self, what: &Description) -> bool {
        let is_it = |noun: &Noun| {
            matches!(&noun.subject, Subject::Thing(it) if it.what == *what)
                && noun.fresh.is_none()
                && !noun.genuine
        };
        let mut whole = self.nouns(0).into_iter().filter(|(_, end)| *end == self.tokens.len());
        whole.next().is_some_and(|(noun, _)| is_it(&noun))
    }

    /// A noun phrase that is one thing on the screen.
    pub(super) fn things(&self, at: usize) -> Reads<Thing> {
        let nouns = self.nouns(at).into_iter();
        nouns.filter_map(|(noun, end)| Some((noun.as_thing()?, end))).collect()
    }

    fn simple_nouns(&self, at: usize) -> Reads<Noun> {
        let mut reads = Vec::new();
        let mut reserved = Vec::new();
        for ((subject, role), end) in self.rows(self.skip(at, "the|its|my|our|this"), SUBJECTS) {
            // Where the recording tells of applications or videos, "the application" is one of those.
            let is_listed = self.is_loose()
                && subject == Subject::Page
                && role == NounRole::Plain
                && self.eat(end - 1, "page|screen|app|site").is_none()
                && self.vocabulary.knows(self.key(end - 1));
            if is_listed {
                continue;
            }
            reserved.extend((role != NounRole::Player).then_some(end));
            let plays = has(
                "game gameplay video clip animation gif picture playback movie simulation",
                self.key(end - 1),
            );
            reads.push((Noun { plays, ..Noun::new(subject, role) }, end));
        }
        let frames = &[
            (false, "any/some/a/one frame"),
            (true, "no single? frame/frames|none of the/its frames|not a/one single? frame"),
        ];
        for (denied, end) in self.rows(at, frames) {
            reserved.push(end);
            reads.push((Noun { denied, ..Noun::new(Subject::Page, NounRole::Plain) }, end));
        }
        // "In my favorites" is under that heading, and in no one favorite.
        let headings = self.standings(self.skip(at, "the|my|our|their|his|her|your")).into_iter();
        let headings = headings.filter(|(_, end)| {
            self.follows(at, "in|under|from|to|among|leave~")
                && singular(self.key(end - 1)).is_some()
                && self.kinds(end - 1).is_empty()
        });
        reads.extend(map(headings, |it| Noun::text(Pattern::Literal(it))));
        reads.extend(map(self.patterns(at), Noun::text));
        let measure = self.measure_of(at).filter(|_| self.follows(at, "read~|say~|show~|display~"));
        reads.extend(
            measure.map(|(_, end)| (Noun::text(Pattern::Literal(self.typed(at, end))), end)),
        );
        for (text, end) in self.capitalised_texts(at) {
            let mut noun = Noun::text(text);
            // As a thing, "Thermostat target" is a target, and no label word for word.
            if let Some(Thing { what: Description::Named(named), .. }) = noun.thing_mut() {
                named.quoted = !(at..end).all(|at| is_plain_word(self.key(at)))
                    || self.tokens[end - 1].is_capitalised()
                    || self.key(end - 1).ends_with("ed");
            }
            reads.push((noun, end));
        }
        if let Some(number) =
            self.eat(at, "the number/value/amount/price").and_then(|at| self.quantity(at))
        {
            reads.extend(map([number], |quantity| Noun::text(Pattern::Number(quantity))));
        }
        // "Level 2", "step 2 of 3".
        if let Some((_, end)) =
            self.eat(at, "level|wave|round|stage|page|step|question").and_then(|at| self.whole(at))
        {
            let end = self.eat(end, "of").and_then(|at| self.whole(at)).map_or(end, |(_, end)| end);
            reads.push((Noun::text(Pattern::Literal(self.typed(at, end))), end));
        }
        if let Some(next) = self.eat(
            at,
            "the? element with the? test id|the? element with the? data-testid/testid/test-id",
        ) {
            let id = self.quoted(next).map_or(self.key(next).to_owned(), |(id, _)| id);
            let plain =
                !id.is_empty() && id.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
            reads.extend(plain.then(|| {
                (Noun::thing(Description::Selector(format!("[data-testid={id}]"))), next + 1)
            }));
        }
        if let Some((css, end)) = self.selector(at) {
            reads.insert(0, (Noun::thing(Description::Selector(css)), end));
        }
        for (determiner, next) in self.determiners(at) {
            for ((noun, plural), end) in self.heads(next, determiner) {
                let is_one = !plural
                    && noun.role == NounRole::Plain
                    && noun.text.is_none()
                    && noun.as_named().is_some_and(|it| !it.quoted && it.saying.is_none())
                    && singular(self.key(end - 1)).is_none()
                    && !has(crate::words::TALLIES, self.key(end - 1));
                let is_miscounted = matches!(determiner, Determiner::Counted(_, count @ 1..) if is_one && (noun.kind().is_none() && (is_adjective(self.key(end - 1)) && (count > 1 || !self.key(end - 1).ends_with("ing")) || self.key(next) == "in") || count >= 1000));
                // "3 Days" is an option's label.
                let is_label = determiner.counts()
                    && self.tokens[next].is_capitalised()
                    && self.is_loose()
                    && self.vocabulary.shows(&self.tokens[at..end]);
                // "Both Beginner" is said of what was named before.
                let is_label = is_label
                    || determiner == Determiner::Every
                        && noun.text.is_some()
                        && self.capitals(next) == Some(end);
                let Some(mut noun) =
                    determiner.apply(noun, plural).filter(|_| !is_miscounted && !is_label)
                else {
                    continue;
                };
                if matches!(determiner, Determiner::A | Determiner::No) && noun.text.is_none() {
                    let form = self.form(next).filter(|(_, form_end)| *form_end == end);
                    noun.text = form.map(|(form, _)| Pattern::Form(form));
                }
                // "That heading" is the one that was just named.
                let label = self
                    .referents()
                    .place
                    .and_then(|it| it.as_named()?.name.clone())
                    .filter(|_| self.key(at) == "that");
                let is_bare = noun.as_named().is_some_and(|it| {
                    it.name.is_none()
                        && matches!(
                            it.kind,
                            Some(
                                loop_formula::Kind::Heading
                                    | loop_formula::Kind::Section
                                    | loop_formula::Kind::Column
                            )
                        )
                });
                let noun = label
                    .filter(|_| is_bare)
                    .and_then(|it| noun.called(Pattern::Literal(it)))
                    .unwrap_or(noun);
                reads.extend((!reserved.contains(&end)).then_some((noun, end)));
            }
        }
        // "5 active" cites the page, since it counts no noun.
        let cited = self.whole(at).filter(|(count, next)| {
            *count != 1
                && self.is_loose()
                && is_plain_word(self.key(*next))
                && self.kinds(*next).is_empty()
                && singular(self.key(*next)).is_none()
                && self.common_nouns(*next).len() == 1
                && self.measure_of(at).is_none()
        });
        let is_figure = self.token(at).is_some_and(|it| it.class != TokenClass::Word);
        reads.extend(
            cited.filter(|_| is_figure).map(|(_, next)| {
                (Noun::text(Pattern::Literal(self.typed(at, next + 1))), next + 1)
            }),
        );
        reads.splice(..0, map(self.shares(at), Noun::text));
        let is_cited = is_figure
            || at == 0
            || self.follows(at, "show~|say~|read~|display~|is|be|see~|never|not|to");
        let number = self.quantity(at).filter(|_| is_cited && !has("zero one", self.key(at)));
        reads.extend(map(number, |quantity| Noun::text(Pattern::Number(quantity))));

        reads.extend(
            self.eat(at, "it")
                .zip(self.referents().one)
                .filter(|_| {
                    self.follows(at, "in|on|inside|under|of")
                        && !(0..at).any(|at| has("each every", self.key(at)))
                })
                .map(|(end, it)| (it, end)),
        );
        let sums = self
            .eat(at, "the sum/product/difference")
            .map_or(Vec::new(), |_| self.nested(|| self.sums(at)));
        reads.splice(..0, map(sums, |sum| Noun::new(Subject::Amount(sum), NounRole::Plain)));
        reads
    }

    /// What follows a determiner.
    fn heads(&self, at: usize, determiner: Determiner) -> Reads<HeadNoun> {
        let mut reads = map(self.events(at), |noun| (noun, false));
        if determiner != Determiner::Bare {
            let at = self.skip(
                at,
                "occurrence/occurrences/instance/instances/mention/mentions/\
                flash/flashes/glimpse of",
            );
            let patterns = self.patterns(self.skip(at, "stray|raw|literal|visible"));
            reads.extend(map(patterns, |pattern| (Noun::text(pattern), false)));
            let is_last = |end: usize| {
                determiner == Determiner::A
                    && self.token(end).is_none_or(|it| it.class == TokenClass::Punctuation)
            };
            let amount = self
                .quantity(at)
                .filter(|(quantity, end)| quantity.unit.is_some() || is_last(*end));
            reads.extend(map(amount, |amount| (Noun::text(Pattern::Number(amount)), false)));
        }
        reads.extend(map(self.announced_texts(at), |pattern| (Noun::text(pattern), false)));
        let element = self.skip(at, "element/elements matching?|selector");
        if let Some((css, end)) = self.selector(element).or_else(|| {
            self.quoted(element)
                .filter(|_| element > at && has("matching selector", self.key(element - 1)))
        }) {
            let noun = Noun::thing(Description::Selector(css));
            reads.insert(0, ((noun, false), self.skip(end, "element|elements")));
        }
        let taken: Vec<usize> = reads.iter().map(|(_, end)| *end).collect();
        let named = self.named(at, determiner).into_iter();
        // "John's request" is no part of the network.
        reads.extend(
            named.filter(|(_, end)| !taken.contains(end) || self.follows(*end, "request|requests")),
        );
        reads
    }

    fn selector(&self, at: usize) -> Option<(String, usize)> {
        let token = self
            .token(at)
            .filter(|t| matches!(t.class, TokenClass::Code | TokenClass::Backticked))?;
        let named = token
            .text
            .strip_prefix(['#', '.'])
            .is_some_and(|name| name.starts_with(char::is_alphabetic) && self.colour(at).is_none());
        let attribute = token.text.contains('[') && token.text.contains('=');
        (named || attribute || token.class == TokenClass::Backticked)
            .then(|| (token.text.clone(), at + 1))
    }

    /// `The text "X"`, `an "X" message`, "the word undefined".
    fn announced_texts(&self, at: usize) -> Reads<Pattern> {
        let mut reads = Vec::new();
        if let Some(next) = self.eat(at, TEXT_NOUNS) {
            let plain = has("text word words phrase string", self.key(next - 1));
            let from = self.skip(self.skip(next, SAYING), ":");
            reads.extend(self.patterns(from));
            reads.extend(self.capitalised_texts(from));
            let verb = self.token(from).is_some_and(|token| token.key.ends_with('s'));
            if reads.is_empty() && (from > next || (plain && !verb && self.key(at) != "text")) {
                reads.extend(self.unquoted(from));
            }
        }
        if let Some(from) = self
            .eat(at, "page|screen")
            .and_then(|next| self.eat(next, SAYING))
            .filter(|_| self.follows(at, "a"))
        {
            reads.extend(self.patterns(from).into_iter().chain(self.capitalised_texts(from)));
        }
        for (pattern, next) in self.patterns(at) {
            reads.extend(self.eat(next, TEXT_NOUNS).map(|end| (pattern, end)));
        }
        reads
    }

    /// One noun phrase, or several with "and" or "or".
    pub(super) fn noun_lists(&self, at: usize) -> Reads<Nouns> {
        let lists = self.memos.lists.at(at, || self.read_noun_lists(at));
        let words: usize = lists.iter().map(|(_, end)| (end - at).div_ceil(2)).sum();
        if self.spend(COPY * words / 2) { lists } else { Vec::new() }
    }

    fn read_noun_lists(&self, at: usize) -> Reads<Nouns> {
        let neither = self.eat(at, "neither");
        let first = neither.unwrap_or_else(|| self.skip(at, "both|either|each of|all of|any of"));
        let mut open: Reads<Vec<Noun>> = map(self.nouns(first), |noun| vec![noun]);
        if first > at && neither.is_none() {
            open.extend(map(self.nouns(at), |noun| vec![noun]));
        }
        let mut reads = map(open.clone(), |nouns| Nouns { nouns, either: false });
        reads.retain(|_| neither.is_none());
        // Before one noun, "both" is its determiner.
        reads.retain(|(it, _)| self.key(at) != "both" || it.nouns[0].span.start == at);
        let mut joins: Vec<Option<bool>> = vec![None; open.len()];
        for _ in 1..MAX_LIST {
            let mut longer = Vec::new();
            for ((nouns, end), joined) in open.into_iter().zip(joins) {
                let table = &[
                    (Some(true), ",? or/nor"),
                    (Some(false), ",? and|as well as|plus"),
                    (None, ","),
                ];
                let Some((join, next)) = self.row(end, table) else { continue };
                // With only two, or after an "and", a comma before "and" ends a clause.
                let parted = (nouns.len() == 1 || joined.is_some())
                    && self.eat(end, ", and").is_some()
                    || self.key(end) == "plus"
                        && nouns.iter().any(|it| it.text.is_none() && !it.is_labelled());
                // In "two rows, A and B" the names are the rows', and in "heading A & B" the heading's.
                let is_named = !self.labels(next).is_empty()
                    || self.capitals(next).is_some()
                    || self.verbatim(next).is_some();
                let is_its = nouns.len() == 1
                    && is_named
                    && self.quoted(next).is_none()
                    && match self.tokens[end].text.as_str() {
                        "," => {
                            matches!(nouns[0].role, NounRole::Counted(..) | NounRole::All(_))
                                || self.key(at) == "both" && nouns[0].text.is_none()
                        }
                        "&" => nouns[0].kind().is_some() && self.capitals(end - 1) > Some(end),
                        _ => false,
                    };
                if parted || is_its || (joined.is_some() && join != joined) {
                    continue;
                }
                for (noun, end) in self.nouns(next) {
                    if !self.spend(3 * COPY * nouns.len()) {
                        break;
                    }
                    let nouns = [nouns.as_slice(), &[noun]].concat();
                    let list = Nouns::join(nouns.clone(), join, neither.is_some());
                    reads.extend(list.map(|list| (list, self.skip(end, ",? etc"))));
                    longer.push(((nouns, end), join));
                }
            }
            longer.truncate(super::MAX_READINGS);
            (open, joins) = longer.into_iter().unzip();
        }
        reads.splice(..0, self.shared_heads(at));
        // In "no glitches such as flicker", the examples are all that can be looked for.
        if let Some(next) = self
            .eat(at, "no visual/rendering? glitches/artifacts/artefacts/problems/defects/issues")
            .and_then(|at| self.eat(at, LIKE))
        {
            reads.extend(
                self.noun_lists(next)
                    .into_iter()
                    .filter_map(|(list, end)| Some((list.denied()?, end))),
            );
        }
        reads
    }

    /// Whether an "and" here stands between two names with one noun.
    pub(crate) fn shares_head(&self, at: usize) -> bool {
        at > 1
            && self.key(at - 2) == "the"
            && self.capitals(at - 1).is_some()
            && !self.shared_heads(at - 2).is_empty()
    }

    /// Two names with one noun: "the name and email fields", "no black or blank frames".
    fn shared_heads(&self, at: usize) -> Reads<Nouns> {
        let mut reads = Vec::new();
        for (determiner, first) in self.determiners(at) {
            let table = &[(true, "or|nor"), (false, "and")];
            let Some((either, second)) = self.row(first + 1, table) else { continue };
            let Some(head) = self.token(second + 1).filter(|_| !determiner.counts()) else {
                continue;
            };
            let name = |word: usize| {
                let tokens = [self.tokens[word].clone(), head.clone()];
                let reads =
                    Parser::new(&tokens, self.fuel, self.vocabulary, false).heads(0, determiner);
                let ((noun, plural), _) = reads.into_iter().find(|(_, end)| *end == 2)?;
                let known = (plural && noun.kind().is_some() && self.kinds(word).is_empty())
                    || matches!(noun.role, NounRole::Event(_));
                determiner.apply(noun, false).filter(|_| known)
            };
            if let (Some(one), Some(other)) = (name(first), name(second)) {
                let either = either || determiner == Determiner::No;
                reads.push((Nouns { nouns: vec![one, other], either }, second + 2));
            }
        }
        reads
    }

    /// Whether a noun phrase that starts here is sure to be one. A bare word after "to" may be a verb.
    pub(super) fn is_definite(&self, at: usize) -> bool {
        let Some(token) = self.token(at) else { return false };
        let known =
            has("checkout dashboard login home cart basket settings profile inbox", &token.key);
        !is_plain_word(&token.key)
            || token.is_capitalised()
            || known
            || (at..at + 3).any(|at| !self.kinds(at).is_empty())
    }

    /// The end of a preposition of place. "In every frame" says when, and not where.
    pub(super) fn place(&self, at: usize) -> Option<usize> {
        self.eat(at, PLACE)
            .filter(|next| self.eat(*next, "every/each/any/all single? frame/frames").is_none())
            .filter(|_| !self.gives_name(at))
            .filter(|next| {
                self.eat(*next, super::label::WEEKDAYS).is_none() && self.date_end(*next).is_none()
            })
    }

    /// Whether "under the name Ada" is here, which is no place.
    pub(super) fn gives_name(&self, at: usize) -> bool {
        self.eat(at, "under the name/title")
            .is_some_and(|at| self.capitals(at).is_some() || self.quoted(at).is_some())
    }

    /// The end of "on the page", "anywhere in the video".
    pub(super) fn on_the_page(&self, at: usize) -> Option<usize> {
        let next =
            self.skip(self.eat(at, "anywhere/somewhere? on/in/from/across")?, "the|this|my|our");
        self.eat(next, PAGE).filter(|_| self.eat(next, "every|any").is_none())
    }
}
