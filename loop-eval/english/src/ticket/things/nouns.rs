//! Sorts noun phrases: each rule knows one sort, and the first that fits decides.

use loop_formula::inflect::singular;
use loop_formula::{Description, Kind, Named, Pattern, Pick};

use super::{
    CONTROLS, PhraseMeaning, ShownValue, any_item, inside, item, named, place, the, titled,
};
use crate::ticket::cues::{
    BEARER_PARTS, BEARERS, Cue, FIELDS, ICONS, MESSAGES, SCENES, SCREENS, TAGGED_FIELDS, TAGS,
    UNTITLED, USUAL_PAGES,
};
use crate::ticket::glossary::Glossary;
use crate::ticket::marks::Name;
use crate::ticket::phrases::Phrase;
use crate::words::has;

struct NounSorter<'a> {
    phrase: &'a Phrase,
    glossary: &'a Glossary,
    name: Option<&'a Name>,
    kind: Option<Kind>,
    head: String,
    label: String,
    is_counted: bool,
    is_several: bool,
}

/// What a phrase stands for.
pub(crate) fn meant(phrase: &Phrase, glossary: &Glossary) -> PhraseMeaning {
    let is_counted = phrase.is_counted();
    let noun = NounSorter {
        name: phrase.name.as_ref(),
        kind: phrase.kind,
        head: phrase.head(),
        label: phrase.label(),
        is_several: phrase.is_plural || is_counted || phrase.opens_with(Cue::Every),
        is_counted,
        phrase,
        glossary,
    };
    let rules = [
        NounSorter::amount,
        NounSorter::layer,
        NounSorter::message,
        NounSorter::control,
        NounSorter::unknown_verb,
        NounSorter::tag,
        NounSorter::part,
        NounSorter::region,
        NounSorter::scene,
        NounSorter::items,
        NounSorter::record,
        NounSorter::by_name,
        NounSorter::by_words,
    ];
    rules.iter().find_map(|rule| rule(&noun)).unwrap_or(PhraseMeaning::Unknown)
}

