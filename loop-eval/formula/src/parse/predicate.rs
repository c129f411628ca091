//! Predicates, from the words that follow their verbs.

use std::sync::LazyLock;

use super::claim::steps;
use super::value::{
    colour, comparisons, decimal, ordinal, patterns, quantity, quoted, seconds, whole,
};
use super::{FormulaParser, Parses, after, before, map, one_of, optional, then};
use crate::print::predicate::{relation_words, wording};
use crate::{
    Comparison, ConsoleFilter, Direction, ListMatch, Manner, Order, Predicate as P, Region,
    Relation, RequestFilter, RequestOutcome, Sound, State, TextOp, TravelExtent, Trend,
};

/// Every verb of a predicate.
pub(super) const VERBS: &[&str] = &[
    "be", "change", "come", "crash", "decrease", "download", "end", "fail", "flash", "flicker",
    "have", "increase", "list", "log", "move", "open", "reach", "return", "run", "show", "start",
    "succeed", "vanish", "fade", "grow", "rotate", "shrink", "slide", "travel", "turn",
];

const STATES: [State; 13] = [
    State::Disabled,
    State::Checked,
    State::Focused,
    State::Selected,
    State::Expanded,
    State::Invalid,
    State::Required,
    State::ReadOnly,
    State::Done,
    State::Broken,
    State::InView,
    State::WhollyInView,
    State::ShownInFull,
];

const REGIONS: [Region; 10] = [
    Region::TopLeft,
    Region::TopRight,
    Region::BottomLeft,
    Region::BottomRight,
    Region::Top,
    Region::Bottom,
    Region::Left,
    Region::Right,
    Region::Centre,
    Region::Axis,
];

const RELATIONS: [Relation; 9] = [
    Relation::LeftOf,
    Relation::RightOf,
    Relation::Above,
    Relation::Below,
    Relation::NextTo,
    Relation::Overlaps,
    Relation::Inside,
    Relation::LargerThan,
    Relation::TallerThan,
];

const ORDERS: [Order; 2] = [Order::Ascending, Order::Descending];

/// The predicates that have nothing to fill in, with their verbs and the words after those.
static FIXED: LazyLock<Vec<(P, &str, String)>> = LazyLock::new(|| {
    let ways: Vec<_> = Direction::ALL.map(Some).into_iter().chain([None]).collect();
    let slides = ways.iter().map(|way| Manner::Slide(*way));
    let manners = slides.chain([Manner::Fade, Manner::Scale]);
    let reaches = [TravelExtent::Noticeable, TravelExtent::Sides, TravelExtent::Across];
    let paths = ways.iter().flat_map(|way| reaches.map(|reach| P::Travels(reach, *way)));
    let changes = manners.flat_map(|it| [P::Enters(it), P::Exits(it)]).chain(paths);
    let outcomes = [RequestOutcome::Any, RequestOutcome::Succeeds, RequestOutcome::Fails];
    let all = [
        &[P::Visible, P::Gone, P::Empty, P::Readable, P::Unique, P::New, P::Vanishes, P::Black][..],
        &[P::Blank, P::Frozen, P::Crashes, P::HasSound, P::Moves(None), P::Flickers(None)],
        &[P::Downloads(None), P::OpensTab(None)],
        &STATES.map(P::State),
        &REGIONS.map(P::At),
        &ORDERS.map(P::Sorted),
        &Direction::ALL.map(|way| P::Moves(Some(way))),
        &changes.collect::<Vec<_>>(),
        &[P::Grows, P::Shrinks, P::Rotates, P::BlacksOut, P::Cuts],
        &[Sound::Silent, Sound::Clipped, Sound::FadesIn, Sound::FadesOut].map(P::Sounds),
        &[Trend::Up, Trend::Down, Trend::Any].map(|trend| P::Changes(trend, None)),
        &[
            ConsoleFilter::Any,
            ConsoleFilter::Warning,
            ConsoleFilter::Error,
            ConsoleFilter::Exception,
        ]
        .map(|it| P::Logs(it, None)),
        &[Comparison::Less, Comparison::More].map(|how| P::Proportions(how, 1, 1)),
        &outcomes.map(|outcome| P::Requests(RequestFilter::ending(outcome))),
    ];
    let worded = |predicate| {
        let (verb, words) = wording(&predicate);
        (predicate, verb, words)
    };
    all.concat().into_iter().map(worded).collect()
});

/// The predicates that have a word for their opposite.
pub(super) fn with_opposites() -> impl Iterator<Item = P> {
    STATES.map(P::State).into_iter()
}

