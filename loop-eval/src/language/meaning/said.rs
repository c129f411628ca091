//! What a verb means for the sort of subject that it is said of.

use super::fact::{Fact, alternatives, facts, over};
use super::property::{property, shows};
use super::{Aspect, Noun, Nouns, Role, Said};
use crate::claim::{
    Comparison, Level, Named, Operand, Ordinal, Outcome, Pattern, Pick, Predicate as P,
    RequestFilter, State, Subject, TextOp, Trend,
};
use crate::kind::Kind;
use crate::language::words::has;
use crate::number::Quantity;

/// Names of things that are a number.
const FIGURES: &str =
    "score count counter timer countdown clock time total points level combo streak";

/// Of these, garbage is not one: a page with `NaN°` does not show "a temperature".
const VALUES: &str = "number id code name total subtotal balance score count temperature eta \
    rating reference estimate percentage";

/// Names of what a user goes through, page by page.
const FLOWS: &str =
    "wizard flow checkout login signup sign-in sign-up registration payment booking";

/// Words that a page prints to say how something stands.
const STANDINGS: &str = "free paid unpaid pending shipped delivered approved cancelled canceled \
    online offline connected disconnected refunded archived published overdue";

pub(super) fn of_noun(noun: &Noun, said: &Said) -> Option<Vec<Fact>> {
    let is = |predicate, aspect| property(noun, predicate, false, aspect);
    let page = noun.subject == Subject::Page && noun.role == Role::Plain;
    let viewer = matches!(noun.role, Role::Viewer | Role::Player);
    let spinner = || Noun::of_kind(Kind::Spinner, None);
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
            let last = of_noun(noun, to)?.into_iter().map(|fact| match fact.aspect {
                Aspect::State => Fact { aspect: Aspect::Final, ..fact },
                _ => fact,
            });
            Some(earlier.chain(last).collect())
        }
        (Said::In(inner, place), _) if page && noun.denied && place.subject == Subject::Console => {
            let thrown = matches!(**inner, Said::Is(_, _, Aspect::Event));
            of_noun(noun, if thrown { &Said::Errs } else { &Said::Logged })
        }
        (Said::Ends(Outcome::Fails), _) if page && noun.denied => {
            let failed = RequestFilter { method: None, url: None, outcome: Outcome::Fails };
            Some(vec![Fact::new(Subject::Network, P::Requests(failed), false, Aspect::Fault)])
        }
        (Said::In(inner, place), _)
            if place.plays && matches!(**inner, Said::Is(P::Visible, false, Aspect::State)) =>
        {
            is(P::Visible, Aspect::Presence)
        }
        (Said::In(inner, place), _) => {
            of_noun(&noun.clone().within(place).filter(|_| !viewer)?, inner)
        }
        (Said::Of(objects, inner), _) if !noun.denied => facts(objects, inner),
        (Said::Ends(outcome), Role::Request { .. }) => Some(request(noun, *outcome)),
        (Said::Completes, Role::Request { .. }) => Some(request(noun, Outcome::Succeeds)),
        (Said::Exists(list), Role::There) => {
            over(list, |object| property(object, P::Visible, false, Aspect::Event))
        }
        (Said::Shows(list, aspect), _) => over(list, |object| {
            let mut facts = shows(noun, object, aspect)?;
            let is_some = object.as_thing().is_some_and(|thing| thing.pick == Pick::Any);
            if is_some && object.is_called(VALUES) && !object.genuine && !noun.denied {
                facts.extend(facts.first().and_then(Fact::soundness));
            }
            Some(facts)
        }),
        (Said::Logs(list), _) if page || viewer || noun.subject == Subject::Console => {
            over(list, |object| {
                property(&object.clone().logged()?, P::Visible, false, Aspect::Event)
            })
        }
        (Said::Errs, _) if page => Some(vec![Fact::new(
            Subject::Console,
            P::Logs(Level::Error, None),
            false,
            Aspect::Fault,
        )]),
        (Said::Logged, _) if noun.subject == Subject::Page && noun.denied => {
            Some(vec![Fact::new(Subject::Console, P::Logs(Level::Any, None), false, Aspect::Fault)])
        }
        (Said::Logged, _) => property(&noun.clone().logged()?, P::Visible, false, Aspect::Event),
        (Said::Is(P::Empty, false, _), _) if noun.subject == Subject::Console => {
            Some(vec![Fact::never(Subject::Console, P::Logs(Level::Any, None))])
        }
        (Said::Clean, _) if noun.subject == Subject::Console => {
            Some(vec![Fact::never(Subject::Console, P::Logs(Level::Error, None))])
        }
        (Said::Arrives(place, aspect), _) if page || viewer || noun.is_called(FLOWS) => {
            match &place.text {
                Some(Pattern::Literal(path)) if path.contains(['/', '#']) => Some(vec![Fact::new(
                    Subject::Url,
                    P::Text(TextOp::Shows, Pattern::Literal(path.clone())),
                    false,
                    Aspect::State,
                )]),
                _ if place.subject == Subject::Url => {
                    property(place, P::Visible, false, Aspect::State)
                }
                _ => place
                    .as_thing()
                    .and_then(|_| property(place, P::Visible, false, aspect.clone())),
            }
        }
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
        (Said::Stuck, _)
            if spins
                || noun.text.is_some()
                || matches!(
                    noun.kind(),
                    Some(Kind::Message | Kind::Toast | Kind::Banner | Kind::Dialog)
                ) =>
        {
            is(P::Visible, Aspect::Final)
        }
        (Said::Stuck, _) if (page && !noun.plays) || noun.is_called(FLOWS) => {
            property(&spinner(), P::Visible, false, Aspect::Final)
        }
        (Said::Stuck, _) => is(P::Frozen, Aspect::Bound),
        (Said::Turns(next), _) if matches!(noun.text, Some(Pattern::Literal(_))) => {
            let earlier = is(P::Visible, Aspect::Earlier)?.pop()?;
            Some(
                [vec![earlier], facts(next, &Said::Is(P::Visible, false, Aspect::State))?].concat(),
            )
        }
        (Said::Only(list), _) => only(noun, list),
        (Said::Ranks(which, place), _) => {
            let part = if place.kind() == Some(Kind::Table) { Kind::Row } else { Kind::Item };
            let mut item = Noun::of_kind(part, None).within(place)?;
            item.thing_mut()?.pick = Pick::At(*which);
            property(&item, P::Text(TextOp::Shows, noun.text.clone()?), false, Aspect::State)
        }
        (Said::Stops, Role::Event(P::Moves(_))) => of_noun(&Noun::page(), said),
        (Said::Stops, _) if spins => of_noun(noun, &Said::Settles),
        (Said::Stops, _) if !noun.is_called(FIGURES) => is(P::Frozen, Aspect::Bound),
        (Said::Kept, _) if spins => of_noun(noun, &Said::Stuck),
        (Said::Kept, _)
            if noun.text.is_some()
                || !matches!(noun.kind(), None | Some(Kind::Field | Kind::Dropdown)) =>
        {
            is(P::Visible, Aspect::Final)
        }
        (Said::Kept, _) => property(noun, P::Changes(Trend::Any, None), true, Aspect::Event),
        (Said::Resets | Said::Zeroes, _) if noun.is_called(FIGURES) => {
            let zero = P::Compares(
                Comparison::Equal,
                Operand::Number(Quantity { value: 0.0, unit: None }),
            );
            let (zero, falls) = (
                is(zero, Aspect::State)?.pop()?,
                is(P::Changes(Trend::Down, None), Aspect::Event)?.pop()?,
            );
            Some(vec![zero.beside(false), falls.beside(true)])
        }
        (Said::Resets, _) => is(P::Empty, Aspect::State),
        (Said::Genuine, _) => genuine(noun),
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
        (Said::Is(P::Visible, false, Aspect::Appearance) | Said::Loads, _)
            if noun.kind() == Some(Kind::Image)
                && noun
                    .as_thing()
                    .is_some_and(|it| it.pick == Pick::Every || matches!(said, Said::Loads)) =>
        {
            let whole = property(noun, P::State(State::Broken), true, Aspect::Fault)?
                .into_iter()
                .map(|fact| fact.beside(false));
            Some(is(P::Visible, Aspect::Appearance)?.into_iter().chain(whole).collect())
        }
        (Said::Word(word), _)
            if has(STANDINGS, word)
                && !noun.is_called("status state mode theme")
                && noun.text.is_none() =>
        {
            is(P::Text(TextOp::Shows, Pattern::Literal(word.clone())), Aspect::State)
        }
        (Said::Word(word), _) if noun.is_called("status state mode theme") => {
            is(P::Text(TextOp::Is, Pattern::Literal(word.clone())), Aspect::State)
        }
        // A message is cleared by taking it away.
        (Said::Is(P::Empty, false, _), _)
            if spins || noun.as_named().is_some_and(|named| named.tone.is_some()) =>
        {
            is(P::Gone, Aspect::Departure)
        }
        // "The results are empty" is about their list.
        (Said::Is(P::Empty, opposite, aspect), _)
            if noun.plural && noun.is_called("result suggestion match") =>
        {
            property(
                &Noun::of_kind(Kind::List, None).listing(noun.clone())?,
                P::Empty,
                *opposite,
                aspect.clone(),
            )
        }
        (Said::Is(predicate, opposite, aspect), _) => {
            property(noun, predicate.clone(), *opposite, aspect.clone())
        }
        _ => None,
    }
}

