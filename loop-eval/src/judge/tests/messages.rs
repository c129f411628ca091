//! What is a message, what its tone is, and what confirms a flow.

use super::{Timeline, page};
use crate::{Observation, Verdict};

const SHOP: &str = "<h1>Checkout</h1><p>Lamp $20.00</p><button>Pay</button>";

fn after(html: &str) -> Timeline {
    page(SHOP).click("Pay").show(&format!("{SHOP}{html}"))
}

#[test]
fn an_error_is_one_wherever_it_stands_and_however_long() {
    let trace = "at charge (gateway.js:41) ".repeat(30);
    for html in [
        "<ul><li>Error: could not load your orders</li></ul>",
        "<table><tr><td>Failed to fetch orders</td></tr></table>",
        "<div role='alert' validation>Fill out this field.</div>",
        "<h2>502 Bad Gateway</h2>",
        &format!("<div role='alert' class='error'>Payment failed: {trace}</div>"),
        &format!("<pre>TypeError: x is no function {trace}</pre>"),
    ] {
        after(html).fails("no error message appears").fails("the payment completes");
    }
    page("<h1>Payment failed</h1>").fails("no error message appears");
    page("<table><tr><td>7</td><td>Unable to log in</td></tr><tr><td>8</td><td>Typo</td></tr></table>")
        .passes("no error message appears");
}

#[test]
fn only_a_confirmation_completes_a_flow() {
    let claim = "the payment completes";
    for text in [
        "Please complete all fields",
        "Saved cards",
        "50% complete",
        "Are you done?",
        "Not signed in",
    ] {
        assert_ne!(after(&format!("<p>{text}</p>")).judge(claim).verdict, Verdict::Pass, "{text}");
    }
    for text in ["Payment complete", "Paid. See you soon", "Your order was placed yesterday"] {
        after(&format!("<p>{text}</p>")).passes(claim);
    }
    let sign_in = "<h2>Welcome back</h2><input type='password'/><button>Log in</button>";
    page(SHOP).click("Pay").show(sign_in).fails(claim);
    page(SHOP).click("Log out").show(sign_in).passes("the logout completes");
    page(SHOP)
        .click("Export")
        .event(|t| Observation::Download { t, name: "a.csv".into(), url: String::new() })
        .show(SHOP)
        .passes("the export completes")
        .cannot_decide(claim);
}

#[test]
fn the_toasts_of_libraries_are_toasts_with_their_tones() {
    for (markup, error, success) in [
        (
            "<section aria-live='polite'><ol><li data-sonner-toast data-type='#'>@</li></ol></section>",
            "error",
            "success",
        ),
        (
            "<ol><li data-swipe-direction='right' class='group #'>@</li></ol>",
            "destructive",
            "success",
        ),
        (
            "<div class='MuiSnackbar-root'><div role='alert' class='MuiAlert-color#'>@</div></div>",
            "Error",
            "Success",
        ),
        (
            "<div class='ant-message'><div class='ant-message-notice ant-message-notice-#'>@</div></div>",
            "error",
            "success",
        ),
        ("<div class='toast text-bg-#'>@<small>2 mins ago</small></div>", "danger", "success"),
    ] {
        let body =
            "<div class='notice'>Meal plan</div><div class='message'>2 days re-planned</div>";
        let toast = |tone| after(&markup.replace('#', tone).replace('@', body));
        toast(error).fails("no error toast appears").passes("no success toast appears");
        toast(success)
            .passes("a success toast appears")
            .passes("no error toast appears")
            .passes("a toast says that two days of the meal plan were replanned");
    }
}

#[test]
fn content_and_questions_are_no_toasts() {
    for html in [
        "<h3>Registered Nurse</h3>",
        "<div role='status' aria-live='polite'>March 2026</div>",
        "<ul><li>Rent <span class='badge success'>Paid</span></li></ul>",
        "<dialog native='confirm' role='alertdialog' floating>This will be deleted.</dialog>",
    ] {
        after(html)
            .passes("no toast appears")
            .passes("no success toast appears")
            .passes("no success message appears");
    }
}

#[test]
fn a_native_question_is_still_an_alert() {
    after("<dialog native='confirm' role='alertdialog'>It failed. Try again?</dialog>")
        .passes("an alert appears")
        .passes("no error appears")
        .fails("a toast appears");
}

#[test]
fn a_hint_does_not_stand_in_for_a_toast_that_says_something_else() {
    let form = "<div><input/><p>At least 8 characters</p></div><button>Save</button>";
    page(form)
        .click("Save")
        .show(&format!("{form}<div class='toast error'>Name is taken</div>"))
        .fails("an error toast showing \"At least 8 characters\" appears");
}

#[test]
fn the_cost_of_finding_no_toast_grows_with_the_page_and_no_faster() {
    let cost = |count: usize| {
        let chat =
            "<div class='message'><span class='status'>Sent</span> Hello</div>".repeat(count);
        let timeline = after(&format!("<div class='messages'>{chat}</div>"));
        let timed = |_| {
            let start = std::time::Instant::now();
            timeline.passes("no error toast appears");
            start.elapsed()
        };
        (0..2).map(timed).min().unwrap()
    };
    let (small, large) = (cost(200), cost(2000));
    assert!(large < small * 40, "{small:?}, then {large:?}");
}

#[test]
fn a_row_that_a_virtual_list_draws_late_is_no_toast() {
    let rows =
        ["Oslo", "Bern", "Riga"].map(|it| format!("<div floating>Sent to {it}</div>")).concat();
    let scrolled = |list: &str| {
        page("<h1>Orders</h1>")
            .click("Jump")
            .show(&format!("<h1>Orders</h1><div{list}>{rows}</div>"))
    };
    scrolled("").passes("a toast appears");
    scrolled(" undrawn='before after'").fails("a toast appears");
}
