//! The parts of a phrase: `the second` `Delete` `button` `in the dialog`.

use loop_formula::{KIND_NOUNS, Kind, Ordinal};

use super::handles::ComparableWords;
use crate::text::quoting::{Quoting, Term};

/// Nouns that only steps use for a kind, or use for another than criteria do.
const NOUNS: &[(Kind, &[&str])] = &[
    (Kind::Button, &["icon button", "control", "action", "toggle button", "filter button"]),
    (Kind::Icon, &["symbol", "sign", "emoji", "circle", "dot", "swatch"]),
    (Kind::Link, &["nav link", "navigation link", "nav item", "breadcrumb"]),
    (Kind::Field, &["bar", "editor", "number field", "text editor"]),
    (Kind::Checkbox, &["toggle switch"]),
    (Kind::Radio, &["radio option"]),
    (Kind::Dropdown, &["selector", "dropdown list", "drop-down menu", "combo box", "select menu"]),
    (Kind::Option, &["menu item", "menu option", "choice"]),
    (Kind::Slider, &["slider handle", "slider thumb", "thumb", "knob"]),
    (
        Kind::Label,
        &["title", "name", "text", "column header", "column heading", "tag", "count", "question"],
    ),
    (Kind::Image, &["picture", "avatar", "cover", "logo"]),
    (Kind::Card, &["listing", "post", "result", "record"]),
    (Kind::Navigation, &["top menu", "top navigation", "top nav", "main menu", "menu bar"]),
    (Kind::Sidebar, &["side menu", "left menu", "left navigation", "left nav", "sidebar menu"]),
    (Kind::Dialog, &["confirmation", "confirmation prompt", "confirmation box", "prompt", "sheet"]),
    (Kind::Section, &["toolbar", "group", "board", "calendar", "filter", "filters", "results"]),
];
const DETERMINERS: &str = "the a an its their his her this that your my";
const LOOKS: &str = "round circular floating little small tiny big large";
const POINTING: &str = "its their his her this that it them same";
const ORDINALS: [&str; 10] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];

/// How a place is tied to the thing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Tie {
    /// The thing is in it, or is its own.
    In,
    Beside,
    Above,
    Below,
    /// It is what the thing says: `the row with Hooli`.
    Saying,
}

const TIES: &[(Tie, &[&str])] = &[
    (
        Tie::In,
        &[
            "inside of",
            "belonging to",
            "in",
            "on",
            "of",
            "for",
            "from",
            "inside",
            "within",
            "at",
            "to",
        ],
    ),
    (
        Tie::Beside,
        &[
            "next to",
            "to the right of",
            "to the left of",
            "right of",
            "left of",
            "in front of",
            "beside",
            "near",
            "by",
            "as",
            "using",
            "via",
        ],
    ),
    (Tie::Above, &["above", "before", "over"]),
    (Tie::Below, &["under", "below", "beneath", "underneath", "after"]),
    (
        Tie::Saying,
        &[
            "that says",
            "that reads",
            "that shows",
            "which says",
            "currently showing",
            "with the text",
            "with",
            "named",
            "called",
            "titled",
            "labelled",
            "labeled",
            "showing",
            "saying",
            "reading",
            "containing",
            "about",
        ],
    ),
];

/// Where a thing is said to be.
#[derive(Debug, Clone, Copy)]
pub(super) struct PlacePhrase<'t> {
    pub(super) tie: Tie,
    pub(super) terms: &'t [Term],
}

/// A phrase without its places.
#[derive(Debug, Clone, Copy)]
pub(super) struct Head<'t> {
    /// Whether it begins as a description does, and not as a label.
    pub(super) is_described: bool,
    /// Whether it points back at the last step's thing.
    pub(super) points_back: bool,
    pub(super) ordinal: Option<Ordinal>,
    /// Its words with a "your" or a "my" before them, which may be the label's own.
    pub(super) label: &'t [Term],
    /// Its words with the kind's noun, and without it.
    pub(super) whole: &'t [Term],
    pub(super) name: &'t [Term],
    pub(super) kind: Option<Kind>,
}

/// The text of some terms. A quoted one keeps its own spaces.
pub(super) fn text(terms: &[Term]) -> String {
    let mut text = String::new();
    for (at, term) in terms.iter().enumerate() {
        if at > 0 && terms[at - 1].span.end != term.span.start {
            text.push(' ');
        }
        text += &term.text;
    }
    text
}

