//! What a phrase stands for, by its own words and by what they name on the page.

use loop_formula::number::Quantity;
use loop_formula::{Comparison, Kind, Named, Pattern, Pick, Thing, Tone, What};

use super::cues::{BEARERS, Cue, FIELDS, LISTS, MESSAGES, SCENES, TAGS};
use super::glossary::{Glossary, words};
use super::marks::Name;
use super::phrases::Phrase;
use crate::words::has;

/// A text or a number that something shows.
#[derive(Debug, Clone)]
pub(super) struct Value {
    /// Any one of these.
    pub(super) ways: Vec<Pattern>,
    pub(super) how: Comparison,
    /// What it is said to be: the "bedrooms" of "3 bedrooms".
    pub(super) field: Option<String>,
    pub(super) name: Option<Name>,
}

impl Value {
    pub(super) fn text(text: &str) -> Self {
        Self {
            ways: vec![Pattern::Literal(text.to_owned())],
            how: Comparison::Equal,
            field: None,
            name: None,
        }
    }

    pub(super) fn of(name: &Name) -> Self {
        Self { name: Some(name.clone()), ..Self::text(&name.text) }
    }

    pub(super) fn number(&self) -> Option<&Quantity> {
        if let [Pattern::Number(it)] = &self.ways[..] { Some(it) } else { None }
    }
}

#[derive(Debug, Clone)]
pub(super) enum Meant {
    /// The page as a whole, with its name if it is given one.
    Scene(Option<String>),
    /// What merely shows a text or a number: "the counter".
    Bearer,
    Place(Thing),
    Item(Thing),
    /// Some items, with how many there are said to be.
    Items(Thing, Option<(Comparison, Quantity)>),
    /// Words that label a value.
    Label(String),
    Control(Thing),
    Message(Named),
    Value(Value),
    Path(String),
}

pub(super) fn named(pick: Pick, name: Option<&str>, quoted: bool, kind: Option<Kind>) -> Thing {
    let name = name.filter(|it| !it.is_empty()).map(str::to_owned);
    Thing::new(
        pick,
        What::Named(Named { quoted: quoted && name.is_some(), name, kind, ..Named::default() }),
    )
}

pub(super) fn item(text: &str) -> Thing {
    named(Pick::The, Some(text), true, Some(Kind::Item))
}

const CONTROLS: [Kind; 9] = [
    Kind::Field,
    Kind::Dropdown,
    Kind::Checkbox,
    Kind::Radio,
    Kind::Slider,
    Kind::Button,
    Kind::Tab,
    Kind::Link,
    Kind::Option,
];

/// The control that a name is of on the page.
pub(super) fn control(name: &Name) -> Option<Thing> {
    let kind = CONTROLS.into_iter().find(|it| name.is(*it))?;
    Some(named(Pick::The, Some(&name.text), true, Some(kind)))
}

/// The part of the page that a phrase names, where it is said to hold something.
pub(super) fn place(phrase: &Phrase, glossary: &Glossary) -> Option<Meant> {
    let label = phrase.label();
    let section =
        |title: &str| Some(Meant::Place(named(Pick::The, Some(title), true, Some(Kind::Section))));
    if let Some(name) = phrase.name.as_ref() {
        let is_titled = name.is(Kind::Section) || name.is(Kind::Heading) && !name.is(Kind::Cell);
        return match () {
            () if name.is(Kind::Navigation) && !name.is(Kind::Tab) && !is_titled => {
                Some(Meant::Scene(Some(name.text.clone())))
            }
            () if is_titled || name.is(Kind::Tab) && !name.is(Kind::Cell) => section(&name.text),
            () if name.kinds.iter().any(|it| matches!(it, Kind::Item | Kind::Cell)) => None,
            () if glossary.whole(&name.text).is_some()
                && !name.is_quoted
                && control(name).is_none()
                && !name.is(Kind::Toast) =>
            {
                section(&name.text)
            }
            () => titled(&name.text, glossary).and_then(|it| section(&it)).or_else(|| {
                (!glossary.of_kind(&name.text, Kind::Navigation).is_empty())
                    .then(|| Meant::Scene(Some(name.text.clone())))
            }),
        };
    }
    let is_page = !glossary.of_kind(&label, Kind::Navigation).is_empty();
    match titled(&label, glossary) {
        _ if label.is_empty() => None,
        Some(title) => section(&title),
        _ if is_page => Some(Meant::Scene(Some(label))),
        _ if has(LISTS, &phrase.head()) || has(SCENES, &phrase.head()) => Some(Meant::Scene(None)),
        _ => None,
    }
}

