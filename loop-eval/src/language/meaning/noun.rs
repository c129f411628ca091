//! Noun phrases, whose meaning can depend on what is said of them.

use crate::claim::{
    Comparison, Condition, Level, Named, Operand, Pattern, Pick, Predicate, Subject, TextOp, Thing,
    Trend, What,
};
use crate::kind::{Kind, Tone};
use crate::language::words::has;

/// What a noun is besides its subject.
#[derive(Debug, Clone, PartialEq)]
pub(in crate::language) enum Role {
    Plain,
    /// "I", "the user": sees things and goes to pages.
    Viewer,
    /// "The player", who sees things but is otherwise one of them.
    Player,
    There,
    /// "The checkout page": the page as a place, and a section as a thing.
    NamedPage,
    /// "The duration", "the resolution".
    Measure,
    FrameRate,
    /// Its being there is this predicate: "flicker", "a console error".
    Event(Predicate),
    /// "A broken image", with whether the adjective is the predicate's opposite.
    Qualified(Predicate, bool),
    /// Bare "errors", on the screen or in the console.
    Errors,
    Counted(Comparison, usize),
    NumberOf,
    /// "More items".
    Trending(Trend),
    Request {
        method: Option<String>,
        url: Option<String>,
        all: bool,
    },
    /// A pronoun with nothing to refer to.
    Unknown,
}

#[derive(Debug, Clone, PartialEq)]
pub(in crate::language) struct Noun {
    pub(in crate::language) subject: Subject,
    pub(in crate::language) role: Role,
    /// The text that it stands for where it is said to be seen. Elsewhere `"Save"` is the thing
    /// with that label, and "a price" is a thing with that name.
    pub(in crate::language) text: Option<Pattern>,
    /// "No ...".
    pub(in crate::language) denied: bool,
    /// "Results": any of them where they are seen, and otherwise all.
    pub(in crate::language) plural: bool,
    /// Whether the page was called a game or a video, which is meant to move.
    pub(in crate::language) plays: bool,
    /// "A valid total".
    pub(in crate::language) genuine: bool,
}

impl Noun {
    pub(in crate::language) fn new(subject: Subject, role: Role) -> Self {
        Self {
            subject,
            role,
            text: None,
            denied: false,
            plural: false,
            plays: false,
            genuine: false,
        }
    }

    pub(in crate::language) fn page() -> Self {
        Self::new(Subject::Page, Role::Plain)
    }

    pub(in crate::language) fn viewer() -> Self {
        Self::new(Subject::Page, Role::Viewer)
    }

    pub(in crate::language) fn unknown() -> Self {
        Self::new(Subject::Page, Role::Unknown)
    }

    pub(in crate::language) fn thing(what: What) -> Self {
        Self::new(Subject::Thing(Thing { pick: Pick::The, what, within: None }), Role::Plain)
    }

    pub(in crate::language) fn named(named: Named) -> Self {
        Self::thing(What::Named(named))
    }

    pub(in crate::language) fn of_kind(kind: Kind, tone: Option<Tone>) -> Self {
        Self::named(Named { kind: Some(kind), tone, ..Named::default() })
    }

    /// Any one of it, as something that is seen.
    pub(super) fn any(&self) -> Option<Thing> {
        self.as_seen().map(|thing| Thing { pick: Pick::Any, ..thing })
    }

    pub(in crate::language) fn text(pattern: Pattern) -> Self {
        let what = match &pattern {
            Pattern::Literal(name) => {
                What::Named(Named { name: Some(name.clone()), quoted: true, ..Named::default() })
            }
            other => What::Text(other.clone()),
        };
        Self { text: Some(pattern), ..Self::thing(what) }
    }

    pub(in crate::language) fn visible(thing: Thing) -> Condition {
        Condition::Is(Subject::Thing(thing), Predicate::Visible)
    }

    pub(in crate::language) fn thing_mut(&mut self) -> Option<&mut Thing> {
        match &mut self.subject {
            Subject::Thing(thing) => Some(thing),
            _ => None,
        }
    }

