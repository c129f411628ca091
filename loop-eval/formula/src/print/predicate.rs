//! The words for predicates.

use super::seconds;
use super::thing::quote;
use crate::{
    Comparison, ConsoleFilter, Direction, ListMatch, Manner, Operand, Order, Predicate, Region,
    Relation, RequestFilter, RequestOutcome, Sound, State, TextOp, TravelExtent, Trend,
};

/// A predicate's verb, in its base form, and the words that follow it.
pub(crate) fn wording(predicate: &Predicate) -> (&'static str, String) {
    let be = |words: &str| ("be", words.to_owned());
    let alone = |verb| (verb, String::new());
    match predicate {
        Predicate::Visible => be("visible"),
        Predicate::Gone => be("gone"),
        Predicate::Text(TextOp::Is, text) => ("be", text.to_string()),
        Predicate::Text(TextOp::Shows, text) => ("show", text.to_string()),
        Predicate::Text(TextOp::StartsWith, text) => ("start", format!("with {text}")),
        Predicate::Text(TextOp::EndsWith, text) => ("end", format!("with {text}")),
        Predicate::Field(name, text) => ("show", format!("{text} as its {}", quote(name))),
        Predicate::Lists(listing, texts) => {
            let only = if *listing == ListMatch::InOrder { "" } else { "only " };
            let order = if *listing == ListMatch::Only { "" } else { " in this order" };
            let texts: Vec<String> = texts.iter().map(ToString::to_string).collect();
            ("list", format!("{only}{}{order}", texts.join(", ")))
        }
        Predicate::Reaches(goal) => ("reach", goal.to_string()),
        Predicate::AsBefore(step) => ("be", format!("as it was before {step}")),
        Predicate::New => be("new"),
        Predicate::Ranks(place) => ("come", place.to_string()),
        Predicate::Compares(how, operand) | Predicate::Count(how, operand) => {
            let named = *how == Comparison::Equal
                && !matches!(operand, Operand::Number(_) | Operand::Measure(..));
            ("be", format!("{}{operand}", if named { "equal to " } else { comparison(*how) }))
        }
        Predicate::Between(low, high) => ("be", format!("between {low} and {high}")),
        Predicate::Changes(trend, amount) => {
            let verb = match trend {
                Trend::Up => "increase",
                Trend::Down => "decrease",
                Trend::Any => "change",
            };
            (verb, amount.as_ref().map_or(String::new(), |amount| format!("by {amount}")))
        }
        Predicate::Empty => be("empty"),
        Predicate::State(state) => be(state_word(*state)),
        Predicate::Readable => be("readable"),
        Predicate::Sorted(Order::Ascending) => be("in ascending order"),
        Predicate::Sorted(Order::Descending) => be("in descending order"),
        Predicate::SortedBy(key, order) => {
            let order = order.map(|order| format!(" {}", wording(&Predicate::Sorted(order)).1));
            ("be", format!("sorted by {}{}", quote(key), order.unwrap_or_default()))
        }
        Predicate::Unique => be("unique"),
        Predicate::Beside(relation, other) => {
            ("be", format!("{} {other}", relation_words(*relation)))
        }
        Predicate::At(region) => be(region_words(*region)),
        Predicate::Coloured(colour) => ("be", colour.to_string()),
        Predicate::Moves(direction) => {
            ("move", direction.map(|it| it.to_string()).unwrap_or_default())
        }
        Predicate::Enters(Manner::Fade) => ("fade", "in".to_owned()),
        Predicate::Exits(Manner::Fade) => ("fade", "out".to_owned()),
        Predicate::Enters(Manner::Scale) => ("grow", "into view".to_owned()),
        Predicate::Exits(Manner::Scale) => ("shrink", "out of view".to_owned()),
        Predicate::Enters(Manner::Slide(way)) => {
            let side = way.map(|it| format!(" from the {}", it.opposite().edge()));
            ("slide", format!("in{}", side.unwrap_or_default()))
        }
        Predicate::Exits(Manner::Slide(way)) => {
            let side = way.map(|it| format!(" to the {}", it.edge()));
            ("slide", format!("out{}", side.unwrap_or_default()))
        }
        Predicate::Becomes(other) => ("turn", format!("into {other}")),
        Predicate::Travels(TravelExtent::Noticeable, way) => {
            ("travel", way.map(|it| it.to_string()).unwrap_or_default())
        }
        Predicate::Travels(TravelExtent::Sides, way) => {
            ("travel", way.map_or("from side to side".to_owned(), path))
        }
        Predicate::Travels(TravelExtent::Across, way) => {
            let path = way.map(|it| format!(" {}", path(it)));
            ("travel", format!("across the picture{}", path.unwrap_or_default()))
        }
        Predicate::Grows => alone("grow"),
        Predicate::Shrinks => alone("shrink"),
        Predicate::Rotates => alone("rotate"),
        Predicate::BlacksOut => be("black outside a fade"),
        Predicate::Cuts => ("have", "a hard cut".to_owned()),
        Predicate::Sounds(Sound::Silent) => be("in a silence"),
        Predicate::Sounds(Sound::Clipped) => ("have", "clipped sound".to_owned()),
        Predicate::Sounds(Sound::FadesIn) => ("fade", "its sound in".to_owned()),
        Predicate::Sounds(Sound::FadesOut) => ("fade", "its sound out".to_owned()),
        Predicate::Vanishes => ("vanish", "in plain view".to_owned()),
        Predicate::Black => be("black"),
        Predicate::Blank => be("blank"),
        Predicate::Flickers(None) => alone("flicker"),
        Predicate::Flickers(Some(colour)) => ("flash", colour.to_string()),
        Predicate::Frozen => be("frozen"),
        Predicate::Logs(level, text) => {
            let text = text.as_ref().map(|text| format!(" containing {}", quote(text)));
            ("log", level_words(*level).to_owned() + &text.unwrap_or_default())
        }
        Predicate::Requests(filter) => match filter.outcome {
            RequestOutcome::Any => be("made"),
            RequestOutcome::Succeeds => alone("succeed"),
            RequestOutcome::Fails => alone("fail"),
            RequestOutcome::Status(low, high) if low == high => ("return", format!("status {low}")),
            RequestOutcome::Status(low, high) => ("return", format!("status {low} to {high}")),
        },
        Predicate::Downloads(name) => ("download", having("a file", name, "name")),
        Predicate::OpensTab(address) => ("open", having("a new tab", address, "address")),
        Predicate::Crashes => alone("crash"),
        Predicate::Lasts(how, time) => {
            ("be", format!("{}{} long", comparison(*how), seconds(*time)))
        }
        Predicate::Resolution(how, width, height) => {
            let size = width.map_or(format!("{height}p"), |width| format!("{width}x{height}"));
            ("be", format!("{}{size}", comparison(*how)))
        }
        Predicate::Proportions(Comparison::Less, ..) => be("portrait"),
        Predicate::Proportions(Comparison::More, ..) => be("landscape"),
        Predicate::Proportions(_, width, height) => ("be", format!("{width}:{height}")),
        Predicate::FrameRate(how, rate) => ("run", format!("at {}{rate} fps", comparison(*how))),
        Predicate::HasSound => ("have", "sound".to_owned()),
    }
}

