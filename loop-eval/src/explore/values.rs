//! What to put in a form's fields: plausible values, and one bad value at a time.

use super::inventory::{Control, ControlKind, Form, Inventory, route};
use crate::text::word::{Word, WordSet, words};

/// The password of every account that an exploration makes. It is no secret.
pub const PASSWORD: &str = "Explore-2468!";
/// The host in the addresses that it makes up. Nothing is fetched from there.
pub const MADE_UP_HOST: &str = "example.com";

/// What a field holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Content {
    Email,
    Password,
    Phone,
    Link,
    Postcode,
    Code,
    Year,
    Age,
    Count,
    Amount,
    Date,
    Time,
    Moment,
    Handle,
    Person,
    Prose,
    Text,
}

/// By the words of a field's name. The first that fits is taken.
static CONTENTS: [(WordSet, Content); 13] = [
    (
        WordSet::new("description note comment message bio summary review details content"),
        Content::Prose,
    ),
    (WordSet::new("email mail"), Content::Email),
    (WordSet::new("phone telephone mobile tel"), Content::Phone),
    (WordSet::new("url website link linkedin github"), Content::Link),
    (WordSet::new("zip postcode postal"), Content::Postcode),
    (WordSet::new("username handle slug"), Content::Handle),
    (WordSet::new("coupon promo code otp pin"), Content::Code),
    (WordSet::new("title"), Content::Text),
    (WordSet::new("name author"), Content::Person),
    (WordSet::new("age"), Content::Age),
    (WordSet::new("year"), Content::Year),
    (
        WordSet::new(
            "quantity qty count guests people seats tickets servings rating bedrooms bathrooms",
        ),
        Content::Count,
    ),
    (
        WordSet::new("price amount cost budget salary fee total rate weight capacity stock"),
        Content::Amount,
    ),
];
static LOW: WordSet = WordSet::new("start from min minimum begin checkin departure depart lowest");
static HIGH: WordSet = WordSet::new("end to max maximum until finish checkout return highest");
static SIGNED: WordSet = WordSet::new(
    "temperature latitude longitude lat lng balance offset adjustment adjust change delta x y",
);
static FUTURE: WordSet = WordSet::new(
    "due deadline expiry expiration expires event wedding booking book reservation reserve appointment \
     checkin checkout departure arrival return meeting schedule delivery trip target goal reminder poll rent rental",
);
static PAST: WordSet = WordSet::new(
    "birth birthday dob born workout expense transaction purchase paid log experience education hire \
     visited graduation employment",
);
static BIRTH: WordSet = WordSet::new("birth birthday dob born");
static CONSENT: WordSet = WordSet::new("agree accept terms consent confirm");

const AHEAD: [&str; 2] = ["in 40 days", "in 45 days"];
const BEHIND: [&str; 2] = ["45 days ago", "40 days ago"];

/// What is wrong with a value.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Flaw {
    /// A range ends before it begins.
    Reversed,
    /// A number is below zero.
    Negative,
    /// A date is on the wrong side of today.
    Untimely,
    /// An e-mail address, a telephone number or a link is none.
    Malformed,
    /// There is none.
    Empty,
}

/// One way to get a form wrong.
#[derive(Debug, Clone, PartialEq)]
pub struct Spoiling {
    /// What is wrong.
    pub flaw: Flaw,
    /// The fields, as places among the form's, and their values. The last is the bad one.
    pub values: Vec<(usize, String)>,
    /// Completes "the form takes".
    pub what: String,
    /// Whether no owner can mean to take it.
    pub is_certain: bool,
}

/// The values for one form.
#[derive(Debug, Clone, Copy)]
pub struct Values<'a> {
    /// The page that it is on.
    pub page: &'a Inventory,
    /// The form.
    pub form: &'a Form,
    /// A word that is in every text, to find it by.
    pub mark: &'a str,
}

fn said(field: &Control) -> Vec<Word> {
    let name = field.name.to_lowercase().replace("check-", "check").replace("check ", "check");
    words(if name.is_empty() { &field.hints } else { &name })
}

fn is_optional(field: &Control) -> bool {
    format!("{} {}", field.name, field.placeholder).to_lowercase().contains("optional")
}

