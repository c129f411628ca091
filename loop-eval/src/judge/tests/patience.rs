//! What a claim waits for, and what it makes of a recording that ends too soon.

use super::{Timeline, page};
use crate::{Bearing, Judge, Observation, Pending, Step, StepEvent, StepPhase, Work};

const FORM: &str = "<h1>Profile</h1><p>Total: <b>5</b></p><button>Save</button>";
const TOAST: &str = "<h1>Profile</h1><p>Total: <b>5</b></p><button>Save</button>\
    <div role='alert' class='toast'>Saved</div>";
const UNMET: &str = "\"Done\" appears";
const MET: &str = "the total is 5 at the end";
const KEPT: &str = "NaN never appears";

fn pending(t: f64, bearing: Bearing, is_overdue: bool) -> Pending {
    Pending { t, work: vec![Work { what: "it".into(), bearing, is_overdue }], is_last: true }
}

impl Timeline {
    fn left(self, bearing: Bearing, is_overdue: bool) -> Self {
        self.event(|t| Observation::Pending(pending(t, bearing, is_overdue)))
    }

    fn rested(self) -> Self {
        self.event(|t| Observation::Pending(Pending { t, work: Vec::new(), is_last: true }))
    }

    fn awaits(&self, criteria: &str, bearing: Bearing) -> bool {
        let mut judge = Judge::new(
            &loop_english::parse(criteria).unwrap(),
            self.steps,
            false,
            Default::default(),
        );
        self.observations.iter().for_each(|observation| judge.observe(observation));
        judge.awaits(&pending(self.t, bearing, false))
    }

    fn fail_step(mut self, label: &str) -> Self {
        self.steps += 1;
        let (number, selector) = (self.steps, Some(format!("text={label}")));
        let step = Step { number, action: "click".into(), selector, ..Step::default() };
        let phase = StepPhase::Failed { reason: "no element".into(), nearest: Vec::new() };
        self.event(|t| Observation::Step(StepEvent { t, step, phase }))
    }
}

fn saved() -> Timeline {
    page(FORM).click("Save").show(FORM)
}

#[test]
fn a_claim_waits_for_what_could_change_it() {
    use Bearing::*;
    let all = [Underway, Scheduled, Ongoing, Early, Possible, Ambient];
    for (criteria, count) in [(UNMET, 5), (KEPT, 3), (MET, 2), ("\"Profile\" appears", 0)] {
        let awaited: Vec<_> = all.into_iter().filter(|it| saved().awaits(criteria, *it)).collect();
        assert_eq!(awaited, all[..count], "{criteria}");
    }
    assert!(saved().show("<p>Loading…</p>").awaits(UNMET, Ambient));
    assert!(!saved().show("<p>NaN</p>").awaits(KEPT, Underway));
}

#[test]
fn what_holds_waits_for_no_timer_that_only_ends_a_toast_or_a_label() {
    let awaits = |markup: &str, criteria| saved().show(markup).awaits(criteria, Bearing::Scheduled);
    assert!(!awaits(TOAST, MET));
    assert!(awaits(&TOAST.replace("Saved", "Saved <button>Undo</button>"), MET));
    assert!(!awaits("<button>Copied</button>", "the button shows \"Copied\""));
}

#[test]
fn a_message_that_is_to_stay_is_waited_for() {
    let toasted = saved().show(TOAST).left(Bearing::Scheduled, false);
    assert!(toasted.awaits("\"Saved\" stays visible", Bearing::Scheduled));
    let still = "\"Saved\" is still on screen at the end";
    assert!(toasted.awaits(still, Bearing::Scheduled));
    toasted.show(FORM).rested().fails("\"Saved\" stays visible").cannot_decide(still);
}