fn having(noun: &str, text: &Option<String>, part: &str) -> String {
    let detail = text.as_ref().map(|text| format!(" with {} in its {part}", quote(text)));
    format!("{noun}{}", detail.unwrap_or_default())
}

/// The requests that a filter takes, without an article.
pub(crate) fn request(filter: &RequestFilter) -> String {
    let path = if filter.whole_path { "the path " } else { "" };
    let words = [
        filter.api.then(|| "API".to_owned()),
        filter.method.clone(),
        Some("request".to_owned()),
        filter.url.as_ref().map(|url| format!("to {path}{}", quote(url))),
        filter.body.as_ref().map(|body| format!("sending {}", quote(body))),
    ];
    words.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// The word for a predicate's opposite, where it reads better than "not".
pub(crate) fn opposite(predicate: &Predicate) -> Option<&'static str> {
    match predicate {
        Predicate::State(State::Disabled) => Some("enabled"),
        Predicate::State(State::Checked) => Some("unchecked"),
        Predicate::State(State::Expanded) => Some("collapsed"),
        _ => None,
    }
}

/// The words before a number, with their space.
pub(crate) fn comparison(how: Comparison) -> &'static str {
    match how {
        Comparison::Less => "less than ",
        Comparison::AtMost => "at most ",
        Comparison::Equal => "",
        Comparison::About => "about ",
        Comparison::AtLeast => "at least ",
        Comparison::More => "more than ",
    }
}

fn state_word(state: State) -> &'static str {
    match state {
        State::Disabled => "disabled",
        State::Checked => "checked",
        State::Focused => "focused",
        State::Selected => "selected",
        State::Expanded => "expanded",
        State::Invalid => "invalid",
        State::Required => "required",
        State::ReadOnly => "read-only",
        State::Done => "marked as done",
        State::Broken => "broken",
        State::InView => "in the viewport",
        State::WhollyInView => "wholly in the viewport",
        State::ShownInFull => "shown in full",
    }
}

pub(crate) fn relation_words(relation: Relation) -> &'static str {
    match relation {
        Relation::LeftOf => "to the left of",
        Relation::RightOf => "to the right of",
        Relation::Above => "positioned above",
        Relation::Below => "positioned below",
        Relation::NextTo => "next to",
        Relation::Overlaps => "overlapping",
        Relation::Inside => "positioned inside",
        Relation::LargerThan => "larger than",
        Relation::TallerThan => "taller than",
    }
}

fn region_words(region: Region) -> &'static str {
    match region {
        Region::Top => "at the top",
        Region::Bottom => "at the bottom",
        Region::Left => "on the left",
        Region::Right => "on the right",
        Region::Centre => "in the centre",
        Region::TopLeft => "at the top left",
        Region::TopRight => "at the top right",
        Region::BottomLeft => "at the bottom left",
        Region::BottomRight => "at the bottom right",
        Region::Axis => "centred horizontally",
    }
}

fn path(way: Direction) -> String {
    format!("from {} to {}", way.opposite().edge(), way.edge())
}

fn level_words(level: ConsoleFilter) -> &'static str {
    match level {
        ConsoleFilter::Any => "a message",
        ConsoleFilter::Warning => "a warning",
        ConsoleFilter::Error => "an error",
        ConsoleFilter::Exception => "an exception",
    }
}