/// The one title of a section that has some words.
fn titled(text: &str, glossary: &Glossary) -> Option<String> {
    let all = glossary.of_kind(text, Kind::Section);
    let bare = |it: &String| it.split(" (").next().unwrap_or(it).to_owned();
    let mut all: Vec<String> =
        all.iter().map(bare).filter(|it| words(it).len() <= words(text).len() + 2).collect();
    all.dedup();
    let is_exact = all.first().is_some_and(|it| words(it) == words(text));
    (is_exact || all.len() == 1).then(|| all.swap_remove(0))
}

/// A phrase that describes one item by words of its title, with that title as its name: "the Egypt tour".
pub(super) fn described(phrase: &Phrase, glossary: &Glossary) -> Option<Phrase> {
    let is_open = phrase.name.is_none()
        && phrase.number.is_none()
        && phrase.place.is_none()
        && matches!(phrase.kind, None | Some(Kind::Card | Kind::Row | Kind::Item))
        && !matches!(phrase.opener, Some(Cue::Every | Cue::No | Cue::A | Cue::Its));
    let label = phrase.label();
    let is_known = glossary.whole(&label).is_some()
        || !glossary.of_kind(&label, Kind::Label).is_empty()
        || !glossary.of_kind(&label, Kind::Section).is_empty();
    let is_common = |it: &String| [FIELDS, BEARERS, SCENES, LISTS].iter().any(|list| has(list, it));
    let lengths = [phrase.words.len(), phrase.words.len().saturating_sub(1)];
    let told = |length: usize| {
        let own = Some(&phrase.words[..length])
            .filter(|it| !it.iter().all(is_common) && (length > 1 || !phrase.is_plural))?;
        Some((glossary.title_with(&own.join(" "))?, length))
    };
    let (text, length) = lengths
        .into_iter()
        .filter(|_| {
            is_open
                && !is_known
                && phrase.words.last().is_some_and(|it| !has(FIELDS, it) && !has(BEARERS, it))
        })
        .find_map(told)?;
    let name = Name { text, is_quoted: false, kinds: vec![Kind::Item] };
    Some(Phrase {
        name: Some(name),
        words: phrase.words[length..].to_vec(),
        is_plural: false,
        ..phrase.clone()
    })
}

