//! `loop record`, with real clicks and keys.

use std::cell::Cell;
use std::fs;
use std::process::{Child, Command};

use serde_json::{Value, json};

use super::desktop::Desktop;
use crate::frameworks::app;
use crate::support::{PASS, Project, text, wait_until};

/// Someone at a window that `loop record` has opened.
struct Person<'a> {
    project: &'a Project,
    desktop: Desktop,
    recorder: Child,
    turn: Cell<usize>,
}

impl<'a> Person<'a> {
    fn new(project: &'a Project) -> Self {
        let page = fs::read_to_string(project.dir().join("index.html")).unwrap();
        project.write("index.html", page + "<script src=/guide.js></script>");
        project.write("guide.js", include_str!("guide.js"));
        project.server.route("/wanted", 200, r#"[0, "none", ""]"#, 0);
        let desktop = Desktop::new(true);
        let args =
            ["record", project.url(), "--out", "flow.steps", "--viewport", "780x480", "--json"];
        let recorder = project.command(&args).env("DISPLAY", &desktop.name).spawn().unwrap();
        let person = Self { project, desktop, recorder, turn: Cell::new(0) };
        wait_until("the window opens", || person.title().starts_with("guide"));
        person.does(&["mousemove", "400", "300"]);
        person
    }

    fn does(&self, args: &[&str]) -> String {
        let output = Command::new("xdotool").args(args).env("DISPLAY", &self.desktop.name).output();
        String::from_utf8(output.expect("xdotool").stdout).unwrap()
    }

    fn title(&self) -> String {
        self.does(&["getactivewindow", "getwindowname"])
    }

    /// Moves the pointer onto the last element that matches and has some words.
    fn points(&self, selector: &str, words: &str) {
        let mut moved = [0, 0];
        wait_until("the pointer is there", || {
            let turn = self.turn.replace(self.turn.get() + 1) + 1;
            self.project.server.route(
                "/wanted",
                200,
                &json!([turn, selector, words]).to_string(),
                0,
            );
            let mut title = String::new();
            wait_until(&format!("{selector} {words:?} is shown"), || {
                title = self.title();
                if title.starts_with("guide") {
                    self.does(&[
                        "mousemove_relative",
                        "1",
                        "0",
                        "mousemove_relative",
                        "--",
                        "-1",
                        "0",
                    ]);
                }
                title.starts_with(&format!("turn {turn} "))
            });
            let way = [2, 3].map(|at| title.split(' ').nth(at).unwrap().parse::<i32>().unwrap());
            let is_at = |other: [i32; 2]| (0..2).all(|axis| way[axis].abs_diff(other[axis]) < 3);
            let is_there = is_at([0, 0]);
            // Until the page has heard of the last move, it asks for that move again.
            if !is_there && !is_at(moved) {
                moved = way;
                self.does(&["mousemove_relative", "--", &way[0].to_string(), &way[1].to_string()]);
            }
            is_there
        });
    }

    fn clicks(&self, selector: &str, words: &str) {
        self.points(selector, words);
        self.does(&["click", "1"]);
    }

    /// Closes the window once the page shows some words. Gives the report and the file's lines.
    fn ends_at(self, words: &str) -> (Value, String) {
        self.points("td, [role=gridcell]", words);
        self.project.write("guide.js", "");
        self.does(&["key", "ctrl+w"]);
        let report = self.project.finish(self.recorder).report(PASS);
        (report, fs::read_to_string(self.project.dir().join("flow.steps")).unwrap())
    }
}

#[test]
fn steps_on_a_shadcn_app_are_written_by_name_and_keep_no_password() {
    let project = app("shadcn");
    let person = Person::new(&project);
    person.clicks("button", "New invoice");
    person.clicks("#customer", "");
    person.does(&["type", "Hoolu"]);
    person.does(&["key", "BackSpace", "i", "Tab"]);
    person.does(&["type", "open-sesame"]);
    person.clicks("[role=combobox]", "Net 15");
    person.clicks("[role=option]", "Net 30");
    person.clicks("label", "Add tax");
    person.clicks("button", "Save");
    person.points("td", "Hooli");
    person.clicks("tr:last-child .on-hover", "");
    person.points("tr:last-child td", "Globex");
    let (report, steps) = person.ends_at("Hooli");
    insta::assert_snapshot!(format!("{steps}\n{:#}", report["criteria"]));
    assert_eq!(report["variables"], json!(["PASSWORD"]));
    let stored = crate::support::files(&project.store()).into_iter().flat_map(fs::read).flatten();
    assert!(!String::from_utf8_lossy(&stored.collect::<Vec<_>>()).contains("open-sesame"));

    let criteria =
        report["criteria"].as_array().unwrap().iter().map(text).collect::<Vec<_>>().join("\n");
    let mut start =
        project.command(&["start", project.url(), &criteria, "--script", "flow.steps", "--json"]);
    project.finish(start.env("PASSWORD", "another").spawn().unwrap()).report(PASS);
}

#[test]
fn steps_on_an_mui_app_are_written_by_name_and_replay() {
    let project = app("mui");
    let person = Person::new(&project);
    person.clicks("[role=combobox]", "All");
    person.clicks("[role=option]", "Furniture");
    person.clicks("button", "Add product");
    person.clicks("[role=dialog] input[type=text]", "");
    person.does(&["type", "Bench"]);
    person.does(&["key", "Escape"]);
    person.clicks("[role=tab]", "Settings");
    person.clicks("label", "Email alerts");
    person.does(&["key", "F5"]);
    person.clicks("[data-id='2'] [data-field=name]", "");
    let (report, steps) = person.ends_at("Desk lamp");
    insta::assert_snapshot!(steps);
    assert_eq!(report["replayed"], true);
}
