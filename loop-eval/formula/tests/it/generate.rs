//! Formulas of every shape.

use loop_formula::number::Quantity;
use loop_formula::*;
use proptest::prelude::*;
use proptest::sample::select;

const COMPARISONS: &[Comparison] = &[
    Comparison::Less,
    Comparison::AtMost,
    Comparison::Equal,
    Comparison::AtLeast,
    Comparison::More,
];

/// Texts, some of which look like the language itself.
fn texts() -> impl Strategy<Value = String> + Clone {
    let texts = [
        "Saved",
        "Oat milk",
        "a (b) [c]",
        "it is new at the end",
        "A, or B and C",
        "Größe 完了",
        "3 × $5",
        "it's",
    ];
    select(texts.map(str::to_owned).to_vec())
}

fn quantities() -> impl Strategy<Value = Quantity> + Clone {
    (-300..3000, select(vec![None, Some('$'), Some('%')]))
        .prop_map(|(n, unit)| Quantity { value: f64::from(n) / 4.0, unit })
}

fn patterns() -> BoxedStrategy<Pattern> {
    prop_oneof![
        3 => texts().prop_map(Pattern::Literal),
        1 => texts().prop_map(Pattern::Verbatim),
        1 => texts().prop_map(Pattern::Gist),
        1 => select(vec![Pattern::Garbage(None), Pattern::Garbage(Some(Garbage::NaN)), Pattern::Placeholder, Pattern::Form(TextForm::Date), Pattern::Like("$29.00".into())]),
    ]
    .boxed()
}

fn steps() -> BoxedStrategy<StepRef> {
    let verbs = select(vec![Verb::Click, Verb::Type, Verb::Select]);
    prop_oneof![
        (1..20usize).prop_map(StepRef::Number),
        (verbs, texts()).prop_map(|(verb, words)| StepRef::Described {
            verb: Some(verb),
            words: Some(words),
            which: None
        }),
        Just(StepRef::Described { verb: Some(Verb::Reload), words: None, which: None }),
    ]
    .boxed()
}

fn plain_things() -> BoxedStrategy<Thing> {
    let kinds = prop::option::of(select(vec![Kind::Row, Kind::Card, Kind::Button, Kind::Dialog]));
    let picks = select(vec![
        Pick::The,
        Pick::Any,
        Pick::Every,
        Pick::At(Ordinal::Nth(2)),
        Pick::At(Ordinal::Last),
    ]);
    let named = (select(vec!["total", "order", "unit price"]), kinds)
        .prop_map(|(name, kind)| Named { name: Some(name.into()), kind, ..Named::default() });
    let labelled = texts().prop_map(|name| Named {
        name: Some(name),
        quoted: true,
        kind: Some(Kind::Row),
        ..Named::default()
    });
    let whats = prop_oneof![
        named.prop_map(Description::Named),
        labelled.prop_map(Description::Named),
        Just(Description::Selector("ul > li:not(.done)".into()))
    ];
    (picks, whats).prop_map(|(pick, what)| Thing::new(pick, what)).boxed()
}

/// What holds of a bound item.
fn details() -> BoxedStrategy<Condition> {
    let predicates = prop_oneof![
        patterns().prop_map(|it| Predicate::Text(TextOp::Shows, it)),
        (texts(), patterns()).prop_map(|(name, it)| Predicate::Field(name, it)),
        Just(Predicate::New),
    ];
    connected(predicates.prop_map(|it| Condition::Is(Subject::Thing(Thing::it()), it)).boxed())
}

fn things() -> BoxedStrategy<Thing> {
    let places = prop_oneof![
        plain_things(),
        texts().prop_map(|name| Thing::new(Pick::The, Description::Page(name)))
    ];
    (plain_things(), prop::option::of(places), prop::option::weighted(0.3, details()))
        .prop_map(|(thing, within, such_that)| Thing {
            within: within.map(Box::new),
            such_that: such_that.map(Box::new),
            ..thing
        })
        .boxed()
}

fn operands() -> BoxedStrategy<Operand> {
    let value = || plain_things().prop_map(|it| Operand::Value(Thing { pick: Pick::The, ..it }));
    let operators =
        select(vec![Operator::Plus, Operator::Minus, Operator::Times, Operator::DividedBy]);
    prop_oneof![
        quantities().prop_map(Operand::Number),
        value(),
        (1..90).prop_map(|it| Operand::Measure(f64::from(it), "minutes".into()))
    ]
    .prop_recursive(2, 4, 2, move |inner| {
        prop_oneof![
            (inner.clone(), operators.clone(), inner.clone())
                .prop_map(|(a, how, b)| Operand::Arithmetic(a.into(), how, b.into())),
            (value(), steps()).prop_map(|(it, step)| Operand::Before(it.into(), step)),
            (plain_things(), inner).prop_map(|(all, each)| Operand::Total(
                Thing { pick: Pick::Every, ..all },
                each.into()
            )),
        ]
    })
    .boxed()
}