/// What a phrase stands for. Nothing if it has a word that means nothing here.
pub(super) fn meant(phrase: &Phrase, glossary: &Glossary) -> Option<Meant> {
    let (head, label) = (phrase.head(), phrase.label());
    let name = phrase.name.as_ref();
    let is_exact = name.is_some() && phrase.words.is_empty();
    let tone = MESSAGES
        .iter()
        .find(|(_, nouns)| phrase.words.iter().any(|it| has(nouns, it.trim_end_matches('s'))));
    let is_counted =
        phrase.number.as_ref().is_some_and(|(_, it)| it.unit.is_none() && it.value.fract() == 0.0);
    let is_several = phrase.is_plural || is_counted || phrase.opener == Some(Cue::Every);
    let tags = || {
        (phrase.kind == Some(Kind::Badge)
            || phrase.kind == Some(Kind::Label)
            || phrase.kind.is_none() && has(TAGS, &head))
            && !is_counted
    };
    Some(match phrase.kind {
        _ if let Some(path) = &phrase.path => Meant::Path(path.clone()),
        _ if !phrase.share.is_empty() => {
            let ways = phrase.share.iter().cloned().map(Pattern::Literal).collect();
            Meant::Value(Value { ways, ..Value::text("") })
        }
        _ if phrase.state == Some(Cue::Empty) && head == "state" => Meant::Scene(None),
        kind if let Some((how, number)) = phrase.number.clone()
            && (!is_counted
                || kind.is_none()
                    && (name.is_none() && phrase.words.is_empty()
                        || !phrase.is_plural
                            && (number.value != 1.0
                                || glossary.follows_number(&label)
                                    && !glossary.follows_number(&format!("{label}s"))
                                    && label.len() < 4))) =>
        {
            let field = Some(label).filter(|it| !it.is_empty());
            Meant::Value(Value { ways: vec![Pattern::Number(number)], how, field, name: None })
        }
        Some(Kind::Dialog | Kind::Form | Kind::Menu | Kind::Tooltip) => {
            let own = name.map(|it| it.text.as_str()).filter(|it| {
                phrase.kind != Some(Kind::Dialog) || glossary.knows(it) || phrase.words.is_empty()
            });
            match (own, ()) {
                (Some(_), _) => Meant::Place(named(Pick::The, own, true, phrase.kind)),
                (None, _)
                    if phrase.kind == Some(Kind::Form)
                        && has("sign-in sign-up login signup registration", &head) =>
                {
                    Meant::Place(named(Pick::The, Some(&label), false, phrase.kind))
                }
                _ => Meant::Place(named(Pick::The, None, false, phrase.kind)),
            }
        }
        Some(Kind::Message | Kind::Toast | Kind::Banner) | None
            if (phrase.kind.is_some() || tone.is_some_and(|(_, nouns)| has(nouns, &head)))
                && !is_counted
                && (tone.is_some_and(|it| it.0.is_some())
                    || phrase.kind != Some(Kind::Message) && phrase.kind.is_some()
                    || phrase.kind.is_some()
                        && phrase.place.is_none()
                        && !phrase.is_plural
                        && name.is_none_or(|it| !it.is(Kind::Item) && !it.is(Kind::Cell))
                    || name.is_some_and(|it| it.is(Kind::Toast))) =>
        {
            let own: Vec<&str> = phrase
                .words
                .iter()
                .map(String::as_str)
                .filter(|it| {
                    !MESSAGES.iter().any(|(_, nouns)| has(nouns, it)) && !has("inline toast", it)
                })
                .collect();
            let gist = (!own.is_empty() && name.is_none())
                .then(|| Pattern::Gist(own.join(" ").replace('-', " ")));
            let saying = name.map(|it| Pattern::Literal(it.text.clone())).or(gist);
            let tone: Option<Tone> = tone.and_then(|it| it.0);
            let is_toast = phrase.kind == Some(Kind::Toast);
            Meant::Message(Named {
                kind: Some(if is_toast { Kind::Toast } else { Kind::Message }),
                tone,
                saying,
                ..Named::default()
            })
        }
        // "The Free card button" is on that card.
        Some(kind) if let (Some(name), "card" | "row") = (name, head.as_str()) => {
            Meant::Control(Thing {
                within: Some(Box::new(item(&name.text))),
                ..named(Pick::The, None, false, Some(kind))
            })
        }
        Some(kind)
            if CONTROLS.contains(&kind)
                && !(kind == Kind::Option && (is_counted || name.is_none())) =>
        {
            let pick = if is_several { Pick::Every } else { Pick::The };
            let thing = match name {
                Some(name) => named(pick, Some(&name.text), true, Some(kind)),
                None => named(pick, Some(&label), false, Some(kind)),
            };
            if is_counted {
                Meant::Items(thing, phrase.number.clone())
            } else {
                Meant::Control(thing)
            }
        }
        None if has("arrow icon control", &head) && (name.is_some() || phrase.words.len() > 1) => {
            let own = name.map_or_else(
                || phrase.words[..phrase.words.len() - 1].join(" "),
                |it| it.text.clone(),
            );
            Meant::Control(named(Pick::The, Some(&own), false, Some(Kind::Button)))
        }
        None if head == "box" && name.is_none() => Meant::Control(named(
            Pick::The,
            Some(&phrase.words[..phrase.words.len() - 1].join(" ")),
            false,
            Some(Kind::Field),
        )),
        // An unknown verb looks like a plural.
        None if name.is_some()
            && !phrase.words.is_empty()
            && phrase.opener.is_none()
            && !is_counted
            && !phrase.is_only
            && (phrase.is_plural || head.ends_with("ed"))
            && !glossary.knows(&head) =>
        {
            return None;
        }
        _ if tags() => {
            let own = &phrase.words[..phrase.words.len() - usize::from(phrase.kind.is_none())];
            let told: Vec<&str> = own
                .iter()
                .map(String::as_str)
                .filter(|it| !has("status category priority type", it))
                .collect();
            match (name, &told[..]) {
                (Some(name), _) => Meant::Value(Value::of(name)),
                (None, []) => {
                    Meant::Label(own.first().cloned().unwrap_or_else(|| "badge".to_owned()))
                }
                _ => Meant::Value(Value::text(&told.join(" "))),
            }
        }
        Some(Kind::Heading) if name.is_none() => {
            Meant::Control(named(Pick::The, None, false, Some(Kind::Heading)))
        }
        None if name.is_none()
            && head == "title"
            && has("title page", &phrase.words[0])
            && phrase.opener != Some(Cue::Its) =>
        {
            Meant::Label("title".to_owned())
        }
        Some(Kind::Heading) => {
            Meant::Place(named(Pick::The, Some(&name?.text), true, Some(Kind::Section)))
        }
        Some(Kind::Header | Kind::Footer | Kind::Sidebar | Kind::Navigation) if name.is_none() => {
            Meant::Place(named(Pick::The, None, false, phrase.kind))
        }
        Some(Kind::Column) if !is_several && name.is_some_and(|it| it.is(Kind::Column)) => {
            Meant::Label(name?.text.clone())
        }
        Some(Kind::Cell) if !label.is_empty() => Meant::Label(label),
        Some(
            Kind::Section | Kind::Column | Kind::List | Kind::Table | Kind::Sidebar | Kind::Header,
        ) if !is_several => {
            let bare = Phrase {
                words: if name.is_some() { Vec::new() } else { phrase.words.clone() },
                ..phrase.clone()
            };
            let is_listed = matches!(phrase.kind, Some(Kind::List | Kind::Table));
            match place(&bare, glossary) {
                Some(Meant::Scene(Some(title))) if !is_listed => {
                    Meant::Place(named(Pick::The, Some(&title), true, Some(Kind::Section)))
                }
                Some(place) => place,
                None if phrase.kind == Some(Kind::Table) => {
                    Meant::Place(named(Pick::The, None, false, phrase.kind))
                }
                None if let Some(name) = name => {
                    Meant::Place(named(Pick::The, Some(&name.text), true, Some(Kind::Section)))
                }
                None if is_listed
                    || has(
                        "side main detail details results filter filters",
                        phrase.words.last().map_or("side", |it| it),
                    ) =>
                {
                    Meant::Scene(None)
                }
                None if glossary.of_kind(&label, Kind::Section).is_empty()
                    && glossary.of_kind(&label, Kind::Heading).is_empty()
                    && phrase.opener != Some(Cue::No) =>
                {
                    Meant::Scene(None)
                }
                None => Meant::Place(named(Pick::The, Some(&label), false, Some(Kind::Section))),
            }
        }
        None if has(SCENES, &head)
            && !is_counted
            && !(head == "application" && (name.is_some() || phrase.is_plural)) =>
        {
            let own = &phrase.words[..phrase.words.len()
                - usize::from(has("page screen view app site pane window", &head))];
            let title = name.map_or_else(|| own.join(" "), |it| it.text.clone());
            Meant::Scene(Some(title).filter(|it| !it.is_empty() && !has("main same current", it)))
        }
        kind if is_several && !(is_exact && kind.is_none() && !is_counted) => {
            let kind = kind.filter(|it| *it != Kind::Message && *it != Kind::Option);
            let noun = if phrase.kind.is_some() && kind.is_none() {
                Some(phrase.kind?.nouns()[0].to_owned())
            } else {
                phrase.noun()
            };
            let noun = noun.or(name
                .filter(|_| kind.is_none())
                .map(|it| it.text.to_lowercase())
                .map(|it| loop_formula::inflect::singular(&it).unwrap_or(it)));
            let mut thing = named(
                Pick::Any,
                noun.as_deref(),
                false,
                kind.or(noun.is_none().then_some(Kind::Item)),
            );
            if let (What::Named(it), Some(name), false) =
                (&mut thing.what, name, is_exact && kind.is_none())
            {
                it.saying = Some(Pattern::Literal(name.text.clone()));
            }
            Meant::Items(thing, phrase.number.clone())
        }
        Some(Kind::Card) if name.is_some_and(|it| it.is(Kind::Label) && !it.is(Kind::Item)) => {
            Meant::Label(name?.text.clone())
        }
        Some(Kind::Card)
            if name
                .is_some_and(|it| it.is(Kind::Section) && !it.is(Kind::Item) && !it.is_quoted) =>
        {
            return place(phrase, glossary);
        }
        Some(Kind::Card | Kind::Row | Kind::Item | Kind::Message | Kind::Option) => {
            match name.or(phrase.owner.as_ref()) {
                Some(name) => Meant::Item(item(&name.text)),
                None if phrase.place.is_none()
                    && glossary.whole(&label).is_some_and(|it| it.contains(&Kind::Label)) =>
                {
                    Meant::Label(label)
                }
                None => Meant::Items(
                    named(
                        Pick::Any,
                        phrase.noun().as_deref(),
                        false,
                        phrase
                            .kind
                            .filter(|it| matches!(it, Kind::Card | Kind::Row))
                            .or(phrase.words.is_empty().then_some(Kind::Item)),
                    ),
                    None,
                ),
            }
        }
        Some(Kind::ProgressBar) => Meant::Label("progress".to_owned()),
        Some(_) => return None,
        None => match (name, &phrase.owner) {
            (Some(name), _) if phrase.words.is_empty() && name.is(Kind::Item) => {
                Meant::Item(item(&name.text))
            }
            (Some(name), _) if phrase.words.is_empty() => Meant::Value(Value::of(name)),
            (Some(name), _)
                if name.is(Kind::Section)
                    && glossary
                        .whole(&phrase.words.join(" "))
                        .is_some_and(|it| it.contains(&Kind::Cell)) =>
            {
                Meant::Item(Thing {
                    within: Some(Box::new(named(
                        Pick::The,
                        Some(&name.text),
                        true,
                        Some(Kind::Section),
                    ))),
                    ..item(&phrase.words.join(" "))
                })
            }
            (Some(name), _)
                if has(FIELDS, &head)
                    && phrase.words.len() == 1
                    && !name.is(Kind::Item)
                    && !name.is(Kind::Label)
                    && glossary.whole(&label).is_none() =>
            {
                Meant::Value(Value { field: Some(head), ..Value::of(name) })
            }
            (Some(name), _) if name.is(Kind::Item) && !name.is(Kind::Label) => {
                Meant::Item(item(&name.text))
            }
            (Some(name), _)
                if has(BEARERS, &head) && !name.is_quoted
                    || has("count counter", &head)
                    || name.is(Kind::Label) && !name.is(Kind::Cell) && !name.is(Kind::Item) =>
            {
                Meant::Label(if glossary.whole(&label).is_some() {
                    label
                } else {
                    name.text.clone()
                })
            }
            (Some(name), _)
                if name.is(Kind::Cell) || name.kinds.is_empty() && !has(BEARERS, &head) =>
            {
                Meant::Item(item(&name.text))
            }
            (Some(name), _) => Meant::Value(Value::of(name)),
            (None, Some(owner)) if phrase.words.is_empty() => Meant::Item(item(&owner.text)),
            _ if phrase.words.is_empty() => {
                Meant::Items(named(Pick::Any, None, false, Some(Kind::Item)), None)
            }
            _ if has(BEARERS, &head)
                && phrase.words.iter().all(|it| {
                    has(BEARERS, it) || has("header heading search results result page empty", it)
                })
                && glossary.whole(&label).is_none_or(|it| !it.contains(&Kind::Label))
                && head != "total" =>
            {
                Meant::Bearer
            }
            _ if phrase.place.is_some() || phrase.is_only => {
                Meant::Items(named(Pick::Any, phrase.noun().as_deref(), false, None), None)
            }
            _ => Meant::Label(label),
        },
    })
}

