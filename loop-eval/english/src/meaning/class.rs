//! The few classes of noun that English itself treats apart.

use super::Noun;
use crate::words::has;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum NounClass {
    /// What one goes through, and not a thing on screen: "the checkout leads to …".
    Process,
    /// A short film, which is the whole picture where it shows something.
    Film,
    /// Its plural names a collection as well as that collection's items: "the results are empty".
    Outcome,
    /// It names what an adjective tells: "the status is paid".
    Attribute,
    /// It stands for whatever its owner shows: "a negative value".
    Content,
}

const CLASSES: &[(NounClass, &str)] = &[
    (
        NounClass::Process,
        "wizard flow checkout login signup sign-in sign-up registration payment booking search",
    ),
    (NounClass::Film, "ad advert promo trailer intro outro bumper"),
    (NounClass::Outcome, "result suggestion match hit"),
    (
        NounClass::Attribute,
        "status state mode theme priority category type role stage severity difficulty",
    ),
    (NounClass::Content, "value number amount string"),
];

impl NounClass {
    pub(crate) fn of(word: &str) -> Option<Self> {
        CLASSES.iter().find(|(_, nouns)| has(nouns, word)).map(|(class, _)| *class)
    }
}

impl Noun {
    /// The last word of its name, in lower case, unless that is in quotes.
    pub(crate) fn head(&self) -> Option<String> {
        let name = self.as_named().filter(|named| !named.quoted)?.name.as_ref()?;
        name.rsplit(' ').next().map(str::to_lowercase)
    }

    pub(crate) fn is_of(&self, class: NounClass) -> bool {
        self.head().is_some_and(|head| NounClass::of(&head) == Some(class))
    }
}
