//! Whether a list follows an order, a filter or a search. Each is broken only if no reading of the
//! list agrees with it.

use loop_formula::Order;

use super::inventory::{Inventory, Item, titles};
use crate::text::excerpt;
use crate::text::figure::figures;
use crate::text::moment::{self, DateOrder};
use crate::text::order::{Sorting, sorting};
use crate::text::word::{Word, WordSet, content_words, words};

static EVERYTHING: WordSet = WordSet::new("all any every everything everyone");
static SORTING: WordSet = WordSet::new("sort order by first to");
static RISING: WordSet =
    WordSet::new("low lowest asc ascending cheapest oldest earliest soonest least smallest");
static FALLING: WordSet =
    WordSet::new("high highest desc descending newest latest top best most largest");
static PRICE: WordSet = WordSet::new("price cost cheapest expensive salary amount");
static RATING: WordSet = WordSet::new("rating rated stars");
static NAME: WordSet = WordSet::new("name title alphabetical alphabetically z");
static DATE: WordSet = WordSet::new("date newest oldest latest earliest");
static PINNED: WordSet = WordSet::new("pinned sticky sponsored featured promoted");
static BELOW: WordSet = WordSet::new("under below less");
static ABOVE: WordSet = WordSet::new("over above more");
/// The fewest items whose order tells anything.
const FEWEST: usize = 3;

/// Whether a choice is the one that filters nothing out.
pub fn is_everything(choice: &str) -> bool {
    let said = words(choice);
    said.len() <= 3 && said.first().is_some_and(|it| EVERYTHING.has(it))
}

/// Whether a choice says that it is an order.
pub fn is_order(choice: &str) -> bool {
    let said = words(choice);
    let has_key = [&PRICE, &RATING, &NAME, &DATE].iter().any(|it| it.any(&said));
    said.len() <= 6 && has_key && (direction(choice).is_some() || SORTING.any(&said))
}

fn direction(choice: &str) -> Option<Order> {
    let letters =
        choice.to_lowercase().replace(" to ", "-").replace(['–', '→'], "-").replace(' ', "");
    let of = |word: Word| match () {
        () if RISING.has(&word) => Some(Order::Ascending),
        () if FALLING.has(&word) => Some(Order::Descending),
        () => None,
    };
    match () {
        () if letters.contains("a-z") || letters.contains('↑') => Some(Order::Ascending),
        () if letters.contains("z-a") || letters.contains('↓') => Some(Order::Descending),
        () => words(choice).into_iter().find_map(of),
    }
}

impl Item {
    fn texts(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.cells.iter().map(|it| it.text.as_str())
    }

    /// Its numbers that pass a test, each as it is written.
    fn figures(&self, fits: impl Fn(&str, f64, Option<char>) -> bool) -> Vec<(&str, f64)> {
        let all = self.texts().flat_map(|text| {
            figures(text)
                .into_iter()
                .map(move |it| (&text[it.span.clone()], it.readings[0].value, it.readings[0].unit))
        });
        all.filter(|it| fits(it.0, it.1, it.2)).map(|it| (it.0, it.1)).collect()
    }

    fn prices(&self) -> Vec<(&str, f64)> {
        self.figures(|_, _, unit| unit.is_some_and(loop_formula::number::is_currency))
    }

    /// Its texts, cut at the marks between several: `Design · Remote`.
    fn tags(&self) -> impl Iterator<Item = &str> {
        self.texts().flat_map(|it| it.split(['·', '•', '|', ',']))
    }

    fn is_tagged(&self, choice: &[Word]) -> bool {
        self.tags().any(|it| bare(it) == choice)
    }

    fn mentions(&self, choice: &[Word]) -> bool {
        let all: Vec<Word> = self.texts().flat_map(words).collect();
        choice.iter().any(|it| all.contains(it))
    }
}

/// The words of a choice, without its count.
fn bare(choice: &str) -> Vec<Word> {
    content_words(choice.trim_end_matches(|c: char| c.is_numeric() || "() ".contains(c)))
}

