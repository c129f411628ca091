//! What a predicate means for a subject.

use super::{Aspect, Noun, Nouns, Role, Said};
use crate::claim::{
    Comparison, Condition, Level, Named, Operand, Outcome, Pattern, Pick, Predicate as P,
    RequestFilter, State, Subject, TextOp, Thing, What,
};
use crate::colour::Colour;
use crate::kind::Kind;
use crate::language::inflect::singular;
use crate::number::Quantity;

/// A statement that lacks only its when.
#[derive(Debug, Clone)]
pub(in crate::language) struct Fact {
    /// Alternatives: a condition, and whether its opposite was said.
    pub(super) atoms: Vec<(Condition, bool)>,
    pub(super) aspect: Aspect,
    /// Whether a "no" before its noun denies it.
    pub(super) denied: bool,
    /// For a fact that only comes along with another, whether that must be negated or affirmed.
    pub(super) only_if_negated: Option<bool>,
}

impl Fact {
    fn new(subject: Subject, predicate: P, opposite: bool, aspect: Aspect) -> Self {
        let atoms = vec![(Condition::Is(subject, predicate), opposite)];
        Self { atoms, aspect, denied: false, only_if_negated: None }
    }

    fn never(subject: Subject, predicate: P) -> Self {
        Self::new(subject, predicate, true, Aspect::Fault)
    }

    fn beside(self, negated: bool) -> Self {
        Self { only_if_negated: Some(negated), ..self }
    }

    pub(in crate::language) fn is_fault(&self) -> bool {
        matches!(self.aspect, Aspect::Fault | Aspect::Vanishing)
            || matches!(
                self.atoms.first(),
                Some((Condition::Is(_, P::Frozen | P::Compares(Comparison::Less, _)), false))
            )
    }

    pub(in crate::language) fn is_presence(&self) -> bool {
        matches!(self.atoms.as_slice(), [(Condition::Is(Subject::Thing(_), P::Visible), false)])
    }

    pub(in crate::language) fn compares_things(&self) -> bool {
        matches!(self.atoms.first(), Some((Condition::Is(_, P::Compares(_, Operand::Value(_))), _)))
    }
}

const SPINNER: Named = Named {
    name: None,
    quoted: false,
    kind: Some(Kind::Spinner),
    tone: None,
    colour: None,
    saying: None,
};

/// The facts that saying something of some subjects makes, if it makes sense.
pub(in crate::language) fn facts(subjects: &Nouns, said: &Said) -> Option<Vec<Fact>> {
    over(subjects, |noun| of_noun(noun, said))
}

fn over(list: &Nouns, each: impl Fn(&Noun) -> Option<Vec<Fact>>) -> Option<Vec<Fact>> {
    let mut groups = Vec::new();
    for noun in &list.nouns {
        let mut facts = each(noun)?;
        for fact in facts.iter_mut().filter(|_| noun.denied) {
            if std::mem::replace(&mut fact.denied, true) {
                return None;
            }
        }
        groups.push(facts);
    }
    if list.either { alternatives(groups) } else { Some(groups.concat()) }
}

/// Joins the main fact of each group with "or".
fn alternatives(groups: Vec<Vec<Fact>>) -> Option<Vec<Fact>> {
    let count = groups.len();
    let (main, mut extra): (Vec<_>, Vec<_>) =
        groups.concat().into_iter().partition(|fact| fact.only_if_negated.is_none());
    let mut joined = main.first().filter(|_| main.len() == count)?.clone();
    for fact in &main[1..] {
        if fact.denied != joined.denied || fact.atoms.is_empty() || joined.atoms.is_empty() {
            return None;
        }
        joined.atoms.extend(fact.atoms.iter().cloned());
        if fact.aspect == Aspect::Fault {
            joined.aspect = Aspect::Fault;
        }
    }
    extra.retain(|fact| fact.only_if_negated == Some(true));
    Some([vec![joined], extra].concat())
}

