//! Laws of the logic, on any timeline.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::Timeline;
use crate::claim::{
    Claim, Comparison, Condition, Garbage, Named, Operand, Pattern, Pick, Predicate, Rule, Subject,
    TextOp, Thing, What, Window,
};
use crate::{Clause, Verdict};

const PAGES: &[&str] = &[
    "<p>Shop</p>",
    "<p>Total: 5</p>",
    "<p>Total: 7</p><p>Saved</p>",
    "<p>Total: NaN</p>",
    "<p>Total: 5</p><p>Total: 7</p>",
    "<p>Total: 5</p><canvas unread='WebGL'/>",
];

fn timelines() -> impl Strategy<Value = Timeline> {
    prop::collection::vec((0..PAGES.len(), 1..4usize), 1..8).prop_map(|parts| {
        parts
            .into_iter()
            .fold(Timeline::default(), |run, (page, frames)| run.frames(frames, PAGES[page]))
    })
}

fn conditions() -> impl Strategy<Value = Condition> {
    let thing = |pick, what| Subject::Thing(Thing { pick, what, within: None });
    let total =
        || thing(Pick::The, What::Named(Named { name: Some("total".into()), ..Named::default() }));
    let five = Operand::Number(crate::number::parse("5").unwrap());
    let atoms = vec![
        Condition::Is(
            thing(Pick::Any, What::Text(Pattern::Literal("Saved".into()))),
            Predicate::Visible,
        ),
        Condition::Is(
            total(),
            Predicate::Text(TextOp::Shows, Pattern::Garbage(Some(Garbage::NaN))),
        ),
        Condition::Is(total(), Predicate::Compares(Comparison::Equal, five)),
    ];
    prop::sample::select(atoms).prop_recursive(2, 6, 2, |inner| {
        prop_oneof![
            inner.clone().prop_map(not),
            prop::collection::vec(inner.clone(), 2).prop_map(Condition::Any),
            prop::collection::vec(inner, 2).prop_map(Condition::All),
        ]
    })
}

fn not(condition: Condition) -> Condition {
    Condition::Not(Box::new(condition))
}

fn verdict(run: &Timeline, rule: Rule) -> Verdict {
    let clause =
        Clause { text: String::new(), reading: Ok(Claim { window: Window::default(), rule }) };
    run.judge_clauses(&[clause]).verdict
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn never_is_always_not(run in timelines(), p in conditions()) {
        prop_assert_eq!(verdict(&run, Rule::Never(p.clone())), verdict(&run, Rule::Always(not(p))));
    }

    #[test]
    fn sometime_passes_exactly_where_never_fails(run in timelines(), p in conditions()) {
        let (sometime, never) = (verdict(&run, Rule::Sometime(p.clone())), verdict(&run, Rule::Never(p)));
        prop_assert_eq!(sometime == Verdict::Pass, never == Verdict::Fail);
        prop_assert!(!(sometime == Verdict::Pass && never == Verdict::Pass));
    }

    #[test]
    fn a_claim_and_its_opposite_never_both_pass(run in timelines(), p in conditions()) {
        for rule in [Rule::Always, Rule::AtEnd, Rule::AtStart] {
            prop_assert!(verdict(&run, rule(p.clone())) != Verdict::Pass || verdict(&run, rule(not(p.clone()))) != Verdict::Pass);
        }
    }

    #[test]
    fn de_morgan_holds(run in timelines(), p in conditions(), q in conditions()) {
        let either = Rule::Never(Condition::Any(vec![p.clone(), q.clone()]));
        prop_assert_eq!(verdict(&run, either), verdict(&run, Rule::Always(Condition::All(vec![not(p), not(q)]))));
    }

    #[test]
    fn more_frames_never_mend_a_broken_always(run in timelines(), p in conditions(), page in 0..PAGES.len()) {
        if verdict(&run, Rule::Always(p.clone())) == Verdict::Fail {
            prop_assert_eq!(verdict(&run.show(PAGES[page]), Rule::Always(p)), Verdict::Fail);
        }
    }
}