/// The columns of a list that an order may be about.
fn columns<'a>(list: &[&'a Item], choice: &str) -> Vec<Vec<&'a str>> {
    let said = words(choice);
    let each = |values: &dyn Fn(&'a Item) -> Vec<&'a str>| -> Vec<Vec<&'a str>> {
        let all: Vec<Vec<&str>> = list.iter().map(|it| values(it)).collect();
        let most = all.iter().map(Vec::len).min().unwrap_or(0);
        let from_start = (0..most).map(|at| all.iter().map(|it| it[at]).collect());
        let from_end = (1..=most).map(|at| all.iter().map(|it| it[it.len() - at]).collect());
        from_start.chain(from_end).collect()
    };
    let is_meant = |header: &str| {
        !header.is_empty() && content_words(header).iter().all(|it| said.contains(it))
    };
    let headed = each(&|item| {
        item.cells.iter().filter(|it| is_meant(&it.header)).map(|it| &*it.text).collect()
    });
    let written = |all: Vec<(&'a str, f64)>| all.into_iter().map(|it| it.0).collect();
    match () {
        () if !headed.is_empty() => headed,
        () if PRICE.any(&said) => each(&|item| written(item.prices())),
        () if RATING.any(&said) => {
            each(&|item| {
                written(item.figures(|text, value, unit| {
                    unit.is_none() && value <= 10.0 && text.contains('.')
                }))
            })
        }
        () if NAME.any(&said) => each(&|item| vec![&item.title]),
        () if DATE.any(&said) => {
            let is_date =
                |it: &&str| it.len() <= 30 && moment::moment(it, DateOrder::MonthFirst).is_some();
            each(&|item| item.texts().filter(is_date).collect())
        }
        () => Vec::new(),
    }
}

/// How each column of each list stands to the order that was chosen.
fn sortings<'a>(page: &'a Inventory, choice: &str) -> Vec<(Vec<&'a str>, Sorting)> {
    let is_free = |it: &&Item| !it.tags().any(|it| it.len() < 14 && PINNED.any(&words(it)));
    let all = page
        .lists
        .iter()
        .flat_map(|list| columns(&list.iter().filter(is_free).collect::<Vec<_>>(), choice));
    let judged = |column: Vec<&'a str>| {
        let sorting = sorting(&column, direction(choice), false);
        (column, sorting)
    };
    all.filter(|it| it.len() >= FEWEST).map(judged).collect()
}

pub(super) fn is_ordered(page: &Inventory, choice: &str) -> bool {
    sortings(page, choice).iter().any(|it| it.1 == Sorting::InOrder)
}

/// What shows that no list on a page is in the order that was chosen.
pub(super) fn disorder(page: &Inventory, choice: &str) -> Option<String> {
    let told = |(column, sorting): (Vec<&str>, Sorting)| match sorting {
        Sorting::Broken(a, b) => Some(format!("\"{}\" comes before \"{}\"", column[a], column[b])),
        Sorting::InOrder | Sorting::Unsure(_) => None,
    };
    sortings(page, choice).into_iter().map(told).collect::<Option<Vec<_>>>()?.into_iter().next()
}

/// The prices that a choice such as "Under $50" or "$50 - $100" lets through.
fn bounds(choice: &str) -> Option<(f64, f64)> {
    let all = figures(choice);
    all.first()?.readings[0].unit.filter(|it| loop_formula::number::is_currency(*it))?;
    match all.iter().map(|it| it.readings[0].value.abs()).collect::<Vec<_>>()[..] {
        [low, high] if low < high => Some((low, high)),
        [high] if BELOW.any(&words(choice)) => Some((0.0, high)),
        [low] if ABOVE.any(&words(choice)) || choice.ends_with('+') => Some((low, f64::MAX)),
        _ => None,
    }
}

/// What shows that the main list does not follow a filter: an item that has one of the `others`
/// in place of the choice, or one that has the choice and is gone.
pub(super) fn misfit(
    before: &Inventory,
    after: &Inventory,
    choice: &str,
    others: &[String],
) -> Option<String> {
    let own = bare(choice);
    let called = |item: &Item| format!("\"{}\"", excerpt(&item.title, 50));
    if let Some((low, high)) = bounds(choice) {
        let is_out = |item: &&Item| {
            let prices = item.prices();
            let values = || prices.iter().map(|it| it.1);
            !prices.is_empty() && (values().all(|it| it < low) || values().all(|it| it > high))
        };
        let item = after.lists.first()?.iter().find(is_out)?;
        return Some(format!("{} is listed at {}", called(item), item.prices()[0].0));
    }
    let rivals =
        others.iter().filter(|it| !is_everything(it) && bare(it) != own && !bare(it).is_empty());
    let rival_of = |item: &Item| rivals.clone().find(|it| item.is_tagged(&bare(it)));
    // Only a list most of whose items say which they are can be judged.
    let is_judged = |list: &&Vec<Item>| {
        list.len() >= 2
            && 2 * list.iter().filter(|it| it.is_tagged(&own) || rival_of(it).is_some()).count()
                > list.len()
    };
    if own.is_empty() || is_everything(choice) {
        return None;
    }
    let stray = |list: &Vec<Item>| {
        let mut strays = list.iter().filter(|it| !it.mentions(&own));
        strays.find_map(|it| {
            Some(format!("{} is listed, which is \"{}\"", called(it), rival_of(it)?))
        })
    };
    // A second list may have nothing to do with the filter, and one that follows it shows which is meant.
    let follows =
        |list: &Vec<Item>| !before.titles().contains(&titles(list)) && stray(list).is_none();
    let has_shrunk = after.lists.len() < before.lists.len() && before.address == after.address;
    let strays: Option<Vec<String>> = after.lists.iter().filter(is_judged).map(stray).collect();
    let is_followed =
        has_shrunk || before.address == after.address && after.lists.iter().any(follows);
    if let Some(first) = strays.and_then(|it| it.into_iter().next()).filter(|_| !is_followed) {
        return Some(first);
    }
    let list = before.lists.iter().find(is_judged).filter(|_| before.address == after.address)?;
    let wanted = || list.iter().filter(|it| it.is_tagged(&own) && rival_of(it).is_none());
    let gone = wanted().find(|it| after.count(&it.title) == 0)?;
    Some(format!("{} is left out, which is \"{choice}\"", called(gone)))
}

