//! When a fact must hold, or must not, by the times that its statement has.

use super::cues::{Act, Time, When};
use super::facts::{FootageAspect, FootageFact, is, picked};
use super::marks::FootageNoun;
use super::statement::{FootageStatement, StatedTime};
use loop_formula::{
    Anchor, Claim, Comparison, Condition, Medium, Pick, Predicate, Rule, Subject, Window,
};

/// How soon a clip's opening has come, and how long before its end its close is, in seconds.
const OPENING: f64 = 1.5;
const CLOSE: f64 = 1.5;
/// How far off a moment may be, and one that is only about right.
pub(super) const SLACK: [f64; 2] = [0.5, 1.0];
/// What an end of a stretch gives away, for the frame that it falls in and the start of a fade.
pub(super) const EDGE: f64 = 0.2;

pub(super) fn claim(rule: Rule) -> Claim {
    Claim { window: Window::default(), rule }
}

pub(super) fn time(seconds: f64) -> f64 {
    (seconds * 100.0).round() / 100.0
}

pub(super) fn between(after: Option<Anchor>, before: Option<f64>, rule: Rule) -> Claim {
    let after = after.filter(|it| !matches!(it, Anchor::Time(at) if *at <= 0.0));
    Claim {
        window: Window { after, before: before.map(|it| Anchor::Time(time(it))), during: None },
        rule,
    }
}

pub(super) fn from(seconds: f64) -> Option<Anchor> {
    Some(Anchor::Time(time(seconds)))
}

pub(super) fn last(seconds: f64) -> Option<Anchor> {
    Some(Anchor::FromEnd(time(seconds.max(0.0))))
}

fn before_last(seconds: f64, rule: Rule) -> Claim {
    Claim { window: Window { before: last(seconds), ..Window::default() }, rule }
}

pub(super) fn not(condition: Condition) -> Condition {
    Condition::Not(Box::new(condition))
}

impl FootageStatement {
    pub(super) fn each(
        &self,
        facts: Vec<FootageFact>,
        noun: Option<&FootageNoun>,
        medium: Medium,
    ) -> Option<Vec<Claim>> {
        let mut claims = Vec::new();
        for (at, fact) in facts.iter().enumerate() {
            // How long a thing is there, and what it follows, is said once of it.
            let is_timed = at == 0 || !matches!(self.timing, Some(StatedTime::Lasting(_)));
            let own = Self {
                timing: self.timing.filter(|_| is_timed),
                other: self.other.clone().filter(|_| at == 0 || self.is_denied),
                ..self.clone()
            };
            claims.extend(if self.is_denied != fact.is_opposite {
                own.forbidding(fact, medium)?
            } else {
                own.requiring(fact, noun, medium)?
            });
        }
        Some(claims)
    }

    /// The claims that a fact is not so.
    fn forbidding(&self, fact: &FootageFact, medium: Medium) -> Option<Vec<Claim>> {
        let (it, never) = (|| fact.condition.clone(), Rule::Never(fact.condition.clone()));
        let mut own = match self.timing {
            None if self.is(When::End) || self.is(When::LastFrame) || self.does(Act::Ends) => {
                claim(Rule::AtEnd(not(it())))
            }
            None if self.is(When::Start) || self.is(When::FirstFrame) || self.does(Act::Begins) => {
                between(None, Some(0.01), never)
            }
            None if self.is(When::OnceStarted) => {
                between(Some(Anchor::Condition(not(it()))), None, never)
            }
            None => claim(never),
            Some(StatedTime::Lasting(seconds))
                if !matches!(self.how, Some(Comparison::Less | Comparison::AtMost)) =>
            {
                claim(Rule::AtMost(seconds, it()))
            }
            Some(StatedTime::After(at)) => between(from(at), None, never),
            Some(
                StatedTime::Before(at)
                | StatedTime::Until(at)
                | StatedTime::First(at, _)
                | StatedTime::Within(at),
            ) => between(None, Some(at), never),
            Some(StatedTime::Span(start, end, _)) => between(from(start), Some(end), never),
            Some(StatedTime::Last(span, _)) => between(last(span), None, never),
            Some(StatedTime::BeforeLast(span)) => before_last(span + EDGE, never),
            Some(StatedTime::At(at)) => between(from(at), Some(at + EDGE), never),
            Some(StatedTime::Lasting(_) | StatedTime::FromEnd(_)) => return None,
        };
        if let Some((word, other)) = &self.other {
            let anchor = Some(Anchor::Condition(other.stages(medium)?.pop()?));
            let edge = match word {
                Time::After => &mut own.window.after,
                Time::While => &mut own.window.during,
                _ => &mut own.window.before,
            };
            edge.is_none().then(|| *edge = anchor)?;
        }
        Some(vec![own])
    }

