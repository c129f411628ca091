//! What a control is for, by its words.

use super::inventory::{Control, ControlKind, Form, Inventory};
use super::lists::{is_everything, is_order};
use crate::audit::destroys;
use crate::text::word::{WordSet, words};

static PAYING: WordSet =
    WordSet::new("pay buy purchase donate upgrade paypal tip transfer withdraw");
static ORDERING: WordSet = WordSet::new("place complete confirm submit finish");
static ORDERED: WordSet = WordSet::new("order payment checkout");
static CARD: WordSet = WordSet::new("cvc cvv iban cardholder");
static LEAVING: WordSet = WordSet::new("logout signout logoff");
static EMPTYING: WordSet = WordSet::new("clear reset empty");
static HARMLESS: WordSet = WordSet::new("filter search selection form zoom view sort password");
static DROPPING: WordSet = WordSet::new("x cancel dismiss close leave reject decline");
static EDITING: WordSet = WordSet::new("edit rename modify pencil pen");
static SEARCHING: WordSet = WordSet::new("search find lookup");
static ARRANGING: WordSet = WordSet::new("filter sort");
static BACKING: WordSet = WordSet::new("cancel close back previous dismiss x reset clear skip");
static AGREEING: WordSet = WordSet::new("yes ok confirm continue");
static OTHERWISE: WordSet = WordSet::new("by location city where tag ingredient skill date");
static TITLES: WordSet = WordSet::new("name title keyword");
static TURNING: WordSet = WordSet::new("month year week page slide");
static ADVANCING: WordSet = WordSet::new("next continue");
static WHOLES: WordSet =
    WordSet::new("account profile all everything data workspace team completed history");
static MORE: WordSet = WordSet::new("more ellipsis actions options");
/// The words of a button that sends a form, from the weaker to the stronger.
static SENDING: [WordSet; 2] = [
    WordSet::new(
        "add plus check ok go new set log record join invite comment reply generate calculate",
    ),
    WordSet::new(
        "save submit create send post publish update apply next continue login signin signup \
         register book reserve confirm subscribe done finish schedule request rename",
    ),
];
static KEEPING: WordSet =
    WordSet::new("add save create post publish update plus log record list rename");

/// What a control is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// It spends money.
    Pay,
    /// It signs out.
    Leave,
    /// It deletes an account, or all of something.
    Wipe,
    /// It deletes something, or may.
    Delete,
    /// It edits something.
    Edit,
    /// It opens a menu of further actions.
    More,
    /// It closes what is open, or goes back.
    Back,
    /// It searches a list.
    Search,
    /// It sorts or filters one.
    Arrange,
    /// Nothing tells.
    Other,
}

impl Control {
    /// What it is for. Where that is in doubt, the more dangerous answer is given.
    pub fn purpose(&self) -> Purpose {
        let name = words(&self.name);
        let href = words(self.href.as_deref().unwrap_or_default());
        match self.sort {
            ControlKind::Field => {
                let said = [name, words(&self.placeholder)].concat();
                let is_search = self.input == "search"
                    || matches!(&*self.input, "text" | "input")
                        && (SEARCHING.any(&said) || ARRANGING.any(&said));
                return if is_search { Purpose::Search } else { Purpose::Other };
            }
            ControlKind::Dropdown => {
                let is_said = |it: &String| is_everything(it) || is_order(it);
                let arranges = ARRANGING.any(&name)
                    || is_said(&self.value)
                    || self.options.iter().any(is_said);
                return if arranges { Purpose::Arrange } else { Purpose::Other };
            }
            _ => {}
        }
        // A card's title is data, and may say anything.
        let is_command = name.len() <= 5;
        let is_in_item = self.item.is_some() && self.sort == ControlKind::Button;
        let leads_on =
            self.sort == ControlKind::Link && self.href.as_ref().is_some_and(|it| it.len() > 1);
        let acts = is_command && !leads_on && self.sort != ControlKind::Tab;
        match () {
            () if LEAVING.any(&name) || LEAVING.any(&href) || LEAVING.any(&words(&self.hints)) => {
                Purpose::Leave
            }
            () if acts && (PAYING.any(&name) || ORDERING.any(&name) && ORDERED.any(&name)) => {
                Purpose::Pay
            }
            () if self.sort != ControlKind::Tab
                && destroys(if is_command { &self.name } else { "" }, &self.hints)
                || destroys("", self.href.as_deref().unwrap_or_default())
                || acts && EMPTYING.any(&name) && !HARMLESS.any(&name)
                || is_in_item
                    && (DROPPING.any(&name) || matches!(&*self.name, "×" | "✕" | "✖" | "❌"))
                    && is_command
                || is_in_item && self.is_nameless && !self.opens =>
            {
                if WHOLES.any(&name) {
                    Purpose::Wipe
                } else {
                    Purpose::Delete
                }
            }
            () if is_command && EDITING.any(&name) => Purpose::Edit,
            () if self.opens || name.len() <= 2 && MORE.any(&name[..name.len().min(1)]) => {
                Purpose::More
            }
            () if acts && name.len() <= 2 && BACKING.any(&name) => Purpose::Back,
            () => Purpose::Other,
        }
    }