impl FormulaParser {
    /// The predicates of a verb, in the text right after that verb or its adverb.
    pub(super) fn predicates<'a>(&self, verb: &str, text: &'a str) -> Parses<'a, P> {
        let spaced = text.strip_prefix(' ');
        let mut reads = spaced.map_or(Vec::new(), |text| self.filled(verb, text));
        for (predicate, _, words) in FIXED.iter().filter(|(_, own, _)| *own == verb) {
            let rest = if words.is_empty() { Some(text) } else { spaced };
            let Some(rest) = rest.and_then(|rest| rest.strip_prefix(words.as_str())) else {
                continue;
            };
            reads.splice(..0, detailed(predicate, rest));
            reads.insert(0, (predicate.clone(), rest));
        }
        reads
    }

    fn filled<'a>(&self, verb: &str, text: &'a str) -> Parses<'a, P> {
        let against = |op, words| map(after(text, words, patterns), |it| P::Text(op, it));
        match verb {
            "be" => [self.described(text), measures(text), against(TextOp::Is, "")].concat(),
            "show" => then(patterns(text), |pattern, rest| {
                map(optional(rest, after(rest, " as its ", quoted)), |field| match field {
                    Some(field) => P::Field(field, pattern.clone()),
                    None => P::Text(TextOp::Shows, pattern.clone()),
                })
            }),
            "start" => against(TextOp::StartsWith, "with "),
            "end" => against(TextOp::EndsWith, "with "),
            "list" => {
                let texts = |text| self.run(text, ", ", &patterns);
                let only = after(text, "only ", texts);
                let listed = |reads, listing| map(reads, |texts| P::Lists(listing, texts));
                [
                    listed(before(texts(text), " in this order"), ListMatch::InOrder),
                    listed(before(only.clone(), " in this order"), ListMatch::OnlyInOrder),
                    listed(only, ListMatch::Only),
                ]
                .concat()
            }
            "turn" => map(after(text, "into ", |text| self.things(text)), P::Becomes),
            "reach" => map(quantity(text), P::Reaches),
            "come" => map(ordinal(text), P::Ranks),
            "flash" => map(colour(text), |colour| P::Flickers(Some(colour))),
            "return" => then(after(text, "status ", whole), |low, rest| {
                map(optional(rest, after(rest, " to ", whole)), |high| {
                    P::Requests(RequestFilter::ending(RequestOutcome::Status(
                        low,
                        high.unwrap_or(low),
                    )))
                })
            }),
            "run" => then(after(text, "at ", comparisons), |how, rest| {
                map(before(decimal(rest), " fps"), |rate| P::FrameRate(how, rate))
            }),
            _ => Vec::new(),
        }
    }

    /// What follows "is", other than a text or a measure.
    fn described<'a>(&self, text: &'a str) -> Parses<'a, P> {
        let compared = then(comparisons(text), |how, rest| {
            let rest = rest.strip_prefix("equal to ").unwrap_or(rest);
            map(self.operands(rest), |operand| P::Compares(how, operand))
        });
        let ranges = then(after(text, "between ", quantity), |low, rest| {
            map(after(rest, " and ", quantity), |high| P::Between(low.clone(), high))
        });
        let relations = before(one_of(text, RELATIONS, |it| relation_words(*it)), " ");
        let beside = then(relations, |relation, rest| {
            map(self.things(rest), |other| P::Beside(relation, other))
        });
        let sorted = then(after(text, "sorted by ", quoted), |key, rest| {
            let orders = |text| one_of(text, ORDERS, |it| wording(&P::Sorted(*it)).1);
            map(optional(rest, after(rest, " ", orders)), |it| P::SortedBy(key.clone(), it))
        });
        let earlier = map(after(text, "as it was before ", steps), P::AsBefore);
        [compared, ranges, beside, sorted, earlier, map(colour(text), P::Coloured)].concat()
    }
}

/// A predicate with what may follow it: an amount, or a text.
fn detailed<'a>(predicate: &P, text: &'a str) -> Parses<'a, P> {
    let part = |name| before(after(text, " with ", quoted), &format!(" in its {name}"));
    match predicate {
        P::Changes(trend, _) => {
            map(after(text, " by ", quantity), |by| P::Changes(*trend, Some(by)))
        }
        P::Logs(level, _) => {
            map(after(text, " containing ", quoted), |it| P::Logs(*level, Some(it)))
        }
        P::Downloads(_) => map(part("name"), |it| P::Downloads(Some(it))),
        P::OpensTab(_) => map(part("address"), |it| P::OpensTab(Some(it))),
        _ => Vec::new(),
    }
}

/// The length, the resolution or the proportions of a clip.
fn measures(text: &str) -> Parses<'_, P> {
    then(comparisons(text), |how, rest| {
        let sized = then(whole(rest), |first: u32, rest| {
            let second = |mark| after(rest, mark, whole);
            [
                map(second("x"), |height| P::Resolution(how, Some(first), height)),
                before([(P::Resolution(how, None, first), rest)], "p"),
                map(second(":"), |height| P::Proportions(how, first, height)),
            ]
            .concat()
        });
        [map(before(seconds(rest), " long"), |time| P::Lasts(how, time)), sized].concat()
    })
}
