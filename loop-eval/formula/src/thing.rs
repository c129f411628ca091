//! What conditions are about: things on screen, and the text that they hold.

use crate::number::Quantity;
use crate::{Colour, Condition, Kind, Operand, Ordinal, Tone};

/// What a condition is about.
#[derive(Debug, Clone, PartialEq)]
pub enum Subject {
    /// The page, screen, game or picture as a whole.
    Page,
    Thing(Thing),
    Background,
    Console,
    Network,
    Url,
    /// The document's title: "the page title", "the tab title". A bare "the title" is a thing.
    Title,
    /// A video file as a whole, for its duration, resolution, frame rate and sound.
    Clip,
    /// A number that is worked out, for `Compares`, `Between` and `Changes`.
    Amount(Operand),
}

/// Something on screen.
#[derive(Debug, Clone, PartialEq)]
pub struct Thing {
    pub pick: Pick,
    pub what: Description,
    /// What it is in, or belongs to: "X in the sidebar", "the price of X", "the list's items".
    pub within: Option<Box<Thing>>,
    /// What must hold with it as [`Description::It`]. Those that fit are narrowed before one is picked.
    pub such_that: Option<Box<Condition>>,
}

/// Whether a name is one that games give to things other than the player.
pub fn is_bystander(name: &str) -> bool {
    const NOUNS: &str = "ball puck bullet laser shot projectile missile bomb arrow enemy boss monster \
        alien ghost zombie opponent rival npc drone asteroid rock obstacle coin gem star key flag goal \
        target door gate platform wall block tile box background sky cloud ground road world level map \
        camera sun moon score timer bar hud logo icon cursor pickup item";
    name.split(' ').any(|word| NOUNS.split_whitespace().any(|it| it.eq_ignore_ascii_case(word)))
}

impl Thing {
    /// A thing anywhere, of which nothing more is asked.
    pub fn new(pick: Pick, what: Description) -> Self {
        Self { pick, what, within: None, such_that: None }
    }

    /// The thing that the nearest [`Thing::such_that`], [`Condition::Every`] or [`Operand::Total`]
    /// around it is about.
    pub fn it() -> Self {
        Self::new(Pick::The, Description::It)
    }

    /// Whether it names text by the part that it plays, and by nothing else: "the caption".
    pub fn is_wording(&self) -> bool {
        let Description::Named(named) = &self.what else { return false };
        let name = named.name.as_deref().map(str::to_lowercase);
        let name = name
            .as_deref()
            .map(|name| name.trim_start_matches("video ").trim_start_matches("main "));
        let is_text = match (named.kind, name) {
            (Some(Kind::Heading | Kind::Label | Kind::Banner | Kind::Message), None) => true,
            (None, Some(name)) => {
                matches!(name, "title" | "subtitle" | "overlay" | "lower third" | "title text")
            }
            _ => false,
        };
        let bare = Named { name: named.name.clone(), kind: named.kind, ..Named::default() };
        is_text
            && *named == bare
            && self.within.is_none()
            && self.such_that.is_none()
            && matches!(self.pick, Pick::The | Pick::Any)
    }
}

/// Which of the things that fit a description are meant.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pick {
    /// The best fit. Where several fit equally and disagree, the answer is unknown.
    The,
    /// Any one: "a toast", "no price", and every quoted text or pattern.
    Any,
    /// Each one, and there is at least one: "every price", "all cards", "the prices".
    Every,
    At(Ordinal),
}

/// A description of a thing.
#[derive(Debug, Clone, PartialEq)]
pub enum Description {
    /// Text, wherever it is: `"Thank you"`, NaN, a price like $5.00. That the page shows a text is
    /// written as this being visible.
    Text(Pattern),
    /// A thing by name, by kind or by both. At least one of `name`, `kind` and `colour` is set.
    Named(Named),
    /// What a CSS selector matches.
    Selector(String),
    /// The whole page, while its address, its title or its main heading has this name.
    Page(String),
    /// See [`Thing::it`].
    It,
}

/// "The total", "the Submit button", "an error toast", "the red ball".
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Named {
    /// The words that name it, without the kind's noun and in the singular where the number is
    /// grammar's: `total`, `cart` (badge), `Delete forever` (button), `ball`, `result` (in "3 results").
    pub name: Option<String>,
    /// Whether the name was in quotes, and so is the thing's own text or label.
    pub quoted: bool,
    pub kind: Option<Kind>,
    pub tone: Option<Tone>,
    pub colour: Option<Colour>,
    /// Text that it holds: `a toast saying "Saved"`, `the row with "Ada"`.
    pub saying: Option<Pattern>,
}

/// A description of text.
#[derive(Debug, Clone, PartialEq)]
pub enum Pattern {
    /// These words, as whole words, in any case. Numbers in them match by value.
    Literal(String),
    /// These very characters, with no letter or digit beside them: `01234` is not `1234`.
    Verbatim(String),
    /// A line with the telling words of this, in any order and form, and with a denial if this has
    /// one. Where a message says something else, that may be the same in other words.
    Gist(String),
    /// This number, however it is written.
    Number(Quantity),
    /// One kind of garbage, or any.
    Garbage(Option<Garbage>),
    /// `--`, `TBD`, `TODO`, `N/A`, lorem ipsum and the like.
    Placeholder,
    /// Text with the shape of this example: "like $29.00".
    Like(String),
    /// Any valid text of this form.
    Form(TextForm),
}

/// What a bug prints in place of a value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Garbage {
    NaN,
    Undefined,
    Null,
    Infinity,
    /// `[object Object]`.
    Object,
    InvalidDate,
    /// `{{name}}` or `${name}`.
    Template,
}

/// A form of text that needs no example.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TextForm {
    Number,
    WholeNumber,
    TwoDecimals,
    Price,
    Percentage,
    Date,
    Time,
    Email,
}
