//! What is read is what is drawn.

use serde_json::{Value, json};

use crate::support::{FAIL, GLANCE, PASS, Project, text};

const UNDECIDED: &str = "inconclusive";

/// Judges clauses in one recording, of which one at least must fail, and compares their verdicts.
#[track_caller]
fn assert_verdicts(page: &str, script: &str, expected: &[(&str, &str)]) {
    assert_verdicts_in(&Project::with_page(page), script, expected);
}

#[track_caller]
fn assert_verdicts_in(project: &Project, script: &str, expected: &[(&str, &str)]) {
    let criteria: Vec<&str> = expected.iter().map(|(clause, _)| *clause).collect();
    let report = project.start(&criteria.join("\n"), script).report(FAIL);
    let clauses = report["clauses"].as_array().unwrap();
    let seen: Vec<_> =
        criteria.into_iter().zip(clauses.iter().map(|it| text(&it["verdict"]))).collect();
    assert_eq!(seen, expected, "{clauses:#?}");
}

#[test]
fn text_is_read_as_far_as_it_shows_and_as_its_boxes_spell_it() {
    let expected = [
        (r#""Quarterly report" is visible"#, "pass"),
        (r#""Quarterly report for the northern region" is visible"#, UNDECIDED),
        (r#""northern region" is visible"#, "fail"),
        (r#"the "Quarterly report for the northern region" item shows "Ada""#, "pass"),
        (r#"`#story` shows "left at dawn""#, "pass"),
        (r#"`#story` shows "Zanzibar""#, "fail"),
        ("the balance due is $1,234,567,890", UNDECIDED),
        (r#"the heading reads "Sail H2O""#, "pass"),
        (r#""Pineapple" is visible"#, "pass"),
        ("the price is $24.99", "pass"),
        ("the fee is $1,024.50", "pass"),
        (r#""1023" is visible"#, "fail"),
        ("`#seats` is 35", "pass"),
        (r#""78" is visible"#, "fail"),
        ("`#queue` is 604", "pass"),
        (r#""KX42P" is visible"#, "pass"),
        (r#""W" is visible"#, "pass"),
        ("the file name is fully visible", "fail"),
        ("the file name is not truncated", "fail"),
        ("the signer is fully visible", "pass"),
        ("the signer is never cut off", "pass"),
        ("`#story` is shown in full", "fail"),
        ("`#card` is shown in full", UNDECIDED),
        (r#""left at dawn" is shown in full"#, "pass"),
        (r#""Lease for Harbour Street.pdf" is shown in full"#, "fail"),
        (r#""Lease for Harbour Street.pdf" is readable"#, UNDECIDED),
        (r#""Zanzibar" is in view"#, "fail"),
        (r#""Madagascar" is readable"#, "fail"),
        (r#""2 picked" is visible"#, "pass"),
        (r#""2.01 Scope" is visible"#, "pass"),
    ];
    assert_verdicts(include_str!("sight/text.html"), GLANCE, &expected);
}

#[test]
fn shapes_covers_and_the_order_of_drawing_count() {
    let expected = [
        (r#""Outside the circle" is visible at the end"#, "fail"),
        (r#""Inside the ellipse" is visible at the end"#, "pass"),
        (r#""Outside the spot" is visible at the end"#, "fail"),
        (r#""Inside the spot" is visible at the end"#, "pass"),
        (r#""Under the foil" is visible at the end"#, "fail"),
        (r#""Scratched free" is visible at the end"#, "pass"),
        (r#""Parcel is" is visible at the end"#, "pass"),
        (r#""northern depot" is visible at the end"#, "fail"),
        ("`#visitors` is 138", "pass"),
        (r#"the first item shows "Tea" at the end"#, "pass"),
        (r#""Settled" is visible at the end"#, "pass"),
        (r#""Overdue" never appears"#, "pass"),
    ];
    let script = r#"[{"action": "click", "selector": "button"}]"#;
    assert_verdicts(include_str!("sight/shapes.html"), script, &expected);
}

#[test]
fn what_is_under_a_cover_is_hidden_as_far_as_that_is_opaque_and_in_doubt_if_it_cannot_be_read() {
    let (project, elsewhere) = (Project::new(), Project::new());
    let origin = elsewhere.url().trim_end_matches("index.html").trim_end_matches('/');
    project.set_page(&include_str!("sight/covers.html").replace("ELSEWHERE", origin));
    for (name, width) in [("full", 8), ("half", 4), ("lines", 1)] {
        let picture = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><rect width="{width}" height="8"/></svg>"#
        );
        [&project, &elsewhere].iter().for_each(|it| it.write(&format!("{name}.svg"), &picture));
    }
    let seen = ["Order sent", "approved", "ruled lines", "Eastern wing", "Evening train"];
    let seen = seen.into_iter().chain(["Upstream", "Harbour", "Under two masks"]);
    let seen = seen.chain(["Ticket stub", "White on a photo", "High tide"]);
    let seen = seen.chain(["By the disc", "By the ribbon", "By the wedge"]);
    let hidden = ["warehouse", "Behind the poster", "Western wing", "Morning train"];
    let hidden = hidden.into_iter().chain(["Downstream", "Lighthouse"]);
    let hidden = hidden.chain(["In the gap", "Notched", "White on white", "Low tide"]);
    let open = ["sent to the warehouse", "4,125", "Abroad", "Stencilled"];
    let all = seen.map(|it| (it, "pass")).chain(hidden.map(|it| (it, "fail")));
    let clauses: Vec<_> = all
        .chain(open.map(|it| (it, UNDECIDED)))
        .map(|(words, verdict)| (format!("\"{words}\" is visible at the end"), verdict))
        .collect();
    let mut expected: Vec<_> = clauses.iter().map(|(clause, it)| (clause.as_str(), *it)).collect();
    expected.push((r#"the "Book" button is visible at the end"#, UNDECIDED));
    assert_verdicts_in(&project, r#"[{"action": "wait", "seconds": 0.5}]"#, &expected);
}

#[test]
fn a_webgl_canvas_hides_what_it_paints_over() {
    let page = r#"<style>p { position: relative } canvas { position: absolute; inset: 0; width: 100%; height: 100% }</style>
        <p>Painted over<canvas id="painted"></canvas></p><p>Left clear<canvas id="clear"></canvas></p>
        <script>setTimeout(() => [[painted, 1], [clear, 0]].forEach(([canvas, alpha]) => {
          const gl = canvas.getContext("webgl");
          gl.clearColor(0, 0, 0, alpha);
          gl.clear(gl.COLOR_BUFFER_BIT);
        }), 200)</script>"#;
    let script = r#"[{"action": "wait", "seconds": 0.5}]"#;
    let look = Project::with_page(page).json(&["look", "index.html", "--script", script]);
    assert_eq!(look.report(PASS)["text"], "Left clear");
}

#[test]
fn what_a_pane_or_a_bar_hides_until_it_is_scrolled_is_not_in_view() {
    let seen = ["Below the header", "Third message", "Near row", "Monday", "Framed top"];
    let hidden = ["Under the header", "Fourth message", "Nested row", "Sunday", "Framed foot"];
    let all = seen.map(|it| (it, "pass")).into_iter().chain(hidden.map(|it| (it, "fail")));
    let clauses: Vec<_> = all
        .chain([("its finish", UNDECIDED)])
        .map(|(words, it)| (format!("\"{words}\" is visible without scrolling at the end"), it))
        .collect();
    let mut expected: Vec<_> = clauses.iter().map(|(clause, it)| (clause.as_str(), *it)).collect();
    expected.extend([
        (r#""Fourth message" is visible at the end"#, "pass"),
        (r#""Under the header" is visible at the end"#, "pass"),
        ("`#chat` is fully visible at the end", "pass"),
        ("`#third` is fully visible at the end", "fail"),
    ]);
    assert_verdicts(include_str!("sight/offscreen.html"), GLANCE, &expected);
}

#[test]
fn what_is_to_stay_visible_while_scrolling_must_stay_in_view() {
    let expected = [
        (r#""Harbour office" stays visible while scrolling"#, "pass"),
        (r#""Monday" stays visible while scrolling"#, "fail"),
        (r#""Monday" stays visible"#, "pass"),
        (r#""Harbour office" stays on screen the whole time"#, "pass"),
        (r#""Monday" stays on screen the whole time"#, UNDECIDED),
    ];
    let script = r#"[{"action": "scroll", "dy": 1500}]"#;
    assert_verdicts(include_str!("sight/offscreen.html"), script, &expected);
}

#[test]
fn a_curtain_hides_the_page_and_a_narrow_field_cuts_its_number() {
    let page = r#"<style>body::after { content: ""; position: fixed; inset: 0; z-index: 5; background: #fff }</style>
        <p>Payslip</p><p style="position: absolute; top: 2000px">Footnote</p>
        <div style="position: relative; z-index: 6">Menu
          <label>Budget <input value="250000" style="width: 2ch"></label>
          <label>Seats <input type="number" value="120" style="width: 7ch"></label>
          <label>Town <input value="Llanfairpwllgwyngyll" style="width: 4ch"></label></div>"#;
    let expected = [
        (r#""Payslip" is visible at the end"#, "fail"),
        (r#""Footnote" is visible at the end"#, "fail"),
        (r#""Menu" is visible at the end"#, "pass"),
        (r#"the budget field shows "250000""#, UNDECIDED),
        ("the seats field is 120", "pass"),
        (r#"the town field shows "Llanfairpwllgwyngyll""#, "pass"),
    ];
    assert_verdicts(page, GLANCE, &expected);
}

#[test]
fn a_field_with_transparent_letters_shows_the_copy_behind_it() {
    let page = r#"<style>textarea, .code input { color: transparent }</style>
        <div><pre>SELECT name</pre><textarea aria-label="Query">SELECT name LIMIT 5</textarea></div>
        <div class="code"><b>12</b>-<b>34</b><div><input aria-label="Code" value="1234"></div></div>
        <label>Mileage <input type="number" value="48,250"></label>"#;
    let expected = [
        (r#"the query field shows "SELECT name""#, "pass"),
        (r#"the query field shows "LIMIT 5""#, "fail"),
        (r#"the code field is "1234""#, "pass"),
        ("the mileage field is 48250", "fail"),
    ];
    assert_verdicts(page, GLANCE, &expected);
}

#[test]
fn rows_that_are_drawn_away_from_their_pane_are_not_seen() {
    let rows: String =
        (40..50).map(|it| format!("<div style='height: 28px'>Line {it}</div>")).collect();
    let page = format!(
        r#"<div id="pane" style="height: 280px; overflow: auto"><div style="height: 9000px"><div>{rows}</div></div></div>
        <script>pane.scrollTop = 1120</script>"#
    );
    let expected = [(r#""Line 42" is visible"#, UNDECIDED), (r#""Saved" is visible"#, "fail")];
    assert_verdicts(&page, GLANCE, &expected);
}

#[test]
fn a_toast_is_no_page() {
    let page = r#"<h1>Loft</h1><button onclick="tray.hidden = false">Save</button>
        <ol id="tray" hidden style="position: fixed; bottom: 0"><li role="status"><h4>Listing updated!</h4><p>All is saved.</p></li></ol>"#;
    let expected =
        [(r#"the "listings" page is visible at the end"#, "fail"), ("a toast appears", "pass")];
    assert_verdicts(page, r#"[{"action": "click", "selector": "button"}]"#, &expected);
}

#[test]
fn a_pane_is_scrolled_sideways_too_and_what_is_in_view_is_judged_unscrolled() {
    let project = Project::with_page(
        r#"<div id="pane" style="overflow-x: auto">Monday<p style="margin-left: 3000px; width: 90px">Sunday <b id="far"></b></p></div>
        <p style="margin-top: 3000px">Imprint</p>
        <script>pane.onscroll = () => pane.scrollLeft > 1500 && (far.textContent = NaN)</script>"#,
    );
    let criteria = r#"NaN never appears; "Monday" is above the fold; "Sunday" is in view
        "Imprint" is visible without scrolling"#;
    let report = project.json(&["start", project.url(), criteria, "--duration", "1"]).report(FAIL);
    let verdicts: Vec<&Value> = [0, 1, 2, 3].map(|it| &report["clauses"][it]["verdict"]).into();
    assert_eq!(verdicts, ["fail", "pass", "fail", "fail"]);
}

#[test]
fn fields_are_read_as_they_are_shown() {
    let fill = |id: &str, value: &str| json!({"action": "fill", "selector": id, "value": value});
    let script = json!([
        fill("#guest", "Ada Lovelace"),
        fill("#composer", "Lunch at noon"),
        fill("#rich", "Tea at four"),
        fill("#caption", "Lisbon"),
        {"action": "click", "selector": "#send"},
    ]);
    let expected = [
        (r#"the departure shows "03/09/2031""#, "pass"),
        (r#"the departure field is "2031-03-09""#, "pass"),
        (r#"the boarding field shows "02:30 PM""#, "pass"),
        ("undefined never appears", "fail"),
        (r#""flights" is visible at the end"#, "pass"),
        (r#"the search field shows "flights""#, "fail"),
        ("the search field is empty", "pass"),
        (r#""Unseen hint" is visible at the end"#, "fail"),
        (r#""Ada Lovelace" is visible at the end"#, "fail"),
        (r#"the page shows "Lunch at noon""#, "fail"),
        (r#"the message field shows "Lunch at noon""#, "pass"),
        (r#"the page shows "Tea at four""#, "fail"),
        (r#""Lisbon" is visible at the end"#, "pass"),
    ];
    assert_verdicts(include_str!("sight/fields.html"), &script.to_string(), &expected);
}

#[test]
fn rows_that_are_not_drawn_leave_open_what_depends_on_them() {
    let expected = [
        ("the table has 100 rows", UNDECIDED),
        ("the table has 9 rows", UNDECIDED),
        ("the table has at least 5 rows", "pass"),
        ("the table has 3 rows", "fail"),
        (r#"every row shows "Online""#, UNDECIDED),
        (r#"every row shows "Offline""#, "fail"),
        (r#"no row shows "Offline""#, UNDECIDED),
        (r#"the table shows "Sensor 80""#, UNDECIDED),
        (r#"the table shows "Sensor 2""#, "pass"),
        (r#"the first row shows "Sensor 1""#, "pass"),
        (r#"the last row shows "Sensor 9""#, UNDECIDED),
        ("the table is sorted by name", UNDECIDED),
        ("`#alarms` has 9 items", UNDECIDED),
        ("`#crew` has 6 items", "pass"),
        (r#""Saved" is visible"#, "fail"),
    ];
    assert_verdicts(include_str!("sight/rows.html"), GLANCE, &expected);
}

#[test]
fn a_pane_is_scrolled_through_when_there_is_no_script() {
    let project = Project::with_page(include_str!("sight/rows.html"));
    let criteria = r#"NaN never appears; "Alarm 100" appears; `#alarms` never shows "Fire"
        the number of items in `#alarms` is never more than 50"#;
    let report = project.json(&["start", project.url(), criteria, "--duration", "4"]).report(FAIL);
    let verdicts: Vec<&Value> = [0, 1, 2, 3].map(|it| &report["clauses"][it]["verdict"]).into();
    assert_eq!(verdicts, ["fail", "pass", "pass", UNDECIDED]);
}

#[test]
fn the_error_overlays_of_dev_servers_are_errors_and_their_badge_is_no_toast() {
    let overlays = [
        r#"const mount = document.body.appendChild(document.createElement("script"));
        mount.style.cssText = "display: block; position: absolute";
        mount.appendChild(document.createElement("nextjs-portal")).attachShadow({ mode: "open" }).innerHTML =
          `<div data-nextjs-toast style="position: fixed; bottom: 0">Dev tools</div>${words}`"#,
        r#"document.body.appendChild(document.createElement("vite-error-overlay"))
          .attachShadow({ mode: "open" }).innerHTML = words"#,
        r#"const frame = Object.assign(document.createElement("iframe"), { id: "webpack-dev-server-client-overlay", src: "about:blank" });
        frame.style.cssText = "position: fixed; inset: 0; width: 100vw; height: 100vh";
        frame.onload = () => (frame.contentDocument.body.innerHTML = words);
        document.body.append(frame)"#,
    ];
    let expected = [
        (r#""src/cart.js" appears"#, "pass"),
        ("no error appears", "fail"),
        (r#""Dev tools" never appears"#, "pass"),
    ];
    for overlay in overlays {
        let page = format!(
            r#"<h1>Cart</h1><script>
            const words = `<div style="position: fixed; inset: 40px; background: white">src/cart.js</div>`;
            {overlay}</script>"#
        );
        assert_verdicts(&page, r#"[{"action": "wait", "seconds": 0.5}]"#, &expected);
    }
    let counted = r#"<h1>Cart</h1><script style="display: block; position: absolute" id="mount">/**/</script>
        <script>setTimeout(() => {
          mount.replaceChildren(document.createElement("nextjs-portal"));
          mount.firstChild.attachShadow({ mode: "open" }).innerHTML =
            `<div data-nextjs-toast style="position: fixed; bottom: 0"><p data-error="true">1 Issue</p></div>`;
        }, 300)</script>"#;
    let script = r#"[{"action": "wait_for", "selector": "text=1 Issue"}]"#;
    assert_verdicts(counted, script, &[("no error appears", "fail"), ("no toast appears", "pass")]);
}
