//! Tickets, read with the words of a recording.

use super::table;
use crate::Vocabulary;

/// Sentences about the shop below, laid out as the corpus is.
const TICKETS: &str = include_str!("tickets.txt");

const TEXTS: &str = "Loft in Old Town|Not Attending|Max|Luna|Rex|Fix footer links|Search results|Favorites|\
    Featured|Ada & Bob|ada_l|Lamp|Desk|Chair|Sale|3 applications|$90 per night|Next Billing|paused|\
    Filters|Rent|SKU-1|SKU-2|No pets were found";

#[test]
fn tickets_are_read_as_reviewed() {
    let mut vocabulary = Vocabulary::default();
    TEXTS.split('|').for_each(|it| vocabulary.add(it));
    for step in ["fill Email nobody@shop.test", "click Filters", "click #b Remove", "reload"] {
        vocabulary.add_step(Some(step));
    }
    insta::assert_snapshot!("tickets", table(TICKETS, &vocabulary));
}
