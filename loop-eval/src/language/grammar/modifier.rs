//! What follows a noun and narrows it: its owner, its place, its text or its topic.

use super::noun::SAYING;
use super::step::KEYS;
use super::value::{BOUNDS_AFTER, LIKE};
use super::{Parser, Reads, map};
use crate::claim::{
    Comparison, Named, Outcome, Pattern, Pick, Predicate, RequestFilter, Subject, What,
};
use crate::kind::{Kind, Tone};
use crate::language::meaning::{Noun, Role};
use crate::language::token::Class;
use crate::language::words::{NEGATIONS, has, is_plain_word};

impl Parser<'_> {
    /// "The cart's total".
    pub(super) fn possessions(&self, owner: &Noun, at: usize) -> Reads<Noun> {
        let Some(next) = self.eat(at, "'s") else { return Vec::new() };
        let mut reads = Vec::new();
        reads.extend(
            self.eat(next, "value|text|label|content|contents").map(|end| (owner.clone(), end)),
        );
        for (noun, end) in self.nouns(next) {
            let title =
                owner.subject == Subject::Page && end == next + 1 && self.key(next) == "title";
            let owned = if title {
                Some(Noun::new(Subject::Title, Role::Plain))
            } else if matches!(owner.role, Role::Player | Role::Viewer) {
                // A person owns things, but holds none of them on the screen.
                Some(noun)
            } else {
                noun.within(owner)
            };
            reads.extend(owned.map(|noun| (noun, end)));
        }
        reads
    }

    /// A noun with what follows it: `saying "X"`, `labelled "X"`, "in the sidebar", "of 200".
    pub(super) fn modified(&self, noun: &Noun, at: usize) -> Reads<Noun> {
        let mut reads = self.with_text(noun, at);
        for (noun, at) in [(noun.clone(), at)].into_iter().chain(reads.clone()) {
            let everywhere = "on/in the? screen/page/ui or/nor/and in the console|\
                in the console or/nor/and on/in the? screen/page/ui|of any kind/sort|\
                from the api/server/backend";
            reads.extend(self.eat(at, everywhere).map(|end| (noun.clone(), end)));
            reads.extend(self.topic(&noun, at));
            let logged = self.eat(at, "to the? browser? console").and_then(|end| {
                Some((noun.clone().within(&Noun::new(Subject::Console, Role::Plain))?, end))
            });
            reads.extend(logged);
            // "The price shown is …".
            let seen = self.eat(
                at,
                "that/which? is/are? shown/displayed/listed on the? screen/page|\
                that/which? is/are? shown/displayed/listed",
            );
            let corner = self.eat(
                seen.unwrap_or(at),
                "at/in/on the top/bottom/left/right/corner left/right? corner?",
            );
            let goes_on = |end: &usize| {
                self.eat(
                    *end,
                    "is|are|should|must|never|always|stays|equals|matches|shows|reads|\
                    says|at the start/end is/should",
                )
                .is_some()
            };
            reads.extend(
                seen.into_iter()
                    .chain(corner.filter(|_| noun.text.is_none()))
                    .filter(goes_on)
                    .map(|end| (noun.clone(), end)),
            );
            let place = seen
                .and_then(|end| self.place(end))
                .or(corner.and_then(|end| self.eat(end, "of")))
                .map_or(Vec::new(), |next| self.nouns(next));
            reads.extend(
                place
                    .into_iter()
                    .filter(|(_, end)| goes_on(end))
                    .filter_map(|(place, end)| Some((noun.clone().within(&place)?, end))),
            );
            reads.extend(self.eat(at, "in/inside/on it").map(|end| (noun.clone(), end)));
            if let Some(end) =
                self.eat(at, "of error|with/showing/containing an? error message/text?")
                && let Some(kind @ (Kind::Message | Kind::Toast | Kind::Banner | Kind::Dialog)) =
                    noun.kind()
            {
                let mut error = noun.clone();
                if let Some(thing) = error.thing_mut() {
                    thing.what = What::Named(Named {
                        kind: Some(kind),
                        tone: Some(Tone::Error),
                        ..Named::default()
                    });
                }
                reads.push((error, end));
                continue;
            }
            // "The player (the cyan square)".
            if self.token(at).is_some_and(|token| token.text == "(") && noun.as_thing().is_some() {
                reads.extend(self.nouns(at + 1).into_iter().filter(|(shape, _)| {
                    shape.as_named().is_some_and(|named| named.colour.is_some())
                }));
            }
            // `A row for "Globex"` is the one that shows it.
            if let Some((text, end)) = self.eat(at, "for").and_then(|at| self.quoted(at))
                && matches!(noun.kind(), Some(Kind::Row | Kind::Card | Kind::Item))
            {
                reads.extend(noun.saying(Pattern::Literal(text)).map(|noun| (noun, end)));
            }
            let owned = (noun.text.is_none() || self.key(at) == "of") && !noun.is_called("search");
            let owner = self.eat(at, "of|for").filter(|_| owned);
            if self.key(at) == "on" && self.eat(at + 1, KEYS).is_some() {
                continue;
            }
            let Some(next) = self.place(at).or(owner) else { continue };
            for (place, end) in self.nouns(next) {
                // A column has texts under its name. A text under a control is only below it.
                let is_control = matches!(place.kind(), Some(Kind::Field | Kind::Button));
                if self.key(at) == "under" && noun.text.is_some() && is_control {
                    continue;
                }
                let itself = noun.as_named().is_some_and(|named| {
                    named.kind.is_none()
                        && !named.quoted
                        && has(
                            "value text content contents",
                            named.name.as_deref().unwrap_or_default(),
                        )
                }) && noun.as_thing().is_some_and(|thing| thing.pick == Pick::The)
                    && (self.key(at) == "of" || place.as_thing().is_some());
                let placed = if itself { Some(place) } else { noun.clone().within(&place) };
                reads.extend(placed.map(|noun| (noun, end)));
            }
            let items = self.key(at) == "of"
                && noun.kind().is_some_and(|k| matches!(k, Kind::List | Kind::Table));
            if items {
                // "The list of users" is the user list, and "a list of 3 users" counts them.
                reads.retain(|(_, end)| *end <= next);
                reads.extend(
                    self.nouns(next)
                        .into_iter()
                        .filter_map(|(of, end)| Some((noun.listing(of)?, end))),
                );
            }
        }
        reads
    }

    /// A message by what it is about: "an error that the password is too short".
    fn topic(&self, message: &Noun, at: usize) -> Reads<Noun> {
        let is_message = matches!(message.kind(), Some(Kind::Message | Kind::Toast | Kind::Banner));
        let from = self.eat(
            at,
            "that|about|explaining/indicating/confirming/saying/stating that|\
            telling me/us/them that?",
        );
        from.filter(|_| is_message).map_or(Vec::new(), |from| self.paraphrase(message, from))
    }

    /// A message named by the telling words of what it says, since its exact words are not given.
    pub(super) fn paraphrase(&self, message: &Noun, at: usize) -> Reads<Noun> {
        let Some(named) =
            message.as_named().filter(|named| named.name.is_none() && named.saying.is_none())
        else {
            return Vec::new();
        };
        let (mut words, mut tone, mut reads) = (Vec::new(), named.tone, Vec::new());
        for (end, token) in (at + 1..).zip(self.tokens.iter().skip(at).take(8)) {
            let key = token.key.as_str();
            if token.class != Class::Word || token.is_capitalised() || has(NEGATIONS, key) {
                break;
            }
            if has("the a an my their your its it is are was were has have been too already", key) {
                continue;
            }
            if has("invalid wrong incorrect failed missing empty", key) {
                tone = tone.or(Some(Tone::Error));
            } else if !is_plain_word(key) {
                break;
            } else if self.kinds(end - 1).is_empty() {
                words.push(key);
            }
            let mut noun = message.clone();
            if let Some(thing) = noun.thing_mut().filter(|_| !words.is_empty()) {
                thing.what =
                    What::Named(Named { name: Some(words.join(" ")), tone, ..named.clone() });
                reads.push((Noun { role: Role::Plain, ..noun }, end));
            }
        }
        reads
    }

    fn with_text(&self, noun: &Noun, at: usize) -> Reads<Noun> {
        let mut reads = Vec::new();

        reads.extend(
            self.eat(at, "left|remaining")
                .filter(|_| matches!(noun.role, Role::Counted(..)) && !self.follows(at, "lives"))
                .map(|end| (noun.clone(), end)),
        );
        if let Some(end) = self
            .eat(at, "that? i/we/you just? posted/added/typed/entered/created/wrote/saved/uploaded")
        {
            reads.push((noun.clone(), end));
            reads.extend(self.with_text(noun, end));
        }
        // "Any request that fails".
        if let Some(end) =
            self.eat(at, "that/which fail~").filter(|_| matches!(noun.role, Role::Request { .. }))
            && let Role::Request { method, url, .. } = noun.role.clone()
        {
            let failed =
                Predicate::Requests(RequestFilter { method, url, outcome: Outcome::Fails });
            reads.push((Noun { role: Role::Event(failed), ..noun.clone() }, end));
        }
        if let Role::Counted(Comparison::Equal, count) = noun.role
            && let Some((how, end)) = self.row(at, BOUNDS_AFTER).filter(|_| self.key(at) != "plus")
        {
            reads.push((Noun { role: Role::Counted(how, count), ..noun.clone() }, end));
        }
        let texts = |at| {
            let mut texts = self.patterns(at);
            texts.extend(self.capitalised_texts(at));
            texts.extend(map(self.quantity(at), Pattern::Number));
            texts
        };
        if let Some(next) = self.eat(at, SAYING).or_else(|| self.eat(at, "about|of")) {
            let mut said = texts(next);
            if self.key(at) == "of" {
                said.retain(|(pattern, _)| {
                    matches!(pattern, Pattern::Number(_) | Pattern::Garbage(_))
                });
            } else if said.is_empty() && has("saying says reads", self.key(next - 1)) {
                said = self.unquoted(next);
            }
            reads
                .extend(said.into_iter().filter_map(|(text, end)| Some((noun.saying(text)?, end))));
        }
        // "Shows the total $5.00".
        if let Some((amount, end)) = self.quantity(at).filter(|(amount, _)| amount.unit.is_some())
            && noun.is_called("total subtotal price balance amount")
        {
            reads.extend(noun.saying(Pattern::Number(amount)).map(|noun| (noun, end)));
        }
        let called = self.skip(at, "labelled|labeled|named|called|titled|:");
        if let Some((text, next)) = self.eat(at, ",").and_then(|at| self.quoted(at))
            && (self.key(next) == "," || next == self.tokens.len())
            && noun.text.is_none()
            && noun.kind().is_none()
        {
            reads.extend(
                noun.called(Pattern::Literal(text)).map(|noun| (noun, self.skip(next, ","))),
            );
        }
        let label = match self.quoted(called) {
            None if called > at && self.key(at) != ":" => self.capitalised_texts(called),
            label => map(label, Pattern::Literal),
        };
        reads.extend(label.into_iter().filter_map(|(text, end)| Some((noun.called(text)?, end))));
        if let Some((example, end)) = self.eat(at, LIKE).and_then(|at| self.example(at))
            && matches!(noun.as_named(), Some(Named { kind: None, .. }))
        {
            reads.push((Noun { denied: noun.denied, ..Noun::text(Pattern::Like(example)) }, end));
        }
        reads
    }
}