fn of_noun(noun: &Noun, said: &Said) -> Option<Vec<Fact>> {
    let is = |predicate, aspect| property(noun, predicate, false, aspect);
    let page = noun.subject == Subject::Page && noun.role == Role::Plain;
    let viewer = matches!(noun.role, Role::Viewer | Role::Player);
    let spinner = || Noun::named(SPINNER);
    let spins = matches!(noun.kind(), Some(Kind::Spinner)) || noun.is_called("loading");
    match (said, &noun.role) {
        (_, Role::Unknown) => None,
        (Said::Either(saids), _) => {
            alternatives(saids.iter().map(|said| of_noun(noun, said)).collect::<Option<_>>()?)
        }
        (Said::Both(first, second), _) => {
            Some([of_noun(noun, first)?, of_noun(noun, second)?].concat())
        }
        (Said::Besides(main, granted), _) => {
            let granted = of_noun(noun, granted)?.into_iter().map(|fact| fact.beside(false));
            Some(granted.chain(of_noun(noun, main)?).collect())
        }
        (Said::FromTo(from, to), _) => {
            let earlier = of_noun(noun, from)?
                .into_iter()
                .map(|fact| Fact { aspect: Aspect::Earlier, ..fact.beside(false) });
            Some(earlier.chain(of_noun(noun, to)?).collect())
        }
        (Said::In(inner, place), _) => {
            of_noun(&noun.clone().within(place).filter(|_| !viewer)?, inner)
        }
        (Said::Ends(outcome), Role::Request { .. }) => Some(request(noun, *outcome)),
        (Said::Completes, Role::Request { .. }) => Some(request(noun, Outcome::Succeeds)),
        (Said::Exists(list), Role::There) => {
            over(list, |object| property(object, P::Visible, false, Aspect::Event))
        }
        (Said::Shows(list, aspect), _) => over(list, |object| shows(noun, object, aspect)),
        (Said::Logs(list), _) if page || viewer || noun.subject == Subject::Console => {
            over(list, |object| {
                property(&object.clone().logged()?, P::Visible, false, Aspect::Event)
            })
        }
        (Said::Logged, _) if noun.subject == Subject::Page && noun.denied => {
            Some(vec![Fact::new(Subject::Console, P::Logs(Level::Any, None), false, Aspect::Fault)])
        }
        (Said::Logged, _) => property(&noun.clone().logged()?, P::Visible, false, Aspect::Event),
        (Said::Clean, _) if noun.subject == Subject::Console => {
            Some(vec![Fact::never(Subject::Console, P::Logs(Level::Error, None))])
        }
        (Said::Arrives(place, aspect), _) if page || viewer => match &place.text {
            Some(Pattern::Literal(path)) if path.contains(['/', '#']) => Some(vec![Fact::new(
                Subject::Url,
                P::Text(TextOp::Shows, Pattern::Literal(path.clone())),
                false,
                Aspect::State,
            )]),
            _ if place.subject == Subject::Url => property(place, P::Visible, false, Aspect::State),
            _ => place.as_thing().and_then(|_| property(place, P::Visible, false, aspect.clone())),
        },
        (Said::Can(flow), Role::Viewer) => Some(vec![completion(flow.clone(), false)]),
        (Said::Completes, Role::Viewer) => Some(vec![completion("login".to_owned(), false)]),
        (Said::Completes | Said::Settles, _) if spins => {
            property(&spinner(), P::Visible, true, Aspect::Final)
                .filter(|_| noun.kind().is_none())
                .or_else(|| is(P::Gone, Aspect::Departure))
        }
        (Said::Completes, _) => Some(vec![completion(flow(noun)?, false)]),
        (Said::Ends(Outcome::Fails), _) => Some(vec![completion(flow(noun)?, true)]),
        (Said::Settles, _) if page => property(&spinner(), P::Visible, true, Aspect::Final),
        (Said::Stuck, _) if spins || noun.text.is_some() => is(P::Visible, Aspect::Final),
        (Said::Stuck, _) if page => property(&spinner(), P::Visible, false, Aspect::Final),
        (Said::Stuck, _) => is(P::Frozen, Aspect::Bound),
        (Said::Smooth, _) => {
            let frozen = property(noun, P::Frozen, true, Aspect::Fault)?
                .into_iter()
                .map(|fact| fact.beside(false));
            Some(is(P::Moves(None), Aspect::Event)?.into_iter().chain(frozen).collect())
        }
        (Said::Reaches(goal), _) => {
            let falls = goal.value == 0.0 || noun.is_called("countdown health hp lives ammo fuel");
            let how = if falls { Comparison::AtMost } else { Comparison::AtLeast };
            is(P::Compares(how, Operand::Number(goal.clone())), Aspect::Event)
        }
        (Said::SortedBy(key, order), _) => {
            let mut keys = Noun::named(Named { name: Some(key.clone()), ..Named::default() });
            keys.thing_mut()?.pick = Pick::Every;
            property(&keys, P::Sorted(*order), false, Aspect::State)
                .filter(|_| noun.as_thing().is_some())
        }
        (Said::Is(P::Visible, false, Aspect::Appearance), _)
            if noun.kind() == Some(Kind::Image)
                && noun.as_thing().is_some_and(|thing| thing.pick == Pick::Every) =>
        {
            let whole = property(noun, P::State(State::Broken), true, Aspect::Fault)?
                .into_iter()
                .map(|fact| fact.beside(false));
            Some(is(P::Visible, Aspect::Appearance)?.into_iter().chain(whole).collect())
        }
        (Said::Word(word), _) if noun.is_called("status state mode theme") => {
            is(P::Text(TextOp::Is, Pattern::Literal(word.clone())), Aspect::State)
        }
        (Said::Is(predicate, opposite, aspect), _) => {
            property(noun, predicate.clone(), *opposite, aspect.clone())
        }
        _ => None,
    }
}

