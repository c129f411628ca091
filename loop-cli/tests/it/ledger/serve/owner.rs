use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use super::super::{ADD, BROKEN, each};
use super::{Served, fill, key, link, press, see};
use crate::support::{Browser, FAIL, PASS, Project, files, text};

fn shown(selector: &str) -> Value {
    json!({ "action": "wait_for", "selector": selector, "timeout_ms": super::PATIENCE_MS })
}

#[test]
fn a_person_drafts_approves_and_checks_in_the_page() {
    let project = Project::connected();
    project.write("shop.js", BROKEN);
    let loop_id = project.start("the total is $20", ADD).report(FAIL)["loop_id"].take();
    let sentence = "A lamp costs <img src=x onerror=alert(1)> $20";
    let steps = [
        press("Add a requirement"),
        fill("Requirement", sentence),
        press("Make a draft"),
        press("Approve"),
        see("uncovered"),
        press("Write a flow R1"),
        shown(".outline:has-text('Add')"),
        fill("Steps, one a line", "clik Add\n\nhit Add"),
        fill("What must hold", "the total is $20\nit feels calm"),
        shown("li:has-text('Did you mean') pre:has-text('^')"),
        shown("li:has(.id:text-is('3')) code:text('click')"),
        shown(".good code:text('the total is $20.00 at the end')"),
        shown(".doubt pre:has-text('^')"),
        fill("Steps, one a line", "click Add"),
        fill("What must hold", "the total is $20"),
        json!({ "action": "click", "selector": "summary:text('Logins and shared steps')" }),
        fill("Its name, for other flows to start from", "one lamp"),
        press("Look after the steps"),
        shown(".outline:has-text('$30')"),
        press("Make a draft"),
        see("Trial run: fail"),
        see("1. click Add"),
        see("is named one lamp"),
        press("Approve"),
        see("1 of 1 requirement covered"),
        press("Run check"),
        see("not accepted"),
        see("onerror=alert(1)> $20"),
        json!({ "action": "click", "selector": "text=Recording and steps" }),
        press("Retire R1"),
        fill("Reason", "It is too hard"),
        press("Make a draft"),
        press("Approve"),
        see("This weakens what is checked"),
        press("Close"),
        press("Reject"),
        press("Run check"),
        shown("button:enabled:text('Run check')"),
        shown("details[open] video"),
        link("History"),
        see("rejected"),
        link("Loops"),
        link("start http"),
        see(&format!("Loop {}", text(&loop_id))),
    ];

    Served::at_terminal(&project).drive(
        Browser::Shell,
        &project,
        &steps,
        "\"$30\" is visible at the end\nno console errors\nno request fails\nno garbage text",
    );

    let requirement = &project.list()["requirements"][0];
    assert_eq!((text(&requirement["text"]), &requirement["retired"]), (sentence, &json!(null)));
    assert_eq!(requirement["last_state"], "failed");
}

#[test]
fn a_preview_is_corrected_and_keeps_its_options() {
    let project = Project::with_page("<p>Lamps</p>");
    let served = Served::at_terminal(&project);
    let address = "Address of the preview, or an HTML file";
    let steps = [
        press("Connect this project"),
        fill(address, "missing.html"),
        key("Enter"),
        see("Error:"),
        fill(address, "localhost:1"),
        key("Enter"),
        press("Change preview"),
        fill(address, project.url()),
        key("Enter"),
        see(project.url()),
        press("Run check"),
        see("There is no requirement. Add one."),
    ];
    served.drive(Browser::Full, &project, &steps, "\"`\" never appears");
    assert_eq!(project.list()["url"], project.url());

    let secret = format!("{}?token=wombat", project.url());
    project.json(&["req", "init", &secret, "--viewport", "400x300"]).report(PASS);
    let url = served.get("/api/project")["ledger"]["url"].take();
    served.act("project", json!({ "action": "connect", "url": url, "run": "npm start" }));
    for kept in ["token=wombat", "400", "npm start"] {
        assert!(project.ledger().contains(kept), "{}", project.ledger());
    }
}

#[test]
fn a_slip_of_the_hand_loses_nothing() {
    let project = Project::connected();
    let served = Served::at_terminal(&project);
    let act = |action| served.act("project", action)["draft_id"].take();
    let approve = |drafts: &[Value]| act(json!({ "action": "approve", "drafts": drafts }));
    let add = |text: String| act(json!({ "action": "add", "text": text }));
    let many: Vec<_> = (1..=12).map(|n| add(format!("Lamp {n} shines"))).collect();
    approve(&many);
    let id = project.list()["requirements"][11]["id"].take();
    approve(&[act(json!({ "action": "retire", "id": id, "reason": "It is dim" }))]);
    let restore = || act(json!({ "action": "restore", "id": id }));
    approve(&[restore(), restore()]);
    for text in ["First wish", "Second wish"] {
        add(text.to_owned());
    }
    project.edit("loop.toml", "Lamp 1 shines", "Lamp 1 glows");

    let steps = [
        json!({ "action": "click", "selector": "article:has-text('as it is now') >> text=Reject" }),
        press("Reject them"),
        see("The rejected one is kept as"),
        press("Dismiss"),
        json!({ "action": "click", "selector": "article:has-text('First wish') >> text=Reject" }),
        see("1 draft to decide on"),
        press(&format!("Retire {}", text(&id))),
        fill("Reason", "It is too hard"),
        key("Enter"),
        json!({ "action": "expect", "criteria": "\"Weakens\" is in the viewport" }),
    ];
    served.drive(Browser::Full, &project, &steps, "no request fails");

    assert!(project.ledger().contains("Lamp 1 shines"));

    let runtime = tokio::runtime::Runtime::new().unwrap();
    let driver = runtime.block_on(loop_capture::tools::driver(&Default::default())).unwrap();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/ledger/serve/double-click.cjs");
    let mut clicking = Command::new(driver.node);
    clicking.arg(script).arg(driver.cli).arg(Browser::Shell.path()).arg(&served.link);
    assert!(clicking.status().unwrap().success());
    assert_eq!(project.list()["drafts"][0]["changes"][0]["kind"], "retire");
}

