//! Noun phrases, whose meaning can depend on what is said of them.

use loop_formula::{
    Comparison, Condition, ConsoleFilter, Description, Named, Operand, Pattern, Pick, Predicate,
    RequestFilter, Subject, TextOp, Thing, Trend,
};
use loop_formula::{Kind, Tone};
use std::ops::Range;

use super::{Details, Nouns};

/// What a noun is besides its subject.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum NounRole {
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
    /// "All four images": there are so many, and what is said holds of each.
    All(usize),
    NumberOf,
    /// "More items", "one more item".
    Trending(Trend, Option<usize>),
    /// With whether each is meant, and how many.
    Request {
        filter: RequestFilter,
        all: bool,
        times: Option<(Comparison, usize)>,
    },

    /// A pronoun with nothing to refer to.
    Unknown,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Noun {
    pub(crate) subject: Subject,
    pub(crate) role: NounRole,
    /// The text that it stands for where it is said to be seen. Elsewhere `"Save"` is the thing
    /// with that label, and "a price" is a thing with that name.
    pub(crate) text: Option<Pattern>,
    /// "No ...".
    pub(crate) denied: bool,
    /// "Results": any of them where they are seen, and otherwise all.
    pub(crate) plural: bool,
    /// Whether the page was called a game or a video, which is meant to move.
    pub(crate) plays: bool,
    /// "A valid total".
    pub(crate) genuine: bool,
    /// "The whole title".
    pub(crate) whole: bool,
    /// The tokens of its "new", whose meaning depends on what is said of it.
    pub(crate) fresh: Option<Range<usize>>,
    /// Texts that it does not have: `errors except "favicon"`.
    pub(crate) except: Vec<String>,
    /// Its tokens, and those of them that were left out of it.
    pub(crate) span: Range<usize>,
    pub(crate) ignored: Vec<Range<usize>>,
}

impl Noun {
    pub(crate) fn new(subject: Subject, role: NounRole) -> Self {
        Self {
            subject,
            role,
            text: None,
            denied: false,
            plural: false,
            plays: false,
            genuine: false,
            whole: false,
            fresh: None,
            except: Vec::new(),
            span: 0..0,
            ignored: Vec::new(),
        }
    }

    pub(crate) fn page() -> Self {
        Self::new(Subject::Page, NounRole::Plain)
    }

    pub(crate) fn viewer() -> Self {
        Self::new(Subject::Page, NounRole::Viewer)
    }

    pub(crate) fn unknown() -> Self {
        Self::new(Subject::Page, NounRole::Unknown)
    }

    pub(crate) fn thing(what: Description) -> Self {
        Self::new(Subject::Thing(Thing::new(Pick::The, what)), NounRole::Plain)
    }

    pub(crate) fn named(named: Named) -> Self {
        Self::thing(Description::Named(named))
    }

    pub(crate) fn of_kind(kind: Kind, tone: Option<Tone>) -> Self {
        Self::named(Named { kind: Some(kind), tone, ..Named::default() })
    }

    /// Any one of it, as something that is seen.
    pub(super) fn any(&self) -> Option<Thing> {
        self.as_seen().map(|thing| Thing { pick: Pick::Any, ..thing })
    }

    pub(crate) fn text(pattern: Pattern) -> Self {
        let what = match &pattern {
            Pattern::Literal(name) => Description::Named(Named {
                name: Some(name.clone()),
                quoted: true,
                ..Named::default()
            }),
            other => Description::Text(other.clone()),
        };
        Self { text: Some(pattern), ..Self::thing(what) }
    }

    pub(crate) fn visible(thing: Thing) -> Condition {
        Condition::Is(Subject::Thing(thing), Predicate::Visible)
    }

    /// It, with some tokens left out of it.
    pub(crate) fn ignoring(mut self, tokens: Range<usize>) -> Self {
        self.ignored.push(tokens);
        self
    }

    pub(crate) fn thing_mut(&mut self) -> Option<&mut Thing> {
        match &mut self.subject {
            Subject::Thing(thing) => Some(thing),
            _ => None,
        }
    }

    pub(crate) fn as_named(&self) -> Option<&Named> {
        match &self.subject {
            Subject::Thing(Thing { what: Description::Named(named), .. }) => Some(named),
            _ => None,
        }
    }

