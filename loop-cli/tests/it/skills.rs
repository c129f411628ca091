//! The agent skills and the shell completions, through the programs that use them.

use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::support::{PASS, Project, text};

const SHOP: &str = r#"<meta name="viewport" content="width=device-width"><h1>Lamp</h1>
    <p>Total: <b id="total">$0.00</b></p>
    <button id="add" style="padding: 1em" onclick="total.textContent = '$20.00'">Add to cart</button>"#;

/// Installs the skills, and runs each command that one shows on a shop that works.
fn follow(skill: &str) -> usize {
    let project = Project::with_page(SHOP);
    project.json(&["skill", "install"]).report(PASS);
    let page =
        fs::read_to_string(project.dir().join(".claude/skills").join(skill).join("SKILL.md"))
            .unwrap();
    assert!(page.starts_with(&format!("---\nname: {skill}\ndescription: ")));
    let blocks = page.split("```sh\n").skip(1).map(|block| block.split("```").next().unwrap());
    let script = blocks.collect::<String>().replace("\\\n", "");
    let mut ids = HashMap::from([("localhost:3000".to_owned(), project.url().to_owned())]);
    for line in script.lines() {
        let line = ids.iter().fold(line.to_owned(), |line, (name, id)| line.replace(name, id));
        let output = match line.strip_prefix("loop req approve ") {
            Some(draft) => project.approve(draft),
            None => {
                project.finish(shell(&project, &line).env("GENERATOR", "true").spawn().unwrap())
            }
        };
        assert_eq!(output.code, Some(PASS), "{line}\n{}{}", output.stdout, output.stderr);
        let report: Value = serde_json::from_str(&output.stdout).unwrap_or_default();
        for name in ["loop_id", "draft_id", "run_id"] {
            ids.extend(report[name].as_str().map(|id| (name.to_uppercase(), id.to_owned())));
        }
    }
    script.lines().count()
}

/// Bash, with `loop` on its path.
fn shell(project: &Project, line: &str) -> Command {
    let folder = Path::new(env!("CARGO_BIN_EXE_loop")).parent().unwrap().display();
    let mut bash = project.program("bash", &["-c", line]);
    bash.env("PATH", format!("{folder}:{}", std::env::var("PATH").unwrap()));
    bash
}

#[test]
fn the_commands_of_each_skill_work() {
    assert_eq!(["the-loop", "match-loop", "loop-ledger"].map(follow), [5, 4, 8]);
}

#[test]
fn an_edited_skill_is_kept() {
    let project = Project::new();
    let install = |more: &[&str]| {
        project.json(&[&["skill", "install", "--dir", "mine"], more].concat()).report(PASS)["skills"][0].take()
    };
    let path = install(&[])["path"].take();
    fs::write(text(&path), "my own").unwrap();

    assert_eq!(install(&[])["outcome"], "kept");
    assert_eq!(fs::read_to_string(text(&path)).unwrap(), "my own");
    assert_eq!(install(&["--force"])["outcome"], "updated");
}

#[test]
fn bash_completes_a_command() {
    let project = Project::new();
    let line = r#"source <(loop completions bash); COMP_WORDS=(loop req pro); COMP_CWORD=2
        _loop loop pro req; echo "${COMPREPLY[@]}""#;
    assert_eq!(project.finish(shell(&project, line).spawn().unwrap()).stdout, "propose\n");
}