fn content(field: &Control) -> Content {
    let (name, example) = (said(field), words(&field.placeholder));
    let by = |said: &[Word]| CONTENTS.iter().find(|it| it.0.any(said)).map(|it| it.1);
    let named = by(&name).or_else(|| by(&words(&field.hints)));
    match &*field.input {
        _ if field.sort == ControlKind::Calendar => Content::Date,
        "email" => Content::Email,
        "password" => Content::Password,
        "tel" => Content::Phone,
        "url" => Content::Link,
        "date" | "month" => Content::Date,
        "time" => Content::Time,
        "datetime-local" => Content::Moment,
        "number" => match named {
            Some(Content::Year)
                if name.len() > 1 && field.name.to_lowercase().contains("years") =>
            {
                Content::Count
            }
            Some(own @ (Content::Age | Content::Year | Content::Amount | Content::Postcode)) => own,
            _ => Content::Count,
        },
        "textarea" => Content::Prose,
        _ if field.placeholder.starts_with("http") => Content::Link,
        _ if field.placeholder.contains('@') && field.placeholder.contains('.') => Content::Email,
        _ => named
            .or_else(|| by(&example).filter(|it| *it != Content::Amount))
            .unwrap_or(Content::Text),
    }
}

impl Values<'_> {
    /// The field at a place among the form's.
    pub fn field(&self, at: usize) -> &Control {
        &self.page.controls[self.form.fields[at]]
    }

    fn places(&self) -> std::ops::Range<usize> {
        0..self.form.fields.len()
    }

    fn is_typed(&self, at: usize) -> bool {
        matches!(self.field(at).sort, ControlKind::Field | ControlKind::Calendar)
            && !self.field(at).is_disabled
    }

    /// The field whose text will most likely stand for what the form creates.
    pub fn title(&self) -> Option<usize> {
        let with = |wanted: &[Content]| {
            self.places()
                .find(|it| self.is_typed(*it) && wanted.contains(&content(self.field(*it))))
        };
        with(&[Content::Text, Content::Person, Content::Handle]).or_else(|| with(&[Content::Prose]))
    }

    /// Whether the form is for something that has a name or an e-mail address, of which there should be one.
    pub fn has_identity(&self) -> bool {
        let names = [Content::Text, Content::Person, Content::Handle, Content::Email];
        self.places().any(|it| self.is_typed(it) && names.contains(&content(self.field(it))))
    }

    /// Whether a field that is left empty leaves a gap, where a further text would only be missed.
    pub fn is_essential(&self, at: usize) -> bool {
        let field = self.field(at);
        let is_fact = matches!(
            content(field),
            Content::Amount | Content::Date | Content::Moment | Content::Email | Content::Phone
        );
        (field.sort == ControlKind::Dropdown
            || self.is_typed(at) && is_fact
            || self.title() == Some(at))
            && !is_optional(field)
    }

    /// Whether a date should be to come, if the field or its form tells.
    fn is_future(&self, field: &Control) -> Option<bool> {
        let button = self.form.submit.map_or("", |it| &self.page.controls[it].name);
        let around = [&self.form.title, button, &self.page.heading, &route(&self.page.address)];
        let mut all = std::iter::once(said(field)).chain(around.into_iter().map(words));
        all.find_map(|it| Some(FUTURE.any(&it)).filter(|ahead| *ahead != PAST.any(&it)))
    }

    /// A value that a field should take. A checkbox that needs none, and a dropdown, have none.
    pub fn good(&self, at: usize) -> Option<String> {
        let (field, mark) = (self.field(at), self.mark);
        match field.sort {
            _ if field.is_disabled => return None,
            ControlKind::Toggle if field.is_required || CONSENT.any(&said(field)) => {
                return Some("on".to_owned());
            }
            ControlKind::Field | ControlKind::Calendar => {}
            _ => return None,
        }
        let (lower, end) = (mark.to_lowercase(), usize::from(HIGH.any(&said(field))));
        let number = |usual: f64| {
            let value = (usual * (1 + end) as f64).max(field.min.unwrap_or(0.0));
            value.min(field.max.unwrap_or(f64::MAX)).to_string()
        };
        let date = if self.is_future(field) == Some(false) { BEHIND[end] } else { AHEAD[end] };
        let time = ["10:00", "11:00"][end];
        Some(match content(field) {
            Content::Email => format!("{lower}@{MADE_UP_HOST}"),
            Content::Password => PASSWORD.to_owned(),
            Content::Phone => "2025550123".to_owned(),
            Content::Link => format!("https://{MADE_UP_HOST}/{lower}"),
            Content::Postcode => "10001".to_owned(),
            Content::Code => "123456".to_owned(),
            Content::Year => (2020 + end).to_string(),
            Content::Age => number(30.0),
            Content::Count => number(2.0),
            Content::Amount => number(120.0),
            Content::Date if BIRTH.any(&said(field)) => "1990-05-17".to_owned(),
            Content::Date => date.to_owned(),
            Content::Time => time.to_owned(),
            Content::Moment => format!("{date} at {time}"),
            Content::Handle => lower,
            Content::Person | Content::Text if Some(at) == self.title() => format!("{mark} Sample"),
            Content::Person | Content::Text => format!("Sample {mark}"),
            Content::Prose => {
                format!("{mark} is a sample text that is long enough for most forms to take.")
            }
        })
    }

    /// The e-mail address and the password that a page to sign in on offers for trying it out.
    pub fn offered(&self, at: usize) -> Option<String> {
        let all = self.page.lines.iter().flat_map(|it| it.split_whitespace());
        let all: Vec<&str> =
            all.map(|it| it.trim_matches(['"', '(', ')', ',', '\'', '.'])).collect();
        let is_address =
            |it: &&str| it.split_once('@').is_some_and(|it| !it.0.is_empty() && it.1.contains('.'));
        let place = all
            .iter()
            .position(is_address)
            .filter(|_| self.page.is_door(self.form) && self.form.fields.len() <= 3)?;
        let is_lead = |it: &[&str]| it[0] == "/" || it[0].eq_ignore_ascii_case("password:");
        match content(self.field(at)) {
            Content::Email => Some(all[place].to_owned()),
            Content::Password => {
                all[place..].windows(2).take(4).find(|it| is_lead(it)).map(|it| it[1].to_owned())
            }
            _ => None,
        }
    }

    /// The pairs of fields that are the two ends of a range.
    fn ranges(&self) -> Vec<(usize, usize)> {
        let is = |at: usize, end: &WordSet| self.is_typed(at) && end.any(&said(self.field(at)));
        let has_order = |it| {
            matches!(
                it,
                Content::Date
                    | Content::Time
                    | Content::Moment
                    | Content::Count
                    | Content::Amount
                    | Content::Year
            )
        };
        let pair = |low: usize| {
            let own = content(self.field(low));
            let fits = |it: &usize| is(*it, &HIGH) && content(self.field(*it)) == own;
            Some((
                low,
                (low + 1..self.form.fields.len()).take(3).find(fits).filter(|_| has_order(own))?,
            ))
        };
        self.places().filter(|it| is(*it, &LOW)).filter_map(pair).collect()
    }

    /// The ways to get it wrong, the most telling first.
    pub fn spoilings(&self) -> Vec<Spoiling> {
        let mut all = Vec::new();
        let called = |at: usize| format!("\"{}\"", self.field(at).name);
        let ranges = self.ranges();
        for &(low, high) in &ranges {
            let values =
                [(low, high), (high, low)].map(|(at, other)| Some((at, self.good(other)?)));
            let what = format!("{} before {}", called(high), called(low));
            // A night shift ends before it begins.
            let is_certain = content(self.field(low)) != Content::Time;
            let values = values.into_iter().flatten().collect();
            all.push(Spoiling { flaw: Flaw::Reversed, values, what, is_certain });
        }
        for at in self.places().filter(|it| self.is_typed(*it)) {
            let field = self.field(at);
            let mut add = |flaw, value: &str, what: &str, is_certain| {
                let (values, what) =
                    (vec![(at, value.to_owned())], format!("{what} {}", called(at)));
                all.push(Spoiling { flaw, values, what, is_certain });
            };
            let own = content(field);
            let may_be_negative = SIGNED.any(&said(field)) || field.min.is_some_and(|it| it < 0.0);
            let at_ten = if own == Content::Moment { " at 10:00" } else { "" };
            match (own, self.is_future(field)) {
                (Content::Email, _) => add(
                    Flaw::Malformed,
                    "not-an-address",
                    "\"not-an-address\" as",
                    field.input == "email",
                ),
                (Content::Phone, _) => add(Flaw::Malformed, "abc", "\"abc\" as", false),
                (Content::Link, _) => {
                    add(Flaw::Malformed, "not a link", "\"not a link\" as", field.input == "url")
                }
                (Content::Age | Content::Count | Content::Amount, _) if !may_be_negative => {
                    add(Flaw::Negative, "-5", "-5 as", field.min.is_some());
                }
                (Content::Date | Content::Moment, Some(true))
                    if ranges.iter().all(|it| it.1 != at) =>
                {
                    add(
                        Flaw::Untimely,
                        &format!("{}{at_ten}", BEHIND[0]),
                        "a date in the past as",
                        false,
                    );
                }
                (Content::Date | Content::Moment, Some(false))
                    if ranges.iter().all(|it| it.0 != at) =>
                {
                    add(
                        Flaw::Untimely,
                        &format!("{}{at_ten}", AHEAD[1]),
                        "a date in the future as",
                        false,
                    );
                }
                _ => {}
            }
            let is_title = Some(at) == self.title() && own != Content::Prose && !is_optional(field);
            if field.sort == ControlKind::Field && (field.is_required || is_title) {
                add(Flaw::Empty, "", "an empty", field.is_required);
            }
        }
        all.sort_by_key(|it| it.flaw);
        all
    }
}