    pub(crate) fn kind(&self) -> Option<Kind> {
        self.as_named()?.kind
    }

    /// The thing that it names, if it is no more than that.
    pub(crate) fn as_thing(&self) -> Option<Thing> {
        let plain = matches!(self.role, NounRole::Plain | NounRole::NamedPage | NounRole::Errors)
            && !self.denied;
        match &self.subject {
            Subject::Thing(thing) if plain && !matches!(thing.what, Description::Text(_)) => {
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
                within: thing.within.clone(),
                ..Thing::new(Pick::Any, Description::Text(text.clone()))
            },
            None if self.plural => Thing { pick: Pick::Any, ..thing.clone() },
            None => thing.clone(),
        })
    }

    /// It as something that another is in or beside.
    pub(crate) fn as_landmark(&self) -> Option<Thing> {
        let plain = matches!(self.role, NounRole::Plain | NounRole::NamedPage | NounRole::Errors)
            && !self.denied;
        self.as_seen().filter(|thing| {
            plain && !matches!(thing.what, Description::Text(Pattern::Number(_) | Pattern::Like(_)))
        })
    }

    pub(crate) fn operand(&self) -> Option<Operand> {
        match self.role {
            NounRole::NumberOf => self.as_seen().map(Operand::CountOf),
            _ if self.page_name().is_some() => None,
            _ => self.as_thing().filter(|_| self.text.is_none()).map(Operand::Value),
        }
    }

    /// What "its" means after it. A field of a labelled thing has no parts: that thing has.
    pub(crate) fn owner(&self) -> Self {
        let thing = self.as_thing();
        if let Some(Thing { what: Description::Text(label), .. }) =
            thing.as_ref().and_then(|it| it.within.as_deref())
        {
            return Self::text(label.clone());
        }
        let owner = self
            .as_named()
            .filter(|it| !it.quoted && it.kind.is_none())
            .and_then(|it| it.name.as_ref()?.rsplit_once(' '));
        if let Some((name, "title" | "name")) = owner.filter(|_| !self.is_labelled()) {
            return Self::named(Named { name: Some(name.to_owned()), ..Named::default() });
        }
        let is_field = self.kind().is_none()
            && self.is_labelled()
            && self.head().is_some_and(|it| {
                self.as_named()
                    .and_then(|named| named.name.as_ref())
                    .is_some_and(|name| name.ends_with(&it))
            });
        let label =
            Nouns::from(Self { text: None, ..self.clone() }).texts().and_then(|mut it| it.pop());
        label.filter(|_| is_field).map_or_else(|| self.clone(), Self::text)
    }

    /// The name of the page that it is.
    fn page_name(&self) -> Option<String> {
        let named = self
            .as_named()
            .filter(|_| self.role == NounRole::NamedPage && self.kind() == Some(Kind::Section))?;
        named
            .name
            .clone()
            .filter(|name| !["same", "current", "main", "next", "whole"].contains(&name.as_str()))
    }

    /// It, in a place. A text that is a place is the section that it heads.
    pub(crate) fn within(self, place: &Self) -> Option<Self> {
        match &place.text {
            Some(Pattern::Literal(path)) if path.starts_with('/') => None,
            Some(Pattern::Literal(name)) if place.role == NounRole::Plain && !place.denied => {
                let named = Named {
                    name: Some(name.clone()),
                    quoted: true,
                    kind: Some(Kind::Section),
                    ..Named::default()
                };
                let mut section = Self { text: None, ..place.clone() };
                section.thing_mut()?.what = Description::Named(named);
                self.of(&section)
            }
            _ => self.of(place),
        }
    }

    /// It, as a part of a place or as what belongs to the thing with a label.
    pub(crate) fn of(mut self, place: &Self) -> Option<Self> {
        let whole =
            matches!(place.subject, Subject::Page | Subject::Clip) && place.role == NounRole::Plain;
        if place.denied
            || place.head().is_some_and(|head| head == "background")
            || matches!(place.role, NounRole::Viewer | NounRole::There)
        {
            return None;
        } else if whole
            || place.role == NounRole::NamedPage
                && (place.page_name().is_none() || self.thing_mut().is_none())
        {
            if self.role == NounRole::Errors {
                self.role = NounRole::Plain;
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
                    ..Self::new(place.subject.clone(), NounRole::Event(shows))
                });
            }
            _ => {}
        }
        if self.role == NounRole::Errors {
            self.role = NounRole::Plain;
        }
        // Details after a place are those of what is in it, unless that place is plainly an item.
        if place.as_thing().is_some_and(|it| it.such_that.is_some())
            && !matches!(place.kind(), Some(Kind::Row | Kind::Card))
        {
            return None;
        }
        let place = &super::change::settle_new(place, false);
        self.ignored.extend(place.ignored.clone());
        let mut innermost = self.thing_mut().filter(|thing| thing.what != Description::It)?;
        while let Some(ref mut outer) = innermost.within {
            innermost = outer;
        }
        let page = place.page_name().map(|name| Thing::new(Pick::The, Description::Page(name)));
        innermost.within = Some(Box::new(page.or_else(|| place.as_landmark())?));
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
            (NounRole::Event(Predicate::Logs(..)), _) => return Some(self),
            (NounRole::Plain, _) if self.text.is_some() => {
                Predicate::Logs(ConsoleFilter::Any, words(&self.text)?)
            }
            (
                NounRole::Plain | NounRole::Errors,
                Some(Named { name, kind: Some(Kind::Message), tone, saying, .. }),
            ) => {
                let level = match tone {
                    Some(Tone::Error) => ConsoleFilter::Error,
                    Some(Tone::Warning) => ConsoleFilter::Warning,
                    Some(Tone::Success) => return None,
                    None => ConsoleFilter::Any,
                };
                Predicate::Logs(level, words(saying)?.or(name.clone()))
            }
            _ => return None,
        };
        Some(Self {
            denied: self.denied,
            except: self.except,
            ..Self::new(Subject::Console, NounRole::Event(logs))
        })
    }

    /// It, holding a text.
    pub(crate) fn saying(&self, text: Pattern) -> Option<Self> {
        let mut noun = self.clone();
        if self.subject == Subject::Url && self.role == NounRole::Plain {
            noun.role = NounRole::Event(Predicate::Text(TextOp::Shows, text));
            return Some(noun);
        }
        if let (NounRole::Event(Predicate::Logs(_, words @ None)), Pattern::Literal(text)) =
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
            Description::Named(named) if named.saying.is_none() => {
                named.saying = Some(text.clone())
            }
            Description::Named(_) if self.is_item() => {
                return self.such_that(&Details::showing(text));
            }
            _ => return None,
        }
        // Any text is a message, whether or not the page marks it as one.
        let plain = Named { kind: Some(Kind::Message), ..Named::default() };
        noun.text = (self.as_named() == Some(&plain)).then_some(text);
        Some(noun)
    }

    /// It, with a label: `the button "Pay"`, `the task "Milk"`.
    pub(crate) fn called(&self, label: Pattern) -> Option<Self> {
        let (named, Pattern::Literal(name)) =
            (self.as_named().filter(|named| !named.quoted)?, &label)
        else {
            return None;
        };
        let mut noun = self.clone();
        match named {
            Named { kind: None, colour: None, .. } => {
                return Self { text: None, ..self.clone() }.saying(label);
            }
            Named { name: None, tone: None, .. } => {
                noun.thing_mut()?.what = Description::Named(Named {
                    name: Some(name.clone()),
                    quoted: true,
                    ..named.clone()
                });
            }
            _ => return self.saying(label),
        }
        Some(noun)
    }

    /// "The list of users" is the user list, and "a list of 3 users" counts them.
    pub(crate) fn listing(&self, of: Self) -> Option<Self> {
        if matches!(of.role, NounRole::Counted(..)) && !self.denied {
            return Some(of);
        }
        let name = of
            .as_named()
            .filter(|named| !named.quoted && of.role == NounRole::Plain && !of.denied)?
            .name
            .clone();
        let mut noun = self.clone();
        let (list, within) = (self.as_named()?.clone(), of.as_seen()?.within);
        let thing = noun.thing_mut()?;
        (thing.what, thing.within) =
            (Description::Named(Named { name: name.or(list.name.clone()), ..list }), within);
        Some(noun)
    }
}