    /// Whether its words are those of a button that leads to a form.
    pub fn promises_form(&self) -> bool {
        self.sending().is_some()
    }

    /// Whether it leads to the next part of a form.
    pub fn advances(&self) -> bool {
        self.sending().is_some() && ADVANCING.any(&words(&self.name))
    }

    /// Whether it says yes to a question.
    pub fn agrees(&self) -> bool {
        AGREEING.any(&words(&self.name))
    }

    /// Whether it says that it searches.
    pub fn searches(&self) -> bool {
        SEARCHING.any(&words(&self.name))
    }

    /// Whether a field that searches may be expected to search titles. One "by city" may not.
    pub fn searches_titles(&self) -> bool {
        let said = words(&format!("{} {}", self.name, self.placeholder));
        !OTHERWISE.any(&said) || TITLES.any(&said)
    }

    /// How surely it sends a form, if it may.
    pub(crate) fn sending(&self) -> Option<usize> {
        let name = words(&self.name);
        let is_plain = name.len() <= 5 && !self.opens && !BACKING.any(&name) && !TURNING.any(&name);
        let lead = &name[..name.len().min(2)];
        SENDING
            .iter()
            .rposition(|it| is_plain && it.any(lead))
            .or((self.purpose() == Purpose::Pay).then_some(1))
    }
}

impl Inventory {
    /// Why a form is not to be sent, if it is not.
    pub fn hazard(&self, form: &Form) -> Option<&'static str> {
        let fields = || form.fields.iter().map(|it| &self.controls[*it]);
        let said = |it: &Control| format!("{} {}", it.name, it.hints).to_lowercase();
        let is_card =
            |it: &Control| CARD.any(&words(&said(it))) || said(it).contains("card number");
        let renews = |it: &Control| {
            it.input == "password"
                && ["new", "current", "old"]
                    .iter()
                    .any(|word| it.name.to_lowercase().contains(word))
        };
        match form.submit.map(|it| self.controls[it].purpose()) {
            Some(Purpose::Pay) => Some("it may pay"),
            _ if fields().any(is_card) => Some("it may pay"),
            Some(Purpose::Delete | Purpose::Wipe | Purpose::Leave) => {
                Some("it may delete something")
            }
            _ if fields().any(renews) => Some("it may change a password"),
            _ => None,
        }
    }

    /// Whether a form asks for a password.
    pub fn is_door(&self, form: &Form) -> bool {
        form.fields.iter().any(|it| self.controls[*it].input == "password")
    }

    /// Whether a form's button promises to keep what is in it, where others send it away.
    pub fn keeps(&self, form: &Form) -> bool {
        !self.is_door(form)
            && form.submit.is_none_or(|it| KEEPING.any(&words(&self.controls[it].name)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_deletes_pays_or_signs_out_is_known_by_its_words() {
        let purpose = |name: &str, item: Option<&str>| {
            Control { name: name.to_owned(), item: item.map(str::to_owned), ..Control::default() }
                .purpose()
        };
        for (name, item, wanted) in [
            ("Place order", None, Purpose::Pay),
            ("Buy now", None, Purpose::Pay),
            ("Log out", None, Purpose::Leave),
            ("Clear completed", None, Purpose::Wipe),
            ("Delete account", None, Purpose::Wipe),
            ("Clear filters", None, Purpose::Back),
            ("Cancel", Some("Table for two"), Purpose::Delete),
            ("Cancel", None, Purpose::Back),
            ("trash", Some("Milk"), Purpose::Delete),
            ("Add to cart", Some("Milk"), Purpose::Other),
        ] {
            assert_eq!(purpose(name, item), wanted, "{name}");
        }
    }
}
