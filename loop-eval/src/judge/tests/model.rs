//! The model of a page: its layers, collections and labelled values, and how names bind to them.

use proptest::prelude::*;

use super::{Timeline, page};
use crate::{Clause, Judge};

fn card(title: &str, detail: &str) -> String {
    format!("<div class='rounded bg-card' border='cccccc'><h3>{title}</h3><p>{detail}</p></div>")
}

fn cards(titles: &[&str]) -> String {
    let all: String = titles.iter().map(|it| card(it, "Four steps")).collect();
    format!("<div class='grid'>{all}</div>")
}

fn table(rows: &[[&str; 3]]) -> String {
    let row = |it: &[&str; 3]| format!("<tr><td>{}</td></tr>", it.join("</td><td>"));
    let rows: String = rows.iter().map(row).collect();
    format!("<table><tr><th>Customer</th><th>Status</th><th>Amount</th></tr>{rows}</table>")
}

const TILES: &str = "<div><div class='tile' border='cccccc'><p>Open</p><p>4</p></div>\
    <div class='tile' border='cccccc'><p>Paid</p><p>7</p></div></div>";

fn outline(timeline: &Timeline) -> String {
    let mut judge = Judge::new(&[], timeline.steps, false, Default::default());
    timeline.observations.iter().for_each(|it| judge.observe(it));
    judge.outline()
}

#[test]
fn a_toast_is_no_card_list_or_dialog() {
    let tray = |inside: &str| format!("<ol floating>{inside}</ol>");
    let toast = "<li role='status' border='cccccc'><p>Deleted</p><p>Gamma is gone</p><button>Undo</button></li>";
    page(&(tray("") + &cards(&["Alpha", "Beta", "Gamma"])))
        .click("Delete")
        .show(&(tray(toast) + &cards(&["Alpha", "Beta"])))
        .passes("the \"Gamma\" card disappears")
        .passes("the list has 2 items")
        .fails("a dialog appears");
}

#[test]
fn a_header_a_tile_and_a_navigation_are_not_what_a_page_lists() {
    let chrome = "<header class='bg-card' border='cccccc'><h1>Flows</h1><p>All yours</p></header>\
        <nav><ul><li><a>Home</a></li><li><a>About</a></li></ul></nav>";
    page(&[chrome, TILES, &cards(&["Alpha", "Beta", "Gamma"])].concat())
        .passes("the first card shows \"Alpha\"")
        .passes("there are 3 results")
        .passes("\"Beta\" is in the list");
}

#[test]
fn a_collection_is_still_one_with_one_item_or_none() {
    let start = page(&format!("<main>{TILES}<div>{}</div></main>", cards(&["Alpha", "Beta"])));
    let then = |html: &str| {
        start.clone().click("Filter").show(&format!("<main>{TILES}<div>{html}</div></main>"))
    };
    then(&cards(&["Beta"])).passes("there is 1 result").fails("there are 2 results");
    then("<p>No flows found</p>").passes("there are 0 results").fails("there are 2 results");
}

#[test]
fn a_cell_is_named_by_its_row_and_its_column() {
    let rows = [["Acme", "Paid", "$5.00"], ["Globex", "Open <button>Mark paid</button>", "$9.00"]];
    page(&table(&rows))
        .passes("the amount of \"Globex\" is $9")
        .passes("the Status cell in the Acme row is \"Paid\"")
        .fails("the amount of \"Acme\" is $9")
        .fails("the Globex row shows \"Paid\"")
        .fails("the Acme row shows \"Globex\"");
    let cell = |role: &str, text: &str| format!("<div role='{role}'>{text}</div>");
    let row = |role, a, b| {
        format!("<div role='row'><div role='none'/>{}{}</div>", cell(role, a), cell(role, b))
    };
    let grid = [
        row("columnheader", "Name", "Age"),
        row("gridcell", "Ada", "36"),
        row("gridcell", "Bob", "41"),
    ];
    page(&format!("<div role='grid'>{}</div>", grid.concat()))
        .passes("the grid has 2 rows")
        .passes("the age of \"Bob\" is 41");
}

#[test]
fn a_partial_fit_decides_nothing_and_is_offered() {
    let shop = page("<p>Total savings: $20.00</p><p>Cart total: $5.00</p>");
    shop.cannot_decide("the order total is $5").cannot_decide("the order total is $6");
    let savings = page("<p>Total savings: $20.00</p>");
    savings.cannot_decide("the total is $20").cannot_decide("the total is $21");
    let offered = &savings.judge("the total is $20").clauses[0].candidates;
    assert_eq!(offered[0].wording, "the \"Total savings\" value");
}

