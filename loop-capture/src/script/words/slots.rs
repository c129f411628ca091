//! What each slot of a pattern takes, and which fields it gives a step.

use loop_eval::{Quoting, Term};
use serde_json::{Map, Value, json};

use super::keys::key;
use super::pattern::{choices, is_verb, length_at, stands};
use super::wordings::{ASIDES, REMARKS};

const DETERMINERS: &str = "the a an its their this that your my";
const FIELDS: &str = "field box input textarea textbox bar area editor search";
const LISTS: &str = "dropdown drop-down select selector menu list picker combobox filter options";
const SLIDERS: &str = "slider thumb handle knob";
/// The words at which a thing's name may end and its place begin.
const PLACES: &str = "in on of for under at inside next below above from beside near within";
/// After these, a word that could be a verb is a name: "the Add to list button".
const NOUNS: &str = "button link icon tab option field";
const NUMBERS: [&str; 11] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
const UNITS: [(&str, f64); 3] = [
    ("ms millisecond milliseconds", 0.001),
    ("s sec secs second seconds", 1.0),
    ("min minute minutes", 60.0),
];
const WAYS: [(&str, &str, f64); 4] =
    [("down", "dy", 1.0), ("up", "dy", -1.0), ("right", "dx", 1.0), ("left", "dx", -1.0)];

pub(super) type Fields = Map<String, Value>;

/// Some terms of a line.
#[derive(Clone, Copy)]
pub(super) struct Words<'a> {
    pub(super) line: &'a str,
    pub(super) terms: &'a [Term],
}

fn fields(value: Value) -> Option<Fields> {
    if let Value::Object(fields) = value { Some(fields) } else { None }
}

/// A whole number stays one, for those who read the stored step.
fn figure(number: f64) -> Value {
    if number.fract() == 0.0 && number.abs() < 1e15 {
        (number as i64).into()
    } else {
        number.into()
    }
}

pub(super) fn number(term: &Term) -> Option<f64> {
    let word = NUMBERS.iter().position(|it| term.is_any(it)).map(|it| it as f64);
    word.or(term.text.parse().ok()).filter(|it| it.is_finite() && term.quoting == Quoting::Bare)
}

impl<'a> Words<'a> {
    pub(super) fn part(self, range: impl std::slice::SliceIndex<[Term], Output = [Term]>) -> Self {
        Self { terms: &self.terms[range], ..self }
    }

