//! Finding what a clause names, in the many ways that pages are written.

use super::page;

#[test]
fn a_value_is_found_by_its_label_or_its_markup() {
    for html in [
        "<p>Subtotal: $150.00</p><p>Total: $200.00</p>",
        "<div><span>Subtotal</span> <span>$150</span></div><div><span>Total</span><span>$200.00</span></div>",
        "<div><div>Tax</div><div>$9</div></div><div><div>Order total (incl. VAT)</div><div>$200.00</div></div>",
        "<dl><dt>Subtotal</dt><dd>150,00 €</dd><dt>Total</dt><dd>200,00 €</dd><dt>Paid</dt><dd>0,00 €</dd></dl>",
        "<table><tr><td>Lamp</td><td>2</td><td>$150</td></tr><tr><td>Total</td><td>3</td><td>$200</td></tr></table>",
        "<div><div>200</div><div>Total</div></div><div><div>17</div><div>Open</div></div>",
        "<h1>Pay 5 times</h1><b data-testid='orderTotal'><span>$</span><span>200</span><sup>.00</sup></b>",
        "<p>Total items: 3</p><p>Your total is $200.00</p>",
        "<input label='Total' value='200'/>",
        "<div><div>Total</div><div><span struck>$150</span> $200</div></div>",
    ] {
        page(html)
            .passes("the total is 200")
            .fails("the total is 150")
            .passes("the total is never NaN");
        page(&html.replace("200", "NaN")).fails("the total is never NaN").fails("the total is 200");
    }
}

#[test]
fn several_values_on_a_line_are_told_apart() {
    page("<p>Score: 120 Lives: 3</p>").passes("the score is 120, and lives is 3");
    page("<p><b>Status</b> <span>Live</span></p><button>Ship</button>")
        .passes("the status is \"Live\"");
    page("<p>120 points | 3 lives</p>").passes("the points are 120, and lives is 3");
    page("<a href='/cart'>Cart (2)</a>")
        .passes("the cart count is 2")
        .passes("the cart badge shows 2");
}

#[test]
fn a_subject_that_is_missing_or_ambiguous_is_not_a_pass() {
    page("<h1>Shop</h1>")
        .cannot_decide("the total is never NaN")
        .cannot_decide("the page shows a weather forecast");
    page("<p>Shipping: $5</p><p>Total: $5</p>").cannot_decide("the tax is $5");
    page("<p>Total: $5</p><p>Total: $7</p>")
        .cannot_decide("the total is $5")
        .fails("the total is $6");
    page("").cannot_decide("no error toast appears");
}

#[test]
fn saying_that_there_are_none_is_not_showing_one() {
    for html in [
        "<p>No results</p>",
        "<p>0 results</p><ul></ul>",
        "<h2>Results</h2><p>Sorry, no matching results were found.</p>",
        "<div id='results'><p>Nothing here</p></div>",
    ] {
        page(html).fails("the results load").passes("no results are shown");
    }
    page("<p>0 results</p>")
        .show("<p>2 results</p><ul><li>Lamp</li><li>Rug</li></ul>")
        .fails("\"0 results\" never shows before the results load");
    page("<ul id='results'><li>Lamp</li></ul><p>No more results</p>").passes("the results load");
    page("<p class='warning'>No connection</p>").passes("a warning is shown");
    page("<p>0 points</p>").passes("the points are shown");
}

#[test]
fn a_value_is_found_in_its_row() {
    let shop = page(
        "<ul><li><h3>Lamp</h3><span class='price'>$68.00</span></li><li><h3>Rug</h3><span class='price'>$24.00</span></li></ul>",
    );
    shop.passes("the price of \"Rug\" is $24").fails("the price of \"Lamp\" is $24");
    shop.passes("every price looks like $9.99").fails("the prices are in ascending order");
}

#[test]
fn text_counts_only_where_it_can_be_read() {
    page("<p>Todo</p><input typed value='Buy milk'/>").fails("the page shows \"Buy milk\"");
    page("<p>Todo</p><p unseen>NaN</p>").passes("NaN never appears");
    page("<p>Form</p><p bg='ffffff' fg='ffffff'>Approved</p>").fails("\"Approved\" appears");
    page("<p><span>undefined</span><span>name</span></p>").fails("undefined never appears");
    page("<p>Sent</p><p>Sent</p>").fails("\"Sent\" appears exactly once");
    page("<p>Only $0.50</p>").passes("the page never shows $0.00");
    page("<p>Total: 5</p><canvas unread='WebGL'/>")
        .cannot_decide("NaN never appears")
        .passes("the total is never NaN");
}

