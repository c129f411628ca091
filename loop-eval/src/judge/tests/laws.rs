//! Laws of the logic, on any timeline.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::Timeline;
use crate::{Clause, Verdict};
use loop_formula::{
    Anchor, Claim, Comparison, Condition, Description, Formula, Garbage, Kind, Named, Operand,
    Pattern, Pick, Predicate, Rule, StepRef, Subject, TextOp, Thing, Verb, Window,
};

const PAGES: &[&str] = &[
    "<p>Shop</p>",
    "<p>Total: 5</p>",
    "<p>Total: 7</p><p>Saved</p>",
    "<p>Total: NaN</p>",
    "<p>Total: 5</p><p>Total: 7</p>",
    "<p>Total: 5</p><canvas unread='WebGL'/>",
    "<ul><li>Ada paid</li><li>Bob paid</li></ul><p>Total: 5</p>",
    "<ul><li>Ada paid</li><li>Bob due</li></ul>",
    "<ul><li>Bob due</li></ul><p>Saved</p>",
];

fn timelines() -> impl Strategy<Value = Timeline> {
    prop::collection::vec((0..PAGES.len(), 1..4usize, any::<bool>()), 1..8).prop_map(|parts| {
        parts.into_iter().fold(Timeline::default(), |run, (page, frames, clicks)| {
            let run = if clicks && run.t > 0.0 { run.click("Go") } else { run };
            run.frames(frames, PAGES[page])
        })
    })
}

fn items(pick: Pick, such_that: Option<Condition>) -> Thing {
    let item = Description::Named(Named { kind: Some(Kind::Item), ..Named::default() });
    Thing { such_that: such_that.map(Box::new), ..Thing::new(pick, item) }
}

fn is(thing: Thing, predicate: Predicate) -> Condition {
    Condition::Is(Subject::Thing(thing), predicate)
}

fn number(text: &str) -> Operand {
    Operand::Number(loop_formula::number::parse(text).unwrap())
}

fn connected(
    atoms: impl Strategy<Value = Condition> + 'static,
) -> impl Strategy<Value = Condition> {
    atoms.prop_recursive(2, 6, 2, |inner| {
        prop_oneof![
            inner.clone().prop_map(not),
            prop::collection::vec(inner.clone(), 2).prop_map(Condition::Any),
            prop::collection::vec(inner, 2).prop_map(Condition::All),
        ]
    })
}

/// What may hold of a bound item.
fn details() -> impl Strategy<Value = Condition> {
    let shows =
        |text: &str| is(Thing::it(), Predicate::Text(TextOp::Shows, Pattern::Literal(text.into())));
    connected(prop::sample::select(["paid", "due", "Ada"].map(shows).to_vec()))
}

fn conditions() -> impl Strategy<Value = Condition> {
    let total = || {
        Thing::new(
            Pick::The,
            Description::Named(Named { name: Some("total".into()), ..Named::default() }),
        )
    };
    let atoms = vec![
        is(
            Thing::new(Pick::Any, Description::Text(Pattern::Literal("Saved".into()))),
            Predicate::Visible,
        ),
        is(total(), Predicate::Text(TextOp::Shows, Pattern::Garbage(Some(Garbage::NaN)))),
        is(total(), Predicate::Compares(Comparison::Equal, number("5"))),
    ];
    connected(prop_oneof![
        3 => prop::sample::select(atoms),
        1 => details().prop_map(|it| Condition::Every(items(Pick::Every, None), it.into())),
        1 => details().prop_map(|it| is(items(Pick::Any, Some(it)), Predicate::Visible)),
    ])
}

fn windows() -> impl Strategy<Value = Window> {
    let step = || (1..4usize).prop_map(|it| Anchor::Step(StepRef::Number(it)));
    let anchor = move || {
        prop::option::weighted(0.4, prop_oneof![step(), conditions().prop_map(Anchor::Condition)])
    };
    let during = prop::option::weighted(0.3, conditions().prop_map(Anchor::Condition));
    (anchor(), anchor(), during).prop_map(|(after, before, during)| Window {
        after,
        before,
        during,
    })
}

fn not(condition: Condition) -> Condition {
    Condition::Not(Box::new(condition))
}

fn claim(window: &Window, rule: Rule) -> Formula {
    Claim { window: window.clone(), rule }.into()
}

fn judged(run: &Timeline, formula: Formula) -> Verdict {
    run.judge_clauses(&[Clause::new("", formula)]).verdict
}