#[test]
fn each_candidate_is_picked_by_its_wording() {
    let section =
        |title, total| format!("<section><h2>{title}</h2><p>Total: ${total}</p></section>");
    for html in [
        section("Today", 5) + &section("Monday", 7),
        "<p>Total: $5</p><p>Total: $7</p>".to_owned(),
        format!("<div>{}{}</div>", card("Lamp", "Total: $5"), card("Desk", "Total: $7")),
    ] {
        let totals = page(&html);
        totals.fails("the total is $6");
        let clause = totals.judge("the total is $5").clauses.remove(0);
        assert_eq!(clause.candidates.len(), 2, "{clause:?}");
        for it in &clause.candidates {
            totals.passes(&format!("{} is {} at the end", it.wording, it.text));
        }
    }
}

#[test]
fn a_clause_says_which_element_it_was_about() {
    let shop = page("<p>Subtotal: $4.00</p><p>Order total: $5.00</p>");
    for criteria in ["the total is $5", "the total is $6"] {
        let about = shop.judge(criteria).clauses.remove(0).about;
        assert_eq!(about.as_deref(), Some("the \"Order total\" value: \"$5.00\""));
    }
}

#[test]
fn a_label_is_not_what_it_counts() {
    page("<h1>Search</h1><p>3 results</p><div/>").cannot_decide("3 results are shown");
    page(&format!(
        "<p>Showing 4 products</p><div>{}{}</div>",
        card("Mug", "$9"),
        card("Jug", "$22")
    ))
    .fails("4 products are shown")
    .passes("2 products are shown");
    page("<p>Pasta</p><p>(3 ratings)</p>").passes("the number of ratings is 3");
}

#[test]
fn a_remark_in_brackets_is_no_value() {
    for label in ["Tax (8%)", "Tax (2 items)"] {
        page(&format!("<div><div>{label}</div><div>$16.00</div></div><p>Thanks</p>"))
            .passes("the tax is $16");
    }
}

#[test]
fn emptiness_is_of_fields_and_items_and_not_of_wording() {
    let form = |value| {
        format!(
            "<form><label>Name</label><input typed value='{value}'/><p>As on the passport</p></form>"
        )
    };
    page(&form("")).passes("the form is empty");
    page(&form("Ada")).fails("the form is empty");
    page("<div id='cart'><p>Lamp $20.00</p><p>No shipping charges</p></div>")
        .fails("the cart is empty");
    page("<ul id='wishlist'><li>Empty photo frame $12</li></ul>").fails("the wishlist is empty");
}

#[test]
fn a_select_made_of_a_button_has_a_value() {
    page("<label>Size</label><button role='combobox' label='Size'><span>Large</span></button><p>Oat milk</p>")
        .passes("the size is \"Large\"")
        .fails("the size is \"Oat milk\"");
}

#[test]
fn a_page_that_holds_the_user_up_completes_nothing() {
    let after = |html| page("<h1>Concert</h1><button>Book</button>").click("Book").show(html);
    after("<h1>You are in line</h1><p>Keep your place in the queue.</p>")
        .cannot_decide("the booking completes");
    after("<h1>Dashboard</h1><p>Two seats</p>").passes("the booking completes");
}

#[test]
fn the_outline_is_short_and_in_words_that_criteria_take() {
    let titles: Vec<String> = (1..=400).map(|n| format!("Flow {n}")).collect();
    let titles: Vec<&str> = titles.iter().map(String::as_str).collect();
    let form = "<input label='Search' value=''/><button disabled>Save</button>";
    let shown = page(&format!("<h1>Flows</h1>{TILES}{form}{}", cards(&titles)));
    let outline = outline(&shown);
    assert!(outline.len() < 1_000, "{outline}");
    for phrase in [
        "the heading is \"Flows\"",
        "the \"Paid\" value is \"7\"",
        "the \"Search\" field is empty",
        "the \"Save\" button is disabled",
        "there are 400 cards",
        "the \"Flow 400\" card shows \"Flow 400\"",
    ] {
        assert!(outline.contains(phrase), "{phrase} in {outline}");
        shown.passes(phrase);
    }
}

