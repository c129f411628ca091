//! Servers that imitate the ways of real ones.

use std::process::Command;

use loop_core::report::Clause;
use loop_core::{Budget, Loop, Start, Verdict};
use serde_json::{Value, json};

use super::{ODD, PLAIN, sentence, translator, why_not};
use crate::support::{INCONCLUSIVE, Model, PASS, Project, Reply, text};

const NO_WAY: &str = "no way to express";

fn sent(model: &Model, field: &str) -> Value {
    model.requests().iter().map(|it| it.body[field].clone()).collect()
}

/// A model that reasons for 5,000 tokens, on a server that allows `most`.
fn reasoner(most: u64) -> Model {
    Model::imitating(move |request| match request.body["max_tokens"].as_u64().unwrap() {
        room if room > most => Reply::error(400, "max_tokens is too large"),
        ..5000 => Reply::choice(json!({ "finish_reason": "length", "message": { "content": "" } })),
        _ => sentence(Value::Null),
    })
}

#[test]
fn a_reply_that_is_cut_off_gets_more_room_once_and_from_then_on() {
    let twice = format!("{ODD}. {ODD}0");
    for (most, reason, rooms) in [
        (32_000, NO_WAY, json!([2048, 8192, 8192])),
        (4096, "cut off at its limit of 2048", json!([2048, 8192, 2048, 8192])),
    ] {
        let model = reasoner(most);
        let report = Project::new().json_with(&model, &["explain", &twice]).report(INCONCLUSIVE);
        assert!(text(&report["clauses"][1]["reason"]).contains(reason), "{report}");
        assert_eq!(sent(&model, "max_tokens"), rooms);
    }
    for (limit, reason, rooms) in
        [("6000", NO_WAY, json!([2048, 6000])), ("500", "cut off", json!([500]))]
    {
        let model = reasoner(32_000);
        assert!(
            why_not(&Project::new(), &model, &[("LOOP_MODEL_MAX_TOKENS", limit)]).contains(reason)
        );
        assert_eq!(sent(&model, "max_tokens"), rooms);
    }
}