    /// The claims that a fact is so.
    fn requiring(
        &self,
        fact: &FootageFact,
        noun: Option<&FootageNoun>,
        medium: Medium,
    ) -> Option<Vec<Claim>> {
        let (it, aspect) = (|| fact.condition.clone(), fact.aspect);
        let there = noun.map(|noun| is(&picked(&noun.thing, Pick::Any), Predicate::Visible));
        let is_of_all = matches!(&fact.condition, Condition::Is(Subject::Thing(thing), predicate) if thing.pick == Pick::Every && !matches!(predicate, Predicate::Sorted(_) | Predicate::Count(..)));
        let is_standing = aspect == FootageAspect::Bound
            || self.is(When::Always)
                && !matches!(aspect, FootageAspect::Event | FootageAspect::Feat);
        let is_staying =
            self.does(Act::Stays) && !matches!(aspect, FootageAspect::Event | FootageAspect::Feat);
        let comes =
            aspect == FootageAspect::Presence && (self.does(Act::Comes) || self.does(Act::Begins));
        let slack =
            self.tolerance.unwrap_or(SLACK[usize::from(self.how == Some(Comparison::About))]);
        let held = |is_all: bool| {
            if is_all && !matches!(aspect, FootageAspect::Event | FootageAspect::Feat)
                || is_standing
                || is_staying
            {
                Rule::Always(it())
            } else {
                Rule::Sometime(it())
            }
        };
        let not_before =
            |at: f64| (comes && at > 0.0).then(|| between(None, Some(at), Rule::Never(it())));
        // An event is told once it is over.
        let lag = if aspect == FootageAspect::Event { 1.5 } else { 0.0 };
        if let (FootageAspect::Departure, Some(there)) = (aspect, &there) {
            return self.departing(it(), there.clone(), slack, medium);
        }
        let mut claims: Vec<Claim> = match self.timing {
            Some(StatedTime::Lasting(_))
                if matches!(aspect, FootageAspect::Event | FootageAspect::Feat) =>
            {
                return None;
            }
            Some(StatedTime::Lasting(seconds))
                if aspect == FootageAspect::Presence
                    && noun.is_some_and(|it| it.thing.pick == Pick::Every) =>
            {
                let how =
                    self.how.filter(|it| *it != Comparison::Equal).unwrap_or(Comparison::AtLeast);
                vec![claim(Rule::Always(is(&noun?.thing, Predicate::Lasts(how, seconds))))]
            }
            Some(StatedTime::Lasting(seconds)) => match self.how {
                Some(Comparison::Less | Comparison::AtMost) => {
                    vec![claim(Rule::Sometime(it())), claim(Rule::AtMost(seconds, it()))]
                }
                Some(Comparison::About) => vec![
                    claim(Rule::AtLeast(time(seconds - (0.25 * seconds).min(slack)), it())),
                    claim(Rule::AtMost(time(seconds + slack + 0.1 * seconds), it())),
                ],
                _ => vec![claim(Rule::AtLeast(seconds, it()))],
            },
            Some(StatedTime::First(span, is_all)) if is_all || is_standing || is_staying => {
                vec![between(
                    from(if is_standing { 0.0 } else { 2.0 * EDGE }),
                    Some(span - EDGE),
                    Rule::Always(it()),
                )]
            }
            Some(
                StatedTime::Within(span) | StatedTime::Before(span) | StatedTime::First(span, _),
            ) => {
                vec![claim(Rule::Within(span, it()))]
            }
            Some(StatedTime::Last(span, is_all)) => {
                vec![between(last(if is_all { span - EDGE } else { span }), None, held(is_all))]
            }
            Some(StatedTime::BeforeLast(span)) => {
                vec![before_last(span + EDGE, held(false))]
            }
            Some(StatedTime::FromEnd(span)) => {
                let early = before_last(span + slack, Rule::Never(it()));
                let window = Window {
                    after: last(span + slack),
                    before: last(span - slack - lag),
                    during: None,
                };
                comes
                    .then_some(early)
                    .into_iter()
                    .chain([Claim { window, rule: Rule::Sometime(it()) }])
                    .collect()
            }
            Some(StatedTime::At(at)) if comes || self.does(Act::Comes) || lag > 0.0 => {
                not_before(at - slack)
                    .into_iter()
                    .chain([between(
                        from(at - slack),
                        Some(at + slack + lag),
                        Rule::Sometime(it()),
                    )])
                    .collect()
            }
            Some(StatedTime::At(at)) => {
                vec![between(from(at - 0.4 * slack), Some(at + 0.4 * slack), Rule::Sometime(it()))]
            }
            Some(StatedTime::After(at)) => not_before(at - slack)
                .into_iter()
                .chain([between(
                    from(at + if is_standing || is_staying { EDGE } else { 0.0 }),
                    None,
                    held(self.is(When::ToEnd)),
                )])
                .collect(),
            Some(StatedTime::Until(at)) => vec![between(None, Some(at - EDGE), Rule::Stays(it()))],
            Some(StatedTime::Span(start, end, true))
                if lag == 0.0 && aspect != FootageAspect::Feat =>
            {
                vec![between(from(start + EDGE), Some(end - EDGE), Rule::Always(it()))]
            }
            Some(StatedTime::Span(start, end, _)) => not_before(start - EDGE)
                .into_iter()
                .chain([between(from(start), Some(end + lag.min(slack)), held(false))])
                .collect(),
            None if self.is(When::Once) && noun.is_some_and(|it| it.thing.pick == Pick::Every) => {
                return None;
            }
            None if self.is(When::Once) => vec![claim(Rule::Times(Comparison::Equal, 1, it()))],
            None if is_standing
                || is_staying
                    && aspect == FootageAspect::State
                    && !self.is(When::ToEnd)
                    && is_of_all =>
            {
                vec![claim(Rule::Always(it()))]
            }
            None if self.is(When::FirstFrame) => {
                vec![between(None, Some(0.01), Rule::Always(it()))]
            }
            None if self.is(When::Start) && is_staying
                || self.is(When::Start) && self.is(When::ToEnd) =>
            {
                vec![claim(Rule::Within(OPENING, it())), claim(Rule::Stays(it()))]
            }
            None if (self.is(When::Start) || self.does(Act::Begins))
                && aspect == FootageAspect::State
                && !noun.is_some_and(FootageNoun::is_text) =>
            {
                vec![claim(Rule::AtStart(it()))]
            }
            None if self.is(When::Start) || self.does(Act::Begins) => vec![claim(Rule::Within(
                if medium == Medium::Clip { OPENING } else { SLACK[1] },
                it(),
            ))],
            None if self.is(When::ToEnd) || is_staying && self.other.is_none() => {
                vec![claim(Rule::Stays(it()))]
            }
            None if self.is(When::NearEnd) => {
                vec![between(last(3.0 * CLOSE), None, Rule::Sometime(it()))]
            }
            None if (self.is(When::End) || self.does(Act::Ends))
                && (aspect == FootageAspect::Event
                    || aspect == FootageAspect::Presence && self.does(Act::Ends))
                && medium == Medium::Clip =>
            {
                vec![between(
                    last(if lag > 0.0 { CLOSE + lag } else { SLACK[0] + EDGE }),
                    None,
                    Rule::Sometime(it()),
                )]
            }
            None if self.is(When::End)
                || self.is(When::LastFrame)
                || self.is_ending()
                    && !matches!(&fact.condition, Condition::Is(_, Predicate::Sorted(_)))
                    && !noun.is_some_and(FootageNoun::is_quoted) =>
            {
                vec![claim(Rule::AtEnd(it()))]
            }
            None if aspect == FootageAspect::Feat
                && self.step.is_none()
                && !is_of_all
                && self.other.is_none() =>
            {
                vec![claim(Rule::AtEnd(it()))]
            }
            None if is_of_all
                && (aspect == FootageAspect::Event || noun.is_some_and(FootageNoun::is_text)) =>
            {
                vec![claim(Rule::Always(it()))]
            }
            None if aspect == FootageAspect::Event
                && matches!(&fact.condition, Condition::Is(_, Predicate::At(_))) =>
            {
                vec![claim(Rule::Times(Comparison::AtLeast, 1, it()))]
            }
            None => vec![claim(Rule::Sometime(it()))],
        };
        // What is in its place the whole time is there the whole time.
        if let (FootageAspect::State, true, Some(noun)) =
            (aspect, self.is(When::Always) && medium == Medium::Clip, noun)
            && (noun.is_quoted() || noun.thing.pick == Pick::The && !noun.is_text())
        {
            claims.push(claim(Rule::Never(is(&noun.thing, Predicate::Vanishes))));
        }
        if let Condition::Is(subject, Predicate::Count(Comparison::Equal, count)) = &fact.condition
        {
            claims.push(claim(Rule::Never(Condition::Is(
                subject.clone(),
                Predicate::Count(Comparison::More, count.clone()),
            ))));
        }
        self.following(claims, noun, medium)
    }