/// Markup of any shape, from the tags and the words that the model tells apart.
fn markup() -> impl Strategy<Value = String> {
    let texts = ["Total", "Total: $5", "3", "Ada", "No results", "Price (2)", "é (", "Status", ""];
    let tags = "div|div class='card' border='cccccc'|ul|li|table|tr|td|th|h1|h2|button|label|form|slot|\
        div floating|div role='dialog'|div role='status'|nav|article|span|select|div role='combobox'";
    let leaf = prop::sample::select(texts.to_vec()).prop_map(|it| format!("<p>{it}</p>"));
    leaf.prop_recursive(5, 40, 4, move |inner| {
        let tag = prop::sample::select(tags.split('|').collect::<Vec<_>>());
        (tag, prop::collection::vec(inner, 0..4))
            .prop_map(|(tag, all)| format!("<{tag}>{}</x>", all.concat()))
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: prop::test_runner::RngSeed::Fixed(14),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn on_any_page_a_claim_and_its_opposite_never_both_pass(first in markup(), last in markup()) {
        let timeline = page(&first).click("Go").show(&last);
        prop_assert!(!outline(&timeline).is_empty());
        for (claim, opposite) in [
            ("the total is 5", "the total is not 5"),
            ("the number of results is 2", "the number of results is not 2"),
            ("the list is empty", "the list is not empty"),
            ("the \"Ada\" item comes first", "the \"Ada\" item does not come first"),
            ("the price of \"Ada\" is 3", "the price of \"Ada\" is not 3"),
            ("the \"Status\" section shows \"Ada\"", "the \"Status\" section does not show \"Ada\""),
        ] {
            let exact = |it: &str| Clause::restore(it, &format!("{it} at the end")).unwrap();
            let judged = timeline.judge_clauses(&[exact(claim), exact(opposite)]);
            prop_assert!(judged.clauses.iter().any(|it| it.verdict != crate::Verdict::Pass), "{claim}");
        }
    }
}

#[test]
fn a_noun_that_the_page_has_for_other_things_counts_no_cards() {
    let folders = [card("Work", "0 documents"), card("Home", "4 documents")].concat();
    page(&format!("<h2>Folders</h2><div>{folders}</div>"))
        .passes("there are 2 folders")
        .cannot_decide("there are 2 documents");
    page(&format!("<h2>Meetings</h2>{}", cards(&["Planning", "Review"])))
        .passes("there are 2 meetings")
        .cannot_decide("there are 2 confirmed meetings");
    page(&format!("<h2>Devices</h2>{}", cards(&["Desk light", "Hall light", "Camera"])))
        .cannot_decide("there are 3 lights");
}

#[test]
fn a_figure_beside_one_label_is_no_other_field() {
    let lamp = |name: &str| {
        let level = "<div><p>Brightness</p><p>75%</p></div>";
        format!("<div class='device' border='cccccc'><h3>{name}</h3><p>online</p>{level}</div>")
    };
    page(&format!("<div>{}{}</div>", lamp("Desk"), lamp("Hall")))
        .passes("the brightness of \"Desk\" is 75%")
        .cannot_decide("the temperature of \"Desk\" is 75%");
}

#[test]
fn a_flat_title_heads_what_is_before_the_next_one() {
    page(
        "<nav><div class='caption'>Main</div><button>Home</button><button>Reports</button>\
         <div class='caption'><span>Saved</span></div><button>Overdue</button></nav>",
    )
    .passes("\"Overdue\" in the \"Saved\" section is visible")
    .fails("\"Overdue\" in the \"Main\" section is visible");
}

#[test]
fn a_button_has_no_state_of_a_checkbox_elsewhere() {
    page("<div><button>Clear</button><label><input type='checkbox' checked>Remote</label></div>")
        .cannot_decide("the \"Clear\" button is selected")
        .cannot_decide("a \"Clear\" checkbox is visible");
}

#[test]
fn a_greeting_is_no_item_and_a_new_card_is_no_toast() {
    let greeting = "<h1>Jobs</h1><p>Welcome back, Ada Byron</p>";
    page(&format!("{greeting}{}", cards(&["Alpha", "Beta"])))
        .click("Add")
        .show(&format!(
            "{greeting}{}",
            cards(&["Alpha", "Beta"]).replacen("Four steps", "Night shift", 1)
        ))
        .cannot_decide("an \"Ada Byron\" item is visible")
        .fails("a toast showing \"Night shift\" appears");
}

#[test]
fn a_title_with_a_count_is_not_one_with_another() {
    page(&format!(
        "<h1>Museum</h1><div><h2>2 Tours Available</h2>{}</div>",
        cards(&["Rome", "Paris"])
    ))
    .passes("\"Rome\" in the \"2 Tours Available\" section is visible")
    .fails("\"Rome\" in the \"6 Tours Available\" section is visible");
}

#[test]
fn a_dash_is_no_value_of_a_row() {
    page(&table(&[["Acme", "Paid", "$5.00"], ["Globex", "—", "$9.00"]]))
        .passes("an amount in every row is visible at the end")
        .fails("a status in every row is visible at the end");
}

#[test]
fn being_signed_in_is_no_login_page() {
    let html = "<nav><span>Signed in as Ada</span></nav><h1>Invoices</h1>";
    page(html).click("Sign out").show(html).fails("I am redirected to the login page");
}

#[test]
fn the_prose_of_a_new_view_is_no_toast() {
    let prose: String = (1..8).map(|n| format!("<p>Rule {n} of the handbook</p>")).collect();
    page("<h1>Policies</h1>")
        .click("Open")
        .show(&format!("<main>{prose}</main>"))
        .cannot_decide("a success toast showing \"handbook\" appears");
}
