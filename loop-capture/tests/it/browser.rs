//! Recording in real Chromium: a server for the pages under `pages/`, and what a recording saw.

mod acting;
mod outgoing;
mod playing;
mod seeing;
mod surviving;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::{Path as UrlPath, Query};
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{any, get};
use loop_capture::browser::{Browser, BrowserRecorder, Launch, PageOptions};
use loop_capture::script::Script;
use loop_capture::{Error, Recorder, Recording, Sink};
use loop_eval::{Element, Needs, Node, Observation, Scene, StepEvent, StepPhase};
use serde_json::Value;
use tokio_util::sync::CancellationToken;

fn pages() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/it/pages")
}

/// A browser, and a server that `127.0.0.1` and `localhost` reach as two origins.
struct Rig {
    browser: Browser,
    port: u16,
}

impl Rig {
    async fn new() -> Self {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let port = listener.local_addr().unwrap().port();
        let app = axum::Router::new().route("/api", any(api)).route("/{name}", get(page));
        tokio::spawn(async { axum::serve(listener, app).await });
        Self { browser: Browser::new(Launch::default()), port }
    }

    fn recorder(&self, page: &str, script: Value) -> BrowserRecorder {
        BrowserRecorder {
            browser: self.browser.clone(),
            url: format!("http://127.0.0.1:{}/{page}", self.port),
            script: (!script.is_null())
                .then(|| Script::parse(&script.to_string(), &pages()).unwrap()),
            duration: 1.0,
            spares_passes: false,
            page: PageOptions { viewport: Some((800, 600)), ..PageOptions::default() },
        }
    }
}

async fn page(UrlPath(name): UrlPath<String>) -> Response {
    match std::fs::read_to_string(pages().join(&name)) {
        Ok(source) if name.ends_with(".js") => {
            ([(header::CONTENT_TYPE, "text/javascript")], source).into_response()
        }
        Ok(source) => Html(source).into_response(),
        Err(_) => (StatusCode::NOT_FOUND, "No such page").into_response(),
    }
}

/// Answers with `status` after `ms`. A body that is left unread can reset the connection.
async fn api(Query(query): Query<HashMap<String, u64>>, _body: Bytes) -> StatusCode {
    tokio::time::sleep(Duration::from_millis(query.get("ms").copied().unwrap_or(0))).await;
    StatusCode::from_u16(query.get("status").map_or(200, |status| *status as u16)).unwrap()
}

/// Everything that a recording saw, with the scene of each frame.
#[derive(Default)]
struct Seen {
    observations: Vec<Observation>,
    frames: Vec<(f64, Scene)>,
    /// The text that an `expect` step waits for.
    expected: &'static str,
}

impl Sink for Seen {
    fn observe(&mut self, observation: Observation) {
        let before = self.observations.last().map_or(0.0, Observation::time);
        assert!(observation.time() >= before, "out of order: {observation:?}");
        if let Observation::Frame(frame) = &observation {
            let mut scene = self.frames.last().map(|(_, scene)| scene.clone()).unwrap_or_default();
            scene.apply(&frame.changes);
            self.frames.push((frame.t, scene));
        }
        self.observations.push(observation);
    }

    fn expectation_settled(&self, _: usize) -> bool {
        shows(self.last(), self.expected)
    }
}

fn texts(scene: &Scene) -> Vec<&str> {
    let visible = scene.walk().filter(|(node, _)| node.visible);
    visible
        .filter_map(|(node, _)| Some(node.text()?.text.trim()))
        .filter(|text| !text.is_empty())
        .collect()
}

fn shows(scene: &Scene, words: &str) -> bool {
    texts(scene).iter().any(|text| text.contains(words))
}

fn text_node<'a>(scene: &'a Scene, words: &str) -> Option<&'a Node> {
    scene
        .walk()
        .map(|(node, _)| node)
        .find(|node| node.text().is_some_and(|it| it.text.contains(words)))
}

fn element<'a>(scene: &'a Scene, id: &str) -> &'a Element {
    let mut elements = scene.walk().filter_map(|(node, _)| node.element());
    elements
        .find(|element| element.attribute("id") == Some(id))
        .unwrap_or_else(|| panic!("no #{id}"))
}

impl Seen {
    fn last(&self) -> &Scene {
        &self.frames.last().expect("a frame").1
    }

    /// The times of the frames of each stretch in which a text was visible.
    fn stretches(&self, words: &str) -> Vec<Vec<f64>> {
        let runs =
            self.frames.split(|(_, scene)| !shows(scene, words)).filter(|run| !run.is_empty());
        runs.map(|run| run.iter().map(|(t, _)| *t).collect()).collect()
    }

    fn steps(&self) -> Vec<&StepEvent> {
        self.all(|it| if let Observation::Step(step) = it { Some(step) } else { None })
    }

    fn started(&self, number: usize) -> &StepEvent {
        let mut steps = self.steps().into_iter();
        steps
            .find(|it| it.step.number == number && it.phase == StepPhase::Started)
            .expect("a start")
    }

    fn faults(&self) -> Vec<&'static str> {
        self.all(|it| if let Observation::Fault(fault) = it { Some(fault.kind) } else { None })
    }

    fn gaps(&self) -> Vec<&str> {
        self.all(|it| if let Observation::Gap(gap) = it { Some(gap.reason.as_str()) } else { None })
    }

    fn all<'a, T>(&'a self, pick: impl FnMut(&'a Observation) -> Option<T>) -> Vec<T> {
        self.observations.iter().filter_map(pick).collect()
    }

    /// Records into this. The folder holds the video.
    async fn take(
        &mut self,
        recorder: &BrowserRecorder,
        needs: &Needs,
    ) -> Result<(Recording, tempfile::TempDir), Error> {
        let dir = tempfile::tempdir().unwrap();
        let recording = recorder.record(needs, dir.path(), self, &CancellationToken::new()).await?;
        Ok((recording, dir))
    }
}

/// Records a page on which nothing should go wrong.
async fn record(page: &str, script: Value) -> Seen {
    let rig = Rig::new().await;
    let mut seen = Seen::default();
    seen.take(&rig.recorder(page, script), &Needs::default()).await.unwrap();
    rig.browser.close().await;
    let failed: Vec<_> = seen
        .steps()
        .into_iter()
        .filter(|it| matches!(it.phase, StepPhase::Failed { .. }))
        .collect();
    assert!(failed.is_empty(), "{failed:?}");
    assert_eq!((seen.faults(), seen.gaps()), (vec![], vec![]));
    seen
}
