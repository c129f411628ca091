//! Each construction of tickets, on one timeline where it holds and one where it does not.

use super::{Timeline, page};
use crate::{ConsoleLevel, ConsoleMessage, Frame, Location, Observation, Request};

#[track_caller]
fn pair(criteria: &str, holds: &Timeline, breaks: &Timeline) {
    holds.passes(criteria);
    breaks.fails(criteria);
}

fn list(items: &[&str]) -> String {
    let items: String = items.iter().map(|it| format!("<li key='{it}'>{it}</li>")).collect();
    format!("<ul>{items}</ul>")
}

/// Orders, each as its name, status, price and quantity.
fn table(rows: &[&str]) -> String {
    let row = |row: &str, tag: &str| {
        let cells: String = row.split(',').map(|it| format!("<{tag}>{it}</{tag}>")).collect();
        format!("<tr>{cells}</tr>")
    };
    let body: String = rows.iter().map(|it| row(it, "td")).collect();
    format!(
        "<table><thead>{}</thead><tbody>{body}</tbody></table>",
        row("Name,Status,Price,Quantity", "th")
    )
}

fn orders(rows: &[&str]) -> Timeline {
    page(&table(rows))
}

/// A page, and what each click on "Go" makes of it.
fn clicks(pages: &[&str]) -> Timeline {
    pages[1..].iter().fold(page(pages[0]), |run, html| run.click("Go").show(html))
}

fn totals(values: &[u32]) -> Timeline {
    let pages: Vec<String> = values.iter().map(|it| format!("<p>Total: {it}</p>")).collect();
    clicks(&pages.iter().map(String::as_str).collect::<Vec<_>>())
}

fn at(run: Timeline, path: &str) -> Timeline {
    let location = Some(Location { url: format!("http://shop.test{path}"), title: "Shop".into() });
    run.event(|t| Observation::Frame(Frame { t, location, ready: true, ..Frame::default() }))
}

#[test]
fn every_only_no_and_exactly_over_items() {
    let paid = orders(&["Acme,Paid,$5,1", "Acme West,Paid,$9,2"]);
    let mixed = orders(&["Acme,Paid,$5,1", "Hooli,Overdue,$30,2"]);
    for criteria in [
        "every row has the status \"Paid\"",
        "only rows containing \"Acme\" are shown",
        "no row has the status \"Overdue\"",
        "exactly 2 rows have the status \"Paid\"",
        "the rows show \"Paid\"",
        "every row has a price of less than $20",
        "every row shows \"Paid\" or \"Refunded\"",
    ] {
        pair(criteria, &paid, &mixed);
    }
    pair("no row shows both \"Paid\" and \"Overdue\"", &mixed, &orders(&["Overdue Ltd,Paid,$5,1"]));
    orders(&[]).cannot_decide("every row has the status \"Paid\"");
    let results = |items| {
        page(&list(items).replace(
            "<ul>",
            "<input label='Search' value='lamp' typed/><ul label='Search results'>",
        ))
    };
    pair(
        "the search results contain \"lamp\"",
        &results(&["Desk lamp", "Floor lamp"]),
        &results(&["Desk lamp", "Sofa"]),
    );
}

#[test]
fn each_step() {
    pair("after each click the total goes up by 1", &totals(&[0, 1, 2, 3]), &totals(&[0, 2, 2, 3]));
    pair("after every click the total is at least 1", &totals(&[0, 1, 2]), &totals(&[0, 0, 2]));
}

#[test]
fn items_that_come_and_go() {
    let (one, two, other) = (list(&["Milk"]), list(&["Milk", "Eggs"]), list(&["Tea"]));
    let (grows, rests, shrinks) =
        (clicks(&[&one, &two]), clicks(&[&one, &one]), clicks(&[&two, &one]));
    for criteria in [
        "a new item appears",
        "an item is added",
        "the list has one more item",
        "clicking \"Go\" adds one item",
    ] {
        pair(criteria, &grows, &rests);
    }
    pair("an item is removed", &shrinks, &rests);
    pair("\"Eggs\" is removed from the list", &shrinks, &clicks(&[&two, &two]));
    pair("the list is unchanged", &rests, &clicks(&[&one, &other]));
}

