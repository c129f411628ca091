//! `loop demo cart`, from the baseline to the repair.

use std::path::Path;

use serde_json::json;

use super::{blockers, each};
use crate::support::{INCONCLUSIVE, PASS, Project, files, text};

#[test]
fn a_coupon_arrives_with_a_regression_and_is_repaired() {
    let project = Project::new();
    let demo = project.json(&["demo", "cart"]).report(PASS);
    assert_eq!(
        each(&demo["stages"], "preset"),
        ["baseline", "coupon_requirement", "coupon", "repair"]
    );
    let [baseline, required, coupon, repaired] = [0, 1, 2, 3].map(|n| &demo["stages"][n]["check"]);
    for (check, states, why) in [
        (baseline, "passed passed passed", ""),
        (required, "passed passed passed uncovered", "uncovered"),
        (coupon, "passed failed passed passed", "failed"),
        (repaired, "passed passed passed passed", ""),
    ] {
        assert_eq!(each(&check["requirements"], "state").join(" "), states);
        assert_eq!(blockers(check).concat(), why);
    }
    let regression = &coupon["requirements"][1];
    let issue = &regression["issues"][0];
    assert!(
        text(&issue["expected"]).contains("200.00") && text(&issue["observed"]).contains("300.00")
    );
    let passed = &coupon["requirements"][0]["recording"];
    for file in [&issue["screenshot"], &regression["recording"]["video"], &passed["screenshot"]] {
        assert!(Path::new(text(file)).is_file());
    }
    assert_eq!(
        (text(&regression["cause"]), &regression["last_pass"]),
        ("regression", &required["run_id"])
    );
    assert_eq!(regression["related_files"], json!(["cart.js", "coupon.js", "index.html"]));

    project.json(&["status", text(&repaired["run_id"])]).report(PASS);
    assert_eq!(
        project.json(&["status", text(&baseline["run_id"])]).report(INCONCLUSIVE)["stale"],
        true
    );
    assert_eq!(files(&project.dir()).len(), 0, "the demo keeps to its own copy");

    let mut history = project.command(&["req", "history", "--json"]);
    let history =
        project.finish(history.current_dir(text(&demo["app"])).spawn().unwrap()).report(PASS);
    assert!(
        history["decisions"].as_array().unwrap().iter().all(|it| super::flags(it).is_empty()),
        "{history:#}"
    );
}