impl Inventory {
    /// Whether a choice is what some item says of itself.
    pub fn is_tag(&self, choice: &str) -> bool {
        bounds(choice).is_some()
            || self.lists.iter().flatten().any(|it| it.is_tagged(&bare(choice)))
    }

    /// The title of an item of the main list, with words that few others have: one of that title,
    /// then one of each of its two longest other texts. Which of them a search reads is not known.
    pub fn telling_words(&self) -> Option<(&str, Vec<String>)> {
        let list = self.lists.first().filter(|it| it.len() >= 2)?;
        let rarest = |text: &str| {
            let words =
                text.split(' ').filter(|it| it.len() >= 4 && it.chars().all(char::is_alphabetic));
            words
                .min_by_key(|it| self.count(it))
                .filter(|it| self.count(it) < list.len())
                .map(str::to_lowercase)
        };
        list.iter().rev().find_map(|item| {
            let mut others: Vec<&str> =
                item.texts().filter(|it| *it != item.title && it.contains(' ')).collect();
            others.sort_by_key(|it| std::cmp::Reverse(it.len()));
            let more = others.into_iter().filter_map(rarest).take(2);
            Some((item.title.as_str(), std::iter::once(rarest(&item.title)?).chain(more).collect()))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::inventory::Cell;
    use super::*;

    fn page(rows: &[&str]) -> Inventory {
        let item = |row: &&str| {
            let cell = |text: &str| Cell { text: text.to_owned(), header: String::new() };
            let cells: Vec<Cell> = row.split(';').map(cell).collect();
            Item { title: cells[0].text.clone(), cells }
        };
        let lines = rows.iter().flat_map(|it| it.split(';')).map(str::to_owned).collect();
        Inventory { lists: vec![rows.iter().map(item).collect()], lines, ..Inventory::default() }
    }

    #[test]
    fn an_order_is_broken_only_if_no_column_is_in_it() {
        let as_text = page(&["Desk;$100", "Lamp;$20", "Pen;$3"]);
        let broken = disorder(&as_text, "Price: Low to High");
        assert_eq!(broken.as_deref(), Some("\"$100\" comes before \"$20\""));
        for choice in ["Price: High to Low", "Name (A-Z)", "Price", "Most popular"] {
            assert_eq!(disorder(&as_text, choice), None, "{choice}");
        }
        assert!(disorder(&as_text, "Name (Z-A)").is_some());
        let reduced = page(&["Desk;$90;$10", "Lamp;$20", "Pen;$35;$30"]);
        assert_eq!(disorder(&reduced, "Cheapest first"), None);
    }

    #[test]
    fn a_filter_neither_lets_another_sort_through_nor_drops_its_own() {
        let all = page(&["Desk;Office;$90", "Pan;Kitchen;$20", "Pen;Office;$3"]);
        let others = ["All", "Office (2)", "Kitchen (1)"].map(str::to_owned);
        let misfit = |after: &[&str], choice| misfit(&all, &page(after), choice, &others);
        assert_eq!(misfit(&["Desk;Office", "Pen;Office"], "Office (2)"), None);
        let stray = misfit(&["Desk;Office", "Pan;Kitchen"], "Office (2)");
        assert_eq!(stray.as_deref(), Some("\"Pan\" is listed, which is \"Kitchen (1)\""));
        assert!(
            misfit(&["Desk;Office"], "Office (2)")
                .is_some_and(|it| it.contains("\"Pen\" is left out"))
        );
        assert!(
            misfit(&["Desk;$90"], "Under $50").is_some()
                && misfit(&["Pan;$20"], "$10 - $20").is_none()
        );
    }
}