#[test]
fn values_that_change_or_do_not() {
    pair("the total goes up by 10%", &totals(&[200, 220]), &totals(&[200, 210]));
    pair("the total doubles", &totals(&[4, 8]), &totals(&[4, 6]));
    pair("the total is back to its original value", &totals(&[4, 5, 4]), &totals(&[4, 5, 5]));
    pair("the total is the same as before step 2", &totals(&[4, 5, 6, 5]), &totals(&[4, 5, 6, 4]));
    pair("the total stops at 0", &totals(&[2, 1, 0, 0]), &totals(&[2, 0, 1]));
    pair("the total reaches 10", &totals(&[30, 9]), &totals(&[30, 11]));
    let reloaded = |html| totals(&[0, 5]).step("reload", "").show(html);
    pair("the total survives a reload", &reloaded("<p>Total: 5</p>"), &reloaded("<p>Total: 0</p>"));
}

#[test]
fn orders_in_place_and_in_time() {
    let (up, down) = (
        orders(&["Zed,Paid,$9,1", "Ada,Paid,$10,2"]),
        orders(&["Ada,Paid,$10,2", "Zed,Paid,$9,1"]),
    );
    pair("the table is sorted by price, lowest first", &up, &down);
    pair("the rows are sorted by name in ascending order", &down, &up);
    pair(
        "the table is sorted by price",
        &down,
        &orders(&["A,Paid,$2,1", "B,Paid,$3,1", "C,Paid,$1,1"]),
    );
    pair("\"Zed\" is the first row", &up, &down);
    let (placed, swapped) = (page(&list(&["A", "B", "C"])), page(&list(&["B", "A", "C"])));
    pair("the list is \"A\", \"B\", \"C\"", &placed, &swapped);
    pair("the list shows \"A\", \"B\" and \"C\" in that order", &placed, &swapped);
    let timed = |first, second| page(&list(&[first])).show(&list(&[second]));
    pair("\"A\" appears, then \"B\"", &timed("A", "B"), &timed("B", "A"));
}

#[test]
fn sums_and_products() {
    let with_total = |total| {
        page(&format!("{}<p>Total: {total}</p>", table(&["Ada,Paid,$5,2", "Bob,Paid,$7,3"])))
    };
    pair("the total equals the sum of the prices", &with_total("$12"), &with_total("$31"));
    let line = |total| page(&format!("<p>Price: $2.50</p><p>Quantity: 4</p><p>Total: {total}</p>"));
    pair("the total equals the price times the quantity", &line("$10.00"), &line("$6.50"));
}

#[test]
fn an_item_with_details() {
    let (right, crossed) =
        (orders(&["Ada,Paid,$5,4", "Bob,Due,$7,1"]), orders(&["Ada,Due,$5,1", "Bob,Paid,$7,4"]));
    pair("the table has a row \"Ada\" with quantity 4", &right, &crossed);
    pair("the row that has a price of $5 shows \"Paid\"", &right, &crossed);
    pair("Ada row: status Paid, quantity 4", &right, &crossed);
    pair("\"Ada\" is shown, and \"Cy\" is not", &right, &orders(&["Ada,Paid,$5,4", "Cy,Due,$7,1"]));
}

#[test]
fn a_thing_on_a_named_page() {
    let cart = at(page("<h1>Cart</h1><p>Total: $5</p>"), "/cart");
    let visit = |total| {
        at(cart.clone().click("Go"), "/checkout")
            .show(&format!("<h1>Checkout</h1><p>Total: {total}</p>"))
    };
    pair(
        "the total on the cart page equals the total on the checkout page",
        &visit("$5"),
        &visit("$6"),
    );
    pair("the total on the checkout page is $5", &visit("$5"), &visit("$6"));
}

