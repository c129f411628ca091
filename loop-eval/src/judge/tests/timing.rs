//! When a claim must hold, and what its issue says.

use super::page;
use crate::{Gap, Observation, Request, Sense, Step, StepEvent, StepPhase};

const FORM: &str = "<h1>Profile</h1>";

fn with(extra: &str) -> String {
    format!("{FORM}{extra}")
}

#[test]
fn one_bad_frame_is_an_issue_with_its_place_and_step() {
    let run = page("<p id='total'>$5</p>")
        .click("Add")
        .frames(1, "<p id='total'>$NaN</p>")
        .show("<p id='total'>$9</p>");
    let judgement = run.judge("the total is never NaN");
    let [issue] = &judgement.issues[..] else { panic!("{judgement:#?}") };
    assert_eq!(
        issue.message,
        "the total read \"$NaN\" for 1 frame at 0.10 s, after step 1 (click \"Add\")"
    );
    assert_eq!(
        (issue.frames, issue.selector.as_deref(), issue.kind.as_str()),
        (1, Some("#total"), "garbage_text")
    );
    assert_eq!(judgement.warnings, []);
    assert_eq!(run.judge("the total is $9").warnings[0].kind, "garbage_text");
}

#[test]
fn an_issue_keeps_its_id_whatever_the_time_the_value_and_the_wording() {
    let first = page("<p>Total: 300</p>").judge("the total is 200");
    let second =
        page("<p>Total: 100</p>").show("<p>Total: 400</p>").judge("The total should be 200.");
    assert_eq!(first.issues[0].id, second.issues[0].id);
}

#[test]
fn a_leftover_is_not_an_appearance() {
    let toast = |key| with(&format!("<div class='toast' key='{key}'>Saved</div>"));
    let saved_once = page(FORM).click("Save").show(&toast(1)).click("Save");
    let criteria = "after the second save, \"Saved\" appears";
    saved_once.clone().show(&toast(1)).fails(criteria);
    saved_once.clone().show(&toast(1)).show(FORM).fails(criteria);
    saved_once.show(&toast(2)).passes(criteria);
}

#[test]
fn after_a_step_means_before_the_next() {
    let run = page("<p>Count: 0</p>")
        .click("Add")
        .show("<p>Count: 1</p>")
        .click("Clear")
        .show("<p>Count: 0</p>");
    run.passes("after clicking Add, the count is 1").passes("after clicking Clear, the count is 0");
    run.passes("after clicking Add, the count goes up by 1").fails("the count never decreases");
    run.cannot_decide("after clicking Remove, the count is 0");
}

#[test]
fn a_deadline_counts_from_the_step() {
    let waiting = |frames| {
        page(FORM)
            .frames(120, FORM)
            .click("Save")
            .frames(frames, &with("<div class='spinner' animated/>"))
    };
    let criteria = "the spinner goes away within 1 second of clicking Save";
    waiting(30).show(FORM).passes(criteria);
    waiting(90).show(FORM).fails(criteria);
    waiting(30).cannot_decide(criteria);
    waiting(0).show(FORM).cannot_decide(criteria);
}

#[test]
fn until_asks_for_both_sides() {
    let button = |state| with(&format!("<button {state}>Send</button>"));
    let criteria = "the Send button is disabled until I click \"Agree\"";
    page(&button("disabled")).click("Agree").show(&button("")).passes(criteria);
    page(&button("")).click("Agree").show(&button("")).fails(criteria);
    page(&button("disabled")).click("Agree").show(&button("disabled")).fails(criteria);
}

#[test]
fn the_start_allows_for_loading_but_not_for_a_wrong_value() {
    let criteria = "at the start, the list has 1 item";
    page(&with("<ul></ul>")).show(&with("<ul><li>A</li></ul>")).passes(criteria);
    page(&with("<ul></ul>")).click("Add").show(&with("<ul><li>A</li></ul>")).fails(criteria);
    page("<p>Lives: 4</p>").show("<p>Lives: 3</p>").fails("lives starts at 3");
}

#[test]
fn order_is_of_first_appearances() {
    let run = page(FORM).show(&with("<p>Packing</p>")).show(&with("<p>Shipped</p>"));
    run.passes("\"Packing\" appears before \"Shipped\"")
        .fails("\"Shipped\" appears before \"Packing\"");
}

#[test]
fn completion_needs_evidence() {
    let paid = |html: &str| page(FORM).click("Pay").show(&with(html));
    let criteria = "the payment completes";
    paid("<p>Thank you for your order</p>").passes(criteria);
    paid("").fails(criteria);
    paid("<button>Processing…</button>").fails(criteria);
    paid("<p role='alert'>Payment failed</p>").fails(criteria);
    paid("<p>Reference 4821</p>").cannot_decide(criteria);
    page(FORM)
        .click("Add")
        .show(&with("<p>Added to cart</p>"))
        .click("Pay")
        .show(&with("<p>Added to cart</p>"))
        .fails(criteria);
}

#[test]
fn what_was_not_observed_does_not_pass() {
    let gap =
        |t| Observation::Gap(Gap { t, frames: 3, sense: Sense::Scene, reason: "lost".into() });
    page(FORM)
        .event(gap)
        .show(FORM)
        .cannot_decide("NaN never appears")
        .passes("\"Profile\" appears");

    let phase = StepPhase::Failed { reason: "no element".into(), nearest: vec![] };
    let mut stopped = page(FORM).event(|t| {
        Observation::Step(StepEvent { t, step: Step { number: 1, ..Step::default() }, phase })
    });
    stopped.steps = 1;
    let judgement = stopped.cannot_decide("NaN never appears").judge("NaN never appears");
    assert_eq!((judgement.issues[0].kind.as_str(), judgement.decided.len()), ("step_failed", 0));
}

#[test]
fn requests_are_judged_and_otherwise_warned_of() {
    let answer = |status| {
        move |t| {
            Observation::Request(Request {
                t,
                method: "POST".into(),
                url: "http://shop.test/api/pay".into(),
                status: Some(status),
                ..Request::default()
            })
        }
    };
    page(FORM)
        .event(answer(200))
        .show(FORM)
        .passes("no request fails")
        .passes("the request to /api/pay succeeds");
    let broken = page(FORM).event(answer(500)).show(FORM);
    broken.fails("no request fails").fails("the request to /api/pay succeeds");
    assert_eq!(broken.judge("\"Profile\" appears").warnings[0].kind, "failed_request");
}

#[test]
fn a_control_with_a_verb_for_its_label_is_that_verbs_step() {
    let quiz =
        |label| page("<p>el gato</p>").step("fill", "Answer").click(label).show("<p>Right</p>");
    quiz("Check").passes(r#"after checking the answer, "Right" appears"#);
    quiz("Check out").cannot_decide(r#"after checking the answer, "Right" appears"#);
}

#[test]
fn when_a_window_opened_is_nothing_to_how_it_ends() {
    let shop = page("<button>View basket</button>")
        .click("View basket")
        .show("<aside><h2>Basket</h2><p>Subtotal: $31</p></aside>");
    shop.passes("when the basket is opened, the subtotal is $31 at the end");
    shop.cannot_decide("after the basket appears, the subtotal is never NaN");
}