#[test]
fn a_container_keeps_its_own() {
    let board = page(
        "<div><div><div><h2>To do</h2><span>2</span></div><div class='c'>Write</div><div class='c'>Test</div></div>\
         <div><div><h2>Done</h2><span>1</span></div><div class='c'>Plan</div></div></div>",
    );
    board.passes("\"Plan\" is in the Done column").fails("\"Write\" is in the Done column");
    board.passes("the Done column has 1 card").passes("the \"To do\" column has 2 cards");
    page("<aside>Inbox</aside><main>Drafts</main>").fails("\"Drafts\" is in the sidebar");
}

#[test]
fn items_are_counted() {
    let nav = "<nav><ul><li><a>Home</a></li></ul></nav>";
    page(&format!("{nav}<ul><li>A</li><li>B</li></ul>"))
        .passes("the list has 2 items")
        .fails("the list is empty");
    page(&format!("{nav}<ul id='results'><li>No results</li></ul>"))
        .passes("the results list is empty");
    page("<h1>Shop</h1><div><div class='p-4'>A</div><div class='p-4'>B</div></div>")
        .passes("there are 2 cards");
    page("<table><thead><tr><th>Name</th></tr></thead><tr><td>Ada</td></tr></table>")
        .passes("the table has 1 row");
    page("<h1>Shop</h1>").cannot_decide("the list has 0 items").fails("the list has 3 items");
}

#[test]
fn an_error_is_told_by_markup_colour_or_wording() {
    let after = |html: &str| page("<h1>Pay</h1>").click("Pay").show(&format!("<h1>Pay</h1>{html}"));
    for error in [
        "<div class='toast toast-error'>Nope</div>",
        "<div floating bg='b91c1c'>We hit a snag</div>",
        "<div role='alert'>Your card was declined</div>",
    ] {
        after(error).fails("no error toast appears");
    }
    for fine in [
        "<div class='toast success'>Done, with 0 errors</div>",
        "<p fg='dc2626'>-$5.00</p>",
        "<p>No errors found</p>",
    ] {
        after(fine).passes("no error toast appears").passes("no error message appears");
    }
    after("<p fg='dc2626'>Email is required</p>").passes("an error message appears");
}

#[test]
fn states_are_read_from_the_control() {
    let form = page(
        "<button disabled><span>Pay now</span></button><button>Back</button>\
         <ul><li><input type='checkbox' checked unseen/><span>Milk</span></li></ul>",
    );
    form.passes("the Pay button is disabled")
        .passes("the \"Back\" button is enabled")
        .fails("\"Pay now\" is enabled");
    form.passes("\"Milk\" is checked");
}

#[test]
fn only_rules_out_other_items() {
    page("<ul><li>Milk, paid</li><li>Eggs, paid</li></ul>")
        .passes("only \"Milk\" and \"Eggs\" remain in the list")
        .passes("the list shows only \"paid\"")
        .fails("the list only contains \"Milk\"")
        .fails("the list has only \"Milk\" and \"Tea\"");
    page("<ul><li>Milk</li><li>Eggs</li><li>Tea</li></ul>")
        .fails("only \"Milk\" and \"Eggs\" are in the list");
    page("<ul><li>Oat milk</li><li>Tea</li></ul>")
        .fails("only \"Milk\" and \"Oat milk\" are in the list");
}

#[test]
fn a_number_in_the_object_counts_what_the_reader_would() {
    page("<p>Total: $2</p>").fails("the total has two decimals");
    page("<p>Total: $14.50</p>").passes("the total is shown with 2 decimal places");
    page("<ul id='results'><li>Lamp</li><li>Desk</li><li>Rug</li></ul>")
        .passes("the search results show 3 products")
        .fails("the results show 2 products");
}