    pub(in crate::language) fn as_named(&self) -> Option<&Named> {
        match &self.subject {
            Subject::Thing(Thing { what: What::Named(named), .. }) => Some(named),
            _ => None,
        }
    }

    pub(in crate::language) fn kind(&self) -> Option<Kind> {
        self.as_named()?.kind
    }

    /// Whether the last word of its name is one of these.
    pub(in crate::language) fn is_called(&self, words: &'static str) -> bool {
        let name =
            self.as_named().filter(|named| !named.quoted).and_then(|named| named.name.as_ref());
        name.is_some_and(|name| {
            has(words, name.to_lowercase().rsplit(' ').next().unwrap_or_default())
        })
    }

    /// The thing that it names, if it is no more than that.
    pub(in crate::language) fn as_thing(&self) -> Option<Thing> {
        let plain =
            matches!(self.role, Role::Plain | Role::NamedPage | Role::Errors) && !self.denied;
        match &self.subject {
            Subject::Thing(thing) if plain && !matches!(thing.what, What::Text(_)) => {
                Some(thing.clone())
            }
            _ => None,
        }
    }

    /// It as something that is seen.
    pub(super) fn as_seen(&self) -> Option<Thing> {
        let Subject::Thing(thing) = &self.subject else { return None };
        Some(match &self.text {
            Some(text) => Thing {
                pick: Pick::Any,
                what: What::Text(text.clone()),
                within: thing.within.clone(),
            },
            None if self.plural => Thing { pick: Pick::Any, ..thing.clone() },
            None => thing.clone(),
        })
    }

    /// It as something that another is in or beside.
    pub(in crate::language) fn as_landmark(&self) -> Option<Thing> {
        let plain =
            matches!(self.role, Role::Plain | Role::NamedPage | Role::Errors) && !self.denied;
        self.as_seen().filter(|thing| {
            plain && !matches!(thing.what, What::Text(Pattern::Number(_) | Pattern::Like(_)))
        })
    }

    pub(in crate::language) fn operand(&self) -> Option<Operand> {
        match self.role {
            Role::NumberOf => self.as_seen().map(Operand::CountOf),
            _ => self.as_thing().filter(|_| self.text.is_none()).map(Operand::Value),
        }
    }

    /// It, in a place.
    pub(in crate::language) fn within(mut self, place: &Self) -> Option<Self> {
        let whole =
            matches!(place.subject, Subject::Page | Subject::Clip) && place.role == Role::Plain;
        if place.denied
            || place.is_called("background")
            || matches!(place.role, Role::Viewer | Role::There)
        {
            return None;
        } else if whole || place.role == Role::NamedPage {
            if self.role == Role::Errors {
                self.role = Role::Plain;
            }
            return Some(self);
        }
        match place.subject {
            Subject::Console => return self.logged(),
            Subject::Network => return (self.subject == Subject::Network).then_some(self),
            Subject::Url | Subject::Title => {
                let shows = Predicate::Text(TextOp::Shows, self.text?);
                return Some(Self {
                    denied: self.denied,
                    ..Self::new(place.subject.clone(), Role::Event(shows))
                });
            }
            _ => {}
        }
        if self.role == Role::Errors {
            self.role = Role::Plain;
        }
        let mut innermost = self.thing_mut()?;
        while let Some(ref mut outer) = innermost.within {
            innermost = outer;
        }
        innermost.within = Some(Box::new(place.as_landmark()?));
        Some(self)
    }

    /// It as a message in the console.
    pub(super) fn logged(self) -> Option<Self> {
        let words = |text: &Option<Pattern>| match text {
            Some(Pattern::Literal(text)) => Some(Some(text.clone())),
            Some(garbage @ Pattern::Garbage(Some(_))) => Some(Some(garbage.to_string())),
            Some(_) => None,
            None => Some(None),
        };
        let logs = match (&self.role, self.as_named()) {
            (Role::Event(Predicate::Logs(..)), _) => return Some(self),
            (Role::Plain, _) if self.text.is_some() => {
                Predicate::Logs(Level::Any, words(&self.text)?)
            }
            (
                Role::Plain | Role::Errors,
                Some(Named { name: None, kind: Some(Kind::Message), tone, saying, .. }),
            ) => {
                let level = match tone {
                    Some(Tone::Error) => Level::Error,
                    Some(Tone::Warning) => Level::Warning,
                    Some(Tone::Success) => return None,
                    None => Level::Any,
                };
                Predicate::Logs(level, words(saying)?)
            }
            _ => return None,
        };
        Some(Self { denied: self.denied, ..Self::new(Subject::Console, Role::Event(logs)) })
    }