fn completion(flow: String, fails: bool) -> Fact {
    Fact {
        atoms: Vec::new(),
        aspect: Aspect::Completion(flow),
        denied: fails,
        only_if_negated: None,
    }
}

/// The name of the flow that a noun stands for.
fn flow(noun: &Noun) -> Option<String> {
    let named = noun
        .as_named()
        .filter(|named| named.colour.is_none() && named.saying.is_none() && !noun.denied)?;
    match named.kind {
        None => named
            .name
            .as_ref()
            .map(|name| name.trim_end_matches(" flow").trim_end_matches(" process").to_owned()),
        Some(Kind::Form) => Some(named.name.clone().unwrap_or_else(|| "form".to_owned())),
        Some(_) => None,
    }
}

fn request(noun: &Noun, outcome: Outcome) -> Vec<Fact> {
    let Role::Request { method, url, all } = &noun.role else { return Vec::new() };
    let ends =
        |outcome| P::Requests(RequestFilter { method: method.clone(), url: url.clone(), outcome });
    let main = Fact::new(Subject::Network, ends(outcome), false, Aspect::Event);
    let none_fails = Fact::never(Subject::Network, ends(Outcome::Fails));
    match outcome {
        Outcome::Succeeds | Outcome::Status(..400, _) if *all => {
            vec![main, none_fails.beside(false)]
        }
        _ => vec![main],
    }
}

/// That a subject shows or has an object.
fn shows(noun: &Noun, object: &Noun, aspect: &Aspect) -> Option<Vec<Fact>> {
    let seen = |object: &Noun, aspect| property(object, P::Visible, false, aspect);
    let held = if *aspect == Aspect::Appearance { Aspect::Bound } else { Aspect::State };
    let bare =
        object.as_seen().is_some_and(|thing| thing.within.is_none()) && object.role == Role::Plain;
    match (&noun.subject, &noun.role) {
        (Subject::Page | Subject::Clip, Role::Plain | Role::Viewer | Role::Player)
        | (_, Role::NamedPage) => {
            if let Some(Named { colour: Some(colour), kind: None, .. }) =
                object.as_named().filter(|_| object.is_called("background backdrop"))
            {
                return Some(vec![Fact::new(
                    Subject::Background,
                    P::Coloured(*colour),
                    false,
                    Aspect::State,
                )]);
            }
            seen(object, if *aspect == Aspect::State { Aspect::Presence } else { aspect.clone() })
        }
        (Subject::Console | Subject::Network, Role::Plain) => {
            seen(&object.clone().within(noun)?, Aspect::Event)
        }
        _ if bare && object.text.is_some() => {
            property(noun, P::Text(TextOp::Shows, object.text.clone()?), false, held)
        }
        (Subject::Thing(_), _) => {
            let caption = matches!(
                noun.kind(),
                Some(
                    Kind::Badge
                        | Kind::Label
                        | Kind::Heading
                        | Kind::Button
                        | Kind::Toast
                        | Kind::Message
                )
            ) || noun.is_called("counter count total");
            match object.role {
                Role::Counted(Comparison::Equal, count) if caption => property(
                    noun,
                    P::Text(
                        TextOp::Shows,
                        Pattern::Number(Quantity { value: count as f64, unit: None }),
                    ),
                    false,
                    held,
                ),
                _ if object.denied && matches!(object.kind(), Some(Kind::Item | Kind::Row)) => {
                    seen(
                        &object.clone().within(&Noun { denied: false, ..noun.clone() })?,
                        Aspect::State,
                    )
                }
                _ => seen(
                    &object.clone().within(&Noun { denied: false, ..noun.clone() })?,
                    if *aspect == Aspect::State && object.role != Role::Errors {
                        Aspect::State
                    } else {
                        aspect.clone()
                    },
                ),
            }
        }
        _ => None,
    }
}