/// That a list has these texts and no other items. One text may be that of several items.
fn only(place: &Noun, list: &Nouns) -> Option<Vec<Fact>> {
    let part = match place.kind()? {
        Kind::Table => Kind::Row,
        Kind::List => Kind::Item,
        _ => return None,
    };
    let is_text = |noun: &Noun| matches!(noun.text, Some(Pattern::Literal(_))) && !noun.denied;
    if list.either || !list.nouns.iter().all(is_text) {
        return None;
    }
    let items = Noun::of_kind(part, None).within(place)?;
    let is_listed = |pick| {
        let mut item = items.clone();
        item.thing_mut()?.pick = pick;
        let shows = |text| property(&item, P::Text(TextOp::Shows, text), false, Aspect::State);
        alternatives(list.nouns.iter().map(|it| shows(it.text.clone()?)).collect::<Option<_>>()?)
    };
    let no_others = match list.nouns.len() {
        1 => is_listed(Pick::Every)?,
        // The count alone would let a stranger stand beside "Oat milk", which also shows "Milk".
        count => {
            let counted = Noun { role: Role::Counted(Comparison::Equal, count), ..items.clone() };
            let places = (1..=count).map(|place| is_listed(Pick::At(Ordinal::Nth(place))));
            let counted = property(&counted, P::Visible, false, Aspect::State);
            std::iter::once(counted).chain(places).collect::<Option<Vec<_>>>()?.concat()
        }
    };
    let each = of_noun(place, &Said::Shows(list.clone(), Aspect::State))?;
    Some(each.into_iter().chain(no_others).map(|fact| fact.beside(false)).collect())
}

/// That a thing has a value, which is neither garbage nor a placeholder.
fn genuine(noun: &Noun) -> Option<Vec<Fact>> {
    let shows = |text| P::Text(TextOp::Shows, text);
    let mut facts = Vec::new();
    for fault in [P::Empty, shows(Pattern::Placeholder), shows(Pattern::Garbage(None))] {
        let fact = property(noun, fault, true, Aspect::State)?.pop()?;
        facts.push(Fact { aspect: Aspect::State, ..fact.beside(false) });
    }
    noun.as_thing().map(|_| facts)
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