#[test]
fn a_check_shows_its_progress_and_can_be_cancelled() {
    let project = Project::covered();
    project.server.route("/shop.js", 200, "", 600_000);
    let steps = [press("Run check"), see("R1 running"), press("Cancel"), see("interrupted")];

    Served::at_terminal(&project).drive(
        Browser::Shell,
        &project,
        &steps,
        "\"0 of 1 passed\" appears",
    );

    assert_eq!(
        each(&project.json(&["req", "history"]).report(PASS)["checks"], "status"),
        ["interrupted"]
    );
}

#[test]
fn the_page_passes_the_audit() {
    let project = Project::covered();
    project.write("shop.js", BROKEN.replace("30", "NaN"));
    project.json(&["check"]).report(FAIL);
    project.draft(&["bind", "R1", "--script", ADD, "--criteria", "the total is $30"]);
    let served = Served::at_terminal(&project);

    let audit = project.elsewhere(&["audit", &served.link]).report(PASS);

    assert!(audit["audit"]["controls_tried"].as_u64().unwrap() > 5, "{audit:#}");
}

#[test]
fn only_its_own_page_with_the_token_is_answered() {
    let project = Project::connected();
    let draft = project.draft(&["add", "Something"]);
    let served = Served::at_terminal(&project);
    let approval = json!({ "action": "approve", "drafts": [draft] });
    let (host, bearer) = (&*served.host, &*format!("Bearer {}", served.token));

    for route in ["/api/project", "/api/loops", "/api/sample"] {
        assert_eq!(served.call("guess", route, None).error(401), "unauthorized");
    }
    assert_eq!(served.call("", "/api/project", Some(approval.clone())).status, 401);
    for headers in [
        vec![("Host", "rebound.example"), ("Origin", "http://rebound.example")],
        vec![("Host", host), ("Origin", project.url().trim_end_matches('/'))],
        vec![("Host", host), ("Origin", "null")],
        vec![("Host", host)],
    ] {
        let headers = [headers, vec![("Authorization", bearer)]].concat();
        assert_eq!(served.raw("POST /api/project", &headers, &approval.to_string()).status, 403);
    }
    assert_eq!(project.list()["requirements"], json!([]));
    let page = served.call("", "/", None);
    assert!(
        page.head.contains("default-src 'none'; script-src 'self'")
            && !page.head.contains("cookie")
    );
    assert!(host.starts_with("127.0.0.1:"));

    let app = served.get("/api/sample")["sample"]["app"].take();
    let app = text(&app);
    assert!(served.call("", app, None).head.contains("sandbox allow-scripts"));
    let sandboxed = [("Host", host), ("Origin", "null"), ("Authorization", bearer)];
    let status = |route: &str| served.raw(&format!("GET {route}"), &sandboxed, "").status;
    assert_eq!((status(&app.replace("index.html", "cart.js")), status("/api/project")), (200, 403));
    for outside in [app.replace("index.html", "..%2F..%2Fledger.db"), app.replacen('.', ".A", 1)] {
        assert_eq!(served.call("", &outside, None).status, 404, "{outside}");
    }
    let process = format!("/proc/{}", served.child.id());
    let places = ["cmdline", "environ"].map(|it| format!("{process}/{it}").into());
    for file in [files(&project.store()), files(&project.dir()), places.to_vec()].concat() {
        let content = fs::read(&file).unwrap_or_default();
        assert!(!String::from_utf8_lossy(&content).contains(&served.token), "{file:?}");
    }
}

#[test]
fn an_agent_that_starts_the_server_cannot_approve_in_it() {
    let project = Project::connected();
    let draft = project.draft(&["add", "Something"]);
    let served = Served::by(project.command(&["serve", "--port", "0", "--json"]));

    let approval = Some(json!({ "action": "approve", "drafts": [draft] }));
    assert_eq!(
        served.call(&served.token, "/api/project", approval.clone()).error(403),
        "needs_person"
    );
    assert_eq!(served.call(&served.token, "/api/sample", approval).error(422), "unknown_draft");
    assert_eq!(project.list()["requirements"], json!([]));
}