/// That a predicate, or its opposite, holds of a noun.
fn property(noun: &Noun, predicate: P, opposite: bool, aspect: Aspect) -> Option<Vec<Fact>> {
    let one =
        |subject, predicate, aspect| Some(vec![Fact::new(subject, predicate, opposite, aspect)]);
    let counted = || noun.as_seen().map(|thing| Subject::Thing(Thing { pick: Pick::Any, ..thing }));
    match (&noun.role, predicate) {
        (Role::Event(P::HasSound), P::Visible) => one(Subject::Clip, P::HasSound, Aspect::State),
        (Role::Event(event), P::Visible) => one(noun.subject.clone(), event.clone(), Aspect::Fault),
        (Role::Event(event), P::Lasts(how, time)) => {
            one(noun.subject.clone(), event.clone(), Aspect::Lasting(how, time))
        }
        (Role::Qualified(quality, opposed), P::Visible) if !opposite => {
            let mut thing = noun.as_seen()?;
            thing.pick = if *quality == P::Unique { Pick::Every } else { Pick::Any };
            Some(vec![Fact::new(Subject::Thing(thing), quality.clone(), *opposed, Aspect::Fault)])
        }
        (Role::Qualified(quality @ P::State(_), opposed), P::Text(TextOp::Is, label))
            if !opposite =>
        {
            let named = Noun { role: Role::Plain, ..noun.clone() }.called(label)?;
            property(&named, quality.clone(), *opposed, aspect)
        }
        (Role::Counted(how, count), P::Visible) if !opposite => {
            let number = Operand::Number(Quantity { value: *count as f64, unit: None });
            let mut thing = Noun { role: Role::Plain, ..noun.clone() };
            if noun.is_called("lives points coins hearts likes votes credits") {
                let tally = thing.thing_mut()?;
                (tally.pick, tally.within) = (Pick::The, None);
                return one(thing.subject, P::Compares(*how, number), Aspect::State);
            }
            if let Some(Thing {
                what: What::Named(Named { name: Some(name), kind: None, quoted: false, .. }),
                ..
            }) = thing.thing_mut()
            {
                *name = singular(name).unwrap_or(name.clone());
            }
            let aspect = if *how == Comparison::Equal { Aspect::State } else { Aspect::Bound };
            one(Subject::Thing(thing.as_seen()?), P::Count(*how, number), aspect)
        }
        (Role::NumberOf, P::Compares(how, operand)) => {
            one(counted()?, P::Count(how, operand), aspect)
        }
        (Role::FrameRate, P::Compares(how, Operand::Number(rate))) => {
            one(Subject::Clip, P::FrameRate(how, rate.value), Aspect::State)
        }
        (
            Role::Plain | Role::Measure | Role::FrameRate,
            measure @ (P::Lasts(..) | P::Resolution(..) | P::FrameRate(..) | P::HasSound),
        ) if matches!(noun.subject, Subject::Page | Subject::Clip) => {
            one(Subject::Clip, measure, Aspect::State)
        }
        (Role::Errors, P::Visible) if aspect == Aspect::Event => {
            let logged =
                Fact::new(Subject::Console, P::Logs(Level::Error, None), opposite, Aspect::Fault);
            Some(vec![
                Fact::new(counted()?, P::Visible, opposite, Aspect::Fault),
                logged.beside(true),
            ])
        }
        (Role::Plain | Role::Errors | Role::NamedPage, predicate) => {
            let (subject, predicate, aspect) = fit(noun, predicate, aspect)?;
            one(subject, predicate, aspect)
        }
        _ => None,
    }
}