    /// As they were typed.
    pub(super) fn raw(self) -> &'a str {
        let ends = self.terms.first().zip(self.terms.last());
        ends.map_or("", |(first, last)| &self.line[first.span.start..last.span.end])
    }

    /// Whether all from a place on only says why or how the step is taken.
    pub(super) fn is_aside(self, at: usize) -> bool {
        let terms = self.terms;
        let is_purpose = terms.get(at).is_some_and(|it| it.text == "to")
            && terms.get(at + 1).is_some_and(|it| {
                is_verb(&it.text)
                    && !it.is_name()
                    && terms[at + 2..].first().is_none_or(|it| !it.is_any(NOUNS))
            });
        let is_over = |it: &Vec<&str>| {
            terms.get(at + it.len()).is_none_or(|it| it.is_any("(")) || self.is_aside(at + it.len())
        };
        is_purpose
            || length_at(REMARKS, terms, at).is_some()
            || choices(ASIDES).iter().any(|it| stands(it, terms, at) && is_over(it))
    }

    fn without_aside(self) -> Self {
        let end = (1..self.terms.len())
            .find(|at| self.is_aside(*at) && !self.terms[at - 1].is_any(DETERMINERS));
        let end = end.unwrap_or(self.terms.len());
        self.part(..end - usize::from(end > 1 && self.terms[end - 1].is_any(",")))
    }

    /// The fields that a slot gives, if it takes these terms.
    pub(super) fn fill(self, slot: &str) -> Option<Fields> {
        let (first, last) = (self.terms.first()?, self.terms.last()?);
        let is_quoted = |it: &Term| it.quoting != Quoting::Bare;
        let head = || {
            let own = self.without_aside().terms;
            own.split(|it| (it.is_any(PLACES) || it.is_any("to")) && !it.is_name())
                .next()
                .and_then(<[Term]>::last)
        };
        let is_a =
            |nouns| head().is_some_and(|it| it.is_any(nouns)) || first.quoting == Quoting::Code;
        let own = |value: Value| Some(Fields::from_iter([(slot.to_owned(), value)]));
        if first.is_any(": , ; =") {
            return None;
        }
        match slot {
            "_" | "owner" => Some(Fields::new()),
            "verb" => {
                (self.terms.len() == 1 && is_verb(&first.text.to_lowercase())).then(Fields::new)
            }
            "why" => (self.is_aside(0) || first.is_any("for until (")).then(Fields::new),
            "was" => (!first.is_any("the") || self.terms.len() > 1).then(Fields::new),
            "target" => self.place(),
            "field" => self.place().filter(|_| is_a(FIELDS)),
            "list" => self.place().filter(|_| is_a(LISTS) && first.quoting != Quoting::Code),
            "slider" => self.place().filter(|_| is_a(SLIDERS) && first.quoting != Quoting::Code),
            "named" => self.place().filter(|_| self.terms.iter().any(Term::is_name)),
            "shown" => self.place().filter(|_| {
                self.terms.iter().any(is_quoted)
                    && !self.terms.iter().any(|it| it.is_any("to is are has"))
            }),
            "means" if self.terms.iter().take(4).any(|it| it.is_any("with using via")) => None,
            "means" => self.place().filter(|_| {
                first.is_any(DETERMINERS)
                    && is_a("icon button link arrow chevron toggle switch pill chip tag tab x × +")
                    || first.is_any("its their")
                    || self.terms.iter().take(2).any(is_quoted)
            }),
            "labelled" => self.place().filter(|_| first.is_name()),
            "label" => self.place().filter(|_| self.terms.len() <= 6),
            "described" => own(self
                .place()
                .filter(|_| first.is_any(DETERMINERS) && !first.is_name())?
                .remove("target")?),
            "from" | "to" => {
                let mut place = self.place()?;
                own(place.remove("selector").unwrap_or(place.into()))
            }
            // What a field is called, without its article. The second must have had one.
            "soft" | "the" => {
                let noun = self.part(usize::from(first.is_any(DETERMINERS))..);
                let is_plain = !noun
                    .terms
                    .iter()
                    .any(|it| it.is_name() || it.is_any(PLACES) || it.is_any(DETERMINERS));
                let is_noun = (1..=4).contains(&noun.terms.len())
                    && (slot == "soft" || first.is_any("the a an"));
                own(noun.raw().into()).filter(|_| is_plain && is_noun)
            }
            "name" => own(self.value().into()).filter(|_| first.is_name()),
            "datum" => own(self.raw().into()).filter(|_| self.is_datum()),
            "quoted" => {
                own(first.text.clone().into()).filter(|_| self.terms.len() == 1 && is_quoted(first))
            }
            "value" | "text" => own(self.value().into()),
            "criteria" => own(self.raw().into()),
            "stars" => {
                let (count, unit) = first.text.split_once('-').unwrap_or((&first.text, &last.text));
                let count = number(&Term { text: count.to_owned(), ..first.clone() })?;
                own(format!("{count} stars").into())
                    .filter(|_| unit.starts_with("star") && self.terms.len() <= 2)
            }
            "url" => own(self.address()?.into()),
            "key" => own(key(self.without_aside().terms)?.into()),
            "seconds" => own(figure(self.seconds()?)),
            "path" => self.paths().and_then(own),
            "offset" => self.pair().and_then(|(dx, dy)| fields(json!({ "dx": dx, "dy": dy }))),
            "way" => self.way(),
            "mock" => self.mock(),
            _ => None,
        }
    }

    /// A selector in backticks, a point, or a phrase.
    fn place(self) -> Option<Fields> {
        let own = self.without_aside();
        let is_selector = |it: &Term| {
            let named = it
                .text
                .strip_prefix(['#', '.'])
                .is_some_and(|it| it.starts_with(char::is_alphabetic));
            it.quoting == Quoting::Code || it.quoting == Quoting::Bare && named
        };
        let point = own.part(usize::from(own.terms[0].is_any("at"))..).pair();
        fields(match (own.terms, point) {
            ([only], _) if is_selector(only) => json!({ "selector": only.text }),
            (_, Some((x, y))) => json!({ "x": x, "y": y }),
            ([only], _) if only.is_any("the a an") && !only.is_name() => return None,
            _ => json!({ "target": own.raw() }),
        })
    }

    /// Whether it is a number, an address or a code, which no button is called by.
    fn is_datum(self) -> bool {
        let raw = self.raw();
        let is_figure = raw.chars().all(|c| !c.is_alphabetic());
        (is_figure || !raw.contains(' ')) && raw.contains(|c: char| c.is_numeric() || c == '@')
    }

    /// `10, 20`, with or without brackets.
    fn pair(self) -> Option<(Value, Value)> {
        match self.terms.iter().filter(|it| !it.is_any("( )")).collect::<Vec<_>>()[..] {
            [x, comma, y] if comma.is_any(",") => Some((figure(number(x)?), figure(number(y)?))),
            _ => None,
        }
    }

    /// The text in quotes, if the other words only tell of it. Otherwise all, as it was typed.
    fn value(self) -> String {
        let mut quoted = self.terms.iter().enumerate().filter(|it| it.1.quoting != Quoting::Bare);
        let Some((at, term)) = quoted.next() else {
            let end = (1..self.terms.len()).find(|at| {
                choices(REMARKS).iter().any(|it| it.len() > 1 && stands(it, self.terms, *at))
            });
            let own = self.part(..end.unwrap_or(self.terms.len()));
            // "The old address ada@example.com".
            let name = own.terms.iter().position(Term::is_name).filter(|it| *it > 1);
            let told = name.filter(|_| own.terms[0].is_any("the a an")).map(|it| own.part(it..));
            return told.filter(|it| it.is_datum()).unwrap_or(own).raw().to_owned();
        };
        let (before, after) = (&self.terms[..at], &self.terms[at + 1..]);
        let is_told = before.first().is_none_or(|it| it.is_any(DETERMINERS))
            && !before.iter().any(Term::is_name);
        let is_alone = after.is_empty()
            || self.is_aside(at + 1)
            || after[0].is_any("(")
            || after.len() <= 2 && !after.iter().any(Term::is_name);
        if is_told && is_alone { term.text.clone() } else { self.raw().to_owned() }
    }

    fn address(self) -> Option<&'a str> {
        let text = match self.terms {
            [only] => only.text.as_str(),
            _ => Some(self.raw()).filter(|it| !it.contains(char::is_whitespace))?,
        };
        let starts = ["/", "./", "../", "?", "#/", "${", "http://", "https://", "file:", "about:"];
        let is_address = starts.iter().any(|it| text.starts_with(it))
            || text
                .split(['?', '#'])
                .next()
                .is_some_and(|it| it.ends_with(".html") || it.ends_with(".htm"));
        is_address.then_some(text)
    }

    pub(super) fn seconds(self) -> Option<f64> {
        let (last, rest) = self.terms.split_last()?;
        let digits = last.text.find(char::is_alphabetic)?;
        let unit = UNITS.iter().find(|it| it.0.split(' ').any(|it| it == &last.text[digits..]))?.1;
        let count = match (rest, self.part(..rest.len()).raw()) {
            ([], _) => last.text[..digits].parse().ok()?,
            _ if digits > 0 => return None,
            (_, "a") => 1.0,
            (_, "half a") => 0.5,
            (_, "a couple of" | "a couple") => 2.0,
            (_, "a few") => 3.0,
            ([count], _) => number(count)?,
            _ => return None,
        };
        Some(count * unit)
    }

    fn paths(self) -> Option<Value> {
        let is_filler = |it: &&Term| it.is_any("the a no file files image photo and ,");
        let is_path = |it: &Term| it.quoting != Quoting::Bare || it.text.contains(['.', '$']);
        let paths = self.terms.iter().filter(|it| !is_filler(it));
        let mut paths: Vec<Value> =
            paths.map(|it| is_path(it).then(|| it.text.clone().into())).collect::<Option<_>>()?;
        match paths.len() {
            0 => self.terms.last().filter(|it| it.is_any("files")).map(|_| json!([])),
            1 => paths.pop(),
            _ => Some(paths.into()),
        }
    }

    /// `down`, `up by 300 pixels`.
    fn way(self) -> Option<Fields> {
        let (first, rest) = self.terms.split_first()?;
        let (_, field, sign) = WAYS.iter().find(|it| first.is_any(it.0))?;
        let rest: Vec<&Term> =
            rest.iter().filter(|it| !it.is_any("by px pixels a bit little")).collect();
        let pixels = match rest[..] {
            [] => 600.0,
            [count] => count.text.trim_end_matches("px").parse().ok()?,
            _ => return None,
        };
        Some(Fields::from_iter([((*field).to_owned(), figure(sign * pixels))]))
    }

    /// `POST /api/pay with status 500 and body "…" after 200 ms`.
    fn mock(self) -> Option<Fields> {
        let mut mock = Fields::new();
        let mut rest = self.terms;
        if let [method, _, ..] = rest
            && method.quoting == Quoting::Bare
            && method.text.bytes().all(|it| it.is_ascii_alphabetic())
        {
            mock.insert("method".to_owned(), method.text.to_uppercase().into());
            rest = &rest[1..];
        }
        mock.insert("url".to_owned(), rest[0].text.clone().into());
        let mut at = self.terms.len() - rest.len() + 1;
        while let Some(term) = self.terms.get(at) {
            let ends = at + 1..=self.terms.len().min(at + 2);
            let delay = ends.rev().find_map(|end| Some((self.part(at..end).seconds()?, end)));
            let (field, value) = match (delay, number(term)) {
                (Some((seconds, _)), _) => ("delay_ms", figure((seconds * 1000.0).round())),
                (_, Some(status)) => ("status", figure(status)),
                _ if term.quoting != Quoting::Bare => ("body", term.text.clone().into()),
                _ if term.is_any("aborted abort offline") => ("abort", true.into()),
                _ if term.is_any(
                    "with and as to a , status body after delay of return returning respond",
                ) =>
                {
                    at += 1;
                    continue;
                }
                _ => return None,
            };
            at = delay.map_or(at + 1, |(_, end)| end);
            if mock.insert(field.to_owned(), value).is_some() {
                return None;
            }
        }
        Some(mock)
    }
}