pub(super) fn saying(terms: &[Term]) -> ComparableWords {
    ComparableWords::new(&text(terms))
}

/// How many terms some words take at the start.
fn leads(terms: &[Term], words: &str) -> Option<usize> {
    let count = words.split(' ').count();
    let is_there = terms.len() >= count && words.split(' ').zip(terms).all(|(a, b)| b.is_any(a));
    is_there.then_some(count)
}

pub(super) fn ordinal(term: &Term) -> Option<Ordinal> {
    let word = term.text.to_lowercase();
    let digits = ["st", "nd", "rd", "th"].iter().find_map(|it| word.strip_suffix(it));
    let nth = ORDINALS.iter().position(|it| *it == word).map(|it| it + 1);
    match word.as_str() {
        _ if term.quoting != Quoting::Bare => None,
        "last" | "bottom" | "final" | "rightmost" => Some(Ordinal::Last),
        "top" | "topmost" | "leftmost" => Some(Ordinal::Nth(1)),
        _ => nth.or(digits.and_then(|it| it.parse().ok())).map(Ordinal::Nth),
    }
}

/// The kind that some terms end with, and how many of them are its noun.
fn noun(terms: &[Term]) -> Option<(Kind, usize)> {
    let nouns = KIND_NOUNS.iter().chain(NOUNS).flat_map(|(kind, nouns)| {
        nouns.iter().filter_map(|noun| {
            let start = terms.len().checked_sub(noun.split(' ').count())?;
            Some((*kind, leads(&terms[start..], noun)?))
        })
    });
    nouns.max_by_key(|(_, count)| *count)
}

impl<'t> Head<'t> {
    /// Its readings. "The first name" may be a name, or the first of them.
    pub(super) fn readings(terms: &'t [Term]) -> Vec<Self> {
        let lead = terms.iter().take_while(|it| it.is_any(DETERMINERS) || it.is_any(POINTING));
        let lead = lead.take_while(|it| terms.len() > 1 || it.is_any("it them")).count();
        let points_back = terms[..lead].iter().any(|it| it.is_any(POINTING));
        let is_yours = terms[..lead].last().is_some_and(|it| it.is_any("your my"));
        let read = |ordinal: Option<Ordinal>, whole: &'t [Term]| {
            // In "the + in the header", the noun is that of a place.
            let is_article = |it: &Term| it.is_any("the its") && !it.is_name();
            let is_own = |(_, count): &(Kind, usize)| {
                !whole[..whole.len() - count].last().is_some_and(is_article)
            };
            let (kind, count) = noun(whole).filter(is_own).unzip();
            let name = &whole[..whole.len() - count.unwrap_or(0)];
            // `the button "Save"`, `row Hooli`.
            let named_after = (1..whole.len()).find_map(|at| {
                let (kind, _) = noun(&whole[..at]).filter(|(_, count)| *count == at)?;
                (whole[at].is_name() && !whole[0].is_name()).then_some((Some(kind), &whole[at..]))
            });
            let (kind, name) = named_after.filter(|_| kind.is_none()).unwrap_or((kind, name));
            Self {
                is_described: lead > 0 || ordinal.is_some(),
                points_back,
                ordinal,
                label: if is_yours && ordinal.is_none() { &terms[lead - 1..] } else { whole },
                whole,
                name,
                kind,
            }
        };
        let rest = &terms[lead..];
        let nth = rest.first().and_then(ordinal).map(|it| read(Some(it), &rest[1..]));
        [read(None, rest)].into_iter().chain(nth).collect()
    }

    /// The part of its name that is written as a name, if it has other words too.
    pub(super) fn firm(&self) -> Option<(&'t [Term], Vec<Term>)> {
        let is_quoted = |it: &Term| it.quoting != Quoting::Bare;
        let is_firm = if self.name.iter().any(is_quoted) { is_quoted } else { Term::is_name };
        let (first, last) =
            (self.name.iter().position(is_firm)?, self.name.iter().rposition(is_firm)?);
        let soft = [&self.name[..first], &self.name[last + 1..]].concat();
        let name = &self.name[first..=last];
        // Words that say where it is, or name something else, do more than describe it.
        let describes = |it: &Term| {
            !is_tie(it) && ordinal(it).is_none() && (!it.is_name() || self.is_described)
        };
        (!soft.is_empty() && soft.iter().all(describes)).then_some((name, soft))
    }

    /// Whether none of its words is written as a name.
    pub(super) fn is_soft(&self) -> bool {
        !self.whole.iter().any(Term::is_name)
    }

    /// Whether its kind is one of which a page lists several.
    pub(super) fn is_item(&self) -> bool {
        matches!(self.kind, Some(Kind::Card | Kind::Row | Kind::Item))
    }
}