    fn departing(
        &self,
        gone: Condition,
        there: Condition,
        slack: f64,
        medium: Medium,
    ) -> Option<Vec<Claim>> {
        let after = |at: f64| between(from(at), None, Rule::Never(there.clone()));
        let seen = |at: Option<Anchor>| between(at, None, Rule::Sometime(there.clone()));
        let claims = match self.timing {
            Some(StatedTime::Within(at) | StatedTime::Before(at) | StatedTime::First(at, _)) => {
                vec![seen(None), after(at + 0.05)]
            }
            Some(StatedTime::At(at) | StatedTime::After(at) | StatedTime::Lasting(at)) => {
                vec![seen(from(at - slack)), after(at + slack)]
            }
            Some(StatedTime::Last(span, _)) => {
                vec![seen(None), between(last(span), None, Rule::Never(there))]
            }
            None if self.other.is_some() => Vec::new(),
            None => vec![claim(Rule::AtEnd(gone))],
            _ => return None,
        };
        self.following(claims, self.subjects.first(), medium)
    }

    /// Adds the order or the window that another clause gives.
    fn following(
        &self,
        mut claims: Vec<Claim>,
        noun: Option<&FootageNoun>,
        medium: Medium,
    ) -> Option<Vec<Claim>> {
        let Some((word, other)) = &self.other else { return Some(claims) };
        let theirs = other.stages(medium).filter(|_| other.timing.is_none())?;
        let own = Self { subjects: vec![noun?.clone()], ..self.clone() }.stages(medium)?.pop()?;
        let is_implied =
            |it: &Claim| it.window == Window::default() && it.rule == Rule::Sometime(own.clone());
        for stage in theirs {
            match word {
                Time::After | Time::Before => {
                    claims.retain(|it| !is_implied(it));
                    let order = if *word == Time::After {
                        vec![stage, own.clone()]
                    } else {
                        vec![own.clone(), stage]
                    };
                    claims.push(claim(Rule::InOrder(order)));
                }
                Time::While => {
                    let condition = claims.pop()?.rule.conditions().first()?.clone();
                    let rule = match condition {
                        Condition::Is(_, Predicate::Visible) => Rule::Always(condition),
                        _ => Rule::Sometime(condition),
                    };
                    let during = Some(Anchor::Condition(stage));
                    claims.push(Claim { window: Window { during, ..Window::default() }, rule });
                }
                _ => return None,
            }
        }
        Some(claims)
    }
}
