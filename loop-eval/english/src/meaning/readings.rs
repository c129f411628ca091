//! Claims whose words can mean either of two things, which are then both judged.

use super::{FIRST_ACTION, Noun};
use crate::lexicon::find;
use crate::token::sentences;
use loop_formula::{
    Anchor, Claim, Comparison, Condition, Description, Formula, Kind, Operand, Pattern, Pick,
    Predicate as P, RequestFilter, RequestOutcome, Rule, State, Subject, TextOp, Thing, Trend,
    Window, number,
};

const MOVES_TO: &str =
    "rises/increases/climbs/grows/drops/falls/decreases/changes to|goes up/down to";
const ENDS_UP: &str = "end~/wind~ up";
const WHILE_SCROLLING: &str = "while/when/as/during i/you/we/it? scroll~|on scroll|\
    while/when/as the page/user/list/table is? scroll~";
const STILL_THERE: &str = "still there/visible/shown/showing/present/displayed at the end|\
    still on the? screen/page at the end";
const JUMPS: &str = "the jump|jump~ to";
const GOES_BACK: &str = "go~/switch~/change~/flip~/turn~ back|revert~|return~ to|reset~ to";
const ON_SCREEN: &str = "stay~/remain~ on the? screen";

/// Whether a text has one of some phrases, outside quotes.
fn says(text: &str, phrases: &'static str) -> bool {
    let (tokens, mut is_said) = (sentences(text).concat(), false);
    (0..tokens.len()).for_each(|at| find(phrases, &tokens, at, &mut |_| is_said = true));
    is_said
}

/// A rule that something is visible, where the words ask for more than that.
fn sharpened(claim: &Claim, text: &str) -> Option<Rule> {
    let is_after_sight = matches!(claim.window.after, Some(Anchor::Condition(_)));
    match &claim.rule {
        Rule::Sometime(there @ Condition::Is(_, P::Visible))
        | Rule::Newly(there @ Condition::Is(_, P::Visible))
            if !is_after_sight && says(text, ENDS_UP) =>
        {
            Some(Rule::AtEnd(there.clone()))
        }
        // Whatever is on a page could be scrolled to.
        rule @ (Rule::Always(_) | Rule::Stays(_)) if says(text, WHILE_SCROLLING) => in_view(rule),
        Rule::Newly(Condition::Is(place, P::Visible))
            if (is_place(place) || is_text(place)) && says(text, "into view") =>
        {
            Some(Rule::Newly(Condition::Is(place.clone(), P::State(State::InView))))
        }
        Rule::Sometime(Condition::Is(place, P::Visible))
            if is_place(place) && says(text, JUMPS) =>
        {
            Some(Rule::AtEnd(Condition::Is(place.clone(), P::State(State::InView))))
        }
        _ => None,
    }
}

/// Whether a subject is a part of a page that one scrolls to, and nothing that a game draws.
fn is_place(subject: &Subject) -> bool {
    matches!(subject, Subject::Thing(Thing { what: Description::Named(it), .. })
        if matches!(it.kind, Some(Kind::Heading | Kind::Section | Kind::Row)))
}

fn is_text(subject: &Subject) -> bool {
    matches!(subject, Subject::Thing(Thing { what: Description::Text(_), .. }))
}

/// A rule that something remains visible, as one that it remains in the viewport.
fn in_view(rule: &Rule) -> Option<Rule> {
    let (Rule::Always(Condition::Is(subject, P::Visible))
    | Rule::Stays(Condition::Is(subject, P::Visible))) = rule
    else {
        return None;
    };
    let there = Condition::Is(subject.clone(), P::State(State::InView));
    Some(if matches!(rule, Rule::Always(_)) { Rule::Always(there) } else { Rule::Stays(there) })
}

