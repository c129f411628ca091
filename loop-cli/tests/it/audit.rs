//! `loop audit`.

use std::collections::BTreeSet;
use std::net::TcpListener;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::{ENVIRONMENT, FAIL, INCONCLUSIVE, PASS, Project, REFUSED, text};

const ONE_SIZE: [&str; 2] = ["--viewport", "800x600"];

fn project(page: &str) -> Project {
    let project = Project::new();
    project.write("index.html", page);
    project
}

fn audit(project: &Project, flags: &[&str], code: i32) -> Value {
    project.json(&[&["audit", project.url()], flags].concat()).report(code)
}

fn iterate(project: &Project, first: &Value, code: i32) -> Value {
    project.json(&["iterate", text(&first["loop_id"])]).report(code)
}

fn all(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

/// Each finding's kind and selector.
fn found(list: &Value) -> BTreeSet<String> {
    let line =
        |it: &Value| format!("{} {}", text(&it["kind"]), it["selector"].as_str().unwrap_or("-"));
    all(list).iter().map(line).collect()
}

/// Some fields of each finding, as a line.
fn each(list: &Value, fields: &[&str]) -> Vec<String> {
    let line = |it: &Value| {
        let values = fields.iter().map(|field| it[field].to_string().replace('"', ""));
        values.collect::<Vec<_>>().join(" ")
    };
    all(list).iter().map(line).collect()
}

fn set<const N: usize>(lines: [&str; N]) -> BTreeSet<String> {
    lines.map(str::to_owned).into()
}

#[test]
fn each_kind_of_defect_is_one_issue_with_its_evidence() {
    let project = project(include_str!("audit/defects.html"));
    let report = audit(&project, &[], FAIL);
    let expected = set([
        "broken_image html > body > img",
        "console_error -",
        "control_covered #pay",
        "dead_control #idle",
        "dead_control #phone-menu",
        "dead_control #unstyled",
        "failed_request -",
        "garbage_text #rating",
        "horizontal_overflow html > body > p:nth-of-type(3)",
        "low_contrast li.pale:nth-of-type(1)",
        "stuck_loading #spinner",
        "text_clipped #band",
        "text_overlap #cramped",
        "text_overlap #dish",
        "text_overlap div.stage:nth-of-type(2) > h2",
        "text_too_small #legal",
    ]);
    assert_eq!(found(&report["issues"]), expected);
    assert_eq!(all(&report["issues"]).len(), expected.len());
    for issue in all(&report["issues"]) {
        assert!(
            Path::new(text(&issue["screenshot"])).is_file() && issue["severity"] != "minor",
            "{issue}"
        );
    }
    let of = |kind: &str| all(&report["issues"]).iter().find(|it| it["kind"] == kind).unwrap();
    assert_eq!(of("text_clipped")["viewports"], json!([[769, 720], [810, 720]]));
    assert_eq!(of("low_contrast")["occurrences"], 3);
    assert!(text(&of("low_contrast")["observed"]).starts_with("2.1:1, #b4b4b4 on #ffffff"));
    let remedy = "For \"Apples\" and 2 more like it: on #ffffff, the colour #757575 would do.";
    assert!(text(&of("low_contrast")["suggestion"]).starts_with(remedy));
    let mut order = each(&report["issues"], &["severity", "kind"]);
    order.dedup();
    let by_harm = [
        "critical failed_request",
        "critical stuck_loading",
        "critical garbage_text",
        "critical dead_control",
        "critical control_covered",
        "major text_clipped",
        "major text_overlap",
        "major console_error",
        "major broken_image",
        "major horizontal_overflow",
        "major low_contrast",
        "major text_too_small",
    ];
    assert_eq!(order, by_harm);
    for (kind, code) in [
        ("low_contrast", ".pale {"),
        ("text_too_small", "id=\"legal\""),
        ("horizontal_overflow", "A row that is wider"),
        ("stuck_loading", "id=\"spinner\""),
        ("dead_control", "id=\"idle\""),
    ] {
        let line = include_str!("audit/defects.html").lines().position(|it| it.contains(code));
        assert_eq!(of(kind)["source"], format!("index.html:{}", line.unwrap() + 1), "{kind}");
    }
    assert!(text(&of("failed_request")["message"]).ends_with("after a click on \"Check stock\""));

    let warned: BTreeSet<_> =
        all(&report["warnings"]).iter().map(|it| text(&it["kind"]).to_owned()).collect();
    let kinds = [
        "invisible_text",
        "near_miss_alignment",
        "oversized_text",
        "small_tap_target",
        "uneven_spacing",
        "unnamed_control",
    ];
    assert_eq!(warned, set(kinds));
}

#[test]
fn one_cause_is_one_issue_at_the_line_that_was_written() {
    let project = project(include_str!("audit/sources.html"));
    project.write(
        "site.css",
        "section { color: #aaa }
         .loud { color: #ccc !important }
         #loud { color: #111 }
         section a { color: inherit }
         .fine { font: 9px sans-serif }
         .brand { color: #fff;
           background: #f97316 }",
    );
    project.write("made.css", ".mapped{color:#9cf}\n/*# sourceMappingURL=made.css.map */");
    let map = json!({
        "version": 3,
        "sources": ["theme.scss"],
        "sourcesContent": [".mapped {\n  color: $sky;\n}"],
        "names": [],
        "mappings": "AAAA,QACE",
    });
    project.write("made.css.map", map.to_string());
    project.write("utilities.css", ".text-lime { --tw-text-opacity: 1; color: #6b3 }");
    let report = audit(&project, &ONE_SIZE, FAIL);
    let expected = [
        "critical console_error 1 index.html:22",
        "critical dead_control 4 index.html:20",
        "critical dead_control 1 index.html:16",
        "major low_contrast 1 site.css:2",
        "major low_contrast 1 theme.scss:2",
        "major low_contrast 1 site.css:1",
        "major low_contrast 1 index.html:13",
        "major low_contrast 1 site.css:7",
        "major text_too_small 1 null",
        "major text_too_small 1 site.css:5",
    ];
    assert_eq!(each(&report["issues"], &["severity", "kind", "occurrences", "source"]), expected);
    let remedy = text(&report["issues"][7]["suggestion"]);
    assert!(remedy.starts_with("For \"Buy\": darken the background from #f97316"), "{remedy}");
}

#[test]
fn what_a_page_cuts_or_covers_on_purpose_is_no_issue() {
    let report = audit(&project(include_str!("audit/intended.html")), &[], PASS);
    assert_eq!(report["warnings"], json!([]));
}

#[test]
fn what_leaves_its_box_or_meets_a_neighbour_is_an_issue() {
    let page = include_str!("audit/strays.html");
    let project = project(page);
    let report = audit(&project, &["--viewport", "390x844"], FAIL);
    let marked = |after: &str| {
        let words: Vec<_> = after.splitn(4, '"').collect();
        format!("{} #{}", words[0], words[2])
    };
    let expected: BTreeSet<_> = page.split("data-is=\"").skip(1).map(marked).collect();
    assert_eq!(found(&report["issues"]), expected);
    assert!(all(&report["issues"]).iter().all(|it| Path::new(text(&it["screenshot"])).is_file()));
}

#[test]
fn what_overhangs_or_overlaps_by_design_is_no_issue() {
    audit(&project(include_str!("audit/designs.html")), &["--viewport", "390x844"], PASS);
}

#[test]
fn an_overflow_is_found_from_320_px_and_names_its_cause() {
    let page = |wide: &str| {
        format!(
            "<body style='margin: 0; font: 16px monospace'><main style='display: grid'>
             <aside style='border: 1px solid'>Stretched</aside><div>{wide}</div></main>"
        )
    };
    let words = "<p id=cause style='white-space: nowrap'>Thirty-six characters on a long line</p>";
    let project = Project::with_page(&page(words));
    let first = audit(&project, &[], FAIL);
    assert_eq!(found(&first["issues"]), set(["horizontal_overflow #cause"]));
    assert_eq!(first["issues"][0]["viewports"], json!([[320, 844]]));

    // With nothing beyond the screen but the end of a box, it is a warning.
    project.set_page(&page("<p id=cause style='width: 340px'>Short</p>"));
    let second = audit(&project, &[], PASS);
    assert_eq!(found(&second["warnings"]), set(["narrow_overflow #cause"]));
}

#[test]
fn links_dialogs_and_forms_that_were_not_entered_are_listed() {
    let project = project(include_str!("audit/doors.html"));
    let report = audit(&project, &ONE_SIZE, PASS);
    let links = r#"2 links within the app, not followed: "Fares" and "Crew""#;
    let held = r#"the request GET /, which a click on "Look up" sends, was held back"#;
    let expected = json!([
        held,
        links,
        r#"2 dialogs that the app can open, not audited: "Refunds" and "Share""#,
        r#"2 forms that the app can send, not submitted: "Book" and "Look up""#,
    ]);
    assert_eq!(report["coverage"]["unobserved"], expected);
    assert_eq!(found(&report["warnings"]), set(["unnamed_control #seats"]));

    let steps = ["#look", "#book", "#share"].map(|it| json!({ "action": "click", "selector": it }));
    let script = json!(steps).to_string();
    let report = audit(&project, &[&ONE_SIZE[..], &["--script", &script]].concat(), PASS);
    let dialog = r#"1 dialog that the app can open, not audited: "Refunds""#;
    assert_eq!(report["coverage"]["unobserved"], json!([held, links, dialog]));
}

#[test]
fn contrast_is_measured_on_what_was_rendered() {
    let page = include_str!("audit/contrast.html");
    let report = audit(&project(page), &["--viewport", "1280x720"], FAIL);
    let name =
        |after: &str| format!("low_contrast #fails-{}", after.split(['"', '\'']).next().unwrap());
    let expected: BTreeSet<_> = page.split("fails-").skip(1).map(name).collect();
    let got: BTreeSet<_> =
        found(&report["issues"]).iter().map(|it| it.replace("#host ", "")).collect();
    assert_eq!(got, expected);
    let near = all(&report["issues"]).iter().find(|it| it["selector"] == "#fails-just").unwrap();
    assert!(near["severity"] == "minor" && text(&near["observed"]).starts_with("4.47:1"), "{near}");
}

#[test]
fn quiet_controls_are_not_dead_and_change_no_data() {
    let (project, api) = (project(include_str!("audit/controls.html")), Project::new());
    // It never answers, so a message that was not held back would throw.
    let socket = TcpListener::bind("127.0.0.1:0").unwrap();
    let url =
        format!("{}?api={}&socket=ws://{}", project.url(), api.url(), socket.local_addr().unwrap());
    let report = project.json(&["audit", &url, "--viewport", "800x1000"]).report(PASS);
    assert_eq!(api.server.requests(), 0);
    assert_eq!(report["audit"]["controls_tried"], 21);
    let skipped: Vec<_> =
        all(&report["audit"]["controls_skipped"]).iter().map(|it| &it["what"]).collect();
    assert_eq!(skipped, ["Delete account"]);
    let unobserved = report["coverage"]["unobserved"].to_string();
    let save = format!("the request POST {}, which a click on \\\"Save", api.url());
    for held in [&save, "items/3/delete", "/late", "\"Open the guide", "\"Start\\", "\"Start over"]
    {
        assert!(unobserved.contains(held), "{held} is not in {unobserved}");
    }
}

#[test]
fn the_states_of_a_script_are_audited_and_what_a_dialog_dims_is_not() {
    let project = Project::with_page(
        "<p>Under the backdrop</p><button id=open onclick='box.showModal()'>Open</button>
         <dialog id=box><p id=note style='color: #ccc'>Pale</p><button id=send>Send</button></dialog>
         <style>::backdrop { background: #fffc }</style>",
    );
    let script = r##"[{"action": "click", "selector": "#open"}]"##;
    let report = audit(&project, &[&ONE_SIZE[..], &["--script", script]].concat(), FAIL);
    assert_eq!(found(&report["issues"]), set(["dead_control #send", "low_contrast #note"]));
    assert!(all(&report["issues"]).iter().all(|issue| issue["step"] == 1));

    // A script that cannot run leaves them open.
    project.set_page("<p>Nothing to open</p><button id=open disabled>Open</button>");
    let again = iterate(&project, &report, INCONCLUSIVE);
    assert_eq!((all(&again["diff"]["unverified"]).len(), &again["diff"]["fixed"]), (2, &json!([])));
}

#[test]
fn an_issue_keeps_its_id_until_it_is_fixed_and_proved() {
    let page = |colour: &str| format!("<p class=note style='color: {colour}'>Renews in May</p>");
    let project = Project::with_page(&page("#ccc"));
    let first = audit(&project, &ONE_SIZE, FAIL);
    let ids = json!([first["issues"][0]["id"]]);
    project.set_page(&page("#999"));
    assert_eq!(iterate(&project, &first, FAIL)["diff"]["unchanged"], ids);
    project.server.set_down(true);
    assert_eq!(iterate(&project, &first, ENVIRONMENT)["diff"]["unverified"], ids);
    project.server.set_down(false);
    project.set_page("");
    assert_eq!(iterate(&project, &first, INCONCLUSIVE)["diff"]["unverified"], ids);
    project.set_page(&page("#333"));
    let last = iterate(&project, &first, PASS);
    assert_eq!(last["diff"]["fixed"], ids);
    let viewer = project.json(&["viewer", text(&first["loop_id"])]).report(PASS);
    for path in [&last["proof"]["gif"], &last["audit"]["screenshots"][0]["path"], &viewer["path"]] {
        assert!(Path::new(text(path)).is_file(), "{path}");
    }
}

#[test]
fn a_finding_is_ignored_only_with_a_reason() {
    let project =
        Project::with_page("<footer><small style='font-size: 9px'>Terms</small></footer>");
    for entry in [
        "kind = 'text_too_small'",
        "reason = 'all of it'",
        "kind = 'tiny'\nreason = 'law'",
        "selector = 'footer >'\nreason = 'law'",
    ] {
        project.write("loop-audit.toml", format!("[[ignore]]\n{entry}"));
        assert_eq!(
            project.json(&["audit", project.url()]).error(REFUSED),
            "invalid_config",
            "{entry}"
        );
    }
    project.write("loop-audit.toml", "\u{feff}[[ignore]]\r\nselector = 'footer'\r\nreason = 'law'");
    assert_eq!(audit(&project, &ONE_SIZE, PASS)["audit"]["ignored"][0]["reason"], "law");
}

#[test]
fn a_page_that_is_not_there_fails() {
    let report = audit(&Project::new(), &ONE_SIZE, FAIL);
    assert_eq!(report["issues"][0]["kind"], "page_error");
}