impl NounSorter<'_> {
    fn text(&self) -> Option<&str> {
        self.name.map(|it| it.text.as_str())
    }

    /// Its name, or else its words before the last.
    fn title(&self) -> String {
        self.text().map_or_else(|| self.phrase.modifiers().join(" "), str::to_owned)
    }

    fn amount(&self) -> Option<PhraseMeaning> {
        let Self { phrase, label, glossary, .. } = self;
        if let Some(path) = &phrase.path {
            return Some(PhraseMeaning::Path(path.clone()));
        } else if !phrase.share.is_empty() {
            return Some(PhraseMeaning::Value(ShownValue::texts(&phrase.share)));
        }
        let amount = phrase.number.clone()?;
        // "1 min" is a value, and "1 task" a count.
        let is_unit = amount.1.value != 1.0 || label.len() < 4 && glossary.follows_number(label);
        let is_value = self.kind.is_none() && (label.is_empty() || !phrase.is_plural && is_unit);
        (!self.is_counted || is_value)
            .then(|| PhraseMeaning::Value(ShownValue::amount(amount).in_field(label)))
    }

    fn layer(&self) -> Option<PhraseMeaning> {
        let layers = [Kind::Dialog, Kind::Form, Kind::Menu, Kind::Tooltip];
        let kind = self.kind.filter(|it| layers.contains(it))?;
        let is_title =
            |it: &&str| kind != Kind::Dialog || self.glossary.knows(it) || self.head.is_empty();
        Some(PhraseMeaning::Place(match self.text().filter(is_title) {
            Some(title) => titled(title, kind),
            None if kind == Kind::Form && has(USUAL_PAGES, &self.head) => {
                named(Pick::The, Some(&self.label), false, Some(kind))
            }
            None => the(kind),
        }))
    }

    fn message(&self) -> Option<PhraseMeaning> {
        let words = || self.phrase.words.iter().map(String::as_str);
        let has_noun = |nouns: &str| {
            words().any(|it| has(nouns, it) || singular(it).is_some_and(|it| has(nouns, &it)))
        };
        let toned = MESSAGES.iter().find(|it| has_noun(it.1));
        let tone = toned.and_then(|it| it.0);
        let is_plainly_one = tone.is_some() || self.phrase.names(&[Kind::Toast]);
        // The messages of a chat are items.
        let may_be_item = self.phrase.place.is_some()
            || self.phrase.is_plural
            || self.phrase.names(&[Kind::Item, Kind::Cell]);
        let is_message = match self.kind {
            Some(Kind::Toast | Kind::Banner) => true,
            Some(Kind::Message) => is_plainly_one || !may_be_item,
            None => is_plainly_one && toned.is_some_and(|it| has(it.1, &self.head)),
            Some(_) => false,
        };
        let is_own = |word: &&str| {
            let one = singular(word).unwrap_or_else(|| (*word).to_owned());
            !MESSAGES.iter().any(|it| has(it.1, &one)) && !has("inline toast", word)
        };
        let gist = words().filter(is_own).collect::<Vec<_>>().join(" ").replace('-', " ");
        let gist = (!gist.is_empty()).then_some(Pattern::Gist(gist));
        (is_message && !self.is_counted).then(|| {
            PhraseMeaning::Message(Named {
                kind: self.kind.filter(|it| *it == Kind::Toast).or(Some(Kind::Message)),
                saying: self.text().map(|it| Pattern::Literal(it.to_owned())).or(gist),
                tone,
                ..Named::default()
            })
        })
    }

    fn control(&self) -> Option<PhraseMeaning> {
        let by_title = |kind| named(Pick::The, Some(&self.title()), false, Some(kind));
        let is_choice = self.kind == Some(Kind::Option) && (self.is_counted || self.name.is_none());
        Some(PhraseMeaning::Control(match (self.kind, self.text()) {
            // "The Free card button" is on that card.
            (Some(kind), Some(title)) if has("card row", &self.head) => {
                inside(the(kind), &item(title))
            }
            (Some(kind), title) if CONTROLS.contains(&kind) && !is_choice => {
                let pick = if self.is_several { Pick::Every } else { Pick::The };
                let thing = named(pick, title.or(Some(&self.label)), title.is_some(), self.kind);
                if self.is_counted {
                    return Some(PhraseMeaning::Items(thing));
                }
                thing
            }
            (None, _) if has(ICONS, &self.head) && !self.title().is_empty() => {
                by_title(Kind::Button)
            }
            (None, None) if self.head == "box" => by_title(Kind::Field),
            (Some(Kind::Heading), None) => the(Kind::Heading),
            _ => return None,
        }))
    }

    /// After a name, an unknown verb looks like a plural.
    fn unknown_verb(&self) -> Option<PhraseMeaning> {
        let is_bare = self.phrase.opener.is_none() && !self.is_counted && !self.phrase.is_only;
        let is_inflected = self.phrase.is_plural || self.head.ends_with("ed");
        let follows_name = self.name.is_some() && self.kind.is_none() && !self.head.is_empty();
        (follows_name && is_bare && is_inflected && !self.glossary.knows(&self.head))
            .then_some(PhraseMeaning::Unknown)
    }

    /// "A high priority badge".
    fn tag(&self) -> Option<PhraseMeaning> {
        let own = match self.kind {
            _ if self.is_counted => return None,
            Some(Kind::Badge | Kind::Label) => &self.phrase.words[..],
            None if has(TAGS, &self.head) => self.phrase.modifiers(),
            _ => return None,
        };
        let told: Vec<&str> =
            own.iter().map(String::as_str).filter(|it| !has(TAGGED_FIELDS, it)).collect();
        Some(match self.name {
            Some(name) => PhraseMeaning::Value(ShownValue::of(name)),
            None if told == ["button"] => PhraseMeaning::Control(the(Kind::Button)),
            None if told.is_empty() => {
                PhraseMeaning::Label(own.first().map_or("badge", |it| it).to_owned())
            }
            None => PhraseMeaning::Value(ShownValue::text(&told.join(" "))),
        })
    }

    /// A part of the page or of a table that its kind alone tells.
    fn part(&self) -> Option<PhraseMeaning> {
        Some(match (self.kind?, self.text()) {
            (Kind::Heading, Some(title)) => PhraseMeaning::Place(titled(title, Kind::Section)),
            (kind @ (Kind::Header | Kind::Footer | Kind::Sidebar | Kind::Navigation), None) => {
                PhraseMeaning::Place(the(kind))
            }
            (Kind::Column, Some(title))
                if !self.is_several && self.phrase.names(&[Kind::Column]) =>
            {
                PhraseMeaning::Label(title.to_owned())
            }
            (Kind::Cell, _) if !self.label.is_empty() => PhraseMeaning::Label(self.label.clone()),
            (Kind::ProgressBar, _) => PhraseMeaning::Label("progress".to_owned()),
            _ => return None,
        })
    }

    fn region(&self) -> Option<PhraseMeaning> {
        use Kind::*;
        let is_region =
            |it: &Kind| matches!(it, Section | Column | List | Table | Sidebar | Header);
        let kind = self.kind.filter(|it| is_region(it) && !self.is_several)?;
        let is_list = matches!(kind, List | Table);
        let is_untitled = self.phrase.words.last().is_none_or(|it| has(UNTITLED, it))
            || !self.glossary.has_part(&self.label, &[Section, Heading])
                && !self.phrase.opens_with(Cue::No);
        Some(match (place(self.phrase, self.glossary), self.text()) {
            (Some(PhraseMeaning::Scene(Some(title))), _) if !is_list => {
                PhraseMeaning::Place(titled(&title, Section))
            }
            (Some(place), _) => place,
            _ if kind == Table => PhraseMeaning::Place(the(kind)),
            (_, Some(title)) => PhraseMeaning::Place(titled(title, Section)),
            _ if is_list || is_untitled => PhraseMeaning::Scene(None),
            _ => PhraseMeaning::Place(named(Pick::The, Some(&self.label), false, Some(Section))),
        })
    }

    fn scene(&self) -> Option<PhraseMeaning> {
        // One may apply for a job.
        let is_record = self.head == "application" && (self.name.is_some() || self.is_several);
        let has_noun = self.name.is_some() || has(SCREENS, &self.head);
        let title = if has_noun { self.title() } else { self.label.clone() };
        let title = Some(title).filter(|it| !it.is_empty() && !has("main same current", it));
        (self.kind.is_none() && has(SCENES, &self.head) && !self.is_counted && !is_record)
            .then_some(PhraseMeaning::Scene(title))
    }

    fn items(&self) -> Option<PhraseMeaning> {
        let is_name_alone = self.name.is_some() && self.head.is_empty() && self.kind.is_none();
        if !self.is_several || is_name_alone && !self.is_counted {
            return None;
        }
        let kind = self.kind.filter(|it| !matches!(it, Kind::Message | Kind::Option));
        let noun = match (self.kind, kind) {
            (Some(_), None) => Some(
                [&self.phrase.words[..], std::slice::from_ref(&self.phrase.kind_word)]
                    .concat()
                    .join(" "),
            ),
            _ if is_name_alone => {
                Some(self.label.to_lowercase()).map(|it| singular(&it).unwrap_or(it))
            }
            _ => self.phrase.noun(),
        };
        let kind = kind.or(noun.is_none().then_some(Kind::Item));
        let mut thing = named(Pick::Any, noun.as_deref(), false, kind);
        if let Description::Named(it) = &mut thing.what {
            let text = self.text().filter(|_| !is_name_alone);
            it.saying = text.map(|it| Pattern::Literal(it.to_owned()));
        }
        Some(PhraseMeaning::Items(thing))
    }

    /// One card, row or entry.
    fn record(&self) -> Option<PhraseMeaning> {
        use Kind::*;
        let kind = self.kind.filter(|it| matches!(it, Card | Row | Item | Message | Option))?;
        let is_panel = |it: &Name| kind == Card && !it.is(Item);
        Some(match self.name.or(self.phrase.owner.as_ref()) {
            Some(name) if is_panel(name) && name.is(Label) => {
                PhraseMeaning::Label(name.text.clone())
            }
            Some(name) if is_panel(name) && name.is(Section) && !name.is_quoted => {
                PhraseMeaning::Place(titled(&name.text, Section))
            }
            Some(name) => PhraseMeaning::Item(item(&name.text)),
            None if self.phrase.place.is_none() && self.glossary.names(&self.label, &[Label]) => {
                PhraseMeaning::Label(self.label.clone())
            }
            None => {
                let kind = self.kind.filter(|it| matches!(it, Card | Row));
                let kind = kind.or(self.head.is_empty().then_some(Item));
                PhraseMeaning::Items(named(Pick::Any, self.phrase.noun().as_deref(), false, kind))
            }
        })
    }

    /// A name with no kind, and perhaps some words after it.
    fn by_name(&self) -> Option<PhraseMeaning> {
        let name = self.name.filter(|_| self.kind.is_none())?;
        let (head, words) = (&self.head, self.phrase.words.join(" "));
        let is_whole = self.glossary.whole(&self.label).is_some();
        let is_column = name.is(Kind::Column) && !name.is(Kind::Cell);
        let is_in_field =
            has(FIELDS, &words) && !name.is_any(&[Kind::Item, Kind::Label]) && !is_column;
        let is_label = has(BEARERS, head) && !name.is_quoted
            || has("count counter", head)
            || is_column
            || name.is(Kind::Label) && name.is_outside_items();
        Some(if words.is_empty() && !name.is(Kind::Item) {
            PhraseMeaning::Value(ShownValue::of(name))
        } else if name.is(Kind::Section) && self.glossary.names(&words, &[Kind::Cell]) {
            PhraseMeaning::Item(inside(item(&words), &titled(&name.text, Kind::Section)))
        } else if is_in_field && !is_whole {
            PhraseMeaning::Value(ShownValue::of(name).in_field(head))
        } else if words.is_empty() || name.is(Kind::Item) && !name.is(Kind::Label) {
            PhraseMeaning::Item(item(&name.text))
        } else if is_label {
            PhraseMeaning::Label(if is_whole { self.label.clone() } else { name.text.clone() })
        } else if name.is(Kind::Cell) || name.kinds.is_empty() && !has(BEARERS, head) {
            PhraseMeaning::Item(item(&name.text))
        } else {
            PhraseMeaning::Value(ShownValue::of(name))
        })
    }

    fn by_words(&self) -> Option<PhraseMeaning> {
        let Self { phrase, head, label, .. } = self;
        let is_bearer = has(BEARERS, head)
            && head != "total"
            && phrase.words.iter().all(|it| has(BEARERS, it) || has(BEARER_PARTS, it))
            && !self.glossary.names(label, &[Kind::Label]);
        Some(match &phrase.owner {
            _ if self.kind.is_some() => return None,
            Some(owner) if head.is_empty() => PhraseMeaning::Item(item(&owner.text)),
            _ if head.is_empty() => PhraseMeaning::Items(any_item()),
            _ if label == "page title" => PhraseMeaning::Control(the(Kind::Heading)),
            _ if label == "dialog title" => {
                PhraseMeaning::Control(inside(the(Kind::Heading), &the(Kind::Dialog)))
            }
            _ if is_bearer => PhraseMeaning::Bearer,
            _ if phrase.place.is_some() || phrase.is_only => {
                PhraseMeaning::Items(named(Pick::Any, phrase.noun().as_deref(), false, None))
            }
            _ => PhraseMeaning::Label(label.clone()),
        })
    }
}