fn predicates() -> BoxedStrategy<Predicate> {
    let listings = select(vec![ListMatch::InOrder, ListMatch::Only, ListMatch::OnlyInOrder]);
    let orders = select(vec![None, Some(Order::Ascending), Some(Order::Descending)]);
    prop_oneof![
        select(vec![
            Predicate::Visible,
            Predicate::Gone,
            Predicate::Empty,
            Predicate::New,
            Predicate::Unique,
            Predicate::Ranks(Ordinal::Last),
            Predicate::State(State::Selected),
            Predicate::State(State::WhollyInView),
            Predicate::State(State::ShownInFull),
            Predicate::Enters(Manner::Fade),
            Predicate::Enters(Manner::Slide(Some(Direction::Up))),
            Predicate::Exits(Manner::Scale),
            Predicate::Exits(Manner::Slide(None)),
            Predicate::Travels(TravelExtent::Noticeable, None),
            Predicate::Travels(TravelExtent::Sides, Some(Direction::Right)),
            Predicate::Travels(TravelExtent::Across, Some(Direction::Down)),
            Predicate::Grows,
            Predicate::Rotates,
            Predicate::At(Region::Axis),
        ]),
        patterns().prop_map(|it| Predicate::Text(TextOp::Shows, it)),
        (texts(), patterns()).prop_map(|(name, it)| Predicate::Field(name, it)),
        (listings, prop::collection::vec(texts().prop_map(Pattern::Literal), 2..4))
            .prop_map(|(how, all)| Predicate::Lists(how, all)),
        (select(COMPARISONS), operands()).prop_map(|(how, it)| Predicate::Compares(how, it)),
        (texts(), orders).prop_map(|(key, order)| Predicate::SortedBy(key, order)),
        (select(vec![Trend::Up, Trend::Down]), prop::option::of(quantities()))
            .prop_map(|(trend, by)| Predicate::Changes(trend, by)),
        quantities().prop_map(Predicate::Reaches),
        steps().prop_map(Predicate::AsBefore),
    ]
    .boxed()
}

fn events() -> BoxedStrategy<Condition> {
    let outcomes =
        select(vec![RequestOutcome::Any, RequestOutcome::Fails, RequestOutcome::Status(201, 201)]);
    let request = (any::<bool>(), any::<bool>(), prop::option::of(texts()), outcomes).prop_map(
        |(posts, whole_path, body, outcome)| RequestFilter {
            method: posts.then(|| "POST".into()),
            url: Some("/api/orders".into()),
            whole_path,
            body,
            ..RequestFilter::ending(outcome)
        },
    );
    prop_oneof![
        request.prop_map(|it| Condition::Is(Subject::Network, Predicate::Requests(it))),
        prop::option::of(texts()).prop_map(|it| Condition::Is(
            Subject::Console,
            Predicate::Logs(ConsoleFilter::Error, it)
        )),
        prop::option::of(texts())
            .prop_map(|it| Condition::Is(Subject::Page, Predicate::Downloads(it))),
        prop::option::of(texts())
            .prop_map(|it| Condition::Is(Subject::Page, Predicate::OpensTab(it))),
    ]
    .boxed()
}

fn connected(atoms: BoxedStrategy<Condition>) -> BoxedStrategy<Condition> {
    let signed = (atoms, any::<bool>())
        .prop_map(|(it, is_so)| if is_so { it } else { Condition::Not(it.into()) });
    signed
        .prop_recursive(2, 4, 2, |inner| {
            let parts = prop::collection::vec(inner, 2..4);
            prop_oneof![parts.clone().prop_map(Condition::All), parts.prop_map(Condition::Any)]
        })
        .boxed()
}

fn conditions() -> BoxedStrategy<Condition> {
    let counted = (things(), select(COMPARISONS), 0..9).prop_map(|(thing, how, count)| {
        let count = Operand::Number(Quantity { value: f64::from(count), unit: None });
        Condition::Is(
            Subject::Thing(Thing { pick: Pick::Any, ..thing }),
            Predicate::Count(how, count),
        )
    });
    let atoms = prop_oneof![
        4 => (things(), predicates()).prop_map(|(thing, it)| Condition::Is(Subject::Thing(thing), it)),
        1 => (things(), details()).prop_map(|(all, each)| Condition::Every(Thing { pick: Pick::Every, ..all }, each.into())),
        1 => counted,
        1 => events(),
    ];
    connected(atoms.boxed())
}

fn claims() -> BoxedStrategy<Claim> {
    let anchors =
        || prop_oneof![steps().prop_map(Anchor::Step), conditions().prop_map(Anchor::Condition)];
    let each = Just(Anchor::EachStep(StepRef::Described {
        verb: Some(Verb::Click),
        words: None,
        which: None,
    }));
    let openings = prop_oneof![4 => anchors(), 1 => each, 1 => Just(Anchor::FromEnd(1.5))];
    let windows = (
        prop::option::of(openings),
        prop::option::weighted(0.2, anchors()),
        prop::option::weighted(0.2, conditions().prop_map(Anchor::Condition)),
    );
    let simple =
        select(vec![Rule::Sometime as fn(_) -> _, Rule::AtStart, Rule::AtEnd, Rule::Remains]);
    let rules = prop_oneof![
        6 => (simple, conditions()).prop_map(|(rule, it)| rule(it)),
        2 => (select(vec![Rule::Always as fn(_) -> _, Rule::Never, Rule::Stays]), conditions()).prop_map(|(rule, it)| rule(it)),
        1 => (1..50, conditions()).prop_map(|(time, it)| Rule::Within(f64::from(time) / 2.0, it)),
        1 => prop::collection::vec(conditions(), 2..4).prop_map(Rule::InOrder),
        1 => select(vec![Rule::Completes("payment".into()), Rule::Refused("payment".into())]),
    ];
    (windows, rules)
        .prop_map(|((after, before, during), rule)| Claim {
            window: Window { after, before, during },
            rule,
        })
        .boxed()
}

pub(crate) fn formulas() -> impl Strategy<Value = Formula> {
    claims().prop_map(Formula::from).prop_recursive(2, 3, 2, |inner| {
        let parts = || prop::collection::vec(inner.clone(), 2);
        prop_oneof![
            inner.clone().prop_map(|it| Formula::Not(it.into())),
            (inner.clone(), inner.clone()).prop_map(|(a, b)| Formula::If(a.into(), b.into())),
            parts().prop_map(Formula::All),
            parts().prop_map(Formula::Any),
            parts().prop_map(Formula::Readings),
        ]
    })
}