#[test]
fn what_someone_is_told() {
    let form =
        "<form><label>Rule name</label><input label='Rule name'/><button>Save</button></form>";
    let answered = |answer| page(form).click("Save").show(&format!("{form}{answer}"));
    let refused = answered("<div role='alert' class='error'>Please enter a rule name.</div>");
    let saved = answered("<div role='status'>Rule saved</div>");
    for criteria in [
        "the user is told to enter a rule name",
        "the manager is warned",
        "the rule is refused",
        "the rule is not saved",
        "an error is shown for an empty name",
        "an error appears because the name is too short",
    ] {
        pair(criteria, &refused, &saved);
    }
    pair("the rule is accepted", &saved, &refused);
    pair("the traveller sees \"Rule saved\"", &saved, &refused);
    refused.cannot_decide("the user is told that a title is mandatory");
    pair(
        "the user is asked to confirm",
        &answered("<div role='dialog'>Sure?<button>Yes</button></div>"),
        &saved,
    );
}

#[test]
fn a_testers_fragments() {
    let open = format!(
        "<div role='dialog'>Search<button>Go</button></div>{}",
        list(&["Desk lamp $5", "Sofa $9"])
    );
    let (one, other) =
        (clicks(&[&open, &list(&["Desk lamp $5"])]), clicks(&[&open, &list(&["Sofa $9"])]));
    pair("Dialog closes. Single hit: Desk lamp, $5.", &one, &other);
}

#[test]
fn values_without_quotes() {
    let card = |weight, due| {
        page(&format!("<p>Weight: {weight}</p><p>Due date: {due}</p><p>Zip code: 01234</p>"))
    };
    let (right, wrong) = (card("1500 g", "Mar 5, 2026"), card("1.5 g", "Mar 5, 2025"));
    pair("the weight is 1.5 kg", &right, &wrong);
    pair("the due date is Mar 5, 2026", &right, &wrong);
    pair("the zip code is 01234", &right, &page("<p>Zip code: 1234</p>"));
    page("<p>Version: 1.1</p>").cannot_decide("the version is 1.10");
}

#[test]
fn a_number_that_a_thing_states() {
    let rated = |stars| {
        page(&format!(
            "<p>Rating: {stars}</p><div class='card'><h3>Loft</h3><p>{stars} bedrooms</p><p>2 baths</p></div>"
        ))
    };
    pair("the rating shows 4 stars", &rated(4), &rated(3));
    pair("the card shows 4 bedrooms", &rated(4), &rated(3));
    pair(
        "the page shows an order number",
        &page("<p>Order number: 1042</p>"),
        &page("<p>Order number: undefined</p>"),
    );
}

#[test]
fn a_bound_on_each_of_several() {
    let venue = |guests| format!("<li><h3>Barn</h3><p>{guests} guests</p><p>Rural</p></li>");
    let venues =
        |most| page(&format!("<ul class='venues'>{}{}{}</ul>", venue(80), venue(most), venue(90)));
    pair(
        "3 venues are listed, and none of them holds more than 150 guests",
        &venues(120),
        &venues(180),
    );
}

#[test]
fn a_hint_is_no_toast_and_a_status_no_error() {
    let form = "<div><input label='Password'/><p>At least 8 characters</p></div>";
    clicks(&["<p>Shop</p>", form])
        .cannot_decide("a toast saying \"At least 8 characters\" appears");
    let cards = "<ul><li><p>Ada</p><span class='status'>Hired</span></li><li><p>Bob</p><span class='status' fg='ff0000'>Rejected</span></li></ul>";
    clicks(&["<p>Shop</p>", cards]).fails("an error message appears");
}

#[test]
fn what_an_item_only_offers_or_mentions_is_not_how_it_stands() {
    page("<ul><li>Cat <button>Mark Resolved</button></li></ul>")
        .fails("every item is marked Resolved");
    let book = "<ul><li><h3>Dune</h3><p>Picked for you on the strength of all your reading so far</p></li></ul>";
    page(book).cannot_decide("every item has the status \"Reading\"");
    page("<h1>Policy Portal</h1><p>Sign in</p>").cannot_decide("the policy list is visible");
    let dialog = |label| {
        page(&format!(
            "<button>Archive</button><div role='dialog'><p>Sure?</p><button>{label}</button></div>"
        ))
    };
    pair("a dialog appears with an Archive button", &dialog("Archive"), &dialog("Delete"));
}