#[test]
fn a_quoted_name_keeps_its_words_together() {
    let toast =
        page("<p>Events</p>").click("Save").show("<div role='alert'>Create a new event</div>");
    toast.fails("an \"Event created\" toast appears");
    let dialog = page("<div role='dialog'><h2>Add a new guest to this meeting</h2></div>");
    dialog
        .fails("the \"New Meeting\" dialog is visible")
        .passes("the \"new guest\" dialog is visible");
}

#[test]
fn a_line_that_mentions_a_page_is_not_that_page() {
    page("<h1>Join us</h1><p>Have an account? <a>Sign in</a></p>")
        .cannot_decide("the sign-in page is shown");
    page("<h1>Create New Listing</h1><p>Fill in the form.</p>")
        .cannot_decide("the listings page is shown");
    page("<h1>All your listings</h1><p>There are two.</p>").passes("the listings page is shown");
}

#[test]
fn a_block_does_not_show_the_line_after_it() {
    page("<header><p>Shop</p></header><p>Nothing yet</p>")
        .fails("the header shows \"Nothing yet\"");
}

#[test]
fn a_noun_that_labels_something_else_counts_nothing() {
    let pets = "<ul><li>Rex</li><li>Tom</li></ul>";
    page(&format!("<h1>Adopt</h1><button>Dogs</button>{pets}")).cannot_decide("there are 2 dogs");
    page(&format!("<h1>Our dogs</h1><button>Dogs</button>{pets}")).passes("there are 2 dogs");
}

#[test]
fn a_part_of_an_item_is_not_all_of_it() {
    let meal =
        |name, note| format!("<div class='meal'><p>{name}</p><p>Soup</p><p>{note}</p></div>");
    let day = page(&format!(
        "<article><h3>Day 1</h3>{}{}</article>",
        meal("Lunch", "locked"),
        meal("Dinner", "open")
    ));
    day.passes("the lunch showing \"Day 1\" shows \"locked\" at the end")
        .fails("the dinner showing \"Day 1\" shows \"locked\" at the end");
}

#[test]
fn one_of_several_namesakes_may_be_the_one_that_went() {
    let run = page("<ul><li>Acme support</li><li>Acme milestone</li></ul>")
        .click("Pay")
        .show("<ul><li>Acme support</li></ul>");
    run.cannot_decide("the invoice showing \"Acme\" is visible at the end");
    run.fails("the milestone showing \"Acme\" is visible at the end");
    let both = page("<h1>Milestones</h1><ul><li>Acme one</li><li>Acme two</li></ul>").click("Pay");
    both.show("<h1>Milestones</h1><ul><li>Acme one</li></ul>")
        .cannot_decide("the milestone showing \"Acme\" is visible at the end");
}

#[test]
fn a_card_has_its_place_among_cards_and_not_among_columns() {
    let card = |name: &str| {
        format!(
            "<div class='drag'><div class='task' border='cccccc'><p>{name}</p><p>Low</p></div></div>"
        )
    };
    let column = |title, cards: &[&str]| {
        let cards: String = cards.iter().map(|it| card(it)).collect();
        format!("<div class='lane' border='cccccc'><h2>{title}</h2><div>{cards}</div></div>")
    };
    let board = page(&format!(
        "<div>{}{}</div>",
        column("To Do", &["Plan", "Ship"]),
        column("Done", &["Test"])
    ));
    board
        .fails("the \"Ship\" item comes first at the end")
        .passes("the \"Ship\" item comes last at the end");
}

#[test]
fn a_section_is_not_named_by_all_that_it_holds() {
    let event = page(
        "<main><h1>Party</h1><p>Library</p><div><p>Dress Code</p><p>Sweaters</p></div></main>",
    );
    event
        .passes("\"Sweaters\" is in the \"Dress Code\" section")
        .fails("\"Library\" is in the \"Dress Code\" section");
}

#[test]
fn a_noun_that_numbers_items_names_all_of_each() {
    let list = |who: &str| {
        let ticket =
            |(number, who)| format!("<li><b>Ticket {number}</b><p>Assigned to {who}</p></li>");
        page(&format!("<ul>{}</ul>", [(1, "Noor"), (2, "Ada"), (3, who)].map(ticket).concat()))
    };
    list("undefined").fails("no ticket ever shows undefined");
    list("desk 4")
        .fails("no ticket ever shows \"desk 4\"")
        .passes("no ticket ever shows undefined");
}
