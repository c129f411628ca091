use std::fs;

use serde_json::json;

use super::super::{ADD, BROKEN, each};
use super::{Served, fill, press, see};
use crate::support::{FAIL, PASS, Project, files, text};

#[test]
fn a_person_drafts_approves_and_checks_in_the_page() {
    let project = Project::connected();
    project.write("shop.js", BROKEN);
    let loop_id = project.start("the total is $20", ADD).report(FAIL)["loop_id"].take();
    let sentence = "A lamp costs <img src=x onerror=alert(1)> $20";
    let link =
        |name: &str| json!({ "action": "click", "selector": format!("role=link[name=/{name}/]") });
    let steps = [
        press("Add a requirement"),
        fill("Requirement", sentence),
        press("Make a draft"),
        press("Approve"),
        see("uncovered"),
        press("Write a flow R1"),
        fill("Steps, in words or as JSON", ADD),
        fill("What must hold", "the total is $20"),
        press("Make a draft"),
        see("Trial run: fail"),
        press("Approve"),
        see("1 of 1 requirement covered"),
        press("Run check"),
        see("not accepted"),
        see("onerror=alert(1)> $20"),
        press("Retire R1"),
        fill("Reason", "It is too hard"),
        press("Make a draft"),
        press("Approve"),
        see("This weakens what is checked"),
        press("Close"),
        press("Reject"),
        link("History"),
        see("rejected"),
        link("Loops"),
        link("start http"),
        see(&format!("Loop {}", text(&loop_id))),
    ];

    Served::at_terminal(&project).drive(
        &project,
        "",
        &steps,
        "\"$30\" is visible at the end\nno request fails",
    );

    let requirement = &project.list()["requirements"][0];
    assert_eq!((text(&requirement["text"]), &requirement["retired"]), (sentence, &json!(null)));
    assert_eq!(requirement["last_state"], "failed");
}

#[test]
fn a_check_shows_its_progress_and_can_be_cancelled() {
    let project = Project::covered();
    project.server.route("/shop.js", 200, "", 600_000);
    let steps = [press("Run check"), see("R1 running"), press("Cancel"), see("interrupted")];

    Served::at_terminal(&project).drive(&project, "", &steps, "\"0 of 1 passed\" appears");

    assert_eq!(
        each(&project.json(&["req", "history"]).report(PASS)["checks"], "status"),
        ["interrupted"]
    );
}

#[test]
fn the_page_passes_the_audit() {
    let project = Project::covered();
    project.write("shop.js", BROKEN);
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
