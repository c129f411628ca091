//! Things.

use super::value::{colour, ordinal, patterns, quantity, quoted};
use super::{FormulaParser, Parses, after, before, map, optional, printed, then};
use crate::inflect::{plural, singular};
use crate::print::thing::GrammaticalNumber;
use crate::{Description, KIND_NOUNS, Kind, Named, Pattern, Pick, Thing, Tone};

/// The most words in a name without quotes, with its colour, tone and kind.
const MAX_WORDS: usize = 14;

/// The language's own words, which such a name cannot have.
const RESERVED: &[&str] = &[
    "a", "always", "an", "and", "does", "ever", "every", "is", "it", "matching", "never", "newly",
    "no", "nor", "not", "or", "plus", "showing", "shows", "the", "then",
];

const TONES: [(Tone, &str); 3] =
    [(Tone::Error, "error"), (Tone::Warning, "warning"), (Tone::Success, "success")];

impl FormulaParser {
    pub(super) fn things<'a>(&self, text: &'a str) -> Parses<'a, Thing> {
        self.once(&self.things, text, || printed(text, self.read_things(text)))
    }

    fn read_things<'a>(&self, text: &'a str) -> Parses<'a, Thing> {
        let picked = |pick| move |text| self.noun_phrases(text, pick, GrammaticalNumber::One);
        let ranked = then(before(after(text, "the ", ordinal), " "), |which, rest| {
            picked(Pick::At(which))(rest)
        });
        let mut texts = picked(Pick::Any)(text);
        texts.retain(|(thing, _)| matches!(thing.what, Description::Text(_)));
        let it = before([(Thing::it(), text)], "it").into_iter().filter(|_| self.binders.get() > 0);
        [
            it.collect(),
            texts,
            ranked,
            after(text, "the ", picked(Pick::The)),
            after(text, "a ", picked(Pick::Any)),
            after(text, "an ", picked(Pick::Any)),
            after(text, "every ", picked(Pick::Every)),
        ]
        .concat()
    }

    /// A thing without its determiner.
    pub(super) fn noun_phrases<'a>(
        &self,
        text: &'a str,
        pick: Pick,
        number: GrammaticalNumber,
    ) -> Parses<'a, Thing> {
        let asked = |text| before(self.binding(|| self.parts(text)), ")");
        let placed = |text| self.nested(|| self.things(text));
        let heads = then(heads(text, number), |what, rest| {
            map(optional(rest, after(rest, " (where ", asked)), |such_that| Thing {
                such_that: such_that.map(Box::new),
                ..Thing::new(pick, what.clone())
            })
        });
        then(heads, |thing, rest| {
            let places = [after(rest, " in ", placed), after(rest, " of ", placed)].concat();
            map(optional(rest, places), |place| Thing {
                within: place.map(Box::new),
                ..thing.clone()
            })
        })
    }
}

fn heads(text: &str, number: GrammaticalNumber) -> Parses<'_, Description> {
    let (texts, elements) = match number {
        GrammaticalNumber::Many => (after(text, "occurrences of ", patterns), "elements matching "),
        GrammaticalNumber::One => {
            let numbers = map(after(text, "the number ", quantity), Pattern::Number);
            ([numbers, patterns(text)].concat(), "element matching ")
        }
    };
    let named = then(names(text, number), |named, rest| {
        map(optional(rest, after(rest, " showing ", patterns)), |saying| {
            Description::Named(Named { saying, ..named.clone() })
        })
    });
    [
        map(after(text, elements, quoted), Description::Selector),
        map(before(quoted(text), " page"), Description::Page),
        map(texts, Description::Text),
        named,
    ]
    .concat()
}

/// A colour, a name, a tone and a kind, as far as each is there.
fn names(text: &str, number: GrammaticalNumber) -> Parses<'_, Named> {
    // "Dark mode" is a name.
    let is_colour = |(_, rest): &(_, &str)| !matches!(first_word(rest), "mode" | "theme");
    let coloured = before(colour(text), " ").into_iter().filter(is_colour).collect();
    then(optional(text, coloured), |colour, text| {
        let label = before(quoted(text), " ").pop();
        let (label, text) = label.map_or((None, text), |(label, rest)| (Some(label), rest));
        let named = |(words, rest)| {
            let mut named = Named { colour, ..classify(words) };
            if let Some(label) = &label {
                let is_value = named.kind.is_none() && named.name.as_deref() == Some("value");
                if named.name.is_some() && !is_value {
                    return None;
                }
                (named.name, named.quoted) = (Some(label.clone()), true);
            }
            Some((named, rest))
        };
        phrases(text, number).into_iter().filter_map(named).collect()
    })
}

fn first_word(text: &str) -> &str {
    text.split([' ', ',', '(', ')', '[', ']', '"', '`', '«']).next().unwrap_or_default()
}

/// Each run of words that could be a name, in the singular, the shortest first.
fn phrases(text: &str, number: GrammaticalNumber) -> Parses<'_, String> {
    let (mut reads, mut end) = (Vec::new(), 0);
    for _ in 0..MAX_WORDS {
        let word = first_word(&text[end..]);
        if !word.starts_with(char::is_alphabetic) || RESERVED.contains(&word) {
            break;
        }
        let (leading, rest) = (&text[..end], &text[end + word.len()..]);
        let last = if number == GrammaticalNumber::Many {
            one_of_many(word)
        } else {
            Some(word.to_owned())
        };
        reads.extend(last.map(|last| (format!("{leading}{last}"), rest)));
        if !rest.starts_with(' ') {
            break;
        }
        end += word.len() + 1;
    }
    reads
}

/// The word that prints as this plural.
fn one_of_many(word: &str) -> Option<String> {
    let cut = ["s", "es"].into_iter().filter_map(|end| word.strip_suffix(end)).map(str::to_owned);
    singular(word).into_iter().chain(cut).find(|one| plural(one) == word)
}

/// Takes the kind, and then the tone, off the end of some words.
fn classify(words: String) -> Named {
    let without = |words: &str, last: &str| {
        let rest = words.strip_suffix(last).filter(|it| it.is_empty() || it.ends_with(' '))?;
        Some(rest.trim_end().to_owned())
    };
    let kinds = KIND_NOUNS.iter().filter_map(|(kind, it)| Some((*kind, without(&words, it[0])?)));
    let Some((kind, rest)) = kinds.min_by_key(|(_, rest)| rest.len()) else {
        return Named { name: Some(words), ..Named::default() };
    };
    let tells = |tone: &Tone| match kind {
        Kind::Message | Kind::Toast | Kind::Banner => true,
        Kind::Dialog | Kind::Label => *tone != Tone::Success,
        _ => false,
    };
    let mut tones = TONES.iter().filter(|(tone, _)| tells(tone));
    let toned = tones.find_map(|(tone, word)| Some((Some(*tone), without(&rest, word)?)));
    let (tone, name) = toned.unwrap_or((None, rest));
    Named {
        name: Some(name).filter(|it| !it.is_empty()),
        kind: Some(kind),
        tone,
        ..Named::default()
    }
}