/// Whether a word begins a place.
pub(super) fn is_tie(term: &Term) -> bool {
    let mut words = TIES.iter().flat_map(|it| it.1.iter());
    !term.is_name() && words.any(|it| !it.contains(' ') && term.is_any(it))
}

fn tie_at(terms: &[Term]) -> Option<(Tie, usize)> {
    let ties = TIES.iter().flat_map(|(tie, words)| words.iter().map(move |it| (*tie, it)));
    let found = ties.filter_map(|(tie, words)| Some((tie, leads(terms, words)?)));
    found.filter(|(_, count)| *count < terms.len()).max_by_key(|(_, count)| *count)
}

/// Each way to cut terms where a place begins, from the longest first part. The last two are the
/// place's tie and all that follows it.
pub(super) fn cuts(terms: &[Term]) -> Vec<(&[Term], Option<PlacePhrase<'_>>)> {
    let mut all = Vec::new();
    let mut at = 1;
    while at < terms.len() {
        let is_side = terms[at].is_any("left right")
            && terms[at - 1].is_any("the far very top bottom upper lower");
        let tie = tie_at(&terms[at..]).filter(|_| !is_side);
        if let Some((tie, count)) = tie {
            let head = &terms[..at - usize::from(at > 1 && terms[at - 1].is_any(","))];
            all.push((head, Some(PlacePhrase { tie, terms: &terms[at + count..] })));
        }
        at += tie.map_or(1, |(_, count)| count);
    }
    all.push((terms, None));
    all.reverse();
    all
}

/// "The dialog's Save button" as "Save button in the dialog".
pub(super) fn without_possessive(terms: &[Term]) -> Option<Vec<Term>> {
    let owner =
        |it: &Term| Some(it.text.strip_suffix("'s").or(it.text.strip_suffix("’s"))?.to_owned());
    let head = cuts(terms).last()?.0;
    let at = head.iter().position(|it| it.quoting == Quoting::Bare && owner(it).is_some())?;
    let bare = |text: &str| Term { text: text.to_owned(), quoting: Quoting::Bare, span: 0..0 };
    let last = Term { text: owner(&head[at])?, ..head[at].clone() };
    let place = [&[bare("of")], &head[..at], &[last]].concat();
    (at + 1 < head.len()).then(|| [&[bare("the")], &terms[at + 1..], &place].concat())
}

/// "The round button" as "the button".
pub(super) fn without_looks(terms: &[Term]) -> Option<Vec<Term>> {
    let is_look = |it: &Term| it.is_any(LOOKS) && !it.is_name();
    let at =
        terms.iter().position(is_look).filter(|at| *at > 0 && terms[at - 1].is_any(DETERMINERS))?;
    let rest = &terms[at + terms[at..].iter().take_while(|it| is_look(it)).count()..];
    // The large option is not any option.
    rest.first().filter(|it| it.is_any("button icon arrow x"))?;
    Some([&terms[..at], rest].concat())
}

/// The terms without a remark in brackets, and with the remark in place of the words before it.
/// The likelier comes first.
pub(super) fn without_remark(terms: &[Term]) -> Option<[Vec<Term>; 2]> {
    let open = terms.iter().position(|it| it.is_any("(")).filter(|it| *it > 0)?;
    let close = open + terms[open..].iter().position(|it| it.is_any(")"))?;
    let (before, after) = (&terms[..open], &terms[close + 1..]);
    let places = (1..open).find(|at| tie_at(&before[*at..]).is_some()).unwrap_or(open);
    let remark = &terms[open + 1..close];
    let mut both = [[before, after].concat(), [remark, &before[places..], after].concat()];
    // In "your name (Ada)", the remark is what the page shows.
    if remark.iter().all(Term::is_name) && !before[..places].iter().any(Term::is_name) {
        both.reverse();
    }
    Some(both)
}
