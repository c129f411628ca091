//! What follows a noun and narrows it: its owner, its place, its text or its topic.

use super::noun::SAYING;
use super::step::KEYS;
use super::value::{BOUNDS_AFTER, LIKE};
use super::{Parser, Reads, map};
use crate::meaning::{Aspect, Details, Noun, NounClass, NounRole, Said};
use loop_formula::{
    Comparison, Description, Named, Pattern, Pick, Predicate, Region, RequestFilter,
    RequestOutcome, Subject,
};
use loop_formula::{Kind, Tone};

use crate::words::has;

impl Parser<'_> {
    /// "The cart's total".
    pub(super) fn possessions(&self, owner: &Noun, at: usize) -> Reads<Noun> {
        let Some(next) = self.eat(at, "'s") else { return Vec::new() };
        // "Sarah's post" opens with a name, though any sentence opens with a capital.
        let is_name = at == 1
            && owner.kind().is_none()
            && owner.as_thing().is_some()
            && self.tokens[0].is_capitalised();
        let name = Noun::text(Pattern::Literal(self.tokens[0].text.clone()));
        let owner = if is_name { &name } else { owner };
        let mut reads = Vec::new();
        reads.extend(
            self.eat(next, "value|text|label|content|contents").map(|end| (owner.clone(), end)),
        );
        for (noun, end) in self.nouns(next) {
            let title =
                owner.subject == Subject::Page && end == next + 1 && self.key(next) == "title";
            let owned = if title {
                Some(Noun::new(Subject::Title, NounRole::Plain))
            } else if matches!(owner.role, NounRole::Player | NounRole::Viewer) {
                // A person owns things, but holds none of them on the screen.
                Some(noun)
            } else {
                noun.of(owner)
            };
            reads.extend(owned.map(|noun| (noun, end)));
        }
        reads
    }

    /// A noun with what follows it: `saying "X"`, `labelled "X"`, "in the sidebar", "of 200".
    pub(super) fn modified(&self, noun: &Noun, at: usize) -> Reads<Noun> {
        let mut reads = self.with_text(noun, at);
        for (noun, at) in [(noun.clone(), at)].into_iter().chain(reads.clone()) {
            reads.extend(self.narrowed(&noun, at));
            reads.extend(self.excepted(&noun, at));
        }
        for (noun, at) in [(noun.clone(), at)].into_iter().chain(reads.clone()) {
            let everywhere = "on/in the? screen/page/ui or/nor/and in the console|\
                in the console or/nor/and on/in the? screen/page/ui|of any kind/sort|\
                from the api/server/backend";
            reads.extend(self.eat(at, everywhere).map(|end| (noun.clone(), end)));
            reads.extend(self.topic(&noun, at));
            let logged = self.eat(at, "to the? browser? console").and_then(|end| {
                Some((noun.clone().within(&Noun::new(Subject::Console, NounRole::Plain))?, end))
            });
            reads.extend(logged);
            // "The price shown is …".
            let seen = self.eat(
                at,
                "that/which? is/are? shown/displayed/listed on the? screen/page|\
                that/which? is/are? shown/displayed/listed",
            );
            let seen = seen.or(self.eat(at, "remaining|left|returned|found").filter(|_| {
                noun.plural || noun.as_thing().is_some_and(|it| it.pick == Pick::Every)
            }));
            let goes_on = |end: &usize| {
                self.eat(*end, "should|must|never|always|is|are|at the start/end is/should")
                    .is_some()
                    || self.key(*end).ends_with('s')
                        && self.token(*end).is_some_and(|it| !it.is_capitalised())
                    || self.eat(*end, "have|show|contain|belong").is_some()
            };
            reads.extend(seen.filter(goes_on).map(|end| (noun.clone(), end)));
            // "The price on the left".
            for (said, end) in self
                .positions(seen.unwrap_or(at), Aspect::State)
                .into_iter()
                .filter(|(_, end)| goes_on(end) && noun.text.is_none())
            {
                let (said, place) = match said {
                    Said::In(said, place) => (*said, Some(place)),
                    said => (said, None),
                };
                let Said::Is(region @ (Predicate::At(_) | Predicate::Beside(..)), ..) = said else {
                    continue;
                };
                if matches!(region, Predicate::Beside(..))
                    && (!self.is_loose() || self.key(at) == "under")
                {
                    continue;
                }
                let narrowed = match place {
                    Some(place) => {
                        noun.clone().within(&place).map(|it| it.ignoring(at..place.span.start - 1))
                    }
                    None if matches!(region, Predicate::At(Region::Left | Region::Right)) => {
                        noun.such_that(&region.into())
                    }
                    None => Some(noun.clone().ignoring(at..end)),
                };
                reads.extend(narrowed.map(|it| (it, end)));
            }
            let place =
                seen.and_then(|end| self.place(end)).map_or(Vec::new(), |next| self.nouns(next));
            let place = place.into_iter().filter(|(_, end)| goes_on(end));
            reads
                .extend(place.filter_map(|(place, end)| Some((noun.clone().within(&place)?, end))));
            reads.extend(
                self.eat(at, "in/inside/on it")
                    .filter(|_| self.referents().one.is_none())
                    .map(|end| (noun.clone(), end)),
            );
            if let Some(end) =
                self.eat(at, "of error|with/showing/containing an? error message/text?")
                && let Some(kind @ (Kind::Message | Kind::Toast | Kind::Banner | Kind::Dialog)) =
                    noun.kind()
            {
                let mut error = noun.clone();
                if let Some(thing) = error.thing_mut() {
                    thing.what = Description::Named(Named {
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
            let owned =
                (noun.text.is_none() || self.key(at) == "of") && !noun.is_of(NounClass::Process);
            let owner = self.eat(at, "of|for").filter(|_| owned);
            // A dropdown or a pane is "on" what it shows.
            let is_value =
                matches!(noun.kind(), Some(Kind::Dropdown | Kind::Section | Kind::Dialog))
                    && (self.capitals(at + 1).is_some() || self.quoted(at + 1).is_some());
            if self.key(at) == "on" && (is_value || self.eat(at + 1, KEYS).is_some()) {
                continue;
            }
            let Some(next) = self.place(at).or(owner) else { continue };
            for (place, end) in self.nouns(next) {
                // "A diner in the mood for Italian" names no place on the page.
                let is_vague = |it: &Noun| {
                    it.kind().is_none()
                        && it.text.is_none()
                        && !it.is_labelled()
                        && it.as_thing().is_some_and(|it| it.pick == Pick::Any)
                };
                if self.is_loose()
                    && (is_vague(&place) && self.place(at).is_none()
                        || place.as_thing().is_some_and(|it| it.things().len() > 2))
                {
                    continue;
                }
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
                let placed = match self.place(at) {
                    _ if itself => Some(place),
                    Some(_) => noun.clone().within(&place),
                    None => noun.clone().of(&place),
                };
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

    /// `Console errors except "favicon"`.
    fn excepted(&self, noun: &Noun, at: usize) -> Reads<Noun> {
        let opener = ",? except/besides/excluding for/about/those/ones? containing/mentioning/about?|,? other/apart/aside than/from";
        let Some(from) = self.eat(at, opener) else { return Vec::new() };
        let (mut texts, mut reads, mut next) = (Vec::new(), Vec::new(), Some(from));
        while let Some((text, end)) = next.and_then(|at| self.verbatim(self.skip(at, "the"))) {
            texts.push(text);
            let end = self.skip(end, "error|errors|warning|warnings|one|ones");
            let lacks = |text: &String| Details::showing(Pattern::Literal(text.clone())).negated();
            let others = texts.iter().map(lacks).fold(Details::default(), Details::and);
            let narrowed = match noun.role {
                NounRole::Event(Predicate::Logs(..)) => Some(noun.clone()),
                _ => Noun { role: NounRole::Plain, ..noun.clone() }
                    .such_that(&others)
                    .map(|it| Noun { role: noun.role.clone(), ..it }),
            };
            reads.extend(narrowed.map(|it| (Noun { except: texts.clone(), ..it }, end)));
            next = self.eat(end, ",|,? and/or");
        }
        reads
    }

    /// A noun that says what follows, in the writer's own words.
    fn paraphrased(&self, noun: &Noun, at: usize) -> Reads<Noun> {
        let saying = |(gist, end)| {
            Some((Noun { text: None, role: NounRole::Plain, ..noun.saying(gist)? }, end))
        };
        self.gists(at).into_iter().filter_map(saying).collect()
    }

    /// A control by what it is for: "a button to add the first item", "a way to clear the filters".
    fn purposed(&self, control: &Noun, at: usize) -> Reads<Noun> {
        let mut control = control.clone();
        let is_any = control.head().is_some_and(|it| it == "way") || self.follows(at, "option");
        if let Some(thing) = control.thing_mut().filter(|_| is_any) {
            thing.what = Description::Named(Named { kind: Some(Kind::Button), ..Named::default() });
        }
        let is_bare = control.as_named().is_some_and(|it| {
            it.name.is_none() && matches!(it.kind, Some(Kind::Button | Kind::Link))
        });
        let from = self.eat(at, "to").filter(|at| {
            is_bare
                && self
                    .token(*at)
                    .is_some_and(|it| !it.is_capitalised() && !has("the a an", &it.key))
        });
        from.map_or(Vec::new(), |at| self.paraphrased(&control, at))
    }

    /// A message by what it is about: "an error that the password is too short".
    fn topic(&self, message: &Noun, at: usize) -> Reads<Noun> {
        let is_message = matches!(
            message.kind(),
            Some(Kind::Message | Kind::Toast | Kind::Banner | Kind::Dialog)
        );
        let from = self.eat(
            at,
            "that|about|explaining/indicating/confirming/saying/stating that|\
            telling/asking/prompting me/us/them that/to?|asking for/to|telling/asking/prompting the user that/to",
        );
        from.filter(|_| is_message).map_or(Vec::new(), |from| self.paraphrased(message, from))
    }

    fn with_text(&self, noun: &Noun, at: usize) -> Reads<Noun> {
        let mut reads = Vec::new();

        reads.extend(
            self.eat(at, "left|remaining|found/offered/available :")
                .map(|_| at + 1)
                .filter(|_| {
                    matches!(noun.role, NounRole::Counted(..)) && !self.follows(at, "lives")
                })
                .map(|end| (noun.clone(), end)),
        );
        if let Some(end) = self
            .eat(at, "that/which was/were just? added/created/saved/posted/entered/typed|that? i/we/you/they/he/she just? hearted/liked/favorited/bought/ordered/searched/edited/changed/deleted/removed/posted/added/typed/entered/created/wrote/saved/uploaded/made/picked/chose/selected/booked")
        {
            let noun = noun.clone().ignoring(at..end);
            reads.push((noun.clone(), end));
            reads.extend(self.with_text(&noun, end));
        }
        reads.extend(
            self.eat(at, "to choose/pick/select from")
                .map(|end| (noun.clone().ignoring(at..end), end)),
        );
        reads.extend(self.purposed(noun, at));
        // "Any request that fails".
        if let Some(end) = self
            .eat(at, "that/which fail~")
            .filter(|_| matches!(noun.role, NounRole::Request { .. }))
            && let NounRole::Request { filter, .. } = noun.role.clone()
        {
            let failed =
                Predicate::Requests(RequestFilter { outcome: RequestOutcome::Fails, ..filter });
            reads.push((Noun { role: NounRole::Event(failed), ..noun.clone() }, end));
        }
        if let NounRole::Counted(Comparison::Equal, count) = noun.role
            && let Some((how, end)) = self.row(at, BOUNDS_AFTER).filter(|_| self.key(at) != "plus")
        {
            reads.push((Noun { role: NounRole::Counted(how, count), ..noun.clone() }, end));
        }
        let texts = |at| {
            let mut texts = self.patterns(at);
            texts.extend(self.capitalised_texts(at));
            texts.extend(
                self.measure_of(at).map(|(_, end)| (Pattern::Literal(self.typed(at, end)), end)),
            );
            texts.extend(
                map(self.quantity(at), Pattern::Number)
                    .into_iter()
                    .filter(|_| self.measure_of(at).is_none()),
            );
            texts
        };
        // In "added to the list with High priority", it is the item that has it.
        let is_items = |next: &usize| {
            *next == at + 1
                && self.key(at) == "with"
                && matches!(noun.kind(), Some(Kind::List | Kind::Table | Kind::Column))
                && self.follows(noun.span.start, "to|in|into")
        };
        if let Some(next) =
            self.eat(at, SAYING).filter(|it| !is_items(it)).or_else(|| self.eat(at, "about|of"))
        {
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
            && noun.kind().is_none()
            && noun.text.is_none()
            && self.follows(noun.span.start, "show~|display~|with|and")
        {
            reads.extend(noun.saying(Pattern::Number(amount)).map(|noun| (noun, end)));
        }
        let called = self.skip(at, "labelled|labeled|named|called|titled|:");
        if let Some((text, next)) = self.eat(at, ",").and_then(|at| self.quoted(at))
            && (self.key(next) == "," || next == self.tokens.len())
            && noun.text.is_none()
            && noun.kind().is_none()
            && !noun.is_labelled()
        {
            reads.extend(
                noun.called(Pattern::Literal(text)).map(|noun| (noun, self.skip(next, ","))),
            );
        }
        if self.key(at) == ":" && matches!(noun.role, NounRole::Counted(_, 2..)) {
            return reads;
        }
        let is_told = called > at && self.key(at) != ":";
        let label = match self.labels(called) {
            labels if labels.is_empty() && is_told => self.capitalised_texts(called),
            // With no quotes, a name can follow only a noun that is no name itself.
            _ if self.quoted(called).is_none()
                && !is_told
                && (noun.is_labelled() || noun.plural || self.splits_name(noun.span.start, at)) =>
            {
                Vec::new()
            }
            labels => map(labels, Pattern::Literal),
        };
        reads.extend(label.into_iter().filter_map(|(text, end)| Some((noun.called(text)?, end))));
        if let Some((example, end)) = self.eat(at, LIKE).and_then(|at| self.example(at))
            && matches!(noun.as_named(), Some(Named { kind: None, .. }))
        {
            let like = Pattern::Like(example);
            // "A total like $29.00" is the total, where "a price like $29.00" is any such text.
            let is_form = !self.follows(noun.span.start, "show~|display~")
                || self.form(noun.span.end - 1).is_some()
                || noun.is_of(NounClass::Content)
                || noun.head().is_some_and(|it| has("code id", &it));
            let head =
                noun.head().map(|name| Noun::named(Named { name: Some(name), ..Named::default() }));
            let named = head.filter(|_| !is_form).and_then(|it| it.saying(like.clone()));
            let ignored = Vec::from_iter(
                named
                    .as_ref()
                    .and(noun.as_named())
                    .filter(|it| it.name.as_ref().is_some_and(|it| it.contains(' ')))
                    .map(|_| noun.span.end - 2..noun.span.end - 1),
            );
            reads.push((
                Noun { denied: noun.denied, ignored, ..named.unwrap_or_else(|| Noun::text(like)) },
                end,
            ));
        }
        reads
    }
}
