use std::time::Duration;

use serde_json::json;

use super::{ODD, PLAIN, sentence, translator, why_not};
use crate::support::{GLANCE, INCONCLUSIVE, Model, PASS, Project, REFUSED, Reply, files, text};

#[test]
fn a_request_has_the_key_a_limit_and_a_strict_schema() {
    let model = translator([sentence(PLAIN)]);
    Project::new().json_with(&model, &["explain", ODD]).report(PASS);
    let request = &model.requests()[0];
    assert!(request.head.starts_with("POST /v1/chat/completions "), "{}", request.head);
    assert!(request.head.contains(&format!("Bearer {}", Model::KEY)));
    assert_eq!(
        (&request.body["model"], &request.body["max_tokens"]),
        (&json!("words"), &json!(2048))
    );
    let format = &request.body["response_format"]["json_schema"];
    assert_eq!(
        (&format["strict"], &format["schema"]["required"]),
        (&json!(true), &json!(["sentence"]))
    );
    assert_eq!(format["schema"]["properties"]["sentence"]["type"], json!(["string", "null"]));
}

#[test]
fn what_a_server_rejects_is_left_out_from_then_on() {
    let model = translator([
        Reply::error(400, "'max_tokens' is not supported. Use 'max_completion_tokens' instead."),
        Reply::error(400, "'temperature' does not support 0 with this model"),
        Reply::error(500, "response_format must be one of text or json_object"),
        Reply::error(422, "invalid parameter"),
        Reply::text(&format!("<think>Hm.</think>```json\n{}\n```", json!({ "sentence": PLAIN }))),
        super::confirmation(true),
    ]);
    Project::new().json_with(&model, &["explain", ODD]).report(PASS);
    let requests = model.requests();
    let formats: Vec<_> =
        requests.iter().map(|it| it.body["response_format"]["type"].clone()).collect();
    let schema = "json_schema";
    assert_eq!(json!(formats), json!([schema, schema, schema, "json_object", null, null]));
    let last = &requests[5].body;
    assert!(last["max_completion_tokens"].is_u64(), "{last}");
    assert!(last["max_tokens"].is_null() && last["temperature"].is_null(), "{last}");
    assert!(text(&last["messages"][0]["content"]).contains("JSON Schema"));
}

#[test]
fn a_passing_fault_is_retried_after_the_wait_that_was_asked_for() {
    let busy = Reply::error(429, "slow down").header("Retry-After", "2");
    let model = translator([busy, Reply::HangUp, sentence(PLAIN)]);
    Project::new().json_with(&model, &["explain", ODD]).report(PASS);
    let requests = model.asked("translation");
    assert_eq!(requests.len(), 3);
    assert!(requests[1].at - requests[0].at >= Duration::from_secs(2));
}

#[test]
fn a_reply_off_the_schema_is_corrected_once() {
    let model = translator([Reply::json(json!({ "sentense": PLAIN })), sentence(PLAIN)]);
    Project::new().json_with(&model, &["explain", ODD]).report(PASS);
    assert!(model.requests()[1].body.to_string().contains("missing field `sentence`"));
}