#[test]
fn qwen_is_told_not_to_think_and_a_user_can_set_any_field() {
    let qwen = || {
        Model::imitating(|request| match request.body["enable_thinking"] == false {
            true => sentence(Value::Null),
            false => Reply::coded(400, "invalid_parameter_error", "set enable_thinking to false"),
        })
    };
    let (project, model) = (Project::new(), qwen());
    assert!(why_not(&project, &model, &[]).contains(NO_WAY));
    assert_eq!(sent(&model, "enable_thinking"), json!([null, false]));
    assert_eq!(model.requests()[1].body["response_format"]["type"], "json_schema");

    let model = qwen();
    let with = |body| why_not(&project, &model, &[("LOOP_MODEL_BODY", body)]);
    assert!(with(r#"{"enable_thinking": false, "temperature": null}"#).contains(NO_WAY));
    assert!(model.requests()[0].body.get("temperature").is_none());
    for (body, fault) in [("{hunter2", "not JSON"), ("[]", "object"), (r#"{"n": 9}"#, "has `n`")] {
        let reason = with(body);
        assert!(reason.contains(fault) && !reason.contains("hunter2"), "{reason}");
    }
    assert_eq!(model.requests().len(), 1);
}

#[test]
fn a_filtered_clause_is_sent_once_and_the_next_has_its_turn() {
    let model = translator([Reply::coded(400, "content_filter", "filtered"), sentence(PLAIN)]);
    let criteria = format!("{ODD}0. {ODD}");
    let report = Project::new().json_with(&model, &["explain", &criteria]).report(INCONCLUSIVE);
    assert!(text(&report["clauses"][0]["reason"]).contains("content filter"), "{report}");
    assert_eq!(report["clauses"][1]["understood"], true);
    assert_eq!(model.asked("translation").len(), 2);
}

/// A vision model that passes everything. Its server counts so much for a picture, and reads no
/// more than its context.
fn viewer(picture: usize, context: usize) -> Model {
    Model::imitating(move |request| {
        let words = request.body["messages"][0]["content"].to_string().len() / 4;
        passes_after_reading(context.min(words + picture * request.images()))
    })
}

fn passes_after_reading(read: usize) -> Reply {
    let message = json!({ "content": r#"{"verdict": "pass", "reason": "it is"}"# });
    let usage = json!({ "prompt_tokens": read, "completion_tokens": 9 });
    Reply::raw(200, json!({ "choices": [{ "message": message }], "usage": usage }))
}

/// A project with a clip of four scenes.
fn filmed() -> Project {
    let project = Project::new();
    let scenes = "color=red:64x48:d=1:r=4[a];color=lime:64x48:d=1:r=4[b];\
        color=blue:64x48:d=1:r=4[c];color=white:64x48:d=1:r=4[d];[a][b][c][d]concat=4";
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.args(["-v", "error", "-filter_complex", scenes, "clip.mp4"]).current_dir(project.dir());
    assert!(ffmpeg.status().unwrap().success());
    project
}

async fn clauses(project: &Project, model: loop_core::Model, criteria: &str) -> Vec<Clause> {
    let loops = Loop::open(project.store()).unwrap().with_model(model).unwrap();
    let clip = project.dir().join("clip.mp4").display().to_string();
    loops.start(Start::new(clip.as_str(), criteria)).await.unwrap().clauses
}

#[tokio::test(flavor = "multi_thread")]
async fn an_opinion_on_frames_that_the_server_dropped_is_not_accepted() {
    let project = filmed();
    let eyes = |server: &Model| loop_core::Model::new(server.url(), "words").vision("eyes");
    for (picture, context, refusal) in [
        (1196, 4096, Some("OLLAMA_CONTEXT_LENGTH")),
        (2900, 2050, Some("dropped some of the frames")),
        (0, 4096, Some("counts no tokens for pictures")),
        (1196, 16_384, None),
        (85, 4096, None),
    ] {
        let server = viewer(picture, context);
        for clause in clauses(&project, eyes(&server), "it feels lively. it feels new").await {
            assert_eq!(clause.verdict == Verdict::Pass, refusal.is_none(), "{}", clause.reason);
            assert_eq!(clause.opinion.is_some(), refusal.is_none());
            assert!(clause.reason.contains(refusal.unwrap_or_default()), "{}", clause.reason);
        }
        assert_eq!((server.requests()[0].images(), server.asked("measurement").len()), (4, 2));
    }
    for (figure, is_believed) in [(1000, true), (4096, false)] {
        let server = Model::imitating(move |_| passes_after_reading(figure));
        let verdict = clauses(&project, eyes(&server), "it feels lively").await[0].verdict;
        assert_eq!(verdict == Verdict::Pass, is_believed, "always {figure} tokens");
    }
    let uncounted = eyes(&viewer(0, 4096)).image_tokens(0);
    assert_eq!(clauses(&project, uncounted, "it feels lively").await[0].verdict, Verdict::Pass);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_budget_reserves_what_a_model_counts_for_a_frame() {
    // Four frames are 148,000 tokens. A name or a setting says so ahead, and a reply afterwards.
    for (name, setting, budget, calls) in [
        ("gpt-4o-mini", None, 100_000, 0),
        ("eyes", Some(37_000), 100_000, 0),
        ("eyes", None, 200_000, 1),
    ] {
        let (project, server) = (filmed(), viewer(37_000, usize::MAX));
        let model = loop_core::Model::new(server.url(), "words").vision(name);
        let model = setting.into_iter().fold(model, loop_core::Model::image_tokens);
        let model = model.budget(Budget::default().tokens(budget));
        let clauses = clauses(&project, model, "it feels lively. it feels new").await;
        assert!(clauses[1].reason.contains("budget"), "{}", clauses[1].reason);
        assert_eq!(project.json(&["usage"]).report(PASS)["calls"], calls);
    }
}
