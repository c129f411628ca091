//! What a verb means for the sort of subject that it is said of.

use loop_formula::{
    Comparison, Condition, ConsoleFilter, Kind, ListMatch, Operand, Ordinal, Pattern, Pick,
    Predicate as P, RequestFilter, RequestOutcome, State, Subject, TextOp,
};

use super::fact::{Fact, alternatives, facts, over};
use super::item::{self, bound, such};
use super::network::request;
use super::property::{property, shows};
use super::{Aspect, Details, Noun, NounClass, NounRole, Nouns, Said, change, network};

pub(super) fn of_noun(noun: &Noun, said: &Said) -> Option<Vec<Fact>> {
    let is = |predicate, aspect| property(noun, predicate, false, aspect);
    let page = noun.subject == Subject::Page && noun.role == NounRole::Plain;
    let viewer = matches!(noun.role, NounRole::Viewer | NounRole::Player);
    let spinner = || Noun::of_kind(Kind::Spinner, None);
    let spins =
        matches!(noun.kind(), Some(Kind::Spinner)) || noun.head().is_some_and(|it| it == "loading");
    let is_process = noun.is_of(NounClass::Process) && noun.kind().is_none();
    let pick = if let Subject::Thing(thing) = &noun.subject { Some(thing.pick) } else { None };
    if let Some(facts) = is_of_one_item(noun, said).then(|| bound(noun, said)).flatten() {
        return Some(facts);
    }
    match (said, &noun.role) {
        (_, NounRole::Unknown) => None,
        (_, NounRole::All(count)) => item::all_of(noun, Comparison::Equal, *count, said),
        (
            Said::SortedBy(..) | Said::Lists(..) | Said::Loads | Said::Is(P::Sorted(_), ..),
            NounRole::Counted(how, count),
        ) => item::all_of(noun, *how, *count, said),
        (Said::OfItem(inner, is_loose), _) => {
            let is_plain = noun.kind().is_some() || pick != Some(Pick::The) && noun.text.is_none();
            of_noun(noun, inner).filter(|_| noun.is_item() && (is_plain || *is_loose))
        }
        (Said::Such(details), _) => such(noun, details),
        (Said::With(inner, details), _)
            if noun.is_item() || matches!(noun.kind(), None | Some(Kind::Form | Kind::Dialog)) =>
        {
            let is_rank = |said: &Said| matches!(said, Said::Ranks(_));
            if is_rank(inner) || matches!(&**inner, Said::In(inner, _) if is_rank(inner)) {
                let placed = if let Said::In(_, place) = &**inner {
                    noun.clone().within(place)?
                } else {
                    noun.clone()
                };
                return Some([of_noun(noun, inner)?, such(&placed, details)?].concat());
            }
            let mut narrowed = noun.such_that(details)?;
            narrowed.plural |= pick == Some(Pick::The);
            let mut facts = of_noun(&narrowed, inner)?;
            facts.first_mut()?.ignored.extend(details.ignored.clone());
            Some(facts)
        }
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
        (Said::Ends(RequestOutcome::Fails), _) if page && noun.denied => {
            let failed = RequestFilter::ending(RequestOutcome::Fails);
            Some(vec![Fact::new(Subject::Network, P::Requests(failed), false, Aspect::Fault)])
        }
        (Said::In(inner, place), _)
            if place.plays && matches!(**inner, Said::Is(P::Visible, false, Aspect::State)) =>
        {
            is(P::Visible, Aspect::Presence)
        }
        (Said::In(inner, place), _)
            if matches!(
                (&**inner, &noun.text, place.kind()),
                (Said::Ranks(_), Some(_), Some(Kind::List | Kind::Table))
            ) =>
        {
            let Said::Ranks(which) = **inner else { return None };
            let part = if place.kind() == Some(Kind::Table) { Kind::Row } else { Kind::Item };
            let mut item = Noun::of_kind(part, None).within(place)?;
            item.thing_mut()?.pick = Pick::At(which);
            property(&item, P::Text(TextOp::Shows, noun.text.clone()?), false, Aspect::State)
        }
        // That all of them are in a place leaves none outside it.
        (Said::In(inner, place), NounRole::Plain)
            if matches!(**inner, Said::Is(P::Visible, false, Aspect::State))
                && pick == Some(Pick::Every)
                && !noun.plural
                && place.as_thing().is_some() =>
        {
            let all = Operand::CountOf(noun.any()?);
            let inside = Subject::Thing(noun.clone().within(place)?.any()?);
            let counted = Fact::new(inside, P::Count(Comparison::Equal, all), false, Aspect::State)
                .beside(false);
            Some([of_noun(&noun.clone().within(place)?, inner)?, vec![counted]].concat())
        }
        // What is among some things is one of them.
        (Said::In(inner, place), NounRole::Plain)
            if matches!(**inner, Said::Is(P::Visible, false, _))
                && place.plural
                && place.fresh.is_none()
                && place.kind().is_none()
                && !place.is_labelled()
                && matches!(noun.text, Some(Pattern::Literal(_))) =>
        {
            of_noun(&Noun { denied: noun.denied, ..place.saying(noun.text.clone()?)? }, inner)
        }
        (Said::In(inner, place), _) => {
            let placed = noun.clone().within(place).filter(|_| !viewer)?;
            let mut facts = of_noun(&placed, inner)?;
            facts.first_mut()?.ignored.extend(placed.ignored);
            Some(facts)
        }
        (Said::Holds(objects, inner), _) => {
            let holder = Noun { denied: false, ..noun.clone() };
            facts(objects, &if page || viewer { (**inner).clone() } else { held(inner, &holder)? })
        }
        (Said::Of(objects, inner), _) if !noun.denied => facts(objects, inner),
        (Said::Ends(outcome), NounRole::Request { .. }) => {
            request(noun, &RequestFilter::ending(*outcome))
        }
        (Said::Ends(outcome @ RequestOutcome::Status(..)), _) => {
            request(noun, &RequestFilter::ending(*outcome))
        }
        (Said::Completes, NounRole::Request { .. }) => {
            request(noun, &RequestFilter::ending(RequestOutcome::Succeeds))
        }
        (Said::Sent(more), _) => request(noun, more),
        (Said::Is(P::Visible, false, Aspect::Event), NounRole::Request { .. }) => {
            request(noun, &RequestFilter::ending(RequestOutcome::Any))
        }
        (Said::Downloaded, _) => network::download(noun),
        (Said::InNewTab, _) => network::new_tab(noun),
        (Said::Exists(list), NounRole::There) => {
            over(list, |object| of_noun(object, &Said::Is(P::Visible, false, Aspect::Event)))
        }
        // "Include" asks it of one of them, and so do several texts, which are one for each.
        (Said::Shows(list, aspect), NounRole::Plain)
            if noun.plural
                && pick == Some(Pick::Every)
                && (*aspect == Aspect::Presence
                    || list.nouns.len() > 1 && !list.either && noun.is_of(NounClass::Outcome))
                && list.texts().is_some() =>
        {
            let one = Noun { subject: Subject::Thing(noun.any()?), plural: false, ..noun.clone() };
            of_noun(&one, &Said::Shows(list.clone(), Aspect::State))
        }
        (Said::Shows(list, Aspect::Presence), _) => {
            of_noun(noun, &Said::Shows(list.clone(), Aspect::State))
        }
        (Said::Shows(list, aspect), _) => over(list, |object| shows(noun, object, aspect)),
        (Said::Logs(list), _) if page || viewer || noun.subject == Subject::Console => {
            over(list, |object| {
                property(&object.clone().logged()?, P::Visible, false, Aspect::Event)
            })
        }
        (Said::Errs, _) if page => Some(vec![Fact::new(
            Subject::Console,
            P::Logs(ConsoleFilter::Error, None),
            false,
            Aspect::Fault,
        )]),
        (Said::Logged, _) if noun.subject == Subject::Page && noun.denied => Some(vec![Fact::new(
            Subject::Console,
            P::Logs(ConsoleFilter::Any, None),
            false,
            Aspect::Fault,
        )]),
        (Said::Logged, _) => property(&noun.clone().logged()?, P::Visible, false, Aspect::Event),
        (Said::Is(P::Empty, false, _), _) if noun.subject == Subject::Console => {
            Some(vec![Fact::never(Subject::Console, P::Logs(ConsoleFilter::Any, None))])
        }
        (Said::Clean, _) if noun.subject == Subject::Console => {
            Some(vec![Fact::never(Subject::Console, P::Logs(ConsoleFilter::Error, None))])
        }
        (Said::Arrives(place, aspect), _) if page || viewer || is_process => match &place.text {
            Some(Pattern::Literal(path)) if path.contains(['/', '#']) => Some(vec![Fact::new(
                Subject::Url,
                P::Text(
                    if path.starts_with('#') { TextOp::Shows } else { TextOp::Is },
                    Pattern::Literal(path.clone()),
                ),
                false,
                Aspect::State,
            )]),
            _ if place.subject == Subject::Url => property(place, P::Visible, false, Aspect::State),
            _ => place.as_thing().and_then(|_| property(place, P::Visible, false, aspect.clone())),
        },
        (Said::Arrives(value, _), NounRole::Plain)
            if matches!(noun.kind(), Some(Kind::Section | Kind::Dialog)) =>
        {
            is(P::Text(TextOp::Shows, value.text.clone()?), Aspect::State)
        }
        (Said::Arrives(value, Aspect::State), _) if noun.kind() == Some(Kind::Dropdown) => {
            is(P::Text(TextOp::Is, value.text.clone()?), Aspect::State)
        }
        (Said::Can(flow), NounRole::Viewer) => Some(vec![completion(flow.clone(), false)]),
        (Said::Completes, NounRole::Viewer) => {
            Some(vec![completion("login".to_owned(), false).beside(false)])
        }
        (Said::Completes | Said::Settles, _) if spins => {
            property(&spinner(), P::Visible, true, Aspect::Final)
                .filter(|_| noun.kind().is_none())
                .or_else(|| is(P::Gone, Aspect::Departure))
        }
        (Said::Done(word), _) => {
            let shown = || {
                of_noun(noun, &Said::Standing(word.clone()))
                    .filter(|_| crate::words::has(crate::words::STANDINGS, word))
            };
            match (flow(noun).filter(|_| !noun.is_labelled()), shown()) {
                (Some(flow), Some(shown)) => Some(
                    shown
                        .into_iter()
                        .map(|it| it.beside(false))
                        .chain([completion(flow, false).beside(true)])
                        .collect(),
                ),
                (Some(flow), None) => Some(vec![completion(flow, false)]),
                (None, shown) => shown,
            }
        }
        (Said::Completes, _) => Some(vec![completion(flow(noun)?, false)]),
        (Said::Ends(RequestOutcome::Fails), _) => Some(vec![completion(flow(noun)?, true)]),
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
        (Said::Stuck, _) if (page && !noun.plays) || is_process => {
            property(&spinner(), P::Visible, false, Aspect::Final)
        }
        (Said::Stuck, _) => is(P::Frozen, Aspect::Bound),
        (Said::Turns(next), _) if matches!(noun.text, Some(Pattern::Literal(_))) => {
            let earlier = is(P::Visible, Aspect::Earlier)?.pop()?;
            Some(
                [vec![earlier], facts(next, &Said::Is(P::Visible, false, Aspect::State))?].concat(),
            )
        }
        (Said::Only(list), _) => {
            item::only(Some(noun).filter(|it| it.subject != Subject::Page && !is_process), list)
        }
        (Said::Sole(among), _) => item::sole(noun, among),
        (Said::Ranks(which), _) => item::ranks(noun, *which),
        (Said::Precedes(later), NounRole::Plain) => {
            let own = Nouns::from(noun.clone()).texts()?;
            let before = |it: &Pattern| {
                of_noun(&Noun::page(), &Said::Listed([&own[..], std::slice::from_ref(it)].concat()))
            };
            Some(later.iter().map(before).collect::<Option<Vec<_>>>()?.concat())
        }
        (Said::Occurs(how, times), _) => item::occurs(noun, *how, *times),
        (Said::Listed(texts), _) if page || viewer => property(
            &Noun::page(),
            P::Lists(ListMatch::InOrder, texts.clone()),
            false,
            Aspect::State,
        ),
        (Said::Listed(texts), _) => of_noun(noun, &Said::Lists(ListMatch::InOrder, texts.clone())),
        (Said::Lists(listing, texts), _)
            if noun.text.is_none() || *listing == ListMatch::InOrder =>
        {
            // What has one text at a time shows several one after the other.
            let has_items = match noun.kind() {
                None => {
                    !noun.is_of(NounClass::Attribute)
                        && !noun.as_thing().is_some_and(|it| it.is_wording())
                }
                Some(kind) => {
                    pick == Some(Pick::Every)
                        || !matches!(
                            kind,
                            Kind::Heading
                                | Kind::Label
                                | Kind::Badge
                                | Kind::Button
                                | Kind::Toast
                                | Kind::Message
                                | Kind::Banner
                                | Kind::Field
                                | Kind::Card
                        )
                }
            };
            is(P::Lists(*listing, texts.clone()), Aspect::State)
                .filter(|_| has_items && pick.is_some())
        }
        (Said::Amounts(how, _, Some(measure)), NounRole::Plain)
            if pick.is_some()
                && noun.text.is_none()
                && matches!(
                    noun.kind(),
                    None | Some(Kind::Field | Kind::Cell | Kind::Badge | Kind::Label)
                ) =>
        {
            is(
                P::Compares(*how, measure.clone()),
                if *how == Comparison::Equal { Aspect::State } else { Aspect::Bound },
            )
        }
        (Said::Amounts(how, time, _), _) => is(P::Lasts(*how, *time), Aspect::State),
        (Said::Told(text @ Pattern::Gist(_)), _) if page || viewer => property(
            &Noun {
                plural: true,
                text: None,
                ..Noun::of_kind(Kind::Message, None).saying(text.clone())?
            },
            P::Visible,
            false,
            Aspect::Appearance,
        ),
        (Said::Told(text), _) if page || viewer || noun.role == NounRole::NamedPage => {
            of_noun(noun, &Said::text(text.clone(), Aspect::Appearance))
        }
        (Said::Told(text), _)
            if matches!(
                noun.kind(),
                Some(Kind::Message | Kind::Toast | Kind::Banner | Kind::Dialog)
            ) =>
        {
            property(
                &Noun { text: None, role: NounRole::Plain, ..noun.saying(text.clone())? },
                P::Visible,
                false,
                Aspect::Appearance,
            )
        }
        (Said::Told(text), _) => is(P::Text(TextOp::Shows, text.clone()), Aspect::State)
            .filter(|_| pick.is_some() && !noun.plural),
        (Said::Added, _) => change::added(noun),
        (Said::Is(P::Gone, false, aspect), NounRole::Plain | NounRole::Counted(..)) => {
            change::removed(noun, aspect)
        }
        (Said::Limited(limit, beyond), _) => change::limited(noun, limit, *beyond),
        (Said::Scales(operator, by), _) => change::scales(noun, *operator, by),
        (Said::Stops, NounRole::Event(P::Moves(_))) => of_noun(&Noun::page(), said),
        (Said::Stops, _) if spins => of_noun(noun, &Said::Settles),
        (Said::Stops, _) => is(P::Frozen, Aspect::Bound),
        (Said::Kept, _) if spins => of_noun(noun, &Said::Stuck),
        (Said::Kept, _) => change::kept(noun),
        (Said::Resets, _) => change::resets(noun, false),
        (Said::Zeroes, _) => change::resets(noun, true),
        (Said::Genuine, _) => genuine(noun),
        (Said::Smooth, _) => {
            let frozen = property(noun, P::Frozen, true, Aspect::Fault)?
                .into_iter()
                .map(|fact| fact.beside(false));
            Some(is(P::Moves(None), Aspect::Event)?.into_iter().chain(frozen).collect())
        }
        (Said::Reaches(goal), _) => is(P::Reaches(goal.clone()), Aspect::Event),
        (Said::SortedBy(key, order), _) if page || viewer => {
            let mut items = Noun::of_kind(Kind::Item, None);
            items.thing_mut()?.pick = Pick::Every;
            property(&items, P::SortedBy(key.clone(), *order), false, Aspect::State)
        }
        (Said::SortedBy(key, order), _) => is(P::SortedBy(key.clone(), *order), Aspect::State),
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
        (Said::As(form, aspect), NounRole::Plain) if form.text.is_none() => {
            // A name that is listed "as an admin" has a role, whereas a sentence has a form.
            let is_prose =
                |text: &str| text.split(' ').skip(2).any(|it| it.starts_with(char::is_lowercase));
            let fits = |it: &Pattern| matches!(it, Pattern::Literal(it) if form.kind().is_some() || is_prose(it));
            let text = noun.text.clone().filter(fits)?;
            let shown = Noun { denied: noun.denied, ..form.saying(text)? };
            property(&shown, P::Visible, false, aspect.clone())
        }
        (Said::Word(word), _) if noun.is_of(NounClass::Attribute) => {
            is(P::Text(TextOp::Is, Pattern::Literal(word.clone())), Aspect::State)
        }
        (Said::Standing(word), _) if noun.is_of(NounClass::Attribute) => {
            of_noun(noun, &Said::Word(word.clone()))
        }
        (Said::Standing(word), _) if noun.is_item() => {
            such(noun, &Details::showing(Pattern::Literal(word.clone())))
        }
        (Said::Standing(word), _) => {
            is(P::Text(TextOp::Shows, Pattern::Literal(word.clone())), Aspect::State)
                .filter(|_| pick.is_some())
        }
        // What a list starts or ends with is an item.
        (Said::Is(P::Text(op @ (TextOp::StartsWith | TextOp::EndsWith), text), false, _), _)
            if matches!(noun.kind(), Some(Kind::List)) && matches!(text, Pattern::Literal(_)) =>
        {
            let which = if *op == TextOp::StartsWith { Ordinal::Nth(1) } else { Ordinal::Last };
            of_noun(
                &Noun::text(text.clone()),
                &Said::In(Box::new(Said::Ranks(which)), noun.clone()),
            )
        }
        (Said::Is(P::Compares(_, Operand::Sum(_) | Operand::Arithmetic(..)), ..), _)
            if matches!(noun.kind(), Some(Kind::List | Kind::Table)) =>
        {
            None
        }
        (Said::Is(P::Compares(_, Operand::Value(other)), ..), _)
            if other.such_that.is_some() && other.within.is_none() =>
        {
            None
        }
        // An item "is" what it shows.
        (Said::Is(P::Text(TextOp::Is, text @ Pattern::Literal(_)), false, Aspect::State), _)
            if matches!(noun.kind(), Some(Kind::Row | Kind::Card))
                || noun.as_item().is_some_and(|it| it.what == loop_formula::Description::It)
                || matches!(noun.role, NounRole::Counted(..)) =>
        {
            such(noun, &Details::showing(text.clone()))
        }
        // A message is cleared by taking it away.
        (Said::Is(P::Empty, false, _), _)
            if spins || noun.as_named().is_some_and(|named| named.tone.is_some()) =>
        {
            is(P::Gone, Aspect::Departure)
        }
        // "The results are empty" is about their list.
        (Said::Is(P::Empty, opposite, aspect), _)
            if noun.plural && noun.is_of(NounClass::Outcome) =>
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

/// Whether all that is said must be judged item by item. "Every row is paid or pending" leaves the
/// choice to each row, and `a row shows "A" and "B"` asks both of one.
fn is_of_one_item(noun: &Noun, said: &Said) -> bool {
    let Subject::Thing(thing) = &noun.subject else { return false };
    match (said, &noun.role, thing.pick) {
        (Said::Either(_) | Said::Shows(..), NounRole::Counted(..), _)
        | (Said::Either(_), NounRole::Plain, Pick::Every) => true,
        (Said::Shows(list, _), NounRole::Plain, pick) if list.nouns.len() > 1 && noun.is_item() => {
            pick == if list.either { Pick::Every } else { Pick::Any }
        }
        _ => false,
    }
}

/// A predicate, as it holds within a noun.
fn held(said: &Said, holder: &Noun) -> Option<Said> {
    Some(match said {
        Said::In(inner, place) => Said::In(inner.clone(), place.clone().within(holder)?),
        Said::With(inner, details) => Said::With(Box::new(held(inner, holder)?), details.clone()),
        _ => Said::In(Box::new(said.clone()), holder.clone()),
    })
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
        denied: fails,
        ..Fact::of(Condition::All(Vec::new()), Aspect::Completion(flow))
    }
}

/// The name of the flow that a noun stands for.
fn flow(noun: &Noun) -> Option<String> {
    let is_one = noun.as_thing().is_some_and(|it| it.pick != Pick::Every && it.such_that.is_none())
        || noun.plural && noun.span.len() > 1;
    let named = noun.as_named().filter(|named| {
        is_one && named.colour.is_none() && named.saying.is_none() && !noun.denied
    })?;
    match named.kind {
        None => named
            .name
            .as_ref()
            .map(|name| name.trim_end_matches(" flow").trim_end_matches(" process").to_owned()),
        Some(Kind::Form) => Some(named.name.clone().unwrap_or_else(|| "form".to_owned())),
        Some(_) => None,
    }
}