fn verdict(run: &Timeline, window: &Window, rule: Rule) -> Verdict {
    judged(run, claim(window, rule))
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn never_is_always_not(run in timelines(), w in windows(), p in conditions()) {
        prop_assert_eq!(verdict(&run, &w, Rule::Never(p.clone())), verdict(&run, &w, Rule::Always(not(p))));
    }

    #[test]
    fn sometime_passes_exactly_where_never_fails(run in timelines(), w in windows(), p in conditions()) {
        // After a step, "never" excuses leftovers, and "sometime" waits only until that step is repeated.
        let w = Window { after: None, ..w };
        let (sometime, never) = (verdict(&run, &w, Rule::Sometime(p.clone())), verdict(&run, &w, Rule::Never(p.clone())));
let is_exact = w == Window::default();
prop_assert!(sometime != Verdict::Pass || never == Verdict::Fail, "{}", claim(&w, Rule::Never(p)));
prop_assert!(never != Verdict::Fail || sometime == Verdict::Pass || !is_exact && sometime == Verdict::Inconclusive);

}

    #[test]
    fn a_claim_and_its_opposite_never_both_pass(run in timelines(), w in windows(), p in conditions()) {
        for rule in [Rule::Always, Rule::AtEnd, Rule::AtStart, Rule::Remains] {
            prop_assert!(verdict(&run, &w, rule(p.clone())) != Verdict::Pass || verdict(&run, &w, rule(not(p.clone()))) != Verdict::Pass, "{:?}", rule(p.clone()));
        }
    }

    #[test]
    fn de_morgan_holds(run in timelines(), w in windows(), p in conditions(), q in conditions()) {
        let either = Rule::Never(Condition::Any(vec![p.clone(), q.clone()]));
        let print = claim(&w, either.clone());
prop_assert_eq!(verdict(&run, &w, either), verdict(&run, &w, Rule::Always(Condition::All(vec![not(p), not(q)]))), "{}", print);
    }

    #[test]
    fn more_frames_never_mend_a_broken_always(run in timelines(), p in conditions(), page in 0..PAGES.len()) {
        let w = Window::default();
        if verdict(&run, &w, Rule::Always(p.clone())) == Verdict::Fail {
            prop_assert_eq!(verdict(&run.show(PAGES[page]), &w, Rule::Always(p)), Verdict::Fail);
        }
    }

    #[test]
    fn every_is_some_and_none_that_does_not(run in timelines(), page in 6..PAGES.len(), p in details()) {
        let (run, w) = (run.show(PAGES[page]), Window::default());
        let every = verdict(&run, &w, Rule::AtEnd(Condition::Every(items(Pick::Every, None), p.clone().into())));
        let others = || items(Pick::Any, Some(not(p.clone())));
        prop_assert_ne!(every, Verdict::Inconclusive);
        prop_assert_eq!(every, verdict(&run, &w, Rule::AtEnd(not(is(others(), Predicate::Visible)))));
        prop_assert_eq!(every, verdict(&run, &w, Rule::AtEnd(is(others(), Predicate::Count(Comparison::Equal, number("0"))))));
    }

    #[test]
    fn what_holds_after_each_step_holds_after_any_one(run in timelines(), p in conditions(), number in 1..4usize) {
        let after = |anchor| verdict(&run, &Window { after: Some(anchor), ..Window::default() }, Rule::AtEnd(p.clone()));
        let each = after(Anchor::EachStep(StepRef::Described { verb: Some(Verb::Click), words: None, which: None }));
        prop_assert!(each != Verdict::Pass || after(Anchor::Step(StepRef::Number(number))) != Verdict::Fail);
    }

    #[test]
    fn formulas_combine_verdicts_in_three_values(run in timelines(), w in windows(), p in conditions(), q in conditions()) {
        let (a, b) = (claim(&w, Rule::AtEnd(p)), claim(&w, Rule::Sometime(q)));
        let rank = |formula: Formula| [Verdict::Fail, Verdict::Inconclusive, Verdict::Pass].iter().position(|it| *it == judged(&run, formula.clone())).unwrap();
        let (x, y, both) = (rank(a.clone()), rank(b.clone()), vec![a.clone(), b.clone()]);
        prop_assert_eq!(rank(Formula::Not(a.clone().into())), 2 - x);
        prop_assert_eq!(rank(Formula::All(both.clone())), x.min(y));
        prop_assert_eq!(rank(Formula::Any(both.clone())), x.max(y));
        prop_assert_eq!(rank(Formula::If(a.into(), b.into())), (2 - x).max(y));
        prop_assert_eq!(rank(Formula::Readings(both)), if x == y { x } else { 1 });
    }
}
