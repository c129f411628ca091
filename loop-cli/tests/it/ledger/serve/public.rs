use serde_json::{Value, json};

use super::{Answer, Served, add_to_cart, in_shop, link, press, see};
use crate::support::{Browser, Model, Project, Reply, text, wait_until};

const ARGS: [&str; 6] = ["serve", "--public", "--listen", "127.0.0.1", "--port", "0"];

struct Visitor<'a>(&'a Served, String);

impl Served {
    fn public(project: &Project) -> Self {
        Self::by(project.command(&[&ARGS[..], &["--json"]].concat()))
    }

    fn visitor(&self) -> Visitor<'_> {
        Visitor(
            self,
            text(&self.call("", "/api/visitors", Some(json!({}))).json(200)["token"]).to_owned(),
        )
    }
}

impl Visitor<'_> {
    fn get(&self, route: &str) -> Answer {
        self.0.call(&self.1, route, None)
    }

    fn act(&self, action: Value) -> Answer {
        self.0.call(&self.1, "/api/sample", Some(action))
    }
}

#[test]
fn the_walkthrough_in_the_page() {
    let project = Project::new();
    let [add, added] = add_to_cart();
    let steps = [
        add,
        added,
        json!({ "action": "wait_for", "selector": "button:disabled:text('Add the coupon')" }),
        press("Set the baseline"),
        press("Approve"),
        see("3 of 3 requirements covered"),
        press("Run check"),
        see("3 of 3 passed"),
        press("Require a coupon"),
        press("Approve"),
        see("3 of 4 requirements covered"),
        press("Add the coupon"),
        press("Approve"),
        see("4 of 4 requirements covered"),
        press("Run check"),
        see("regression"),
        see("Look at the result below"),
        json!({ "action": "expect", "criteria": r#""the total is $200.00" is visible. "$300.00" is visible"# }),
        press("Repair the price"),
        see("Run the check below"),
        press("Run check"),
        see("the change is accepted"),
        json!({ "action": "fill", "selector": in_shop("#code"), "value": "SAVE10" }),
        json!({ "action": "click", "selector": in_shop("text=Apply") }),
        json!({ "action": "wait_for", "selector": in_shop("text=Coupon applied") }),
        link("History"),
        json!({ "action": "click", "selector": "li:has-text('was accepted') a" }),
        json!({ "action": "wait_for", "selector": ".row:has(h2:text('Result')) :text('was accepted')" }),
    ];
    let criteria =
        "\"4 of 4 passed\" appears\nno console errors\nno request fails\nno garbage text";

    Served::public(&project).drive(Browser::Full, &project, &steps, criteria);
}

#[test]
fn a_step_of_the_walkthrough_counts_once_it_is_approved() {
    let project = Project::new();
    let served = Served::public(&project);
    let ann = served.visitor();
    let state = || ann.get("/api/sample").json(200);
    let preset = |name: &str| ann.act(json!({ "action": "preset", "preset": name }));

    std::thread::scope(|scope| {
        let early = scope.spawn(|| preset("coupon"));
        wait_until("the trial begins", || !state()["activity"].is_null());
        ann.act(json!({ "action": "cancel" })).json(200);
        assert_eq!(early.join().unwrap().error(422), "interrupted");
    });
    let sample = state()["sample"].take();
    assert_eq!((&sample["preset"], text(&sample["next"])), (&Value::Null, "baseline"));
    assert!(!ann.get(text(&sample["app"])).body.contains("Coupon"));

    let draft = || preset("coupon_requirement").json(200)["draft"]["draft_id"].take();
    let first = draft();
    assert_eq!(draft(), first);
    ann.act(json!({ "action": "approve", "drafts": [first] })).json(200);
    assert_eq!(state()["sample"]["next"], "baseline");
}

#[test]
fn a_visitor_who_was_forgotten_is_told_so() {
    let project = Project::new();
    let body = json!({ "error": { "code": "unauthorized", "message": "old", "hint": "" } });
    let steps = [
        json!({ "action": "mock", "url": "/api/sample", "method": "POST", "status": 401, "body": body }),
        press("Set the baseline"),
        see("your copy of the shop was removed"),
    ];

    Served::public(&project).drive(Browser::Shell, &project, &steps, "\"was not done\" appears");
}

#[test]
fn visitors_reach_only_their_own_sample() {
    let project = Project::connected();
    let served = Served::public(&project);
    let (ann, bob) = (served.visitor(), served.visitor());
    let draft =
        ann.act(json!({ "action": "add", "text": "Ann's wish" })).json(200)["draft_id"].take();
    let run = ann.act(json!({ "action": "check" })).json(200)["run_id"].take();

    assert_eq!(bob.get("/api/sample").json(200)["ledger"]["drafts"], json!([]));
    assert_eq!(
        bob.act(json!({ "action": "approve", "drafts": [draft] })).error(422),
        "unknown_draft"
    );
    assert_eq!(bob.act(json!({ "action": "cancel", "run_id": run })).status, 404);
    for route in ["/api/project", "/api/loops", &format!("/api/sample/checks/{}", text(&run))] {
        assert_eq!(bob.get(route).status, 404, "{route}");
    }
    assert_eq!(bob.0.call(&bob.1, "/api/viewers/any", Some(json!({}))).status, 404);
    let script = json!([{ "action": "goto", "url": project.url() }]).to_string();
    for action in [
        json!({ "action": "connect", "url": project.url(), "run": "true" }),
        json!({ "action": "bind", "id": "R1", "criteria": "no errors", "script": script }),
        json!({ "action": "look", "script": script }),
        json!({ "action": "explain", "criteria": "no errors", "script": script }),
    ] {
        assert_eq!(ann.act(action).error(403), "samples_only");
    }
    let seen = ann.get("/api/sample").body;
    assert!(
        seen.contains("Ann's wish") && !seen.contains(project.store().to_str().unwrap()),
        "{seen}"
    );

    let refused = (0..40).find(|_| bob.act(json!({ "action": "cancel" })).status == 429);
    assert!(refused.is_some_and(|nth| nth > 20));
    ann.act(json!({ "action": "cancel" })).json(200);
}

#[test]
fn a_visitor_has_a_budget_and_never_sees_the_key() {
    let (project, model) = (Project::new(), Model::start());
    let answer = json!({ "changes": [{ "action": "add", "requirement_id": null, "text": "Lamps ship free" }] });
    let usage = json!({ "prompt_tokens": 48_000, "completion_tokens": 10 });
    let choices =
        json!([{ "finish_reason": "stop", "message": { "content": answer.to_string() } }]);
    let dear = Reply::raw(200, json!({ "choices": choices, "usage": usage }));
    model.answer("requirements", [dear, Reply::error(401, Model::KEY)]);
    let wish = || json!({ "action": "propose", "goal": "Free shipping" });

    let unlimited = Served::by(project.command_with(&model, &ARGS));
    assert_eq!(unlimited.visitor().act(wish()).error(422), "no_model");

    let mut command = project.command_with(&model, &ARGS);
    command.env("LOOP_BUDGET_TOKENS", "1000000");
    let served = Served::by(command);
    let ann = served.visitor();
    ann.act(wish()).json(200);
    assert!(ann.act(wish()).body.contains("budget_spent"));
    assert_eq!(model.requests().len(), 1);
    let refused = served.visitor().act(wish());
    assert_eq!((refused.status, model.requests().len()), (503, 2));
    assert!(!refused.body.contains(Model::KEY) && !refused.body.contains(model.url()));
}