#[test]
fn work_that_is_cut_off_leaves_undecided_what_depends_on_it() {
    for bearing in [Bearing::Underway, Bearing::Scheduled] {
        saved().left(bearing, true).cannot_decide(UNMET).cannot_decide(KEPT).passes(MET);
        saved().show("<p>NaN</p>").left(bearing, true).fails(KEPT);
        saved().left(bearing, false).show(FORM).rested().fails(UNMET).passes(KEPT);
    }
    saved().left(Bearing::Ongoing, true).cannot_decide(UNMET).passes(KEPT);
    saved().left(Bearing::Early, true).fails(UNMET).passes(KEPT);
    saved().show("<p>Loading…</p>").left(Bearing::Early, true).cannot_decide(UNMET);
    // Nothing is left that could end it.
    saved().show("<p>Loading…</p>").rested().fails(UNMET);
}

#[test]
fn what_is_missing_at_the_end_may_yet_come_with_an_answer() {
    let missing = "\"Declined\" is not visible at the end";
    saved().left(Bearing::Underway, true).cannot_decide(missing);
    saved().left(Bearing::Scheduled, true).passes(missing);
}

#[test]
fn the_box_that_a_spinner_would_lie_over_is_no_loading_state() {
    let with = |inside: &str| {
        saved().show(&format!("{FORM}<div class='spin-nested-loading'>{inside}</div>"))
    };
    with("<p>No data</p>").left(Bearing::Possible, false).fails(UNMET);
    for inside in ["<p>Fetching rows</p>", "<i animated/><p>No data</p>"] {
        with(inside).left(Bearing::Possible, false).cannot_decide(UNMET);
    }
}

#[test]
fn a_number_that_is_still_moving_passes_only_what_it_cannot_undo() {
    let count = |run: Timeline, n| run.show(&format!("<p>Total: <b>{n}</b></p>"));
    let rising = (6..12).fold(saved(), count);
    assert!(rising.awaits("the total is 11 at the end", Bearing::Ambient));
    assert!(
        rising
            .clone()
            .frames(60, "<p>Total: <b>11</b></p>")
            .awaits("the total is 11 at the end", Bearing::Scheduled)
    );
    (rising.left(Bearing::Ongoing, true).passes("the total is more than 5 at the end"))
        .cannot_decide("the total is less than 50 at the end")
        .cannot_decide("the total is 50 at the end");
}

#[test]
fn steps_wait_for_a_loading_state_until_it_has_outlasted_a_wait() {
    let between =
        |is_overdue| Pending { is_last: false, ..pending(1.0, Bearing::Ongoing, is_overdue) };
    let mut judge = Judge::new(&loop_english::parse(KEPT).unwrap(), 2, false, Default::default());
    saved().observations.iter().for_each(|observation| judge.observe(observation));
    assert!(!judge.awaits(&between(false)));
    page("<p>Loading…</p>").observations.iter().for_each(|observation| judge.observe(observation));
    assert!(judge.awaits(&between(false)));
    judge.observe(&Observation::Pending(between(true)));
    assert!(!judge.awaits(&between(false)));
}

#[test]
fn a_toast_that_leaves_while_others_are_waited_for_changes_no_answer() {
    let toasted = page(FORM).click("Save").show(TOAST).left(Bearing::Scheduled, false);
    toasted.fails(UNMET).passes(KEPT);
    let gone = toasted.show(FORM).rested();
    gone.passes("\"Saved\" is visible at the end").passes("no toast is visible at the end");
    let dismissed = page(FORM).click("Save").show(TOAST).click("Close").show(TOAST);
    let gone = dismissed.left(Bearing::Scheduled, false).show(FORM).rested();
    gone.fails("the toast goes away").fails("no toast is visible at the end");
}

#[test]
fn what_a_step_that_did_not_run_was_to_bring_is_not_failed() {
    let stopped = saved().fail_step("Publish");
    for criteria in [
        UNMET,
        "the total is 6",
        "the payment completes",
        "after clicking \"Publish\", the total is 6",
    ] {
        stopped.cannot_decide(criteria);
    }
    stopped.fails("after clicking \"Save\", \"Done\" appears").fails("\"Profile\" never appears");
    saved().fail_step("Save").cannot_decide("after clicking \"Save\", the total is 6");
}