/// The thing that some words label. The page's own label is quoted where just one ends in them.
pub(super) fn labelled(label: &str, glossary: &Glossary) -> Thing {
    let own = words(label);
    let kinds = glossary.whole(label).unwrap_or_default();
    let is_label = kinds.iter().any(|it| {
        matches!(
            it,
            Kind::Label
                | Kind::Field
                | Kind::Dropdown
                | Kind::Column
                | Kind::Section
                | Kind::Tab
                | Kind::Slider
        )
    });
    let telling = label
        .split(' ')
        .filter(|it| !has("count counter number value overall figure stat amount", it))
        .collect::<Vec<_>>()
        .join(" ");
    let mut all = glossary.of_kind(&telling, Kind::Label);
    all.retain(|it| {
        !it.contains([':', '(', '*'])
            && !it.contains(char::is_numeric)
            && glossary.whole(it).is_none_or(|it| !it.contains(&Kind::Section))
    });
    match &all[..] {
        _ if is_label => named(Pick::The, Some(label), true, None),
        [only]
            if words(only).len() <= own.len() + 1
                && (words(only).last() == words(&telling).last() || own.len() > 1) =>
        {
            named(Pick::The, Some(only), true, None)
        }
        _ => named(Pick::The, Some(&label.to_lowercase()), false, None),
    }
}
