//! The end of a name, which says what kind of thing it is: "button", "error toast".

use super::name::HeadNoun;
use super::value::literal;
use super::{Parser, Reads, Table};
use crate::meaning::{Noun, NounRole};
use crate::words::has;
use loop_formula::Named;
use loop_formula::inflect::singular;
use loop_formula::{KIND_NOUNS, Kind, Tone};
use std::collections::HashMap;
use std::sync::LazyLock;

static KINDS: LazyLock<HashMap<&str, Kind>> = LazyLock::new(|| {
    KIND_NOUNS.iter().flat_map(|(kind, nouns)| nouns.iter().map(|noun| (*noun, *kind))).collect()
});

const TONES: Table<Tone> = &[
    (Tone::Error, "inline? validation? error/errors/failure/failures|inline? validation"),
    (Tone::Warning, "warning/warnings"),
    (Tone::Success, "success|confirmation/confirmations|success confirmation"),
];

/// What is typed into a box, which makes "the search box" a field.
const TYPED_IN: &str = "search email password name comment quantity message reply chat note notes coupon \
    promo code entry filter username amount";

impl Parser<'_> {
    /// The kinds that are named here, and whether in the plural.
    pub(super) fn kinds(&self, at: usize) -> Reads<(Kind, bool)> {
        self.memos.kinds.at(at, || self.read_kinds(at))
    }

    fn read_kinds(&self, at: usize) -> Reads<(Kind, bool)> {
        let mut reads = Vec::new();
        for end in (at + 1..=self.tokens.len().min(at + 2)).rev() {
            let last = singular(self.key(end - 1));
            let word = last.as_deref().unwrap_or(self.key(end - 1));
            let noun = if end > at + 1 { format!("{} {word}", self.key(at)) } else { word.into() };
            reads.extend(KINDS.get(noun.as_str()).map(|kind| ((*kind, last.is_some()), end)));
        }
        reads
    }

    /// The end of a name: a tone, a kind, or both.
    pub(super) fn with_kind(&self, at: usize, base: &Named) -> Reads<HeadNoun> {
        let mut reads = Vec::new();
        for (tone, next) in self.rows(at, TONES) {
            let toned = Named { tone: Some(tone), ..base.clone() };
            let mut kinds = self.kinds(next);
            let text = self.eat(next, "text|state|indicator|feedback|box|bar|panel|note");
            kinds.extend(text.map(|end| ((Kind::Message, false), end)));
            // A "confirmation dialog" asks, and a "confirmation page" is only known by its name.
            kinds.retain(|((kind, _), _)| {
                matches!(kind, Kind::Message | Kind::Toast | Kind::Banner)
                    || (tone != Tone::Success && matches!(kind, Kind::Dialog | Kind::Label))
            });
            for ((kind, plural), end) in kinds {
                reads.push(((self.of_kind(&toned, kind, end), plural), end));
            }
            let word = self.key(next - 1);
            if word != "validation" {
                let mut noun = self.of_kind(&toned, Kind::Message, next);
                let is_bare = Named { name: None, ..base.clone() } == Named::default();
                if next == at + 1 && tone == Tone::Error && is_bare {
                    noun.role = NounRole::Errors;
                }
                reads.push(((noun, singular(word).is_some()), next));
            }
        }
        for ((kind, plural), end) in self.kinds(at) {
            let whole_page = base.name.is_none()
                && (has("page screen view", self.key(at))
                    || self.key(at) == "pages" && !self.follows(at, "all|the|of"));
            if !whole_page {
                let noun = self.of_kind(base, kind, end);
                // "The heading text" is the heading.
                let part = self
                    .eat(end, "text|value|content|contents|element|component")
                    .or_else(|| self.eat(end, "label|caption").filter(|_| kind == Kind::Button));
                reads.push(((noun.clone(), plural), end));
                reads.extend(part.map(|end| ((noun, plural), end)));
            }
        }
        reads
    }

    fn of_kind(&self, base: &Named, kind: Kind, end: usize) -> Noun {
        let mut named = Named { kind: Some(kind), ..base.clone() };
        let name = named.name.as_deref().unwrap_or_default().to_lowercase();
        if kind == Kind::Dialog && !named.quoted && has("confirm confirmation", &name) {
            named.name = None;
        }
        // A box with a name is one to type in, and one that is checked is a checkbox.
        if kind == Kind::Section && has("box boxes", self.key(end - 1)) && named.colour.is_none() {
            let is_ticked =
                |(_, at): &(_, usize)| self.eat(*at, "checked|unchecked|ticked|unticked").is_some();
            if self.leads(end).iter().any(is_ticked) {
                named.kind = Some(Kind::Checkbox);
            } else if has(TYPED_IN, &name) {
                named.kind = Some(Kind::Field);
            }
        }
        if named.colour.is_some()
            && named.name.is_none()
            && named.tone.is_none()
            && has("box block tile", self.key(end - 1))
        {
            (named.name, named.kind) = (Some(self.key(end - 1).to_owned()), None);
        }
        if named.quoted && named.tone.is_some() {
            (named.saying, named.quoted) = (named.name.take().map(literal), false);
        }
        // A "delete confirmation" asks.
        if named.tone == Some(Tone::Success)
            && self.key(end - 1) == "confirmation"
            && has("delete deletion remove", &name)
        {
            named = Named { kind: Some(Kind::Dialog), ..Named::default() };
        }
        let mut noun = Noun::named(named);
        if has("page screen", self.key(end - 1)) && kind == Kind::Section {
            noun.role = NounRole::NamedPage;
        }
        noun
    }
}
