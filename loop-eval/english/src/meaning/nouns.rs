//! Several nouns, and how far a "no" or a place reaches among them.

use super::{Noun, NounRole};
use loop_formula::{Condition, Description, Named, Pattern, Pick, Predicate, Subject, Thing};
use loop_formula::{Kind, Tone};

/// Nouns joined by "and" or by "or"; never none.
#[derive(Debug, Clone)]
pub(crate) struct Nouns {
    pub(crate) nouns: Vec<Noun>,
    pub(crate) either: bool,
}

impl From<Noun> for Nouns {
    fn from(noun: Noun) -> Self {
        Self { nouns: vec![noun], either: false }
    }
}

impl Nouns {
    /// Joins nouns with "or" (true), "and" (false) or commas alone. A "no" before the first covers
    /// all that "or" joins; across "and" or commas, only other faults.
    pub(crate) fn join(mut nouns: Vec<Noun>, or: Option<bool>, neither: bool) -> Option<Self> {
        let fault = |noun: &Noun| {
            matches!(noun.text, Some(Pattern::Garbage(_) | Pattern::Placeholder))
                || matches!(noun.role, NounRole::Event(_) | NounRole::Errors)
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
            let bare = noun.role == NounRole::Errors
                || noun.as_named().is_some_and(|named| named.tone == Some(Tone::Warning));
            if logged && bare {
                *noun = noun.clone().logged()?;
            }
            // "No error banners or toasts" are all errors.
            if let Some(Thing {
                what:
                    Description::Named(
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

    /// The texts that they are, if each is one.
    pub(crate) fn texts(&self) -> Option<Vec<Pattern>> {
        let text = |noun: &Noun| {
            let label = || {
                noun.as_named().filter(|_| noun.is_labelled()).and(noun.split()).and_then(
                    |(_, it)| match &it.conditions[..] {
                        [Condition::Is(_, Predicate::Text(_, text))] => Some(text.clone()),
                        _ => None,
                    },
                )
            };
            noun.text
                .clone()
                .or_else(label)
                .filter(|_| !noun.denied && noun.role == NounRole::Plain)
        };
        self.nouns.iter().map(text).collect()
    }

    pub(crate) fn is_denied(&self) -> bool {
        self.nouns.iter().any(|noun| noun.denied)
    }

    /// These after "without".
    pub(crate) fn denied(mut self) -> Option<Self> {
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
    pub(crate) fn stands_alone(&self) -> bool {
        self.nouns.iter().all(|noun| match (&noun.role, noun.as_named()) {
            _ if noun.text.is_some() => {
                !matches!(noun.text, Some(Pattern::Number(_))) || noun.denied
            }
            (NounRole::Event(_) | NounRole::Qualified(..), _) => true,
            (_, Some(named)) => {
                // Of "no scrolling" and "no text wraps", neither is a thing that could be looked for.
                let one_word = !named
                    .name
                    .as_ref()
                    .is_some_and(|name| name.contains(' ') || name.ends_with("ing"));
                let counted = noun.denied || matches!(noun.role, NounRole::Counted(..));
                noun.as_item().is_some_and(|it| it.such_that.is_some())
                    || noun.fresh.is_some() && noun.is_item()
                    || named.tone.is_some()
                    || named.quoted
                    || named.saying.is_some()
                    || (counted
                        && (named.kind.is_some()
                            || one_word
                            || matches!(noun.role, NounRole::Counted(_, 2..))))
            }
            _ => false,
        })
    }

    /// What a later "it" refers to.
    pub(crate) fn referent(&self) -> Noun {
        match self.nouns.as_slice() {
            [noun]
                if matches!(noun.subject, Subject::Page | Subject::Clip)
                    && noun.role != NounRole::Unknown =>
            {
                Noun { plays: noun.plays, ..Noun::page() }
            }
            [noun @ Noun { role: NounRole::Counted(..) | NounRole::All(_), .. }]
                if noun.as_item().is_some() =>
            {
                let all =
                    noun.as_item().map(|it| Subject::Thing(Thing { pick: Pick::Every, ..it }));
                all.map_or_else(Noun::unknown, |all| Noun {
                    plural: true,
                    ..Noun::new(all, NounRole::Plain)
                })
            }
            [noun] if !noun.denied => {
                let mut noun =
                    Noun { ignored: Vec::new(), ..super::change::settle_new(noun, false) };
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