/// A claim, with whatever else the words that it was read from may mean.
/// `is_last_stop` if it is an arrival that follows other clauses and ends its sentence.
pub(crate) fn formula(claim: Claim, text: &str, is_last_stop: bool) -> Formula {
    // What something goes back to may well have come first too.
    if let Rule::InOrder(stages) = &claim.rule
        && let [passing, lasting] = &stages[..]
        && claim.window == Window::default()
        && passing.things() == lasting.things()
        && says(text, GOES_BACK)
    {
        let after = Window { after: Some(Anchor::Condition(passing.clone())), ..Window::default() };
        let parts = [(Window::default(), passing), (after, lasting)]
            .map(|(window, it)| Claim { window, rule: Rule::Sometime(it.clone()) }.into());
        return Formula::All(parts.to_vec());
    }
    let claim = Claim { rule: sharpened(&claim, text).unwrap_or(claim.rule), ..claim };
    let rule = match &claim.rule {
        // What is on the screen is on the page, or in the viewport.
        rule @ Rule::Always(Condition::Is(subject, _))
            if is_text(subject) && says(text, ON_SCREEN) =>
        {
            in_view(rule)
        }
        // A message is judged when the page settles, whereas "is still there" may ask it to last.
        Rule::AtEnd(there @ Condition::Is(subject, P::Visible)) if says(text, STILL_THERE) => {
            let lasts = super::negation(Condition::Is(subject.clone(), P::Gone));
            Some(Rule::AtEnd(Condition::All(vec![there.clone(), lasts])))
        }
        // To have been there earlier is not to be taken there.
        Rule::Sometime(there) if is_last_stop && claim.window == Window::default() => {
            Some(Rule::AtEnd(there.clone()))
        }
        // `1.10` is an amount, or a version that `1.1` is not.
        Rule::AtEnd(Condition::Is(
            subject @ Subject::Thing(_),
            P::Compares(Comparison::Equal, Operand::Number(it)),
        )) => {
            let typed = number::find_all(text).into_iter().filter(|found| found.quantity == *it);
            let typed = typed
                .map(|found| &text[found.span])
                .find(|typed| typed.ends_with('0') && !typed.contains(','));
            typed.filter(|_| it.unit.is_none() && it.value.fract() != 0.0).map(|typed| {
                let shown = P::Text(TextOp::Shows, Pattern::Verbatim(typed.to_owned()));
                Rule::AtEnd(Condition::Is(subject.clone(), shown))
            })
        }
        // "Goes up by 1" is one of the changes, or all of them together.
        Rule::Sometime(change @ Condition::Is(_, P::Changes(_, Some(_))))
            if claim.window.after.is_none()
                && !["some point", "eventually"].iter().any(|it| text.contains(it)) =>
        {
            Some(Rule::AtEnd(change.clone()))
        }
        // No request to a path may mean none to any path under it either.
        Rule::Never(Condition::Is(
            subject,
            P::Requests(
                filter @ RequestFilter { whole_path: true, outcome: RequestOutcome::Any, .. },
            ),
        )) => {
            let under = RequestFilter { whole_path: false, ..filter.clone() };
            Some(Rule::Never(Condition::Is(subject.clone(), P::Requests(under))))
        }
        _ => None,
    };
    match rule.map(|rule| Claim { window: claim.window.clone(), rule }) {
        Some(other) => Formula::Readings(vec![claim.into(), other.into()]),
        None => claim.into(),
    }
}

/// A ticket tells how things are left, so what it says is there, or is not, is so at the end. A
/// message comes and goes, and a quoted text may be one.
pub(crate) fn as_outcome(claim: &mut Claim, is_quoted: impl Fn(&str) -> bool) {
    let is_passing = |thing: &&Thing| match &thing.what {
        Description::Text(Pattern::Literal(text)) => thing.within.is_none() && is_quoted(text),
        Description::Text(_) | Description::Selector(_) => true,
        Description::Named(named) => {
            named.tone.is_some()
                || matches!(
                    named.kind,
                    Some(
                        Kind::Toast
                            | Kind::Message
                            | Kind::Banner
                            | Kind::Dialog
                            | Kind::Spinner
                            | Kind::Tooltip
                            | Kind::Menu
                            | Kind::ProgressBar
                    )
                )
        }
        Description::Page(_) | Description::It => false,
    };
    if let Rule::Sometime(seen) | Rule::Never(seen) = &claim.rule
        && matches!(seen, Condition::Is(Subject::Thing(_), P::Visible))
        && claim.window == Window::default()
        && !seen.things().iter().any(is_passing)
    {
        let is_wanted = matches!(claim.rule, Rule::Sometime(_));
        claim.rule =
            Rule::AtEnd(if is_wanted { seen.clone() } else { super::negation(seen.clone()) });
    }
}

/// A ticket's quoted text, which may come and go. That it was there before the script began is not enough.
pub(crate) fn brought_about(claim: &Claim) -> Option<Formula> {
    let Rule::Sometime(seen @ Condition::Is(Subject::Thing(thing), P::Visible)) = &claim.rule
    else {
        return None;
    };
    let after = Window { after: Some(Anchor::Step(FIRST_ACTION)), ..Window::default() };
    let ways = [(Window::default(), Rule::AtEnd(seen.clone())), (after, Rule::Newly(seen.clone()))];
    let is_text = matches!(thing.what, Description::Text(Pattern::Literal(_)));
    (is_text && claim.window == Window::default())
        .then(|| Formula::Any(ways.map(|(window, rule)| Claim { window, rule }.into()).to_vec()))
}

/// "Rises to 5", after a script: it ends at 5, and did not stand there all along.
pub(crate) fn moved(claim: &Claim, text: &str) -> Option<Formula> {
    let Rule::AtEnd(end @ Condition::Is(subject @ Subject::Thing(_), value)) = &claim.rule else {
        return None;
    };
    let value = match value {
        P::Compares(Comparison::Equal, Operand::Number(it)) => Pattern::Number(it.clone()),
        P::Text(TextOp::Is, it) => it.clone(),
        _ => return None,
    };
    let changes = Condition::Is(subject.clone(), P::Changes(Trend::Any, None));
    says(text, MOVES_TO)
        .then(|| Formula::All(vec![claim.clone().into(), has_moved(end, value, changes)]))
}

/// That there is a change at some point, if the value was so before the first step.
pub(crate) fn has_moved(end: &Condition, value: Pattern, change: Condition) -> Formula {
    // A value that was nowhere at first decides this, even where its subject was out of sight.
    let shown = Noun::visible(Thing::new(Pick::Any, Description::Text(value)));
    let before = Window { before: Some(Anchor::Step(FIRST_ACTION)), ..Window::default() };
    let was_there =
        Claim { window: before, rule: Rule::AtEnd(Condition::All(vec![shown, end.clone()])) };
    let changes = Claim { window: Window::default(), rule: Rule::Sometime(change) };
    Formula::If(Box::new(was_there.into()), Box::new(changes.into()))
}
