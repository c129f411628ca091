//! The page's own titles and labels, for the words that people use in their place.

use loop_formula::{Kind, Pick, Thing};

use super::{PhraseMeaning, control, figure, named, titled};
use crate::ticket::cues::{BEARERS, Cue, FIELDS, LISTS, SCENES, UNLABELLED};
use crate::ticket::glossary::{Glossary, GlossaryEntry, HOLDERS, words};
use crate::ticket::marks::Name;
use crate::ticket::phrases::Phrase;
use crate::words::has;

fn section(title: &str) -> PhraseMeaning {
    PhraseMeaning::Place(titled(title, Kind::Section))
}

/// The part of the page that a phrase names, where it is said to hold something.
pub(crate) fn place(phrase: &Phrase, glossary: &Glossary) -> Option<PhraseMeaning> {
    let Some(name) = &phrase.name else {
        let is_common = has(LISTS, &phrase.head()) || has(SCENES, &phrase.head());
        return by_words(&phrase.label(), glossary)
            .or(is_common.then_some(PhraseMeaning::Scene(None)));
    };
    let is_title =
        name.is(Kind::Section) || name.is_any(&[Kind::Heading, Kind::Tab]) && !name.is(Kind::Cell);
    let is_plain_text = glossary.whole(&name.text).is_some()
        && !name.is_quoted
        && control(name).is_none()
        && !name.is(Kind::Toast);
    if is_title {
        Some(section(&name.text))
    } else if name.is_any(&[Kind::Item, Kind::Cell]) {
        None
    } else if name.is(Kind::Navigation) {
        Some(PhraseMeaning::Scene(Some(name.text.clone())))
    } else if is_plain_text {
        Some(section(&name.text))
    } else {
        by_words(&name.text, glossary)
    }
}

/// The one section, or else the page, whose title has some words.
fn by_words(text: &str, glossary: &Glossary) -> Option<PhraseMeaning> {
    let own = words(text);
    // "The pros" are only a part of "Pros & Cons".
    let is_near = |it: &&str| {
        let is_pair = it.contains('&') || it.contains(" and ");
        // Nor is "the product list" the form "Add Product".
        let is_form =
            it.split(' ').next().is_some_and(|it| has("add create edit new", &it.to_lowercase()));
        words(it).len() <= own.len() + if is_pair || is_form { 0 } else { 2 }
    };
    let titles = glossary.of_kind(text, Kind::Section).into_iter();
    let bare = titles.filter_map(|it| it.split(" (").next());
    let mut all: Vec<&str> = bare.filter(is_near).collect();
    all.dedup();
    let title = all.first().filter(|it| all.len() == 1 || words(it) == own);
    let is_page = glossary.has_part(text, &[Kind::Navigation]);
    title
        .map(|it| section(it))
        .or_else(|| is_page.then(|| PhraseMeaning::Scene(Some(text.to_owned()))))
}

/// A phrase that describes one item by words of its title, with that title as its name: "the Egypt
/// tour".
pub(crate) fn described(phrase: &Phrase, glossary: &Glossary) -> Option<Phrase> {
    let is_one = phrase.name.is_none()
        && phrase.number.is_none()
        && phrase.place.is_none()
        && phrase.extreme.is_none()
        && matches!(phrase.kind, None | Some(Kind::Card | Kind::Row | Kind::Item))
        && !matches!(phrase.opener, Some(Cue::Every | Cue::No | Cue::A | Cue::Its));
    let (label, last) = (phrase.label(), phrase.words.last()?);
    let is_label = glossary.whole(&label).is_some()
        || glossary.has_part(&label, &[Kind::Label, Kind::Section])
        || has(FIELDS, last)
        || has(BEARERS, last);
    if !is_one || is_label {
        return None;
    }
    let is_common = |it: &String| [FIELDS, BEARERS, SCENES, LISTS].iter().any(|list| has(list, it));
    let by_first = |length: usize| {
        let (own, rest) = phrase.words.split_at_checked(length)?;
        let is_telling = !own.iter().all(is_common) && (length > 1 || !phrase.is_plural);
        let own = Some(own.join(" ")).filter(|_| is_telling)?;
        // Or it has those very words somewhere in its text.
        let is_in_text = || {
            let is_text = |it: &&GlossaryEntry| {
                it.kinds.contains(&Kind::Cell) && it.text.len() > 2 * own.len()
            };
            length > 1
                && phrase.opens_with(Cue::The)
                && glossary.containing(&own).iter().any(is_text)
        };
        let text = glossary.title_with(&own).or(is_in_text().then_some(&own))?.to_owned();
        let name = Some(Name { text, is_quoted: false, kinds: vec![Kind::Item] });
        Some(Phrase { name, words: rest.to_vec(), is_plural: false, ..phrase.clone() })
    };
    by_first(phrase.words.len()).or_else(|| by_first(phrase.modifiers().len()))
}

/// The thing that some words label. The page's own label is quoted where just one ends in them.
pub(crate) fn labelled(label: &str, glossary: &Glossary) -> Thing {
    let telling: Vec<&str> = label.split(' ').filter(|it| !has(UNLABELLED, it)).collect();
    let (telling, length) = (telling.join(" "), words(label).len());
    let mut all = glossary.of_kind(&telling, Kind::Label);
    all.retain(|it| {
        !it.contains(|c: char| c.is_numeric() || ":(*".contains(c))
            && !glossary.names(it, &[Kind::Section])
    });
    let is_near = |own: &[String]| {
        own.len() <= length + 1 && (own.last() == words(&telling).last() || length > 1)
    };
    match all[..] {
        _ if glossary.names(label, HOLDERS) => figure(label),
        [only] if is_near(&words(only)) => figure(only),
        _ => glossary
            .label_like(label)
            .map_or_else(|| named(Pick::The, Some(&label.to_lowercase()), false, None), figure),
    }
}