    /// It, holding a text.
    pub(in crate::language) fn saying(&self, text: Pattern) -> Option<Self> {
        let mut noun = self.clone();
        if self.subject == Subject::Url && self.role == Role::Plain {
            noun.role = Role::Event(Predicate::Text(TextOp::Shows, text));
            return Some(noun);
        }
        if let (Role::Event(Predicate::Logs(_, words @ None)), Pattern::Literal(text)) =
            (&mut noun.role, &text)
        {
            *words = Some(text.clone());
            return Some(noun);
        }
        match &mut noun
            .thing_mut()
            .filter(|_| self.text.is_none() || !self.as_named().is_some_and(|n| n.quoted))?
            .what
        {
            What::Named(named) if named.saying.is_none() => named.saying = Some(text.clone()),
            _ => return None,
        }
        // Any text is a message, whether or not the page marks it as one.
        let plain = Named { kind: Some(Kind::Message), ..Named::default() };
        noun.text = (self.as_named() == Some(&plain)).then_some(text);
        Some(noun)
    }

    /// It, with a label: `the button "Pay"`, `the task "Milk"`.
    pub(in crate::language) fn called(&self, label: Pattern) -> Option<Self> {
        let (named, Pattern::Literal(name)) =
            (self.as_named().filter(|named| !named.quoted)?, &label)
        else {
            return None;
        };
        let mut noun = self.clone();
        match named {
            Named { kind: None, colour: None, .. } => {
                let text = Self::text(label.clone());
                (noun.subject, noun.text) = (text.subject, text.text);
            }
            Named { name: None, tone: None, .. } => {
                noun.thing_mut()?.what =
                    What::Named(Named { name: Some(name.clone()), quoted: true, ..named.clone() });
            }
            _ => return self.saying(label),
        }
        Some(noun)
    }

    /// "The list of users" is the user list, and "a list of 3 users" counts them.
    pub(in crate::language) fn listing(&self, of: Self) -> Option<Self> {
        if matches!(of.role, Role::Counted(..)) && !self.denied {
            return Some(of);
        }
        let name = of
            .as_named()
            .filter(|named| !named.quoted && of.role == Role::Plain && !of.denied)?
            .name
            .clone();
        let mut noun = self.clone();
        let (list, within) = (self.as_named()?.clone(), of.as_seen()?.within);
        let thing = noun.thing_mut()?;
        (thing.what, thing.within) =
            (What::Named(Named { name: name.or(list.name.clone()), ..list }), within);
        Some(noun)
    }
}

/// Nouns joined by "and" or by "or"; never none.
#[derive(Debug, Clone)]
pub(in crate::language) struct Nouns {
    pub(in crate::language) nouns: Vec<Noun>,
    pub(in crate::language) either: bool,
}

impl From<Noun> for Nouns {
    fn from(noun: Noun) -> Self {
        Self { nouns: vec![noun], either: false }
    }
}