#[test]
fn each_failure_is_named_after_a_bounded_number_of_tries() {
    let now = |reply: Reply| reply.header("Retry-After", "0");
    let ended = |reason: &str| {
        let message = json!({ "content": json!({ "sentence": PLAIN }).to_string() });
        Reply::choice(json!({ "finish_reason": reason, "message": message }))
    };
    let refusal = json!({ "message": { "content": null, "refusal": "I cannot" } });
    let late = json!({ "error": { "code": 503, "message": "no provider" } });
    let far = Reply::error(429, "").header("Retry-After", "Fri, 01 Jan 2100 00:00:00 GMT");
    for (reply, cause, tries) in [
        (now(Reply::error(500, "it broke")), "HTTP 500: it broke", 3),
        (now(Reply::raw(200, late)), "HTTP 503: no provider", 3),
        (far, "HTTP 429 and asked for a wait of", 1),
        (Reply::error(401, "who are you"), "HTTP 401: who are you. Check LOOP_MODEL_KEY", 1),
        (Reply::coded(429, "insufficient_quota", "no more"), "Check the account's credit", 1),
        (Reply::coded(400, "model_not_found", "no such model"), "Check the model's name", 1),
        (Reply::coded(400, "context_length_exceeded", "too long"), "a larger context", 1),
        (Reply::error(400, "too long"), "HTTP 400: too long", 3),
        (Reply::raw(307, "").header("Location", "/elsewhere"), "HTTP 307", 1),
        (Reply::raw(200, "<html>Welcome</html>"), "not a chat completion", 1),
        (Reply::raw(200, " ".repeat(5 << 20)), "sent over 4 MB", 1),
        (Reply::HangUp, "broke off", 3),
        (Reply::text(""), "was empty", 2),
        (Reply::text("Sure!"), "not a JSON object: Sure!", 2),
        (Reply::json(json!({ "sentence": 7 })), "does not match the schema", 2),
        (ended("length"), "cut off at its limit of 8192 tokens", 2),
        (ended("content_filter"), "content filter", 1),
        (Reply::choice(refusal), "declined to answer: I cannot", 1),
    ] {
        let model = translator([reply]);
        let reason = why_not(&Project::new(), &model, &[]);
        assert!(reason.contains(cause), "{cause}: {reason}");
        assert_eq!(model.requests().len(), tries, "{cause}");
    }
}

#[test]
fn a_slow_model_is_waited_for_once_however_many_clauses_there_are() {
    let (project, model) = (Project::new(), translator([Reply::Stall]));
    let mut command = project.command_with(&model, &["explain", &format!("{ODD}. {ODD}0. no NaN")]);
    let output = project.finish(command.env("LOOP_MODEL_TIMEOUT", "0.5").spawn().unwrap());
    let clauses = &output.report(INCONCLUSIVE)["clauses"];
    for clause in [&clauses[0], &clauses[1]] {
        assert!(text(&clause["reason"]).contains("timed out after 0.5 s"), "{clause}");
    }
    assert_eq!(clauses[2]["understood"], true);
    let usage = project.json(&["usage"]).report(PASS);
    assert_eq!((&usage["calls"], &usage["unknown_calls"]), (&json!(1), &json!(1)));
}

#[test]
fn a_server_that_is_not_there_is_named_and_costs_nothing() {
    // Bound and not listening: connections are refused, and no other test can be given the port.
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let url = format!("http://{}/v1?key=in-the-address", socket.local_addr().unwrap());
    let project = Project::new();
    let reason = why_not(&project, &Model::start(), &[("LOOP_MODEL_URL", &url)]);
    assert!(reason.contains("cannot be reached") && !reason.contains("in-the-address"), "{reason}");
    assert_eq!(project.json(&["usage"]).report(PASS)["reserved_tokens"], 0);
}

#[test]
fn the_key_reaches_no_child_no_output_and_no_file() {
    let project = Project::with_page("<p>Total: 45</p>");
    let echo = Reply::error(401, &format!("Incorrect key: {}", Model::KEY));
    let model = translator([echo.clone()]);
    model.answer("opinion", [echo]);
    let page = project.dir().join("index.html").display().to_string();
    let (run, script) = ("env > child.txt; sleep 600", ["--script", GLANCE]);
    let args = [&["start", &page, ODD, "--run", run][..], &script].concat();
    let output = project
        .finish(project.command_with(&model, &args).env("LOOP_LOG", "trace").spawn().unwrap());
    assert!(
        text(&output.report(INCONCLUSIVE)["clauses"][0]["reason"]).contains("Incorrect key: •••")
    );
    assert!(!output.transcript().contains(Model::KEY));
    let child = project.dir().join("child.txt");
    assert!(std::fs::read_to_string(&child).unwrap().contains("LOOP_MODEL_URL="));
    for file in files(&project.store()).into_iter().chain([child]) {
        let content = std::fs::read(&file).unwrap();
        assert!(!String::from_utf8_lossy(&content).contains(Model::KEY), "{}", file.display());
    }
}

#[test]
fn a_script_cannot_type_the_key() {
    let project = Project::new();
    let script = r#"[{"action": "type", "text": "${LOOP_MODEL_KEY}"}]"#;
    let args = ["start", project.url(), "no NaN", "--script", script];
    assert_eq!(project.json_with(&Model::start(), &args).error(REFUSED), "invalid_script");
    assert_eq!(project.server.requests(), 0);
}
