//! The routes, and which workspace a request is for.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::extract::rejection::JsonRejection;
use axum::extract::{ConnectInfo, Path, Request, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use loop_core::Loop;
use loop_core::report::{AnyReport, CheckReport};
use serde_json::{Value, json};
use tokio::task::block_in_place;

use super::actions::Action;
use super::gate::{self, Fingerprint};
use super::refusal::Refusal;
use super::workspace::{HISTORY, Workspace};
use super::{App, Audience, assets};
use crate::answer::Failure;

type Shared = State<Arc<App>>;

pub(super) fn router(app: &Arc<App>) -> Router {
    Router::new()
        .route("/api/server", get(server))
        .route("/api/visitors", post(visit))
        .route("/api/loops", get(loops))
        .route("/api/loops/{id}/{iteration}", get(report))
        .route("/api/viewers/{id}", post(viewer))
        .route("/api/{space}", get(state).post(act))
        .route("/api/{space}/checks/{id}", get(check))
        .route("/files/{grant}/{name}", get(file))
        .fallback(get(assets::get))
        .layer(middleware::from_fn_with_state(app.clone(), gate::guard))
        .with_state(app.clone())
}

impl App {
    /// The workspace with this name, if the request's token is good for it.
    fn workspace(
        &self,
        headers: &HeaderMap,
        name: &str,
        acts: bool,
    ) -> Result<Arc<Workspace>, Refusal> {
        let who = Fingerprint::presented(headers);
        let found = match (&self.audience, name) {
            (Audience::Owner { token, .. }, _) if token.fingerprint() != who => None,
            (Audience::Owner { project, .. }, "project") => Some(Ok(project.clone())),
            (Audience::Owner { sample, .. }, "sample") => Some(Ok(sample.clone())),
            (Audience::Public(visitors), "sample") => visitors.admit(&who, acts),
            _ => Some(Err(Refusal::not_found())),
        };
        found.unwrap_or_else(|| {
            let (message, hint) =
                ("the token is missing or old", "Open the link that `loop serve` printed.");
            Err(Refusal::new(StatusCode::UNAUTHORIZED, "unauthorized", message, hint))
        })
    }

    /// Answers with what can be read from a workspace.
    fn read(
        &self,
        headers: &HeaderMap,
        name: &str,
        read: impl FnOnce(&Workspace) -> Result<Value, Refusal>,
    ) -> Response {
        self.answer(
            self.workspace(headers, name, false).and_then(|it| block_in_place(|| read(&it))),
        )
    }

    fn answer(&self, answer: Result<Value, Refusal>) -> Response {
        match answer {
            Ok(mut report) => {
                self.media.present(&mut report);
                Json(report).into_response()
            }
            Err(refusal) => self.media.present_refusal(refusal).into_response(),
        }
    }
}

async fn server(State(app): Shared) -> Json<Value> {
    Json(json!({ "public": matches!(app.audience, Audience::Public(_)) }))
}

async fn visit(State(app): Shared, ConnectInfo(from): ConnectInfo<SocketAddr>) -> Response {
    app.answer(match &app.audience {
        Audience::Public(visitors) => {
            visitors.welcome(from.ip()).map(|it| json!({ "token": it.to_string() }))
        }
        Audience::Owner { .. } => Err(Refusal::not_found()),
    })
}

async fn state(State(app): Shared, Path(space): Path<String>, headers: HeaderMap) -> Response {
    app.read(&headers, &space, |workspace| workspace.describe(&app.media))
}

async fn check(
    State(app): Shared,
    Path((space, id)): Path<(String, String)>,
    headers: HeaderMap,
) -> Response {
    app.read(&headers, &space, |workspace| Ok(with_past(&app.loops, &workspace.check(&id)?)))
}

/// A check as it stands now, and whether it was accepted when it ended, as the history says.
fn with_past(loops: &Loop, check: &CheckReport) -> Value {
    // The project's folder may be gone.
    let history = loops.ledger(&check.project).and_then(|ledger| ledger.history(HISTORY));
    let mut rows = history.iter().flat_map(|history| &history.checks);
    let mut report = json!(check);
    report["was_accepted"] = rows.any(|it| it.run_id == check.run_id && it.accepted).into();
    report
}

/// The store is for whoever has the project.
async fn loops(State(app): Shared, headers: HeaderMap) -> Response {
    app.read(&headers, "project", |_| Ok(json!(app.loops.list()?)))
}

/// An iteration of a loop, or with `last`, the status of anything that has an id.
async fn report(
    State(app): Shared,
    Path((id, which)): Path<(String, String)>,
    headers: HeaderMap,
) -> Response {
    app.read(&headers, "project", |_| {
        let report =
            which.parse().map_or_else(|_| app.loops.status(&id), |n| app.loops.iteration(&id, n));
        match report {
            Ok(AnyReport::Check(check)) => Ok(with_past(&app.loops, &check)),
            Ok(report) => Ok(json!(report)),
            Err(error) => Ok(json!(app.loops.draft_status(&id).map_err(|_| error)?)),
        }
    })
}

/// Writes a loop's viewer, for the page to download.
async fn viewer(State(app): Shared, Path(id): Path<String>, headers: HeaderMap) -> Response {
    app.read(&headers, "project", |_| Ok(json!(app.loops.viewer(&id, None)?)))
}

async fn act(
    State(app): Shared,
    Path(space): Path<String>,
    headers: HeaderMap,
    action: Result<Json<Action>, JsonRejection>,
) -> Response {
    let done = async {
        let workspace = app.workspace(&headers, &space, true)?;
        let Json(action) =
            action.map_err(|it| Failure::usage(it.body_text(), "Reload the page."))?;
        // It goes on if the page is closed, so that it is not cut off half done.
        tokio::spawn(action.perform(workspace)).await?
    };
    app.answer(done.await)
}

async fn file(
    State(app): Shared,
    Path((grant, name)): Path<(String, String)>,
    request: Request,
) -> Result<Response, Refusal> {
    app.media.serve(&grant, &name, request).await
}