impl Nouns {
    /// Joins nouns with "or" (true), "and" (false) or commas alone. A "no" before the first covers
    /// all that "or" joins; across "and" or commas, only other faults.
    pub(in crate::language) fn join(
        mut nouns: Vec<Noun>,
        or: Option<bool>,
        neither: bool,
    ) -> Option<Self> {
        let fault = |noun: &Noun| {
            matches!(noun.text, Some(Pattern::Garbage(_) | Pattern::Placeholder))
                || matches!(noun.role, Role::Event(_) | Role::Errors)
                || noun.as_named().is_some_and(|named| named.tone == Some(Tone::Warning))
        };
        if neither && nouns.iter().any(|noun| noun.denied) {
            return None;
        }
        let denied = neither || nouns[0].denied;
        let covered = denied
            && (or == Some(true) || nouns[1..].iter().all(|noun| fault(noun) && !noun.denied));
        let each_denied = nouns.iter().all(|noun| noun.denied);
        if (denied && !covered && !each_denied)
            || (or.is_none() && !covered)
            || (or == Some(true) && !denied && nouns.iter().any(|noun| noun.denied))
        {
            return None;
        }
        let place = nouns.last()?.as_seen().and_then(|thing| thing.within);
        let tone = nouns[0].as_named().and_then(|named| named.tone).filter(|_| or == Some(true));
        let logged =
            [nouns.first()?, nouns.last()?].iter().any(|noun| noun.subject == Subject::Console);
        for noun in &mut nouns {
            noun.denied |= covered;
            let bare = noun.role == Role::Errors
                || noun.as_named().is_some_and(|named| named.tone == Some(Tone::Warning));
            if logged && bare {
                *noun = noun.clone().logged()?;
            }
            // "No error banners or toasts" are all errors.
            if let Some(Thing {
                what:
                    What::Named(
                        named @ Named {
                            name: None,
                            tone: None,
                            kind: Some(Kind::Toast | Kind::Banner | Kind::Message | Kind::Dialog),
                            ..
                        },
                    ),
                pick: Pick::Every,
                ..
            }) = noun.thing_mut()
            {
                named.tone = tone;
            }
            let text = noun.text.is_some();
            if let Some(thing) = noun.thing_mut() {
                thing.within = thing.within.take().or(place.clone().filter(|_| text));
                thing.pick = if covered && !neither { Pick::Any } else { thing.pick };
            }
        }
        Some(Self { nouns, either: covered || or == Some(true) })
    }

    pub(in crate::language) fn is_denied(&self) -> bool {
        self.nouns.iter().any(|noun| noun.denied)
    }

    /// These after "without".
    pub(in crate::language) fn denied(mut self) -> Option<Self> {
        if self.is_denied() {
            return None;
        }
        self.nouns[0].denied = true;
        self.nouns[0].plural = self.nouns[0].as_seen().is_some_and(|thing| thing.pick != Pick::The);
        if self.nouns.len() == 1 {
            Some(self)
        } else {
            Self::join(self.nouns, Some(self.either), false)
        }
    }

    /// Whether these make a claim with no verb, as "no errors" and "3 results" do.
    pub(in crate::language) fn stands_alone(&self) -> bool {
        self.nouns.iter().all(|noun| match (&noun.role, noun.as_named()) {
            _ if noun.text.is_some() => {
                !matches!(noun.text, Some(Pattern::Number(_))) || noun.denied
            }
            (Role::Event(_) | Role::Qualified(..), _) => true,
            (_, Some(named)) => {
                // Of "no scrolling" and "no text wraps", neither is a thing that could be looked for.
                let one_word = !named
                    .name
                    .as_ref()
                    .is_some_and(|name| name.contains(' ') || name.ends_with("ing"));
                let counted = noun.denied || matches!(noun.role, Role::Counted(..));
                named.tone.is_some()
                    || named.quoted
                    || named.saying.is_some()
                    || (counted && (named.kind.is_some() || one_word))
            }
            _ => false,
        })
    }

    /// What a later "it" refers to.
    pub(in crate::language) fn referent(&self) -> Noun {
        match self.nouns.as_slice() {
            [noun]
                if matches!(noun.subject, Subject::Page | Subject::Clip)
                    && noun.role != Role::Unknown =>
            {
                Noun { plays: noun.plays, ..Noun::page() }
            }
            [noun] if !noun.denied => {
                let mut noun = noun.clone();
                if let Some(thing) = noun.thing_mut().filter(|thing| thing.pick == Pick::Any) {
                    thing.pick = Pick::The;
                }
                noun
            }
            [noun, ..] if noun.denied => Noun::page(),
            _ => Noun::unknown(),
        }
    }
}
