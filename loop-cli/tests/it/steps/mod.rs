//! Steps in words, and the controls that steps can operate.

mod conditions;

use serde_json::{Value, json};

use crate::support::{INCONCLUSIVE, PASS, Project, REFUSED, text};

/// What the page shows after a script, all of which must run.
fn text_after(project: &Project, script: &str) -> String {
    let report = project.json(&["look", project.url(), "--script", script]).report(PASS);
    text(&report["text"]).to_owned()
}

#[test]
fn whatever_a_person_can_operate_a_step_can() {
    let project = Project::with_page(include_str!("widgets.html"));
    project.write("people.csv", "Ada");
    let steps = [
        ("click `text=Pricing`", "#pricing"),
        ("go back", "start"),
        ("go forward", "#pricing"),
        ("pick Large from the Size dropdown", "size l"),
        ("set Arrival to March 1, 2027", "day 2027-03-01"),
        ("Hour: 3:30 pm", "hour 15:30"),
        ("drag the Volume slider to 7", "volume 7"),
        ("check `.real`", "terms true"),
        ("uncheck I accept", "terms false"),
        ("choose Courier as the delivery", "courier"),
        ("click Claim", "pulsed"),
        ("click Catch", "swayed"),
        ("upload people.csv with the Import button", "file people.csv"),
        ("click Reset\nclick Cancel in the dialog", "sure false"),
        ("click Reset", "sure true"),
        ("click Rename\ntype Ada in the prompt\nclick OK", "name Ada"),
        ("dismiss browser dialogs\nclick Rename", "name null"),
        ("right-click Notes", "context"),
        ("click Remove on Eggs", "no eggs"),
        ("drag Wash up onto the Done column", "dropped"),
        ("enter 4242 in Card number", "card 4242"),
    ];
    let script = steps.map(|(line, _)| line).join("\r\n");
    let log = steps.map(|(_, effect)| format!("{effect};")).concat();
    let shown = text_after(&project, &script);
    assert!(shown.ends_with(&log), "{shown}");
}

#[test]
fn an_element_that_starts_to_sway_as_the_pointer_comes_is_clicked_once() {
    let project = Project::with_page(
        "<button id=b onclick=\"o.value += 'hit;'\">Catch</button><output id=o></output><p id=p>Ticker</p><script>
           let swaying = p;
           b.onpointerenter = () => (swaying = b);
           const move = (t) => ((swaying.style.translate = `${4 * Math.sin(t / 100)}px`), requestAnimationFrame(move));
           move(0);
         </script>",
    );
    let script = r#"[{ "action": "click", "target": "Catch", "timeout_ms": 4000 }]"#;
    assert_eq!(text_after(&project, script).matches("hit;").count(), 1);
}

#[test]
fn a_step_does_not_guess_and_what_it_offers_can_be_pasted() {
    let row =
        |name| format!("<tr><td>{name}<td><button onclick=\"o.value = 'of {name}'\">Edit</button>");
    let rows = [row("Globex"), row("Hooli"), "<tr><td>Initech<td>".to_owned()].concat();
    let project = Project::with_page(&format!("<table>{rows}</table><output id=o></output>"));
    let failure = |script: &str| {
        let report =
            project.json(&["look", project.url(), "--script", script]).report(INCONCLUSIVE);
        assert!(!text(&report["text"]).contains("of "), "{report}");
        let issue = &report["issues"][0];
        format!("{} {}", issue["observed"], issue["suggestion"]).replace('\\', "")
    };
    let offer = r#"the "Edit" button in the "Hooli" row"#;
    let several = failure("click Edit");
    assert!(several.contains("fits several things") && several.contains(offer), "{several}");
    // The page is at rest, so neither of these waits out its time.
    let missing = failure("click Edit on the Initech row");
    assert!(missing.contains("the page is at rest") && missing.contains(offer), "{missing}");
    assert!(failure("click `#nowhere`").contains("the page is at rest"));
    assert!(text_after(&project, &format!("click {offer}")).contains("of Hooli"));
}

#[test]
fn a_missing_element_is_waited_for_while_it_may_still_come() {
    let project = Project::with_page(
        "<p>Wait</p><script>
           const worker = new Worker(URL.createObjectURL(new Blob(['setTimeout(() => postMessage(0), 2500)'])));
           worker.onmessage = () => (document.body.innerHTML = `<button onclick=\"this.innerText = 'Gone'\">Go</button>`);
         </script>",
    );
    assert_eq!(text_after(&project, "click Go").trim(), "Gone");
}

#[test]
fn a_line_that_is_not_understood_is_refused_before_anything_is_recorded() {
    let project = Project::with_page("<p>Hello</p>");
    project.write("flow.steps", "\u{feff}# Pay\r\n1. Click “Pay”.\r\n2. Clik Done\r\n");
    let output = project.run(&["start", project.url(), "no NaN", "--script", "flow.steps"]);
    assert_eq!((output.code, project.server.requests()), (Some(REFUSED), 0));
    for part in ["flow.steps", "line 3, column 4", "Did you mean \"click\"?"] {
        assert!(output.stderr.contains(part), "{}", output.stderr);
    }
    let missing = project.json(&["look", project.url(), "--script", "my flows/gone.json"]);
    assert!(text(&missing.report(REFUSED)["error"]["message"]).contains("gone.json"));
}

#[test]
fn an_export_of_the_devtools_recorder_runs_on_any_origin_and_is_told_in_words() {
    let project = Project::with_page("<p>Elsewhere</p>");
    project.write("form.html", "<form onsubmit='this.innerText = q.value; return false'><input id=q aria-label=City></form>");
    let city = json!([["aria/City"], ["#q"], ["xpath///*[@id=\"q\"]"]]);
    let export = json!({ "title": "Search", "steps": [
        { "type": "setViewport", "width": 900, "height": 700 },
        { "type": "navigate", "url": "http://localhost:1/form.html" },
        { "type": "click", "selectors": [["#q"]], "offsetX": 3, "offsetY": 3 },
        { "type": "change", "selectors": city, "value": "Oslo ${X}" },
        { "type": "keyDown", "key": "Enter" },
        { "type": "keyUp", "key": "Enter" },
    ]});
    let report = project.start("the page shows \"Oslo\"", &export.to_string()).report(PASS);
    let steps = report["recording"]["steps"].as_array().unwrap();
    let words: Value = steps.iter().map(|it| it["words"].clone()).collect();
    assert_eq!(
        words,
        json!([
            "go to /form.html",
            "click `#q`",
            "enter \"Oslo $${X}\" in \"City\"",
            "press Enter"
        ])
    );
}