/// The subject, predicate and aspect that a plain noun and a predicate come to.
fn fit(noun: &Noun, predicate: P, aspect: Aspect) -> Option<(Subject, P, Aspect)> {
    let garbage = |text: &Pattern| matches!(text, Pattern::Garbage(_) | Pattern::Placeholder);
    let aspect = match &predicate {
        P::Text(_, text) if garbage(text) => Aspect::Fault,
        P::Visible if noun.text.as_ref().is_some_and(garbage) && aspect != Aspect::Final => {
            Aspect::Fault
        }
        P::Visible if aspect == Aspect::Event => Aspect::Presence,
        _ => aspect,
    };
    let picture = noun.kind() == Some(Kind::Canvas)
        && matches!(predicate, P::Empty | P::Coloured(Colour::Black) | P::Flickers(_) | P::Frozen);
    let all_text = predicate == P::Readable
        && noun.as_named().is_some_and(|named| named.name.as_deref() == Some("text"));
    if picture || all_text {
        return fit(
            &Noun::page(),
            predicate,
            if all_text && aspect == Aspect::Presence { Aspect::State } else { aspect },
        );
    }
    let subject = noun.subject.clone();
    match (&noun.subject, predicate) {
        (Subject::Thing(_), predicate) => fit_thing(noun, predicate, aspect),
        (Subject::Page, P::Coloured(Colour::Black) | P::Black) => {
            Some((subject, P::Black, Aspect::Fault))
        }
        (Subject::Page, P::Empty | P::Blank) => Some((subject, P::Blank, Aspect::Fault)),
        (Subject::Page, P::Text(TextOp::Is, text)) if garbage(&text) => {
            Some((Subject::Thing(Noun::text(text).as_seen()?), P::Visible, aspect))
        }
        (Subject::Page, P::Visible) if noun.denied => None,
        (
            Subject::Page,
            predicate @ (P::Visible
            | P::Coloured(_)
            | P::Moves(_)
            | P::Flickers(_)
            | P::Frozen
            | P::Crashes
            | P::Readable),
        ) => Some((subject, predicate, aspect)),
        (Subject::Page, P::Changes(crate::claim::Trend::Any, None)) => {
            Some((subject, P::Moves(None), aspect))
        }
        (Subject::Background, predicate @ (P::Coloured(_) | P::Flickers(_)))
        | (Subject::Url | Subject::Title, predicate @ (P::Text(..) | P::Changes(..) | P::Empty)) => {
            Some((subject, predicate, aspect))
        }
        _ => None,
    }
}

fn fit_thing(noun: &Noun, predicate: P, aspect: Aspect) -> Option<(Subject, P, Aspect)> {
    let (predicate, aspect) = match predicate {
        P::Lasts(how, time) => (P::Visible, Aspect::Lasting(how, time)),
        P::Resolution(..) | P::FrameRate(..) | P::HasSound | P::Crashes | P::Black => return None,
        P::Flickers(_) if noun.text.is_some() && aspect == Aspect::Fault => {
            (P::Visible, Aspect::Fault)
        }

        predicate => (predicate, aspect),
    };
    let seen = matches!(predicate, P::Visible | P::Gone | P::Vanishes);
    let placed = matches!(
        predicate,
        P::Readable
            | P::Beside(..)
            | P::At(_)
            | P::Moves(_)
            | P::Coloured(_)
            | P::State(State::InView)
    );
    let every = matches!(&noun.subject, Subject::Thing(thing) if thing.pick == Pick::Every);
    let thing = if (seen && !(every && predicate == P::Gone)) || (placed && noun.text.is_some()) {
        noun.as_seen()?
    } else {
        Noun { denied: false, ..noun.clone() }.as_thing()?
    };
    // What comes and goes by its nature has nothing to be at the end.
    let passing =
        matches!(noun.kind(), Some(Kind::Toast | Kind::Message | Kind::Tooltip | Kind::Dialog));
    let aspect = match (&predicate, aspect) {
        (P::Text(..) | P::Coloured(_) | P::At(_), Aspect::State | Aspect::Bound) if passing => {
            Aspect::Appearance
        }
        (_, aspect) => aspect,
    };
    Some((Subject::Thing(thing), predicate, aspect))
}