#[test]
fn a_value_that_stops() {
    let ticking = |last: u32| {
        (0..8).fold(Timeline::default(), |run, n| {
            run.frames(30, &format!("<p>Timer: {}</p>", last.min(n)))
        })
    };
    pair("the timer stops", &ticking(2), &ticking(9));
}

#[test]
fn a_heading_that_negates() {
    pair(
        "The page must not show:\n- \"Error\"\n- NaN",
        &page("<p>Fine</p>"),
        &page("<p>Error</p>"),
    );
}

#[test]
fn addresses_by_whole_path() {
    let ends_at = |path| at(page("<p>Shop</p>"), path);
    pair(
        "the user is redirected to /account",
        &ends_at("/account?tab=1"),
        &ends_at("/login?next=/account"),
    );
}

#[test]
fn requests_by_method_count_status_and_body() {
    let sent = |requests: &[(&str, &str, u16)]| {
        requests
            .iter()
            .fold(page("<p>Shop</p>"), |run, (method, path, status)| {
                let (method, url, body) = (
                    method.to_string(),
                    format!("http://shop.test{path}"),
                    Some(format!("name=Hooli+{status}")),
                );
                run.event(|t| {
                    Observation::Request(Request {
                        sent: None,
                        is_open: false,
                        t,
                        method,
                        url,
                        status: Some(*status),
                        is_fetch: true,
                        body,
                        error: None,
                    })
                })
            })
            .show("<p>Shop</p>")
    };
    let post = ("POST", "/api/orders", 201);
    pair(
        "a POST request is sent to /api/orders",
        &sent(&[post]),
        &sent(&[("GET", "/api/orders", 200)]),
    );
    pair(
        "a POST request is sent to /api/orders exactly once",
        &sent(&[post]),
        &sent(&[post, post]),
    );
    pair(
        "no request is sent to /api/invoices",
        &sent(&[post]),
        &sent(&[("GET", "/api/invoices", 200)]),
    );
    pair(
        "every API call returns 201",
        &sent(&[post, post]),
        &sent(&[post, ("POST", "/api/orders", 200)]),
    );
    pair(
        "the request body contains \"Hooli 201\"",
        &sent(&[post]),
        &sent(&[("POST", "/api/orders", 200)]),
    );
}

#[test]
fn downloads_tabs_and_exceptions() {
    let (idle, after) = (page("<p>Shop</p>"), |make: &dyn Fn(f64) -> Observation| {
        page("<p>Shop</p>").event(make).show("<p>Shop</p>")
    });
    let saved =
        |name: &str| after(&|t| Observation::Download { t, name: name.into(), url: String::new() });
    pair("a file is downloaded", &saved("a.csv"), &idle);
    pair("a file named \"report.csv\" is downloaded", &saved("report.csv"), &saved("a.csv"));
    pair(
        "a new tab opens",
        &after(&|t| Observation::Tab { t, url: "http://shop.test/help".into() }),
        &idle,
    );
    let logged = |text: &str| {
        after(&|t| {
            Observation::Console(ConsoleMessage {
                t,
                level: ConsoleLevel::Error,
                text: text.into(),
                stack: Vec::new(),
                echoes_request: false,
            })
        })
    };
    pair(
        "no console errors except \"favicon\"",
        &logged("favicon.ico is missing"),
        &logged("x is not defined"),
    );
}

#[test]
fn what_rises_to_a_value_was_not_there_all_along() {
    let rises = "both [the total is 5 at the end] and \
        [if [before the first action, both the number 5 is visible and the total is 5 at the end] \
        then [the total changes at some point]]";
    pair(rises, &totals(&[4, 5]), &totals(&[5, 5]));
    clicks(&["<p>Shop</p>", "<p>Total: 5</p>"]).passes(rises);
}
